"""The GM's forms for a round's steps, minions' actions, and wounds."""

from journal.rules.godwar.cards import DECK
from journal.rules.godwar.status import Status
from journal.rules.godwar.values import ABILITIES
from journal.rules.shared.offers import offer, offered
from projections.godwar.card_faces import face
from projections.godwar.phrases import purpose
from projections.godwar.summaries import proposal_in
from projections.wording.lines import Line, Names, capitalised
from service.forms import fields
from service.forms.form_context import Asking, narrated
from service.forms.models import Choice, Field, Form, gives


def deal(asking: Asking[Status]) -> Form:
    only = fields.several(
        "only",
        "Deal to",
        fields.targets(asking.table, "deal"),
        "Pick nobody for everyone in the scene.",
    )
    return Form("Deal", [only], [gives("Deal", "deal")])


def resolve(asking: Asking[Status]) -> Form:
    table, move = asking.table, offer(asking.table.moves, "resolve")
    form = Form("Announce the next action", buttons=[gives("Announce it", "resolve")])
    form.intro = [
        Line(f"{a.actor}, {purpose(a.aim, Names.of(table))}: {a.result}.") for a in table.queue[:1]
    ]
    if (move and (move.needs or move.takes)) or asking.had("vs") or asking.had("draw"):
        hint = "Easy is 5, average 10, difficult 15, very difficult 25."
        if action := proposal_in(table):
            hint += f" Leave it empty to accept the proposed {action.aim.vs}."
        form.fields = [
            fields.text("vs", "Target number", hint=hint),
            fields.number("draw", "Or draw this many cards for it"),
        ]
    if asking.one("apply"):
        form.fields.append(fields.flag("apply", "Apply it at once"))
    return form


def apply(asking: Asking[Status]) -> Form:
    move = offer(asking.table.moves, "apply")
    takes = move.takes if move else ()
    form = Form("Apply it differently", buttons=[gives("Apply it", "apply")], live=True)
    if "damage" in takes:
        form.fields += [
            fields.number("damage", "The final damage", hint="Leave it empty to go by the rules."),
            fields.reason(),
        ]
    if "percent" in takes:
        form.fields.append(fields.number("percent", "How much better it is, in percent"))
    return narrated(asking, form)


def end_round(asking: Asking[Status]) -> Form:
    move = offer(asking.table.moves, "end-round")
    cards = [
        Choice("", "Choose…"),
        *(Choice(card, capitalised(face(card).name.removeprefix("the "))) for card in DECK),
    ]
    draws = [
        Field("select", f"draws.{name}", f"{name}'s death draw", cards, required=True)
        for name in (move.targets if move else ())
    ]
    form = Form("End the round?", draws, [gives("End the round", "end-round")])
    if asking.table.phase == "planning":
        form.intro = [Line("Nobody has planned an action. Every hand will be discarded.", "notice")]
    return form


def act(asking: Asking[Status]) -> Form:
    table, name = asking.table, asking.one("name")
    form, move = Form(f"Act for {name}", live=True), offer(table.moves, "act", name)
    if move:
        heroes = [n for n in move.targets if n in table.characters and not table.characters[n].npc]
        aims = [Choice("", "A number"), *fields.choices([*heroes, *move.targets])]
        usual = [] if asking.one("vs") or asking.mending else heroes[:1]
        at = Field("select", "at", "Attack", aims, default=usual)
        most = move.count or 1
        form.fields = [at, fields.stepper("count", "How many join in", most, most=most)]
        if "late" in move.needs:
            form.fields.append(fields.reason(required=True, label="Why so late"))
        asking.fill(form)
        aimed = any(at.values)
        form.fields.append(fields.text("vs", "Target number", required=not aimed, folded=aimed))
        if aimed:
            resist = [Choice("", "The usual defense"), *fields.choices(ABILITIES, titled=True)]
            form.fields += [
                fields.flag("mental", "It harms stability", folded=True),
                Field("select", "resist", "Resisted by", resist, folded=True),
            ]
        form.fields.append(fields.text("label", "Describe it, for the story", folded=True))
        form.buttons = [gives("Declare it", "act", name=name, late="late" in move.needs)]
        narrated(asking, form)
    else:
        form.intro = [Line("They have no action left this round.", "sums")]
    if offer(table.moves, "withdraw", name):
        form.buttons.append(
            gives("Take back their latest action", "withdraw", primary=False, name=name)
        )
        form.buttons[-1].takes_fields = False
    return form


def withdraw(asking: Asking[Status]) -> Form:
    groups = [move.name or "" for move in offered(asking.table.moves, "withdraw") if not move.cards]
    return Form(
        "Take back minions' latest action",
        [fields.who(groups)],
        [gives("Take it back", "withdraw")],
    )


def track_field(label: str) -> Field:
    return fields.either(
        "track", label, {"Health": {"mental": False}, "Stability": {"mental": True}}
    )


def _wound(asking: Asking[Status], title: str, type: str) -> Form:
    name = asking.one("name")
    reviving = any(
        name in move.targets and move.needs for move in offered(asking.table.moves, type)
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
            fields.who(fields.targets(asking.table, type)),
        ],
        [button],
        live=True,
    )
    return narrated(asking, form)


def damage(asking: Asking[Status]) -> Form:
    return _wound(asking, "Deal damage", "damage")


def heal(asking: Asking[Status]) -> Form:
    return _wound(asking, "Heal", "heal")


def dispatch(asking: Asking[Status]) -> Form:
    who = fields.who(fields.targets(asking.table, "dispatch"))
    return Form(
        "Finish off",
        [who, fields.reason()],
        [gives("Kill them", "dispatch")],
        [Line("They die, without a contest.", "sums")],
    )


def shuffle(asking: Asking[Status]) -> Form:
    decks = [
        Choice(name, "The GM's own" if name == "gm" else name)
        for name in fields.targets(asking.table, "shuffle")
    ]
    whose = Field("select", "name", "Whose", [Choice("", "Choose…"), *decks], required=True)
    told = Line("The discards go back in, and the order is new. Everyone is told.", "sums")
    return Form("Shuffle a deck", [whose, fields.reason()], [gives("Shuffle", "shuffle")], [told])


def rest(asking: Asking[Status]) -> Form:
    names = fields.several(
        "names", "Who rests", fields.targets(asking.table, "rest"), "Pick nobody for everyone."
    )
    time = fields.text("time", "For how long", hint="Such as 8 hours, or 3 days")
    return Form(
        "Rest",
        [names, time],
        [gives("Rest", "rest")],
        [Line("A rest heals the living fully.", "sums")],
    )
