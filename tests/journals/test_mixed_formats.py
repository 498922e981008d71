"""A journal that begins in format 1, and goes on in the present format."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import projections
from journal import Damaged, Refused, Store, verify_file
from journal.log.entries import NewerFormat
from journal.messages import FORMAT
from tests.harness import ROOT
from tests.journal.tampering import chain_of, parts_of, saved

HERE = Path(__file__).parent

pytestmark = pytest.mark.parametrize("system", ["godwar", "gamecraft"])


@pytest.fixture
def old_rows(system):
    return (HERE / f"format-1-{system}.jsonl").read_bytes().splitlines(keepends=True)


@pytest.fixture
def old_receipt(system):
    return json.loads((HERE / f"format-1-{system}.expected.json").read_text("utf-8"))["receipt"]


@pytest.fixture
def campaign(system):
    shutil.copy(HERE / f"format-1-{system}.journal", "campaign.journal")
    with Store("campaign.journal") as store:
        yield store.campaign()


@pytest.fixture
def mixed(campaign):
    """With new play on the old, and a note of format 1 amended under both."""
    old_note = max(seq for seq, _ in campaign.events("note.added"))
    campaign.do({"type": "note", "text": "Years later."})
    replacement = {"type": "note", "text": "As it really was."}
    campaign.do({"type": "amend", "entry": old_note, "command": replacement})
    return campaign


def notes(campaign):
    return [event.text for _, event in campaign.events("note.added")]


def test_new_entries_are_in_the_new_format_and_no_old_one_is_rewritten(mixed, old_rows):
    rows = list(mixed.export())
    assert rows[: len(old_rows)] == old_rows
    assert {parts[0]["format"] for parts in parts_of(rows)[len(old_rows) :]} == {FORMAT}
    assert notes(mixed)[-2:] == ["As it really was.", "Years later."]


def test_undo_and_redo_cross_the_boundary(campaign):
    head, length = campaign.status().head, len(campaign)
    earlier = campaign.entry(head).header.parent
    note = campaign.do({"type": "note", "text": "Years later."})
    campaign.undo()
    assert projections.diff(campaign, length) == []
    campaign.undo()
    assert campaign.status().head == earlier
    campaign.redo()
    campaign.redo()
    assert campaign.status().head == note.seq
    assert campaign.verify().entries == length + 5


def test_old_receipts_hold_for_the_store_and_both_kinds_of_export(mixed, old_receipt):
    assert mixed.verify(old_receipt).receipt == mixed.receipt()
    script = ROOT / "examples" / "verify_export.py"
    for viewer in ("gm", mixed.status().roster[0].name):
        export = saved(mixed.seen_by(viewer).export())
        assert verify_file(export, receipt=old_receipt, player=viewer).receipt == mixed.receipt()
        command = [sys.executable, "-I", "-S", script, export, old_receipt]
        told = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        assert told.splitlines()[-1] == mixed.receipt()


def test_its_export_is_imported_whole_and_extends_the_old_one(mixed, system):
    with Store("copy.journal", create=True) as store:
        store.import_file(HERE / f"format-1-{system}.jsonl")
        copy = store.import_file(saved(mixed.export()))
        assert (copy.receipt(), copy.status()) == (mixed.receipt(), mixed.status())


def test_the_format_never_goes_down(mixed):
    parts = parts_of(mixed.export())
    parts[-1][0]["format"] = 1
    export = saved(chain_of(parts))
    with pytest.raises(Damaged, match="older format") as raised:
        verify_file(export)
    assert raised.value.entry == len(parts)
    script = ROOT / "examples" / "verify_export.py"
    done = subprocess.run([sys.executable, script, export], capture_output=True, text=True)
    assert "older format" in done.stderr


def test_a_later_format_is_called_newer_and_not_damaged(mixed):
    parts = parts_of(mixed.export())
    parts[-1][0]["format"] = FORMAT + 1
    parts[-1][1]["command"]["colour"] = "red"
    with pytest.raises(NewerFormat, match=f"format {FORMAT + 1}"):
        verify_file(saved(chain_of(parts)))


def test_a_stored_command_is_read_whatever_todays_limits_and_flags_are(old_rows, shell):
    parts = parts_of(old_rows)
    seq, note = next(
        (entry[0]["seq"], entry[1]["command"])
        for entry in parts
        if entry[1]["command"]["type"] == "note"
    )
    note |= {"text": "x" * 30_000, "dropped_flag": True}
    amendment = next(e[1]["command"] for e in parts if e[1]["command"]["type"] == "amend")
    amendment["command"] = dict(note)
    assert shell("import", saved(chain_of(parts))).code == 0
    assert shell("verify").code == shell("log --all").code == 0
    assert shell(f"explain {seq} --json").json["command"]["text"] == note["text"]
    with Store("campaign.journal") as store, pytest.raises(Refused, match="at most 20,000"):
        store.campaign().do({"type": "note", "text": note["text"]})
