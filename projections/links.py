"""`[[Title]]` and `[[Title|shown text]]` in users' words."""

import re

from projections.card_marks import is_marking

LINK = re.compile(
    r"\[\[ *(?P<title>[^\s|\[\]][^|\[\]\n]{0,399})(?:\|(?P<shown>[^\[\]\n]{0,400}))?\]\]"
)


def shown_by(link: re.Match[str]) -> str:
    return (link["shown"] or "").strip() or link["title"].strip()


def plain(text: str) -> str:
    """With each link as the words that it shows."""
    return LINK.sub(shown_by, text) if "[[" in text else text


def readable(text: str) -> str:
    """Plain, unless the text is for a page, which makes links of the links."""
    return text if is_marking() else plain(text)
