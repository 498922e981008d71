import pytest

from journal import Unusable
from journal.rules.shared.events import EntryCorrected

FIGHT = """
    init Amend
    character add Ida --physical --effort 2 melee=2 toughness=2 willpower=1   # 2
    character add Bo --physical --effort 1 toughness=6 willpower=1            # 3
    weapon Ida axe --bonus 1                                                  # 4
    deal Ida 5s 4s                                                            # 5
    deal Bo 1c                                                                # 6
    assign Ida melee 5s 4s --at Bo --with axe --as Ida                        # 7
    resolve --apply                                                           # 8
    end-round                                                                 # 9
"""
SHARPER = 'amend 4 "weapon Ida axe --bonus 4"'


def health(table):
    return table.status().characters["Bo"].health


def test_later_commands_are_decided_again_and_the_old_line_can_be_had_back(given, location):
    table = given(FIGHT, location)
    table.play(SHARPER)
    assert health(table) == 15
    assert [entry.header.amends for entry in table.campaign.entries()] == [0, 0, 0, *range(4, 10)]
    table.play("rewind --to 9")
    assert health(table) == 18
    assert table.campaign.verify().entries == 17


def test_ids_and_givers_survive_amendment_upon_amendment(given):
    table = given(FIGHT)
    givers = [entry.header.by for entry in table.campaign.entries()]
    for effort in (3, 4):
        second = list(table.campaign.entries())[1].seq
        table.play(f'amend {second} "character add Ida --physical --effort 2 melee={effort}"')
        assert (table.id("Ida"), table.id("Bo")) == ("c2", "c3")
        assert [entry.header.by for entry in table.campaign.entries()] == givers
    assert givers[6].characters == ("c2",)


@pytest.mark.parametrize("line", ["amend 4 --drop", 'amend 5 "deal Ida 5s 3s"'])
def test_an_amendment_that_breaks_a_later_command_names_it_and_records_nothing(given, line):
    table = given(FIGHT)
    assert "Entry 7 (assign)" in table.refuses(line)
    table.play(SHARPER)
    assert (health(table), table.campaign.verify().entries) == (15, 16)


def test_a_dropped_command_is_left_out(given):
    table = given(FIGHT + "damage Bo 3\ndamage Bo 1\namend 10 --drop")
    assert health(table) == 17


def test_only_play_on_the_live_line_can_be_amended_and_only_by_play(given):
    table = given(FIGHT + "note slip\nundo\ndispute no")
    for seq in (1, 10, 11, 12):
        assert "not a move on the live line" in table.refuses(f"amend {seq} --drop")
    assert "not a move in the game" in table.refuses("amend 4 undo")
    assert "--drop" in table.refuses("amend 4", error=Unusable)
    assert "--drop" in table.refuses('amend 4 "note x" --drop', error=Unusable)


def test_amended_play_is_filed_under_its_own_session(given):
    table = given(FIGHT + "session end\nsession start\nnote later\n" + SHARPER)

    def filed(session):
        play = [e.header for e in table.campaign.session_entries(session) if e.header.is_play]
        return [header.amends or header.seq for header in play]

    assert (filed(1), filed(2)) == (list(range(1, 10)), [12])


def test_amending_a_round_between_sessions_starts_no_session(given):
    table = given(FIGHT + "session end\n" + SHARPER)
    assert list(table.campaign.session_titles()) == [1]


def test_a_replacement_keeps_its_cards_secret(given):
    table = given(FIGHT + 'deal Ida 2s 3s\namend 10 "deal Ida 2s tower"')
    assert b"tower" not in b"".join(table.campaign.seen_by("Bo").export())
    assert b"tower" in b"".join(table.campaign.seen_by("Ida").export())


def test_a_dry_run_shows_the_change_and_records_nothing(given, shell):
    table = given(FIGHT, "campaign.journal")
    done = shell(f"{SHARPER} --dry-run")
    assert "What changes:" in done.out and "15" in done.out and "rewind --to 9" in done.out
    assert (len(table.campaign), health(table)) == (9, 18)


def test_a_repeated_key_amends_once(given, shell):
    table = given(FIGHT, "campaign.journal")
    assert [shell(f"{SHARPER} --key once --json").json["seq"] for _ in range(2)] == [10, 10]
    assert len(table.campaign) == 16


@pytest.mark.parametrize("line", ["note sorry", "damage Bo 3", "heal Bo 1"])
def test_a_late_correction_names_an_earlier_entry(given, line):
    table = given(FIGHT)
    assert "no earlier entry 10" in table.refuses(f"{line} --corrects 10")
    assert EntryCorrected(8) in table.when(f"{line} --corrects 8")
