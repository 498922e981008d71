"""A store of campaigns: opening, creating, importing and copying them."""

import os
import re
from bisect import bisect
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Self

from journal import backends, files
from journal.audience import GM
from journal.audit import exports
from journal.audit.verification import Progress, chained
from journal.backends.backend import LostRace
from journal.campaign import Campaign
from journal.errors import Damaged, JournalError, NotFound, Refused, StorageError, Unusable
from journal.log import chain, entries
from journal.log.codec import codec_for, creation_of
from journal.log.stream import Stream
from journal.log.writer import Writer
from journal.meta import tokens
from journal.rules.engine.copying import by_name
from journal.rules.shared.events import CampaignCreated, CastCopied
from journal.systems import SYSTEMS
from journal.text import LONGEST_NAME, clean_name, fold, listed, pick, suggest

Location = str | os.PathLike[str]


class Store:
    """A SQLite file or a PostgreSQL database that holds campaigns. Close it when done.

    With `create`, it need not exist yet; it comes to exist with its first campaign. With
    `salvage`, the message of a `Damaged` that named no entry, a damaged file is opened for
    `verify` and `export` alone. An export opens too, to be read by whoever it was made for.
    """

    def __init__(self, location: Location, *, create: bool = False, salvage: str = "") -> None:
        self._backend = backends.connect(location, create=create, salvage=salvage)
        self._location = location
        self.label = self._backend.label
        self.path = self._backend.path
        self.is_export = self._backend.is_export

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *raised: object) -> None:
        self.close()

    def __contains__(self, campaign_id: str) -> bool:
        return campaign_id.isalnum() and self._backend.length(campaign_id) > 0

    def __reduce__(self) -> tuple[type["Store"], tuple[Location]]:
        """Another process opens the same place for itself."""
        return Store, (self.path or self._location,)

    def close(self) -> None:
        self._backend.close()

    def campaigns(self) -> list[Campaign]:
        """All of them, by name. One that cannot be read hides no others."""
        return self._survey()[0]

    def campaign(self, name: str | None = None) -> Campaign:
        """The campaign with this name or id; without one, the only campaign."""
        if name and name in self:
            return self._campaign(name)
        campaigns, failure = self._survey()
        names = [found.name for found in campaigns]
        if failure and fold(name or "") not in map(fold, names):
            # The one that cannot be read may be the one that is meant.
            failure.hint = (
                f"{failure.hint}. The store's other campaigns open by their full names, with "
                f"--campaign: {listed(names, most=10)}"
            )
            raise failure
        start = 'start one with `journal init "Campaign name"`'
        if not campaigns:
            raise StorageError(f"There is no campaign in {self.label}.", hint=start)
        if name is not None:
            try:
                return pick(name, ((found.name, found) for found in campaigns), "campaign")
            except Refused as error:
                raise NotFound(error.message, hint=error.hint) from None
        if len(campaigns) > 1:
            raise Unusable(
                f"{self.label} holds several campaigns: {listed(names, most=10)}.",
                hint="choose one with --campaign NAME or JOURNAL_CAMPAIGN",
            )
        return campaigns[0]

    def create(
        self,
        name: str,
        system: str = SYSTEMS[0],
        *,
        seed: int | None = None,
        key: str | None = None,
        then: Callable[[Campaign], object] | None = None,
    ) -> Campaign:
        """Start a campaign. What `then` gives is recorded with entry 1, all or none."""
        return self._create(name, system, seed, key, then)

    def rehearse(self, campaign: Campaign, *, key: str | None = None) -> Campaign:
        """Start a scratch campaign here, with another's cast and options and shuffles of its own."""
        cast = CastCopied(by_name(campaign.bare_state()))
        held = self.campaigns()
        if earlier := next((c for c in held if c._writer.was_created_with(key)), None):
            return earlier
        taken = {fold(found.name) for found in held}
        stem = re.sub(r" \(rehearsal( \d+)?\)$", "", campaign.name)[: LONGEST_NAME - 17].rstrip()
        names = (f"{stem} (rehearsal{f' {n}' * (n > 1)})" for n in count(1))
        name = next(name for name in names if fold(name) not in taken)
        return self._create(name, campaign.system, None, key, None, cast)

    def settings(self, campaign_id: str = "") -> dict[str, str]:
        """What the host has set for a campaign, or for the store. No export or backup holds it."""
        return self._backend.settings(campaign_id)

    def keep_setting(
        self, campaign_id: str, name: str, value: str, if_was: str | None = None
    ) -> None:
        self._backend.keep_setting(campaign_id, name, value, if_was)

    def _create(
        self,
        name: str,
        system: str,
        seed: int | None,
        key: str | None,
        then: Callable[[Campaign], object] | None,
        cast: CastCopied | None = None,
    ) -> Campaign:
        name = clean_name(name)
        if system not in SYSTEMS:
            raise Unusable(
                f"There is no rule system called {system!r}.",
                hint=suggest(system, SYSTEMS) or f"choose {listed(SYSTEMS, 'or')}",
            )
        created = CampaignCreated(os.urandom(8).hex(), name, system, seeded=seed is not None)
        writer = self._writer(created)
        campaign = Campaign(writer, created)

        def start() -> None:
            writer.stream.others = self._require_free(name)
            writer.create(created, seed, cast)
            if then:
                then(campaign)

        try:
            writer.write(start, GM, key)
        except Refused:
            twin = self._named(name)
            if twin and twin._writer.was_created_with(key):
                return twin
            raise
        return campaign

    def import_file(self, path: Location, progress: Progress | None = None) -> Campaign:
        """Verify a whole export and add it, or the part of it that this store lacks."""
        verifier, rows, snapshots = exports.verified(path, None, progress)
        created = verifier.created
        if verifier.withheld:
            raise Unusable(
                f"{path} is a player's export: parts of it are withheld, so it cannot be played on.",
                hint="`journal verify FILE` checks it; the GM's export can be imported",
            )
        for index, record in enumerate(chained(rows)):
            rows[index] = record.row()  # without any spacing around the parts; in place, for memory
        while True:
            held, others = self._backend.length(created.id), None
            if not held:
                others = self._require_free(created.name)
            elif held >= len(rows) or self._backend.rows(created.id, held, held) != [
                (held, rows[held - 1])
            ]:
                raise Refused(
                    f"{created.name} is in {self.label} already, and this export does not extend it.",
                    hint="import it into a new journal with -j PATH",
                )
            try:
                self._backend.append(
                    created.id, held + 1, rows[held:], others, rows[held - 1] if held else None
                )
            except LostRace:
                continue
            with suppress(StorageError):  # the entries are safe, and these are only a cache
                self._backend.keep_snapshots(created.id, snapshots)
            return self._campaign(created.id)

    def backup(self, path: Location) -> None:
        """Copy every campaign to a new SQLite file, safely, even while others are writing."""
        self._backend.backup(Path(path))

    @staticmethod
    def restore(backup: Location, location: Location) -> Path | None:
        """Verify a backup, and put a copy of it in the place of a journal file.

        What was there is kept under another name, which is returned. A store that has that file
        open refuses all work from then on.
        """
        from journal.backends import restoring

        with _restorable(backup, os.fspath(location)) as (draft, path):
            return restoring.swap(draft, path, os.fspath(location))

    def go_back_to(self, backup: Location) -> Path:
        """The same for this open store, which goes on with what the backup holds."""
        from journal.backends import restoring, sqlite

        with _restorable(backup, os.fspath(self._location)) as (draft, path):
            assert isinstance(self._backend, sqlite.SQLiteBackend)
            self._backend.take_on(draft, kept := Path(restoring.name_to_keep(path)))
            return kept

    def dropped_by(self, backup: Location) -> dict[str, range]:
        """By campaign, the entries that a backup lacks, and that a restore would drop."""
        with Store(backup) as other:
            found = (
                (c.name, range(self._shared(other, c.id) + 1, len(c) + 1)) for c in self.campaigns()
            )
            return {name: lacking for name, lacking in found if lacking}

    def _shared(self, other: "Store", stream: str) -> int:
        """How many of a campaign's entries both stores have."""
        ours, theirs = self._backend, other._backend
        both = range(1, min(ours.length(stream), theirs.length(stream)) + 1)
        return bisect(
            both, False, key=lambda n: ours.rows(stream, n, n) != theirs.rows(stream, n, n)
        )

    def _hand_down(self, heir: "Store") -> None:
        """The settings, and the links of the seats that stand in both."""
        for stream in ("", *heir._backend.streams()):
            for name, value in self.settings(stream).items():
                heir.keep_setting(stream, name, value)
        for campaign in self.campaigns():
            with suppress(StorageError):  # nobody can tell which of its seats were revoked
                shared = self._shared(heir, campaign.id)
                standing = {seat.id for seat in campaign.seats() if seat.id <= shared}
                for token, seat in self._backend.tokens(campaign.id):
                    if seat in standing:
                        heir._backend.keep_token(token, campaign.id, seat)

    def verify_all(self) -> None:
        campaigns, failure = self._survey()
        if failure:
            raise failure
        for campaign in campaigns:
            campaign.verify()

    def seat_of(self, token: str) -> tuple[str, int] | None:
        """The campaign id and seat id that a token was made for; the seat may be revoked."""
        found = tokens.made_for(self._backend, token)
        if found is None or self._backend.length(found[0]) < found[1]:
            return None
        return found if tokens.fits(token, self._campaign(found[0]).entry(found[1])) else None

    def watch(self, stopped: Callable[[], bool]) -> Iterator[list[str] | None]:
        """Yield the ids of campaigns as they grow, after a first None that stands for all."""
        return (None if grown is None else list(grown) for grown in self.watch_lengths(stopped))

    def watch_lengths(self, stopped: Callable[[], bool]) -> Iterator[dict[str, int | None] | None]:
        """The same, with each campaign's new length; or None, if the store was put back."""
        position = None
        for _ in self._backend.changes(stopped):
            while True:
                was, (position, grown) = position, self._backend.grown(position)
                if was is not None and not grown:
                    break
                yield None if was is None else grown

    def _survey(self) -> tuple[list[Campaign], StorageError | None]:
        """The campaigns that can be read, and why another cannot."""
        found, failure = [], None
        for stream in self._backend.streams():
            try:
                found.append(self._campaign(stream))
            except StorageError as error:
                failure = error
        if failure and not found:
            raise failure
        return sorted(found, key=lambda campaign: fold(campaign.name)), failure

    def _named(self, name: str) -> Campaign | None:
        return next((c for c in self.campaigns() if fold(c.name) == fold(name)), None)

    def _require_free(self, name: str) -> int:
        """Returns how many campaigns there are: while that number holds, the name is still free."""
        others = len(self._backend.streams())
        if twin := self._named(name):
            raise Refused(
                f"{self.label} already holds a campaign called {twin.name}.",
                hint="carry on with `journal status`, or choose another name or journal",
            )
        return others

    def _campaign(self, stream: str) -> Campaign:
        rows = self._backend.rows(stream, 1, 1)
        if not rows:
            raise Damaged("Entry 1 is missing.", entry=1, hint="restore a backup or an export")
        created = creation_of(entries.read(rows[0][1], 1, chain.START, abridged=self.is_export))
        if created.id != stream:
            self._backend.inspect()  # a damaged index is the likelier cause
            raise Damaged("Entry 1 belongs to another campaign.", entry=1)
        return Campaign(self._writer(created), created, self._backend.reader)

    def _writer(self, created: CampaignCreated) -> Writer:
        codec = codec_for(created.system)
        if not self._backend.reader.gm:
            from journal.log.seen import SeenCodec

            codec = SeenCodec(codec)
        return Writer(Stream(self._backend, created.id, codec))


@contextmanager
def _restorable(backup: Location, label: str) -> Iterator[tuple[Path, Path]]:
    """A verified copy of a backup, with the journal's links and settings; and the journal's path."""
    from journal.backends import restoring, sqlite_file

    path = restoring.target(label, os.fspath(backup))
    try:
        with Store(backup) as source, files.beside(path) as draft:
            source.backup(draft)
            with Store(draft) as copy:
                copy.verify_all()
                with suppress(JournalError), Store(path) as old:  # it may be lost or damaged
                    old._hand_down(copy)
            yield draft, path
    except Damaged as error:
        raise Damaged(
            f"The backup is not sound, so {label} was left as it is. {error.message}",
            entry=error.entry,
            hint=f"try another backup, or look at this one: `journal verify -j {backup}`",
        ) from error
    except OSError as error:
        raise sqlite_file.explain(error, path, label) from error
