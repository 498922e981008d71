"""The forms that every rule system has: notes, scenes, the roster, sessions and table options."""

from collections.abc import Callable
from functools import partial

from journal import NotFound, Status
from journal.meta.commands import SetDealing
from journal.rules.shared.offers import offer
from journal.text import matches
from projections.wording.cuts import COST
from projections.wording.lines import Line
from service.dialogs import belongings
from service.forms import fields
from service.forms.form_context import Asking
from service.forms.models import Choice, Field, Fields, Form, Starter, gives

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


def note(asking: Asking[Status]) -> Form:
    table, viewer = asking.table, asking.viewer
    ways: dict[str, Fields] = {
        "Everyone": {},
        "Only me" if viewer.gm else "Only the GM and me": {"secret": True},
    }
    listeners = [
        m.name
        for m in table.roster
        if m.kind == "character" and not m.retired and m.id not in viewer.characters
    ]
    seated = {who for seat in asking.campaign.seats() for who in seat.plays}
    at_the_table = {m.name for m in table.roster if m.id in seated} | set(asking.all("to"))
    for name in listeners:
        if name in at_the_table or len(listeners) <= 12:
            ways[f"Whisper to {name}"] = {"to": name}
    audience = fields.either("audience", "Who sees it", ways, kind="select")
    audience.keeps = audience.required = True
    text = fields.prose("text", "A note for the story", required=True)
    return Form("Note", [text, audience], [gives("Add the note", "note", primary=False)])


def scene(asking: Asking[Status]) -> Form:
    cast = fields.several(
        "cast", "Who is in it", fields.targets(asking.table, "scene"), "Pick nobody for everyone."
    )
    return Form(
        "Start a scene",
        [fields.text("title", "Title", required=True), cast],
        [gives("Start the scene", "scene")],
    )


def _roster(type: str, asking: Asking[Status]) -> Form:
    label, meaning = _ROSTER[type]
    who = fields.who(fields.targets(asking.table, type))
    return Form(label, [who], [gives(label, type)], [Line(meaning, "sums")])


def join(asking: Asking[Status]) -> Form:
    move = offer(asking.table.moves, "join")
    late = asking.table.in_round
    names = [*(move.targets if move else ()), *asking.all("name")]
    form = Form(
        "Bring into the scene", [fields.who(names)], [gives("Bring them in", "join", late=late)]
    )
    if late:
        form.fields.append(fields.reason(required=True, label="Why in mid-round"))
    return form


def rename(asking: Asking[Status]) -> Form:
    asking.suggest({"to": asking.all("name")})
    who = fields.who(member.name for member in asking.table.roster)
    return Form(
        "Rename", [who, fields.text("to", "New name", required=True)], [gives("Rename", "rename")]
    )


def ready(asking: Asking[Status]) -> Form:
    names = [move.name for move in asking.table.moves if move.type == "ready" and move.name]
    return Form("Say ready", [fields.who(names)], [gives("Ready", "ready")])


def rule(asking: Asking[Status]) -> Form:
    options = {option.name: option for option in asking.campaign.options()}
    found = matches(asking.one("option"), options.items())
    if len(found) != 1:
        raise NotFound("There is no such table option.")
    option = found[0][1]
    asking.suggest({"value": [asking.table.options[option.name]]})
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
    button.disabled = offer(asking.table.moves, "rule") is None
    form = Form(option.title, [value], [button])
    if button.disabled:
        form.preview = [Line("Table options change between rounds.", "notice")]
    return form


def start_session(asking: Asking[Status]) -> Form:
    return Form(
        "Start a session",
        [fields.text("title", "The evening's title")],
        [gives("Start the session", "session.start")],
    )


def end_session(asking: Asking[Status]) -> Form:
    told = Line("Its recap is on the Story screen. The next session starts with the next round.")
    return Form(
        f"End session {asking.table.session}?",
        [],
        [gives("End the session", "session.end")],
        [told, *[Line(_OPENS[asking.table.in_round], "notice")] * asking.campaign.dealing().open],
    )


def disclose(asking: Asking[Status]) -> Form:
    number = asking.number("round") or 1
    told = Line(
        "Everyone will see that round's hands and plans, for good. Whispers and withdrawn plans stay secret."
    )
    button = gives(
        "Open them to everyone", "disclose", round=number, scene=asking.one("scene") or None
    )
    return Form(f"Open round {number}'s secrets?", [], [button], [told])


def disclose_sheet(asking: Asking[Status]) -> Form:
    name = asking.one("name")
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


def dealing(asking: Asking[Status]) -> Form:
    if asking.campaign.dealing().open:
        told = "This session's shuffles will never be opened, and the audit says so."
        return Form(
            "Seal the dealing?", [], [gives("Seal it", "dealing", mode="sealed")], [Line(told)]
        )
    button = gives("Open the dealing", "dealing", mode="open")
    return Form("Open the dealing?", [], [button], [Line(OPEN_DEALING.given[1])])


FORMS: dict[str, Callable[[Asking[Status]], Form]] = {
    "note": note,
    "scene": scene,
    "join": join,
    "rename": rename,
    "ready": ready,
    "rule": rule,
    "session.start": start_session,
    "session.end": end_session,
    "disclose": disclose,
    "disclose.sheet": disclose_sheet,
    "dealing": dealing,
    **belongings.FORMS,
    **{type: partial(_roster, type) for type in _ROSTER},
}
