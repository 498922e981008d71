"""A status's `moves` agree with the deciders both ways, and tell a viewer nothing secret."""

from collections import Counter
from random import Random

import msgspec
import pytest

from journal import Refused, Unusable
from journal.log.codec import codec_for
from journal.rules.godwar.cards import DECK
from journal.rules.godwar.values import ABILITIES
from journal.simulation.gamecraft import random_play as gamecraft
from journal.simulation.godwar import random_choices as godwar
from projections.sheets.belongings import belongings_of

SEEDS = range(2)
REASON = {"reason": "the GM says so"}


def viewers(campaign):
    """The GM, two players, one who plays both, and one who plays a non-player character."""
    table = campaign.status()
    ids = [member.id for member in table.roster if member.kind == "character"]
    plays = [ids[:1], ids[1:2], ids[:2], ids[3:4]]
    viewer = type(campaign.viewer)
    return [campaign, *(campaign.seen_by(viewer(characters=tuple(each))) for each in plays)]


def during_play(playing, steps, check):
    def play(campaign):
        views = viewers(campaign)
        campaign.do(
            {"type": "seat.add", "name": "Pat", "plays": [campaign.status().roster[0].name]}
        )
        for _ in range(steps):
            playing.step()
            check(views)

    playing.campaign.batch(play)


def refusal_of(view, command):
    with view.trial():
        try:
            view.do(command)
        except (Refused, Unusable) as refusal:
            return refusal
    return None


def commands_for(move, table, random):
    """Some of the commands that a move stands for."""
    fields = {"type": move.type} | dict.fromkeys({"late"} & set(move.needs), True)
    fields |= REASON if "reason" in move.needs else {}
    match move.type:
        case "note":
            return [fields | {"text": "Psst.", "to": random.choice(move.targets)}]
        case "scene":
            return [fields | {"title": "Later", "cast": move.targets}]
        case "rule":
            return [
                fields
                | dict(zip(("option", "value"), next(iter(table.options.items())), strict=True))
            ]
        case "ready.foes":
            return [fields]
        case "give":
            name = random.choice(move.targets)
            others = [
                m.name
                for m in table.roster
                if m.kind != "task" and not m.retired and m.name != name
            ]
            thing = next(iter(belongings_of(table, name)[0]))
            return [fields | {"name": name, "thing": thing, "to": to} for to in others[:1]]
        case "ready":
            return [fields | {"name": move.name}]
        case "join" | "leave" | "reveal" | "retire" | "recall":
            return [fields | {"name": name} for name in move.targets]
        case "gain" | "lose" | "tag" | "untag" | "copy":
            name = random.choice(move.targets)
            if move.type == "copy":
                return [fields | {"name": name}]
            owned, tags = belongings_of(table, name)
            if move.type in ("gain", "lose"):
                return [fields | {"name": name, "thing": next(iter(owned), "rope")}]
            return [fields | {"name": name, "text": next(iter(tags), "pinned")}]
        case "deal":
            return [fields, fields | {"only": move.targets}]
        case "rest":
            return [fields | {"names": move.targets}]
    if table.system == "gamecraft":
        return [gamecraft.command_for(move, table, random) for _ in range(2)]
    found = [godwar.command_for(move, table, random)]
    fields |= {"name": move.name}
    for room in move.abilities if move.type != "assist" else ():
        on = {"ability": room.ability} if move.type != "boost" else {}
        fitting = [[random.choice(room.cards)], room.cards[: room.room]] if room.cards else []
        found += [
            fields | on | {"cards": cards} for cards in fitting if cards and random.random() < 0.3
        ]
    if move.type == "apply":
        found += [{"type": "apply", field: 10} | REASON for field in move.takes]
    if move.type == "heal" and move.needs:
        least = {"name": move.targets[0], "amount": move.amount, "revive": True}
        found.append(fields | least | {"mental": move.track == "stability"})
    return found


@pytest.mark.parametrize("seed", SEEDS)
def test_what_is_offered_is_accepted(player, system, seed):
    random, tried = Random(seed), Counter()

    def check(views):
        view = random.choice([views[0], *views])
        table = view.status()
        moves = [move for move in table.moves if not move.blind]
        rarest = sorted(moves, key=lambda move: tried[move.type])
        for move in rarest[:4] + [move for move in rarest[4:] if move.due]:
            tried[move.type] += 1
            for command in commands_for(move, table, random):
                assert refusal_of(view, command) is None, (view.viewer, move, command)

    during_play(player(system, seed), 450, check)
    assert len(tried) >= {"godwar": 24, "gamecraft": 16}[system], tried


def godwar_guesses(table, name, random):
    """Commands that a player might try, made without looking at the moves."""
    held = [card.card for card in table.characters[name].cards] or ["fool"]
    others = [*table.characters, *table.minions, *(f"{group}/2" for group in table.minions)]

    def cards():
        return random.sample(held, min(len(held), random.choice([1, 1, 2, 3])))

    def ability():
        return random.choice([*ABILITIES, *["melee", "dodge", "magic"] * 6])

    specialty = random.choice([None, None, "blades"])
    aim = random.choice(
        [
            {},
            {"at": random.choice(others), "resist": "dodge"},
            {"task": next(iter(table.tasks), None)},
        ]
    )
    yield {"type": "assign", "ability": ability(), "cards": cards(), "specialty": specialty} | aim
    yield {"type": "defend", "ability": ability(), "cards": cards(), "specialty": specialty}
    yield {"type": "boost", "cards": cards(), "specialty": specialty}
    yield {"type": "assist", "lead": random.choice(others), "cards": cards()}
    yield {"type": "lend", "to": random.choice(others), "cards": cards()}
    yield {"type": "withdraw", "cards": cards()}
    yield {"type": "sustain", "effect": "Ward", "cards": cards()}
    yield {"type": "release", "effect": random.choice(["Ward", "Light"])}
    yield {"type": "offset", "track": random.choice(["health", "stability"]), "cards": cards()}
    yield {"type": "offset"}
    yield {"type": "defend.total", "ability": ability(), "total": 4}
    yield {"type": "offset.total", "total": 500}
    yield {"type": "fall", "condition": "downed"}
    yield {"type": "concede"}
    for extra in ({}, {"facet": "move"}, {"effect": "a gust"}):
        yield {"type": "power", "card": random.choice(held)} | extra
    yield {"type": "deal.hand", "cards": random.sample(DECK, table.characters[name].owed or 1)}


