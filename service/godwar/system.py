"""What GodWar's templates use."""

from projections.godwar import card_faces, choices, phrases
from projections.simulation.godwar import tactics
from service.systems import Pages


class _GodWar:
    helpers = {"card_faces": card_faces, "choices": choices, "phrases": phrases, "tactics": tactics}


SYSTEM: Pages = _GodWar()
