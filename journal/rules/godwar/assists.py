"""What helpers need to know before their cards are counted (G31)."""


def cards_short(rating: int, pooled: int) -> int | None:
    """How many more helpers' cards it takes before the lead adds one. None if none ever will."""
    return max(0, rating - pooled) if rating else None
