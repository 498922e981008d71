"""Play scripts: one command a line, recorded whole or not at all, with checks of their own."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import msgspec

from cli import options, verbs
from cli.context import Context
from cli.verb import Start
from cli.words import split_line
from journal import Campaign, Command, JournalError, Refused, StorageError, Unusable
from journal.log import keys
from journal.meta.commands import Disclose, Ruling
from journal.meta.notebook.commands import SharePage
from journal.text import LONGEST_NAME, matches, suggest
from projections.wording.spelling import as_json

Statement = tuple[int, list[str]]


class Script:
    """A play script, split into its lines of words."""

    def __init__(self, text: str, source: str) -> None:
        self.source = source
        self.statements: list[Statement] = []
        for number, line in enumerate(text.split("\n"), 1):
            with self._at(number):
                words = split_line(line)
                verbs.check_comment(line, words)
            if words := words[1:] if words[:1] == ["journal"] else words:
                self.statements.append((number, words))

    def run(
        self, context: Context, progress: Callable[[int, int | None], None] | None = None
    ) -> range:
        """Record it, in a new campaign if it starts with `init`; return the entries' numbers."""
        starts = bool(self.statements) and self.statements[0][1][0].lower() == "init"
        statements, played, key = self.statements[starts:], False, context.options.key

        def play(campaign: Campaign) -> None:
            nonlocal played
            played = True
            self._play(context, campaign, statements, progress)

        if starts:
            context.require_gm("start a campaign")
            number, words = self.statements[0]
            with self._at(number):
                start = verbs.read(self._own_options(words)[1], context, None)
            assert isinstance(start, Start)
            store = context.open(create=True)
            try:
                context.use(
                    store.create(start.name, start.system, seed=start.seed, key=key, then=play)
                )
            except JournalError as error:
                raise error if played else self._located(error, number) from None
            written = range(1, len(context.campaign) + 1)
        else:
            written = context.campaign.batch(play, key=key)
        if key is not None and not played:
            self._require_same(context, statements, written[starts:], key)
        return written

    def _require_same(
        self, context: Context, statements: list[Statement], earlier: range, key: str
    ) -> None:
        """The key was used before, so nothing was recorded. It must have been for this script."""
        campaign, commands = context.campaign, []
        for number, words in statements:
            with self._at(number, campaign.system):
                given, words = self._own_options(words)
                if words[0] not in ("expect", "refused") and not given.key:
                    commands.append(command_in(context, campaign, words))
        entries = campaign.entries(live=False, within=earlier)
        by_hand = (e for e in entries if not (e.header.amends or e.header.automatic))
        stored = [e.command for e in by_hand if e.header.key == key]
        # An amendment discloses again, and a reveal shares a page, with commands that no line gave.
        accepted = [n + 1 for n, c in enumerate(stored) if isinstance(c, Ruling) and c.accept]
        stored = [c for n, c in enumerate(stored) if n not in accepted]
        ours, theirs = (
            [c for c in each if not isinstance(c, Disclose | SharePage)]
            for each in (commands, stored)
        )
        if msgspec.json.encode(ours) != msgspec.json.encode(theirs):
            raise keys.used_for_another(key, earlier.start)

    def _play(
        self,
        context: Context,
        campaign: Campaign,
        statements: list[Statement],
        progress: Callable[[int, int | None], None] | None,
    ) -> None:
        for done, (number, words) in enumerate(statements):
            with self._at(number, campaign.system):
                given, words = self._own_options(words)
                if given.viewer and not campaign.viewer.gm:
                    raise Refused(
                        "Only the GM's script can speak for others.", hint="drop its --as"
                    )
                view = campaign.seen_by(given.viewer) if given.viewer else campaign
                if words[:1] == ["expect"]:
                    _expect(view, [word.strip() for word in words[1:]])
                elif words[:1] == ["refused"]:
                    _refused(context, view, words[1:])
                else:
                    _give(context, view, words, given.key)
            if progress:
                progress(done, len(statements))

    @staticmethod
    def _own_options(words: list[str]) -> tuple[options.Options, list[str]]:
        given, words = options.split(words)
        if given.journal or given.campaign:
            raise Unusable("A script plays in one campaign.", hint="give -j or --campaign to `run`")
        if not words:
            raise Unusable("A command is missing.", hint="put one beside the options")
        return given, words

    @contextmanager
    def _at(self, number: int, system: str | None = None) -> Iterator[None]:
        try:
            yield
        except JournalError as error:
            raise self._located(error, number, system) from None

    def _located(self, error: JournalError, number: int, system: str | None = None) -> JournalError:
        if not isinstance(error, StorageError):
            from cli.remedies import spell_out

            spell_out(error, system)
            error.message = f"{self.source}:{number}: {error.message}"
            error.hint = (
                f"{error.hint or 'correct that line'}. Nothing from the script was recorded."
            )
            error.hint = error.hint.replace("?.", "?")
        return error


def command_in(context: Context, campaign: Campaign, words: list[str]) -> Command:
    context.whole = (
        campaign if campaign.viewer.gm else context.whole
    )  # for verbs that ask its system
    meant = verbs.read(words, context, campaign.system)
    if isinstance(meant, Start):
        raise Unusable("`init` can only be the first command of a script.", hint="move it up")
    return meant


def _give(context: Context, campaign: Campaign, words: list[str], key: str | None) -> None:
    given = context.options
    context.options = given._replace(key=key or given.key)  # a verb may ask if it is a repeat
    try:
        campaign.do(command_in(context, campaign, words), key=key)
    finally:
        context.options = given


def _refused(context: Context, campaign: Campaign, words: list[str]) -> None:
    if not words:
        raise Unusable("`refused` takes a command.", hint="as in `refused assign Ada melee 9s`")
    try:
        campaign.do(command_in(context, campaign, words))
    except Refused:
        return
    raise Refused(f"`{' '.join(words)}` should have been refused, but the rules allow it.")


def _expect(campaign: Campaign, words: list[str]) -> None:
    if len(words) != 2:
        raise Unusable(
            "`expect` takes a path and a value.", hint="as in `expect characters.Ada.health 5`"
        )
    path, literal = words
    try:
        wanted = msgspec.json.decode(literal)
    except (msgspec.MsgspecError, UnicodeError, RecursionError):
        wanted = literal
    found = _look_up(as_json(campaign.status()), path)
    if (
        found != wanted or isinstance(found, bool) != isinstance(wanted, bool)
    ) and found != literal:
        shown = msgspec.json.encode(found).decode()
        raise Refused(f"Expected {path} to be {literal}, but it is {shown[:300]}.")


def _look_up(value: Any, path: str) -> Any:
    steps = path.split(".")
    while steps:
        listed = dict(enumerate(value)) if isinstance(value, list) else value
        known = {str(key): item for key, item in listed.items()} if isinstance(listed, dict) else {}
        if isinstance(value, list):
            known |= {str(-n): value[-n] for n in range(1, len(value) + 1)}
        # A name may have dots of its own, as Dr. Mundo has.
        for size in range(min(len(steps), LONGEST_NAME + 1), 0, -1):
            key = ".".join(steps[:size])
            found = [(key, known[key])] if key in known else matches(key, known.items())
            if len(found) == 1 and (key in known or not isinstance(value, list)):
                value, steps = found[0][1], steps[size:]
                break
        else:
            raise Refused(
                f"The status has no {path}.",
                hint=suggest(steps[0], known) or "`journal status --json` shows what it has",
            )
    return value
