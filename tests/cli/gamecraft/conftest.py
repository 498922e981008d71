import pytest

CAST = """
    init T --system gamecraft --seed 1
    character add Ana melee=4 influence=3 --pool finesse=3 --pool power=3
    character add Bram melee=3 athletics=2 --pool finesse=3 --pool power=1
    character add Athos --npc melee=2 poisons=1 --pool finesse=2
    weapon Ana sabre --bonus 2 --threshold 3
"""


@pytest.fixture
def table(given, tmp_path):
    """The campaign that `shell` and the installed command find by default."""
    return given(CAST, tmp_path / "campaign.journal")
