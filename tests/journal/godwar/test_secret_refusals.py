"""No refusal, loan or change of plan tells a player a secret, or keeps their own plan from them."""

import pytest

import projections
from journal import Refused

BAND = """
    init T
    rule decks physical
    character add Ada melee=2 dodge=2 toughness=2 --effort 3
    character add Bo melee=1 dodge=2 toughness=2 --effort 2
    character add Malvo --npc melee=1 toughness=2 --effort 4 --specialty melee:poisons
    character add Shade --hidden
    weapon Malvo stiletto --bonus 2
    deal Ada 9s 8s 2c
    deal Bo 7s 3s
    deal Malvo fool 2s 3s 4s
"""


def refusal(table, command, viewer):
    with pytest.raises(Refused) as raised:
        table.campaign.seen_by(viewer).do(command)
    return f"{raised.value} {raised.value.remedies}"


@pytest.mark.parametrize(("members", "to"), [("Ada Malvo", "Malvo"), ("Ada Bo Shade", "Bo")])
def test_neither_a_loan_nor_its_refusal_names_a_secret_team(given, members, to):
    table = given(f"{BAND}\nteam Traitors {members} --teamwork 1")
    lend = {"type": "lend", "name": "Ada", "to": to, "cards": ["9s", "8s"]}
    assert refusal(table, lend, "Ada").startswith(f"Ada cannot lend {to} 2 cards more this round.")
    assert refusal(table, lend, "gm").startswith("Traitors may lend 1 card a round")
    table.play(f"lend Ada {to} 9s --as Ada\nexpect teams.Traitors.left 0")
    table.play(f"refused lend Ada {to} 8s --as Ada\nend-round\ndisclose --round 1")
    for viewer in ("Ada", "Bo", "table"):
        view = table.campaign.seen_by(viewer)
        assert b"Traitors" not in b"".join(view.export())
        assert view.audit().findings == []
    assert table.campaign.audit().findings == []


def test_a_public_team_is_named_whether_or_not_there_is_a_secret_one(given):
    lend = {"type": "lend", "name": "Ada", "to": "Bo", "cards": ["9s", "8s"]}
    public, secret = "team Pair Ada Bo --teamwork 1", "team Traitors Ada Bo Malvo --teamwork 1"
    alone = refusal(given(f"{BAND}\n{public}"), lend, "Ada")
    assert alone.startswith("Pair may lend")
    assert refusal(given(f"{BAND}\n{secret}\n{public}"), lend, "Ada") == alone


@pytest.mark.parametrize(("field", "name"), [("weapon", "stiletto"), ("specialty", "poisons")])
def test_whoever_holds_a_foes_cards_is_not_read_their_sheet(given, field, name):
    table = given(BAND)
    assign = {"type": "assign", "name": "Malvo", "ability": "melee", "cards": ["2s"], "at": "Ada"}
    assert name not in refusal(table, assign | {field: "x"}, "Malvo")
    assert name in refusal(table, assign | {field: "x"}, "gm")


def test_nor_told_their_cap_by_the_fool(given):
    table = given(f"{BAND}\nassign Malvo melee fool 2s 3s 4s --at Ada")
    withdraw = {"type": "withdraw", "name": "Malvo", "cards": ["fool"]}
    assert "move more of its cards" in refusal(table, withdraw, "Malvo")
    assert "move 2 more of its cards" in refusal(table, withdraw, "gm")


@pytest.mark.parametrize("move", ["defend Bo dodge 7s 3s", "withdraw Bo 7s"])
def test_a_lead_is_told_when_a_helper_takes_cards_back_but_not_what_for(given, move):
    table = given(f"{BAND}\nassign Ada melee 9s --at Malvo\nassist Bo Ada 7s")
    (seq,) = table.play(f"{move} --as Bo")
    told = projections.log(table.campaign.seen_by("Ada"))[-1]
    assert [line.text for line in told.lines] == ["Bo no longer assists Ada's Melee with 7s."]
    assert told.command is None
    assert table.campaign.seen_by("table").entry(seq).events == ()
    table.play("undo --as Bo\nredo --as Bo\nresolve --apply")
    for viewer in ("gm", "Ada", "Bo"):
        assert table.campaign.seen_by(viewer).audit().findings == []
