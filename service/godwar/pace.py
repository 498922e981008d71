"""Automatic pace on the page: standing orders, and the GM's ways to move play on."""

from msgspec import structs

from journal.errors import NotFound
from journal.rules.godwar.status import Character, Status
from journal.rules.shared.offers import offer
from projections.godwar.summaries import is_paused
from projections.wording.lines import Line
from projections.wording.orders import WORDS
from service.dialogs import sheets
from service.forms import fields
from service.forms.form_context import FormContext
from service.forms.models import Button, Choice, Field, Fields, Form, gives, opens

FOES_READY: Fields = {"type": "ready.foes"}
_TITLES = {
    "defend": "When I am attacked",
    "boost": "When my action comes up",
    "offset": "When I am reeling",
}
_MOST_NAMED = 2  # with more to wait for, one button goes on without them all


def is_auto(status: Status) -> bool:
    return status.options["pace"] == "auto"


def orders(context: FormContext[Status]) -> Form:
    name = context.one("name")
    if (one := context.status.characters.get(name)) is None or one.orders is None:
        raise NotFound("There is no such character of yours.")
    found = [
        Field("options", step, _TITLES[step], [Choice(*each) for each in WORDS[step].items()])
        for step in WORDS
    ]
    away = fields.flag("away", "I am away", hint="Nobody waits for me, and my cards defend me.")
    form = Form(
        f"{name}'s standing orders",
        [*found, away],
        [sheets.save(context, "orders", structs.asdict(one.orders))],
    )
    if not is_auto(context.status):
        form.intro = [
            Line(
                "Orders count only at an automatic pace. The GM can switch to it on the Cast screen.",
                "notice",
            )
        ]
    return form


def own_buttons(status: Status, name: str, one: Character) -> list[Button]:
    if not is_auto(status) or one.orders is None or one.condition == "dead":
        return []
    if one.orders.away:
        return [gives("I am back", "orders", name=name, away=False)]
    button = opens("Standing orders…", "orders", name=name)
    button.quiet = True
    return [button]


def ways_on(status: Status) -> list[Button]:
    """For the GM's strip, while a round waits for someone or is paused."""
    if not is_auto(status):
        return []
    if is_paused(status):
        return [Button("Carry on", [FOES_READY], primary=True)]
    asked = dict.fromkeys(
        each.name
        for each in status.awaited
        if each.to in ("plan", "boost", "defend", "offset")
        and not (status.characters[each.name].npc or status.characters[each.name].unrecorded)
    )
    if status.foes_awaited or not asked:
        return []
    groups = [[name] for name in asked] if len(asked) <= _MOST_NAMED else [list(asked)]
    return [
        Button(
            f"Play on without {'them' if names[1:] else names[0]}",
            # Orders alone do not end the pause after an undo.
            [*({"type": "orders", "name": name, "away": True} for name in names), FOES_READY],
        )
        for names in groups
    ]


def end_and_deal(status: Status) -> Button | None:
    """The usual press while both sides are still up."""
    sides = {
        one.npc for one in status.characters.values() if one.present and one.condition != "dead"
    }
    sides |= {True for group in status.minions.values() if group.present and group.up}
    if not (is_auto(status) and offer(status.moves, "end-round") and len(sides) == 2):
        return None
    commands: list[Fields] = [{"type": "end-round"}, {"type": "deal", "_alone": True}]
    return Button(f"End it and deal round {status.round + 1}", commands, primary=True)
