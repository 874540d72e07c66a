"""Measures "Learn this deck" on drawn decks whose letters no training has seen.

python -m datasets.learning --decks 5
"""

import argparse
from collections.abc import Mapping, Sequence
from random import Random

import cv2
import numpy as np

from datasets.drawing.faces import draw_middle
from datasets.drawing.indices import HEIGHT, stamp_indices
from datasets.drawing.optics import photograph
from datasets.drawing.sprites import Sprite, turn
from datasets.drawing.strokes import draw_pip, trimmed
from datasets.evaluate import HEADING, Tally
from scorekeeper.cards import DECK, RANKS, Card, Suit
from vision.index import Array
from vision.reader import Reader
from vision.reader.decks import spread_suit
from vision.reader.learning import Example

Deck = Mapping[Card, Sprite]
WIDTH = 220


def odd_deck(seed: int) -> Deck:
    """Its ranks are in a script hand, and six of them are letters that mean no rank in any other deck."""
    rng, deck = Random(seed), {}
    letters = RANKS | dict(zip((8, 10, 11, 12, 13, 14), rng.sample("CFGLMNPSUWXYZ", 6), strict=True))
    pips = {suit: draw_pip(suit, rng) for suit in Suit}
    for card in DECK:
        blank, font = np.zeros((140, 180), np.uint8), cv2.FONT_HERSHEY_SCRIPT_SIMPLEX
        rank = trimmed(cv2.putText(blank, letters[card.rank], (25, 100), font, 3, 255, 8, cv2.LINE_AA))
        face, ink = np.full((HEIGHT, WIDTH, 3), 245, np.uint8), (40, 30, 200) if card.suit in "DH" else (30, 30, 30)
        draw_middle(face, RANKS[card.rank], pips[card.suit], ink, 48, rng)
        stamp_indices(face, (rank, pips[card.suit]), ((25, 32, 27, 36), (25, 67, 22, 25)), (ink, ink), 2)
        deck[card] = Sprite(face)
    return deck


def _table(rng: Random) -> Array:
    return np.full((700, 760, 3), [rng.uniform(30, 150) for _ in range(3)], np.uint8)


def laid(deck: Deck, cards: Sequence[Card], rng: Random) -> Array:
    """In one overlapped row, under even light."""
    picture = cv2.resize(_table(rng), (1280, 720))
    for n, card in enumerate(cards):
        place = turn(rng.gauss(0, 0.03), 90 + 72 * n + rng.gauss(0, 4), 250 + rng.gauss(0, 4))
        deck[card].lay(picture, place @ np.diag([0.6, 0.6, 1]))
    return cv2.GaussianBlur(picture, (0, 0), 0.8)


def teach(reader: Reader, deck: Deck, rng: Random) -> list[Example]:
    rows = {suit: laid(deck, [Card(suit, rank) for rank in RANKS], rng) for suit in Suit}
    return [example for suit, row in rows.items() for example in spread_suit(reader, row, suit).examples]


def reading(reader: Reader, deck: Deck, rng: Random, tricks: int) -> Tally:
    """Of tricks at any turn, on other cloths, smaller, and in the light and blur of a webcam."""
    tally = Tally()
    for number in range(tricks):
        picture, cards, scale = _table(rng), rng.sample(DECK, 4), rng.uniform(0.35, 0.6)
        for n, card in enumerate(cards):
            place = turn(rng.uniform(0, 7), 230 + 300 * (n % 2), 200 + 300 * (n // 2)) @ np.diag([scale, scale, 1])
            deck[card].lay(picture, place @ turn(0, -WIDTH / 2, -HEIGHT / 2))
        tally.add(str(number), map(str, cards), reader.look(photograph(picture, 10, rng)))
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description="Read drawn decks before and after learning them.")
    parser.add_argument("--decks", type=int, default=5)
    parser.add_argument("--seed", type=int, default=100)
    options, reader = parser.parse_args(), Reader()
    before, after = Tally(), Tally()
    for seed in range(options.seed, options.seed + options.decks):
        deck = odd_deck(seed)
        reader.learn(())
        before += reading(reader, deck, Random(seed), 25)
        reader.learn(teach(reader, deck, Random(seed)))
        after += reading(reader, deck, Random(seed), 25)
    print(HEADING, before.row("Before"), after.row("Learned"), sep="\n")


if __name__ == "__main__":
    main()
