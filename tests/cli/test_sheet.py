"""`sheet`: one character or group, as far as the viewer may see."""

import projections


def rows(document):
    return {label: value for section in document["sections"] for label, value in section["rows"]}


def test_a_sheet_is_whole_and_can_be_read_as_it_was(given, shell):
    table = given(
        """
        init T
        character add Ada melee=3 toughness=2 --armor 1 --specialty melee:daggers=2
        weapon Ada dirk --bonus 2 --default melee
        damage Ada 8
        """,
        "campaign.journal",
    )
    now = shell("sheet ad --json").json
    assert (now["name"], now["sheet"]["abilities"]["melee"]) == ("Ada", 3)
    said = rows(now)
    assert (said["Melee"], said["daggers"], said["Armor"]) == ("3", "Melee +2", "1")
    assert said["dirk"] == "+2 damage to health, the usual one for Melee"
    assert said["Health"] == f"{now['health']} of 16" != "16 of 16"
    printed = " ".join(shell("sheet ad").out.split())
    assert all(f"{label} {value}" in printed for label, value in said.items())
    assert rows(shell("sheet Ada --at 3 --json").json)["Health"] == "16 of 16"
    assert projections.sheet(table.campaign, "Ada", at=3)["health"] == 16


def test_a_player_reads_no_secret_sheet(party, shell):
    for name, secret in (("Malvo", "Melee"), ("Cultists", "Result")):
        assert secret in rows(shell("sheet --json", name).json)
        seen = shell("sheet --json --as Pim", name).json
        assert (seen["sheet"], seen["health"]) == (None, None)
        assert {secret, "Health", "Wounds"}.isdisjoint(rows(seen))
    done = shell("sheet 'The Salt' --as Pim")
    assert (done.code, "Bishop" in done.err) == (1, False)


def test_the_retired_are_said_to_be_so(party, shell):
    party.play("retire Pim")
    assert "Pim is retired" in shell("sheet pim").err


def test_a_gamecraft_sheet_has_pools_skills_and_weapons(given, shell):
    given(
        """
        init T --system gamecraft
        character add Ana melee=3 --pool finesse=3
        character add Bor melee=4 --pool finesse=2 --npc
        weapon Bor axe --bonus 2 --threshold 3
        """,
        "campaign.journal",
    )
    said = rows(shell("sheet Bor --json").json)
    assert (said["Melee"], said["Finesse"]) == ("4 ranks", "2 of 2")
    assert said["axe"] == "+2 damage from degree 3"
    assert list(rows(shell("sheet Bor --as Ana --json").json)) == [
        "Condition",
        "Role",
        "Where",
        "Sheet",
    ]
