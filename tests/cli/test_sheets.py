"""`character import`, from files as spreadsheets and people write them."""

from pathlib import Path

import pytest

CLEAN = "Name,Melee,Toughness,Armor,NPC\nZoë,3,2,,no\nO’Neil,1,,2,yes\n"
SEMICOLONS = CLEAN.replace(",", ";")
TOML = """
[[character]]
name = "Zoë"
abilities = { melee = 3, toughness = 2 }

[[character]]
Name = "O’Neil"
melee = 1.0
armor = 2
npc = true
"""
NAMED_TABLES = '["Zoë"]\nmelee = 3\ntoughness = 2\n["O’Neil"]\nmelee = 1\narmor = 2\nnpc = true'
FORMS = {
    "semicolons": SEMICOLONS,
    "tabs": CLEAN.replace(",", "\t"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "bom": CLEAN.encode("utf-8-sig"),
    "windows-1252": CLEAN.encode("cp1252"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "headers": CLEAN.replace("Name,Melee,Toughness,Armor", " NAME , me lee,toughness ,Armour"),
    "title": f"Our party, spring,,,\n\n{CLEAN}",
    "separator line": f"sep=;\n{SEMICOLONS}",
    "empty rows": CLEAN.replace("\n", "\n\n,,,,\n"),
    "empty column": CLEAN.replace("\n", ",\n"),
    "dashes": CLEAN.replace(",,", ",-,"),
    "decimal point": CLEAN.replace("3", "3.0"),
    "decimal comma": SEMICOLONS.replace("3", "3,0"),
    "quoted decimal comma": CLEAN.replace("3", '"3,0"'),
    "exponent": CLEAN.replace("3", "3.00E+00"),
    "fenced": f"```csv\n{CLEAN}```\n",
}


@pytest.fixture
def table(given):
    return given("init T", "campaign.journal")


def imported(shell, content, name="party.csv", *options):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return shell("character import", name, *options)


@pytest.mark.parametrize(
    ("content", "name"),
    [
        *(pytest.param(content, "party.csv", id=form) for form, content in FORMS.items()),
        pytest.param(TOML, "party.toml", id="toml"),
        pytest.param(TOML.replace(" =", "\xa0="), "party.toml", id="toml with no-break spaces"),
        pytest.param(NAMED_TABLES, "party.txt", id="toml with named tables"),
    ],
)
def test_every_form_gives_the_characters_that_commands_would(table, shell, content, name):
    def sheets():
        return {name: (one.sheet, one.npc) for name, one in table.status().characters.items()}

    table.play(
        "character add Zoë melee=3 toughness=2\ncharacter add O’Neil melee=1 --armor 2 --npc"
    )
    expected = sheets()
    table.play("rewind --to 1")
    assert imported(shell, content, name).code == 0
    assert sheets() == expected


@pytest.mark.parametrize(
    ("content", "code", "said"),
    [
        ("Title\nName,Mele\nAda,1", 2, "row 2: there is no column called 'Mele'"),
        ("Name,Melee,melee\nAda,1,2", 2, "row 1: there are two columns"),
        (CLEAN + "Ada,lots", 2, "row 4: column melee holds 'lots'"),
        (CLEAN + "Ada,2.5", 2, "row 4: column melee holds '2.5'"),
        (CLEAN + "Ada,1.000", 2, "row 4: column melee holds '1.000'"),
        (CLEAN + "Ada,1,1,1,maybe", 2, "row 4: column npc"),
        (CLEAN + "Ada,1,1,1,no,7", 2, "row 4: '7' is under no header"),
        (CLEAN + ",1", 2, "row 4: the name is missing"),
        (CLEAN + "Total,4,2,2,", 2, "row 4: 'Total' looks like a row of totals"),
        (CLEAN + "Ada,31", 1, "row 4:"),
        (CLEAN + "ZOË,1", 1, "row 4: There is already"),
        ('Name,Weapons\nAda,"axe +1\nBo,bow +2\n', 2, "row 2: a quotation mark is never closed"),
        ("Name,Weapons\nAda,axe +x", 2, "row 2: column weapons"),
        ("Melee,Dodge\n1,2", 2, "no header row"),
        ("Name,Melee\n", 2, "no character"),
    ],
)
def test_a_fault_is_named_with_its_row_and_nobody_is_added(table, shell, content, code, said):
    done = imported(shell, content)
    assert (done.code, len(table.campaign)) == (code, 1)
    assert said in done.err


def test_a_fault_in_toml_names_the_character_or_the_line(table, shell):
    assert "character 2" in imported(shell, TOML + "dodje = 1", "p.toml").err
    assert "line 11" in imported(shell, TOML + "luck =\n", "p.toml").err


def test_the_shipped_sheets_bring_weapons_specialties_and_hidden_foes(party):
    cast = party.status().characters
    assert [(w.name, w.bonus, w.mental, w.default) for w in cast["Ysolde"].weapons] == [
        ("ember", 4, False, "magic"),
        ("dread", 2, True, None),
    ]
    assert [specialty.name for specialty in cast["Pim"].sheet.specialties] == ["rooftops"]
    assert cast["The Salt Bishop"].hidden


def test_an_import_repeated_under_its_key_answers_as_before(table, shell):
    first = imported(shell, CLEAN, "party.csv", "--key", "k", "--json").json
    assert shell("character import party.csv --key k --json").json == first


def test_a_player_learns_no_hidden_name_by_importing(party, shell):
    done = imported(shell, "Name\nthe salt bishop", "guess.csv", "--as", "Pim")
    assert (done.code, "Bishop" in done.err) == (1, False)
