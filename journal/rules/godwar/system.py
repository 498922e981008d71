"""GodWar, put together."""

from journal.rules.godwar.decide import resolution
from journal.rules.godwar.decide import powers, sheets, support  # noqa: F401  (they register)
from journal.rules.godwar.disclosure import disclosable
from journal.rules.godwar.evolve import evolvers
from journal.rules.godwar.options import OPTIONS
from journal.rules.godwar.state import State
from journal.rules.godwar.table import deciders
from journal.rules.godwar.view import view
from journal.rules.system import RuleSystem

SYSTEM = RuleSystem(
    name="godwar",
    title="GodWar",
    state=State,
    state_version=1,
    options=OPTIONS,
    deciders=deciders,
    evolvers=evolvers,
    view=view,
    settle=resolution.settle,
    disclosable=disclosable,
)
