"""A page fills itself from play, and gives each viewer what is theirs."""

import pytest
from markupsafe import escape

import projections
from projections.notebook import pages
from projections.notebook.markup import as_html
from projections.notebook.mentions import mentions_in
from projections.readmodel import update
from projections.readmodel.location import location

STORY = """
    init Abbey
    rule decks physical
    character add Ada melee=3 knowledge=2 toughness=2 willpower=2
    character add Malvo --npc melee=3 toughness=2 willpower=2
    character add Lurker --npc --hidden melee=3 toughness=2 willpower=2
    scene "At the abbot's gate" Ada Malvo
    note "The [[Abbot|old man]] will not see us."
    deal Ada 9s 8c 6w 4p 2s
    deal Malvo 9c 7p 6p 4w 3s
    assign Ada melee 9s 8c --at Malvo
    assign Ada knowledge 6w --vs 3 --label "tries to recall the Abbot's seal"
    resolve --apply
    offset Malvo
    resolve --apply
"""


@pytest.fixture
def table(given):
    return given(STORY, "campaign.journal")


def page(table, title, viewer="gm", **more):
    return projections.page(table.context.open(), table.campaign.seen_by(viewer), title, **more)


def found(table, words, viewer="gm"):
    return projections.search(table.context.open(), table.campaign.seen_by(viewer), words)


def test_a_page_written_later_finds_the_earlier_mentions(table, shell):
    table.play("""
        session start Second
        note "Abbots are rare, and the abbotship is vacant."
        page write Abbot "Old." --kind person
        page write Gate "The abbot keeps the key."
        thread open "Get in" --about Abbot
        thread open "Find the abbot's cat"
        thread open "Unrelated"
        thread open "Greet the Abbot"
        thread close 4 "He waved."
    """)
    shown = shell("page show abb --json").json
    assert [(m["entry"], m["kind"], m["text"]) for m in shown["mentions"]] == [
        (6, "scene", "At the abbot's gate"),
        (7, "note", "The old man will not see us."),
        (14, "label", "tries to recall the Abbot's seal"),
        (18, "page", "The abbot keeps the key."),
        (23, "thread", "Greet the Abbot. Closed: He waved."),
    ]
    assert (shown["title"], shown["text"], shown["secret"]) == ("Abbot", "Old.", None)
    assert (shown["first_seen"]["entry"], shown["last_seen"]["entry"]) == (6, 14)
    assert (shown["last_seen"]["session"], shown["threads"]) == (1, [1, 2])


def test_a_character_has_a_page_of_what_they_did_and_suffered(table):
    assert [each.text for each in page(table, "Ada", "table").did] == [
        "Dealt 20 damage to Malvo.",
        "Tried to recall the Abbot's seal, and succeeded.",
    ]
    assert page(table, "Malvo", "table").suffered[0].text == "Took 20 damage from Ada."
    assert page(table, "Lurker").last_seen is None


def test_a_rewind_takes_play_off_the_page_and_a_redo_brings_it_back(table):
    before = page(table, "Malvo")
    table.play("rewind --to 6")
    assert (page(table, "Malvo").suffered, page(table, "Malvo").last_seen.entry) == ([], 6)
    table.play("redo")
    assert page(table, "Malvo") == before


def test_each_viewer_gets_only_their_own_mentions(table):
    table.play("""
        page write Crypt "Cold."
        page write Crypt "The Lurker's lair." --secret --alias Ossuary
        note "The crypt is trapped." --secret
        note "The crypt calls you." --to Ada
        note "An ossuary, they say."
        thread open "Seal the crypt" --secret
    """)
    seen = {viewer: page(table, "Crypt", viewer) for viewer in ("gm", "Ada", "table")}
    entries = {viewer: [m.entry for m in each.mentions] for viewer, each in seen.items()}
    assert entries == {"gm": [17, 18, 19], "Ada": [18], "table": []}
    assert (seen["gm"].secret, seen["gm"].threads) == ("The Lurker's lair.", [9001])
    assert (seen["Ada"].secret, seen["Ada"].threads, seen["Ada"].aliases) == (None, [], [])
    assert seen["table"].last_seen is None
    assert [hit.page for hit in found(table, "lair")] == ["Crypt"]
    assert found(table, "lair", "Ada") == found(table, "ossuary cold", "Ada") == []


