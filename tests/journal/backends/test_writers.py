"""Real processes, racing and being killed."""

import os
import signal
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path

import psycopg
import pytest

from journal import Conflict, Store
from journal.backends.backend import Backend
from journal.rules.shared import commands as c
from tests.harness import environment
from tests.journal.tampering import (
    database,
    killed_in_a_commit,
    killed_with_a_log,
    notes,
    unprivileged,
)

# Each writer loads the program, then waits for its lines, so that they all start together.
WRITER = """
import contextlib, io, sys
from cli import main, recording
from cli.words import split_line
if sys.argv[1].startswith("postgresql"):
    import journal.backends.postgres
print("ready", flush=True)
for line in sys.stdin:
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()) as err:
        code = main.run([*split_line(line), "-j", sys.argv[1]])
    print(code, *err.getvalue().split(), flush=True)
"""

# The command line, with a signal to itself just before or after its rows are committed.
VICTIM = """
import contextlib, os, sys
from cli import main
from journal.backends.backend import Backend
from journal.backends.sqlite_connection import Connection
moment, number = sys.argv.pop(1), int(sys.argv.pop(1))
append, transaction = Backend.append, Connection.transaction
def strike(*ignored):
    os.kill(os.getpid(), number)
@contextlib.contextmanager
def unfinished(*given, **more):
    with transaction(*given, **more) as cursor:
        yield cursor
        strike()
def fatal(*given, **more):
    if moment == "before":
        Connection.transaction = unfinished
        if "://" in sys.argv[-1]:
            import psycopg
            psycopg.Connection.commit = psycopg.Transaction.__exit__ = strike
    append(*given, **more)
    strike()
Backend.append = fatal
main.main()
"""


@contextmanager
def writers(location, count=8):
    """`race(lines)` gives each process its lines, and returns all their (status, error)."""
    with ExitStack() as stack:
        command = [sys.executable, "-c", WRITER, location]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        running = [
            stack.enter_context(subprocess.Popen(command, env=environment(), **pipes))
            for _ in range(count)
        ]
        assert [process.stdout.readline() for process in running] == ["ready\n"] * count

        def race(lines_for):
            for number, process in enumerate(running):
                print(*lines_for(number), sep="\n", file=process.stdin, flush=True)
            said = [p.stdout.readline() for n, p in enumerate(running) for _ in lines_for(n)]
            return sorted((int(line[0]), line[2:]) for line in said)

        yield race


def codes(results):
    return [code for code, _ in results]


@pytest.mark.slow
def test_eight_processes_share_one_store(location, given):
    one_wins = [0, *[1] * 7]
    with writers(location) as race:
        for name in ("First", "Second", "Third"):
            results = race(lambda n, name=name: [f"init {name}"])
            assert codes(results) == one_wins, results
            assert all("already holds" in error for _, error in results[1:])
        assert codes(race(lambda n: [f"init Own{n}"])) == [0] * 8
        assert codes(race(lambda n: ["init Keyed --key same"])) == [0] * 8

        script = "init Race\ncharacter add Ida --physical --effort 2 melee=2\ndeal Ida 5s 4s"
        campaign = given(script, location).campaign
        results = race(lambda n: [f"note {n}.{m} --campaign Race" for m in range(8)])
        assert codes(results) == [0] * 64, results
        texts = sorted(event.text for _, event in campaign.events("note.added"))
        assert texts == [f"{n}.{m}" for n in range(8) for m in range(8)]

        results = race(lambda n: [f"assign Ida melee 5s --vs {n + 1} --campaign Race"])
        assert codes(results) == one_wins, results
        assert len(list(campaign.events("cards.assigned", live=False))) == 1

        assert codes(race(lambda n: ["note once --key k --campaign Race"])) == [0] * 8
        assert len(campaign) == 69

        results = race(lambda n: ["undo --campaign Race"])
        assert all(code == 0 or "same moment" in error for code, error in results), results
        assert campaign.status().head == 69 - codes(results).count(0) < 69
    assert campaign.verify().entries == 69 + codes(results).count(0)
    with Store(location) as store:
        assert len(store.campaigns()) == 13


