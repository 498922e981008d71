"""Amendments over random play, typed as people type it: with `next`, and with names cut short."""

from random import Random

import msgspec
import pytest

from journal import Refused
from journal.ids import ids_in
from journal.messages import tag_of

SEEDS = range(2)
# Names that begin alike, so that a prefix is easily taken for another.
TWINS = {
    "godwar": {"abilities": {"melee": 2, "toughness": 2}},
    "gamecraft": {"pools": {"finesse": 2}},
}
STEPS = ("deal", "resolve", "apply", "end-round")
NAMED = ("name", "at", "lead", "to", "task")


class Typist:
    """Stands in for a campaign, and gives each command in a shorter form that has the same effect."""

    def __init__(self, campaign, random):
        self.campaign, self.random = campaign, random

    def __getattr__(self, name):
        return getattr(self.campaign, name)

    def __len__(self):
        return len(self.campaign)

    def do(self, command):
        fields = msgspec.to_builtins(command)
        short = {"type": "next"} if fields["type"] in STEPS and self.system == "godwar" else fields
        for field in NAMED:
            if isinstance(short.get(field), str) and "/" not in short[field]:
                short = short | {field: short[field][: self.random.randint(1, 4)]}
        with self.campaign.trial():
            events = self.campaign.do(command).events
        try:
            with self.campaign.trial():
                same = self.campaign.do(short).events == events
        except Refused:
            same = False
        return self.campaign.do(short if same else command)


def after_random_play(player, system, seed, check):
    playing, random = player(system, seed), Random(seed)
    campaign = playing.campaign

    def play(_):
        for name in ("Adam", "Brunhilde", "Anatol", "Bra"):
            campaign.do({"type": "character.add", "name": name, **TWINS[system]})
        playing.campaign = Typist(campaign, random)
        for _ in range(6):
            for _ in range(45):
                playing.step()
            line = list(campaign.line(len(campaign)))[:-1]
            for entry in random.sample(line[:60], 10) + random.sample(line, 2):
                with campaign.trial():
                    check(campaign, entry, random)

    campaign.batch(play)
    commands = [tag_of(entry.command) for entry in campaign.entries(live=False)]
    assert system != "godwar" or "next" in commands


def told(campaign):
    """The live line's events, less the numbers of entries that they point at, and whose hand gave them."""
    return [
        [
            event
            for event in entry.events
            if tag_of(event) not in ("entry.corrected", "orders.followed")
        ]
        for entry in campaign.line(len(campaign))
    ]


@pytest.mark.parametrize("seed", SEEDS)
def test_amending_an_entry_to_itself_changes_nothing(player, system, seed):
    def check(campaign, entry, random):
        if entry.header.amends and tag_of(entry.command) == "note":
            return  # a note that was carried over a rewind may whisper to someone who is not there
        before = told(campaign)
        same = msgspec.to_builtins(entry.command)
        amendment = campaign.do({"type": "amend", "entry": entry.seq, "command": same})
        assert amendment.events[1].left_out == {}
        assert told(campaign) == before

    after_random_play(player, system, seed, check)


def subject(entry):
    """Whom a command itself concerns: who acts or is named, and at whom. Not who else it affects."""
    skipped = ("scene.started", "round.opened", "plans.revealed", "deck.shuffled", "deck.ordered")
    events = [event for event in entry.events if tag_of(event) not in (*skipped, "contest.started")]
    everyone = tag_of(entry.command) in ("deal", "deal.hand", "end-round", "rest", "refresh")
    if everyone or tag_of(events[0] if events else entry.command) in (
        "round.ended",
        "hand.dealt",
        "hand.owed",
    ):
        return None
    return set(ids_in(events[:1]))


@pytest.mark.parametrize("seed", SEEDS)
def test_no_amendment_changes_whom_a_kept_command_concerns(player, system, seed):
    accepted = 0

    def check(campaign, entry, random):
        nonlocal accepted
        change = {"drop": True}
        if tag_of(entry.command) == "character.add":
            change = {"command": msgspec.to_builtins(entry.command) | {"name": "Zed"}}
        elif random.random() < 0.3:
            change = {"command": {"type": "character.add", "name": "A", **TWINS[system]}}
        rounds = [tag_of(v) for e in campaign.line(len(campaign)) for v in e.events]
        try:
            amendment = campaign.do({"type": "amend", "entry": entry.seq} | change)
        except Refused:
            return
        accepted += 1
        for new in campaign.entries(within=range(amendment.seq, len(campaign) + 1)):
            if new.header.amends not in (0, entry.seq) and not new.header.inserted:
                old = campaign.entry(new.header.amends)
                if None not in (subject(old), subject(new)):
                    assert subject(new) == subject(old), (entry, old, new)
        now = [tag_of(v) for e in campaign.line(len(campaign)) for v in e.events]
        for turn in ("round.opened", "round.ended"):
            assert now.count(turn) <= rounds.count(turn)

    after_random_play(player, system, seed, check)
    assert accepted > 10
