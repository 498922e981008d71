import pytest

from journal import Forbidden

DEALT = """
    init Permissions
    character add Ida --physical --effort 2 melee=2 toughness=2   # 2
    character add Bo --physical --effort 2 dodge=2 toughness=2    # 3
    deal Ida 5s 4s                                                # 4
    deal Bo 1c 2c                                                 # 5
"""
PLAN = "assign Ida melee 5s --at Bo --as Ida\n"


@pytest.mark.parametrize(
    "line",
    [
        *("resolve", "end-round", "damage Bo 1", "heal Ida 1", "character add Cy", "shuffle Ida"),
        *("rename Ida Ada", "rewind --to 2", "amend 5 --drop", "ruling 1 mine", "session end"),
        *("disclose --round 1", "defend Bo dodge 1c", "ready Bo"),
    ],
)
def test_a_player_may_not_give_the_commands_of_the_gm_or_of_others(given, line):
    assert "GM" in given(DEALT).refuses(f"{line} --as Ida", error=Forbidden)


def test_an_onlooker_records_nothing(given):
    assert "onlooker" in given(DEALT).refuses("note hello --as table", error=Forbidden)


@pytest.mark.parametrize("line", ["backup copy.journal", "rebuild", "import x", "init Mine"])
def test_the_store_is_the_gms(given, shell, line):
    given(DEALT, "campaign.journal")
    done = shell(f"{line} --as Ida")
    assert done.code == 1 and "Only the GM" in done.err


def test_a_player_undoes_and_redoes_their_own_plan(given):
    table = given(DEALT + PLAN + "undo --as Ida")
    assert table.status().head == 5
    assert "only what they undid" in table.refuses("redo --as Bo", error=Forbidden)
    table.play("redo --as Ida")
    assert table.status().head == 6


def test_a_player_undoes_only_the_head_and_only_their_own(given):
    table = given(DEALT + PLAN + "note mine --as Bo")
    assert "only their own" in table.refuses("undo --as Ida", error=Forbidden)
    table.play("assign Ida melee 4s --at Bo")
    assert "only their own" in table.refuses("undo --as Ida", error=Forbidden)


def test_a_player_cannot_redo_what_the_gm_undid(given):
    table = given(DEALT + PLAN + "note more --as Ida\nundo\nundo --as Ida\nredo --as Ida")
    assert "only what they undid" in table.refuses("redo --as Ida", error=Forbidden)


def test_a_move_that_showed_a_card_is_the_gms_to_undo(given):
    table = given(DEALT + PLAN + "resolve\ndefend Bo dodge 1c --as Bo")
    assert "showed cards" in table.refuses("undo --as Bo", error=Forbidden)
    (move,) = table.when("undo")
    assert move.seen
