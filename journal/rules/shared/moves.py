"""The open moves that every rule system shares: notes, possessions, tags, scenes and the roster."""

from collections.abc import Callable, Container, Iterator
from typing import TypeVar

from journal.audience import Viewer
from journal.rules.shared.state import Member, State
from journal.rules.shared.status import Move, in_view

M = TypeVar("M", bound=Move)


def shared_moves(
    state: State, viewer: Viewer, move: type[M], awaited: Container[str] = ()
) -> Iterator[M]:
    """`awaited` are the ids of those who hold play up until they say that they are ready."""
    if not viewer.gm and not viewer.characters:
        return
    characters = in_view(state, viewer, "character")
    yield move(type="note", targets=[member.name for member in characters])
    for member in characters if state.in_round else ():
        if member.present and viewer.plays(member.id):
            yield move(type="ready", name=member.name, due=member.id in awaited)
    yield from _of_possessions(state, viewer, move)
    if viewer.gm:
        yield from _of_the_gm(state, move)


def _of_possessions(state: State, viewer: Viewer, move: type[M]) -> Iterator[M]:
    owners = [
        m
        for m in state.cast.in_play
        if m.kind != "task" and viewer.plays(m.id)
        if viewer.gm or (not m.hidden and viewer.sees(state.sheet_audience(m.id)))
    ]
    if owners:
        yield move(type="gain", targets=[m.name for m in owners])
    if having := [m.name for m in owners if state.possessions.get(m.id)]:
        yield move(type="lose", targets=having)
        yield move(type="give", targets=having)


def _of_the_gm(state: State, move: type[M]) -> Iterator[M]:
    def those(holds: Callable[[Member], bool]) -> list[str]:
        return [m.name for m in state.cast.in_play if holds(m)]

    between = not state.in_round
    cast = those(lambda m: m.kind != "task" and not m.hidden)
    if between:
        yield move(type="scene", targets=cast)
        yield move(type="rule")
    if away := those(lambda m: m.kind != "task" and not m.hidden and not m.in_scene):
        yield move(type="join", targets=away, needs=() if between else ("late", "reason"))
    offers = {
        "leave": those(lambda m: between and m.kind != "task" and m.present),
        "reveal": those(lambda m: m.hidden),
        "retire": those(lambda m: between or not m.present),
        "recall": state.cast.retired_names.copy(),
        "tag": those(lambda m: m.kind != "task"),
        "untag": those(lambda m: bool(state.tags.get(m.id))),
        "copy": state.cast.names_but_tasks.copy(),
    }
    yield from (move(type=kind, targets=names) for kind, names in offers.items() if names)
