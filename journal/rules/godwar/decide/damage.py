"""Attacks, offsets, and the GM's damage, healing and rest (G20, G21, G23, G24, G26)."""

from collections.abc import Container

from journal.audience import GM_ONLY
from journal.errors import Refused, give, retry
from journal.rules.godwar import arithmetic
from journal.rules.godwar import commands as c
from journal.rules.godwar import events as e
from journal.rules.godwar.audiences import in_sight, sheet_audience
from journal.rules.godwar.cards import Card, codes, plain_value, titles
from journal.rules.godwar.decide import conditions, minions
from journal.rules.godwar.decide.arguments import take, target_name, target_named
from journal.rules.godwar.decide.preconditions import player, require_no_announcement
from journal.rules.godwar.decide.tasks import read_time
from journal.rules.godwar.offset_search import Need, cheapest
from journal.rules.godwar.options import option
from journal.rules.godwar.state import Action, Draft, Fighter, State
from journal.rules.godwar.values import TRACKS, Aim, Track, Verdict
from journal.rules.shared.foe_health import UNSEEN
from journal.rules.shared.state import Member
from journal.text import counted, optional_text

IGNORE_ARMOR = "ignore-armor"
_BASE = {"melee": ("melee", "athletics"), "ranged": ("ranged", "perception")}


def strike(draft: Draft, action: Action, verdict: Verdict, final: int | None) -> None:
    state, aim = draft.state, action.aim
    assert aim.target and aim.harms
    if final is None:
        reckoned = reckon(state, action, verdict)
        draft.emit(reckoned, sheet_audience(state, aim.actor, aim.target))
        final = reckoned.amount
    _hurt(draft, e.DamageApplied(aim.target, aim.harms, final, aim.actor, aim.member))


def exactly(amount: int) -> str:
    """What an override says that the attacker does."""
    return f"deals exactly {amount} damage"


def reckon(state: State, action: Action, verdict: Verdict) -> e.DamageReckoned:
    """G20: base + margin − armor, at least 0. Armor protects health only."""
    aim, base = action.aim, _base(state, action.aim)
    assert aim.target
    pierced = any(power.facet == IGNORE_ARMOR for power in action.powers.values())
    target = state.fighters.get(aim.target) or state.groups[aim.target]
    armor = target.sheet.armor if aim.harms == "health" and not pierced else 0
    soaks = option(state, "defense-soaks") == "on"
    soak = arithmetic.defense(state, aim.target, aim.resist) if soaks else 0
    amount = max(0, sum(term for _, term in base) + verdict.margin - armor - soak)
    return e.DamageReckoned(base, verdict.margin, armor, amount, soak, pierced)


def _base(state: State, aim: Aim) -> tuple[tuple[str, int], ...]:
    if group := state.groups.get(aim.actor):
        return (("base", group.sheet.damage),)
    fighter = state.fighters[aim.actor]
    terms = [
        (name.title(), fighter.sheet.rating(name)) for name in _BASE.get(aim.ability or "", ())
    ]
    return (*terms, *([(aim.weapon, fighter.weapons[aim.weapon].bonus)] if aim.weapon else ()))


def _hurt(draft: Draft, blow: e.DamageApplied) -> None:
    draft.emit(blow)
    if group := draft.state.groups.get(blow.who):
        minions.hurt(draft, group, blow.member, blow.amount)
        return
    fighter = draft.state.fighters[blow.who]
    if blow.amount:
        move_track(draft, fighter, blow.track, -blow.amount)
        conditions.assess(draft, fighter)


def mend(draft: Draft, healed: e.Healed) -> None:
    """Healing that comes of play: an action's (G41), or a house arcanum's (G43)."""
    draft.emit(healed)
    if group := draft.state.groups.get(healed.who):
        minions.heal(draft, group, healed.member, healed.amount, revive=False)
        return
    fighter = draft.state.fighters[healed.who]
    move_track(draft, fighter, healed.track, healed.amount)
    conditions.assess(draft, fighter, healing=True)


def move_track(draft: Draft, fighter: Fighter, track: Track, by: int) -> None:
    draft.emit(moved(fighter, track, by), sheet_audience(draft.state, fighter.id))


def moved(fighter: Fighter, track: Track, by: int) -> e.TrackChanged:
    before = fighter.tracks[track]
    return e.TrackChanged(fighter.id, track, before, min(before + by, fighter.most[track]))


def tracks_down(state: State, fighter: Fighter) -> list[Track]:
    """G23: those whose effective value is 0 or less."""
    low = [track for track in TRACKS if fighter.tracks[track] <= 0]
    return [track for track in low if conditions.need(state, fighter, track).value]


