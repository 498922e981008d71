"""The pages warn before a wasted move, and say what to do next in the table's words."""

import httpx

from journal import Viewer
from tests.harness import Table
from tests.service.forms import Page
from tests.serving import FIGHT, serving

HANDS = "deal Gunther tower star 4s 2c 3c\ndeal Ysolde 9c 8c 1s 2s 3s\ndeal Malvo 10s 8c 5w"


def test_a_amend_that_a_later_move_rules_out_leads_to_that_move(given):
    table = given(f"{FIGHT}\n{HANDS}")
    hand = len(table.campaign) - 2
    (attack,) = table.play("assign Gunther melee 4s --at Malvo")
    gm = Page(table.campaign, f"do=amend&entry={hand}")
    gm.do("the Four of Swords", "the Five of Swords")
    assert "Gunther plans Melee at Malvo" in gm.preview
    assert "does not hold the Four of Swords" in gm.preview
    assert "assign" not in gm.preview and "Amend" not in gm.preview
    gm.do("Open that move…")
    assert gm.front.text.startswith(f"Entry {attack}")
    gm.do("Amend…", "Leave it out…", "Leave it out")
    gm = Page(table.campaign, f"do=amend&entry={hand}")
    gm.do("the Four of Swords", "the Five of Swords", "Amend it")
    assert "5s" in table.status().characters["Gunther"].hand


def test_a_card_that_would_heal_nothing_says_so_first(given):
    table = given(f"{FIGHT}\narcana set star Hope --heal 3 --mental\ndamage Gunther 5\n{HANDS}")
    gil = Page(table.campaign.seen_by("Gunther")).do("the Star", "Its power")
    assert gil.preview.endswith("Gunther's stability is full already.")
    table.play("damage Gunther 1 --mental")
    assert "full" not in gil.draw().preview


def test_healing_the_unhurt_warns_but_tells_no_foes_secret(given):
    yara = Page(given(f"{FIGHT}\n{HANDS}").campaign.seen_by("Ysolde"))
    yara.do("the Nine of Cups", "Magic", "Healing", {"Who is healed": "Gunther"})
    assert yara.preview.endswith("Gunther's health is full already.")
    assert yara.do("Stability").preview.endswith("Gunther's stability is full already.")
    assert "full" not in yara.do({"Who is healed": "Malvo"}).preview


def test_the_reeling_are_told_that_conceding_downs_them(given):
    table = given(f"{FIGHT}\n{HANDS}")
    gil = Page(table.campaign.seen_by("Gunther")).do("Flee or surrender…")
    assert "downed" not in gil.front.text
    table.play("damage Gunther 35")
    assert "Gunther leaves downed." in gil.draw().front.text


def test_the_strip_starts_with_the_concession_and_not_its_discards(given):
    table = given(f"{FIGHT}\n{HANDS}\nconcede Gunther")
    latest = next(p for p in Page(table.campaign).front.all("p") if p.attrs.get("id") == "latest")
    assert latest.text.startswith("Gunther conceded")


def test_a_player_of_two_is_asked_briefly(given):
    table = given(f"{FIGHT}\n{HANDS}")
    both = table.campaign.seen_by(Viewer(characters=tuple(map(table.id, ("Gunther", "Ysolde")))))
    assert Page(both).wanted == "Gunther: Pick cards to act or defend with."


def test_a_bad_link_is_explained_without_the_words_of_http(tmp_path):
    Table(tmp_path / "x.journal", FIGHT)
    with serving(tmp_path / "x.journal") as server:
        headers = {"accept": "text/html"}
        cut, lost = (
            httpx.get(server.url + path, headers=headers, trust_env=False).text
            for path in ("/join/cut-short", "/tabel")
        )
    assert "<h1>This link does not let you in</h1>" in cut
    assert "Not Found" not in lost and "Open your link again" in lost


def test_someone_who_left_can_be_brought_back_from_the_table(given):
    table = given(FIGHT)
    assert not Page(table.campaign).button("Bring someone in")
    table.play("concede Gunther")
    Page(table.campaign).do("Bring someone in", {"Who": "Gunther"}, "Bring them in")
    assert table.status().characters["Gunther"].present


def test_a_player_who_fled_by_a_slip_can_take_it_back(given):
    table = given(f"{FIGHT}\n{HANDS}")
    gil = Page(table.campaign.seen_by("Gunther"))
    gil.do("Flee or surrender…", "Give up the fight", "Undo my move…", "Take it back")
    assert len(table.status().characters["Gunther"].hand) == 5
