"""The `foe-health` option: how much the players see of a foe's wounds."""

from typing import Literal, NamedTuple

from journal.rules.engine.options import choice
from journal.rules.shared.state import Member, State

Band = Literal["unhurt", "hurt", "badly-hurt"]

UNSEEN = "a foe who recovers off stage now does so unseen"

FOE_HEALTH = choice(
    "foe-health",
    "Foes' wounds",
    "what players see of a foe's wounds",
    {
        "hidden": "Players are not shown how hurt a foe is.",
        "bands": "Players see whether a foe is unhurt, hurt or badly hurt.",
        "shown": "Players see the numbers of a foe's wounds, but not the rest of the sheet.",
    },
)


class Sight(NamedTuple):
    """What one viewer may see of someone's wounds."""

    band: bool
    tracks: bool


def sight(state: State, member: Member, *, sees_sheet: bool) -> Sight:
    """Nothing is shown of a foe who is off stage, where they may recover in secret."""
    if sees_sheet:
        return Sight(band=True, tracks=True)
    chosen = state.options.get(FOE_HEALTH.name, FOE_HEALTH.default) if member.present else "hidden"
    return Sight(band=chosen != "hidden", tracks=chosen == "shown")


def band(*tracks: tuple[int, int]) -> Band:
    """The band of the worst track. Each is given as what is left, and its maximum."""
    harmed = [(left, most) for left, most in tracks if left < most]
    if any(2 * left <= most for left, most in harmed):
        return "badly-hurt"
    return "hurt" if harmed else "unhurt"
