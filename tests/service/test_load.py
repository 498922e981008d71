"""A server that has too much to do, long reads, and clients that stop reading."""

import asyncio
import signal
import socket
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from urllib.parse import urlsplit

import httpx
import pytest

import projections
from journal import Store
from service.live.hub import Hub
from service.live.long_reads import LONG, Busy
from service.live.room import Room
from tests.service.hosting import hosting
from tests.serving import FIGHT, serving

NOTE = {"type": "note", "text": "Hello."}


@pytest.fixture(scope="module")
def long_one(tmp_path_factory):
    """Its export is more than a connection's buffers take."""
    location = tmp_path_factory.mktemp("long") / "long.journal"
    with Store(location, create=True) as store:
        campaign = store.create("Long")
        campaign.do({"type": "seat.add", "name": "GM", "gm": True})
        notes = ({"type": "note", "text": f"{n} " + "salt " * 1200} for n in range(LONG))
        campaign.batch(lambda _: [campaign.do(note) for note in notes])
        yield location, campaign


def test_a_long_read_gives_what_the_library_does(long_one):
    location, campaign = long_one
    with serving(location) as server:
        gm = server.seat(campaign)
        export = gm.get("/export")
        assert export.content == b"".join(campaign.export())
        assert export.headers["content-disposition"].endswith("UTF-8''Long.jsonl")
        assert gm.get("/audit").json()["checked"] == projections.audit(campaign).checked
        assert gm.get("/audit?session=9").status_code == 404


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
def test_stopping_during_stalled_downloads_is_quiet(long_one, how):
    location, campaign = long_one
    with serving(location) as server:
        request = (
            f"GET /api/campaigns/{campaign.id}/export HTTP/1.1\r\nHost: x\r\n"
            f"Authorization: Bearer {campaign.new_token('GM')}\r\n\r\n"
        )
        stalled = [socket.socket() for _ in range(4)]
        for line in stalled:
            line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            line.connect(("127.0.0.1", urlsplit(server.url).port))
            line.sendall(request.encode())
        # The first has begun and is stuck. The others are being made, or wait their turn.
        assert stalled[0].recv(12) == b"HTTP/1.1 200"
        said = server.stop(how)
        for line in stalled:
            line.close()
    assert not said, said
    assert server.process.returncode == 0


def test_stopping_while_requests_wait_is_quiet(given, tmp_path):
    """Another program holds the journal's lock for longer than the server waits."""
    location = tmp_path / "locked.journal"
    campaign = given(FIGHT, location).campaign
    with serving(location) as server, closing(sqlite3.connect(location)) as other:
        gil = server.seat(campaign, "Gil")
        assert gil.get("/status").status_code == 200
        other.execute("BEGIN IMMEDIATE")
        for ask in (partial(gil.post, "/commands", json=NOTE), partial(gil.get, "/status")):
            with pytest.raises(httpx.ReadTimeout):
                ask(timeout=0.3)
        for pause in (0.5, 3.5, 1):  # an impatient GM presses Ctrl-C again, and again
            server.process.send_signal(signal.SIGINT)
            time.sleep(pause)
        other.rollback()
        server.process.wait(20)
        said = server.stop()
    assert not said, said
    assert server.process.returncode == 0


def test_a_server_with_too_much_waiting_says_when_to_come_back(given, tmp_path, monkeypatch):
    campaign = given(FIGHT, tmp_path / "busy.journal").campaign
    headers, length = {"Authorization": f"Bearer {campaign.new_token('Gil')}"}, len(campaign)
    with hosting(tmp_path / "busy.journal") as host:
        url = f"{host.url}/api/campaigns/{campaign.id}/commands"

        def note():
            return httpx.post(url, json=NOTE, headers=headers, trust_env=False)

        with monkeypatch.context() as patch:
            patch.setattr(Hub, "most_waiting", 0)
            refused = note()
        assert (refused.status_code, refused.headers["retry-after"]) == (503, "2")
        assert len(campaign) == length
        assert note().status_code == 200
    assert len(campaign) == length + 1


def test_a_move_passes_the_screens_that_wait_and_they_show_it(tmp_path):
    async def play(hub, others, ours):
        free = threading.Event()
        stuck = [
            asyncio.ensure_future(hub.run(other.id, lambda _: free.wait(20), reads=True))
            for other in others
        ]
        screen = asyncio.ensure_future(hub.run(ours.id, len, reads=True))
        await asyncio.sleep(0)
        hub.most_waiting = len(others) + 1
        try:
            with pytest.raises(Busy):
                await asyncio.wait_for(hub.run(ours.id, len, reads=True), 10)
            entry = await asyncio.wait_for(hub.run(ours.id, lambda whole: whole.do(NOTE)), 10)
            assert not screen.done()
        finally:
            free.set()
        assert all(await asyncio.gather(*stuck))
        assert await screen == entry.seq

    with Store(tmp_path / "busy.journal", create=True) as store:
        ours, *others = (store.create(f"Table {n}") for n in range(9))
        with ThreadPoolExecutor(1) as thread:  # Playwright may have a loop running in this one
            thread.submit(asyncio.run, play(Hub(store), others, ours)).result()


def test_a_move_wakes_the_streams_once_and_a_restore_always():
    room, woken = Room(), []
    for length in (7, 7, 8, None, None, 8):
        news = room.news
        room.announce(length)
        woken.append(news.is_set())
    assert woken == [True, False, True, True, True, True]
