"""Powers for the 19 majors that GodWar's sketch leaves open. They are ours, not the designer's.

Each is worth about one good card, so that a lucky draw colours a fight and does not settle it.
"""

from journal.rules.godwar.commands import SetArcanum

_WITS = ("knowledge", "perception")

POWERS = (
    SetArcanum("empress", "What was cut grows back", heal=6),
    SetArcanum("emperor", "An order that expects to be obeyed", value=12, on=("interaction",)),
    SetArcanum("hierophant", "The old rite, word for word", value=11, on=("magic",)),
    SetArcanum("lovers", "Someone is waiting for you", heal=6, mental=True),
    SetArcanum("chariot", "Through them, not around", 9, ("athletics", "melee"), "move"),
    SetArcanum("strength", "More than your body had to give", 11, ("athletics", "melee")),
    SetArcanum("hermit", "A small lamp, in the right corner", value=12, on=_WITS),
    SetArcanum("wheel", "Your luck turns, one way or the other", draw=2),
    SetArcanum("justice", "The shot goes where it is owed", value=11, on=("ranged",)),
    SetArcanum("hanged-man", "Stop, and see it upside down", heal=3, mental=True, draw=1),
    SetArcanum("death", "No mail was ever thick enough", value=7, facet="ignore-armor"),
    SetArcanum("temperance", "A steady hand and the right measure", 12, ("craft", "medicine")),
    SetArcanum("devil", "It works, and the GM names a price later", value=12),
    SetArcanum("tower", "Something that held gives way", 9, ("melee", "mechanics"), "ignore-armor"),
    SetArcanum("star", "A breath of hope", heal=3, draw=1),
    SetArcanum("moon", "Nobody is sure what they saw", value=12, on=("stealth", "survival")),
    SetArcanum("sun", "Warmth, all the way through", heal=8),
    SetArcanum("judgement", "You remember why you came", heal=8, mental=True),
    SetArcanum("world", "For once, everything fits", value=10),
)
