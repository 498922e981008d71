"""No output for a player holds a card, a name, a note or a number that is not theirs to see.

What a player may know is worked out here from the GM's view of the table, and never from the
audiences that the rules gave to the events.
"""

import json
import re
from collections import Counter
from contextlib import suppress
from itertools import islice
from random import Random

import msgspec
import pytest

import projections
from journal import Refused
from journal.meta import commands as meta
from journal.meta.events import EntryAmended, HeadMoved, RoundDisclosed
from journal.meta.notebook.commands import OpenThread, WritePage
from journal.rules.godwar import events as e
from journal.rules.shared.commands import Reveal
from journal.simulation.systems import random_play_of
from projections.logbook.entries import log_entry
from projections.logbook.undo_report import undo_report
from projections.readmodel.searching import search
from projections.recaps import formats
from service.screens.story.search import titles as suggested_titles
from tests.readers import channel_posts

CARD = re.compile(r"(?<![\w.])(?:10|[1-9pnqk])[scwp]\b")
OF_A_SHEET = {
    *(
        "character.sheet-set",
        "character.weapon-set",
        "track.changed",
        "minions.set",
        "minions.changed",
    ),
    *("tokens.spent", "dice.reckoned", "wound.spread", "pools.refreshed", "healing.booked"),
    *("sheet.changed", "possession.changed", "possessions.set", "character.weapon-removed"),
}


def text_of(*outputs):
    return msgspec.json.encode(outputs).decode()


def cards_known_to(who, table):
    """Their own, those that help their plans, and whatever lies face up."""
    known = set()
    own_actions = {action.aim.number for action in table.queue if action.aim.actor == who}
    for one in table.characters.values():
        for held in one.cards:
            face_up = held.place in ("offset", "spent") or (
                table.phase == "resolving" and held.place not in ("hand", "effect")
            )
            if one.id == who or face_up or held.action in own_actions:
                known.add(held.card)
        known.update(one.peek if one.id == who else ())
    return known


def turned_up_by(entry, who):
    """Cards that are shown for a moment, and so lie nowhere before or after."""
    for event in entry.events:
        if isinstance(event, e.DeathDrawn | e.CheckDrawn | e.TargetSet | e.PlansRevealed) or (
            isinstance(event, e.PowerUsed) and not event.action
        ):
            yield from event.shown()


def without_own_discards(table):
    document = json.loads(text_of(table))[0]
    for one in document["characters"].values():
        assert one.pop("discards") is None or one["hand"] is not None
    return document


def cards_in(*outputs):
    return set(CARD.findall(text_of(*outputs)))


class Knowledge:
    """The cards that one player may be told of, about each point of a campaign."""

    def __init__(self, campaign, view, disclosures):
        self.campaign, self.disclosures = campaign, disclosures
        self.who = next(iter(view.viewer.characters), None)

    def at(self, seq):
        table = self.campaign.status(seq)
        if any(opened.first <= table.head <= opened.last for opened in self.disclosures):
            return {held.card for one in table.characters.values() for held in one.cards}
        return cards_known_to(self.who, table)

    def of_entry(self, entry):
        known = self.at(entry.seq - 1) | self.at(entry.seq) | set(turned_up_by(entry, self.who))
        for amended in (event for event in entry.events if isinstance(event, EntryAmended)):
            kept = range(entry.seq + 1, entry.seq + amended.kept + 2 - amended.dropped)
            old = (self.campaign.entry(seq).header.amends for seq in kept)
            for seq in (amended.entry, *amended.left_out, *kept, *old):
                known.update(turned_up_by(self.campaign.entry(seq), self.who), self.at(seq))
        if any(opened.first <= entry.seq <= opened.last for opened in self.disclosures):
            known |= cards_in(entry.events)
        return known

    def of_report(self, entry, move):
        """Both ends of the move, the entries that it lists, and their own discards that moved."""
        campaign, end = self.campaign, entry.seq
        if amended := next((ev for ev in entry.events if isinstance(ev, EntryAmended)), None):
            end += amended.kept + (not amended.dropped)
            listed = [campaign.entry(amended.entry)]
            listed += [entry, *([] if amended.dropped else [campaign.entry(entry.seq + 1)])]
        else:
            listed = [
                *campaign.line(move.left, off=move.head),
                *campaign.line(move.head, off=move.left),
            ]
        moved = self._discards(move.left) ^ self._discards(end)
        return moved.union(self.at(move.left), self.at(end), *map(self.of_entry, listed))

    def _discards(self, seq):
        cast = self.campaign.status(seq).characters.values()
        return {card for one in cast if one.id == self.who for card in one.discards}


