"""What Gamecraft's templates use."""

from projections.gamecraft import narration, summaries
from service.systems import Pages


class _Gamecraft:
    helpers = {"narration": narration, "summaries": summaries}


SYSTEM: Pages = _Gamecraft()
