import pytest

from journal import Refused
from journal.rules.godwar.cards import DECK, is_face, is_major, plain_value, read_cards, title

MAJORS = """fool magician priestess empress emperor hierophant lovers chariot strength hermit wheel
justice hanged-man death temperance devil tower star moon sun judgement world"""
TRUMPS = {
    "Rider-Waite-Smith": """The Fool, The Magician, The High Priestess, The Empress, The Emperor,
        The Hierophant, The Lovers, The Chariot, Strength, The Hermit, Wheel of Fortune, Justice,
        The Hanged Man, Death, Temperance, The Devil, The Tower, The Star, The Moon, The Sun,
        Judgement, The World""",
    "Marseille": """The Fool, The Juggler, The Popess, The Empress, The Emperor, The Pope,
        The Lover, The Chariot, Force, The Hermit, The Wheel of Fortune, Justice, The Hanged Man,
        The Nameless Arcana, Temperance, The Devil, The House of God, The Star, The Moon, The Sun,
        The Last Judgment, The World""",
    "Thoth": """The Fool, The Magus, The Priestess, The Empress, The Emperor, The Hierophant,
        The Lovers, The Chariot, Lust, The Hermit, Fortune, Adjustment, The Hanged Man, Death, Art,
        The Devil, The Tower, The Star, The Moon, The Sun, The Aeon, The Universe""",
}
PIPS = ("Ace", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten")


def test_a_deck_has_four_suits_of_fourteen_and_twenty_two_majors():
    minors = [f"{rank}{suit}" for suit in "scwp" for rank in (*range(1, 11), *"pnqk")]
    assert sorted(DECK) == sorted(minors + MAJORS.split())
    assert (sum(map(is_face, DECK)), sum(map(is_major, DECK))) == (16, 22)


def test_a_pip_is_worth_its_number_and_every_other_card_five():
    assert sorted(map(plain_value, DECK)) == sorted([*range(1, 11)] * 4 + [5] * 38)
    assert [plain_value(card) for card in ("1s", "10p", "kc", "sun")] == [1, 10, 5, 5]


@pytest.mark.parametrize("deck", TRUMPS)
def test_majors_are_read_as_the_common_decks_print_them(deck):
    assert read_cards([TRUMPS[deck]]) == MAJORS.split()
    assert read_cards([TRUMPS[deck].replace(",", "").upper()]) == MAJORS.split()


@pytest.mark.parametrize(
    ("suits", "court"),
    [
        ("Swords Cups Wands Pentacles", "Page Knight Queen King"),
        ("Swords Cups Batons Coins", "Valet Cavalier Queen King"),
        ("Swords Chalices Staves Coins", "Knave Knight Queen King"),
        ("Swords Cups Wands Disks", "Princess Knight Queen Prince"),
    ],
)
def test_minors_are_read_as_the_common_decks_print_them(suits, court):
    names = [f"{rank} of {suit}" for suit in suits.split() for rank in (*PIPS, *court.split())]
    assert read_cards(names) == [f"{r}{s}" for s in "scwp" for r in (*range(1, 11), *"pnqk")]


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("AS,10C, Qw", "1s 10c qw"),
        ("The Papess/High Priestess", "priestess"),
        ("The Wheel hanged-man", "wheel hanged-man"),
        ("9-of-swords nine_of_cups VIIII of Coins", "9s 9c 9p"),
        ("death star", "death star"),
    ],
)
def test_cards_are_read_as_people_type_them(typed, cards):
    assert read_cards([typed]) == cards.split()


def test_every_title_reads_back_as_its_card():
    assert read_cards(map(title, DECK)) == list(DECK)


@pytest.mark.parametrize("typed", ["11s", "0c", "9x", "king", "nine of hearts", "9s@c2", "/"])
def test_what_is_not_a_card_is_refused_with_the_notation(typed):
    with pytest.raises(Refused, match=r"(?s)is not a card.*G1.*1 to 10, p, n, q, k"):
        read_cards([typed])
