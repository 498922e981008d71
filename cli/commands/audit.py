"""The audit, and open dealing."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from cli import output
from cli.arguments import argument, option, positive
from cli.context import Context, context_of
from cli.verb import Verbs
from journal import Command, Damaged, StorageError
from journal.meta import commands as c
from journal.text import counted
from projections.wording.lines import Line, capitalised

if TYPE_CHECKING:
    from projections.logbook.audit_report import Report

verbs = Verbs("The record", "record")

_FINDINGS = 5
_OF_A_KIND = 2


@verbs.runs("audit")
def audit(
    ctx: typer.Context,
    file: Annotated[Path | None, argument("[FILE]", "An export; else the store.")] = None,
    receipts: Annotated[
        list[str] | None, option("--receipt", "N:HASH", "One that was kept. Give any number.")
    ] = None,
    session: Annotated[int | None, option("--session", "S", "Only this session.")] = None,
    all: Annotated[
        bool, option("--all", None, "Every finding and remark; else one screen.")
    ] = False,
) -> None:
    """Decide the game again; or with --as, or a player's export, check all that they can see."""
    context = context_of(ctx)
    source = context if file is None else _reading(context, file)
    try:
        report = _report(source, receipts or [], positive(session, "--session"))
    finally:
        if source is not context:
            source.close()
    context.answer(report, lambda: show(report, all=all))
    if report.findings:
        raise StorageError(f"The audit has {counted(len(report.findings), 'finding')}.")


def _reading(context: Context, file: Path) -> Context:
    from journal.export_file import require_store_or_export

    require_store_or_export(file)
    source = Context(context.options._replace(journal=str(file)))
    source.verb, source.campaign_name = "audit", context.options.campaign
    return source


def _report(source: Context, receipts: list[str], session: int | None) -> "Report":
    from projections.logbook import audit_report

    viewer = source.options.viewer
    try:
        campaign = source.whole.seen_by(viewer) if viewer else source.whole
    except Damaged as damage:
        if damage.entry is None:
            raise
        return audit_report.of_the_unreadable(damage)
    # Once hands have been opened to all, an export does not show whose it is.
    reader = None if viewer else "the holder of this export"
    with output.progress("Auditing") as progress:
        return audit_report.audit(
            campaign, receipts=receipts, session=session, progress=progress, reader=reader
        )


def show(report: "Report", *, all: bool = False) -> None:
    from projections.logbook.audit_report import grouped

    output.say(Line(f"Audit of {report.campaign}", "heading"), report.verdict)
    findings = report.findings if all else report.findings[:_FINDINGS]
    for finding in findings:
        where = [Line(finding.where, "sums")] if finding.where else []
        output.say(Line(finding.text, "bad"), *where, margin=f"  Entry {finding.entry}. ")
    if more := len(report.findings) - len(findings):
        output.say(
            f"And {more:,} later, which may follow from these. --all lists them.", margin="  "
        )
    _show_list("Checked", report.checked)
    output.say("", Line("For the table to judge. The rules allow these.", "heading"))
    for title, remarks in grouped(report.remarks):
        shown = remarks if all else remarks[-_OF_A_KIND:]
        rest = (
            f": {len(remarks):,}, of which --all lists the earlier ones" if shown != remarks else ""
        )
        output.say(Line(title + rest, "notice"), margin="  ")
        for remark in shown:
            place = f"{capitalised(remark.place)}: " if remark.place else ""
            output.say(f"{place}{remark.text} (entry {remark.entry})", margin="    - ")
    if not report.remarks:
        output.say(report.no_remarks, margin="  ")
    _show_list("Not checked", report.unchecked)


def _show_list(title: str, items: list[str]) -> None:
    if items:
        output.say("", Line(title, "heading"))
    for item in items:
        output.say(item, margin="  - ")


@verbs.records("dealing")
def dealing(
    mode: Annotated[Literal["open", "sealed"], argument("open|sealed", "It starts sealed.")],
) -> Command:
    """Let the players cut and check every shuffle. When a session ends, its hands are shown to all."""
    return c.SetDealing(mode)


@verbs.records("cut")
def cut(
    words: Annotated[list[str], argument("WORDS", "Any that the GM cannot have guessed.")],
    commitment: Annotated[
        int | None, option("--commitment", "N", "Only if entry N holds the present secret.")
    ] = None,
) -> Command:
    """A player's cut, with --as: their words go into this session's shuffles."""
    return c.Cut(" ".join(words), commitment)
