"""What a player can check of rounds, scenes and the roster, in any system."""

from collections.abc import Iterator

from journal.audience import EVERYONE
from journal.ids import ids_in
from journal.messages import Event
from journal.rules.engine.player_audit import Checks, Sight
from journal.rules.shared import events as e
from journal.rules.shared.decide import tags
from journal.rules.shared.state import State

checks = Checks()


@checks.on(e.RoundOpened, e.RoundEnded)
def rounds_in_order(
    state: State, event: e.RoundOpened | e.RoundEnded, sight: Sight
) -> Iterator[str]:
    opens = isinstance(event, e.RoundOpened)
    if state.in_round == opens:
        yield "A round opens while one is open." if opens else "A round ends that is not open."
    yield from sight.differs(event, type(event)(state.round + opens))
    if not opens:
        due = [each for each in tags.counted_down(state) if not state.roster[each.who].hidden]
        told = [v for v in sight.later if isinstance(v, e.TagCounted | e.Untagged)]
        if set(told) != set(due):
            yield "The tags are not counted down as they should be."


@checks.on(e.SceneStarted)
def scenes_in_order(state: State, event: e.SceneStarted, sight: Sight) -> Iterator[str]:
    return sight.differs(event, e.SceneStarted(state.scene + 1, event.title, event.cast))


@checks.on(e.SecretUsed)
def the_present_secret(state: State, event: e.SecretUsed, sight: Sight) -> Iterator[str]:
    return sight.differs(event, e.SecretUsed(sight.commitment))


@checks.on(e.SheetTouched)
def of_a_secret_sheet(state: State, event: e.SheetTouched, sight: Sight) -> Iterator[str]:
    if state.sheet_audience(event.who) == EVERYONE:
        yield f"A secret change is announced for {state.name(event.who)}, whose sheet is public."


@checks.on(e.MoveEntered)
def by_whom_it_says(state: State, event: e.MoveEntered, sight: Sight) -> Iterator[str]:
    return sight.differs(event, e.MoveEntered(event.who, sight.by.gm))


@checks.on(e.Added)
def ids_by_entry(state: State, event: e.Added, sight: Sight) -> Iterator[str]:
    if event.who.partition(".")[0] != f"{event.kind[0]}{sight.origin}" or event.hidden:
        yield f"{event.name} is not added as the rules would add them."


def strangers(state: State, event: Event) -> bool:
    """Only a sheet that was opened, or a whisper that was carried over, can be of the unknown."""
    if event.opens_with == "sheet" or isinstance(event, e.Added | e.Revealed | e.NoteAdded):
        return False
    return any(who != "gm" and who not in state.roster for who in ids_in([event]))
