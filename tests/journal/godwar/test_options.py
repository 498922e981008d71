from journal.rules.godwar import events as e


def test_the_defaults_are_the_first_values(given):
    assert given("init T").status().options == {
        "decks": "digital",
        "pace": "manual",
        "reshuffle": "empty",
        "initiative": "action",
        "ties": "fail",
        "defense-soaks": "off",
        "offsets": "hold",
        "offset-cap": "off",
        "stability-death": "toughness",
        "suit-bonus": "0",
        "amazing-percent": "25",
        "foe-health": "hidden",
    }


def test_an_option_takes_its_own_values_between_rounds(dealt):
    table = dealt(Ada="1s")
    assert "between rounds" in table.refuses("rule ties succeed")
    table.play("end-round")
    for line in ("ties maybe", "amazing-percent 101", "suit-bonus lots", "luck on"):
        table.refuses(f"rule {line}")


def test_physical_decks_are_for_those_added_from_now_on(given):
    table = given("init T\ncharacter add Ada\nrule decks physical\ncharacter add Bo")
    assert [c.physical for c in table.status().characters.values()] == [False, True]


def test_every_deck_can_be_reshuffled_at_each_deal(dealt):
    table = dealt("rule reshuffle round", Ada="9s")
    table.play("assign Ada craft 9s\nresolve --draw 2 --apply\nend-round")
    assert [event for event in table.when("deal Ada 9s") if isinstance(event, e.DeckShuffled)] == [
        e.DeckShuffled("gm", "round"),
        e.DeckShuffled(table.id("Ada"), "round"),
    ]


def test_total_initiative_counts_all_cards_as_they_lay_when_turned_face_up(dealt):
    dealt("rule initiative total", Ada="1s 2s 3s", Bo="9c 8c 7c 6c").play("""
        assign Bo craft 9c 8c --vs 1
        assign Ada craft 1s --vs 1
        assign Ada craft 2s --vs 1
        defend Ada dodge 3s
        resolve --apply
        defend Bo dodge 7c 6c
        expect queue.0.actor Ada
    """)


def test_a_tie_can_be_a_basic_success(dealt):
    dealt("rule ties succeed", Ada="5s", Bo="5c").play("""
        assign Ada melee 5s --at Bo
        defend Bo dodge 5c
        resolve
        expect announced.tier basic
        apply
        expect characters.Bo.health 14
    """)


def test_a_defense_can_soak_damage_too(dealt):
    table = dealt("rule defense-soaks on", Ada="9s", Bo="3c")
    table.play("assign Ada melee 9s --at Bo\ndefend Bo dodge 3c\nresolve --apply")
    assert table.status().characters["Bo"].health == 18 - (4 + 6 - 3)


def test_offsets_can_heal_for_good_up_to_the_maximum(dealt):
    dealt("rule offsets heal", Ada="10s 10c").play("""
        damage Ada 18
        offset Ada 10s 10c
        expect characters.Ada.health 18
        expect characters.Ada.offset.health 0
        end-round
        expect characters.Ada.health 18
    """)


def test_a_rating_can_cap_the_cards_on_offset(dealt):
    table = dealt("rule offset-cap on", Ada="1s 2s 3s 4s")
    table.play("damage Ada 23")
    table.refuses("offset Ada 1s 2s 3s", rule="G21")
    table.refuses("offset Ada 1s", rule="G23")
    table.play("""
        offset Ada
        expect characters.Ada.hand '["1s", "3s"]'
        damage Ada 1
        expect characters.Ada.condition incapacitated
    """)


def test_willpower_of_at_least_one_can_set_stabilitys_threshold(given):
    given("init T\nrule stability-death willpower\ncharacter add Ada toughness=5").play("""
        damage Ada 10 --mental
        expect characters.Ada.condition downed
        damage Ada 1 --mental
        expect characters.Ada.condition dead
    """)


def test_the_suit_bonus_is_for_swords_pips_on_attacks(dealt):
    table = dealt("rule suit-bonus 2", Ada="4s ks 3c 1s 2s", Bo="")
    table.play("assign Ada melee 4s ks 3c --at Bo\nassign Ada craft 1s\ndefend Ada dodge 2s")
    assert [action.result for action in table.status().queue] == [14, 1]
    assert table.status().characters["Ada"].defense == {"dodge": 2}


def test_the_amazing_percentage_can_be_set(dealt):
    dealt("rule amazing-percent 50\ntask add Wall --vs 1 --goal 5", Ada="10s 9s").play("""
        assign Ada craft 10s 9s --task Wall --hasten
        resolve --apply
        end-round
        expect tasks.Wall.minutes 240
    """)
