"""Automatic play always stops, and gives the same table as its steps given by hand."""

import msgspec
import pytest

from journal.messages import tag_of


@pytest.mark.parametrize("seed", range(3))
def test_automatic_steps_give_the_same_table_as_by_hand(player, seed):
    playing, compared = player("godwar", seed), []
    campaign = playing.campaign

    def table():
        now = campaign.status()
        return msgspec.to_builtins(
            [now.characters, now.minions, now.tasks, now.queue, now.announced]
        )

    def play(_):
        for _ in range(500):
            status = campaign.status()
            if not status.in_round and status.options["pace"] != "auto":
                campaign.do({"type": "rule", "option": "pace", "value": "auto"})
            first = playing.step()
            steps = [campaign.entry(seq) for seq in range(first.seq + 1, len(campaign) + 1)]
            if not first.header.is_play or not steps or not steps[0].header.automatic:
                continue
            assert len(steps) < 100
            assert not {"deal", "end-round"} & {tag_of(step.command) for step in steps}
            expected = table()
            with campaign.trial():
                campaign.do({"type": "rewind", "to": first.seq})
                campaign.do_as_one([step.command for step in steps])
                assert table() == expected
            compared.append(len(steps))

    campaign.batch(play)
    assert len(compared) > 10 and max(compared) > 3
