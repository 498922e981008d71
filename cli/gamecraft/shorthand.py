"""Gamecraft at the prompt: the shorthand, what Enter does, and what stays in view."""

from itertools import pairwise

from cli.gamecraft import screens
from cli.systems import name_first
from journal import Campaign, Command, Unusable
from journal.rules.gamecraft import commands as c
from journal.rules.gamecraft.status import Exchange, Status
from journal.rules.gamecraft.values import titled
from journal.rules.shared.offers import offer
from journal.text import matches, name_matches, pick, quoted
from projections.wording.belongings import labels
from projections.wording.lines import Line

HELP = (
    ("ana mel @br pow=1 +sabre", "Ana attacks Bram with Melee and her sabre, spending 1 Power."),
    ("ath fin=1", "The defender answers with Athletics, spending 1 Finesse."),
    ("5 2, 5 2 hard", "Both sides' marks, and what to inflict on a win."),
    ("hard, soft, ath=2", "Inflict damage, or penalty dice."),
    ("mel=3 ath=2 /pow=1", "Spread the wound; / names the pool that pays for overflow."),
    ("ana gain florins 12", "A name may come before a verb such as gain, tag or weapon."),
    ("ana mel @br; ath; 3 0", "Separate commands with a semicolon."),
    ("Enter", "Roll with the house roller, where the table has chosen it."),
)
WORDS = ("hard", "soft")
NAMELESS = ()
# The steps of an exchange have a shorthand of their own.
_NAME_FIRST = [
    verb
    for verb, kind in name_first("gamecraft").items()
    if not {"skill", "skills"} & {*kind.__struct_fields__}
]


def expand(
    words: list[str], status: Status, speaker: str | None, is_verb: bool
) -> tuple[list[list[str] | Command], str | None]:
    """The command that some words stand for. The step that is awaited says which it is."""
    exchange = status.exchange
    if is_verb:
        return [words], speaker
    verb = "".join(words[1:2]).lower()
    if verb in _NAME_FIRST and not matches(verb, ((skill, skill) for skill in status.skills)):
        return [[verb, words[0], *words[2:]]], speaker
    if exchange is None or _aims(words):
        cast = ((name, name) for name in status.characters)
        name = pick(words[0], cast, "command or character", roster=(m.name for m in status.roster))
        if not _aims(words) or not _is_bare(words[1]):
            raise Unusable(
                "An attack needs a skill and a target.",
                hint=f"as in `{quoted(name)} melee @TARGET`",
            )
        return [["attack", name, *_flagged(words[1:], spending=True)]], name
    if exchange.step == "roll":
        return [_roll(words)], speaker
    if exchange.step == "inflict":
        return [_inflict(words, exchange)], speaker
    # A skill and a name may begin alike, so it is the place of a word that says which it is.
    defending = exchange.step == "defend"
    named = len(words) > 1 and _is_bare(words[0]) and (not defending or _is_bare(words[1]))
    mine = not named or matches(words[0], [(exchange.defender, None)])
    name = exchange.defender if mine else words[0]
    return [[exchange.step, name, *_flagged(words[named:], spending=defending)]], speaker


def _aims(words: list[str]) -> bool:
    return any(
        (word[:1] == "@" and before != "--because") or word.split("=")[0] == "--at"
        for before, word in pairwise(words)
    )


def _is_bare(word: str) -> bool:
    return "=" not in word and not word.startswith(("-", "@", "+", "/"))


def _kind(word: str, kinds: tuple[str, ...]) -> str | None:
    return next((kind for kind, _ in matches(word, zip(kinds, kinds, strict=True))), None)


def _roll(words: list[str]) -> list[str]:
    if not words[0].isdecimal() and not _kind(words[0], WORDS):
        raise Unusable(
            f"{words[0]!r} is not a command, and the exchange waits for its marks.",
            hint="the attacker's and then the defender's, as in `5 2`",
        )
    spelled = ["roll"]
    for word in words:
        kind = spelled[-1] != "--inflict" and _kind(word, WORDS)
        spelled += ["--inflict", kind] if kind else [word]
    return spelled


