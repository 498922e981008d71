"""The options that work anywhere on a command line, before or after the verb."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from cli.lost_flags import check_value
from cli.words import check_length
from journal import Unusable

HELP = {
    "-j, --journal PATH-OR-URL": "The store; else JOURNAL_DB; else campaign.journal here.",
    "--campaign NAME": "Which campaign, when the store holds several; else JOURNAL_CAMPAIGN.",
    "--as NAME": "Act and see as that character's player; `table` sees what everyone may.",
    "--key TEXT": "An idempotency key: a repeated command records nothing and answers as before. Keys are public: every player can read them.",
    "--json": "Print one JSON document.",
}
_VALUED = {
    "-j": "journal",
    "--journal": "journal",
    "--campaign": "campaign",
    "--as": "viewer",
    "--key": "key",
}
# Each with whether a value follows it.
FLAGS = dict.fromkeys(_VALUED, True) | {"--json": False}
_FLAG = re.compile(r"--?[A-Za-z][\w-]*(=.*)?|--?", re.DOTALL)


class Options(NamedTuple):
    journal: str | None = None
    campaign: str | None = None
    viewer: str | None = None
    key: str | None = None
    json: bool = False


def split(words: Sequence[str]) -> tuple[Options, list[str]]:
    """The shared options, and the words that are left for the verb."""
    check_length(sum(len(word) + 1 for word in words))
    found: dict[str, str] = {}
    rest: list[str] = []
    json, remaining = False, iter(words)
    for word in remaining:
        flag, equals, value = word.partition("=")
        if word == "--":
            rest += [word, *remaining]
        elif word == "--json":
            json = True
        elif flag in _VALUED:
            value = value if equals else next(remaining, "")
            if not value:
                raise Unusable(
                    f"{flag} needs a value.", hint="`journal help options` lists the options"
                )
            if not equals:
                check_value(flag, value)
            found[_VALUED[flag]] = value
        elif word.startswith("-") and not _FLAG.fullmatch(word):
            rest.append(f" {word}")  # text such as "- a list", or a negative number: not a flag
        else:
            rest.append(word)
    return Options(**found, json=json), rest
