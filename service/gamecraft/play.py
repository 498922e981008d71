"""A Gamecraft character's form of play: the step that the exchange waits for, with running totals."""

from journal import NotFound
from journal.rules.gamecraft.status import Character, Move, Status
from journal.rules.gamecraft.values import FINESSE, titled
from journal.rules.shared.offers import offer
from journal.text import counted
from projections.wording.lines import Line
from service.forms import fields
from service.forms.form_context import FormContext, label_field, narrated
from service.forms.models import Choice, Field, Form, gives, opens

_MOST_CHIPS = 12


def form(context: FormContext[Status]) -> Form:
    status, name = context.status, context.one("name")
    if name not in status.characters or not context.viewer.plays(status.characters[name].id):
        raise NotFound("There is no such character of yours.")
    one, found = status.characters[name], Form(f"Play for {name}")
    if move := offer(status.moves, "attack", name):
        found = _attack(context, one, move)
    elif move := offer(status.moves, "defend", name):
        found = _defend(context, one, move)
    elif move := offer(status.moves, "inflict.penalty", name):
        found = _inflict(context, move)
    elif move := offer(status.moves, "wound", name):
        found = spread(context, move)
    if offer(status.moves, "concede", name):
        found.buttons.append(opens("Concede…", "concede", name=name))
    return found


def _skill(one: Character, move: Move) -> Field:
    def note(skill: str) -> str:
        own = (one.skills or {}).get(skill)
        if own is None:
            return ""
        if own.penalty_dice:
            return f"{own.ranks}, −{counted(own.penalty_dice, 'die', 'dice')}"
        return str(own.ranks)

    best_first = sorted(
        move.skills, key=lambda skill: -one.skills[skill].ranks if one.skills else 0
    )
    return Field(
        "one", "skill", "Skill", [Choice(s, titled(s), note(s)) for s in best_first], required=True
    )


def _spending(move: Move, paid: int = 0) -> list[Field]:
    return [
        fields.stepper(
            f"spend.{pool}",
            f"Spend {titled(pool)}",
            min(paid, left) if pool == FINESSE else 0,
            most=left,
            hint=f"{left} left",
        )
        for pool, left in move.pools.items()
    ]


def _attack(context: FormContext[Status], one: Character, move: Move) -> Form:
    cast = context.status.characters
    targets = sorted(move.targets, key=lambda name: cast[name].npc == one.npc)
    is_a_duel = all(other.npc == one.npc for other in cast.values())
    foes = [name for name in targets if is_a_duel or cast[name].npc != one.npc]
    if one.last_attack and not context.amending:
        skill, target, weapon = one.last_attack
        again = [name for name in targets if cast[name].id == target]
        context.suggest(
            {"skill": [skill], "weapon": [weapon or ""], **({"at": again} if again else {})}
        )
    at = Field(
        "one",
        "at",
        "Target",
        fields.choices(targets),
        default=foes if len(foes) == 1 else [],
        required=True,
    )
    form = Form(
        f"{move.name} attacks",
        [
            _skill(one, move),
            at if len(targets) <= _MOST_CHIPS else fields.who(targets, "at", "Target"),
        ],
        live=True,
    )
    if move.weapons:
        form.fields.append(
            Field(
                "select", "weapon", "With", [Choice("", "No weapon"), *fields.choices(move.weapons)]
            )
        )
    form.fields += [*_spending(move), label_field(context, "because", move.name or "")]
    form.buttons = [gives("Attack", "attack", name=move.name)]
    return narrated(context, form)


def _defend(context: FormContext[Status], one: Character, move: Move) -> Form:
    paid = 0 if context.amending else move.cost
    cost = f"An active defense costs {move.cost} Finesse. With nothing spent, it is a chance roll."
    return narrated(
        context,
        Form(
            f"{move.name} defends",
            [
                _skill(one, move),
                *_spending(move, paid),
                label_field(context, "because", move.name or ""),
            ],
            [gives("Defend", "defend", name=move.name)],
            [
                Line(
                    cost
                    if move.cost
                    else "This defense is free, but takes penalty dice for the earlier ones.",
                    "sums",
                )
            ],
            live=True,
        ),
    )


def _inflict(context: FormContext[Status], move: Move) -> Form:
    ways = [
        Choice("hard", "Hard damage"),
        Choice("soft", "Soft damage"),
        Choice("penalty", "Penalty dice"),
    ]
    kind = context.among("_kind", [way.value for way in ways], "hard")
    form = Form(
        f"{move.name} wins", [Field("one", "_kind", "Inflict", ways, default=["hard"])], live=True
    )
    if kind != "penalty":
        form.buttons = [gives(f"Inflict {kind} damage", "inflict", kind=kind)]
        return narrated(context, form)
    form.fields += [
        fields.stepper(f"skills.{skill}", titled(skill), most=move.amount) for skill in move.skills
    ]
    form.buttons = [gives("Inflict the penalties", "inflict.penalty")]
    return narrated(context, form) if _all_placed(context, form, move, "placed") else form


def spread(context: FormContext[Status], move: Move) -> Form:
    """A wound, or the GM's overruling of one."""
    form = Form(f"{move.name} takes {move.amount} damage", live=True)
    fits = sum(move.room.values()) >= (move.amount or 0)
    for skill in sorted(move.skills, key=lambda skill: not move.room[skill]):
        name, room = f"skills.{skill}", move.room[skill]
        field = fields.stepper(name, titled(skill), most=move.amount, hint=f"room for {room}")
        field.folded = fits and not room and not context.amending
        form.fields.append(field)
    if move.type == "wound":
        form.buttons = [gives("Take the wound", "wound", name=move.name)]
        words = fields.text("because", "What happened, for the story", folded=True)
    else:
        form.buttons = [gives("Overrule it", "overrule", name=move.name)]
        words = fields.reason(required=True)
    if _all_placed(context, form, move, "spread"):
        command = context.command(form, form.buttons[0].commands[0]) | (
            {} if move.type == "wound" else {"reason": "…"}
        )
        _, refusal = context.attempt(lambda: command, bool)
        if refusal and refusal.field == "overflow":  # the rules ask only where there is a choice
            form.fields += [
                fields.stepper(
                    f"overflow.{pool}", f"Lose {titled(pool)}", most=total, hint=f"of {total}"
                )
                for pool, total in move.pools.items()
            ]
        narrated(context, form)
    form.fields.append(words)
    return form


def _all_placed(context: FormContext[Status], form: Form, move: Move, done: str) -> bool:
    due = move.amount or 0
    placed = sum(context.number(f"skills.{skill}") or 0 for skill in move.skills)
    if placed != due:
        gap = f"{due - placed} to go" if placed < due else f"{placed - due} too many"
        form.preview, form.buttons[0].disabled = (
            [Line(f"{placed} of {due} {done}: {gap}.", "notice")],
            True,
        )
    return placed == due


def concede(context: FormContext[Status]) -> Form:
    name = context.one("name")
    told = Line(f"{name} gives up the conflict, and leaves the scene.", "sums")
    return Form(
        "Concede?",
        [fields.text("terms", "On what terms")],
        [gives("Concede", "concede", name=name)],
        [told],
    )
