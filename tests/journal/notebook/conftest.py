import pytest


@pytest.fixture
def table(given):
    return given("""
        init Abbey
        character add Ada melee=3 toughness=2 willpower=2
        character add Bram melee=2 toughness=2 willpower=2
        character add Malvo --npc --hidden melee=3 toughness=2 willpower=2
    """)
