import pytest

from journal import verify_file
from tests.journal.tampering import saved

ROUND = """
    init Disclosure
    character add Ida --physical --effort 2 melee=2 toughness=2   # 2
    character add Bo --physical --effort 2 melee=2 toughness=2    # 3
    deal Ida 5s tower                                             # 4
    deal Bo 1c 2c                                                 # 5
    assign Ida melee 5s --at Bo --label treachery --as Ida        # 6
    withdraw Ida 5s --as Ida                                      # 7
    note murmur --to Ida                                          # 8
    note twist --secret                                           # 9
"""


def seen(table, viewer):
    view = table.campaign.seen_by(viewer)
    return b"".join(view.export()).decode() + repr(list(view.entries(live=False)))


@pytest.mark.parametrize("viewer", ["Bo", "table"])
def test_it_opens_hands_but_no_whisper_withdrawn_plan_or_later_round(given, viewer):
    table = given(ROUND + "end-round\ndeal Ida 3w hermit")
    assert "tower" not in seen(table, viewer)
    table.play("disclose --round 1")
    shown = seen(table, viewer)
    assert "tower" in shown
    assert [word for word in ("treachery", "murmur", "twist", "hermit") if word in shown] == []
    assert set(table.status(viewer, at=5).characters["Ida"].hand) == {"5s", "tower"}
    assert table.status(viewer).characters["Ida"].hand is None


def test_a_round_in_play_cannot_be_disclosed(given):
    assert "still being played" in given(ROUND).refuses("disclose --round 1")


def test_a_round_that_is_played_again_is_secret_again(given):
    table = given(ROUND + "end-round\ndisclose --round 1\nrewind --round 1\ndeal Ida 3w hermit")
    assert "hermit" not in seen(table, "Bo")
    assert table.status("Bo").characters["Ida"].hand is None
    export = saved(table.campaign.seen_by("Bo").export())
    assert verify_file(export, receipt=table.campaign.receipt(), player="Bo").entries == 13