def test_only_a_command_that_depends_on_the_head_gives_up_on_a_lost_race(location, monkeypatch):
    notes(location, 3)
    append = Backend.append

    def after_a_rival(*given, **more):
        monkeypatch.setattr(Backend, "append", append)
        with Store(location) as rival:
            rival.campaign().do(c.Note("first"))
        append(*given, **more)

    with Store(location) as store:
        monkeypatch.setattr(Backend, "append", after_a_rival)
        assert store.campaign().do(c.Note("second")).seq == 5
        monkeypatch.setattr(Backend, "append", after_a_rival)
        with pytest.raises(Conflict, match="Nothing was recorded"):
            store.campaign().undo()
        assert store.campaign().status().head == 6


def test_two_writers_who_give_the_same_command_in_one_second_are_both_recorded(
    location, monkeypatch
):
    notes(location, 3)
    monkeypatch.setattr("journal.log.writer.now", lambda: "2030-01-01T20:00:00Z")
    append = Backend.append

    def after_a_twin(*given, **more):
        monkeypatch.setattr(Backend, "append", append)
        with Store(location) as twin:
            twin.campaign().do(c.Note("hear, hear"))
        append(*given, **more)

    with Store(location) as store:
        monkeypatch.setattr(Backend, "append", after_a_twin)
        assert store.campaign().do(c.Note("hear, hear")).seq == 5


def test_a_commit_whose_answer_was_lost_is_not_recorded_twice(postgres, monkeypatch):
    url = postgres.new_database()
    notes(url, 3)
    transaction = psycopg.Connection.transaction

    @contextmanager
    def unanswered(connection):
        monkeypatch.setattr(psycopg.Connection, "transaction", transaction)
        with transaction(connection):
            yield
        raise psycopg.OperationalError("the connection is lost")

    with Store(url) as store:
        campaign = store.campaign()
        monkeypatch.setattr(psycopg.Connection, "transaction", unanswered)
        assert campaign.do(c.Note("once")).seq == len(campaign) == 4
        assert psycopg.Connection.transaction is transaction


def struck(moment, number, *words):
    command = [sys.executable, "-c", VICTIM, moment, str(int(number)), *words]
    done = subprocess.run(command, env=environment(), capture_output=True, timeout=120)
    assert (done.stdout, done.stderr) == (b"", b"")
    return done.returncode


@pytest.mark.parametrize(("moment", "stored"), [("before", 3), ("after", 303)])
def test_after_kill_9_the_same_key_records_a_script_exactly_once(location, shell, moment, stored):
    notes(location, 3)
    Path("long.play").write_text(f"note {'x' * 9000}\n" * 300)
    words = ("run", "long.play", "--quiet", "--key", "k", "-j", location)
    assert struck(moment, signal.SIGKILL, *words) == -signal.SIGKILL
    assert shell("verify --json -j", location).json["entries"] == stored
    assert shell("", *words).code == 0
    assert shell("verify --json -j", location).json["entries"] == 303


@pytest.mark.parametrize(("moment", "stored"), [("before", 3), ("after", 4)])
def test_sigterm_leaves_one_file_that_holds_everything(shell, moment, stored):
    notes("campaign.journal", 3)
    assert struck(moment, signal.SIGTERM, "note", "last words") == 128 + signal.SIGTERM
    assert os.listdir() == ["campaign.journal"]
    assert shell("verify --json").json["entries"] == stored


def test_the_one_file_holds_a_commit_the_moment_that_it_is_made(shell):
    notes("campaign.journal", 3)
    assert struck("after", signal.SIGKILL, "note", "last words") == -signal.SIGKILL
    assert os.listdir() == ["campaign.journal"]
    assert shell("verify --json").json["entries"] == 4


