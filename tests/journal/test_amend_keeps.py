"""What an amendment, or a ruling on one, must leave as it was."""

from pathlib import Path

import pytest

from journal import Refused, Store
from journal.meta.events import EntryAmended

DEBATE = """
    init Debate
    rule decks physical
    character add Oda interaction=2 toughness=1 --effort 2
    character add Con interaction=4 toughness=1 --effort 4
    deal Oda 10s 9s
    deal Con 5s 5c 5w 7p
    assign Oda interaction 10s --at Con --resist dodge              # 7
    assign Con interaction 5s 5c 5w --at Oda --resist interaction   # 8
    resolve --apply                                                 # 9
    resolve                                                         # 10
"""
NOW_A_CONTEST = 'amend 7 "assign Oda interaction 10s --at Con --resist interaction"'
SLIP = "init Slip\ncharacter add Al toughness=6\ndamage Al 1\ndamage Al 3\n"


def notes(campaign, viewer):
    return [event.text for _, event in campaign.seen_by(viewer).events("note.added")]


@pytest.mark.parametrize(
    "listener", ["character add Al toughness=2", "rename Bo Al", "recall Cy\nrename Cy Al"]
)
def test_a_whisper_that_was_carried_over_never_passes_to_another(given, listener):
    table = given(f"""
        init Whispers
        character add Alice toughness=2
        character add Bo toughness=2
        character add Cy toughness=2
        retire Cy
        damage Alice 1      # 6
        {listener}
        note "for Al only" --to Al
        rewind --to 6 --keep-notes
    """)
    before = [event for _, event in table.campaign.events("note.added")]
    table.play('amend 6 "damage Alice 2"')
    assert notes(table.campaign, "Alice") == []
    assert [event for _, event in table.campaign.events("note.added")] == before != []


def test_a_note_that_corrects_an_entry_follows_it(given):
    table = given(SLIP + 'note "It was 2" --corrects 4\namend 3 --drop')
    (found,) = table.campaign.events("entry.corrected")
    assert found[1].entry == table.campaign.entry(found[0]).command.corrects == 7


@pytest.mark.parametrize(
    "disputed", ['amend 3 "damage Al 9"', "amend 3 --drop", "rewind --to 2 --keep-notes"]
)
def test_a_ruling_against_an_amendment_or_a_rewind_brings_the_old_line_back(given, disputed):
    table = given(f'{SLIP}note Ouch\n{disputed}\ndispute No --entry 6\nruling 1 "Agreed" --rewind')
    assert table.status().characters["Al"].health == 26
    assert table.campaign.is_live(5)


def test_a_boost_is_not_lost_when_its_action_would_be_settled_sooner(given):
    table = given(DEBATE + "boost Oda 9s\napply")
    assert "Oda's action would be settled already" in table.refuses(NOW_A_CONTEST)


def test_the_bare_steps_of_an_action_that_is_settled_sooner_are_left_out(given):
    events = given(DEBATE + "apply").when(NOW_A_CONTEST)
    amended = next(event for event in events if isinstance(event, EntryAmended))
    assert amended.left_out == dict.fromkeys((10, 11), "its action is already settled")


@pytest.mark.parametrize("change", [{"drop": True}, {"command": {"type": "note", "text": "Rats"}}])
def test_mending_a_note_does_not_play_old_rounds_again_by_todays_rules(change):
    """In this journal of the first release, dead rats bite and two opposed actions both win."""
    export = Path(__file__).parents[1] / "journals" / "format-1-earlier-rules.jsonl"
    with Store("old.journal", create=True) as store:
        campaign = store.import_file(export)
        played = [entry.events for entry in campaign.entries()][2:]
        before = campaign.status().characters
        campaign.do({"type": "amend", "entry": 2} | change)
        assert [entry.events for entry in campaign.entries()][-len(played) :] == played
        assert campaign.status().characters == before
        assert campaign.verify().entries == len(campaign)


def test_names_of_an_earlier_release_are_kept_though_they_are_refused_today():
    export = Path(__file__).parents[1] / "journals" / "format-1-earlier-rules.jsonl"
    with Store("old.journal", create=True) as store:
        campaign = store.import_file(export)
        names = [member.name for member in campaign.status().roster]
        stronger = {"name": "Ada", "abilities": {"melee": 3, "toughness": 7}, "effort": 2}
        campaign.do({"type": "amend", "entry": 4, "command": {"type": "character.add"} | stronger})
        assert [member.name for member in campaign.status().roster] == names
        renamed = {"type": "rename", "name": "Bo", "to": "Ed\u200b"}
        with pytest.raises(Refused, match="invisible character"):
            campaign.do({"type": "amend", "entry": len(campaign), "command": renamed})
