"""Play that format 2 allowed and format 3 decides otherwise, as the release of format 2 recorded it.

Both files have a public copy of a hidden foe, and links to a secret page. GodWar's also has a loan
in a secret team, a player's own target number, an assist that is withdrawn in secret, and
concessions by the incapacitated and the dead. Like the frozen journals, they are never regenerated.
"""

from pathlib import Path

import pytest

from journal import Store
from journal.rules.godwar.events import AssistReduced
from projections.wording.spelling import as_json
from tests.projections.test_secret_links import all_that_is_read_by


@pytest.fixture(params=["godwar", "gamecraft"])
def old(request):
    with Store("campaign.journal", create=True) as store:
        yield store.import_file(Path(__file__).with_name(f"corrected-in-3-{request.param}.jsonl"))


def play(campaign):
    """Less what format 3 only tells in addition."""
    entries = (entry for entry in campaign.entries() if entry.header.is_play)
    return [[e for e in each.events if not isinstance(e, AssistReduced)] for each in entries]


def assert_audits_clean(campaign):
    for viewer in ("gm", "Ada", "table"):
        assert campaign.seen_by(viewer).audit().findings == []


def test_it_audits_clean_and_the_gm_is_told_which_rules_have_changed(old):
    assert_audits_clean(old)
    remarks = " ".join(text for _, text, kind in old.audit().remarks if kind == "rule")
    changed = ["copy of someone hidden", "link to a secret page"]
    changed += ["G15", "G32", "G42"] * (old.system == "godwar")
    assert [rule for rule in changed if rule not in remarks] == []


def test_an_amendment_keeps_it_as_it_was(old):
    seq = next(seq for seq, added in old.events("roster.added") if added.name == "Bystander")
    before = play(old)
    renamed = as_json(old.entry(seq).command) | {"name": "Onlooker"}
    old.do({"type": "amend", "entry": seq, "command": renamed})
    assert repr(play(old)) == repr(before).replace("Bystander", "Onlooker")
    assert "Twin" in old.seen_by("Ada").status().characters
    assert_audits_clean(old)


def test_a_player_reads_no_title_in_its_links(old, shell):
    read = all_that_is_read_by("Ada", shell, old)
    assert [where for where, text in read.items() if "Vampire" in text] == []
    assert shell("page show Gate --source --as Ada").out == "Here sits a beggar.\n"
    assert shell("page show Gate --source").out == "Here sits [[The Vampire|a beggar]].\n"
