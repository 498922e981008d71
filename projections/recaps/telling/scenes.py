"""A session as scenes: the notes in place, the chosen moments between them, and the arithmetic."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from msgspec import structs

from journal import Campaign, Entry, Status
from journal.rules.shared import events as e
from journal.text import listed
from projections.logbook.revisions import in_a_line
from projections.recaps import model
from projections.recaps.telling.beats import PINNED, Beat, Wordings
from projections.recaps.telling.edits import Edit, Edits
from projections.recaps.telling.naming import Naming
from projections.recaps.telling.notes import Notes
from projections.recaps.telling.teller import Teller
from projections.systems import Story
from projections.wording import card_marks, links
from projections.wording.lines import Line
from projections.wording.narration import narrate

_SENTENCES = 4  # to a paragraph
_MARKED_CARDS = re.compile("\x02[\\w-]+\x03(?: \x02[\\w-]+\x03)*")


class Run(NamedTuple):
    """A scene's part of one session."""

    title: str | None
    opens: bool  # the scene begins here
    entries: list[Entry]
    moments: list[Beat | model.Passage]
    edits: dict[int, Edit]  # by entry, the GM's
    fights: dict[int, str | None]  # see `Teller`


def runs(view: Campaign, entries: list[Entry], teller: Teller, notes: Notes) -> Iterator[Run]:
    all_edits, kinds = Edits(view), Counter[str]()
    for opening, scene in _by_scene(entries):
        opens = opening == scene[0].seq
        events = scene[0].events if opens else view.entry(opening).events if opening else ()
        title = next((event.title for event in events if isinstance(event, e.SceneStarted)), None)
        edits = {
            x.seq: edit for x in scene if (edit := all_edits.of(x)) != Edit() and not x.retracted
        }
        insisted = {seq for seq, edit in edits.items() if edit.insists}
        beats: dict[int, list[Beat]] = {}
        for beat in teller.scene([entry for entry in scene if entry.header.is_play], insisted):
            beats.setdefault(beat.seq, []).append(beat._replace(nth=kinds[beat.kind]))
            kinds[beat.kind] += 1
        moments: list[Beat | model.Passage] = []
        for entry in scene:
            told = [each for each in (notes.passage(entry), *beats.get(entry.seq, ())) if each]
            if entry.seq in insisted and not told:
                told = list(_as_in_the_log(view, entry))
            moments += edits[entry.seq].applied(entry.seq, told) if entry.seq in edits else told
        yield Run(title and links.readable(title), opens, scene, moments, edits, teller.fights)


def _as_in_the_log(view: Campaign, entry: Entry) -> Iterator[Beat]:
    """For a pinned entry that the story has no sentence for."""
    with card_marks.marking(False):
        line = in_a_line(view, entry)
    if line:
        yield Beat(entry.seq, "retold", PINNED, (line.text,))


def _by_scene(entries: list[Entry]) -> Iterator[tuple[int, list[Entry]]]:
    """An aside belongs to the scene that was being played."""
    first = next((entry.header for entry in entries if entry.header.is_play), None)
    opening = first.scene if first and first.scene != first.seq else 0
    scene: list[Entry] = []
    for entry in entries:
        if entry.header.is_play and entry.header.scene != opening:
            if scene:
                yield opening, scene
            opening, scene = entry.header.scene, []
        scene.append(entry)
    if scene:
        yield opening, scene


def scenes(
    view: Campaign,
    session: int,
    played: list[Entry],
    told: list[Run],
    story: Story[Status],
    teller: Teller,
) -> list[model.Scene]:
    """`played` has the entries as they were recorded, since the arithmetic hides no slip."""
    voice, found = Wordings(session, Naming(teller.cast)), []
    recorded = {entry.seq: entry for entry in played}
    for run in told:
        play = [recorded[entry.seq] for entry in run.entries if entry.header.is_play]
        rounds = list(_rounds(view.system, story, play, teller))
        title = run.title if run.opens or rounds else None  # else it came between two sessions
        scene = model.Scene(title, list(_passages(run.moments, voice)), rounds, _fights(run))
        if scene.title or scene.passages or scene.rounds:
            found.append(scene)
    if not any(scene.passages for scene in found) and not any(run.edits for run in told):
        quiet = "Nothing came to blows, and nobody wrote anything down."
        if not found:
            quiet = _quiet(played, view.session_entries(session, live=False))
        found.append(model.Scene(None, [model.Passage("story", quiet)], []))
    return found


def _fights(run: Run) -> list[int]:
    """Each starts with the round of its first attack."""
    play = [entry.header for entry in run.entries if entry.header.is_play]
    rounds = {header.seq: header.round for header in play}
    starts = {header.round: header.seq for header in reversed(play) if header.round}
    return list(dict.fromkeys(starts.get(rounds[seq], seq) for seq in run.fights))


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


def _passages(moments: list[Beat | model.Passage], voice: Wordings) -> Iterator[model.Passage]:
    beats: list[Beat] = []
    for moment in (*moments, None):
        # Cards are drawn beside a paragraph's first sentence, so one that has cards starts one.
        if not isinstance(moment, Beat) or moment.cards:
            yield from _paragraphs(beats, voice)
            beats = []
        if isinstance(moment, Beat):
            beats.append(moment)
        elif moment:
            yield moment


def _paragraphs(beats: list[Beat], voice: Wordings) -> Iterator[model.Passage]:
    count = -(-len(beats) // _SENTENCES)
    for n in range(count):
        paragraph = beats[n * len(beats) // count : (n + 1) * len(beats) // count]
        told = [model.Moment(beat.seq, voice.tell(beat)) for beat in paragraph]
        text = " ".join(moment.text for moment in told)
        cards = list(paragraph[0].cards)
        yield model.Passage("story", text, cards=cards, entry=told[0].entry, moments=told)


def _rounds(
    system: str, story: Story[Status], play: list[Entry], teller: Teller
) -> Iterator[model.Round]:
    for number, entries in groupby(play, lambda entry: entry.header.round):
        steps = []
        for entry in filter(story.has_arithmetic, entries if number else ()):
            with card_marks.marking():
                lines = narrate(system, entry, teller.cast.names)
            lines = [line for line in lines if not line.item and line.tone != "heading"]
            if not card_marks.is_marking():
                lines = [_unmarked(line, story) for line in lines]
            steps.append(model.Step(entry.seq, lines, story.faces_in(entry)))
        if steps:
            yield model.Round(number, steps)


def _unmarked(line: Line, story: Story[Status]) -> Line:
    """With cards by their names, where no page is going to draw them."""

    def named(run: re.Match[str]) -> str:
        return listed([story.card_name(code) for code, card in card_marks.pieces(run[0]) if card])

    text = links.plain(_MARKED_CARDS.sub(named, line.text))
    return line if text == line.text else structs.replace(line, text=text)
