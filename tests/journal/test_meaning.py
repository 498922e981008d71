"""An amendment keeps what each later command meant, or is refused."""

import pytest

import projections
from journal.meta.events import EntryAmended

DUEL = """
    init Duel
    character add Ada melee=3 toughness=6 --effort 3 --physical     # 2
    character add Bo melee=3 dodge=2 toughness=6 --effort 3 --physical  # 3
    deal Ada 9s 2c 4w                                               # 4
    deal Bo 8s 3c 5w                                                # 5
    assign Ada melee 9s --at Bo                                     # 6
    assign Bo melee 8s --at Ada                                     # 7
"""
WOUNDED = """
    init Wounded
    character add Ada melee=3 toughness=2 --effort 3 --physical     # 2
    deal Ada 9s 3c 2w                                               # 3
    damage Ada 18                                                   # 4
    offset Ada                                                      # 5
"""
EXCHANGES = """
    init Exchanges --system gamecraft --seed 4
    character add Ana melee=6 athletics=2 --pool finesse=3          # 2
    character add Bram melee=6 athletics=2 --pool finesse=3         # 3
    attack Ana mel --at Bram                                        # 4
    defend Bram ath                                                 # 5
    roll 3 1                                                        # 6
    inflict hard                                                    # 7
    wound Bram mel=2                                                # 8
"""


def left_out(table, line):
    return next(v.left_out for v in table.when(line) if isinstance(v, EntryAmended))


def health(table):
    return [one.health for one in table.status().characters.values()]


def test_the_steps_of_a_dropped_action_are_left_out_and_the_preview_says_so(given, shell):
    table = given(DUEL + "next\nnext\nnext\nboost Bo 3c\nnext", "campaign.journal")
    preview = shell("amend 7 --drop --dry-run").out
    assert "Entry 10 is left out, as it only served an action that is gone" in preview
    assert list(left_out(table, "amend 7 --drop")) == [10, 11, 12]
    assert (table.status().round, table.status().phase, health(table)) == (1, "resolving", [36, 24])


def test_an_action_that_now_comes_first_takes_its_responses_along(given):
    table = given(DUEL + "next\ndefend Bo dodge 5w\nnext\nnext\nnext\nend-round")
    assert health(table) == [25, 29]
    table.play('amend 7 "assign Bo melee 8s 3c --at Ada"')
    assert health(table) == [22, 29]
    applied = [event.aim.actor for _, event in table.campaign.events("action.applied")]
    assert applied == ["c3", "c2"]
    told = [
        v.aim.actor
        for e in table.campaign.session_entries(1)
        for v in e.events
        if v.__struct_config__.tag == "action.applied"
    ]
    assert told == applied


def test_an_action_that_was_never_played_does_not_take_anothers_step(given):
    table = given(DUEL + "next\nnext")
    assert "An action of Bo's would come first" in table.refuses(
        'amend 7 "assign Bo melee 8s 3c --at Ada"'
    )


def test_an_assist_stays_with_its_action(given):
    table = given(DUEL + "assign Ada melee 2c --vs 5\nassist Bo Ada 3c --action 2\namend 6 --drop")
    helped = [(a.cards, a.helpers) for a in table.status().queue if a.actor == "Ada"]
    assert helped == [(["2c"], {"Bo": ["3c"]})]


def test_a_power_on_a_dropped_action_is_not_played_from_the_hand(given):
    table = given(DUEL.replace("9s", "tower") + 'power Ada tower --effect "walls fall"')
    assert list(left_out(table, "amend 6 --drop")) == [8]
    assert "tower" in table.status().characters["Ada"].hand


def test_a_name_stays_with_its_owner_through_one_amendment_after_another(given):
    table = given(
        "init P\ncharacter add Al toughness=6\ncharacter add Alice toughness=6\ndamage Al 9"
    )
    table.play('amend 2 "character add Hal toughness=6"\namend 6 "character add Zed toughness=6"')
    assert health(table) == [21, 30]
    assert "Zed would not be in the campaign" in table.refuses("amend 10 --drop")


def test_a_member_of_a_group_follows_its_new_name(given):
    table = given(
        "init P\nminions add Rats --destiny 1 --result 1 --health 5 --count 2\ndamage ra/2 3"
    )
    table.play('amend 2 "minions add Mice --destiny 1 --result 1 --health 5 --count 2"')
    assert table.status().minions["Mice"].health == [5, 2]


