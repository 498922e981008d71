"""What docs/format.md says is enough: these checks share no code with the journal."""

import hmac
import subprocess
import sys
from hashlib import sha256
from itertools import count

import pytest

from journal import SYSTEMS, Store
from tests.forging import game_with_opened_luck, with_other_luck
from tests.harness import ROOT
from tests.journal.tampering import STORY, chain_of, parts_of, saved, withheld

MAJORS = """fool magician priestess empress emperor hierophant lovers chariot strength hermit wheel
    justice hanged-man death temperance devil tower star moon sun judgement world"""


@pytest.fixture
def story(given):
    return given(STORY).campaign


def verifier(rows, *receipt):
    # Isolated and without site packages, it could not import the journal if it tried.
    script = ROOT / "examples" / "verify_export.py"
    command = [sys.executable, "-I", "-S", script, saved(rows), *receipt]
    done = subprocess.run(command, capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr


@pytest.mark.parametrize("viewer", ["gm", "Ida", "table"])
def test_the_example_verifier_accepts_a_good_export(story, viewer):
    rows = list(story.seen_by(viewer).export())
    windows = b"".join(rows).decode().replace("\n", "\r\n").encode("utf-16")
    for code, told in (verifier(rows, f"5:{story.entry(5).hash}"), verifier([windows])):
        assert (code, told.splitlines()[-1]) == (0, story.receipt())


BAD = {
    "Entry 7 is bad: it was changed": lambda rows: [r.replace(b"slip", b"slap") for r in rows],
    "Entry 7 is bad: entry 8 stands in its place": lambda rows: rows[:6] + rows[7:],
    "Entry 7 is bad: it is not a row": lambda rows: [*rows[:6], rows[6][:99]],
    "Entry 2 is bad: a part for everyone": lambda rows: withheld(rows, (2, 2)),
    "Entry 4 is bad: a part for everyone": lambda rows: withheld(rows, (4, 8)),
    "cut off": lambda rows: rows[:-1],
    "rewritten": lambda rows: chain_of(parts_of(r.replace(b"slip", b"slap") for r in rows)),
    "no entries": lambda rows: [],
}


@pytest.mark.parametrize("problem", BAD)
def test_the_example_verifier_rejects_a_bad_export(story, problem):
    code, told = verifier(BAD[problem](list(story.export())), story.receipt())
    assert code == 1 and problem in told


def test_a_shuffle_can_be_drawn_again_from_the_secret(story):
    parts = [part for entry in parts_of(story.export()) for part in entry[2:]]
    events = [event for part in parts for event in part["events"]]
    secret = next(event["secret"] for event in events if event["type"] == "secret.drawn")
    ordered = next(event for event in events if event["type"] == "deck.ordered")
    assert secret == sha256(b"seed 3").hexdigest()

    blocks = (hmac.digest(secret.encode(), f"deck c2 0/{n}".encode(), "sha256") for n in count())
    stream = (byte for block in blocks for byte in block)
    pile = [f"{rank}{suit}" for suit in "scwp" for rank in (*range(1, 11), *"pnqk")]
    pile += MAJORS.split()
    for size in range(78, 1, -1):
        other = next(byte for byte in stream if byte < 256 - 256 % size) % size
        pile[size - 1], pile[other] = pile[other], pile[size - 1]
    assert pile == ordered["pile"]


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_example_verifier_works_opened_luck_out_again(system):
    with Store("game.journal", create=True) as store:
        rows = list(game_with_opened_luck(store, system).seen_by("table").export())
    code, told = verifier(rows)
    assert code == 0 and "opened shuffles and rolls were worked out again" in told
    code, told = verifier(with_other_luck(rows))
    assert code == 1 and "its secret does not give entry" in told
