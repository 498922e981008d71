def order(table):
    return [(action.actor, action.result) for action in table.status().queue]


def test_most_cards_go_first_then_destiny_then_result_then_the_first_declared(dealt):
    table = dealt("character set Cy --destiny 6", Ada="1s 2s 7s", Bo="7c 9c 10c", Cy="1w")
    table.play("""
        defend Bo dodge 10c
        assign Bo craft 7c
        assign Ada craft 7s
        assign Bo craft 9c
        assign Cy craft 1w
        assign Ada melee 1s 2s
    """)
    assert order(table) == [("Ada", 3), ("Cy", 1), ("Bo", 9), ("Bo", 7), ("Ada", 7)]


def test_the_order_is_worked_out_again_after_every_change(dealt):
    table = dealt(Ada="1s 2s 3s", Bo="7c 2c", Cy="9w")
    table.play("assign Ada craft 1s 2s 3s\nassign Bo craft 7c 2c\nassign Cy craft 9w")
    table.play("resolve --vs 1")
    assert order(table) == [("Bo", 9), ("Cy", 9)]
    table.play("defend Bo dodge 2c")
    assert order(table) == [("Cy", 9), ("Bo", 7)]


def test_minions_actions_count_as_having_no_cards(dealt):
    table = dealt("minions add Ogre --destiny 9 --result 50 --health 5", Ada="1s")
    table.play("act Ogre --at Ada\nassign Ada craft 1s")
    assert order(table) == [("Ada", 1), ("Ogre", 50)]


def test_picks_raise_the_result_but_not_the_count_of_cards(dealt):
    table = dealt(Ada="9s", Bo="9c 8c", Cy="1w 2w")
    table.play("assign Ada magic 9s\nassist Bo Ada 9c 8c\nassign Cy craft 1w 2w")
    assert order(table) == [("Cy", 3), ("Ada", 18)]
