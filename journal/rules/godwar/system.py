"""GodWar, put together."""

from typing import TYPE_CHECKING, Any

from journal.rules.engine.handlers import decider
from journal.rules.engine.system import RuleSystem
from journal.rules.godwar import commands as c
from journal.rules.godwar import pace
from journal.rules.godwar.cards import in_words
from journal.rules.godwar.decide import (
    arcana,
    checks,
    conceding,
    damage,
    decks,
    minions,
    plans,
    powers,
    resolution,
    rounds,
    sheets,
    support,
    tasks,
    totals,
)
from journal.rules.godwar.disclosure import disclosable, sides
from journal.rules.godwar.evolve import evolvers
from journal.rules.godwar.options import OPTIONS
from journal.rules.godwar.state import State
from journal.rules.godwar.view import view
from journal.rules.shared import commands as shared_commands
from journal.rules.shared.decide import play

if TYPE_CHECKING:
    from journal.rules.engine.intent import Intents
    from journal.rules.engine.player_audit import PlayerAudit

_DECIDERS = [
    *play.DECIDERS,  # where a command is listed again below, that decider takes its place
    decider(c.SetArcanum, arcana.set_arcanum),
    decider(c.UnsetArcanum, arcana.unset_arcanum),
    decider(c.Concede, conceding.concede),
    decider(c.Offset, damage.offset),
    decider(c.Damage, damage.damage),
    decider(c.Heal, damage.heal),
    decider(c.Dispatch, damage.dispatch),
    decider(c.Rest, damage.rest),
    decider(c.Shuffle, decks.shuffle),
    decider(c.AddMinions, minions.add_minions),
    decider(c.SetMinions, minions.set_minions),
    decider(c.Act, minions.act),
    decider(c.Assign, plans.assign),
    decider(c.Defend, plans.defend),
    decider(c.Withdraw, plans.withdraw),
    decider(c.Assist, plans.assist),
    decider(c.UsePower, powers.use_power),
    decider(c.Check, checks.check),
    decider(c.DefendTotal, totals.defend),
    decider(c.OffsetTotal, totals.offset),
    decider(c.Fall, totals.fall),
    decider(c.Resolve, resolution.resolve),
    decider(c.Boost, resolution.boost),
    decider(c.Apply, resolution.apply),
    decider(c.Next, resolution.next_step),
    decider(c.Deal, rounds.deal),
    decider(c.EnterHand, rounds.enter_hand),
    decider(shared_commands.Join, rounds.join),
    decider(c.EndRound, rounds.end_round),
    decider(c.AddCharacter, sheets.add_character),
    decider(c.SetCharacter, sheets.set_character),
    decider(c.ImportCharacters, sheets.import_characters),
    decider(c.SetWeapon, sheets.set_weapon),
    decider(c.SetTeam, sheets.set_team),
    decider(shared_commands.RemoveWeapon, sheets.remove_weapon),
    decider(shared_commands.Copy, sheets.copy),
    decider(shared_commands.Reveal, sheets.reveal),
    decider(c.Sustain, support.sustain),
    decider(c.Release, support.release),
    decider(c.Lend, support.lend),
    decider(c.AddTask, tasks.add_task),
    decider(c.SetTask, tasks.set_task),
]


def _intents() -> "Intents[State]":
    from journal.rules.godwar.intent import GodWarIntents

    return GodWarIntents()


def _player_audit() -> "PlayerAudit[Any]":
    from journal.rules.godwar.player_audit.system import GodWarAudit

    return GodWarAudit()


SYSTEM = RuleSystem(
    name="godwar",
    title="GodWar",
    state=State,
    state_version=8,
    options=OPTIONS,
    deciders=dict(_DECIDERS),
    evolvers=evolvers,
    view=view,
    intents=_intents,
    sides=sides,
    player_audit=_player_audit,
    in_words=in_words,
    next_step=pace.next_step,
    takes_orders=True,
    settle=resolution.settle,
    disclosable=disclosable,
)
