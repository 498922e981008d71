"""A new name holds nothing that cannot be seen, unless its writing needs it."""

from unittest.mock import patch

import pytest

from journal import Refused
from journal.text import clean_name

UNSEEN = (
    "\u200b\u200c\u200d\u200e\u2060\u2064\ufeff\xad\u034f\u061c\u115f\u1160\u17b4\u180e\u3164"
    "\uffa0\u2800\ufe0f\ufff9\U0001d159\U000e0041\U000e0100"
)


@pytest.mark.parametrize("mark", UNSEEN, ids=ascii)
def test_an_invisible_character_is_refused_and_named(mark):
    for name in (f"Ada{mark}", f"A{mark}da", f"{mark}Ada"):
        with pytest.raises(Refused, match=f"U\\+{ord(mark):04X}.*\n.*'Ada'"):
            clean_name(name)
    with pytest.raises(Refused, match="empty"):
        clean_name(f"{mark} {mark}")


@pytest.mark.parametrize(
    "name",
    [
        "علی\u200cرضا",
        "ශ්\u200dරී",
        "മോഹന്\u200d",
        "র\u200d্যাব",
        "ᠨᠠᠷ\u180eᠠ",
        "葛\U000e0100城",
        "🧙🏽\u200d♀\ufe0f Mo",
        "🏳\ufe0f\u200d🌈",
        "1\ufe0f\u20e3",
        "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
        "⠁⠙⠁",
    ],
    ids=ascii,
)
def test_joiners_and_selectors_stay_where_writing_needs_them(name):
    assert clean_name(name) == name


def test_such_names_in_an_old_journal_can_still_be_used(given, shell):
    with patch("journal.text.stray_characters", return_value=[]):  # as the first release had it
        table = given(
            "init T\ncharacter add Ada\ncharacter add Ada\u200b\ncharacter add B\u200bo\n"
            "character add \u3164\nweapon Ada axe\u200b",
            "campaign.journal",
        )
    table.play("damage Ada\u200b 1\ndamage Bo 2\ndamage \u3164 3\nweapon Ada axe\u200b --bonus 2")
    table.play("rename \u3164 Cy")
    cast = table.status().characters
    lost = {name: cast["Ada"].health - one.health for name, one in cast.items()}
    assert lost == {"Ada": 0, "Ada\u200b": 1, "B\u200bo": 2, "Cy": 3}
    assert shell("verify").code == 0
