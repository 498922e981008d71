"""What the pages and the streams cost, in bytes and in readings of the store."""

from contextlib import ExitStack
from unittest.mock import patch

from tests.benchmarks.pages import sizes
from tests.service.hosting import hosting
from tests.serving import FIGHT, listening


def test_screens_grow_no_faster_than_the_cast_and_a_move_sends_little(tmp_path):
    missed = [size.what for size in sizes(tmp_path / "crowd.journal") if not size.met]
    # A deal has a digest for each secret hand, and digests cannot be packed.
    assert missed == ["the most that the witness adds, at 300 foes"]


def test_a_new_entry_is_read_once_for_all_of_a_campaigns_streams(given, tmp_path):
    table = given(FIGHT, tmp_path / "t.journal")
    campaign, seats = table.campaign, ("Gil", "Yara", "Screen") * 4
    with hosting(tmp_path / "t.journal") as hosted, ExitStack() as stack:
        streams = []
        for seat in seats:
            client = hosted.client(headers={"Authorization": f"Bearer {campaign.new_token(seat)}"})
            client.base_url = f"{hosted.url}/api/campaigns/{campaign.id}"
            streams.append(stack.enter_context(listening(client)))
        table.play("note first")
        assert all(next(events) for events in streams)
        backend = hosted.store._backend
        rows, end = (
            stack.enter_context(patch.object(backend, name, wraps=getattr(backend, name)))
            for name in ("rows", "end")
        )
        table.play('note "your ring is fake" --to Gunther')
        told = ["fake" in str(next(events)) for events in streams]
        assert told == [seat == "Gil" for seat in seats]
        assert sum(call.args[2] == len(campaign) for call in rows.call_args_list) == 1
        assert end.call_count <= 2  # the first note may have been announced late
