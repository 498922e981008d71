"""What the recap and the notebook make up by themselves is true."""

from pathlib import Path

import pytest
from markupsafe import escape

import projections
from journal import Forbidden, Refused
from journal.meta.notebook.commands import WritePage
from projections.notebook.markup import as_html
from projections.notebook.mentions import mentions_in
from projections.publishing.archive import zipped
from tests.projections.test_recap import story
from tests.published import check_links, document, unzipped

PARTY = """
    init Ford
    rule decks unrecorded
    character add "Ada Quill" melee=3 toughness=4
    character add "Brother Tuck" toughness=4
    character add Will toughness=4
    character add Malvo --npc toughness=1
    scene Bridge Ada Tuck Will Malvo
"""
FIGHT = """
    deal
    check Ada melee 6 --at Malvo --vs 5
    end-round
    deal
    check Ada melee 90 --at Malvo --vs 5
    end-round
"""


def page(table, title):
    return projections.page(table.context.open(), table.campaign, title)


def test_a_fight_ends_with_who_beat_whom_and_a_long_name_is_said_once(given):
    told = story(given(PARTY + FIGHT).campaign)
    assert told.endswith("After two rounds, Ada has beaten Malvo.")
    assert told.count("Ada Quill") == 1


def test_previously_tells_the_fight_and_all_equal_awards(given):
    awards = "".join(f"gain {who} XP 3\n" for who in ("Ada", "Tuck", "Will"))
    told = projections.previously(given(PARTY + FIGHT + awards + "note Dawn.").campaign).text
    assert (
        "Ada Quill fights Malvo." in told and "Ada, Brother Tuck and Will each gain 3 XP." in told
    )


def test_a_new_hero_is_introduced(given):
    table = given(PARTY + "note Dawn.\ncharacter add Bo\ncharacter add Spy --npc")
    assert story(table.campaign) == "Dawn. Bo joins the party."


def test_a_whisper_says_who_speaks(given):
    table = given(PARTY + "note Run. --to Will\nnote Hide. --to Will --as Ada --from Ada")
    said = [entry.lines[0].text for entry in projections.log(table.campaign)[-2:]]
    assert said == ["Whisper to Will, from the GM: Run.", "Whisper to Will, from Ada Quill: Hide."]
    table.refuses("note Hide. --as Ada --from Tuck", error=Forbidden)


def test_a_mention_is_no_sighting(given):
    table = given(PARTY + FIGHT + 'scene Inn Ada\nnote "Nobody has seen Malvo for weeks."')
    malvo = page(table, "Malvo")
    assert malvo.last_mentioned.entry == len(table.campaign)
    assert "Bridge" in str(malvo.last_seen) and "Inn" in str(malvo.last_mentioned)


def test_a_page_does_not_tell_of_a_death_that_was_corrected(given):
    table = given(PARTY + "damage Will 60")
    table.play(f"heal Will 54 --revive --reason typo --corrects {len(table.campaign)}")
    assert [deed.text for deed in page(table, "Will").suffered] == ["Took 6 damage."]


@pytest.mark.parametrize(
    ("text", "mentioned"),
    [
        ("We will go north.", []),
        ("Will you come?", []),
        ("Will goes north.", ["Will"]),
        ("They bury Tuck.", ["Brother Tuck"]),
        ("They tuck it away.", []),
        ("[[Mill#Cellar]], [[Places/Mill]] and [it](Places/Mill.md)", ["Mill"] * 3),
    ],
)
def test_a_mention_is_a_name_and_not_a_word_that_is_spelt_alike(given, text, mentioned):
    table = given(PARTY + "page write Mill Old.")
    table.campaign.do(WritePage("Diary", text))
    pieces = mentions_in(table.campaign.notebook()).pieces(page(table, "Diary").text)
    assert [piece.page.title for piece in pieces if piece.page] == mentioned


@pytest.mark.parametrize("format", ["html", "md"])
def test_a_page_from_obsidian_is_published_with_its_table_and_no_raw_marks(given, format):
    table = given(PARTY)
    pasted = Path(__file__).parents[1] / "journal/notebook/page-from-obsidian.md"
    more = (
        "\n\n> [!note] Tolls\n> Two pence.\n\n![[wheel.png|200]]\n\n| A | B |\n| - | - |\n| 1 | 2 |"
    )
    table.campaign.do(WritePage("Mill", pasted.read_text("utf-8") + more))
    files = unzipped(zipped(table.context.open(), table.campaign, format=format))
    check_links(files)
    [shown] = [
        document(p, text) for p, text in files.items() if p.lower() == f"pages/mill.{format}"
    ]
    assert {"table", "blockquote"} <= shown.tags
    assert "Picture: wheel.png" in shown.text and "[!" not in shown.text


def test_a_reference_link_that_is_repeated_makes_no_great_page():
    text = f"[a]: https://example.org/{'x' * 10_000}\n\n" + "[a] " * 2_400
    assert len(as_html(text, escape)) < 5 * len(text)


def test_a_new_page_does_not_write_over_an_old_one(given):
    table = given(PARTY + "page write Mill Old.")
    with pytest.raises(Refused, match="already"):
        table.campaign.do(WritePage("mill", "New.", new=True))
    assert page(table, "Mill").text == "Old."


def test_the_terminal_names_a_picture_and_a_heading(given, shell):
    given(
        PARTY + 'page write Tam "![[tam.png|200]] sleeps in [[Mill#Cellar]]."', "campaign.journal"
    )
    shown = shell("page show Tam").out
    assert "Picture: tam.png" in shown and "in Mill (Cellar)." in shown
