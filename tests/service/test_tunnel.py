"""Sharing through a tunnel program, and switching it off. The programs are stand-ins on the PATH."""

import os
import signal
import sys
from pathlib import Path

import httpx
import pytest

from service.access import Limits
from tests.postgres import eventually
from tests.service.hosting import HOME, hosting

STAND_IN = """#!{python}
import asyncio, os, sys
port = int(sys.argv[-1].rpartition(":")[2])
async def carry(reader, writer):
    while data := await reader.read(65536):
        writer.write(data)
    writer.close()
async def relay(reader, writer):
    back, forth = await asyncio.open_connection("127.0.0.1", port)
    await asyncio.gather(carry(reader, forth), carry(back, writer))
async def main():
    server = await asyncio.start_server(relay, "127.0.0.1")
    address = "http://127.0.0.1:%d" % server.sockets[0].getsockname()[1]
    open("tunnel.pid", "w").write(str(os.getpid()))
    print({says!r}.format(address=address, port=port), file=sys.{stream}, flush=True)
    await server.serve_forever()
asyncio.run(main())
"""
SAYS = {
    "tailscale": (
        "stdout",
        "Available on the internet:\n\n{address}/\n|-- proxy http://127.0.0.1:{port}",
    ),
    "cloudflared": (
        "stderr",
        "INF See https://www.cloudflare.com/website-terms/\nINF url:http://127.0.0.1:{port} \nINF |  {address}  |",
    ),
}


@pytest.fixture
def install(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))

    def put(name, says=None):
        stream, usual = SAYS[name]
        (tmp_path / name).write_text(
            STAND_IN.format(python=sys.executable, says=says or usual, stream=stream)
        )
        (tmp_path / name).chmod(0o700)

    return put


def shows(host, words):
    eventually(lambda: words in host.browser.get("/host").text)


@pytest.mark.parametrize("name", SAYS)
def test_a_tunnel_carries_players_links_until_it_is_stopped(install, name):
    install(name)
    with hosting("t.journal") as host:
        campaign = host.start("Salt")
        campaign.do({"type": "seat.add", "name": "Pat"})
        assert host.post("tunnel").is_success
        shows(host, "Players anywhere can join")
        url = host.server.sharing.tunnel.url
        assert (
            f"{url}/join/"
            in host.browser.post(f"/table/{campaign.id}/link", json={"seat": "Pat"}).text
        )
        with httpx.Client(base_url=url, trust_env=False) as stranger:
            for path in (
                "/",
                "/host",
                f"/table/{campaign.id}",
                f"/api/campaigns/{campaign.id}/log",
            ):
                assert "Salt" not in stranger.get(path).text
        assert host.post("untunnel").is_success
        with pytest.raises(httpx.ConnectError):
            httpx.get(url, trust_env=False)


def test_the_host_is_told_when_the_tunnel_dies(install):
    install("tailscale")
    with hosting("t.journal") as host:
        host.post("tunnel")
        shows(host, "Players anywhere")
        os.kill(int(Path("tunnel.pid").read_text()), signal.SIGTERM)
        shows(host, "The tunnel has stopped")
        assert "Phones cannot reach" in host.browser.get("/host").text


def test_a_tunnel_that_gives_no_address_is_quoted_and_ended(install, monkeypatch):
    monkeypatch.setattr("service.host.tunnel.PATIENCE", 2)
    install(
        "tailscale",
        "Funnel is not enabled. To enable, visit:\n https://login.tailscale.com/f/funnel?node=1",
    )
    with hosting("t.journal") as host:
        host.post("tunnel")
        shows(host, "gave no address")
        shows(host, "Funnel is not enabled")
        assert not host.server.sharing.tunnel.is_running


def test_without_a_program_the_host_is_told_how_to_get_one(install, shell):
    done = shell("open --tunnel cloudflare --no-browser --port 0")
    assert done.code == 1 and "cloudflared from https://" in done.err
    with hosting("t.journal") as host:
        shows(host, "Install tailscale")


def test_sharing_at_home_can_be_switched_off():
    with (
        hosting("t.journal") as host,
        httpx.Client(base_url=f"http://{HOME}:{host.port}", trust_env=False) as phone,
    ):
        for _ in range(2):
            host.post("share")
            assert phone.get("/healthz").is_success
            host.post("unshare")
            with pytest.raises(httpx.TransportError):
                phone.get("/healthz")


@pytest.mark.parametrize("path", ["/", "/join/guess", "/host", "/nowhere", "/api/campaigns/x/log"])
def test_strangers_are_limited_and_shut_nobody_out(path):
    with hosting("t.journal", limits=Limits(burst=8, per_second=0.01)) as host:
        token = host.start("Salt").new_token("GM")
        with host.client() as stranger, host.client() as player:
            assert [stranger.get(path).status_code for _ in range(10)][-1] == 429
            assert player.get(f"/join/{token}").status_code == 303
        assert host.browser.get("/host").is_success
