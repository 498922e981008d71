"""Events as sentences: those that every system shares, and the way to narrate any entry."""

from collections.abc import Iterator

from msgspec import structs

from journal import Campaign, Entry, Event, Viewer
from journal.audience import EVERYONE, Audience
from journal.meta import events as meta_events
from journal.meta.notebook import events as notebook
from journal.rules import events as e
from journal.rules.system import Handlers
from journal.systems import rules_of
from journal.text import counted, listed
from projections import links
from projections.belongings import before_and_after, some, things
from projections.lines import Line, Names, because, ended, merged
from projections.systems import projections_of

narrators = Handlers[Event]()

SEEDED = "Its shuffles and dice come from a seed, so whoever knows the seed can foresee them."


def narrate(system: str, entry: Entry, names: Names) -> list[Line]:
    return merged(line for line, _ in lines_of(system, entry, names))


def lines_of(system: str, entry: Entry, names: Names) -> Iterator[tuple[Line, Audience]]:
    """Each line with its audience. A line is made from one event alone, so it can tell no more."""
    known = projections_of(system).narrators
    for event, audience in zip(entry.events, entry.audiences, strict=True):
        is_reworded = False
        if entry.reworded and isinstance(event, e.NoteAdded | meta_events.NoteShared):
            event, is_reworded = structs.replace(event, text=entry.reworded), True
        told = known[type(event)](event, names)
        for line in [told] if isinstance(told, Line) else told or ():
            if is_reworded or "[[" in line.text:
                text = links.readable(line.text) + " (reworded)" * is_reworded
                line = structs.replace(line, text=text)
            yield (line if audience == EVERYONE else structs.replace(line, secret=True)), audience


def actor_name(by: Viewer, names: Names) -> str:
    return "gm" if by.gm else listed([names[who] for who in by.characters]) or by.seat or "table"


