"""A server in two processes."""

import os
import resource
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
FILES = resource.getrlimit(resource.RLIMIT_NOFILE)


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


def open_files(pid):
    return len(os.listdir(f"/proc/{pid}/fd"))


def test_a_process_that_hangs_does_not_use_up_the_files_of_the_first(campaigns):
    with serving("a.journal", "--workers", "2") as server, paused(second_process(server)):
        for _ in range(700):
            with socket.create_connection(("127.0.0.1", urlsplit(server.url).port)) as page:
                page.sendall(f"GET /table/{campaigns[1].id}".encode())
        with server.seat(campaigns[0], "Boss") as ours:
            assert ours.post("/commands", json=NOTE).is_success
        assert open_files(server.process.pid) < 250


def test_a_process_that_ran_out_of_files_takes_its_campaigns_again(campaigns):
    def ask(timeout):
        with server.seat(campaigns[1], "Boss") as seat:
            return seat.get("/status", timeout=timeout).status_code

    with serving("a.journal", "--workers", "2") as server:
        assert ask(30) == 200
        second = second_process(server)
        usual = resource.prlimit(second, resource.RLIMIT_NOFILE, (3, FILES[1]))
        with pytest.raises(httpx.TransportError):
            ask(0.5)
        resource.prlimit(second, resource.RLIMIT_NOFILE, usual)
        assert ask(30) == 200
        with paused(second), pytest.raises(httpx.ReadTimeout):
            ask(0.3)


def test_a_server_takes_more_files_than_a_shell_gives_it(campaigns):
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, FILES[1]))
    try:
        with serving("a.journal") as server:
            assert resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE)[0] >= 1024
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, FILES)
