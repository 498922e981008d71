"""Users' words stay words in every format."""

import html
import re

import pytest
from markdown_it import MarkdownIt

import projections
from projections.recaps import formats

NAME = "<b>*Bo*</b> | [x](y) @everyone"
NOTES = [
    "# not a heading\n- not a list\n1. nor this\n    nor code\n---\n> nor a quote",
    "<script>alert(1)</script> **bold** `code` ![i](j) [[wiki]] ==mark== %%gone%% $x$ #tag :smile: &amp; \\*",
    "<@123> <@&456> @here",
]


@pytest.fixture
def recap(given):
    campaign = given("init Formats").campaign
    campaign.do({"type": "character.add", "name": NAME, "abilities": {"toughness": 2}})
    campaign.do({"type": "scene", "title": NAME})
    campaign.do({"type": "damage", "name": NAME, "amount": 3, "reason": NAME})
    for note in NOTES:
        campaign.do({"type": "note", "text": note})
    return projections.recap(campaign)


def words_of(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def test_markdown_renders_users_text_as_it_was_typed(recap):
    source = formats.markdown(recap)
    page = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(source)
    for typed in (NAME, *NOTES):
        assert " ".join(typed.replace("[[wiki]]", "wiki").split()) in words_of(page)
    assert page.count("<td") == len(recap.figures.columns)
    assert not re.search(r"\[\[|==|%%|(?<!\\)\$|(?<![\\#])#\w", source)  # Obsidian's own markup


def test_the_page_holds_users_text_as_text_and_needs_nothing_else(recap):
    page = formats.rendered(recap, "html")
    for typed in (NAME, *NOTES):
        assert " ".join(typed.replace("[[wiki]]", "wiki").split()) in words_of(page)
    assert not re.search(r"<script|<img|https?:|url\(|@import", page)


def test_no_mention_works_on_discord(recap):
    (message,) = formats.discord(recap)
    assert message.count("@") == message.count("@\u200b") > 5
    assert not re.search(r"(?<!\\)\|", message)


@pytest.mark.parametrize("filler", ["word ", "𝔴", "*", "line\n", "@"])
def test_discord_messages_are_numbered_short_enough_and_lose_nothing(given, filler):
    campaign = given("init Long").campaign
    note = (filler * 6000)[:6000] + "END"
    campaign.do({"type": "note", "text": note})
    messages = formats.discord(projections.recap(campaign))
    assert [message.split("\n")[0] for message in messages] == [
        f"({n}/{len(messages)})" for n in range(1, len(messages) + 1)
    ]
    assert max(len(message.encode("utf-16-le")) // 2 for message in messages) <= 2000
    quoted = "".join(
        line for message in messages for line in message.split("\n") if line.startswith(">")
    )
    assert re.sub(r"[\s>\\\u200b]", "", quoted) == re.sub(r"\s", "", note)
    assert not re.search(r"@(?!\u200b)|\\$", "\n".join(messages), re.MULTILINE)


def test_the_file_name_chooses_the_format_and_the_journal_is_never_written_over(shell, tmp_path):
    shell("init Files")
    assert shell("recap -o r.html").code == shell("recap -o r.md").code == 0
    assert (tmp_path / "r.html").read_text("utf-8").startswith("<!doctype html>")
    assert (tmp_path / "r.md").read_text("utf-8").startswith("# Files")
    assert shell("recap -o campaign.journal").code == 2
    assert shell("verify").code == 0


def test_an_address_stays_text_and_never_becomes_a_broken_link(given):
    note = "www.example.org/a_b (WWW.1.org/*c) example.org/a_b https://example.org/~a?b=1&c_d"
    campaign = given("init Links").campaign
    campaign.do({"type": "note", "text": f"{note} a_b@example.org o'neil@example.org"})
    recap = projections.recap(campaign)
    for source in (formats.markdown(recap), *formats.discord(recap)):
        page = MarkdownIt("gfm-like").render(source)
        assert (note in words_of(page), "<a " in page) == (True, False)
    # GitHub links an e-mail address whatever is escaped, and would start this one at "neil".
    assert "a\\_b@example" in formats.markdown(recap)
    assert "neil@example" not in formats.markdown(recap)


def test_every_column_of_the_pages_figures_has_a_heading(recap):
    headings = re.findall(r'<th scope="col">(.*?)</th>', formats.rendered(recap, "html"))
    assert len(headings) == len(recap.figures.columns) and all(headings)
