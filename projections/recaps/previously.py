"""What to read out before play starts: where we left off, and what is still open."""

from collections.abc import Iterator

from journal import Campaign, Status
from projections.recaps.happenings import line, what_mattered
from projections.recaps.latest_sessions import Evening, evenings_of, recent
from projections.recaps.message import Draft, Offer, fitted
from projections.recaps.model import Passage, Previously
from projections.recaps.readers import view_for
from projections.recaps.standing import thread_text
from projections.recaps.telling.beats import Beat
from projections.recaps.telling.grammar import sentence
from projections.recaps.telling.notes import SECRET_THREAD_OPENS
from projections.recaps.telling.scenes import Run
from projections.systems import Plight, projections_of
from projections.wording import links

_MOST_LISTED = 12
_MOST_PARAGRAPHS = 3


def previously(
    campaign: Campaign, *, since: int | None = None, secrets: bool = False, public: bool = False
) -> Previously:
    """The last session, or all from `since` on, in one message to read out or post.

    It is safe to post whoever asks, unless the GM asks for `secrets`.
    """
    view = view_for(campaign, secrets=secrets, public=public or not secrets)
    with view.trial():
        table, title = view.seen_by("table"), f"Previously on {view.name}"
        evenings = recent(table, since)
        numbers = range(evenings[0].number, evenings[-1].number + 1)
        drafts = [*_story(table, evenings, since), *_still_open(table, table.status())]
        if not drafts:
            drafts = [Draft(None, [Offer(0, "The story has yet to begin.")])]
        if secrets and (private := list(_for_the_gm(view, evenings_of(view, numbers)))):
            return fitted(title, "For the GM alone: this holds secrets.", [*drafts, *private])
        return fitted(title, None, drafts)


def _story(table: Campaign, evenings: list[Evening], since: int | None) -> Iterator[Draft]:
    told, titles = (
        [each for each in evenings if each.moments or each.summary],
        table.session_titles(),
    )
    if since is not None and since < (first := evenings[0].number):
        yield Draft(None, [Offer(0, f"This begins at session {first}. The recaps tell the rest.")])
    if not told:
        return
    scene = next((run for run in reversed(told[-1].runs) if run.moments), None)
    last = scene and _last_moment(scene)
    for evening in told:
        title = titles.get(evening.number)
        heading = f"Session {evening.number}" + (f": {links.plain(title)}" if title else "")
        opening = [Offer(0.1, links.readable(part)) for part in _in_lines(evening.summary or "")]
        yield Draft(heading, [*opening, *what_mattered(evening, besides=last)])
    if scene and last:
        heading = "Where we left off" + (f": {scene.title}" if scene.title else "")
        yield Draft(heading, [Offer(0, line(last, told[-1]))])


def _in_lines(summary: str) -> list[str]:
    """Its first paragraphs. The recap has the rest."""
    return [part for part in summary.split("\n") if part.strip()][:_MOST_PARAGRAPHS]


def _last_moment(scene: Run) -> Beat | Passage:
    """A note close to the end sets the stage better than the bookkeeping that followed it."""
    story = [
        moment
        for moment in scene.moments
        if moment.kind not in ("thread", "sheet", "possessions", "weapon", "tag")
    ] or scene.moments
    return next((moment for moment in story[:-3:-1] if moment.kind == "note"), story[-1])


def _still_open(table: Campaign, now: Status) -> Iterator[Draft]:
    figures = projections_of(table.system).figures()
    yield from _threads(table, "Open threads", secret=False)
    hurt = [one for one in figures.plights(now) if one.hurt and not one.dead and not one.foe]
    yield from _list("Who is hurt", list(map(_said, hurt)))
    yield from _list("Under way", list(map(sentence, figures.unfinished(now))))


def _for_the_gm(view: Campaign, evenings: list[Evening]) -> Iterator[Draft]:
    yield from _threads(view, "Secret threads", secret=True)
    plights = projections_of(view.system).figures().plights(view.status())
    foes = [one for one in plights if one.foe and not one.dead]
    waiting = [_said(one) if one.hurt else sentence(one.subject.name) for one in foes if one.hidden]
    yield from _list("Foes in waiting", waiting)
    fought = (
        projections_of(view.system)
        .story()
        .fighters(entry for evening in evenings for run in evening.runs for entry in run.entries)
    )
    met = [one for one in foes if not one.hidden and (one.hurt or one.id in fought)]
    yield from _list("Foes who got away", [_said(one) for one in met if not one.present])
    yield from _list("Foes in the scene", [_said(one) for one in met if one.present])
    known = {one.id for one in met}
    absent = [one for one in foes if not (one.hidden or one.present or one.id in known)]
    yield from _list("Others off stage", [sentence(one.subject.name) for one in absent])
    notes = [
        line(moment, evening)
        for evening in evenings
        for moment in evening.moments
        if isinstance(moment, Passage)
        and moment.kind == "secret"
        and moment.label != SECRET_THREAD_OPENS
    ]
    yield from _list("Secret notes", notes)


def _threads(view: Campaign, heading: str, *, secret: bool) -> Iterator[Draft]:
    threads = [thread for thread in view.notebook().open_threads if thread.secret == secret]
    texts = [thread_text(view, thread) for thread in threads[-_MOST_LISTED:]]
    return _list(heading, texts, len(threads))


def _said(one: Plight) -> str:
    return sentence(f"{one.subject} {one.how}" if one.how else one.subject.does("be unhurt"))


def _list(heading: str, lines: list[str], total: int | None = None) -> Iterator[Draft]:
    """The last lines are the last to be left out."""
    latest = lines[-_MOST_LISTED:]
    if latest:
        offers = [Offer(len(latest) - n - 0.5, line) for n, line in enumerate(latest)]
        yield Draft(heading, offers, total or len(lines))
