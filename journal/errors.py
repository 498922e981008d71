"""The errors that the journal raises, grouped by who can put them right."""


class JournalError(Exception):
    """Any failure that the journal can explain: what was wrong, the rule, what would work."""

    def __init__(self, message: str, *, hint: str | None = None, rule: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint
        self.rule = rule

    def __str__(self) -> str:
        text = f"{self.message} (rule {self.rule})" if self.rule else self.message
        return f"{text}\nhint: {self.hint}" if self.hint else text


class Refused(JournalError):
    """A rule, a limit or the state of play does not allow this. Nothing was recorded."""


class Forbidden(Refused):
    """The viewer may not do this; the GM, or another player, may."""


class Conflict(Refused):
    """The journal has moved on since the sender looked."""


class NotFound(Refused):
    """There is no such entry, round, session or campaign."""


class Unusable(JournalError):
    """A command or an input file cannot be understood."""


class StorageError(JournalError):
    """The store cannot be opened, read or written."""


class Damaged(StorageError):
    """The record is not as it was written. `entry` is the first bad one, where that is known."""

    SALVAGE = (
        "`journal verify` finds the first bad entry, and `journal export -o FILE` saves the good "
        "ones before it"
    )

    def __init__(self, message: str, *, entry: int | None = None, hint: str | None = None) -> None:
        way_out = "look for a backup or another export" if entry == 1 else self.SALVAGE
        super().__init__(message, hint=hint or way_out)
        self.entry = entry
