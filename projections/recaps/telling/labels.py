"""An action's label in a sentence. Only "tries to …" is taken as grammar; other words are quoted."""

import re

from projections.recaps.telling.grammar import Subject, clause

_TRYING = re.compile(r"tr(?:ies|y) to (\S.*)", re.IGNORECASE)
_QUOTED = re.compile(r"[\"“„«]([^\"“”„«»]*)[\"”“»]|['‘](.*)['’]")


def tried(label: str | None) -> str | None:
    """`hide under the cart`, from `tries to hide under the cart`."""
    found = _TRYING.fullmatch(clause(label or "").rstrip("!"))
    return found[1] if found else None


def as_a_label(aim: str) -> str:
    """The other way, for a form that asks what someone tries to do."""
    aim = (tried(aim) or aim).strip().removeprefix("to ")
    is_only_begun_with_a_capital = aim.partition(" ")[0].istitle()  # as a phone does by itself
    return aim and f"tries to {aim[0].lower() + aim[1:] if is_only_begun_with_a_capital else aim}"


def attempt(actor: Subject, label: str | None, otherwise: str) -> str:
    """The start of a sentence. `otherwise` is the action in the game's words, such as `try Stealth`."""
    if aim := tried(label):
        return actor.does(f"try to {aim}")
    return actor.does(otherwise) + _quotation(label)


def _quotation(label: str | None) -> str:
    words = clause(label or "")
    if whole := _QUOTED.fullmatch(words):
        words = clause(whole[1] or whole[2] or "")
    inner = re.sub(r'["“]([^"“”]*)["”]', r"‘\1’", words)
    return f" (“{inner}”)" if words else ""
