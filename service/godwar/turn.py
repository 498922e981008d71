"""Where a GodWar round stands: what is wanted of the viewer, the GM's next step, and the queue."""

from journal import Viewer
from journal.rules.godwar.status import Announced, Character, Queued, Status
from journal.rules.shared.offers import offer, offered
from journal.rules.shared.status import Awaited
from journal.simulation.godwar import tactics
from journal.text import counted, listed
from projections.godwar.card_faces import faces
from projections.godwar.phrases import power_of, purpose, sums
from projections.godwar.summaries import announced_in, is_paused, is_told, proposal_in
from projections.wording.lines import Names
from service.forms.models import Button, Row, Stage, Wanted, gives, opens
from service.godwar import pace
from service.live.fragments import once

_OWES = {
    "deal.hand": "to draw",
    "offset": "to pay to stay up",
    "plan": "to plan",
    "boost": "to answer",
    "defend": "to answer",
    "draw": "to draw against death",
}
_MOST_ROWS = 12


def step(status: Status) -> str:
    told = [(each.aim.number, each.result, each.target) for each in announced_in(status)]
    # Once plans are face up, the next action tells one gap between announcements from another.
    coming = [
        action.aim.number for action in status.queue[:1] if status.phase == "resolving" and not told
    ]
    return f"{status.scene} {status.round} {status.phase} {told} {coming}"


def situation(status: Status, name: str) -> str:
    condition = status.characters[name].condition if name in status.characters else ""
    return f"{status.scene}-{status.round}-{status.phase}-{status.announced.aim.number if status.announced else 0}-{condition}"


def wanted(status: Status, viewer: Viewer) -> Wanted:
    own = {
        name: one
        for name, one in status.characters.items()
        if not viewer.gm and one.id in viewer.characters
    }
    asks = [
        ask for name, one in own.items() if (ask := _of_a_player(status, name, one, len(own) > 1))
    ]
    if asks:
        return max(asks, key=lambda ask: ask.urgent)
    if viewer.gm:
        return _of_the_gm(status)
    if blocking := [each for each in status.awaited if each.blocks]:
        return _waiting_for(status, blocking)
    if status.foes_awaited:
        return Wanted("Waiting for the GM to plan for the foes.")
    if is_told(status):
        return Wanted("Play your cards at the table, and tell the GM your totals.")
    if pace.is_auto(status) and status.due == "end-round" and status.phase == "resolving":
        return Wanted("The round is played out. Waiting for the GM to end it.")
    return Wanted(
        "Waiting for the GM." if status.in_round else "Between rounds. The GM deals next."
    )


def _waiting_for(status: Status, blocking: list[Awaited]) -> Wanted:
    names = listed([each.name for each in blocking], most=4)
    owes, told = blocking[0].to, status.announced
    if told and pace.is_auto(status) and owes in ("boost", "defend"):
        score = f"{told.result} against {told.target}"
        if owes == "defend":
            return Wanted(f"Waiting for {names} to defend against {told.actor}: {score}.")
        return Wanted(f"Waiting for {names} to boost, or let it stand: {score}.")
    foes = ", and for the GM" * (status.foes_awaited and owes == "plan")
    return Wanted(f"Waiting for {names} {_OWES[owes]}{foes}.")


def _of_the_gm(status: Status) -> Wanted:
    blocking = [each for each in status.awaited if each.blocks and each.to != "draw"]
    for each in blocking:
        if status.characters[each.name].npc and each.to in ("deal.hand", "offset"):
            return Wanted(f"Your move: {each.name} has {_OWES[each.to]}.", True)
    if is_told(status):
        return Wanted("Enter each action as a check.", True)
    if status.foes_awaited and all(each.to == "plan" for each in blocking):
        others = f" {listed(status.waiting_for, most=4)} must plan too." * bool(blocking)
        return Wanted(f"Your move: plan for the foes.{others}", True)
    if blocking:
        return _waiting_for(status, blocking)
    if is_paused(status):
        return Wanted("Automatic play is paused, so that a move can be made again.", True)
    if action := proposal_in(status):
        return Wanted(f"Your move. {action.actor} proposes a target of {action.aim.vs}.", True)
    if status.phase == "planning" and (idle := tactics.unplanned(status)):
        has = "has" if len(idle) == 1 and idle[0] in status.characters else "have"
        return Wanted(f"Your move. {listed(idle, most=4)} {has} no plan yet.", True)
    if unseated := [each.name for each in status.awaited if not each.blocks]:
        return Wanted(f"Your move. You can still play for {listed(unseated, most=4)}.", True)
    if offer(status.moves, status.due):
        return Wanted("Your move.", True)
    if not status.characters:
        return Wanted("Add the heroes to begin.", True)
    return Wanted("Bring someone into the scene to begin.", True)


