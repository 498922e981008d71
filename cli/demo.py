"""`journal demo`: a short example, played into a new file and narrated as it goes."""

import sys
import time
from itertools import count
from pathlib import Path

from cli import output, recording, verbs
from cli.commands import pages
from cli.commands.recap import show_previously, show_recap
from cli.context import DEFAULT_JOURNAL, Context
from cli.options import Options
from cli.scripts import Script, command_in
from cli.systems import command_line_of
from cli.verb import Start
from cli.words import split_line
from journal import SYSTEMS, Campaign, Store, Unusable
from journal.meta.notebook.commands import WritePage
from journal.text import fold, listed, quoted
from projections import page, previously, recap
from projections.wording.lines import Line

_PAUSE = 0.25  # between commands, for someone who is watching
_ASIDE = "#> "  # in the demo's script, a remark for the viewer


def perform(context: Context, system: str) -> None:
    if system not in SYSTEMS:
        raise Unusable(
            f"There is no rule system called {system!r}.", hint=f"choose {listed(SYSTEMS, 'or')}"
        )
    context.require_gm("start a campaign")
    context.location = _new_place(context)
    text = command_line_of(system).demo.read_text("utf-8")
    Script(text, "demo.play").run(context)
    campaign = context.campaign
    if context.options.json:
        output.json({"journal": context.open().label, "recap": recap(campaign)})
        return
    entries, quiet = (e for e in campaign.entries(live=False) if not e.header.automatic), True
    for line in text.splitlines():
        if line.startswith(_ASIDE):
            quiet = False  # the set-up before the first remark is not worth watching
            output.say("", Line(line.removeprefix(_ASIDE), "notice"))
        elif split_line(line)[:1] not in ([], ["expect"]):
            entry = next(entries)
            if not quiet:
                output.say(Line(f"$ journal {line}", "heading"))
                recording.tell_with_its_steps(campaign, entry)
                time.sleep(_PAUSE * sys.stdout.isatty())
    output.say("", Line("$ journal recap", "heading"), "")
    show_recap(recap(campaign))
    _what_it_remembers(context)
    _what_next(context)


def play_example(store: Store, system: str, key: str) -> Campaign:
    """The demo's campaign, added to a store under a name that is free there."""
    script = Script(command_line_of(system).demo.read_text("utf-8"), "demo.play")
    first, *rest = (words for _, words in script.statements if words[0] != "expect")
    context = Context(Options())
    start = verbs.read(first, context, None)
    assert isinstance(start, Start)
    taken = {fold(campaign.name) for campaign in store.campaigns()}
    names = (start.name + (f" {n}" if n > 1 else "") for n in count(1))

    def play(campaign: Campaign) -> None:
        for words in rest:
            campaign.do(command_in(context, campaign, words))

    name = next(name for name in names if fold(name) not in taken)
    return store.create(name, system, seed=start.seed, key=key, then=play)


def _new_place(context: Context) -> str:
    """The place that was named, if nothing is there; else a new file in this folder."""
    named = context.options.journal or context.location != DEFAULT_JOURNAL
    if named and not Path(context.location).expanduser().exists():
        return context.location
    if context.options.journal:
        raise Unusable(
            f"{context.location} exists already, and the demo never writes over a file.",
            hint="name a new one, or leave out -j",
        )
    names = (f"demo{f'-{n}' if n > 1 else ''}.journal" for n in count(1))
    return next(name for name in names if not Path(name).exists())


def _what_it_remembers(context: Context) -> None:
    """The page that the script wrote last, and how the next evening would open."""
    campaign = context.campaign
    given = (entry.command for entry in campaign.entries(newest_first=True))
    if title := next((each.title for each in given if isinstance(each, WritePage)), None):
        output.say("", Line("One line of this page was typed. Play filled in the rest.", "notice"))
        output.say(Line(f"$ journal page show {quoted(title)}", "heading"), "")
        pages.show(page(context.open(), campaign, title))
    output.say("", Line("Next week, read this out before you start.", "notice"))
    output.say(Line("$ journal previously", "heading"), "")
    show_previously(previously(campaign))


def _what_next(context: Context) -> None:
    label = context.open().label
    here, player = f"journal -j {quoted(label)}", quoted(context.campaign.roster()[0].name)
    output.say("", Line(f"All of that is now in {label}. Try next:", "heading"))
    output.grid(
        ("", ""),
        [
            (f"  {here} play", "carry on at the prompt"),
            (f"  {here} log --all", "see every line of play"),
            (f"  {here} log --as {player}", "see it as a player"),
            (f"  {here} recap -o recap.html", "make the keepsake page"),
            (f"  {here} publish site", "make a site for your players"),
            (f"  {here} open", "open the table in a browser"),
            ('  journal init "My campaign"', "start your own"),
        ],
    )
