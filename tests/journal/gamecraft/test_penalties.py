"""C9: inflicted penalty dice, and their decay."""

import pytest


@pytest.mark.parametrize(("degree", "dice"), [(1, 1), (2, 2), (3, 2), (4, 3), (7, 4)])
def test_exactly_one_die_and_half_the_degree_are_placed(table, hit, skill, degree, dice):
    hit("Bram", degree, None)
    for wrong in (dice - 1, dice + 1):
        assert f"exactly {dice}" in table.refuses(f"inflict penalty melee={wrong}", "C9")
    table.play(f"inflict penalty melee={dice}")
    assert (skill("Bram", "melee").penalty_dice, table.status().exchange) == (dice, None)


def test_inflicted_dice_add_up_past_the_ranks_and_are_not_damage(table, hit, skill):
    for _ in range(2):
        hit("Cole", 4, None)
        table.play("inflict penalty melee=2 academia=1")
    melee = skill("Cole", "melee")
    assert (melee.inflicted, melee.damage, melee.zeroed) == (4, 0, False)
    assert skill("Cole", "academia").penalty_dice == 2


@pytest.mark.parametrize("meanwhile", ["", "concede Bram", "heal Bram\nrefresh"])
def test_every_skill_loses_a_die_a_round_in_the_scene_or_not(table, hit, meanwhile):
    hit("Bram", 4, None)
    table.play(f"inflict penalty melee=2 athletics=1\n{meanwhile}\nend-round")
    assert table.status().characters["Bram"].inflicted == {"melee": 1}
    hit("Cole", 0)
    table.play("end-round")
    assert table.status().characters["Bram"].inflicted == {}
