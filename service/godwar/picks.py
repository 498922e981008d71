"""Picked cards, and the form that each of their uses adds to."""

from collections.abc import Callable
from typing import NamedTuple, cast

from journal import Entry
from journal.rules.godwar.status import Move, Status
from journal.text import counted
from projections.logbook.entries import log_entry
from projections.wording.lines import Line
from service.forms.form_context import FormContext, hold_back
from service.forms.models import Button, Choice, Field, Fields, Form

_MOST_CHIPS = 15  # more targets than this go in a menu


class Play(NamedTuple):
    context: FormContext[Status]
    form: Form
    name: str
    cards: list[str]
    moves: list[Move]  # of this use

    @property
    def worth(self) -> int:
        """As the picked cards stand, before any ability or power changes that."""
        held = {
            each.card: each.value for each in self.context.status.characters[self.name].cards or ()
        }
        return sum(held[card] for card in self.cards)

    def command(self, **more: object) -> Fields:
        return {"type": self.moves[0].type, "name": self.name, "cards": self.cards} | {
            k: v for k, v in more.items() if v
        }

    def choose(self, name: str, label: str, choices: list[Choice], default: str = "") -> str:
        """Add a choice to the form, and return what is chosen so far. A lone one needs no choosing."""
        values = [choice.value for choice in choices if not choice.disabled]
        if len(choices) == len(values) == 1:
            default = values[0]
        elif default not in values:
            default = ""
        if len(choices) > _MOST_CHIPS:
            field = Field("select", name, label, [Choice("", "Choose…"), *choices])
        else:
            field = Field("one", name, label, choices)
        field.default = [default] if default else []
        self.form.fields.append(field)
        return self.context.among(name, values, default)

    def wait_for(self, label: str, what: str) -> None:
        self.form.buttons.append(Button(label, primary=True, disabled=True))
        self.form.preview = [
            Line(f"{counted(len(self.cards), 'card')}, worth {self.worth}. {what}")
        ]

    def offer(
        self, label: str, command: Fields, result: Callable[[Status, Entry], list[Line]] | None
    ) -> None:
        """Add the button. Without a `result`, the move is not tried out: that would tell a secret."""
        context, form = self.context, self.form
        form.buttons.append(Button(label, [command], primary=True))
        if result is None or all(move.blind for move in self.moves):
            return
        lines, refusal = context.attempt(
            lambda: context.command(form, command),
            lambda entry: result(cast(Status, context.campaign.status(entry.seq)), entry),
        )
        form.preview = lines or []
        if refusal:
            hold_back(form, refusal)

    def full_already(self, name: str, track: str | None) -> list[Line]:
        """A warning before healing. Numbers that the viewer cannot see give none."""
        if track is None or (one := self.context.status.characters.get(name)) is None:
            return []
        now, most = getattr(one, track), getattr(one, f"max_{track}")
        is_full = now is not None and now == most
        return [Line(f"{name}'s {track} is full already.", "notice")] if is_full else []

    def narrated(self, after: Status, entry: Entry) -> list[Line]:
        return log_entry(self.context.campaign, entry).lines
