"""No one gets in where they don't belong."""

import re
from contextlib import ExitStack

import httpx
import pytest

from service.access import Limits
from tests.postgres import free_port
from tests.serving import FIGHT, listening, serving

NOTE = {"type": "note", "text": "hello"}
PRESS = {"commands": [NOTE]}
READS = (
    *(
        "/status",
        "/status?at=12",
        "/log?all=true",
        "/entries/12",
        "/diff?a=1",
        "/receipt",
        "/export",
    ),
    *("/recap", "/recap?format=html"),
)
LOOK = {"screen": "table"}
SCREENS = ("table", "cast", "record", "rules")
PAGES = (
    *("", "?at=13", "/cast", "/record", "/record?view=versions", "/rules"),
    *("?do=sheet&name=Lurk", "?do=play&name=Malvo", "?do=amend&entry=13", "?do=rewind&to=12"),
    *(f"/record?do=entry&entry={n}" for n in range(12, 18)),
)
SECRETS = """
    deal Gunther hermit 7c 6w 4p 2s
    deal Malvo devil 8c 5w
    assign Gunther melee hermit --at Malvo
    character add Lurker --npc --hidden
    note "the butler did it" --secret
    note "your ring is fake" --to Gunther
"""


def every_read(hall, client, campaign):
    pages = [f"{hall.url}/table/{campaign.id}{page}" for page in PAGES]
    answers = {route: client.get(route) for route in (*READS, *pages)}
    for screen in SCREENS:
        for query in ("", "at=14", "do=entry&entry=13"):
            look = {"screen": screen, "query": query}
            answers[screen, query] = client.post(f"{pages[0]}/fragments", json=look)
    return answers


def test_every_route_turns_away_nobody_strangers_and_the_revoked(hall, start):
    table, other = start(), start()
    table.play(SECRETS)
    campaign, revoked = table.campaign, table.campaign.new_token("Yara")
    table.play("seat revoke Yara\nseat add Yara --plays Ysolde")  # a new seat revives no old link
    length, here = len(campaign), f"{hall.url}/table/{campaign.id}"
    for token, status in (
        (None, 401),
        ("0" * 40, 401),
        (revoked, 401),
        (other.campaign.new_token("GM"), 403),
    ):
        client = hall.client(campaign.id, token)
        answers = [*every_read(hall, client, campaign).values(), client.get("/stream")]
        answers += [
            client.post(f"{here}/live", json=LOOK),
            client.post(f"{here}/moves", json=PRESS),
        ]
        posts = ("/commands", "/links?seat=GM", f"{here}/link")
        answers += [client.post(route, json=NOTE) for route in posts]
        assert {answer.status_code for answer in answers} == {status}
    assert hall.client("nosuch", campaign.new_token("GM")).get("/status").status_code == 404
    assert httpx.get(f"{hall.url}/join/{revoked}", trust_env=False).status_code == 401
    assert len(campaign) == length


@pytest.mark.parametrize(
    ("seat", "known"),
    [
        ("GM", {"hermit", "devil", "lurker", "butler", "fake"}),
        ("Gil", {"hermit", "fake"}),
        ("Yara", set()),
        ("Screen", set()),
    ],
)
def test_each_seat_is_shown_its_own_secrets_and_no_others(hall, start, seat, known):
    table = start()
    table.play(SECRETS)
    client = hall.seat(table.campaign, seat)
    answers = every_read(hall, client, table.campaign)
    assert {answer.status_code for answer in answers.values()} == {200}
    with listening(client, params={"after": 0}) as events:
        heard = [next(events) for _ in range(len(table.campaign))]
    refusal = client.post("/commands", json={"type": "ready", "name": "Lurk"})
    everything = " ".join([*(answer.text for answer in answers.values()), str(heard), refusal.text])
    moves = f"{hall.url}/table/{table.campaign.id}/moves"
    everything += client.post(moves, json={"commands": [{"type": "ready", "name": "Lurk"}]}).text
    # Every page has the drawings of all the cards, and tells nothing by that.
    everything = re.sub(r"<symbol.*?</symbol>", "", everything, flags=re.S).lower()
    # So does the whole deck, from which a player picks the cards that they drew.
    everything = re.sub(r'<fieldset class=\\?"deck.*?</fieldset>', "", everything, flags=re.S)
    assert set(re.findall("hermit|devil|lurker|butler|fake", everything)) == known


