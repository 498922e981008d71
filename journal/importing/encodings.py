"""From a file's bytes to its text. Where the encoding is in doubt, the user is asked."""

import codecs
import re
import unicodedata
from contextlib import suppress

from journal import Unusable
from journal.errors import one_of

LARGEST_FILE = 50 * 2**20

_MARKS = {
    "utf-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),
    "utf-16": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE),
    "utf-8": (codecs.BOM_UTF8,),
}
_OFFERED = (
    *(f"windows-{page}" for page in (1250, 1251, 1254, 1257, 1253)),
    *("iso-8859-2", "mac-roman", "cp850", "shift_jis", "gbk", "big5", "cp949"),
)

# Nearly any bytes are valid Windows-1252, and a few names are too little for a statistical guess.
# But other code pages, read as it, give spellings that Western languages do not have. Each comment
# says what the bytes would have meant.
_LETTER, _ACCENTED, _VOWEL = "[a-zß-öø-ÿšžœ]", "[ß-öø-ÿšžœ]", "[aeiouáéíóúý]"
_NOT_WESTERN = "|".join(
    (
        "\ufffd",  # not Windows-1252 at all
        f"[£¥¦¨©¬¯±³¸¹ªº¼½¾¢¤§¶ƒ‚†‡ˆ‰˜×÷]{_LETTER}(?<![×÷½].)",  # Ł ł ą Ż ş, DOS letters
        f"(?<={_LETTER})(?<!\\b[nm])[£¥¦¨¬¯±³¸¹ªº¼¾¿¡¢¤§¶ƒ‚ˆ‰˜]",
        f"(?<![a-z])(?!çà|þ){_ACCENTED}{{2}}(?![a-z])|{_ACCENTED}{{4}}",  # another alphabet
        f"(?<![a-z]){_ACCENTED}{{3}}(?![a-z])|(?:[^\\0-\\x7f]{{3}}(?<![\\w\xa0…—–“”«»’]))",
        f"(?-i:(?<={_LETTER})[À-ÖØ-ÞŠŽŒŸ]|(?<=[A-Z])[ŠŽŸ][a-z])",  # a capital inside a word
        f"è(?:{_VOWEL}|k)|(?<=[áí])è",  # č
        f"[ìù]{_LETTER}",  # ě ů
        f"(?<!\\bb)ø(?!iv|ist){_VOWEL}|(?<={_VOWEL})[øæ]",  # ř ć
        f"ñ(?!{_VOWEL})|œ(?![uidln])|ê[bdgkz]",  # ń ś ę
        "(?<!u)ã(?![oe])|õ(?!e)|û(?:cs|z)",  # ă ő ű
        "ç[bcdfghjklmnpqrstvwxz]|(?<=i)ò[að]|(?<=ien|ait|.[yû]t)ë",  # ē ņ ė
    )
)
_OTHER_SCRIPT = "[\u0370-\u04ff\u3040-\ud7a3]"
_ICELANDIC = "[ðþý]"  # in text that has none of Iceland's other letters: ğ ş ı đ ţ š ž


class EncodingInDoubt(Unusable):
    """The user must choose. `readings` has a sample of the text by each encoding that may be it."""

    def __init__(self, doubt: str, readings: dict[str, str]) -> None:
        samples = "".join(f"\n  {name} reads {text!r}" for name, text in readings.items())
        super().__init__(
            doubt + samples,
            hint="choose the encoding that reads it right, or save the file as UTF-8",
            field="encoding",
            remedies=[one_of(readings)],
        )
        self.doubt, self.readings = doubt, readings


def text_of(data: bytes, source: str, encoding: str | None = None) -> str:
    """A whole file's text, with plain line ends."""
    if len(data) > LARGEST_FILE:
        raise Unusable(f"{source} is larger than 50 MB.", hint="split it into several files")
    text = decoded(data, source, encoding)
    if "\0" in text:
        raise not_text(source)
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "").rstrip("\x1a")


def decoded(data: bytes, source: str, encoding: str | None = None) -> str:
    """Unicode is recognised. Other text needs its `encoding`, unless it reads as Western."""
    marked = next((name for name, marks in _MARKS.items() if data.startswith(marks)), None)
    if encoding is not None and not marked:
        return _as_named(data, source, encoding)
    if not marked and b"\0" in data[:200]:  # UTF-16 without its mark: ASCII's high bytes are zeros
        marked = "utf-16-be" if data[0:200:2].count(0) > data[1:200:2].count(0) else "utf-16-le"
    with suppress(UnicodeError):
        return data.decode(marked or "utf-8")
    if marked or b"\0" in data:
        raise not_text(source)
    text = data.decode("cp1252", "replace")
    if (place := _first_doubt(text)) is not None:
        raise _in_doubt(data, place, source)
    return text


def not_text(source: str) -> Unusable:
    return Unusable(
        f"{source} is not a text file.", hint="save it as plain text; from a spreadsheet, as CSV"
    )


def _as_named(data: bytes, source: str, encoding: str) -> str:
    try:
        if _is_utf_8(data) and not codecs.lookup(encoding).name.startswith("utf-8"):
            raise Unusable(
                f"{source} is UTF-8, not {encoding}.",
                hint="leave out the encoding",
                field="encoding",
            )
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        raise Unusable(
            f"{source}, line {_line_number(data, error.start)}: this is not {encoding}.",
            hint="leave it out, or give another encoding",
            field="encoding",
        ) from None
    except (LookupError, ValueError):
        raise Unusable(
            f"There is no encoding called {encoding[:80]!r}.",
            hint="give one such as utf-8, windows-1250, windows-1251 or shift_jis",
            field="encoding",
        ) from None


def _is_utf_8(data: bytes) -> bool:
    """Accented text in another encoding is hardly ever valid UTF-8 by chance."""
    with suppress(UnicodeError):
        return not data.decode().isascii() and b"\0" not in data
    return False


def _first_doubt(text: str) -> int | None:
    signs = _NOT_WESTERN if re.search("(?i)[áíóúæ]", text) else f"{_NOT_WESTERN}|{_ICELANDIC}"
    found = re.search(f"(?=[^\\0-\\x7f])(?:{signs})", text, re.IGNORECASE)
    return found.start() if found else None


def _in_doubt(data: bytes, place: int, source: str) -> Unusable:
    """Show the line as each likely encoding reads it, so that the user can pick."""
    start = max(data.rfind(b"\n", 0, place) + 1, data.rfind(b"\r", 0, place) + 1, place - 20)
    sample = data[start : place + 30].splitlines()[0]
    readings: dict[str, str] = {}
    for name in _OFFERED:
        with suppress(UnicodeError):
            data.decode(name)
            if _is_writing(reading := sample.decode(name, "ignore")):
                readings.setdefault(reading, name)
    readings[sample.decode("cp1252", "ignore")] = "windows-1252"
    return EncodingInDoubt(
        f"{source}, line {_line_number(data, place)}: the text is not UTF-8, and its encoding "
        "is not certain.",
        {name: text for text, name in readings.items()},
    )


def _is_writing(text: str) -> bool:
    """Letters and punctuation only, and no word that mixes Latin with another script."""
    return not re.search(f"[a-zA-Z]{_OTHER_SCRIPT}|{_OTHER_SCRIPT}[a-zA-Z]", text) and all(
        letter.isascii() or unicodedata.category(letter)[0] in "LPZ" for letter in text
    )


def _line_number(data: bytes, place: int) -> int:
    return len(data[: place + 1].splitlines())
