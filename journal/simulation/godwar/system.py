"""How GodWar plays by itself."""

from journal.simulation.godwar import forecaster, random_play
from journal.simulation.systems import Simulation

SYSTEM = Simulation(random_play, forecaster)
