"""Gamecraft 2.0, put together."""

from journal.rules.gamecraft.decide import recovery, sheets, wounds  # noqa: F401  (they register)
from journal.rules.gamecraft.evolve import evolvers
from journal.rules.gamecraft.state import State
from journal.rules.gamecraft.table import OPTIONS, deciders
from journal.rules.gamecraft.view import view
from journal.rules.system import RuleSystem

SYSTEM = RuleSystem(
    name="gamecraft",
    title="Gamecraft 2.0",
    state=State,
    state_version=2,
    options=OPTIONS,
    deciders=deciders,
    evolvers=evolvers,
    view=view,
)
