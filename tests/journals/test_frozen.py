"""Journals and exports as format 1 wrote them. The files here are never regenerated."""

import json
import shutil
from pathlib import Path
from random import Random

import pytest

import projections
from journal import Store, verify_file
from projections.simulation.systems import random_play_of

HERE = Path(__file__).parent

pytestmark = pytest.mark.parametrize("system", ["godwar", "gamecraft"])


def expected(system):
    return json.loads((HERE / f"format-1-{system}.expected.json").read_text("utf-8"))


def as_far_as(known, found):
    """What was found, less any keys that later releases have added."""
    if isinstance(known, dict) and isinstance(found, dict):
        return {key: as_far_as(known[key], found[key]) for key in known if key in found}
    if isinstance(known, list) and isinstance(found, list) and len(known) == len(found):
        return [as_far_as(*pair) for pair in zip(known, found, strict=True)]
    return found


@pytest.fixture(params=["journal", "export"])
def opened(request, shell, system):
    if request.param == "journal":
        shutil.copy(HERE / f"format-1-{system}.journal", "campaign.journal")
    else:
        assert shell("import", HERE / f"format-1-{system}.jsonl").code == 0
    return shell


def test_it_opens_and_answers_as_it_did(opened, system):
    for line, answer in expected(system)["answers"].items():
        assert as_far_as(answer, opened(f"{line} --json").json) == answer, line


def test_it_verifies_and_play_goes_on(opened, system):
    receipt = expected(system)["receipt"]
    assert opened("verify --json --receipt", receipt).json["receipt"] == receipt
    with Store("campaign.journal") as store:
        campaign, random = store.campaign(), Random(1)
        for _ in range(40):
            campaign.do(random_play_of(system).next_required_move(campaign.status(), random))
        campaign.undo()
        assert projections.recap(campaign, all=True, secrets=True).chapters
        assert len(projections.log(campaign, all=True)) == campaign.verify(receipt).entries


def test_a_players_export_still_verifies(system):
    found = verify_file(
        HERE / f"format-1-{system}.player.jsonl", receipt=expected(system)["receipt"]
    )
    assert found.withheld > 0


def test_it_holds_every_event_type_of_the_format(system):
    rows = (HERE / f"format-1-{system}.jsonl").read_bytes().splitlines()
    held = {
        event["type"]
        for row in rows
        for part in json.loads(row)["parts"]
        for event in part.get("events", ())
    }
    pinned = json.loads((HERE.parent / f"contracts/format-1-{system}.json").read_text("utf-8"))
    assert held == set(pinned) - {"(header)"}
