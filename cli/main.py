"""The entry point: from the words of a command line to an exit status."""

import gc
import io
import os
import signal
import sys
from collections.abc import Sequence
from types import FrameType

import typer

from cli import options, output, recording, verbs
from cli.context import Context
from journal import JournalError, StorageError, Unusable

_COMPLETION = ("--install-completion", "--show-completion")
_ENDINGS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


def main() -> None:
    gc.freeze()  # what is loaded stays to the end, so no collection need look at it
    gc.set_threshold(50_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="replace")
    for ending in _ENDINGS:
        if signal.getsignal(ending) != signal.SIG_IGN:  # as under nohup
            signal.signal(ending, _leave)
    try:
        sys.exit(run(sys.argv[1:]))
    except Exception as fault:
        if os.environ.get("JOURNAL_DEBUG"):
            raise
        output.warn(f"This is a bug in journal: {fault!r:.300}")
        output.warn(
            "hint: `journal log --last 3` shows what was recorded; JOURNAL_DEBUG=1 shows where"
        )
        sys.exit(3)


def _leave(number: int, frame: FrameType | None) -> None:
    """Leave through the `finally` in `run`, so that no side file or scratch folder stays."""
    if number != signal.SIGTERM:
        signal.signal(number, signal.SIG_IGN)  # a closing terminal and its shell each send one
    sys.exit(128 + number)


def run(words: Sequence[str]) -> int:
    context = None
    try:
        given, rest = options.split(words)
        context = Context(given)
        _dispatch(context, rest)
        sys.stdout.flush()
    except JournalError as error:
        from cli.remedies import spell_out

        spell_out(error, context.system_if_any() if context and error.remedies else None)
        output.complain(error)
        return 3 if isinstance(error, StorageError) else 2 if isinstance(error, Unusable) else 1
    except typer.Exit as leaving:
        return leaving.exit_code
    except KeyboardInterrupt:
        output.warn("Stopped.")
        return 130
    except OSError as error:
        # Whatever was recorded stays recorded; only printing it failed.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            output.warn(f"{error.filename or 'The output'} cannot be used: {error.strerror}.")
            return 3
    finally:
        if context:
            context.close()
    return 0


def _dispatch(context: Context, words: list[str]) -> None:
    asks_help = not words or words[0] == "help" or not {"--help", "-h"}.isdisjoint(words)
    if "_JOURNAL_COMPLETE" in os.environ or (words and words[0] in _COMPLETION):
        from cli import completion

        completion.run(words)
    elif words == ["--version"]:
        from importlib.metadata import version

        output.say(f"journal {version('ttrpg-journal')}")
    elif asks_help and "--" not in words:
        from cli import help

        help.show(context, [word for word in words if word not in ("help", "--help", "-h")])
    else:
        verb, args = verbs.find(words, lambda: context.whole.system)
        context.verb = verb.name
        context.has_standard_input = verb.records
        meant = verbs.invoke(verb, args, context)
        if verb.records:
            recording.record(context, meant)
