"""Adding or updating characters from a spreadsheet that the GM uploads."""

import base64
import binascii

from journal import Refused, Status, Unusable
from journal.importing import Sheets
from journal.importing.sheets import layout_of
from journal.text import fold
from projections.logbook.entries import log_entry
from projections.wording.lines import Line
from projections.wording.spelling import as_json
from service.forms import fields
from service.forms.form_context import FormContext, refusal_lines
from service.forms.models import Button, Choice, Field, Form

_HOW = (
    "Choose an Excel, LibreOffice or CSV file with a row for each character. Its first row names "
    "the columns: Name, and then whatever is on a sheet."
)
_ENCODINGS = {
    "": "As guessed",
    "windows-1252": "Western European",
    "windows-1250": "Central European",
    "windows-1257": "Baltic",
    "windows-1251": "Cyrillic",
    "windows-1253": "Greek",
    "windows-1254": "Turkish",
    "windows-1255": "Hebrew",
    "windows-1256": "Arabic",
    "mac-roman": "Western European, from an old Mac",
    "shift_jis": "Japanese",
    "gbk": "Simplified Chinese",
    "big5": "Traditional Chinese",
    "cp949": "Korean",
}


def form(context: FormContext[Status]) -> Form:
    button = Button("Add them", primary=True, disabled=True)
    sample = layout_of(context.campaign.system).sample
    found = Form(
        "Upload a spreadsheet",
        [Field("file", "_file", "The file")],
        [button, Button("Get a sample file", saves=("party.csv", sample))],
        [Line(_HOW, "sums")],
        live=True,
    )
    if len(context.all("_file")) != 2:
        return found
    try:
        sheets = _read(context, found)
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


def _read(context: FormContext[Status], form: Form) -> Sheets:
    name, content = context.all("_file")
    data, chosen = (
        base64.b64decode(content, validate=True),
        context.among("_encoding", [*_ENCODINGS]),
    )
    sheets = None if chosen else Sheets(data, name, context.campaign)
    if sheets is None or sheets.guessed:
        offers = [Choice(*each) for each in _ENCODINGS.items()]
        form.fields.append(Field("select", "_encoding", "Encoding", offers))
    return sheets or Sheets(data, name, context.campaign, chosen)


def _choices(context: FormContext[Status], sheets: Sheets) -> list[Field]:
    found = []
    if len(sheets.names) > 1:
        found.append(fields.several("_only", "Who", sheets.names, "Pick nobody for everyone."))
    if {fold(m.name) for m in context.status.roster} & set(map(fold, sheets.names)):
        hint = "Their wounds stay, and so does whatever the file leaves out."
        found.append(fields.flag("_update", "Update those who exist", hint=hint))
    return [*found, fields.flag("_hidden", "Keep the new ones hidden for now")]