def _inflict(words: list[str], exchange: Exchange) -> list[str]:
    kinds = (*WORDS, "penalty")
    if words[1:] and _kind(words[0], kinds) != "penalty":
        words = words[bool(name_matches(words[0], [(exchange.attacker, None)], kinds)) :]
    if kind := _kind(words[0], kinds):
        return ["inflict", kind, *words[1:]]
    if "=" not in words[0]:
        raise Unusable(
            f"{words[0]!r} is not a command, and {exchange.attacker} has a win to use.",
            hint=f"`hard`, `soft`, or penalty dice as in `athletics={exchange.penalty}`",
        )
    return ["inflict", "penalty", *words]


def _flagged(words: list[str], *, spending: bool) -> list[str]:
    flags = {"@": "--at", "+": "--with", "/": "--overflow"}
    spelled: list[str] = []
    for before, word in zip(["", *words], words, strict=False):
        if (before.startswith("--") and "=" not in before) or word.startswith("--"):
            spelled.append(word)
        elif word[:1] in flags:
            spelled += [flags[word[0]], word[1:]]
        else:
            spelled += ["--spend", word] if spending and "=" in word else [word]
    return spelled


def on_enter(campaign: Campaign) -> None:
    roll = offer(campaign.status().moves, "roll")
    if roll and not roll.needs:
        campaign.do(c.Roll())


def glance(status: Status) -> list[Line]:
    lines = []
    for name, one in status.characters.items():
        skills = (one.skills or {}).items()
        shown = [
            f"{titled(n)} {s.ranks}" + f" (-{s.penalty_dice})" * bool(s.penalty_dice)
            for n, s in skills
            if s.ranks or s.penalty_dice
        ]
        notes = (screens.pools(one), ", ".join(shown), "disabled" * (one.condition == "disabled"))
        if one.present:
            text = " | ".join(filter(None, (*notes, *labels(one.tags))))
            lines.append(Line(f"{name}: {text}", "bad" if notes[2] else "plain"))
    return lines + screens.exchange(status)


def vocabulary(kind: str, status: Status, name: str | None) -> list[str]:
    """What may stand for a metavariable of a verb, such as SKILL, when `name` is playing."""
    found = name_matches(name or "", status.characters.items())
    one = found[0][1] if len(found) == 1 else None
    return {
        "SKILL": status.skills,
        "SKILL=N": [f"{skill}=" for skill in status.skills],
        "POOL=N": [f"{pool}=" for pool in (one and one.pools) or ["finesse"]],
        "WEAPON": [weapon.name for weapon in (one and one.weapons) or ()],
    }.get(kind, [])


def continuations(words: list[str], typed: str, status: Status, speaker: str | None) -> list[str]:
    """What may come next in the shorthand."""
    exchange = status.exchange
    name = exchange.defender if exchange else words[0] if words else None
    if typed[:1] == "@":
        return [f"@{target}" for target in status.fighting]
    if typed[:1] in ("+", "/"):
        kind = "WEAPON" if typed[0] == "+" else "POOL=N"
        return [typed[0] + word for word in vocabulary(kind, status, name)]
    begun = [verb for verb in _NAME_FIRST if len(typed) > 1 and verb.startswith(typed)]
    if len(words) == 1 and begun and not matches(typed, ((s, s) for s in status.skills)):
        return begun
    if status.due == "roll":
        return list(WORDS) if words else []
    if status.due in ("inflict", "wound"):
        return vocabulary("SKILL=N", status, name)
    if not exchange and not words:
        return []
    named = not exchange or (words and not matches(words[0], ((s, s) for s in status.skills)))
    return vocabulary("SKILL" if len(words) == bool(named) else "POOL=N", status, name)
