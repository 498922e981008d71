"""What to read out before play starts: where we left off, and what is still open."""

from collections.abc import Iterator

from journal import Campaign, Status
from projections.recaps.latest_sessions import Evening, evenings_of, recent
from projections.recaps.message import Draft, Offer, fitted
from projections.recaps.model import Passage, Previously
from projections.recaps.readers import view_for
from projections.recaps.standing import thread_text
from projections.recaps.telling.beats import ALWAYS, Beat, Wordings
from projections.recaps.telling.grammar import sentence
from projections.recaps.telling.notes import SECRET_THREAD_OPENS, THREAD_OPENS
from projections.recaps.telling.scenes import Run
from projections.systems import Plight, projections_of
from projections.wording import links

_MOST_LISTED = 12
_MOST_MOMENTS = 7  # of one session
_FEWEST_MOMENTS = 3  # lesser ones make up this number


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
    told, titles = [each for each in evenings if each.moments], table.session_titles()
    if since is not None and since < (first := evenings[0].number):
        yield Draft(None, [Offer(0, f"This begins at session {first}. The recaps tell the rest.")])
    if not told:
        return
    scene = next(run for run in reversed(told[-1].runs) if run.moments)
    last = _last_moment(scene)
    for evening in told:
        title = titles.get(evening.number)
        heading = f"Session {evening.number}" + (f": {links.plain(title)}" if title else "")
        yield Draft(heading, _what_mattered(evening, besides=last))
    heading = "Where we left off" + (f": {scene.title}" if scene.title else "")
    yield Draft(heading, [Offer(0, _line(last, told[-1].number))])


def _last_moment(scene: Run) -> Beat | Passage:
    """A note close to the end sets the stage better than the bookkeeping that followed it."""
    story = [
        moment
        for moment in scene.moments
        if moment.kind not in ("thread", "sheet", "possessions", "weapon", "tag")
    ] or scene.moments
    return next((moment for moment in story[:-3:-1] if moment.kind == "note"), story[-1])


def _what_mattered(evening: Evening, besides: Beat | Passage) -> list[Offer]:
    """The best few, in the order in which they happened."""
    moments = evening.moments
    openers = {id(next((m for m in run.moments if m.kind == "note"), None)) for run in evening.runs}
    last_turn = {m.turn[0]: m for m in moments if isinstance(m, Beat) and m.turn}
    weights = {}
    for place, moment in enumerate(moments):
        if moment is besides:
            continue
        if isinstance(moment, Beat):
            weights[place] = _weight(moment, last_turn)
        elif moment.label != THREAD_OPENS:  # those have a list
            weights[place] = 4 if moment.kind != "note" or id(moment) in openers else 3
    best = sorted(filter(weights.get, weights), key=lambda place: (-weights[place], -place))
    ranks = {
        place: rank
        for rank, place in enumerate(best[:_MOST_MOMENTS], 1)
        if weights[place] > 1 or rank <= _FEWEST_MOMENTS
    }
    return [Offer(ranks[place], _line(moments[place], evening.number)) for place in sorted(ranks)]


def _weight(beat: Beat, last_turn: dict[str, Beat]) -> int:
    """Nothing for what has no meaning without the sentences around it."""
    if beat.turn:
        last = last_turn[beat.turn[0]]
        return 5 if beat is last and beat.lasting else 0
    if beat.kind in ("reveal", "sheet", "possessions"):
        return 2 * beat.lasting
    if beat.lasting:
        return 5
    if beat.quoted:
        return 2 if beat.drama >= ALWAYS and beat.kind != "healed" else 1
    return int(beat.kind == "opening")


def _line(moment: Beat | Passage, session: int) -> str:
    if isinstance(moment, Beat):
        return Wordings(session).tell(moment)
    label = (moment.label or "").removesuffix(", reworded")
    return moment.text if label in ("", "Reworded", "Secret") else f"{label}: {moment.text}"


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
        _line(moment, evening.number)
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
