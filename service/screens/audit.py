"""The Record screen's audit: the server's report. The page's own check is static/witness/witness.js."""

from concurrent.futures import wait
from typing import NamedTuple

import msgspec

from projections.logbook.audit_report import Group, Report, grouped
from service.forms.models import Button, Link, Menu
from service.live import reads
from service.live.long_reads import LONG
from service.screens.screen_context import ScreenContext

_PATIENCE = 1.0  # seconds, before the page shows a bar instead
_MOST = 50  # findings, and remarks of a kind


class AuditView(NamedTuple):
    menu: Menu
    percent: int = 0
    report: Report | None = None
    groups: list[Group] = []
    most: int = _MOST
    again: list[Button] = []


def url(context: ScreenContext, session: object = None) -> str:
    """It names the record's length, so that other people's moves do not start it anew."""
    return context.url("record", view="audit", of=session, through=context.status.entries)


def view(context: ScreenContext) -> AuditView:
    campaign, long_reads, length = context.campaign, context.long_reads, context.status.entries
    through = campaign.entry(min(context.number("through") or length, length))
    session = context.number("of")
    if session is None and context.query.get("of") != "all" and length >= LONG:
        session = through.header.session
    links = [Link("The whole campaign", url(context, "all"), session is None)]
    links += (
        Link(f"Session {n}" + (f": {title}" if title else ""), url(context, n), n == session)
        for n, title in reversed(campaign.session_titles().items())
    )
    menu, key = Menu("What to audit", links), (through.hash, campaign.viewer, session)
    job = long_reads.kept(
        key, lambda: long_reads.start(campaign, reads.audit, for_a_page=True, session=session)
    )
    if not wait([job.future], _PATIENCE).done:
        return AuditView(menu, job.percent)
    if job.future.exception():
        long_reads.forget(key)
    report = msgspec.json.decode(job.content(), type=Report)
    again = [Button("Audit the newer entries too", goes=url(context, session or "all"))]
    return AuditView(
        menu, 100, report, grouped(report.remarks), again=again * (through.seq < length)
    )
