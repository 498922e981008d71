"""Search finds whole words by their stems, prefixes as typed, and text that has no spaces."""

import pytest

from service.screens.story.search import titles

NOTES = [
    "The ferryman waits.",
    "Two ferries sank.",
    "A running joke at the café.",
    "Ada去了东京的酒馆",
    "山东，京城",
    "東京タワーへ行きました",
    "เราไปกรุงเทพด้วยเรือไม้",
    "서울에 갔다",
]


@pytest.fixture
def found(given, shell):
    given("init T\n" + "\n".join(f'note "{note}"' for note in NOTES), "campaign.journal")
    return lambda *words: [hit["seq"] - 2 for hit in shell("search --json", *words).json]


def test_a_prefix_is_not_stemmed_and_a_whole_word_is(found):
    assert found("ferry*") == found("FERRYM*") == found("ferry*", "waiting") == [0]
    assert found("ferry") == [1]
    assert found("ferr*") == [1, 0]
    assert found("runn*") == found("runs") == found("cafe*") == [2]
    assert found("ferry*", "sank") == []


def test_words_are_found_in_text_without_spaces(found):
    assert found("东京") == found("东京*") == found("ada") == found("Ada去", "酒馆") == [3]
    assert found("京") == [5, 4, 3]
    assert found("タワー") == found("行き") == [5]
    assert found("กรุงเทพ") == found("ไป") == found("ไม้") == [6]
    assert found("서울") == [7]
    assert found("京东") == found("ไม่") == []


def test_such_words_are_kept_from_those_who_may_not_see_them(found, shell):
    shell("note --secret 大阪のferrymaster")
    for word in ("大阪", "ferrymas*"):
        assert (found(word), found(word, "--as", "table")) == ([8], [])


def test_a_pragma_that_only_reads_works_in_any_case(found, shell):
    columns = shell("sql --json", "PRAGMA TABLE_INFO(notes)").json
    assert [column["name"] for column in columns] == ["seq", "text", "secret", "listener"]
    assert shell("sql", "PRAGMA QUERY_ONLY = OFF").code == 2


@pytest.mark.parametrize(
    ("written", "typed"),
    [
        ("dragon🤣", "dragon"),
        ("🫠dragon", "dragon"),
        ("Łódź", "lodz"),
        ("Søren", "soren"),
        ("Straße", "strasse"),
        ("Nguyễn", "nguyen"),
        ("Lodz", "Łódź"),
        ("Νίκος", "νικος"),
    ],
)
def test_a_word_is_found_as_people_type_it(given, shell, written, typed):
    given(f"init T\nnote We met {written} today.\nnote Nothing.", "campaign.journal")
    assert [hit["seq"] for hit in shell("search --json", typed).json] == [2]


def test_a_name_is_found_without_its_accents_unless_another_is_spelt_so(given, shell):
    table = given(
        "init T\ncharacter add Élodie\npage write Mill See [[Elodie]].", "campaign.journal"
    )
    assert shell("page show Elodie --json").json["title"] == "Élodie"
    assert [each.title for each in titles(table.campaign, "elod")] == ["Élodie"]
    assert "Mill" in shell("page show Élodie").out
    table.play("character add Elodie\ngain elodie rope")
    assert table.status().characters["Elodie"].possessions == {"rope": 1}
