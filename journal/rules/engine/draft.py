"""One decision in progress: a private copy of the state, and the events so far."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from journal.audience import EVERYONE, GM_ONLY, SEALED, Audience, Viewer
from journal.errors import Forbidden, Refused, Remedy, give, retry
from journal.messages import FORMAT, Command, Event
from journal.rules.engine.chance import Chance, OpenSecret
from journal.rules.engine.options import Option
from journal.rules.engine.pace import AllOrders
from journal.rules.shared.events import (
    EntryCorrected,
    Kind,
    Overruled,
    ReasonGiven,
    RoundOpened,
    SceneStarted,
    SecretUsed,
)
from journal.rules.shared.state import Member, State
from journal.text import fold, optional_text, pick

S = TypeVar("S", bound=State, covariant=True)


class Occasion(NamedTuple):
    """What a decision depends on, besides its state and its command."""

    actor: Viewer
    # The entry's number, or that of the entry that it stands for. Ids are made from it, so they
    # are never reused on another line, and survive an amendment.
    origin: int
    seated: Callable[[], frozenset[str]] = frozenset
    open_secret: Callable[[], OpenSecret | None] = lambda: None
    seq: int = 0  # the number that the entry will have, if that is not `origin`
    # When a command is decided again: what it chose by itself the first time. See intent.py.
    earlier_choice: object = None
    kept: bool = False  # the command is on the record already, so today's limits do not apply
    rules: int = FORMAT  # old play is decided again by the rules of its own format
    counts_actions: bool = False  # format 1 numbered actions from 1 in each round
    automatic: bool = False  # the journal gives the command, by the pace or by someone's orders
    orders: Callable[[], AllOrders] = dict
    # The command without its links to secret pages, of which the rules know nothing.
    as_told: Callable[[Command], Command] = lambda command: command


class Draft(Generic[S]):
    """What a decider works on. Each event is applied as it is emitted, so the next step sees it."""

    def __init__(
        self,
        state: S,
        evolve: Callable[[Any, Event], None],
        options: Mapping[str, Option],
        occasion: Occasion,
    ) -> None:
        self.state = state
        self.options = options
        self.occasion = occasion
        self.actor, self.origin, self.kept = occasion.actor, occasion.origin, occasion.kept
        self.emitted: list[tuple[Audience, Event]] = []
        self.played: str | None = None  # the character whose player's move this is
        self.corrections: list[str] = []  # of the rules, that came too late for this entry
        self._evolve = evolve
        self._ids = 0

    def emit(self, event: Event, to: Audience = EVERYONE) -> None:
        self._evolve(self.state, event)
        about = self.state.roster.get(getattr(event, "who", ""))
        self.emitted.append((GM_ONLY if about and about.hidden and to != SEALED else to, event))

    def known_to(self, member: Member) -> Audience:
        return GM_ONLY if member.hidden else EVERYONE

    def new_id(self, kind: Kind) -> str:
        self._ids += 1
        who = f"{kind[0]}{self.origin}" + (f".{self._ids}" if self._ids > 1 else "")
        # A rehearsal's cast has the ids that another campaign's entries gave it.
        return self.new_id(kind) if who in self.state.roster else who

    def emit_once(self, event: Event) -> None:
        if not any(event == earlier for _, earlier in self.emitted):
            self.emit(event)

    def has_corrected(self, rule: str, *, since: int = 2) -> bool:
        """Whether a correction that came with a format applies. Ask only where it matters."""
        if self.occasion.rules < since:
            self.corrections.append(rule)
        return self.occasion.rules >= since

    @cached_property
    def _open_secret(self) -> OpenSecret | None:
        return self.occasion.open_secret()

    def commitment(self, who: str) -> int:
        """That of the secret which someone's luck now comes from; 0 for the campaign's own.

        It is that for someone hidden too, of whom an opening must show nothing.
        """
        member = self.state.roster.get(who)
        if self._open_secret is None or (member and member.hidden):
            return 0
        self.emit_once(SecretUsed(self._open_secret.commitment))
        return self._open_secret.commitment

    def chance(self, who: str, label: str) -> Chance:
        is_open = self.commitment(who) and self._open_secret
        return Chance(is_open.key_for(who) if is_open else self.state.secret, label)

    def find(
        self, typed: str, *kinds: Kind, retired: bool = False, field: str | None = "name"
    ) -> Member:
        return find(self.state, self.actor, typed, *kinds, retired=retired, field=field)

    def own(self, typed: str, *, field: str | None = "name") -> Member:
        """A character whom the actor may play."""
        member = self.find(typed, "character", field=field)
        if not self.actor.plays(member.id):
            raise Forbidden(
                f"{member.name} is not your character.",
                hint="their player or the GM can do this",
                field=field,
            )
        self.played = self.played or member.id
        return member

    def require_present(
        self, member: Member, rule: str | None = None, *, field: str = "name"
    ) -> None:
        refuse_hidden(member, field)
        if not member.present:
            raise Refused(
                f"{member.name} is not in this scene.",
                hint="the GM can bring them in",
                field=field,
                remedies=[self.how_to_join(member.name)],
                rule=rule,
            )

    def how_to_join(self, name: str) -> Remedy:
        if self.state.in_round:
            return give("join", "reason", name=name, late=True)
        return give("join", name=name)

    def require_between_rounds(self, what: str, rule: str | None = None) -> None:
        if self.state.in_round:
            raise Refused(
                f"{what} between rounds, and round {self.state.round} is open.",
                hint="finish the round first",
                remedies=[give("end-round")],
                rule=rule,
            )

    def open_round(self) -> None:
        if not self.state.scene:
            self.emit(SceneStarted(1))
        self.emit(RoundOpened(self.state.round + 1))

    def overrule(
        self, who: str, rule: str, what: str, reason: str | None, to: Audience = EVERYONE
    ) -> None:
        """Everyone is told of it. The reason is for those who see the move itself."""
        if not self.actor.gm:
            raise Forbidden("Only the GM can set a rule aside.", hint="ask the GM", rule=rule)
        if not (reason := optional_text(reason)):
            raise Refused(
                "Setting a rule aside needs a reason for the log.",
                hint="say why",
                field="reason",
                remedies=[retry("reason")],
                rule=rule,
            )
        is_secret = to != EVERYONE and self.occasion.rules >= 3
        self.emit(Overruled(who, rule, what, "" if is_secret else reason))
        if is_secret:
            self.emit(ReasonGiven(reason), to)

    def correct(self, entry: int | None, to: Audience = EVERYONE) -> None:
        if entry is None:
            return
        if entry >= (self.occasion.seq or self.origin):
            raise Refused(
                f"There is no earlier entry {entry} to correct.",
                hint="the log shows their numbers",
                field="corrects",
            )
        self.emit(EntryCorrected(entry), to)


def find(
    state: State, viewer: Viewer, typed: str, *kinds: Kind, retired: bool = False, field: str | None
) -> Member:
    """The member that a typed name means, among those that the viewer may know of."""
    known = [m for m in state.roster.values() if viewer.gm or not m.hidden]
    wanted = fold(typed)
    exact = next((m for m in known if fold(m.name) == wanted), None)
    if exact and (not kinds or exact.kind in kinds):
        if exact.retired and not retired:
            raise Refused(
                f"{exact.name} is retired.",
                hint="the GM can recall them",
                field=field,
                remedies=[give("recall", name=exact.name)],
            )
        return exact
    what = " or ".join(kinds) or "character, group or task"
    return pick(
        typed,
        (
            (m.name, m)
            for m in known
            if (not kinds or m.kind in kinds) and (retired or not m.retired)
        ),
        what,
        if_none="the GM can add one",
        to_add=state.how_to_add.get(kinds[0] if kinds else "character"),
        field=field,
        roster=(m.name for m in known),
    )


def refuse_hidden(member: Member, field: str = "name") -> None:
    if member.hidden:
        raise Refused(
            f"{member.name} is still hidden.",
            hint="reveal them first",
            field=field,
            remedies=[give("reveal", name=member.name)],
        )
