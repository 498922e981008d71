"""The open moves that every rule system shares: notes, scenes and the roster."""

from collections.abc import Callable, Container, Iterator
from typing import TypeVar

from journal.audience import Viewer
from journal.rules.state import Member, State
from journal.rules.status import Move, in_view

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
    if viewer.gm:
        yield from _of_the_gm(state, move)


def _of_the_gm(state: State, move: type[M]) -> Iterator[M]:
    def those(holds: Callable[[Member], bool]) -> list[str]:
        return [m.name for m in state.roster.values() if not m.retired and holds(m)]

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
        "recall": [m.name for m in state.roster.values() if m.retired],
    }
    yield from (move(type=kind, targets=names) for kind, names in offers.items() if names)
