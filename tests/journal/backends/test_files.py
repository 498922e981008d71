"""The SQLite file: where it may be, and what becomes of it on a bad disk."""

import os
import resource
import shutil
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing, suppress
from pathlib import Path, PureWindowsPath

import pytest

from journal import StorageError, Store, database_file, files
from journal.backends import sqlite_file
from tests.harness import installed
from tests.journal.tampering import notes, saved, unprivileged

FILE = Path("campaign.journal")


@pytest.mark.parametrize("name", ["my game", "what?mode=ro", "#1", "100%41", "Fête", "file:x"])
def test_any_letter_may_be_in_the_path(shell, name):
    os.mkdir(name)
    for line in ("init Odd", "note hello", f'backup "{name}/copy"'):
        assert shell(line, "-j", f"{name}/{name}").code == 0
    assert shell("verify --json -j", f"{name}/copy").json["entries"] == 2
    assert (os.listdir(), sorted(os.listdir(name))) == ([name], sorted([name, "copy"]))


@pytest.mark.parametrize(
    "line", ["status", "note x", "undo", "verify", "export -o out", "backup out", "rebuild"]
)
def test_a_missing_journal_says_how_to_start_one_and_creates_nothing(shell, line):
    done = shell(line)
    assert done.code == 3 and "journal init" in done.err
    assert os.listdir() == []


@pytest.mark.parametrize("kind", ["text", "DELETE", "WAL"])
def test_a_foreign_file_is_left_byte_for_byte(shell, kind):
    export = saved(notes("source.journal", 2))
    if kind == "text":
        FILE.write_text("Dear diary\n" * 50)
    else:
        with closing(sqlite3.connect(FILE)) as theirs:
            theirs.executescript(f"PRAGMA journal_mode = {kind}; CREATE TABLE stored_events (x)")
    before = FILE.read_bytes(), sorted(os.listdir())
    for line in ("status", "init Mine", "note x", "verify", "export", f"import {export}"):
        done = shell(line)
        assert done.code == 3 and "is not a journal" in done.err
    assert (FILE.read_bytes(), sorted(os.listdir())) == before


@pytest.mark.parametrize(
    ("count", "size", "kept", "least"),
    [(60, 100, 0.8, 20), (2000, 900, 0.5, 900), (150, 20_000, 0.9, 120)],
)
def test_a_truncated_file_gives_up_its_good_entries(shell, count, size, kept, least):
    rows = notes(FILE, count, size)
    os.truncate(FILE, int(FILE.stat().st_size * kept))
    before = FILE.read_bytes()
    for line in ("status", "note x", "export -o good.jsonl", "verify"):
        done = shell(line)
        assert done.code == 3 and "cut short" in done.err
    good = Path("good.jsonl").read_bytes().splitlines(keepends=True)
    assert len(good) >= least and good == rows[: len(good)]
    assert f"from entry {len(good) + 1} on" in done.err
    assert FILE.read_bytes() == before
    assert shell("import good.jsonl -j new.journal --json").json["entries"] == len(good)


@pytest.mark.parametrize("size", [10, 80, 100, 4096])
def test_a_file_with_no_entry_left_says_so(shell, size):
    notes(FILE, 3)
    os.truncate(FILE, size)
    for line in ("verify", "export -o good.jsonl"):
        done = shell(line)
        assert done.code == 3 and " is lost" in done.err
    assert os.listdir() == [FILE.name]


def test_a_file_that_lacks_only_its_last_bytes_is_cut_short(shell):
    notes(FILE, 30)
    os.truncate(FILE, FILE.stat().st_size - 10)
    assert "cut short" in shell("note x").err


def test_one_changed_byte_in_an_entry_is_found(shell):
    rows = notes(FILE, 30)
    FILE.write_bytes(FILE.read_bytes().replace(b'"text":"note 20 ', b'"text":"note 2O '))
    assert "Entry 20 was changed" in shell("verify").err
    done = shell("export")
    assert (done.code, done.out.encode()) == (3, b"".join(rows[:19]))


