"""The server as a process: odd requests, signals, and a port that is taken."""

import signal
import socket

import httpx
import pytest

from service.network import PortTaken, listen
from tests.harness import installed
from tests.serving import FIGHT, listening, serving

HUGE = "9" * 30
NOTE = b'{"type": "note", "text": "x"}'
NO_OBJECTS = (b"", b"[]", b"{}", b"\xff", b'{"screen": "\\ud800"}', b"[" * 5000)
ODD = (
    "",
    "0",
    "-1",
    "12",
    "999",
    "9" * 15,
    HUGE,
    "²",
    "\0",
    "x",
    "Gunther",
    "[1]",
    '{"type": [1]}',
)


def test_odd_requests_get_a_problem(hall, start):
    campaign = start().campaign
    gm, length = hall.seat(campaign), len(campaign)
    table = f"{hall.url}/table/{campaign.id}"
    gets = [
        *(f"/entries/{n}" for n in (HUGE, "9" * 5000, 0, -1, "x")),
        *(f"/status?at={n}" for n in (HUGE, 0, 999, "1.5", "nan", "%00", "%ff")),
        *("/log?scene=%00", "/log?character=%ff", "/log?all=perhaps", "/diff", "/diff?a=999"),
        *("/recap?format=pdf", "/recap?since=999", "/receipt?at=999", "/stream?after=-1"),
        *(f"{table}/rows?{query}" for query in ("", "after=-1", "after=x")),
        *(f"{hall.url}/{path}" for path in ("join/%00", "join/%ff", "static/no.js", "table/%00")),
        *("/commands", "/nothing"),
    ]
    posts = [
        ("/commands", b"", {}),
        ("/commands", b'{"type": ["note"]}', {}),
        ("/commands", b'{"type": "note", "text": "\\ud800"}', {}),
        ("/commands", b'{"type": "damage", "name": "Malvo", "amount": 1e999}', {}),
        ("/commands", b'{"type": "rewind", "to": %b}' % HUGE.encode(), {}),
        ("/commands", (b" " * 65536 for _ in range(20)), {}),
        ("/commands", NOTE, {"If-Match": "yes"}),
        ("/commands", NOTE, {"Idempotency-Key": "k" * 5000}),
        ("/commands", NOTE, {"Origin": "null"}),
        ("/links", b"", {}),
        ("/links?seat=%00", b"", {}),
        (f"{table}/link", b'{"seat": [1]}', {}),
        *(
            (f"{table}/{route}", body, {})
            for route in ("fragments", "moves")
            for body in NO_OBJECTS
        ),
        (f"{table}/fragments", b'{"screen": "../page"}', {}),
        (f"{table}/fragments", b'{"screen": "table", "drafts": {"note": {"text": [1]}}}', {}),
        (f"{table}/moves", b'{"commands": [1]}', {}),
    ]
    answers = [gm.get(url) for url in gets]
    answers += [gm.post(url, content=body, headers=headers) for url, body, headers in posts]
    answers += [gm.delete("/status"), gm.get("/stream", headers={"Last-Event-ID": "x"})]
    answers += [gm.get("/status", headers={"Authorization": b"Bearer \xff\xfe"})]
    wrong = [
        (str(answer.url)[-60:], answer.status_code)
        for answer in answers
        if not answer.is_client_error
        or answer.headers["content-type"] != "application/problem+json"
    ]
    assert (wrong, len(campaign)) == ([], length)


def test_an_odd_address_draft_or_press_is_never_a_fault_of_the_server(hall, start):
    campaign, faults = start().campaign, []
    table = f"{hall.url}/table/{campaign.id}"
    places = ("at", "start", "end", "round", "session", "line", "before", "who", "view", "all")
    dialogs = (
        "entry",
        "amend",
        "rewind",
        "ruling",
        "dispute",
        "play",
        "sheet",
        "damage",
        "seat.set",
    )
    paths = (
        "+x",
        "amount",
        "amount.0",
        "abilities.",
        "specialties.x.name",
        "a:name1",
        "^reason",
        "",
    )
    for number, odd in enumerate(ODD):
        campaign.do({"type": "seat.add", "name": f"GM {number}", "gm": True})  # for its own limit
        gm, values = (
            hall.seat(campaign, f"GM {number}"),
            dict.fromkeys(("entry", "to", "name", "dispute"), odd),
        )
        answers = [gm.get(table, params={"at": odd})]
        answers += [gm.get(f"{table}/record", params={place: odd}) for place in places]
        answers += [
            gm.get(f"{table}/rules", params={"do": name, **values}) for name in (*dialogs, odd)
        ]
        drafts = {"note": dict.fromkeys(("text", "to", *paths), (odd,))}
        look = {"screen": "table", "query": odd, "zone": odd, "kept": odd, "drafts": drafts}
        answers.append(gm.post(f"{table}/fragments", json=look))
        for type in ("damage", "character.add", "amend"):
            for path in paths:
                press = {"commands": [{"type": type, "specialties": odd}], "fields": {path: [odd]}}
                answers.append(gm.post(f"{table}/moves", json=press))
        answers.append(gm.post(f"{table}/moves", json={"commands": [], "answers": odd}))
        faults += [
            (str(answer.url)[len(table) :], answer.request.content, answer.status_code)
            for answer in answers
            if answer.is_server_error or answer.status_code == 429
        ]
    assert not faults


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM], ids=lambda how: how.name)
def test_a_signal_ends_the_open_streams_and_then_the_server(given, tmp_path, how):
    campaign = given(FIGHT, tmp_path / "live.journal").campaign
    with serving(tmp_path / "live.journal") as server:
        with listening(server.seat(campaign, "Gil")) as events:
            assert (server.stop(how), server.process.returncode) == ("", 0)
            assert list(events) == []
        with pytest.raises(httpx.ConnectError):
            server.client(campaign.id).get("/status")


def test_a_port_in_use_is_named(hall, tmp_path):
    port = hall.url.rpartition(":")[2]
    done = installed("serve", "-j", hall.location, "--port", port, cwd=tmp_path)
    assert done.code != 0
    assert f"127.0.0.1:{port}: Address already in use" in " ".join(done.err.split())


def test_a_port_that_is_held_on_loopback_is_taken_for_every_address(monkeypatch):
    """As on macOS and Windows, where binding it would succeed."""
    with listen("127.0.0.1", 0) as first:
        monkeypatch.setattr(socket, "create_server", lambda *_, **__: socket.socket())
        with pytest.raises(PortTaken):
            listen("0.0.0.0", first.getsockname()[1])
