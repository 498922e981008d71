import pytest

from journal import Forbidden
from journal.rules.godwar import events as e

TEAM = "team Us Ada Bo --teamwork 2"


@pytest.mark.parametrize(
    ("bo", "cy", "picks"),
    [("2c", "", 0), ("2c", "9w", 9), ("2c magician", "3w", 5), ("2c magician", "9w 3w", 14)],
)
def test_each_full_rating_of_pooled_cards_adds_the_highest_at_plain_value(dealt, bo, cy, picks):
    table = dealt(Ada="1s 2s", Bo=bo, Cy=cy)
    table.play(f"assign Ada magic 1s 2s\nassist Bo Ada {bo}\n" + (cy and f"assist Cy Ada {cy}"))
    assert table.status().queue[0].result == 3 + picks


def test_a_helper_is_another_who_is_no_better_and_keeps_their_own_cap(dealt):
    table = dealt(
        "character set Bo magic=3\ncharacter set Cy magic=1", Ada="1s 2s", Bo="1c", Cy="1w 2w"
    )
    table.refuses("assist Cy Ada 1w", rule="G10")
    table.play("assign Ada magic 1s")
    table.refuses("assist Ada Ada 2s", rule="G31")
    table.refuses("assist Bo Ada 1c", rule="G31")
    table.refuses("assist Cy Ada 1w 2w", rule="G11")


def test_a_lead_of_rating_zero_gets_no_picks(dealt):
    dealt(Ada="fool", Bo="fool 9c").play("""
        assign Ada stealth fool
        assist Bo Ada fool 9c
        expect queue.0.result 15
    """)


def test_an_assist_goes_on_the_latest_action_or_the_one_named(dealt):
    table = dealt(Ada="1s 2s", Bo="1c 2c")
    ada, bo = table.id("Ada"), table.id("Bo")
    table.play("assign Ada craft 1s\nassign Ada magic 2s")
    assert "with --action 2" in table.refuses("assist Bo Ada 1c --action 3")
    assert table.when("assist Bo Ada 1c\nassist Bo Ada 2c --action 1") == [
        e.CardsAssigned(bo, ("1c",), "assist", "magic", 9, ada),
        e.CardsAssigned(bo, ("2c",), "assist", "craft", 8, ada),
    ]


def test_only_the_gm_enters_an_assist_for_a_non_player_character(dealt):
    table = dealt("character set Bo --npc", Ada="1s", Bo="1c")
    table.play("assign Bo craft 1c")
    table.refuses("assist Ada Bo 1s --as Ada", error=Forbidden)
    assert table.when("assist Ada Bo 1s")


def test_a_team_lends_up_to_its_teamwork_each_round(dealt):
    table = dealt(TEAM, Ada="1s 2s", Bo="1c 2c", Cy="1w")
    ada, bo = table.id("Ada"), table.id("Bo")
    table.refuses("lend Ada Cy 1s", rule="G32")
    assert table.when("lend Ada Bo 1s") == [
        e.LoanMade(ada, bo, 1),
        e.CardsLent(ada, ("1s",), bo, "Us"),
    ]
    table.refuses("lend Bo Ada 1s", rule="G32")
    table.play("lend Bo Ada 1c")
    table.refuses("lend Ada Bo 2s", rule="G32")
    table.play("team US Ada Bo --teamwork 3\nlend Ada Bo 2s\nend-round\nexpect teams.Us.lent 0")
    assert table.status().characters["Ada"].discards == ["1s", "2s"]


def test_of_two_alike_the_holders_own_card_is_used_first(dealt):
    table = dealt(TEAM, Ada="9s", Bo="9s")
    table.play("lend Bo Ada 9s\ndefend Ada dodge 9s")
    held = {(card.place, card.lender) for card in table.status().characters["Ada"].cards}
    assert held == {("defense", None), ("hand", table.id("Bo"))}
    assert "borrowed" in table.refuses("sustain Ada Ward 9s", rule="G30")


def test_an_effect_takes_cards_from_the_hand_or_from_a_success(dealt):
    table = dealt(Ada="9s 2s 3s")
    table.play("assign Ada magic 9s --vs 5\nassign Ada magic 2s --vs 5\nresolve")
    table.refuses("sustain Ada Ward 9s", rule="G30")
    table.play("apply\nresolve --apply")
    table.refuses("sustain Ada Ward 2s", rule="G30")
    table.play("sustain Ada Ward 9s\ndefend Ada magic 3s")
    assert table.status().characters["Ada"].sustaining == ["Ward"]


def test_sustaining_cards_shrink_the_hand_until_they_are_released(dealt):
    table = dealt(Ada="1s 2s 3s")
    table.play("""
        sustain Ada Ward 1s
        sustain Ada WARD 2s
        end-round
        deal
        expect characters.Ada.owed 1
    """)
    assert table.when("release Ada ward") == [e.EffectEnded(table.id("Ada"), "Ward")]
    ada = table.status().characters["Ada"]
    assert (ada.owed, ada.discards) == (1, ["1s", "2s", "3s"])
    table.refuses("release Ada Ward", rule="G30")