def test_no_changed_byte_in_a_pages_head_makes_an_export_quietly_short(shell):
    whole = b"".join(notes(FILE, 30))
    sound = FILE.read_bytes()
    for at in (page + n for page in range(4096, len(sound), 4096) for n in (0, 4, 9, 11)):
        FILE.write_bytes(sound[:at] + bytes([sound[at] ^ 2]) + sound[at + 1 :])
        done = shell("export")
        assert whole.startswith(done.out.encode()), at
        assert done.code == 3 or (done.code, done.out.encode()) == (0, whole), at


@pytest.mark.parametrize("spoilt", ["a column's name", "the index"])
def test_damage_around_the_entries_costs_none_of_them(shell, spoilt):
    whole = b"".join(notes(FILE, 30))
    campaign_id = shell("campaigns --json").json[0]["id"].encode()
    data = bytearray(FILE.read_bytes())
    index_page = 2 * 4096, 3 * 4096
    at = (
        data.rindex(campaign_id, *index_page)
        if spoilt == "the index"
        else data.index(b"state BLOB, PRIMARY")
    )
    data[at] += 1
    FILE.write_bytes(data)
    done = shell("export")
    assert (done.code, done.out.encode()) == (3, whole)
    assert "is damaged" in done.err


@pytest.mark.parametrize(
    ("locked", "mode", "told"),
    [("shelf/j", 0o444, "the file is read-only"), ("shelf", 0o555, "its folder is read-only")],
)
def test_a_read_only_journal_can_be_read_and_copied(shell, locked, mode, told):
    os.mkdir("shelf")
    rows = notes("shelf/j", 3)
    os.chmod(locked, mode)
    done = unprivileged("note", "x", "-j", "shelf/j")
    assert done.code == 3 and told in done.err
    assert unprivileged("export", "-j", "shelf/j") == (0, b"".join(rows).decode(), "")
    assert unprivileged("backup", "copy", "-j", "shelf/j").code == 0
    assert os.listdir("shelf") == ["j"]
    os.chmod(locked, 0o755)
    os.chmod("copy", 0o444)
    assert unprivileged("verify", "--json", "-j", "copy").json["entries"] == 3


def test_nothing_is_started_in_a_read_only_folder():
    os.mkdir("shelf", 0o555)
    done = unprivileged("init", "New", "-j", "shelf/j")
    assert done.code == 3 and "its folder is read-only" in done.err


def test_a_read_only_link_to_a_journal_in_use_shows_its_latest_entries(given):
    given("init Linked", "real.journal").play("note fresh")
    FILE.symlink_to("real.journal")
    os.chmod("real.journal", 0o444)
    assert unprivileged("receipt", "--json").json["entries"] == 2


@pytest.fixture
def cramped(tmp_path):
    """`cramped(room, *words)` runs a command on a journal of 3 entries in disk/, short of room."""
    disk = tmp_path / "disk"
    disk.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=512k", "tmpfs", disk]
    mounted = os.geteuid() == 0 and not subprocess.run(mount, capture_output=True).returncode

    def run(room, *words):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

        if not mounted:
            return installed(*words, cwd=".", preexec_fn=limit)
        filler = disk / "filler"
        with suppress(OSError):
            filler.write_bytes(bytes(shutil.disk_usage(disk).free - room))
        try:
            return installed(*words, cwd=".")
        finally:
            filler.unlink()

    try:
        notes(disk / "j", 3)
        yield run
    finally:
        if mounted:
            subprocess.run(["umount", disk], check=True)


@pytest.mark.parametrize("room", [0, 40_000])
def test_a_full_disk_records_nothing_and_loses_nothing(cramped, shell, room):
    export = shell("export -j disk/j").out
    done = cramped(room, "note", "x" * 20_000, "-j", "disk/j")
    assert done.code == 3 and "disk is full" in done.err
    assert cramped(room, "export", "-j", "disk/j") == (0, export, "")
    assert shell("note room --json -j disk/j").json["seq"] == 4
    assert shell("verify -j disk/j").code == 0


