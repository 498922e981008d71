"""However play goes, and whenever the read model is asked, it is as if it were built anew."""

import pytest

from projections.readmodel.location import discard
from projections.readmodel.update import read_model


def contents(store, campaign):
    with read_model(store, campaign) as db:
        assert db.execute("PRAGMA foreign_key_check").fetchall() == []
        # How an index lays out its pages depends on how it grew, so it is asked instead.
        indexes = ("narration_fts", "search_words", "search_stems", "mention_words")
        names = [n for n in (*db.table_names(), *db.view_names()) if not n.startswith(indexes)]
        found = [
            db.execute(f"SELECT rowid, * FROM {index} WHERE {index} MATCH 'a*'").fetchall()
            for index in indexes
        ]
        assert all(found)
        return {
            name: sorted(db.execute(f"SELECT * FROM {name}"), key=repr) for name in names
        }, found


@pytest.mark.parametrize("seed", range(2))
def test_catching_up_equals_rebuilding(store, player, system, seed):
    playing = player(system, seed)
    campaign = playing.campaign
    for stride in [1, 2, 3, 5, 8, 13, 21, 34] * 4:
        campaign.batch(lambda _, stride=stride: [playing.step() for _ in range(stride)])
        if stride == 13:
            campaign.do({"type": "rewind", "to": playing._random.randint(20, len(campaign))})
        with read_model(store, campaign):
            pass
    caught_up = contents(store, campaign)
    discard(store, campaign)
    assert contents(store, campaign) == caught_up
    live = [row[0] for row in caught_up[0]["entries"] if row[4]]
    assert sorted(live) == [entry.seq for entry in campaign.entries()]
    assert len(live) < len(campaign)