def cheapest_offset(
    state: State, fighter: Fighter, track: Track, spared: Container[Card] = ()
) -> tuple[Card, ...]:
    """The cheapest cards that lift this track, and leave enough for the other."""
    cards = [card for card in arithmetic.movable(state, fighter) if card not in spared]
    return cheapest(cards, *_needs(state, fighter, track), fighter.hand) or ()


def offset_from_hand(state: State, fighter: Fighter, track: Track) -> tuple[Card, ...]:
    return cheapest(fighter.hand, *_needs(state, fighter, track)) or ()


def would_lift(state: State, fighter: Fighter, track: Track, cards: object) -> tuple[Card, ...]:
    """The cards that an offset chose before an amendment, if they still do; else none."""
    if not isinstance(cards, tuple):
        return ()
    if not set(cards) <= set(movable := arithmetic.movable(state, fighter)):
        return ()
    this, other = _needs(state, fighter, track)
    rest = [card for card in movable if card not in cards]
    enough = sum(map(plain_value, cards)) >= this.value and len(cards) <= this.cards
    return cards if enough and cheapest(rest, other, Need(0, 0)) is not None else ()


def _needs(state: State, fighter: Fighter, track: Track) -> tuple[Need, Need]:
    """This track's, and the other's."""
    this, other = TRACKS if track == "health" else TRACKS[::-1]
    return conditions.need(state, fighter, this), conditions.need(state, fighter, other)


def offset(draft: Draft, command: c.Offset) -> None:
    state, fighter = draft.state, player(draft, command.name, even_reeling=True)
    track = track_to_offset(state, fighter, command.track)
    need = conditions.need(state, fighter, track)
    movable = arithmetic.movable(state, fighter)
    best = cheapest_offset(state, fighter, track)
    cards = would_lift(state, fighter, track, draft.occasion.earlier_choice) or best
    if command.cards:
        cards = tuple(take(state, fighter, command.cards, movable, "G21"))
    name = state.name(fighter.id)

    def refusal(message: str, rule: str) -> Refused:
        hint, remedy = f"the cheapest way to stay up is {titles(best)}", retry(cards=codes(best))
        return Refused(message, hint=hint, rule=rule, field="cards", remedies=[remedy])

    if len(cards) > need.cards:
        more = counted(need.cards, "more card")
        raise refusal(f"{name} may put {more} on offset for {track} this round.", "G21")
    heals, total = option(state, "offsets") == "heal", sum(map(plain_value, cards))
    draft.emit(e.CardsOffset(fighter.id, cards, track, total, heals))
    if heals:
        move_track(draft, fighter, track, total)
    if not conditions.can_stand(state, fighter):
        raise refusal(f"That would leave {name} too little to stay up.", "G23")
    conditions.assess(draft, fighter)


def track_to_offset(state: State, fighter: Fighter, given: Track | None) -> Track:
    name = state.name(fighter.id)
    down = tracks_down(state, fighter)
    if not down or (given and given not in down):
        raise Refused(
            f"{name}'s {given} needs no offset."
            if given
            else f"{name} is standing, and needs no offset.",
            hint="an offset is for a track at 0 or less",
            field="track" if down else "name",
            rule="G23",
        )
    if not given and len(down) > 1:
        raise Refused(
            f"Both of {name}'s tracks are down.",
            hint="offset one and then the other",
            field="track",
            remedies=[retry(track=track) for track in down],
            rule="G21",
        )
    return given or down[0]


def damage(draft: Draft, command: c.Damage) -> None:
    target, member = target_named(draft, command.name)
    require_no_announcement(draft.state, "The GM deals no damage")
    if conditions.is_out(draft.state, target.id, member):
        raise Refused(
            f"{target_name(target, member)} is {_gone(target)}, and can take no more damage.",
            hint="choose someone who is still in the fight",
            field="name",
            rule="G34" if target.kind == "group" else "G26",
        )
    track, reason = TRACKS[command.mental], optional_text(command.reason)
    _hurt(draft, e.DamageApplied(target.id, track, command.amount, None, member, reason))
    draft.correct(command.corrects, draft.known_to(target))


def _gone(target: Member) -> str:
    return "out" if target.kind == "group" else "dead"


