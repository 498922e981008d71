"""An entry of which a seat can see nothing changes nothing that the seat is shown."""

import re
from collections import Counter
from itertools import islice
from random import Random

import pytest
from msgspec import structs

from journal import Refused
from journal.messages import tag_of
from journal.meta.commands import AddSeat
from journal.simulation.godwar.random_choices import command_for
from projections.logbook.advice import advice
from projections.logbook.entries import UNSEEN
from projections.sheets.summaries import waiting
from tests.service.forms import Page

_PLANS = ("assist", "defend", "withdraw")
_MOST_DRAWN = 6  # of each kind of command, as a drawing costs far more than a move


def known_to(view, recent):
    table = view.status()
    told = advice(view, recent, table)
    return structs.replace(table, entries=0, head=0), waiting(table), told


def table_screen(view):
    """Of the log, only what is told: a run of the GM's unseen moves leaves one line there."""
    html = Page(view).html
    log = re.search(r'<section id="recent".*?</section>', html, re.S)[0]
    rows = [row for row in re.findall(r"<li.*?</li>", log, re.S) if UNSEEN.text not in row]
    return re.split("(?=<)", html.replace(log, "")) + rows[:5]


def step(playing, random):
    """Random play seldom assists and then thinks again, so this does both more often."""
    table = playing.campaign.status()
    plans = [move for move in table.moves if move.type in _PLANS]
    if getattr(table, "phase", "") == "planning" and plans and random.random() < 0.4:
        try:
            return playing.campaign.do(command_for(random.choice(plans), table, random))
        except Refused:
            pass
    return playing.step()


@pytest.mark.parametrize("seed", range(2))
def test_an_unseen_entry_leaves_status_moves_advice_and_screen_as_they_were(player, system, seed):
    playing, random, compared = player(system, seed), Random(seed), Counter()
    campaign = playing.campaign
    names = [member.name for member in campaign.status().roster]
    for seat in (AddSeat("One", (names[0],)), AddSeat("Two", tuple(names[1:3])), AddSeat("Screen")):
        campaign.do(seat)
    views = [campaign.seen_by(seat.viewer) for seat in campaign.seats()]

    awaited = {"note", "page.write", *(_PLANS if system == "godwar" else ())}

    def play(_):
        for played in range(10_000):
            recent = [list(islice(view.line(len(view)), 8)) for view in views]
            before = [known_to(*each) for each in zip(views, recent, strict=True)]
            with campaign.trial():
                entry = step(playing, random)
                kind = tag_of(entry.command)
                blind = [n for n, view in enumerate(views) if not view.entry(entry.seq).events]
                blind = blind if entry.seq == len(campaign) else []
                for n in blind:
                    assert known_to(views[n], recent[n]) == before[n], entry.command
                compared[kind] += bool(blind)
                drawn = blind if compared[kind] <= _MOST_DRAWN else []
                after = [table_screen(views[n]) for n in drawn]
            for n, screen in zip(drawn, after, strict=True):
                assert screen == table_screen(views[n]), entry.command
            campaign.do(entry.command)

            if played >= 700 and awaited <= set(+compared):
                return
        raise AssertionError(f"too few secrets came up: {compared}")

    campaign.batch(play)
