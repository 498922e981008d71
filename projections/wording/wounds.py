"""A wound band in the table's words."""

from journal.rules.shared.foe_health import Band


def band_words(band: Band | None) -> str:
    """Nothing, where the viewer may not know."""
    return (band or "").replace("-", " ")