def heal(draft: Draft, command: c.Heal) -> None:
    state, (target, member) = draft.state, target_named(draft, command.name)
    require_no_announcement(state, "The GM heals nobody")
    _require_healable(state, target, member, command)
    if command.revive:
        draft.overrule(target.id, "G26", "is brought back", command.reason)
    track = TRACKS[command.mental]
    reason = None if command.revive else optional_text(command.reason)
    draft.emit(e.Healed(target.id, track, command.amount, member, reason))
    if group := state.groups.get(target.id):
        minions.heal(draft, group, member, command.amount, command.revive)
    else:
        fighter = state.fighters[target.id]
        move_track(draft, fighter, track, command.amount)
        if command.revive:
            _require_clear(state, fighter, command)
        conditions.assess(draft, fighter, afresh=command.revive, healing=True)
    draft.correct(command.corrects, draft.known_to(target))


def _require_healable(state: State, target: Member, member: int | None, command: c.Heal) -> None:
    name, rule = target_name(target, member), "G34" if target.kind == "group" else "G26"
    out = conditions.is_out(state, target.id, member)
    if out and not command.revive:
        raise Refused(
            f"{name} is {_gone(target)}, and past healing.",
            hint="the GM can revive them",
            rule=rule,
            field="name",
            remedies=[retry("reason", revive=True)],
        )
    if command.revive and not out:
        whole_group = target.kind == "group" and not member
        hint = f"name a member who is out, as in {name}/1, or " * whole_group + "just heal them"
        raise Refused(
            f"{name} needs no revival.",
            hint=hint,
            rule=rule,
            field="revive",
            remedies=[retry(revive=None)],
        )
    if out and target.kind == "group" and not command.amount:
        raise Refused(
            f"A revival must lift {name} above 0.", hint="heal 1 or more", field="amount", rule=rule
        )


def _require_clear(state: State, fighter: Fighter, command: c.Heal) -> None:
    name = state.name(fighter.id)
    for track in TRACKS:
        threshold = conditions.death_threshold(state, fighter, track)
        if (short := threshold + 1 - fighter.tracks[track]) <= 0:
            continue
        hint, remedies = f"heal {short} more {track}", [retry(amount=command.amount + short)]
        if track != TRACKS[command.mental]:
            # One heal mends one track, so only a change of ratings can bring back both.
            hint = f"heal {short} {track} instead; if both are that low, raise Toughness first"
            remedies = [
                retry(amount=short, mental=not command.mental),
                give("character.set", "abilities", name=name),
            ]
        raise Refused(
            f"A revival must lift {name}'s {track} above {threshold}.",
            hint=hint,
            rule="G26",
            field="amount",
            remedies=remedies,
        )


def dispatch(draft: Draft, command: c.Dispatch) -> None:
    member = draft.find(command.name, "character")
    require_no_announcement(draft.state, "Nobody is dispatched")
    fighter = draft.state.fighters[member.id]
    if fighter.condition != "incapacitated":
        raise Refused(
            f"{member.name} is {fighter.condition}; only the incapacitated can be dispatched.",
            hint="anyone else who lives has to be attacked",
            field="name",
            rule="G24",
        )
    conditions.change(draft, fighter, "dead", "dispatch", optional_text(command.reason))


def rest(draft: Draft, command: c.Rest) -> None:
    state = draft.state
    draft.require_between_rounds("A rest comes")
    named = [draft.find(name, "character", "group", field="names") for name in command.names]
    for member in named:
        if conditions.is_out(state, member.id):
            raise Refused(
                f"{member.name} is {_gone(member)}, so rest does not help.",
                hint="leave them out, or revive them first",
                field="names",
                remedies=[give("heal", "amount", "reason", name=member.name, revive=True)],
                rule="G26",
            )
    everyone = [m for m in state.cast.in_play if m.kind != "task"]
    resting = {m.id: m for m in named or everyone if not conditions.is_out(state, m.id)}
    minutes = None if command.time is None else read_time(command.time, "time")
    seen = tuple(
        who
        for who in resting
        if in_sight(state, who) or not (state.roster[who].hidden or draft.has_corrected(UNSEEN))
    )
    unseen = tuple(who for who in resting if who not in seen) if named else ()
    if seen or not unseen:
        draft.emit(e.Rested(seen, minutes))
    if unseen:
        # This also keeps the command, which names them, from the players.
        draft.emit(e.Rested(unseen, minutes), GM_ONLY)
    for who in resting:
        if group := state.groups.get(who):
            minions.heal(draft, group, None, group.sheet.health, revive=False)
            continue
        fighter = state.fighters[who]
        for track in TRACKS:
            if lost := fighter.most[track] - fighter.tracks[track]:
                move_track(draft, fighter, track, lost)
        if who in seen or state.roster[who].hidden:
            conditions.assess(draft, fighter, healing=True)
        else:
            conditions.recover_unseen(draft, fighter)
