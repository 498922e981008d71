"""Writing a file under a scratch name, so that it gets its own name only once it is whole.

A file is for its owner alone unless its writer says that it holds no secret. Until the file has
its name, the scratch folder keeps other users out.
"""

import errno
import os
import re
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_SCRATCH = re.compile(r"\.journal-[0-9a-f]{12}\.tmp(-wal|-shm|-journal)?")
_ABANDONED = 24 * 3600  # seconds, where no lock can tell whether its writer is alive


def file_mode(*, private: bool) -> int:
    return 0o600 if private else 0o666


def folder_mode(*, private: bool) -> int:
    return 0o700 if private else 0o777


@contextmanager
def beside(path: Path, *, private: bool = True) -> Iterator[Path]:
    """A scratch name, in a folder of its own next to `path` that is cleared away afterwards.

    The folder is locked meanwhile. So one that is not locked was left by a killed command.
    """
    _clear_abandoned(path.parent)
    while True:
        folder = path.with_name(f".journal-{os.urandom(6).hex()}.tmp")
        folder.mkdir(folder_mode(private=private))
        try:
            with locked(folder):
                if folder.exists():  # or another command cleared it before it was locked
                    yield folder / "draft"
                    return
        finally:
            _remove(folder)


@contextmanager
def replacing(path: Path, *, follow_link: bool, private: bool = True) -> Iterator[Path]:
    """A scratch name to write to. Unless that fails, the file takes the place of any at `path`."""
    path = Path(os.path.realpath(path)) if follow_link else path
    with beside(path, private=private) as draft:
        yield draft
        sync(draft)
        replace(draft, path, private=private)
        sync_folder(path.parent)


def replace(draft: Path, path: Path, *, private: bool) -> None:
    """Put a file in another's place, and let in no user whom the old file kept out."""
    narrow(draft, file_mode(private=private))
    with suppress(FileNotFoundError):
        narrow(draft, path.stat().st_mode | stat.S_IRWXU)
    draft.replace(path)


def narrow(path: Path, most: int) -> None:
    """Take away the permissions that are not in `most`."""
    with suppress(OSError):  # it is another user's, or its file system has no permissions
        if (mode := stat.S_IMODE(path.stat().st_mode)) & ~most:
            path.chmod(mode & most)


def keep_others_out(path: Path) -> None:
    """Leave a file to its owner; and to its group if that may write, which someone has chosen."""
    with suppress(OSError):
        narrow(path, 0o770 if path.stat().st_mode & stat.S_IWGRP else 0o700)


def place(draft: Path, path: Path) -> bool:
    """Give a finished, private file its name, unless something of value has that name."""
    narrow(draft, file_mode(private=True))
    sync(draft)
    path = Path(os.path.realpath(path))
    try:
        # On Windows a rename replaces nothing, and needs no hard links.
        (os.rename if sys.platform == "win32" else os.link)(draft, path)
    except OSError:
        # Taken, or a file system without hard links. Only one command at a time may find it free.
        with locked(path.parent):
            if path.exists() and path.stat().st_size:
                return False
            draft.replace(path)
    sync_folder(path.parent)
    return True


def sync(path: Path) -> None:
    """Wait until the file is on the disk. Not for a database in use: this drops its locks."""
    _sync(os.open(path, os.O_RDWR))


def sync_folder(folder: Path) -> None:
    """Wait until the folder's names are on the disk, where the system can do that."""
    with suppress(PermissionError):  # Windows opens no folder
        _sync(os.open(folder, os.O_RDONLY))


def _sync(descriptor: int) -> None:
    try:
        if sys.platform == "darwin":  # its fsync leaves the data in the drive's cache
            import fcntl

            with suppress(OSError):
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
                return
        os.fsync(descriptor)
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.ENOTSUP):
            raise
    finally:
        os.close(descriptor)


@contextmanager
def locked(folder: Path, *, wait: bool = True) -> Iterator[bool | None]:
    """Hold a lock on a folder. Yields whether it was free, or None where there are no locks."""
    descriptor = free = None
    try:
        if sys.platform != "win32":
            import fcntl

            with suppress(OSError):
                descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
                try:
                    fcntl.flock(descriptor, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
                    free = True
                except BlockingIOError:
                    free = False
        yield free
    finally:
        if descriptor is not None:
            os.close(descriptor)


def _clear_abandoned(parent: Path) -> None:
    with suppress(OSError):
        for name in filter(_SCRATCH.fullmatch, os.listdir(parent)):
            scratch = parent / name
            with suppress(OSError), locked(scratch, wait=False) as free:
                if free or (free is None and time.time() - scratch.stat().st_mtime > _ABANDONED):
                    _remove(scratch)


def _remove(scratch: Path) -> None:
    with suppress(OSError):
        if scratch.is_symlink():
            return
        if scratch.is_dir():
            import shutil

            shutil.rmtree(scratch, ignore_errors=True)
        else:
            scratch.unlink()
