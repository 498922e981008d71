"""What the prompt does with a line: shorthand, several commands at once, and news from others."""

from contextlib import suppress

import typer

from cli import completion, help, options, output, recording, verbs
from cli.desk import Desk
from cli.scripts import command_in
from cli.verbs import Start
from cli.words import split_commands
from journal import Campaign, Command, JournalError, Unusable
from journal.rules.names import matches
from projections.lines import Line

_ELSEWHERE = ("play", "serve", "demo", "simulate", "import")
_NEWS = 40  # the most entries from elsewhere that are told at once


class Conversation:
    def __init__(self, desk: Desk) -> None:
        if desk.options.key or desk.options.json:
            raise Unusable("The prompt takes no --key or --json.", hint="`run -` is for programs")
        self.desk = desk
        self.campaign = desk.campaign
        self.shorthand = verbs.part(self.campaign.system, "shorthand")
        self.status = self.campaign.status()
        self._verbs = verbs.known(self.campaign.system)

    def hear(self, line: str) -> bool:
        """Act on a line. False means that it asked to leave."""
        try:
            segments = split_commands(line)
            if segments in ([["quit"]], [["exit"]], [["q"]]):
                return False
            stale = self.catch_up()
            if segments:
                self._act(segments)
            elif not stale and not line.strip():  # Enter is an answer to what was on the screen
                self.campaign.batch(self.shorthand.on_enter)
        except JournalError as error:
            output.say(Line(str(error), "notice"))
        except typer.Exit:
            pass
        self.catch_up()
        return True

    def has_news(self) -> bool:
        with suppress(JournalError):
            return len(self.campaign) != self.status.entries
        return False

    def catch_up(self) -> bool:
        """Tell whatever was recorded since the table was last shown, by anyone."""
        if not self.has_news():
            return False
        told, self.status = self.status.entries, self.campaign.status()
        first = max(told + 1, self.status.entries - _NEWS)
        for entry in self.campaign.entries(
            live=False, within=range(first, self.status.entries + 1)
        ):
            if entry.events and not entry.header.amends:
                recording.tell_entry(self.campaign, entry)
        return True

    def _act(self, segments: list[list[str]]) -> None:
        words = segments[0]
        found = verbs.match(words, self._verbs)
        if words[0] in ("help", "?") or "--help" in words:
            self._help([word for word in words if word not in ("help", "?", "--help")])
        elif found and len(segments) == 1 and (not found[0].records or self._is_special(words)):
            self._run_alone(words)
        else:
            self.campaign.batch(lambda campaign: self._record(campaign, segments))

    @staticmethod
    def _is_special(words: list[str]) -> bool:
        """These record, but have more to say than their entry."""
        return "--dry-run" in words or words[:2] == ["seat", "add"]

    def _run_alone(self, words: list[str]) -> None:
        given, words = options.split(words)
        verb, args = verbs.find(words, lambda: self.campaign.system)
        if verb.name in _ELSEWHERE or given.journal or given.campaign:
            raise Unusable("That is for the shell.", hint="Ctrl-D leaves the prompt")
        desk, own = self.desk, self.desk.options
        desk.options, desk.campaign = own._replace(json=given.json), self._view(given)
        try:
            meant = verbs.invoke(verb, args, desk)
            if verb.records and not isinstance(meant, Start):
                recording.record(desk, meant)
                self.status = self.campaign.status()
        finally:
            desk.options, desk.campaign = own, self.campaign

    def _view(self, given: options.Options) -> Campaign:
        speaks_for_others = given.viewer and self.campaign.viewer.gm
        return self.campaign.seen_by(given.viewer or "") if speaks_for_others else self.campaign

    def _record(self, campaign: Campaign, segments: list[list[str]]) -> None:
        speaker = None
        for segment in segments:
            given, words = options.split(segment)
            if not words:
                raise Unusable("A command is missing.", hint="`help` lists them")
            view = self._view(given)
            is_verb = any(name.split()[0] == words[0].lower() for name in self._verbs)
            meanings, speaker = self.shorthand.expand(words, view.status(), speaker, is_verb)
            for meant in meanings:
                view.do(meant if isinstance(meant, Command) else command_in(self.desk, view, meant))

    def _help(self, words: list[str]) -> None:
        if words:
            help.show(self.desk, [] if words == ["all"] else words)
            return
        output.table(("Shorthand", "Means"), self.shorthand.HELP)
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
        words, status, speaker = segments[-1][:-1], self.status, None
        people = [(m.name, m.name) for m in status.roster if m.present and m.kind != "task"]
        for segment in segments[:-1]:
            named = matches(segment[0], people)
            speaker = named[0][0] if len(named) == 1 else speaker
        offered = completion.candidates(words, typed, status)
        if not words:
            offered = [
                *(name for name, _ in people),
                *offered,
                *self.shorthand.WORDS,
                "help",
                "quit",
            ]
        if words[:1] in (["boost"], ["offset"]) and len(words) == 1 and status.waiting_for:
            offered += self.shorthand.vocabulary("HAND", status, status.waiting_for[0])
        elif (words or speaker or status.in_round) and not verbs.match(words, self._verbs):
            offered += self.shorthand.continuations(words, typed, status, speaker)
        return completion.starting_with(typed, offered)
