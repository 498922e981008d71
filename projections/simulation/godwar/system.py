"""How GodWar plays by itself."""

from journal.rules.godwar.status import Status
from projections.simulation.godwar import random_play
from projections.simulation.systems import RandomPlay

SYSTEM: RandomPlay[Status] = random_play
