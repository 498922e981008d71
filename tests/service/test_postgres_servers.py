"""Several servers on one PostgreSQL, and a server whose database goes away."""

import time

import httpx

from tests.postgres import pgbouncer, running_postgres
from tests.serving import FIGHT, listening, serving


def test_two_servers_relay_each_others_commands(given, postgres):
    url = postgres.new_database()
    campaign = given(FIGHT, url).campaign
    with serving(url) as one, serving(url) as two:
        token = campaign.new_token("Gil")
        clients = [server.client(campaign.id, token) for server in (one, two)]
        for speaker, listener in (clients, clients[::-1]):
            with listening(listener) as events:
                entry = speaker.post("/commands", json={"type": "note", "text": "hi"}).json()
                assert next(events) == (entry["seq"], entry)


def test_a_server_works_through_pgbouncer_in_session_mode(given, postgres):
    with pgbouncer(postgres) as port:
        url = postgres.new_database().replace(f":{postgres.port}/", f":{port}/")
        table = given(FIGHT, url)
        with serving(url) as server, listening(gil := server.seat(table.campaign, "Gil")) as events:
            table.play("note from-the-terminal")
            entry = gil.post("/commands", json={"type": "note", "text": "hi"}).json()
            assert [next(events)[0], next(events)[0]] == [entry["seq"] - 1, entry["seq"]]
        assert table.campaign.verify().notices == ()


def test_with_the_database_down_requests_get_503_until_it_is_back(given):
    with running_postgres() as postgres:
        table = given(FIGHT, postgres.url())
        with serving(postgres.url()) as server:
            gm, note = server.seat(table.campaign), {"type": "note", "text": "still here"}
            length = gm.get("/status").json()["entries"]
            with listening(gm) as events:
                postgres.stop()
                assert list(events) == []
            answers = [gm.get("/status"), gm.post("/commands", json=note)]
            answers.append(httpx.get(f"{server.url}/healthz", trust_env=False))
            postgres.start()
            assert [answer.status_code for answer in answers] == [503] * 3
            assert "127.0.0.1" not in answers[0].text
            for _ in range(100):
                if gm.get("/status").status_code == 200:
                    break
                time.sleep(0.2)
            with listening(gm) as events:
                assert gm.post("/commands", json=note).json()["seq"] == length + 1
                assert next(events)[0] == length + 1
