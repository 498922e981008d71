"""What the prompt does with a line: shorthand, several commands at once, and news from others."""

from contextlib import suppress

import typer

from cli import completion, help, options, output, recording, verbs
from cli.context import Context
from cli.scripts import command_in
from cli.systems import command_line_of
from cli.words import split_commands
from journal import Campaign, Command, Forbidden, JournalError, Status, Unusable
from journal.text import UnknownName, fold, listed, matches, name_matches, suggest
from projections.wording.lines import Line

_ELSEWHERE = ("play", "open", "serve", "demo", "simulate", "import", "init")
_HELP = ("help", "?", "--help", "-h")
_NEWS = 40  # the most entries from elsewhere that are told at once


class Interpreter:
    """Runs the lines typed at the prompt, and tells what others record meanwhile."""

    def __init__(self, context: Context) -> None:
        if context.options.key or context.options.json:
            raise Unusable("The prompt takes no --key or --json.", hint="`run -` is for programs")
        self.context = context
        self.campaign = context.campaign
        self.shorthand = command_line_of(self.campaign.system).shorthand()
        self.status = self.campaign.status()
        self._verbs = verbs.known(self.campaign.system)
        self._openers = {name.split()[0] for name in self._verbs}
        self._speaker: str | None = None  # whose shorthand was the last thing recorded

    def handle_line(self, line: str) -> bool:
        """Act on a line. False means that it asked to leave."""
        try:
            segments = [w[1:] if w[1:] and w[0] == "journal" else w for w in split_commands(line)]
            if segments in ([["quit"]], [["exit"]], [["q"]]):
                return False
            verbs.check_comment(line, segments[-1] if segments else [])
            stale = self.catch_up()
            if segments:
                self._act(segments)
            elif not line.strip():
                self._enter(stale)
        except JournalError as error:
            from cli.remedies import spell_out

            spell_out(error, self.campaign.system)
            output.say(Line(str(error), "notice"))
        except typer.Exit:
            pass
        self.catch_up()
        return True

    def _enter(self, stale: bool) -> None:
        if stale:  # Enter is an answer to what was on the screen
            output.say(Line("The table moved on just now, so Enter did nothing.", "notice"))
        else:
            self.campaign.batch(self.shorthand.on_enter)

    def has_news(self) -> bool:
        with suppress(JournalError):
            return len(self.campaign) != self.status.entries
        return False

    def catch_up(self) -> bool:
        """Tell whatever was recorded since the table was last shown, by anyone."""
        if not self.has_news():
            return False
        told, self.status = self.status.entries, self.campaign.status()
        first, self._speaker = max(told + 1, self.status.entries - _NEWS), None
        if first > told + 1:
            output.say(Line(f"Entries {told + 1} to {first - 1} are in `log`.", "sums"))
        for entry in self.campaign.entries(
            live=False, within=range(first, self.status.entries + 1)
        ):
            if entry.events and not entry.header.amends:
                recording.tell_entry(self.campaign, entry)
        return True

    def _act(self, segments: list[list[str]]) -> None:
        words = segments[0]
        for segment in segments:
            given, rest = options.split(segment)
            found = verbs.match(rest, self._verbs)
            elsewhere = found and found[0].name in _ELSEWHERE and set(_HELP).isdisjoint(rest)
            if elsewhere or given.journal or given.campaign:
                raise Unusable("That is for the shell.", hint="Ctrl-D leaves the prompt")
            if found and not found[0].records and segments[1:]:
                raise Unusable(f"`{found[0].name}` needs a line of its own.", hint="drop the `;`")
        if words[0] in _HELP or ("--" not in words and {"--help", "-h"}.intersection(words)):
            self._help([word for word in words if word not in _HELP])
        elif found and not segments[1:] and (not found[0].records or self._is_special(rest)):
            self._run_alone(words)
        else:
            speakers: list[str | None] = []
            self.campaign.batch(lambda _: speakers.append(self._record(segments)))
            self.catch_up()
            self._speaker = speakers[-1]

    @staticmethod
    def _is_special(words: list[str]) -> bool:
        """These record, but have more to say than their entry."""
        shows_orders = words[0] == "orders" and not any(word[:2] == "--" for word in words)
        return "--dry-run" in words or words[:2] == ["seat", "add"] or shows_orders

    def _run_alone(self, words: list[str]) -> None:
        given, words = options.split(words)
        verb, args = verbs.find(words, lambda: self.campaign.system)
        context, view = self.context, self._view(given)
        kept = context.options, context.whole, context.campaign, context.folder
        context.options, context.campaign = (
            given._replace(viewer=given.viewer or kept[0].viewer),
            view,
        )
        try:
            meant = verbs.invoke(verb, args, context)
            if verb.records:
                recording.record(context, meant)
            if verb.records or verb.name == "run":  # these have told their own entries
                self.status, self._speaker = self.campaign.status(), None
        finally:
            context.options, context.whole, context.campaign, context.folder = kept

    def _view(self, given: options.Options) -> Campaign:
        if given.viewer and not self.campaign.viewer.gm:
            raise Forbidden("Only the GM's prompt can speak for others.", hint="leave out --as")
        return self.campaign.seen_by(given.viewer) if given.viewer else self.campaign

    def _record(self, segments: list[list[str]]) -> str | None:
        """Give a line's commands, and return whose name carries over to the next line."""
        speaker, is_verb = self._speaker, False
        for segment in segments:
            given, words = options.split(segment)
            if not words:
                raise Unusable("A command is missing.", hint="`help` lists them")
            view, is_verb = self._view(given), words[0].lower() in self._openers
            status = view.status()
            try:
                meanings, speaker = self.shorthand.expand(words, status, speaker, is_verb)
            except UnknownName as error:
                # A later word may repeat the first, as in `gu gu`, where the first is a good name.
                is_name = name_matches(
                    words[0], ((m.name, m) for m in status.roster if not m.retired)
                )
                if fold(error.typed) == fold(words[0]) and not is_name:
                    error.hint = self._nearest(words[0], status)
                raise
            commands = [
                meant if isinstance(meant, Command) else command_in(self.context, view, meant)
                for meant in meanings
            ]
            if commands[1:]:
                view.do_as_one(commands, key=given.key)
            else:
                view.do(commands[0], key=given.key)
        return None if is_verb else speaker

    def _nearest(self, typed: str, status: Status) -> str:
        known = [*sorted(self._openers), *self.shorthand.WORDS, *(m.name for m in status.roster)]
        if begun := [word for word, _ in matches(typed, ((word, word) for word in known))]:
            return f"did you mean {listed(begun, 'or', 6)}?"
        return (
            suggest(typed[:80], known) or "`help` shows the shorthand, and `help all` the commands"
        )

    def _help(self, words: list[str]) -> None:
        if words:
            help.show(self.context, words)
            return
        output.grid(("Shorthand", "Means"), self.shorthand.HELP)
        output.say(
            "Every command works here too, without `journal`: `help all` lists them.",
            "Tab completes, ↑ brings a line back, Ctrl-C clears it, and Ctrl-D leaves.",
        )

    def completions(self, before: str, typed: str) -> list[str]:
        """What the word being `typed` may become, given the text of the line `before` it."""
        try:
            segments = split_commands(before + "\0")  # the mark keeps an empty last segment
        except JournalError:
            return []
        if not segments:  # the line is a comment
            return []
        words, status, speaker = segments[-1][:-1], self.status, self._speaker
        people = [(m.name, m.name) for m in status.roster if m.present and m.kind != "task"]
        for segment in segments[:-1]:
            named = name_matches(segment[0], people)
            speaker = named[0][0] if len(named) == 1 else speaker
        words = self._verb_first(words)
        offered = completion.candidates(words, typed, status)
        if not words:
            offered = [
                *(name for name, _ in people),
                *offered,
                *self.shorthand.WORDS,
                "help",
                "quit",
            ]
        if words[:1] == ["help"]:
            offered = completion.candidates(words[1:], typed, status)
        elif (
            typed[:1] in ("@", "+")
            or ((words or speaker or status.in_round) and not verbs.match(words, self._verbs))
            or (len(words) == 1 and words[0] in self.shorthand.NAMELESS)
        ):
            offered += self.shorthand.continuations(words, typed, status, speaker)
        return completion.starting_with(typed, offered, status)

    def _verb_first(self, words: list[str]) -> list[str]:
        """`gu assist` is completed as `assist gu` is."""
        if (
            words[1:]
            and words[0].lower() not in {*self._openers, "help"}
            and words[1] in self._verbs
        ):
            return [words[1], words[0], *words[2:]]
        return words
