"""The GM's forms for a round's steps, minions' actions, and wounds."""

from journal.rules.godwar.cards import DECK
from journal.rules.godwar.status import Status
from journal.rules.godwar.values import ABILITIES
from journal.rules.shared.offers import offer, offered
from journal.simulation.godwar import tactics
from projections.godwar.card_faces import face
from projections.godwar.phrases import purpose
from projections.godwar.summaries import is_told, proposal_in
from projections.logbook.entries import log_entry
from projections.wording.lines import Line, Names, capitalised
from projections.wording.spelling import as_json
from service.forms import fields
from service.forms.form_context import FormContext, label_field, narrated
from service.forms.models import Button, Choice, Field, Form, gives
from service.godwar import pace


def deal(context: FormContext[Status]) -> Form:
    only = fields.several(
        "only",
        "Deal to",
        fields.targets(context.status, "deal"),
        "Pick nobody for everyone in the scene.",
    )
    return Form("Deal", [only], [gives("Deal", "deal")])


def plan(context: FormContext[Status]) -> Form:
    status, campaign = context.status, context.campaign
    plans = tactics.plan(status, tactics.unplanned(status)) if status.phase == "planning" else []
    with campaign.trial():
        told = [line for each in plans for line in log_entry(campaign, campaign.do(each)).lines]
    commands = [as_json(each) for each in plans]
    buttons = [Button("Use this plan", commands, primary=True, disabled=not plans)]
    if status.foes_awaited:
        buttons[0].commands = [*commands, pace.FOES_READY]
        buttons.append(Button("Use it, but plan more first", commands, disabled=not plans))
    return Form(
        "A plan for the foes", [], buttons, told or [Line("They have nothing to plan with.")]
    )


def resolve(context: FormContext[Status]) -> Form:
    status, move = context.status, offer(context.status.moves, "resolve")
    form = Form("Announce the next action", buttons=[gives("Announce it", "resolve")])
    form.intro = [
        Line(f"{a.actor}, {purpose(a.aim, Names.of(status))}: {a.result}.")
        for a in status.queue[:1]
    ]
    if (move and (move.needs or move.takes)) or context.had("vs") or context.had("draw"):
        hint = "Easy is 5, average 10, difficult 15, very difficult 25."
        if action := proposal_in(status):
            hint += f" Leave it empty to accept the proposed {action.aim.vs}."
        form.fields = [
            fields.text("vs", "Target number", hint=hint),
            fields.number("draw", "Or draw this many cards for it"),
        ]
    if context.one("apply"):
        form.fields.append(fields.flag("apply", "Apply it at once"))
    return form


def apply(context: FormContext[Status]) -> Form:
    move = offer(context.status.moves, "apply")
    takes = move.takes if move else ()
    form = Form("Apply it differently", buttons=[gives("Apply it", "apply")], live=True)
    if "damage" in takes:
        form.fields += [
            fields.number("damage", "The final damage", hint="Leave it empty to go by the rules."),
            fields.reason(),
        ]
    if "percent" in takes:
        form.fields.append(fields.number("percent", "How much better it is, in percent"))
    return narrated(context, form)


def end_round(context: FormContext[Status]) -> Form:
    move = offer(context.status.moves, "end-round")
    cards = [
        Choice("", "Choose…"),
        *(Choice(card, capitalised(face(card).name.removeprefix("the "))) for card in DECK),
    ]
    draws = [
        Field("select", f"draws.{name}", f"{name}'s death draw", cards, required=True)
        for name in (move.targets if move else ())
    ]
    form = Form("End the round?", draws, [gives("End the round", "end-round")])
    if not context.amending and (both := pace.end_and_deal(context.status)):
        form.buttons[0].primary = False
        form.buttons.append(both)
    if context.status.phase == "planning" and not is_told(context.status):
        form.intro = [Line("Nobody has planned an action. Every hand will be discarded.", "notice")]
    return form


