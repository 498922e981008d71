"""The table's own meanings for the major arcana."""

from typing import Annotated

import typer

from cli.arguments import At, argument, option
from cli.commands.reading import show_projection
from cli.verb import Verbs
from journal import Command
from journal.rules.godwar import commands as c

verbs = Verbs("GodWar: house arcana", "godwar")

Major = Annotated[str, argument("CARD", "Any major but the Fool, Magician and High Priestess.")]


@verbs.records("arcana set")
def set_arcanum(
    card: Major,
    text: Annotated[str, argument("TEXT", "What it means, for everyone to read.")],
    value: Annotated[
        int | None, option("--value", "N", "Its worth, activated on an action.")
    ] = None,
    on: Annotated[
        list[str] | None, option("--on", "ABILITY", "Activated only there. Repeatable.")
    ] = None,
    facet: Annotated[
        str | None, option("--facet", "TEXT", "On an action: ignore-armor, move, or as agreed.")
    ] = None,
    heal: Annotated[int, option("--heal", "N", "From the hand, it heals its player.")] = 0,
    mental: Annotated[bool, option("--mental", None, "It heals stability, not health.")] = False,
    draw: Annotated[int, option("--draw", "N", "From the hand, it draws so many cards.")] = 0,
) -> Command:
    """Give a major a lasting meaning, between rounds."""
    return c.SetArcanum(card, text, value, tuple(on or ()), facet, heal, mental, draw)


@verbs.records("arcana unset")
def unset_arcanum(card: Major) -> Command:
    """Take a major's house meaning away."""
    return c.UnsetArcanum(card)


@verbs.runs("arcana list")
def list_arcana(ctx: typer.Context, at: At = None) -> None:
    """The meanings that this table has given the majors."""
    show_projection(ctx, "arcana", at)
