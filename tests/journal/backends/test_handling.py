"""What people do to a journal in use: close its terminal, kill it, move it, copy over it."""

import os
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest

from journal import StorageError, Store
from journal.rules.shared import commands as c
from tests.harness import COMMAND, environment, installed
from tests.journal.tampering import killed_in_a_commit, notes
from tests.serving import Server

FILE = Path("home/campaign.journal")


@pytest.fixture(autouse=True)
def journal(own_folder):
    os.mkdir("home")
    notes(FILE, 3)


def until(condition):
    patience = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < patience
        time.sleep(0.02)


def entries(path):
    with Store(path) as store:
        return store.campaign().verify().entries


def entries_alone(path):
    """In a copy of the one file, made by another process so that this one keeps its locks."""
    subprocess.run(["cp", path, "alone.journal"], check=True)
    return entries("alone.journal")


@contextmanager
def served():
    """A server, and a function that posts a note and gives the status."""
    server = Server(FILE)
    try:
        with Store(FILE) as store:
            gm = server.seat(store.campaign())
        with gm:
            yield server, lambda: gm.post("/commands", json={"type": "note", "text": "x"})
    finally:
        server.stop()


@contextmanager
def playing(*before):
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    command = [*before, COMMAND, "play", "-j", FILE]
    env = environment(PYTHONUNBUFFERED="1")
    with subprocess.Popen(command, env=env, text=True, **pipes) as process:

        def note(text):
            print("note", text, file=process.stdin, flush=True)
            assert any(text in line for line in process.stdout)

        yield process, note


def test_closing_the_terminal_of_play_leaves_one_whole_file():
    terminal = pytest.importorskip("pexpect").spawn(
        COMMAND, ["play", "-j", str(FILE)], env=environment(TERM="xterm"), timeout=60
    )
    terminal.expect("Ctrl-D leaves")
    terminal.send("note last words\r")
    until(lambda: entries(FILE) == 4)
    terminal.ptyproc.fileobj.close()
    until(lambda: not terminal.isalive())
    assert os.listdir("home") == [FILE.name] and entries(FILE) == 4


def test_a_hangup_stops_the_server_cleanly():
    with served() as (server, post):
        assert post().is_success
        assert server.stop(signal.SIGHUP) == ""
    assert os.listdir("home") == [FILE.name] and entries(FILE) == 5


def test_under_nohup_a_hangup_stops_nothing():
    with playing("nohup") as (process, note):
        note("first")
        process.send_signal(signal.SIGHUP)
        note("second")


def test_the_one_file_survives_kill_9():
    with playing() as (process, note):
        note("first")
        process.kill()
    assert entries_alone(FILE) == 4


def test_a_library_user_and_a_command_beside_it_each_keep_the_one_file_whole():
    with Store(FILE) as store:
        for length in (4, 5):
            store.campaign().do(c.Note("mine"))
            assert entries_alone(FILE) == length
        assert installed("note", "theirs", "-j", FILE, cwd=".").code == 0
        assert entries_alone(FILE) == 6
        assert store.campaign().do(c.Note("mine")).seq == 7


def test_a_library_user_who_never_closes_leaves_one_file():
    program = f"""import journal
campaign = journal.Store("{FILE}").campaign()
campaign.do({{"type": "note", "text": "x"}})"""
    subprocess.run([sys.executable, "-c", program], check=True)
    assert os.listdir("home") == [FILE.name] and entries(FILE) == 4


def test_tidying_the_folder_under_a_server_loses_no_move():
    with served() as (_, post):
        assert all(post().is_success for _ in range(3))
        assert os.listdir("home") == [FILE.name]
        subprocess.run(f"rm -f {FILE}-*", shell=True, check=True)
        assert installed("note", "at the terminal", "-j", FILE, cwd=".").code == 0
        assert post().json()["seq"] == entries_alone(FILE) == 9


# What is done, what the refusal says, and where the journal is afterwards.
MISHAPS = {
    "renamed": (f"mv {FILE} home/renamed", "renamed", "home/renamed"),
    "folder renamed": ("mv home away", "renamed", "away/campaign.journal"),
    "deleted": (f"ln {FILE} home/old && rm {FILE}", "deleted", "home/old"),
    "swapped": (f"ln {FILE} home/old && mv spare {FILE}", "replaced", "home/old"),
    "moved over": (f"mv spare {FILE}", "replaced", None),
    "copied over": (f"cp spare {FILE}", "replaced", None),
}


def spare(kind="backup"):
    if kind == "backup":
        with Store(FILE) as store:
            store.backup("spare")
    elif kind == "plain copy":
        shutil.copy(FILE, "spare")
    else:
        notes("spare", 40, 500)
    return Path("spare").read_bytes()


def check_afterwards(mishap, replacement, acknowledged):
    if now_at := MISHAPS[mishap][2]:
        assert entries_alone(now_at) == entries(now_at) == acknowledged
    if MISHAPS[mishap][1] == "replaced":
        assert FILE.read_bytes() == replacement
        assert entries(FILE) in (3, 40)


