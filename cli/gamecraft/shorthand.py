"""Gamecraft at the prompt: the shorthand, what Enter does, and what stays in view."""

from cli.gamecraft import screens
from journal import Campaign, Command
from journal.rules.gamecraft import commands as c
from journal.rules.gamecraft.status import Status
from journal.rules.names import choose, matches
from projections.lines import Line

HELP = (
    ("ana mel @br pow=1 +sabre", "Ana attacks Bram with Melee and her sabre, spending 1 Power."),
    ("ath fin=1", "The defender answers with Athletics, spending 1 Finesse."),
    ("5 2, 5 2 hard", "Both sides' marks, and what to inflict on a win."),
    ("hard, soft, ath=2", "Inflict damage, or penalty dice."),
    ("mel=3 ath=2 /pow=1", "Spread the wound; / names the pool that pays for overflow."),
    ("ana mel @br; ath; 3 0", "A semicolon parts commands."),
    ("Enter", "Roll with the house roller, where the table has chosen it."),
)
WORDS = ("hard", "soft")


def expand(
    words: list[str], status: Status, speaker: str | None, is_verb: bool
) -> tuple[list[list[str] | Command], str | None]:
    """The command that some words stand for. The step that is awaited says which it is."""
    exchange, first = status.exchange, words[0].lower()
    if is_verb:
        return [words], speaker
    if exchange is None:
        name = choose(first, status.characters, "command or character")
        return [["attack", name, *_flagged(words[1:], spending=True)]], name
    if (
        words[1:]
        and matches(first, [(exchange.defender, 0)])
        and not _is_skill(first, words[1], status)
    ):
        words = words[1:]
    if exchange.step == "roll":
        return [
            ["roll", *(f"--inflict={word}" if word in WORDS else word for word in words)]
        ], speaker
    if exchange.step == "inflict":
        return [["inflict", *([] if first in WORDS else ["penalty"]), *words]], speaker
    spending = exchange.step == "defend"
    return [[exchange.step, exchange.defender, *_flagged(words, spending=spending)]], speaker


def _is_skill(word: str, following: str, status: Status) -> bool:
    """`a fin=1` begins with a skill, though the defender's name may begin alike."""
    return bool(matches(word, ((s, s) for s in status.skills))) and (
        "=" in following or following[:1] == "-"
    )


def _flagged(words: list[str], *, spending: bool) -> list[str]:
    flags = {"@": "--at", "+": "--with", "/": "--overflow"}
    spelt: list[str] = []
    for before, word in zip(["", *words], words, strict=False):
        if (before.startswith("--") and "=" not in before) or word.startswith("--"):
            spelt.append(word)
        elif word[:1] in flags:
            spelt += [flags[word[0]], word[1:]]
        else:
            spelt += ["--spend", word] if spending and "=" in word else [word]
    return spelt


def on_enter(campaign: Campaign) -> None:
    status = campaign.status()
    if status.due == "roll" and status.options["dice"] == "house":
        campaign.do(c.Roll())


def glance(status: Status) -> list[Line]:
    lines = []
    for name, one in status.characters.items():
        skills = (one.skills or {}).items()
        shown = [
            f"{n.title()} {s.ranks}" + f"-{s.penalty_dice}" * bool(s.penalty_dice)
            for n, s in skills
            if s.ranks
        ]
        notes = (screens.pools(one), ", ".join(shown), "disabled" * (one.condition == "disabled"))
        if one.present:
            lines.append(
                Line(f"{name}: {' | '.join(filter(None, notes))}", "bad" if notes[2] else "plain")
            )
    return lines + screens.exchange(status)


def vocabulary(kind: str, status: Status, name: str | None) -> list[str]:
    """What may stand for a metavariable of a verb, such as SKILL, when `name` is playing."""
    found = matches(name or "", status.characters.items())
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
        return [f"@{name}" for name, one in status.characters.items() if one.present]
    if typed[:1] in ("+", "/"):
        return [
            typed[0] + w
            for w in vocabulary("WEAPON" if typed[0] == "+" else "POOL=N", status, name)
        ]
    if status.due in ("inflict", "wound"):
        return vocabulary("SKILL=N", status, name)
    return vocabulary("SKILL" if len(words) == (not exchange) else "POOL=N", status, name)
