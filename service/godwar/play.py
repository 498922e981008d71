"""A character's form of play: pick cards, say what they are for, and see the result first."""

from collections.abc import Callable

from journal import NotFound
from journal.rules.godwar.status import Character, Move, Status
from journal.rules.shared.offers import offer, offered
from journal.text import counted
from projections.godwar.card_faces import face
from projections.godwar.summaries import announced_in
from projections.wording.lines import Line
from service.forms import fields
from service.forms.form_context import FormContext
from service.forms.models import Button, Choice, Field, Form, gives, opens
from service.godwar import actions, hand, pace, powers, totals, uses
from service.godwar.picks import Play

_USES: dict[str, tuple[str, Callable[[Play], None]]] = {
    "offset": ("Stay up", uses.offset),
    "boost": ("Boost", uses.boost),
    "assign": ("Act", actions.assign),
    "defend": ("Defend", uses.defend),
    "withdraw": ("Take back", uses.withdraw),
    "power": ("Its power", powers.power),
    "assist": ("Help", uses.assist),
    "lend": ("Lend", uses.lend),
    "sustain": ("Sustain", uses.sustain),
}


def form(context: FormContext[Status]) -> Form:
    status, name = context.status, context.one("name")
    if name not in status.characters or status.characters[name].cards is None:
        raise NotFound("There is no such character of yours.")
    one, moves = status.characters[name], [move for move in status.moves if move.name == name]
    if draw := offer(moves, "deal.hand"):
        hand_form = _enter_hand(name, draw)
        hand_form.buttons += _releases(name, moves)
        return hand_form
    found = Form(f"Play for {name}", live=True)
    if one.cards:
        found.fields.append(hand.cards_field(status, one, moves))
    cards = hand.picked(context.all("_cards"), moves)
    if one.unrecorded:
        totals.play(context, found, name, moves)
    elif cards and (fitting := _fitting(moves, cards)):
        use = context.among("_use", list(fitting), next(iter(fitting)))
        if len(fitting) > 1:
            choices = [Choice(type, _label(type, fitting[type])) for type in fitting]
            found.fields.append(Field("one", "_use", "What for", choices, default=[use]))
        _USES[use][1](Play(context, found, name, cards, fitting[use]))
    elif cards:
        found.preview = [Line("These cards cannot be played together. Pick others.", "notice")]
    else:
        _before_picking(context, found, one, moves)
    and_ready = _and_ready(context, name, found) if cards else None
    found.buttons += [and_ready] if and_ready else _ready(context, name, one, bool(cards))
    if not cards:
        found.buttons += [*_releases(name, moves), *pace.own_buttons(status, name, one)]
    if not cards and offer(moves, "concede") and status.round:
        found.buttons.append(opens("Flee or surrender…", "concede", name=name))
        found.buttons[-1].quiet = True
    for button in found.buttons:
        is_ready = any(command["type"] == "ready" for command in button.commands)
        button.stays = status.phase == "planning" and not is_ready
    for place, button in enumerate(found.buttons):
        is_about_the_cards = button is and_ready or (not place and (bool(cards) or one.unrecorded))
        button.takes_fields = is_about_the_cards
    return found


def _releases(name: str, moves: list[Move]) -> list[Button]:
    return [
        Button(
            f"End {effect}",
            [{"type": "release", "name": name, "effect": effect}],
            takes_fields=False,
        )
        for move in offered(moves, "release")
        for effect in move.effects
    ]


def release(context: FormContext[Status]) -> Form:
    name = context.one("name")
    effects = [
        each for move in offered(context.status.moves, "release", name) for each in move.effects
    ]
    which = fields.who(effects, "effect", "Which effect")
    return Form("End an effect", [which], [gives("End it", "release", name=name)])


def concede(context: FormContext[Status]) -> Form:
    name = context.one("name")
    told = f"That takes {name} out of the scene. Their cards and plans are lost, and their wounds stay."
    move = offer(context.status.moves, "concede", name)
    if move and move.leaves not in (None, "standing"):
        told += f" {name} leaves {move.leaves}."
    return Form(
        "Flee or surrender?",
        [fields.text("terms", "How, or on what terms")],
        [gives("Give up the fight", "concede", name=name)],
        [Line(told, "sums")],
    )


def _enter_hand(name: str, move: Move) -> Form:
    count = counted(move.count or 0, "card")
    deck = hand.deck_field(
        "cards",
        f"Draw {count} from the real deck, and tap them here",
        move.count or 0,
        move.in_play,
    )
    return Form(
        f"{name}'s hand", [deck], [gives("Enter the hand", "deal.hand", name=name, cards=[])]
    )


