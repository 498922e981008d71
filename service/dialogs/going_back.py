"""Undo, redo and rewind. Each says what it will take back, before it does."""

from typing import Any

from journal import Entry, JournalError, Status
from journal.errors import InTheWay
from journal.meta.commands import Ruling
from journal.text import counted
from projections.logbook.revisions import head_move_in, in_a_line
from projections.logbook.undo_report import undo_report
from projections.wording.lines import Line
from service.forms import fields
from service.forms.form_context import FormContext, refusal_lines
from service.forms.models import Field, Form, gives, opens


def head_of(status: Status) -> str:
    """What such a press answers: it is refused if anything was played since its preview."""
    return f"head {status.head}"


def end_of(status: Status) -> str:
    """What an undo or redo answers, since any new entry can change what it would take back."""
    return f"entries {status.entries}"


def keep_notes() -> Field:
    return fields.flag("keep_notes", "Keep the notes written since", on=True)


def preview(context: FormContext[Status], form: Form, **in_place: Any) -> Form:
    """Show what the form's first button would do. `in_place` stands for what is still being typed."""
    button = form.buttons[0]

    def report(entry: Entry) -> list[Line]:
        if isinstance(entry.command, Ruling) and entry.command.accept:
            entry = context.campaign.entry(entry.seq + 1)  # its amendment
        revision, lines = head_move_in(entry), undo_report(context.campaign, entry)
        if revision and revision.move.notes:
            kept = f"{counted(revision.move.notes, 'note is', 'notes are')} kept."
            lines.insert(
                next((n for n, line in enumerate(lines) if line.tone == "heading"), len(lines)),
                Line(kept, "good"),
            )
        return lines

    lines, refusal = context.attempt(
        lambda: context.command(form, button.commands[0]) | in_place, report
    )
    if refusal:
        _say_why_not(context, form, refusal)
    else:
        form.preview = lines or [Line("Nothing that you can see changes.")]
    button.disabled, button.answers = refusal is not None, head_of(context.status)
    return form


def _say_why_not(context: FormContext[Status], form: Form, refusal: JournalError) -> None:
    """A later move that stands in the way is shown as the log tells it, with a way to it."""
    if not isinstance(refusal, InTheWay):
        form.preview = refusal_lines(refusal)
        return
    seq = refusal.entry
    told = in_a_line(context.campaign, context.campaign.entry(seq))
    form.preview = [
        Line(f"A later move would no longer hold: {refusal.why}", "bad"),
        *([told] if told else []),
        Line("First amend that move or leave it out. Or rewind, and play on from there.", "sums"),
    ]
    form.buttons.append(opens("Open that move…", "entry", entry=seq))


def undo(context: FormContext[Status]) -> Form:
    form = Form("Take back the latest move?", [fields.reason()], [gives("Take it back", "undo")])
    preview(context, form).buttons[0].answers = end_of(context.status)
    return form


def redo(context: FormContext[Status]) -> Form:
    form = Form("Bring back what was undone?", [], [gives("Bring it back", "redo")])
    preview(context, form).buttons[0].answers = end_of(context.status)
    return form


def rewind(context: FormContext[Status]) -> Form:
    to = context.number("to") or context.status.head
    title = "Rewind" if context.campaign.is_live(to) else "Go back to this version"
    form = Form(
        f"{title}?", [fields.reason(), keep_notes()], [gives(title, "rewind", to=to)], live=True
    )
    return preview(context, form)
