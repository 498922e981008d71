"""What a recap tells, and to whom."""

import pytest

import projections
from journal import Forbidden, NotFound, Store
from journal.simulation.random_play import simulate
from projections.recaps import formats
from tests.harness import ROOT

DUEL = """
    init Duel
    rule decks physical
    character add Ada --effort 3 melee=3 dodge=2 toughness=2 willpower=1
    character add Orc --npc --effort 2 melee=2 toughness=1 willpower=1
    scene Bridge
    deal Ada 9s 8c 2p
    deal Orc 4s 3c
"""


def story(campaign, **which):
    told = projections.recap(campaign, **which)
    return " ".join(
        p.text for chapter in told.chapters for scene in chapter.scenes for p in scene.passages
    )


@pytest.fixture
def salt_road(given, monkeypatch):
    monkeypatch.chdir(ROOT / "examples")
    return given((ROOT / "examples/salt-road.play").read_text("utf-8"))


def test_a_late_defense_that_turns_a_hit_into_a_miss_is_told(given):
    table = given(DUEL)
    table.play("assign Orc melee 4s 3c --at Ada\nresolve\ndefend Ada dodge 8c\napply")
    assert "Ada turns it aside at the last moment with the Eight of Cups" in story(table.campaign)


def test_a_boost_that_saves_a_failure_is_told_and_a_needless_one_is_not(given):
    table = given(DUEL)
    table.play("assign Ada melee 2p --vs 10\nresolve\nboost Ada 9s\napply")
    assert "it takes the Nine of Swords to save the attempt" in story(table.campaign)
    table.play('amend 8 "assign Ada melee 2p --vs 1"')
    assert "Nine of Swords" not in story(table.campaign)


def test_notes_stand_in_place_and_undone_slips_do_not_appear(given):
    table = given(DUEL)
    table.play("""
        note before
        assign Ada melee 9s 8c --at Orc
        resolve --apply
        note "a slip"
        undo --reason "wrong scene"
        note after
    """)
    told = formats.text(projections.recap(table.campaign))
    assert told.index("before") < told.index("Ada kills Orc") < told.index("after")
    assert "slip" not in told
    assert "wrong scene" not in told


def test_the_record_has_rulings_corrections_overrides_and_rewinds_past_seen_cards(given):
    table = given(DUEL)
    table.play("""
        assign Ada melee 9s --at Orc
        resolve
        undo --reason "too soon"
        defend Ada stealth 8c --force --reason darkness
        heal Ada 1 --corrects 3
        amend 3 "character add Ada --effort 3 melee=3 toughness=3" --reason misread
        dispute "Was it dark?"
        ruling 1 "It was"
        dispute "Still unsure"
    """)
    assert "darkness" not in " ".join(projections.recap(table.campaign).record)  # it is face down
    told = projections.recap(table.campaign, secrets=True)
    for words in (
        "undone, after cards or dice had been seen: too soon",
        "cap: darkness",
        f"Entry {table.campaign.stand_in(3)} was corrected",
        "amended: misread",
        "settled: It was",
    ):
        assert sum(words in line for line in told.record) == 1, told.record
    assert told.standing[-1] == "Dispute 2 is still open: Still unsure."
    assert told.receipt == table.campaign.receipt()


def test_a_recap_is_safe_for_players_unless_it_is_asked_for_secrets(salt_road):
    def holds(campaign, **more):
        page = formats.rendered(projections.recap(campaign, all=True, **more), "html")
        return ["missing pilgrims" in page, "ink is fresh" in page]

    gm = salt_road.campaign
    assert holds(gm) == holds(gm.seen_by("Pim")) == [False, False]
    assert holds(gm.seen_by("Ysolde")) == [False, True]
    assert holds(gm, secrets=True) == [True, True]
    charted = [
        [list(chart.series) for chart in projections.recap(gm, secrets=secrets).chapters[0].charts]
        for secrets in (False, True)
    ]
    assert ["The Salt Bishop" in str(charts) for charts in charted] == [False, True]
    with pytest.raises(Forbidden):
        projections.recap(gm.seen_by("Pim"), secrets=True)


