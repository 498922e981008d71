"""The arithmetic of a round, read from the state: caps, values, results, order and targets."""

from collections.abc import Sequence

from journal.errors import Refused
from journal.rules.godwar.cards import Card, code, is_sword_pip, plain_value
from journal.rules.godwar.options import option
from journal.rules.godwar.state import ON_A_PLAN, ON_AN_ABILITY, Action, Fighter, State
from journal.rules.godwar.values import TRACKS, Aim, Basis, Guard, Tier, Track, Verdict, Weapon
from journal.text import choose, fold, listed

DIFFICULTIES = {
    "easy": 5,
    "average": 10,
    "difficult": 15,
    "very-difficult": 25,
    "nigh-impossible": 40,
    "impossible": 60,
}
FOOL = (5, 15)  # its two worths
_TIERS: tuple[Tier, ...] = ("basic", "success", "major", "amazing", "astounding")


def target_number(given: int | str) -> int:
    """G15: a number, or the name of a difficulty."""
    if isinstance(given, int):
        return given
    if not given.strip().isdecimal():
        name = "-".join(given.replace("_", " ").split())
        if not name[:1].isalpha():
            raise Refused(
                f"{given!r} is not a target number.",
                hint=f"give a whole number from 0, or {listed(list(DIFFICULTIES), 'or')}",
                rule="G15",
                field="vs",
            )
        return DIFFICULTIES[choose(name, DIFFICULTIES, "difficulty", rule="G15", field="vs")]
    if int(given) > 100_000:
        raise Refused(
            "A target number must be at most 100,000.",
            hint="even an impossible feat needs only 60",
            field="vs",
        )
    return int(given)


def on_ability(fighter: Fighter, ability: str) -> list[Card]:
    """G11: the cards that count against an ability's cap."""
    return [c for c, s in fighter.held.items() if s.on == ability and s.place in ON_AN_ABILITY]


def cap(fighter: Fighter, ability: str) -> int:
    """G11: the rating, and the bonus of each specialty that was invoked."""
    rating = fighter.sheet.rating(ability)
    if not fighter.invoked:
        return rating
    return rating + sum(
        specialty.bonus
        for specialty in fighter.sheet.specialties
        if specialty.ability == ability and (ability, fold(specialty.name)) in fighter.invoked
    )


def has_fool(cards: list[Card]) -> bool:
    return "fool" in map(code, cards)


def is_movable(state: State, fighter: Fighter, card: Card) -> bool:
    """G21: in the hand, or on an action or assist not yet announced; and not activated."""
    spot = fighter.held[card]
    if spot.place not in ON_A_PLAN:
        return spot.place == "hand"
    action = state.actions[spot.action]
    return action.verdict is None and not (spot.place == "action" and card in action.powers)


def movable(state: State, fighter: Fighter) -> list[Card]:
    held = fighter.held.items()
    return [card for card, spot in held if spot.place == "hand" or is_movable(state, fighter, card)]


def _fool_value(fighter: Fighter, ability: str, joining: Sequence[Card] = ()) -> int:
    """G36: 15 where the cards on its ability outnumber the rating."""
    return FOOL[len({*on_ability(fighter, ability), *joining}) > fighter.sheet.rating(ability)]


def value(state: State, fighter: Fighter, card: Card) -> int:
    """What a card is worth where it lies (G2, G35 to G39)."""
    spot, plain = fighter.held[card], plain_value(card)
    if card[0].isdigit():
        harms = (
            "suit-bonus" in state.options
            and spot.place == "action"
            and state.actions[spot.action].aim.harms
        )
        return plain + int(option(state, "suit-bonus")) if harms and is_sword_pip(card) else plain
    if spot.place not in ("action", "defense"):
        return plain
    if code(card) == "fool":
        return _fool_value(fighter, spot.on)
    if spot.place == "defense":
        return plain
    if power := state.actions[spot.action].powers.get(card):
        return power.value
    return 15 if code(card) == "magician" and spot.on in ("knowledge", "magic") else plain


