"""A throwaway PostgreSQL on loopback, and fixtures for tests that run on both engines."""

import os
import shutil
import socket
import subprocess
import tempfile
import uuid
from contextlib import contextmanager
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

    def new_database(self):
        name = f"test_{uuid.uuid4().hex}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)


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
