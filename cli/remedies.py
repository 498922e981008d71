"""A refusal's remedies, spelt as the flags and verbs that would carry them out."""

import re
from typing import Any

from typer.core import TyperArgument

from cli import verbs
from journal import JournalError, Remedy
from journal.text import listed, quoted
from projections.wording import spelling
from projections.wording.spelling import Blank

# Hints also point at things that record nothing. No remedy can name those, as they are no commands.
POINTERS = {
    "the full log": "`log --all`",
    "the list of disputes": "`disputes`",
    "history of the page": "`page history TITLE`",
    "a new link": "`seat link`",
    "play as a character": "--as NAME",
}


def spell_out(error: JournalError, system: str | None) -> None:
    """Move an error's remedies into its hint. Doing it again changes nothing."""
    if not error.hint:
        return
    hint = error.hint
    for phrase, typed in POINTERS.items():
        hint = re.sub(rf"\b{phrase}\b(?! \()", f"{phrase} ({typed})", hint)
    ways = [way for remedy in error.remedies if system and (way := _way(remedy, error, system))]
    if ways:
        one_flag = len(ways) == 1 and ways[0].startswith("--")
        hint += " " if hint.endswith("?") else " with " if one_flag else ": "
    error.hint, error.remedies = hint + listed(ways, "or"), ()


def as_typed(remedy: Remedy, system: str) -> str:
    """A remedy that names its command, and so needs no refusal."""
    return _way(remedy, JournalError(""), system) or ""


def _way(remedy: Remedy, error: JournalError, system: str) -> str | None:
    """How to type one remedy, unless the refusal's own words say it already."""
    if remedy.choices:
        said = f"{error.message} {error.hint}"
        if all(not re.search(rf"(?<!\w){re.escape(c)}(?!\w)", said) for c in remedy.choices):
            return " ".join(map(quoted, remedy.choices))
        return None
    refused = spelling.as_json(error.command) if error.command else {}
    tag = remedy.command or refused.get("type")
    if tag is None:  # a verb that only reads was refused
        return " ".join(f"{spelling.flag_of(system, name)} {name.upper()}" for name in remedy.ask)
    changes = spelling.as_json(remedy.values) | {n: _blank(system, tag, n) for n in remedy.ask}
    if not remedy.command:
        # Leaving out what was never given is no change.
        changes = {name: v for name, v in changes.items() if v is not None or name in refused}
        if changes.keys().isdisjoint(spelling.arguments_of(system, tag)):
            return _flags(system, changes)
    whole = Remedy(remedy.command, changes).applied_to(refused)
    return f"`{spelling.spell_fields(system, whole)}`"


def _flags(system: str, changes: dict[str, Any]) -> str:
    added = " ".join(
        spelling.spell_flags(system, {n: v for n, v in changes.items() if v is not None})
    )
    gone = listed([spelling.flag_of(system, n) for n, v in changes.items() if v is None])
    if added and gone:
        return f"{added} without {gone}"
    return f"leave out {gone}" if gone else added


def _blank(system: str, tag: str, field: str) -> Blank:
    """What the verb's own help puts where a field goes."""
    found = verbs.match(spelling.verb_of(system, tag).split(), verbs.known(system))
    assert found
    verb, fixed_words = found
    params, arguments = verbs.built(verb).params, spelling.arguments_of(system, tag)
    if field not in arguments:
        flag = spelling.flag_of(system, field)
        return Blank(next(param.metavar for param in params if flag in param.opts))
    metavars = [param.metavar or "" for param in params if isinstance(param, TyperArgument)]
    start = len(fixed_words) + arguments.index(field)
    # The last field takes all the words that are left: a roll's marks are two.
    own = metavars[start:] if field == arguments[-1] else [metavars[start]]
    return Blank(re.sub(r"[][]", "", " ".join(own)))
