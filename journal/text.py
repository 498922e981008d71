"""Names and free text: what is acceptable, and how a typed name finds its owner."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

from journal.errors import Refused, Remedy, one_of
from journal.invisible import stray_characters, visible

T = TypeVar("T")

LONGEST_NAME = 80
# Normalising takes quadratic time over a run of accents. Text this long is no name in any form.
_LONGEST_NORMALISED = 2000
# Controls, lone surrogates, line separators, and the marks that make text read backwards.
_UNPRINTABLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
# Not a number, lest a stray `2` find Guard 2; nor the end of "Gunther's".
_WORD_START = re.compile(r"(?<!\w)(?!(?<=')s\b)[^\W\d_]")
_NOT_ASCII = re.compile(f"[^\0-\x7f]{{1,{_LONGEST_NORMALISED}}}")
_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05bd\u05c1\u05c2\u064b-\u0652]")
_LATIN = re.compile("[\xc0-\xd6\xd8-\xf6\xf8-\u024f\u1e00-\u1eff]")
_APOSTROPHES = str.maketrans("‘’ʼ", "'''")


class UnknownName(Refused):
    """Nothing has the name that was typed, or starts with it."""

    typed = ""


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """The form in which names are compared."""
    if len(name) > _LONGEST_NORMALISED:
        return " ".join(name.casefold().split())
    plain = unicodedata.normalize("NFKD", name.translate(_APOSTROPHES))
    return " ".join(unicodedata.normalize("NFKC", plain.upper().casefold()).split())


def unmarked(text: str) -> str:
    """Text as people type it without its accents: Łódź is Lodz, and Straße is Strasse.

    Search, links and typed names all find their words this way. Two names that differ only in
    their marks are still two names: `fold` says which are the same.
    """
    return text if text.isascii() else _NOT_ASCII.sub(lambda run: _unmarked_run(run[0]), text)


def loosely(name: str) -> str:
    return unmarked(fold(visible(name))).lower()


def _unmarked_run(run: str) -> str:
    from anyascii import anyascii

    bare = unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", run)))
    return _LATIN.sub(lambda letter: anyascii(letter[0]), bare)


def printable(text: str) -> str:
    """Text with whatever could steer a terminal spelt out, for echoing bad input."""
    return _UNPRINTABLE.sub(lambda m: m[0] if m[0] in "\n\t" else ascii(m[0])[1:-1], text)


def clean_name(
    name: str, what: str = "name", *, field: str | None = None, kept: bool = False
) -> str:
    """`field` is needed only where the command's field is not called `what`.

    A `kept` name is on the record already. It met the rules of its day, and is not judged again.
    """
    name, field = name.strip(), field or what
    if kept:
        return name
    _refuse_controls(name, what, field)
    strays = stray_characters(name)
    skipped = set(strays)
    seen = "".join(letter for n, letter in enumerate(name) if n not in skipped).strip()
    if all(unicodedata.category(letter) in ("Cf", "Zs", "Mn", "Me") for letter in seen):
        raise Refused(f"A {what} cannot be empty.", hint="give it at least one letter", field=field)
    length = len(name if len(name) > _LONGEST_NORMALISED else unicodedata.normalize("NFC", name))
    if length > LONGEST_NAME:
        raise Refused(
            f"A {what} can have at most {LONGEST_NAME} characters; this one has {length}.",
            hint="shorten it, and put the rest in a note",
            field=field,
        )
    if strays:
        raise Refused(
            f"A {what} cannot hold the invisible character U+{ord(name[strays[0]]):04X}.",
            hint=f"type it again as {seen!r}",
            field=field,
        )
    return name


def clean_text(text: str, what: str = "note", *, field: str = "text") -> str:
    text = text.replace("\r\n", "\n").strip()
    _refuse_controls(text.replace("\n", "").replace("\t", ""), what, field)
    if not text:
        raise Refused(f"A {what} cannot be empty.", hint="write at least one word", field=field)
    return text


def optional_text(text: str | None, what: str = "reason", *, field: str = "reason") -> str | None:
    return clean_text(text, what, field=field) if text and text.strip() else None


def _refuse_controls(text: str, what: str, field: str) -> None:
    if found := _UNPRINTABLE.search(text):
        raise Refused(
            f"A {what} cannot hold the control character U+{ord(found[0]):04X}.",
            hint="type it again with printable characters only",
            field=field,
        )


def matches(typed: str, named: Iterable[tuple[str, T]]) -> list[tuple[str, T]]:
    """The exact match if there is one, or else all that start with what was typed."""
    named = list(named)
    # Old journals have names with invisible characters. They are found with them, or else without.
    return _matches(fold(typed), named, fold) or _matches(_fold_seen(typed), named, _fold_seen)


def name_matches(
    typed: str, named: Iterable[tuple[str, T]], others: Iterable[str] = ()
) -> list[tuple[str, T]]:
    """For the roster: as `matches`, or else by a later word, so that `oda` finds Sister Oda.

    A later word counts only where no name starts that way, not even one of the `others`.
    Last of all, the names are tried without their accents.
    """
    named, all_names = list(named), [(name, name) for name in others]
    if found := _matches(fold(typed), named, fold):
        return found
    for form in (_fold_seen, loosely):
        wanted = form(typed)
        found, taken = _matches(wanted, named, form), _matches(wanted, all_names, form)
        if found or taken:
            return found
        if wanted and "/" not in wanted:  # a slash picks one member of a group
            found = [(name, item) for name, item in named if _has_word(form(name), wanted)]
        if found:
            break
    return found


def _has_word(name: str, start: str) -> bool:
    return any(name.startswith(start, word.start()) for word in _WORD_START.finditer(name))


def _fold_seen(name: str) -> str:
    return fold(visible(name))


def _matches(
    wanted: str, named: list[tuple[str, T]], form: Callable[[str], str]
) -> list[tuple[str, T]]:
    begun = [(name, item) for name, item in named if wanted and form(name).startswith(wanted)]
    exact = [pair for pair in begun if form(pair[0]) == wanted]
    return (exact if form is loosely else exact[:1]) or begun


def pick(
    typed: str,
    named: Iterable[tuple[str, T]],
    what: str,
    *,
    if_none: str | None = None,
    to_add: Remedy | None = None,
    rule: str | None = None,
    field: str | None = None,
    roster: Iterable[str] | None = None,
) -> T:
    """The one item that a typed name means, or a refusal that lists the candidates.

    `if_none` and `to_add` are the hint and the remedy for when there is nothing to choose from.
    With the `roster`'s names, a later word of a name will do: see `name_matches`.
    """
    named = list(named)
    found = matches(typed, named) if roster is None else name_matches(typed, named, roster)
    if len(found) == 1:
        return found[0][1]
    if found:
        names = [name for name, _ in found]
        raise Refused(
            f"{typed.strip()!r} could be {listed(names, 'or', 12)}.",
            hint="type more of the name",
            field=field,
            remedies=[one_of(names)] if field else (),
        )
    error = UnknownName(f"There is no {what} called {typed.strip()!r}.", rule=rule, field=field)
    error.typed = typed
    if names := [name for name, _ in named]:
        close = closest(typed, names)
        error.hint = did_you_mean(close) or f"choose from {listed(names, 'or', 15)}"
        error.remedies = (one_of(close or names),) if field else ()
    else:
        error.hint, error.remedies = if_none, (to_add,) if to_add else ()
    raise error


def choose(
    typed: str,
    names: Iterable[str],
    what: str,
    *,
    rule: str | None = None,
    field: str | None = None,
) -> str:
    return pick(typed, ((name, name) for name in names), what, rule=rule, field=field)


def suggest(typed: str, names: Iterable[str]) -> str | None:
    return did_you_mean(closest(typed, names))


def closest(typed: str, names: Iterable[str]) -> list[str]:
    """Up to three names that may have been meant."""
    from difflib import get_close_matches

    by_form = {loosely(name): name for name in names}
    wanted = loosely(typed[:_LONGEST_NORMALISED])
    close = get_close_matches(wanted, by_form, n=3, cutoff=0.65)
    close = close or [form for form in by_form if len(wanted) > 1 and wanted in form][:3]
    return [by_form[form] for form in close]


def did_you_mean(names: Sequence[str]) -> str | None:
    return f"did you mean {listed(names, 'or')}?" if names else None


def listed(items: Sequence[str], last: str = "and", most: int | None = None) -> str:
    """`A`, `A and B`, `A, B and C`."""
    if most and len(items) > most + 1:
        items = [*items[:most], f"{len(items) - most} more"]
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def counted(number: int, one: str, many: str | None = None) -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def quoted(word: str) -> str:
    """A word as it would be typed in a command."""
    if re.fullmatch(r"[\w@%+=:,./-]+", word):
        return word
    return '"' + word.replace("\\", "\\\\").replace('"', '\\"') + '"'


def same_as(name: str, known: Iterable[str], field: str = "name", *, kept: bool = False) -> str:
    """A name that may be new: as it was first typed if it is known, else as it is typed now."""
    first = next((first for first in known if fold(first) == fold(name)), None)
    return first or clean_name(name, field=field, kept=kept)
