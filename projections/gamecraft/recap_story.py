"""Finding the drama in a Gamecraft scene."""

from collections.abc import Iterator

from journal import Campaign, Entry
from journal.rules.gamecraft import events as e
from journal.rules.gamecraft.status import Status
from journal.rules.gamecraft.values import titled
from journal.text import counted, listed
from projections.gamecraft.exchanges import Bout, back_to, bouts
from projections.lines import Names
from projections.recaps.beats import ALWAYS, Beat, clause, in_words, possessive
from projections.recaps.model import Face

# The entries that a recap shows round by round.
ARITHMETIC = (
    *(e.AttackMade, e.DefenseMade, e.MarksCounted, e.DamageInflicted, e.PenaltiesInflicted),
    *(e.WoundSpread, e.Healed, e.Conceded),
)


def faces_in(entry: Entry) -> list[Face]:
    """Gamecraft has no cards."""
    return []


def beats(scene: list[Entry], end: Status, view: Campaign) -> Iterator[Beat]:
    names, fought = Names.of(end), list(bouts([*_begun_earlier(scene, view), *scene]))
    if fought:
        sides = dict.fromkeys(names[who] for b in fought for who in (b.attack.who, b.attack.target))
        cast, length = listed(list(sides), most=6), in_words(len(fought), "exchange")
        dice = ", with dice from the house roller" * any(bout.house for bout in fought)
        tellings = (
            f"{cast} went at it for {length}{dice}.",
            f"{length} passed between {cast}{dice}.",
        )
        yield Beat(max(fought[0].opened, scene[0].seq), "opening", ALWAYS, tellings)
    wounds = [bout for bout in fought if bout.damage]
    worst = max(wounds, key=lambda bout: bout.damage.amount if bout.damage else 0, default=None)
    last_falls = {who: bout for bout in fought for who in bout.disabled}.values()
    for bout in fought:
        decisive = any(bout is fall for fall in last_falls)
        yield _outcome(bout, names, bout is worst, len(wounds) > 1, decisive)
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


def _outcome(bout: Bout, names: Names, worst: bool, several: bool, decisive: bool) -> Beat:
    attack, marks = bout.attack, bout.marks
    assert marks and bout.defense
    target, stakes = names[attack.target], ALWAYS * decisive
    attempt = f"{possessive(names[attack.who])} {attack.weapon or titled(attack.skill)}"
    attempt += _why(attack.because)
    if bout.damage:
        harm = f"{bout.damage.amount} {bout.damage.kind} damage"
        zeroed = listed([titled(skill) for skill in bout.wound.zeroed]) if bout.wound else ""
        cost = f", zeroing out {zeroed}" if zeroed else ""
        cost += f": {clause(bout.wound.because)}" if bout.wound and bout.wound.because else ""
        tellings = (
            f"{attempt} dealt {target} {harm}{cost}.",
            f"{attempt} got through to {target} for {harm}{cost}.",
        )
        if worst and several:
            tellings = (
                f"{attempt} hit hardest of all, with {harm} to {target}{cost}.",
                f"{attempt} did the worst of it, {harm} to {target}{cost}.",
            )
        drama = ALWAYS * worst + 100 * bool(zeroed) + min(bout.damage.amount * 3, 90)
        return Beat(bout.seq, "worst" if worst else "wound", stakes + drama, tellings)
    if bout.penalties:
        dice = in_words(sum(bout.penalties.dice.values()), "penalty die", "penalty dice")
        skills = listed([titled(skill) for skill in bout.penalties.dice])
        tellings = (
            f"{attempt} threw {target} off balance: {dice} on {skills}.",
            f"{attempt} did no damage, but left {target} with {dice} on {skills}.",
        )
        return Beat(bout.seq, "penalty", stakes + 6 + min(marks.degree, 20), tellings)
    if not bout.defense.nth:
        tellings = (
            f"{target} left {attempt} to chance, and chance was kind.",
            f"{attempt} failed against {target} by sheer luck.",
        )
        return Beat(bout.seq, "luck", stakes + 12, tellings)
    score = f"{counted(marks.defense, 'mark')} to {marks.attack}"
    guard = titled(bout.defense.skill) + ("" if attack.because else _why(bout.defense.because))
    tellings = (
        f"{target} met {attempt} with {guard} and held, {score}.",
        f"{attempt} broke on {possessive(target)} {guard}, {score}.",
    )
    return Beat(bout.seq, "held", stakes + 4 + min(marks.attack + bout.defense.nth, 15), tellings)


def _falls(scene: list[Entry], names: Names) -> Iterator[Beat]:
    """Each character's last fall, with a count of them all, and the recovery if one followed."""
    changes = [(x.seq, v) for x in scene for v in x.events if isinstance(v, e.ConditionChanged)]
    for who, (latest, change) in {v.who: (seq, v) for seq, v in changes}.items():
        name = names[who]
        falls = [seq for seq, v in changes if v.who == who and v.condition == "disabled"]
        tellings: tuple[str, ...] = (
            f"{name} had nothing left, and was out of the fight.",
            f"With every pool empty, {name} was done.",
        )
        if len(falls) > 1:
            times = "twice" if len(falls) == 2 else in_words(len(falls), "time")
            tellings = (
                f"By then {name} had been put out of the fight {times}.",
                f"That made it {times} that {name} had run out of everything.",
            )
        if falls:
            yield Beat(falls[-1], "out", ALWAYS, tellings)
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
