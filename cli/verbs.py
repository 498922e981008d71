"""The registry of verbs. Each is a typer function, built into a command only when it is used.

A recording verb records nothing itself: it returns the command that its words mean. So the shell,
play scripts, the prompt and `amend` all read a command in the same way.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib import import_module
from typing import Any

import typer
from typer.core import TyperArgument

from cli import lost_flags, options
from cli.context import Context
from cli.systems import command_line_of
from cli.verb import Start, Verb
from cli.words import comment_on
from journal import SYSTEMS, Command, Unusable
from journal.text import listed, suggest

_SHARED = (
    "campaigns",
    "preparing",
    "story",
    "notebook",
    "pages",
    "reading",
    "history",
    "recap",
    "publishing",
    "hosting",
    "serving",
    "channel",
    "audit",
    "keeping",
)
EPILOG = "For -j, --campaign, --as, --key and --json, see `journal help options`."


@cache
def shared() -> dict[str, Verb]:
    modules = (import_module(f"cli.commands.{name}") for name in _SHARED)
    return {name: verb for module in modules for name, verb in module.verbs.items()}


def own(system: str) -> Mapping[str, Verb]:
    return command_line_of(system).verbs


def known(system: str | None) -> dict[str, Verb]:
    """The verbs of one system; without one, those of all, where the first system's win."""
    found = dict(shared())
    for name in [system] if system else reversed(SYSTEMS):
        found |= own(name)
    return found


def match(words: Sequence[str], verbs: Mapping[str, Verb]) -> tuple[Verb, list[str]] | None:
    for size in (2, 1):
        if len(words) >= size and (verb := verbs.get(" ".join(words[:size]).lower())):
            return verb, list(words[size:])
    return None


def find(words: Sequence[str], system: Callable[[], str | None]) -> tuple[Verb, list[str]]:
    """The verb that the words begin with. The campaign is asked for its system only if need be."""
    if found := match(words, shared()):
        return found
    if not match(words, own(SYSTEMS[0])) and not match(words, known(None)):
        raise _no_such_verb(words, known(None))
    name = system()
    if found := match(words, own(name) if name else known(None)):
        return found
    raise Unusable(
        f"`{words[0]}` is not a command of a {name} campaign.",
        hint="`journal help all` lists those",
    )


def _no_such_verb(words: Sequence[str], verbs: Mapping[str, Verb]) -> Unusable:
    first = words[0].lower() if words else ""
    if family := [f"`{name}`" for name in verbs if name.startswith(f"{first} ")]:
        return Unusable(f"`{first}` needs a second word.", hint=f"use {listed(family, 'or')}")
    return Unusable(
        f"There is no command {first[:80]!r}.",
        hint=suggest(first[:80], verbs) or "`journal help all` lists them",
    )


@cache
def built(verb: Verb, with_help: bool = True) -> Any:
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    settings = {"help_option_names": ["--help", "-h"]}
    app.command(verb.name, epilog=EPILOG, add_help_option=with_help, context_settings=settings)(
        verb.function
    )
    return typer.main.get_command(app)


@cache
def flags_of(verb: Verb) -> dict[str, bool]:
    """The verb's own flags and the shared ones, each with whether a value follows it."""
    params = (param for param in built(verb, False).params if not isinstance(param, TyperArgument))
    own = {flag: not p.is_flag for p in params for flag in (*p.opts, *p.secondary_opts)}
    return own | options.FLAGS


def check_comment(line: str, words: Sequence[str]) -> None:
    """Refuse a line whose comment has a flag with which its command, `words`, would keep a secret."""
    given = {word.partition("=")[0] for word in words}
    for flag in lost_flags.flags_in_comment(comment_on(line)) if words else ():
        if flag not in given and _may_take(options.split(words)[1], flag):
            raise lost_flags.swallowed_by_a_comment(flag)


def _may_take(words: Sequence[str], flag: str) -> bool:
    """A verb may come second: after `journal`, `refused`, or a name in the shorthand."""
    found = match(words, known(None)) or match(words[1:], known(None))
    if found is None:
        return flag in options.FLAGS
    return flag in flags_of(found[0]) or found[0].name == "amend"  # which holds any command


def invoke(verb: Verb, args: list[str], context: Context, *, with_help: bool = True) -> Any:
    command = built(verb, with_help)
    lost_flags.check_arguments(args, flags_of(verb))
    try:
        with command.make_context(f"journal {verb.name}", args, obj=context) as ctx:
            return command.invoke(ctx)
    except typer.TyperException as error:
        message = " ".join(error.format_message().split())[:400]
        hint = f"`journal {verb.name} --help` shows how it is written"
        if re.match(r"No such option: -\w", message):
            hint += "; a name or text that starts with a dash goes after `--`"
        raise Unusable(message, hint=hint) from None


def read(words: Sequence[str], context: Context, system: str | None) -> Command | Start:
    """The recording command that some words mean."""
    verb, args = find(words, lambda: system)
    meant = invoke(verb, args, context, with_help=False) if verb.records else None
    if not isinstance(meant, Command | Start):
        raise Unusable(
            f"`{' '.join(words[:4])}` records nothing, so it has no place here.",
            hint="give it from the shell",
        )
    return meant
