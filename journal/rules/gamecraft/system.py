"""Gamecraft 2.0, put together."""

from typing import TYPE_CHECKING, Any

from journal.rules.engine.handlers import decider
from journal.rules.engine.system import RuleSystem
from journal.rules.gamecraft import commands as c
from journal.rules.gamecraft.audiences import sides
from journal.rules.gamecraft.decide import conditions, exchanges, recovery, sheets, wounds
from journal.rules.gamecraft.evolve import evolvers
from journal.rules.gamecraft.options import OPTIONS
from journal.rules.gamecraft.state import State
from journal.rules.gamecraft.view import view
from journal.rules.shared import commands as shared_commands
from journal.rules.shared.decide import play

if TYPE_CHECKING:
    from journal.rules.engine.intent import Intents
    from journal.rules.engine.player_audit import PlayerAudit

_DECIDERS = [
    *play.DECIDERS,  # where a command is listed again below, that decider takes its place
    decider(c.Attack, exchanges.attack),
    decider(c.Defend, exchanges.defend),
    decider(c.Circumstance, exchanges.circumstance),
    decider(c.Damage, exchanges.harm),
    decider(c.Roll, exchanges.roll),
    decider(c.Inflict, exchanges.inflict),
    decider(c.InflictPenalty, exchanges.inflict_penalty),
    decider(c.Refresh, recovery.refresh),
    decider(c.Heal, recovery.heal),
    decider(c.Concede, recovery.concede),
    decider(c.EndRound, recovery.end_round),
    decider(c.AddCharacter, sheets.add_character),
    decider(c.SetCharacter, sheets.set_character),
    decider(c.ImportCharacters, sheets.import_characters),
    decider(c.SetWeapon, sheets.set_weapon),
    decider(shared_commands.RemoveWeapon, sheets.remove_weapon),
    decider(shared_commands.Copy, sheets.copy),
    decider(shared_commands.Reveal, sheets.reveal),
    decider(c.Wound, wounds.wound),
    decider(c.Overrule, wounds.overrule),
]


def _intents() -> "Intents[State]":
    from journal.rules.gamecraft.intent import GamecraftIntents

    return GamecraftIntents()


def _player_audit() -> "PlayerAudit[Any]":
    from journal.rules.gamecraft.player_audit import GamecraftAudit

    return GamecraftAudit()


SYSTEM = RuleSystem(
    name="gamecraft",
    title="Gamecraft 2.0",
    state=State,
    state_version=6,
    options=OPTIONS,
    deciders=dict(_DECIDERS),
    evolvers=evolvers,
    view=view,
    next_step=exchanges.next_by_itself,
    intents=_intents,
    sides=sides,
    player_audit=_player_audit,
    settle=conditions.tell_of_returns,
)
