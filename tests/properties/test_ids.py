"""The log finds whom an event concerns by the fields that are marked `Id`, and by no others."""

import re
import shutil

import msgspec
import pytest

import projections
from journal import Store
from journal.ids import ids_in
from journal.rules.godwar.values import GM_DECK
from journal.rules.shared.commands import Note
from tests.harness import ROOT

# Good enough here, where no name or note looks like an id.
ID = re.compile(r'"([cgt]\d+(?:\.\d+)?)"')


def check_marks(events):
    for event in events:
        marked = [who for who in ids_in([event]) if who != GM_DECK]
        assert marked == ID.findall(msgspec.json.encode(event).decode()), event


def test_every_id_in_simulated_play_is_in_a_marked_field(system, long_play):
    check_marks(long_play(system))


def test_every_id_in_a_frozen_journal_is_in_a_marked_field(system):
    """These have the seats, which simulated play lacks."""
    shutil.copy(ROOT / f"tests/journals/format-1-{system}.journal", "frozen.journal")
    with Store("frozen.journal") as store:
        check_marks(event for _, event in store.campaign().events(live=False))


@pytest.mark.parametrize("text", ["{}", 'She wrote "{}'])
def test_a_note_that_reads_like_an_id_concerns_nobody(player, system, text):
    campaign = player(system, 0).campaign
    member = campaign.status().roster[0]
    note = campaign.do(Note(text.format(member.id)))
    assert projections.log(campaign, last=1)[0].names == {}
    whisper = campaign.do(Note("Psst.", to=member.name))
    found = [logged.seq for logged in projections.log(campaign, character=member.name)]
    assert whisper.seq in found and note.seq not in found