def test_a_player_may_play_their_own_cards_and_nothing_else(hall, start):
    table = start()
    table.play(SECRETS)
    campaign = table.campaign
    gil, yara, screen = (hall.seat(campaign, name) for name in ("Gil", "Yara", "Screen"))
    defend = {"type": "defend", "name": "Gunther", "ability": "dodge", "cards": ["7c"]}
    here, length = f"{hall.url}/table/{campaign.id}", len(campaign)
    refused = [
        yara.post("/commands", json=defend),
        screen.post("/commands", json=NOTE),
        gil.post("/commands", json=defend | {"force": True, "reason": "I want to"}),
        gil.post("/commands", json={"type": "heal", "name": "Gunther", "amount": 5}),
        gil.post("/commands", json={"type": "seat.add", "name": "Me", "gm": True}),
        gil.post("/commands", json={"type": "undo"}),
        gil.post("/links?seat=GM"),
        gil.post(f"{here}/link", json={"seat": "GM"}),
        gil.get("/recap?secrets=true"),
    ]
    heal = {"type": "heal", "name": "Gunther", "amount": 5}
    refused += [
        client.post(f"{here}/moves", json=press)
        for client, press in (
            (yara, {"commands": [defend]}),
            (screen, PRESS),
            (gil, {"commands": [NOTE, heal]}),
            (gil, {"commands": [defend], "fields": {"force": ["on"], "reason": ["I want to"]}}),
        )
    ]
    assert [answer.status_code for answer in refused] == [403] * len(refused)
    assert len(campaign) == length
    assert gil.post("/commands", json=defend).status_code == 200
    assert gil.post("/commands", json={"type": "undo"}).status_code == 200


def test_revoking_a_seat_ends_its_open_stream(hall, start):
    table = start()
    with listening(hall.seat(table.campaign, "Gil")) as events:
        table.play('seat revoke Gil\nnote "after he left" --to Gunther')
        assert list(events) == []


def test_revoking_a_seat_ends_its_pages_stream_and_no_other(hall, start):
    table = start()
    news = f"{hall.url}/table/{table.campaign.id}/live"
    with (
        hall.seat(table.campaign, "Gil").stream("POST", news, json=LOOK) as gil,
        hall.seat(table.campaign, "Yara").stream("POST", news, json=LOOK) as yara,
    ):
        revoked, kept = filter(None, gil.iter_lines()), filter(None, yara.iter_lines())
        assert table.campaign.receipt() in next(revoked) and table.campaign.receipt() in next(kept)
        table.play("seat revoke Gil")
        assert list(revoked) == []
        assert table.campaign.receipt() in next(kept)


def test_a_link_trades_its_token_for_a_guarded_cookie(hall, start):
    campaign = start().campaign
    with httpx.Client(trust_env=False) as browser:
        joined = browser.get(hall.link(campaign, "Gil"))
        assert (joined.status_code, joined.headers["location"]) == (303, f"/table/{campaign.id}")
        assert {"httponly", "samesite=lax"} <= set(joined.headers["set-cookie"].lower().split("; "))
        page = browser.get(f"{hall.url}/table/{campaign.id}")
        assert "script-src 'self';" in page.headers["content-security-policy"]
        commands, length = f"{hall.url}/api/campaigns/{campaign.id}/commands", len(campaign)
        for headers in (
            {"Origin": "https://elsewhere.example"},
            {"Origin": "null"},
            {"Sec-Fetch-Site": "cross-site"},
            {"Content-Type": "text/plain"},
        ):
            assert browser.post(commands, json=NOTE, headers=headers).status_code == 403
            for route, body in (("moves", PRESS), ("fragments", {"screen": "table"})):
                assert (
                    browser.post(f"{page.url}/{route}", json=body, headers=headers).status_code
                    == 403
                )
        assert len(campaign) == length
        assert browser.post(commands, json=NOTE, headers={"Origin": hall.url}).status_code == 200
        assert browser.post(
            f"{page.url}/moves", json=PRESS, headers={"Origin": hall.url}
        ).is_success


def test_a_flood_or_too_many_streams_from_one_seat_troubles_no_other(hall, start):
    campaign = start().campaign
    gil, yara = hall.seat(campaign, "Gil"), hall.seat(campaign, "Yara")
    with ExitStack() as streams:
        for _ in range(Limits().streams):
            streams.enter_context(listening(yara))
        assert yara.get("/stream").status_code == 429
        assert yara.post(f"{hall.url}/table/{campaign.id}/live", json=LOOK).status_code == 429
    assert any(gil.get("/receipt").status_code == 429 for _ in range(3000))
    assert yara.get("/receipt").status_code == 200


def test_behind_tls_cookies_are_secure_and_no_token_is_logged_or_stored(given, tmp_path):
    campaign, port = given(FIGHT, tmp_path / "t.journal").campaign, free_port()
    with serving(
        tmp_path / "t.journal", "--public-url", "https://table.example", port=port
    ) as server:
        token = campaign.new_token("Gil")
        assert server.invitations[campaign.name]["link"].startswith("https://table.example/join/")
        assert (
            "; Secure"
            in httpx.get(f"{server.url}/join/{token}", trust_env=False).headers["set-cookie"]
        )
        with listening(server.client(campaign.id, token)) as events:
            assert token not in server.stop()  # an open stream does not hold the exit up
            assert list(events) == []
    assert server.process.returncode == 0
    assert not any(token.encode() in file.read_bytes() for file in tmp_path.glob("t.journal*"))
