"""The JSON routes: what they answer, and that they agree with the command line."""

import itertools
import json

import httpx
import pytest

from journal import verify_file
from tests.serving import listening

NOTE = {"type": "note", "text": "A bell rings."}


@pytest.mark.parametrize(
    ("route", "line"),
    [
        ("/status", "status"),
        ("/status?at=3", "status --at 3"),
        ("/log?last=4", "log --last 4"),
        ("/log?all=true", "log --all"),
        ("/entries/4", "explain 4"),
        ("/diff?a=2&b=5", "diff 2 5"),
        ("/recap", "recap"),
        ("/recap?public=true", "recap --public"),
        ("/previously", "previously"),
        ("/receipt", "receipt"),
    ],
)
def test_a_route_answers_as_the_command_line_does_for_that_seat(hall, start, shell, route, line):
    table = start()
    table.play("deal Gunther 9s 7c 6w 4p 2s\ndeal Malvo 10s 8c 5w")
    for seat, viewer in (("GM", "gm"), ("Gil", "Gunther"), ("Screen", "table")):
        printed = shell(
            f"{line} --json --as {viewer} --campaign {table.campaign.id} -j", hall.location
        )
        assert hall.seat(table.campaign, seat).get(route).json() == printed.json


def test_a_recap_is_dated_in_the_zone_of_its_reader(hall, start):
    seat = hall.seat(start().campaign, "Gil")
    # These are 25 hours apart, so they never share a date.
    east, west = (
        seat.get(f"/recap?zone=Pacific/{place}").json()["chapters"][0]["date"]
        for place in ("Kiritimati", "Pago_Pago")
    )
    assert east != west
    unknown = seat.get("/recap?zone=Europe/Warsow")
    assert (unknown.is_client_error, "Europe/Warsaw" in unknown.text) == (True, True)


def test_a_command_answers_with_its_entry_and_names_its_giver(hall, start):
    campaign = start().campaign
    entry = hall.seat(campaign, "Gil").post("/commands", json=NOTE).json()
    assert (entry["seq"], entry["by"], entry["seat"]) == (len(campaign), "Gunther", "Gil")
    assert entry["events"] == [{"type": "note.added", "text": "A bell rings."}]


def test_a_repeated_key_records_nothing_and_answers_as_before(hall, start):
    campaign = start().campaign
    gm, headers = hall.seat(campaign), {"Idempotency-Key": "once"}
    first = gm.post("/commands", json=NOTE, headers=headers).json()
    stale = headers | {"If-Match": "1"}
    assert gm.post("/commands", json=NOTE, headers=stale).json() == first
    assert len(campaign) == first["seq"]


def test_if_match_refuses_a_sender_who_has_not_seen_the_latest_entry(hall, start):
    gm = hall.seat(start().campaign)
    seen = {"If-Match": gm.get("/status").headers["ETag"]}
    assert gm.post("/commands", json=NOTE, headers=seen).status_code == 200
    assert gm.post("/commands", json={"type": "undo"}, headers=seen).status_code == 412


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        (b"{not json", 400, "not a JSON object"),
        (b"[1]", 400, "not a JSON object"),
        (b'{"type": "note", "text": "\xff"}', 400, "not a JSON object"),
        (b'{"a":' + b"[" * 100_000, 400, "not a JSON object"),
        (b'{"type": "nose"}', 400, "nose"),
        (b'{"type": "note", "text": "x", "secert": true}', 400, "secert"),
        (b'{"type": "attack", "name": "G", "skill": "melee", "at": "M"}', 400, "attack"),
        (b'{"type": "apply"}', 409, "No action is announced"),
        (b'{"type": "rewind", "to": 999}', 404, "no entry 999"),
        (b'{"type": "note", "text": "%b"}' % (b"x" * 1_100_000), 413, ""),
    ],
    ids=lambda value: value[:24].decode("latin-1") if isinstance(value, bytes) else None,
)
def test_a_bad_request_gets_a_problem_and_records_nothing(hall, start, body, status, words):
    campaign = start().campaign
    length, response = len(campaign), hall.seat(campaign).post("/commands", content=body)
    assert (response.status_code, response.json()["status"]) == (status, status)
    assert response.headers["content-type"] == "application/problem+json"
    assert words in response.json()["detail"]
    assert len(campaign) == length


