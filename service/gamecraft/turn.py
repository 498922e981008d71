"""Where a Gamecraft exchange stands: what is wanted of the viewer, and the GM's next step."""

from journal import Viewer
from journal.rules.gamecraft.status import Status
from journal.rules.gamecraft.values import titled
from journal.rules.shared.offers import offer
from journal.text import listed
from projections.gamecraft.narration import to_roll
from service.forms.models import Button, Row, Stage, Wanted, gives, opens

_OWES = {
    "defend": "to defend",
    "roll": "to roll",
    "inflict": "to use the win",
    "wound": "to spread the wound",
}


def step(status: Status) -> str:
    """Between exchanges it does not count the rounds: the first attack opens one, and spoils no other."""
    open = status.exchange
    return (
        f"{open.number} {open.attacker} {open.step} {open.degree} {open.damage}"
        if open
        else f"between {status.scene}"
    )


def situation(status: Status, name: str) -> str:
    return f"{status.exchange.number}-{status.exchange.step}" if status.exchange else "between"


def wanted(status: Status, viewer: Viewer) -> Wanted:
    open, own = status.exchange, [move for move in status.moves if move.due and move.name]
    if open is None:
        if viewer.gm:
            return Wanted(
                "Say who attacks next."
                if len(status.fighting) > 1
                else "A fight needs two in the scene.",
                True,
            )
        if offer(status.moves, "attack"):
            return Wanted("Attack when the GM says that it is your turn.")
        mine = [one for one in status.characters.values() if one.id in viewer.characters]
        out = mine and all(one.condition == "disabled" for one in mine)
        return Wanted(
            "You are out of the fight: every pool is empty." if out else "Waiting for the GM."
        )
    if viewer.gm and open.step == "roll":
        return Wanted(f"Your move: enter the marks of {open.attacker} and {open.defender}.", True)
    if own and not viewer.gm:
        asks = {
            "defend": f"{open.attacker} attacks with {titled(open.skill)}: choose your defense.",
            "inflict": f"You win by {open.degree}: choose what it does.",
            "wound": f"Spread {open.damage} {open.kind} damage over your skills.",
        }
        return Wanted(asks[open.step], True)
    for name, dice in ((open.attacker, open.attack), (open.defender, open.defense)):
        if open.step == "roll" and dice and status.characters[name].id in viewer.characters:
            return Wanted(f"Roll {to_roll(dice)}, and tell the GM your marks.", True)
    return Wanted(f"Waiting for {listed(status.waiting_for)} {_OWES[open.step]}.")


def next_buttons(status: Status) -> list[Button]:
    dice = [opens("Circumstances…", "circumstance")] * bool(offer(status.moves, "circumstance"))
    return [*dice, *_steps(status)]


def _steps(status: Status) -> list[Button]:
    if roll := offer(status.moves, "roll"):
        marks = opens("Enter the marks…", "roll")
        marks.primary = bool(roll.needs)
        return [marks] if roll.needs else [marks, gives("Roll with the house dice", "roll")]
    for move in status.moves:
        if move.due and move.name and status.exchange:
            doing = {"defend": "Defend", "inflict": "Use the win", "wound": "Spread the wound"}[
                status.exchange.step
            ]
            button = opens(f"{doing} for {move.name}…", "play", name=move.name)
            button.primary = status.characters[move.name].npc
            return [button]
    end = offer(status.moves, "end-round")
    return [gives("End the round", "end-round", primary=end.due)] if end else []


def tools(status: Status) -> list[Button]:
    return [opens("Refill pools", "refresh")] if offer(status.moves, "refresh") else []


def stage(status: Status) -> Stage:
    if not (open := status.exchange):
        return Stage()
    if not open.skill:
        return Stage(
            [Row(open.defender, f"taking {open.damage} {open.kind} damage", tone="heading")]
        )
    means = titled(open.skill)
    if open.weapon:
        means += f" ({open.weapon})"
    sides = ((open.attacker, open.attack), (open.defender, open.defense))
    sums = " ".join(f"{name} rolls {to_roll(dice)}." for name, dice in sides if dice)
    if open.degree:
        sums = f"Won by degree {open.degree}"
        if open.damage:
            sums += f", for {open.damage} {open.kind} damage"
    return Stage(
        [Row(open.attacker, f"attacking {open.defender} with {means}", sums=sums, tone="heading")]
    )
