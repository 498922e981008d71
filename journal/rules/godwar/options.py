"""GodWar's table options."""

from journal.rules.engine.options import Option, choice
from journal.rules.godwar.state import State
from journal.rules.shared.foe_health import FOE_HEALTH

OPTIONS = (
    choice(
        "decks",
        "Decks",
        "what characters added from now on draw from",
        {
            "digital": "The journal shuffles and deals for new characters.",
            "physical": "New characters draw from real decks, and their cards are typed in.",
            "unrecorded": "New characters play with real decks, and only their totals are typed in.",
        },
    ),
    choice(
        "pace",
        "Pace",
        "whether the journal gives the steps that wait for nobody",
        {
            "manual": "The GM gives every step of a round.",
            "auto": "Rounds run themselves, and stop only where someone has a choice.",
        },
    ),
    choice(
        "reshuffle",
        "Reshuffling",
        "when discards are shuffled back",
        {
            "empty": "Discards are shuffled back when the draw pile runs out.",
            "round": "Discards are shuffled back before every deal.",
        },
    ),
    choice(
        "initiative",
        "Who goes first",
        "whose cards decide the order: an action's, or all",
        {
            "action": "The action with the most cards on it goes first.",
            "total": "Whoever has the most cards on actions, assists and defenses together goes first.",
        },
    ),
    choice(
        "ties",
        "Ties",
        "what a margin of 0 does",
        {
            "fail": "A result that only equals its target fails.",
            "succeed": "A result that equals its target is a basic success.",
        },
    ),
    choice(
        "defense-soaks",
        "Defense against damage",
        "the defense's total also comes off the damage",
        {
            "off": "A defense only sets the number to beat.",
            "on": "A defense that is beaten also takes its total off the damage.",
        },
    ),
    choice(
        "offsets",
        "Offsetting wounds",
        "whether offset cards last a round or heal for good",
        {
            "hold": "Offset cards keep a character standing until the round ends.",
            "heal": "Offset cards heal for good.",
        },
    ),
    choice(
        "offset-cap",
        "Limit on offset cards",
        "Toughness or Willpower limits the cards on offset",
        {
            "off": "Any number of cards can offset wounds.",
            "on": "Each round, Toughness limits the cards that offset health, and Willpower those for stability.",
        },
    ),
    choice(
        "stability-death",
        "Death from lost stability",
        "what sets stability's death threshold",
        {
            "toughness": "A character dies when stability falls to −10 times their Toughness.",
            "willpower": "A character dies when stability falls to −10 times their Willpower.",
        },
    ),
    Option(
        "suit-bonus",
        ("0",),
        "This is added to each numbered Swords card on an attack.",
        most=100_000,
        title="Bonus for Swords",
    ),
    Option(
        "amazing-percent",
        ("25",),
        "An amazing success shortens a long task's round by this percentage.",
        most=100,
        title="Amazing success",
    ),
    FOE_HEALTH,
)
_DEFAULTS = {option.name: option.default for option in OPTIONS}


def option(state: State, name: str) -> str:
    return state.options.get(name) or _DEFAULTS[name]
