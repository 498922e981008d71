"""Adding or updating characters from a spreadsheet that the GM uploads."""

import base64
import binascii

from journal import Refused, Status, Unusable
from journal.importing import Sheets
from journal.importing.encodings import EncodingInDoubt
from journal.text import fold
from projections.logbook.entries import log_entry
from projections.wording.lines import Line
from projections.wording.spelling import as_json
from service.forms import fields
from service.forms.form_context import FormContext, refusal_lines
from service.forms.models import Button, Choice, Field, Form

_HOW = (
    "Save the spreadsheet as CSV, with a row for each character. Its first row names the columns: "
    "Name, and then whatever is on a sheet."
)


def form(context: FormContext[Status]) -> Form:
    button = Button("Add them", primary=True, disabled=True)
    found = Form(
        "Upload a spreadsheet",
        [Field("file", "_file", "The file")],
        [button],
        [Line(_HOW, "sums")],
        live=True,
    )
    if len(context.all("_file")) != 2:
        return found
    try:
        if (sheets := _read(context, found)) is None:
            return found
        only = [name for name in context.all("_only") if name in sheets.names]
        found.fields += _choices(context, sheets)
        there = any(field.name == "_update" for field in found.fields)
        update = there and bool(context.one("_update"))
        command, remarks = sheets.checked(only, update, bool(context.one("_hidden")))
        button.label = "Update them" if update else button.label
        button.commands = [as_json(command)]
        with context.trying(button.commands[0]) as entry:
            told = log_entry(context.campaign, entry).lines
        found.preview, button.disabled = [*(Line(r, "notice") for r in remarks), *told], False
    except binascii.Error:
        found.preview = [Line("The file did not arrive whole. Choose it again.", "bad")]
    except (Refused, Unusable) as refusal:
        found.preview = refusal_lines(refusal)
    return found


def _read(context: FormContext[Status], form: Form) -> Sheets | None:
    """None while the form has to ask for the file's encoding."""
    name, content = context.all("_file")
    data = base64.b64decode(content, validate=True)
    try:
        return Sheets(data, name, context.campaign)
    except EncodingInDoubt as doubt:
        readings = [Choice(name, sample) for name, sample in doubt.readings.items()]
        form.fields.append(Field("options", "_encoding", "Which reads right?", readings))
        if chosen := context.among("_encoding", list(doubt.readings)):
            return Sheets(data, name, context.campaign, chosen)
    form.preview = [Line("The file does not say what its letters are.", "notice")]
    return None


def _choices(context: FormContext[Status], sheets: Sheets) -> list[Field]:
    found = []
    if len(sheets.names) > 1:
        found.append(fields.several("_only", "Who", sheets.names, "Pick nobody for everyone."))
    if {fold(m.name) for m in context.status.roster} & set(map(fold, sheets.names)):
        hint = "Their wounds stay, and so does whatever the file leaves out."
        found.append(fields.flag("_update", "Update those who exist", hint=hint))
    return [*found, fields.flag("_hidden", "Keep the new ones hidden for now")]