def test_a_half_made_commit_is_rolled_back_by_the_next_reader(shell):
    rows = notes("campaign.journal", 30)
    killed_in_a_commit("campaign.journal")
    assert shell("export") == (0, b"".join(rows).decode(), "")
    assert os.listdir() == ["campaign.journal"]


def test_a_half_made_commit_that_may_not_be_rolled_back_is_not_read():
    notes("campaign.journal", 30)
    killed_in_a_commit("campaign.journal")
    os.chmod("campaign.journal", 0o444)
    done = unprivileged("export")
    assert (done.code, done.out) == (3, "") and "campaign.journal-journal is folded" in done.err


@pytest.mark.parametrize(
    ("kill", "ending", "entries"),
    [(killed_in_a_commit, "-journal", 3), (partial(killed_with_a_log, count=1), "-wal", 4)],
)
def test_a_killed_writers_side_file_is_never_joined_to_a_new_journal(shell, kill, ending, entries):
    notes("campaign.journal", 3)
    notes("other.journal", 2)
    kill("campaign.journal")
    os.rename("campaign.journal", "moved.journal")
    for line in ("init Fresh", "backup campaign.journal -j other.journal"):
        done = shell(line)
        assert done.code == 3 and f"campaign.journal{ending}" in done.err
    os.rename(f"campaign.journal{ending}", f"moved.journal{ending}")
    assert shell("verify --json -j moved.journal").json["entries"] == entries


def test_looking_at_a_journal_drops_no_lock_of_this_process(shell):
    notes("campaign.journal", 3)
    rival = "import sqlite3; sqlite3.connect('campaign.journal', 0).execute('BEGIN IMMEDIATE')"
    with database("campaign.journal") as sql:
        sql("BEGIN IMMEDIATE")
        lines = ("verify", "export -o campaign.journal", "import campaign.journal", "backup copy")
        assert [shell(line).code for line in lines] == [0, 2, 2, 0]
        done = subprocess.run([sys.executable, "-c", rival], capture_output=True, text=True)
    assert "database is locked" in done.stderr


def test_readers_get_their_turn_beside_a_writer_who_never_rests(shell):
    notes("campaign.journal", 3000)
    program = """import journal
campaign = journal.Store("campaign.journal").campaign()
print(flush=True)
while True:
    campaign.do({"type": "note", "text": "x"})"""
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as writer:
        try:
            writer.stdout.readline()
            for line in ("verify", "export -o out", "backup copy", "verify out", "verify -j copy"):
                assert shell(line)[::2] == (0, "")
            assert writer.poll() is None
        finally:
            writer.kill()
    assert shell("verify --json").json["entries"] > 3000


@pytest.mark.parametrize("reading", ["verify", "export", "backup"])
def test_a_long_reader_holds_no_lock_between_its_batches(reading, monkeypatch):
    notes("campaign.journal", 2500)
    rows, batches = Backend.rows, []

    def then_a_writer(*given):
        found = rows(*given)
        with closing(sqlite3.connect("campaign.journal", timeout=0)) as impatient:
            impatient.execute("BEGIN EXCLUSIVE")
        batches.append(len(found))
        return found

    monkeypatch.setattr(Backend, "rows", then_a_writer)
    with Store("campaign.journal") as store:
        if reading == "backup":
            store.backup("copy")
        else:
            list(store.campaign().export()) if reading == "export" else store.campaign().verify()
    assert max(batches) < 2500 <= sum(batches)


def test_threads_that_share_a_store_record_side_by_side(location):
    with Store(location, create=True) as store, ThreadPoolExecutor(4) as threads:
        campaigns = [store.create(f"Table {n}") for n in range(4)]

        def play(campaign):
            return [campaign.do(c.Note("x")).seq for _ in range(60)]

        assert list(threads.map(play, campaigns)) == [list(range(2, 62))] * 4
