"""The audit's report, in the table's words."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec import Struct, structs

from journal import Campaign, Damaged, JournalError
from journal.audit.outcome import Act, Outcome
from journal.errors import MISFITS
from journal.messages import tag_of
from journal.meta import events as meta
from journal.rules.shared import events as e
from journal.systems import rules_of
from journal.text import counted, listed
from projections.logbook.positions import position_of
from projections.logbook.revisions import head_move_in, in_a_line, rewritten
from projections.systems import projections_of
from projections.wording import links
from projections.wording.lines import Line, Names, because, ended

_WITH_CONTEXT = 20  # findings
_QUOTED = 200
_KINDS = {
    "override": "Rules that the GM set aside",
    "sheet": "Changes to a foe's sheet in mid-round",
    "back": "Going back past cards or dice that had been seen",
    "shuffle": "Fresh shuffles",
    "amendment": "Amendments",
    "rewording": "Rewordings",
    "retraction": "Words that were taken back",
    "entered": "Moves that did not come from their player's seat",
    "dealing": "Dealing",
    "rule": "Entries under a rule that has since been corrected",
}
_KIND_OF = {
    e.Overruled: "override",
    e.SheetTouched: "sheet",
    e.MoveEntered: "entered",
    e.CampaignCreated: "dealing",
    meta.DealingSet: "dealing",
    meta.NoteReworded: "rewording",
    meta.Reworded: "rewording",
    meta.Retracted: "retraction",
}


class Finding(Struct, frozen=True):
    """What no honest journal has."""

    entry: int
    text: str
    where: str | None = None  # its session, scene and round, and what the log says there
    place: str | None = None  # its session, scene and round alone


class Remark(Struct, frozen=True):
    """What the rules allow, for the table to judge."""

    entry: int
    text: str
    kind: str
    place: str | None = None


class Report(Struct, frozen=True):
    campaign: str
    whole: bool  # everything was decided again; or else, what one player sees was checked
    checked: list[str]
    findings: list[Finding]
    remarks: list[Remark]
    unchecked: list[str]
    luck: str = ""  # what can be said of the shuffles and dice, as a clause
    read_all: bool = True  # or else damage stopped the audit

    @property
    def verdict(self) -> Line:
        """One sentence, for a player to repeat."""
        if self.findings:
            first = self.findings[0]
            place = f", first in {first.place}" if first.place else ""
            return Line(f"The record was tampered with or damaged{place}.", "bad")
        count = len(self.remarks)
        left = (
            f"there {'is' if count == 1 else 'are'} {counted(count, 'thing')}"
            if count
            else "there is nothing"
        )
        said = filter(
            None, ("Nothing was tampered with", self.luck, f"and {left} for the table to judge")
        )
        return Line(f"{', '.join(said)}.", "good")

    @property
    def no_remarks(self) -> str:
        if not self.read_all:
            return "The audit could not read the whole record, so it cannot say."
        return "Nothing was overruled or changed in mid-round, and no cards or dice were taken back once seen."


class Group(NamedTuple):
    title: str
    remarks: list[Remark]


def audit(
    campaign: Campaign,
    *,
    receipts: Sequence[str] = (),
    session: int | None = None,
    progress: Callable[[int, int | None], None] | None = None,
    reader: str | None = None,
) -> Report:
    """For the GM it decides every command again; for a player it checks all that they can see.

    `reader` is what the report calls that player, in place of their characters' names.
    """
    with campaign.trial():
        outcome = campaign.audit(receipts, session, progress)
        findings = [
            Finding(
                each.entry,
                each.text,
                _where(campaign, each.entry) if n < _WITH_CONTEXT else None,
                _place(campaign, each.entry) if n < _WITH_CONTEXT else None,
            )
            for n, each in enumerate(outcome.findings)
        ]
        remarks = [Remark(*each) for each in outcome.remarks]
        wordings: dict[int, str] = {}
        remarks += (_remark(campaign, act, wordings) for act in outcome.acts)
        return Report(
            campaign.name,
            outcome.whole,
            list(_checked(campaign, outcome, session, reader)),
            findings,
            [
                structs.replace(remark, place=_place(campaign, remark.entry))
                for remark in sorted(dict.fromkeys(remarks), key=lambda remark: remark.entry)
            ],
            list(_unchecked(outcome, session, len(campaign))),
            _luck(outcome),
            not outcome.stopped,
        )


def of_the_unreadable(damage: Damaged) -> Report:
    """For a record that cannot even be opened."""
    findings = [Finding(damage.entry or 1, damage.message)]
    return Report(
        "the record",
        False,
        [],
        findings,
        [],
        ["Everything else: the record cannot be opened."],
        read_all=False,
    )


def grouped(remarks: list[Remark]) -> list[Group]:
    groups = (
        Group(title, [r for r in remarks if r.kind == kind]) for kind, title in _KINDS.items()
    )
    return [group for group in groups if group.remarks]


def _luck(outcome: Outcome) -> str:
    counts = outcome.counts
    what = "dice" if counts["dice.house-rolled"] else "shuffles"
    is_checked = counts["deck.ordered"] or counts["dice.house-rolled"]
    if outcome.hidden_luck:
        return (
            f"the {what} that could be checked were fair"
            if is_checked
            else "the sealed shuffles and dice could not be checked"
        )
    return f"the {what} were fair" if is_checked else ""


def _place(campaign: Campaign, seq: int) -> str | None:
    with suppress(JournalError, *MISFITS):
        return str(position_of(campaign, seq))
    return None


def _where(campaign: Campaign, seq: int) -> str | None:
    with suppress(JournalError, *MISFITS):  # a forged record may not even be fit to tell
        told = in_a_line(campaign, campaign.entry(seq))
        place = f"In {position_of(campaign, seq)}."
        return f"{place} The log says: {told.text}" if told else place
    return None


def _remark(campaign: Campaign, act: Act, wordings: dict[int, str]) -> Remark:
    event, kind = act.event, _KIND_OF.get(type(act.event), "shuffle")
    told = projections_of(campaign.system).narrators[type(event)](event, Names(act.names))
    assert told
    text = (told if isinstance(told, Line) else told[-1]).text
    with suppress(JournalError, *MISFITS):
        if isinstance(event, meta.HeadMoved):
            kind = "amendment" if event.how == "amend" else "back"
            text = _amendment(campaign, act.entry) if event.how == "amend" else text
        elif isinstance(event, meta.Reworded):
            text = ended(f"{text} It now reads “{_short(event.text)}”")
        elif isinstance(event, meta.NoteReworded):
            note = campaign.entry(event.handout or event.entry).events[0]
            was = wordings.get(event.first) or getattr(note, "text", "")
            wordings[event.first] = event.text
            text = ended(f"{text} It read “{_short(was)}”, and now reads “{_short(event.text)}”")
    return Remark(act.entry, text, kind)


def _amendment(campaign: Campaign, seq: int) -> str:
    revision = head_move_in(campaign.entry(seq))
    assert revision and revision.amended
    move = revision.move
    did = f"A move is {'dropped' if revision.amended.dropped else 'amended'}"
    seen = ", after cards or dice had been seen" * move.seen
    told = [ended(line.text) for line in rewritten(campaign, revision)]
    return " ".join(
        [because(did + seen, move.reason), *(told or ["It was secret, or has been taken back."])]
    )


def _short(text: str) -> str:
    text = " ".join(links.plain(text).split())
    return text if len(text) <= _QUOTED else f"{text[:_QUOTED]}…"


def _checked(
    campaign: Campaign, outcome: Outcome, session: int | None, reader: str | None
) -> Iterator[str]:
    entries = counted(max(0, outcome.last - outcome.first + 1), "entry", "entries")
    if outcome.last < outcome.first:
        return
    stretch = f"The {entries} of session {session}" if session else f"All {entries}"
    if outcome.stopped:
        stretch = f"The first {entries}"
    if outcome.whole:
        yield f"{stretch}, on every line of play: each command was decided again by the rules."
    else:
        yield f"{stretch}, on every line of play, as far as {reader or _whose(campaign)} can see them."
    counts: Counter[str] = outcome.counts
    covered = (
        (sum(counts[tag_of(kind)] for kind in kinds), words)
        for words, kinds in rules_of(campaign.system).player_audit().covers.items()
    )
    if among := [counted(count, *words) for count, words in covered if count]:
        yield f"Among them: {listed(among)}."
    if outcome.receipts:
        yield f"Nothing up to entry {outcome.receipts[-1]:,} has changed since its receipt was made."


def _whose(campaign: Campaign) -> str:
    with suppress(JournalError, *MISFITS):
        names = Names.at(campaign)
        if characters := campaign.viewer.characters:
            return f"{listed([names[who] for who in characters])}'s player"
    return "a player" if campaign.viewer.characters else "an onlooker"


def _unchecked(outcome: Outcome, session: int | None, length: int) -> Iterator[str]:
    yield from outcome.unchecked
    if (
        outcome.counts["hand.unrecorded"]
        or outcome.counts["action.checked"] > outcome.counts["check.drawn"]
    ):
        yield "Unrecorded cards, and the totals of checks: they are as the table told them."
    if session and outcome.first > 1:
        yield "Earlier sessions: the audit starts from the table as they left it."
    if not outcome.receipts:
        yield "Whether the record was replaced by another lawful game. Only a receipt shows that."
    elif outcome.receipts[-1] < length:
        yield f"Whether what follows entry {outcome.receipts[-1]:,} was replaced by other lawful play."
    yield "Who really gave each move, and whether real cards and dice were entered as they fell."
