"""`--help`: for the campaign's rule system, or for all of them when there is no campaign."""

from itertools import groupby

import typer

from cli import options, output, verbs
from cli.context import Context
from cli.verb import Verb
from journal import SYSTEMS
from projections.wording.lines import Line

_ABOUT = (
    "A session journal and referee for GodWar and Gamecraft 2.0.\nNew here? Try `journal demo`."
)


def every_verb(system: str | None) -> list[Verb]:
    systems = [system] if system else SYSTEMS
    return [*verbs.shared().values(), *(v for name in systems for v in verbs.own(name).values())]


def text_of(verb: Verb) -> str:
    command = verbs.built(verb)
    context = typer.Context(command, info_name=f"journal {verb.name}", terminal_width=80)
    return str(command.get_help(context))


def show(context: Context, words: list[str]) -> None:
    system = context.system_if_any()
    listing = every_verb(system)
    if words:
        exact = [verb for verb in listing if verbs.match(words, {verb.name: verb})]
        for verb in exact:
            heading = f"{verb.group}\n" if len(exact) > 1 else ""
            print(f"{heading}{text_of(verb)}\n")
        listing = [] if exact else [v for v in listing if v.name.startswith(f"{words[0]} ")]
        if not exact and not listing:
            verbs.find(words, lambda: system)  # says why not
    else:
        output.say(Line("Usage: journal COMMAND [ARGUMENTS] [OPTIONS]", "heading"), "", _ABOUT)
    for group, members in groupby(listing, lambda verb: verb.group):
        output.say("", Line(group, "heading"))
        output.grid(("", ""), ((f"  {verb.name:<16}", verb.summary) for verb in members))
    if not words:
        extra = {
            "--install-completion": "Set up Tab completion in your shell.",
            "--version": "Print the version.",
            "-h, --help": "After a command: how it is written.",
        }
        output.say("", Line("Options, before or after the command", "heading"))
        output.grid(
            ("", ""), ((f"  {flag}", what) for flag, what in (options.HELP | extra).items())
        )
