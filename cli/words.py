"""Splitting a line as a shell would, and reading text files however they were saved."""

import re
import sys
from pathlib import Path

from journal import Refused, Unusable

LONGEST_COMMAND = 100_000  # characters: five times the longest note

_TOKEN = re.compile(
    r"""(?P<space>\s+)
    | (?P<comment>(?<!\S)\#(?!\d).*)
    | ["“„](?P<double>(?:\\.|[^"“”\\]|“[^"“”]*”)*+)["”“]
    | (?<![^\s=;])'(?P<single>(?:[^']|(?<=\w)'(?=\w))*+)'
    | (?<![^\s=;])(?P<share>\\\\[\w.$-]++\\(?=\w))
    | \\(?P<escaped>.)
    | (?P<stop>;)
    | (?P<open>["“„]|(?<![^\s=;])')
    | (?P<plain>[^\s"“„\\;=]+|.)""",
    re.VERBOSE | re.DOTALL,
)
_SIMPLE = re.compile(r"[\w\s=/:,.@+-]*")
_PATH_START = re.compile(r"[A-Za-z]:|\.\.?")
_QUOTED_SHARE = re.compile(r"\\\\[\w.$-]++\\\w")  # a network path, typed as Windows shows it


def split_line(line: str) -> list[str]:
    """An apostrophe inside a word is a letter, and curly double quotes work as straight ones."""
    if len(line) < LONGEST_COMMAND and _SIMPLE.fullmatch(line):
        return line.split()
    return _split(line, stops=False)[0]


def split_commands(line: str) -> list[list[str]]:
    """The same, where a semicolon outside quotes ends a command."""
    return [words for words in _split(line, stops=True) if words]


def comment_on(line: str) -> str:
    """The comment that follows a command, if there is one."""
    tokens = _TOKEN.finditer(line) if "#" in line else ()
    return next((token[0] for token in tokens if token.lastgroup == "comment"), "")


def check_length(characters: int) -> None:
    """Typer's parser takes quadratic time over many words, so it never gets a huge command."""
    if characters > LONGEST_COMMAND:
        raise Refused(
            f"A command can have at most {LONGEST_COMMAND:,} characters.",
            hint="give one command a line, and split a long text into notes of at most 20,000",
        )


def _split(line: str, *, stops: bool) -> list[list[str]]:
    commands: list[list[list[str]]] = [[]]  # each word is in pieces, joined at the end
    if line.lstrip().startswith("#"):  # no command starts so, and here even `#1` is a comment
        return [[]]
    word: list[str] = []
    in_path, length = False, 0
    for token in _TOKEN.finditer(line):
        kind = token.lastgroup or ""
        if kind == "open":
            raise Unusable(
                "A quotation mark is never closed.", hint="close it, or write \\ before it"
            )
        if kind in ("space", "comment") or (kind == "stop" and stops):
            commands += [[]] if kind == "stop" else []
            word, in_path = [], False
            continue
        text = _unquoted(token[kind]) if kind == "double" else token[kind]
        if kind == "escaped":
            in_path = in_path or bool(word and _PATH_START.fullmatch(word[-1]))
            if _starts_file_name(text, in_path):
                text, in_path = token[0], True
        in_path = in_path or kind == "share"
        if not word:
            commands[-1].append(word)
        length += len(text) + (not word)
        check_length(length)
        word.append(text)
    return [["".join(pieces) for pieces in command] for command in commands]


def _starts_file_name(character: str, in_path: bool) -> bool:
    """Whether the backslash before it is part of a Windows path, and so no escape."""
    if in_path:
        return not character.isspace() and character not in "\"“”„';\\"
    return character.isalnum() or character == "_"


def _unquoted(text: str) -> str:
    """What was between double quotes, without its escapes."""
    if _QUOTED_SHARE.match(text):
        return text
    is_path = re.match(r"(?:[A-Za-z]:|\.\.?)\\[^\\]", text)
    return re.sub(r'\\(["“”„\\])' if is_path else r'\\(["“”„\\$`])', r"\1", text)


def read_text(path: Path, encoding: str | None = None) -> str:
    """A file, or standard input for `-`, with plain line ends."""
    return text_of(read_bytes(path), "Standard input" if str(path) == "-" else str(path), encoding)


def text_of(data: bytes, source: str, encoding: str | None = None) -> str:
    """If the encoding was guessed, the user is shown some words as they were read."""
    from cli import output
    from journal.importing.encodings import decoded

    text, guessed = decoded(data, source, encoding)
    if guessed:
        words = [word[:40] for word in text.split() if not word.isascii()][:8]
        output.warn(f"{source} was guessed to be {guessed}. So it reads: {' '.join(words)}")
    return text


def read_bytes(path: Path) -> bytes:
    """Of a file that is too large, just enough to show that it is."""
    from journal.importing.encodings import LARGEST_FILE

    try:
        if str(path) == "-":
            data = sys.stdin.buffer.read(LARGEST_FILE + 1)
        else:
            with path.open("rb") as file:
                data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Unusable(f"{path} cannot be read: {error.strerror}.", hint="check the path") from None
    return data
