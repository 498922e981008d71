"""Every screen and dialog is drawn for every kind of seat, all through random legal play.

What a seat may know is worked out from the GM's view, as in tests/properties/test_secrecy.py.
"""

import re
from collections import Counter
from functools import cache
from html import unescape
from random import Random
from urllib.parse import parse_qsl, urlsplit

import pytest

from journal import SYSTEMS, Store, Viewer
from journal.meta.commands import AddSeat
from journal.meta.events import RoundDisclosed
from journal.simulation.random_play import Player
from service.live.long_reads import LongReads
from service.screens import drawing
from service.screens.screen_context import ScreenContext
from service.systems import screens_of
from tests.properties import test_secrecy as secrecy
from tests.service.playing import TERMINAL_TALK
from tests.serving import FIGHT

STEPS, LOOK_EVERY = 150, 10
CODES = [rank + suit for rank in (*map(str, range(1, 11)), *"pnqk") for suit in "scwp"]
SMALL_CODE = re.compile(rf"(?<![\w.])(?:{'|'.join(CODES)})\b")


def drawn(view, screen, query="", long_reads=None):
    visit = ScreenContext(view, screen, parse_qsl(query), long_reads=long_reads)
    return str(drawing.draw(visit).fragments.whole())


def visible(html):
    """The text and the labels, outside the Details folds."""
    html = re.sub(r"<summary>Details</summary>.*?</details>", "", html, flags=re.S)
    labels = re.findall(r' (?:aria-label|title|placeholder)="([^"]*)"', html)
    return unescape(" ".join([re.sub(r"<[^>]*>", " ", html), *labels]))


def shows_numbers(html, who):
    state = re.search(rf'id="state-{who}">.*?</div>', html, re.S)
    return bool(state) and "<meter" in state[0]


def addresses(html, screen):
    """Where each link and button leads, as a screen and a query."""
    for query in re.findall(r'data-opens="([^"]+)"', html):
        yield screen, unescape(query)
    for url in re.findall(r'(?:href|data-goes|value)="/table/([^"]+)"', html):
        parts = urlsplit(unescape(url))
        yield parts.path.partition("/")[2] or "table", parts.query


def kind_of(address):
    screen, query = address
    values = dict(parse_qsl(query))
    return ("do", values["do"]) if "do" in values else (screen, values.get("view"), *values)


