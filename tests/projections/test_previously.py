"""One message that says where we left off."""

import re

import pytest

import projections
from journal import Forbidden, NotFound
from projections.recaps.formats import utf16_length
from tests.projections.test_recap import DUEL
from tests.projections.test_telling import BLOW, BOUTS

EVENING = f"""{DUEL}
    character add Troll --npc --hidden toughness=4
    note "Fog on the river."
    assign Ada melee 2p --at Orc
    {BLOW}
    resolve --apply
    concede Orc --terms "he swims for it"
    end-round
    note "The ink is fresh." --to Ada
    thread open "Repay the ferryman"
    thread open "The ferryman lies" --secret
    note "A bell rings."
    session end
"""


def sections(campaign, **which):
    return {s.heading: s.lines for s in projections.previously(campaign, **which).sections}


def test_it_tells_what_mattered_where_we_left_off_what_is_open_and_who_is_hurt(given):
    assert sections(given(EVENING).campaign) == {
        "Session 1": [
            "Fog on the river.",
            "Ada fights Orc. Orc gives up the fight: he swims for it.",
        ],
        "Where we left off: Bridge": ["A bell rings."],
        "Open threads": ["Repay the ferryman"],
        "Who is hurt": ["Ada is badly hurt, with 7 of 16 health left."],
    }


def test_it_is_safe_to_post_whoever_asks(given):
    gm = given(EVENING).campaign
    told = projections.previously(gm)
    assert projections.previously(gm.seen_by("Ada")) == told
    assert told.audience is None and not re.search("Troll|lies|ink", str(told))
    with pytest.raises(Forbidden):
        projections.previously(gm.seen_by("Ada"), secrets=True)


def test_with_secrets_it_is_the_gms_preparation_sheet(given):
    gm = given(EVENING).campaign
    public = sections(gm)
    assert sections(gm, secrets=True) == public | {
        "Secret threads": ["The ferryman lies"],
        "Foes in waiting": ["Troll."],
        "Foes who got away": ["Orc is badly hurt, with 4 of 9 health left."],
        "Secret notes": ["Whispered to Ada by the GM: The ink is fresh."],
    }
    assert "GM alone" in projections.previously(gm, secrets=True).text


def test_a_sheet_with_no_secret_on_it_is_not_marked(given):
    assert projections.previously(given(BOUTS).campaign, secrets=True).audience is None


def test_a_session_that_has_hardly_begun_is_not_yet_the_previous_one(given):
    table = given(EVENING)
    before = projections.previously(table.campaign)
    table.play("session start Second\nscene Inn Ada")
    assert projections.previously(table.campaign) == before
    table.play("note Ale.")
    assert {"Session 1", "Where we left off: Inn"} <= set(sections(table.campaign))
    table.play("note Bread.\nnote Song.")
    assert "Session 1" not in sections(table.campaign)
    assert list(sections(table.campaign, since=1))[:2] == ["Session 1", "Session 2: Second"]
    with pytest.raises(NotFound):
        sections(table.campaign, since=3)


def test_a_fall_that_someone_got_up_from_is_not_left_standing(given):
    table = given(DUEL + "end-round\ndamage Ada 17\nheal Ada 17\nnote One\nnote Two")
    assert "down" not in projections.previously(table.campaign).text


def test_a_new_campaign_has_something_to_say(given):
    assert sections(given("init New").campaign) == {None: ["The story has yet to begin."]}


@pytest.mark.parametrize("filler", ["word ", "𝔴", "*", "line\n", "@everyone "])
def test_it_fits_one_message_however_much_there_is(given, filler):
    campaign, text = given(BOUTS).campaign, (filler * 450)[:450]

    def write(campaign):
        for session in range(15):
            campaign.do(
                {"type": "session.start", "title": f"{session}{text[:30]}x".replace("\n", "")}
            )
            for number in range(4):
                campaign.do({"type": "note", "text": text})
                campaign.do({"type": "thread.open", "text": text, "secret": number == 0})

    campaign.batch(write)
    told = projections.previously(campaign, since=1, secrets=True)
    assert 1000 < max(map(utf16_length, (told.text, told.discord))) <= 2000
    assert not re.search("@(?!\u200b)", told.discord)
    assert told.sections[0].lines == ["This begins at session 4. The recaps tell the rest."]
    threads = next(s.lines for s in told.sections if s.heading == "Open threads")
    assert threads[-1] == f"And {45 - len(threads[:-1])} more."


def test_the_verb_prints_text_discord_or_data(given, shell):
    told = projections.previously(given(EVENING, "campaign.journal").campaign)
    assert shell("previously --as Ada").out == told.text + "\n"
    assert shell("previously --format discord").out == told.discord + "\n"
    assert shell("previously --json").json["text"] == told.text
    assert shell("previously --since 0").code == 2