def test_a_full_disk_is_left_with_no_half_written_file(cramped):
    export = saved(notes("big.journal", 10, 20_000))
    for words in (
        ("import", export, "-j", "disk/new"),
        ("backup", "disk/new", "-j", "big.journal"),
        ("export", "-o", "disk/new", "-j", "big.journal"),
    ):
        done = cramped(100_000, *words)
        assert done.code == 3 and "could not be written" in done.err and "disk/new" in done.err
        assert os.listdir("disk") == ["j"]


@pytest.mark.parametrize("line", ["export -o out", "backup out", "tables out", "init New -j out"])
def test_a_file_is_synced_before_it_is_named_and_its_folder_after(shell, monkeypatch, line):
    notes(FILE, 3)
    synced = []
    monkeypatch.setattr(
        os, "fsync", lambda file: synced.append((os.fstat(file).st_ino, os.path.exists("out")))
    )
    assert shell(line).code == 0
    assert synced[-2:] == [(os.stat("out").st_ino, False), (os.stat(".").st_ino, True)]


def test_a_commit_waits_until_its_journal_is_deleted_on_the_disk():
    notes(FILE, 3)
    with Store(FILE) as store:
        asked = [
            store._backend._query(f"PRAGMA {name}") for name in ("journal_mode", "synchronous")
        ]
    assert asked == [[("delete",)], [(3,)]]


def test_macos_is_told_to_empty_the_drives_cache(monkeypatch):
    notes(FILE, 3)
    with Store(FILE) as store:
        assert store._backend._query("PRAGMA fullfsync") == [(1,)]
    asked = []
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr("fcntl.F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr("fcntl.fcntl", lambda file, request: asked.append(request))
    files.sync(FILE)
    assert asked == [51]


def test_a_killed_commands_scratch_file_is_cleared_and_a_live_ones_is_not(shell):
    notes(FILE, 3)
    program = """import pathlib, journal.files
with journal.files.beside(pathlib.Path("out")) as draft:
    draft.write_text("half")
    input(f"{draft}\\n")"""
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", program], text=True, **pipes) as writer:
        draft = Path(writer.stdout.readline().strip())
        assert shell("export -o out").code == 0 and draft.read_text() == "half"
        writer.kill()
    assert shell("export -o out").code == 0
    assert sorted(os.listdir()) == [FILE.name, "out"]


@pytest.mark.parametrize("cause", ["an empty file", "no hard links"])
def test_only_one_of_two_new_files_gets_the_name(monkeypatch, cause):
    def no_link(*paths):
        raise PermissionError

    if cause == "an empty file":
        FILE.touch()
    else:
        monkeypatch.setattr(os, "link", no_link)
    both, replace, placed = threading.Barrier(2), Path.replace, []

    def meeting(draft, path):
        with suppress(threading.BrokenBarrierError):
            both.wait(0.3)  # for the other to find the name free too, if it can
        return replace(draft, path)

    def start(name):
        Path(name).write_text(name)
        if files.place(Path(name), FILE):
            placed.append(name)

    monkeypatch.setattr(Path, "replace", meeting)
    racers = [threading.Thread(target=start, args=[name]) for name in "ab"]
    for step in (threading.Thread.start, threading.Thread.join):
        for racer in racers:
            step(racer)
    assert placed == [FILE.read_text()]


@pytest.mark.parametrize("place", [r"\\nas\games\j", "//nas/games/j", r"\\?\UNC\nas\games\j"])
def test_a_journal_on_a_windows_share_is_refused_plainly(monkeypatch, place):
    monkeypatch.setattr(sqlite_file, "real", PureWindowsPath)
    with pytest.raises(StorageError, match="network share"):
        Store(place, create=True)


def test_a_backup_may_go_to_a_windows_share():
    assert database_file.uri(PureWindowsPath(r"\\nas\games\j")) == "file:////nas/games/j"
    assert database_file.uri(PureWindowsPath(r"C:\games\j")) == "file:///C:/games/j"
