"""Putting a recap together. Each system's `Story` finds the drama in its own events."""

from datetime import tzinfo

from msgspec import structs

from journal import Campaign, Entry, Unusable
from journal.log.history import original
from journal.meta.events import SessionStarted
from journal.rules.shared.events import RoundOpened
from projections.recaps import audit_notes, model
from projections.recaps.charts import Charts
from projections.recaps.readers import for_whom, view_for
from projections.recaps.standing import standing, threads_open_at
from projections.recaps.stretch import stretch_of
from projections.recaps.telling.corrections import Corrections
from projections.recaps.telling.edits import Edits
from projections.recaps.telling.grammar import clause
from projections.recaps.telling.notes import Notes
from projections.recaps.telling.scenes import runs, scenes
from projections.systems import projections_of
from projections.wording import links, times
from projections.wording.lines import ended


def recap(
    campaign: Campaign,
    *,
    session: int | None = None,
    since: int | None = None,
    all: bool = False,
    secrets: bool = False,
    public: bool = False,
    zone: str | None = None,
) -> model.Recap:
    """One session (by default the latest), all from `since` on, or `all` of the chronicle.

    The GM's recap is safe to hand to players unless `secrets` is given; a player's holds their own,
    unless `public` is given.
    Dates are in `zone`, an IANA name such as `Europe/Warsaw`, or else in this machine's zone.
    """
    if (session is not None) + (since is not None) + all > 1:
        raise Unusable(
            "A recap covers one stretch.", hint="give only one of --session, --since, --all"
        )
    view = view_for(campaign, secrets=secrets, public=public)
    with view.trial():  # so that nothing arrives half-way through
        count = len(view.session_titles())
        first = 1 if all else next(n for n in (session, since, count) if n is not None)
        numbers = range(first, (first if session else max(first, count)) + 1)
        where = times.zone_named(zone)
        told = _recap(view, numbers, where)
        if not view.viewer.gm and not view.viewer.characters:
            return told
        if not _has_secret_notes(told):
            table = _recap(view.seen_by("table"), numbers, where)
            if structs.replace(told, figures=table.figures) == table:
                return table
            if not view.viewer.gm and _words(told) == _words(table):
                return _marked(view, told, "its figures count what the table has not seen")
        return _marked(view, told, "this recap holds secrets")


def _has_secret_notes(told: model.Recap) -> bool:
    scenes = (scene for chapter in told.chapters for scene in chapter.scenes)
    return any(passage.kind == "secret" for scene in scenes for passage in scene.passages)


def _words(told: model.Recap) -> object:
    passages = [scene.passages for chapter in told.chapters for scene in chapter.scenes]
    return passages, told.threads, told.record


def _marked(view: Campaign, told: model.Recap, why: str) -> model.Recap:
    return structs.replace(told, audience=for_whom(view, why))


def _recap(view: Campaign, numbers: range, zone: tzinfo | None) -> model.Recap:
    system, titles = projections_of(view.system), view.session_titles()
    sessions, recorded, later, last = stretch_of(view, numbers)
    entries = [entry for session in sessions.values() for entry in session]
    first = next((entry.header.parent or 1 for entry in entries if entry.header.is_play), last)
    start, end = view.status(first), view.status(last)

    story, figures = system.story(), system.figures()
    corrections = Corrections([*sessions.values(), later])
    story.put_right(corrections)
    teller = story.teller(start, end, view)
    names = teller.cast.names
    notes, charts = Notes(entries, names), Charts(figures.gauges(start, view.viewer), teller.cast)
    chapters, edits, is_edited = [], Edits(view), False
    for number, played in sessions.items():
        told = list(runs(view, corrections.applied_to(played), teller, notes))
        summary = edits.summary(number)
        is_edited |= bool(summary) or any(run.edits for run in told)
        chapters.append(
            model.Chapter(
                number,
                links.plain(titles.get(number) or "") or None,
                _date(view, played or recorded, zone),
                scenes(view, number, played, told, story, teller),
                charts.of_session(played),
                summary and links.readable(summary),
                [seq for run in told for seq, edit in run.edits.items() if edit.cut],
            )
        )
    disputes = [
        ended(f"Dispute {dispute.id} is still open: {clause(dispute.text)}")
        for dispute in view.disputes()
        if dispute.was_open_at(recorded[-1].seq)
    ]
    stretch = "The chronicle" if numbers[0] == 1 else f"Sessions {numbers[0]} to {numbers[-1]}"
    return model.Recap(
        view.name,
        view.system,
        chapters[0].heading if len(chapters) == 1 else stretch,
        None,
        chapters,
        [*standing(end), *map(links.readable, disputes)],
        *figures.figures(corrections.applied_to(entries), end),
        list(map(links.readable, audit_notes.notes(view, entries, recorded, later, names))),
        view.receipt(),
        threads_open_at(
            view, max([recorded[-1].seq, *(x.seq for x in entries if x.header.is_aside)])
        ),
        is_edited,
    )


def _date(view: Campaign, entries: list[Entry], zone: tzinfo | None) -> str:
    """The day that play began, not that of whatever was prepared beforehand."""
    starts = (
        x for x in entries if any(isinstance(v, SessionStarted | RoundOpened) for v in x.events)
    )
    played = original(view.header, next(starts, entries[0]).header)
    return times.day(played.at, zone)
