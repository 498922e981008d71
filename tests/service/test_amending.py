"""Any line of the log can be amended: its move opens filled in."""

import pytest

from cli.demo import play_example
from journal import SYSTEMS, Refused, Store
from journal.simulation.random_play import Player
from projections.wording.spelling import as_json
from service.forms import commands
from tests.harness import SCRIPTS
from tests.service.forms import Page
from tests.serving import FIGHT


def amend(campaign, seq):
    return Page(campaign, f"do=amend&entry={seq}", "rules")


def outcome(campaign, seq, command):
    with campaign.trial():
        campaign.do({"type": "amend", "entry": seq, "command": command})
        return campaign.entry(campaign.stand_in(seq)).events, campaign.status()


def fault_in_amending(campaign, seq):
    """What goes wrong when the entry's form is sent unchanged, if anything."""
    meant = as_json(campaign.as_meant(seq))
    page = amend(campaign, seq)
    try:
        assert page.button("Amend it"), page.front.text
        press = page.sends("Amend it")
        sent = commands.filled(campaign.system, press.commands[0], press.fields)["command"]
        if sent != meant:
            got, wanted = (outcome(campaign, seq, each) for each in (sent, meant))
            if got != wanted:
                return f"{meant} is sent as {sent}: {got[0]} in place of {wanted[0]}"
    except (AssertionError, Refused) as error:
        return f"{meant}: {error}"
    return None


def check_every_line(campaign):
    live = [entry.seq for entry in campaign.line(campaign.status().head) if entry.header.parent]
    assert live
    faults = [fault for seq in live if (fault := fault_in_amending(campaign, seq))]
    assert not faults, "\n".join(faults)


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "amending.journal", create=True) as opened:
        yield opened


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_every_line_of_a_script_opens_as_it_was_meant(shell, script):
    assert shell("run -j amending.journal", script).code == 0
    with Store("amending.journal") as store:
        for each in store.campaigns():
            check_every_line(store.campaign(each.name))


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_line_of_an_example_campaign_opens_as_it_was_meant(store, system):
    check_every_line(play_example(store, system, "key"))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.slow
def test_every_line_of_random_play_opens_as_it_was_meant(store, system, seed):
    """Each is checked while it is the latest, so that nothing has to be replayed after it."""
    campaign, faults = store.create("Random", system, seed=seed), []
    player = Player(campaign, seed)

    def play(_):
        player.open()
        check_every_line(campaign)
        for _ in range(150):
            entry = player.step()
            if entry.header.parent and campaign.is_live(entry.seq):
                faults.append(fault_in_amending(campaign, entry.seq))

    campaign.batch(play)
    assert not any(faults), "\n".join(filter(None, faults))


ROUND = f"""{FIGHT}
    deal --only Gunther --only Malvo
    deal Gunther 9s 7c 6w 4p 2s
    deal Malvo 10s 8c 5w
"""


RARE = {
    "godwar": f"""{FIGHT}
        character set Gunther --effort 8 --specialty melee:Duels magic=1
        team Friends Gunther Ysolde --teamwork 2
        minions add Rats --count 3 --destiny 1 --result 4 --health 2
        minions set Rats --armor 1
        task add Ritual --vs easy --goal 40 --round-time 90m
        task set Ritual --goal 30
        deal Gunther 9s qs tower 4p 2s 3s 5s 8p
        deal Ysolde 9s 4w 5w 1p qs
        deal Malvo 10s 8c 5w
        lend Ysolde Gunther 9s
        assign Gunther melee 9s qs tower --at Rats/2 --with sword --specialty Duels
        assign Gunther melee 2s --at Malvo --specialty Duels --resist toughness
        power Gunther qs --facet "a feint"
        power Gunther tower --value 9
        sustain Gunther Ward 3s
        sustain Gunther Light 5s
        release Gunther Light
        assign Malvo ranged 10s --at Gunther --force --reason "a knife"
        assign Ysolde magic 4w --task Ritual --hasten
        act Rats --count 1 --vs 4
        withdraw Rats
        act Rats --at Ysolde --mental --count 2
        resolve
        apply --damage 1 --reason "a graze"
        damage Rats/3 2
        heal Rats/3 1 --revive --reason "only stunned"
        shuffle gm
        note "It was the other arm." --to Gunther --corrects 3
    """,
    "gamecraft": """init Duel --system gamecraft
        rule dice house
        character add Ana melee=4 sailing=2 --pool finesse=3 --pool power=3
        character add Bram athletics=2 melee=1 --pool finesse=3 --pool power=2
        character set Ana juggling=1 --pool luck=2
        weapon Ana sabre --bonus 1
        attack Ana sail --at Bram --with sab --spend pow=1 --because "a boom"
        defend Bram athletics
        roll 3 0 --inflict soft
        wound Bram athletics=4 --overflow power=2
        heal Bram --soft
        heal Bram
        refresh Ana
        attack Ana melee --at Bram
        defend Bram athletics
        roll
    """,
}


@pytest.mark.parametrize("system", SYSTEMS)
def test_rare_choices_open_as_they_were_meant(given, system):
    check_every_line(given(RARE[system]).campaign)


def test_a_mended_sheet_is_not_overwritten_by_a_later_edit(given):
    table = given("init Edits\ncharacter add Ada melee=1 dodge=1")
    added = len(table.campaign)
    Page(table.campaign).do("Edit: Ada", {"Dodge": 3}, "Save")
    amend(table.campaign, added).do({"Melee": 4}, "Amend it")
    assert table.status().characters["Ada"].sheet.abilities == {"melee": 4, "dodge": 3}


def test_another_card_on_a_defense_changes_the_wound_and_keeps_what_followed(given):
    table = given(f"{ROUND}assign Malvo melee 10s 8c --at Gunther")
    [seq] = table.play("defend Gunther dodge 2s")
    table.play('resolve\napply\nend-round\nnote "He limps on."')
    before = table.status().characters["Gunther"].health
    page = amend(table.campaign, seq).tap("the Nine of Swords")
    assert f"Gunther: health {before}/29 → {before + 9}/29" in page.preview
    page.do("Amend it")
    assert table.status().characters["Gunther"].health == before + 9
    assert not table.status().in_round
    assert "He limps on." in Page(table.campaign).html


def test_another_amount_and_target_of_damage_keep_the_later_healing(given):
    table = given(f"{FIGHT}damage Ysolde 3")
    [seq] = table.play("damage Gunther 12")
    table.play("heal Ysolde 2")
    amend(table.campaign, seq).do({"How much": 5, "Who": "Ysolde"}, "Amend it")
    cast = table.status().characters
    assert [cast[n].max_health - cast[n].health for n in ("Gunther", "Ysolde")] == [0, 6]


def test_a_amend_that_later_play_cannot_follow_is_held_back(given):
    table = given(ROUND)
    seq = len(table.campaign)
    table.play("assign Malvo melee 10s --at Gunther")
    page = amend(table.campaign, seq).tap("the Ten of Swords", "the Two of Cups")
    assert "would no longer hold" in page.preview
    assert not page.can_press("Amend it")
