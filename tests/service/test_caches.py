"""What a server remembers from one look to the next changes nothing on a page."""

from random import Random

import pytest

from journal import SYSTEMS, Store
from journal.meta.commands import AddSeat
from journal.simulation.random_play import Player
from projections.wording.card_marks import marking
from service.live import fragments
from service.live.cache import SharedCache
from service.screens import log_tail
from tests.properties.test_secrecy import step_or_go_back
from tests.service.test_boards import drawn


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_page_is_what_it_would_be_if_drawn_afresh(tmp_path, monkeypatch, system):
    with Store(tmp_path / "played.journal", create=True) as store:
        player, random = Player(campaign := store.create("Random", system, seed=4), 4), Random(4)
        player.open()
        hero = campaign.status().roster[0].name
        for seat in (AddSeat("GM", gm=True), AddSeat("Gil", (hero,)), AddSeat("Screen")):
            campaign.do(seat)
        set_up = len(campaign)
        for _ in range(70):
            step_or_go_back(player, random, set_up)
            for view in (campaign.seen_by(seat.viewer) for seat in campaign.seats()):
                remembered = drawn(view, "table")
                with monkeypatch.context() as patch:
                    patch.setattr(fragments, "_drawn", SharedCache(0))
                    assert drawn(view, "table") == remembered
                with marking():
                    rows, fresh = log_tail.latest_rows(view, 14), log_tail.afresh(view, 14)
                # An entry with nothing to tell takes the place of a row only when it is read.
                assert rows[: len(fresh)] == fresh[: len(rows)]
                assert len(rows) >= min(len(fresh), 14)


def test_a_log_row_gains_its_link_when_the_page_is_written(given):
    table = given("init T\nnote The mill burns.")
    assert "page=Mill" not in drawn(table.campaign, "table")
    table.play("page write Mill It stands by the river.")
    assert 'page=Mill">mill</a> burns' in drawn(table.campaign, "table")
