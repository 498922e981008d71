"""The table's own words in the story: notes, whispers, handouts and threads."""

from collections.abc import Iterable

from journal import Entry
from journal.audience import EVERYONE
from journal.meta.events import NoteShared
from journal.meta.notebook.events import ThreadClosed, ThreadOpened
from journal.rules.shared.events import NoteAdded
from projections.recaps.model import Passage, PassageKind
from projections.recaps.telling.grammar import sentence
from projections.wording import links
from projections.wording.lines import Names, ended
from projections.wording.narration import speaker_of

THREAD_OPENS = "A thread opens"
SECRET_THREAD_OPENS = "A secret thread opens"


class Notes:
    def __init__(self, entries: Iterable[Entry], names: Names) -> None:
        self._names = names
        self._handed_out = {
            entry.reworded or event.text
            for entry in entries
            for event in entry.events
            if isinstance(event, NoteShared) and not entry.retracted
        }

    def passage(self, entry: Entry) -> Passage | None:
        if not entry.events or entry.retracted:
            return None
        secret = entry.audiences[0] != EVERYONE
        match event := entry.events[0]:
            case NoteAdded():
                return self._note(entry, event)
            case NoteShared():
                return _quoted(entry, "handout", event.text, "Handout")
            case ThreadOpened():
                label = SECRET_THREAD_OPENS if secret else THREAD_OPENS
                return _quoted(entry, "secret" if secret else "thread", event.text, label)
            case ThreadClosed():
                label = "A secret thread closes" if secret else "A thread closes"
                text = f"{ended(event.text)} {sentence(event.outcome)}" if event.outcome else None
                return _quoted(entry, "secret" if secret else "thread", text or event.text, label)
        return None

    def _note(self, entry: Entry, note: NoteAdded) -> Passage | None:
        speaker = speaker_of(entry, note, self._names)
        if note.to:  # told even if it is shared later: someone knew before the others
            label = f"Whispered to {self._names[note.to]} by {speaker}"
            return _quoted(entry, "secret", note.text, label)
        by = None if entry.header.by.gm else speaker
        if not note.secret:
            return _quoted(entry, "note", note.text, by)
        if (entry.reworded or note.text) in self._handed_out:
            return None  # it was only waiting to be shared
        return _quoted(entry, "secret", note.text, f"Secret, from {by}" if by else "Secret")


def _quoted(entry: Entry, kind: PassageKind, text: str, label: str | None) -> Passage:
    if entry.reworded:
        label = f"{label}, reworded" if label else "Reworded"
    text = links.readable(entry.reworded or text)
    return Passage(kind, text, label, entry=entry.seq, reworded=bool(entry.reworded))
