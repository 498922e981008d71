"""Healing, conceding and house arcana, from the pages."""

from tests.service.forms import Page
from tests.service.hosting import hosting
from tests.serving import FIGHT

HANDS = "deal Gunther tower star 4s 2c 3c\ndeal Ysolde 9c 8c 1s 2s 3s\ndeal Malvo 10s 8c 5w"


def test_the_gm_writes_a_meaning_and_its_holder_sees_and_uses_it(given):
    table = given(FIGHT)
    gm = Page(table.campaign, screen="cast").do("House arcana", {"Card": "The Tower"})
    gm.do("Give it a meaning", {"What it means": "Walls fall", "Its worth,": 12}, "Melee")
    assert "Activated in Melee, it counts 12." in gm.preview
    gm.do("Save", "House arcana", "Use our powers for the rest")
    assert len(table.status().arcana) == 19
    assert "Walls fall" in Page(table.campaign.seen_by("table"), screen="rules").html

    table.play(f"damage Gunther 5\n{HANDS}\nassign Gunther melee tower --at Malvo")
    gil = Page(table.campaign.seen_by("Gunther"))
    assert "Walls fall. Activated in Melee" in gil.html
    assert gil.do("the Tower", "Its power").preview == "It then counts 12."
    gil.do("Use its power", "the Star", "Its power")
    assert gil.preview == "It is discarded, and heals 3 health and draws 1 card."
    gil.do("the Nine of Wands", "Use its power")
    gunther = table.status().characters["Gunther"]
    assert (table.status().queue[0].result, gunther.health, gunther.hand[-1]) == (12, 27, "9w")


def test_a_player_heals_a_friend_who_is_told_so(given):
    table = given(f"{FIGHT}\ndamage Gunther 9\n{HANDS}")
    yara = Page(table.campaign.seen_by("Ysolde"))
    yara.do(
        "the Nine of Cups", "the Eight of Cups", "Magic", "Healing", {"Who is healed": "Gunther"}
    )
    assert yara.preview == "Magic to heal Gunther: 17."
    yara.do("Heal Gunther")
    table.play("resolve --vs 10")
    assert Page(table.campaign.seen_by("Gunther")).wanted == "Ysolde tends you: 17 against 10."
    table.play("apply\nexpect characters.Gunther.health 27")


def test_a_player_flees_and_the_gm_has_a_foe_surrender(given):
    table = given(f"{FIGHT}\n{HANDS}")
    gil = Page(table.campaign.seen_by("Gunther"))
    gil.do("Flee or surrender…", {"How,": "into the river"}, "Give up the fight")
    Page(table.campaign).do("More: Malvo", "Flee or surrender", "Give up the fight")
    assert [name for name, one in table.status().characters.items() if one.present] == ["Ysolde"]
    assert "not in this scene" in gil.draw().wanted


def test_the_host_can_start_a_campaign_with_our_powers(tmp_path):
    with hosting(tmp_path / "hosted.journal") as hosted:
        assert 'name="godwar.arcana" value="given"' in hosted.browser.get("/host").text
        assert len(hosted.start("With", arcana="given").status().arcana) == 19
        assert hosted.start("Without", arcana="without").status().arcana == {}
