"""Works out which alphabet a deck has from its letters, and turns letters into ranks by it.

A *belief* is the chance of each of `ALPHABETS`. Each card is named by the belief that all the other cards give, so that
its own letter does not vouch for itself.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from scorekeeper.cards import DECK, RANKS
from vision.index import SUITS, Array
from vision.printed import (
    ALPHABETS,
    FIRST_LETTER,
    FIRST_V,
    JACK,
    LETTERS,
    QUEEN,
    SIZE,
    joker_shares,
    letter_chances,
    name_chances,
)
from vision.sighting import Sighting

# How common each alphabet is taken to be, before any card is seen.
_COMMON = {"english": 0.7, "french": 0.09, "german": 0.08, "dutch": 0.04, "russian": 0.03, "swedish": 0.02}
PRIOR = np.array([_COMMON.get(name, 0.04 / 3) for name in ALPHABETS])
# How often a deck has a letter that its alphabet lacks. Aces are often borrowed, as in French courts with an A.
BORROWED = {"A": 0.3, "1": 0.008}
STRAY = 0.003
MISREAD = 0.02  # the chance that a letter is wrong however clear it seems. Set lower, one misread could turn a deck.
SHARED_ERRORS = 0.5  # n cards of one letter weigh as n ** (1 - this), since they share their typeface
LETTERED = 0.05  # the chance of having a letter, from which a card is evidence

# The chance that a new deck comes to the table between one lettered card and the next, by the longest pause between.
PAUSES, NEW_DECK = (8.0, 30.0), (0.001, 0.05)  # seconds, and chances
# As multiples of that: the deck that was put aside comes back, or is put away for good.
SWAPPED, PUT_AWAY = 10.0, 2.0
NEIGHBOURS = 12  # lettered cards on either side that are taken to be of one typeface
# Of a sitting's latest lettered cards, so many are named again, and twice as many are weighed.
RENAMED = 64
NEWS = 0.005  # the least change in a card's chances that is worth acting on

# For each alphabet, how likely a deck is to have each letter.
_HAS = np.array(
    [[1.0 if letter in own else BORROWED.get(letter, STRAY) for letter in LETTERS] for own in ALPHABETS.values()]
)
_FRENCH, _DUTCH = list(ALPHABETS).index("french"), list(ALPHABETS).index("dutch")


def card_chances(printed: Array, belief: Array = PRIOR) -> tuple[Array, float]:
    """The chance of each card of `DECK`, and that of a joker."""
    # The classifier allows for every alphabet. A letter counts for less only as its alphabets become less likely.
    worth = np.minimum(belief @ _HAS / (PRIOR @ _HAS), 1)
    weighed = printed.astype(float)
    weighed[FIRST_LETTER:] *= np.tile(worth, len(SUITS))
    no_card = max(1 - float(printed.sum()), 0)
    names = name_chances(weighed / (weighed.sum() + no_card))
    # In a deck that is neither French nor Dutch, a V tells no more than it does alone.
    as_jack, as_queen = (belief + STRAY * PRIOR / PRIOR[[_FRENCH, _DUTCH]].sum())[[_FRENCH, _DUTCH]]
    chances = names[: len(DECK)].reshape(len(SUITS), len(RANKS))
    chances[:, JACK] += names[FIRST_V:-1] * as_jack / (as_jack + as_queen)
    chances[:, QUEEN] += names[FIRST_V:-1] * as_queen / (as_jack + as_queen)
    return chances.ravel().astype(np.float32), float(names[-1])


def renamed(seen: Sighting, belief: Array) -> Sighting:
    """The sighting as it is named under this belief. One with no trace of a letter is returned as it is."""
    if not seen.printed[FIRST_LETTER:].any():
        return seen
    chances, joker = card_chances(seen.printed, belief)
    named = replace(seen, chances=chances, joker=joker)
    return named.with_joker_as_card() if len(seen.chances) > len(DECK) else named


def _count_alike(kinds: Array, weights: Array, neighbours: int) -> Array:
    """For each card, the total weight of those of its kind within so many places of it, or at least 1."""
    places = np.arange(len(kinds))
    by_kind = np.zeros((len(kinds) + 1, kinds.max() + 1))
    by_kind[places + 1, kinds] = weights
    so_far = by_kind.cumsum(0)
    first, end = (places - neighbours).clip(0), (places + neighbours + 1).clip(max=len(kinds))
    return (so_far[end, kinds] - so_far[first, kinds]).clip(1)


def _evidence(printed: Array, neighbours: int) -> Array:
    """For each of these cards in turn, how likely its reading is under each alphabet."""
    letters = letter_chances(printed)
    lettered = letters.sum(1).clip(0, 1)
    likelihood = letters @ _HAS.T + (1 - lettered[:, None]) + MISREAD
    # A card that is seen again tells nothing new, and another with the same letter tells less.
    faces = printed[:, FIRST_LETTER:].argmax(1)
    times_seen = _count_alike(faces, lettered, neighbours)
    same_letter = _count_alike(faces % len(LETTERS), lettered / times_seen, neighbours)
    weights = same_letter**-SHARED_ERRORS / times_seen
    return likelihood ** weights[:, None]


def beliefs_in_one_deck(printed: Sequence[Array]) -> Array:
    """For each card of one deck, the belief that the others give."""
    logarithms = np.log(_evidence(np.stack(printed), len(printed)))
    of_others = logarithms.sum(0) - logarithms
    beliefs = PRIOR * np.exp(of_others - of_others.max(1, keepdims=True))
    return beliefs / beliefs.sum(1, keepdims=True)


def _changes() -> Array:
    """The rates at which a table goes from one pair of decks to another. A pair is the deck in play and the other."""
    count = len(ALPHABETS)
    rates = np.zeros((count, count, count, count))
    for in_play, aside in np.ndindex(count, count):
        rates[in_play, aside, :, in_play] += PRIOR
        rates[in_play, aside, aside, in_play] += SWAPPED
        rates[in_play, aside, in_play, in_play] += PUT_AWAY
        rates[in_play, aside, in_play, aside] -= 1 + SWAPPED + PUT_AWAY
    return rates.reshape(count**2, count**2)


_CHANGES = _changes()


def _beliefs_in_turn(printed: Sequence[Array], new_deck: Array) -> Array:
    """The same for cards that came one after another, by the forward-backward algorithm.

    `new_deck` has the chance of a new deck just before each card.
    """
    count = len(ALPHABETS)
    evidence = np.repeat(_evidence(np.stack(printed), NEIGHBOURS), count, axis=1)
    from_earlier, from_later = np.empty_like(evidence), np.empty_like(evidence)
    pairs = np.diag(PRIOR).ravel()
    for n in range(len(printed)):
        pairs = pairs + new_deck[n] * (pairs @ _CHANGES)
        from_earlier[n] = pairs / pairs.sum()
        pairs = from_earlier[n] * evidence[n]
    pairs = np.ones(count**2)
    for n in reversed(range(len(printed))):
        from_later[n] = pairs / pairs.sum()
        pairs = from_later[n] * evidence[n]
        pairs = pairs + new_deck[n] * (_CHANGES @ pairs)
    beliefs = (from_earlier * from_later).reshape(-1, count, count).sum(2)
    return beliefs / beliefs.sum(1, keepdims=True)


def _is_lettered(printed: Array) -> bool:
    return bool(printed[FIRST_LETTER:].sum() >= LETTERED)


def _all_renamed(pictures: Sequence[Sequence[Sighting]], beliefs: Mapping[Sighting, Array]) -> list[list[Sighting]]:
    return [[renamed(seen, beliefs[seen]) if seen in beliefs else seen for seen in picture] for picture in pictures]


def as_one_deck(pictures: Sequence[Sequence[Sighting]]) -> list[list[Sighting]]:
    """The sightings of each picture, named by the letters of them all, and the surest first."""
    cards = [seen for picture in pictures for seen in picture]
    if not cards:
        return [[] for _ in pictures]
    beliefs = beliefs_in_one_deck([seen.printed for seen in cards])
    named = _all_renamed(pictures, dict(zip(cards, beliefs, strict=True)))
    return [sorted(picture, key=lambda seen: -seen.confidence) for picture in named]


def as_likely_one_deck(pictures: Sequence[Sequence[Sighting]]) -> list[list[Sighting]]:
    """The same, for pictures that may yet prove to be of several decks. Each sighting keeps its place."""
    cards, new_deck = [], []
    for picture in pictures:
        for place, seen in enumerate(seen for seen in picture if _is_lettered(seen.printed)):
            cards.append(seen)
            new_deck.append(NEW_DECK[-1] if place == 0 else 0.0)
    if not cards:
        return [list(picture) for picture in pictures]
    beliefs = _beliefs_in_turn([seen.printed for seen in cards], np.array(new_deck))
    return _all_renamed(pictures, dict(zip(cards, beliefs, strict=True)))


@dataclass
class _Landed:
    time: float
    printed: Array
    lettered: bool
    belief: Array
    weighed: Array  # what it was taken to have printed on it, when the sitting was last weighed


class Sitting:
    """The cards that land before one camera. The deck may change, or two may take turns, most likely in a pause."""

    def __init__(self) -> None:
        self._landed: dict[int, _Landed] = {}
        self._told: dict[int, Array] = {}  # the chances that each lettered card was last said to have
        self._latest = PRIOR

    def note(self, id: int, time: float, printed: Array) -> list[int]:
        """Take in a card that has landed, or a better reading of one. Returns the others whose chances have moved."""
        known = self._landed.get(id)
        card = _Landed(time, printed, _is_lettered(printed), self._latest, np.zeros_like(printed))
        if known:
            card.belief, card.weighed = known.belief, known.weighed
        self._landed[id] = card
        moved = []
        if abs(printed - card.weighed)[FIRST_LETTER:].sum() >= LETTERED:
            card.weighed = printed
            moved = self._weigh()
        if card.lettered:
            self._told[id] = self.chances(id)
        return [other for other in moved if other != id]

    def chances(self, id: int, printed: Array | None = None) -> Array:
        """Of each card in `ALL_CARDS`. `printed` is another reading of that card than the one that was noted."""
        card = self._landed[id]
        if printed is None:
            printed = card.printed
        chances, joker = card_chances(printed, card.belief)
        return np.append(chances, joker * joker_shares(printed))

    def renamed(self, seen: Sighting) -> Sighting:
        """A card that is in view now, named by the deck in play."""
        return renamed(seen, self._latest)

    def _lettered_in_turn(self) -> tuple[list[int], list[float]]:
        """The ids of the latest lettered cards, and for each the longest time with no landing since the one before."""
        ids, pauses = [], []
        longest, last = 0.0, None
        for id, card in sorted(self._landed.items(), key=lambda item: item[1].time):
            if last is not None:
                longest = max(longest, card.time - last)
            last = card.time
            if card.lettered:
                ids.append(id)
                pauses.append(longest)
                longest = 0.0
        return ids[-2 * RENAMED :], pauses[-2 * RENAMED :]

    def _weigh(self) -> list[int]:
        """Work out the beliefs again. Returns the cards whose chances have moved."""
        ids, pauses = self._lettered_in_turn()
        next_card = np.zeros(SIZE)  # nothing is known of it yet
        printed = [*(self._landed[id].printed for id in ids), next_card]
        *beliefs, self._latest = _beliefs_in_turn(printed, np.interp([*pauses, 0], PAUSES, NEW_DECK))
        moved = []
        for id, belief in list(zip(ids, beliefs, strict=True))[-RENAMED:]:
            card = self._landed[id]
            if abs(np.log(belief / card.belief)).max() < NEWS:
                continue
            card.belief = belief
            chances = self.chances(id)
            if id in self._told and abs(chances - self._told[id]).max() >= NEWS:
                self._told[id] = chances
                moved.append(id)
        return moved
