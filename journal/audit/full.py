"""The full audit: every command is given again, and must lead to the entries that are recorded."""

from collections.abc import Sequence
from functools import partial

from journal.audience import EVERYONE, GM, SEALED, Audience, Viewer, narrowest
from journal.audit import first_format
from journal.audit.auditor import Auditor
from journal.errors import MISFITS, Refused, Unusable
from journal.log import entries, history
from journal.log.entries import BY_HAND, Emitted, Marks, Record
from journal.log.writer import Writer, init_for
from journal.messages import Command, Event, tag_of
from journal.meta import commands as c
from journal.meta.events import SecretSealed
from journal.meta.notebook import links
from journal.rules.engine import differences
from journal.rules.shared.events import CampaignCreated, CastCopied, SecretDrawn
from journal.rules.shared.state import State


class _CutShort(Exception):
    """The rules give an entry that the record lacks."""


class FullAudit(Auditor):
    def check(self, record: Record) -> None:
        header, stream = record.header, self.stream
        if header.seq == 1:
            self._check_the_first(record)
            return
        command, trouble = self.codec.command(record), None
        try:
            if header.amends:
                trouble = self._stray(record)
            elif header.automatic:
                trouble = "It is marked as automatic, and no such step was due."
            else:
                _Rerun(self, header.format).give(command, header.by)
        except _CutShort:
            self.outcome.find(header.seq, "Entries that this one must lead to are missing.")
        except (Refused, Unusable) as refusal:
            trouble = f"The rules refuse this move: {refusal.message}"
            if header.format == 1 and first_format.had_looser_names(command):
                self.note_correction(header.seq, "a name can no longer hold invisible characters")
                trouble = None
        except MISFITS:
            if stream.upcoming() is not record:
                raise
            trouble = "It cannot be decided again from the play before it."
        if stream.upcoming() is record:
            if trouble:
                self.outcome.find(header.seq, trouble)
            self.go_past(record, list(self.codec.events(record)))

    def expect(
        self,
        command: Command,
        emitted: Sequence[Emitted],
        actor: Viewer,
        *,
        amends: int = 0,
        marks: Marks = BY_HAND,
        command_for: Audience | None = None,
        state: State | None = None,
    ) -> Record:
        """Hold the upcoming entry to what a writer would append, and go past it."""
        if (record := self.stream.upcoming()) is None:
            raise _CutShort
        header, recorded = record.header, self.codec.emitted(record)
        if header.format >= 3:
            emitted, narrowed = links.addressed(self.states, command, emitted, actor)
            command_for = command_for or narrowed
        due = [each for each in emitted if each[1].since <= header.format]
        events = [event for _, event in recorded]
        audiences = [audience for audience, _ in entries.runs(due, header.format)]
        if recorded != due:
            self.outcome.find(header.seq, self._difference(events, [event for _, event in due]))
        elif header.audiences != (command_for or narrowest(audiences), *audiences):
            self.outcome.find(header.seq, _WRONGLY_SHOWN)
        elif (
            header.by,
            header.amends,
            self.codec.command(record),
            header.inserted,
            header.automatic,
        ) != (actor, amends, command, marks.inserted, marks.automatic):
            self.outcome.find(header.seq, "It is not the move that the entries before it lead to.")
        self.check_header(record, events)
        self.outcome.counts.update(map(tag_of, events))
        # An older format did not record all that can be told of an entry today.
        implied = [event for _, event in emitted if event.since > header.format]
        self.go_past(record, events + implied, state if recorded == due else None)
        return record

    def note_correction(self, seq: int, rule: str) -> None:
        text = f"It was decided under a rule that has since been corrected: {rule}."
        self.outcome.remarks.append((seq, text, "rule"))

    def _difference(self, recorded: list[Event], due: list[Event]) -> str:
        words = partial(self.in_words, self.names())
        return differences.between_lists(recorded, due, words) or _WRONGLY_SHOWN

    def _stray(self, record: Record) -> str | None:
        """A stand-in that nothing asked for. After a finding, its amendment may have been cut short."""
        self.check_header(record, list(self.codec.events(record)))
        findings = self.outcome.findings
        if findings and (self.stream.last.amends or findings[-1].entry == len(self.stream)):
            return None
        return f"It stands for entry {record.header.amends}, and no amendment asked for that."

    def _check_the_first(self, record: Record) -> None:
        created, *sealed = self.codec.events(record)
        assert isinstance(created, CampaignCreated)
        kinds = (SecretDrawn, CastCopied)
        sealed = [v for v, kind in zip(sealed, kinds, strict=False) if isinstance(v, kind)]
        command = init_for(created, sealed)
        if record.header.format == 1:
            command = c.Init(created.name, created.system)
        if self.codec.command(record) != command:
            self.outcome.find(1, "The campaign does not start as its first command says.")
        emitted: list[Emitted] = [(EVERYONE, created), *((SEALED, event) for event in sealed)]
        self.expect(self.codec.command(record), emitted, GM)


_WRONGLY_SHOWN = "Something in it is shown to others than the rules say."


class _Rerun(Writer):
    """A writer that compares where another would append."""

    def __init__(self, audit: FullAudit, format: int) -> None:
        self.stream, self.states = audit.stream, audit.states
        self._audit, self.format, self._needs_head = audit, format, False

    def give(self, command: Command, actor: Viewer) -> None:
        context = self._context(actor)
        if not (self.format == 1 and actor.gm and first_format.give(context, command, self._play)):
            super().give(command, actor)

    def _play(
        self, command: Command, actor: Viewer, amends: int = 0, *, automatic: bool = False
    ) -> list[Emitted]:
        stream, occasion = self.stream, self._occasion(actor)._replace(automatic=automatic)
        if self.format == 1:
            origin = history.original(stream.header, stream.header(amends)).seq if amends else 0
            seq, origin = occasion.origin, origin or occasion.origin
            occasion = occasion._replace(origin=origin, seq=seq, kept=True, counts_actions=True)
            occasion = occasion._replace(seated=frozenset) if amends else occasion
        draft = stream.codec.system.decide(self.states.take(stream.last.head), command, occasion)
        record = self._audit.expect(
            command,
            draft.emitted,
            actor,
            amends=amends,
            marks=Marks(automatic=automatic),
            state=draft.state,
        )
        for rule in dict.fromkeys(draft.corrections):
            self._audit.note_correction(record.header.seq, rule)
        return draft.emitted

    def _add(
        self,
        command: Command,
        emitted: Sequence[Emitted],
        actor: Viewer,
        *,
        amends: int = 0,
        marks: Marks = BY_HAND,
        command_for: Audience | None = None,
    ) -> Record:
        return self._audit.expect(
            command, emitted, actor, amends=amends, marks=marks, command_for=command_for
        )

    def _sets_the_pace_going(self, command: Command) -> bool:
        upcoming = self._audit.stream.upcoming()
        return not (upcoming and upcoming.header.joined) and super()._sets_the_pace_going(command)

    def _new_secret(self) -> str:
        record = self._audit.stream.upcoming()
        events = self.stream.codec.events(record) if record else ()
        return next((event.secret for event in events if isinstance(event, SecretSealed)), "")