def test_a_weapon_never_passes_to_another_but_its_spelling_can_be_mended(given):
    table = given(
        DUEL
        + "weapon Ada axx --bonus 1\nweapon Ada axxel --bonus 9\nassign Ada melee 2c --at Bo --with axx"
    )
    assert "There would be no axx" in table.refuses("amend 8 --drop")
    table = given(DUEL + "weapon Ada axx --bonus 1\nassign Ada melee 2c --at Bo --with ax")
    table.play('amend 8 "weapon Ada axe --bonus 1"')
    assert "axe" in [action.aim.weapon for action in table.status().queue]


def test_imported_characters_cannot_change_places(given):
    campaign = given("init Party").campaign
    sheets = [{"type": "character.add", "name": name} for name in ("Ada", "Bo")]
    campaign.do({"type": "character.import", "characters": sheets})
    shorter = {"type": "character.import", "characters": sheets[1:]}
    with pytest.raises(Exception, match="Bo would take the place of someone else"):
        campaign.do({"type": "amend", "entry": 2, "command": shorter})


def test_an_automatic_offset_keeps_its_cards_while_they_do(given):
    table = given(WOUNDED + "assign Ada melee 2w --vs 1")
    table.play('amend 4 "damage Ada 17"')  # the two would now be cheapest, but it was played
    assert table.status().characters["Ada"].offset["health"] == 3
    table.play('amend 8 "damage Ada 20"')
    assert table.status().characters["Ada"].offset["health"] == 9


def test_an_offset_that_is_no_longer_needed_is_left_out(given):
    table = given(WOUNDED)
    assert left_out(table, 'amend 4 "damage Ada 1"') == {5: "the offset is no longer needed"}
    assert table.status().characters["Ada"].hand == ["9s", "3c", "2w"]


@pytest.mark.parametrize(
    ("line", "gone"), [("amend 4 --drop", [5, 6, 7, 8]), ('amend 6 "roll 1 3"', [7, 8])]
)
def test_the_steps_of_an_exchange_that_is_gone_or_over_are_left_out(given, line, gone):
    table = given(EXCHANGES)
    assert list(left_out(table, line)) == gone
    assert table.status().characters["Bram"].skills["melee"].damage == 0


def test_a_skill_keeps_its_meaning_when_another_begins_alike(given):
    table = given(EXCHANGES)
    table.play('amend 2 "character add Ana melee=6 melody=1 --pool finesse=3"')
    assert table.status().characters["Bram"].skills["melee"].damage == 2


def test_house_dice_stay_as_they_fell_when_an_earlier_exchange_goes(given):
    table = given(
        EXCHANGES + "end-round\nrule dice house\nattack Ana mel --at Bram\ndefend Bram ath\nroll"
    )
    rolled = [event for _, event in table.campaign.events("dice.house-rolled")]
    table.play("amend 4 --drop")
    assert [event for _, event in table.campaign.events("dice.house-rolled")] == rolled


SLIP = 'init Slip\ncharacter add Al toughness=6\ndamage Al 9\ndamage Al 1\ndamage Al 5\ndispute "No" --entry 4\n'


@pytest.mark.parametrize(
    ("since", "left"),
    [
        ('amend 3 "damage Al 2"', 28),
        ('amend 3 "damage Al 2"\namend 8 "damage Al 3"', 27),
        ('amend 3 "damage Al 2"\namend 9 --drop', 28),
        ('amend 3 "damage Al 2"\nundo\nundo\nundo', 28),
        ('amend 3 "damage Al 2"\nrewind --to 5', 21),
        ("amend 3 --drop", 30),
    ],
)
def test_a_ruling_goes_back_to_just_before_the_stand_in(given, since, left):
    assert health(given(f'{SLIP}{since}\nruling 1 "Yes" --rewind')) == [left]


def test_a_dispute_and_a_correction_follow_their_entry(given, shell):
    table = given(SLIP + 'heal Al 1 --corrects 4\namend 3 "damage Al 2"', "campaign.journal")
    assert shell("disputes --json").json[0]["place"]["entry"] == table.campaign.stand_in(4) == 10
    assert [event.entry for _, event in table.campaign.events("entry.corrected")] == [10]
    later = " ".join(projections.explain(table.campaign, 10).later)
    assert "Dispute 1 is about it" in later and "Entry 12 corrects it" in later
    assert "is now entry 10" in table.refuses("amend 4 --drop")


def test_a_disclosed_round_stays_open(given):
    table = given(DUEL + "next\nnext\nnext\nnext\nnext\ndisclose --round 1")
    table.play('amend 2 "character add Ada melee=4 toughness=6 --effort 3 --physical"')
    hands = [event.cards for _, event in table.campaign.seen_by("table").events("cards.dealt")]
    assert hands == [("9s", "2c", "4w"), ("8s", "3c", "5w")]
    assert table.campaign.verify().entries == len(table.campaign)