def step_or_go_back(playing, random, set_up):
    """Random play seldom rewinds or amends, so this does it more often."""
    campaign = playing.campaign
    recent = [entry.seq for entry in islice(campaign.line(len(campaign)), 4) if entry.seq > set_up]
    if recent and random.random() < 0.12:
        seq, note = random.choice(recent), {"type": "note", "text": "Put otherwise."}
        moves = (meta.Undo(), meta.Rewind(seq), meta.Amend(seq, drop=True), meta.Amend(seq, note))
        with suppress(Refused):
            return campaign.do(random.choice(moves))
    return playing.step()


@pytest.mark.parametrize("seed", range(2))
def test_no_card_reaches_a_player_who_may_not_see_it(player, seed):
    playing, random, disclosures = player("godwar", seed), Random(seed), []
    campaign, set_up = playing.campaign, len(playing.campaign)
    views = two_players_and_the_table(campaign)
    # How often there must have been a secret to keep, for the test to mean something.
    awaited = Counter(play=100, undo=3, rewind=3, amend=3)

    def check_entry(view, knowledge, entry):
        known = knowledge.of_entry(entry)
        shown = cards_in(
            without_own_discards(view.status(entry.seq)), projections.explain(view, entry.seq)
        )
        assert shown <= known, (view.viewer, entry)
        awaited["play"] -= bool(cards_in(entry.events) - known)
        for move in (event for event in entry.events if isinstance(event, HeadMoved)):
            known = knowledge.of_report(entry, move)
            assert cards_in(undo_report(view, view.entry(entry.seq))) <= known, (view.viewer, entry)
            awaited[move.how] -= bool(cards_in(undo_report(campaign, entry)) - known)

    def check_table(view, knowledge, latest):
        known = knowledge.of_entry(latest)
        shown = cards_in(projections.hands(view), projections.log(view, all=True, last=1))
        assert shown <= known, (view.viewer, latest)
        for command in list(random_play_of("godwar").random_moves(campaign.status(), random))[:4]:
            with view.trial():
                try:
                    view.do(command)
                except Refused as refusal:
                    assert cards_in(str(refusal)) <= known | cards_in(command), refusal

    def play(_):
        for step in range(5_000):
            if step >= 260 and not +awaited:
                return
            first = step_or_go_back(playing, random, set_up).seq
            # An amendment records several entries.
            entries = [campaign.entry(seq) for seq in range(first, len(campaign) + 1)]
            disclosures.extend(ev for ev in entries[0].events if isinstance(ev, RoundDisclosed))
            for view in views:
                knowledge = Knowledge(campaign, view, disclosures)
                for entry in entries:
                    check_entry(view, knowledge, entry)
                check_table(view, knowledge, entries[-1])

    campaign.batch(play)
    assert not +awaited


def two_players_and_the_table(campaign):
    first, second = (member.name for member in campaign.status().roster[:2])
    return [campaign.seen_by(name) for name in (first, second, "table")]


def first_revealed(campaign):
    """Each name that was added as hidden, and the entry that first told it, if one has.

    An undo cannot make a name secret again. Random play renames by adding to the first word.
    """
    added = (event for _, event in campaign.events("roster.added", live=False) if event.hidden)
    told = dict.fromkeys(event.name.split()[0] for event in added)
    for seq, event in campaign.events("roster.revealed", live=False):
        name = event.name.split()[0]
        told[name] = told[name] or seq
    return told


def private_notes(campaign):
    shared = {campaign.entry(v.entry).events[0] for _, v in campaign.events("note.shared")}
    notes = (event for _, event in campaign.events("note.added", live=False))
    return [note for note in notes if (note.secret or note.to) and note not in shared]


def secret_writing(campaign):
    """The GM's texts and threads, as their commands gave them; and rewordings of secret notes."""
    found, private = [], private_notes(campaign)
    for entry in campaign.entries(live=False):
        match entry.command:
            case WritePage(secret=True, text=text) | OpenThread(secret=True, text=text):
                found.append(text)
            case meta.Reword(text=text):
                note = campaign.entry(entry.events[0].entry).events[0]
                found += [text] * (note in private and not note.to)
    return found


def all_of_the_notebook(store, view, hidden):
    titles = [each.title for each in projections.pages(view)]
    return (
        [projections.page(store, view, title, all=True) for title in titles],
        projections.threads(view, all=True),
        projections.handouts(store, view),
        projections.previously(view, since=1),
        [suggested_titles(view, start) for start in ("", *(name[:3] for name in hidden))],
        [search(store, view, word, limit=500) for word in ("near", "promise", "other words")],
    )


