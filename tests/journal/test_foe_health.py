"""What players see of a foe's wounds, and options in words."""

import pytest

import projections
from journal import SYSTEMS

GODWAR = """
init T
character add Ada toughness=2
character add Malvo toughness=4 willpower=2 --npc
weapon Malvo sabre --bonus 2
character add Lurker toughness=1 --npc --hidden
minions add Rats --destiny 1 --result 5 --health 4 --count 2
"""
GAMECRAFT = """
init T --system gamecraft
character add Ana melee=3 --pool finesse=3
character add Bor melee=4 athletics=4 --pool finesse=2 --npc
"""


@pytest.fixture
def godwar(given):
    return given(GODWAR, "campaign.journal")


@pytest.fixture
def gamecraft(given):
    return given(GAMECRAFT, "campaign.journal")


def hit(table, damage, spread):
    table.play(f"""
        attack Ana melee --at Bor
        defend Bor athletics
        roll {damage} 0
        inflict hard
        wound Bor {spread}
        end-round
    """)


@pytest.mark.parametrize(
    ("option", "wounds", "health", "rats"),
    [
        ("hidden", None, None, None),
        ("bands", "unhurt", None, None),
        ("shown", "unhurt", 20, [4, 4]),
    ],
)
def test_the_option_decides_what_a_player_sees(godwar, option, wounds, health, rats):
    godwar.play(f"rule foe-health {option}")
    seen = godwar.status("Ada")
    malvo, group = seen.characters["Malvo"], seen.minions["Rats"]
    assert (malvo.wounds, malvo.health, malvo.max_health) == (wounds, health, health)
    assert (group.wounds, group.health) == (wounds, rats)
    assert (malvo.sheet, malvo.weapons, malvo.caps, group.sheet) == (None,) * 4
    assert "Lurker" not in seen.characters
    assert seen.characters["Ada"].wounds == godwar.status().characters["Malvo"].wounds == "unhurt"


@pytest.mark.parametrize(
    ("damage", "band"), [("9", "hurt"), ("10", "badly-hurt"), ("5 --mental", "badly-hurt")]
)
def test_half_or_less_of_either_track_is_badly_hurt(godwar, shell, damage, band):
    godwar.play(f"rule foe-health bands\ndamage Malvo {damage}")
    assert godwar.status("Ada").characters["Malvo"].wounds == band
    for verb in ("status", "health"):
        told = " ".join(shell(f"{verb} --as Ada").out.split())
        assert f"standing, {band.replace('-', ' ')}" in told
        assert "2 of 2 up, unhurt" in told


@pytest.mark.parametrize("option", ["bands", "shown"])
def test_a_foe_recovers_off_stage_unseen(godwar, option):
    godwar.play(f"rule foe-health {option}\ndamage Malvo 12\nscene Camp Ada")
    before = godwar.status("Ada").characters["Malvo"]
    godwar.play("rest Malvo")
    assert godwar.status("Ada").characters["Malvo"] == before
    godwar.play("join Malvo")
    assert godwar.status("Ada").characters["Malvo"].wounds == "unhurt"


def test_gamecrafts_band_follows_damage_and_lost_tokens(gamecraft, shell):
    gamecraft.play("rule foe-health bands")
    start = len(gamecraft.campaign)
    hit(gamecraft, 3, "melee=3")
    bor = gamecraft.status("Ana").characters["Bor"]
    assert (bor.wounds, bor.pools, bor.damage) == ("hurt", None, None)
    changes = projections.diff(gamecraft.campaign.seen_by("Ana"), start)
    assert "Bor: wounds unhurt -> hurt" in map(str, changes)
    hit(gamecraft, 1, "athletics=1")
    assert "badly hurt" in shell("health --as Ana").out
    gamecraft.play(f"rewind --to {start}")
    hit(gamecraft, 1, "academia=1 --overflow finesse=1")
    assert gamecraft.status("Ana").characters["Bor"].wounds == "badly-hurt"


def test_gamecraft_shows_pools_and_damage_but_no_ranks(gamecraft, shell):
    gamecraft.play("rule foe-health shown")
    hit(gamecraft, 3, "melee=3")
    bor = gamecraft.status("Ana").characters["Bor"]
    assert (bor.pools["finesse"].total, bor.damage, bor.skills, bor.weapons) == (2, 3, None, None)
    assert "3 damage" in shell("status --as Ana").out
    gamecraft.play("leave Bor")
    bor = gamecraft.status("Ana").characters["Bor"]
    assert (bor.pools, bor.lost, bor.damage, bor.wounds) == (None,) * 4


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_option_is_explained_in_sentences(given, system):
    for option in given(f"init T --system {system}").campaign.options():
        said = [option.meaning] if option.most else [option.labels[v] for v in option.values]
        assert option.title
        assert all(text[0].isupper() and text.endswith(".") for text in said), option.name


@pytest.mark.parametrize(
    ("option", "change"),
    [("bands", "Malvo: wounds unhurt -> hurt"), ("shown", "Malvo: health 20/20 -> 17/20")],
)
def test_a_players_diff_and_health_have_what_the_option_shows(godwar, option, change):
    start, _ = godwar.play(f"rule foe-health {option}\ndamage Malvo 3")
    view = godwar.campaign.seen_by("Ada")
    assert [*map(str, projections.diff(view, start))] == [change]
    assert projections.health(view)["Malvo"]["wounds"] == "hurt"
