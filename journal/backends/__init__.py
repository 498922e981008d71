"""Where rows are kept. This package is the only code that imports eventsourcing."""

import os
import re

from journal.backends.backend import Backend
from journal.errors import StorageError
from journal.export_file import is_export

# Ways to name a database that are not its URL. They may hold a password, so they are never shown.
_LOGIN = re.compile(
    r"""^\s*(host|hostaddr|port|dbname|user|service)\s*=
    | \b(password|pwd)\s*=
    | ^\W*postgres(ql)?:
    | ^[^/\\:]+:(?![/\\]).*@""",
    re.IGNORECASE | re.VERBOSE,
)


def connect(location: str | os.PathLike[str], *, create: bool, salvage: str = "") -> Backend:
    """The backend for a path or a PostgreSQL URL. Nothing is created before the first append."""
    location = os.fspath(location)
    if not location.startswith(("postgresql://", "postgres://")):
        if _LOGIN.search(location) and not os.path.exists(location):
            raise StorageError(
                "The journal's place looks like a database login, but is not a PostgreSQL URL.",
                hint="write postgresql://USER:PASSWORD@HOST:PORT/DATABASE",
            )
        if "://" in location:
            raise StorageError(
                f"A journal cannot be kept at a {location.partition('://')[0]}:// address.",
                hint="give a file's path, or a postgresql:// URL",
            )
        if salvage:
            from journal.backends.salvage import SalvagedBackend

            return SalvagedBackend(location, salvage)
        if is_export(location):
            from journal.backends.export import ExportBackend

            return ExportBackend(location)
        from journal.backends.sqlite import SQLiteBackend

        return SQLiteBackend(location, create=create)
    try:
        from journal.backends.postgres import PostgresBackend
    except ImportError as error:
        raise StorageError(
            "PostgreSQL support is not installed, or is too old.",
            hint="in the project's clone, install again with the extra, in the way that you did "
            'before: `pipx install --force ".[postgres]"`, `uv tool install --force ".[postgres]"` '
            'or `pip install ".[postgres]"`. Without a clone, write '
            '"ttrpg-journal[postgres] @ git+URL" in place of ".[postgres]"',
        ) from error
    return PostgresBackend(location, create=create)
