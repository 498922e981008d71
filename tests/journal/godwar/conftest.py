from textwrap import dedent

import pytest

# Health 5 × 2 + 2 × (3 + 1) = 18, stability 5 × 2 + 2 × 2 = 14, and death at −20.
SHEET = "melee=3 athletics=1 dodge=2 toughness=2 willpower=2 magic=2 craft=3 interaction=2"


@pytest.fixture
def dealt(given):
    """`dealt(setup, Ada="9s 7c", Bo="2c")`: round 1, with these real hands and sheets all alike."""

    def start(setup="", **hands):
        added = [
            f"character add {n} {SHEET} --effort {len(hand.split())}" for n, hand in hands.items()
        ]
        deals = [f"deal {name} {hand}" for name, hand in hands.items() if hand]
        lines = ["init T --seed 1", "rule decks physical", *added, dedent(setup), "deal", *deals]
        return given("\n".join(lines))

    return start
