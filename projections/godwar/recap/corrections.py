"""Working `damage --corrects` and `heal --corrects` into the entries that they correct."""

from msgspec import structs

from journal.ids import ids_in
from journal.rules.godwar import events as e
from journal.rules.godwar.values import CONDITIONS
from journal.rules.shared.events import Overruled
from projections.recaps.telling.corrections import Corrections

Change = e.DamageApplied | e.Healed


def put_right(play: Corrections) -> None:
    for fix, named in play.pairs():
        change = play.find(fix, e.DamageApplied) or play.find(fix, e.Healed)
        if change is None:
            continue
        wrong = None if named is None else _applied_at(play, named, fix)
        original = None if wrong is None else _of_the_same_track(play, wrong, change)
        if wrong is not None and original:
            _add(play, wrong, original, fix, change)
            if play.session_start(fix) <= wrong:  # a fall that outlasted the evening did happen
                _mend_condition(play, wrong, fix, change.who)
                _mend_count(play, wrong, fix, change.who)
        # Damage that corrects something else was still suffered. Nobody was really healed.
        if original or named is None or isinstance(change, e.Healed):
            play.replace(fix, change, None)


def _applied_at(play: Corrections, named: int, fix: int) -> int:
    """The GM may name an action by the entry that declared or announced it."""
    step = play.find(named, e.ActionResolved) or play.find(named, e.ActionDeclared)
    for place in range(named, fix) if step else ():
        applied = play.find(place, e.ActionApplied)
        if step and applied and applied.aim.number == step.aim.number:
            return place
    return named


def _of_the_same_track(play: Corrections, place: int, change: Change) -> Change | None:
    who = change.who
    found = play.find(place, e.DamageApplied, who) or play.find(place, e.Healed, who)
    return found if found and found.track == change.track else None


def _add(play: Corrections, wrong: int, original: Change, fix: int, change: Change) -> None:
    more = change.amount if type(change) is type(original) else -change.amount
    play.replace(wrong, original, structs.replace(original, amount=max(0, original.amount + more)))
    moved = play.find(wrong, e.TrackChanged, change.who)
    if moved and (since := play.find(fix, e.TrackChanged, change.who)):
        after = moved.after + since.after - since.before
        play.replace(wrong, moved, structs.replace(moved, after=after))


def _mend_condition(play: Corrections, wrong: int, fix: int, who: str) -> None:
    if not (now := play.find(fix, e.ConditionChanged, who)):
        return
    is_worse = CONDITIONS.index(now.condition) > CONDITIONS.index(now.was)
    for place in range(fix - 1, wrong - 1, -1):
        if play.find(place, e.DeathDrawn, who) or (is_worse and _went_on(play, wrong, place, who)):
            return  # the table played on from it, so both are told
        if then := play.find(place, e.ConditionChanged, who):
            mended = structs.replace(then, condition=now.condition)
            play.replace(place, then, None if mended.condition == mended.was else mended)
            break
    else:
        if not is_worse:
            return
        play.append(wrong, now)
    play.replace(fix, now, None)
    if revival := play.find(fix, Overruled):
        play.replace(fix, revival, None)


def _mend_count(play: Corrections, wrong: int, fix: int, who: str) -> None:
    if not (now := play.find(fix, e.MinionsCounted, who)):
        return
    if any(_went_on(play, wrong, place, who) for place in range(wrong, fix)):
        return
    then = play.find(wrong, e.MinionsCounted, who)
    felled = then.felled + then.up - now.up if then else now.felled
    if felled < 0 or not (then or felled):
        return
    if then:
        play.replace(wrong, then, None)
    if felled:
        play.append(wrong, structs.replace(now, felled=felled))
    play.replace(fix, now, None)


def _went_on(play: Corrections, wrong: int, place: int, who: str) -> bool:
    return place != wrong and who in ids_in(play.play[place].events)
