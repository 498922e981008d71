"""The quick ways to ask give the answers of the slow ones, all through random play."""

from collections import Counter
from random import Random

import pytest
from msgspec import structs

from journal import Refused
from journal.meta.commands import Redo, Undo
from tests.properties.test_secrecy import step_or_go_back, two_players_and_the_table


def views_after_each_step(playing, seed, steps):
    random, set_up = Random(seed), len(playing.campaign)
    views = [playing.campaign, *two_players_and_the_table(playing.campaign)]
    with playing.campaign.trial():
        for _ in range(steps):
            step_or_go_back(playing, random, set_up)
            yield from random.sample(views, len(views))  # whoever looks first works it out for all


def what_the_table_shows(status, viewer):
    own = [move for move in status.moves if move.name]
    planning = [name for name, one in status.characters.items() if one.npc]
    return (
        {move.name for move in own if move.type not in ("ready", "concede")},
        {(move.type, move.name) for move in status.moves if move.due or not move.cards},
        status.phase == "planning"
        and {m.name for m in own if m.name in planning and m.type in ("assign", "defend")},
        viewer.gm or {(move.name, card) for move in own for card in move.cards},
        viewer.gm or {(m.type, m.name) for m in own if m.against or m.type == "boost"},
    )


@pytest.mark.parametrize("seed", range(3))
def test_a_brief_status_lacks_only_moves_that_the_table_does_not_show(player, seed):
    shorter = 0
    for view in views_after_each_step(player("godwar", seed), seed, 500):
        brief, whole = view.status(brief=True), view.status()
        assert structs.replace(brief, moves=whole.moves) == whole
        assert what_the_table_shows(brief, view.viewer) == what_the_table_shows(whole, view.viewer)
        shorter += len(brief.moves) < len(whole.moves)
    assert shorter > 100


def test_an_undo_or_redo_is_offered_just_when_it_would_be_recorded(player, system):
    def is_recorded(view, command):
        try:
            with view.trial():
                return bool(view.do(command))
        except Refused:
            return False

    answers = Counter()
    for view in views_after_each_step(player(system, 1), 1, 300):
        for command, can in ((Undo(), view.can_undo()), (Redo(), view.can_redo())):
            assert can == is_recorded(view, command)
            answers[type(command), can] += 1
    assert len(answers) == 4
