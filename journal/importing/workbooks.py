"""The cells of an Excel or OpenDocument workbook."""

import io
import re
import zlib
from collections.abc import Iterator
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from journal.errors import Unusable
from journal.importing.encodings import require_small
from journal.importing.grids import MOST_ROWS, Grid

_ZIP, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_MOST_CELLS = 3_000_000  # calamine sets memory aside for every cell, empty ones too


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _XLS))


def grids_in(data: bytes, file_name: str) -> Iterator[Grid]:
    """Each sheet that is not hidden, in order."""
    require_small(len(data), file_name)
    try:
        if data.startswith(_ZIP):
            _require_small_unpacked(data, file_name)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for number, sheet in enumerate(book.sheets_metadata):
            if sheet.visible == SheetVisibleEnum.Visible:
                rows = book.get_sheet_by_index(number).to_python(False, MOST_ROWS + 1)
                yield [[_text(cell) for cell in row] for row in rows]
    except (CalamineError, BadZipFile, zlib.error, OSError, RuntimeError, EOFError) as error:
        raise Unusable(
            f"{file_name} cannot be read as a workbook: {error}.",
            hint="save it again with no password, as .xlsx, .ods or CSV",
        ) from None


def _require_small_unpacked(data: bytes, file_name: str) -> None:
    with ZipFile(io.BytesIO(data)) as archive:
        require_small(sum(each.file_size for each in archive.filelist), f"{file_name}, unpacked,")
        for member in archive.filelist:
            cells = re.findall(rb'c r="([A-Z]{1,3})(\d{1,7})"', archive.read(member))
            width = max((_column_number(letters) for letters in {c for c, _ in cells}), default=0)
            if cells and width * int(cells[-1][1]) > _MOST_CELLS:
                raise Unusable(
                    f"{file_name} has a sheet that spans more than {_MOST_CELLS:,} cells.",
                    hint="copy the party into a new workbook",
                )


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
