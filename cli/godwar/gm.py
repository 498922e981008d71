"""The GM's own moves, and the single projections."""

from typing import Annotated

import typer

from cli.arguments import At, Corrects, Reason, Who, argument, option
from cli.commands.reading import show_projection
from cli.verb import Verbs
from journal import Command
from journal.rules.godwar import commands as c

verbs = Verbs("GodWar: wounds, decks and totals", "godwar")

Amount = Annotated[int, argument("N", "How much.")]
Mental = Annotated[bool, option("--mental", None, "Stability, not health.")]


@verbs.records("damage")
def damage(
    name: Who,
    amount: Amount,
    mental: Mental = False,
    reason: Reason = None,
    corrects: Corrects = None,
) -> Command:
    """Deal damage directly. Armor does not count."""
    return c.Damage(name, amount, mental, reason, corrects)


@verbs.records("heal")
def heal(
    name: Who,
    amount: Amount,
    mental: Mental = False,
    revive: Annotated[bool, option("--revive", None, "Even the dead; needs --reason.")] = False,
    reason: Reason = None,
    corrects: Corrects = None,
) -> Command:
    """Heal a character, or each member of a group who is up."""
    return c.Heal(name, amount, mental, reason, corrects, revive)


@verbs.records("rest")
def rest(
    names: Annotated[list[str] | None, argument("[NAME]...", "Who; else everyone.")] = None,
    time: Annotated[str | None, option("--time", "TIME", "How long, like 7d.")] = None,
) -> Command:
    """Heal the living fully, between rounds."""
    return c.Rest(tuple(names or ()), time)


@verbs.records("dispatch")
def dispatch(name: Who, reason: Reason = None) -> Command:
    """Kill an incapacitated character without a contest."""
    return c.Dispatch(name, reason)


@verbs.records("shuffle")
def shuffle(name: Who, reason: Reason = None) -> Command:
    """Shuffle a character's deck afresh, discards and all; `gm` is the GM's own."""
    return c.Shuffle(name, reason)


@verbs.runs("hands")
def hands(ctx: typer.Context, at: At = None) -> None:
    """Everyone's cards, and where they lie."""
    show_projection(ctx, "hands", at)


@verbs.runs("health")
def health(ctx: typer.Context, at: At = None) -> None:
    """Health, stability, offsets and conditions."""
    show_projection(ctx, "health", at)


@verbs.runs("countdowns")
def countdowns(ctx: typer.Context, at: At = None) -> None:
    """The incapacitated: rounds down, the card needed next, and its odds."""
    show_projection(ctx, "countdowns", at)


@verbs.runs("tasks")
def tasks(ctx: typer.Context, at: At = None) -> None:
    """Long tasks: totals, time spent, and each round's margin."""
    show_projection(ctx, "tasks", at)
