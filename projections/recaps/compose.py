"""Putting a recap together. Each system's `Story` finds the drama in its own events."""

from collections.abc import Iterator
from datetime import tzinfo
from itertools import groupby

from msgspec import structs

from journal import Campaign, Entry, Status, Unusable
from journal.log.history import original
from journal.meta.events import SessionStarted
from journal.rules import events as e
from journal.text import listed
from projections import times
from projections.lines import Names, ended
from projections.narration import actor_name, narrate
from projections.recaps import audit_notes, model, sheet_beats
from projections.recaps.beats import ALWAYS, Beat, Wordings, chosen, clause, sentence
from projections.recaps.readers import view_for
from projections.systems import Story, projections_of

_SENTENCES = 4  # to a paragraph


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
        titles = view.session_titles()
        first = 1 if all else next(n for n in (session, since, len(titles)) if n is not None)
        numbers = range(first, (first if session else max(first, len(titles))) + 1)
        sessions = {number: view.session_entries(number) for number in numbers}
        told = _recap(view, sessions, titles, times.zone_named(zone))
        if told.audience:
            table = recap(view, session=session, since=since, all=all, public=True, zone=zone)
            if structs.replace(told, audience=None) == table:
                return table
        return told


def _recap(
    view: Campaign,
    sessions: dict[int, list[Entry]],
    titles: dict[int, str | None],
    zone: tzinfo | None,
) -> model.Recap:
    story, first, last = projections_of(view.system).story(), min(sessions), max(sessions)
    recorded = view.session_entries(first, last, live=False)
    entries = [entry for session in sessions.values() for entry in session]
    end = view.status(_last_play(view, sessions))
    names = Names.of(end)
    chapters = [
        model.Chapter(
            number,
            titles.get(number),
            _date(view, session or recorded, zone),
            list(_scenes(view, story, number, session, end)),
            _charts(view, session, end),
        )
        for number, session in sessions.items()
    ]
    disputes = [
        ended(f"Dispute {dispute.id} is still open: {clause(dispute.text)}")
        for dispute in view.disputes()
        if dispute.was_open_at(recorded[-1].seq)
    ]
    stretch = "The chronicle" if first == 1 else f"Sessions {first} to {last}"
    whose = "the GM" if view.viewer.gm else listed([names[who] for who in view.viewer.characters])
    characters, figures = projections_of(view.system).figures().figures(entries, end)
    return model.Recap(
        view.name,
        view.system,
        chapters[0].heading if first == last else stretch,
        f"For {whose} alone: this recap holds secrets." if whose else None,
        chapters,
        [*map(sentence, projections_of(view.system).figures().standing(end)), *disputes],
        characters,
        figures,
        list(audit_notes.notes(view, entries, recorded, names)),
        view.receipt(),
    )


def _last_play(view: Campaign, sessions: dict[int, list[Entry]]) -> int:
    for number in range(max(sessions), 0, -1):
        entries = sessions[number] if number in sessions else view.session_entries(number)
        if played := [entry.seq for entry in entries if entry.header.is_play]:
            return max(played)
    return 1


def _date(view: Campaign, entries: list[Entry], zone: tzinfo | None) -> str:
    """The day that play began, not that of whatever was prepared beforehand."""
    starts = (
        x for x in entries if any(isinstance(v, SessionStarted | e.RoundOpened) for v in x.events)
    )
    played = original(lambda seq: view.entry(seq).header, next(starts, entries[0]).header)
    return times.day(played.at, zone)


def _scenes(
    view: Campaign, story: Story[Status], session: int, entries: list[Entry], end: Status
) -> Iterator[model.Scene]:
    names, play = Names.of(end), [entry for entry in entries if entry.header.is_play]
    voice = Wordings(session)
    scenes: list[model.Scene] = []
    for opening, grouped in groupby(play, lambda entry: entry.header.scene):
        scene = list(grouped)
        events = view.entry(opening).events if opening else ()
        title = next((event.title for event in events if isinstance(event, e.SceneStarted)), None)
        beats = chosen([*story.beats(scene, end, view), *_shared_beats(scene, names)])
        told = model.Scene(
            title, list(_passages(scene, beats, names, voice)), _rounds(view, story, scene, names)
        )
        if title and opening != scene[0].seq and not told.rounds:
            told = model.Scene(None, told.passages, [])  # what came between two sessions
        if told.passages or told.rounds or (told.title and opening == scene[0].seq):
            scenes.append(told)
    if not any(scene.passages for scene in scenes):
        quiet = "Nothing came to blows, and nobody wrote anything down."
        if not scenes:
            quiet = _quiet(entries, view.session_entries(session, live=False))
        scenes.append(model.Scene(None, [model.Passage("story", quiet)], []))
    yield from scenes


