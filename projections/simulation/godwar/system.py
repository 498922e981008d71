"""How GodWar plays by itself."""

from projections.simulation.godwar import forecaster, random_play
from projections.simulation.systems import Simulation

SYSTEM = Simulation(random_play, forecaster)
