"""In random play, words that are taken back by any route reach no player, and the record holds."""

from contextlib import suppress
from itertools import count
from pathlib import Path
from random import Random

import msgspec
import pytest
from playwright.sync_api import expect

from journal import SYSTEMS, Refused, Store
from journal.simulation.random_play import Player
from tests.harness import ROOT
from tests.readers import check_verifiers, everything_for
from tests.serving import Server


def ways(campaign, word, random):
    """By name, the commands that make a slip, and what takes it back from the first one's entry."""
    entries = campaign.entries(live=False)
    foe = msgspec.to_builtins(next(e.command for e in entries if getattr(e.command, "hidden", 0)))
    hero = foe | {"name": word, "hidden": False, "npc": False}
    note, known = {"type": "note", "text": word}, campaign.status().roster[0].name
    page = {"type": "page.write", "title": random.choice((known, "The Ford")), "text": f"{word}."}
    thread = {"type": "thread.open", "text": word}
    shown = [foe | {"name": word}, {"type": "reveal", "name": word}]

    def amend(command):
        return lambda seq: {"type": "amend", "entry": seq, "command": command, "reason": word}

    def given(type, **fields):
        return lambda seq: {"type": type, "entry": seq, **fields}

    undo, retract = (lambda seq: {"type": "undo", "reason": word}), given("retract")
    reword = given("reword", text="Put better", retract=True)
    return {
        "undo a note": ([note], undo),
        "undo a page": ([page], undo),
        "undo a thread": ([thread], undo),
        "undo a hero": ([hero], undo),
        "undo a reveal": (shown, undo),
        "retract a note": ([note], retract),
        "retract a whisper": ([note | {"to": known}], retract),
        "retract a page": ([page], retract),
        "retract a thread": ([thread], retract),
        "drop a note": ([note], given("amend", drop=True)),
        "narrow a note": ([note], amend(note | {"secret": True})),
        "narrow a hero": ([hero], amend(foe | {"name": word})),
        "reword a note": ([note], reword),
        "reword a thread": ([thread], reword),
        "reword a scene": ([{"type": "scene", "title": word}], reword),
        "reword a session": ([{"type": "session.start", "title": word}], reword),
        "write over a page": ([page], lambda seq: page | {"text": "Calm.", "retract": True}),
        "clear a page": ([page], lambda seq: page | {"text": None, "clear": True}),
        "rename a page": (
            [page | {"title": word, "text": "Calm."}],
            lambda seq: {
                "type": "page.rename",
                "title": word,
                "to": f"Page {seq}",
                "retract": True,
            },
        ),
    }


def slip_and_repair(playing, way, word, random):
    """Play goes on in between, unless the repair is an undo. It never goes back into the slip."""
    campaign = playing.campaign
    commands, repair = ways(campaign, word, random)[way]
    for dispute in (each for each in campaign.disputes() if each.ruling is None):
        campaign.do({"type": "ruling", "dispute": dispute.id, "text": "So be it."})
    seq, *_ = (campaign.do(command).seq for command in commands)
    for _ in range(0 if way.startswith("undo") else random.randint(0, 6)):
        campaign.do(playing._system.next_required_move(campaign.status(), random))
    campaign.do(repair(seq))
    campaign.do({"type": "note", "text": "Play goes on."})
    playing._set_up = len(campaign)


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("seed", range(2))
def test_no_player_has_words_that_were_taken_back(chromium, system, seed):
    random, numbers, words, receipts = Random(seed), count(100), [], []
    with Store("game.journal", create=True) as store:
        playing = Player(campaign := store.create("Slips", system, seed=seed), seed)
        playing.open()
        player = campaign.status().roster[0].name
        views = [campaign.seen_by(player), campaign.seen_by("table")]
        left = random.sample(sorted(names := ways(campaign, "", random)), len(names))
        for _ in range(200):
            campaign.batch(lambda _: [playing.step() for _ in range(random.randint(1, 12))])
            way, word = random.choice(left), f"slip{next(numbers)}x"
            with suppress(Refused):  # a scene cannot start in mid-round, for one
                campaign.batch(lambda _, a=(playing, way, word, random): slip_and_repair(*a))
                left.remove(way)
                words.append(word)
                receipts.append(campaign.receipt())
                if len(left) % 7 == 0:  # so that the read model has to catch up
                    everything = everything_for(store, views[0], since=len(campaign) - 20)
                    assert [word for word in words if word in everything] == [], way
            if not left:
                break
        assert left == []
        campaign.batch(lambda _: [playing.step() for _ in range(20)])
        whole = b"".join(campaign.export()).decode()
        assert all(word in whole for word in words)
        for view in views:
            everything = everything_for(store, view)
            assert [word for word in words if word in everything] == []
        check_verifiers(campaign, receipts[0], "table")
        Path("theirs.jsonl").write_bytes(b"".join(views[0].export()))
        sent = streamed(store, campaign, views[0].status().roster[0].name)
        assert "took back" in sent and [word for word in words if word in sent] == []
    with chromium.new_context(offline=True) as context:
        page = context.new_page()
        page.goto((ROOT / "examples/verifier.html").as_uri())
        page.fill("#receipts", "\n".join(receipts))
        page.set_input_files("#files", "theirs.jsonl")
        expect(page.locator("#answer")).to_contain_text("has changed since its receipt")
        expect(page.locator("#answer .bad")).to_have_count(0)


def streamed(store, campaign, character):
    """All that a seat's stream sends from the first entry on."""
    campaign.do({"type": "seat.add", "name": "Pat", "plays": [character]})
    server, sent = Server(store.path), []
    try:
        with server.seat(campaign, "Pat") as seat, seat.stream("GET", "/stream?after=0") as stream:
            for line in stream.iter_lines():
                sent.append(line)
                if line.startswith(f'data: {{"seq":{len(campaign)},'):
                    return "\n".join(sent)
    finally:
        server.stop()
