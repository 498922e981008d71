"""What a rule system gives the journal: decide, evolve, and a view masked for each viewer."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import msgspec

from journal.audience import EVERYONE
from journal.messages import Command, Event
from journal.rules.engine.draft import Draft, Occasion
from journal.rules.engine.options import Option
from journal.rules.engine.pace import AllOrders
from journal.rules.shared.events import MoveEntered, OrdersFollowed
from journal.rules.shared.state import State
from journal.rules.shared.status import Status, Viewpoint

if TYPE_CHECKING:
    from journal.rules.engine.intent import Intents
    from journal.rules.engine.player_audit import PlayerAudit

S = TypeVar("S", bound=State)


class RuleSystem(Generic[S]):
    """One game's rules: its state, options, deciders, evolvers and view."""

    def __init__(
        self,
        *,
        name: str,
        title: str,
        state: type[S],
        state_version: int,
        options: Sequence[Option],
        deciders: Mapping[type[Command], Callable[[Draft[S], Any], object]],
        evolvers: Mapping[type[Event], Callable[[S, Any], None]],
        view: Callable[[S, Viewpoint], Status],
        intents: "Callable[[], Intents[S]]",
        sides: Callable[[Sequence[Event]], Sequence[str]],
        player_audit: "Callable[[], PlayerAudit[Any]]",
        in_words: Callable[[str], str] = str,
        settle: Callable[[Draft[S]], None] | None = None,
        disclosable: Callable[[Sequence[Sequence[Event]]], list[bool]] | None = None,
        next_step: Callable[[S, AllOrders], Command | None],
        takes_orders: bool = False,
    ) -> None:
        """
        `state_version` goes up whenever the state's shape or an evolver changes, which retires old
        snapshots. `intents` makes what an amendment reads old commands with. `sides` says whose
        sheets an entry's sum of damage has terms from. `player_audit` makes what follows play from a
        player's part of the record. `in_words` says a code, such as a card's, as the table does.
        `settle` emits the consequences that any command may have.
        `disclosable` says which of a round's parts may be opened. `next_step` gives the step that
        waits for nobody under automatic pace, if there is one.
        """
        self.name = name
        self.title = title
        self.new_state = state
        self.state_version = state_version
        self.options = {option.name: option for option in options}
        self.deciders = deciders
        self.evolvers = evolvers
        self.view = view
        self.intents = intents
        self.sides = sides
        self.player_audit = player_audit
        self.in_words = in_words
        self.disclosable = disclosable
        self.next_step = next_step
        self.takes_orders = takes_orders
        self._settle = settle
        self.pack: Callable[[S], bytes] = msgspec.msgpack.Encoder().encode
        self.unpack: Callable[[bytes], S] = msgspec.msgpack.Decoder(state).decode

    def decide(self, state: S, command: Command, occasion: Occasion) -> Draft[S]:
        """The events that a command causes. They depend on nothing but the arguments.

        `state` must be the caller's own copy: it becomes the state after them, or, on a refusal,
        something to throw away.
        """
        draft = Draft(state, self.evolve, self.options, occasion)
        if (told := occasion.as_told(command)) != command and draft.has_corrected(
            "a link to a secret page is now recorded without its title", since=3
        ):
            command = told
        self.deciders[type(command)](draft, command)
        if self._settle:
            self._settle(draft)
        if occasion.automatic and draft.played:
            draft.emit(OrdersFollowed(draft.played), draft.emitted[0][0])
        elif command.for_players:
            _say_who_entered_it(draft)
        return draft

    def evolve(self, state: S, event: Event) -> None:
        """Apply an event to a state that the caller owns. No rule is worked out."""
        self.evolvers[type(event)](state, event)


def _say_who_entered_it(draft: Draft[State]) -> None:
    """Its player is told in any case, and the others if any of the move is public."""
    who, actor = draft.played, draft.actor
    if who and (actor.gm or actor.seat is None) and who in draft.occasion.seated():
        is_public = any(audience == EVERYONE for audience, _ in draft.emitted)
        draft.emit(MoveEntered(who, actor.gm), EVERYONE if is_public else (who,))
