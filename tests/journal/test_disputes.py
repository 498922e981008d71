import pytest

from journal import NotFound, Unusable

ROUNDS = """
    init Disputes
    character add Ida --effort 2 toughness=2   # 2
    deal                                       # 3
    end-round                                  # 4
    deal                                       # 5
    end-round                                  # 6
"""


@pytest.mark.parametrize(
    ("about", "entry", "head"), [("", 6, 5), ("--entry 4", 4, 3), ("--round 2", 5, 4)]
)
def test_a_ruling_rewinds_to_just_before_what_was_disputed(given, about, entry, head):
    table = given(ROUNDS + f"dispute wrong {about} --as Ida\nruling 1 upheld --rewind")
    (dispute,) = table.campaign.disputes()
    assert (dispute.entry, dispute.ruling, dispute.by.characters) == (entry, "upheld", ("c2",))
    assert table.status().head == head
    table.play("redo")
    assert table.status().head == 6
    assert table.campaign.verify().entries == 9


def test_a_disputed_undo_is_taken_back_by_the_ruling(given):
    table = given(ROUNDS + "undo\ndispute unfair --entry 7\nruling 1 agreed --rewind")
    assert table.status().head == 6


def test_disputes_survive_a_rewind_and_leave_the_redo_stack_alone(given, shell):
    script = "dispute one\nrewind --to 2\ndispute two\nruling 2 no"
    table = given(ROUNDS + script, "campaign.journal")
    assert [entry.seq for entry in table.campaign.entries()] == [1, 2, 7, 9, 10]
    assert [(d["id"], d["open"]) for d in shell("disputes --json").json] == [(1, True), (2, False)]
    table.play("redo")
    assert table.status().head == 6


def test_a_ruling_needs_an_open_dispute(given):
    table = given(ROUNDS + "dispute one\nruling 1 no\ndispute all --entry 1")
    assert "settled at entry 8" in table.refuses("ruling 1 yes")
    assert "no dispute 3" in table.refuses("ruling 3 yes", error=NotFound)
    assert "before entry 1" in table.refuses("ruling 2 yes --rewind")


def test_a_dispute_is_about_one_thing_that_exists(given):
    table = given(ROUNDS)
    assert "no entry 9" in table.refuses("dispute x --entry 9", error=NotFound)
    assert "either" in table.refuses("dispute x --entry 3 --round 1", error=Unusable)
