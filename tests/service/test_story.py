"""The Story screen, as it is served."""

import time

import pytest

from projections.readmodel import update
from tests.service.forms import Page
from tests.serving import FIGHT

STORY = f"""{FIGHT}
    character add Lurker --npc --hidden melee=1
    page write Abbot "Keeps the **[[Bell]]**. <b>Old</b>." --kind person --alias "Father Orm"
    page write Abbot "He serves the Lurker." --secret
    page write Crypt "Under the altar." --secret
    note "Father Orm will not see Gunther."
    note "The abbot fears you." --to Gunther
    thread open "Get in" --about Abbot
    thread open "Wake the Lurker" --secret
"""


@pytest.fixture
def table(given):
    return given(STORY)


def story(table, query="", viewer="gm", screen="story"):
    return Page(table.campaign.seen_by(viewer), query, screen, table.context.open())


def links(page):
    return {a.text: a.attrs["href"].partition("?")[2] for a in page.front.all("a")}


def test_a_page_shows_its_texts_its_threads_and_its_mentions_to_those_who_may_see_them(table):
    gm, player, other = (story(table, "page=father+orm", v) for v in ("gm", "Gunther", "Ysolde"))
    for page in (gm, player, other):
        assert "Keeps the Bell . <b>Old</b>." in page.front.text
        assert "Get in" in page.front.text and "will not see" in page.front.text
        assert (links(page)["Bell"], links(page)["Gunther"]) == ("page=Bell", "page=Gunther")
    assert ["Lurker" in page.html for page in (gm, player, other)] == [True, False, False]
    assert ["fears you" in page.html for page in (gm, player, other)] == [True, True, False]


def test_a_secret_page_looks_just_like_one_that_was_never_written(table):
    secret, none = (story(table, f"page={title}", "Gunther").html for title in ("Crypt", "Attic"))
    assert secret.replace("Crypt", "Attic") == none
    assert "There is no such page yet." in none


def test_names_in_the_log_are_links_and_brackets_are_never_shown(table):
    table.play('scene "At the [[Abbot|old man]]\'s door"\nnote "We ring for the [[Abbot|host]]."')
    for screen in ("table", "record"):
        page = story(table, viewer="Ysolde", screen=screen)
        assert links(page)["Father Orm"] == links(page)["host"] == "page=Abbot"
        assert "[[" not in page.front.text


def test_a_player_gets_the_public_recap_unless_they_ask_for_their_secrets(table):
    public = story(table, "session=1", "Gunther")
    assert "fears you" not in public.html and "holds secrets" not in public.html
    assert "public=True" in links(public)["Download"]
    assert "will not see" in public.button("Copy for Discord").attrs["data-copies"]
    own = story(table, "session=1&secrets=1", "Gunther")
    assert "fears you" in own.html and "holds secrets" in own.html and "Lurker" not in own.html
    assert "holds secrets" not in story(table, "session=1&secrets=1", "Ysolde").html
    assert "fears you" not in story(table, "session=1").html


def test_only_the_gm_gets_the_preparation_sheet_and_the_published_campaign(table):
    table.play("note Dawn.")
    assert "Wake the" in story(table, "secrets=1").html
    assert "Wake the" not in story(table).html + story(table, "secrets=1", "Gunther").html
    assert "As a website" in links(story(table, "view=sessions"))
    assert "As a website" not in links(story(table, "view=sessions", "Gunther"))


@pytest.mark.parametrize(
    ("words", "found"),
    [("orm", "Session 1, Ambush on the bridge"), ("abb", "Abbot page"), ("%22", "no word")],
)
def test_search_says_where_each_hit_is(table, words, found):
    assert found in story(table, f"q={words}", "Ysolde").front.text


# fmt: off
FORMS = [
    ("Gunther", "view=pages", "page write Inn Warm. --kind place --alias Boar",
     ["New page", {"Title": "Inn", "What it is": "Place", "Text": "Warm.", "Another name": "Boar"}, "Save the page"]),
    ("gm", "page=Bell", "page write Bell Cracked. --secret",
     ["Write it", {"Text": "Cracked."}, "Only me", "Save the page"]),
    ("Gunther", "page=Abbot", 'page write Abbot Dead. --unalias "Father Orm"',
     ["Edit", {"Text": "Dead."}, "Father Orm", "Save the page"]),
    ("gm", "page=Abbot", "page write Abbot --secret --clear",
     ["Edit my text", "Clear the text…", "Clear it"]),
    ("gm", "page=Abbot", "page rename Abbot Prior", ["Rename", {"New title": "Prior"}, "Rename"]),
    ("Gunther", "page=Abbot", "thread open Pay --about Abbot",
     ["New thread", {"A promise,": "Pay"}, "Open the thread"]),
    ("gm", "page=Crypt", "thread open Dig --about Crypt --secret",
     ["New thread", {"A promise,": "Dig"}, "Open the thread"]),
    ("Gunther", "view=threads", "thread close 1 Done",
     ["Close…: thread 1", {"How it ended": "Done"}, "Close it"]),
    ("gm", "view=handouts", "note Dusk. --secret",
     ["Write a handout", {"Its text": "Dusk."}, "Keep it ready"]),
    ("gm", "view=handouts", "share 16", ["Share…: note 16", "Share it"]),
    ("gm", "do=entry&entry=16", "share 16", ["Share with everyone…", "Share it"]),
    ("gm", "do=entry&entry=15", "reword 15 Never.", ["Reword…", {"The note": "Never."}, "Reword it"]),
]
# fmt: on


@pytest.mark.parametrize(("viewer", "query", "line", "steps"), FORMS)
def test_a_form_does_what_its_typed_command_does(table, viewer, query, line, steps):
    campaign = table.campaign
    with campaign.trial():
        wanted = table.when(f"{line} --as {viewer}")
    story(table, query, viewer).do(*steps)
    assert list(campaign.entry(len(campaign)).events) == wanted


def test_a_text_about_someone_hidden_waits_and_can_be_shown_early(table):
    page = story(table, "page=Lurker").do("Write for everyone")
    assert "once they are revealed" in page.front.text
    page.do({"Text": "Tall."}, "Save the page")
    assert "Tall." not in story(table, "page=Lurker", "table").html
    assert "Tall." in story(table, "page=Lurker&do=page.write&title=Lurker").front.text
    story(table, "page=Lurker").do("Show it now…", "Show it")
    assert "Tall." in story(table, "page=Lurker", "table").html


def test_a_note_offers_only_what_its_reader_may_do_with_it(table):
    buttons = [b.text for b in story(table, "do=entry&entry=16", "Gunther").front.all("button")]
    assert not {"Reword…", "Share with everyone…"} & set(buttons)


def test_a_long_catching_up_shows_its_progress_and_then_the_page(table, monkeypatch):
    monkeypatch.setattr(update, "_FAR_BEHIND", 5)
    page = story(table, "page=Abbot")
    assert "<progress" in page.html and "data-again" in page.html
    while "<progress" in page.draw().html:
        time.sleep(0.05)
    assert "Keeps the" in page.html
