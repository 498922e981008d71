"""A party's own spreadsheet, and a bestiary."""

import base64
from pathlib import Path

import pytest

from journal import Unusable
from journal.importing import Sheets
from tests.harness import ROOT
from tests.service.forms import Page
from tests.service.test_mending import check_every_line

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
