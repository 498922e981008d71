"""Completing a command, in the shell and at the prompt, from the verbs' own declarations."""

import glob
import os
import re
from contextlib import suppress
from typing import Any, NamedTuple

import typer
from typer.core import TyperArgument, TyperCommand

from cli import options, verbs
from cli.context import Context
from cli.systems import command_line_of
from journal import JournalError, Status
from journal.text import loosely, name_matches
from projections.sheets.belongings import belongings_of

_NAMES = ("NAME", "TARGET", "LEAD", "TO", "MEMBER", "TASK")


def candidates(words: list[str], typed: str, status: Status | None) -> list[str]:
    """What may follow `words`, whether or not it starts with what has been `typed` of it."""
    known = verbs.known(status.system if status else None)
    found = verbs.match(words, known)
    if found is None:
        lead = [word.lower() for word in words]
        spelled = (name.split() for name in known)
        return list(
            dict.fromkeys(
                n[len(lead)] for n in spelled if n[: len(lead)] == lead and n[len(lead) :]
            )
        )
    verb, args = found
    params = verbs.built(verb).params
    flags = {
        flag: p
        for p in params
        if not isinstance(p, TyperArgument)
        for flag in (*p.opts, *p.secondary_opts)
    }
    if typed.startswith("-"):
        return [*flags, "--journal", "--campaign", "--as", "--key", "--json"]
    takes_value = {flag for flag, param in flags.items() if not param.is_flag}
    given = [
        w
        for before, w in zip(["", *args], args, strict=False)
        if before not in takes_value and w not in flags
    ]
    arguments = [param for param in params if isinstance(param, TyperArgument)]
    if args and args[-1] in takes_value:
        param = flags[args[-1]]
    elif len(given) < len(arguments) or (arguments and arguments[-1].nargs == -1):
        param = arguments[min(len(given), len(arguments) - 1)]
    else:
        return []
    kind = (param.metavar or "").strip("[].")
    if kind == "FILE":
        return _files(typed)
    offered = _values(kind, status, given[0] if given else None)
    return [word for word in offered if word not in given[1:]]


def _files(typed: str) -> list[str]:
    return sorted(path + "/" * os.path.isdir(path) for path in glob.glob(f"{glob.escape(typed)}*"))


def _values(kind: str, status: Status | None, first: str | None) -> list[str]:
    if "|" in kind:
        return kind.split("|")
    if status is None:
        return []
    if kind in _NAMES:
        return [member.name for member in status.roster]
    if kind in ("THING", "TAG"):
        cast = ((m.name, m) for m in status.roster if m.kind != "task" and not m.retired)
        found = [belongings_of(status, name) for name, _ in name_matches(first or "", cast)]
        return [word for has in found for word in (has.tags if kind == "TAG" else has.possessions)]
    if kind == "OPTION":
        return list(status.options)
    return command_line_of(status.system).shorthand().vocabulary(kind, status, first)


def starting_with(typed: str, words: list[str], status: Status | None = None) -> list[str]:
    """Where there is none, the names among them that have a later word which starts so."""
    begun = [word for word in dict.fromkeys(words) if loosely(word).startswith(loosely(typed))]
    if begun or status is None:
        return begun
    mark, offered = "@" * typed.startswith("@"), set(words)
    named = ((m.name, mark + m.name) for m in status.roster if mark + m.name in offered)
    return [word for _, word in name_matches(typed.removeprefix(mark), named)]


def _for_the_shell(word: str) -> str:
    """Bash inserts a word as it is given, so its spaces and marks must be made harmless."""
    is_bash = "bash" in os.environ.get("_JOURNAL_COMPLETE", "")
    return re.sub(r"[^\w@%+=:,./-]", r"\\\g<0>", word) if is_bash else word


class _Offer(NamedTuple):
    """A completion as typer prints it. Its own hook would drop `Gunther` for a typed `gu`."""

    value: str
    type: str = "plain"
    help: str | None = None


def _in_the_shell(words: list[str], typed: str) -> list[str]:
    flag = words.pop() if words and words[-1] in ("-j", "--journal", "--as") else None
    with suppress(JournalError):
        given, before = options.split(words)
        context, status = Context(given), None
        with suppress(JournalError):
            status = context.campaign.status()
        context.close()
        if flag == "--as":
            return starting_with(typed, ["table", "gm", *_values("NAME", status, None)], status)
        return starting_with(
            typed, _files(typed) if flag else candidates(before, typed, status), status
        )
    return []


def run(words: list[str]) -> None:
    """Typer's shell completion and its installer, around one command that takes any words."""

    class AnyWords(TyperCommand):
        def shell_complete(self, ctx: Any, incomplete: str) -> Any:
            return [_Offer(_for_the_shell(w)) for w in _in_the_shell(list(ctx.args), incomplete)]

    def journal() -> None:
        """Only its completion is ever used."""

    app = typer.Typer(rich_markup_mode=None)
    settings = {"ignore_unknown_options": True, "allow_extra_args": True}
    app.command(cls=AnyWords, context_settings=settings)(journal)
    app(args=words, prog_name="journal")
