"""Following play from scene to scene for its moments. Each system adds those of its own events."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Container

from journal import Entry
from journal.rules.shared import events as e
from projections.recaps.telling import sheet_beats
from projections.recaps.telling.beats import ALWAYS, Beat, Turn, chosen
from projections.recaps.telling.cast import Cast
from projections.recaps.telling.fights import Fight
from projections.recaps.telling.grammar import adding, again


class Teller(ABC):
    def __init__(self, cast: Cast) -> None:
        self.cast = cast
        self.seq = self._round = 0
        self._fight: Fight | None = None
        self._fight_moved = self._walked_out = False  # in the entry that is being followed
        self._begin_scene()

    def scene(self, entries: list[Entry], insisted: Container[int]) -> list[Beat]:
        """What is worth telling of a scene's play, in order. Scenes must be given in order too."""
        self._begin_scene()
        self.begin(entries)
        for entry in entries:
            self.seq, self._round = entry.seq, entry.header.round
            self._follow_shared(entry)
            self.follow(entry)
            self._introduce(entry)
            if self._fight and self._fight_moved:
                self._fight.take_stock(self.seq, walked_out=self._walked_out)
            self._fight_moved = self._walked_out = False
        self._end_fight()
        self.finish()
        return chosen([*self.beats, *sheet_beats.beats(entries, self.cast)], insisted)

    # What a system supplies

    @abstractmethod
    def begin(self, entries: list[Entry]) -> None:
        """Look over a scene before it is followed."""

    @abstractmethod
    def follow(self, entry: Entry) -> None:
        """Add an entry's moments to `beats`."""

    @abstractmethod
    def finish(self) -> None:
        """Add what can be told only once the scene is over."""

    @abstractmethod
    def opening(self, fight: Fight) -> tuple[str, ...]:
        """The ways to begin a fight, if it needs any."""

    # What a system calls

    def attack(self, actor: str, target: str) -> None:
        if actor == target:
            return
        if self._fight and not self._fight.takes_in(self._round, actor, target):
            self._end_fight()
        if not self._fight:
            self._fight = Fight(self.cast, self.seq, self._round, len(self.beats))
        self._fight.add(self._round, actor, target)
        self._fight_moved = True

    def fall(self, who: str) -> tuple[Turn, str]:
        """Someone is down or dead. Gives the turn, and ` again` if they have fallen before."""
        if who in self.cast.down:
            return "lies", ""
        self.cast.down.add(who)
        self._falls[who] += 1
        if self._fight and self._is_fighting(who) and not self._fight.is_decided:
            self._fight_moved = True
        return "falls", again(self._falls[who])

    def rise(self, who: str) -> bool:
        """Someone is up. Gives whether that is news."""
        was_down = who in self.cast.down
        self.cast.down.discard(who)
        return was_down

    def concede(self, who: str, terms: str | None, how: str) -> None:
        self._walk_out(who)
        told = self.cast[who].does(how) + adding(terms)
        self.beats.append(Beat(self.seq, "conceded", ALWAYS, (told,), lasting=True))

    def is_first(self, *what: object) -> bool:
        """Whether this is the first time in the scene."""
        known = len(self._had)
        self._had.add(what)
        return len(self._had) > known

    def _begin_scene(self) -> None:
        self.beats: list[Beat] = []
        self.fights: dict[int, str | None] = {}  # of the scene, by first attack: who fought whom
        self._falls = Counter[str]()
        self._had: set[tuple[object, ...]] = set()
        self._revealed: dict[int, list[str]] = {}  # by the place of the beat that tells of them
        self._noted = 0  # the entry of the latest note
        self._has_a_party = bool(self.cast.players & self.cast.known)
        self._newcomers: list[str] = []

    def _follow_shared(self, entry: Entry) -> None:
        for event in entry.events:
            if self._fight and isinstance(event, e.Revealed | e.Joined | e.Added | e.Recalled):
                self._fight.close_the_opening()
            match event:
                case e.Revealed() if event.kind != "task":
                    self._reveal(event.who)
                case e.Left():
                    self._leave(event.who)
                case e.Retired():
                    self.cast.retired.add(event.who)
                    if self._fight and self._is_fighting(event.who):
                        self._fight.lose(event.who)
                        self._fight.take_stock(self._fight.last_seq, walked_out=True)
                case e.Recalled():
                    self.cast.retired.discard(event.who)
                case e.NoteAdded():
                    self._noted = self.seq

    def _introduce(self, entry: Entry) -> None:
        """A hero who is added once there is a party. Several in a row share a sentence."""
        for added in (event for event in entry.events if isinstance(event, e.Added)):
            self.cast.known.add(added.who)
            if (
                added.who in self.cast.players
                and not added.hidden
                and (self._has_a_party or self._round)
            ):
                if self.beats and self.beats[-1].kind == "newcomer":
                    self.beats.pop()
                else:
                    self._newcomers = []
                self._newcomers.append(added.who)
                told = self.cast.all(self._newcomers).does("join the party")
                self.beats.append(Beat(self.seq, "newcomer", ALWAYS, (told,), lasting=True))

    def _reveal(self, who: str) -> None:
        """Those who are revealed one after another share a sentence."""
        earlier = self._revealed.get(len(self.beats) - 1)
        if earlier and self.beats[-1].seq > self._noted:
            self.beats.pop()
        revealed = self._revealed.setdefault(len(self.beats), [])
        revealed.append(who)
        they = self.cast.all(revealed)
        wordings = (they.does("appear"), they.does("enter the story"))
        self.beats.append(Beat(self.seq, "reveal", ALWAYS, wordings, lasting=True))

    def _leave(self, who: str) -> None:
        fight = self._fight
        if fight and self._is_fighting(who) and not fight.is_decided and who not in self.cast.down:
            told = self.cast[who].does("break off the fight")
            self.beats.append(Beat(self.seq, "left", ALWAYS, (told,), lasting=True))
            self._walk_out(who)

    def _is_fighting(self, who: str) -> bool:
        return bool(self._fight and who in self._fight and self._fight.goes_on_in(self._round))

    def _walk_out(self, who: str) -> None:
        if self._fight and self._is_fighting(who):
            self._fight.lose(who)
            self._fight_moved = self._walked_out = True

    def _end_fight(self) -> None:
        if not (fight := self._fight):
            return
        if ending := fight.ending():
            self.beats.append(Beat(fight.last_seq, "ending", ALWAYS, (ending,)))
        if wordings := self.opening(fight):
            kind, (ours, theirs) = "opening", fight.opponents()
            if set(theirs) == set(self._revealed.get(fight.place - 1, ())):
                kind, wordings = (
                    "ambush",
                    (self.cast.all(ours).does("have a fight on their hands"),),
                )
            self.beats.insert(fight.place, Beat(fight.first_seq, kind, ALWAYS, wordings))
        self.beats[fight.place :] = [
            beat._replace(happening=("fight", fight.first_seq))
            if beat.seq <= fight.last_seq
            else beat
            for beat in self.beats[fight.place :]
        ]
        self.fights[fight.first_seq] = fight.in_brief()
        self._fight, self._revealed = None, {}
