"""What a player can learn by trying commands does not depend on what is secret from them."""

from random import Random

import pytest

from journal import JournalError
from tests.properties.test_moves import gamecraft_guesses, godwar_guesses

GUESSES = {"godwar": godwar_guesses, "gamecraft": gamecraft_guesses}


def answer(view, command):
    """A refusal in full, or the events that the player would be shown, less the entry's number."""
    with view.trial():
        try:
            entry = view.do(command)
        except JournalError as error:
            return "refused", (error.message, error.hint, error.rule, error.field, error.remedies)
        return "accepted", repr(entry.events).replace(f"={entry.seq},", "=N,")


@pytest.mark.parametrize("seed", range(2))
def test_an_entry_that_a_player_cannot_see_changes_no_answer_to_their_commands(
    player, system, seed
):
    playing, random, compared = player(system, seed), Random(seed), 0
    campaign = playing.campaign
    views = [campaign.seen_by(member.name) for member in campaign.status().roster[:2]]

    def play(_):
        nonlocal compared
        for _ in range(6000):
            seq = playing.step().seq
            for view in views:
                entry, table = view.entry(seq), view.status()
                names = [n for n, one in table.characters.items() if view.viewer.plays(one.id)]
                if not entry.header.is_play or entry.events or not names:
                    continue
                guesses = [{"name": names[0]} | g for g in GUESSES[system](table, names[0], random)]
                guesses += [{"type": "note", "text": "?", "to": name} for name in ("Sh", "Shade")]
                commands = [{k: v for k, v in guess.items() if v is not None} for guess in guesses]
                after = [answer(view, command) for command in commands]
                with campaign.trial():
                    campaign.undo()
                    before = [answer(view, command) for command in commands]
                for command, was, now in zip(commands, before, after, strict=True):
                    # An assist that is accepted is recorded, and the lead sees it: that is no probe.
                    if command["type"] != "assist" or "accepted" not in (was[0], now[0]):
                        assert now == was, command
                compared += 1
            if compared > (120 if system == "godwar" else 30):
                return
        raise AssertionError("too few secrets came up")

    campaign.batch(play)


PLANS = """
    init Plans
    rule decks physical
    character add Ada stealth=3 melee=1 --effort 2
    character add Bob stealth=1 melee=3 --effort 2
    deal Ada 2s 3s
    deal Bob 4s 5s
"""


@pytest.mark.parametrize("plan", ["assign Bob stealth 4s --vs 5", "assign Bob melee 4s --vs 5"])
def test_a_refused_assist_does_not_tell_the_leads_plan(given, plan):
    line = "assist Ada Bob 2s 3s --as Ada"
    assert given(PLANS + plan).refuses(line) == given(PLANS + "note x --secret").refuses(line)


def test_the_gm_is_told_why_an_assist_is_refused(given):
    table = given(PLANS + "assign Bob stealth 4s --vs 5")
    assert "Ada is better at Stealth than Bob" in table.refuses("assist Ada Bob 2s")


OFF_STAGE = {
    "rest": """init Away
        character add Ada toughness=2
        character add Malvo --npc toughness=2
        damage Malvo 12""",
    "refresh": """init Away --system gamecraft
        character add Ada melee=1 --pool finesse=2
        character add Malvo --npc melee=1 --pool finesse=1
        attack Malvo melee --at Ada --spend finesse=1
        defend Ada melee
        roll 0 1
        end-round""",
}


@pytest.mark.parametrize("whom", ["", "Malvo"])
@pytest.mark.parametrize("verb", OFF_STAGE)
def test_players_learn_of_an_off_stage_foes_recovery_only_when_they_meet(given, verb, whom):
    table = given(OFF_STAGE[verb] + "\nleave Malvo")

    def condition(viewer):
        return table.status(viewer).characters["Malvo"].condition

    down = condition("Ada")
    (seq,) = table.play(f"{verb} {whom}")
    seen = table.campaign.seen_by("Ada").entry(seq)
    assert "c3" not in repr(seen.events) and "Malvo" not in repr(seen.command)
    assert condition("Ada") == down != condition("gm")
    table.play("join Malvo")
    assert condition("Ada") == condition("gm") != down
