"""A flag that keeps a secret is never read as text, as a value or as a comment."""

from pathlib import Path

import pytest

from cli.interpreter import Interpreter
from cli.words import split_line
from journal.text import quoted

START = """
    init T
    character add Ada melee=1
    character add "Sister Oda"
    note "Old words."
"""
AS_TEXT = [
    *(f"note He lies {dash}secret" for dash in ("—", "–", "−−", "‐‐", "－－", "–-", "-–", "---")),
    "note He lies —Secret",
    "note He lies --secret.",
    "note He lies \u200b--secret",
    "note —secret He lies",
    "note He lies –to Ada",
    "note He lies —to=Ada",
    "note He lies —as Ada",
    'note "He lies --secret"',
    'note "He lies —secret"',
    'note "--secret He lies"',
    'note "He lies"--secret',
    'note "He lies\u00a0--secret"',
    'note "He lies --to Sister Oda"',
    'note "He lies --secret --corrects 2"',
    "note He lies -- surely --secret",
    "note He lies -- surely --as Ada",
    "note He lies -- secret",
    "note He lies -- to Ada",
    "note He lies --key --secret",
    "note He lies --key —secret",
    'character add "Spy --npc --hidden"',
    "character add Spy —npc —hidden",
    "character add Spy --specialty --hidden",
    "copy Ada —hidden",
    "scene Ambush —as Ada",
    "tag Ada pinned —rounds 2",
]
NOT_IN_AN_AMENDMENT = [
    "page write Abbot He lies —secret",
    "page write Abbot Lies --alias --secret",
    'page write Abbot Lies --alias "Orm --secret"',
    "thread open Who lies --about --secret",
    "thread open Who lies --about –secret",
]
IN_A_COMMENT = [
    "note He lies # surely --secret",
    "note He lies #surely --to Ada",
    "note He lies #--secret",
    "note He lies # 1 —secret",
    "note He lies # --as Ada",
    "character add Spy # two --npc --hidden",
    "character add Spy --npc #B --hidden",
    "character add Spy #2 --npc --hidden",
]


@pytest.fixture
def table(given):
    return given(START, "campaign.journal")


@pytest.mark.parametrize("line", AS_TEXT + NOT_IN_AN_AMENDMENT)
def test_the_shell_refuses_a_flag_that_would_be_text_or_a_value(table, shell, line):
    done = shell(line)
    assert (done.code, len(table.campaign)) == (2, 4), done
    assert "--" in done.err.partition("hint:")[2]


@pytest.mark.parametrize("line", AS_TEXT + NOT_IN_AN_AMENDMENT + IN_A_COMMENT)
def test_so_do_scripts_and_the_prompt_and_for_a_comment_too(table, shell, capsys, line):
    Path("s.play").write_text(f"note First\n{line}\n", "utf-8")
    done = shell("run s.play")
    assert (done.code, done.err[:9]) == (2, "s.play:2:")
    Interpreter(table.context).handle_line(f"note First; {line}")
    assert "hint:" in capsys.readouterr().out
    assert len(table.campaign) == 4


@pytest.mark.parametrize("line", AS_TEXT + IN_A_COMMENT)
def test_and_so_does_an_amendment(table, shell, line):
    assert (shell("amend 4", line).code, len(table.campaign)) == (2, 4)


@pytest.mark.parametrize("line", ["ada copy # --hidden", 'amend 4 "note He lies" # --secret'])
def test_a_comment_is_checked_against_the_verb_that_is_meant(table, capsys, line):
    Interpreter(table.context).handle_line(line)
    assert "is part of a comment" in capsys.readouterr().out
    assert len(table.campaign) == 4


@pytest.mark.parametrize("way", ["script", "prompt", "amendment"])
def test_a_number_sign_before_a_digit_is_text(table, way):
    line = "note The abbot is suspect #1 --secret  # a comment"
    if way == "prompt":
        Interpreter(table.context).handle_line(line)
    else:
        table.play(line if way == "script" else f"amend 4 {quoted(line)}")
    *_, (seq, note) = table.campaign.events("note.added")
    assert (note.text, note.secret) == ("The abbot is suspect #1", True)
    assert table.campaign.seen_by("Ada").entry(seq).events == ()


def test_ordinary_comments_are_still_comments(table):
    written = table.play("""
        #1 is the first scene; --secret notes come later
        # note An old idea --secret
        character add "Spy #2" --npc --hidden  # stays --hidden until the feast
        reveal Spy                             # was added with --hidden
        note He bows #aside — to be read aloud, a well-to-do man, half-hidden
    """)
    assert len(written) == 3
    assert table.campaign.entry(written[-1]).events[0].text == "He bows"


@pytest.mark.parametrize(
    "words",
    [
        "He waits — and waits – for a secret",
        "The door — secret",
        "It was his—secret —or so he said",
        "- a list -5 degrees",
        '"He ran —to Rome"',
        '"He was late —as ever"',
        '"Use --secret for the rest"',
        '"He was —hidden"',
        "Type (--secret)",
    ],
)
def test_dashes_in_prose_are_still_text(table, words):
    (note,) = table.when(f"note {words}")
    assert (note.text.split(), note.secret) == (" ".join(split_line(words)).split(), False)


def test_text_that_starts_with_a_dash_still_goes_after_two(table):
    (note,) = table.when("note --secret -- --secret -x")
    assert (note.text, note.secret) == ("--secret -x", True)
