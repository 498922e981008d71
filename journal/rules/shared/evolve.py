"""Applying the shared events to the shared state."""

from journal.messages import Event
from journal.rules.engine.handlers import Handlers
from journal.rules.shared import events as e
from journal.rules.shared.state import Member, State

FORMER_NAMES = 10

evolvers = Handlers[Event]()


@evolvers.on(e.NoteAdded, e.EntryCorrected, e.Overruled, e.Copied, e.SheetChanged)
@evolvers.on(e.SecretUsed, e.MoveEntered, e.SheetTouched, e.ReasonGiven, e.OrdersFollowed)
def changes_nothing(state: State, event: Event) -> None:
    """Some events are for the log alone."""


@evolvers.on(e.CampaignCreated)
def created(state: State, event: e.CampaignCreated) -> None:
    state.campaign = event.name


@evolvers.on(e.SecretDrawn)
def secret_drawn(state: State, event: e.SecretDrawn) -> None:
    state.secret = event.secret


@evolvers.on(e.CastCopied)
def cast_copied(state: State, event: e.CastCopied) -> None:
    from journal.rules.engine.copying import from_names

    copied = from_names(event.state, type(state))
    for field in set(state.__struct_fields__) - {"campaign", "secret"}:
        setattr(state, field, getattr(copied, field))


@evolvers.on(e.OptionSet)
def option_set(state: State, event: e.OptionSet) -> None:
    state.options[event.option] = event.value


@evolvers.on(e.Added)
def added(state: State, event: e.Added) -> None:
    state.roster[event.who] = Member(
        event.who, event.kind, event.name, event.hidden, event.in_scene
    )
    state.roster_changed()


@evolvers.on(e.Renamed)
def renamed(state: State, event: e.Renamed) -> None:
    member = state.roster[event.who]
    if member.hidden:
        member.hidden_former = (*member.hidden_former, member.name)[-FORMER_NAMES:]
    else:
        member.former = (*member.former, member.name)[-FORMER_NAMES:]
    member.name = event.name
    state.roster_changed()


@evolvers.on(e.Retired, e.Recalled)
def retired_or_recalled(state: State, event: e.Retired | e.Recalled) -> None:
    state.roster[event.who].retired = isinstance(event, e.Retired)
    state.roster_changed()


@evolvers.on(e.Revealed)
def revealed(state: State, event: e.Revealed) -> None:
    member = state.roster[event.who]
    member.hidden, member.in_scene = False, True
    state.roster_changed()


@evolvers.on(e.SceneStarted)
def scene_started(state: State, event: e.SceneStarted) -> None:
    state.scene, state.scene_title, state.round = event.number, event.title, 0
    if event.title is None:
        return  # The untitled scene only gives a number to the play that was already set up.
    state.open_cast = event.cast is None
    for member in state.roster.values():
        member.in_scene = event.cast is None or member.id in event.cast or member.kind == "task"


@evolvers.on(e.Joined, e.Left)
def joined_or_left(state: State, event: e.Joined | e.Left) -> None:
    state.roster[event.who].in_scene = isinstance(event, e.Joined)


@evolvers.on(e.RoundOpened, e.RoundEnded)
def round_turned(state: State, event: e.RoundOpened | e.RoundEnded) -> None:
    state.round, state.in_round = event.number, isinstance(event, e.RoundOpened)
    state.ready, state.foes_ready = [], False


@evolvers.on(e.FoesReadied)
def foes_readied(state: State, event: e.FoesReadied) -> None:
    state.foes_ready = True


@evolvers.on(e.PlayerReady)
def player_ready(state: State, event: e.PlayerReady) -> None:
    if event.who not in state.ready:
        state.ready.append(event.who)


@evolvers.on(e.PossessionChanged)
def possession_changed(state: State, event: e.PossessionChanged) -> None:
    owned = state.possessions.setdefault(event.who, {})
    owned[event.thing] = event.after
    if not event.after:
        del owned[event.thing]


@evolvers.on(e.PossessionsSet)
def possessions_set(state: State, event: e.PossessionsSet) -> None:
    state.possessions[event.who] = dict(event.possessions)


@evolvers.on(e.Tagged, e.TagCounted)
def tagged(state: State, event: e.Tagged | e.TagCounted) -> None:
    state.tags.setdefault(event.who, {})[event.text] = event.rounds


@evolvers.on(e.Untagged)
def untagged(state: State, event: e.Untagged) -> None:
    del state.tags[event.who][event.text]
