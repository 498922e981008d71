"""Whatever can hold a secret is for its owner alone."""

import io
import os
import stat
import zipfile
from pathlib import Path

import pytest

from cli import output
from journal import Store
from projections.publishing.archive import zipped
from tests.journal.tampering import killed_in_a_commit


@pytest.fixture(autouse=True)
def campaign(shell):
    before = os.umask(0o022)
    for line in (
        "init Winter",
        "character add Ida melee=2",
        'note "The abbot is lying." --secret',
        'page write "The crypt" "Nobody knows of it." --secret',
    ):
        assert shell(line).code == 0
    yield
    os.umask(before)


def mode(path):
    return stat.S_IMODE(os.stat(path).st_mode)


def modes_in(folder):
    return {mode(path) for path in Path(folder).rglob("*")}


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("init Other -j out", 0o600),
        ("demo -j out", 0o600),
        ("backup out", 0o600),
        ("rehearse out", 0o600),
        ("tables out", 0o600),
        ("export -o out", 0o600),
        ("export -o out --as Ida", 0o600),
        ("recap -o out --secrets", 0o600),
        ("recap -o out --secrets --json", 0o600),
        ("recap -o out --as Ida", 0o600),
        ("export -o out --as table", 0o644),
        ("recap -o out", 0o644),
        ("recap -o out --as Ida --public", 0o644),
    ],
)
def test_a_new_file_is_private_unless_it_is_public(shell, line, expected):
    assert shell(line).code == 0 and mode("out") == expected


def test_the_journal_and_all_beside_it_are_private(shell):
    shell("backup copy")
    for path in ("copy", "campaign.journal"):
        os.chmod(path, 0o644)
    assert [shell(line).code for line in ("search abbot", "restore copy")] == [0, 0]
    killed_in_a_commit("campaign.journal")
    assert [mode(path) for path in Path().glob("campaign.*")] == [0o600] * 4


def test_tables_that_others_could_read_are_shut_when_they_are_used(shell):
    shell("search abbot")
    (tables,) = Path().glob("*.tables")
    tables.chmod(0o644)
    assert shell("search abbot").code == 0 and mode(tables) == 0o600


@pytest.mark.parametrize(
    ("line", "before", "after"),
    [
        ("export -o out", 0o644, 0o600),
        ("export -o out", 0o600, 0o600),
        ("recap -o out", 0o600, 0o600),
        ("recap -o out", 0o640, 0o640),
    ],
)
def test_writing_over_a_file_lets_nobody_new_in(shell, line, before, after):
    Path("out").write_text("old")
    os.chmod("out", before)
    assert shell(line).code == 0 and mode("out") == after


def test_a_file_is_out_of_reach_while_it_is_written():
    def chunks():
        yield b"half"
        assert [mode(folder) for folder in Path().glob(".journal-*")] == [0o700]

    output.write_file(Path("out"), chunks())
    assert Path("out").read_bytes() == b"half"


@pytest.mark.parametrize("format", ["html", "md"])
def test_an_edition_with_secrets_is_private(shell, format):
    assert shell("publish public --format", format).code == 0
    assert mode("public") == 0o755 and modes_in("public") == {0o644, 0o755}
    for folder in ("secret", "public"):
        assert shell("publish --secrets --format", format, folder).code == 0
        assert modes_in(folder) == {0o600, 0o700}
    assert mode("secret") == 0o700


@pytest.mark.parametrize(("secrets", "expected"), [(False, 0o644), (True, 0o600)])
def test_a_zipped_edition_unpacks_in_the_same_way(secrets, expected):
    with Store("campaign.journal") as store:
        archive = zipfile.ZipFile(io.BytesIO(zipped(store, store.campaign(), secrets=secrets)))
    assert {stat.S_IMODE(member.external_attr >> 16) for member in archive.filelist} == {expected}