class Visitor:
    """Looks at pages from one seat, and checks each."""

    def __init__(self, store, campaign, seat, random):
        self.long_reads = LongReads(store)
        self.campaign, self.view, self.random = campaign, campaign.seen_by(seat.viewer), random
        self.seen, self.faults, self.secrets_kept = Counter(), {}, Counter()
        self.opened = None  # the rounds that were disclosed
        faces = {code: screens_of(campaign.system).face(code) for code in CODES}
        self.card_names = {code: face.name for code, face in faces.items() if face}

    def look_around(self):
        """The table now and in the past, then the kinds of page that have been seen least."""
        if not self.view.viewer.gm:
            self.learn()
        past = self.random.randint(1, len(self.campaign))
        ways = [*self.look("table", ""), *self.look("table", f"at={past}")]
        ways.append(("record", f"start={past}&do=entry&entry={past}"))
        ways.append(("story", "q=secret"))
        self.random.shuffle(ways)
        for visits in range(60):
            address = min(ways, key=lambda way: self.seen[kind_of(way)])
            if visits >= 3 and self.seen[kind_of(address)]:
                return
            ways += self.look(*address)

    def look(self, screen, query):
        self.seen[kind_of((screen, query))] += 1
        html = drawn(self.view, screen, query, self.long_reads)
        ids, text = Counter(re.findall(r' id="([^"]+)"', html)), visible(html)
        found = [f"a second #{id}" for id, times in ids.items() if times > 1]
        for pattern in (TERMINAL_TALK, SMALL_CODE):
            found += [text[max(0, m.start() - 40) : m.end() + 20] for m in pattern.finditer(text)]
        if not self.view.viewer.gm:
            found += self.leaks(unescape(html), screen, dict(parse_qsl(query)))
        for fault in found:
            self.faults.setdefault(
                fault, (self.view.viewer.seat, len(self.campaign), screen, query)
            )
        return list(addresses(html, screen))

    def learn(self):
        campaign, own = self.campaign, self.view.viewer.characters
        self.secrets = [name for name, at in secrecy.first_revealed(campaign).items() if not at]
        self.secrets += [
            note.text for note in secrecy.private_notes(campaign) if note.to not in own
        ]
        self.secrets += secrecy.secret_writing(campaign)
        events = campaign.events(RoundDisclosed.__struct_config__.tag, live=False)
        opened = [event for _, event in events]
        if opened == self.opened:
            return
        self.opened = opened
        views = [campaign.seen_by(Viewer(characters=(who,))) for who in own] or [self.view]
        each = [secrecy.Knowledge(campaign, view, opened) for view in views]
        self.known_at = cache(
            lambda seq: set().union(*(k.of_entry(campaign.entry(seq)) for k in each))
        )

    def cards_in(self, html):
        named = {code for code, name in self.card_names.items() if name in html}
        return named | set(re.findall(rf'"({"|".join(CODES)})"', html))

    def leaks(self, html, screen, query):
        self.secrets_kept["words"] += len(self.secrets)
        yield from (secret for secret in self.secrets if secret in html)
        now = len(self.campaign)
        table = self.campaign.status(int(query.get("at", now)))
        for name, one in table.characters.items():
            if one.npc and table.options["foe-health"] != "shown" and shows_numbers(html, one.id):
                yield f"{name}'s numbers"
        # The story tells of cards from all along the record; test_secrecy.py follows those.
        if not self.card_names or screen in ("rules", "story"):
            return
        row = re.compile(r'<li id="entry-(\d+)".*?</li>', re.S)
        for line in row.finditer(html):
            for card in self.cards_in(line[0]) - self.known_at(max(2, int(line[1]))):
                yield f"{card} in entry {line[1]}"
        # The rest tells of the table, of its latest moves, and of the entry in the address.
        told = [int(query[name]) for name in ("at", "entry") if name in query]
        seen = (entry.seq for entry in self.view.entries(newest_first=True) if entry.events)
        told += [now, next(seen), *(x.seq for x in secrecy.projections.log(self.view, last=1))]
        if query.get("view") == "versions":
            told += map(int, re.findall(r'id="version-(\d+)"', html))
        if query.get("view") == "audit":
            told += range(2, now)  # it quotes what was amended, from all along the record
        known = set().union(*(self.known_at(max(2, seq)) for seq in told))
        held = secrecy.cards_in([one.cards for one in table.characters.values()])
        self.secrets_kept["cards"] += len(held - known)
        # With real decks, a player picks what they drew from a picture of the whole deck.
        rest = re.sub(r'<fieldset class="deck".*?</fieldset>', "", row.sub("", html), flags=re.S)
        yield from (f"{card} on the screen" for card in self.cards_in(rest) - known)


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.slow
def test_every_page_is_well_formed_in_plain_words_and_keeps_secrets(tmp_path, system):
    with Store(tmp_path / "played.journal", create=True) as store:
        player, random = Player(campaign := store.create("Random", system, seed=3), 3), Random(3)
        player.open()
        cast = campaign.status().characters
        heroes = [name for name, one in cast.items() if not one.npc]
        foes = [name for name, one in cast.items() if one.npc and not one.hidden]
        for seat in (
            AddSeat("GM", gm=True),
            AddSeat("One hand", tuple(heroes[:1])),
            AddSeat("Two hands", tuple(heroes[-2:])),
            AddSeat("Guest star", tuple(foes[:1])),
            AddSeat("Screen"),
        ):
            campaign.do(seat)
        campaign.do({"type": "note", "text": "The butler did it.", "secret": True})
        campaign.do({"type": "note", "text": "Your ring is fake.", "to": heroes[0]})
        set_up = len(campaign)
        gm, *others = (Visitor(store, campaign, seat, random) for seat in campaign.seats())
        for _ in range(STEPS // LOOK_EVERY):
            for _ in range(LOOK_EVERY):
                secrecy.step_or_go_back(player, random, set_up)
            with campaign.trial():
                for visitor in (gm, *others):
                    visitor.look_around()
        # An address can be typed, so each dialog is also asked for where no button leads to it.
        for name in {*screens_of(system).forms, *(kind[1] for kind in gm.seen if kind[0] == "do")}:
            for visitor in (gm, *others):
                visitor.look("cast", f"do={name}&name={foes[-1]}&entry={len(campaign)}")
    assert [fault for one in (gm, *others) for fault in one.faults.items()] == []
    for visitor in others:
        assert {"table", "cast", "story", "record", "rules"} <= {kind[0] for kind in visitor.seen}
        assert visitor.secrets_kept["words"]
        assert visitor.secrets_kept["cards"] or not visitor.card_names


def test_the_player_of_a_reeling_foe_can_offset_without_seeing_the_tracks(given):
    table = given(f"{FIGHT}\ndeal Malvo 10s 8c 5w\ndamage Malvo 28")
    html = drawn(table.campaign.seen_by("Malvo"), "table")
    assert '"type":"offset"' in unescape(html).replace(" ", "")
    assert not shows_numbers(html, table.id("Malvo"))
    assert shows_numbers(html, table.id("Gunther"))


def test_minions_say_how_many_are_up_and_a_finished_task_leaves_the_table(given):
    table = given(f"""{FIGHT}
        minions add Rats --count 3 --destiny 1 --result 4 --health 2
        task add Ritual --vs 1 --goal 5
        damage Rats/1 2
        deal Gunther 9s 7c 6w 4p 2s
        deal Ysolde 3c 4w 5w 1p 2s
        deal Malvo 10s 8c 5w
        assign Gunther melee 9s --task Ritual
    """)
    tile = f'id="tile-{table.id("Ritual")}"'
    assert tile in drawn(table.campaign, "table")
    table.play("resolve --apply")
    assert "2 of 3 up" in drawn(table.campaign, "table")
    assert tile not in drawn(table.campaign, "table")
    assert tile in drawn(table.campaign, "cast")


def test_a_session_that_ends_in_an_open_round_has_ended_until_play_goes_on(given):
    table = given("""init Quay --system gamecraft
        character add Ana melee=4 --pool finesse=3
        character add Bram melee=1 --pool finesse=3
        character add Cy melee=1 --pool finesse=3
        attack Ana melee --at Bram
        session end
    """)
    ended = "The session has ended."
    assert ended in drawn(table.campaign.seen_by("Cy"), "table")
    assert ended not in drawn(table.campaign.seen_by("Bram"), "table")  # who must defend
    table.play("defend Bram melee")
    assert ended not in drawn(table.campaign.seen_by("Cy"), "table")


def test_players_are_told_when_the_session_has_ended(given):
    table = given(f"{FIGHT}\nsession end")
    assert "The session has ended." in drawn(table.campaign.seen_by("Gunther"), "table")
    table.play("session start")
    assert "The GM deals next." in drawn(table.campaign.seen_by("Gunther"), "table")
