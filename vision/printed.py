"""What is printed on a card, before any alphabet turns its letter into a rank.

A *printed* array holds chances along its last axis, in three parts:

1. Each card of `DECK`, where the rank is known outright: it is a number, or the deck was taught.
2. A plain joker, and a coloured one.
3. Each of `LETTERS` in each suit.

What is short of 1 is the chance that it is no card. Readings of one card may be averaged in this form.
"""

import numpy as np

from scorekeeper.cards import DECK, RANKS
from vision.index import GLYPHS, JOKER, SUITS, Array

# The letters of the ace, the king, the queen and the jack. Russian letters go by their Latin likenesses.
ALPHABETS = {
    "english": ("A", "K", "Q", "J"),
    "french": ("1", "R", "D", "V"),
    "german": ("A", "K", "D", "B"),
    "dutch": ("A", "H", "V", "B"),
    "russian": ("T", "K", "Д", "B"),
    "swedish": ("E", "K", "D", "Kn"),
    "polish": ("A", "K", "D", "W"),
    "danish": ("Es", "K", "D", "B"),
    "finnish": ("1", "13", "12", "11"),
}
ACE, KING, QUEEN, JACK = LETTERED_RANKS = tuple(list(RANKS.values()).index(rank) for rank in "AKQJ")  # places in a suit
NUMBERS = GLYPHS.index("10") + 1  # how many glyphs come before the letters
LETTERS = GLYPHS[NUMBERS:JOKER]

PLAIN_JOKER, COLOURED_JOKER, FIRST_LETTER = len(DECK), len(DECK) + 1, len(DECK) + 2
SIZE = FIRST_LETTER + len(SUITS) * len(LETTERS)
# That a coloured joker is the big one, and a plain one the little. A pack may have two alike, and a table its own way.
BIG_IF_COLOURED = 0.8
_RED_SUITS = [SUITS.index("D"), SUITS.index("H")]

# A *name* is what can be said with no alphabet: one of the 52 cards, a V of each suit, and last a joker.
# V is the one letter with two meanings: a French jack, and a Dutch queen.
FIRST_V = len(DECK)
NAMES = FIRST_V + len(SUITS) + 1
_RANK_OF_LETTER = {
    letter: rank for letters in ALPHABETS.values() for letter, rank in zip(letters, LETTERED_RANKS, strict=True)
}


def _name_of_each_column() -> Array:
    names = [*range(len(DECK)), NAMES - 1, NAMES - 1]
    for suit in range(len(SUITS)):
        for letter in LETTERS:
            names.append(FIRST_V + suit if letter == "V" else suit * len(RANKS) + _RANK_OF_LETTER[letter])
    return np.array(names)


NAME_OF_COLUMN = _name_of_each_column()
_TO_NAMES = np.eye(NAMES, dtype=np.float32)[NAME_OF_COLUMN]


def from_classifier(glyphs: Array, suits: Array) -> Array:
    """One row for each index, from the chances of its glyph and its suit. A joker's suit gives its colour."""
    by_suit = suits[:, :, None] * glyphs[:, None, :JOKER]
    numbered = np.zeros((len(glyphs), len(SUITS), len(RANKS)), np.float32)
    numbered[..., :NUMBERS] = by_suit[..., :NUMBERS]
    coloured = suits[:, _RED_SUITS].sum(1)
    jokers = glyphs[:, JOKER, None] * np.column_stack([1 - coloured, coloured]).clip(0)
    return np.hstack([numbered.reshape(len(glyphs), -1), jokers, by_suit[..., NUMBERS:].reshape(len(glyphs), -1)])


def from_cards(chances: Array, joker: float = 0.0) -> Array:
    """For the chances of the 52 cards, known outright, and that of a joker of either colour."""
    printed = np.zeros((*chances.shape[:-1], SIZE), chances.dtype)
    printed[..., : len(DECK)] = chances
    printed[..., PLAIN_JOKER:FIRST_LETTER] = joker / 2
    return printed


def letter_chances(printed: Array) -> Array:
    """Of each letter, in any suit."""
    return printed[..., FIRST_LETTER:].reshape(*printed.shape[:-1], len(SUITS), len(LETTERS)).sum(-2)


def name_chances(printed: Array) -> Array:
    return printed @ _TO_NAMES


def clarity(printed: Array) -> float:
    """The chance that a card is read rightly, whatever its letter means and whatever a joker's colour."""
    return float(name_chances(printed).max())


def coloured_share(printed: Array) -> float:
    """If the card is a joker, the chance that it is a coloured one and not a plain one."""
    plain, coloured = float(printed[PLAIN_JOKER]), float(printed[COLOURED_JOKER])
    return coloured / (plain + coloured) if plain + coloured else 0.5


def joker_shares(printed: Array) -> Array:
    """If the card is a joker, the chance that it is the little one, and that it is the big one."""
    big = 0.5 + (2 * coloured_share(printed) - 1) * (BIG_IF_COLOURED - 0.5)
    return np.array([1 - big, big])
