"""A copy of someone hidden is hidden, unless it is shown."""

import pytest

from journal import Unusable
from tests.service.forms import Page

CASTS = {
    "character": "init T\ncharacter add Ada\ncharacter add Shade --npc --hidden",
    "group": """init T
        character add Ada
        minions add Shade --destiny 1 --result 3 --health 2 --hidden""",
    "gamecraft": """init T --system gamecraft
        character add Ada --pool finesse=1
        character add Shade --npc --hidden --pool finesse=1""",
}


@pytest.fixture(params=CASTS)
def table(request, given):
    return given(CASTS[request.param])


def known(table):
    return [member.name for member in table.status("Ada").roster]


def test_it_is_hidden_until_its_own_reveal(table):
    table.play("copy Shade\ncopy Shade Twin")
    assert b"Shade" not in b"".join(table.campaign.seen_by("Ada").export())
    table.play("reveal Twin")
    assert known(table) == ["Ada", "Twin"]


def test_shown_and_hidden_say_otherwise(table):
    table.play("copy Shade Twin --shown\ncopy Ada --hidden\ncopy Twin")
    assert known(table) == ["Ada", "Twin", "Twin 2"]
    assert "not both" in table.refuses("copy Shade --hidden --shown", error=Unusable)
    for viewer in ("gm", "Ada"):
        assert table.campaign.seen_by(viewer).audit().findings == []


def test_on_the_page_too(table):
    Page(table.campaign, "do=copy&name=Shade").do("Add the copy")
    assert known(table) == ["Ada"]
    Page(table.campaign, "do=copy&name=Shade").do("Show it to the players now", "Add the copy")
    assert known(table) == ["Ada", "Shade 3"]
