"""What a replay shows of Gamecraft."""

from collections.abc import Iterable, Iterator

from journal import Entry
from journal.rules.gamecraft import events as e
from journal.rules.gamecraft.status import Status
from journal.rules.gamecraft.values import titled
from journal.rules.shared.state import Listing
from projections.recaps.model import Face
from projections.replays.model import Bar, Showing, Standing
from projections.wording.lines import Names
from projections.wording.wounds import band_words

STAGED = (e.MarksCounted,)
TOLD = (
    *(
        e.AttackMade,
        e.DefenseMade,
        e.TokensSpent,
        e.DiceReckoned,
        e.CircumstanceGiven,
        e.HouseRolled,
    ),
    *(e.HarmDealt, e.DamageReckoned, e.DamageInflicted, e.PenaltiesInflicted, e.WoundSpread),
    *(e.ConditionChanged, e.Refreshed, e.Healed, e.Conceded),
)


def faces(cards: Iterable[str]) -> tuple[Face, ...]:
    """Gamecraft has no cards."""
    return ()


def standing(status: Status, member: Listing) -> Standing:
    one = status.characters[member.name]
    bars = [Bar(titled(name), pool.current, pool.total) for name, pool in (one.pools or {}).items()]
    is_out = one.condition == "disabled"
    harm = f"{one.damage} damage" if one.damage else band_words(None if bars else one.wounds)
    marks = [mark for mark in ("disabled" * is_out, harm) if mark]
    return Standing(member.name, "foe" if one.npc else "hero", bars, marks, out=is_out)


def showings(entry: Entry, names: Names) -> Iterator[Showing]:
    for marks in entry.events:
        if isinstance(marks, e.MarksCounted):
            attacker, defender = names[marks.attacker], names[marks.defender]
            yield Showing(attacker, "rolls to attack", pips=marks.attack, total=marks.attack)
            yield Showing(
                defender,
                "rolls to defend",
                pips=marks.defense,
                total=marks.defense,
                outcome=f"{attacker} wins, by degree {marks.degree}"
                if marks.degree
                else f"{defender} holds",
                good=bool(marks.degree),
            )
