"""Planning an action with picked cards: its ability, and what it is aimed at."""

from journal import Entry
from journal.rules.godwar.status import Room, Status
from journal.rules.godwar.values import ABILITIES, Aim
from projections.godwar.phrases import purpose
from projections.wording.lines import Line, Names
from service.forms import fields
from service.forms.form_context import label_field
from service.forms.models import Choice, Field, Fields
from service.godwar.abilities import choose_ability, invoking
from service.godwar.gm_forms import track_field
from service.godwar.picks import Play

_HEALING = "heal:"
_A_NUMBER = "number:"


def assign(play: Play) -> None:
    status, move = play.context.status, play.moves[0]
    last = None if play.context.amending else status.characters[play.name].last_aim
    room, more = choose_ability(play, (last and last.ability) or "")
    if room is None:
        return play.wait_for("Act", "Choose the ability.")
    ours = {
        n for n, other in status.characters.items() if other.npc == status.characters[play.name].npc
    }
    whole = [name for name in move.targets if name in status.characters or name in status.minions]
    aims = [
        *(Choice(f"at:{name}", name) for name in whole if name not in ours),
        *(Choice(f"task:{name}", name) for name in move.tasks),
        Choice(_HEALING, "Healing"),
        Choice(_A_NUMBER, "A number" if play.context.viewer.gm else "Something else"),
        *(Choice(f"at:{name}", name) for name in whole if name in ours),
    ]
    last = last if last and last.ability == room.ability else None
    kind, _, aimed = play.choose("_aim", "Aim", aims, _aim_of(last, status)).partition(":")
    patient = ""
    if kind == "at" and room.ability == "medicine" and aimed in ours and not play.context.amending:
        kind, patient = "heal", aimed  # nobody resists a friend's bandage
        play.form.fields.append(track_field("Their"))
    if not kind:
        return play.wait_for("Act", "Choose what it is aimed at.")
    label = f"Work on {aimed}" if kind == "task" else "Act"
    if kind == "at":
        if (aim := _at_someone(play, room, aimed, last)) is None:
            return play.wait_for("Act", f"Choose the ability that {aimed} resists it with.")
        label = f"Attack {aim['at']}" if room.attack or aim["weapon"] else f"Act against {aimed}"
        more |= aim
    elif kind == "heal":
        if not (patient := patient or _patient(play)):
            return play.wait_for("Heal", "Choose who is healed.")
        label, more["heal"] = f"Heal {patient}", patient
    elif kind == "task":
        more["task"] = aimed
        play.form.fields.append(fields.flag("hasten", "Save time on it instead", folded=True))
    if kind != "at" or play.context.viewer.gm:
        hint = "10, or easy" + ". The GM can replace it." * (not play.context.viewer.gm)
        play.form.fields.append(
            fields.text("vs", "Target number, if known", hint=hint, folded=kind in ("at", "task"))
        )
    play.form.fields.append(label_field(play.context, "label", play.name))
    if "late" in move.needs:
        play.form.fields.append(fields.reason(required=True, label="Why so late"))

    def result(after: Status, entry: Entry) -> list[Line]:
        action = next(action for action in after.queue if action.aim.number == entry.seq)
        return [
            Line(f"{purpose(action.aim, Names.of(after))}: {action.result}.", "heading"),
            *invoking(more),
            *play.full_already(more.get("heal", ""), action.aim.heals),
        ]

    play.offer(label, play.command(ability=room.ability, late="late" in move.needs, **more), result)


def _aim_of(last: Aim | None, status: Status) -> str:
    if last is None or last.heals or not (last.task or last.target):
        return ""
    return f"{'task' if last.task else 'at'}:{Names.of(status)[last.task or last.target or '']}"


def _patient(play: Play) -> str:
    status = play.context.status
    side = status.characters[play.name].npc
    friends = {name for name, one in status.characters.items() if one.npc == side}
    names = sorted(play.moves[0].targets, key=lambda name: name not in friends)
    play.form.fields += [fields.who(names, "_patient", "Who is healed"), track_field("Their")]
    return play.context.among("_patient", names)


def _at_someone(play: Play, room: Room, aimed: str, last: Aim | None) -> Fields | None:
    move, status = play.moves[0], play.context.status
    members = [
        name
        for name in move.targets
        if name.startswith(f"{aimed}/") and name not in status.characters
    ]
    if members:
        each = [Choice(name, f"Number {name.rpartition('/')[2]}") for name in members]
        aimed = play.choose(
            "_member", "Which of them", [Choice(aimed, "All of them"), *each], aimed
        )
    usual = next(
        (w.name for w in status.characters[play.name].weapons or () if w.default == room.ability),
        None,
    )
    weapon = None
    if others := [name for name in move.weapons if name != usual]:
        choices = [
            Choice("usual:", usual or "No weapon"),
            *(Choice(f"with:{name}", name) for name in others),
        ]
        again = f"with:{last.weapon}" if last and last.weapon in others else "usual:"
        weapon = play.choose("_weapon", "With", choices, again).partition(":")[2] or None
    found: Fields = {"at": aimed, "weapon": weapon}
    if aimed not in status.characters:
        return found
    abilities = fields.choices(ABILITIES, titled=True)
    opposed = not room.attack and weapon is None
    first = Choice("", "Choose…" if opposed else "The usual defense")
    play.form.fields.append(
        Field("select", "resist", "Resisted by", [first, *abilities], folded=not opposed)
    )
    if opposed and not play.context.one("resist") and not play.context.one("vs"):
        return None
    return found
