"""What a server remembers from one look to the next changes nothing on a page."""

import json
from collections import Counter, deque
from random import Random

import pytest

from journal import SYSTEMS, Campaign, Store
from journal.meta.commands import AddSeat
from journal.simulation.random_play import Player
from service.live import fragments
from service.live.cache import SharedCache
from service.live.hub import Hub
from service.screens import feed
from service.screens.open_screen import Look, OpenScreen
from service.systems import screens_of
from tests.properties.test_secrecy import step_or_go_back
from tests.service.test_boards import drawn
from tests.serving import FIGHT

SCREENS = ("table", "cast", "story", "record", "rules")
in_full = Campaign.status


class Forgetful(dict):
    def get(self, key):
        return None


class Browser:
    """It has only what was pushed to it."""

    def __init__(self, hub, view):
        self.view, self.fragments = view, {}
        self.screen = OpenScreen(hub, Look("table"), host=False)

    def pushed(self):
        if data := self.screen.push(self.view).data:
            self.fragments |= json.loads(data.removeprefix(b"data: "))["fragments"]
        return self.whole("app")

    def whole(self, id):
        return fragments._SLOT.sub(lambda slot: self.whole(slot[1]), self.fragments[id][1])


@pytest.mark.slow
@pytest.mark.parametrize("system", SYSTEMS)
def test_a_pushed_screen_equals_a_fresh_one_and_every_screen_draws(monkeypatch, system):
    with Store("played.journal", create=True) as store:
        campaign, hub = store.create("Random", system, seed=1), Hub(store)
        player, random = Player(campaign, 1), Random(1)
        player.open()
        hero = campaign.status().roster[0].name
        for seat in (AddSeat("GM", gm=True), AddSeat("Gil", (hero,)), AddSeat("Screen")):
            campaign.do(seat)
        set_up = len(campaign)
        browsers = [Browser(hub, campaign.seen_by(seat.viewer)) for seat in campaign.seats()]
        for _ in range(90):
            step_or_go_back(player, random, set_up)
            if random.random() < 0.1:
                note = campaign.do({"type": "note", "text": "A slip."})
                [browser.pushed() for browser in browsers]
                campaign.do({"type": "retract", "entry": note.seq})
            for browser in browsers:
                pushed = browser.pushed()
                with monkeypatch.context() as patch:
                    patch.setattr(feed, "_feeds", SharedCache(0))
                    patch.setattr(fragments, "_made", Forgetful())
                    patch.setattr(Campaign, "status", lambda c, at=None, **_: in_full(c, at))
                    assert pushed == drawn(browser.view, "table")
                for screen in SCREENS:
                    assert 'id="strip"' in drawn(browser.view, screen, "", hub.long_reads)


def test_the_gm_is_not_stranded_by_a_foe_who_only_helps(given):
    table = given("""
        init T
        rule decks physical
        character add Ada melee=2
        character add Boss --npc --effort 2 melee=3
        character add Thug --npc --effort 1 melee=2
        deal Boss 9s 8s
        deal Thug 7s
        assign Boss melee 9s --at Ada
        assist Thug Boss 7s
    """)
    assert "Plan for the foes" not in drawn(table.campaign, "table")


def test_a_log_row_gains_its_link_when_the_page_is_written(given):
    table = given("init T\nnote The mill burns.")
    assert "page=Mill" not in drawn(table.campaign, "table")
    table.play("page write Mill It stands by the river.")
    assert 'page=Mill">mill</a> burns' in drawn(table.campaign, "table")


def test_a_move_makes_only_what_it_changes_and_that_once_for_all_seats(given, monkeypatch):
    table = given(FIGHT)
    table.play("rule decks digital\ndeal")
    hub, made = Hub(table.context.open()), Counter()
    browsers = [Browser(hub, table.campaign.seen_by(who)) for who in ("Gunther", "Ysolde", "table")]
    [browser.pushed() for browser in browsers]
    screens = screens_of("godwar")
    tile = screens.tile
    monkeypatch.setattr(screens, "tile", lambda m, one: made.update([m.name]) or tile(m, one))
    monkeypatch.setattr(fragments, "_lately", deque(maxlen=0))
    table.play("tag Malvo bleeding")
    assert all("bleeding" in browser.pushed() for browser in browsers)
    assert made == {"Malvo": 1}


def test_what_no_open_screen_shows_is_let_go(given, monkeypatch):
    table = given(FIGHT)
    monkeypatch.setattr(fragments, "_lately", deque(maxlen=0))
    monkeypatch.setattr(fragments, "_made", kept := {})
    browser = Browser(Hub(table.context.open()), table.campaign)
    sizes = []
    for number in range(40):
        table.play(f"note Number {number}.")
        browser.pushed()
        sizes.append(len(kept))
    assert sizes[20] == sizes[-1] > 0
    del browser
    assert not kept
