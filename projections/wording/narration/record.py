"""The sentences for going back, sessions, disputes, dealing and seats."""

from journal import Event
from journal.meta import events as meta_events
from journal.rules.engine.handlers import Handlers
from journal.rules.shared.events import ReasonGiven
from journal.text import counted, listed
from projections.systems import projections_of
from projections.wording import orders
from projections.wording.lines import Line, Names, because, ended
from projections.wording.spelling import verb_of

narrators = Handlers[Event]()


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


@narrators.on(ReasonGiven)
def reason_given(event: ReasonGiven, names: Names) -> Line:
    return Line(because("The reason", event.reason), "notice")


@narrators.on(meta_events.EntryAmended)
def amended(event: meta_events.EntryAmended, names: Names) -> Line:
    later = event.kept - event.added
    kept = f", and the {counted(later, 'command')} after it kept" if later > 0 else ""
    how = "dropped" if event.dropped else "reworded" if event.only_words else "amended"
    text = f"Entry {event.entry} is {how}{kept}."
    if event.inserted:
        text = f"A forgotten move is put in before entry {event.entry}, and what followed is kept."
    if event.left_out:
        text += f" {counted(len(event.left_out), 'other is', 'others are')} left out."
    if offsets := event.added - event.inserted:
        text += f" That leaves someone reeling, so {counted(offsets, 'offset is', 'offsets are')} put in."
    return Line(text, "notice", joins=True)


@narrators.on(meta_events.OrdersSet)
def orders_set(event: meta_events.OrdersSet, names: Names) -> Line:
    name, given = names[event.who], event.orders
    if given.away is not None:
        away = "is away, and the journal plays their cards" if given.away else "is back"
        return Line(f"{name} {away}.", rule="G45")
    said = (
        orders.in_words(step, getattr(given, step)) for step in orders.WORDS if getattr(given, step)
    )
    return Line(f"{name}'s orders: {' '.join(said)}", rule="G45")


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


def move_proposed(system: str, event: meta_events.MoveProposed, names: Names) -> Line:
    """Not in a command's spelling, since a page shows no flags."""
    said = {field: value for field, value in event.command.items() if value}
    who, verb = said.pop("name", ""), verb_of(system, str(said.pop("type", "")))
    cards = projections_of(system).written(said.pop("cards", ()))
    words = (
        ", ".join(f"{k} {n}" for k, n in v.items()) if isinstance(v, dict) else str(v)
        for v in said.values()
        if v is not True
    )
    return Line(
        ended(
            f"The forgotten move: {', '.join(filter(None, (f'{who} would {verb}', *words, cards)))}"
        ),
        "notice",
    )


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
