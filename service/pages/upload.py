"""Adding characters from a spreadsheet that the GM uploads."""

import base64
import binascii

from journal import Refused, Status, Unusable
from projections.lines import Line
from projections.logbook import log_entry
from projections.sheet_import import read
from projections.sheet_import.encodings import EncodingInDoubt
from service.pages.asking import Asking, refusal_lines
from service.pages.commands import as_fields
from service.pages.models import Button, Choice, Field, Form

_HOW = (
    "Save the spreadsheet as CSV, with a row for each character. Its first row names the columns: "
    "Name, and then whatever is on a sheet."
)


def form(asking: Asking[Status]) -> Form:
    button = Button("Add them", primary=True, disabled=True)
    found = Form(
        "Upload a spreadsheet",
        [Field("file", "_file", "The file")],
        [button],
        [Line(_HOW, "sums")],
        live=True,
    )
    if len(asking.all("_file")) != 2:
        return found
    name, content = asking.all("_file")
    try:
        data = base64.b64decode(content, validate=True)
        try:
            command = read(data, name, asking.campaign)
        except EncodingInDoubt as doubt:
            readings = [Choice(name, sample) for name, sample in doubt.readings.items()]
            found.fields.append(Field("options", "_encoding", "Which reads right?", readings))
            if not (chosen := asking.among("_encoding", list(doubt.readings))):
                found.preview = [Line("The file does not say what its letters are.", "notice")]
                return found
            command = read(data, name, asking.campaign, encoding=chosen)
        button.commands = [as_fields(command)]
        with asking.trying(button.commands[0]) as entry:
            found.preview, button.disabled = log_entry(asking.campaign, entry).lines, False
    except binascii.Error:
        found.preview = [Line("The file did not arrive whole. Choose it again.", "bad")]
    except (Refused, Unusable) as refusal:
        found.preview = refusal_lines(refusal)
    return found
