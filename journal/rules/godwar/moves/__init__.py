"""What a viewer can do now. Every condition here is the one that the move's decider checks."""

from collections.abc import Iterator

from journal.rules.godwar.moves.characters import Hand
from journal.rules.godwar.moves.gm import gm_moves
from journal.rules.godwar.moves.targets import targets_in_scene
from journal.rules.godwar.options import option
from journal.rules.godwar.state import State
from journal.rules.godwar.status import Move
from journal.rules.shared.moves import shared_moves
from journal.rules.shared.status import Viewpoint, in_view


def open_moves(state: State, viewpoint: Viewpoint, awaited: list[str]) -> Iterator[Move]:
    """`awaited` are the ids of those who could still answer the step that is due."""
    viewer, holding_up = viewpoint.viewer, viewpoint.seated.intersection(awaited)
    targets = viewpoint.once(targets_in_scene, state)  # one list for all, however large the cast
    if viewer.gm:
        yield from gm_moves(state, targets, bool(holding_up))
    for member in in_view(state, viewer, "character"):
        if viewer.plays(member.id):
            hand = Hand(state, state.fighters[member.id], viewer, targets, viewpoint.brief)
            yield from hand.moves()
    asked = set(awaited) if option(state, "pace") == "auto" else holding_up
    yield from shared_moves(state, viewer, Move, asked)
