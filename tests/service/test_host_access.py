"""The Host screen is for the holder of its link, and for no one else."""

import httpx
import pytest

from journal.meta.commands import AddSeat
from service.access import Limits
from service.host.routes import router
from tests.service.hosting import hosting

FORM = {"name": "Mine", "system": "godwar", "key": "k"}


@pytest.fixture
def host(tmp_path):
    with hosting(tmp_path / "host.journal") as hosted:
        yield hosted


def every_route(client, campaign_id, methods=("GET", "POST"), **headers):
    return {
        client.request(
            method, route.path.replace("{campaign_id:str}", campaign_id), json=FORM, headers=headers
        ).status_code
        for route in router.routes
        for method in methods
        if method in route.methods
    }


def test_every_route_turns_away_nobody_a_player_and_a_gm(host):
    campaign = host.start("Salt")
    campaign.do({"type": "character.add", "name": "Gunther"})
    campaign.do(AddSeat("Gil", ("Gunther",)))
    length = len(campaign)
    for token in ("none", campaign.new_token("Gil"), campaign.new_token("GM")):
        with host.client(headers={"Authorization": f"Bearer {token}"}) as client:
            client.get(f"/join/{token}")
            assert every_route(client, campaign.id) == {401}
            client.cookies.set(f"host-{host.port}", token)
            assert every_route(client, campaign.id) == {401}
            assert client.get(f"/host/enter/{token}").status_code == 401
            assert client.get("/").status_code == 200
    assert host.client().get("/host/enter/%C3%A9").status_code == 401
    assert (host.names(), len(campaign), host.server.network.url()) == (["Salt"], length, None)


def test_the_link_is_traded_for_a_guarded_cookie(host):
    assert (host.entered.status_code, host.entered.headers["location"]) == (303, "/host")
    assert {"httponly", "samesite=lax"} <= set(
        host.entered.headers["set-cookie"].lower().split("; ")
    )
    assert host.browser.get("/").headers["location"] == "/host"
    campaign = host.start("Salt")
    for headers in (
        {"Origin": "https://elsewhere.example"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
        {"Content-Type": "text/plain"},
        {"Content-Type": "multipart/form-data"},
    ):
        assert every_route(host.browser, campaign.id, ["POST"], **headers) == {403}
    assert (host.names(), host.server.network.url()) == (["Salt"], None)


def test_the_link_that_a_browser_is_started_with_works_once(host):
    once = host.server.host.link_for_once(host.url)
    ticket = once.rpartition("/")[2]
    with host.client(follow_redirects=True) as gm, host.client() as onlooker:
        assert ["Start a campaign" in gm.get(once).text for _ in range(2)] == [True, True]
        assert onlooker.get(once).status_code == 401
        onlooker.cookies.set(f"host-{host.port}", ticket)
        assert onlooker.get("/host").status_code == 401


def test_that_link_ends_if_no_browser_comes(host, monkeypatch):
    monkeypatch.setattr("service.host.access._TICKET_LASTS", -1)
    assert host.client().get(host.server.host.link_for_once(host.url)).status_code == 401


def test_guessing_is_slowed_and_does_not_shut_the_host_out(tmp_path):
    with hosting(tmp_path / "h.journal", limits=Limits(burst=3, per_second=0)) as host:
        guesses = [host.client().get(f"/host/enter/{n}").status_code for n in range(4)]
        assert guesses == [401, 401, 401, 429]
        assert [host.browser.get("/host").status_code for _ in range(3)] == [200, 200, 429]


def test_behind_tls_the_cookie_is_secure_except_on_this_computer(tmp_path):
    with hosting(tmp_path / "h.journal", public_url="https://table.example") as host:
        for headers in ({"Host": "table.example"}, {"X-Forwarded-Proto": "https"}):
            assert "; Secure" in host.client().get(host.link, headers=headers).headers["set-cookie"]
        assert "; Secure" not in host.entered.headers["set-cookie"]
        assert host.post("share").json() == {"base": "https://table.example", "reachable": True}


def test_serve_has_no_host_screen(hall):
    with httpx.Client(base_url=hall.url, trust_env=False) as client:
        assert every_route(client, "0") == {client.get("/host/enter/x").status_code} == {404}
        assert client.get("/").status_code == 200
