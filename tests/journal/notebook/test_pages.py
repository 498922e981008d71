"""Writing pages: who may, whom each text is for, and what a name finds."""

import pytest

from journal import Conflict, Forbidden, NotFound, Store, verify_file
from journal.meta.notebook import pages
from journal.meta.notebook.commands import WritePage
from journal.meta.notebook.events import PageWritten


def titles(table, viewer):
    return [page.title for page in table.campaign.seen_by(viewer).notebook().pages]


def text(table, title, side="public"):
    version = table.campaign.notebook().find(title).sides[side]
    return next(e.text for e in table.campaign.entry(version.entry).events if e.side == side)


def test_every_version_is_an_entry_that_no_undo_touches(table):
    assert table.when('page write Abbot "Old." --kind person --alias "Father Anselm"') == [
        PageWritten(5, "Abbot", "Old.", kind="person", aliases=("Father Anselm",))
    ]
    assert table.when('page write "father anselm" "Very old." --as Ada') == [
        PageWritten(5, "Abbot", "Very old.", kind="person", aliases=("Father Anselm",), previous=5)
    ]
    table.play("rewind --to 1")
    assert (titles(table, "table"), text(table, "abb")) == (["Abbot"], "Very old.")


def test_a_page_with_only_the_gms_text_does_not_exist_for_players(table):
    table.play('page write Crypt "Under the altar." --secret --alias Ossuary')
    assert titles(table, "gm") == ["Ada", "Bram", "Malvo", "Crypt"]
    assert titles(table, "Ada") == ["Ada", "Bram"]
    with pytest.raises(NotFound) as refusal:
        table.campaign.seen_by("Ada").notebook().find("Cryp")
    assert "Crypt" not in str(refusal.value)
    table.refuses('page write Crypt "Mine." --secret --as Ada', error=Forbidden)


def test_a_player_who_hits_on_a_secret_name_learns_nothing(table):
    table.play("""
        page write Abbot "Kind."
        page write Abbot "A fraud." --secret --alias "Black Monk"
        page write Crypt "Under the altar." --secret
    """)
    for title in ("Black Monk", "crypt", "Malvo"):
        (event,) = table.when(f'page write "{title}" "A rumour." --as Ada')
        assert event == PageWritten(len(table.campaign), title, "A rumour.")
    assert set(table.campaign.notebook().find("Crypt").sides) == {"public", "secret"}
    assert table.campaign.notebook().find("Black Monk").title == "Black Monk"


def test_what_is_written_for_everyone_about_a_hidden_foe_waits_for_the_reveal(table):
    table.play('page write Malvo "A man in gloves." --alias Cardinal')
    ada = table.campaign.seen_by("Ada")
    assert b"gloves" not in b"".join(ada.export())
    assert len(table.play("reveal Malvo")) == 2
    page = ada.notebook().find("Cardinal")
    assert (page.title, text(table, "Malvo")) == ("Malvo", "A man in gloves.")
    assert set(table.campaign.notebook().find("Malvo").sides) == {"public"}


def test_a_reveal_keeps_what_the_players_wrote_meanwhile(table):
    table.play("""
        page write Malvo "A man in gloves."
        page write Malvo "We heard the name." --as Ada
        reveal Malvo
    """)
    assert text(table, "Malvo") == "We heard the name.\n\nA man in gloves."
    assert titles(table, "gm") == titles(table, "Ada") == ["Ada", "Bram", "Malvo"]


def test_a_page_follows_its_owners_name_and_a_hidden_name_stays_hidden(table):
    table.play("""
        page write Ada "Brave."
        rename Ada "Dame Ada"
        rename Malvo Stranger
        reveal Stranger
    """)
    seen = table.campaign.seen_by("Bram").notebook()
    assert [(page.title, page.aliases) for page in seen.pages] == [
        ("Dame Ada", ["Ada"]),
        ("Bram", []),
        ("Stranger", []),
    ]
    assert table.campaign.notebook().find("Malvo").title == "Stranger"
    assert "rename" in table.refuses("page rename Bram Brom")


