"""Characters and weapons (C1, C8)."""

from collections.abc import Iterable, Mapping

from journal.errors import Refused, part_of, retry
from journal.rules.gamecraft import commands as c
from journal.rules.gamecraft import events as e
from journal.rules.gamecraft.audiences import sheet_audience
from journal.rules.gamecraft.decide.preconditions import require_no_exchange
from journal.rules.gamecraft.state import Draft, Fighter
from journal.rules.gamecraft.values import FINESSE, Pool, Weapon, titled
from journal.rules.shared import commands as shared_commands
from journal.rules.shared.decide import play, possessions, sheets, tags
from journal.rules.shared.events import WeaponRemoved
from journal.text import choose, clean_name, fold, matches, same_as


def add_character(draft: Draft, command: c.AddCharacter) -> None:
    who = play.add_member(draft, "character", command.name, command.hidden)
    draft.emit(e.RoleSet(who, bool(command.npc)))
    _set_sheet(draft, draft.state.fighters[who], command)


def set_character(draft: Draft, command: c.SetCharacter) -> None:
    fighter = draft.state.fighters[draft.find(command.name, "character").id]
    was_npc, before = fighter.npc, _numbers(fighter)
    if command.npc not in (None, was_npc):
        draft.emit(e.RoleSet(fighter.id, not was_npc))
    _set_sheet(draft, fighter, command)
    if was_npc and not fighter.npc:
        _show_belongings(draft, fighter)  # the old numbers stay secret
    else:
        is_update = isinstance(command, c.AddCharacter)
        sheets.tell_changes(draft, fighter.id, before, _numbers(fighter), even_if_none=is_update)


def _numbers(fighter: Fighter) -> dict[str, int]:
    ranks = {titled(skill): ranks for skill, ranks in fighter.ranks.items()}
    return ranks | {f"{titled(name)} pool": pool.size for name, pool in fighter.pools.items()}


def copy(draft: Draft, command: shared_commands.Copy) -> None:
    with sheets.copying(draft, command) as (member, who):
        original = draft.state.fighters[member.id]
        full = {name: Pool(p.size, p.size, p.size) for name, p in original.pools.items()}
        draft.emit(e.RoleSet(who, original.npc))
        draft.emit(e.SheetSet(who, dict(original.ranks), full), sheet_audience(original))
        for weapon in original.weapons.values():
            draft.emit(e.WeaponSet(who, weapon), sheet_audience(original))


def import_characters(draft: Draft, command: c.ImportCharacters) -> None:
    play.require_characters(command.characters)
    old = set(draft.state.roster)
    with part_of("characters"):
        for character in command.characters:
            if command.update and sheets.is_there(draft.state, character.name, "character"):
                set_character(draft, character)
            else:
                add_character(draft, character)
    with part_of("weapons"):
        for weapon in command.weapons:
            set_weapon(draft, weapon, if_changed=command.update)
    with part_of("possessions"):
        possessions.take_in(draft, command.possessions, draft.state.roster.keys() - old)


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


def set_weapon(draft: Draft, command: c.SetWeapon, *, if_changed: bool = False) -> None:
    fighter = draft.state.fighters[draft.find(command.name, "character").id]
    name = same_as(command.weapon, fighter.weapons, "weapon", kept=draft.kept)
    weapon = Weapon(name, command.bonus, command.threshold)
    old = fighter.weapons.get(name)
    if if_changed and old == weapon:
        return
    draft.emit(e.WeaponSet(fighter.id, weapon), sheet_audience(fighter))
    if old:
        before, after = ({"bonus": w.bonus, "threshold": w.threshold} for w in (old, weapon))
        sheets.tell_changes(draft, fighter.id, before, after, weapon=name)
    if old != weapon:
        sheets.announce_change(draft, fighter.id)


def remove_weapon(draft: Draft, command: shared_commands.RemoveWeapon) -> None:
    state, member = draft.state, draft.find(command.name, "character")
    fighter, exchange = state.fighters[member.id], state.exchange
    name = sheets.weapon_named(command.weapon, member, fighter.weapons)
    in_use = exchange and (exchange.attacker, exchange.weapon) == (member.id, name)
    if exchange and in_use and exchange.step != "wound":  # by then its damage is known
        require_no_exchange(state, f"{member.name} cannot lose {name}")
    draft.emit(WeaponRemoved(member.id, name), sheet_audience(fighter))
    sheets.announce_change(draft, member.id)


def reveal(draft: Draft, command: shared_commands.Reveal) -> None:
    """Whatever would have been public from the start is emitted again, for everyone."""
    fighter = draft.state.fighters[play.reveal(draft, command).id]
    draft.emit(e.RoleSet(fighter.id, fighter.npc))
    if not fighter.npc:
        draft.emit(e.SheetSet(fighter.id, fighter.ranks, fighter.pools))
        _show_belongings(draft, fighter)
    tags.show(draft, fighter.id)


def _show_belongings(draft: Draft, fighter: Fighter) -> None:
    for weapon in list(fighter.weapons.values()):
        draft.emit(e.WeaponSet(fighter.id, weapon))
    possessions.show(draft, fighter.id)
