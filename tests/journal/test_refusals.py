"""Refusals are data: the table's words, the field at fault, and remedies that are real commands."""

import ast
import re
from contextlib import suppress
from random import Random

import msgspec
import pytest

from cli import remedies, verbs
from cli.words import split_line
from journal import SYSTEMS, Refused, Unusable
from journal.log.codec import codec_for
from journal.simulation.random_play import Player
from journal.simulation.systems import random_play_of
from projections.wording.spelling import as_json, spell_command
from tests.harness import ROOT

DOMAIN = [
    *sorted(ROOT.glob("journal/rules/**/*.py")),
    *sorted(ROOT.glob("journal/meta/**/*.py")),
    *(ROOT / f"journal/{name}.py" for name in ("text", "campaign", "log/writer", "log/lookup")),
]
TYPED = re.compile(r"`|--[a-z]|--$|\w=[A-Z]")
CARD_CODE = re.compile(r"\b(?:(?:10|[1-9pnqk])[scwp]|hanged-man)\b")


def texts(path):
    """Every string but the docstrings, since a hint is often put together before it is raised."""
    nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    constants = (n for n in nodes if isinstance(n, ast.Constant) and n not in docstrings)
    return [node for node in constants if isinstance(node.value, str)]


def test_no_refusal_in_the_source_spells_a_flag_or_a_verb():
    found = [
        f"{path.relative_to(ROOT)}:{text.lineno}: {text.value}"
        for path in DOMAIN
        for text in texts(path)
        if TYPED.search(text.value)
    ]
    assert found == []


def test_each_phrase_that_the_command_line_adds_to_is_still_in_a_hint():
    said = " ".join(text.value for path in DOMAIN for text in texts(path))
    assert [phrase for phrase in remedies.POINTERS if phrase not in said] == []


def spoiled(system, command, names, random):
    """The command with one field changed or left out, or as another kind with the same fields."""
    kinds, fields = codec_for(system).command_types, as_json(command)
    if random.random() < 0.3:
        fields["type"] = random.choice(sorted(kinds))
    known, name = kinds[fields["type"]].__struct_fields__, random.choice(names)
    values = [None, True, 1, 30, "", "zz", name, name[:1], [name], ["9s"], ["zz"], {"finesse": 30}]
    changed = {field: random.choice(values) for field in random.sample(known, min(1, len(known)))}
    kept = {f: v for f, v in (fields | changed).items() if f in known and v is not None}
    return {"type": fields["type"], **kept}


def refusals(campaign, steps):
    """Play at random, and at each step try stale and spoiled commands, as the GM and as players."""
    system, random, player = campaign.system, Random(1), Player(campaign, seed=1)
    player.open()
    given = [entry.command for entry in campaign.entries()][1:]
    for _ in range(steps):
        given.append(player.step().command)
        status = campaign.status()
        names = [member.name for member in status.roster]
        people = [m.name for m in status.roster if m.kind == "character" and not m.hidden]
        moves = [given[-1], *random_play_of(system).random_moves(status, random)]
        commands = [*random.choices(given, k=3)]
        for command in (*random.choices(given, k=10), *random.choices(moves, k=15)):
            with suppress(Refused, Unusable):  # a malformed one never reaches the rules
                commands.append(codec_for(system).checked(spoiled(system, command, names, random)))
        for command in commands:
            view = campaign.seen_by(random.choice(people)) if random.random() < 0.2 else campaign
            try:
                with campaign.trial():
                    view.do(command)
            except (Refused, Unusable) as error:
                yield command, error


def reads_back(table, command):
    system = table.campaign.system
    line = spell_command(system, command)
    with suppress(Unusable):
        return spell_command(system, verbs.read(split_line(line), table.context, system)) == line
    return False


@pytest.mark.parametrize("system", SYSTEMS)
def test_real_refusals_name_real_fields_and_remedies_that_can_be_typed(given, system):
    table, codec, kinds_seen = given(f"init T --system {system} --seed 1"), codec_for(system), set()
    for command, error in refusals(table.campaign, steps=250):
        said = f"{error.message} {error.hint}"
        kinds_seen.add(re.sub(r"[A-Z]\w+|\d+|'.*'", "", error.message))
        # What the sender typed is quoted back as it was.
        assert not TYPED.search(said) and not CARD_CODE.search(re.sub(r"'\w+'", "", said)), said
        assert error.field in (None, *command.__struct_fields__), said
        for remedy in error.remedies:
            kind = codec.command_types[remedy.command] if remedy.command else type(command)
            meant = remedy.applied_to(as_json(command))
            required = {field.name for field in msgspec.structs.fields(kind) if field.required}
            assert {*remedy.values, *remedy.ask} <= set(kind.__struct_fields__), said
            assert required <= {*meant, *remedy.ask}, said
            assert error.field or not remedy.choices, said
            # Some commands can be sent only as JSON, and a change to one of those cannot be typed.
            typable = remedy.command or reads_back(table, command)
            if typable and not remedy.ask and not remedy.choices:
                assert reads_back(table, codec.checked(meant)), said
        remedies.spell_out(error, system)
        assert not error.remedies
    assert len(kinds_seen) > 30


PARTY = """
    init T
    character add Ada melee=1 --specialty melee:daggers --physical
    character add Bo
    scene Inn Ada
"""
DEALT = "deal Ada 9s 7c 6w 4p 2s"


@pytest.mark.parametrize(
    ("before", "line", "field", "hint"),
    [
        ("", "leave Bo", "name", "the GM can bring them in: `join Bo`"),
        ("", "task set Ritual", "name", "add one: `task add NAME --vs N --goal N`"),
        ("", "rewind --to 99", "to", "the full log (`log --all`) shows their numbers"),
        ("", "rename Ada ''", "to", "at least one letter"),
        (DEALT, "assign Ada mellee 9s", "ability", "did you mean melee?"),
        (DEALT, "assign Ada melee 9s --at Bo", "at", "`join Bo --late --reason TEXT`"),
        (DEALT, "assign Ada melee 1s", "cards", "or the Two of Swords: 9s 7c 6w 4p 2s"),
        (
            DEALT,
            "assign Ada melee 9s 7c",
            "cards",
            "hint: leave 1 out, or invoke a specialty with --specialty daggers",
        ),
        (
            f"{DEALT}\nassign Ada melee 9s",
            'amend 6 "assign Ada melee 9s 7c"',
            "command",
            '`amend 6 "assign Ada melee 9s 7c --specialty daggers"`',
        ),
        (f"{DEALT}\nassign Ada melee 9s", "next", None, "`resolve --vs N` or `resolve --draw N`"),
    ],
)
def test_the_command_line_spells_remedies_as_flags_and_verbs(
    given, shell, before, line, field, hint
):
    table = given(PARTY + before, "campaign.journal")
    with pytest.raises(Refused) as raised:
        table.play(line)
    assert raised.value.field == field
    assert hint in str(raised.value) and hint in shell(line).err