def act(context: FormContext[Status]) -> Form:
    status, name = context.status, context.one("name")
    form, move = Form(f"Act for {name}", live=True), offer(status.moves, "act", name)
    if move:
        heroes = [
            n for n in move.targets if n in status.characters and not status.characters[n].npc
        ]
        aims = [Choice("", "A number"), *fields.choices([*heroes, *move.targets])]
        usual = [] if context.one("vs") or context.amending else heroes[:1]
        at = Field("select", "at", "Attack", aims, default=usual)
        most = move.count or 1
        form.fields = [at, fields.stepper("count", "How many join in", most, most=most)]
        if "late" in move.needs:
            form.fields.append(fields.reason(required=True, label="Why so late"))
        context.fill(form)
        aimed = any(at.values)
        form.fields.append(fields.text("vs", "Target number", required=not aimed, folded=aimed))
        if aimed:
            resist = [Choice("", "The usual defense"), *fields.choices(ABILITIES, titled=True)]
            form.fields += [
                fields.flag("mental", "It harms stability", folded=True),
                Field("select", "resist", "Resisted by", resist, folded=True),
            ]
        form.fields.append(label_field(context, "label", name))
        form.buttons = [gives("Declare it", "act", name=name, late="late" in move.needs)]
        narrated(context, form)
    else:
        form.intro = [Line("They have no action left this round.", "sums")]
    if offer(status.moves, "withdraw", name):
        form.buttons.append(
            gives("Take back their latest action", "withdraw", primary=False, name=name)
        )
        form.buttons[-1].takes_fields = False
    return form


def withdraw(context: FormContext[Status]) -> Form:
    groups = [
        move.name or "" for move in offered(context.status.moves, "withdraw") if not move.cards
    ]
    return Form(
        "Take back minions' latest action",
        [fields.who(groups)],
        [gives("Take it back", "withdraw")],
    )


def track_field(label: str) -> Field:
    return fields.either(
        "track", label, {"Health": {"mental": False}, "Stability": {"mental": True}}
    )


def _wound(context: FormContext[Status], title: str, type: str) -> Form:
    name = context.one("name")
    reviving = any(
        name in move.targets and move.needs for move in offered(context.status.moves, type)
    )
    track = track_field("To")
    amount = fields.number("amount", "How much", required=True)
    button = gives("Bring back to life", type, revive=True) if reviving else gives(title, type)
    form = Form(
        title,
        [
            amount,
            track,
            fields.reason(required=reviving),
            fields.who(fields.targets(context.status, type)),
        ],
        [button],
        live=True,
    )
    return narrated(context, form)


def damage(context: FormContext[Status]) -> Form:
    return _wound(context, "Deal damage", "damage")


def heal(context: FormContext[Status]) -> Form:
    return _wound(context, "Heal", "heal")


def dispatch(context: FormContext[Status]) -> Form:
    who = fields.who(fields.targets(context.status, "dispatch"))
    return Form(
        "Finish off",
        [who, fields.reason()],
        [gives("Kill them", "dispatch")],
        [Line("They die, without a contest.", "sums")],
    )


def shuffle(context: FormContext[Status]) -> Form:
    decks = [
        Choice(name, "The GM's own" if name == "gm" else name)
        for name in fields.targets(context.status, "shuffle")
    ]
    whose = Field("select", "name", "Whose", [Choice("", "Choose…"), *decks], required=True)
    told = Line("The discards go back in, and the order is new. Everyone is told.", "sums")
    return Form("Shuffle a deck", [whose, fields.reason()], [gives("Shuffle", "shuffle")], [told])


def rest(context: FormContext[Status]) -> Form:
    names = fields.several(
        "names", "Who rests", fields.targets(context.status, "rest"), "Pick nobody for everyone."
    )
    time = fields.text("time", "For how long", hint="Such as 8 hours, or 3 days")
    return Form(
        "Rest",
        [names, time],
        [gives("Rest", "rest")],
        [Line("A rest heals the living fully.", "sums")],
    )
