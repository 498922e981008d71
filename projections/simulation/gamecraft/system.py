"""How Gamecraft plays by itself."""

from journal.rules.gamecraft.status import Status
from projections.simulation.gamecraft import random_play
from projections.simulation.systems import RandomPlay

SYSTEM: RandomPlay[Status] = random_play
