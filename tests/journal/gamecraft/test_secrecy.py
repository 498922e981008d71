"""What players see of secret sheets, and what they may do."""

import pytest

from journal import Forbidden
from journal.messages import tag_of
from journal.rules.gamecraft.values import Weapon

FOE = """
    character add Foe --npc melee=3 poisons=2 --pool finesse=2 --pool malice=2
    weapon Foe dirk --bonus 1
"""


def seen(table, script):
    """The entries of a script as Ana's player reads them."""
    return [table.campaign.seen_by("Ana").entry(seq) for seq in table.play(script)]


def tags(entries):
    return [tag_of(event) for entry in entries for event in entry.events]


def test_a_non_player_characters_numbers_are_masked(table):
    table.play(f"{FOE}\nattack Foe melee --at Ana --spend malice=1\ndefend Ana melee")
    status = table.status("Ana")
    foe, exchange = status.characters["Foe"], status.exchange
    assert (foe.skills, foe.pools, foe.weapons, foe.lost) == (None,) * 4
    assert (exchange.attack, exchange.attack_dice, exchange.defense_dice) == (None, None, 0)
    assert status.characters["Bram"].skills["melee"].ranks == 3


def test_the_log_tells_outcomes_but_nothing_from_a_secret_sheet(table):
    entries = seen(
        table,
        f"""{FOE}
    attack Foe melee --at Ana --spend malice=1 --with dirk
    defend Ana melee
    roll 1 0 --inflict hard
    wound Ana melee=2
    attack Ana melee --at Foe
    defend Foe melee --spend finesse=1
    roll 3 0 --inflict soft
    wound Foe poisons=3 --overflow malice=1
    overrule Foe poisons=2 melee=1 --reason arm
    heal Foe poisons=1
    refresh
    """,
    )
    assert tags(entries).count("damage.inflicted") == 2
    assert not {"tokens.spent", "damage.reckoned", "healing.booked"} & set(tags(entries))
    for secret in ("poisons", "malice"):
        assert secret not in repr([(entry.command, entry.events) for entry in entries])
        assert secret not in repr(table.status("Ana"))


def test_a_skill_on_secret_sheets_alone_is_unknown_to_players_until_it_is_used(table):
    table.play(FOE)
    assert "poisons" not in table.refuses("attack Ana poi --at Foe --as Ana", "C1")
    table.play("attack Foe poisons --at Ana")
    assert "poisons" in table.status("Ana").skills


def test_the_hidden_leave_no_trace(table):
    entries = seen(
        table,
        """
        character add Shade shadowing=2 --pool finesse=2 --hidden
        character set Shade melee=1
        weapon Shade shiv --bonus 1
        heal Shade
        refresh Shade
        """,
    )
    assert [(entry.command, list(entry.events)) for entry in entries] == [(None, [])] * 5
    (entry,) = seen(table, "refresh Ana Shade")
    assert (entry.command, [e.refreshed for e in entry.events]) == (None, [(table.id("Ana"),)])
    assert "shad" not in repr(table.status("Ana")).lower()
    assert "Shade" not in table.refuses("attack Ana melee --at Shad --as Ana")
    assert "reveal Shade" in table.refuses("attack Ana melee --at Shade")


@pytest.mark.parametrize(
    ("flag", "opening"), [("--hidden", "reveal Dee"), ("--npc", "character set Dee --pc")]
)
def test_a_sheet_that_becomes_public_is_told_with_its_weapons(table, flag, opening):
    table.play(f"character add Dee art=1 --pool finesse=1 {flag}\nweapon Dee axe --bonus 2")
    *_, sheet, weapon = seen(table, opening)[0].events
    assert (sheet.ranks, weapon.weapon) == ({"art": 1}, Weapon("axe", 2))
    assert "art" in table.status("Ana").skills


def test_a_revealed_non_player_character_keeps_a_secret_sheet(table):
    table.play("character add Dee --pool finesse=1 --hidden --npc")
    assert tags(seen(table, "reveal Dee")) == ["roster.revealed", "character.role-set"]


def test_players_play_their_own_steps_and_the_gm_rolls(table):
    for line, player, other in (
        ("attack Ana melee --at Bram", "Ana", "Bram"),
        ("defend Bram melee", "Bram", "Ana"),
        ("roll 2 0", "gm", "Ana"),
        ("inflict hard", "Ana", "Bram"),
        ("wound Bram melee=2", "Bram", "Ana"),
        ("overrule Bram athletics=2 --reason r", "gm", "Bram"),
        ("concede Bram", "Bram", "Ana"),
    ):
        table.refuses(f"{line} --as {other}", error=Forbidden)
        table.refuses(f"{line} --as table", error=Forbidden)
        assert table.when(f"{line} --as {player}")


def test_the_rest_is_the_gms(table):
    for line in [
        "refresh Ana",
        "heal Ana",
        "end-round",
        "character set Ana melee=9",
        "weapon Ana a --bonus 9",
    ]:
        assert "Only the GM" in table.refuses(f"{line} --as Ana", error=Forbidden)


def test_whoever_plays_a_non_player_character_learns_nothing_from_refusals(table):
    table.play(FOE)
    for extra in ["--spend luck=1", "--spend finesse=9", "--with x"]:
        line = f"attack Foe melee --at Ana {extra} --as Foe"
        assert "ask the GM" in table.refuses(line, error=Forbidden)
