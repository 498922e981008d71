"""Joining two people's edits of one text, so that neither is lost."""

import re
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher

Pieces = list[str]
_MOST_WORDS = 3000  # comparing takes quadratic time at worst


def merged(base: str, theirs: str, mine: str) -> tuple[str, bool]:
    """The text with both edits, and whether they fitted. Where they did not, it has both wordings."""
    fitted = True

    def by_words(*versions: str) -> str | None:
        nonlocal fitted
        words = [re.findall(r"\s+|\w+|.", text) for text in versions]
        if versions[0] and max(map(len, words)) <= _MOST_WORDS:
            joined = _joined(*words, on_clash=lambda *clash: None)
            if joined is not None:
                return joined
        fitted = fitted and not versions[0].strip()  # two additions in one place are no clash
        return "\n".join(text for text in versions[1:] if text.strip())

    lines = (f"{text}\n".splitlines(keepends=True) if text else [] for text in (base, theirs, mine))
    return (_joined(*lines, on_clash=by_words) or "").strip(), fitted


def _joined(*versions: Pieces, on_clash: Callable[[str, str, str], str | None]) -> str | None:
    result = []
    for base, theirs, mine in _stretches(*versions):
        if theirs in (base, mine):
            result.append(mine)
        elif mine == base:
            result.append(theirs)
        elif (settled := on_clash(base, theirs, mine)) is not None:
            result.append(settled)
        else:
            return None
    return "".join(result)


def _stretches(base: Pieces, theirs: Pieces, mine: Pieces) -> Iterator[tuple[str, str, str]]:
    """The three texts, cut at every piece that both writers left alone."""
    in_theirs, in_mine = _kept(base, theirs), _kept(base, mine)
    anchors = [(n, in_theirs[n], in_mine[n]) for n in in_theirs if n in in_mine]
    b = t = m = 0
    for to_b, to_t, to_m in [*anchors, (len(base), len(theirs), len(mine))]:
        yield "".join(base[b:to_b]), "".join(theirs[t:to_t]), "".join(mine[m:to_m])
        kept = "".join(base[to_b : to_b + 1])
        yield kept, kept, kept
        b, t, m = to_b + 1, to_t + 1, to_m + 1


def _kept(base: Pieces, edited: Pieces) -> dict[int, int]:
    """Where each piece that survives an edit has gone."""
    blocks = SequenceMatcher(None, base, edited).get_matching_blocks()
    return {block.a + n: block.b + n for block in blocks for n in range(block.size)}
