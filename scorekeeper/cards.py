"""The 52 cards, the two jokers, and their written forms."""

from dataclasses import dataclass
from enum import StrEnum

from scorekeeper.errors import InputError, quoted


class Suit(StrEnum):
    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"

    @property
    def symbol(self) -> str:
        return "♣♦♥♠"["CDHS".index(self)]

    @property
    def noun(self) -> str:
        """One card of the suit: "club"."""
        return self.plural[:-1]

    @property
    def plural(self) -> str:
        return self.name.lower()


RANKS = dict(enumerate([*"23456789", "10", *"JQKA"], 2))
_JOKER_TEXTS = {15: "LJ", 16: "BJ"}  # by rank
_JOKER_NAMES = {15: "Little Joker", 16: "Big Joker"}


@dataclass(frozen=True, order=True, slots=True)
class Card:
    """A playing card. A joker counts as a spade above the ace, as it does in the one game that has them."""

    suit: Suit
    rank: int  # 2 to 14; the ace is high

    def __post_init__(self) -> None:
        if self.rank not in RANKS and not self.is_joker:
            raise InputError(f"a card's rank runs from 2 to 14, not {self.rank}")

    @staticmethod
    def parse(text: str) -> "Card":
        """Read `10H`, `TH`, `th`, `H10` or `10♥`; or `BJ` and `LJ`, for the big joker and the little one."""
        card = find_card(text)
        if card is None:
            raise InputError(f"{quoted(text)} is not a card; write rank then suit, like 10H or QS")
        return card

    def __str__(self) -> str:
        return _JOKER_TEXTS.get(self.rank) or RANKS[self.rank] + self.suit

    def __repr__(self) -> str:
        return f"Card.parse('{self}')"

    @property
    def symbol(self) -> str:
        return _JOKER_NAMES.get(self.rank) or RANKS[self.rank] + self.suit.symbol

    @property
    def is_joker(self) -> bool:
        return self.suit == Suit.SPADES and self.rank in _JOKER_TEXTS


DECK = tuple(Card(suit, rank) for suit in Suit for rank in RANKS)
LITTLE_JOKER, BIG_JOKER = JOKERS = Card(Suit.SPADES, 15), Card(Suit.SPADES, 16)
ALL_CARDS = DECK + JOKERS
QUEEN_OF_SPADES = Card(Suit.SPADES, 12)

_LETTERS = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS", "\ufe0e\ufe0f")
_SPELLINGS = {
    spelling: card
    for card in DECK
    for rank in {RANKS[card.rank], RANKS[card.rank].replace("10", "T")}
    for spelling in (rank + card.suit, card.suit + rank)
} | {str(joker): joker for joker in JOKERS}


def find_card(text: str) -> Card | None:
    return _SPELLINGS.get(text) or _SPELLINGS.get(text.strip().translate(_LETTERS).upper())


def suited_card(text: str) -> Card:
    """Read one of the 52, where a joker will not do."""
    card = Card.parse(text)
    if card.is_joker:
        raise InputError(f"{card} is a joker, and this game is played without them")
    return card


def find_suit(text: str) -> Suit | None:
    """Read `H`, `hearts`, `heart` or `♥`."""
    word = text.strip().translate(_LETTERS).lower()
    return next((suit for suit in Suit if word in (suit.lower(), suit.noun, suit.plural)), None)


def as_card(card: Card | str) -> Card:
    return card if isinstance(card, Card) else Card.parse(str(card))