def test_renaming_keeps_the_old_title_and_both_texts(table):
    table.play("""
        page write Abot "Kind."
        page write Abot "A fraud." --secret
        page rename Abot Abbot
    """)
    page = table.campaign.notebook().find("Abot")
    assert (page.title, page.aliases, set(page.sides)) == ("Abbot", ["Abot"], {"public", "secret"})
    assert "already names" in table.refuses("page rename Abbot ada")


def test_clearing_takes_a_page_away(table):
    table.play('page write Inn "Warm."\npage write Inn --clear')
    assert "Inn" not in titles(table, "gm")
    assert "no such text" in table.refuses("page write Inn --clear")


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("page write Inn", "nothing to write"),
        ('page write Inn " "', "nothing to write"),
        ("page write Inn --kind place", "starts with some text"),
        ('page write "A|B" x', "for links"),
        ("page write Inn x --alias bram", "already names the page Bram"),
        ("page write Ada x --unalias Addie", "no alias"),
        ("page share Ada", "waiting"),
        (f"page write Inn {'x' * 100_001}", "at most 100,000"),
    ],
)
def test_refusals_say_why(table, line, why):
    assert why in table.refuses(line)


def test_the_number_of_pages_is_limited_for_each_audience_apart(table, monkeypatch):
    monkeypatch.setattr(pages, "MOST_PAGES", 1)
    table.play("page write A x --secret\npage write B x --as Ada\npage write B y")
    assert "at most 1 pages" in table.refuses("page write C x")


@pytest.mark.parametrize(
    ("theirs", "mine", "merged", "how"),
    [
        ("One!\nTwo.\nThree.", "One.\nTwo.\nThree!", "One!\nTwo.\nThree!", "clean"),
        ("One. A\nTwo.\nThree.", "B One.\nTwo.\nThree.", "B One. A\nTwo.\nThree.", "clean"),
        ("One.\nTwo.\nThree.\nA", "One.\nTwo.\nThree.\nB", "One.\nTwo.\nThree.\nA\n\nB", "clean"),
        ("One.\nDeux.\nThree.", "One.\nZwei.\nThree.", "One.\nDeux.\n\nZwei.\nThree.", "both"),
        ("One.\nThree.", "One.\nZwei.\nThree.", "One.\nZwei.\nThree.", "both"),
    ],
)
def test_two_people_who_edit_one_page_lose_nothing(table, theirs, mine, merged, how):
    base = table.campaign.do(WritePage("Inn", "One.\nTwo.\nThree.")).seq
    table.campaign.seen_by("Ada").do(WritePage("Inn", theirs, base=base))
    (event,) = table.campaign.seen_by("Bram").do(WritePage("Inn", mine, base=base)).events
    assert (event.text, event.merge) == (merged, how)


def test_edits_that_are_too_long_together_are_refused(table):
    table.campaign.do(WritePage("Inn", "a" * 75_000, base=1))
    with pytest.raises(Conflict, match="Someone else wrote"):
        table.campaign.do(WritePage("Inn", "b" * 75_000, base=1))


def test_exports_with_a_notebook_verify_and_import(table, tmp_path):
    table.play("""
        page write Inn "Warm."
        page write Inn "A trap." --secret
        thread open "Pay the bill" --about Malvo
        thread open "The trap springs" --secret
        thread open "Leave by dawn" --as Ada
        thread close 2
    """)
    for viewer in ("Ada", "gm"):
        path = tmp_path / f"{viewer}.jsonl"
        path.write_bytes(b"".join(table.campaign.seen_by(viewer).export()))
        assert verify_file(path, player=viewer).entries == len(table.campaign)
        assert (b"trap" in path.read_bytes()) == (viewer == "gm")
    with Store(tmp_path / "new.journal", create=True) as store:
        assert list(store.import_file(path).notebook().threads) == [1, 9001, 2]
    assert table.campaign.verify().entries == len(table.campaign)
