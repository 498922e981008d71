"""GodWar's tables in the read model."""

from collections.abc import Iterator

from journal import Campaign, Entry, Event
from journal.rules.godwar import events as e
from journal.rules.godwar.cards import codes, plain_value
from projections.godwar.deeds import deeds as deeds
from projections.godwar.deeds import is_paperwork as is_paperwork
from projections.godwar.deeds import label_in as label_in
from projections.readmodel.schema import Row, SqlTable, columns

TABLES = (
    SqlTable("hands", columns(seq=int, character=str, card=str, value=int)),
    SqlTable(
        "actions",
        columns(seq=int, actor=str, ability=str, label=str, target=str, task=str, weapon=str)
        | columns(cards=str, result=int, target_number=int, margin=int, success=int, tier=str),
    ),
    SqlTable(
        "damage", columns(seq=int, character=str, source=str, track=str, amount=int, reason=str)
    ),
    SqlTable("countdowns", columns(seq=int, character=str, rounds=int, card=str, survived=int)),
    SqlTable(
        "task_progress", columns(seq=int, task=str, margin=int, total=int, goal=int, state=str)
    ),
)
VIEWS = {
    "blows": """SELECT seq, session, round, dealer.name AS attacker, taker.name AS victim, weapon,
        ability, track, amount
        FROM damage JOIN entries USING (seq) JOIN actions USING (seq)
        JOIN characters AS dealer ON dealer.id = source JOIN characters AS taker ON taker.id = character""",
}


def rows(event: Event, entry: Entry, campaign: Campaign) -> Iterator[Row]:
    match event:
        case e.CardsDealt():
            for card in event.cards:
                yield "hands", {"character": event.who, "card": card, "value": plain_value(card)}
        case e.ActionApplied(aim=aim, verdict=verdict):
            row = {
                name: getattr(aim, name)
                for name in ("actor", "ability", "label", "target", "task", "weapon")
            }
            row |= {
                name: getattr(verdict, name) for name in ("result", "margin", "success", "tier")
            }
            yield (
                "actions",
                row | {"cards": " ".join(codes(verdict.cards)), "target_number": verdict.target},
            )
        case e.DamageApplied():
            harm = {"track": event.track, "amount": event.amount, "reason": event.reason}
            yield "damage", {"character": event.who, "source": event.by} | harm
        case e.DeathDrawn():
            draw = {"rounds": event.rounds, "card": event.card, "survived": event.survived}
            yield "countdowns", {"character": event.who} | draw
        case e.TaskAdvanced():
            score = {"margin": event.margin, "total": event.total, "goal": event.goal}
            yield "task_progress", {"task": event.who, "state": event.state} | score
