"""A run of attacks as one fight: who began it, and how it ended."""

from collections.abc import Iterator

from projections.recaps.telling.cast import Cast
from projections.recaps.telling.grammar import Subject, in_words


class Fight:
    def __init__(self, cast: Cast, seq: int, round: int, place: int) -> None:
        self._cast = cast
        self.first_seq = self.last_seq = seq
        self.place = place  # of its opening, among the scene's beats
        self.attacks = 0
        self.walked_out = False  # its latest turn is that someone conceded or left
        self._first_round = self._last_round = round
        self._sides: dict[str, bool] = {}  # true for the players' side
        self._openers: list[str] = []
        self._still_opening = True
        self._present: dict[str, None] = {}
        self._standing: list[str] = []

    def __contains__(self, who: str) -> bool:
        return who in self._present

    @property
    def is_decided(self) -> bool:
        return len({self._sides[who] for who in self._standing}) < 2

    def goes_on_in(self, round: int) -> bool:
        return round <= self._last_round + 1

    def takes_in(self, round: int, actor: str, target: str) -> bool:
        """Whether an attack is part of it. Once it is decided, a new opponent starts a new one."""
        if round == self._last_round:
            return True
        return self.goes_on_in(round) and (
            not self.is_decided or (actor in self and target in self)
        )

    def add(self, round: int, actor: str, target: str) -> None:
        players = self._cast.players
        if (actor in players) != (target in players):
            side = actor in players
        else:  # a quarrel among friends, or among foes
            side = self._sides.get(actor, not self._sides.get(target, False))
        for who, its_side in ((actor, side), (target, not side)):
            if who not in self._sides and self._still_opening and round == self._first_round:
                self._openers.append(who)
            self._sides.setdefault(who, its_side)
            self._present[who] = None
        self._last_round = round
        self.attacks += 1

    def close_the_opening(self) -> None:
        """Whoever arrives from now on must not be named before they do."""
        self._still_opening = False

    def lose(self, who: str) -> None:
        self._present.pop(who, None)

    def take_stock(self, seq: int, *, walked_out: bool = False) -> None:
        self.last_seq, self.walked_out = seq, walked_out
        self._standing = [who for who in self._present if who not in self._cast.down]

    def opponents(self) -> Iterator[list[str]]:
        """Those who began it: the players' side, and then the other."""
        return ([w for w in self._openers if self._sides[w] == side] for side in (True, False))

    def ending(self) -> str | None:
        """Nothing where its last sentence has said it all."""
        rounds = self._last_round - self._first_round + 1
        if rounds == 1 or self.walked_out:
            return None
        after = f"After {in_words(rounds, 'round')}"
        if not self.is_decided:
            return f"{after}, neither side has given way."
        if not self._standing:
            return f"{after}, both sides are down."
        won = self._sides[self._standing[0]]
        winners, losers = self._side(won), self._side(not won)
        return f"{after}, {winners.does(f'have beaten {losers}')}."

    def in_brief(self) -> str | None:
        """Nothing for a single attack, which is no fight."""
        return self._side(True).does(f"fight {self._side(False)}") if self.attacks > 1 else None

    def _side(self, side: bool) -> Subject:
        return self._cast.all(who for who, its_side in self._sides.items() if its_side == side)
