"""Changing a seat's characters."""

import subprocess
import sys

import pytest

from journal import Forbidden, Store
from tests.harness import ROOT


@pytest.fixture
def table(given):
    script = """
        init T
        character add Ada
        character add Lurker --npc --hidden
        character add Bo
        seat add Rex --plays Bo
    """
    return given(script, "campaign.journal")


def test_a_seat_changes_characters_and_keeps_its_links(table, shell):
    token = table.campaign.new_token("Rex")
    assert "Rex now plays Ada." in shell("seat set rex --plays ad --plays Ada").out
    (seat,) = table.campaign.seats()
    assert seat.viewer.characters == (table.id("Ada"),)
    with Store("campaign.journal") as store:
        assert store.seat_of(token) == (table.campaign.id, seat.id)
    assert "Rex now plays no character." in shell("seat set Rex").out
    assert "(watches)" in shell("seat list").out
    assert shell("verify").code == shell("export -o all.jsonl").code == 0
    verifier = [sys.executable, ROOT / "examples/verify_export.py", "all.jsonl"]
    subprocess.run(verifier, check=True, capture_output=True)


def test_only_the_gm_changes_a_seat_and_only_to_known_characters(table):
    assert "still hidden" in table.refuses("seat set Rex --plays Lurker")
    assert "no seat called" in table.refuses("seat set Zed --plays Ada")
    with pytest.raises(Forbidden):
        table.campaign.seen_by("Bo").do({"type": "seat.set", "name": "Rex", "plays": ["Ada"]})


def test_a_seat_whose_character_was_undone_says_so(table, shell):
    table.play("undo")
    assert "a character who is no longer in the campaign" in shell("seat list").out
    assert shell("seat list --json").json == [{"name": "Rex", "gm": False, "plays": []}]
