"""What the channel is told next. Every post is made from the table's view, so none holds a secret."""

from collections.abc import Container, Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from hashlib import blake2s
from itertools import takewhile
from typing import NamedTuple

import projections
from journal import Campaign, Entry, Refused
from journal.audience import EVERYONE
from journal.meta.events import Retracted, SessionEnded
from journal.meta.state import Seat
from journal.rules.shared.events import NoteAdded, RoundEnded
from projections.recaps import formats, outline
from projections.wording.lines import Names
from projections.wording.narration import narrate, only
from service.channel.settings import Channel, Ping, Progress
from service.channel.webhooks import Message, bold, escaped
from service.systems import screens_of

QUIET = 300  # seconds before a seat that has not answered its last ping gets another
_ROOM = formats.DISCORD_LIMIT - 60
_LONGEST_LINE = 400


class Readers(NamedTuple):
    """What a ping depends on, besides the journal."""

    mentions: Mapping[int, str]
    in_view: Container[int]  # the seats that have a page in view
    address: str
    now: float


class Job(NamedTuple):
    """At most one request, and the progress once that has been made."""

    after: Progress
    message: Message | None = None
    about: list[tuple[int, int]] | None = None
    deletes: str = ""


def next_job(whole: Campaign, channel: Channel, before: Progress, readers: Readers) -> Job:
    table, after, length = whole.seen_by("table"), deepcopy(before), len(whole)
    if after.entry > length or table.entry(after.entry or 1).hash != after.hash:  # it was restored
        after.entry, after.hash, after.parts = length, table.entry(length).hash, 0
    for entry in table.entries(live=False, within=range(after.entry + 1, length + 1)):
        for posted in after.posted:
            if any(a <= seq <= b for seq in _retracted(table, entry) for a, b in posted.about):
                after.posted.remove(posted)
                return Job(after, deletes=posted.id)
        texts, about = _about(table, entry, channel, after)
        if texts[after.parts + 1 :]:
            after.parts += 1
            return Job(after, Message(texts[after.parts - 1]), about)
        last, after.entry, after.hash, after.parts = texts[after.parts :], entry.seq, entry.hash, 0
        if last:
            return Job(after, Message(last[0]), about)
    return Job(after, _ping(table, channel, after, readers) if "turns" in channel.posts else None)


def _retracted(table: Campaign, entry: Entry) -> Iterator[int]:
    """The entries whose public words this one takes back. No post quotes a page."""
    for event in entry.events:
        for seq, part in event.parts if isinstance(event, Retracted) and not event.page else ():
            if table.header(seq).audiences[part - 1] == EVERYONE:
                yield seq


def _about(
    table: Campaign, entry: Entry, channel: Channel, progress: Progress
) -> tuple[list[str], list[tuple[int, int]]]:
    for event in () if entry.header.amends else entry.events:
        if (
            isinstance(event, RoundEnded)
            and "rounds" in channel.posts
            and (end := table.stand_in(entry.seq))
        ):
            played = list(
                takewhile(lambda x: _place(x) == _place(table.entry(end)), table.line(end))
            )
            text = _round(table, channel, played[::-1])
            digest = blake2s(text.encode(), digest_size=8).hexdigest()
            is_new, progress.last_round = digest != progress.last_round, digest
            scene = played[0].header.scene
            return [text] * is_new, [(scene, scene), (played[-1].seq, end)]
        if isinstance(event, SessionEnded) and "recaps" in channel.posts:
            with suppress(Refused):
                told = table.session_entries(event.number)
                threads = [(each.opened, each.opened) for each in table.notebook().open_threads]
                seqs = [entry.seq, *(each.seq for each in told)]
                return _recap(table, channel, event.number), [(min(seqs), len(table)), *threads]
    return [], []


def _place(entry: Entry) -> tuple[int, int]:
    return entry.header.scene, entry.header.round


def _round(table: Campaign, channel: Channel, played: list[Entry]) -> str:
    status = table.status(played[-1].seq)
    names, scene = (
        Names.of(status),
        f"{status.scene_title}, round" if status.scene_title else "Round",
    )
    lines, left_out = [bold(channel, f"{scene} {status.round}"[:200])], 0
    for entry in played:
        is_note = any(isinstance(event, NoteAdded) for event in entry.events)
        told = narrate(table.system, entry if is_note else only(entry, "outcome", "effect"), names)
        if text := " ".join(" ".join(line.text.split()) for line in told if line.tone != "sums"):
            line = f"• {escaped(channel, text[:_LONGEST_LINE] + '…' * (len(text) > _LONGEST_LINE))}"
            if left_out or formats.utf16_length("\n".join([*lines, line])) > _ROOM:
                left_out += 1
            else:
                lines.append(line)
    rest = (
        f"And {left_out} more, at the table."
        if left_out
        else "Nothing came of it." * (not lines[1:])
    )
    return "\n".join(filter(None, [*lines, rest]))


def _recap(table: Campaign, channel: Channel, session: int) -> list[str]:
    recap = projections.recap(table, session=session)
    if channel.service == "Discord":
        return formats.discord(recap)

    def render(block: outline.Block) -> str:
        if block.kind == "heading":
            return bold(channel, block.text)
        return "• " * (block.kind == "item") + escaped(channel, block.text)

    return formats.in_messages(recap, render)


def _ping(
    table: Campaign, channel: Channel, progress: Progress, readers: Readers
) -> Message | None:
    status, system = table.status(), screens_of(table.system)
    seats, step = table.seats(), system.step(status)
    owing = {
        m.id
        for m in status.roster
        for each in status.awaited
        if each.blocks and each.name == m.name
    }
    awaited = [seat for seat in seats if not seat.gm and owing.intersection(seat.plays)]
    if status.in_round and (status.waits_for_the_gm or not awaited):
        awaited += [seat for seat in seats if seat.gm]
    for seat_id, ping in progress.pings.items():
        if ping.step != step or all(seat.id != seat_id for seat in awaited):
            ping.step = ""
    due = [
        seat
        for seat in awaited
        if seat.id not in readers.in_view
        and _may_ping(table, seat, progress.pings.get(seat.id), readers.now)
    ][:20]
    if not due:
        return None
    progress.pings |= {seat.id: Ping(step, readers.now, status.entries) for seat in due}
    pings = [readers.mentions[seat.id] for seat in due if seat.id in readers.mentions]
    called = (
        f"<@{readers.mentions[seat.id]}>"
        if seat.id in readers.mentions
        else escaped(channel, seat.name[:40])
        for seat in due
    )
    question = system.wanted(status, table.viewer).text[:_LONGEST_LINE]
    link = f"{readers.address}/table/{table.id}"
    return Message(f"{', '.join(called)}: {escaped(channel, question)}\n{link}", pings)


def _may_ping(table: Campaign, seat: Seat, last: Ping | None, now: float) -> bool:
    if last is None or last.step:
        return last is None
    since = table.entries(live=False, within=range(last.entry + 1, len(table) + 1))
    givers = (entry.header.by for entry in since if not entry.header.automatic)
    return now - last.at > QUIET or any(
        by.gm if seat.gm else set(by.characters) & set(seat.plays) for by in givers
    )
