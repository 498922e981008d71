"""The forms for totals: a check, and the defenses and offsets of unrecorded cards."""

from journal.errors import Refused
from journal.rules.godwar.status import Character, Move, Status
from journal.rules.godwar.values import ABILITIES
from journal.rules.shared.offers import offer, offered
from projections.godwar.summaries import usual_ability
from projections.wording.lines import Line, Names
from service.forms import fields
from service.forms.form_context import FormContext, label_field, narrated
from service.forms.models import Button, Choice, Field, Fields, Form, Kind, gives

_MOST_CHIPS = 12


def _one_of(name: str, label: str, choices: list[Choice], default: str) -> Field:
    kind: Kind = "select" if len(choices) > _MOST_CHIPS else "one"
    return Field(kind, name, label, choices, default=[default])


def check(context: FormContext[Status]) -> Form:
    status = context.status
    if not (able := fields.targets(status, "check")):
        raise Refused("Nobody can make a check now.", hint="settle the announced action first")
    name = context.among("name", able, able[0])
    form = Form("A check", buttons=[gives("Settle it", "check", name=name)], live=True)
    if not context.given("name") or context.amending:
        form.fields.append(_one_of("name", "Who", fields.choices(able), name))
    else:
        form.title = f"A check for {name}"
    one = status.characters.get(name)
    ability = _ability(context, form, one) if one else None
    form.fields.append(_aim(context, name, ability))
    draws = bool(one and not one.physical and not status.in_round)
    if one or context.had("total"):
        hint = "Leave it empty to draw a hand for it." * draws
        form.fields.append(
            fields.pad("total", "Their total", required=bool(one) and not draws, hint=hint)
        )
    form.fields.append(
        fields.pad(
            "vs",
            "Against",
            hint="Leave it empty for the target's own defense, or the task's number.",
        )
    )
    form.fields += _seldom(context, name, one)
    if one and not context.one("total"):  # to try it out would show the cards
        return form
    return narrated(context, form)


def _ability(context: FormContext[Status], form: Form, one: Character) -> str:
    usual = (one.last_aim and one.last_aim.ability) or usual_ability(one)
    ability = context.among("ability", ABILITIES, usual)
    best_first = sorted(ABILITIES, key=lambda each: -one.sheet.rating(each) if one.sheet else 0)
    form.fields.append(
        Field(
            "select",
            "ability",
            "Ability",
            fields.choices(best_first, titled=True),
            default=[ability],
        )
    )
    return ability


def _aim(context: FormContext[Status], name: str, ability: str | None) -> Field:
    status, one = context.status, context.status.characters.get(name)
    is_foe = one is None or one.npc
    cast = {n: c.npc for n, c in status.characters.items() if c.present and c.condition != "dead"}
    cast |= {n: True for n, group in status.minions.items() if group.present and group.up}
    theirs = [n for n, npc in cast.items() if npc != is_foe]
    ways: dict[str, Fields] = {"A number": {"at": None, "task": None, "heal": None}}
    ways |= {n: {"at": n} for n in (*theirs, *context.all("at"))}
    if one:
        ways |= {
            n: {"task": n}
            for n, task in status.tasks.items()
            if task.state == "open" and not task.hidden
        }
        patients = [n for n in cast if n not in theirs] * (ability == "medicine")
        ways |= {f"Heal {n}": {"heal": n} for n in (*patients, *context.all("heal"))}
    if not context.amending:
        last, names = one and one.last_aim, Names.of(status)
        last = last if last and last.ability == ability else None
        if last and last.task:
            context.suggest({"task": [names[last.task]]})
        elif last and last.target and not last.heals and names[last.target] in theirs:
            context.suggest({"at": [names[last.target]]})
        elif status.in_round and (one is None or ability == usual_ability(one)):
            context.suggest({"at": theirs[:1]})
    return fields.either("aim", "Aim", ways, kind="select" if len(ways) > _MOST_CHIPS else "one")


def _seldom(context: FormContext[Status], name: str, one: Character | None) -> list[Field]:
    resist = [Choice("", "The usual defense"), *fields.choices(ABILITIES, titled=True)]
    found = [
        label_field(context, "label", name),
        Field("select", "resist", "Resisted by", resist, folded=True),
        fields.flag("mental", "It heals stability" if one else "It harms stability", folded=True),
    ]
    if one is None:
        return [
            fields.number("count", "How many join in", hint="All who are up", folded=True),
            *found,
        ]
    weapons = [Choice("", "The usual one"), *fields.choices(w.name for w in one.weapons or ())]
    hasten = fields.flag("hasten", "Save time on the task instead", folded=True)
    return [Field("select", "weapon", "With", weapons, folded=True), *found, hasten]


def play(context: FormContext[Status], form: Form, name: str, moves: list[Move]) -> None:
    """Add what the player of an unrecorded deck can tell just now."""
    amended = (context.amending or {}).get("type")
    owed = offered(moves, "offset.total")
    if amended == "fall":
        form.fields = [
            Field("one", "condition", "They are", fields.choices(("downed", "incapacitated")))
        ]
        form.buttons = [gives("They fall", "fall", name=name)]
    elif owed:
        need = f"{owed[0].amount} or more" if owed[0].amount else "enough"
        form.fields = [
            fields.pad(
                "total",
                f"Paid on {owed[0].track}",
                required=True,
                hint=f"It takes {need} to stand.",
            )
        ]
        track = context.one("track") or owed[0].track
        form.buttons = [
            gives("Stay up", "offset.total", name=name, track=track),
            *_falls(name, moves),
        ]
    elif defend := offer(moves, "defend.total"):
        abilities = fields.choices(
            dict.fromkeys((defend.against or "dodge", "dodge", "willpower", *ABILITIES)),
            titled=True,
        )
        form.fields = [
            fields.pad("total", "Added to the defense", required=True),
            Field("select", "ability", "Ability", abilities, default=[abilities[0].value]),
        ]
        form.buttons = [gives("Defend", "defend.total", name=name)]
    else:
        form.preview = [Line("The cards stay on the table. Tell the GM the totals.", "sums")]


def _falls(name: str, moves: list[Move]) -> list[Button]:
    ways = {
        "Downed: cards were spent": "downed",
        "Incapacitated: a whole hand fails": "incapacitated",
    }
    return [
        gives(label, "fall", primary=False, name=name, condition=how)
        for label, how in ways.items()
        if offer(moves, "fall")
    ]