def test_a_problem_names_the_field_at_fault_and_the_remedies(hall, start):
    table = start()
    table.play("character add Ada --hidden")
    problem = hall.seat(table.campaign).post("/commands", json={"type": "join", "name": "Ada"})
    reveal = {"command": "reveal", "values": {"name": "Ada"}, "ask": [], "choices": []}
    assert (problem.json()["field"], problem.json()["remedies"]) == ("name", [reveal])


def test_a_players_export_verifies_against_the_tables_receipt(hall, start, tmp_path):
    table = start()
    table.play("deal Gunther 9s 7c 6w 4p 2s")
    (tmp_path / "x.jsonl").write_bytes(hall.seat(table.campaign, "Yara").get("/export").content)
    found = verify_file(tmp_path / "x.jsonl", receipt=table.campaign.receipt(), player="Ysolde")
    assert found.withheld > 0


def test_the_stream_relays_the_command_line_and_resumes_without_gap_or_double(hall, start):
    table = start()
    gil, length = hall.seat(table.campaign, "Gil"), len(table.campaign)
    with listening(gil) as events:
        table.play("note one\nnote two --secret")
        heard = list(itertools.islice(events, 2))
    assert [(n, entry["events"]) for n, entry in heard] == [
        (length + 1, [{"type": "note.added", "text": "one"}]),
        (length + 2, []),
    ]
    table.play("\n".join(f"note n{n}" for n in range(250)))
    with listening(gil, headers={"Last-Event-ID": str(length + 1)}) as events:
        numbers = [number for number, _ in itertools.islice(events, 251)]
    assert numbers == list(range(length + 2, length + 253))


def test_next_waits_for_seated_players_and_the_plain_verbs_do_not(hall, start):
    table = start()
    table.play(
        "deal --only Gunther\ndeal Gunther 9s 7c 6w 4p 2s\nassign Gunther melee 9s --at Malvo"
    )
    gm, gil = hall.seat(table.campaign), hall.seat(table.campaign, "Gil")
    waited = gm.post("/commands", json={"type": "next"})
    assert (waited.status_code, waited.json()["detail"]) == (
        409,
        "Waiting for Gunther to be ready.",
    )
    gil.post("/commands", json={"type": "ready", "name": "Gunther"}).raise_for_status()
    gm.post("/commands", json={"type": "next"}).raise_for_status()
    assert gm.post("/commands", json={"type": "next"}).status_code == 409  # he may still boost
    assert gm.post("/commands", json={"type": "apply"}).status_code == 200


def test_the_schema_needs_no_seat_and_describes_both_systems_commands(hall):
    document = httpx.get(f"{hall.url}/openapi.json", trust_env=False).json()
    tags = {
        schema["properties"]["type"]["enum"][0]
        for schema in document["components"]["schemas"].values()
        if "enum" in schema["properties"].get("type", {})
    }
    assert {"note", "undo", "assign", "attack"} <= tags
    assert "http" not in json.dumps(document["paths"])


def test_the_notebook_is_read_as_the_seat_may_see_it(hall, start):
    table = start()
    table.play("""
        page write Abbot "Old." --kind person
        page write Crypt "The abbot's grave." --secret
        note "The abbot lies." --to Gunther
        thread open "Get in" --about Abbot
    """)
    with hall.seat(table.campaign, "Gil") as gil, hall.seat(table.campaign, "Yara") as yara:
        assert [p["title"] for p in gil.get("/pages").json()] == [
            "Abbot",
            "Gunther",
            "Malvo",
            "Ysolde",
        ]
        page = gil.get("/page", params={"title": "abb"}).json()
        assert ([m["text"] for m in page["mentions"]], page["threads"]) == (
            ["The abbot lies."],
            [1],
        )
        assert gil.get("/page", params={"title": "Crypt"}).status_code == 404
        assert [t["text"] for t in yara.get("/threads").json()] == ["Get in"]
        assert [len(seat.get("/handouts").json()) for seat in (gil, yara)] == [1, 0]
        assert [len(seat.get("/search?text=lies").json()) for seat in (gil, yara)] == [1, 0]