def value_in_a_check(state: State, aim: Aim, card: Card) -> int:
    """As on any action. No card is activated, and the rating is not passed."""
    if aim.harms and is_sword_pip(card):
        return plain_value(card) + int(option(state, "suit-bonus"))
    return 15 if card == "magician" and aim.ability in ("knowledge", "magic") else plain_value(card)


def guards(state: State, fighter: Fighter) -> list[Guard]:
    """G12: each defense whose cards count."""
    abilities = dict.fromkeys(s.on for s in fighter.held.values() if s.place == "defense")
    abilities |= dict.fromkeys(on for on in fighter.told if on not in TRACKS)
    return [
        Guard(
            fighter.id, on, tuple(fighter.cards_in("defense", on)), defense(state, fighter.id, on)
        )
        for on in abilities
    ]


def defense(state: State, who: str, ability: str | None) -> int:
    if who in state.groups:
        return state.groups[who].sheet.defense
    return defense_with(state.fighters[who], ability, ()) if ability else 0


def defense_with(fighter: Fighter, ability: str, cards: Sequence[Card]) -> int:
    """What a defense will total once these cards have joined it."""
    return fighter.told.get(ability, 0) + sum(
        _fool_value(fighter, ability, cards) if code(card) == "fool" else plain_value(card)
        for card in (*fighter.cards_in("defense", ability), *cards)
    )


def default_weapon(fighter: Fighter, ability: str) -> Weapon | None:
    return next((w for w in fighter.weapons.values() if w.default == ability), None)


def harm_of(ability: str, weapon: Weapon | None) -> Track | None:
    """G20: the track that an action aimed at someone harms. None for an opposed action."""
    if weapon:
        return "stability" if weapon.mental else "health"
    return "health" if ability in ("melee", "ranged") else None


def offset(fighter: Fighter, track: Track) -> int:
    return fighter.told.get(track, 0) + sum(map(plain_value, fighter.cards_in("offset", track)))


def own_cards(state: State, action: Action) -> list[Card]:
    actor = state.fighters.get(action.aim.actor)
    return actor.cards_on(action.aim.number) if actor else []


def helpers(state: State, action: Action) -> dict[str, tuple[Card, ...]]:
    number, actor, found = action.aim.number, action.aim.actor, dict[str, tuple[Card, ...]]()
    for who in state.active:
        for card, spot in state.fighters[who].held.items() if who != actor else ():
            if spot.action == number:
                found[who] = (*found.get(who, ()), card)
    return found


