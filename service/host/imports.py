"""Adding an uploaded export, journal or backup to the store.

The library's errors name paths and commands, so each is put in the Host screen's words here.
"""

from pathlib import Path
from typing import NamedTuple

from journal import Campaign, Damaged, JournalError, StorageError, Store, Unusable, verify_file
from journal.text import counted
from service.host.campaigns import has_nameless, named

_NOT_OURS = "This file is not a journal, a backup or an export of one. Choose another file."


class Outcome(NamedTuple):
    """What became of one campaign."""

    text: str
    good: bool = False


def import_upload(store: Store, path: Path) -> list[Outcome]:
    with path.open("rb") as file:
        is_database = file.read(15) == b"SQLite format 3"
    return _from_journal(store, path) if is_database else [_from_export(store, path, "This file")]


def _from_journal(store: Store, path: Path) -> list[Outcome]:
    try:
        source = Store(path)
    except StorageError as error:
        return [Outcome(_unreadable("This file", error) if type(error) is Damaged else _NOT_OURS)]
    with source:
        try:
            campaigns = source.campaigns()
        except StorageError as error:
            return [Outcome(_unreadable("This file", error))]
        outcomes = [_copy(store, each, path.with_name("export")) for each in campaigns]
        if has_nameless(source):
            outcomes.append(Outcome("A campaign in this file cannot be read, and was left out."))
    return outcomes


def _copy(store: Store, campaign: Campaign, scratch: Path) -> Outcome:
    subject = f"This copy of {campaign.name}"
    try:
        with scratch.open("wb") as file:
            file.writelines(campaign.export())
    except StorageError as error:
        return Outcome(_unreadable(subject, error))
    return _from_export(store, scratch, subject)


def _from_export(store: Store, path: Path, subject: str) -> Outcome:
    before = {campaign.id for campaign in store.campaigns()}
    try:
        campaign = store.import_file(path)
    except JournalError as error:
        return _why_not(store, path, subject, error)
    done = "was brought up to date" if campaign.id in before else "was added"
    size = counted(len(campaign), "entry", "entries")
    return Outcome(f"{campaign.name} {done}: {size}, all checked.", good=True)


def _why_not(store: Store, path: Path, subject: str, error: JournalError) -> Outcome:
    try:
        found = verify_file(path)
    except Unusable:
        return Outcome(_NOT_OURS)
    except StorageError as damage:
        return Outcome(_unreadable(subject, damage))
    if found.withheld:
        return Outcome(
            f"This is a player's copy of {found.campaign}, without the secrets, so it cannot be "
            "played on. Ask the GM for theirs."
        )
    if isinstance(error, StorageError):
        raise error  # the file is sound, so the fault is the store's
    twin, length = named(store, found.campaign), found.entries
    if twin and len(twin) >= length and found.receipt.endswith(twin.entry(length).hash):
        return Outcome(f"{twin.name} is here already, with all that this file holds.", good=True)
    return Outcome(
        f"You have a campaign called {found.campaign} already, and the one in this file went "
        "another way. Yours was left as it is."
    )


def _unreadable(subject: str, error: StorageError) -> str:
    if not isinstance(error, Damaged):
        return f"{subject} cannot be read. It may come from a newer version of journal."
    where = f" at entry {error.entry:,}" if error.entry else ""
    return f"{subject} is damaged{where}, so it was not added. Try another copy."
