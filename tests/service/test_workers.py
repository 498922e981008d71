"""A server in two processes."""

import os
import signal
import socket
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from select import select
from urllib.parse import urlsplit

import httpx
import pytest

from journal import Store
from tests.serving import listening, serving

NOTE = {"type": "note", "text": "Hi"}


@pytest.fixture
def campaigns():
    """The first process's and the second's."""
    found, numbers = {}, count()
    with Store("a.journal", create=True) as store:
        while len(found) < 2:
            campaign = store.create(f"Table {next(numbers)}")
            campaign.do({"type": "seat.add", "name": "Boss", "gm": True})
            found[int(campaign.id, 16) % 2] = campaign
        yield found[0], found[1]


def second_process(server):
    pid = server.process.pid
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return next(
        int(c) for c in children if b"spawn_main" in Path(f"/proc/{c}/cmdline").read_bytes()
    )


@contextmanager
def paused(pid):
    os.kill(pid, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(pid, signal.SIGCONT)


def test_each_campaign_has_its_own_process_and_both_stop_together(campaigns):
    with serving("a.journal", "--workers", "2") as server:
        second = second_process(server)
        with server.seat(campaigns[0], "Boss") as ours, server.seat(campaigns[1], "Boss") as theirs:
            with paused(second):
                with pytest.raises(httpx.ReadTimeout):
                    theirs.get("/status", timeout=0.3)
                assert ours.post("/commands", json=NOTE).is_success
            assert theirs.post("/commands", json=NOTE).is_success
    with pytest.raises(httpx.ConnectError):
        httpx.get(server.url, trust_env=False)
    assert not Path(f"/proc/{second}").exists()


def test_a_proxy_may_use_one_connection_for_all_campaigns(campaigns):
    with (
        serving("a.journal", "--workers", "2") as server,
        server.seat(campaigns[0], "Boss") as proxy,
        server.seat(campaigns[1], "Boss") as own,
        listening(own) as events,
    ):
        assert proxy.get("/status").is_success
        assert proxy.post(f"{own.base_url}commands", json=NOTE, headers=own.headers).is_success
        assert next(events)[1]["command"]["text"] == "Hi"


def test_neither_a_silent_client_nor_a_dead_process_shuts_a_table_out(campaigns):
    with serving("a.journal", "--workers", "2") as server:
        address = "127.0.0.1", urlsplit(server.url).port
        socket.create_connection(address).close()
        with socket.create_connection(address):
            with server.seat(campaigns[1], "Boss") as before:
                assert before.post("/commands", json=NOTE).is_success
            end = os.pidfd_open(second := second_process(server))
            os.kill(second, signal.SIGKILL)
            assert select([end], [], [], 10)[0]
            os.close(end)
            with server.seat(campaigns[1], "Boss") as after:
                assert after.post("/commands", json=NOTE).is_success
