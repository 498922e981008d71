"""The card of each GodWar character, group and task."""

from journal.rules.godwar.status import Character, Minions, Status, Task
from journal.rules.godwar.values import TRACKS
from journal.rules.shared.offers import offer
from journal.rules.shared.state import Listing
from journal.text import counted
from projections.godwar import summaries
from projections.godwar.card_faces import faces
from projections.godwar.phrases import challenge
from projections.wording.lines import Line, duration
from projections.wording.wounds import band_words
from service.dialogs import belongings, sheets
from service.forms import fields
from service.forms.models import Button, Gauge, Tag, Tile, gives, opens

_MEMBERS_SHOWN = 12


def tile(member: Listing, one: Character | Minions | Task) -> Tile:
    if isinstance(one, Task):
        found = _task(member.name, one)
    else:
        found = (
            _group(member.name, one) if isinstance(one, Minions) else _character(member.name, one)
        )
        belongings.put_on(found, one.possessions, one.tags)
    if member.hidden or not member.present:
        found.tags.append(Tag("hidden", "secret") if member.hidden else Tag("off stage", "faint"))
    found.over = found.over or found.dead
    return found


def _character(name: str, one: Character) -> Tile:
    found = Tile(one.id, name, one.npc, cards=faces(one.hand or ()), dead=one.condition == "dead")
    if one.condition != "standing":
        found.tags.append(Tag(one.condition, "bad"))
    if one.orders and one.orders.away:
        found.tags.append(Tag("away", "faint"))
    elif one.ready:
        found.tags.append(Tag("ready", "good"))
    found.tags += [
        Tag(f"{ability.title()} {total}") for ability, total in (one.defense or {}).items()
    ]
    found.tags += [Tag(f"sustains {effect}", "notice") for effect in one.sustaining]
    for track, offset in (one.offset or {}).items():
        found.gauges.append(
            Gauge(
                track.title(),
                getattr(one, track),
                getattr(one, f"max_{track}"),
                f"+{offset}" if offset else "",
            )
        )
    if one.wounds and not found.gauges and one.condition != "dead":
        found.tags.append(Tag(band_words(one.wounds), "plain" if one.wounds == "unhurt" else "bad"))
    if one.hand is None and one.hand_size:
        found.notes.append(Line(f"{counted(one.hand_size, 'card')} in hand", "sums"))
    if one.condition != "dead":
        found.notes += _nearness_of_death(one)
    return found


def _nearness_of_death(one: Character) -> list[Line]:
    """By wounds, and by the draw at the end of each round."""
    lines = [
        Line(
            f"Dies at {one.dies_at[track]} {track}: {one.damage_to_die(track)} more damage.", "bad"
        )
        for track in TRACKS
        if one.dies_at and getattr(one, track) <= 0
    ]
    if down := one.countdown:
        text = (
            f"{counted(down.rounds, 'round')} down. The next death draw needs {down.needs} or more"
        )
        if (chance := down.percent_to_live) is not None:
            text += f": {chance}% to live, {100 - chance}% to die"
        lines.append(Line(f"{text}.", "bad"))
    return lines


def _group(name: str, group: Minions) -> Tile:
    found = Tile(
        group.id,
        name,
        True,
        tags=[Tag(f"{len(group.up)} of {group.count} up", "plain" if group.up else "bad")],
        dead=not group.up,
    )
    if group.health:
        shown = " · ".join(map(str, group.health[:_MEMBERS_SHOWN]))
        if group.count > _MEMBERS_SHOWN:
            shown += " …"
        found.notes.append(Line(f"Health {shown}", "sums"))
    elif group.wounds and group.up:
        found.tags.append(
            Tag(band_words(group.wounds), "plain" if group.wounds == "unhurt" else "bad")
        )
    return found


def _task(name: str, task: Task) -> Tile:
    found = Tile(task.id, name, gauges=[Gauge("Progress", task.total, task.goal)])
    if task.state != "open":
        found.over = True
        found.tags.append(Tag(task.state, "good" if task.state == "complete" else "bad"))
    spent = f", {duration(task.minutes)} spent" if task.minutes else ""
    found.notes.append(Line(f"Target {task.vs}{spent}", "sums"))
    if takes := challenge(task.using, task.hasten_with):
        found.notes.append(Line(takes.strip(), "sums"))
    return found


def tile_buttons(status: Status, member: Listing) -> list[Button]:
    """The same ones stay in the same places all through a round, though some are out of use."""
    name = member.name

    def button(label: str, dialog: str, usable: object = True) -> Button:
        found = opens(label, dialog, about=name, name=name)
        found.disabled = not usable
        return found

    edit = button(
        "Edit",
        {"character": "character.set", "group": "minions.set", "task": "task.set"}[member.kind],
    )
    if member.hidden or member.kind == "task":
        return [button("Reveal", "reveal"), edit] if member.hidden else [edit]
    own = [
        move for move in status.moves if move.name == name and move.type not in ("ready", "concede")
    ]
    play = button("Play", "play", own) if member.kind == "character" else button("Act", "act", own)
    play.primary = any(
        each.name == name
        and not (each.blocks and each.to in ("plan", "boost", "defend"))
        and each.to != "draw"
        for each in status.awaited
    )
    one = status.characters.get(name)
    is_told = (one.unrecorded and one.condition == "standing") if one else summaries.is_told(status)
    if is_told or not (status.in_round or own):
        play = button("Check", "check", name in fields.targets(status, "check"))
    if offer(status.moves, "join", name):
        play = gives("Deal in", "join", name=name, late=True, reason="they come in mid-round")
        play.about = name
    can = {type: name in fields.targets(status, type) for type in ("damage", "heal")}
    return [
        play,
        button("Damage", "damage", can["damage"]),
        button("Heal", "heal", can["heal"]),
        edit,
    ]


def sheet_buttons(status: Status, member: Listing) -> list[Button]:
    name = member.name
    if member.kind != "character":
        return [opens("Edit", "minions.set" if member.kind == "group" else "task.set", name=name)]
    buttons = sheets.buttons(name, status.characters[name].weapons or ())
    buttons.append(opens("Standing orders", "orders", name=name))
    if name in fields.targets(status, "check"):
        buttons.append(opens("Make a check", "check", name=name))
    if offer(status.moves, "defend.total", name):
        buttons.append(opens("Tell a defense", "play", name=name))
    if name in fields.targets(status, "dispatch"):
        buttons.append(opens("Finish off", "dispatch", name=name))
    if offer(status.moves, "shuffle"):
        buttons.append(opens("Shuffle their deck", "shuffle", name=name))
    return buttons