class Namer:
    """The names that were in use just after each entry, for entries that come mostly in order."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._after: dict[int, Names] = {0: Names()}

    def at(self, entry: Entry) -> Names:
        header = entry.header
        names = self._of(header.parent if header.is_play else header.head)
        for event in entry.events:
            if isinstance(event, e.Added | e.Renamed | e.Revealed):
                names = Names(names | {event.who: event.name})
        if header.is_play:
            self._after[header.seq] = names
        elif any(who not in names for who in header.by.characters):
            return Names(self._of(self._campaign.entry(header.seq - 1).header.head) | names)
        return names

    def _of(self, seq: int) -> Names:
        if seq not in self._after:
            self._after[seq] = Names.at(self._campaign, seq)
        return self._after[seq]


@narrators.on(e.SecretDrawn, e.CastCopied, e.TagCounted, e.SecretUsed, meta_events.SecretSealed)
def silent(event: Event, names: Names) -> None:
    """Some events have nothing to tell."""


@narrators.on(e.CampaignCreated)
def created(event: e.CampaignCreated, names: Names) -> list[Line]:
    rules = rules_of(event.system).title
    begun = Line(f"The campaign {event.name} begins, by the {rules} rules.", "heading")
    return [begun, Line(SEEDED, "notice")] if event.seeded else [begun]


@narrators.on(e.OptionSet)
def option_set(event: e.OptionSet, names: Names) -> Line:
    return Line(f"Table option: {event.option} is now {event.value}.")


@narrators.on(e.Added)
def added(event: e.Added, names: Names) -> Line:
    where = ", hidden until revealed" if event.hidden else ""
    where = where or ("" if event.in_scene else ", not in this scene")
    return Line(ended(f"New {event.kind}: {event.name}{where}"))


@narrators.on(e.Renamed)
def renamed(event: e.Renamed, names: Names) -> Line:
    return Line(ended(f"{event.was} is now called {event.name}"))


@narrators.on(e.Retired, e.Recalled, e.Revealed, e.Joined, e.Left, e.PlayerReady)
def comes_or_goes(event: e.Retired, names: Names) -> Line:
    does: dict[type[Event], str] = {
        e.Retired: "is retired",
        e.Recalled: "is back in play",
        e.Revealed: "is revealed",
        e.Joined: "joins the scene",
        e.Left: "leaves the scene",
        e.PlayerReady: "is ready",
    }
    return Line(f"{names[event.who]} {does[type(event)]}.")


@narrators.on(e.Copied)
def copied(event: e.Copied, names: Names) -> Line:
    return Line(ended(f"{names[event.who]} is a copy of {names[event.original]}"))


def sheet_key(who: str) -> str:
    """For the line that tells a whole sheet, so that what changed is told in its place."""
    return f"sheet {who}"


@narrators.on(e.SheetChanged)
def sheet_changed(event: e.SheetChanged, names: Names) -> Line:
    name, changes = names[event.who], before_and_after(event.changes)
    if event.weapon:
        return Line(f"{name}'s {event.weapon}: {changes}.")
    return Line(f"{name}: {changes or 'the same numbers as before'}.", key=sheet_key(event.who))


@narrators.on(e.WeaponRemoved)
def weapon_removed(event: e.WeaponRemoved, names: Names) -> Line:
    return Line(ended(f"{names[event.who]} no longer has {event.weapon}"))


@narrators.on(e.PossessionChanged)
def possession_changed(event: e.PossessionChanged, names: Names) -> Line:
    change = event.after - event.before
    text = (
        f"{names[event.who]} {'gains' if change > 0 else 'loses'} {some(event.thing, abs(change))}"
    )
    if event.before and event.after:
        text += f": {event.before:,} → {event.after:,}"
    return Line(ended(text + ", and has none left" * (event.before > 1 and not event.after)))


@narrators.on(e.PossessionsSet)
def possessions_set(event: e.PossessionsSet, names: Names) -> Line:
    return Line(ended(f"{names[event.who]} owns {things(event.possessions)}"))


@narrators.on(e.Tagged)
def tagged(event: e.Tagged, names: Names) -> Line:
    limit = f" for {counted(event.rounds, 'round')}" if event.rounds else ""
    return Line(f'{names[event.who]} is tagged "{event.text}"{limit}.')


@narrators.on(e.Untagged)
def untagged(event: e.Untagged, names: Names) -> Line:
    goes = "runs out" if event.expired else "is taken off"
    return Line(f'The tag "{event.text}" on {names[event.who]} {goes}.')


@narrators.on(e.SceneStarted)
def scene_started(event: e.SceneStarted, names: Names) -> Line | None:
    if event.title is None:
        return None
    cast = f", with {listed([names[who] for who in event.cast])}" if event.cast else ""
    return Line(ended(f"Scene {event.number}: {event.title}{cast}"), "heading")


@narrators.on(e.RoundOpened)
def round_opened(event: e.RoundOpened, names: Names) -> Line:
    return Line(f"Round {event.number} opens.", "heading")


@narrators.on(e.RoundEnded)
def round_ended(event: e.RoundEnded, names: Names) -> Line:
    return Line(f"Round {event.number} ends.")


@narrators.on(e.NoteAdded)
def note_added(event: e.NoteAdded, names: Names) -> Line:
    kind = (
        f"Whisper to {names[event.to]}" if event.to else "Secret note" if event.secret else "Note"
    )
    return Line(f"{kind}: {event.text}", "story")


@narrators.on(e.EntryCorrected)
def corrected(event: e.EntryCorrected, names: Names) -> Line:
    return Line(f"This corrects entry {event.entry}.", "notice")


@narrators.on(e.Overruled)
def overruled(event: e.Overruled, names: Names) -> Line:
    text = because(f"By the GM's override, {names[event.who]} {event.what}", event.reason)
    return Line(text, "notice", event.rule if event.rule[-1].isdigit() else None)


@narrators.on(e.MoveEntered)
def move_entered(event: e.MoveEntered, names: Names) -> Line:
    how = "by the GM" if event.by_gm else "at the GM's computer, and not from their seat"
    return Line(f"Entered for {names[event.who]} {how}.", "sums")


@narrators.on(e.SheetTouched)
def sheet_touched(event: e.SheetTouched, names: Names) -> Line:
    return Line(f"The GM changes {names[event.who]}'s numbers or weapons in mid-round.", "notice")


@narrators.on(meta_events.HeadMoved)
def head_moved(event: meta_events.HeadMoved, names: Names) -> Line:
    counts = [f"{counted(event.set_aside, 'entry', 'entries')} set aside"]
    counts += [f"{event.restored:,} brought back"] if event.restored else []
    counts += [f"{counted(event.notes, 'note')} kept"] if event.notes else []
    way = "Return to an earlier version:" if event.restored else "Rewind"
    text = {
        "undo": f"Entry {event.left} is undone",
        "redo": f"Redo: play is back at entry {event.head}",
        "rewind": f"{way} from entry {event.left} to entry {event.head} ({', '.join(counts)})",
        "amend": "The GM amends the record",
    }[event.how]
    seen = ", after cards or dice had been seen" if event.seen else ""
    return Line(because(text + seen, event.reason), "notice")


@narrators.on(meta_events.EntryAmended)
def amended(event: meta_events.EntryAmended, names: Names) -> Line:
    kept = f", and the {counted(event.kept, 'command')} after it kept" if event.kept else ""
    gone = (
        f" {counted(len(event.left_out), 'other is', 'others are')} left out."
        if event.left_out
        else ""
    )
    text = f"Entry {event.entry} is {'dropped' if event.dropped else 'amended'}{kept}.{gone}"
    return Line(text, "notice", joins=True)


@narrators.on(meta_events.SessionStarted)
def session_started(event: meta_events.SessionStarted, names: Names) -> Line:
    return Line(because(f"Session {event.number} starts", event.title), "heading")


@narrators.on(meta_events.SessionEnded)
def session_ended(event: meta_events.SessionEnded, names: Names) -> Line:
    return Line(f"Session {event.number} ends.", "heading")


@narrators.on(meta_events.DisputeRaised)
def dispute_raised(event: meta_events.DisputeRaised, names: Names) -> Line:
    about = f"round {event.round}" if event.round else f"entry {event.entry}"
    return Line(f"Dispute {event.dispute}, about {about}: {event.text}", "notice")


@narrators.on(meta_events.DisputeRuled)
def dispute_ruled(event: meta_events.DisputeRuled, names: Names) -> Line:
    return Line(f"Ruling on dispute {event.dispute}: {event.text}", "notice")


@narrators.on(meta_events.RoundDisclosed)
def disclosed(event: meta_events.RoundDisclosed, names: Names) -> Line:
    entries = f"entries {event.first} to {event.last}"
    return Line(f"Round {event.round}'s hands and plans are opened to all ({entries}).", "notice")


@narrators.on(meta_events.SheetDisclosed)
def sheet_disclosed(event: meta_events.SheetDisclosed, names: Names) -> Line:
    rest = "" if event.whole else ", but for old entries that hold other secrets too"
    return Line(f"{event.name}'s sheet is opened to all, with its history{rest}.", "notice")


@narrators.on(meta_events.DealingSet)
def dealing_set(event: meta_events.DealingSet, names: Names) -> Line:
    if event.open:
        return Line("Dealing is open: each session's shuffles are shown when it ends.", "notice")
    return Line("Dealing is sealed again. The present secret will not be opened.", "notice")


@narrators.on(meta_events.SecretCommitted)
def secret_committed(event: meta_events.SecretCommitted, names: Names) -> Line:
    return Line("A new secret is drawn, and the players may cut it until it is first used.")


@narrators.on(meta_events.SecretCut)
def secret_cut(event: meta_events.SecretCut, names: Names) -> Line:
    cutters = listed([names[who] for who in event.characters])
    return Line(f"{cutters} {'cut' if event.characters[1:] else 'cuts'}.")


@narrators.on(meta_events.SecretOpened)
def secret_opened(event: meta_events.SecretOpened, names: Names) -> Line:
    return Line(
        f"The secret of entry {event.commitment} is opened, so that all can check its luck."
    )


@narrators.on(meta_events.SeatAdded)
def seat_added(event: meta_events.SeatAdded, names: Names) -> Line:
    if event.gm and event.name == "GM":
        return Line("The GM takes a seat.")
    plays = listed([names[who] for who in event.plays])
    role = "as GM" if event.gm else f"to play {plays}" if plays else "to watch"
    return Line(ended(f"{event.name} takes a seat, {role}"))


@narrators.on(meta_events.SeatChanged)
def seat_changed(event: meta_events.SeatChanged, names: Names) -> Line:
    plays = listed([names[who] for who in event.plays]) or "no character"
    return Line(ended(f"{event.name} now plays {plays}"))


@narrators.on(meta_events.SeatRevoked)
def seat_revoked(event: meta_events.SeatRevoked, names: Names) -> Line:
    return Line(f"{event.name}'s seat is revoked, and its links no longer work.")


@narrators.on(meta_events.NoteReworded)
def note_reworded(event: meta_events.NoteReworded, names: Names) -> Line:
    what = f"handout at entry {event.handout}" if event.handout else f"note at entry {event.entry}"
    return Line(f"The {what} is reworded.", "notice")


@narrators.on(meta_events.NoteShared)
def note_shared(event: meta_events.NoteShared, names: Names) -> Line:
    return Line(f"Handout: {event.text}", "story")


@narrators.on(notebook.PageWritten)
def page_written(event: notebook.PageWritten, names: Names) -> list[Line]:
    page = {"secret": "The GM's text on", "held": "The text that waits for the reveal of"}
    subject = f"{page.get(event.side, 'The page')} “{event.was or event.title}”"
    if event.was:
        return [Line(f"{subject} is now called “{event.title}”.")]
    if not (event.text or event.kind or event.aliases):
        return [] if event.side == "held" else [Line(f"{subject} is cleared.")]
    written = Line(f"{subject} is {'changed' if event.previous else 'written'}.")
    if event.merge == "none":
        return [written]
    both = ", so in places it now has both wordings" * (event.merge == "both")
    return [written, Line(f"What someone else wrote there meanwhile is kept{both}.", "notice")]


@narrators.on(notebook.ThreadOpened)
def thread_opened(event: notebook.ThreadOpened, names: Names) -> Line:
    about = f", about {listed(event.about)}" if event.about else ""
    kind = "Secret thread" if event.secret else "Thread"
    return Line(f"{kind} {event.thread} is opened{about}: {event.text}", "story")


@narrators.on(notebook.ThreadLinked)
def thread_linked(event: notebook.ThreadLinked, names: Names) -> Line:
    return Line(
        ended(f"Unknown to the players, thread {event.thread} is about {listed(event.about)}")
    )


@narrators.on(notebook.ThreadClosed)
def thread_closed(event: notebook.ThreadClosed, names: Names) -> Line:
    closed = f"Thread {event.thread}, “{event.text.rstrip('.')}”, is closed"
    return Line(because(closed, event.outcome), "story")
