"""GodWar's table options."""

from journal.rules.godwar.state import State
from journal.rules.options import Option

OPTIONS = (
    Option("decks", ("digital", "physical"), "what characters added from now on draw from"),
    Option("reshuffle", ("empty", "round"), "when discards are shuffled back"),
    Option("initiative", ("action", "total"), "whose cards decide the order: an action's, or all"),
    Option("ties", ("fail", "succeed"), "what a margin of 0 does"),
    Option("defense-soaks", ("off", "on"), "the defense's total also comes off the damage"),
    Option("offsets", ("hold", "heal"), "whether offset cards last a round or heal for good"),
    Option("offset-cap", ("off", "on"), "Toughness or Willpower limits the cards on offset"),
    Option("stability-death", ("toughness", "willpower"), "what sets stability's death threshold"),
    Option("suit-bonus", ("0",), "added to each Swords pip card on an attack", most=100_000),
    Option("amazing-percent", ("25",), "the amazing tier's percentage", most=100),
)
_DEFAULTS = {option.name: option.default for option in OPTIONS}


def option(state: State, name: str) -> str:
    return state.options.get(name) or _DEFAULTS[name]
