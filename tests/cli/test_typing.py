"""Windows paths, and lines and numbers that are far too long."""

from pathlib import Path

import pytest

from cli.words import split_commands, split_line
from journal.text import quoted

PATHS = [
    r"C:\Users\me\party.csv",
    r"C:\.games\#1\(old)\$x\2024\_Żółć.csv",
    r"..\..\party.csv",
    r"prep\party.csv",
    r"\\nas\games\party.csv",
]


@pytest.mark.parametrize("path", PATHS)
def test_a_windows_path_keeps_its_backslashes(path):
    assert split_line(f"run {path} '{path}' {quoted(path)}") == ["run", path, path, path]
    assert split_commands(f'run "{path}"; x --to={path}') == [["run", path], ["x", f"--to={path}"]]


def test_escapes_still_work():
    line = r"\"a\" b\ c \#d e\\f \'g h\;i Dr\. \$5 C:\\x C:\My\ Games\p.csv"
    words = ['"a"', "b c", "#d", "e\\f", "'g", "h;i", "Dr.", "$5", r"C:\x", r"C:\My Games\p.csv"]
    assert split_line(line) == words


@pytest.mark.parametrize("filler", ["a", "a ", "a=", "\\#", "a.", '"" '])
def test_a_huge_line_is_refused_before_it_is_parsed(shell, filler):
    Path("s.play").write_text("init T\nnote " + filler * 200_000)
    done = shell("run s.play")
    assert (done.code, done.err[:46]) == (1, "s.play:2: A command can have at most 100,000 c")


def test_the_longest_note_and_any_comment_still_fit(shell):
    Path("s.play").write_text("init T\nnote " + "\\#" * 20_000 + " # " + "a " * 200_000)
    assert shell("run s.play --json").json[1]["command"]["text"] == "#" * 20_000


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("p.csv", "Name,Weapons\nBo,a" + " " * 3000 + "b", "at most 1,000 characters"),
        ("p.csv", "Name," + "-" * 3000 + "melee\nBo,1", "Skipped, as no sheet has a place for it"),
        ("p.toml", "a." * 3000 + "a = 1", "too many dots"),
    ],
    ids=["cell", "header", "key"],
)
def test_a_huge_part_of_a_sheet_is_refused_or_skipped(shell, name, text, said):
    shell("init T")
    Path(name).write_text(text)
    assert said in shell("character import", name).err


@pytest.mark.parametrize(
    "line",
    ["log --last", "log --session", "recap --since", "search x --limit", "simulate --rounds"],
)
def test_a_count_that_is_too_large_is_called_so(shell, line):
    shell("init T")
    done = shell(line, "9" * 30)
    assert (done.code, "too large" in done.err, "or more" in done.err) == (2, True, False)
    assert "1 or more" in shell(line, "0").err
