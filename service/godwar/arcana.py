"""The table's own meanings for the majors: reading them, and the GM's forms for them."""

import msgspec

from journal.rules.godwar.cards import UNPUBLISHED, opening_title
from journal.rules.godwar.house_arcana import POWERS
from journal.rules.godwar.status import Status
from journal.rules.godwar.values import ABILITIES
from projections.godwar.phrases import house_meaning
from projections.sheets.sheet import filled
from projections.systems import Section
from projections.wording.lines import Line
from projections.wording.spelling import as_json
from service.forms import fields
from service.forms.commands import values_of
from service.forms.form_context import FormContext, narrated
from service.forms.models import Button, Choice, Field, Form, Starter, gives, opens

STARTER = Starter(
    "arcana",
    "The 19 majors that have no published power",
    without=("As published", "The table agrees on an effect at each play."),
    given=("Our house powers", "Written for journal, not by GodWar's designer. Change any later."),
    commands=POWERS,
)


def house_rules(status: Status) -> list[Section]:
    rows = [(opening_title(card), house_meaning(each)) for card, each in status.arcana.items()]
    return filled({"This table's arcana": rows})


def choose(context: FormContext[Status]) -> Form:
    status = context.status
    told = (
        "Give a major a meaning once. Everyone then sees it on the card, and on the Rules screen."
    )
    form = Form("House arcana", intro=[Line(told, "sums")], live=True)
    if status.in_round:
        form.preview = [Line("Meanings change between rounds.", "notice")]
        return form
    form.fields = [_which_card(UNPUBLISHED)]
    card = context.among("card", UNPUBLISHED)
    write = opens(
        "Change it" if card in status.arcana else "Give it a meaning", "arcana.set", card=card
    )
    write.primary, write.disabled = True, not card
    form.buttons = [write]
    if card in status.arcana:
        form.fields[0].hint = house_meaning(status.arcana[card])
    if ours := [as_json(power) for power in POWERS if power.card not in status.arcana]:
        label = "Use our powers for the rest" if status.arcana else "Use our 19 house powers"
        form.buttons.append(Button(label, ours, takes_fields=False, stays=True))
        form.preview = [
            Line("Our powers were written for journal, not by GodWar's designer.", "sums")
        ]
    return form


def _which_card(cards: tuple[str, ...]) -> Field:
    choices = [Choice("", "Choose…"), *(Choice(card, opening_title(card)) for card in cards)]
    return Field("select", "card", "Card", choices, required=True)


def define(context: FormContext[Status]) -> Form:
    card = context.among("card", UNPUBLISHED)
    known = None if context.amending else context.status.arcana.get(card)
    if known:
        context.suggest(values_of(msgspec.to_builtins(known)))
    form = Form(
        "A house meaning",
        [
            _which_card(UNPUBLISHED),
            Field("area", "text", "What it means", required=True),
            fields.number("value", "Its worth, activated on an action"),
            fields.text("facet", "What else it gives there", hint="Such as ignore armor, or move"),
            Field(
                "many",
                "on",
                "Only in",
                fields.choices(ABILITIES, titled=True),
                hint="Pick none for any ability.",
            ),
            fields.stepper("heal", "From the hand, heals"),
            fields.stepper("draw", "And draws", most=30),
            fields.flag("mental", "It heals stability, not health"),
        ],
        [gives("Save", "arcana.set")],
        live=True,
    )
    if known:
        form.buttons.append(opens("Take it away…", "arcana.unset", card=card))
    return narrated(context, form)


def unset(context: FormContext[Status]) -> Form:
    which = _which_card(tuple(context.status.arcana))
    return Form("Take a meaning away?", [which], [gives("Take it away", "arcana.unset")])
