"""What holds at every step of random legal play, in every rule system."""

import re

import msgspec
import pytest

from cli import verbs
from cli.context import Context
from cli.options import Options
from cli.words import split_line
from journal import Store
from journal.log.codec import codec_for
from journal.messages import tag_of
from journal.rules.godwar.cards import DECK, code, lender
from journal.rules.shared.state import Cast
from journal.simulation.random_play import simulate
from journal.simulation.systems import random_play_of
from projections.systems import projections_of
from projections.wording.spelling import spell_command
from tests.properties.conftest import never_simulated

SEEDS = range(3)


def whole_state(campaign):
    """With the draw piles and all else that no view shows."""
    stream = campaign._stream
    stream.refresh()
    return campaign._writer.states.take(stream.last.head)


def unnumbered(entry):
    """Its events, less the entry's own number, which the action that it declares is known by."""
    own_number = rf'"(number|action)":{entry.seq}\b'
    events = msgspec.json.encode(entry.events).decode()
    declares = any(tag_of(event) in ("action.declared", "action.checked") for event in entry.events)
    return re.sub(own_number, r'"\1":0', events) if declares else events


def steps(player, count, check):
    player.campaign.batch(lambda _: [check(player.step()) for _ in range(count)])


@pytest.mark.parametrize("seed", SEEDS)
def test_every_deck_always_holds_its_78_cards(player, seed):
    playing = player("godwar", seed)

    def check(entry):
        state = whole_state(playing.campaign)
        for who in (*state.fighters, "gm"):
            held = [
                code(card)
                for holder in state.fighters.values()
                for card in holder.held
                if (lender(card) or holder.id) == who
            ]
            deck = state.deck(who)
            assert sorted(deck.pile + deck.discards + held) == sorted(DECK), entry

    steps(playing, 900, check)


@pytest.mark.parametrize("seed", SEEDS)
def test_undo_restores_the_exact_state_and_the_same_command_gives_the_same_cards(
    player, system, seed
):
    playing = player(system, seed)
    campaign = playing.campaign
    before = msgspec.json.encode(whole_state(campaign))

    def check(entry):
        nonlocal before
        after = msgspec.json.encode(whole_state(campaign))
        if entry.header.is_play:
            with campaign.trial():
                campaign.undo()
                campaign._writer.states.forget()  # so that it is rebuilt, and not remembered
                assert msgspec.json.encode(whole_state(campaign)) == before
                if tag_of(entry.command) not in (
                    "shuffle",
                    "character.add",
                    "copy",
                ):  # these are keyed by entry
                    again = campaign.do(entry.command)
                    assert unnumbered(again) == unnumbered(entry)
        before = after

    steps(playing, 250, check)


@pytest.mark.parametrize("seed", SEEDS)
def test_replay_from_nothing_equals_snapshot_plus_tail(store, player, system, seed):
    playing, live = player(system, seed), {}
    steps(
        playing,
        700,
        lambda entry: live.update({len(playing.campaign): whole_state(playing.campaign)}),
    )
    rules = codec_for(system).system
    assert len(store._backend.snapshot_seqs(playing.campaign.id)) > 3
    for seq in list(live)[::37]:
        stream, replayed = playing.campaign._stream, rules.new_state()
        head = stream.header(seq).head
        for record in reversed(list(stream.line(head))):
            for event in stream.codec.events(record):
                rules.evolve(replayed, event)
        with Store(store.path) as reopened:
            campaign = reopened.campaign(playing.campaign.id)
            len(campaign)
            assert campaign._writer.states.at(head) == replayed == live[seq]
    assert playing.campaign.verify().entries == len(playing.campaign)


@pytest.mark.parametrize("seed", SEEDS)
def test_no_state_is_a_dead_end(player, system, seed):
    """From wherever play has got to, the plain next steps finish a round."""
    playing, next_required_move = (
        player(system, seed + 10),
        random_play_of(system).next_required_move,
    )
    campaign = playing.campaign

    def check(entry):
        if entry.seq % 7:
            return
        with campaign.trial():
            moves = (
                campaign.do(next_required_move(campaign.status(), playing._random))
                for _ in range(200)
            )
            assert any(tag_of(event) == "round.ended" for move in moves for event in move.events)

    steps(playing, 700, check)


def test_the_sorted_cast_never_falls_behind_the_roster(player, system):
    playing = player(system, 4)
    campaign = playing.campaign

    def check(entry):
        state = campaign._writer.states.at(entry.header.head)
        fresh = Cast(list(state.roster.values()))
        for name in ("in_play", "retired_names", "names_but_tasks"):
            assert getattr(state.cast, name) == getattr(fresh, name)
        for too in (True, False):
            assert state.cast.listings(hidden_too=too) == fresh.listings(hidden_too=too)

    name = campaign.roster()[0].name
    for type, fields in (
        ("copy", {"name": name, "new": "Twin", "hidden": True}),
        ("reveal", {"name": "Twin"}),
        ("retire", {"name": "Twin"}),
        ("recall", {"name": "Twin"}),
        ("rename", {"name": "Twin", "to": "Other"}),
    ):
        check(campaign.do({"type": type, **fields}))
    steps(playing, 400, check)


def test_a_simulation_plays_as_many_rounds_as_were_asked_for(store, system):
    campaign = simulate(store, system, rounds=40, seed=1)
    assert sum(1 for _ in campaign.events("round.ended")) == 40


def test_simulated_play_has_every_kind_of_event_and_each_has_its_narration(system, long_play):
    known = set(codec_for(system).event_types)
    assert known - {type(event) for event in long_play(system)} == never_simulated(system)
    assert known == set(projections_of(system).narrators)


def test_a_command_as_the_log_spells_it_is_read_back_as_the_same_command(player, system):
    playing, context = player(system, 5), Context(Options())
    context.use(playing.campaign)
    steps(playing, 900, lambda entry: None)
    playing.campaign.undo("a reason, whatever the random moves were")
    for entry in playing.campaign.entries(live=False, within=range(2, 10_000)):
        typed = spell_command(system, entry.command)
        again = verbs.read(split_line(typed), context, system)
        assert as_typed(again) == as_typed(entry.command), typed


def as_typed(command):
    """A target is a number or a word such as "easy", and the command line gives either as text."""
    vs = getattr(command, "vs", None)
    return command if vs is None else msgspec.structs.replace(command, vs=str(vs))
