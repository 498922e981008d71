"""What every system's sheets share: copies, updates by import, and telling what has changed."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import count

from journal.audience import GM_ONLY
from journal.errors import Unusable, retry
from journal.rules.engine.draft import Draft
from journal.rules.shared import commands as c
from journal.rules.shared import events as e
from journal.rules.shared.decide import play, possessions
from journal.rules.shared.state import Member, State
from journal.text import LONGEST_NAME, fold, pick


@contextmanager
def copying(draft: Draft[State], command: c.Copy) -> Iterator[tuple[Member, str]]:
    """Gives the original and the copy's id, for a system to copy its own sheet."""
    original = draft.find(command.name, "character", "group", retired=True)
    name = _numbered(draft, original.name) if command.new is None else command.new
    who = play.add_member(draft, original.kind, name, _hides(draft, command, original), "new")
    yield original, who
    possessions.start_with(draft, who, draft.state.possessions.get(original.id, {}))
    # That two foes are alike is part of their secret sheets.
    draft.emit(e.Copied(who, original.id), GM_ONLY)


def _hides(draft: Draft[State], command: c.Copy, original: Member) -> bool:
    if command.hidden and command.shown:
        raise Unusable(
            "A copy is hidden or shown, not both.",
            hint="choose one of the two",
            field="shown",
            remedies=[retry(shown=None), retry(hidden=None)],
        )
    if command.hidden or command.shown or not original.hidden:
        return command.hidden
    return draft.has_corrected("a copy of someone hidden is now hidden too", since=3)


def _numbered(draft: Draft[State], name: str) -> str:
    """After Guard and Guard 2 comes Guard 3, whichever of them is copied."""
    taken = {fold(member.name) for member in draft.state.roster.values()}
    stem = re.sub(r" \d+$", "", name)
    stem = stem if fold(stem) in taken else name
    first = draft.occasion.earlier_choice if isinstance(draft.occasion.earlier_choice, int) else 2
    names = (f"{stem[: LONGEST_NAME - 1 - len(str(n))].rstrip()} {n}" for n in count(first))
    return next(name for name in names if fold(name) not in taken)


def is_there(state: State, name: str, kind: e.Kind) -> bool:
    """By the whole name alone: an update that brings Ada must not change Adam."""
    return any(m.kind == kind and fold(m.name) == fold(name) for m in state.roster.values())


def weapon_named(typed: str, owner: Member, weapons: Iterable[str]) -> str:
    named = ((name, name) for name in weapons)
    return pick(
        typed, named, f"weapon of {owner.name}'s", if_none="they have no weapons", field="weapon"
    )


def tell_changes(
    draft: Draft[State],
    who: str,
    before: Mapping[str, int],
    after: Mapping[str, int],
    *,
    weapon: str | None = None,
    even_if_none: bool = False,
) -> None:
    """The numbers are by their names in the table's words. One that is missing is 0."""
    pairs = (
        e.Change(what, before.get(what, 0), after.get(what, 0)) for what in {**after, **before}
    )
    changes = tuple(change for change in pairs if change.before != change.after)
    if changes or even_if_none:
        draft.emit(e.SheetChanged(who, changes, weapon), draft.state.sheet_audience(who))
    if changes:
        announce_change(draft, who)


def announce_change(draft: Draft[State], who: str) -> None:
    """During a round, the table is told that a secret sheet has changed, though not how."""
    state = draft.state
    if state.in_round and state.sheet_audience(who) == GM_ONLY and not state.roster[who].hidden:
        is_new = any(isinstance(v, e.Added) and v.who == who for _, v in draft.emitted)
        if not is_new:
            draft.emit_once(e.SheetTouched(who))
