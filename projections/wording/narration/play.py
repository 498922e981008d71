"""The sentences for the play that every rule system shares."""

from journal import Event
from journal.meta import events as meta_events
from journal.rules.engine.handlers import Handlers
from journal.rules.shared import events as e
from journal.systems import rules_of
from journal.text import counted, listed
from projections.wording.belongings import before_and_after, some, things
from projections.wording.lines import Line, Names, because, ended, said

narrators = Handlers[Event]()

SEEDED = "Its shuffles and dice come from a seed, so whoever knows the seed can foresee them."


@narrators.on(e.SecretDrawn, e.CastCopied, e.TagCounted, e.SecretUsed, meta_events.SecretSealed)
def silent(event: Event, names: Names) -> None:
    """Some events have nothing to tell."""


@narrators.on(e.CampaignCreated)
def created(event: e.CampaignCreated, names: Names) -> list[Line]:
    rules = rules_of(event.system).title
    begun = Line(f"The campaign {event.name} begins, by the {rules} rules.", "heading")
    return [begun, Line(SEEDED, "notice")] if event.seeded else [begun]


def option_set(system: str, event: e.OptionSet, names: Names) -> Line:
    option = rules_of(system).options.get(event.option)  # an export may hold any name
    if option and event.value in option.labels:
        return Line(f"A table option is set. {option.labels[event.value]}")
    return Line(
        f"A table option is set. {option.title if option else event.option}: {event.value}."
    )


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
    if event.other and change < 0:
        text = f"{names[event.who]} gives {some(event.thing, -change)} to {names[event.other]}"
    elif event.other:
        text += f" from {names[event.other]}"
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
    kind = "Secret note" if event.secret else "Note"
    kind = f"Whisper to {names[event.to]}" if event.to else kind
    speaker = names[event.speaker] if event.speaker else "the GM" if event.to else None
    return said(f"{kind}, from {speaker}: " if speaker else f"{kind}: ", event.text)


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


@narrators.on(e.OrdersFollowed)
def orders_followed(event: e.OrdersFollowed, names: Names) -> Line:
    return Line(f"Played by {names[event.who]}'s standing orders.", "sums", "G45")


@narrators.on(e.FoesReadied)
def foes_readied(event: e.FoesReadied, names: Names) -> Line:
    return Line("The GM is ready.")


@narrators.on(e.SheetTouched)
def sheet_touched(event: e.SheetTouched, names: Names) -> Line:
    return Line(f"The GM changes {names[event.who]}'s numbers or weapons in mid-round.", "notice")
