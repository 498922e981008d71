"""The board is drawn for every kind of seat, all through campaigns of random legal play."""

import re
from collections import Counter

import pytest

from journal import SYSTEMS, Store
from journal.meta.commands import AddSeat
from projections.simulation.random_play import Player
from service.pages.routes import drawn
from tests.serving import FIGHT


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_seat_gets_a_board_whose_ids_are_its_own(tmp_path, system):
    with Store(tmp_path / "played.journal", create=True) as store:
        player = Player(campaign := store.create("Random", system, seed=3), 3)
        player.open()
        cast = campaign.status().characters
        heroes = [name for name, one in cast.items() if not one.npc]
        foes = [name for name, one in cast.items() if one.npc and not one.hidden]
        for seat in (
            AddSeat("GM", gm=True),
            AddSeat("Two hands", tuple(heroes[:2])),
            AddSeat("Guest star", tuple(foes[:1])),
            AddSeat("Screen"),
        ):
            campaign.do(seat)
        views = [campaign.seen_by(seat.viewer) for seat in campaign.seats()]
        for step in range(120):
            seq = player.step().seq
            for view in views:
                board = drawn("board.html", seq // 2 if step % 7 == 0 else None, 3, False, view)
                ids = Counter(re.findall(r' id="([^"]+)"', board))
                assert set(ids.values()) == {1}, ids.most_common(1)
                assert not re.search(r"\bNone\b", board)


def test_the_player_of_a_reeling_foe_can_offset_without_seeing_the_tracks(given):
    table = given(f"{FIGHT}\ndeal Malvo 10s 8c 5w\ndamage Malvo 28")
    board = drawn("board.html", None, 3, False, table.campaign.seen_by("Malvo"))
    assert re.findall(r">Offset (\w+)<", board) == ["health"]
