"""The Record screen's audit: the server's report. The page's own check is static/witness/witness.js."""

from concurrent.futures import wait
from typing import NamedTuple

import msgspec

from projections.logbook.audit_report import Group, Report, grouped
from service.forms.models import Button, Link, Menu
from service.live import reads
from service.live.long_reads import LONG
from service.screens.screen_context import Visit

_PATIENCE = 1.0  # seconds, before the page shows a bar instead
_MOST = 50  # findings, and remarks of a kind


class AuditView(NamedTuple):
    menu: Menu
    percent: int = 0
    report: Report | None = None
    groups: list[Group] = []
    most: int = _MOST
    again: list[Button] = []


def url(visit: Visit, session: object = None) -> str:
    """It names the record's length, so that other people's moves do not start it anew."""
    return visit.url("record", view="audit", of=session, through=visit.table.entries)


def view(visit: Visit) -> AuditView:
    campaign, long_reads, length = visit.campaign, visit.long_reads, visit.table.entries
    through = campaign.entry(min(visit.number("through") or length, length))
    session = visit.number("of")
    if session is None and visit.query.get("of") != "all" and length >= LONG:
        session = through.header.session
    links = [Link("The whole campaign", url(visit, "all"), session is None)]
    links += (
        Link(f"Session {n}" + (f": {title}" if title else ""), url(visit, n), n == session)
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
    again = [Button("Audit the newer entries too", goes=url(visit, session or "all"))]
    return AuditView(
        menu, 100, report, grouped(report.remarks), again=again * (through.seq < length)
    )
