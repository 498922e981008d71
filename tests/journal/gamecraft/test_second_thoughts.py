"""Undoing and amending Gamecraft's play."""

PLAY = (
    "attack Ana melee --at Bram --spend power=1",
    "defend Bram athletics --spend finesse=2",
    "roll 4 1",
    "inflict hard",
    "wound Bram athletics=3 --overflow power=1",
    "overrule Bram melee=3 --reason arm",
    "end-round",
    "heal Bram",
    "refresh",
    "concede Bram",
)


def standing(table):
    status = table.status()
    return status.characters, status.exchange, status.overrulable, status.round, status.in_round


def test_undo_takes_back_each_step_exactly(table):
    before = []
    for line in PLAY:
        before.append(standing(table))
        table.play(line)
    for expected in reversed(before):
        table.play("undo")
        assert standing(table) == expected


def test_a_player_can_undo_their_own_step_but_not_the_roll(table, pools):
    table.play(f"{PLAY[0]} --as Ana\nundo --as Ana")
    assert (table.status().exchange, pools("Ana")["power"]) == (None, (3, 3))
    table.play("\n".join(PLAY[:3]))
    table.refuses("undo --as Ana")


def test_an_amendment_decides_what_followed_again(table, skill, pools):
    entries = table.play("\n".join(PLAY[:5]))
    table.play(f"amend {entries[3]} 'inflict soft'")
    table.play(f"amend {entries[1]} 'defend Bram melee --spend finesse=1'")
    assert (skill("Bram", "athletics").soft, skill("Bram", "athletics").hard) == (3, 0)
    assert pools("Bram") == {"finesse": (2, 3), "power": (1, 1)}


def test_an_amendment_is_refused_when_the_wound_would_not_add_up(table):
    entries = table.play("\n".join(PLAY[:5]))
    assert f"Entry {entries[4]} " in table.refuses(f"amend {entries[2]} 'roll 5 1'", "C10")
