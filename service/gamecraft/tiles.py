"""The card of each Gamecraft character."""

from journal.rules.gamecraft.status import Character, Status
from journal.rules.gamecraft.values import titled
from journal.rules.shared.offers import offer
from journal.rules.shared.state import Listing
from projections.gamecraft.summaries import hurt
from projections.wording.lines import Line
from projections.wording.wounds import band_words
from service.dialogs import belongings, sheets
from service.forms import fields
from service.forms.models import Button, Gauge, Tag, Tile, opens


def tile(member: Listing, one: Character) -> Tile:
    found = _character(member, one)
    belongings.put_on(found, one.possessions, one.tags)
    return found


def _character(member: Listing, one: Character) -> Tile:
    found = Tile(one.id, member.name, one.npc)
    if one.condition == "disabled":
        found.tags.append(Tag("disabled", "bad"))
    if member.hidden or not member.present:
        found.tags.append(Tag("hidden", "secret") if member.hidden else Tag("off stage", "faint"))
    for pool, tokens in (one.pools or {}).items():
        lost = (one.lost or {}).get(pool)
        found.gauges.append(
            Gauge(titled(pool), tokens.current, tokens.total, f"{lost} lost" if lost else "")
        )
    if one.skills is None:
        found.tags += [
            Tag(f"{titled(skill)}: {dice} inflicted", "bad")
            for skill, dice in one.inflicted.items()
        ]
        if one.damage or (one.wounds and one.damage is None):
            told = f"{one.damage} damage" if one.damage else band_words(one.wounds)
            found.tags.append(Tag(told, "plain" if one.wounds == "unhurt" else "bad"))
        return found
    sound = [
        f"{titled(name)} {skill.ranks}"
        for name, skill in one.skills.items()
        if skill.ranks and not hurt(skill)
    ]
    if sound:
        found.notes.append(Line(", ".join(sound), "sums"))
    found.notes += [
        Line(f"{titled(name)} {skill.ranks}: {hurt(skill)}", "bad")
        for name, skill in one.skills.items()
        if hurt(skill)
    ]
    return found


def tile_buttons(status: Status, member: Listing) -> list[Button]:
    name = member.name
    edit = opens("Edit", "character.set", about=name, name=name)
    if member.hidden:
        return [opens("Reveal", "reveal", about=name, name=name), edit]
    own = [
        move
        for move in status.moves
        if move.name == name and move.type not in ("ready", "overrule")
    ]
    play, heal = (
        opens("Play", "play", about=name, name=name),
        opens("Heal", "heal", about=name, name=name),
    )
    play.disabled, play.primary = (
        not own,
        any(move.due for move in own) and status.characters[name].npc,
    )
    heal.disabled = name not in fields.targets(status, "heal")
    damage = opens("Damage", "damage", about=name, name=name)
    damage.disabled = name not in fields.targets(status, "damage")
    buttons = [play, damage, heal, edit]
    if offer(status.moves, "overrule", name):
        buttons.append(opens("Overrule", "overrule", about=name, name=name))
    return buttons


def sheet_buttons(status: Status, member: Listing) -> list[Button]:
    name = member.name
    buttons = sheets.buttons(name, status.characters[name].weapons or ())
    if offer(status.moves, "refresh"):
        buttons.append(opens("Refill their pools", "refresh", names=name))
    return buttons
