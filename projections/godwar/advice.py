"""GodWar's advice: decks that an option left as they were, and assists that add nothing."""

from collections.abc import Iterator

from journal import Event, Viewer
from journal.errors import give
from journal.rules.engine.handlers import Handlers
from journal.rules.godwar.arithmetic import cards_short
from journal.rules.godwar.events import CardsAssigned
from journal.rules.godwar.status import Status
from journal.rules.shared.events import OptionSet
from journal.text import counted, listed
from projections.logbook import advice as shared
from projections.systems import Advice
from projections.wording.lines import Names

advisers = Handlers[Event](shared.advisers)


@advisers.on(OptionSet)
def decks_left(event: OptionSet, now: Status, viewer: Viewer) -> Iterator[Advice]:
    if not viewer.gm or event.option != "decks" or now.options["decks"] != event.value:
        return
    if names := [name for name, one in now.characters.items() if one.deck != event.value]:
        new = {"physical": "real"}.get(event.value, event.value)
        has = "has another kind of deck" if len(names) == 1 else "have other kinds of deck"
        change = {"unrecorded": True} if new == "unrecorded" else {"physical": new == "real"}
        ways = tuple(give("character.set", name=name, **change) for name in names)
        yield Advice(f"{listed(names, most=6)} still {has}.", f"Switch them to {new} decks", ways)


@advisers.on(CardsAssigned)
def idle_assist(event: CardsAssigned, now: Status, viewer: Viewer) -> Iterator[Advice]:
    if event.to != "assist" or now.phase != "planning":
        return
    names = Names.of(now)
    name, lead_name = names[event.who], names[event.lead or ""]
    helper, lead = now.characters.get(name), now.characters.get(lead_name)
    if helper is None or lead is None or lead.sheet is None:
        return
    own = [held.card for held in helper.cards or () if held.action == event.action]
    # A helper's player is not shown the plan, so their advice counts their own cards alone.
    plan = next((each for each in now.queue if each.aim.number == event.action), None)
    if not (name in plan.helpers if plan else own):
        return
    pooled = sum(map(len, plan.helpers.values())) if plan else len(own)
    rating = lead.sheet.rating(event.ability)
    if (short := cards_short(rating, pooled)) == 0:
        return
    text = f"{name}'s help adds nothing"
    if short is None:
        text += f", as {lead_name} has no {event.ability.title()}."
    else:
        text += " yet" if plan else " by itself"
        text += f": with {event.ability.title()} {rating}, {lead_name} needs "
        text += f"{counted(short, 'more card')} from helpers."
    ways = (give("withdraw", name=name, cards=own),) if own else ()
    yield Advice(text, f"Take {name}'s cards back", ways)
