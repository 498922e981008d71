"""A file that is not Unicode is read by a guess, and the user is told."""

import subprocess
from pathlib import Path

import pytest

from journal import Unusable
from journal.importing.encodings import decoded
from tests.harness import COMMAND, ROOT, environment

SAMPLES = ROOT / "tests/journal/importing"


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("windows-1250", ["Łucja Żółć", "Stanisław Wąż"]),
        ("windows-1257", ["Ramunė Kazlauskaitė", "Jokūbas Žukauskas"]),
    ],
)
def test_a_sheet_is_read_by_a_guess_that_is_shown_beside_the_names(given, shell, encoding, names):
    table = given("init T", "campaign.journal")
    done = shell("character import", SAMPLES / f"party-{encoding}.csv")
    assert list(table.status().characters) == names
    assert all(word in " ".join(done.err.split()) for word in (encoding, *names))


def test_the_guess_looks_at_the_whole_file():
    data = b"note a\n" * 40_000 + "note Łucja Żółć i Stanisław Wąż".encode()
    assert decoded(data, "f").text.endswith("Wąż")


def test_a_named_encoding_beats_the_guess_but_not_unicode(shell):
    Path("s.play").write_bytes("init Jānis".encode("cp1257"))
    assert shell("run s.play --encoding 1257").err == ""
    assert shell("status --json").json["campaign"] == "Jānis"
    assert decoded("Łucja".encode(), "f", "cp1250") == ("Łucja", None)


@pytest.mark.parametrize(
    ("data", "encoding", "said"),
    [
        (b"a", "klingon", "no encoding called"),
        (b"a", "base64", "no encoding called"),
        (b"a\n\xa3", "utf-8", "line 2"),
        (bytes(range(32)) * 9, None, "not a text file"),
    ],
)
def test_what_cannot_be_read_is_unusable(data, encoding, said):
    with pytest.raises(Unusable, match=said):
        decoded(data, "f", encoding)


def test_an_unreadable_line_piped_to_the_prompt_is_not_taken_for_enter(party):
    lines = b"\x01\x02\x03\nnote C\xc3\xa9line\n"
    done = subprocess.run([COMMAND, "play"], input=lines, capture_output=True, env=environment())
    assert done.stdout.count(b"is not text") == 1
    assert party.campaign.entry(len(party.campaign)).command.text == "Céline"
