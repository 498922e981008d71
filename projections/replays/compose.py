"""Putting a replay together."""

from collections.abc import Iterator

from msgspec import structs

from journal import Campaign, NotFound
from projections.recaps.readers import for_whom
from projections.replays import stretches
from projections.replays.frames import frames
from projections.replays.model import Frame, Replay, Version
from projections.systems import projections_of
from projections.wording import card_marks, links
from projections.wording.lines import Line, said


def replay(
    campaign: Campaign,
    *,
    round: int | None = None,
    scene: str | None = None,
    session: int | None = None,
    first: int | None = None,
    last: int | None = None,
    after: int | None = None,
    dispute: int | None = None,
    secrets: bool = False,
) -> Replay:
    """A round, scene, session or range of entries; the latest play `after` an entry; or a dispute.

    It is safe to hand out whoever asks. With `secrets`, it holds all that the viewer may see.
    """
    view = campaign if secrets else campaign.seen_by("table")
    with view.trial():  # so that nothing arrives half-way through
        if dispute is not None:
            return _of_a_dispute(view, dispute)
        if after is not None:
            title, play = stretches.missed(view, after)
        else:
            title, play = stretches.stretch(
                view, round=round, scene=scene, session=session, first=first, last=last
            )
        shown = list(frames(view, stretches.with_asides(view, play)))
        return _replay(view, links.plain(title), [Version("As played", shown)], 0, len(shown))


def _of_a_dispute(view: Campaign, number: int) -> Replay:
    dispute = next((each for each in view.disputes() if each.id == number), None)
    if dispute is None:
        raise NotFound(f"There is no dispute {number}.", hint="`disputes` lists them")
    fork, title = (
        stretches.around(view, dispute.entry),
        f"Dispute {number}: {links.plain(dispute.text)}",
    )
    then = list(frames(view, [*fork.shared, *fork.first_played]))
    ruled = [said("The ruling: ", links.plain(dispute.ruling), "notice")] if dispute.ruling else []
    if fork.now is None:
        at = next(
            (n for n, frame in enumerate(then) if frame.entry >= dispute.entry), len(then) - 1
        )
        if dispute.ruled_at:
            then.append(Frame(dispute.ruled_at, ruled))
        return _replay(view, title, [Version("As played", then)], max(at, 0), len(then))
    now, before = list(frames(view, [*fork.shared, *fork.now])), {x.seq for x in fork.shared}
    # The versions part at a frame of its own, which both have.
    parting = Frame(
        dispute.ruled_at or dispute.seq, [*ruled, Line("The two versions part here.", "heading")]
    )
    cuts = [sum(frame.entry in before for frame in each) for each in (then, now)]
    if not cuts[0] and (opening := then[:1] or now[:1]):
        parting = structs.replace(parting, place=opening[0].place)
    versions = [
        Version(label, [*each[:cut], parting, *each[cut:]])
        for label, each, cut in zip(
            ("As first played", "As it stands"), (then, now), cuts, strict=True
        )
    ]
    return _replay(view, title, versions, cuts[0], min(cuts) + 1)


def _replay(
    view: Campaign, title: str, versions: list[Version], opens_at: int, shared: int
) -> Replay:
    codes = {code for version in versions for frame in version.frames for code in _cards_in(frame)}
    faces = projections_of(view.system).staging().faces(sorted(codes))
    audience = for_whom(view, "this replay holds secrets")
    return Replay(view.name, title, audience, versions, opens_at, shared, list(faces))


def _cards_in(frame: Frame) -> Iterator[str]:
    yield from (code for showing in frame.stage for code in showing.cards)
    yield from (code for one in frame.cast.values() if one for code in one.hand)
    for line in frame.lines:
        yield from (piece for piece, is_card in card_marks.pieces(line.text) if is_card)
