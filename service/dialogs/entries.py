"""One line of the log: explaining it, and amending it."""

from itertools import takewhile

import projections
from journal import Entry, Refused, Status
from journal.audience import EVERYONE
from journal.log import chain
from journal.rules.shared.events import NoteAdded
from projections.logbook.positions import position_of, session_of
from projections.logbook.revisions import in_a_line
from projections.sheets.sheet import filled
from projections.wording.lines import Line, capitalised
from projections.wording.spelling import as_json
from service.dialogs import going_back
from service.dialogs.shared import FORMS as SHARED_FORMS
from service.forms import fields
from service.forms.commands import Values
from service.forms.form_context import FormContext
from service.forms.models import Button, Field, Fields, Form, opens
from service.screens import log, replay
from service.screens.screen_context import ScreenContext

_MOST_CHANGES = 40


def explanation(context: ScreenContext, form_context: FormContext[Status]) -> Form:
    campaign = context.campaign
    told = projections.explain(campaign, form_context.number("entry") or 1)
    entry, place = campaign.entry(told.seq), position_of(campaign, told.seq)
    given = f"{capitalised(str(place))}. Given by {log.by_whom(told.by, told.seat)} on {context.time(told.at)}."
    changes = [
        (
            f"{change.subject}: {change.what}" if change.subject else capitalised(change.what),
            f"{change.before or 'none'} -> {change.after or 'none'}",
        )
        for change in told.changes[:_MOST_CHANGES]
    ]
    return Form(
        f"Entry {told.seq}",
        buttons=_buttons(context, entry, told.live),
        intro=[
            Line(given, "sums"),
            *([*told.lines, *told.details] or [Line("Nothing in it is yours to see.")]),
            *(Line(text, "notice") for text in told.later),
        ],
        sections=filled({"What changed": changes, "The rules": list(told.rules.items())}),
        details=[Line(text) for text in (told.typed, chain.receipt(told.seq, told.hash)) if text],
    )


def _buttons(context: ScreenContext, entry: Entry, live: bool) -> list[Button]:
    header, buttons = entry.header, _for_its_words(context, entry)
    if context.viewer.gm and header.parent and live:
        earlier = takewhile(
            lambda x: x.header.round == header.round, context.campaign.line(header.parent)
        )
        if first := context.system.declared_by(entry, earlier):
            buttons.append(opens("Amend the action…", "amend", entry=first.seq))
        buttons.append(opens("Amend this step…" if first else "Amend…", "amend", entry=entry.seq))
    if context.plays and header.parent and live and header.round:
        buttons.append(opens("A move was forgotten…", "forgotten", entry=entry.seq))
    if context.plays:
        buttons.append(opens("Dispute…", "dispute", entry=entry.seq))
    if context.viewer.gm and header.parent and live:
        buttons.append(opens("Rewind to before this…", "rewind", to=header.parent))
        place = position_of(context.campaign, entry.seq)
        if place.round:
            buttons.append(
                opens(
                    "Open this round's secrets…", "disclose", round=place.round, scene=place.scene
                )
            )
    if context.viewer.gm and header.parent and live:
        buttons.append(opens("Tell it in the story…", "retell", entry=entry.seq))
    if header.is_play and live:
        session = session_of(context.campaign, entry.seq)
        buttons.append(
            Button("Watch from here", goes=replay.url(context, entry.seq, session=session))
        )
    if header.is_play:
        buttons.append(Button("See the table then", goes=context.url("table", at=entry.seq)))
    return buttons


def _for_its_words(context: ScreenContext, entry: Entry) -> list[Button]:
    tried: dict[str, Fields] = {}
    if any(event.wordings() for event in entry.events):
        tried["Reword…"] = {"type": "reword", "entry": entry.seq, "text": "?"}
    tried["Take back…"] = {"type": "retract", "entry": entry.seq}
    if entry.retracted:
        tried["Bring back…"] = {"type": "share", "entry": entry.seq}
    elif (
        any(isinstance(event, NoteAdded) for event in entry.events)
        and entry.audiences[0] != EVERYONE
    ):
        tried["Share with everyone…"] = {"type": "share", "entry": entry.seq}
    return [
        opens(label, command["type"], entry=entry.seq)
        for label, command in tried.items()
        if entry.events and context.form_context("").attempt(command.copy, bool).result
    ]


def amend(context: ScreenContext, id: str, seq: int, drop: bool) -> Form:
    """The entry's own form, filled in and as the table stood then, with what amending would change."""
    campaign = context.campaign
    if campaign.stand_in(seq) != seq or not (parent := campaign.header(seq).parent):
        raise Refused(
            "That move is no longer on the live line of play.", hint="find it again in the log"
        )
    amendment = {"type": "amend", "entry": seq}
    if drop:
        form_context, form = context.form_context(id), Form("Leave this move out?")
        form.buttons = [Button("Leave it out", [amendment | {"drop": True}], primary=True)]
    else:
        form_context, form = _as_it_was(context, id, seq, parent)
        ready = [button for button in form.buttons[:1] if button.commands and not button.disabled]
        commands = [amendment | {"command": button.commands[0]} for button in ready]
        form.buttons = [
            Button("Amend it", commands, primary=True, disabled=not commands),
            opens("Leave it out…", "amend", entry=seq, drop="on"),
        ]
    was = in_a_line(campaign, campaign.entry(seq))
    form.intro = [Line(f"As recorded: {was.text}", "sums")] if was else []
    form.fields.append(
        Field("text", "^reason", "Why it is amended", hint="Whoever can see the move sees this.")
    )
    form.id, form.live = id, True
    if form.buttons[0].commands:
        going_back.preview(form_context, form)
        form.buttons[0].answers = going_back.head_of(context.status)
    return form_context.fill(form)


def _as_it_was(
    context: ScreenContext, id: str, seq: int, parent: int
) -> tuple[FormContext[Status], Form]:
    campaign = context.campaign
    command = as_json(campaign.as_meant(seq))
    with campaign.trial():
        campaign.do({"type": "rewind", "to": parent})
        then = campaign.status()
        name, values = context.system.to_amend(command, then)
        form_context = context.form_context(id, values, then)
        form_context.amending = command
        form = {**SHARED_FORMS, **context.system.forms}[name](form_context)
    form.title = "Amend this move"
    _keep_the_rest(form, command, values)
    return form_context, form


def _keep_the_rest(form: Form, command: Fields, values: Values) -> None:
    """What the form would not ask for in play must still not be lost in an amendment."""
    if "reason" in command and all(field.name != "reason" for field in form.fields):
        form.fields.append(fields.reason())
    kept = {"corrects": command["corrects"]} if "corrects" in command else {}
    for field in form.fields:
        if field.kind in ("deck", "many") and field.name in values:
            kept[field.name] = list(values[field.name])  # for their order
    steppers = {field.name for field in form.fields if field.kind == "stepper"}
    for name, amounts in command.items():
        if isinstance(amounts, dict):  # for the order of its keys
            kept[name] = {key: n for key, n in amounts.items() if f"{name}.{key}" in steppers}
    for button in form.buttons[:1]:
        button.commands = [each | kept for each in button.commands]
