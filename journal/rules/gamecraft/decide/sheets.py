"""Characters and weapons (C1, C8)."""

from collections.abc import Iterable, Mapping

from journal.errors import Refused, part_of, retry
from journal.rules import commands as shared_commands
from journal.rules import decide
from journal.rules.gamecraft import commands as c
from journal.rules.gamecraft import events as e
from journal.rules.gamecraft.audiences import sheet_audience
from journal.rules.gamecraft.state import Draft, Fighter
from journal.rules.gamecraft.values import FINESSE, Pool, Weapon
from journal.text import choose, clean_name, fold, matches, same_as


def add_character(draft: Draft, command: c.AddCharacter) -> None:
    who = decide.add_member(draft, "character", command.name, command.hidden)
    draft.emit(e.RoleSet(who, bool(command.npc)))
    _set_sheet(draft, draft.state.fighters[who], command)


def set_character(draft: Draft, command: c.SetCharacter) -> None:
    fighter = draft.state.fighters[draft.find(command.name, "character").id]
    was_npc = fighter.npc
    if command.npc not in (None, was_npc):
        draft.emit(e.RoleSet(fighter.id, not was_npc))
    _set_sheet(draft, fighter, command)
    if was_npc and not fighter.npc:
        _show_weapons(draft, fighter)


def import_characters(draft: Draft, command: c.ImportCharacters) -> None:
    decide.require_characters(command.characters)
    with part_of("characters"):
        for character in command.characters:
            add_character(draft, character)
    with part_of("weapons"):
        for weapon in command.weapons:
            set_weapon(draft, weapon)


def _set_sheet(draft: Draft, fighter: Fighter, command: c.SetCharacter) -> None:
    """Tokens that were spent or lost stay so, and lower ranks cause no overflow."""
    ranks = fighter.ranks | _known_or_new(draft, command.skills, draft.state.skills, "skill")
    pools = dict(fighter.pools)
    for name, size in _known_or_new(draft, command.pools, {FINESSE, *pools}, "pool").items():
        old = pools.get(name, Pool(0, 0, 0))
        total = max(0, size - (old.size - old.total))
        pools[name] = Pool(size, total, max(0, total - (old.total - old.current)))
    if FINESSE not in pools:
        raise Refused(
            "Every character has a Finesse pool.",
            hint="add a pool called finesse",
            field="pools",
            remedies=[retry("pools")],
            rule="C1",
        )
    new = tuple(skill for skill in ranks if skill not in draft.state.skills)
    draft.emit(e.SheetSet(fighter.id, ranks, pools, new), sheet_audience(fighter))


def _known_or_new(
    draft: Draft, typed: Mapping[str, int], known: Iterable[str], what: str
) -> dict[str, int]:
    names, found = sorted(known), dict[str, int]()
    field = f"{what}s"
    for given, number in typed.items():
        is_known = matches(given, zip(names, names, strict=True))
        if is_known:
            name = choose(given, names, what, field=field)
        else:
            name = fold(clean_name(given, what, field=field, kept=draft.kept))
        if found.setdefault(name, number) != number:
            raise Refused(
                f"The {what} {name} is given twice.", hint="keep one", field=field, rule="C1"
            )
    return found


def set_weapon(draft: Draft, command: c.SetWeapon) -> None:
    fighter = draft.state.fighters[draft.find(command.name, "character").id]
    name = same_as(command.weapon, fighter.weapons, "weapon", kept=draft.kept)
    weapon = Weapon(name, command.bonus, command.threshold)
    draft.emit(e.WeaponSet(fighter.id, weapon), sheet_audience(fighter))


def reveal(draft: Draft, command: shared_commands.Reveal) -> None:
    """Whatever would have been public from the start is emitted again, for everyone."""
    fighter = draft.state.fighters[decide.reveal(draft, command).id]
    draft.emit(e.RoleSet(fighter.id, fighter.npc))
    if not fighter.npc:
        draft.emit(e.SheetSet(fighter.id, fighter.ranks, fighter.pools))
        _show_weapons(draft, fighter)


def _show_weapons(draft: Draft, fighter: Fighter) -> None:
    for weapon in list(fighter.weapons.values()):
        draft.emit(e.WeaponSet(fighter.id, weapon))
