"""Making a sentence of an action's label, whichever way it was phrased."""

import re
from typing import NamedTuple

from projections.recaps.telling.grammar import Subject, clause
from projections.wording import links

_DETERMINERS = r"the|an?|his|her|their|its|some|every|another|this|that"
_PREPOSITIONS = (
    r"about|across|after|against|along|around|at|back|behind|by|down|for|from|in|into|off|on|onto"
    r"|out|over|past|through|to|towards?|under|up|with|without"
)
_NOT_A_VERB = re.compile(
    rf"(?:{_DETERMINERS}|{_PREPOSITIONS}|all|always|as|because|both|if|it|my|no|not|one|our|perhaps"
    r"|since|these|those|we|what|when|while|yes|you|\w*thing)\b",
    re.IGNORECASE,
)
_ADVERB = r"(?:\w{3,}ly )?"
# "reads the registers", but not "words of comfort" or "Hermes".
_FINITE = re.compile(
    rf"{_ADVERB}[a-z-]+[a-rtv-z]s(?:$|,| (?!of ))"
    rf"|[A-Z][a-z]+[a-rtv-z]s (?:{_DETERMINERS}|{_PREPOSITIONS})\b"
)
_GERUND = re.compile(rf"{_ADVERB}[a-z]*[aeiouy][a-z]*ing\b|[A-Z][a-z]+ing (?:{_DETERMINERS})\b")
_BARE_VERB = re.compile(rf"{_ADVERB}[A-Za-z]+(?<!ed) (?:{_DETERMINERS})\b")
_FIRST_PERSON = re.compile(r"\b(?:I|[Mm]y|me|[Ww]e|[Oo]ur|us)\b")


class Attempt(NamedTuple):
    """The start of a sentence, with the actor as its subject."""

    text: str
    tells_itself: bool = False  # it needs no "and it works" after it

    def __str__(self) -> str:
        return self.text


def attempt(actor: Subject, label: str | None, otherwise: str) -> Attempt:
    """`otherwise` is what the actor does in the game's words, such as `try Stealth`."""
    label = clause(label or "")
    if not label:
        return Attempt(actor.does(otherwise))
    if told := as_a_deed(actor, label):
        return Attempt(told, tells_itself=True)
    words = links.plain(label)
    if _is_a_phrase(words):
        if re.match(r"an? ", words, re.IGNORECASE) or (
            _GERUND.match(words) and not _NOT_A_VERB.match(words)
        ):
            return Attempt(actor.does(f"try {_lowered(label)}"))
        if _BARE_VERB.match(words) and not _NOT_A_VERB.match(words):
            return Attempt(actor.does(f"try to {_lowered(label)}"))
        if words.count(" ") < 3 and not _NOT_A_VERB.match(words):
            return Attempt(actor.does(f"try “{label}”"))
    return Attempt(f"“{label}”: {actor.does(otherwise)}")


def as_a_deed(actor: Subject, label: str | None) -> str | None:
    """The label as a clause about the actor, if it says what they do."""
    label = clause(label or "")
    words = links.plain(label)
    if not _is_a_phrase(words):
        return None
    first, _, rest = words.partition(" ")
    if rest and first.lower() in ("he", "she"):
        return f"{actor} {label.partition(' ')[2]}"
    own_names = {actor.name, *(w for w in actor.name.split() if w.lower() not in ("the", "of"))}
    if any(words.lower().startswith(f"{name.lower()} ") for name in own_names):
        return label
    if _FINITE.match(words) and not _NOT_A_VERB.match(words):
        return f"{actor} {_lowered(label)}"
    return None


def _is_a_phrase(words: str) -> bool:
    """Not speech, and not several sentences."""
    return not re.search(r"[!?:;\"“”]|[a-z]{3}\. ", words) and not _FIRST_PERSON.search(words)


def _lowered(label: str) -> str:
    return label[:1].lower() + label[1:]
