"""The forms that every rule system has: notes, scenes, the roster, sessions and table options."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from journal import Campaign, NotFound, Status, Viewer
from journal.meta.commands import SetDealing
from journal.rules.shared.offers import offer
from journal.rules.shared.state import Listing
from journal.text import matches
from projections.wording.cuts import COST
from projections.wording.lines import Line
from service.dialogs import belongings
from service.forms import fields
from service.forms.form_context import Entered, FormContext
from service.forms.models import Button, Choice, Field, Fields, Form, Starter, gives

_ROSTER = {
    "reveal": ("Reveal", "Everyone learns of them, and they enter the scene."),
    "leave": ("Leave the scene", "They stay in the campaign, with their wounds."),
    "retire": ("Retire", "They go out of play and out of sight, until you recall them."),
    "recall": ("Recall", "They come back into play, as they were."),
}
_OPENS = {
    False: "Its shuffles and hands are opened to everyone.",
    True: "A round is open, so its shuffles stay shut until the next session ends.",
}


class Company(NamedTuple):
    """Who writes a note, and the characters whom it can be from or to."""

    viewer: Viewer
    characters: list[Listing]
    seated: list[str]  # ids


def company(campaign: Campaign, status: Status) -> Company:
    characters = [m for m in status.roster if m.kind == "character" and not m.retired]
    return Company(
        campaign.viewer, characters, [w for seat in campaign.seats() for w in seat.plays]
    )


def note(context: FormContext[Status]) -> Form:
    return note_in(company(context.campaign, context.status), context)


def note_in(company: Company, entered: Entered) -> Form:
    viewer, characters, seated = company
    ways: dict[str, Fields] = {
        "Everyone": {},
        "Only me" if viewer.gm else "Only the GM and me": {"secret": True},
    }
    listeners = [m for m in characters if m.id not in viewer.characters]
    for each in listeners:
        if len(listeners) <= 12 or each.id in seated or each.name in entered.all("to"):
            ways[f"Whisper to {each.name}"] = {"to": each.name}
    audience = fields.either("audience", "Who sees it", ways, kind="select")
    audience.keeps = audience.required = True
    text = fields.prose("text", "A note for the story", required=True)
    own = [m.name for m in characters if m.id in viewer.characters]
    speaker = Field(
        "select", "speaker", "Who speaks", fields.choices(own), default=own[:1], keeps=True
    )
    return Form(
        "Note",
        [text, audience, *[speaker] * (len(own) > 1 and not viewer.gm)],
        [gives("Add the note", "note", primary=False)],
    )


def scene(context: FormContext[Status]) -> Form:
    cast = fields.several(
        "cast", "Who is in it", fields.targets(context.status, "scene"), "Pick nobody for everyone."
    )
    return Form(
        "Start a scene",
        [fields.text("title", "Title", required=True), cast],
        [gives("Start the scene", "scene")],
    )


def _roster(type: str, context: FormContext[Status]) -> Form:
    label, meaning = _ROSTER[type]
    who = fields.who(fields.targets(context.status, type))
    form = Form(label, [who], [gives(label, type)], [Line(meaning, "sums")])
    if type == "reveal" and context.status.in_round and not context.amending:
        _offer_an_ambush(context, form)
    return form


def _offer_an_ambush(context: FormContext[Status], form: Form) -> None:
    name = context.one("name")
    moves = context.attempt(
        lambda: {"type": "reveal", "name": name}, lambda _: context.campaign.status().moves
    ).result
    if offer(moves or (), "join", name):
        deal_in = {"type": "join", "late": True, "reason": "an ambush"}
        form.buttons[0].primary, form.live = False, True
        form.buttons.insert(
            0, Button("Reveal and deal in", [{"type": "reveal"}, deal_in], primary=True)
        )


def join(context: FormContext[Status]) -> Form:
    late = context.status.in_round
    names = [*fields.targets(context.status, "join"), *context.all("name")]
    form = Form(
        "Bring into the scene", [fields.who(names)], [gives("Bring them in", "join", late=late)]
    )
    if late:
        form.fields.append(fields.reason(required=True, label="Why in mid-round"))
    return form


def rename(context: FormContext[Status]) -> Form:
    context.suggest({"to": context.all("name")})
    who = fields.who(member.name for member in context.status.roster)
    return Form(
        "Rename", [who, fields.text("to", "New name", required=True)], [gives("Rename", "rename")]
    )


def ready(context: FormContext[Status]) -> Form:
    names = [move.name for move in context.status.moves if move.type == "ready" and move.name]
    return Form("Say ready", [fields.who(names)], [gives("Ready", "ready")])


def rule(context: FormContext[Status]) -> Form:
    options = {option.name: option for option in context.campaign.options()}
    found = matches(context.one("option"), options.items())
    if len(found) != 1:
        raise NotFound("There is no such table option.")
    option = found[0][1]
    context.suggest({"value": [context.status.options[option.name]]})
    value = Field(
        "options",
        "value",
        "How this table plays it",
        [Choice(v, option.labels[v]) for v in option.values if v in option.labels],
    )
    if option.most is not None:
        value = fields.number(
            "value", f"From 0 to {option.most:,}", required=True, hint=option.meaning
        )
    button = gives("Set it", "rule", option=option.name)
    button.disabled = offer(context.status.moves, "rule") is None
    form = Form(option.title, [value], [button])
    if button.disabled:
        form.preview = [Line("Table options change between rounds.", "notice")]
    return form


def start_session(context: FormContext[Status]) -> Form:
    return Form(
        "Start a session",
        [fields.text("title", "The evening's title")],
        [gives("Start the session", "session.start")],
    )


def end_session(context: FormContext[Status]) -> Form:
    told = Line("Its recap is on the Story screen. The next session starts with the next round.")
    return Form(
        f"End session {context.status.session}?",
        [],
        [gives("End the session", "session.end")],
        [
            told,
            *[Line(_OPENS[context.status.in_round], "notice")] * context.campaign.dealing().open,
        ],
    )


def disclose(context: FormContext[Status]) -> Form:
    number = context.number("round") or 1
    told = Line(
        "Everyone will see that round's hands and plans, for good. Whispers and withdrawn plans stay secret."
    )
    button = gives(
        "Open them to everyone", "disclose", round=number, scene=context.one("scene") or None
    )
    return Form(f"Open round {number}'s secrets?", [], [button], [told])


def disclose_sheet(context: FormContext[Status]) -> Form:
    name = context.one("name")
    told = Line(
        "Everyone will see their numbers and weapons, every change to them so far, and the sums of their blows, for good."
    )
    button = gives("Open it to everyone", "disclose.sheet", name=name)
    return Form(f"Open {name}'s sheet?", [], [button], [told])


OPEN_DEALING = Starter(
    "dealing",
    "Shuffles and dice",
    ("Sealed", "Players trust the GM's computer to shuffle."),
    ("Open", f"Each phone cuts the deck by itself, and can check the shuffles afterwards. {COST}"),
    [SetDealing("open")],
)


def dealing(context: FormContext[Status]) -> Form:
    if context.campaign.dealing().open:
        told = "This session's shuffles will never be opened, and the audit says so."
        return Form(
            "Seal the dealing?", [], [gives("Seal it", "dealing", mode="sealed")], [Line(told)]
        )
    button = gives("Open the dealing", "dealing", mode="open")
    return Form("Open the dealing?", [], [button], [Line(OPEN_DEALING.given[1])])


FORMS: dict[str, Callable[[FormContext[Status]], Form]] = {
    "note": note,
    "scene": scene,
    "join": join,
    "rename": rename,
    "ready": ready,
    "ready.foes": lambda context: Form("The foes are ready", [], [gives("Go on", "ready.foes")]),
    "rule": rule,
    "session.start": start_session,
    "session.end": end_session,
    "disclose": disclose,
    "disclose.sheet": disclose_sheet,
    "dealing": dealing,
    **belongings.FORMS,
    **{type: partial(_roster, type) for type in _ROSTER},
}
