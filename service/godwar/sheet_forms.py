"""The GM's forms for GodWar's characters, weapons, minions, teams and tasks."""

import msgspec

from journal import NotFound
from journal.rules.godwar.status import Status
from journal.rules.godwar.values import ABILITIES
from projections.wording.lines import Line, duration
from projections.wording.spelling import as_json
from service.dialogs import sheets
from service.forms import fields
from service.forms.form_context import FormContext
from service.forms.models import Choice, Field, Form, gives

_MINIONS = {
    "count": ("How many", 4, ""),
    "result": ("Result", 6, "Of one acting alone"),
    "destiny": ("Destiny", 2, "Added by each who joins in"),
    "health": ("Health", 5, "Of each"),
    "defense": ("Defense", 5, "The number to beat"),
    "damage": ("Damage", 2, "Before the margin"),
    "armor": ("Armor", 0, ""),
    "actions": ("Actions", 1, "Of each, a round"),
}


def _abilities(blank: str) -> list[Choice]:
    return [Choice("", blank), *fields.choices(ABILITIES, titled=True)]


def _sheet(context: FormContext[Status], prefix: str = "") -> list[Field]:
    decks = context.status.options["decks"]
    found = [
        *(
            fields.stepper(f"{prefix}abilities.{ability}", ability.title(), most=30)
            for ability in ABILITIES
        ),
        fields.stepper(f"{prefix}destiny", "Destiny", 5, most=30),
        fields.stepper(f"{prefix}armor", "Armor"),
        fields.flag(f"{prefix}physical", "Draws from a real deck", on=decks != "digital"),
        fields.flag(
            f"{prefix}unrecorded",
            "Only totals are told",
            on=decks == "unrecorded",
            hint="Their cards are not entered.",
            folded=decks == "digital",
        ),
        fields.number(
            f"{prefix}effort",
            "Cards a round",
            hint="As many as the Destiny, unless you say",
            folded=True,
        ),
    ]
    rows = next(n for n in range(50) if n == 49 or not context.one(f"{prefix}specialties.{n}.name"))
    for row in (f"{prefix}specialties.{n}." for n in range(rows + 1)):
        found += [
            fields.text(f"{row}name", "Specialty", folded=True),
            Field("select", f"{row}ability", "Its ability", _abilities("Choose…"), folded=True),
            fields.number(
                f"{row}bonus", "Its extra cards", hint="1, or 0 to remove it", folded=True
            ),
        ]
    return found


def _best_at(context: FormContext[Status]) -> str:
    """The ability that a first weapon is most likely for."""
    return max(
        ("melee", "ranged", "magic"), key=lambda each: context.number(f"abilities.{each}") or 0
    )


def add_character(context: FormContext[Status]) -> Form:
    return sheets.new_character(context, _sheet(context), {"default": _best_at(context)})


def import_characters(context: FormContext[Status]) -> Form:
    return sheets.imported(context, _sheet, _imported_minions)


def _imported_minions(prefix: str) -> list[Field]:
    return [
        fields.number(prefix + name, label, hint=hint)
        for name, (label, _, hint) in _MINIONS.items()
    ]


def set_character(context: FormContext[Status]) -> Form:
    name = context.one("name")
    if (one := context.status.characters.get(name)) is None:
        raise NotFound("There is no such character in play.")
    assert one.sheet is not None  # only the GM opens this
    sheet = as_json(one.sheet) | {
        "npc": one.npc,
        "physical": one.physical,
        "unrecorded": one.unrecorded,
    }
    sheet["abilities"] = dict.fromkeys(ABILITIES, 0) | one.sheet.abilities
    save = sheets.save(context, "character.set", sheet)
    told = Line("Damage already taken stays.", "sums")
    return Form(
        f"Edit {name}",
        [sheets.role(), *_sheet(context)],
        [save],
        [told],
    )


def weapon(context: FormContext[Status]) -> Form:
    one = context.status.characters.get(context.one("name"))
    sheets.suggest_weapon(context, (one and one.weapons) or ())
    return Form(
        "A weapon, or a spell that harms",
        [
            fields.text("weapon", "Its name", required=True),
            fields.stepper("bonus", "Extra damage"),
            Field("select", "default", "The usual one for", _abilities("No ability")),
            fields.flag("mental", "It harms stability, not health"),
            fields.who(context.status.characters, label="Whose"),
        ],
        [gives("Save", "weapon")],
    )


def _numbers() -> list[Field]:
    return [
        fields.stepper(name, label, usual, hint=hint)
        for name, (label, usual, hint) in _MINIONS.items()
    ]


def add_minions(context: FormContext[Status]) -> Form:
    if context.amending:
        context.suggest({"count": ["1"], "defense": ["0"], "damage": ["0"]})
    name, hidden = (
        fields.text("name", "Name", required=True),
        fields.flag("hidden", "Keep hidden for now"),
    )
    told = Line("Minions draw no cards. They act together, with a set result.", "sums")
    return Form(
        "Add minions",
        [name, hidden, *_numbers()],
        [gives("Add the minions", "minions.add")],
        [told],
    )


def set_minions(context: FormContext[Status]) -> Form:
    name = context.one("name")
    group = context.status.minions.get(name)
    if group is None or group.sheet is None:
        raise NotFound("There are no such minions in play.")
    sheet = msgspec.structs.asdict(group.sheet) | {"count": group.count}
    return Form(f"Edit {name}", _numbers(), [sheets.save(context, "minions.set", sheet)])


def team(context: FormContext[Status]) -> Form:
    return Form(
        "Form a team",
        [
            fields.text("name", "Its name", required=True),
            fields.several("members", "Members", context.status.characters),
            fields.stepper("teamwork", "Cards that it may lend a round", 1, most=30),
        ],
        [gives("Form the team", "team")],
    )


def _terms() -> list[Field]:
    return [
        fields.text("vs", "Target number", required=True, hint="What each action must beat"),
        fields.number("goal", "Goal", required=True, hint="The margins must add up to this"),
        fields.text("round_time", "A round takes", hint="8 hours, unless you say"),
        *(
            Field(
                "many", name, label, fields.choices(ABILITIES, titled=True), hint=hint, folded=True
            )
            for name, label, hint in (
                (
                    "using",
                    "Only these work on it",
                    "That makes it a challenge. Pick none for any ability.",
                ),
                ("hasten_with", "Only these hasten it", ""),
            )
        ),
    ]


def add_task(context: FormContext[Status]) -> Form:
    name, hidden = (
        fields.text("name", "Name", required=True),
        fields.flag("hidden", "Keep hidden for now"),
    )
    return Form("Add a long task", [name, *_terms(), hidden], [gives("Add the task", "task.add")])


def set_task(context: FormContext[Status]) -> Form:
    name = context.one("name")
    if (task := context.status.tasks.get(name)) is None:
        raise NotFound("There is no such task in play.")
    terms = {
        "vs": task.vs,
        "goal": task.goal,
        "round_time": duration(task.round_minutes),
        "using": task.using,
        "hasten_with": task.hasten_with,
    }
    return Form(f"Edit {name}", _terms(), [sheets.save(context, "task.set", terms)])