def gamecraft_guesses(table, name, random):
    skill, pool = random.choice(table.skills), random.choice(["finesse", "power"])
    spend = {pool: random.randint(0, 3)}
    amount = (table.exchange and (table.exchange.damage or table.exchange.penalty)) or 1
    yield {
        "type": "attack",
        "skill": skill,
        "at": random.choice(list(table.characters)),
        "spend": spend,
    }
    yield {"type": "defend", "skill": skill, "spend": spend}
    yield {"type": "wound", "skills": {skill: amount}}
    yield {"type": "concede"}
    yield {"type": "inflict", "kind": "hard", "name": None}
    yield {"type": "inflict.penalty", "skills": {skill: amount}, "name": None}


def covers(move, command, table):
    if move.type != command["type"]:
        return False
    if command.get("name") not in (None, *([move.name] if move.name else move.targets)):
        return False
    target = command.get("at") or command.get("lead") or command.get("to")
    if target and target not in move.targets:
        return False
    if table.system == "gamecraft":
        spent = command.get("spend", {}).items()
        skills = {command["skill"]} if "skill" in command else set(command.get("skills", ()))
        return skills <= set(move.skills) and all(n <= move.pools.get(p, 0) for p, n in spent)
    cards = [command["card"]] if "card" in command else command.get("cards", [])
    if move.type == "deal.hand":
        return len(cards) == move.count and not set(cards) & set(move.in_play)
    if Counter(cards) - Counter(move.cards) or (
        move.count is not None and len(cards) > move.count and "card" not in command
    ):
        return False
    if command.get("task") not in (None, *move.tasks) or command.get("track") not in (
        None,
        move.track,
    ):
        return False
    rooms = [room for room in move.abilities if command.get("ability") in (None, room.ability)]
    if not rooms:
        return "ability" not in command or "total" in command
    held = table.characters[move.name].cards
    return any(
        room.room is None
        or set(room.lifts) & set(cards)
        or sum(not any(p.card == card and p.on == room.ability for p in held) for card in cards)
        <= room.specialties.get(command.get("specialty"), room.room)
        for room in rooms
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_a_players_accepted_move_was_on_offer(player, system, seed):
    random, accepted = Random(seed), Counter()
    guesses = {"godwar": godwar_guesses, "gamecraft": gamecraft_guesses}[system]

    def check(views):
        view = random.choice(views[1:])
        table = view.status()
        for name in [n for n, one in table.characters.items() if view.viewer.plays(one.id)]:
            counting = [{"type": type, "thing": "florins"} for type in ("gain", "lose")]
            tries = [*guesses(table, name, random), {"type": "ready"}, *counting]
            for guess in [
                *({"name": name} | guess for guess in tries),
                {"type": "note", "text": "Hm."},
            ]:
                command = {key: value for key, value in guess.items() if value is not None}
                if refusal_of(view, command) is None:
                    accepted[command["type"]] += 1
                    assert any(covers(move, command, table) for move in table.moves), command

    during_play(player(system, seed), 500, check)
    known = codec_for(system).system.deciders
    for_players = {kind.__struct_config__.tag for kind in known if kind.for_players}
    assert set(accepted) <= for_players and len(accepted) >= len(for_players) - 7, accepted


@pytest.mark.parametrize("seed", SEEDS)
def test_an_entry_that_a_player_cannot_see_leaves_their_moves_as_they_were(player, system, seed):
    unseen = 0

    def check(views):
        nonlocal unseen
        for view in views[1:4]:
            entry = view.entry(len(view))
            if entry.header.is_play and not entry.events:
                unseen += 1
                before, after = view.status(entry.header.parent), view.status()
                assert msgspec.to_builtins(after.moves) == msgspec.to_builtins(before.moves)

    during_play(player(system, seed), 500, check)
    assert unseen


SCENE = """
    init Drift
    character add Ada melee=1 toughness=4 --effort 2 --physical --specialty melee:blades
    character add Malvo --npc dodge=1 toughness=4 --effort 1 --physical
    seat add Pat --plays Ada
    seat add Sam --gm --plays Malvo
    deal Ada 9s 2c
    deal Malvo 3c
    assign Ada melee 9s --at Malvo
    resolve
"""


def test_an_unused_specialty_makes_room_for_a_boost(given):
    table = given(SCENE).status("Ada")
    (boost,) = [move for move in table.moves if move.type == "boost"]
    assert [(room.room, room.specialties) for room in boost.abilities] == [(0, {"blades": 1})]
    assert (table.awaited[0].name, table.awaited[0].to) == ("Ada", "boost")


def test_only_those_whom_next_waits_for_are_said_to_block(given):
    table = given(SCENE)
    assert [(a.name, a.blocks) for a in table.status().awaited] == [("Ada", True), ("Malvo", False)]
    assert "next" not in [move.type for move in table.status().moves]
    table.play("ready Ada")
    assert "next" in [move.type for move in table.status().moves]
    assert table.when("next")
