import socket

import psycopg
import pytest

from tests.journal.tampering import notes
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
