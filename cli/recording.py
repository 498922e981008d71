"""Recording a command, and saying what happened and what the table now waits for."""

from collections.abc import Iterator

from cli import output
from cli.context import Context
from cli.verb import DryRun, Reading, Start
from journal import Campaign, Command, Entry
from journal.log import chain
from journal.meta import commands
from journal.meta.events import HeadMoved, PartsEvent, SecretCommitted
from projections.logbook.advice import advice
from projections.logbook.entries import log_entry
from projections.logbook.revisions import head_move_in
from projections.sheets.summaries import waiting
from projections.systems import Advice
from projections.wording.cuts import COST, before_the_first_deal
from projections.wording.lines import Line

_MOST_WAYS = 7


def record(context: Context, meant: Command | Start | DryRun | Reading) -> None:
    if isinstance(meant, Reading):
        meant.show()
    elif isinstance(meant, Start):
        context.require_gm("start a campaign")
        store = context.open(create=True)
        context.use(
            store.create(meant.name, meant.system, seed=meant.seed, key=context.options.key)
        )
        tell(context, context.campaign.entry(1), Line(f"It is kept in {store.label}."))
    elif isinstance(meant, DryRun):
        with context.campaign.trial():
            if not context.options.json:
                output.say(Line("A dry run: nothing is recorded. This would happen:", "notice"))
            tell(context, context.campaign.do(meant.command))
    else:
        length = len(context.campaign) if context.options.key else 0
        entry = context.campaign.do(meant, key=context.options.key)
        if entry.seq <= length:
            output.warn(f"This key was already recorded, as entry {entry.seq}. Nothing was added.")
        if isinstance(meant, commands.AddSeat):
            from cli.seat_link import show_link

            show_link(context, meant.name, entry)
        else:
            tell(context, entry)


def tell(context: Context, entry: Entry, *more: Line) -> None:
    campaign = context.campaign
    if context.options.json:
        output.json(log_entry(campaign, entry))
        return
    tell_with_its_steps(campaign, entry)
    output.say(*more)
    ends = isinstance(entry.command, commands.EndSession)
    commits = any(isinstance(event, SecretCommitted) for event in entry.events)
    if ends or commits:
        output.say(
            f"{'`journal recap` tells the story.' if ends else COST} Give everyone this receipt to keep:"
        )
        print(chain.receipt(entry.seq, entry.hash))
    else:
        output.say(*before_the_first_deal(campaign), Line(waiting(campaign.status()), "heading"))
    if commits:
        output.say("Before the next deal, each player gives a word: `cut WORDS --as NAME`.")


def tell_with_its_steps(campaign: Campaign, entry: Entry) -> None:
    for each in (entry, *_steps_after(campaign, entry)):
        tell_entry(campaign, each)


def _steps_after(campaign: Campaign, entry: Entry) -> Iterator[Entry]:
    """Those that the journal gave by itself, and the amendment of an accepted move."""
    for seq in range(entry.seq + 1, len(campaign) + 1):
        later = campaign.entry(seq)
        accepts = isinstance(entry.command, commands.Ruling) and entry.command.accept
        if later.header.amends or not (
            later.header.automatic or (accepts and seq == entry.seq + 1)
        ):
            return
        if later.events:
            yield later


def tell_entry(campaign: Campaign, entry: Entry) -> None:
    output.say(*log_entry(campaign, entry).lines, margin=f"{entry.seq}. ")
    for each in advice(campaign, [entry]):
        output.say(Line(_with_its_commands(each, campaign.system), "notice"))
    revision = head_move_in(entry)
    if revision or any(isinstance(event, PartsEvent) for event in entry.events):
        from projections.logbook.undo_report import undo_report

        output.say(*undo_report(campaign, entry))
    if revision:
        output.say(*_way_back(campaign, revision.move))
    elif isinstance(entry.command, commands.Undo):
        output.say("`redo` takes this back.")
    elif isinstance(entry.command, commands.Retract) and campaign.viewer.gm:
        output.say(f"`share {entry.command.entry}` opens it again.")


def _with_its_commands(told: Advice, system: str) -> str:
    from cli.remedies import as_typed

    ways = ", ".join(as_typed(remedy, system) for remedy in told.remedies[:_MOST_WAYS])
    more = ", and so on" * (len(told.remedies) > _MOST_WAYS)
    return f"{told.text} {told.label}: {ways}{more}." if ways else told.text


def _way_back(campaign: Campaign, move: HeadMoved) -> Iterator[str]:
    from projections.logbook.undo_report import may_set_notes_aside

    if move.how == "rewind" and campaign.viewer.gm and may_set_notes_aside(campaign, move):
        yield "With --keep-notes, the notes are carried over."
    if move.how == "amend" or move.notes:
        yield f"`rewind --to {move.left}` brings the old line back."
    elif move.how != "redo":
        later = f", and `rewind --to {move.left}` does at any time" if campaign.viewer.gm else ""
        yield f"`redo` takes this back{later}."
