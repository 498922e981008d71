"""Our house roller. The published rules have no dice mechanic, so a table must opt in."""

from msgspec import structs

from journal.errors import Refused, give, retry
from journal.rules.engine.chance import Chance
from journal.rules.gamecraft import events as e
from journal.rules.gamecraft.state import Draft, Exchange, State
from journal.rules.gamecraft.values import Dice


def roll_both(draft: Draft, exchange: Exchange) -> tuple[int, int]:
    if draft.state.options.get("dice") != "house":
        raise Refused(
            "This table rolls its own dice, so the roll needs both sides' marks.",
            hint="enter the marks, or turn on the house roller between rounds",
            field="marks",
            remedies=[retry("marks"), give("rule", option="dice", value="house")],
            rule="C7",
        )
    marks = []
    for side, who in (("attack", exchange.attacker), ("defense", exchange.defender)):
        label = label_of(draft.state, side)
        rolled = house_roll(who, exchange.dice[who], draft.chance(who, label))
        draft.emit(structs.replace(rolled, label=label) if draft.commitment(who) else rolled)
        marks.append(rolled.marks)
    return marks[0], marks[1]


def label_of(state: State, side: str) -> str:
    """By the count of exchanges on this line, so that an undo cannot fish for better dice."""
    return f"exchange {state.exchanges} {side}"


def house_roll(who: str, dice: Dice, chance: Chance) -> e.HouseRolled:
    """Roll ranks + |net| d6 and keep as many as the ranks: the best for a bonus, else the worst."""
    count = 1 if dice.chance or not dice.ranks else dice.ranks + abs(dice.net)
    return counted(who, dice, tuple(chance.below(6) + 1 for _ in range(count)))


def counted(who: str, dice: Dice, faces: tuple[int, ...]) -> e.HouseRolled:
    keep, marks_on = (1, 6) if dice.chance or not dice.ranks else (dice.ranks, 4)
    kept = tuple(sorted(faces, reverse=dice.net >= 0)[:keep])
    return e.HouseRolled(who, faces, kept, marks_on, sum(face >= marks_on for face in kept))
