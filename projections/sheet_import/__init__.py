"""Reading characters from a file, for the command line and the web app alike."""

from projections.sheet_import.reader import read

__all__ = ["read"]
