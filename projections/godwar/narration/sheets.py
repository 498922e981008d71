"""Sentences for options, sheets, teams and tasks as they are set."""

from functools import partial

from journal import Event
from journal.meta.events import MoveProposed
from journal.rules.engine.handlers import Handlers
from journal.rules.godwar import events as e
from journal.rules.shared.events import OptionSet
from journal.text import counted, listed
from projections.godwar.phrases import challenge
from projections.wording.lines import Line, Names, duration
from projections.wording.narration import shared
from projections.wording.narration.record import move_proposed

narrators = Handlers[Event]()
narrators.on(MoveProposed)(partial(move_proposed, "godwar"))


@narrators.on(OptionSet)
def option_set(event: OptionSet, names: Names) -> list[Line]:
    scope = Line("It is for characters added from now on. The others switch on their sheets.")
    return [
        shared.option_set("godwar", event, names),
        *([scope] if event.option == "decks" else []),
    ]


@narrators.on(e.RoleSet)
def role_set(event: e.RoleSet, names: Names) -> Line:
    role, deck = "non-player" if event.npc else "player", "real" if event.physical else "digital"
    told = ", whose cards are not recorded" * event.unrecorded
    return Line(f"{names[event.who]} is a {role} character with a {deck} deck{told}.", joins=True)


@narrators.on(e.SheetSet)
def sheet_set(event: e.SheetSet, names: Names) -> Line:
    sheet = event.sheet
    traits = [f"{name.title()} {rating}" for name, rating in sheet.abilities.items()]
    traits += [f"{s.name} ({s.ability.title()} +{s.bonus})" for s in sheet.specialties]
    traits += [f"Destiny {sheet.destiny}", f"effort {sheet.hand_size}"]
    traits += [f"armor {sheet.armor}"] if sheet.armor else []
    tracks = f"Health {event.health}/{event.max_health}, stability {event.stability}/{event.max_stability}"
    text = f"{names[event.who]}: {', '.join(traits)}. {tracks}."
    return Line(text, rule="G7", key=shared.sheet_key(event.who))


@narrators.on(e.WeaponSet)
def weapon_set(event: e.WeaponSet, names: Names) -> Line:
    weapon = event.weapon
    text = f"{names[event.who]} has {weapon.name}: +{weapon.bonus} damage"
    text += " to stability" if weapon.mental else ""
    return Line(
        f"{text}, the default for {weapon.default.title()}." if weapon.default else f"{text}."
    )


@narrators.on(e.TeamSet)
def team_set(event: e.TeamSet, names: Names) -> Line:
    members = listed([names[who] for who in event.members])
    return Line(f"{members} are the team {event.name}, with Teamwork {event.teamwork}.", rule="G32")


@narrators.on(e.MinionsSet)
def minions_set(event: e.MinionsSet, names: Names) -> Line:
    s = event.sheet
    return Line(
        f"{names[event.who]}: Destiny {s.destiny}; each has {counted(s.actions, 'action')}, result "
        f"{s.result}, defense {s.defense}, damage {s.damage}, armor {s.armor}, health {s.health}.",
        rule="G33",
        key=shared.sheet_key(event.who),
    )


@narrators.on(e.MinionsCounted)
def minions_counted(event: e.MinionsCounted, names: Names) -> Line:
    felled = f"{event.felled} out; " if event.felled else ""
    text = f"{names[event.who]}: {felled}{event.up or 'none'} of {event.of} up."
    return Line(text, "bad" if event.felled else "plain", "G34")


@narrators.on(e.TaskSet)
def task_set(event: e.TaskSet, names: Names) -> Line:
    numbers = f"target {event.vs}, goal {event.goal}, {duration(event.round_minutes)} a round"
    state = "" if event.state == "open" else f" It stands {event.state}."
    return Line(
        f"{names[event.who]}: {numbers}.{challenge(event.using, event.hasten_with)}{state}",
        rule="G27",
    )
