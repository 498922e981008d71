"""The forecast, against odds that can be worked out exactly."""

from itertools import combinations
from random import Random

import pytest
from msgspec import structs

from journal import Forbidden, Refused, Store, Unusable
from journal.rules.godwar.cards import DECK, plain_value
from journal.simulation import batches
from journal.simulation.forecasting import margin_of_error, prepare
from journal.simulation.godwar.card_play import STYLES
from journal.simulation.godwar.runs import Run
from journal.simulation.random_play import simulate
from journal.simulation.trials import Question
from projections import forecast
from projections.forecast_report import percent, report
from tests.harness import ROOT

# Ada's one card goes first. Unless it beats 6, the ogre kills her.
ONE_BLOW = """
    init T
    character add Ada --destiny 1 melee=1 toughness=1
    minions add Ogre --destiny 1 --result 90 --health 1 --defense 6
"""
TWINS = """
    init T --seed 1
    character add Ada melee=3 dodge=2 toughness=3
    character add Bel --npc melee=3 dodge=2 toughness=3
"""


def near(share, runs):
    return pytest.approx(share, abs=3.5 * (share * (1 - share) / runs) ** 0.5)


def test_one_blow_wins_on_a_seven_to_ten(given):
    campaign = given(ONE_BLOW).campaign
    answer = forecast(campaign, runs=1200, seed=1, rules={"ties": "succeed"}, cores=1)
    now = answer["present"]
    assert now["win"] == near(16 / 78, 1200)
    assert answer["win"] == near(20 / 78, 1200)
    assert answer["win"] - now["win"] == near(4 / 78, 1200)  # the same shuffles, but for the sixes
    assert now["characters"] == {"Ada": {"down": now["loss"], "dead": now["loss"]}}
    assert now["minions"] == {"Ogre": {"out": now["win"]}}
    assert (now["rounds"]["median"], now["undecided"]) == (1, 0)


@pytest.mark.parametrize("question", [Question(), Question(task="Lock", using=("melee",))])
def test_the_high_priestess_counts_five(given, question):
    """Her 15 would win either at once. It needs a woman or a mystery, and an ogre is neither."""
    table = given(ONE_BLOW + "task add Lock --vs 6 --goal 1")
    trial = prepare(table.campaign, question, seed=1).trials[0]

    def ending_with(card):
        run = Run(trial, 0)
        deck = run.state.fighters[trial.heroes[0]].deck
        deck.pile, deck.ordered = sorted(deck.pile, key=lambda other: other != card), True
        return run.play().ending

    assert ending_with("priestess") == ending_with("5c") != ending_with("7c")


def test_house_arcana_count_in_their_own_abilities_only(given):
    table = given(ONE_BLOW)
    for card in DECK[59:69]:
        table.play(f"arcana set {card} Sharp --value 9 --on melee")
    for card in DECK[69:]:
        table.play(f"arcana set {card} Wise --value 9 --on magic")
    assert forecast(table.campaign, runs=800, seed=1, cores=1)["win"] == near(26 / 78, 800)


def test_a_late_defense_stops_a_blow(given):
    """The ogre's 6 kills, so Ada lives through a round only by dodging with a 6 or more."""
    table = given("""
        init T
        character add Ada --destiny 1 dodge=1 toughness=1
        minions add Ogre --destiny 1 --result 6 --health 1 --damage 90
    """)
    answer = forecast(table.campaign, runs=800, seed=1, cores=1)
    assert answer["rounds"]["shares"]["1"] == near(58 / 78, 800)


def test_an_offset_keeps_the_wounded_up_for_their_blow(given):
    """At 0 health Ada offsets with her lower card, and strikes with the higher."""
    table = given(ONE_BLOW + "character set Ada --destiny 2\ndamage Ada 7")
    answer = forecast(table.campaign, runs=600, seed=1, cores=1)
    assert answer["win"] == pytest.approx(1 - 62 / 78 * 61 / 77, abs=0.07)


def test_a_task_takes_the_better_of_two_cards(given):
    table = given("""
        init T
        character add Ada --destiny 2 craft=1 stealth=5
        task add Lock --vs 7 --goal 1 --round-time 2h
        rule ties succeed
        rule reshuffle round
    """)

    def result(hand):
        if "fool" in hand:
            return 20
        if "magician" in hand and sum(map(plain_value, hand)) < 10:
            return None  # drawn again, which comes out as any other hand does, very nearly
        return max(map(plain_value, hand))

    decisive = [r for hand in combinations(DECK, 2) if (r := result(hand)) not in (None, 7)]
    answer = forecast(table.campaign, task="lo", using=["magic", "craft"], runs=1000, seed=1)
    assert answer["complete"] == near(sum(r > 7 for r in decisive) / len(decisive), 1000)
    assert answer["complete"] + answer["failed"] == pytest.approx(1)
    assert answer["minutes"]["median"] == 120


