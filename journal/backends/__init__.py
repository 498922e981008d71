"""Where rows are kept. This package is the only code that imports eventsourcing."""

import os

from journal.backends.backend import Backend
from journal.errors import StorageError


def connect(location: str | os.PathLike[str], *, create: bool, salvage: str = "") -> Backend:
    """The backend for a path or a PostgreSQL URL. Nothing is created before the first append."""
    location = os.fspath(location)
    if not location.startswith(("postgresql://", "postgres://")):
        if "://" in location:
            raise StorageError(
                f"A journal cannot be kept at a {location.partition('://')[0]}:// address.",
                hint="give a file's path, or a postgresql:// URL",
            )
        if salvage:
            from journal.backends.salvage import SalvagedBackend

            return SalvagedBackend(location, salvage)
        from journal.backends.sqlite import SQLiteBackend

        return SQLiteBackend(location, create=create)
    try:
        from journal.backends.postgres import PostgresBackend
    except ImportError as error:
        raise StorageError(
            "PostgreSQL support is not installed.",
            hint='install the extra from the project\'s folder: pip install ".[postgres]"',
        ) from error
    return PostgresBackend(location, create=create)
