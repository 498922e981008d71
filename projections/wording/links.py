"""`[[Title]]` and `[[Title|shown text]]` in users' words."""

from journal.meta.notebook.links import LINK as LINK
from journal.meta.notebook.links import plain as plain
from journal.meta.notebook.links import shown_by as shown_by
from projections.wording.card_marks import is_marking


def readable(text: str) -> str:
    """Plain, unless the text is for a page, which makes links of the links."""
    return text if is_marking() else plain(text)
