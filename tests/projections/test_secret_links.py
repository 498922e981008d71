"""`[[Secret page|a beggar]]` gives a player the words, and never the title."""

from pathlib import Path
from tempfile import mkdtemp

import pytest

from journal import SYSTEMS, Store
from tests.service.forms import Page

LINK = "[[The Vampire|a beggar]]"
SECRET_PAGE = 'page write "The Vampire" "He is the duke." --secret'
CAST = {
    "godwar": """
        init T
        character add Ada melee=2 toughness=2 --effort 2 --physical
        minions add Rats --destiny 1 --result 3 --health 90
    """,
    "gamecraft": """
        init T --system gamecraft
        character add Ada melee=2 --pool finesse=2
        character add Rats --npc melee=1 --pool finesse=2
    """,
}
WORDS = f"""
    session start "With {LINK}"
    scene "Alms for {LINK}"
    note "Ada meets {LINK}."
    note "Psst, {LINK}." --to Ada
    page write Gate "Ada saw {LINK}, [[The Vampire|a *poor* [old] man]]."
    thread open "Pay {LINK}" --about Gate
    thread open "Find {LINK}"
    thread close 2 "It was {LINK}."
    note Oops
    undo --reason "not {LINK}"
    dispute "What of {LINK}?"
    ruling 1 "Only {LINK}."
"""
PLAY = {
    "godwar": f"""
        deal Ada 9s 2c
        act Rats --at Ada --label "sent by {LINK}"
        assign Ada melee 9s --at Rats --label "for {LINK}"
        resolve --apply
        resolve
    """,
    "gamecraft": f'attack Rats melee --at Ada --because "sent by {LINK}"',
}


def all_that_is_read_by(name, shell, campaign):
    """By where it is read. The export is left to the caller."""
    lines = ["log --all", "status", "threads --all", "disputes", "handouts", "pages", "replay"]
    lines += ["recap --all", "previously", "search beggar", "audit --all"]
    lines += ["page show Gate", "page show Ada", "page show Gate --source"]
    lines += [f"explain {seq}" for seq in range(1, len(campaign) + 1)]
    lines += [f"{line} --json" for line in lines]
    lines += [f"recap --format {format}" for format in ("md", "html", "discord")]
    done = {line: shell(line, "--as", name) for line in lines}
    assert [line for line, each in done.items() if each.code] == []
    read = {line: each.out for line, each in done.items()}
    for format in ("html", "md"):
        folder = Path(mkdtemp(dir="."))
        assert shell(f"publish --format {format}", folder).code == 0
        read |= {str(p): p.read_text("utf-8") for p in folder.rglob(f"*.{format}")}
    with Store("campaign.journal") as store:
        view = store.campaign().seen_by(name)
        stories = ("", "page=Gate", "page=Ada", "session=1", "do=page.write&title=Gate")
        for screen, query in [("table", ""), ("record", ""), *(("story", q) for q in stories)]:
            read[f"{screen}?{query}"] = Page(view, query, screen, store).html
    return read


def export(campaign, viewer):
    return b"".join(campaign.seen_by(viewer).export()).decode()


def assert_audits_clean(campaign):
    for viewer in ("gm", "Ada", "table"):
        assert campaign.seen_by(viewer).audit().findings == []


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("page_comes", ["first", "later"])
def test_no_reader_of_a_players_has_the_title(given, shell, system, page_comes):
    parts = [SECRET_PAGE, WORDS, PLAY[system]]
    parts = parts if page_comes == "first" else [*parts[1:], SECRET_PAGE]
    table = given("\n".join([CAST[system], *parts]), "campaign.journal")
    (handout,) = table.play(f'note "Ada, beware {LINK}." --secret')
    table.play(f'share {handout}\nreword {handout} "Ada, fear {LINK}."')
    read = all_that_is_read_by("Ada", shell, table.campaign)
    if page_comes == "first":
        read["export"] = export(table.campaign, "Ada")
    assert [where for where, text in read.items() if "Vampire" in text] == []
    assert "Ada meets a beggar." in read["recap --all"]
    assert "Ada saw a beggar, a *poor* [old] man." in read["story?do=page.write&title=Gate"]
    assert_audits_clean(table.campaign)


