"""Reading characters from a file, for the command line and the web app alike."""

from projections.sheet_import.sheets import Sheets, read

__all__ = ["Sheets", "read"]
