"""C2, C5 to C8: the steps of an exchange, marks and damage."""

import pytest

from journal import Unusable
from journal.rules.gamecraft import events as e
from journal.rules.gamecraft.values import Dice
from journal.rules.shared.events import RoundOpened, SceneStarted

STEPS = {
    "attack": "attack Ana melee --at Bram",
    "defend": "defend Bram melee",
    "roll": "roll 2 0",
    "inflict": "inflict hard",
    "wound": "wound Bram melee=2",
}


def up_to(table, step):
    table.play("\n".join(list(STEPS.values())[: list(STEPS).index(step)]))


def test_the_first_attack_opens_the_round_and_records_its_justification(table):
    ana, bram = table.id("Ana"), table.id("Bram")
    assert table.when("attack Ana influence --at Bram --because 'a taunt'") == [
        SceneStarted(1),
        RoundOpened(1),
        e.AttackMade(ana, bram, "influence", because="a taunt"),
        e.DiceReckoned(ana, Dice("influence", 3)),
    ]


@pytest.mark.parametrize(
    ("step", "awaited"),
    [("defend", ["Bram"]), ("roll", ["Ana", "Bram"]), ("inflict", ["Ana"]), ("wound", ["Bram"])],
)
def test_only_the_awaited_step_is_taken(table, step, awaited):
    up_to(table, step)
    assert (table.status().exchange.step, table.status().waiting_for) == (step, awaited)
    others = [line for name, line in STEPS.items() if name != step]
    for line in (*others, "refresh", "heal Cole", "concede Cole", "end-round"):
        assert f"`{step} " in table.refuses(line, "C2")


def test_nothing_goes_on_before_an_attack(table):
    for line in [*list(STEPS.values())[1:], "end-round"]:
        assert "attack" in table.refuses(line, "C2")


def test_nobody_attacks_themselves_or_answers_for_another(table):
    assert "themselves" in table.refuses("attack Ana melee --at Ana", "C2")
    up_to(table, "defend")
    assert "It is Bram" in table.refuses("defend Cole melee", "C2")


def test_a_round_lasts_until_the_gm_ends_it(table, hit):
    hit("Bram", 0)
    hit("Bram", 0)
    assert table.status().round == 1
    table.play("end-round")
    hit("Bram", 0)
    assert table.status().round == 2


def test_conceding_records_the_terms_and_leaves_the_scene(table):
    assert table.when("concede Cole --terms 'his purse'") == [
        e.Conceded(table.id("Cole"), "his purse")
    ]
    for line in ("attack Ana melee --at Cole", "attack Cole melee --at Ana", "concede Cole"):
        assert "not in this scene" in table.refuses(line, "C2")


def test_every_token_on_an_attack_is_a_bonus_die_finesse_too(table, pools):
    table.play("attack Ana melee --at Bram --spend finesse=1 --spend power=1 --spend pow=1")
    assert table.status().exchange.attack_dice == 3
    assert pools("Ana") == {"finesse": (2, 3), "power": (1, 3)}


def test_an_attack_cannot_use_what_is_not_there(table):
    for extra, rule, why in [
        ("--spend power=4", "C1", "has 3 Power left"),
        ("--spend luck=1", "C1", "finesse or power"),
        ("--with sabre", "C8", "`weapon Ana WEAPON --bonus N`"),
    ]:
        assert why in table.refuses(f"attack Ana melee --at Bram {extra}", rule)


def test_net_dice_are_the_bonus_less_damage_and_inflicted_dice(table, hit):
    hit("Bram", 2)
    table.play("wound Bram melee=2")
    hit("Bram", 1, None)
    table.play("inflict penalty melee=1\nattack Bram melee --at Ana --spend power=1")
    exchange = table.status().exchange
    assert (exchange.attack, exchange.attack_dice) == (Dice("melee", 3, 1, 2, 1), -2)


def test_dice_stay_as_they_were_declared(table):
    table.play("attack Ana melee --at Bram\ncharacter set Ana melee=9")
    assert table.status().exchange.attack.ranks == 4


@pytest.mark.parametrize(("attack", "defense"), [(2, 2), (1, 4), (0, 0)])
def test_without_more_marks_the_attack_has_no_effect(table, attack, defense):
    up_to(table, "roll")
    assert table.when(f"roll {attack} {defense} --inflict hard") == [
        e.MarksCounted(table.id("Ana"), table.id("Bram"), attack, defense, 0),
        e.ExchangeEnded(),
    ]


def test_the_degree_is_the_difference_in_marks(table):
    up_to(table, "roll")
    assert "both sides" in table.refuses("roll 5", error=Unusable)
    table.play("roll 5 2")
    assert (table.status().exchange.degree, table.status().exchange.damage) == (3, None)


@pytest.mark.parametrize(
    ("threshold", "degree", "damage"),
    [("", 1, 3), ("--threshold 3", 2, 2), ("--threshold 3", 3, 5), ("--threshold 3", 4, 6)],
)
def test_a_weapon_adds_its_bonus_from_its_threshold_up(table, threshold, degree, damage):
    table.play(f"""
        weapon Ana sabre --bonus 2 {threshold}
        attack Ana melee --at Bram --with sab
        defend Bram melee
        roll {degree} 0 --inflict soft
    """)
    assert table.status().exchange.damage == damage


def test_a_weapon_that_is_not_named_adds_nothing(table, hit):
    table.play("weapon Ana sabre --bonus 2")
    hit("Bram", 2)
    assert table.status().exchange.damage == 2
