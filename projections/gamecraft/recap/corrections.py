"""Working an overruled wound and `heal --corrects` into the exchanges that they change."""

from msgspec import structs

from journal import Entry
from journal.rules.gamecraft import events as e
from journal.rules.shared.events import EntryCorrected, Overruled
from projections.gamecraft.exchanges import OPENINGS
from projections.recaps.telling.corrections import Corrections

_DAMAGE = (e.DamageInflicted, e.HarmDealt)


def put_right(play: Corrections) -> None:
    corrected = dict(play.pairs())
    ended: int | None = None
    for place in range(len(play.play)):
        overruled = play.find(place, Overruled)
        if play.find(place, e.ExchangeEnded):
            ended = place
        elif overruled and overruled.rule == "C12" and ended is not None:
            _overrule(play, ended, place, overruled.who)
        elif place in corrected and (healed := play.find(place, e.Healed)):
            play.replace(place, healed, None)
            if (named := corrected[place]) is not None:
                _take_back(play, named, place, healed.who)


def is_in_doubt(entry: Entry) -> bool:
    """Whether its damage was corrected, to a figure that the reader may not know."""
    kinds = set(map(type, entry.events))
    return not kinds.isdisjoint(_DAMAGE) and EntryCorrected in kinds


def _overrule(play: Corrections, ended: int, fix: int, who: str) -> None:
    old, new = (play.find(place, e.WoundSpread, who) for place in (ended, fix))
    if old and new:
        play.replace(ended, old, new)
    now = play.find(fix, e.ConditionChanged, who)
    if now and play.session_start(fix) <= ended and not _undo_change(play, ended, fix, now):
        play.append(ended, now)
        play.replace(fix, now, None)


def _take_back(play: Corrections, named: int, fix: int, who: str) -> None:
    steps = _exchange_around(play, named, fix)
    found = (
        (p, play.find(p, e.DamageInflicted, who) or play.find(p, e.HarmDealt, who)) for p in steps
    )
    inflicted, damage = next((each for each in found if each[1]), (0, None))
    if damage is None:
        return
    if booked := play.find(fix, e.HealingBooked):
        amount = max(0, damage.amount - sum(booked.healed.values()))
        play.replace(inflicted, damage, structs.replace(damage, amount=amount))
        if wound := play.find(steps[-1], e.WoundSpread):
            zeroed = tuple(skill for skill in wound.zeroed if skill not in booked.healed)
            play.replace(steps[-1], wound, structs.replace(wound, zeroed=zeroed))
    else:
        play.append(inflicted, EntryCorrected(play.play[inflicted].seq))
    if (now := play.find(fix, e.ConditionChanged, who)) and play.session_start(fix) <= inflicted:
        _undo_change(play, inflicted, fix, now)


def _exchange_around(play: Corrections, named: int, fix: int) -> range:
    """The GM may name any of its steps."""
    last = next((p for p in range(named, fix) if play.find(p, e.ExchangeEnded)), None)
    if last is None:
        return range(0)
    first = next(
        (p for p in range(last, -1, -1) if any(play.find(p, kind) for kind in OPENINGS)), 0
    )
    return range(first, last + 1) if first <= named else range(0)


def _undo_change(play: Corrections, since: int, fix: int, now: e.ConditionChanged) -> bool:
    """A fall and the recovery that only put it right are both left out."""
    for place in range(fix - 1, since - 1, -1):
        if then := play.find(place, e.ConditionChanged, now.who):
            if then.condition != now.condition:
                play.replace(place, then, None)
                play.replace(fix, now, None)
            return True
    return False
