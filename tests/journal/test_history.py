"""Undo, redo and rewind, against a model that keeps whole lines as lists."""

import random

import pytest

from journal import NotFound, Refused, Store, Unusable
from journal.meta import commands as meta
from journal.rules.shared import commands as c

SCENES = """
    init Scenes
    character add Ida --effort 2 toughness=2   # 2
    scene Harbour                              # 3
    deal                                       # 4
    end-round                                  # 5
    note between                               # 6
    deal                                       # 7
    end-round                                  # 8
    scene "The Crypt"                          # 9
    deal                                       # 10
    end-round                                  # 11
    deal                                       # 12
"""


class Model:
    def __init__(self):
        self.lines = [[], [1]]  # the live line just after each entry
        self.stack, self.asides = [], []

    @property
    def line(self):
        return self.lines[-1]

    def step(self, chance):
        """A command, and whether it should be recorded."""
        seq = len(self.lines)
        kind = chance.choices(["note", "undo", "redo", "rewind", "aside"], [60, 14, 14, 4, 3])[0]
        if kind == "note":
            self.stack = []
            self.lines.append([*self.line, seq])
            return c.Note(str(seq)), True
        if kind == "aside":
            self.asides.append(seq)
            self.lines.append(self.line)
            return meta.Dispute("no"), True
        if kind == "redo":
            if possible := bool(self.stack):
                self.lines.append(self.stack.pop())
            return meta.Redo(), possible
        if kind == "undo" and self.line == [1]:
            return meta.Undo(), False
        to = chance.randrange(max(1, seq - 40), seq)
        self.stack.append(self.line)
        self.lines.append(self.line[:-1] if kind == "undo" else self.lines[to])
        return (meta.Undo() if kind == "undo" else meta.Rewind(to)), True


@pytest.mark.parametrize("seed", range(4))
def test_random_steps_leave_the_lines_that_the_model_has(seed):
    chance, model = random.Random(seed), Model()

    def play(campaign):
        for _ in range(600):
            before = model.line
            command, allowed = model.step(chance)
            if not allowed:
                with pytest.raises(Refused, match="nothing to"):
                    campaign.do(command)
                continue
            entry = campaign.do(command)
            assert entry.header.head == model.line[-1]
            if isinstance(command, c.Note):
                depth = len(model.line)
                assert (entry.header.parent, entry.header.depth) == (before[-1], depth)
                assert entry.header.skip == [0, *model.line][depth & (depth - 1)]
            elif not isinstance(command, meta.Dispute):
                move, *more = entry.events
                model.asides += [entry.seq] * bool(more)  # notes were taken back, or opened again
                assert move.set_aside == len(set(before) - set(model.line))
                assert move.restored == len(set(model.line) - set(before))

    with Store("model.journal", create=True) as store:
        store.create("Model", then=play)
    with Store("model.journal") as store:
        campaign, live = store.campaign(), sorted(model.line + model.asides)
        numbers = range(1, len(model.lines))
        assert [entry.seq for entry in campaign.entries()] == live
        assert [seq for seq in numbers if campaign.is_live(seq)] == live
        for _ in range(40):
            one, other = sorted(chance.sample(numbers, 2))
            own = sorted(set(model.lines[one]) - set(model.lines[other]), reverse=True)
            assert [entry.seq for entry in campaign.line(one, off=other)] == own
            assert campaign.status(one).head == model.lines[one][-1]
            within = campaign.entries(within=range(one, other))
            assert [entry.seq for entry in within] == [n for n in live if one <= n < other]
        assert campaign.verify().entries == len(numbers)


@pytest.mark.parametrize(
    ("where", "head"),
    [
        ("--round 1", 9),
        ("--round 2", 11),
        ("--round 1 --scene harbour", 3),
        ("--round 2 --scene Har", 6),
        ("--round 2 --scene 1", 6),
        ("--round 1 --scene 2", 9),
        ('--round 2 --scene "the crypt"', 11),
    ],
)
def test_a_rewind_to_a_round_stops_just_before_it_opened(given, where, head):
    table = given(SCENES)
    table.play(f"rewind {where}")
    assert table.status().head == head


def test_of_two_scenes_with_one_title_the_later_is_meant(given):
    table = given(SCENES + "end-round\nscene Harbour\ndeal")
    assert table.campaign.round_range(1, "Harbour") == range(15, 16)
    assert table.campaign.round_range(1, "1") == range(4, 6)


def test_rounds_are_found_on_the_live_line_only(given):
    table = given(SCENES + "rewind --to 5\nnote again\ndeal")
    assert table.campaign.round_range(2) == range(15, 16)
    assert "Crypt" in table.refuses('rewind --round 1 --scene "The Crypt"')


def test_a_rewind_to_nowhere_is_refused(given):
    table = given(SCENES)
    assert "has had 2 rounds" in table.refuses("rewind --round 3", error=NotFound)
    assert "has 12 entries" in table.refuses("rewind --to 13", error=NotFound)
    assert "either" in table.refuses("rewind --to 3 --round 1", error=Unusable)
    assert "either" in table.refuses("rewind", error=Unusable)


def test_undo_and_deal_again_gives_the_same_cards(given):
    table = given(SCENES)
    first = table.status().characters["Ida"].hand
    (move,) = table.when("undo")
    table.play("note meanwhile\ndeal")
    assert move.seen
    assert table.status().characters["Ida"].hand == first


def test_an_id_is_not_reused_on_another_line(given):
    table = given("init Ids\ncharacter add Ida\nundo\ncharacter add Ida")
    assert (table.status(at=2).roster[0].id, table.id("Ida")) == ("c2", "c4")


def test_a_dry_run_tells_what_would_go_and_records_nothing(given, shell):
    table = given(SCENES, "campaign.journal")
    receipt = table.campaign.receipt()
    done = shell("rewind --round 2 --dry-run")
    assert done.code == 0
    assert all(told in done.out for told in ("dry run", "Set aside:", "Already seen", "--to 12"))
    assert table.campaign.receipt() == receipt
