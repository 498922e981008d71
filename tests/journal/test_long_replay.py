"""A replay of many entries, which leaves fewer snapshots and keeps the asides that it passes."""

from journal import Store


def test_a_long_replay_gives_the_same_table_at_any_point(tmp_path):
    def play(campaign):
        campaign.do({"type": "character.add", "name": "Ada", "abilities": {"toughness": 30}})
        for number in range(2600):
            campaign.do({"type": "gain", "name": "Ada", "thing": "coins"})
            if number % 90 == 0:
                campaign.do({"type": "dispute", "text": f"Coin {number}"})

    def answers(campaign):
        return [campaign.status(at) for at in (None, 150, 1999, 640)], campaign.disputes()

    with Store(tmp_path / "long.journal", create=True) as store:
        (campaign := store.create("Long")).batch(play)
        known = answers(campaign)
        store._backend.drop_snapshots(campaign.id)
        assert answers(store.campaign()) == known
        assert store.campaign().verify().entries == len(campaign)
    assert len(known[1]) == 29
