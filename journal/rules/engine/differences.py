"""Saying how a recorded event differs from the one that the rules give."""

from collections.abc import Callable, Sequence
from typing import Any

from journal.messages import Event, tag_of
from journal.rules.engine.copying import by_name
from journal.text import listed

InWords = Callable[[str], str]  # gives an id's name, or a card's
_LONGEST_LIST = 10
_LONGEST_TEXT = 60
_FIELDS = {"who": "one concerned", "vs": "target number", "target": "target", "by": "doer"}


def between_lists(recorded: Sequence[Event], due: Sequence[Event], words: InWords) -> str | None:
    for n, (ours, theirs) in enumerate(zip(recorded, due, strict=False)):
        if type(ours) is not type(theirs):
            is_extra = len(recorded) - n > len(due) - n
            return _extra(ours, words) if is_extra else _missing(theirs, words)
        if ours != theirs:
            return between(ours, theirs, words)
    if recorded[len(due) :]:
        return _extra(recorded[len(due)], words)
    return _missing(due[len(recorded)], words) if due[len(recorded) :] else None


def between(recorded: Event, due: Event, words: InWords) -> str:
    field, ours, theirs = _first_difference("", by_name(recorded), by_name(due))
    field = _FIELDS.get(field, words(field).replace("_", " "))
    told = _said(ours, words), _said(theirs, words)
    if None in told or told[0] == told[1]:
        return f"{_subject(due, words)}: the {field} is not what the rules give."
    return f"{_subject(due, words)}: the {field} is recorded as {told[0]}, but should be {told[1]}."


def _extra(event: Event, words: InWords) -> str:
    return f"{_subject(event, words)}: this is in the record, and the rules do not give it."


def _missing(event: Event, words: InWords) -> str:
    return f"{_subject(event, words)}: the rules give this, and the record lacks it."


def _subject(event: Event, words: InWords) -> str:
    who = getattr(event, "who", None) or getattr(getattr(event, "aim", None), "actor", None)
    what = tag_of(event).replace(".", " ").replace("-", " ").capitalize()
    return f"{what} ({words(who)})" if who else what


def _first_difference(field: str, ours: Any, theirs: Any) -> tuple[str, Any, Any]:
    if isinstance(ours, dict) and isinstance(theirs, dict):
        for key in {**theirs, **ours}:
            if ours.get(key) != theirs.get(key):
                return _first_difference(key, ours.get(key), theirs.get(key))
    if isinstance(ours, list) and isinstance(theirs, list) and len(ours) == len(theirs):
        for pair in zip(ours, theirs, strict=True):
            if pair[0] != pair[1] and isinstance(pair[0], dict | list):
                return _first_difference(field, *pair)
    return field, ours, theirs


def _said(value: Any, words: InWords) -> str | None:
    """None for what is too long to say, such as a draw pile or a secret."""
    match value:
        case bool():
            return "yes" if value else "no"
        case int():
            return str(value)
        case str() if len(value) <= _LONGEST_TEXT:
            return words(value) if words(value) != value else f"“{value}”"
        case None | []:
            return "none"
        case list() if len(value) <= _LONGEST_LIST:
            items = [_said(item, words) for item in value]
            return None if None in items else listed([item for item in items if item])
    return None
