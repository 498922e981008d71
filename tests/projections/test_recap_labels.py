"""An action's label, in a sentence that is true whatever its words."""

import pytest

from projections.recaps.telling.grammar import group_called
from tests.projections.test_recap import DUEL, story


@pytest.mark.parametrize(
    ("label", "told"),
    [
        ("tries to pick the lock", "Ada tries to pick the lock, and it works."),
        ("Try to sing to [[The Abbot|him]].", "Ada tries to sing to him, and it works."),
        ("hide under the tarpaulin", "Ada tries Melee (“hide under the tarpaulin”), and it works."),
        ("“I know this one!”", "Ada tries Melee (“I know this one!”), and it works."),
        ("says “hush”", "Ada tries Melee (“says ‘hush’”), and it works."),
    ],
)
def test_a_label_makes_a_sentence_however_it_is_phrased(given, label, told):
    table = given(DUEL + f'assign Ada melee 9s --vs 5 --label "{label}"\nresolve --apply')
    assert story(table.campaign) == told


def test_a_label_that_failed_is_not_told_as_done(given):
    table = given(DUEL + 'assign Ada melee 2p --vs 9 --label "lifts the gate"\nresolve --apply')
    assert story(table.campaign) == "Ada tries Melee (“lifts the gate”), but it comes to nothing."


@pytest.mark.parametrize(
    ("name", "size", "told"),
    [
        ("Cultists", 4, "the Cultists go"),
        ("Pack", 4, "the Pack goes"),
        ("Malvo's men", 3, "Malvo's men go"),
        ("The Hounds of God", 2, "The Hounds of God go"),
        ("Guards 2", 2, "Guards 2 go"),
        ("Hermes", 1, "the Hermes goes"),
    ],
)
def test_a_verb_agrees_with_a_groups_name(name, size, told):
    assert group_called(name, size).does("go") == told
