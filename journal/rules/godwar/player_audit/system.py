"""What GodWar adds to a player's audit, put together."""

from collections.abc import Sequence

from journal.messages import Command, Event
from journal.rules.engine.player_audit import PlayerAudit, Sight
from journal.rules.godwar import commands as c
from journal.rules.godwar import events as e
from journal.rules.godwar.evolve import evolvers
from journal.rules.godwar.player_audit import actions, cards, wounds
from journal.rules.godwar.player_audit.state import SeenState, add, fill_gaps
from journal.rules.shared import events as shared
from journal.rules.shared.state import Member

# What these come to depends on others' hands and plans, or on a draw pile.
_UNSURE = (
    *(e.ConditionChanged, e.DefenseLapsed, e.CardsReturned, e.CardsDiscarded, e.MinionsCounted),
    *(e.ActionCancelled, e.ActionReduced, e.ActionRevised, e.HandDealt, e.HandOwed),
    *(e.DeckOrdered, e.DeckShuffled, e.CardsDealt, e.CardsPeeked, e.PeekGranted),
    *(e.AssistReduced, e.DealtIn),
    *(shared.SecretUsed, shared.MoveEntered, shared.SheetTouched),
)


class GodWarAudit(PlayerAudit[SeenState]):
    state = SeenState
    evolvers = evolvers
    checks = (actions.checks, cards.checks, wounds.checks)
    covers = {
        ("result", "results"): (e.ActionResolved, e.ActionRevised),
        ("wound or healing", "wounds and healings"): (e.DamageApplied, e.Healed),
        ("step of a long task", "steps of long tasks"): (e.TaskAdvanced, e.TaskHastened),
        ("death draw", "death draws"): (e.DeathDrawn,),
        ("shuffle", "shuffles"): (e.DeckOrdered,),
    }

    def add(self, state: SeenState, member: Member) -> None:
        add(state, member.id, member.kind)

    def fill_gaps(self, state: SeenState, event: Event, later: Sequence[Event]) -> None:
        fill_gaps(state, event, later)

    def start_from(self, state: SeenState) -> None:
        state.sheets, state.unsure = [*state.fighters, *state.groups], list(state.last_seen)
        for who, fighter in state.fighters.items():
            state.sustained[who] = {n: len(fighter.cards_in("effect", n)) for n in fighter.effects}

    def has_sheet(self, state: SeenState, who: str) -> bool:
        return who in state.sheets

    def can_repeat(
        self, state: SeenState, command: Command, played: str | None, sight: Sight
    ) -> bool:
        if isinstance(command, c.Offset) and not command.cards:
            return False  # an amendment keeps the cards that it chose
        if played is None or command.secrets == "none":
            return True
        return played in sight.own and sight.knows(played)

    def is_sure(self, state: SeenState, event: Event, sight: Sight) -> bool:
        if event.opens_with == "sheet":
            return sight.knows(getattr(event, "who", "")) or sight.is_new(event)
        if isinstance(event, e.EffectEnded):
            return not event.fell and event.who in sight.own
        return not isinstance(event, _UNSURE)
