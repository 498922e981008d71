"""How Gamecraft plays by itself."""

from journal.simulation.gamecraft import random_play
from journal.simulation.systems import Simulation

SYSTEM = Simulation(
    random_play,
    why_no_forecast="Gamecraft's dice are unpublished, so there are no true odds to forecast.",
)
