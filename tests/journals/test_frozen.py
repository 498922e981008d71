"""Journals and exports as each format wrote them. The files here are never regenerated."""

import json
import shutil
from pathlib import Path
from random import Random

import pytest

import projections
from journal import Store, verify_file
from journal.log.codec import codec_for
from journal.simulation.systems import random_play_of
from tests.contracts import surface

HERE = Path(__file__).parent

FROZEN = [
    *(f"format-{n}-{system}" for n in (1, 2, 3) for system in ("godwar", "gamecraft")),
    "format-2-godwar-rehearsal",
    "format-2-gamecraft-rehearsal",
    "format-2-gamecraft-after-1",
    "format-3-godwar-unrecorded",
    "format-3-gamecraft-after-2",
]


@pytest.fixture(params=FROZEN)
def name(request):
    return request.param


def expected(name):
    return json.loads((HERE / f"{name}.expected.json").read_text("utf-8"))


def parts_in(path):
    return [part for row in path.read_bytes().splitlines() for part in json.loads(row)["parts"]]


def without_sentences(answer):
    """Events and numbers are promised. The wording of the log's lines is not."""
    if isinstance(answer, dict):
        told = ("lines", "details", "sections")
        return {key: without_sentences(value) for key, value in answer.items() if key not in told}
    return [*map(without_sentences, answer)] if isinstance(answer, list) else answer


def as_far_as(known, found):
    """What was found, less any keys that later releases have added."""
    if isinstance(known, dict) and isinstance(found, dict):
        return {key: as_far_as(known[key], found[key]) for key in known if key in found}
    if isinstance(known, list) and isinstance(found, list) and len(known) == len(found):
        return [as_far_as(*pair) for pair in zip(known, found, strict=True)]
    return found


@pytest.fixture(params=["journal", "export"])
def opened(request, shell, name):
    if request.param == "journal":
        shutil.copy(HERE / f"{name}.journal", "campaign.journal")
    else:
        assert shell("import", HERE / f"{name}.jsonl").code == 0
    return shell


def test_it_opens_and_answers_as_it_did(opened, name):
    for line, answer in expected(name)["answers"].items():
        facts, found = without_sentences(answer), opened(f"{line} --json").json
        if "moves" in facts:  # later releases offer further kinds
            known = surface.pinned_schemas(int(name.split("-")[1]), facts["system"])
            found["moves"] = [m for m in found["moves"] if f"(command) {m['type']}" in known]
        assert as_far_as(facts, found) == facts, line


def test_it_verifies_and_play_goes_on(opened, name):
    receipt = expected(name)["receipt"]
    assert opened("verify --json --receipt", receipt).json["receipt"] == receipt
    with Store("campaign.journal") as store:
        campaign, random = store.campaign(), Random(1)
        for _ in range(40):
            campaign.do(
                random_play_of(campaign.system).next_required_move(campaign.status(), random)
            )
        campaign.undo()
        assert projections.recap(campaign, all=True, secrets=True).chapters
        assert len(projections.log(campaign, all=True)) == campaign.verify(receipt).entries


def test_a_players_export_still_verifies(name):
    found = verify_file(HERE / f"{name}.player.jsonl", receipt=expected(name)["receipt"])
    assert found.withheld > 0


@pytest.mark.parametrize("ending", ["jsonl", "player.jsonl"])
def test_an_audit_of_its_exports_finds_nothing(shell, name, ending):
    assert shell("audit --json", HERE / f"{name}.{ending}").json["findings"] == []


@pytest.mark.parametrize("system", ["godwar", "gamecraft"])
@pytest.mark.parametrize("format", range(1, surface.FROZEN + 1))
def test_they_hold_every_event_type_that_the_format_adds(format, system):
    exports = (HERE / f"{name}.jsonl" for name in FROZEN if f"-{format}-{system}" in name)
    parts = [part for path in exports for part in parts_in(path)]
    held = {event["type"] for part in parts for event in part.get("events", ())}
    pinned = {tag for tag in surface.pinned_schemas(format, system) if not tag.startswith("(")}
    earlier = set(surface.pinned_schemas(format - 1, system)) if format > 1 else set()
    if not codec_for(system).system.takes_orders:
        earlier |= {"orders.set", "orders.followed", "foes.ready"}
    assert pinned - earlier <= held <= pinned


@pytest.mark.parametrize("last", [2, 3])
def test_one_runs_through_every_format_so_far(last):
    parts = parts_in(HERE / f"format-{last}-gamecraft-after-{last - 1}.jsonl")
    formats = dict.fromkeys(part["format"] for part in parts if "format" in part)
    assert list(formats) == list(range(1, last + 1))
