"""A party's own spreadsheet, and a bestiary."""

import base64
import io
import zipfile
from pathlib import Path

import openpyxl
import pytest
import xlwt
from odf import opendocument
from odf import table as odf_table
from odf import text as odf_text

from journal import SYSTEMS, Unusable
from journal.importing import Sheets
from journal.importing.sheets import layout_of
from tests.harness import ROOT
from tests.service.forms import Page
from tests.service.test_amending import check_every_line

PARTY = Path(__file__).with_name("party-as-kept.csv").read_bytes()
BESTIARY = (ROOT / "examples/bestiary.csv").read_bytes()


def take(table, data, name="p.csv", **choices):
    command, remarks = Sheets(data, name, table.campaign).checked(**choices)
    table.campaign.do(command)
    return " ".join(remarks)


def test_other_columns_are_named_and_a_wrong_health_is_pointed_out(given):
    table = given("init T")
    remarks = take(table, PARTY.replace(b",29,", b",31,"))
    assert "'Player' and 'Concept'" in remarks and "Oda" not in remarks
    assert "Health '31', but by the rules the abilities give 29" in remarks
    assert [one.possessions for one in table.status().characters.values()] == [
        {"holy water": 1, "florins": 12},
        {"XP": 3, "halberd": 1, "rope": 1},
    ]
    assert len(table.campaign) == 2


@pytest.mark.parametrize("header", ["Meele", "Will", "Magik", "Hiden"])
def test_a_misspelt_column_is_refused(given, header):
    with pytest.raises(Unusable, match="did you mean"):
        take(given("init T"), f"Name,Wealth,Race,{header}\nAda,1,elf,1".encode())


def test_gear_is_counted_as_people_write_it(given):
    table = given("init T")
    take(table, b'Name,Gear\nAda,"torch x3, 50 ft rope; pack (cup, pan), gold: 4, nail (2)"')
    owned = {"torch": 3, "50 ft rope": 1, "pack (cup, pan)": 1, "gold": 4, "nail": 2}
    assert table.status().characters["Ada"].possessions == owned
    with pytest.raises(Unusable, match="no mark inside a number"):
        take(table, b'Name,Gear\nBo,"1,200 florins"')


def test_tonights_foes_come_hidden_from_a_bestiary(given):
    table = given("init T")
    take(table, BESTIARY, only=["witch", "rats"], hidden=True)
    assert [m.name for m in table.status().roster] == ["Hedge Witch", "Cellar Rats"]
    assert table.status("table").roster == []
    take(table, b'[[minions]]\nname = "Cellar Rats"\ndamage = 4', "b.toml", update=True)
    rats = table.status().minions["Cellar Rats"]
    assert (rats.count, rats.sheet.damage, rats.sheet.defense) == (6, 4, 3)
    take(table, BESTIARY, update=True)
    check_every_line(table.campaign)


def test_an_update_in_the_browser_keeps_wounds_and_can_take_a_rating_away(given):
    table = given("init T")
    take(table, PARTY)
    table.play("damage oda 3")
    file = base64.b64encode(b"Name,Magic,Dodge,XP\nSister Oda,5,0,2\nNew,1,1,").decode()
    page = Page(table.campaign, "do=upload").do({"The file": ["p.csv", file]})
    assert not page.can_press("Add them")
    assert "Magic 4 → 5" in page.do("Update those who exist").preview
    page.do("Update them")
    oda = table.status().characters["Sister Oda"]
    assert (oda.health, oda.sheet.rating("dodge"), oda.possessions["XP"]) == (11, 0, 2)
    check_every_line(table.campaign)


def test_an_update_leaves_a_gamecraft_foe_a_foe(given):
    table = given("init T --system gamecraft\ncharacter add Guard --npc --pool finesse=2")
    take(table, b"Name,Melee\nGuard,3", update=True)
    assert table.status().characters["Guard"].npc
    check_every_line(table.campaign)


def sample(name):
    return Path(__file__).with_name(name).read_bytes()


def cast(table):
    return {
        name: (one.sheet.rating("melee"), one.sheet.rating("toughness"), one.npc)
        for name, one in table.status().characters.items()
    }


