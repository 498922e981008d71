import os
import socket
import sys

import psycopg
import pytest

from journal import StorageError, Store
from journal.rules.shared.commands import Note
from tests.journal.tampering import database, notes
from tests.postgres import PASSWORD


def test_a_bad_login_gives_its_cause_and_never_the_password(postgres, shell):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        nobody = postgres.url().replace(str(postgres.port), str(closed.getsockname()[1]))
        for url, cause in {
            postgres.url().replace(PASSWORD, "s3cret-but-wrong"): "password authentication failed",
            postgres.url("absent"): 'database "absent" does not exist',
            nobody: "refused",
        }.items():
            done = shell("status -j", url)
            assert done.code == 3 and cause in done.err
            assert "s3cret" not in done.out + done.err


@pytest.mark.parametrize("password", ["s3cret/s3cret", "s3cret@s3cret", "s3cret%zz", "1/s3cret"])
def test_a_password_that_was_not_encoded_is_not_taken_for_an_address(shell, monkeypatch, password):
    monkeypatch.setattr(psycopg, "connect", lambda **login: pytest.fail("it tried to connect"))
    done = shell("status -j", f"postgresql://journal:{password}@127.0.0.1/games")
    assert done.code == 3 and "percent-encoded" in done.err and "s3cret" not in done.err


def test_reading_creates_nothing_and_other_tables_are_left_alone(postgres, shell):
    url = postgres.new_database()
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute("CREATE TABLE stored_events AS SELECT 'theirs' AS owner")
        assert "There is no journal" in shell("status -j", url).err
        assert connection.execute("SELECT to_regnamespace('journal')").fetchone() == (None,)
        assert len(notes(url, 3)) == 3
        assert connection.execute("SELECT * FROM public.stored_events").fetchall() == [("theirs",)]


@pytest.mark.parametrize(
    "login",
    [
        "host=127.0.0.1 dbname=games password=s3cret",
        "password = 's3cret://' host=127.0.0.1",
        "Server=127.0.0.1;Password=s3cret",
        "journal:s3cret@127.0.0.1/games",
        "postgresql:/journal:s3cret@127.0.0.1/games",
        "postgresql://127.0.0.1/games&password=s3cret",
    ],
)
def test_a_login_that_is_not_a_url_is_neither_shown_nor_taken_for_a_file(shell, monkeypatch, login):
    monkeypatch.setattr(psycopg, "connect", lambda **login: pytest.fail("it tried to connect"))
    for line in ("status -j", "init Game -j", "verify --json -j"):
        done = shell(line, login)
        assert done.code == 3 and "postgresql://USER" in done.out + done.err
        assert "s3cret" not in done.out + done.err
    assert os.listdir() == []


@pytest.mark.parametrize("name", ["me@home.journal", "./host=me.journal", "at 20:00.journal"])
def test_a_file_may_have_an_odd_name(shell, name):
    assert shell("init Game -j", name).code == 0


def test_without_the_extra_the_hint_suits_each_installer(shell, monkeypatch):
    monkeypatch.setitem(sys.modules, "journal.backends.postgres", None)
    said = " ".join(shell("status -j postgresql://127.0.0.1/games").err.split())
    for way in ('pipx install --force ".[postgres]"', "uv tool install", "[postgres] @ git+"):
        assert way in said


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_a_database_may_have_any_encoding(postgres, shell, encoding):
    url = postgres.new_database(f"ENCODING {encoding} LOCALE 'C' TEMPLATE template0")
    for line in ("init 东京", "note Żółć", "seat add Łucja", "verify"):
        assert shell(f"{line} -j", url).code == 0
    assert "Żółć" in shell("log -j", url).out


def test_a_lock_is_waited_for_once_and_named(postgres, monkeypatch):
    monkeypatch.setattr("journal.backends.postgres._LOCK_SECONDS", 0.1)
    url, log = postgres.new_database(), postgres.folder / "log"
    notes(url, 3)
    with Store(url) as store, database(url) as sql:
        campaign, before = store.campaign(), log.read_text().count("lock timeout")
        sql("BEGIN; LOCK stored_events IN SHARE MODE")
        with pytest.raises(StorageError, match="held a lock") as raised:
            campaign.do(Note("kept waiting"))
        assert "password" not in str(raised.value)
        assert log.read_text().count("lock timeout") == before + 1
        sql("ROLLBACK")
        assert campaign.do(Note("let in")).seq == 4


def test_a_read_only_database_is_read_and_named(postgres, shell):
    url = postgres.new_database()
    notes(url, 3)
    url += "?options=-cdefault_transaction_read_only%3Don"
    assert shell("verify -j", url).code == 0
    said = shell("note more -j", url).err
    assert "read-only" in said and "password" not in said


def test_a_commit_waits_for_the_disk_even_where_the_default_is_not_to(postgres):
    url = postgres.new_database()
    notes(url, 3)
    with database(url) as sql:
        sql(
            "ALTER TABLE stored_events ADD waited text DEFAULT current_setting('synchronous_commit')"
        )
        with Store(f"{url}?options=-csynchronous_commit%3Doff") as store:
            store.campaign().do(Note("durable"))
        assert sql("SELECT DISTINCT waited FROM stored_events").fetchall() == [("on",)]
