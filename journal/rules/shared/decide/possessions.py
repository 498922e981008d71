"""Counting what characters and groups own. It is as secret as their sheets."""

from collections.abc import Container, Iterable

from journal.errors import Forbidden, Refused, give, retry
from journal.rules.engine.draft import Draft
from journal.rules.shared import commands as c
from journal.rules.shared import events as e
from journal.rules.shared.state import Member, State
from journal.text import fold, pick, same_as

MOST_THINGS = 200


def gain(draft: Draft[State], command: c.Gain) -> None:
    member = _owner(draft, command.name)
    owned = draft.state.possessions.get(member.id, {})
    thing = _thing(draft, command.thing, owned)
    _change(draft, member.id, thing, owned.get(thing, 0) + command.amount)


def lose(draft: Draft[State], command: c.Lose) -> None:
    _take_from(draft, _owner(draft, command.name), command)


def hand_over(draft: Draft[State], command: c.Give) -> None:
    giver, taker = (
        _owner(draft, command.name),
        draft.find(command.to, "character", "group", field="to"),
    )
    if giver is taker:
        raise Refused(
            f"{giver.name} cannot be both giver and receiver.", hint="name someone else", field="to"
        )
    taken = _take_from(draft, giver, command, None if taker.hidden else taker.id)
    owned = draft.state.possessions.get(taker.id, {})
    thing = _thing(draft, taken, owned)
    _change(
        draft,
        taker.id,
        thing,
        owned.get(thing, 0) + command.amount,
        None if giver.hidden else giver.id,
    )


def _take_from(
    draft: Draft[State], member: Member, command: c.Lose | c.Give, to: str | None = None
) -> str:
    owned = draft.state.possessions.get(member.id, {})
    thing = pick(
        command.thing,
        ((thing, thing) for thing in owned),
        f"possession of {member.name}'s",
        if_none="they have nothing yet",
        to_add=give("gain", "thing", name=member.name),
        field="thing",
    )
    if command.amount > (has := owned[thing]):
        raise Refused(
            f"{member.name} has only {has:,} {thing}, and cannot lose {command.amount:,}.",
            hint=f"take at most {has:,}",
            field="amount",
            remedies=[retry(amount=has)],
        )
    _change(draft, member.id, thing, has - command.amount, to)
    return thing


def take_in(draft: Draft[State], listed: Iterable[c.Possession], new: Container[str]) -> None:
    """Set the amounts that an import gives. What it does not name stays.

    `new` are the ids of those whom it added. They start with these things, and do not gain them.
    """
    by_owner: dict[str, dict[str, int]] = {}
    for each in listed:
        who = draft.find(each.name, "character", "group").id
        given = by_owner.setdefault(who, {})
        thing = _thing(draft, each.thing, [*draft.state.possessions.get(who, ()), *given])
        given[thing] = given.get(thing, 0) + each.amount
    for who, given in by_owner.items():
        if who in new:
            start_with(draft, who, {thing: n for thing, n in given.items() if n})
            continue
        for thing, amount in given.items():
            if amount != draft.state.possessions.get(who, {}).get(thing, 0):
                _change(draft, who, thing, amount)


def start_with(draft: Draft[State], who: str, owned: dict[str, int]) -> None:
    if owned:
        _require_room(draft.state.name(who), owned)
        draft.emit(e.PossessionsSet(who, dict(owned)), draft.state.sheet_audience(who))


def show(draft: Draft[State], who: str) -> None:
    """Emit them again, for those who can only now see the sheet."""
    start_with(draft, who, draft.state.possessions.get(who, {}))


def _owner(draft: Draft[State], typed: str) -> Member:
    if draft.actor.gm:
        return draft.find(typed, "character", "group")
    member = draft.own(typed)
    if not draft.actor.sees(draft.state.sheet_audience(member.id)):
        raise Forbidden(
            f"{member.name}'s possessions are the GM's to count.", hint="ask the GM", field="name"
        )
    return member


def _thing(draft: Draft[State], typed: str, known: Iterable[str]) -> str:
    thing = same_as(typed, known, "thing", kept=draft.kept)
    if fold(thing).isdecimal():
        raise Refused(
            f"{thing} is a number, not a thing.", hint="say what, such as florins", field="thing"
        )
    return thing


def _change(
    draft: Draft[State], who: str, thing: str, amount: int, other: str | None = None
) -> None:
    owned = draft.state.possessions.get(who, {})
    _require_room(draft.state.name(who), owned | {thing: amount})
    event = e.PossessionChanged(who, thing, owned.get(thing, 0), amount, other)
    draft.emit(event, draft.state.sheet_audience(who))


def _require_room(name: str, owned: dict[str, int]) -> None:
    if len(owned) > MOST_THINGS:
        raise Refused(
            f"{name} can have at most {MOST_THINGS} kinds of thing.",
            hint="put the rest in a note",
            field="thing",
        )
    if max(owned.values()) > c.MOST_OF_A_THING:
        raise Refused(
            f"{name} can have at most {c.MOST_OF_A_THING:,} of one thing.",
            hint="count it in a larger unit",
            field="amount",
        )
