"""What a form is made from, and filling it in."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Generic, NamedTuple, TypeVar

from journal import Campaign, Entry, JournalError, Refused, Status, Unusable
from journal.text import matches
from projections.logbook.entries import log_entry
from projections.recaps.telling.labels import as_a_label
from projections.wording.lines import Line, capitalised, ended
from service.forms import commands
from service.forms.commands import Values
from service.forms.models import Choice, Field, Fields, Form

S = TypeVar("S", bound=Status, covariant=True)
T = TypeVar("T")


class Attempt(NamedTuple, Generic[T]):
    result: T | None
    refusal: JournalError | None


class Entered:
    """The values of a form so far."""

    def __init__(self, given: Values, entered: Values) -> None:
        self._given = dict(given)  # by the button that opened the form, or the entry to be amended
        self._entered = entered

    def suggest(self, values: Values) -> None:
        """Values to start from, such as those of a sheet."""
        self._given = {**values, **self._given}

    def all(self, name: str) -> list[str]:
        return list(self._entered.get(name, self._given.get(name, ())))

    def one(self, name: str) -> str:
        return next(iter(self.all(name)), "")

    def given(self, name: str) -> str:
        """By the button that opened the form, whatever has been typed since."""
        return next(iter(self._given.get(name, ())), "")

    def keys_of(self, field: str) -> list[str]:
        """Those that were given for a field that maps names to numbers."""
        return [
            name.removeprefix(f"{field}.") for name in self._given if name.startswith(f"{field}.")
        ]

    def among(self, name: str, allowed: Sequence[str], default: str = "") -> str:
        return self.one(name) if self.one(name) in allowed else default

    def number(self, name: str) -> int | None:
        text = self.one(name).strip()
        return int(text) if text.isdecimal() and len(text) < 16 and int(text) else None

    def fill(self, form: Form) -> Form:
        for field in form.fields:
            field.values = self._values(field)
        return form

    def _values(self, field: Field) -> list[str]:
        known = field.name in self._entered or field.name in self._given
        values = self.all(field.name) if known else list(field.default)
        if field.name.startswith("+") and not known:
            agreeing = [choice.value for choice in field.choices if self._agrees(choice)]
            values = agreeing[-1:] or values
        if values and field.kind in ("select", "one", "many", "options", "cards", "deck"):
            offers = [*field.choices, *(each for group in field.groups for each in group.choices)]
            named = [(choice.value, choice) for choice in offers if not choice.disabled]
            found = (matches(value, named) for value in values)
            values = [each[0][0] for each in found if len(each) == 1]
        if not values and field.kind in ("one", "options"):
            values = list(field.default)
        return values

    def _agrees(self, choice: Choice) -> bool:
        """Whether the given values say what a choice of JSON says."""
        wanted: dict[str, Any] = json.loads(choice.value)
        return all(self._given.get(name, []) == v for name, v in commands.values_of(wanted).items())


class FormContext(Entered, Generic[S]):
    """The table as the viewer has it, and what they have entered so far."""

    def __init__(self, campaign: Campaign, status: S, given: Values, entered: Values) -> None:
        super().__init__(given, entered)
        self.campaign = campaign
        self.viewer = campaign.viewer
        self.status = status
        self.amending: Fields | None = None  # the command that the form starts from
        self.is_past = False  # its status is an earlier one, so nothing can be tried out

    def had(self, name: str) -> bool:
        """Whether the command that is being amended has this field, so that the form needs it."""
        return self.amending is not None and name in self.amending

    def command(self, form: Form, fixed: Fields) -> Fields:
        """What a button of the form would send, as the form stands."""
        values = {field.name: self._values(field) for field in form.fields}
        return commands.filled(self.campaign.system, fixed, values)

    def attempt(self, make: Callable[[], Fields], read: Callable[[Entry], T]) -> Attempt[T]:
        """What a command would lead to. Never for one that turns up cards or dice: that is a peek."""
        if self.is_past:
            return Attempt(None, None)
        try:
            with self.trying(make()) as entry:
                return Attempt(read(entry), None)
        except (Refused, Unusable) as refusal:
            return Attempt(None, refusal)

    @contextmanager
    def trying(self, command: Fields) -> Iterator[Entry]:
        with self.campaign.trial():
            yield self.campaign.do(command)


def refusal_lines(refusal: JournalError) -> list[Line]:
    hint = [Line(ended(capitalised(refusal.hint)), "sums")] if refusal.hint else []
    return [Line(refusal.message, "bad"), *hint]


def hold_back(form: Form, refusal: JournalError) -> None:
    """Say why the form cannot be sent as it stands, unless all it lacks is still to be typed."""
    typed = {field.name for field in form.fields if field.kind in ("text", "area", "number", "pad")}
    if refusal.field not in typed:
        form.preview = refusal_lines(refusal)
        form.buttons[0].disabled = True


def narrated(context: FormContext[Status], form: Form) -> Form:
    """Show what the form's first button would do, as the log would tell it. See `FormContext.attempt`."""
    context.fill(form)
    if all(any(field.values) for field in form.fields if field.required):
        lines, refusal = context.attempt(
            lambda: context.command(form, form.buttons[0].commands[0]),
            lambda entry: log_entry(context.campaign, entry).lines,
        )
        form.preview = refusal_lines(refusal) if refusal else lines or ()
    return form


def label_field(context: FormContext[Any], name: str, actor: str) -> Field:
    """An action's label, asked for so that it makes a sentence. An amendment shows it as it stands."""
    if context.given(name):
        return Field("text", name, "Its label, for the story", folded=True)
    typed = as_a_label(context.one(f"~{name}"))
    hint = (
        f"The story will say: “{actor} {typed}”" if typed else "Finish the sentence, for the story"
    )
    return Field("text", f"~{name}", f"{actor} tries to …", hint=hint, folded=True)