def _fitting(moves: list[Move], cards: list[str]) -> dict[str, list[Move]]:
    """By use, the moves that take all of these cards. The likeliest comes first."""
    found: dict[str, list[Move]] = {}
    for type in _USES:
        if taking := [m for m in moves if m.type == type and set(cards) <= set(m.cards)]:
            found[type] = taking

    def rank(type: str) -> int:
        move = found[type][0]
        if move.against or move.type in ("offset", "boost", "withdraw"):
            return 0
        return 2 if "late" in move.needs else 1

    return {type: found[type] for type in sorted(found, key=rank)}


def _label(type: str, moves: list[Move]) -> str:
    return "Act late" if "late" in moves[0].needs else _USES[type][0]


def _before_picking(
    context: FormContext[Status], form: Form, one: Character, moves: list[Move]
) -> None:
    status = context.status
    if offsets := [move for move in moves if move.type == "offset"]:
        move = offsets[0]
        needed = f"{move.amount} more {move.track}" if move.amount else f"more {move.track}"
        form.preview = [Line(f"It takes {needed} to stay up. Pick cards to pay with, or:")]
        _ways_to_pay(form, move)
    elif any(move.against for move in moves):
        form.preview = [Line("Tap cards to see whether they would be enough.", "sums")]
    elif offer(moves, "boost"):
        form.preview = [Line("Tap cards to add them to the action.", "sums")]
    elif status.phase == "planning" and any(move.cards for move in moves):
        form.preview = [Line("Tap cards to plan with them. Plans stay secret for now.", "sums")]
    elif not one.dealt_in and one.condition != "dead" and one.present:
        form.preview = [
            Line(
                "Not dealt into this round."
                if status.in_round
                else "Cards come with the next deal.",
                "sums",
            )
        ]
    if one.peek:
        coming = ", ".join(face(card).name for card in one.peek)
        form.preview = [*form.preview, Line(f"Next from the deck: {coming}.", secret=True)]


def _ways_to_pay(form: Form, move: Move) -> None:
    """The hand's way comes first, because the cheapest way may give up a plan."""
    ways = {"Pay the least": move.cheapest}
    if move.from_hand and sorted(move.from_hand) != sorted(move.cheapest):
        ways = {"Pay from the hand": move.from_hand, **ways}
    for label, cards in ways.items():
        named = " and ".join(face(card).name for card in cards)
        form.preview = [*form.preview, Line(f"{label}: {named}.")]
        if sorted(cards) != sorted(move.from_hand):
            form.preview = [*form.preview, Line("That takes cards off a planned action.", "notice")]
        form.buttons.append(
            gives(
                label,
                "offset",
                primary=not form.buttons,
                name=move.name,
                track=move.track,
                cards=list(cards),
            )
        )


def _and_ready(context: FormContext[Status], name: str, form: Form) -> Button | None:
    """One press that plays the picked cards, and says that this is all."""
    move, first = offer(context.status.moves, "ready", name), next(iter(form.buttons), None)
    if not (move and move.due and first and first.commands) or first.disabled:
        return None
    is_planning = context.status.phase == "planning"
    if is_planning and first.commands[0]["type"] in ("assign", "defend", "assist"):
        label = f"{first.label}, then Ready"
    elif first.commands[0]["type"] == "defend" and any(line.tone == "bad" for line in form.preview):
        label = "Defend, and take the rest"
    else:
        return None
    first.primary = not pace.is_auto(context.status)
    ready = {"type": "ready", "name": name, "_alone": True}
    return Button(label, [*first.commands, ready], primary=not first.primary)


def _ready(
    context: FormContext[Status], name: str, one: Character, has_picks: bool
) -> list[Button]:
    status = context.status
    move = offer(status.moves, "ready", name)
    if (
        move is None
        or not move.due
        or any(each.to in ("offset", "deal.hand") for each in status.awaited if each.name == name)
    ):
        return []
    label = "Ready"
    if status.announced:
        hit = any(
            a.success and a.aim.target == one.id != a.aim.actor and a.aim.harms
            for a in announced_in(status)
        )
        label = "Take it" if hit else "Let it stand"
    planned = any(held.place != "hand" and held.place != "effect" for held in one.cards or ())
    if has_picks or (status.phase == "planning" and not planned and one.hand):
        return [opens(label, "unplayed", name=name, picked="on" if has_picks else "")]
    return [gives(label, "ready", name=name, primary=status.phase == "planning")]
