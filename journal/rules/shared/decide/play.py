"""Deciding the commands of play that every system shares: roster, scenes, notes, options."""

from collections.abc import Callable, Sized
from typing import Any

from journal.audience import EVERYONE, GM_ONLY, Audience
from journal.errors import Forbidden, Refused, Unusable, give, retry
from journal.messages import Command
from journal.rules.engine.draft import Draft, refuse_hidden
from journal.rules.engine.handlers import decider
from journal.rules.shared import commands as c
from journal.rules.shared import events as e
from journal.rules.shared.decide import possessions, tags
from journal.rules.shared.state import Member, State
from journal.text import choose, clean_name, clean_text, fold

MOST_IN_PLAY = 500
RESERVED = ("gm", "table")


def add_member(
    draft: Draft[State], kind: e.Kind, name: str, hidden: bool, field: str = "name"
) -> str:
    """Put a new name on the roster, and return its id."""
    name = _free_name(draft, name, field=field)
    _require_room(draft.state, kind)
    who = draft.new_id(kind)
    draft.emit(e.Added(who, kind, name, hidden, draft.state.open_cast or kind == "task"))
    return who


def require_characters(characters: Sized) -> None:
    if not characters:
        raise Refused(
            "There is no character to import.", hint="give at least one", field="characters"
        )


def _free_name(
    draft: Draft[State], name: str, besides: Member | None = None, field: str = "name"
) -> str:
    name = clean_name(name, field=field, kept=draft.kept)
    wanted = fold(name)
    if wanted in RESERVED:
        raise Refused(f"The name {name!r} is reserved.", hint="choose another name", field=field)
    for member in draft.state.roster.values():
        if member is not besides and fold(member.name) == wanted:
            standing = "retired " if member.retired else ""
            way_out = (
                give("recall", name=member.name)
                if member.retired
                else give("rename", "to", name=member.name)
            )
            raise Refused(
                f"There is already a {standing}{member.kind} called {member.name}.",
                hint=f"choose another name, or {way_out.command} that one",
                field=field,
                remedies=[way_out],
            )
    return name


def _require_room(state: State, kind: e.Kind) -> None:
    in_play = sum(m.kind != "task" for m in state.cast.in_play)
    if kind != "task" and in_play >= MOST_IN_PLAY:
        raise Refused(
            f"A campaign can have at most {MOST_IN_PLAY} characters and groups in play.",
            hint="retire some first",
            remedies=[give("retire", "name")],
        )


def rename(draft: Draft[State], command: c.Rename) -> None:
    member = draft.find(command.name, retired=True)
    draft.emit(e.Renamed(member.id, _free_name(draft, command.to, member, "to"), member.name))


def retire(draft: Draft[State], command: c.Retire) -> None:
    member = draft.find(command.name)
    if member.present:
        draft.require_between_rounds(f"{member.name} is in this scene, so can be retired only")
    draft.emit(e.Retired(member.id))


def recall(draft: Draft[State], command: c.Recall) -> None:
    member = draft.find(command.name, retired=True)
    if not member.retired:
        raise Refused(
            f"{member.name} is not retired.",
            hint="only the retired are recalled; anyone else can join a scene",
            field="name",
            remedies=[] if member.kind == "task" else [draft.how_to_join(member.name)],
        )
    _require_room(draft.state, member.kind)
    draft.emit(e.Recalled(member.id))


def reveal(draft: Draft[State], command: c.Reveal) -> Member:
    member = draft.find(command.name)
    if not member.hidden:
        raise Refused(
            f"{member.name} is not hidden.", hint="the players know of them already", field="name"
        )
    draft.emit(e.Revealed(member.id, member.kind, member.name))
    return member


def scene(draft: Draft[State], command: c.Scene) -> None:
    draft.require_between_rounds("A new scene starts")
    cast = [draft.find(name, "character", "group", field="cast") for name in command.cast]
    for member in cast:
        refuse_hidden(member, "cast")
    ids = tuple(dict.fromkeys(member.id for member in cast))
    title = clean_name(command.title, "title", kept=draft.kept)
    draft.emit(e.SceneStarted(draft.state.scene + 1, title, ids or None))


def join(draft: Draft[State], command: c.Join) -> Member:
    member = draft.find(command.name, "character", "group")
    refuse_hidden(member)
    if draft.state.in_round:
        if not command.late:
            raise Refused(
                f"People join a scene between rounds, and round {draft.state.round} is open.",
                hint="wait for the round to end, or let them join late",
                remedies=[retry("reason", late=True)],
            )
        draft.overrule(member.id, "scenes", "joins in mid-round", command.reason)
    draft.emit(e.Joined(member.id))
    return member


def leave(draft: Draft[State], command: c.Leave) -> None:
    member = draft.find(command.name, "character", "group")
    draft.require_between_rounds("People leave a scene")
    draft.require_present(member)
    draft.emit(e.Left(member.id))


def note(draft: Draft[State], command: c.Note) -> None:
    if command.secret and command.to is not None:
        raise Unusable(
            "A note is secret or a whisper, not both.",
            hint="choose one of the two",
            remedies=[retry(secret=None), retry(to=None)],
        )
    listener = None if command.to is None else draft.find(command.to, "character", field="to")
    audience: Audience = EVERYONE
    if command.secret or listener:
        told = (listener.id,) if listener and not listener.hidden else ()
        audience = tuple(dict.fromkeys((*told, *draft.actor.characters))) or GM_ONLY
    to = listener.id if listener else None
    speaker = command.speaker and draft.find(command.speaker, "character", field="speaker").id
    if speaker and speaker not in draft.actor.characters:
        raise Forbidden(
            "A note can be from one of your own characters only.",
            hint="say in the text who speaks",
            field="speaker",
            remedies=[retry(speaker=None)],
        )
    draft.emit(e.NoteAdded(clean_text(command.text), command.secret, to, speaker or None), audience)
    draft.correct(command.corrects, audience)


def ready(draft: Draft[State], command: c.Ready) -> None:
    member = draft.own(command.name)
    draft.require_present(member)
    _require_round(draft.state)
    draft.emit(e.PlayerReady(member.id))


def foes_ready(draft: Draft[State], command: c.FoesReady) -> None:
    _require_round(draft.state)
    draft.emit(e.FoesReadied())


def _require_round(state: State) -> None:
    if not state.in_round:
        raise Refused("No round is open, so nobody is awaited.", hint="the GM opens the next one")


def rule(draft: Draft[State], command: c.Rule) -> None:
    option = draft.options[choose(command.option, draft.options, "table option", field="option")]
    value = option.read(command.value)
    draft.require_between_rounds("A table option changes")
    draft.emit(e.OptionSet(option.name, value))


DECIDERS: list[tuple[type[Command], Callable[[Draft[State], Any], object]]] = [
    decider(c.Rename, rename),
    decider(c.Retire, retire),
    decider(c.Recall, recall),
    decider(c.Reveal, reveal),
    decider(c.Scene, scene),
    decider(c.Join, join),
    decider(c.Leave, leave),
    decider(c.Note, note),
    decider(c.Ready, ready),
    decider(c.FoesReady, foes_ready),
    decider(c.Give, possessions.hand_over),
    decider(c.Rule, rule),
    decider(c.Gain, possessions.gain),
    decider(c.Lose, possessions.lose),
    decider(c.Tag, tags.tag),
    decider(c.Untag, tags.untag),
]
