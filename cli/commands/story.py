"""Scenes, notes, the roster, possessions, tags, sessions and table options."""

from typing import Annotated

import typer

from cli import output
from cli.arguments import Corrects, Hidden, Late, Reason, Who, argument, option
from cli.context import context_of
from cli.verb import Verbs
from journal import Command, Unusable
from journal.meta import commands as meta
from journal.rules.shared import commands as c

verbs = Verbs("The story and the table", "story")

Thing = Annotated[str, argument("THING", "What is counted, such as florins, rope or XP.")]
HowMany = Annotated[str, argument("[N]", "How many; else 1.")]
TagText = Annotated[list[str], argument("TAG", "A few words, such as pinned.")]


@verbs.records("scene")
def scene(
    title: Annotated[str, argument("TITLE", "The scene's title.")],
    cast: Annotated[list[str] | None, argument("[NAME]...", "Who is in it; else everyone.")] = None,
) -> Command:
    """Start a scene. Its rounds count from 1."""
    return c.Scene(title, tuple(cast or ()))


@verbs.records("note")
def note(
    text: Annotated[list[str], argument("TEXT", "What happened, in your words.")],
    secret: Annotated[bool, option("--secret", None, "For the GM alone.")] = False,
    to: Annotated[str | None, option("--to", "NAME", "Whisper it to one player.")] = None,
    corrects: Corrects = None,
    speaker: Annotated[
        str | None, option("--from", "NAME", "Which of your characters speaks.")
    ] = None,
) -> Command:
    """Add story text, for the log and the recap."""
    return c.Note(" ".join(text), secret, to, corrects, speaker)


@verbs.records("join")
def join(name: Who, late: Late = False, reason: Reason = None) -> Command:
    """Bring someone into the scene."""
    return c.Join(name, late, reason)


@verbs.records("leave")
def leave(name: Who) -> Command:
    """Take someone out of the scene."""
    return c.Leave(name)


@verbs.records("reveal")
def reveal(name: Who) -> Command:
    """Bring in what was prepared with --hidden."""
    return c.Reveal(name)


@verbs.records("rename")
def rename(old: Who, new: Annotated[str, argument("NEW", "The new name.")]) -> Command:
    """Rename a character, group or task."""
    return c.Rename(old, new)


@verbs.records("retire")
def retire(name: Who) -> Command:
    """Put a character, group or task out of play and out of sight."""
    return c.Retire(name)


@verbs.records("recall")
def recall(name: Who) -> Command:
    """Bring back what was retired."""
    return c.Recall(name)


@verbs.records("copy")
def copy(
    name: Who,
    new: Annotated[str | None, argument("[NEW]", "The copy's name; else a numbered one.")] = None,
    hidden: Hidden = False,
    shown: Annotated[
        bool, option("--shown", None, "Show it now, though its original is hidden.")
    ] = False,
) -> Command:
    """Add another like this character or group, unhurt. A copy of someone hidden is hidden."""
    return c.Copy(name, new, hidden, shown)


@verbs.records("gain")
def gain(name: Who, thing: Thing, amount: HowMany = "1") -> Command:
    """Count something in, as in `gain Ada florins 12`."""
    return c.Gain(name, *_thing_and_amount(thing, amount))


@verbs.records("lose")
def lose(name: Who, thing: Thing, amount: HowMany = "1") -> Command:
    """Count something out, as in `lose Ada florins 5`."""
    return c.Lose(name, *_thing_and_amount(thing, amount))


@verbs.records("give")
def give(
    name: Who,
    thing: Thing,
    to: Annotated[str, option("--to", "NAME", "Who gets it.")],
    amount: HowMany = "1",
) -> Command:
    """Hand something over, as in `give Ada florins 5 --to Bo`."""
    what, count = _thing_and_amount(thing, amount)
    return c.Give(name, what, to, count)


def _thing_and_amount(thing: str, amount: str) -> tuple[str, int]:
    if thing.isdecimal() and not amount.isdecimal():  # `12 florins`, as it is said
        thing, amount = amount, thing
    if not amount.isdecimal() or len(amount) > 18:
        raise Unusable(
            f"{amount[:80]!r} is not a number of things.",
            hint='give digits only, and quote a thing of several words: "holy water" 2',
        )
    return thing, int(amount)


@verbs.records("tag")
def tag(
    name: Who,
    text: TagText,
    rounds: Annotated[int | None, option("--rounds", "N", "It goes after N rounds end.")] = None,
) -> Command:
    """Put a label on someone, for all to see. No rule reads it."""
    return c.Tag(name, " ".join(text), rounds)


@verbs.records("untag")
def untag(name: Who, text: TagText) -> Command:
    """Take a label off."""
    return c.Untag(name, " ".join(text))


@verbs.records("ready")
def ready(
    name: Annotated[
        str | None, argument("[NAME]", "A name, or the start of any word of it.")
    ] = None,
    foes: Annotated[bool, option("--foes", None, "The GM has planned for the foes.")] = False,
) -> Command:
    """Say that a player has finished planning, or lets the announcement stand."""
    if foes == (name is not None):
        raise Unusable("One character is ready, or the foes are.", hint="give a NAME, or --foes")
    return c.FoesReady() if name is None else c.Ready(name)


@verbs.records("session start")
def start_session(
    title: Annotated[str | None, argument("[TITLE]", "The evening's title.")] = None,
) -> Command:
    """Start a game session, or give a title to one that has just begun by itself."""
    return meta.StartSession(title)


@verbs.records("session end")
def end_session() -> Command:
    """End the game session, and print its receipt."""
    return meta.EndSession()


@verbs.records("rule")
def rule(
    name: Annotated[str, argument("OPTION", "One that `rules` lists.")],
    value: Annotated[str, argument("VALUE", "Its value from now on.")],
) -> Command:
    """Set a table option, between rounds."""
    return c.Rule(name, value)


@verbs.runs("rules")
def rules(ctx: typer.Context) -> None:
    """List the table options."""
    context = context_of(ctx)
    now = context.campaign.status().options
    rows = (
        (o.name, now[o.name], f"0 to {o.most:,}" if o.most else ", ".join(o.values), o.meaning)
        for o in context.campaign.options()
    )
    context.answer(now, lambda: output.grid(("Option", "Now", "Values", "It decides"), rows))
