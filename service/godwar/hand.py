"""A character's cards as a field to pick from, and a real deck as one."""

from collections.abc import Sequence

from journal.rules.godwar.cards import DECK, SUITS, is_major
from journal.rules.godwar.status import Character, Move, Placed, Status
from projections.godwar.card_faces import face
from projections.godwar.phrases import purpose
from projections.godwar.summaries import announced_in, meanings_held, place_of
from projections.wording.lines import Names, capitalised
from service.forms.models import Choice, Field, Group

_TWIN = "~"  # a hand may hold the same card twice, its own and a borrowed one


def cards_field(status: Status, one: Character, moves: Sequence[Move]) -> Field:
    """The hand, and then the cards on the table in their heaps. Only those that can move are open."""
    movable = {card for move in moves for card in move.cards}
    heaps: dict[tuple[int, str], list[Choice]] = {(0, "In hand"): []}
    seen: list[str] = []
    for held in one.cards or ():
        value = held.card + _TWIN * seen.count(held.card)
        seen.append(held.card)
        choice = Choice(
            value, "", face=face(held.card), worth=held.value, disabled=held.card not in movable
        )
        heaps.setdefault((held.action, _heap(status, one, held)), []).append(choice)
    return Field(
        "cards",
        "_cards",
        "Cards",
        groups=[Group(title, cards) for (_, title), cards in heaps.items() if cards],
        meanings=[(face(card), text) for card, text in meanings_held(status, [one]).items()],
    )


def _heap(status: Status, one: Character, held: Placed) -> str:
    if held.place == "hand":
        return "In hand"
    if held.place == "defense":
        return f"{held.on.title()} defense: {(one.defense or {}).get(held.on, 0)}"
    results = [(a.aim, a.result) for a in status.queue] + [
        (a.aim, a.result) for a in announced_in(status)
    ]
    for aim, result in results:
        if aim.number == held.action and aim.actor == one.id:
            return f"{purpose(aim, Names.of(status))}: {result}"
    return "Played" if held.place == "action" else capitalised(place_of(held))


def picked(values: Sequence[str], moves: Sequence[Move]) -> list[str]:
    movable = {card for move in moves for card in move.cards}
    return [card for value in values if (card := value.rstrip(_TWIN)) in movable]


def deck_field(name: str, label: str, count: int, in_play: Sequence[str] = ()) -> Field:
    def group(title: str, cards: list[str]) -> Group:
        return Group(
            title, [Choice(card, "", face=face(card), disabled=card in in_play) for card in cards]
        )

    minors = [card for card in DECK if not is_major(card)]
    groups = [
        group(title, [card for card in minors if card[-1] == suit]) for suit, title in SUITS.items()
    ]
    groups.append(group("Major arcana", [card for card in DECK if is_major(card)]))
    return Field("deck", name, label, groups=groups, most=count)