def check_secrets(store, campaign, view):
    table, entries = campaign.status(), list(campaign.entries(live=False))
    revealed, log = first_revealed(campaign), projections.log(view, all=True)
    hidden = [name for name, seq in revealed.items() if seq is None]
    of_the_past = [
        *((logged.seq, logged) for logged in log),
        *((entry.seq, view.status(entry.seq)) for entry in entries[::5]),
        *((entry.seq, projections.explain(view, entry.seq)) for entry in entries[::9]),
    ]
    for name, told_at in revealed.items():
        assert name not in text_of([shown for seq, shown in of_the_past if seq < (told_at or 0)])
    everything = text_of(
        of_the_past,
        [projections.diff(view, entry.seq) for entry in entries[::40]],
        [undo_report(view, view.entry(entry.seq)) for entry in entries if not entry.header.is_play],
        [log_entry(view, entry) for entry in view.line(len(view))][:50],
        [search(store, view, word, all=True, limit=500) for word in ("secret", "whisper", *hidden)],
        formats.rendered(projections.recap(view, all=True), "html"),
        b"".join(view.export()).decode(),
        all_of_the_notebook(store, view, hidden),
    )
    assert [text for text in secret_writing(campaign) if text in everything] == []
    for name in hidden:
        if any(m.name.startswith(name[:-1]) for m in view.status().roster):
            continue
        with pytest.raises(Refused) as refusal:
            projections.log(view, character=name[:-1])
        assert name not in everything + str(refusal.value)
    for note in private_notes(campaign):
        assert (note.text in everything) == (note.to in view.viewer.characters)

    secret_sheets = {one.id for one in table.characters.values() if one.npc}
    secret_sheets |= {member.id for member in table.roster if member.kind == "group"}
    for event in (event for entry in json.loads(text_of(log))[0] for event in entry["events"]):
        assert not (event["type"] in OF_A_SHEET and event["who"] in secret_sheets)
    for one in json.loads(text_of(view.status()))[0]["characters"].values():
        public = one["id"] not in secret_sheets
        chosen = table.options["foe-health"] if one["present"] else "hidden"
        for keys, allowed in (
            (("sheet", "skills", "weapons"), public),
            (("health", "max_stability", "pools", "damage"), public or chosen == "shown"),
            (("wounds",), public or chosen != "hidden"),
        ):
            assert any(one.get(key) is not None for key in keys) == allowed


@pytest.mark.parametrize("seed", range(2))
def test_no_hidden_name_note_or_number_reaches_a_player(store, player, system, seed):
    playing = player(system, seed)
    campaign = playing.campaign
    views = two_players_and_the_table(campaign)
    hidden_foe = next(
        entry.command for entry in campaign.entries() if getattr(entry.command, "hidden", False)
    )

    def play(stage):
        """Reveals one foe and hides another, whatever random play does by itself."""
        lurking = [m.name for m in campaign.status().roster if m.hidden and not m.retired]
        if stage and lurking:
            campaign.do(Reveal(lurking[0]))
        name, hero = f"Lurker{stage}x", campaign.status().roster[0].name
        campaign.do(msgspec.structs.replace(hidden_foe, name=name))
        campaign.do(WritePage(name, f"Follows [[{hero}]]."))
        campaign.do(
            WritePage(hero, f"Is hunted by {name}.", aliases=(f"{name}'s prey",), secret=True)
        )
        campaign.do(OpenThread(f"Who follows us ({stage})?", about=(name, hero)))
        campaign.do(OpenThread(f"Spring the trap on {hero} ({stage}).", secret=True))
        for _ in range(130):
            playing.step()

    for stage in range(20):
        campaign.batch(lambda _, stage=stage: play(stage))
        for view in views:
            check_secrets(store, campaign, view)
        told_at = first_revealed(campaign).values()
        if stage >= 2 and any(told_at) and not all(told_at) and len(private_notes(campaign)) > 3:
            return
    pytest.fail("Play never had a revealed name, a hidden one and four private notes.")


def test_a_players_export_holds_the_same_events_as_their_log_and_no_more(player, system):
    playing = player(system, 3)
    playing.campaign.batch(lambda _: [playing.step() for _ in range(400)])
    view = playing.campaign.seen_by(playing.campaign.status().roster[0].name)
    exported = [
        [
            event
            for part in json.loads(row)["parts"]
            if isinstance(part, dict)
            for event in part.get("events", ())
        ]
        for row in view.export()
    ]
    assert exported == [
        entry["events"] for entry in json.loads(text_of(projections.log(view, all=True)))[0]
    ]


def test_no_post_holds_a_secret_or_a_card_of_a_hand(player, system):
    playing = player(system, 3)
    campaign = playing.campaign
    campaign.do({"type": "seat.add", "name": "Pat", "plays": [campaign.roster()[0].name]})
    campaign.batch(lambda _: [playing.step() for _ in range(500)])
    with suppress(Refused):
        campaign.do({"type": "session.end"})
    posted, public = (
        text_of(*channel_posts(campaign, 1)),
        b"".join(campaign.seen_by("table").export()).decode(),
    )
    assert "Something stirs" in posted and re.search(r"\d+:[0-9a-f]{64}", posted)
    words = re.findall(r"A (?:secret|whisper) \(\d+\)|Shade|skulduggery", posted, re.IGNORECASE)
    assert [
        word for word in {*words, *cards_in(posted)} if word.lower() not in public.lower()
    ] == []