@pytest.fixture
def table(given):
    return given(CAST["godwar"] + SECRET_PAGE, "campaign.journal")


def test_the_gm_keeps_the_link_and_the_mention(table, shell):
    table.play(f'note "Ada meets {LINK}."\npage write Gate "Here sits {LINK}."')
    assert shell("page show Gate --source").out == f"Here sits {LINK}.\n"
    mentions = shell("page show vampire --json").json["mentions"]
    assert [each["text"] for each in mentions] == ["Ada meets a beggar.", "Here sits a beggar."]


@pytest.mark.parametrize(
    "target", ["Shade", "The Count", "the vampire", "The Vampire#Youth", "The Vampire\\"]
)
def test_a_hidden_foe_a_secret_alias_and_any_spelling_of_a_title_are_as_secret(table, target):
    table.play(
        "character add Shade --npc --hidden\npage write Rats Sly --alias 'The Count' --secret"
    )
    entry = table.campaign.do({"type": "note", "text": f"Enter [[{target}|a beggar]]."})
    seen = table.campaign.seen_by("Ada").entry(entry.seq)
    assert (seen.command, seen.events[0].text) == (None, "Enter a beggar.")
    assert "[[" not in export(table.campaign, "Ada").splitlines()[-1]


def test_a_held_text_loses_the_title_when_its_foe_is_revealed(table):
    table.play(f'character add Shade --npc --hidden\npage write Shade "Serves {LINK}."')
    table.play("reveal Shade")
    assert "Serves a beggar." in export(table.campaign, "Ada")
    assert "Vampire" not in export(table.campaign, "Ada")
    assert_audits_clean(table.campaign)


def test_neither_an_amendment_nor_a_rewind_brings_the_title_back(table):
    first, *_ = table.play(f'gain Ada rope\nscene "For {LINK}"\nnote "Enter {LINK}."')
    table.play(f"""amend {first} 'tag Ada "Bitten by {LINK}"'""")
    assert table.status("Ada").scene_title == "For a beggar"
    table.play("rewind --to 3 --keep-notes")
    assert "Vampire" not in export(table.campaign, "Ada")
    assert_audits_clean(table.campaign)


@pytest.mark.parametrize("who", ["gm", "Ada"])
def test_an_entry_that_repeats_older_words_does_not_give_the_title_either(given, shell, who):
    older = f'page write Gate "Here sits {LINK}."\nthread open "Pay {LINK}"'
    table = given(f"{CAST['godwar']}\n{older}\n{SECRET_PAGE}", "campaign.journal")
    table.play(f"page write Gate --kind place --as {who}\nthread close 1 --as {who}")
    for line in ("log --json", "page show Gate --json", "threads --all --json"):
        assert "Vampire" not in shell(line, "--as", "Ada").out
    assert_audits_clean(table.campaign)


def test_a_link_to_a_public_page_stays_even_if_the_page_comes_later(table, shell):
    table.play('page write Gate "Kept by [[Orm|the abbot]]."\npage write Orm Old.')
    assert shell("page show Gate --source --as Ada").out == "Kept by [[Orm|the abbot]].\n"
    assert table.campaign.seen_by("Ada").entry(len(table.campaign) - 1).command.title == "Gate"


def test_a_player_cannot_find_a_secret_page_by_linking_to_it(table, shell):
    text = f"Is it {LINK} or [[The Ghost|a monk]]?"
    table.play(f'page write Gate "{text}" --as Ada')
    assert shell("page show Gate --source --as Ada").out == f"{text}\n"


def test_a_page_to_be_written_has_an_address_only_where_its_title_shows(table):
    table.play('note "See [[The Mill]] and [[The Ghost|a monk]]." --as Ada')
    html = Page(table.campaign.seen_by("Ada")).html
    assert "page=The+Mill" in html and "Ghost" not in html
    assert "page=The+Ghost" in Page(table.campaign).html
