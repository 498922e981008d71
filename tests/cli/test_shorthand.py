"""What lines at the prompt mean, below the line editor."""

import pytest

from cli.context import Context
from cli.interpreter import Interpreter
from cli.options import Options
from tests.harness import installed

FOUR = """
init Duel --seed 7
character import party.csv
character import foes.toml
scene Duel Gunther Ysolde Pim Malvo
"""
SPELT_OUT = """\
journal deal
journal assign Gunther melee 10p 7s --at Malvo
journal defend Gunther dodge ks
journal assign Ysolde magic 8w pp --at Malvo
journal defend Ysolde dodge 10p 3s
journal assign Pim ranged 8w 1p 1s --at Malvo
journal defend Pim dodge ps 3p
journal assign Malvo melee 10c 7p 6p 4p --at Gunther
journal defend Malvo dodge qw chariot
journal resolve
journal defend Gunther dodge 3p
journal apply
journal resolve
journal apply
journal resolve
journal apply
journal resolve
journal boost Gunther qs
journal apply
journal end-round
"""
SHORTHAND = """\
deal
gu mel 10p 7s @ma; dod ks
ys mag 8w pp @ma; dod 10p 3s
pi ran 8w 1p 1s @ma; dod ps 3p
ma mel 10c 7p 6p 4p @gu; dod qw ch

dod 3p



boost qs


"""


@pytest.fixture
def talk(capsys):
    """`talk("gu dod 4p")` gives lines to one prompt, and returns what it printed."""
    open_prompts = {}

    def handle_line(*lines, viewer=None):
        if viewer not in open_prompts:
            open_prompts[viewer] = Interpreter(Context(Options(viewer=viewer)))
        capsys.readouterr()
        for line in lines:
            open_prompts[viewer].handle_line(line)
        return capsys.readouterr().out

    yield handle_line
    for conversation in open_prompts.values():
        conversation.context.close()


def state(table):
    status = table.status()
    return status.characters, status.minions, status.queue, status.announced, status.phase


def test_a_round_for_four_takes_under_200_keystrokes(given, examples, talk, shell):
    by_shell, by_prompt = given(FOUR, "shell.journal"), given(FOUR, "campaign.journal")
    for line in SPELT_OUT.splitlines():
        assert shell(line.removeprefix("journal "), "-j", "shell.journal").code == 0, line

    assert "hint:" not in talk(*SHORTHAND.splitlines())

    assert by_prompt.status() == by_shell.status()
    assert (by_prompt.status().round, by_prompt.status().phase) == (1, "idle")
    assert (len(SPELT_OUT), len(SHORTHAND)) == (535, 148)  # each line's end is its Enter
    assert len(SHORTHAND) < 200


@pytest.mark.parametrize(
    ("lines", "meaning"),
    [
        (["GU MEL 9S 7C @MA"], "assign Gunther melee 9s 7c --at Malvo"),
        (["gu mel 9s@ma"], "assign Gunther melee 9s --at Malvo"),
        (["gu mel 9s tow @cu/2"], "assign Gunther melee 9s tower --at Cultists/2"),
        (["gu mel the tower @ma"], "assign Gunther melee tower --at Malvo"),
        (["ys mag 8c @ma +dr /will"], "assign Ys magic 8c --at Ma --with dread --resist willpower"),
        (["ys kn 8c vs 10"], "assign Ysolde knowledge 8c --vs 10"),
        (["ma mel 10s @gu"], "assign Malvo melee 10s --at Gunther"),
        (["gu dod 4p", "dod tow"], "defend Gunther dodge 4p\ndefend Gunther dodge tower"),
        (["gu dod 4p; withdraw gu 4p"], "defend Gunther dodge 4p\nwithdraw Gunther 4p"),
        (["cu 3 @gu; @ys"], "act Cultists --count 3 --at Gu\nact Cultists --count 1 --at Ys"),
        (["gu mel 9s @ma", "br assist gu 2c"], "assign Gu melee 9s --at Ma\nassist Br Gu 2c"),
        (["gu mel 9s @ma", "", "boost tow"], "assign Gu melee 9s --at Ma\nnext\nboost Gu tower"),
        (["ys kn 8c", "vs 7"], "assign Ysolde knowledge 8c\nresolve --vs 7"),
        (["journal damage gu 3"], "damage Gunther 3"),
        (["damage gu 3 --key k", "damage gu 3 --key k"], "damage Gunther 3"),
    ],
)
def test_shorthand_means_the_ordinary_commands(fight, talk, lines, meaning):
    # Tried without being recorded, since an action is numbered by its entry.
    with fight.campaign.trial():
        fight.play(meaning)
        expected = state(fight)
    assert state(fight) != expected
    assert "hint:" not in talk(*lines)
    assert state(fight) == expected


