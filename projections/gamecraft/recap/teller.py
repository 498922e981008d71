"""Following Gamecraft's play for the moments that are worth telling."""

from journal import Campaign, Entry
from journal.rules.gamecraft import events as e
from journal.rules.gamecraft.status import Status
from journal.rules.gamecraft.values import titled
from journal.text import listed
from projections.gamecraft.exchanges import OPENINGS, Exchange, back_to, exchanges
from projections.gamecraft.recap.corrections import is_in_doubt
from projections.recaps.telling.beats import ALWAYS, Beat
from projections.recaps.telling.cast import Cast
from projections.recaps.telling.fights import Fight
from projections.recaps.telling.grammar import adding, sentence, with_weapon
from projections.recaps.telling.labels import attempt, tried
from projections.recaps.telling.teller import Teller


class GamecraftTeller(Teller):
    def __init__(self, start: Status, end: Status, view: Campaign) -> None:
        super().__init__(cast := Cast(start, end))
        for status in (end, start):  # the end knows those who are retired at the start
            for one in status.characters.values():
                cast.set_role(one.id, npc=one.npc)
        cast.down |= {one.id for one in start.characters.values() if one.condition == "disabled"}
        self._view = view
        self._exchanges: dict[int, Exchange] = {}  # by the entry that ended each
        self._in_doubt: set[int] = set()  # the same entries
        self._worst: Exchange | None = None

    def begin(self, entries: list[Entry]) -> None:
        self._exchanges = {x.seq: x for x in exchanges([*self._begun_earlier(entries), *entries])}
        doubted = [entry.seq for entry in entries if is_in_doubt(entry)]
        self._in_doubt = {
            x.seq for x in self._exchanges.values() if any(x.opened <= n <= x.seq for n in doubted)
        }
        known = (x for x in self._exchanges.values() if x.damage and x.seq not in self._in_doubt)
        self._worst = max(known, key=_damage, default=None)

    def finish(self) -> None:
        """Everything has been told as it happened."""

    def opening(self, fight: Fight) -> tuple[str, ...]:
        house = self._exchanges[fight.first_seq].house
        if fight.attacks == 1 and not house:
            return ()
        we, they = map(self.cast.all, fight.opponents())
        dice = ", with dice from the house roller" * house
        return we.does(f"square up to {they}{dice}"), f"It is {we} against {they}{dice}"

    def follow(self, entry: Entry) -> None:
        cause = None
        if exchange := self._exchanges.get(entry.seq):
            self.attack(exchange.attack.who, exchange.attack.target)
            self.beats.append(cause := self._outcome(exchange))
        for event in entry.events:
            match event:
                case e.RoleSet():
                    self.cast.set_role(event.who, npc=event.npc)
                case e.Conceded():
                    self.concede(event.who, event.terms, "concede")
                case e.HarmDealt():
                    harm = self.cast[event.who].does(f"take {event.amount} {event.kind} damage")
                    told: tuple[str, ...] = (harm + adding(event.reason),)
                    drama, quoted = min(event.amount * 3, 90), bool(event.reason)
                    self.beats.append(
                        Beat(self.seq, "harm", ALWAYS if quoted else drama, told, quoted=quoted)
                    )
                case e.Healed():
                    self._healing(entry, event)
                case e.ConditionChanged(condition="disabled") if event.who not in self.cast.down:
                    self._out(event.who, cause)
                    cause = None
                case e.ConditionChanged(condition="active") if self.rise(event.who):
                    name = self.cast[event.who]
                    told = (f"{name} recovers enough to go on", f"{name} finds a second wind")
                    self.beats.append(
                        Beat(self.seq, "back", ALWAYS, told, turn=(event.who, "rises"))
                    )

    def _begun_earlier(self, scene: list[Entry]) -> list[Entry]:
        """The first steps of an exchange that the session before left open."""
        marks = (v for x in scene for v in x.events if isinstance(v, (*OPENINGS, e.ExchangeEnded)))
        if not isinstance(next(marks, None), e.ExchangeEnded):
            return []
        return back_to(OPENINGS, self._view, scene[0].header.parent)

    def _out(self, who: str, cause: Beat | None) -> None:
        """Told with the exchange that led to it, so that neither is left out without the other."""
        turn, again = self.fall(who)
        name = self.cast[who]
        told: tuple[str, ...] = (sentence(f"{name} has nothing left, and is out of the fight"),)
        if again:
            told = (sentence(f"{name} is out of the fight{again}"),)
        drama = ALWAYS
        if cause:
            self.beats.pop()
            told = tuple(f"{sentence(wording)} {told[0]}" for wording in cause.wordings)
            drama += cause.drama >= ALWAYS
        self.beats.append(Beat(self.seq, "out", drama, told, turn=(who, turn), lasting=True))

    def _outcome(self, exchange: Exchange) -> Beat:
        attack, defense, marks = exchange.attack, exchange.defense, exchange.marks
        assert defense and marks
        actor, target = self.cast[attack.who], self.cast[attack.target]
        plain = f"try {titled(attack.skill)} on {target}"
        if attack.weapon or attack.skill == "melee":
            plain = f"go for {target}{with_weapon(attack.weapon)}"
        tries, quoted = attempt(actor, attack.because, plain), bool(attack.because)
        # "Who" will do where the sentence has just named the target.
        so = f", and {target}" if quoted or attack.weapon else ", who"
        if exchange.damage and exchange.damage.amount:
            return self._wound(exchange, f"{tries}{so}")
        if exchange.penalties:
            told = (f"{tries}{so} is thrown off balance", f"{tries}{so} is put on the back foot")
            return Beat(self.seq, "penalty", 6 + min(marks.degree, 20), told, quoted=quoted)
        if exchange.damage:
            return Beat(self.seq, "held", 1, (f"{tries}, but it does no harm",), quoted=quoted)
        if not defense.nth:
            lucky = (f"{tries}, but luck is with {target}",)
            return Beat(self.seq, "luck", 12, lucky, quoted=quoted)
        held: tuple[str, ...] = tuple(
            f"{tries}, but {target} {holds}{adding(defense.because)}"
            for holds in ("holds firm", "fends it off")
        )
        if aim := tried(defense.because):
            held = (f"{tries}, but {target} manages to {aim}",)
        drama = 4 + min(marks.attack + defense.nth, 15)
        return Beat(self.seq, "held", drama, held, quoted=quoted or bool(defense.because))

    def _wound(self, exchange: Exchange, start: str) -> Beat:
        damage, wound, worst = exchange.damage, exchange.wound, exchange is self._worst
        assert damage
        result = "is wounded" if damage.kind == "hard" else "is shaken"
        if worst and (damage.kind == "hard" or not exchange.attack.because):
            result = f"takes {damage.amount} {damage.kind} damage"
        zeroed = listed([titled(skill) for skill in wound.zeroed]) if wound else ""
        result += f" and loses the use of {zeroed}" if zeroed else ""
        because = wound.because if wound else None
        drama = ALWAYS if worst else 100 * bool(zeroed) + min(damage.amount * 3, 90)
        told = (f"{start} {result}{adding(because)}",)
        return Beat(self.seq, "wound", drama, told, quoted=bool(because or exchange.attack.because))

    def _healing(self, entry: Entry, event: e.Healed) -> None:
        booked = next((v for v in entry.events if isinstance(v, e.HealingBooked)), None)
        if booked and not (booked.healed or booked.restored):
            return
        told = f"{self.cast[event.who]} is patched up"
        drama = ALWAYS if self.is_first("healed", event.who) else 8
        wordings = (told + adding(event.reason),)
        self.beats.append(Beat(self.seq, "healed", drama, wordings, quoted=bool(event.reason)))


def _damage(exchange: Exchange) -> int:
    return exchange.damage.amount if exchange.damage else 0
