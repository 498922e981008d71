"""A backend overrides a private hook of eventsourcing. Nothing else tells if it goes unused."""

from unittest.mock import patch

from journal import Store
from journal.backends.sqlite import _Pool
from journal.rules.commands import Note


def watching(kind, hook):
    return patch.object(kind, hook, autospec=True, side_effect=vars(kind)[hook])


def test_the_library_gets_its_sqlite_connections_from_our_hook():
    with Store("campaign.journal", create=True) as store:
        store.create("Hooks")
    with watching(_Pool, "_create_connection") as hook, Store("campaign.journal") as store:
        store.campaign().do(Note("Recorded."))
    assert hook.called
