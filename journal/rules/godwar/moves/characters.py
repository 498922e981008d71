"""The moves that one character can make with their cards."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from journal.audience import Viewer
from journal.rules.godwar import arithmetic, turn
from journal.rules.godwar.audiences import sheet_audience
from journal.rules.godwar.cards import (
    DECK,
    Card,
    can_be_activated,
    code,
    codes,
    is_face,
    is_major,
)
from journal.rules.godwar.decide import (
    caps,
    conditions,
    damage,
    decks,
    plans,
    powers,
    support,
    totals,
)
from journal.rules.godwar.decide.conceding import condition_after, may_concede
from journal.rules.godwar.decide.preconditions import can_play
from journal.rules.godwar.state import Fighter, State
from journal.rules.godwar.status import Help, Move, Room
from journal.rules.godwar.values import ABILITIES


class Hand:
    """A character's open moves, for a viewer who plays them."""

    def __init__(
        self,
        state: State,
        fighter: Fighter,
        viewer: Viewer,
        targets: list[str],
        brief: bool = False,
    ) -> None:
        self.brief = brief
        self.state, self.fighter, self.viewer, self.targets = state, fighter, viewer, targets
        self.member = state.roster[fighter.id]
        # Someone may play a non-player character's cards, and still not see the sheet.
        self.sees_sheet = viewer.sees(sheet_audience(state, fighter.id))

    def moves(self) -> Iterator[Move]:
        fighter = self.fighter
        yield from self._enter_hand()
        if self.member.present and not self.state.announced and may_concede(fighter, self.viewer):
            yield self._move("concede", leaves=condition_after(fighter))
        if fighter.condition == "standing" and fighter.effects:
            yield self._move("release", effects=fighter.effects)
        if fighter.unrecorded and fighter.id in self.state.active:
            yield from self._totals()
        if not can_play(fighter):
            return
        yield from self._offsets()
        if fighter.condition != "standing":
            yield from self._powers()
        elif self.brief:
            yield from self._enough()
        else:
            yield from chain(self._powers(), self._assign(), self._defend(), self._boost())
            yield from chain(self._assist(), self._lend(), self._sustain(), self._withdraw())

    def _enough(self) -> list[Move]:
        """Enough moves to show which cards can move, who can plan, and what answers an announcement.

        The GM is shown no cards to pick, so for them one move is enough.
        """
        state, fighter = self.state, self.fighter
        found = [*self._sustain(), *self._withdraw()]
        must_plan = fighter.npc and not state.face_up
        if found and self.viewer.gm and not must_plan:
            return found
        taken = {card for move in found for card in move.cards}
        left = [card for card in fighter.held if card not in taken]
        can_move = [card for card in left if arithmetic.is_movable(state, fighter, card)]
        found += self._boost() if state.announced else ()
        if must_plan or can_move or self._against():
            found += self._defend()
        if must_plan or any(fighter.held[card].place == "hand" for card in can_move):
            found += chain(self._assign(), self._assist(), self._lend())
        return [*found, *self._powers()] if left or not found else found

    def _move(self, type: str, cards: Sequence[Card] = (), **choices: Any) -> Move:
        return Move(type=type, name=self.member.name, cards=codes(cards) or (), **choices)

    def _enter_hand(self) -> Iterator[Move]:
        """Between rounds, the GM opens the next by entering a hand."""
        state, fighter = self.state, self.fighter
        if (
            not fighter.physical
            or fighter.unrecorded
            or fighter.condition == "dead"
            or not self.member.present
        ):
            return
        if fighter.owed is not None or (self.viewer.gm and not state.in_round):
            in_play = sorted(set(DECK).difference(fighter.deck.pile, fighter.deck.discards))
            count = decks.hand_size(fighter) if fighter.owed is None else fighter.owed
            yield self._move("deal.hand", count=count, due=state.in_round, in_play=in_play)

    def _totals(self) -> Iterator[Move]:
        state, fighter = self.state, self.fighter
        is_reeling = fighter.condition == "reeling"
        if fighter.condition == "standing":
            yield self._move("defend.total", against=self._against())
        for track in damage.tracks_down(state, fighter) if totals.may_offset(fighter) else ():
            needed = conditions.need(state, fighter, track).value if self.sees_sheet else None
            yield self._move("offset.total", due=is_reeling, track=track, amount=needed)
        if is_reeling:
            yield self._move("fall", due=True)

    def _offsets(self) -> Iterator[Move]:
        state, fighter = self.state, self.fighter
        down = damage.tracks_down(state, fighter)
        for track in down if down and conditions.can_stand(state, fighter) else ():
            need = conditions.need(state, fighter, track)
            yield self._move(
                "offset",
                arithmetic.movable(state, fighter),
                due=True,
                track=track,
                amount=need.value if self.sees_sheet else None,
                count=need.cards if self.sees_sheet else None,
                cheapest=codes(damage.cheapest_offset(state, fighter, track)),
                from_hand=codes(damage.offset_from_hand(state, fighter, track)),
            )

    def _powers(self) -> Iterator[Move]:
        fighter, seen = self.fighter, set()
        # Of two cards alike, `power` takes the holder's own.
        free = (card for card in powers.free_cards(self.state, fighter) if not card[0].isdigit())
        for card in sorted(free, key=lambda c: c != code(c)):
            if code(card) in seen:
                continue
            seen.add(code(card))
            on_action = bool(fighter.held[card].action)
            if code(card) == "magician" and not on_action:
                needs = ("draw",) if fighter.physical else ()
                yield self._move("power", [card], needs=needs, count=powers.redraw_size(fighter))
            elif fighter.condition != "standing" or not can_be_activated(card):
                continue
            elif is_face(card) and on_action:
                yield self._move("power", [card], needs=("facet",), effects=powers.FACETS)
            elif code(card) == "priestess":
                yield self._move("power", [card], takes=("effect",))
            elif is_major(card):
                yield self._unpublished_power(card)

    def _unpublished_power(self, card: Card) -> Move:
        fighter, meaning = self.fighter, self.state.arcana.get(code(card))
        spot = fighter.held[card]
        value = ("value",) if spot.action else ()
        if meaning is None or (spot.action and not meaning.works_in(spot.on)):
            return self._move("power", [card], needs=("effect",), takes=value)
        count = 0 if spot.action else powers.house_draw(fighter, card, meaning)
        needs = ("draw",) if count and fighter.physical else ()
        return self._move(
            "power", [card], needs=needs, takes=("effect", *value), count=count or None
        )

    def _assign(self) -> Iterator[Move]:
        state, hand = self.state, self.fighter.hand
        if state.face_up and not self.viewer.gm:
            return
        if rooms := self._rooms((ability, hand) for ability in ABILITIES):
            yield self._move(
                "assign",
                hand,
                abilities=rooms,
                targets=self.targets,
                tasks=[
                    member.name
                    for who, task in state.tasks.items()
                    if task.state == "open"
                    and not (member := state.roster[who]).hidden
                    and not member.retired
                ],
                weapons=list(self.fighter.weapons) if self.sees_sheet else (),
                needs=("late", "reason") if state.face_up else (),
                blind=not self.sees_sheet,
            )

    def _defend(self) -> Iterator[Move]:
        state, fighter = self.state, self.fighter
        cards = plans.cards_to_defend(state, fighter, "")
        guarded = {fighter.held[c].on for c in cards if fighter.held[c].place == "defense"}
        against = self._against()
        rooms = self._rooms(
            (on, plans.cards_to_defend(state, fighter, on) if on in guarded else cards)
            for on in ((against, *ABILITIES) if self.brief and against else ABILITIES)
        )
        if not rooms:
            return
        yield self._move(
            "defend",
            cards,
            abilities=rooms,
            against=against if any(room.ability == against for room in rooms) else None,
            blind=not self.sees_sheet,
        )

    def _against(self) -> str | None:
        action = self.state.actions.get(self.state.announced)
        return turn.resisting_ability(self.state, self.fighter, action) if action else None

    def _boost(self) -> Iterator[Move]:
        hand, announced = self.fighter.hand, self.state.announced_actions()
        own = (action.aim for action in announced if action.aim.actor == self.fighter.id)
        if rooms := self._rooms((aim.ability or "", hand) for aim in own):
            yield self._move("boost", hand, abilities=rooms, blind=not self.sees_sheet)

    def _assist(self) -> Iterator[Move]:
        """Another player's plans are secret, so an offer to help them is blind."""
        state, helper, hand = self.state, self.fighter, self.fighter.hand
        if state.face_up or not hand:
            return
        others = () if self.viewer.gm else (lead for lead in state.dealt_in() if can_play(lead))
        unknown = [state.name(o.id) for o in others if not self.viewer.plays(o.id) and not o.npc]
        helps, declared = [], dict[str, int]()
        for action in state.actions.values():
            lead, ability = state.fighters.get(action.aim.actor), action.aim.ability or ""
            if lead and lead is not helper and self.viewer.plays(lead.id):
                declared[lead.id] = declared.get(lead.id, 0) + 1
                secret = not self.viewer.sees(sheet_audience(state, lead.id, helper.id))
                if secret:
                    unknown.append(state.name(lead.id))
                elif plans.may_follow(helper, lead, ability):
                    helps.append(Help(state.name(lead.id), declared[lead.id], ability))
        rooms = self._rooms((ability, hand) for ability in dict.fromkeys(h.ability for h in helps))
        if rooms:
            helps = [each for each in helps if any(r.ability == each.ability for r in rooms)]
            leads = list(dict.fromkeys(each.lead for each in helps))
            yield self._move("assist", hand, targets=leads, actions=helps, abilities=rooms)
        if unknown:
            yield self._move("assist", hand, targets=list(dict.fromkeys(unknown)), blind=True)

    def _lend(self) -> Iterator[Move]:
        state, who, cards = self.state, self.fighter.id, support.cards_to_lend(self.fighter)
        most: dict[str, int] = {}
        for team in state.teams.values() if cards else ():
            for friend in team.members if who in team.members and team.left else ():
                if friend != who and support.can_borrow(state.fighters[friend]):
                    most[friend] = max(most.get(friend, 0), min(team.left, len(cards)))
        for count in sorted(set(most.values()), reverse=True):
            friends = [state.name(friend) for friend in most if most[friend] == count]
            yield self._move("lend", cards, targets=friends, count=count)

    def _sustain(self) -> Iterator[Move]:
        return self._take_away("sustain", support.cards_to_sustain(self.state, self.fighter))

    def _withdraw(self) -> Iterator[Move]:
        cards = [] if self.state.face_up else plans.cards_to_withdraw(self.state, self.fighter)
        return self._take_away("withdraw", cards)

    def _take_away(self, type: str, cards: list[Card]) -> Iterator[Move]:
        """A move that takes cards off the abilities where they lie."""
        tied = [card for card in cards if self._is_tied(card)]
        if cards != tied:
            blind = not self.sees_sheet and arithmetic.has_fool(cards)
            yield self._move(type, cards, tied=codes(tied) or (), blind=blind)

    def _is_tied(self, card: Card, to: str = "") -> bool:
        return (
            self.sees_sheet
            and code(card) == "fool"
            and bool(caps.over_without_fool(self.fighter, [card], to))
        )

    def _rooms(self, offers: Iterable[tuple[str, list[Card]]]) -> list[Room]:
        """Of these abilities, each with the cards that may go there, those with room for any."""
        if not self.sees_sheet:
            return [
                Room(ability, codes(cards), attack=bool(arithmetic.harm_of(ability, None)))
                for ability, cards in offers
                if cards
            ]
        fighter = self.fighter
        # Most abilities have no rating and no card on them, and then only the Fool opens them.
        usable = {*fighter.sheet.abilities, *(spot.on for spot in fighter.held.values())}
        usable.update(specialty.ability for specialty in fighter.sheet.specialties)
        holds_fool = arithmetic.has_fool(list(fighter.held))
        rooms = (
            self._room(ability, cards, holds_fool and arithmetic.has_fool(cards))
            for ability, cards in offers
            if cards and (holds_fool or ability in usable)
        )
        return list(islice(filter(None, rooms), 1 if self.brief else None))

    def _room(self, ability: str, cards: list[Card], with_fool: bool) -> Room | None:
        fighter = self.fighter
        room = caps.room(fighter, ability)
        fitting = cards if room != 0 else caps.each_that_fits(fighter, ability, cards)
        specialties = {
            specialty.name: more
            for specialty in caps.unused_specialties(fighter, ability)
            if (more := caps.room(fighter, ability, specialty.bonus))
        }
        if not fitting and not specialties:
            return None
        if with_fool:
            fitting = [card for card in fitting if not self._is_tied(card, ability)]
        return Room(
            ability,
            codes(fitting),
            len(arithmetic.on_ability(fighter, ability)),
            arithmetic.cap(fighter, ability),
            room,
            specialties,
            ("fool",) if room is not None and with_fool else (),
            bool(arithmetic.harm_of(ability, arithmetic.default_weapon(fighter, ability))),
        )
