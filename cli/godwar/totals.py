"""The prompt's shorthand for totals: checks, and the defenses and offsets of unrecorded cards."""

from journal.errors import Unusable
from journal.rules.godwar.status import Status
from journal.rules.godwar.values import ABILITIES
from journal.text import choose, matches
from projections.godwar.summaries import is_told, usual_ability

_AIMS = ("--at", "--task", "--heal")


def meant(name: str, words: list[str], status: Status) -> list[str] | None:
    """The command, if the words tell a total. Their marks, such as `@`, are flags already."""
    words = _with_vs(words)
    if name in status.minions:
        is_against_a_total = "--at" in words and "--vs" in words
        if words[0].isalpha() or not (is_against_a_total or is_told(status) or not status.in_round):
            return None
        return ["check", name, *["--count"] * words[0].isdecimal(), *words]
    one, first, rest = status.characters[name], words[0].lower(), words[1:]
    if first in ("downed", "incapacitated"):
        return ["fall", name, first]
    if first.isdecimal() and (one.unrecorded or not set(_AIMS).isdisjoint(rest)):
        if "--at" not in rest:
            raise Unusable(
                f"What does {name} do with {first}?",
                hint="name the ability, as in `gu ste 12 vs 10`",
            )
        return ["check", name, usual_ability(one), *words]
    if not (rest and rest[0].isdecimal()) or rest[1:2] == ["of"]:
        return None
    if first == "offset":
        return ["offset", name, "--total", *rest]
    if not matches(first, ((ability, ability) for ability in ABILITIES)):
        return None
    ability = choose(first, ABILITIES, "ability", rule="G5")
    if rest[1:]:
        return ["check", name, ability, *rest] if rest[1][:2] == "--" else None
    return ["defend", name, ability, "--total", *rest] if one.unrecorded else None


def _with_vs(words: list[str]) -> list[str]:
    """In `@ma 7`, the number is what the action is up against."""
    for place, word in enumerate(words[2:], 2):
        if word.isdecimal() and words[place - 2] in (*_AIMS, "--with", "--resist"):
            return [*words[:place], "--vs", *words[place:]]
    return words
