"""Taking back versions of a page. A version is a whole text, so later ones repeat its words."""

import re
from collections.abc import Iterable, Mapping

from msgspec import structs

from journal.audience import EVERYONE, GM_ONLY
from journal.log import history
from journal.log.entries import Emitted, Header
from journal.log.stream import Stream
from journal.meta.context import MetaContext
from journal.meta.notebook.events import PageWritten
from journal.meta.notebook.state import Version
from journal.meta.words.closing import close, parts_with

_SENTENCE = re.compile(r"[^\n.!?…。]+[.!?…。]*")
_TELLING = 3  # a sentence of so many words is recognised inside a longer one

Slips = dict[str, set[str]]  # sentences and aliases, each with the characters of its author


def text_of(stream: Stream, seq: int, page: int) -> str:
    """What an entry wrote on one side of a page; nothing, if it is no version of that side."""
    events = stream.codec.events(stream.record(seq)) if seq <= len(stream) else ()
    return next((e.text for e in events if isinstance(e, PageWritten) and e.page == page), "")


def again(stream: Stream, old: Version) -> PageWritten:
    text = text_of(stream, old.entry, old.page)
    return PageWritten(
        old.page, old.title, text, old.side, old.kind, old.aliases, old.who, previous=old.entry
    )


def addressed(event: PageWritten) -> Emitted:
    return EVERYONE if event.side == "public" else GM_ONLY, event


def retract(context: MetaContext, page: int, entry: int) -> list[Emitted]:
    """One version, with those that repeat what it added. The page keeps all that others added."""
    stream, standing = context.stream, _standing(context, page)
    taken, slips = _with_copies(stream, standing, {entry})
    emitted = close_versions(context, page, taken, only=taken)
    if taken and entry != standing[-1].entry in taken:
        from journal.meta.notebook.merging import merged

        latest = again(stream, standing[-1])
        before = [text_of(stream, v.entry, page) for v in standing if v.entry < entry][-1:]
        text, fitted = merged(text_of(stream, entry, page), latest.text, "".join(before))
        text = _SENTENCE.sub(
            lambda found: "" if _held(found[0], slips) else found[0],
            text if fitted else latest.text,
        ).strip()
        aliases = tuple(name for name in latest.aliases if not _held(name, slips))
        if text:
            emitted.insert(0, addressed(structs.replace(latest, text=text, aliases=aliases)))
    return emitted


def retract_all(context: MetaContext, chosen: Iterable[Version]) -> list[Emitted]:
    """Of these versions, a player takes back only their own, with any that repeat those."""
    stream, actor, emitted = context.stream, context.actor, list[Emitted]()
    by_page: dict[int, set[int]] = {}
    for version in chosen:
        if actor.speaks_for(stream.header(version.entry).by):
            by_page.setdefault(version.page, set()).add(version.entry)
    for page, entries in by_page.items():
        taken, _ = _with_copies(stream, _standing(context, page), entries)
        emitted += close_versions(context, page, taken, only=taken)
    return emitted


def conceal(context: MetaContext, members: list[str], shown: Header) -> list[Emitted]:
    """What was written for everyone on these members' pages, since the entry that showed them."""
    if not context.states.meta_state().notebook:
        return []
    first = history.original(context.stream.header, shown).seq
    theirs = [
        version
        for each in context.states.notebook(gm=True).histories
        for version in each
        if version.who in members and version.entry > first
    ]
    # The entry that shared a page also emptied the text that was waiting, which now waits again.
    public = {version.entry for version in theirs if version.side == "public"}
    chosen = [v for v in theirs if v.side != "secret" and v.entry in public]
    return [
        each
        for page in dict.fromkeys(version.page for version in chosen)
        for entries in [dict.fromkeys((v.entry for v in chosen if v.page == page), ())]
        for each in close_versions(context, page, entries, only=entries, until=shown.seq)
    ]


def close_versions(
    context: MetaContext,
    page: int,
    entries: Iterable[int],
    *,
    only: Mapping[int, Iterable[str]] = {},
    until: int = 0,
) -> list[Emitted]:
    parts = [
        part
        for seq in entries
        for part in parts_with(
            context, seq, lambda v: isinstance(v, PageWritten) and v.page == page
        )
        # The command of an entry that wrote several sides is the GM's alone already.
        if part[1] > 1 or context.stream.header(seq).audiences[0] != GM_ONLY
    ]
    return close(context, "page", parts, only=only, page=page, until=until)


def _standing(context: MetaContext, page: int) -> list[Version]:
    stands = context.states.notebook(gm=True).stands
    return list(filter(stands, context.states.notebook_state().versions[page]))


def _with_copies(
    stream: Stream, standing: list[Version], chosen: set[int]
) -> tuple[dict[int, set[str]], Slips]:
    """By entry, the versions to take back, each with the characters whose words alone it has."""
    taken, slips, seen = dict[int, set[str]](), Slips(), set[str]()
    for version in standing:
        author = set(stream.header(version.entry).by.characters)
        text = text_of(stream, version.entry, version.page)
        pieces = {_plain(each) for each in (*_SENTENCE.findall(text), *version.aliases)} - {""}
        repeated = [slips[slip] for piece in pieces for slip in _held(piece, slips)]
        if repeated or version.entry in chosen:
            taken[version.entry] = author.intersection(*repeated)
        if version.entry in chosen:
            slips |= dict.fromkeys(pieces - seen, taken[version.entry])
        seen |= pieces
    return taken, slips


def _held(sentence: str, slips: Slips) -> list[str]:
    plain = _plain(sentence)
    if plain in slips:
        return [plain]
    return [slip for slip in slips if slip in plain and slip.count(" ") >= _TELLING - 1]


def _plain(sentence: str) -> str:
    return " ".join(re.findall(r"\w+", sentence.casefold()))
