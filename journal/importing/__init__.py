"""Reading characters from a file, for the command line and the web app alike."""

from journal.importing.sheets import Sheets, read

__all__ = ["Sheets", "read"]
