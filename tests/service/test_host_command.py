"""`journal open`, and the address that phones are given."""

import json
import queue
import re
import signal
import subprocess
import webbrowser

import httpx
import ifaddr
import pytest

from cli.main import run
from service import network, server
from tests.harness import COMMAND, environment, installed


def test_open_serves_the_host_screen_and_neither_logs_nor_stores_its_secret(tmp_path):
    words = [COMMAND, "open", "--port", "0", "--no-browser", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(words, cwd=tmp_path, env=environment(), **pipes) as process:
        try:
            told = json.loads(process.stdout.readline())
            with httpx.Client(trust_env=False, follow_redirects=True, timeout=30) as browser:
                assert "Start a campaign" in browser.get(told["link"]).text
                assert not list(tmp_path.iterdir())
                form = {"system": "godwar", "key": "k"}
                assert browser.post(f"{told['url']}/host/examples", json=form).is_success
        finally:
            process.send_signal(signal.SIGTERM)
        assert (process.communicate(timeout=20)[0], process.returncode) == ("", 0)
    (file,) = tmp_path.iterdir()
    assert told["link"].rpartition("/")[2].encode() not in file.read_bytes()


@pytest.mark.parametrize(
    ("flags", "address", "phones"),
    [([], "127.0.0.1", False), (["--share"], "0.0.0.0", True)],
)
def test_only_share_listens_beyond_this_computer(
    tmp_path, monkeypatch, capsys, flags, address, phones
):
    asked, opened, listen = [], queue.Queue(), network.listen
    monkeypatch.setattr(
        network, "listen", lambda h, p: asked.append((h, p)) or listen("127.0.0.1", 0)
    )
    monkeypatch.setattr(server.Server, "run", lambda self, sockets: None)
    monkeypatch.setattr(network, "home_address", lambda: "127.0.0.2")
    monkeypatch.setattr(webbrowser, "open", opened.put)
    assert run(["open", "-j", str(tmp_path / "new.journal"), *flags]) == 0
    said = capsys.readouterr().out
    assert (asked, "http://127.0.0.2:" in said) == ([(address, 8600)], phones)
    front, _, ticket = opened.get(timeout=10).rpartition("/")
    assert front in said and ticket not in said


def test_a_port_that_is_taken_is_answered_with_a_free_one(tmp_path):
    with network.listen("127.0.0.1", 0) as taken:
        done = installed("open", "--no-browser", "--port", taken.getsockname()[1], cwd=tmp_path)
        assert done.code == 2
        network.listen("127.0.0.1", int(re.search(r"--port\s+(\d+)", done.err)[1])).close()


@pytest.mark.parametrize(
    ("adapters", "expected"),
    [
        ({"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "10.0.0.7"}, "10.0.0.7"),
        (
            {"VirtualBox Host-Only": "192.168.56.1", "a": "10.1.1.1", "b": "192.168.1.5"},
            "192.168.1.5",
        ),
        ({"eth0": "8.8.8.8", "eth1": "169.254.3.4", "utun3": "10.8.0.2"}, None),
        (
            {"Wi-Fi": "192.168.1.5", "Wi-Fi Direct Virtual Adapter": "192.168.137.1"},
            "192.168.137.1",
        ),
        ({"bridge100": "192.168.2.1", "bridge101": "192.168.64.1"}, "192.168.2.1"),
        ({"Unplugged": "192.168.9.9", "Wi-Fi": "10.0.0.7"}, "10.0.0.7"),
    ],
)
def test_the_home_address_is_the_one_on_the_real_network(monkeypatch, adapters, expected):
    found = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in adapters.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    monkeypatch.setattr(network, "_is_up", lambda address: address != adapters.get("Unplugged"))
    assert network.home_address() == expected


@pytest.mark.parametrize(
    ("host", "url"),
    [
        ("127.0.0.1", None),
        ("::1", None),
        ("0.0.0.0", "http://192.168.1.5:8600"),
        ("10.0.0.7", "http://10.0.0.7:8600"),
    ],
)
def test_phones_are_given_an_address_that_the_server_listens_on(host, url):
    known = network.Network(lambda: "192.168.1.5")
    known.listening.append((host, 8600))
    assert known.url() == url
