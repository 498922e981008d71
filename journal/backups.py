"""The dated backups that a server keeps beside a SQLite journal."""

import shutil
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from journal.errors import StorageError
from journal.store import Store

_STAMP = "%Y-%m-%d-%H%M%S"
_AT_AN_END = "-session-end"
_SPARE = 50 * 2**20  # bytes that stay free for play, besides as much again as the journal takes
_ALL_FOR, _WEEKS_FOR = timedelta(days=14), timedelta(days=90)


class Backup(NamedTuple):
    path: Path
    at: datetime  # on this computer's clock
    ends_session: bool
    size: int


def folder_of(journal: Path) -> Path:
    return journal.with_name(f"{journal.name}.backups")


def kept(journal: Path) -> list[Backup]:
    """The latest first. Other files in the folder are not ours, and are never deleted."""
    found = []
    for path in folder_of(journal).glob("*.journal"):
        with suppress(ValueError, OSError):
            at = datetime.strptime(path.stem.removesuffix(_AT_AN_END), _STAMP)
            found.append(Backup(path, at, path.stem.endswith(_AT_AN_END), path.stat().st_size))
    return sorted(found, key=lambda backup: backup.at, reverse=True)


def make(store: Store, now: datetime, *, ends_session: bool) -> None:
    """A backup gets its name only once it is verified, and only then are older ones thinned out."""
    assert store.path
    folder = folder_of(store.path)
    path = folder / f"{now:{_STAMP}}{_AT_AN_END * ends_session}.journal"
    unchecked = folder / "unchecked"
    try:
        folder.mkdir(0o700, exist_ok=True)
        unchecked.unlink(missing_ok=True)
        if shutil.disk_usage(folder).free < 2 * store.path.stat().st_size + _SPARE:
            raise StorageError(
                "The disk is nearly full, and play needs what is left.", hint="free some space"
            )
        try:
            store.backup(unchecked)
            with Store(unchecked) as copy:
                copy.verify_all()
            unchecked.replace(path)
        finally:
            unchecked.unlink(missing_ok=True)
        for old in needless(kept(store.path), now):
            old.path.unlink()
    except OSError as error:
        raise StorageError(f"{folder} cannot be written: {error.strerror}.") from None


def needless(backups: list[Backup], now: datetime) -> list[Backup]:
    """For two weeks, each day's last and each session's end stay. Then a week's last, and then a month's."""

    def period(backup: Backup) -> object:
        if now - backup.at < _ALL_FOR:
            return backup.at if backup.ends_session else backup.at.date()
        return f"{backup.at:%G week %V}" if now - backup.at < _WEEKS_FOR else f"{backup.at:%Y-%m}"

    last = {period(backup): backup for backup in reversed(backups)}
    return [backup for backup in backups if last[period(backup)] is not backup]
