"""Listing a store's campaigns, and starting new ones."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from journal import SYSTEMS, Campaign, NotFound, Refused, StorageError, Store, Unusable
from journal.messages import tag_of
from journal.meta.commands import Init
from journal.rules.shared.commands import Rule
from journal.systems import rules_of
from journal.text import clean_name, fold
from service.dialogs.shared import OPEN_DEALING
from service.forms.models import Starter
from service.host.access import PlayExample
from service.systems import screens_of


class Listed(NamedTuple):
    id: str
    name: str
    system: str
    sessions: int = 0
    played: str = ""  # when, in ISO 8601; empty if the campaign cannot be read
    rehearsal: bool = False


class Listing(NamedTuple):
    campaigns: list[Listed]  # the one played last comes first
    nameless: bool  # there is also one whose very name cannot be read


def listing(store: Store) -> Listing:
    try:
        found = [
            _listed(campaign)
            for campaign in store.campaigns()
            if not store.settings(campaign.id).get("removed")
        ]
    except StorageError:
        return Listing([], nameless=True)
    found.sort(key=lambda listed: listed.played, reverse=True)
    return Listing(found, nameless=bool(found) and has_nameless(store))


def has_nameless(store: Store) -> bool:
    """Asked for a name that nothing has, a store owns up to the campaigns that it cannot read."""
    try:
        with suppress(NotFound):
            store.campaign("")
    except StorageError:
        return True
    return False


def _listed(campaign: Campaign) -> Listed:
    known = Listed(campaign.id, campaign.name, rules_of(campaign.system).title)
    with suppress(StorageError):
        known = known._replace(rehearsal=_is_rehearsal(campaign))
        for entry in campaign.entries(live=False, newest_first=True):
            # Merely opening a campaign may add the GM's seat, and that is not play.
            if not (entry.command and tag_of(entry.command).startswith("seat.")):
                return known._replace(sessions=entry.header.session, played=entry.header.at)
    return known


def _is_rehearsal(campaign: Campaign) -> bool:
    return isinstance(first := campaign.entry(1).command, Init) and first.rehearsal


def remove(store: Store, campaign: Campaign) -> None:
    """From the Host screen only, since the store never deletes an entry."""
    if not _is_rehearsal(campaign):
        raise Refused("Only a rehearsal can be removed.")
    store.keep_setting(campaign.id, "removed", "yes")


def named(store: Store, name: str) -> Campaign | None:
    return next((found for found in store.campaigns() if fold(found.name) == fold(name)), None)


def start(store: Store, name: str, system: str, options: Mapping[str, str], key: str) -> Campaign:
    """A new campaign, with those of the options and starters that its system has."""
    name = clean_name(name)
    _require_system(system)
    if earlier := _made_with(store, key):
        return earlier
    if twin := named(store, name):
        raise Refused(
            f"You have a campaign called {twin.name} already.",
            hint="choose another name",
            field="name",
        )

    options = {"pace": "auto", **options}

    def set_options(campaign: Campaign) -> None:
        for option in campaign.options():
            if options.get(option.name, option.default) != option.default:
                campaign.do(Rule(option.name, options[option.name]))
        for starter in starters_of(system):
            for command in starter.commands if options.get(starter.key) == "given" else ():
                campaign.do(command)

    return store.create(name, system, key=key, then=set_options)


def starters_of(system: str) -> list[Starter]:
    return [*screens_of(system).starters, OPEN_DEALING]


def example(store: Store, play: PlayExample, system: str, key: str) -> Campaign:
    _require_system(system)
    return _made_with(store, key) or play(store, system, key)


def _require_system(system: str) -> None:
    if system not in SYSTEMS:
        raise Unusable("Choose one of the games.", field="system")


def _made_with(store: Store, key: str) -> Campaign | None:
    for campaign in store.campaigns():
        with suppress(StorageError):
            if campaign.header(1).key == key:
                return campaign
    return None