def test_twins_win_equally_often(given):
    answer = forecast(given(TWINS).campaign, runs=600, seed=1, cores=1)
    assert answer["win"] == near(0.5, 600)
    assert answer["loss"] == near(0.5, 600)


def test_a_fight_that_nobody_can_win_is_undecided_after_fifty_rounds(given):
    table = given("init T\ncharacter add Ada --armor 99\ncharacter add Bel --npc --armor 99")
    answer = forecast(table.campaign, runs=2)
    assert (answer["undecided"], answer["rounds"]["median"]) == (1, 50)
    assert "100% are undecided" in str(report(answer, "godwar").lines)


def test_it_owes_nothing_to_the_secret_the_piles_or_real_decks_and_records_nothing(given):
    one = given(TWINS)
    other = given(TWINS.replace("--seed 1", "--seed 2"), "other.journal")
    other.play("deal\nend-round\ncharacter set Ada --physical")
    before = one.campaign.receipt(), one.status()
    assert forecast(one.campaign, runs=30, seed=3) == forecast(other.campaign, runs=30, seed=3)
    assert forecast(one.campaign, runs=30, seed=3) != forecast(one.campaign, runs=30, seed=4)
    assert (one.campaign.receipt(), one.status()) == before


def test_other_processes_give_the_same_answer(given):
    asked = prepare(given(TWINS).campaign, Question(), 95, 1, {"offsets": "heal"})
    seen = []
    assert asked.play(2, lambda *step: seen.append(step), background=True) == asked.play(1)
    assert seen[-1] == (190, 190)


@pytest.mark.parametrize("seed", range(4))
def test_the_tactics_are_never_refused_whatever_the_cast_and_options(tmp_path, given, seed):
    random = Random(seed)
    with Store(tmp_path / "campaign.journal", create=True) as store:
        simulate(store, "godwar", rounds=3, seed=seed)
    table = given("note Begin", "campaign.journal")
    if table.status().in_round:
        table.play("rewind --round " + str(table.status().round))
    table.play((ROOT / "examples/house-arcana.play").read_text("utf-8"))
    table.play("""
        character add Zed --destiny 30 melee=2 dodge=1 toughness=9 --specialty melee:axe
        weapon Zed axe --bonus 1
        character add Zog --npc --hidden --destiny 20 magic=2 dodge=2 toughness=5 willpower=9
        weapon Zog dread --mental
    """)
    options = table.campaign.options()
    rules = {option.name: random.choice(option.values) for option in options}
    cast = [name for name, one in table.status().characters.items() if one.condition != "dead"]
    cast += [name for name, group in table.status().minions.items() if group.up]
    retired = {member.name for member in table.status().roster if member.retired}
    question = Question(tuple(name for name in cast if name not in retired))
    trial = prepare(table.campaign, question, seed=seed, rules=rules).trials[0]
    trials = [structs.replace(trial, styles=(style, random.choice(STYLES))) for style in STYLES]
    assert [len(outcomes) for outcomes in batches.play_all(trials, 12, 1)] == [12] * 3


@pytest.mark.parametrize(
    ("script", "asked", "error", "words"),
    [
        ("deal", {}, Refused, "between rounds"),
        ("", {"names": "Ada"}, Refused, "no foe"),
        ("damage Bel 500", {}, Refused, "no foe"),
        ("damage Bel 500", {"names": ["Ada", "Bel"]}, Refused, "Bel is dead"),
        ("", {"runs": 0}, Unusable, "from 1 to"),
        ("", {"rules": {"ties": "maybe"}}, Refused, "maybe"),
        ("", {"using": ["craft"]}, Unusable, "only for a task"),
        ("task add Lock --vs 5 --goal 5", {"task": "Lock"}, Unusable, "abilities"),
        ("task add Lock --vs 5 --goal 5", {"task": "Lock", "using": "craft"}, Refused, "Craft"),
    ],
)
def test_a_question_that_has_no_answer_is_refused(given, script, asked, error, words):
    with pytest.raises(error, match=words):
        forecast(given(TWINS + script).campaign, **asked)


def test_it_is_the_gms_and_godwars_alone(given):
    with pytest.raises(Forbidden):
        forecast(given(TWINS).campaign.seen_by("Ada"))
    with pytest.raises(Refused, match="dice are unpublished"):
        forecast(given("init G --system gamecraft", "g.journal").campaign)


def test_nothing_is_called_certain_that_is_not():
    assert margin_of_error(0.5, 1000) == pytest.approx(0.031, abs=0.001)
    assert margin_of_error(1, 100) == pytest.approx(0.037, abs=0.001)
    assert [percent(n) for n in (0, 0.001, 0.999, 1)] == ["0%", "<1%", ">99%", "100%"]
