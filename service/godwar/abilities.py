"""Choosing the ability that cards go on, and making room on it."""

from journal.rules.godwar.arithmetic import harm_of
from journal.rules.godwar.status import Room
from journal.rules.godwar.values import ABILITIES
from projections.wording.lines import Line
from service.forms import fields
from service.forms.models import Choice, Field, Fields
from service.godwar.picks import Play


def choose_ability(play: Play, default: str = "") -> tuple[Room | None, Fields]:
    """The chosen ability, and the specialty or override that makes room on it."""
    context, rooms = play.context, {room.ability: room for room in play.moves[0].abilities}
    rated = context.status.characters[play.name].caps
    lifted = any(set(room.lifts) & set(play.cards) for room in rooms.values())
    shown = [
        a
        for a, room in rooms.items()
        if rated is None or lifted or room.cap or room.specialties or room.used
    ]
    shown.sort(key=lambda ability: -(rooms[ability].cap or 0))
    forced = context.viewer.gm and bool(context.one("force"))
    if forced and play.moves[0].type != "boost":
        shown += [ability for ability in ABILITIES if ability not in shown]
    choices = [Choice(a, a.title(), _room_note(rooms.get(a))) for a in shown]
    if play.moves[0].type == "boost":
        ability = choices[0].value
    else:
        ability = play.choose("_ability", "Ability", choices, default)
        # Under attack, only one ability helps.
        play.form.fields[-1].folded = bool(ability) and ability == play.moves[0].against
    if context.viewer.gm:
        play.form.fields.append(fields.flag("force", "Lift the cap", folded=not forced))
        if forced and not play.moves[0].needs:
            play.form.fields.append(fields.reason(required=True))
    room = rooms.get(ability) or (_forced_room(play, ability) if ability else None)
    return room, {"specialty": specialty_for(play, room)} if room else {}


def _forced_room(play: Play, ability: str) -> Room:
    """For an ability that is not on offer, since only the GM's override puts cards there."""
    weapons = play.context.status.characters[play.name].weapons or ()
    usual = next((weapon for weapon in weapons if weapon.default == ability), None)
    return Room(ability, (), attack=bool(harm_of(ability, usual)))


def _room_note(room: Room | None) -> str:
    if room is None or room.cap is None:
        return ""
    return "no limit" if room.most is None else f"room for {room.most}"


def specialty_for(play: Play, room: Room) -> str | None:
    """The one that is chosen, or else the one whose room the cards need."""
    context = play.context
    names = list(room.specialties)
    if names:
        choices = [Choice("", "Only if the cards need it"), *fields.choices(names)]
        play.form.fields.append(Field("select", "_specialty", "Specialty", choices, folded=True))
    if chosen := context.among("_specialty", names):
        return chosen
    if context.viewer.gm and context.one("force"):
        return None
    return room.specialty_needed(play.cards, context.status.characters[play.name].cards or ())


def invoking(more: Fields) -> list[Line]:
    return [Line(f"This invokes {more['specialty']}.", "sums")] if more.get("specialty") else []
