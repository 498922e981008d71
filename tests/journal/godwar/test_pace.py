"""G44 and G45: rounds that run themselves, and standing orders."""

import threading

import pytest

import projections
from journal import Forbidden, Store
from journal.messages import tag_of

CAST = """
    init Pace
    rule decks physical
    rule pace auto
    character add Ada melee=3 dodge=3 toughness=4 --effort 5
    character add Malvo --npc melee=3 dodge=2 toughness=4 --effort 4
"""
DEALT = f"""{CAST}
    deal Ada 9s 7c 6s 6c 2p
    deal Malvo 8s 3c 2w 1p
    orders Malvo --boost never
    assign Ada melee 9s --at Malvo
    assign Malvo melee 8s 3c --at Ada
"""
ASKED = f"{DEALT}ready --foes\nready Ada"


def steps(table, entries):
    found = map(table.campaign.entry, entries)
    return [(tag_of(entry.command), entry.header.automatic) for entry in found]


def test_a_round_waits_for_both_sides_and_then_only_for_a_blow_that_would_land(given):
    table = given(DEALT)
    assert steps(table, table.play("ready Ada")) == [("ready", False)]
    assert table.status().foes_awaited
    assert steps(table, table.play("ready --foes")) == [("ready.foes", False), ("resolve", True)]
    assert [(each.name, each.to) for each in table.status().awaited] == [("Ada", "defend")]


def test_nobody_is_asked_again_once_the_blow_is_stopped_and_the_round_is_never_ended(given):
    table = given(ASKED)
    given_now = steps(table, table.play("defend Ada dodge 6s 6c"))
    assert [tag for tag, _ in given_now] == ["defend", "apply", "resolve", "defend", "apply"]
    assert [is_automatic for _, is_automatic in given_now] == [False, *[True] * 4]
    assert table.status().in_round and table.status().due == "end-round"


def test_someone_who_is_away_is_defended_with_the_cheapest_cards_and_the_log_says_so(given):
    table = given(ASKED)
    table.play("orders Ada --away")
    ada = table.status().characters["Ada"]
    assert (ada.defense, ada.health) == ({"dodge": 12}, ada.max_health)
    told = [
        line.text
        for entry in projections.log(table.campaign.seen_by("table"))
        for line in entry.lines
    ]
    assert "Played by Ada's standing orders." in told


def test_an_automatic_step_does_not_fire_again_straight_after_an_undo(given):
    table = given(f"{ASKED}\ndefend Ada dodge 6s 6c")
    assert steps(table, table.play("undo")) == [("undo", False)]
    assert table.status().characters["Ada"].hand == ["7c", "6s", "6c", "2p"]
    assert steps(table, table.play("orders Ada --defend auto")) == [("orders", False)]
    assert ("defend", True) in steps(table, table.play("ready --foes"))


def test_a_player_can_undo_a_slip_with_the_steps_that_followed_from_it(given):
    table = given(ASKED.replace("2w 1p", "2w 1p\norders Malvo --defend never"))
    before = table.status().head
    assert len(table.play("ready Ada --as Ada")) > 2
    table.play("undo --as Ada")
    assert table.status().head == before


def test_a_player_cannot_undo_what_showed_a_foes_cards(given):
    table = given(ASKED)
    table.play("ready Ada --as Ada")
    table.refuses("undo --as Ada", error=Forbidden)


@pytest.mark.parametrize("rest", ["1s 1c 1w 2p", "10c 10s 10w 10p"])
def test_who_is_asked_does_not_give_a_hand_away(given, rest):
    table = given(ASKED.replace("7c 6s 6c 2p", rest))
    assert table.status("table").waiting_for == ["Ada"]


def test_orders_are_for_their_player_and_outlast_a_rewind(given):
    table = given(f"{CAST}character add Bo\ndeal Ada 9s 7c 6s 6c 2p")
    table.play("orders Ada --defend never --as Ada\nrewind --to 6")
    assert table.status("Ada").characters["Ada"].orders.defend == "never"
    assert table.status("Bo").characters["Ada"].orders is None
    table.refuses("orders Ada --away --as Bo", error=Forbidden)


def test_commands_given_as_one_are_undone_as_one(given):
    table = given(f"{CAST}deal Ada 9s 7c 6s 6c 2p\ndeal Malvo 8s 3c 2w 1p")
    before = table.status().head
    attack = {"type": "assign", "name": "Malvo", "ability": "melee", "cards": ["8s"], "at": "Ada"}
    table.campaign.do_as_one([attack, {"type": "ready.foes"}])
    table.play("undo")
    assert table.status().head == before


def test_racing_presses_resolve_a_round_once(given, tmp_path):
    table = given(f"{CAST}character add Bo --effort 1\norders Ada --defend never", "race.journal")
    table.play(
        DEALT.removeprefix(CAST).replace("deal Malvo", "deal Bo 4s\ndeal Malvo") + "ready --foes"
    )
    together = threading.Barrier(2)

    def press(name):
        with Store(tmp_path / "race.journal") as store:
            campaign = store.campaign("Pace").seen_by(name)
            together.wait()
            campaign.do({"type": "ready", "name": name})

    threads = [threading.Thread(target=press, args=[name]) for name in ("Ada", "Bo")]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(list(table.campaign.events("action.applied"))) == 2
    assert projections.audit(table.campaign).findings == []


def test_a_forgotten_move_goes_from_a_dispute_into_the_record(given):
    table = given(f"{ASKED}\nready Ada")
    blow = next(seq for seq, _ in table.campaign.events("action.applied"))
    table.play(
        f'dispute "I never got to dodge" --entry {blow} --insert "defend Ada dodge 6s 6c" --as Ada'
    )
    assert "6s" not in str(projections.log(table.campaign.seen_by("table"), all=True)[-1])
    table.play('ruling 1 "True." --accept')
    ada = table.status().characters["Ada"]
    assert ada.health == ada.max_health and table.campaign.disputes()[0].ruling == "True."
    for viewer in ("gm", "Ada"):
        assert projections.audit(table.campaign.seen_by(viewer)).findings == []


def test_an_amendment_that_leaves_someone_reeling_puts_in_the_offset_and_says_so(given):
    table = given(f"{ASKED}\nready Ada\nend-round")
    (amended, *_) = table.play('amend 4 "character add Ada melee=1 dodge=3 toughness=2 --effort 5"')
    told = projections.explain(table.campaign, amended)
    assert "so 1 offset is put in" in told.lines[0].text
    assert any("Ada offsets with" in line.text for line in told.details)
    for viewer in ("gm", "Ada"):
        assert projections.audit(table.campaign.seen_by(viewer)).findings == []


def test_undoing_a_press_takes_back_whoever_it_added(given):
    table = given(CAST)
    table.campaign.do_as_one(
        [
            {"type": "character.add", "name": "Spy"},
            {"type": "weapon", "name": "Spy", "weapon": "pin"},
        ]
    )
    table.play("undo")
    assert b"Spy" not in b"".join(table.campaign.seen_by("Ada").export())