def _of_a_player(status: Status, name: str, one: Character, several: bool) -> Wanted | None:
    you = f"{name}: " if several else ""
    # After a name, "Your move" would only make a phone's strip longer.
    draw, pick = (f"{you}Draw", f"{you}Pick") if several else ("Your move: draw", "Your move: pick")
    owes = next((each.to for each in status.awaited if each.name == name), None)
    if one.condition == "dead":
        return None if several else Wanted(f"{name} is dead.")
    if not one.present:
        return None if several else Wanted(f"{name} is not in this scene.")
    if owes == "deal.hand":
        return Wanted(f"{draw} {counted(one.owed or 0, 'card')} and tap them in.", True)
    if offset := offer(status.moves, "offset", name):
        need = f" {offset.amount}" if offset.amount else ""
        return Wanted(f"{you}You are reeling: pay{need} with cards to stay up.", True)
    if offer(status.moves, "fall", name):
        return Wanted(f"{you}You are reeling: tell what you pay, or that you fall.", True)
    if one.orders and one.orders.away and pace.is_auto(status):
        return Wanted(f"{you}You are away, and the journal plays your cards.")
    if owes == "draw":
        return Wanted(f"{you}Draw a card against death, and tell the GM.", True)
    for told in announced_in(status):
        if told.aim.actor == one.id:
            verdict = "succeeds" if told.success else "fails"
            return Wanted(
                f"{you}Your {told.result} against {told.target} {verdict}"
                + (": boost, or let it stand." if owes else "."),
                bool(owes),
            )
    if status.announced and status.announced.aim.target == one.id:
        if status.announced.aim.heals:
            told = status.announced
            return Wanted(f"{you}{told.actor} tends you: {told.result} against {told.target}.")
        return _under_attack(status, status.announced, name, you, bool(owes))
    if owes == "plan":
        planned = any(held.place not in ("hand", "effect") for held in one.cards or ())
        return Wanted(
            f"{you}Plan more, or say that you are ready."
            if planned
            else f"{pick} cards to act or defend with.",
            True,
        )
    if several or one.condition == "standing":
        return None
    if one.condition == "downed":
        return Wanted("You are downed until the next deal.")
    return Wanted(f"You are {one.condition}: each round you draw against death.")


def _under_attack(status: Status, told: Announced, name: str, you: str, awaited: bool) -> Wanted:
    if told.actor in status.minions:
        does = "attack" if told.aim.harms else "act against you"
    else:
        does = "attacks" if told.aim.harms else "acts against you"
    target = f"your {told.target}" if told.verdict.basis == "defense" else told.target
    text = f"{you}{told.actor} {does}: {told.result} against {target}."
    if not told.success:
        text += " It fails."
    elif not any(move.against for move in status.moves if move.name == name):
        text += " You cannot add to that."
    elif awaited:
        text += " Defend, or take it."
    return Wanted(text, awaited)


def next_buttons(status: Status) -> list[Button]:
    buttons = []
    for each in [each for each in status.awaited if each.to in ("deal.hand", "offset")][:2]:
        label = f"Enter {each.name}'s hand" if each.to == "deal.hand" else f"Pay for {each.name}"
        buttons.append(opens(label, "play", name=each.name))
    if is_told(status):
        check = opens("Check…", "check")
        check.primary = True
        return [*_the_step(status, is_usual=False), *[check] * bool(offer(status.moves, "check"))]
    idle = tactics.unplanned(status) if status.phase == "planning" else []
    if status.foes_awaited:
        ready = Button("The foes are ready", [pace.FOES_READY], primary=not idle)
        plan = opens("Plan for the foes…", "plan")
        plan.primary = True
        return [*buttons, ready, *[plan] * bool(idle)]
    if idle and not pace.is_auto(status):
        buttons.append(opens("Plan for the foes…", "plan"))
    buttons += pace.ways_on(status)
    return buttons if is_paused(status) else [*buttons, *_the_step(status, is_usual=True)]


def _the_step(status: Status, *, is_usual: bool) -> list[Button]:
    if (move := offer(status.moves, status.due)) is None:
        return []
    is_held = any(each.due for each in offered(status.moves, "ready"))
    action = proposal_in(status)
    buttons = [opens(f"Replace target {action.aim.vs}…", "resolve")] if action else []
    labels = {
        "deal": f"Deal round {status.round + 1}",
        "resolve": "Turn plans face up" if status.phase == "planning" else "Announce the next",
        "apply": "Apply it",
        "end-round": "End the round",
    }
    label = f"Don't wait: {labels[move.type].lower()}" if is_held else labels[move.type]
    discards_all = move.type == "end-round" and status.phase == "planning" and not is_told(status)
    if move.needs or discards_all:
        button, both = opens(f"{label}…", move.type), None
    else:
        button = gives(label, move.type if is_held else "next")
        both = pace.end_and_deal(status) if move.type == "end-round" else None
    button.primary = is_usual and not (is_held or discards_all or both)
    if both:
        both.primary = is_usual
    return [*buttons, button, *filter(None, [both])]


def tools(status: Status) -> list[Button]:
    labels = {
        "check": "Make a check",
        "deal": "Deal to some only",
        "apply": "Apply it differently",
        "rest": "Rest",
        "shuffle": "Shuffle a deck",
    }
    offers = [move for type in labels if (move := offer(status.moves, type))]
    return [
        opens(labels[move.type], move.type) for move in offers if move.type != "apply" or move.takes
    ]


def stage(status: Status) -> Stage:
    return once(_stage, announced_in(status), status.queue, Names.of(status))


def _stage(told: list[Announced], waiting: list[Queued], names: Names) -> Stage:
    announced = [
        Row(
            each.actor,
            purpose(each.aim, names),
            faces(each.verdict.cards),
            sums(each.aim, each.verdict),
            "heading" if each.success else "sums",
        )
        for each in told
    ]
    queue = [
        Row(
            action.actor,
            purpose(action.aim, names)
            + "".join(f", {power_of(power)}" for power in action.powers)
            + (f", helped by {listed(list(action.helpers))}" if action.helpers else ""),
            faces(action.cards),
            str(action.result),
        )
        for action in waiting[:_MOST_ROWS]
    ]
    if more := len(waiting) - len(queue):
        queue.append(Row("", f"and {more} more"))
    return Stage(announced, queue)