def test_a_name_does_not_carry_over_to_the_answer_to_an_announcement(fight, talk):
    talk("ma mel 10s @ys", "gu dod 4p", "", "dod 6s")
    assert fight.status().characters["Ysolde"].defense == {"dodge": 6}


def test_offset_assumes_the_reeling_character(fight, talk):
    talk("damage gu 28", "offset")
    assert fight.status().characters["Gunther"].offset["health"] == 4


def test_plan_gives_the_gms_side_ordinary_commands_that_can_be_undone(fight, talk):
    before = state(fight)
    talk("plan")
    status = fight.status()
    assert [(a.actor, a.cards) for a in status.queue] == [
        ("Malvo", ["10s", "8s", "4w", "3p"]),
        ("Cultists", []),
    ]
    assert status.characters["Malvo"].defense == {"dodge": 3}
    talk("undo")
    assert state(fight) == before


def test_enter_does_not_answer_an_announcement_that_was_not_yet_shown(fight, talk):
    talk("gu mel 9s @ma")
    fight.play("resolve")
    assert "Enter did nothing" in talk("")
    assert fight.status().announced.actor == "Gunther"


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("", "No action is planned"),
        ("und", "did you mean undo?"),
        ("stauts", "did you mean status?"),
        ("gu", "What does Gunther do?"),
        ("dod 4p", "Nobody is awaited"),
        ("init Other", "That is for the shell"),
        ("damage gu 3 -j other.journal", "That is for the shell"),
        ("damage gu 3; status", "a line of its own"),
        ('note "open', "never closed"),
        ("undo -h", "Usage: journal undo"),
        ("rewind --to 2 --dry-run", "nothing is recorded"),
    ],
)
def test_a_line_that_records_nothing_says_why(fight, talk, line, said):
    length = len(fight.campaign)
    assert said in talk(line)
    assert len(fight.campaign) == length


def test_a_players_prompt_assumes_their_character_and_no_one_elses(fight, talk):
    talk("dod 4p", viewer="Gunther")
    assert fight.status().characters["Gunther"].defense == {"dodge": 4}
    assert "10s" not in talk("hands", viewer="Gunther")
    assert "Only the GM's prompt" in talk("hands --as gm", viewer="Gunther")


def test_a_script_run_from_the_prompt_is_told_once(fight, talk, tmp_path):
    (tmp_path / "more.play").write_text("note Thunder")
    assert talk("run more.play").count("Thunder") == 1


def test_the_prompt_reads_a_pipe(fight, tmp_path):
    done = installed("play", cwd=tmp_path, input="\ufeffgu dod 4p\r\nquit\r\ngu dod 9s\r\n")
    assert (done.code, fight.status().characters["Gunther"].defense) == (0, {"dodge": 4})


@pytest.mark.parametrize(
    ("line", "hint"),
    [("resolv", "did you mean resolve?"), ("gu gu", "hint: choose from"), ("apply", "`resolve`")],
)
def test_the_prompt_guesses_only_at_a_first_word_and_spells_remedies(fight, capsys, line, hint):
    Interpreter(fight.context).handle_line(line)
    assert hint in capsys.readouterr().out
