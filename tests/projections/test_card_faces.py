"""Cards as they are drawn on a page."""

import re

import pytest

import projections
from journal.rules.godwar.cards import DECK, is_major
from projections.godwar.card_faces import face, faces
from projections.recaps import formats
from projections.recaps.page import environment


@pytest.fixture(scope="module")
def macros():
    return environment().get_template("cards.html").module


def symbols(markup):
    return dict(re.findall(r'<symbol id="([^"]+)" viewBox="0 0 24 24">(.+?)</symbol>', markup))


def used(markup):
    return set(re.findall(r'<use href="#([^"]+)"', markup))


def words(markup):
    return re.sub(r"<[^>]*>", " ", str(markup)).split()


def test_every_major_has_an_emblem_of_its_own(macros):
    drawn = symbols(macros.suits())
    majors = faces(filter(is_major, DECK))
    assert [one.emblem for one in majors] == [f"major-{one.code}" for one in majors]
    drawings = {drawn[one.emblem] for one in majors} - {drawn["major"]}
    assert len(drawings) == 22
    assert not re.search("style|#", "".join(drawings))


def test_every_card_is_drawn_named_and_short(macros):
    drawn = set(symbols(macros.suits()))
    for one in faces(DECK):
        small, full = macros.spread([one], "small"), macros.card(one, 15)
        for markup, limit in ((full, 235), (small, 220), (macros.inline(one), 150)):
            assert one.emblem in used(markup) <= drawn
            assert f'role="img" aria-label="{one.name}' in markup
            assert len(markup.encode()) < limit


@pytest.mark.parametrize(
    ("card", "worth", "full", "inline"),
    [
        ("9s@c4", None, "9 Swords", "9"),
        ("9s", 9, "9 Swords", "9"),
        ("9s", 0, "9 Swords 0", "9"),
        ("1c", None, "A Cups 1", "A"),
        ("np", None, "Kn Knight Pentacles 5", "Kn"),
        ("fool", 15, "0 Fool 15", "Fool"),
        ("priestess", None, "II High Priestess 5", "High Priestess"),
        ("wheel", None, "X Wheel 5", "Wheel"),
    ],
)
def test_a_card_shows_its_name_and_worth(macros, card, worth, full, inline):
    assert words(macros.card(face(card), worth)) == full.split()
    assert words(macros.inline(face(card))) == inline.split()


def test_a_recap_holds_only_the_emblems_that_it_shows(shell, given, tmp_path):
    empty = formats.rendered(projections.recap(given("init Empty").campaign), "html")
    assert not [name for name in symbols(empty) if name.startswith("major-")]
    assert shell("demo -j shown.journal").code == 0
    assert shell("recap -j shown.journal -o r.html").code == 0
    page = (tmp_path / "r.html").read_text("utf-8")
    emblems = {name for name in symbols(page) if name.startswith("major-")}
    assert emblems and emblems <= used(page) <= set(symbols(page))
