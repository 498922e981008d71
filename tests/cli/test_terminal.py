"""`journal play` and shell completion, typed into a real pseudo-terminal."""

import os
import shutil
import time

import pyte
import pytest

from tests.harness import COMMAND, environment

pexpect = pytest.importorskip("pexpect")
pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")

UP, CTRL_C, CTRL_D = "\x1b[A", "\x03", "\x04"


class Terminal:
    def __init__(self, program, *words, rows=24):
        self.screen = pyte.Screen(80, rows)
        self.stream = pyte.Stream(self.screen)
        path = os.pathsep.join([os.path.dirname(COMMAND), os.environ["PATH"]])
        env = environment(TERM="xterm", PATH=path, PS1="$ ", HISTFILE="")
        self.child = pexpect.spawn(
            program, list(words), env=env, dimensions=(rows, 80), encoding="utf-8"
        )
        self.child.delaybeforesend = None
        self.screen.write_process_input = self.child.send  # answers "where is the cursor?"

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display)

    @property
    def line(self):
        return self.screen.display[self.screen.cursor.y].rstrip()

    def until(self, condition):
        patience = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < patience, self.text
            try:
                self.stream.feed(self.child.read_nonblocking(65536, 0.05))
            except pexpect.TIMEOUT:
                continue

    def press(self, keys, line):
        self.child.send(keys)
        self.until(lambda: self.line == line)

    def enter(self, typed, *shown):
        """Type a line, and wait until the prompt is back and all of `shown` is on the screen."""
        self.child.send(f"{typed}\r")
        self.shows(*shown)

    def shows(self, *shown):
        self.until(lambda: self.line == ">" and all(text in self.text for text in shown))

    def leave(self):
        self.child.send(CTRL_D)
        self.child.expect(pexpect.EOF, timeout=60)
        return self.child.wait()


@pytest.fixture
def terminal():
    opened = []

    def start(*command, **more):
        opened.append(Terminal(*command, **more))
        return opened[-1]

    yield start
    for one in opened:
        one.child.close(force=True)


@pytest.fixture
def prompt(fight, terminal):
    screen = terminal(COMMAND, "play")
    screen.shows("Ambush, round 1")
    return screen


def test_a_round_is_played_with_the_table_in_view(fight, prompt):
    prompt.enter("gu mel 9s 7c @ma; dod 4p", "1. Gunther, Melee at Malvo", "6w tower | Dodge 4")
    prompt.enter("plan ma @gu; plan", "3. Cultists")
    prompt.enter("help all", "Print the version", "6w tower | Dodge 4", "Waiting for Ysolde")
    prompt.enter("", "Announced: Malvo", "Gunther may defend")
    prompt.enter("dod 6w", "tower | Dodge 10")
    assert fight.status().announced.target == 10

    prompt.enter("", "Announced: Gunther")
    assert fight.status().characters["Gunther"].health < 27
    prompt.enter("", "Announced: Cultists")
    prompt.enter("", "Waiting for Ysolde to offset")
    prompt.enter("offset", "Next: `end-round")
    prompt.enter("", "Round 1 ends", "between rounds")
    length = len(fight.campaign)
    prompt.enter("", "Enter never deals")
    assert (len(fight.campaign), prompt.leave()) == (length, 0)


def test_tab_completes_verbs_names_abilities_and_the_cards_in_that_hand(prompt):
    for typed, completed in [
        ("end-r\t", "end-round"),
        ("character imp\t", "character import"),
        ("character import par\t", "character import party.csv"),
        ("gun\t", "Gunther"),
        ('"brother a\t', '"Brother Anselm"'),
        ("gu mel\t", "gu melee"),
        ("gu mel t\t", "gu mel tower"),
        ("ys mag 8\t", "ys mag 8c"),
        ("assign ma mel 8\t", "assign ma mel 8s"),
        ("gu mel 9s @m\t", "gu mel 9s @Malvo"),
        ("gu mel 9s +l\t", "gu mel 9s +longsword"),
        ("gu assist y\t", "gu assist Ysolde"),
        ("plan c\t", "plan Cultists"),
    ]:
        prompt.press(typed, f"> {completed}")
        prompt.press(CTRL_C, ">")

    prompt.enter("help all", "Print the version")
    prompt.press("ys mag 8c", "> ys mag 8c")
    prompt.child.send(" \t")
    prompt.until(lambda: "6s" in prompt.text.rpartition("> ys mag 8c")[2])
    table, _, menu = prompt.text.rpartition("> ys mag 8c")
    assert sorted(menu.split()) == ["1p", "2w", "3w", "5c", "6s"]
    assert "10s 8s 3p 2p 1c 4w" in table


