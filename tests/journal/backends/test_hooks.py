"""The backends override two private hooks of eventsourcing. Nothing else tells if they go unused."""

from unittest.mock import patch

from journal import Store
from journal.backends.postgres import _Recorder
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


def test_the_library_calls_our_hook_once_for_each_try_at_a_postgres_insert(postgres):
    with Store(postgres.new_database(), create=True) as store:
        campaign = store.create("Hooks")
        with watching(_Recorder, "_insert_events") as hook:
            campaign.do(Note("Recorded."))
    assert hook.call_count == 1
    assert next(hook.call_args.kwargs["tries"]) == 1
