"""Splitting a line as a shell would, and reading text files however they were saved."""

import codecs
import re
import sys
from pathlib import Path

from journal import Unusable

LARGEST_FILE = 50 * 2**20

_TOKEN = re.compile(
    r"""(?P<space>\s+)
    | (?P<comment>(?<!\S)\#.*)
    | ["“„](?P<double>(?:\\.|[^"“”\\]|“[^"“”]*”)*+)["”“]
    | (?<![^\s=;])'(?P<single>(?:[^']|(?<=\w)'(?=\w))*+)'
    | \\(?P<escaped>.)
    | (?P<stop>;)
    | (?P<open>["“„]|(?<![^\s=;])')
    | (?P<plain>[^\s"“„\\;=]+|.)""",
    re.VERBOSE | re.DOTALL,
)
_SIMPLE = re.compile(r"[\w\s=/:,.@+-]*")


def split_line(line: str) -> list[str]:
    """An apostrophe inside a word is a letter, and curly double quotes work as straight ones."""
    return line.split() if _SIMPLE.fullmatch(line) else _split(line, stops=False)[0]


def split_commands(line: str) -> list[list[str]]:
    """The same, where a semicolon outside quotes ends a command."""
    return [words for words in _split(line, stops=True) if words]


def _split(line: str, *, stops: bool) -> list[list[str]]:
    commands: list[list[str]] = [[]]
    in_word = False
    for token in _TOKEN.finditer(line):
        kind = token.lastgroup or ""
        if kind == "open":
            raise Unusable(
                "A quotation mark is never closed.", hint="close it, or write \\ before it"
            )
        if kind in ("space", "comment") or (kind == "stop" and stops):
            commands += [[]] if kind == "stop" else []
            in_word = False
            continue
        text = re.sub(r'\\(["“”„\\$`])', r"\1", token[kind]) if kind == "double" else token[kind]
        commands[-1].append((commands[-1].pop() if in_word else "") + text)
        in_word = True
    return commands


def read_text(path: Path) -> str:
    """A file, or standard input for `-`, as UTF-8, UTF-16 or Windows-1252, with plain line ends."""
    try:
        if str(path) == "-":
            data = sys.stdin.buffer.read(LARGEST_FILE + 1)
        else:
            with path.open("rb") as file:
                data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Unusable(f"{path} cannot be read: {error.strerror}.", hint="check the path") from None
    if len(data) > LARGEST_FILE:
        raise Unusable(f"{path} is larger than 50 MB.", hint="split it into several files")
    text = decoded(data)
    if text is None or "\0" in text:
        raise Unusable(
            f"{path} is not a text file.",
            hint="save it as plain text; from a spreadsheet, as CSV",
        )
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "").rstrip("\x1a")


def decoded(data: bytes) -> str | None:
    encodings = ["utf-8", "cp1252"]
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encodings = ["utf-32"]
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif data.startswith(codecs.BOM_UTF8):
        encodings = ["utf-8"]
    elif b"\0" in data[:200]:  # UTF-16 without its mark: the high bytes of ASCII are zeros
        big = data[0:200:2].count(0) > data[1:200:2].count(0)
        encodings = ["utf-16-be" if big else "utf-16-le"]
    for encoding in encodings:
        try:
            return data.decode(encoding)
        except UnicodeError:
            continue
    return None
