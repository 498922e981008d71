"""A running server whose store is put back to an older copy."""

import httpx
import pytest

from tests.journal.tampering import database
from tests.postgres import eventually
from tests.serving import FIGHT, serving

NOTE = {"type": "note", "text": "hello"}


def health(server):
    url = f"{server.url}/healthz"
    return {httpx.request(how, url, trust_env=False).status_code for how in ("GET", "HEAD")}


@pytest.mark.parametrize("location", ["postgres"], indirect=True)
def test_a_server_goes_on_from_the_copy_and_no_token_changes_seats(given, location, copy):
    table = given(f"{FIGHT}\nseat add GM --gm", location)
    with serving(location) as server:
        gil = server.seat(table.campaign, "Gil")
        put_back = copy()
        table.play("seat add Late --plays Ysolde")
        late = server.seat(table.campaign, "Late")
        lost = late.post("/commands", json=NOTE).json()["seq"]
        with gil.stream("GET", "/stream") as stream:
            lines = stream.iter_lines()
            assert next(lines).startswith("retry:")
            put_back()
            table.play("seat add Boss --gm\nnote new\nnote newer")
            assert not any(line.startswith(("id:", ": still here")) for line in lines)
        eventually(lambda: health(server) == {200})
        assert late.get("/status").status_code == 401
        assert gil.post("/commands", json=NOTE).json()["seq"] == lost + 2
    assert table.campaign.verify().entries == lost + 2


@pytest.mark.parametrize("location", ["sqlite"], indirect=True)
def test_an_open_stream_says_that_what_it_sent_is_gone(given, location, copy):
    table = given(FIGHT, location)
    with serving(location) as server:
        gil, put_back = server.seat(table.campaign, "Gil"), copy()
        with gil.stream("GET", "/stream") as stream:
            lines = filter(None, stream.iter_lines())
            # The second can only come by the server's watch, which so has seen what will be lost.
            for text in ("lost", "gone"):
                table.play(f"note {text}")
                assert text in next(line for line in lines if line.startswith("data:"))
            put_back()
            assert next(lines) == "event: replaced"


@pytest.mark.parametrize("location", ["postgres"], indirect=True)
def test_a_half_restored_database_is_unhealthy_and_takes_no_move(given, location, copy, shell):
    table = given(FIGHT, location)
    with serving(location) as server:
        gil, put_back = server.seat(table.campaign, "Gil"), copy()
        assert gil.post("/commands", json=NOTE).status_code == 200
        with database(location) as sql:
            sql("DROP SCHEMA journal CASCADE")
        assert health(server) == {503}
        put_back("--section=pre-data", "--section=data")
        assert gil.post("/commands", json=NOTE).status_code == 503
        assert "being restored" in " ".join(shell("note early -j", location).err.split())
        eventually(lambda: health(server) == {503})
        put_back("--section=post-data")
        eventually(lambda: health(server) == {200})
        assert gil.post("/commands", json=NOTE).status_code == 200
