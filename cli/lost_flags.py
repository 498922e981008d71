"""Refusing a flag that would be read as something else: as text, as a value, or as a comment.

A lost `--secret` publishes a secret, and nothing can make the table forget it. So a word that may
be such a flag is never taken for text.
"""

import re
from collections.abc import Container, Iterator, Mapping, Sequence

from journal import Unusable

KEEP_SECRETS = ("--secret", "--to", "--hidden", "--npc", "--as", "--retract", "--public")

# The hyphen, and what autocorrection, a word processor or another keyboard makes of it.
_DASH = "[-\u2010-\u2015\u2043\u2212\u2e3a\u2e3b\u30fc\ufe58\ufe63\uff0d]"
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")
_AFTER = r"[\s.,;:!]*"
_ALONE = re.compile(rf"\s*{_DASH}+(?P<name>[a-z][a-z-]*)(?:=.*|{_AFTER})", re.I | re.S)
_AMONG_WORDS = re.compile(rf"(?:(?<=\w)--|(?<![\w-]){_DASH}{{1,3}})(?P<name>[a-z]+)(?![\w-])", re.I)


def flag_meant_by(word: str) -> str | None:
    """`--secret` for `—secret`, `--Secret,` and the like. Nothing for a word without a dash."""
    found = _ALONE.fullmatch(_INVISIBLE.sub("", word))
    return found and f"--{found['name'].lower()}"


def check_value(option: str, value: str, flags: Container[str] = KEEP_SECRETS) -> None:
    if (flag := flag_meant_by(value)) and flag in flags:
        raise Unusable(
            f"{option} has no value, so it would take {flag} for one.",
            hint=f"put its value after {option}, or leave {option} out",
        )


def check_arguments(args: Sequence[str], flags: Mapping[str, bool]) -> None:
    """`flags` are those that the verb takes, each with whether a value follows it."""
    given, words, remaining = set[str](), list[str](), iter(args)
    for word in remaining:
        if word == "--":
            words += [word, *remaining]
        elif (flag := word.partition("=")[0]) in flags:
            given.add(flag)
            if flags[flag] and word == flag and (value := next(remaining, None)) is not None:
                check_value(flag, value, flags)
                _check_ends(value, {f: v for f, v in flags.items() if f not in args})
        elif word[:2] != "--":  # the parser refuses an unknown flag, and suggests one
            _check_spelling(word, flags)
            words.append(word)
    missing = {flag: has_value for flag, has_value in flags.items() if flag not in given}
    if "--" in words:
        _check_after_the_dashes(words[words.index("--") + 1 :], missing)
    for word in words:
        _check_ends(word, missing)


def _check_spelling(word: str, flags: Container[str]) -> None:
    if (flag := flag_meant_by(word)) and flag in flags:
        raise Unusable(
            f"{word.strip()[:80]!r} looks like {flag}, but would be read as text.",
            hint=f"type {flag} with two plain hyphens; if it is text, put all the text in quotes",
        )


def _check_after_the_dashes(words: list[str], flags: Mapping[str, bool]) -> None:
    meant = [flag_meant_by(word) for word in words]
    if words and flags.get(split := f"--{words[0].lower()}") == (len(words) == 2) and not words[2:]:
        meant.append(split)  # `-- secret`, or `-- to Ada`
    for flag in meant:
        if flag in KEEP_SECRETS and flag in flags:
            raise Unusable(
                f"Every word after `--` is text, so {flag} would be lost.",
                hint=f"put {flag} before the `--`, or put the text in quotes without it",
            )


def _check_ends(text: str, flags: Mapping[str, bool]) -> None:
    """A closing quotation mark in the wrong place leaves a flag at one end of the text."""
    text = _INVISIBLE.sub("", text).strip()
    for flag, found in _flags_in(text):
        if flag not in flags:
            continue
        is_typed = found[0].startswith("--")
        # `—to Rome` and `—as ever` end many a sentence, so only two hyphens make those a flag.
        rest = r"[\s=]\s*\S+(?:\s+[A-Z]\S*)*" if flags[flag] else _AFTER
        rest += r"(?:\s+--\w.*)?"
        is_last = (is_typed or not flags[flag]) and re.fullmatch(rest, text[found.end() :], re.S)
        if is_last or (is_typed and not found.start()):
            raise Unusable(
                f"{flag} is inside the text {_shortened(text)!r}, so it would do nothing.",
                hint=f"put {flag} by itself, outside the quotes; to keep it as text, write ({flag})",
            )


def flags_in_comment(comment: str) -> list[str]:
    return [flag for flag, _ in _flags_in(_INVISIBLE.sub("", comment))]


def swallowed_by_a_comment(flag: str) -> Unusable:
    return Unusable(
        f"{flag} comes after a `#`, so it is part of a comment and would do nothing.",
        hint=f"put {flag} before the `#`, put text that has a `#` in quotes, or give the comment "
        "a line of its own",
    )


def _flags_in(text: str) -> Iterator[tuple[str, re.Match[str]]]:
    for found in _AMONG_WORDS.finditer(text):
        if (flag := f"--{found['name'].lower()}") in KEEP_SECRETS:
            yield flag, found


def _shortened(text: str) -> str:
    return text if len(text) <= 60 else f"{text[:20]}…{text[-39:]}"
