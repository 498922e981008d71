"""Characters, their weapons and their teams (G5 to G8, G32)."""

from msgspec import structs

from journal.errors import Refused, give, part_of, retry
from journal.rules.godwar import commands as c
from journal.rules.godwar import events as e
from journal.rules.godwar.audiences import sheet_audience, team_audience
from journal.rules.godwar.cards import codes
from journal.rules.godwar.decide import minions
from journal.rules.godwar.decide.arguments import ability_named
from journal.rules.godwar.decide.conditions import assess
from journal.rules.godwar.decide.rounds import deal_hand
from journal.rules.godwar.options import option
from journal.rules.godwar.state import Draft, Fighter
from journal.rules.godwar.values import ABILITIES, Sheet, Specialty, Weapon
from journal.rules.shared import commands as shared_commands
from journal.rules.shared.decide import play, possessions, sheets, tags
from journal.rules.shared.events import WeaponRemoved
from journal.text import clean_name, fold, same_as


def max_health(sheet: Sheet) -> int:
    """G7."""
    helping = sum(map(sheet.rating, ("melee", "athletics", "survival")))
    return max(1, 5 * sheet.rating("toughness") + 2 * helping)


def max_stability(sheet: Sheet) -> int:
    """G7."""
    helping = sum(map(sheet.rating, ("magic", "medicine", "knowledge")))
    return max(1, 5 * sheet.rating("willpower") + 2 * helping)


def add_character(draft: Draft, command: c.AddCharacter) -> None:
    who = play.add_member(draft, "character", command.name, command.hidden)
    decks = option(draft.state, "decks")
    deck = _deck_of(command, decks != "digital", decks == "unrecorded")
    draft.emit(e.RoleSet(who, bool(command.npc), *deck))
    _set_sheet(draft, draft.state.fighters[who], _changed(Sheet(), command, draft.kept))


def set_character(draft: Draft, command: c.SetCharacter) -> None:
    fighter = draft.state.fighters[draft.find(command.name, "character").id]
    role = (
        _either(command.npc, fighter.npc),
        *_deck_of(command, fighter.physical, fighter.unrecorded),
    )
    if role[2] != fighter.unrecorded:
        _require_no_cards(draft, fighter)
    was_npc, numbers = fighter.npc, _numbers(fighter.sheet)
    if role != (fighter.npc, fighter.physical, fighter.unrecorded):
        draft.emit(e.RoleSet(fighter.id, *role))
    before = fighter.sheet
    _set_sheet(draft, fighter, _changed(before, command, draft.kept))
    if was_npc and not fighter.npc:
        _show_belongings(draft, fighter)  # the old numbers stay secret
    else:
        is_update = isinstance(command, c.AddCharacter)
        now = _numbers(fighter.sheet)
        sheets.tell_changes(draft, fighter.id, numbers, now, even_if_none=is_update)
    if fighter.sheet.abilities != before.abilities:
        assess(draft, fighter)
    if fighter.owed is not None and not fighter.physical:
        deal_hand(draft, fighter, fighter.owed)


def _deck_of(command: c.SetCharacter, physical: bool, unrecorded: bool) -> tuple[bool, bool]:
    """An unrecorded deck is a real one. To name a real or digital deck is to have it recorded."""
    unrecorded = _either(command.unrecorded, unrecorded and command.physical is None)
    return unrecorded or _either(command.physical, physical), unrecorded


def _require_no_cards(draft: Draft, fighter: Fighter) -> None:
    if fighter.id in draft.state.active or fighter.held:
        raise Refused(
            f"{draft.state.name(fighter.id)} has cards in play, so their recording cannot start or stop now.",
            hint="end the round first, and any effect that they sustain",
            field="unrecorded",
            rule="G47",
        )


def _numbers(sheet: Sheet) -> dict[str, int]:
    return {
        **{ability.title(): sheet.rating(ability) for ability in ABILITIES},
        **{f"{s.name} ({s.ability.title()})": s.bonus for s in sheet.specialties},
        "Destiny": sheet.destiny,
        "effort": sheet.hand_size,
        "armor": sheet.armor,
        "full health": max_health(sheet),
        "full stability": max_stability(sheet),
    }


def copy(draft: Draft, command: shared_commands.Copy) -> None:
    state = draft.state
    with sheets.copying(draft, command) as (member, who):
        if group := state.groups.get(member.id):
            minions.muster(draft, who, group.sheet, len(group.health))
        else:
            original = state.fighters[member.id]
            draft.emit(e.RoleSet(who, original.npc, original.physical, original.unrecorded))
            _set_sheet(draft, state.fighters[who], original.sheet)
            for weapon in original.weapons.values():
                draft.emit(e.WeaponSet(who, weapon), sheet_audience(state, who))


def import_characters(draft: Draft, command: c.ImportCharacters) -> None:
    play.require_characters(command.characters or command.minions)
    old = set(draft.state.roster)
    with part_of("characters"):
        for character in command.characters:
            if command.update and sheets.is_there(draft.state, character.name, "character"):
                set_character(draft, character)
            else:
                add_character(draft, character)
    with part_of("minions"):
        for group in command.minions:
            minions.import_minions(draft, group, command.update)
    with part_of("weapons"):
        for weapon in command.weapons:
            set_weapon(draft, weapon, if_changed=command.update)
    with part_of("possessions"):
        possessions.take_in(draft, command.possessions, draft.state.roster.keys() - old)


def _either(given: bool | None, otherwise: bool) -> bool:
    return otherwise if given is None else given


