"""`--help`: the first commands, a topic's, or one command's; for the campaign's game if there is one."""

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
_FIRST = (
    *("demo", "open", "init", "character add", "scene", "play", "next", "attack", "note"),
    *("status", "log", "undo", "recap"),
)
_MORE_OPTIONS = {
    "--install-completion": "Set up Tab completion in your shell.",
    "--version": "Print the version.",
    "-h, --help": "After a command: how it is written.",
}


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
    if not words:
        _first_steps(system)
    elif exact := [verb for verb in listing if verbs.match(words, {verb.name: verb})]:
        for verb in exact:
            heading = f"{verb.group}\n" if len(exact) > 1 else ""
            print(f"{heading}{text_of(verb)}\n")
    elif words in (["all"], ["options"]):
        _by_group(listing if words == ["all"] else [])
        _list("Options, before or after the command", options.HELP | _MORE_OPTIONS)
    elif some := _of_a_topic(words[0], system):
        _by_group(some)
    else:
        verbs.find(words, lambda: system)  # says why not


def _of_a_topic(word: str, system: str | None) -> list[Verb]:
    """Those that begin with the word, as `seat add` does; or else those that it is the topic of."""
    listing = every_verb(word if word in SYSTEMS else system)
    begun = [verb for verb in listing if verb.name.startswith(f"{word} ")]
    return begun or [verb for verb in listing if verb.topic == word]


def _first_steps(system: str | None) -> None:
    output.say(Line("Usage: journal COMMAND [ARGUMENTS] [OPTIONS]", "heading"), "", _ABOUT)
    own = {verb.name: verb for verb in every_verb(system or SYSTEMS[0])}
    _list("To begin with", {name: own[name].summary for name in _FIRST if name in own})
    topics: dict[str, dict[str, None]] = {}
    for verb in every_verb(system):
        topics.setdefault(verb.topic, {})[verb.name.split()[0]] = None
    some = {
        topic: ", ".join(list(names)[:5]) + ", …" * (len(names) > 5)
        for topic, names in topics.items()
    }
    more = {"options": "-j, --campaign, --as, --json, --version, …", "all": "every command"}
    _list("The rest, with `journal help TOPIC`", some | more)
    output.say("", "`journal COMMAND --help` shows how a command is written.")


def _by_group(listing: list[Verb]) -> None:
    for group, members in groupby(listing, lambda verb: verb.group):
        _list(group, {verb.name: verb.summary for verb in members})


def _list(heading: str, rows: dict[str, str]) -> None:
    output.say("", Line(heading, "heading"))
    output.grid(("", ""), ((f"  {name:<16}", what) for name, what in rows.items()))
