"""Play scripts, however they were typed and saved."""

from pathlib import Path

import pytest

from cli.words import split_line
from journal.importing.encodings import LARGEST_FILE
from tests.harness import installed

SCRIPT = """\
# Zoë’s evening
init "Café Noir" --seed 3

character add “Zoë O’Neil” toughness=2   # a comment
journal damage zoë 3 --reason "a fall"
expect "characters.Zoë O'Neil.health" 7
"""


@pytest.fixture
def run(shell):
    def script(text, *more):
        Path("s.play").write_bytes(text if isinstance(text, bytes) else text.encode())
        return shell("run s.play", *more)

    return script


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("""note "two words" 'and more'""", ["note", "two words", "and more"]),
        ("note O'Neil's d'Arc", ["note", "O'Neil's", "d'Arc"]),
        ("note the Joneses' house", ["note", "the", "Joneses'", "house"]),
        ("note 'it's fine'", ["note", "it's fine"]),
        ("note “curly ones” „low ones“", ["note", "curly ones", "low ones"]),
        ('note "she said “go” twice"', ["note", "she said “go” twice"]),
        (r'note "a \"b\"" c\ d', ["note", 'a "b"', "c d"]),
        ('note a#b "#c" # gone', ["note", "a#b", "#c"]),
        ('note --to="Brother A" "" a;b', ["note", "--to=Brother A", "", "a;b"]),
    ],
)
def test_a_line_is_split_as_a_shell_would(line, words):
    assert split_line(line) == words


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_script_reads_the_same_however_it_was_saved(run, shell, encoding, ending):
    assert len(run(SCRIPT.replace("\n", ending).encode(encoding), "--json").json) == 3
    status = shell("status --json").json
    assert (status["campaign"], list(status["characters"])) == ("Café Noir", ["Zoë O’Neil"])


@pytest.mark.parametrize(
    ("line", "code", "said"),
    [
        ("damage Nobody 3", 1, "Nobody"),
        ("expect characters.Gunther.health 5", 1, "but it is 26"),
        ("expect characters.Gunther.npc 0", 1, "but it is false"),
        ("expect characters.Gunther.helth 5", 1, "did you mean health"),
        ("expect round", 2, "a path and a value"),
        ("refused damage Gunther 1", 1, "should have been refused"),
        ("refused damage Gunther many", 2, "many"),
        ("refused", 2, "takes a command"),
        ("--as Gunther", 2, "A command is missing"),
        ("damage Gunther 1 --as Gunther", 1, "Only the GM"),
        ("damge Gunther 3", 2, "did you mean damage"),
        ('note "open', 2, "never closed"),
        ("status", 2, "records nothing"),
        ("init Again", 2, "first command"),
        ("note x -j other.journal", 2, "one campaign"),
    ],
)
def test_a_bad_line_is_named_and_nothing_is_recorded(party, run, line, code, said):
    before = party.status()
    done = run(f"damage Gunther 1\n\n# aside\n{line}\nnote after")
    assert (done.code, done.out, party.status()) == (code, "", before)
    assert done.err.startswith("s.play:4: ")
    assert said in done.err


def test_checks_record_nothing_and_see_as_the_line_says(fight, run):
    done = run(
        """
        expect phase planning
        expect characters.Gunther.hand.0 9s
        expect minions.Cultists.health [4,4,4,4]
        expect characters.Malvo.hand null --as Gunther
        refused defend Gunther dodge 10p
        defend Gunther dodge 4p --as Gunther
        """,
        "--json",
    )
    assert [entry["by"] for entry in done.json] == ["Gunther"]


def test_a_players_script_cannot_speak_for_the_gm(party, run):
    done = run("damage Malvo 5 --as gm", "--as", "Gunther")
    assert (done.code, party.status().characters["Malvo"].health) == (1, 27)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (SCRIPT, ["--key", "k"]),
        ("character import more.csv\ndamage Ada 1", ["--key", "k"]),
        ("character import more.csv --key a\ndamage Ada 1 --key b", []),
    ],
)
def test_a_key_makes_a_script_safe_to_run_twice(run, shell, text, options):
    Path("more.csv").write_text("Name,Toughness\nAda,2")
    if text != SCRIPT:
        shell("init T")
    assert run(text, *options).code == 0
    before = shell("status --json").json
    assert (run(text, *options).code, shell("status --json").json) == (0, before)


def test_a_failed_script_that_starts_with_init_leaves_no_file(run):
    assert run(SCRIPT + "damage Nobody 1").code == 1
    assert list(Path().glob("*journal*")) == []


def test_a_script_finds_a_sheet_beside_itself(shell):
    Path("prep").mkdir()
    Path("prep/ours.csv").write_text("Name\nAda")
    Path("prep/s.play").write_text("init T\ncharacter import ours.csv")
    shell("run prep/s.play")
    assert list(shell("status --json").json["characters"]) == ["Ada"]


def test_a_script_comes_from_standard_input(tmp_path):
    done = installed("run", "-", cwd=tmp_path, input=SCRIPT + "undo now")
    assert (done.code, done.err[:11]) == (2, "<stdin>:7: ")


@pytest.mark.parametrize("verb", ["run", "character import"])
def test_a_file_that_is_too_large_missing_or_not_text_is_unusable(party, shell, verb):
    with open("large", "wb") as file:
        file.truncate(LARGEST_FILE + 1)
    Path("binary").write_bytes(b"\x7fELF\x02\x01\0\0\0\0\x81\xff" * 9)
    for name, said in [
        ("large", "larger than 50 MB"),
        ("binary", "not a text file"),
        ("absent", "cannot be read"),
        ("x" * 300, "cannot be read"),
        (".", "cannot be read"),
    ]:
        done = shell(verb, name)
        assert (done.code, said in done.err) == (2, True), done.err
