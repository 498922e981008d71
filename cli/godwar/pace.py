"""Standing orders, checks, and what the table tells of unrecorded cards."""

from typing import Annotated, Literal

import typer

from cli import output
from cli.arguments import Who, argument, option
from cli.context import context_of
from cli.godwar.rounds import Count, Hasten, Label, Patient, Resist, Target, Task, Vs, Weapon
from cli.verb import Reading, Verbs
from journal.errors import Forbidden
from journal.messages import Command
from journal.meta.commands import SetOrders
from journal.rules.engine.pace import Boosting, Defending, Offsetting
from journal.rules.godwar import commands as c
from journal.rules.godwar.status import Status
from journal.text import pick
from projections.wording.orders import WORDS, in_words

verbs = Verbs("GodWar: pace and light play", "godwar")


@verbs.records("orders")
def orders(
    ctx: typer.Context,
    name: Who,
    defend: Annotated[
        Defending | None, option("--defend", "ask|auto|never", "When a blow would land.")
    ] = None,
    boost: Annotated[
        Boosting | None,
        option("--boost", "failing|ask|auto|never", "When their action is announced."),
    ] = None,
    offset: Annotated[
        Offsetting | None, option("--offset", "ask|auto", "When they are reeling.")
    ] = None,
    away: Annotated[
        bool | None, option("--away/--back", None, "Play for them, and never wait; or stop that.")
    ] = None,
) -> Command | Reading:
    """Say what a character is asked under `rule pace auto`. With no flag, show it."""
    if defend or boost or offset or away is not None:
        return SetOrders(name, defend, boost, offset, away)
    return Reading(lambda: _show_orders(ctx, name))


def _show_orders(ctx: typer.Context, typed: str) -> None:
    context = context_of(ctx)
    status = context.campaign.status()
    assert isinstance(status, Status)
    name = pick(typed, ((name, name) for name in status.characters), "character", roster=())
    if (given := status.characters[name].orders) is None:
        raise Forbidden(
            f"{name} is not your character.", hint="their player or the GM can see this"
        )
    rows = [(step, getattr(given, step), in_words(step, getattr(given, step))) for step in WORDS]

    def show() -> None:
        output.grid(("Order", "Now", "It means"), rows)
        if given.away:
            output.say(f"{name} is away, so all three count as auto until `--back`.")
        if status.options["pace"] != "auto":
            output.say("Orders count only under `rule pace auto`.")

    context.answer(given, show)


@verbs.records("check")
def check(
    name: Who,
    ability: Annotated[str | None, argument("[ABILITY]", "The ability; minions name none.")] = None,
    total: Annotated[
        int | None, argument("[TOTAL]", "As the table tells it; else a hand is drawn.")
    ] = None,
    vs: Vs = None,
    at: Target = None,
    weapon: Weapon = None,
    resist: Resist = None,
    task: Task = None,
    hasten: Hasten = False,
    heal: Patient = None,
    mental: Annotated[
        bool, option("--mental", None, "Heal stability; or minions harm it.")
    ] = False,
    count: Count = None,
    label: Label = None,
) -> Command:
    """Settle one action in one step, as in `check Ada melee 16 --at Malvo --vs 7`."""
    if ability and ability.isdecimal() and total is None and len(ability) < 10:
        total, ability = int(ability), None  # minions' own total
    return c.Check(
        name, ability, total, vs, at, weapon, resist, task, hasten, heal, mental, count, label
    )


@verbs.records("fall")
def fall(
    name: Who,
    condition: Annotated[
        Literal["downed", "incapacitated"],
        argument("downed|incapacitated", "Downed if cards were spent this round."),
    ],
) -> Command:
    """Say that a reeling character's unrecorded cards cannot keep them up."""
    return c.Fall(name, condition)
