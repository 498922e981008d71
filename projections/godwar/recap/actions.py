"""A GodWar action as one sentence. Its label leads, if it has one."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from journal.rules.godwar import events as e
from journal.rules.godwar.cards import code, title
from journal.rules.godwar.values import Aim, Power, Verdict
from journal.text import listed
from projections.godwar.card_faces import faces
from projections.recaps.telling.beats import ALWAYS, Beat, Turn
from projections.recaps.telling.cast import Cast
from projections.recaps.telling.grammar import Subject, adding, in_words, possessive, with_weapon
from projections.recaps.telling.labels import attempt, tried

_FOOLS_VALUE = 15


@dataclass
class Announcement:
    """What happened to an action between its announcement and its outcome."""

    aim: Aim
    verdicts: list[Verdict] = field(default_factory=list)
    boosts: list[str] = field(default_factory=list)
    parries: list[str] = field(default_factory=list)


class Fate(NamedTuple):
    """What became of someone, or of some of a group."""

    whom: Subject
    suffers: str  # such as `go down`
    inflicts: str = ""  # the same from the other side, with {} for them: `bring {} down`
    suffers_from: str = ""  # and with {} for its cause: `be brought down by {}`
    again: str = ""
    turn: tuple[str, Turn] | None = None
    lasting: bool = False

    def __str__(self) -> str:
        return self.whom.does(self.suffers) + self.again


def named(cards: Sequence[str]) -> str:
    return listed([title(c) for c in cards]) if len(cards) < 3 else in_words(len(cards), "card")


class Action:
    def __init__(self, seq: int, applied: e.ActionApplied, told: Announcement, cast: Cast) -> None:
        self._seq, self._aim, self._verdict, self._cast = seq, applied.aim, applied.verdict, cast
        self._actor, self._target = cast[self._aim.actor], cast[self._aim.target or ""]
        if self._verdict.count == 1 and cast.sizes.get(self._aim.actor, 1) > 1:
            self._actor = Subject(f"one of {self._actor}")
        self._label = bool(self._aim.label)
        won, swung = self._verdict.success, len({v.success for v in told.verdicts}) > 1
        self._saved_by = told.boosts if swung and won else []
        self._stopped_by = told.parries if swung and not won else []

    def blow(self, damage: e.DamageApplied, fate: Fate | None, *, heaviest: bool) -> Beat:
        actor, target, means = self._actor, self._target, self._means()
        harm = f"{damage.amount} {'mental ' * (damage.track == 'stability')}damage"
        hurt, hurts = ("shaken", "shake") if damage.track == "stability" else ("hurt", "wound")
        wordings: tuple[str, ...]
        if self._label or self._aim.actor == self._aim.target:
            result = fate or target.does(f"take {harm}" if heaviest else f"be {hurt}")
            whom = "themselves" if self._aim.actor == self._aim.target else target
            wordings = (f"{self._attempt(f'strike at {whom}')}, and {result}",)
        elif fate:
            deed = actor.does(fate.inflicts.format(fate.whom)) + fate.again
            wordings = (
                deed + means * (not fate.again),
                fate.whom.does(fate.suffers_from.format(self._source())) + fate.again,
                deed,
            )
        elif heaviest:
            wordings = (
                actor.does(f"hit {target}{means} for {harm}"),
                f"{target.does(f'take {harm}')} from {self._source()}",
            )
        else:
            wordings = (
                actor.does(f"{hurts} {target}{means}"),
                actor.does(f"land a blow on {target}"),
            )
        drama = min(damage.amount, 29) + 20 * bool(fate) + 40 * bool(self._saved_by)
        if (fate and fate.turn) or heaviest:
            drama = ALWAYS + (heaviest or self._label)
        beat = self._beat("fall" if fate else "blow", drama, wordings)
        return beat._replace(turn=fate.turn, lasting=fate.lasting) if fate else beat

    def miss(self) -> Beat:
        actor, target = self._actor, self._target
        if self._stopped_by:
            thrown = named(self._stopped_by)
            aside = target.does(f"turn it aside at the last moment with {thrown}")
            wordings: tuple[str, ...] = (f"{self._attempt('attack')}, but {aside}",)
            if not self._label:
                wordings = (
                    f"{actor.does(f'go for {target}')}{self._means()}, but {aside}",
                    f"{possessive(actor.name)} attack is about to land when "
                    + target.does(f"throw {thrown} in its way"),
                )
            return Beat(self._seq, "turned", 90, wordings, faces(self._stopped_by), self._label)
        outcome = "it does no harm" if self._verdict.success else actor.verb("miss")
        if tried(self._aim.label) and not self._verdict.success:
            outcome = f"the attack misses {target}"
        told = f"{self._attempt(f'go for {target}')}, but {outcome}"
        return Beat(self._seq, "miss", 1, (told,), quoted=self._label)

    def healing(self, regained: int | None, fate: Fate | None, *, first: bool) -> Beat:
        aim, patient = self._aim, self._target
        own = aim.target == aim.actor
        tends = self._attempt("tend their own hurts" if own else f"tend to {patient}")
        if not self._verdict.success:
            return self._beat("failure", 8, (f"{tends}, but in vain",))
        gain = f"recover {regained} {aim.heals}" if regained else "be the better for it"
        gain = "have no need of it" if regained == 0 else gain
        if fate:
            result = fate.whom.verb(fate.suffers)
            result = f"{patient.verb(gain)} and {result}" if regained else result
        else:
            result = patient.verb(gain)
        link = ", and" if own else f", and {patient}" if self._label else ", who"
        beat = self._beat(
            "healing", ALWAYS + 1 if first or fate else 15, (f"{tends}{link} {result}",)
        )
        return beat._replace(turn=fate.turn) if fate else beat

    def feat(self, rival: str | None, *, tie: bool) -> Beat | None:
        """Without a label, only what stands out: a task's own sentence tells of the work on it."""
        aim, verdict, actor = self._aim, self._verdict, self._actor
        skill = f"try {aim.ability.title()}" if aim.ability else "make an attempt"
        if aim.task:
            skill = (
                f"{'try to speed up' if aim.hasten else 'work on'} “{self._cast.names[aim.task]}”"
            )
        elif aim.target and not rival:
            skill += f" on {self._target}"
        tries, fool = self._attempt(skill), self._has_the_fool()
        if rival:
            other = self._cast[rival]
            if tie:
                outcome = f", but {other.does('give no ground')}"
            elif verdict.success:
                outcome = f", and {actor.verb(f'get the better of {other}')}"
            else:
                outcome = ", but it is not enough"
            if not (self._label or tie or verdict.success):
                return None
            wordings: tuple[str, ...] = (f"{tries}{outcome}",)
        elif not verdict.success:
            wordings = (f"{tries}, but it comes to nothing", f"{tries}, without success")
        elif self._saved_by:
            told = (f"{tries}, and it takes {named(self._saved_by)} to save the attempt",)
            drama = ALWAYS if self._label else 80
            return Beat(self._seq, "saved", drama, told, faces(self._saved_by), self._label)
        elif fool:
            told = (f"{tries}, and with the Fool in play it works",)
            return Beat(self._seq, "fool", ALWAYS, told, faces(["fool"]), self._label)
        else:
            wordings = tuple(f"{tries}{how}" for how in self._how_well())
        if aim.task and not self._label:
            return None
        kind = "feat" if verdict.success else "failure"
        return self._beat(
            kind, ALWAYS if self._label else 3 + min(abs(verdict.margin), 25), wordings
        )

    def _how_well(self) -> tuple[str, ...]:
        if self._verdict.tier in ("amazing", "astounding"):
            return ", and it could hardly go better", ", to splendid effect"
        if self._verdict.margin <= 1:
            return ", and it only just works", f", and {self._actor.verb('scrape through')}"
        return ", and it works", ", and it pays off"

    def _has_the_fool(self) -> bool:
        played = zip(self._verdict.cards, self._verdict.values, strict=False)
        return any(code(card) == "fool" and value == _FOOLS_VALUE for card, value in played)

    def _attempt(self, otherwise: str) -> str:
        return attempt(self._actor, self._aim.label, otherwise)

    def _means(self) -> str:
        return with_weapon(self._aim.weapon) or " with magic" * (self._aim.ability == "magic")

    def _source(self) -> str:
        what = self._aim.weapon or ("magic" if self._aim.ability == "magic" else "attack")
        return f"{possessive(self._actor.name)} {what}"

    def _beat(self, kind: str, drama: int, wordings: tuple[str, ...]) -> Beat:
        if self._saved_by:
            thanks = f"Thanks to {named(self._saved_by)}, added at the last moment"
            wordings = tuple(f"{thanks}, {wording}" for wording in wordings)
        return Beat(self._seq, kind, drama, wordings, faces(self._saved_by), self._label)


def arcanum(seq: int, player: Subject, power: Power, *, on_action: bool) -> Beat:
    card, what = title(power.card), adding(power.effect)
    if not what and code(power.card) == "magician":
        what = f", and {player.verb('trade the whole hand for a new one')}"
    elif not what and code(power.card) == "priestess" and not on_action:
        what = ", and the party glimpses the cards to come"
    wordings = (player.does(f"play {card}{what}"), player.does(f"call on {card}{what}"))
    return Beat(seq, "arcanum", ALWAYS + 1, wordings, faces([power.card]), bool(power.effect))
