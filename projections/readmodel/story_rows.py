"""What each entry adds to the tables of `story.py`."""

from collections.abc import Iterator

from journal import Entry, Event
from journal.audience import EVERYONE
from journal.ids import ids_in
from journal.meta.events import NoteShared
from journal.meta.notebook import events as notebook
from journal.meta.notebook.index import Notebook
from journal.rules.shared import events as e
from projections.readmodel.schema import Row, spelt
from projections.readmodel.story import SHELVES
from projections.systems import ReadModel
from projections.wording.lines import Names, ended

# To be written down, changed on paper or whispered to is not to take part in a scene.
_PAPERWORK = (
    *(e.Added, e.Renamed, e.Retired, e.Recalled, e.Copied, e.NoteAdded, e.SheetChanged),
    *(e.WeaponRemoved, e.PossessionsSet, e.TagCounted, e.Untagged, e.SheetTouched),
)


def texts(entry: Entry, first_form: int, own: ReadModel, index: Notebook) -> Iterator[Row]:
    """Of a page, only the version that it shows now. Of the rest, all that is not taken back."""
    for number, (event, audience) in enumerate(zip(entry.events, entry.audiences, strict=True)):
        stands = not entry.retracted
        if isinstance(event, notebook.PageWritten):
            stands = event.page in index.latest and index.latest[event.page].entry == entry.seq
        if stands and (found := _text_in(event, entry, first_form, own)):
            kind, shelf, ref, text = found
            about = {"seq": entry.seq, "kind": kind, "ref": ref, "audience": spelt(audience)}
            yield "texts", {"id": SHELVES[shelf] | entry.seq << 20 | number, **about, "text": text}


def _text_in(
    event: Event, entry: Entry, first_form: int, own: ReadModel
) -> tuple[str, str, int, str] | None:
    match event:
        case e.NoteAdded():
            return "note", "told", first_form, entry.reworded or event.text
        case NoteShared():
            return "handout", "told", entry.seq, entry.reworded or event.text
        case e.SceneStarted(title=str(title)):
            return "scene", "told", 0, title
        case notebook.PageWritten() if event.text:
            return "page", "pages", event.page, event.text
        case notebook.ThreadOpened() | notebook.ThreadLinked():
            words = [event.text] if isinstance(event, notebook.ThreadOpened) else []
            return "thread", "threads", event.thread, " · ".join([*words, *event.about])
        case notebook.ThreadClosed():
            ending = f"Closed: {event.outcome}" if event.outcome else "Closed."
            return "thread", "told", 0, f"{ended(event.text)} {ending}"
    label = own.label_in(event)
    return ("label", "told", 0, label) if label else None


def of_play(entry: Entry, names: Names, own: ReadModel) -> Iterator[Row]:
    is_public: dict[str, bool] = {}
    for event, audience in zip(entry.events, entry.audiences, strict=True):
        for who, kind, text in own.deeds(event, names):
            yield (
                "deeds",
                {"character": who, "kind": kind, "audience": spelt(audience), "text": text},
            )
        if not isinstance(event, _PAPERWORK) and not own.is_paperwork(event):
            for who in ids_in([event]):
                is_public[who] = is_public.get(who, False) or audience == EVERYONE
    is_public.pop("gm", None)
    yield from (("appearances", {"character": who, "public": p}) for who, p in is_public.items())
