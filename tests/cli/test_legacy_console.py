"""An old Windows console takes its colours through calls, and prints escape codes as text."""

import sys
from types import SimpleNamespace
from unittest.mock import Mock

from rich.console import Console

from cli import output
from projections.wording.lines import Line


def test_a_table_reaches_a_legacy_console_without_escape_codes(monkeypatch, capsys):
    terminal = Mock()
    windows = SimpleNamespace(LegacyWindowsTerm=lambda file: terminal, WindowsCoordinates=None)
    monkeypatch.setitem(sys.modules, "rich._win32_console", windows)
    monkeypatch.setattr("rich.console.WINDOWS", True)
    monkeypatch.setattr("rich.console.get_fileno", lambda file: 1)
    console = Console(legacy_windows=True, force_terminal=True, color_system="windows", width=40)
    monkeypatch.setattr(output, "console", lambda: console)
    output.grid(["Name"], [[Line("Ada", "bad")]])
    assert "\x1b" not in capsys.readouterr().out
    assert "Ada" in [call.args[0].strip() for call in terminal.write_styled.call_args_list]