def _quiet(entries: list[Entry], recorded: list[Entry]) -> str:
    live = {entry.seq for entry in entries}
    set_aside = (x for x in recorded if x.seq not in live and not x.header.amends)
    if not any(x.header.round for x in entries if x.header.is_play) and any(
        isinstance(event, e.RoundEnded) for entry in set_aside for event in entry.events
    ):
        return "What was played that evening has since been set aside."
    events = [event for entry in entries for event in entry.events]
    if cast := [
        v.name for v in events if isinstance(v, e.Added) and v.kind == "character" and not v.hidden
    ]:
        return f"The stage is set for {listed(cast, most=12)}, and the story has yet to begin."
    return "A quiet evening: nothing was played into the journal."


def _shared_beats(scene: list[Entry], names: Names) -> Iterator[Beat]:
    yield from sheet_beats.beats(scene, names)
    for entry in scene:
        for event in entry.events:
            if isinstance(event, e.Revealed) and event.kind != "task":
                name = names[event.who]
                wordings = (
                    f"Then came the reveal: {name}.",
                    f"That was when {name} entered the story.",
                )
                yield Beat(entry.seq, "reveal", ALWAYS, wordings)


def _passages(
    scene: list[Entry], beats: list[Beat], names: Names, voice: Wordings
) -> Iterator[model.Passage]:
    """The notes in place, and between them the chosen moments, a few to a paragraph."""
    moments: list[tuple[int, Beat | model.Passage]] = [(beat.seq, beat) for beat in beats]
    for entry in scene:
        for note in entry.events:
            if isinstance(note, e.NoteAdded):
                by = None if entry.header.by.gm else actor_name(entry.header.by, names)
                label = (
                    f"Whispered to {names[note.to]}" if note.to else "Secret" if note.secret else by
                )
                kind = "secret" if note.to or note.secret else "note"
                moments.append((entry.seq, model.Passage(kind, note.text, label)))  # type: ignore[arg-type]
    moments.sort(key=lambda moment: moment[0])
    for is_story, run in groupby(
        (what for _, what in moments), lambda what: isinstance(what, Beat)
    ):
        stretch = list(run)
        yield from (what for what in stretch if isinstance(what, model.Passage))
        told = [what for what in stretch if isinstance(what, Beat)]
        paragraphs = -(-len(told) // _SENTENCES) if is_story else 0
        for n in range(paragraphs):
            paragraph = told[n * len(told) // paragraphs : (n + 1) * len(told) // paragraphs]
            best = max(paragraph, key=lambda beat: (bool(beat.cards), beat.drama))
            yield model.Passage(
                "story", " ".join(map(voice.tell, paragraph)), cards=list(best.cards)
            )


def _rounds(
    view: Campaign, story: Story[Status], scene: list[Entry], names: Names
) -> list[model.Round]:
    rounds = []
    for number, entries in groupby(scene, lambda entry: entry.header.round):
        steps = []
        for entry in entries:
            if story.has_arithmetic(entry):
                lines = [line for line in narrate(view.system, entry, names) if not line.is_item]
                lines = [line for line in lines if line.tone != "heading"]
                steps.append(model.Step(entry.seq, lines, story.faces_in(entry)))
        if number and steps:
            rounds.append(model.Round(number, steps))
    return rounds


def _charts(view: Campaign, entries: list[Entry], end: Status) -> list[model.Chart]:
    """From just before the session's first round, then after each, and at its end."""
    play = [entry for entry in entries if entry.header.is_play]
    opened = [x.header.parent for x in play if any(isinstance(v, e.RoundOpened) for v in x.events)]
    ended_at = [x.seq for x in play if any(isinstance(v, e.RoundEnded) for v in x.events)]
    if ended_at and not (opened and opened[0] < ended_at[0]):
        opened.insert(0, play[0].header.parent)  # the last session broke off in this round
    if not opened:
        return []
    points = [opened[0], *ended_at]
    labels = ["start", *(str(n) for n in range(1, len(ended_at) + 1))]
    if opened[-1] >= points[-1]:  # the last round is still open
        points, labels = [*points, play[-1].seq], [*labels, "now"]
    readings = [projections_of(view.system).figures().readings(view.status(seq)) for seq in points]
    charts, names = [], Names.of(end)
    for key in dict.fromkeys(key for reading in readings for key in reading):
        present = [reading.get(key, (None, {})) for reading in readings]
        ids = dict.fromkeys(who for _, values in present for who in values)
        series = {names[who]: [values.get(who) for _, values in present] for who in ids}
        if any(len(set(values) - {None}) > 1 for values in series.values()):
            goal = next(goal for goal, values in reversed(present) if values)
            charts.append(model.Chart(names.get(key, key), labels, series, goal))
    return charts
