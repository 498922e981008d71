"""The server as a process: odd requests, signals, and a port that is taken."""

import signal

import httpx
import pytest

from tests.harness import installed
from tests.serving import FIGHT, listening, serving

HUGE = "9" * 30
NOTE = b'{"type": "note", "text": "x"}'


def test_odd_requests_get_a_problem(hall, start):
    campaign = start().campaign
    gm, length = hall.seat(campaign), len(campaign)
    table = f"{hall.url}/table/{campaign.id}"
    gets = [
        *(f"{base}/entries/{n}" for base in ("", table) for n in (HUGE, "9" * 5000, 0, -1, "x")),
        *(f"/status?at={n}" for n in (HUGE, 0, 999, "1.5", "nan", "%00", "%ff")),
        *("/log?scene=%00", "/log?character=%ff", "/log?all=perhaps", "/diff", "/diff?a=999"),
        *("/recap?format=pdf", "/recap?since=999", "/receipt?at=999", "/stream?after=-1"),
        *(f"{table}/board?{query}" for query in ("at=999", "last=0", "last=99999", "all=x")),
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
        (f"{table}/preview", b'{"type": {}}', {}),
        (f"{table}/preview", b'{"type": "rewind"}', {}),
        (f"{table}/link", b'{"seat": [1]}', {}),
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
