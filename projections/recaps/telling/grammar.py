"""The English of a recap. It is in the present tense, as the table's labels and notes mostly are."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from journal.text import counted, listed
from projections.wording.lines import capitalised, ended

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_ORDINALS = ("third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_IRREGULAR = {"be": "is", "have": "has", "go": "goes", "try": "tries"}
_PLURAL = re.compile(r"(?:[^su'’]s|men|folk|people|children|dead|ae)(?: \d+)?$", re.IGNORECASE)
_NEEDS_NO_ARTICLE = re.compile(r"(?:the|an?|some|two|three|four|five|six|\d+) |\S+['’]s? |.* \d+$")


class Subject(NamedTuple):
    """Someone, or several, with whom a verb can agree."""

    name: str
    plural: bool = False

    def __str__(self) -> str:
        return self.name

    def verb(self, phrase: str) -> str:
        """From `go down`: `goes down`, or `go down`."""
        word, space, rest = phrase.partition(" ")
        if self.plural:
            word = "are" if word == "be" else word
        else:
            word = _IRREGULAR.get(word) or word + ("es" if word.endswith(("ss", "sh")) else "s")
        return word + space + rest

    def does(self, phrase: str) -> str:
        return f"{self.name} {self.verb(phrase)}"


def group_called(name: str, size: int | None) -> Subject:
    """`the Cultists` are, `the Pack` is, and `Malvo's men` need no article."""
    article = "" if _NEEDS_NO_ARTICLE.match(name.lower()) else "the "
    return Subject(article + name, size != 1 and bool(_PLURAL.search(name.partition(" of ")[0])))


def together(subjects: Sequence[Subject], most: int = 6) -> Subject:
    if len(subjects) == 1:
        return subjects[0]
    return Subject(listed([subject.name for subject in subjects], most=most), plural=True)


def sentence(text: str) -> str:
    """With a capital and one stop, though users' words may begin or end it."""
    first_word = text.partition(" ")[0]
    text = capitalised(text) if first_word.islower() else text  # d'Artagnan keeps his spelling
    return text if text.endswith(("!”", "?”")) else ended(text.removesuffix("."))


def clause(text: str) -> str:
    """Users' words, fit to stand inside a sentence."""
    return " ".join(text.split()).rstrip(".")


def adding(text: str | None) -> str:
    """Users' words after a colon, if there are any."""
    return f": {clause(text)}" if text and clause(text) else ""


def in_words(number: int, one: str, many: str | None = None) -> str:
    """`one round`, `three rounds`, `12 rounds`."""
    text = counted(number, one, many)
    return f"{_NUMBERS[number]} {text.partition(' ')[2]}" if 0 <= number < len(_NUMBERS) else text


def again(times: int) -> str:
    """Nothing the first time, then ` again`, then ` for the third time`."""
    if times < 3:
        return " again" * (times == 2)
    return f" for the {_ORDINALS[times - 3]} time" if times - 3 < len(_ORDINALS) else " yet again"


def possessive(name: str) -> str:
    return f"{name}'" if name.endswith("s") else f"{name}'s"


def the(thing: str) -> str:
    """`the sabre`, but `Excalibur`."""
    is_bare = not thing[0].islower() or thing.startswith(("the ", "a ", "an "))
    return thing if is_bare else f"the {thing}"


def with_weapon(weapon: str | None) -> str:
    return f" with {the(weapon)}" if weapon else ""


def long_time(minutes: int) -> str:
    days, rest = divmod(minutes, 24 * 60)
    parts = zip((days, *divmod(rest, 60)), ("day", "hour", "minute"), strict=True)
    return listed([in_words(number, unit) for number, unit in parts if number]) or "no time"
