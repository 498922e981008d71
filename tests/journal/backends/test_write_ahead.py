"""Journals that an earlier release left with SQLite's write-ahead log turned on."""

import os
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from journal import Store
from journal.rules.shared.commands import Note
from tests.journal.tampering import earlier_release, killed_with_a_log, notes, unprivileged

FILE = Path("home/campaign.journal")
LOG = Path(f"{FILE}-wal")


@pytest.fixture(autouse=True)
def journal(own_folder, monkeypatch):
    os.mkdir("home")
    notes(FILE, 3)
    monkeypatch.setenv("JOURNAL_DB", str(FILE))


def is_one_file():
    """Bytes 18 and 19 of the header are 2 while the log is on."""
    return os.listdir("home") == [FILE.name] and FILE.read_bytes()[18:20] == b"\1\1"


def closed_cleanly():
    with earlier_release(FILE, 5):
        pass
    assert os.listdir("home") == [FILE.name] and not is_one_file()


@pytest.mark.parametrize("left", ["closed", "killed", "killed, without its -shm"])
def test_it_opens_whole_and_becomes_one_file(shell, left):
    closed_cleanly() if left == "closed" else killed_with_a_log(FILE, 5, size=9000)
    if "-shm" in left:
        os.remove(f"{FILE}-shm")
    assert shell("verify --json").json["entries"] == 8
    assert is_one_file()


def test_a_torn_last_commit_is_left_out(shell):
    killed_with_a_log(FILE, 5, size=9000)
    LOG.write_bytes(LOG.read_bytes()[:-8] + b"torn off")
    assert shell("verify --json").json["entries"] == 7


def test_several_processes_open_it_at_once():
    killed_with_a_log(FILE, 5)
    program = f"""import journal, journal.backends.sqlite
input("ready\\n")
journal.Store("{FILE}").campaign().do({{"type": "note", "text": "x"}})"""
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    with ExitStack() as stack:
        racers = [
            stack.enter_context(subprocess.Popen([sys.executable, "-c", program], **pipes))
            for _ in range(8)
        ]
        assert all(racer.stdout.readline() for racer in racers)
        for racer in racers:
            os.write(racer.stdin.fileno(), b"\n")
    assert [racer.returncode for racer in racers] == [0] * 8
    assert is_one_file()
    with Store(FILE) as store:
        assert store.campaign().verify().entries == 16


def test_it_is_shared_with_an_earlier_release_and_becomes_one_file_when_that_has_gone():
    with ExitStack() as stack:
        with earlier_release(FILE, 5):
            campaign = stack.enter_context(Store(FILE)).campaign()
            assert campaign.do(Note("beside it")).seq == 9
        assert campaign.do(Note("alone")).seq == campaign.verify().entries == 10
        assert is_one_file()


def test_a_log_that_another_program_turns_on_is_turned_off_again():
    with Store(FILE) as store:
        campaign = store.campaign()
        killed_with_a_log(FILE, 5)
        assert campaign.do(Note("ours")).seq == 9
        assert is_one_file()


def test_restore_is_refused_while_an_earlier_release_has_it_open(shell):
    shell("backup spare")
    with earlier_release(FILE, 5):
        done = shell("restore spare")
        assert done.code == 3 and "is in use" in done.err
    assert shell("verify --json").json["entries"] == 8


@pytest.mark.parametrize(("locked", "mode"), [(FILE, 0o444), ("home", 0o555)])
@pytest.mark.parametrize("left", ["closed", "killed"])
def test_a_read_only_one_is_read_whole_and_left_as_it_is(left, locked, mode):
    closed_cleanly() if left == "closed" else killed_with_a_log(FILE, 5)
    os.chmod(locked, mode)
    before = sorted(os.listdir("home")), FILE.read_bytes()
    assert unprivileged("verify", "--json", "-j", FILE).json["entries"] == 8
    assert "read-only" in unprivileged("note", "x", "-j", FILE).err
    assert (sorted(os.listdir("home")), FILE.read_bytes()) == before


def test_a_log_that_cannot_be_read_in_a_read_only_folder_is_not_passed_over():
    killed_with_a_log(FILE, 5)
    os.remove(f"{FILE}-shm")
    os.chmod("home", 0o555)
    done = unprivileged("export", "-j", FILE)
    assert (done.code, done.out) == (3, "") and "copy both files" in done.err


@pytest.mark.parametrize("kind", ["backup", "plain copy", "another journal"])
def test_a_killed_writers_log_is_not_laid_over_another_file(shell, kind):
    if kind == "another journal":
        notes("spare", 40, 500)
    else:
        shell("backup spare") if kind == "backup" else shutil.copy(FILE, "spare")
    assert shell("note", "later " * 2000).code == 0
    killed_with_a_log(FILE, 5)
    log, replacement = LOG.read_bytes(), Path("spare").read_bytes()
    shutil.copy("spare", FILE)
    for line in ("note x", "verify", "export", "init New"):
        done = shell(line)
        assert done.code == 3 and "log of another file" in done.err
    assert "restore" in shell("status").err
    assert (FILE.read_bytes(), LOG.read_bytes()) == (replacement, log)
    assert shell("restore spare").code == 0
    assert shell("receipt") == shell("receipt -j spare")


@pytest.mark.parametrize(("before", "after"), [(0o644, 0o600), (0o664, 0o660)])
def test_other_users_are_shut_out_once_and_a_group_that_may_write_is_not(shell, before, after):
    closed_cleanly()
    theirs = [FILE, Path(f"{FILE}.0123.tables"), Path(f"{FILE}.before-restore-1")]
    for path in theirs:
        path.touch()
        path.chmod(before)
    assert shell("status").code == 0
    assert [path.stat().st_mode & 0o777 for path in theirs] == [after] * 3
    FILE.chmod(before)
    assert shell("note x").code == 0 and FILE.stat().st_mode & 0o777 == before