def test_pages_and_search_follow_a_new_version_and_a_rewording(table):
    table.play('page write Abbot "Fond of Malvo."')
    assert [hit.kind for hit in found(table, "fond")] == ["page"]
    table.play('page write Abbot "Wary."\nreword 7 "Malvo shuts the wicket."')
    assert found(table, "fond") == found(table, "old man") == []
    assert [(hit.seq, hit.scene) for hit in found(table, "wicket")] == [(7, "At the abbot's gate")]
    assert [m.text for m in page(table, "Malvo").mentions] == ["Malvo shuts the wicket."]


def test_a_page_shows_its_latest_mentions_unless_all_are_asked_for(table, monkeypatch):
    monkeypatch.setattr(pages, "MOST_MENTIONS", 2)
    table.play("\n".join(f'note "Malvo {n}"' for n in range(3)))
    latest = page(table, "Malvo")
    assert ([m.text for m in latest.mentions], latest.more_mentions) == (
        ["Malvo 1", "Malvo 2"],
        True,
    )
    assert len(page(table, "Malvo", all=True).mentions) == 3


def test_a_reader_who_is_behind_does_not_send_the_tables_back(table, monkeypatch):
    store = table.context.open()
    behind = store.campaign()
    with behind.trial():
        table.play('note "Malvo again."')
        assert page(table, "Malvo").mentions
        monkeypatch.setattr(update, "_start_over", None)
        assert projections.page(store, behind, "Malvo").mentions == []
    assert location(store, behind).exists()


@pytest.mark.parametrize(
    ("text", "linked"),
    [
        ("the SALT BISHOP's salt", ["SALT BISHOP", "salt"]),
        ("Salty basalt", []),
        ("St. Orm, St Orm", ["St. Orm"]),
        ("_Zoe\u0308_ and Zoë’s", ["Zoe\u0308", "Zoë"]),
        ("我们去了东京的酒馆", ["东京"]),
        ("[[salt|the Salt Bishop]] [[Nobody]] ???", ["the Salt Bishop", "???"]),
    ],
)
def test_a_mention_is_whole_words_and_the_longest_name_wins(table, text, linked):
    titles = ("Salt", "Salt Bishop", "St. Orm", "Zoë", "东京", "???")
    table.play("\n".join(f'page write "{title}" x' for title in titles) + f'\nnote "{text}"')
    pieces = list(mentions_in(table.campaign.notebook()).pieces(text))
    assert [piece.text for piece in pieces if piece.page] == linked
    mentioned = {title for title in titles if page(table, title).mentions}
    assert mentioned == {piece.page.title for piece in pieces if piece.page}


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("<b onclick=x>*a*</b>", "<p>&lt;b onclick=x&gt;<em>a</em>&lt;/b&gt;</p>"),
        ("[a](javascript:alert(1))", "<p>[a](javascript:alert(1))</p>"),
        ("[a](/host) <data:x>", "<p>[a](/host) &lt;data:x&gt;</p>"),
        ("![a](https://e.org)", "<p><em>(Picture: a)</em></p>"),
        ("# A\nb\nc", "<h3>A</h3>\n<p>b<br>\nc</p>"),
    ],
)
def test_page_text_is_commonmark_without_html_pictures_or_odd_links(text, html):
    assert as_html(text, escape).strip() == html


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_page_reads_standard_input_as_editors_save_it(table, tmp_path, encoding):
    from tests.harness import installed

    (saved := tmp_path / "inn.md").write_bytes("Café\r\n\r\n- warm\r\n".encode(encoding))
    with saved.open("rb") as file:
        assert installed("page", "write", "Inn", "-", cwd=tmp_path, stdin=file).code == 0
    assert page(table, "Inn").text == "Café\n\n- warm"


def test_a_secret_note_waits_among_the_handouts_until_it_is_shared(table, shell):
    letter, _, whisper = table.play("""
        note "Come at [[Gate|dusk]]." --secret
        note "It rains."
        note "Run." --to Ada
    """)

    def listed(viewer):
        found = shell(f"handouts --as {viewer} --json").json
        return [(each["entry"], each["text"], each["shared"]) for each in found]

    assert listed("gm") == [(whisper, "Run.", False), (letter, "Come at dusk.", False)]
    assert (listed("Ada"), listed("table")) == ([(whisper, "Run.", False)], [])
    (shared,) = table.play(f"share {letter}")
    table.play(f"rewind --to {letter}")
    assert listed("gm") == listed("table") == [(shared, "Come at dusk.", True)]