@pytest.mark.parametrize(
    "data",
    [
        sample("party-in-columns.csv"),
        b",Ann,Ben\nMelee,2,3\nToughness,1,2",
        b"Our party;;\nStat;Ann;Ben\nMelee;2;3\nToughness;1;2",
        b"Player,Pat,Sam\nCharacter,Ann,Ben\nMelee,2,3\nToughness,1,2",
        b",Name,Melee,Toughness,Int,Str\n1,Ann,2,1,18,9\n2,Ben,3,2,8,17",
        b"Name,Role,Enemy,Melee,Toughness\nAnn,Tank,Malvo,2,1\nBen,Healer,,3,2",
    ],
)
def test_each_layout_gives_the_same_party(given, data):
    take(table := given("init T"), data)
    assert cast(table) == {"Ann": (2, 1, False), "Ben": (3, 2, False)}


@pytest.mark.parametrize(
    "data",
    [
        sample("party-with-roles.csv"),
        *(
            f"Name,Melee,Toughness,{column}\nCy,2,2,{hero}\nMalvo,3,3,{foe}".encode()
            for column, hero, foe in [
                ("Foe", "", "x"),
                ("Hero", "x", ""),
                ("Type", "PC", "Non-player character"),
                ("Side", "", "Big boss"),
                ("Player", "Pat", "GM"),
                ("NPC,Role", "no,Hero", "no,Villain"),
            ]
        ),
    ],
)
def test_a_foe_keeps_a_secret_sheet(given, data):
    take(table := given("init T"), data)
    assert cast(table) == {"Cy": (2, 2, False), "Malvo": (3, 3, True)}


def test_a_side_that_is_in_doubt_is_refused(given):
    with pytest.raises(Unusable, match="row 3: Role holds 'Informant'"):
        take(given("init T"), b"Name,Role\nCy,Hero\nMalvo,Informant")


SHEETS = {
    "Players": [["Name", "Phone"], ["Pat", "555"]],
    "Party": [["The party"], [], ["Name", "Melee", "Toughness", "NPC"], ["Ramunė", 2, 1, True]],
    "Old party": [["Name", "Melee"], ["Gone", 1]],
}


def xlsx(sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


def xls(sheets):
    book = xlwt.Workbook()
    for title, rows in sheets.items():
        sheet = book.add_sheet(title)
        for y, row in enumerate(rows):
            for x, cell in enumerate(row):
                sheet.write(y, x, cell)
    return book


def ods(sheets):
    book = opendocument.OpenDocumentSpreadsheet()
    for title, rows in sheets.items():
        book.spreadsheet.addElement(sheet := odf_table.Table(name=title))
        for row in rows:
            sheet.addElement(line := odf_table.TableRow())
            for value in row:
                line.addElement(cell := odf_table.TableCell(valuetype="string"))
                cell.addElement(odf_text.P(text=str(value)))
    return book


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize("make", [xlsx, xls, ods])
def test_a_workbook_gives_its_first_sheet_that_has_a_party(given, make):
    take(table := given("init T"), saved(make(SHEETS)), f"p.{make.__name__}")
    assert cast(table) == {"Ramunė": (2, 1, True)}


def test_a_workbook_is_uploaded(given):
    table, file = given("init T"), base64.b64encode(sample("party.xlsx")).decode()
    Page(table.campaign, "do=upload").do({"The file": ["p.xlsx", file]}, "Add them")
    assert len(cast(table)) >= 2


def test_the_upload_lets_the_gm_correct_a_guess(given):
    table, data = given("init T"), "Name\nJānis".encode("cp1257")
    page = Page(table.campaign, "do=upload").do(
        {"The file": ["p.csv", base64.b64encode(data).decode()]}
    )
    assert "guessed" in page.preview
    page.do({"Encoding": "Baltic"}, "Add them")
    assert list(cast(table)) == ["Jānis"]


def test_what_is_too_large_or_broken_is_refused(given):
    with zipfile.ZipFile(bomb := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 51 * 2**20)
    sparse = xlsx(SHEETS)
    sparse["Party"]["CA1000000"] = "stray"
    table = given("init T")
    for data, said in [
        (bomb.getvalue(), "unpacked, is larger than 50 MB"),
        (saved(sparse), "spans more than"),
        (sample("party.xlsx")[:900], "cannot be read as a workbook"),
        (saved(xls(SHEETS))[:900], "cannot be read as a workbook"),
        (b"Name,Melee\n" + b"Ada,1\n" * 300_000, "more than 10,000 rows"),
    ]:
        with pytest.raises(Unusable, match=said):
            take(table, data, "p.xlsx")


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_sample_file_imports_with_no_remark(given, system):
    table = given(f"init T --system {system}")
    assert take(table, layout_of(system).sample.encode()) == ""
    assert {one.npc for one in table.status().characters.values()} == {True, False}
