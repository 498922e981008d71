"""Table options: the choices that a rule system leaves to each table."""

from typing import NamedTuple

from journal.errors import Refused, retry
from journal.text import choose


class Option(NamedTuple):
    """One table option, and the values that it takes."""

    name: str
    values: tuple[str, ...]  # the default comes first
    meaning: str
    most: int | None = None  # given, the option takes any number from 0 to this
    title: str = ""  # what a page calls it
    labels: dict[str, str] = {}  # a sentence for each value; a number option has only `meaning`

    @property
    def default(self) -> str:
        return self.values[0]

    def read(self, typed: str) -> str:
        if self.most is None:
            return choose(typed, self.values, f"value of {self.name}", field="value")
        digits = typed.strip().removesuffix("%")
        if not digits.isdecimal() or int(digits) > self.most:
            raise Refused(
                f"{self.name} takes a whole number from 0 to {self.most:,}, not {typed!r}.",
                hint=f"the default is {self.default}",
                field="value",
                remedies=[retry(value=self.default)],
            )
        return str(int(digits))


def choice(name: str, title: str, meaning: str, labels: dict[str, str]) -> Option:
    """An option whose values are the keys of `labels`, the default first."""
    return Option(name, tuple(labels), meaning, title=title, labels=labels)
