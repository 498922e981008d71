"""Finding the drama in a Gamecraft scene."""

from collections.abc import Iterator

from journal import Campaign, Entry
from journal.rules.gamecraft import events as e
from journal.rules.gamecraft.status import Status
from journal.rules.gamecraft.values import titled
from journal.text import counted, listed
from projections.gamecraft.exchanges import Exchange, back_to, exchanges
from projections.lines import Names
from projections.recaps.beats import ALWAYS, Beat, clause, in_words, possessive
from projections.recaps.model import Face

_ARITHMETIC = (
    *(e.AttackMade, e.DefenseMade, e.MarksCounted, e.DamageInflicted, e.PenaltiesInflicted),
    *(e.WoundSpread, e.Healed, e.Conceded),
)


def has_arithmetic(entry: Entry) -> bool:
    return any(isinstance(event, _ARITHMETIC) for event in entry.events)


def faces_in(entry: Entry) -> list[Face]:
    """Gamecraft has no cards."""
    return []


def beats(scene: list[Entry], end: Status, view: Campaign) -> Iterator[Beat]:
    names, fought = Names.of(end), list(exchanges([*_begun_earlier(scene, view), *scene]))
    if fought:
        sides = dict.fromkeys(names[who] for b in fought for who in (b.attack.who, b.attack.target))
        cast, length = listed(list(sides), most=6), in_words(len(fought), "exchange")
        dice = ", with dice from the house roller" * any(exchange.house for exchange in fought)
        wordings = (
            f"{cast} went at it for {length}{dice}.",
            f"{length} passed between {cast}{dice}.",
        )
        yield Beat(max(fought[0].opened, scene[0].seq), "opening", ALWAYS, wordings)
    wounds = [exchange for exchange in fought if exchange.damage]
    worst = max(
        wounds, key=lambda exchange: exchange.damage.amount if exchange.damage else 0, default=None
    )
    last_falls = {who: exchange for exchange in fought for who in exchange.disabled}.values()
    for exchange in fought:
        decisive = any(exchange is fall for fall in last_falls)
        yield _outcome(exchange, names, exchange is worst, len(wounds) > 1, decisive)
    yield from _falls(scene, names)
    for entry in scene:
        for event in entry.events:
            yield from _turn(entry.seq, event, names)


def _begun_earlier(scene: list[Entry], view: Campaign) -> list[Entry]:
    """The first steps of an exchange that the session before left open."""
    marks = (v for x in scene for v in x.events if isinstance(v, e.AttackMade | e.ExchangeEnded))
    if not isinstance(next(marks, None), e.ExchangeEnded):
        return []
    return back_to(e.AttackMade, view, scene[0].header.parent)


def _why(text: str | None) -> str:
    return f" ({clause(text)})" if text else ""


def _outcome(exchange: Exchange, names: Names, worst: bool, several: bool, decisive: bool) -> Beat:
    attack, marks = exchange.attack, exchange.marks
    assert marks and exchange.defense
    target, stakes = names[attack.target], ALWAYS * decisive
    attempt = f"{possessive(names[attack.who])} {attack.weapon or titled(attack.skill)}"
    attempt += _why(attack.because)
    if exchange.damage:
        harm = f"{exchange.damage.amount} {exchange.damage.kind} damage"
        zeroed = (
            listed([titled(skill) for skill in exchange.wound.zeroed]) if exchange.wound else ""
        )
        cost = f", zeroing out {zeroed}" if zeroed else ""
        cost += (
            f": {clause(exchange.wound.because)}"
            if exchange.wound and exchange.wound.because
            else ""
        )
        wordings = (
            f"{attempt} dealt {target} {harm}{cost}.",
            f"{attempt} got through to {target} for {harm}{cost}.",
        )
        if worst and several:
            wordings = (
                f"{attempt} hit hardest of all, with {harm} to {target}{cost}.",
                f"{attempt} did the worst of it, {harm} to {target}{cost}.",
            )
        drama = ALWAYS * worst + 100 * bool(zeroed) + min(exchange.damage.amount * 3, 90)
        return Beat(exchange.seq, "worst" if worst else "wound", stakes + drama, wordings)
    if exchange.penalties:
        dice = in_words(sum(exchange.penalties.dice.values()), "penalty die", "penalty dice")
        skills = listed([titled(skill) for skill in exchange.penalties.dice])
        wordings = (
            f"{attempt} threw {target} off balance: {dice} on {skills}.",
            f"{attempt} did no damage, but left {target} with {dice} on {skills}.",
        )
        return Beat(exchange.seq, "penalty", stakes + 6 + min(marks.degree, 20), wordings)
    if not exchange.defense.nth:
        wordings = (
            f"{target} left {attempt} to chance, and chance was kind.",
            f"{attempt} failed against {target} by sheer luck.",
        )
        return Beat(exchange.seq, "luck", stakes + 12, wordings)
    score = f"{counted(marks.defense, 'mark')} to {marks.attack}"
    guard = titled(exchange.defense.skill) + (
        "" if attack.because else _why(exchange.defense.because)
    )
    wordings = (
        f"{target} met {attempt} with {guard} and held, {score}.",
        f"{attempt} broke on {possessive(target)} {guard}, {score}.",
    )
    return Beat(
        exchange.seq, "held", stakes + 4 + min(marks.attack + exchange.defense.nth, 15), wordings
    )


def _falls(scene: list[Entry], names: Names) -> Iterator[Beat]:
    """Each character's last fall, with a count of them all, and the recovery if one followed."""
    changes = [(x.seq, v) for x in scene for v in x.events if isinstance(v, e.ConditionChanged)]
    for who, (latest, change) in {v.who: (seq, v) for seq, v in changes}.items():
        name = names[who]
        falls = [seq for seq, v in changes if v.who == who and v.condition == "disabled"]
        wordings: tuple[str, ...] = (
            f"{name} had nothing left, and was out of the fight.",
            f"With every pool empty, {name} was done.",
        )
        if len(falls) > 1:
            times = "twice" if len(falls) == 2 else in_words(len(falls), "time")
            wordings = (
                f"By then {name} had been put out of the fight {times}.",
                f"That made it {times} that {name} had run out of everything.",
            )
        if falls:
            yield Beat(falls[-1], "out", ALWAYS, wordings)
        if change.condition != "disabled":
            back = (f"{name} recovered enough to go on.", f"{name} was soon back in it.")
            yield Beat(latest, "back", ALWAYS, back)


def _turn(seq: int, event: object, names: Names) -> Iterator[Beat]:
    name = names[getattr(event, "who", "")]
    match event:
        case e.Conceded():
            terms = f", on these terms: {clause(event.terms)}" if event.terms else ""
            yield Beat(
                seq, "conceded", ALWAYS, (f"{name} conceded{terms}.", f"{name} gave way{terms}.")
            )
        case e.Healed():
            yield Beat(seq, "healed", 8, (f"{name} had some healing{_why(event.reason)}.",))