@pytest.mark.parametrize("mishap", ["renamed", "folder renamed", "moved over", "copied over"])
def test_a_server_refuses_moves_once_its_file_is_gone(mishap):
    replacement = spare()
    action, cause, _ = MISHAPS[mishap]
    with served() as (server, post):
        assert all(post().is_success for _ in range(3))
        subprocess.run(action, shell=True, check=True)
        assert [post().status_code for _ in range(3)] == [503] * 3
        until(lambda: httpx.get(f"{server.url}/healthz", trust_env=False).status_code == 503)
        said = server.stop()
    assert cause in said and "Traceback" not in said
    check_afterwards(mishap, replacement, 7)


def test_a_server_names_the_cause_before_anyone_asks():
    with served() as (server, _):
        FILE.rename("renamed")
        until(lambda: b"renamed" in os.pread(server.log.fileno(), 1000, 0))


@pytest.mark.parametrize("mishap", ["renamed", "copied over"])
def test_the_prompt_refuses_moves_once_its_file_is_gone(mishap):
    replacement = spare()
    with playing() as (process, note):
        note("first")
        subprocess.run(MISHAPS[mishap][0], shell=True, check=True)
        said = process.communicate("note second\n")[0]
    assert MISHAPS[mishap][1] in said and "second" not in said
    check_afterwards(mishap, replacement, 4)


@pytest.mark.parametrize("then", ["writes", "closes"])
@pytest.mark.parametrize("mishap", MISHAPS)
def test_entries_go_to_their_own_file_and_no_other(mishap, then):
    replacement = spare()
    with Store(FILE) as store:
        campaign = store.campaign()
        campaign.do(c.Note("x" * 9000))
        subprocess.run(MISHAPS[mishap][0], shell=True, check=True)
        if then == "writes":
            with pytest.raises(StorageError, match=MISHAPS[mishap][1]):
                campaign.do(c.Note("refused"))
    check_afterwards(mishap, replacement, 4)


@pytest.mark.parametrize("kind", ["backup", "plain copy", "another journal"])
def test_a_file_copied_over_a_resting_journal_is_noticed(kind):
    replacement = spare(kind)
    with Store(FILE) as store:
        campaign = store.campaign()
        campaign.do(c.Note("later"))
        subprocess.run(["cp", "spare", FILE], check=True)
        with pytest.raises(StorageError, match="replaced"):
            campaign.do(c.Note("refused"))
    check_afterwards("copied over", replacement, None)


def test_a_file_copied_over_that_sqlite_cannot_tell_from_the_old_one_is_not_spoilt():
    """Both have had one more commit, so their headers are the same."""
    spare("plain copy")
    for path, text in (("spare", "theirs"), (FILE, "ours!!")):
        assert installed("note", text, "-j", path, cwd=".").code == 0
    with Store(FILE) as store:
        campaign = store.campaign()
        assert campaign.entry(4).command.text == "ours!!"
        subprocess.run(["cp", "spare", FILE], check=True)
        campaign.do(c.Note("next"))
    with Store(FILE) as store:
        assert store.campaign().entry(4).command.text == "theirs"
    assert entries(FILE) == 5


def test_a_reader_of_a_renamed_file_leaves_the_new_files_commit_alone():
    with Store(FILE) as store:
        campaign = store.campaign()
        FILE.rename("renamed")
        notes(FILE, 40)
        killed_in_a_commit(FILE)
        with pytest.raises(StorageError, match="replaced"):
            len(campaign)
    assert (entries("renamed"), entries(FILE)) == (3, 40)


def test_play_goes_on_when_the_file_gets_its_name_back():
    with Store(FILE) as store:
        campaign = store.campaign()
        FILE.rename("renamed")
        with pytest.raises(StorageError, match="renamed"):
            campaign.do(c.Note("refused"))
        os.rename("renamed", FILE)
        assert campaign.do(c.Note("recorded")).seq == 4


def test_touching_the_file_stops_nothing():
    with Store(FILE) as store:
        store.campaign().do(c.Note("before"))
        os.utime(FILE)
        FILE.chmod(0o600)
        assert store.campaign().do(c.Note("after")).seq == 5


def test_restore_under_a_server_keeps_every_answered_move_and_stops_the_server(shell):
    spare()
    with served() as (server, post), ThreadPoolExecutor(1) as thread:
        statuses = []

        def keep_posting():
            while 503 not in statuses:
                statuses.append(post().status_code)

        posting = thread.submit(keep_posting)
        until(lambda: statuses)
        kept = shell("restore spare --json -j", FILE).json["kept"]
        posting.result()
        assert post().status_code == 503
        assert "while it was in use" in server.stop()
    # One more may be there: a move that was recorded, and whose answer could not be read back.
    assert entries(kept) - (4 + statuses.count(200)) in (0, 1) and entries(FILE) == 3
