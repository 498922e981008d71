"""Who fell or rose in an entry, so that each is told once: with its cause, or else by itself."""

from collections.abc import Iterator

from journal import Entry
from journal.rules.godwar import events as e
from journal.rules.godwar.values import FALLEN
from journal.rules.shared.events import Overruled, Revealed
from projections.godwar.recap.actions import Fate
from projections.recaps.telling.beats import ALWAYS, Beat
from projections.recaps.telling.grammar import Subject, adding, in_words
from projections.recaps.telling.teller import Teller

_WORDS = {
    "dead": ("die", "kill {}", "be killed by {}"),
    "incapacitated": (
        "fall and cannot rise",
        "leave {} unable to rise",
        "be left unable to rise by {}",
    ),
    "downed": ("go down", "bring {} down", "be brought down by {}"),
    "reeling": ("be left reeling", "send {} reeling", "reel from {}"),
}


class Fates:
    def __init__(self, entry: Entry, teller: Teller) -> None:
        self._entry, self._teller, self._cast = entry, teller, teller.cast
        self._changes = {
            event.who: event
            for event in entry.events
            if isinstance(event, e.ConditionChanged | e.MinionsCounted)
        }

    def of(self, who: str) -> Fate | None:
        """What became of someone, for the caller to tell."""
        change = self._changes.pop(who, None)
        if isinstance(change, e.MinionsCounted):
            return self._of_a_group(change)
        return self._of_a_character(change) if change else None

    def untold(self) -> Iterator[Beat]:
        for who, change in list(self._changes.items()):
            fate = self.of(who)
            if fate and fate.turn:
                told = self._by_itself(change, fate)
                kind, seq = fate.turn[1], self._entry.seq
                yield Beat(seq, kind, ALWAYS, told, turn=fate.turn, lasting=fate.lasting)

    def _of_a_character(self, change: e.ConditionChanged) -> Fate | None:
        who, whom = change.who, self._cast[change.who]
        if change.condition not in FALLEN and self._teller.rise(who):
            return Fate(whom, "be back on their feet", turn=(who, "rises"))
        if change.condition in FALLEN:
            turn, again = self._teller.fall(who)
            if change.was == "dead":
                return Fate(whom, "live again", turn=(who, turn))
            if turn == "lies" and change.condition == "downed":
                return None
            again *= change.condition != "dead"
            return Fate(whom, *_WORDS[change.condition], again, (who, turn), lasting=True)
        return Fate(whom, *_WORDS["reeling"]) if change.condition == "reeling" else None

    def _of_a_group(self, count: e.MinionsCounted) -> Fate | None:
        who = count.who
        self._cast.sizes[who] = count.of
        group = self._cast[who]
        if count.up and self._teller.rise(who):
            return Fate(group, "be back in the fight", turn=(who, "rises"))
        if any(isinstance(event, Revealed) for event in self._entry.events):
            return None
        if count.up:
            if not count.felled:
                return None
            some = f"{in_words(count.felled, 'of', 'of')} {group}"
            return Fate(Subject(some, count.felled > 1), "fall", "bring down {}", "fall to {}")
        if count.of == 1 or not count.felled:
            whom = group
        elif count.felled == count.of:
            whom = Subject(f"{'both' if count.of == 2 else 'all'} of {group}", plural=True)
        else:
            whom = Subject(
                f"the {'rest' if count.felled > 1 else 'last'} of {group}", count.felled > 1
            )
        turn, _ = self._teller.fall(who)
        return Fate(whom, "fall", "bring down {}", "fall to {}", turn=(who, turn), lasting=True)

    def _by_itself(
        self, change: e.ConditionChanged | e.MinionsCounted, fate: Fate
    ) -> tuple[str, ...]:
        whom, events = fate.whom, self._entry.events
        if isinstance(change, e.MinionsCounted):
            return (str(fate),)
        if change.was == "dead":
            reason = next((v.reason for v in events if isinstance(v, Overruled)), None)
            up = (
                "and is back on their feet" if change.condition not in FALLEN else "but cannot rise"
            )
            return (f"{whom} returns from the dead, {up}{adding(reason)}",)
        if change.cause == "dispatch":
            return (f"{whom}, lying helpless, is finished off{adding(change.reason)}",)
        if change.condition == "incapacitated":
            if change.was == "downed":
                return (f"{whom} cannot rise, and is slipping towards death",)
            return (f"It is all too much: {whom} collapses{fate.again}, and cannot rise",)
        if change.condition not in FALLEN:
            return str(fate), f"{whom} gets back up"
        return (str(fate),)