def test_odds_come_from_a_full_deck_unless_the_deck_is_the_readers(salt_road):
    assert "70 chances in 78" in projections.recap(salt_road.campaign).standing[0]
    odds = salt_road.status("Pim").characters["Pim"].countdown
    assert odds.of < 78
    assert (
        f"{odds.good} chances in {odds.of}"
        in projections.recap(salt_road.campaign.seen_by("Pim")).standing[0]
    )


def test_each_characters_evening_adds_up(given):
    table = given(DUEL)
    table.play("""
        assign Ada melee 2p --at Orc
        assign Ada melee 9s --vs 12
        resolve --apply
        resolve --apply
    """)
    tally = {"damage_dealt": 5, "damage_taken": 0, "successes": 1, "actions": 2, "best_margin": 2}
    average = (4 * 55 + 38 * 5) / 78
    face_up, whole_hand = (
        projections.recap(table.campaign, secrets=s).characters["Ada"] for s in (False, True)
    )
    assert face_up == tally | {"cards": 2, "luck": round(11 / 2 - average, 2)}
    assert whole_hand == tally | {"cards": 3, "luck": round(19 / 3 - average, 2)}


def test_sessions_are_told_alone_since_one_or_all(salt_road):
    campaign = salt_road.campaign

    def sessions(**which):
        return [chapter.session for chapter in projections.recap(campaign, **which).chapters]

    assert [sessions(), sessions(session=1), sessions(since=2), sessions(all=True)] == [
        [3],
        [1],
        [2, 3],
        [1, 2, 3],
    ]
    assert "Pim is incapacitated" not in str(projections.recap(campaign, session=2).standing)
    with pytest.raises(NotFound):
        sessions(session=4)


def test_a_note_just_after_the_end_closes_that_evening_and_not_the_next(given):
    table = given(DUEL + "end-round\nsession end\nnote 'a letter arrives'")
    table.play("note 'it is forged' --secret")
    assert story(table.campaign).endswith("a letter arrives")
    assert "it is forged" in projections.previously(table.campaign, secrets=True).text
    table.play("deal")
    assert story(table.campaign, session=1).endswith("a letter arrives")
    assert "letter" not in story(table.campaign, session=2)


@pytest.mark.parametrize("system", ["godwar", "gamecraft"])
def test_an_evening_with_nothing_in_it_still_reads(given, system):
    campaign = given(f"init Nothing --system {system}").campaign
    assert story(campaign) == "A quiet evening: nothing was played into the journal."
    for format in ("text", "md", "html", "discord"):
        assert campaign.receipt() in formats.rendered(projections.recap(campaign), format)


@pytest.mark.parametrize("system", ["godwar", "gamecraft"])
@pytest.mark.slow
def test_any_play_gives_the_same_well_formed_recap_every_time(tmp_path, system):
    faults = (
        *("None", "someone", " ,", "..", ",.", ",,", "  "),
        *(" 1 marks", "one rounds", "one cards", "two round "),
    )
    second_words = set()
    for seed in range(10):  # one campaign may happen to have little variety
        with Store(tmp_path / f"{seed}.journal", create=True) as store:
            campaign = simulate(store, system, rounds=120, seed=seed)
            told = story(campaign, all=True)
            again = projections.recap(store.campaign(), all=True)
            assert again == projections.recap(campaign, all=True)
        assert [fault for fault in faults if fault in told] == []
        second_words |= {sentence.split()[1] for sentence in told.split(". ") if " " in sentence}
        if len(second_words) > 12:
            break
    assert len(second_words) > 12


def test_the_record_tells_a_table_option_in_words(given):
    table = given(f"{DUEL}\nend-round\nrule foe-health bands\nrule suit-bonus 2")
    told = formats.rendered(projections.recap(table.campaign), "md")
    assert "Players see whether a foe is unhurt, hurt or badly hurt." in told
    assert "Bonus for Swords: 2." in told
    assert "foe-health" not in told
