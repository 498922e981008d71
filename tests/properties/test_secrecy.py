"""No output for a player holds a card, a name, a note or a number that is not theirs to see.

What a player may know is worked out here from the GM's view of the table, and never from the
audiences that the rules gave to the events.
"""

import json
import re
from random import Random

import msgspec
import pytest

import projections
from journal import Refused
from journal.rules.godwar import events as e
from projections.logbook import log_entry
from projections.readmodel.queries import search
from projections.recaps import formats
from projections.simulation.systems import random_play_of
from projections.undo_report import undo_report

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
        if isinstance(event, e.DeathDrawn | e.TargetSet | e.PlansRevealed) or (
            isinstance(event, e.PowerUsed) and not event.action
        ):
            yield from event.shown()


def without_own_discards(table):
    document = json.loads(text_of(table))[0]
    for one in document["characters"].values():
        assert one.pop("discards") is None or one["hand"] is not None
    return document


@pytest.mark.parametrize("seed", range(2))
def test_no_card_reaches_a_player_who_may_not_see_it(player, seed):
    playing, random, secrets_kept = player("godwar", seed), Random(seed), 0
    campaign = playing.campaign
    views = [campaign.seen_by(name) for name in ("Ada", "Bruno", "table")]

    def play(_):
        nonlocal secrets_kept
        for _ in range(260):
            before, entry = campaign.status(), playing.step()
            after = campaign.status()
            if not entry.header.is_play or (
                any(campaign.events("round.disclosed")) and not after.in_round
            ):
                continue
            for view in views:
                who = next(iter(view.viewer.characters), None)
                known = {
                    *cards_known_to(who, before),
                    *cards_known_to(who, after),
                    *turned_up_by(entry, who),
                }
                shown = text_of(
                    without_own_discards(view.status()),
                    projections.explain(view, entry.seq),
                    projections.hands(view),
                    projections.log(view, all=True, last=1),
                )
                assert set(CARD.findall(shown)) <= known, (view.viewer, entry)
                secrets_kept += bool(set(CARD.findall(text_of(entry.events))) - known)
                for command in list(random_play_of("godwar").random_moves(after, random))[:4]:
                    with view.trial():
                        try:
                            view.do(command)
                        except Refused as refusal:
                            named = set(CARD.findall(text_of(command)))
                            assert set(CARD.findall(str(refusal))) <= known | named, refusal

    campaign.batch(play)
    assert secrets_kept > 100


@pytest.mark.parametrize("seed", range(2))
def test_no_hidden_name_note_or_number_reaches_a_player(store, player, system, seed):
    playing = player(system, seed)
    campaign = playing.campaign
    first, second = (member.name for member in campaign.status().roster[:2])
    views = [campaign.seen_by(name) for name in (first, second, "table")]

    def play_without_the_reveal(_):
        while len(campaign) < 400:
            with_reveal = any(
                event.__struct_config__.tag == "roster.revealed" for event in playing.step().events
            )
            assert not with_reveal

    reveals = campaign._stream.codec.system.deciders
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(reveals, campaign._stream.codec.command_types["reveal"], refuse)
        campaign.batch(play_without_the_reveal)

    table, entries = campaign.status(), list(campaign.entries(live=False))
    secret_sheets = {one.id for one in table.characters.values() if one.npc}
    secret_sheets |= {member.id for member in table.roster if member.kind == "group"}
    notes = [
        event for _, event in campaign.events("note.added", live=False) if event.secret or event.to
    ]
    assert len(notes) > 3
    for view in views:
        log = projections.log(view, all=True)
        with pytest.raises(Refused) as refusal:
            projections.log(view, character="Sha")
        everything = text_of(
            log,
            [view.status(entry.seq) for entry in entries[::5]],
            [projections.diff(view, entry.seq) for entry in entries[::40]],
            [projections.explain(view, entry.seq) for entry in entries[::9]],
            [
                undo_report(view, view.entry(entry.seq))
                for entry in entries
                if not entry.header.is_play
            ],
            [log_entry(view, entry) for entry in view.line(len(view))][:50],
            [
                search(store, view, word, all=True, limit=500)
                for word in ("secret", "whisper", "shade")
            ],
            formats.rendered(projections.recap(view, all=True), "html"),
            b"".join(view.export()).decode(),
            str(refusal.value).replace("'Sha'", ""),
        )
        assert "Shade" not in everything
        for note in notes:
            assert (note.text in everything) == (note.to in view.viewer.characters)
        for event in (event for entry in json.loads(text_of(log))[0] for event in entry["events"]):
            assert not (event["type"] in OF_A_SHEET and event["who"] in secret_sheets)
        for one in json.loads(text_of(view.status()))[0]["characters"].values():
            numbers = [
                one.get(key)
                for key in ("health", "max_stability", "sheet", "skills", "pools", "weapons")
            ]
            assert any(number is not None for number in numbers) == (one["id"] not in secret_sheets)


def refuse(draft, command):
    raise Refused("Not in this test.")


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
