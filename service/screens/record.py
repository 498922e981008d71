"""The Record screen: the log by session, scene and round; disputes; lines that were left; the audit."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from journal.text import counted
from projections.logbook import contents
from projections.logbook.entries import LogEntry, described
from projections.logbook.positions import Position, position_of
from projections.logbook.revisions import in_a_line
from projections.wording.lines import capitalised
from projections.wording.links import plain
from service.dialogs import disputes
from service.dialogs.disputes import DisputeCard
from service.forms.models import Button, Link, Menu, opens
from service.screens import audit, log, replay
from service.screens.audit import AuditView
from service.screens.replay import ReplayView
from service.screens.screen_context import ScreenContext

_PAGE = 30
_DISPUTES = 10
_MOST_CHOICES = 60  # around the present one, where there are very many scenes or rounds
_VIEWS = {"log": "The log", "replay": "Replay", "disputes": "Disputes", "versions": "Set aside"}


class VersionCard(NamedTuple):
    head: int
    title: str
    text: str
    last: str
    url: str
    buttons: list[Button]


class RecordScreen(NamedTuple):
    views: list[Link]
    menus: list[Menu] = []
    pager: list[Link] = []
    title: str | None = None
    buttons: list[Button] = []
    rows: list[log.LogRow] = []
    disputes: list[DisputeCard] = []
    versions: list[VersionCard] = []
    empty: str = ""
    session: int = 1
    audit: AuditView | None = None
    replay: ReplayView | None = None


def screen(context: ScreenContext) -> RecordScreen:
    view = "versions" if context.number("line") else context.query.get("view", "log")
    found = RecordScreen(
        [
            *(
                Link(label, context.url(view=None if key == "log" else key), key == view)
                for key, label in _VIEWS.items()
            ),
            Link("Audit", audit.url(context), view == "audit"),
        ],
        session=context.status.session,
    )
    if view == "audit":
        return found._replace(audit=audit.view(context))
    if view == "replay":
        return found._replace(replay=replay.view(context))
    if view == "disputes":
        return _disputes(context, found)
    if head := context.number("line"):
        return _line(context, found, head)
    return _versions(context, found) if view == "versions" else _log(context, found)


def _disputes(context: ScreenContext, found: RecordScreen) -> RecordScreen:
    raised = context.campaign.disputes()[: context.number("last")][::-1]
    empty = "Nobody has raised a dispute. To raise one, open its line in the log."
    return found._replace(
        disputes=disputes.cards(context, raised[:_DISPUTES]),
        pager=[
            Link("Earlier", context.url(view="disputes", last=dispute.id))
            for dispute in raised[_DISPUTES : _DISPUTES + 1]
        ],
        empty="" if raised else empty,
    )


def _log(context: ScreenContext, found: RecordScreen) -> RecordScreen:
    campaign, length = context.campaign, context.status.entries
    who = context.query.get("who") if context.query.get("who") in context.names else None
    start = _start(context)
    page = contents.page(campaign, _PAGE, start=start, end=context.number("end"), who=who)
    played = [entry.seq for entry in page.entries if entry.parent] or [start or context.status.head]
    place = position_of(campaign, played[0])
    pager = [
        Link("Beginning", context.url(start=1, who=who) if page.earlier else ""),
        Link("Earlier", context.url(end=page.earlier, who=who) if page.earlier else ""),
        Link("Later", context.url(start=page.later, who=who) if page.later else ""),
        Link("Latest", context.url(who=who) if page.later and page.later <= length else ""),
    ]
    return found._replace(
        menus=list(_menus(context, place, who, start)),
        pager=pager if any(link.url for link in pager) else [],
        rows=list(_headed(context, page.entries)),
        empty="" if page.entries else "There is nothing to show in this stretch.",
        session=place.session if start else position_of(campaign, played[-1]).session,
    )


def _start(context: ScreenContext) -> int | None:
    campaign = context.campaign
    if number := context.number("round"):
        return campaign.round_range(number, context.query.get("scene")).start
    if number := context.number("session"):
        return campaign.session_range(number).start or None
    return context.number("start") and min(context.number("start") or 1, context.status.entries)


def _menus(
    context: ScreenContext, place: Position, who: str | None, start: int | None
) -> Iterator[Menu]:
    titles = context.campaign.session_titles()
    yield Menu(
        "Session",
        [
            Link(
                f"{n}: {title}" if title else str(n),
                context.url(session=n, who=who),
                n == place.session,
            )
            for n, title in titles.items()
        ],
    )
    scenes = contents.scenes_of(context.campaign, place.session)
    here = next((n for n, scene in enumerate(scenes) if scene.number == place.scene), 0)
    links = [
        Link(
            plain(s.title or "Untitled"),
            context.url(start=s.first, who=who),
            s.number == place.scene,
        )
        for s in scenes
    ]
    if links:
        yield Menu("Scene", _around(links, here))
        scene = scenes[here]
        rounds = [
            Link(str(n), context.url(round=n, scene=scene.number, who=who), n == place.round)
            for n in range(1, scene.rounds + 1)
        ]
        if rounds:
            yield Menu("Round", _around(rounds, place.round))
    cast = [m for m in context.status.roster if m.kind != "task" and (not m.retired or m.id == who)]
    at = {"start": start} if start else {"end": context.number("end")}
    people = [Link(m.name, context.url(None, **at, who=m.id), m.id == who) for m in cast]
    yield Menu("About", [Link("Everyone", context.url(None, **at), who is None), *people])


def _around(links: list[Link], here: int) -> list[Link]:
    """All those near the present one, and a few far ones to leap by."""
    every = max(1, len(links) // _MOST_CHOICES)
    return [
        link for n, link in enumerate(links) if abs(n - here) <= _MOST_CHOICES or n % every == 0
    ]


def _headed(context: ScreenContext, entries: list[LogEntry]) -> Iterator[log.LogRow]:
    times, heading, time = {entry.seq: context.time(entry.at) for entry in entries}, "", ""
    plays = {entry.seq for entry in entries if entry.parent}
    for row in log.rows(entries):
        now = (
            capitalised(str(position_of(context.campaign, row.seq)))
            if row.seq in plays or not heading
            else heading
        )
        time = times[row.seq]
        yield row._replace(heading=now, time=time) if now != heading else row
        heading = now


def _versions(context: ScreenContext, found: RecordScreen) -> RecordScreen:
    versions = list(
        islice(contents.versions(context.campaign, context.number("before")), _PAGE + 1)
    )
    more = [
        Link("Earlier", context.url(view="versions", before=v.left_at.seq + 1))
        for v in versions[_PAGE:]
    ]
    return found._replace(
        versions=[_version_card(context, version) for version in versions[:_PAGE]],
        pager=more,
        empty="" if versions else "Nothing has been undone, rewound or amended.",
    )


def _version_card(context: ScreenContext, version: contents.Version) -> VersionCard:
    move, last = version.move, in_a_line(context.campaign, context.campaign.entry(version.head))
    how = {"undo": "undone", "amend": "replaced by an amended version"}.get(move.how, "set aside")
    text = f"{counted(move.set_aside, 'move was', 'moves were')} {how} on {context.time(version.left_at.header.at)}"
    return VersionCard(
        version.head,
        capitalised(str(version.position)),
        text + (f": {move.reason}" if move.reason else "."),
        f"It ended: {last.text}" if last else "",
        context.url(line=version.head),
        _way_back(context, version.head),
    )


def _way_back(context: ScreenContext, head: int) -> list[Button]:
    return [opens("Go back to this version…", "rewind", to=head)] if context.viewer.gm else []


def _line(context: ScreenContext, found: RecordScreen, head: int) -> RecordScreen:
    campaign = context.campaign
    end = min(context.number("end") or head, head)
    left = list(islice(campaign.line(end, off=context.status.head), _PAGE + 1))
    pager = [Link("Earlier", context.url(line=head, end=entry.seq)) for entry in left[_PAGE:]]
    rows = _headed(context, list(described(campaign, left[:_PAGE][::-1], live=False)))
    return found._replace(
        title="A version that was set aside",
        buttons=[
            *(_way_back(context, head) if left else []),
            Button("See the table then", goes=context.url("table", at=head)),
        ],
        pager=pager,
        rows=[row._replace(set_aside=False) for row in rows],
        empty="" if left else "This version is part of the live line again.",
    )
