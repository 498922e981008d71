"""What a restore drops."""

from collections.abc import Mapping


def dropped(lacking: Mapping[str, range]) -> list[str]:
    def told(name: str, entries: range) -> str:
        if entries.start == 1:
            return f"This drops the whole of {name}."
        span = (
            f"entries {entries[0]:,} to {entries[-1]:,}" if entries[1:] else f"entry {entries[0]:,}"
        )
        return f"This drops {span} of {name}."

    return [told(*each) for each in lacking.items()] or ["This drops no entry."]
