"""Text as it is pasted from Obsidian, where a note keeps its secrets among its other words."""

import re
from typing import Any, NamedTuple
from urllib.parse import unquote

from journal.errors import Unusable

_FRONT_MATTER = re.compile(r"---[^\S\n]*\n(?P<fields>(?:.*\n)*?)(?:---|\.\.\.)[^\S\n]*(?:\n|\Z)")
_FIELD = re.compile(r"^[\w\"' \xa0-]+:(?:\s|$)", re.MULTILINE)
# A mark that is never closed hides the rest of the note. A callout goes on until a blank line.
_SECRET = re.compile(
    r"""%%(?P<comment>.*?)(?:%%|\Z)
    | <!--(?P<html>.*?)(?:-->|\Z)
    | ^(?:[^\S\n]|[>*+\d.)-])*?\[!\s*(?:secrets?|gm|dm|private|hidden|spoilers?)\b[^]\n]*\][+-]?
      (?P<callout>[^\n]*(?:\n[^\S\n]*\S[^\n]*)*)""",
    re.DOTALL | re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)


PICTURE = re.compile(r"\.(?:avif|bmp|gif|jpe?g|png|svg|webp)\\?$", re.IGNORECASE)
_LINK_TO_A_NOTE = re.compile(
    r"(?<!!)\[(?P<words>[^\[\]|\n]{1,400})\]\(<?(?P<note>[^()<>:|\[\]\n]{1,400}?\.md(?:#[^()<>|\[\]\n]{0,200})?)>?\)"
)


class Pasted(NamedTuple):
    text: str  # all of it but the front matter
    public: str
    secrets: list[str]
    aliases: tuple[str, ...]


def note_name(target: str) -> str:
    """`Mill`, from `Places/Mill.md#Cellar`. Inside a table, a backslash comes before a link's bar."""
    return target.rstrip("\\").partition("#")[0].rpartition("/")[2].strip().removesuffix(".md")


def with_wiki_links(text: str) -> str:
    """`[the wheel](Places/Mill.md)` as `[[Mill|the wheel]]`."""

    def rewritten(link: re.Match[str]) -> str:
        is_in_a_table = text.startswith("|", text.rfind("\n", 0, link.start()) + 1)
        bar = "\\|" if is_in_a_table else "|"
        return f"[[{note_name(unquote(link['note']))}{bar}{link['words']}]]"

    return _LINK_TO_A_NOTE.sub(rewritten, text) if ".md" in text else text


def read(typed: str) -> Pasted:
    fields, text = _front_matter(with_wiki_links(typed))
    names = fields.get("aliases", fields.get("alias")) or []
    names = names.split(",") if isinstance(names, str) else names
    aliases = tuple(name.strip() for name in names if isinstance(name, str) and name.strip())
    if str(fields.get("publish", "true")).lower() not in ("true", "yes", "on", ""):
        return Pasted(text, "", [text] if text else [], aliases)
    public, secrets = _SECRET.sub("\0", text), [_words_of(m) for m in _SECRET.finditer(text)]
    if secrets:
        public = re.sub(r"(?m)^[ \t>]*(?:\0[ \t]*)+(?:\n|\Z)", "", public)
        public = re.sub(r"\n{3,}", "\n\n", re.sub(r"(?<=\s)\0 *|\0", "", public)).strip()
    return Pasted(text, public, [secret for secret in secrets if secret], aliases)


def _words_of(secret: re.Match[str]) -> str:
    if secret["callout"] is not None:
        return re.sub(r"(?m)^[ \t]*(?:> ?)+", "", secret["callout"]).strip()
    return (secret["comment"] or secret["html"] or "").strip()


def _front_matter(text: str) -> tuple[dict[str, Any], str]:
    """Two rules with prose between them are text."""
    found = _FRONT_MATTER.match(text)
    if not found or not _FIELD.search(found["fields"]):
        return {}, text
    import yaml

    source = re.sub(r"[^\S\n\t]", " ", found["fields"])  # YAML knows no other kind of space
    try:
        fields = yaml.load(source, yaml.BaseLoader)  # which leaves every value as text
    except (yaml.YAMLError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise Unusable(
            "The properties between the two --- lines cannot be read, so it is unclear what is secret.",
            hint="correct them, or leave them out",
            field="text",
        )
    return {str(name).lower(): value for name, value in fields.items()}, text[found.end() :].strip()
