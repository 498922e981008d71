"""A throwaway PostgreSQL on loopback, and fixtures for tests that run on both engines."""

import os
import shutil
import socket
import sqlite3
import subprocess
import tempfile
import time
import uuid
from contextlib import closing, contextmanager
from pathlib import Path

import psycopg
import pytest

PASSWORD = "s3cret-for-tests"


def missing(what):
    """A skipped test is a failure in CI."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    def __init__(self, programs, folder):
        self.programs, self.folder, self.port = programs, folder, free_port()
        # PostgreSQL refuses to run as root.
        self.user = ["runuser", "-u", "postgres", "--"] if os.geteuid() == 0 else []
        (folder / "password").write_text(PASSWORD)
        if self.user:
            shutil.chown(folder, "postgres")
        self.call(
            "initdb", "-U", "journal", "-A", "md5", "-E", "UTF8", "--no-sync", "--pwfile=password"
        )

    def call(self, program, *words):
        command = [*self.user, self.programs / program, "-D", "data", *words]
        subprocess.run(command, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder}"
        self.call("pg_ctl", "-w", "-l", "log", "-o", options, "start")

    def stop(self):
        self.call("pg_ctl", "-w", "-m", "fast", "stop")

    def url(self, database="postgres"):
        return f"postgresql://journal:{PASSWORD}@127.0.0.1:{self.port}/{database}"

    def new_database(self, options=""):
        name = f"test_{uuid.uuid4().hex}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} {options}")
        return self.url(name)

    def client(self, program, *words):
        subprocess.run([self.programs / program, *words], check=True)


def eventually(holds):
    for _ in range(600):
        if holds():
            return
        time.sleep(0.05)
    pytest.fail("it never came about")


@contextmanager
def pgbouncer(server):
    """The port of a PgBouncer in session mode, in front of `server`."""
    program = (
        shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer") or missing("PgBouncer")
    )
    port, folder = free_port(), server.folder
    (folder / "users").write_text(f'"journal" "{PASSWORD}"\n')
    (folder / "pgbouncer.ini").write_text(
        f"[databases]\n* = host=127.0.0.1 port={server.port}\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        "pool_mode = session\nauth_type = md5\nauth_file = users\n"
    )

    def listens():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    user = ["-u", "postgres"] if server.user else []
    with subprocess.Popen([program, "-q", *user, "pgbouncer.ini"], cwd=folder) as process:
        try:
            eventually(listens)
            yield port
        finally:
            process.kill()


@contextmanager
def running_postgres():
    found = [*Path("/usr/lib/postgresql").glob("*/bin/initdb"), shutil.which("initdb")]
    if not found[0]:
        missing("PostgreSQL")
    with tempfile.TemporaryDirectory(prefix="journal-pg-") as folder:
        server = Server(Path(found[0]).resolve().parent, Path(folder))
        server.start()
        try:
            yield server
        finally:
            server.stop()


@pytest.fixture(scope="session")
def postgres():
    with running_postgres() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgres"])
def location(request, tmp_path):
    """A place where there is no journal yet, on each engine in turn."""
    if request.param == "sqlite":
        return str(tmp_path / "campaign.journal")
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def copy(location, request, tmp_path):
    """`copy()` copies the store, and returns a function that puts that copy back."""
    path = tmp_path / "copy"

    def sqlite_backup(source, target):
        with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
            old.backup(new)

    def take():
        if "://" not in location:
            sqlite_backup(location, path)
            return lambda: sqlite_backup(path, location)
        client = request.getfixturevalue("postgres").client
        client("pg_dump", "-Fc", "--no-sync", "-f", path, location)
        return lambda *flags: client("pg_restore", *(flags or ["--clean"]), "-d", location, path)

    return take
