"""The GM's forms for Gamecraft: rolls, healing, sheets and weapons."""

from collections.abc import Iterable

from journal import NotFound, Refused
from journal.rules.gamecraft.status import Status
from journal.rules.gamecraft.values import FINESSE, titled
from journal.rules.shared.offers import offer
from projections.gamecraft.narration import to_roll
from projections.wording.lines import Line
from service.dialogs import sheets
from service.forms import fields
from service.forms.form_context import FormContext, narrated
from service.forms.models import Field, Form, gives
from service.gamecraft import play


def roll(context: FormContext[Status]) -> Form:
    exchange, move = context.status.exchange, offer(context.status.moves, "roll")
    if exchange is None or move is None:
        raise Refused("No roll is due now.")
    sides = ((exchange.attacker, exchange.attack), (exchange.defender, exchange.defense))
    form = Form(
        "The marks",
        [fields.stepper(f"marks.{n}", f"{name}'s marks") for n, (name, _) in enumerate(sides)],
        [gives("Enter the marks", "roll", inflict=context.one("inflict") or None)],
        [Line(f"{name} rolls {to_roll(dice)}.") for name, dice in sides if dice],
        live=True,
    )
    if context.amending and not move.needs:
        house = fields.flag("_house", "Roll with the house dice", on=not context.had("marks"))
        form.fields.insert(0, house)
        if context.fill(form).fields[0].values:
            form.fields = [house]
            return form
    return narrated(context, form)


def circumstance(context: FormContext[Status]) -> Form:
    if not (names := fields.targets(context.status, "circumstance")):
        raise Refused("No attack or defense is still to be rolled.")
    asked = [
        Field("one", "name", "For", fields.choices(names), default=names[:1]),
        fields.stepper("bonus", "Bonus dice", most=30),
        fields.stepper("penalty", "Penalty dice", most=30),
        fields.text("because", "Why", hint="Such as cover, or darkness"),
    ]
    return Form("Circumstances", asked, [gives("Give the dice", "circumstance")])


def damage(context: FormContext[Status]) -> Form:
    asked = [
        fields.number("amount", "How much", required=True),
        fields.either("kind", "Of which kind", {"Hard": {"soft": False}, "Soft": {"soft": True}}),
        fields.text("reason", "From what", hint="Such as a fall"),
        fields.who(fields.targets(context.status, "damage")),
    ]
    return narrated(
        context, Form("Deal damage", asked, [gives("Deal damage", "damage")], live=True)
    )


def overrule(context: FormContext[Status]) -> Form:
    if (move := offer(context.status.moves, "overrule")) is None:
        raise Refused("There is no wound that can still be overruled.")
    return play.spread(context, move)


def end_round(context: FormContext[Status]) -> Form:
    return Form(
        "End the round?",
        [],
        [gives("End the round", "end-round")],
        [Line("Inflicted penalties fade by one die.", "sums")],
    )


def refresh(context: FormContext[Status]) -> Form:
    names = fields.several(
        "names", "Whose", fields.targets(context.status, "refresh"), "Pick nobody for everyone."
    )
    return Form("Refill pools", [names], [gives("Refill them", "refresh")])


def heal(context: FormContext[Status]) -> Form:
    name = context.one("name")
    if (one := context.status.characters.get(name)) is None:
        raise NotFound("There is no such character in play.")
    hurt = {skill: own.damage for skill, own in (one.skills or {}).items() if own.damage}
    some = context.had("skills") or context.had("pools")
    one_kind = context.had("hard") or context.had("soft")  # such a healing left the pools alone
    form = Form(f"Heal {name}", buttons=[gives("Heal", "heal", name=name)], live=True)
    for field, amounts, label in (("skills", hurt, "damage"), ("pools", one.lost or {}, "lost")):
        form.fields += [
            fields.stepper(
                f"{field}.{key}",
                titled(key),
                0 if some or (one_kind and field == "pools") else most,
                most=most,
                hint=f"{most} {label}",
            )
            for key, most in amounts.items()
        ]
    kinds = {
        "Soft first": {"hard": False, "soft": False},
        "Hard only": {"hard": True},
        "Soft only": {"soft": True},
    }
    form.fields += [fields.either("kind", "Which damage", kinds), fields.reason()]
    return narrated(context, form)


def _sheet(context: FormContext[Status], prefix: str = "") -> list[Field]:
    known = [pool for one in context.status.characters.values() for pool in one.pools or ()]
    return [
        *_amounts(context, f"{prefix}skills", context.status.skills, "skill", ""),
        *_amounts(context, f"{prefix}pools", [FINESSE, *known], "pool", " pool"),
    ]


def _amounts(
    context: FormContext[Status], field: str, known: Iterable[str], what: str, ending: str
) -> list[Field]:
    """A stepper for each that is known, and always one empty row for another."""
    names = dict.fromkeys([*known, *context.keys_of(field)])
    usual = {FINESSE: 3} if what == "pool" else {}
    found = [
        fields.stepper(f"{field}.{name}", titled(name) + ending, usual.get(name, 0))
        for name in names
    ]
    rows = next(n for n in range(20) if n == 19 or not context.one(f"{field}:name{n}"))
    for n in range(rows + 1):
        found += [
            fields.text(f"{field}:name{n}", f"Another {what}", folded=True),
            fields.number(
                f"{field}:number{n}", "Its ranks" if what == "skill" else "Its tokens", folded=True
            ),
        ]
    return found


def add_character(context: FormContext[Status]) -> Form:
    return sheets.new_character(context, _sheet(context), {})


def import_characters(context: FormContext[Status]) -> Form:
    return sheets.imported(context, _sheet)


def set_character(context: FormContext[Status]) -> Form:
    name = context.one("name")
    if (one := context.status.characters.get(name)) is None:
        raise NotFound("There is no such character in play.")
    ranks = {skill: own.ranks for skill, own in (one.skills or {}).items()}
    sizes = {
        pool: own.total + (one.lost or {}).get(pool, 0) for pool, own in (one.pools or {}).items()
    }
    save = sheets.save(context, "character.set", {"npc": one.npc, "skills": ranks, "pools": sizes})
    sheet = [
        *_amounts(context, "skills", ranks, "skill", ""),
        *_amounts(context, "pools", sizes, "pool", " pool"),
    ]
    told = Line("Damage stays, and so do tokens that were spent or lost.", "sums")
    return Form(
        f"Edit {name}",
        [sheets.role(), *sheet],
        [save],
        [told],
        live=True,
    )


def weapon(context: FormContext[Status]) -> Form:
    one = context.status.characters.get(context.one("name"))
    sheets.suggest_weapon(context, (one and one.weapons) or ())
    return Form(
        "A weapon",
        [
            fields.text("weapon", "Its name", required=True),
            fields.stepper("bonus", "Extra damage", 1),
            fields.stepper("threshold", "From degree", 1),
            fields.who(context.status.characters, label="Whose"),
        ],
        [gives("Save", "weapon")],
    )
