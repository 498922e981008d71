"""The 78 cards: their codes, values and names, and reading them as people type them."""

import re
from collections.abc import Iterable
from functools import cache

from journal.errors import Refused, one_of
from journal.text import closest, did_you_mean, fold, listed

# A code such as `9s` or `fool`. In a hand, a card lent by character c4 is `9s@c4`.
Card = str

SUITS = {"s": "Swords", "c": "Cups", "w": "Wands", "p": "Pentacles"}
_PIPS = ("Ace", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten")
_FACES = {"p": "Page", "n": "Knight", "q": "Queen", "k": "King"}
_RANKS = {str(number): name for number, name in enumerate(_PIPS, 1)} | _FACES
# Each major's title, and then the other titles that common decks print.
_MAJORS = {
    "fool": ("The Fool",),
    "magician": ("The Magician", "Magus", "Juggler", "Mountebank"),
    "priestess": ("The High Priestess", "Papess", "Popess", "Female Pope"),
    "empress": ("The Empress",),
    "emperor": ("The Emperor",),
    "hierophant": ("The Hierophant", "Pope", "High Priest"),
    "lovers": ("The Lovers", "Lover"),
    "chariot": ("The Chariot",),
    "strength": ("Strength", "Fortitude", "Force", "Lust"),
    "hermit": ("The Hermit",),
    "wheel": ("The Wheel of Fortune", "Fortune"),
    "justice": ("Justice", "Adjustment"),
    "hanged-man": ("The Hanged Man", "Hanging Man"),
    "death": ("Death", "Nameless Arcanum", "Nameless Arcana", "Arcanum with No Name"),
    "temperance": ("Temperance", "Art"),
    "devil": ("The Devil",),
    "tower": ("The Tower", "House of God", "Blasted Tower", "Tower of Destruction"),
    "star": ("The Star", "Stars"),
    "moon": ("The Moon",),
    "sun": ("The Sun",),
    "judgement": ("Judgement", "Judgment", "Last Judgement", "Last Judgment", "Aeon"),
    "world": ("The World", "Universe"),
}

DECK: tuple[Card, ...] = (*(rank + suit for suit in SUITS for rank in _RANKS), *_MAJORS)
UNPUBLISHED = tuple(card for card in _MAJORS if card not in ("fool", "magician", "priestess"))
POSITION = {card: position for position, card in enumerate(DECK)}
_VALUES = {card: int(card[:-1]) if card[0].isdigit() else 5 for card in DECK}
AVERAGE_VALUE = sum(_VALUES.values()) / len(DECK)


def code(card: Card) -> Card:
    return card.partition("@")[0]


def codes(cards: Iterable[Card]) -> list[Card]:
    return [code(card) for card in cards]


def lender(card: Card) -> str:
    """Whose deck a borrowed card is from; nothing for one's own."""
    return card.partition("@")[2]


def plain_value(card: Card) -> int:
    """G2: a pip card is worth its number, and every other card 5."""
    return _VALUES.get(card) or _VALUES[code(card)]


def worth_at_least(value: int) -> int:
    """How many cards of a full deck are."""
    return sum(worth >= value for worth in _VALUES.values())


def is_major(card: Card) -> bool:
    return code(card) in _MAJORS


def is_face(card: Card) -> bool:
    return not is_major(card) and not card[0].isdigit()


def can_be_activated(card: Card) -> bool:
    """On an action, that is. The Fool and the Magician work there by themselves."""
    return not card[0].isdigit() and code(card) not in ("fool", "magician")


def is_sword_pip(card: Card) -> bool:
    return card[0].isdigit() and code(card).endswith("s")


def title(card: Card) -> str:
    """`the Nine of Swords`, `the Tower`, `Death`."""
    card = code(card)
    if card in _MAJORS:
        return _MAJORS[card][0].replace("The ", "the ")
    return f"the {_RANKS[card[:-1]]} of {SUITS[card[-1]]}"


def titles(cards: Iterable[Card], last: str = "and") -> str:
    return listed([title(card) for card in cards], last)


def opening_title(card: Card) -> str:
    """The title, to start a sentence with."""
    return title(card)[0].upper() + title(card)[1:]


def read_cards(typed: Iterable[str], field: str = "cards") -> list[Card]:
    """Cards from codes or full names, separated by spaces or commas."""
    typed = list(typed)
    if POSITION.keys() >= set(typed):
        return typed
    cards: list[Card] = []
    for phrase in " ".join(typed).replace(";", ",").split(","):
        words = phrase.split()
        if all(word in POSITION for word in words):
            cards += words
            continue
        words = _words(phrase)
        while words:
            # The longest name wins, so `wheel of fortune` is one card.
            size = next((n for n in range(min(7, len(words)), 0, -1) if _card(words[:n])), 0)
            if not size:
                raise _no_such_card(words, field)
            cards.append(_card(words[:size]) or "")
            words = words[size:]
    return cards


def _words(text: str) -> list[str]:
    spaced = re.sub(r"\s*/\s*", " / ", re.sub(r"(?<=\w)[-_](?=\w)", " ", fold(text)))
    return [word for word in spaced.split() if word != "the"]


def _card(words: list[str]) -> Card | None:
    # A deck may print two titles for one card, as in "The Papess/High Priestess".
    found = {_spellings().get(part.strip()) for part in " ".join(words).split("/")}
    return found.pop() if len(found) == 1 else None


@cache
def _spellings() -> dict[str, Card]:
    numerals = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")
    ranks = {name.lower(): rank for rank, name in _RANKS.items()}
    ranks |= {word: str(n) for n, numeral in enumerate(numerals, 1) for word in (numeral, str(n))}
    ranks |= {"one": "1", "deuce": "2", "iiii": "4", "viiii": "9", "cavalier": "n"}
    # Thoth's court is princess, prince, queen and knight; the prince takes the free place.
    ranks |= {"knave": "p", "jack": "p", "valet": "p", "princess": "p", "prince": "k"}
    suits = {
        "s": "swords blades",
        "c": "cups chalices goblets",
        "w": "wands staves staffs rods batons clubs sceptres scepters",
        "p": "pentacles coins disks discs deniers",
    }
    known = {card: card for card in DECK} | {f"a{suit}": f"1{suit}" for suit in SUITS}
    for suit, names in suits.items():
        for name in names.split():
            for word, rank in ranks.items():
                known[f"{word} of {name}"] = known[f"{word} {name}"] = rank + suit
                known[f"{word} of {name[:-1]}"] = rank + suit
    for card, titles in _MAJORS.items():
        known |= {" ".join(_words(name)): card for name in titles}
    return known


def _no_such_card(words: list[str], field: str) -> Refused:
    typed = " ".join(words[:3] if words[1:2] == ["of"] else words[:1])[:80]
    names = {card if is_major(card) else title(card)[4:].lower(): card for card in DECK}
    close = [names[name] for name in closest(typed, names)] if typed[3:] else closest(typed, DECK)
    guess = did_you_mean([title(card) for card in close])
    how = "give a card's name, or its rank (1 to 10, p, n, q, k) and then its suit (s, c, w, p)"
    return Refused(
        f"{typed!r} is not a card.",
        hint=f"{how}; {guess}" if guess else how,
        rule="G1",
        field=field,
        remedies=[one_of(close)] if close else (),
    )


def in_words(text: str) -> str:
    """A card's title, if the text is its code."""
    return title(text) if code(text) in POSITION else text
