"""A GodWar character's or group's sheet, in the table's words."""

from journal.rules.godwar.status import Character, Minions, Status
from journal.rules.godwar.values import Weapon
from journal.text import counted, listed
from projections.sheets.sheet import filled, whereabouts
from projections.systems import Section
from projections.wording.belongings import sheet_rows
from projections.wording.wounds import band_words

Rows = list[tuple[str, str]]
DECKS = {
    "digital": "dealt by the journal",
    "physical": "real cards",
    "unrecorded": "real cards, not recorded",
}


def sections(status: Status, name: str) -> list[Section]:
    if name in status.minions:
        return _of_group(status.minions[name])
    one = status.characters[name]
    teams = [title for title, team in status.teams.items() if name in team.members]
    about = [
        ("Role", "non-player character" if one.npc else "player character"),
        ("Where", whereabouts(hidden=one.hidden, present=one.present)),
        ("Deck", DECKS[one.deck]),
        ("Teams", listed(teams)),
    ]
    has = sheet_rows(one.possessions, one.tags)
    if (sheet := one.sheet) is None:
        return filled(
            {"Now": _now(one), **has, "About": [*about, ("Sheet", "known only to the GM")]}
        )
    return filled(
        {
            "Now": _now(one),
            "Abilities": [(a.title(), str(n)) for a, n in sorted(sheet.abilities.items()) if n],
            "Specialties": [(s.name, f"{s.ability.title()} +{s.bonus}") for s in sheet.specialties],
            "Weapons": [(weapon.name, _weapon(weapon)) for weapon in one.weapons or ()],
            **has,
            "About": [
                ("Destiny", str(sheet.destiny)),
                ("Effort", f"{counted(sheet.hand_size, 'card')} a round"),
                ("Armor", str(sheet.armor)),
                *about,
            ],
        }
    )


def _now(one: Character) -> Rows:
    rows: Rows = []
    for track, offset in (one.offset or {}).items():
        left = f"{getattr(one, track)} of {getattr(one, f'max_{track}')}"
        rows.append((track.title(), left + f", offset by {offset}" * bool(offset)))
    rows += [("Wounds", band_words(one.wounds)), ("Condition", one.condition)]
    if down := one.countdown:
        needs = f"the next death draw needs {down.needs} or more"
        rows.append(("Countdown", f"{counted(down.rounds, 'round')} down; {needs}"))
    return [*rows, ("Sustaining", listed(one.sustaining))]


def _weapon(weapon: Weapon) -> str:
    usual = f", the usual one for {weapon.default.title()}" if weapon.default else ""
    return f"+{weapon.bonus} damage to {'stability' if weapon.mental else 'health'}{usual}"


def _of_group(group: Minions) -> list[Section]:
    now = [
        ("Still up", f"{len(group.up)} of {group.count}"),
        ("Health", ", ".join(map(str, group.health or ()))),
        ("Wounds", band_words(group.wounds)),
    ]
    about = [
        ("Role", "minions"),
        ("Where", whereabouts(hidden=group.hidden, present=group.present)),
    ]
    has = sheet_rows(group.possessions, group.tags)
    if (sheet := group.sheet) is None:
        return filled({"Now": now, **has, "About": [*about, ("Sheet", "known only to the GM")]})
    each = {
        "Result": sheet.result,
        "Destiny": sheet.destiny,
        "Full health": sheet.health,
        "Actions a round": sheet.actions,
        "Defense": sheet.defense,
        "Damage": sheet.damage,
        "Armor": sheet.armor,
    }
    rows = [(label, str(number)) for label, number in each.items()]
    return filled({"Now": now, "Each member": rows, **has, "About": about})
