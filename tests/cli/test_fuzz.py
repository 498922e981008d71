"""Whatever is typed or read, the answer is a result or a clear refusal."""

from contextlib import suppress
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from cli import verbs
from cli.help import every_verb
from cli.interpreter import Interpreter
from cli.words import split_line
from journal import Refused
from journal.rules.godwar.cards import DECK, read_cards
from journal.text import quoted

# Left out: those that listen, wait for a keyboard, run long, or write to a path they are given.
APART = {"serve", "play", "replay", "run", "character import", "demo", "simulate", "init"}
APART |= {"backup", "restore", "tables", "export", "recap", "import", "open", "publish"}
VERBS = [verb for verb in every_verb("godwar") if verb.name not in APART]
LIKELY = split_line("gu ys ma cu cu/2 Malvo table mel dod will 9s 7c 10s tower fool 0 1 2 @ma vs")
UNLIKELY = split_line(
    "cu/0 cu/² -1 ² ٣ 99999999999999999999 melee=3 =3 a=b melee:x=2 8h 1e9 @ + / +long - -- "
    "--json --as --key"
)
odd = st.text(max_size=6)
word = st.sampled_from(LIKELY) | st.sampled_from(LIKELY + UNLIKELY) | odd


def words_for(verb):
    flags = [flag for param in verbs.built(verb).params for flag in param.opts if flag[0] == "-"]
    pair = st.tuples(st.sampled_from(flags or ["--as"]), word)
    return st.tuples(st.lists(word, max_size=3), st.lists(pair, max_size=2)).map(
        lambda drawn: [*verb.name.split(), *drawn[0], *sum(drawn[1], ())]
    )


command = st.sampled_from(VERBS).flatmap(words_for)


def is_clear(done, table, length):
    refused = done.code in (1, 2) and done.err.strip() and len(table.campaign) == length
    return done.code == 0 or bool(refused)


@given(st.lists(st.text(), min_size=1))
def test_quoted_words_are_read_back_as_they_were(words):
    assert split_line(" ".join(map(quoted, words))) == words


@given(st.lists(st.sampled_from([*DECK, "the", "of", "ace", "cups", "/", ",", "-"]) | odd))
def test_cards_are_read_as_codes_or_refused(words):
    with suppress(Refused):
        assert set(read_cards(words)) <= set(DECK)


@settings(max_examples=300)
@given(words=command)
def test_any_command_line(fight, shell, words):
    length = len(fight.campaign)
    assert is_clear(shell("", *words), fight, length)


line = st.one_of(
    command.map(" ".join),
    st.lists(word, max_size=3).map(lambda words: " ".join(["expect", *words])),
    command.map(lambda words: " ".join(["refused", *words])),
    st.text("\"'“”\\#; an", max_size=12),
)


@given(content=st.binary(max_size=30) | st.lists(line, max_size=3).map("\n".join).map(str.encode))
def test_any_script(fight, shell, content):
    Path("s.play").write_bytes(content)
    length = len(fight.campaign)
    assert is_clear(shell("run s.play"), fight, length)


header = st.sampled_from(["melee", "npc", "weapons", "specialties", "abilities", "name", "armor"])
cell = word | st.sampled_from(['"', "axe +1", "3,0", "1e400", "yes", "a +1 default x"])
csv = st.tuples(
    st.lists(header, max_size=3, unique=True), st.lists(st.lists(cell, max_size=4), max_size=3)
).map(lambda drawn: "\n".join(map(",".join, [["Name", *drawn[0]], *drawn[1]])))
value = st.sampled_from(
    ["1", "nan", "true", "[1, [2]]", "{a = {b = 1}}", "[{}]", "1979-05-27", '"x"']
)
toml = st.tuples(
    st.sampled_from(["[[character]]\nname = 'Ada'", "[Ada]", "[characters]", "character = 1", ""]),
    st.dictionaries(header, value, max_size=3),
).map(lambda drawn: "\n".join([drawn[0], *map(" = ".join, drawn[1].items())]))


@settings(max_examples=150)
@given(sheet=st.tuples(st.just("p.csv"), csv) | st.tuples(st.just("p.toml"), toml))
def test_any_sheet(party, shell, sheet):
    Path(sheet[0]).write_text(sheet[1], "utf-8")
    length = len(party.campaign)
    assert is_clear(shell("character import", sheet[0]), party, length)


@settings(max_examples=300)
@given(words=st.lists(word | st.sampled_from([";", "plan", "boost", "offset"]), max_size=5))
def test_any_line_at_the_prompt_is_answered_and_can_be_completed(fight, capsys, words):
    talk, typed = Interpreter(fight.context), " ".join(words)
    talk.completions(f"{typed} ", "")
    talk.completions(" ".join([*words[:-1], ""]), "".join(words[-1:]))
    staying = talk.handle_line(typed)
    is_blank = not typed.partition("#")[0].replace(";", "").strip()
    assert capsys.readouterr().out or is_blank or not staying or "--key" in words