def test_a_refusal_ctrl_c_and_ctrl_d_lose_nothing(fight, prompt, terminal):
    prompt.enter("ys mag 8c @ma", "1. Ysolde")
    before = fight.status()
    prompt.enter("gu mel 9s @ma; dod 10p", "hint:")
    prompt.press(UP, "> gu mel 9s @ma; dod 10p")
    prompt.press(CTRL_C, ">")
    prompt.press("note half a thought", "> note half a thought")
    prompt.press(CTRL_C, ">")
    prompt.press(UP, "> note half a thought")
    prompt.press(CTRL_C, ">")
    assert (prompt.leave(), fight.status()) == (0, before)

    again = terminal(COMMAND, "play")
    again.shows("1. Ysolde")
    again.press(UP * 3, "> ys mag 8c @ma")


def test_entries_from_another_process_appear_and_spare_the_line_being_typed(fight, prompt):
    prompt.press("gu mel", "> gu mel")
    fight.play("assign Ysolde magic 8c --at Malvo --as Ysolde")
    prompt.until(lambda: "1. Ysolde, Magic" in prompt.text and prompt.line == "> gu mel")
    assert "Ysolde plans Magic at Malvo" in prompt.text


def test_a_small_window_keeps_the_announcement_in_view(fight, terminal):
    fight.play("assign Gunther melee 9s --at Malvo\nresolve")
    screen = terminal(COMMAND, "play", rows=12)
    screen.shows("more: see `status`")
    assert "Announced: Gunther" in screen.text


def test_markup_stays_text_and_a_long_name_wraps_whole(given, terminal):
    name = "Wolfeschlegelsteinhausen" * 3 + "TheElder"
    given(f'init T\ncharacter add "[red]Ox[/] :fire:"\ncharacter add {name}', "campaign.journal")
    screen = terminal(COMMAND, "play", rows=40)
    screen.shows("[red]Ox[/] :fire:", name)
    screen.enter(
        r"note '[link=x]a[/link] <b>{b}</b> \e[2J'", r"Note: [link=x]a[/link] <b>{b}</b> \e[2J"
    )
    assert "red" not in {cell.fg for row in screen.screen.buffer.values() for cell in row.values()}


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
def test_bash_completes_verbs_flags_names_and_cards(fight, terminal):
    bash = terminal("bash", "--norc", "--noprofile")
    bash.until(lambda: bash.line == "$")
    bash.child.send('eval "$(_JOURNAL_COMPLETE=source_bash journal)"; PS1="% "\r')
    bash.until(lambda: bash.line == "%")
    for typed, completed in [
        ("assig\tbro\tmel\t", r"assign Brother\ Anselm melee"),
        (
            "-j campaign.journal assign gu melee t\t--wi\t",
            "-j campaign.journal assign gu melee tower --with",
        ),
        ("status --as ys\t", "status --as Ysolde"),
    ]:
        bash.press(f"journal {typed}", f"% journal {completed}")
        bash.press("\x15", "%")
    assert "Traceback" not in bash.text


def test_a_hint_wraps_between_words_and_keeps_its_command_whole(fight, terminal):
    shell = terminal(COMMAND, "verify", "--receipt", "3:abc")
    shell.until(lambda: "prints it" in shell.text)
    assert "hex digits, as\n`journal receipt` prints it" in shell.text
