"""What a Gamecraft table reads in the terminal."""

FIGHT = """
    attack Ana melee --at Bram
    defend Bram athletics --spend finesse=1
    roll 3 0
    inflict penalty athletics=2
    attack Ana melee --at Bram --with sabre
"""
WOUND = f"""{FIGHT}
    defend Bram melee
    roll 3 0 --inflict hard
    wound Bram melee=4 athletics=1 --overflow finesse=1
"""


def test_each_side_is_told_what_to_roll_and_why(table, shell):
    table.play(FIGHT)
    told = "Bram rolls Athletics 2, with 3 penalty dice: 2 inflicted, 1 for a second defense."
    assert told in shell("defend Bram athletics").out
    assert shell("status").out.splitlines()[-4:] == [
        "Ana attacks Bram with Melee (sabre).",
        "Ana rolls Melee 4, with no extra dice.",
        told,
        "Waiting for the marks of Ana and Bram: `roll N N`.",
    ]


def test_health_shows_ranks_damage_penalty_dice_and_pools(table, shell, monkeypatch):
    monkeypatch.setenv("COLUMNS", "100")
    table.play(WOUND)
    assert [" ".join(line.split()) for line in shell("health").out.splitlines()] == [
        "Pools Skills",
        "Ana Finesse 3/3 Influence 3, Melee 4",
        "Power 3/3 sabre +2 from degree 3",
        "Bram Finesse 1/2, 1 lost Athletics 2: 1 hard, 2 inflicted; 3 penalty dice",
        "Power 1/1 Melee 3: 4 hard, zeroed; 3 penalty dice",
        "2 defenses made",
        "Athos (NPC) Finesse 2/2 Melee 2, Poisons 1",
    ]


def test_no_screen_shows_a_player_a_secret_sheet(table, shell):
    table.play("attack Ana melee --at Athos\ndefend Athos melee\nroll 2 0 --inflict hard")
    table.play("wound Athos poisons=2")
    for line in ["status", "health", "log --all", "recap", "health --json"]:
        out = shell(f"{line} --as Ana").out
        assert "Athos" in out
        assert "poisons" not in out.lower()


def test_the_house_roller_is_labelled_wherever_its_dice_show(table, shell):
    table.play("rule dice house\nattack Ana melee --at Athos\ndefend Athos melee")
    for line in ("roll", "log --as table", f"explain {len(table.campaign) + 1}"):
        assert shell(line).out.count("House roller (our rule, not Gamecraft's)") == 2
    if table.status().exchange:
        table.play(f"inflict penalty melee={table.status().exchange.penalty}")
    assert "with dice from the house roller" in " ".join(shell("recap").out.split())
    assert shell("rewind --to 8").out.count("(house roller)") == 2


def test_a_skill_with_an_apostrophe_is_shown_as_a_title(table, shell):
    assert "Hunter's Lore 0 → 2" in shell('character set Ana "hunter\'s lore=2"').out


def test_no_attack_is_asked_for_when_only_one_is_left_to_fight(table, shell):
    table.play("scene Duel Ana Bram\nattack Ana melee --at Bram\ndefend Bram melee\nroll 0 0")
    said = shell("concede Bram").out
    assert said.endswith("Only Ana is left in the fight. Next: `end-round`.\n")
    assert shell("end-round").out.endswith("A fight needs two. Next: `join` or a new `scene`.\n")


def test_the_recap_says_where_everyone_stands(table, shell):
    table.play(WOUND)
    assert (
        "Bram is hurt in Athletics (1 hard, 2 inflicted) and Melee (4 hard, zeroed), "
        "with 1 of 2 Finesse left. - Ana is unhurt."
    ) in " ".join(shell("recap").out.split())


def test_the_demo_fights_to_a_finish(shell):
    done = shell("demo --system gamecraft")
    assert (done.code, "Bram is disabled: every pool is empty." in done.out) == (0, True)
