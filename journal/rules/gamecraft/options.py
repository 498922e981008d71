"""Gamecraft's table options."""

from journal.rules.engine.options import choice
from journal.rules.shared.foe_health import FOE_HEALTH

OPTIONS = (
    choice(
        "disabled",
        "Out of the fight",
        "which amount must be 0 in every pool to disable",
        {
            "current": "A character is out when every pool is empty, even if the tokens were only spent.",
            "total": "A character is out only when wounds have emptied every pool.",
        },
    ),
    choice(
        "dice",
        "Dice",
        "whether a roll may use our house-rule roller",
        {
            "table": "You roll real dice, and type in the marks.",
            "house": "The journal can also roll for you, by a house rule that is not part of Gamecraft.",
        },
    ),
    choice(
        "pace",
        "Pace",
        "whether the house dice roll by themselves",
        {
            "manual": "The GM gives every roll.",
            "auto": "With the house dice, the roll follows the defense by itself.",
        },
    ),
    FOE_HEALTH,
)