def _changed(sheet: Sheet, command: c.SetCharacter, kept: bool) -> Sheet:
    given: dict[str, int] = {}
    for typed, rating in command.abilities.items():
        ability = ability_named(typed, "abilities")
        if given.setdefault(ability, rating) != rating:
            raise Refused(
                f"{ability.title()} is given two ratings.",
                hint="keep one",
                field="abilities",
                rule="G5",
            )
    specialties = {(old.ability, fold(old.name)): old for old in sheet.specialties}
    for new in command.specialties:
        ability = ability_named(new.ability, "specialties")
        specialty = Specialty(
            ability, clean_name(new.name, field="specialties", kept=kept), new.bonus
        )
        specialties[specialty.ability, fold(specialty.name)] = specialty
    return Sheet(
        {name: rating for name, rating in sorted((sheet.abilities | given).items()) if rating},
        sheet.destiny if command.destiny is None else command.destiny,
        sheet.effort if command.effort is None else command.effort,
        sheet.armor if command.armor is None else command.armor,
        tuple(specialty for specialty in specialties.values() if specialty.bonus),
    )


def _set_sheet(draft: Draft, fighter: Fighter, sheet: Sheet) -> None:
    """G7: when ratings change, the damage already taken stays."""
    if fighter.npc and sheet.destiny <= 3:
        name = draft.state.name(fighter.id)
        raise Refused(
            f"{name}, a non-player character of Destiny {sheet.destiny}, draws no cards.",
            hint="give Destiny 4 or more, or add them as minions",
            field="destiny",
            remedies=[
                retry(destiny=4),
                give("minions.add", "result", "health", name=name, destiny=sheet.destiny),
            ],
            rule="G8",
        )
    taken = {track: most - fighter.tracks[track] for track, most in fighter.most.items()}
    health, stability = max_health(sheet), max_stability(sheet)
    event = e.SheetSet(
        fighter.id,
        sheet,
        health=health - taken.get("health", 0),
        max_health=health,
        stability=stability - taken.get("stability", 0),
        max_stability=stability,
    )
    draft.emit(event, sheet_audience(draft.state, fighter.id))


def set_weapon(draft: Draft, command: c.SetWeapon, *, if_changed: bool = False) -> None:
    fighter = draft.state.fighters[draft.find(command.name, "character").id]
    default = None if command.default is None else ability_named(command.default, "default")
    name = same_as(command.weapon, fighter.weapons, "weapon", kept=draft.kept)
    weapon, old = Weapon(name, command.bonus, command.mental, default), fighter.weapons.get(name)
    if if_changed and old == weapon:
        return
    audience = sheet_audience(draft.state, fighter.id)
    for other in list(fighter.weapons.values()):
        if default and other.default == default and other.name != name:
            draft.emit(e.WeaponSet(fighter.id, structs.replace(other, default=None)), audience)
    draft.emit(e.WeaponSet(fighter.id, weapon), audience)
    if old:
        before, after = {"bonus": old.bonus}, {"bonus": weapon.bonus}
        sheets.tell_changes(draft, fighter.id, before, after, weapon=name)
    if old != weapon:
        sheets.announce_change(draft, fighter.id)


def remove_weapon(draft: Draft, command: shared_commands.RemoveWeapon) -> None:
    state, member = draft.state, draft.find(command.name, "character")
    fighter = state.fighters[member.id]
    name = sheets.weapon_named(command.weapon, member, fighter.weapons)
    for action in state.actions_of(member.id):
        if action.aim.weapon == name and not action.applied:
            cards = codes(fighter.cards_on(action.aim.number))
            settle = give("apply" if state.announced else "resolve")
            raise Refused(
                f"{member.name} has an action with {name} that is still to be settled.",
                hint="settle it first" if state.face_up else "withdraw it, or settle it first",
                field="weapon",
                remedies=[
                    settle if state.face_up else give("withdraw", name=member.name, cards=cards)
                ],
                rule="G20",
            )
    draft.emit(WeaponRemoved(member.id, name), sheet_audience(state, member.id))
    sheets.announce_change(draft, member.id)


def set_team(draft: Draft, command: c.SetTeam) -> None:
    named = [draft.find(name, "character", field="members") for name in command.members]
    members = {member.id: member for member in named}
    if len(members) < 2:
        raise Refused(
            "A team has at least two members.", hint="name another", field="members", rule="G32"
        )
    event = e.TeamSet(
        same_as(command.name, draft.state.teams, kept=draft.kept), tuple(members), command.teamwork
    )
    draft.emit(event, team_audience(draft.state, members))


def reveal(draft: Draft, command: shared_commands.Reveal) -> None:
    """Whatever would have been public from the start is emitted again, for everyone."""
    state, who = draft.state, play.reveal(draft, command).id
    if task := state.tasks.get(who):
        draft.emit(
            e.TaskSet(
                who,
                task.vs,
                task.goal,
                task.round_minutes,
                task.state,
                task.using,
                task.hasten_with,
            )
        )
    elif group := state.groups.get(who):
        draft.emit(e.MinionsCounted(who, group.up, len(group.health)))
    else:
        fighter = state.fighters[who]
        draft.emit(e.RoleSet(who, fighter.npc, fighter.physical, fighter.unrecorded))
        if not fighter.npc:
            _set_sheet(draft, fighter, fighter.sheet)
            _show_belongings(draft, fighter)
    tags.show(draft, who)


def _show_belongings(draft: Draft, fighter: Fighter) -> None:
    for weapon in list(fighter.weapons.values()):
        draft.emit(e.WeaponSet(fighter.id, weapon))
    possessions.show(draft, fighter.id)
