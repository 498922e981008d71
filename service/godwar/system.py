"""What GodWar's templates use."""

from projections.godwar import card_faces, phrases
from projections.simulation.godwar import tactics
from service.godwar import choices
from service.systems import Pages


class _GodWar:
    helpers = {"card_faces": card_faces, "choices": choices, "phrases": phrases, "tactics": tactics}


SYSTEM: Pages = _GodWar()
