"""What it costs to keep the foes of years on the roster."""

from functools import partial
from itertools import cycle

from journal import Campaign, Store
from tests.benchmarks.campaigns import apart
from tests.benchmarks.measuring import Figure, side_by_side, whole_process

_FOES = (600, 60)


def measure(campaigns):
    paths = [campaigns.new_path() for _ in _FOES]
    for path, foes in zip(paths, _FOES, strict=True):
        apart(_fight, path, foes)
    for name, words, most, times in (
        ("`recap --all`", ["recap", "--all"], 11, 5),
        ("`status`", ["status"], 1.25, 15),
        ("a move", ["damage", "Hero", 1], 1.25, 15),
    ):
        works = (partial(whole_process, *words, "-j", path) for path in paths)
        what = f"{name} with 600 retired foes, against 60"
        yield Figure(what, *side_by_side(*works, times=times), most)
    with Store(paths[0]) as many, Store(paths[1]) as few:
        for name, work in (("`status`", _status), ("a move", _blows)):
            works = (work(store.campaign()) for store in (many, few))
            yield Figure(f"{name}, in process", *side_by_side(*works, times=400), 1.25)


def _status(campaign):
    return partial(Campaign.status, campaign)


def _blows(campaign):
    blows = cycle({"type": kind, "name": "Hero", "amount": 3} for kind in ("heal", "damage"))
    return lambda: campaign.do(next(blows))


def _fight(path, foes):
    """Each foe has a scene and a round, and there are ten to a session."""

    def play(campaign):
        abilities = {"melee": 3, "toughness": 30}
        for name in ("Hero", "Ada", "Bo", "Cy"):
            campaign.do({"type": "character.add", "name": name, "abilities": abilities})
        for number in range(foes):
            foe = f"Foe {number}"
            if number % 10 == 0:
                campaign.do({"type": "session.start"})
            campaign.do({"type": "character.add", "name": foe, "abilities": abilities, "npc": True})
            campaign.do({"type": "scene", "title": f"Fight {number}"})
            campaign.do({"type": "deal"})
            cards = campaign.status().characters["Hero"].hand[:2]
            campaign.do(
                {"type": "assign", "name": "Hero", "ability": "melee", "cards": cards, "at": foe}
            )
            while (table := campaign.status()).in_round:
                campaign.do({"type": table.due})
            campaign.do({"type": "retire", "name": foe})

    with Store(path, create=True) as store:
        store.create("Years", seed=1).batch(play)