def picks(state: State, action: Action) -> list[int]:
    """G31: for every full rating of helper cards, the lead adds the highest that is left."""
    if not (helping := helpers(state, action)):
        return []
    pooled = [plain_value(card) for cards in helping.values() for card in cards]
    rating = state.fighters[action.aim.actor].sheet.rating(action.aim.ability or "")
    return sorted(pooled, reverse=True)[: len(pooled) // rating] if rating else []


def cards_short(rating: int, pooled: int) -> int | None:
    """G31: how many more helpers' cards it takes before the lead adds one. None if none ever will."""
    return max(0, rating - pooled) if rating else None


def joined_in(state: State, action: Action) -> int:
    """G33: the minions declared, or those still up if they are fewer."""
    group = state.groups.get(action.aim.actor)
    return min(action.aim.count, group.up) if group else 0


def values(state: State, action: Action) -> list[int]:
    return [value(state, state.fighters[action.aim.actor], c) for c in own_cards(state, action)]


def result(state: State, action: Action) -> int:
    """G14, and G33 for minions."""
    if group := state.groups.get(action.aim.actor):
        return group.sheet.result + group.sheet.destiny * (joined_in(state, action) - 1)
    return sum(values(state, action)) + sum(picks(state, action))


def cards_committed(fighter: Fighter) -> int:
    return sum(spot.place in ON_AN_ABILITY for spot in fighter.held.values())


def queue(state: State) -> list[Action]:
    """G13: most cards, then higher Destiny, then higher result, then declared first."""

    def rank(action: Action) -> tuple[int, int]:
        who = action.aim.actor
        actor = state.fighters.get(who) or state.groups[who]
        cards = len(own_cards(state, action))
        if isinstance(actor, Fighter) and option(state, "initiative") == "total":
            cards = state.committed.get(who, 0) if state.face_up else cards_committed(actor)
        return -cards, -actor.sheet.destiny

    ranks: dict[tuple[int, int], list[Action]] = {}
    for action in waiting(state):
        ranks.setdefault(rank(action), []).append(action)
    for tied in ranks.values():
        if len(tied) > 1:  # only then is a result worked out
            tied.sort(key=lambda action: -result(state, action))
    return [action for key in sorted(ranks) for action in ranks[key]]


def waiting(state: State) -> list[Action]:
    """The actions that are not yet announced, in the order of their declaration."""
    return [action for action in state.actions.values() if not action.verdict]


def rival_of(state: State, action: Action) -> Action | None:
    """G40: the waiting action that this one meets. Of several, the earliest declared pair up."""
    unpaired = [each for each in waiting(state) if each.aim.resist and _is_opposed(each)]
    while action in unpaired:
        first = unpaired.pop(0)
        second = next((other for other in unpaired if _meet(first, other)), None)
        if second is not None:
            unpaired.remove(second)
            if action in (first, second):
                return second if action is first else first
    return None


def _is_opposed(action: Action) -> bool:
    return action.aim.harms is None and action.vs is None and action.aim.target != action.aim.actor


def _meet(one: Action, other: Action) -> bool:
    return all(
        (a.aim.target, a.aim.resist) == (b.aim.actor, b.aim.ability)
        for a, b in ((one, other), (other, one))
    )


def has_target(action: Action) -> bool:
    aim = action.aim
    return action.vs is not None or bool(aim.task or (aim.target and not aim.heals))


def takes_a_target(action: Action) -> bool:
    """G15: the GM can give a number where there is none, or only one that a player proposed."""
    return action.aim.proposed or not has_target(action)


def target(state: State, action: Action) -> tuple[int, Basis]:
    """G15, and G40 for a contest."""
    if action.rival:
        return result(state, state.actions[action.rival]), "contest"
    if action.vs is not None:
        return action.vs, "number"
    if action.aim.task:
        return state.tasks[action.aim.task].vs, "task"
    return defense(state, action.aim.target or "", action.aim.resist), "defense"


def verdict(state: State, action: Action) -> Verdict:
    number, basis = target(state, action)
    if actor := state.fighters.get(action.aim.actor):
        cards, picked = tuple(actor.cards_on(action.aim.number)), tuple(picks(state, action))
        worth = tuple([value(state, actor, card) for card in cards])
        total = sum(worth) + sum(picked)
    else:
        cards, worth, picked, total = (), (), (), result(state, action)
    margin, tier = graded(state, total, number, basis)
    count = joined_in(state, action)
    return Verdict(total, number, basis, margin, tier, cards, worth, picked, count)


def graded(state: State, total: int, number: int, basis: Basis) -> tuple[int, Tier | None]:
    """G16: success needs a result above the target, and each 5 of margin is a tier."""
    margin = total - number
    succeeds = margin > 0 or (
        margin == 0 and basis != "contest" and option(state, "ties") == "succeed"
    )
    return margin, _TIERS[min(max(margin - 1, 0) // 5, 4)] if succeeds else None


def percent(state: State, tier: Tier | None) -> int:
    """G16: how much faster or better a tier is."""
    if tier in ("amazing", "astounding"):
        return int(option(state, "amazing-percent"))
    return {"success": 10, "major": 25}.get(tier or "", 0)
