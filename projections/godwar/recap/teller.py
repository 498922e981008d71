"""Following GodWar's play for the moments that are worth telling."""

from journal import Entry, Event
from journal.audience import EVERYONE
from journal.rules.godwar import events as e
from journal.rules.godwar.cards import is_face, title
from journal.rules.godwar.status import Status
from journal.rules.godwar.values import FALLEN, Power
from journal.rules.shared.events import Overruled
from projections.godwar.card_faces import faces
from projections.godwar.recap.actions import Action, Announcement, Fate, arcanum, named
from projections.godwar.recap.fates import Fates
from projections.godwar.recap.tasks import Tasks
from projections.recaps.telling.beats import ALWAYS, Beat
from projections.recaps.telling.cast import Cast
from projections.recaps.telling.fights import Fight
from projections.recaps.telling.grammar import (
    Subject,
    adding,
    clause,
    in_words,
    long_time,
    sentence,
)
from projections.recaps.telling.teller import Teller


class GodWarTeller(Teller):
    def __init__(self, start: Status, end: Status) -> None:
        super().__init__(cast := Cast(start, end))
        for status in (end, start):  # the end knows those who are retired at the start
            for one in status.characters.values():
                cast.set_role(one.id, npc=one.npc)
            cast.sizes |= {group.id: group.count for group in status.minions.values()}
        cast.down |= {one.id for one in start.characters.values() if one.condition in FALLEN}
        cast.down |= {group.id for group in start.minions.values() if not group.up}
        self._tasks = Tasks(start, cast)
        self._announced: dict[int, Announcement] = {}  # one action, or the two of a contest
        self._heaviest: e.DamageApplied | None = None

    def begin(self, entries: list[Entry]) -> None:
        blows = (v for x in entries for v in x.events if isinstance(v, e.DamageApplied) and v.by)
        self._heaviest = max(blows, key=lambda blow: blow.amount, default=None)

    def finish(self) -> None:
        self.beats += self._tasks.beats()
        self.beats = _with_only_the_last_draws(self.beats)

    def opening(self, fight: Fight) -> tuple[str, ...]:
        if fight.attacks == 1:
            return ()
        we, they = map(self.cast.all, fight.opponents())
        return we.does(f"take on {they}"), f"It is {we} against {they}", we.does(f"fight {they}")

    def follow(self, entry: Entry) -> None:
        fates = Fates(entry, self)
        for event, audience in zip(entry.events, entry.audiences, strict=True):
            self._tasks.follow(self.seq, event)
            self._follow_announcement(event)
            match event:
                case e.RoleSet():
                    self.cast.set_role(event.who, npc=event.npc)
                case e.ActionApplied():
                    self._action(entry, event, fates)
                case e.PlansRevealed():
                    for plan in event.plans:
                        for power in plan.powers:
                            self._power(plan.aim.actor, power, on_action=True)
                case e.PowerUsed() if audience == EVERYONE:
                    self._power(event.who, event.power, on_action=bool(event.action))
                case e.DamageApplied(by=None) if event.amount:
                    self._harm(event, fates.of(event.who))
                case e.Healed(by=None) if event.amount:
                    self._healing(entry, event, fates)
                case e.CardsOffset() if event.who in self.cast.players:
                    self._offset(event)
                case e.DeathDrawn() if event.rounds > 1:  # the first draw cannot fail
                    self._death_draw(event, fates)
                case e.Rested() if event.resting:
                    self._rest(entry, event)
                case e.Conceded():
                    self.beats += fates.untold()  # one who is reeling goes down first
                    self.concede(event.who, event.terms, "give up the fight")
                case e.EffectSustained() if self.is_first("effect", event.who, event.effect):
                    told = (self.cast[event.who].does(f"keep “{event.effect}” going"),)
                    self.beats.append(Beat(self.seq, "effect", 14, told))
        self.beats += fates.untold()

    def _follow_announcement(self, event: Event) -> None:
        match event:
            case e.ActionResolved():
                if type(event) is e.ActionResolved or event.aim.number not in self._announced:
                    self._announced[event.aim.number] = Announcement(event.aim)
                self._announced[event.aim.number].verdicts.append(event.verdict)
            case e.ActionCancelled():
                self._announced.pop(event.action, None)
            case e.ActionBoosted() if event.action in self._announced:
                self._announced[event.action].boosts += event.cards
            case e.CardsReassigned():
                for action in self._announced.values():
                    if (event.who, event.ability) == (action.aim.target, action.aim.resist):
                        action.parries += event.cards

    def _action(self, entry: Entry, applied: e.ActionApplied, fates: Fates) -> None:
        aim, target = applied.aim, applied.aim.target or ""
        announcement = self._announced.pop(aim.number, None) or Announcement(aim)
        action = Action(self.seq, applied, announcement, self.cast)
        if aim.harms:
            self.attack(aim.actor, target)
            damage = next((v for v in entry.events if isinstance(v, e.DamageApplied)), None)
            if damage and damage.amount:
                heaviest = damage is self._heaviest
                self.beats.append(action.blow(damage, fates.of(target), heaviest=heaviest))
            else:
                self.beats.append(action.miss())
        elif aim.heals:
            first = applied.verdict.success and self.is_first("healed", target)
            self.beats.append(action.healing(_regained(entry), fates.of(target), first=first))
        else:
            both = [v for v in entry.events if isinstance(v, e.ActionApplied)]
            rival = next((v.aim.actor for v in both if v is not applied), None)
            tie = not any(v.verdict.success for v in both)
            if tie and applied is not both[0] and not aim.label:
                return
            beat = action.feat(rival, tie=tie)
            if beat and rival and self.beats and self.beats[-1].seq == self.seq:
                self.beats.append(_one_contest(self.beats.pop(), beat))
            elif beat and self.is_first(beat.wordings):
                self.beats.append(beat)

    def _power(self, who: str, power: Power, *, on_action: bool) -> None:
        if is_face(power.card):
            return  # a facet is a detail of the arithmetic
        beat = arcanum(self.seq, self.cast[who], power, on_action=on_action)
        if who in self.cast.down:
            wordings = tuple(f"From the ground, {wording}" for wording in beat.wordings)
            beat = beat._replace(wordings=wordings, turn=(who, "lies"))
        if self.is_first(beat.wordings):
            self.beats.append(beat)

    def _offset(self, event: e.CardsOffset) -> None:
        if self.is_first("offset", event.who):
            told = self.cast[event.who].does(
                f"stay up only by giving up {named(event.cards) or 'cards'}"
            )
            self.beats.append(Beat(self.seq, "offset", 25, (told,), faces(event.cards)))

    def _harm(self, event: e.DamageApplied, fate: Fate | None) -> None:
        victim = self.cast[event.who]
        told = victim.does(f"take {event.amount} {'mental ' * (event.track == 'stability')}damage")
        reason = clause(event.reason or "")
        if reason.startswith(("a ", "an ", "the ")):
            told, reason = f"{told} from {reason}", ""
        if fate:
            told += (
                f", and {victim.verb(fate.suffers) + fate.again if fate.whom == victim else fate}"
            )
        beat = Beat(self.seq, "harm", min(event.amount, 99), (told + adding(reason),))
        if fate and fate.turn:
            beat = beat._replace(drama=ALWAYS, turn=fate.turn, lasting=fate.lasting)
        self.beats.append(beat._replace(quoted=bool(event.reason)))

    def _healing(self, entry: Entry, event: e.Healed, fates: Fates) -> None:
        patient, regained = self.cast[event.who], _regained(entry)
        if regained == 0 or any(isinstance(v, Overruled) for v in entry.events):
            return  # a revival has a sentence of its own
        told = patient.does(f"recover {regained} {event.track}" if regained else "get some healing")
        if fate := fates.of(event.who):
            told += f", and {patient.verb(fate.suffers)}"
        drama = ALWAYS + 1 if self.is_first("healed", event.who) or (fate and fate.turn) else 15
        wordings = (told + adding(event.reason),)
        turn = fate.turn if fate else None
        self.beats.append(Beat(self.seq, "healed", drama, wordings, (), bool(event.reason), turn))

    def _death_draw(self, drawn: e.DeathDrawn, fates: Fates) -> None:
        name, card, down = self.cast[drawn.who], title(drawn.card), in_words(drawn.rounds, "round")
        fates.of(drawn.who)
        end = "lives" if drawn.survived else "dies"
        wordings = (f"After {down} on the ground, {name} draws {card} against death, and {end}",)
        beat = Beat(self.seq, "draw", ALWAYS, wordings, faces([drawn.card]), lasting=True)
        self.beats.append(beat._replace(turn=(drawn.who, "lies")))

    def _rest(self, entry: Entry, event: e.Rested) -> None:
        cast = self.cast
        players = [who for who in event.resting if who in cast.players]
        party = cast.players - cast.retired
        is_everyone = len(players) > 2 and party - cast.down <= set(players)
        they = Subject("the party") if is_everyone else cast.all(players or event.resting)
        told = they.does(f"rest for {long_time(event.minutes)}" if event.minutes else "rest")
        changed = (v.who for v in entry.events if isinstance(v, e.TrackChanged))
        if healed := [who for who in dict.fromkeys(changed) if who in (players or event.resting)]:
            mended = cast.all(healed)
            told += ", and " + (mended.verb if mended == they else mended.does)("be well again")
        self.beats.append(Beat(self.seq, "rest", ALWAYS, (told,)))


def _one_contest(first: Beat, second: Beat) -> Beat:
    """Neither half is told without the other. The loser's comes first."""
    halves = sorted((first, second), key=lambda beat: beat.kind == "feat")
    told = " ".join(sentence(beat.wordings[0]) for beat in halves)
    drama, quoted = max(first.drama, second.drama), first.quoted or second.quoted
    return halves[-1]._replace(wordings=(told,), drama=drama, quoted=quoted)


def _regained(entry: Entry) -> int | None:
    """Where the reader may know it."""
    moved = next((event for event in entry.events if isinstance(event, e.TrackChanged)), None)
    return max(0, moved.after - moved.before) if moved else None


def _with_only_the_last_draws(beats: list[Beat]) -> list[Beat]:
    """Of each run of death draws, the last is the most dangerous."""
    latest: dict[str, int] = {}
    overtaken = set()
    for place, beat in enumerate(beats):
        if beat.turn and beat.kind == "draw":
            overtaken.add(latest.get(beat.turn[0]))
            latest[beat.turn[0]] = place
        elif beat.turn:
            latest.pop(beat.turn[0], None)
    return [beat for place, beat in enumerate(beats) if place not in overtaken]
