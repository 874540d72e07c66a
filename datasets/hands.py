"""Measures the reading of a deal of Bridge from photographs of its hands.

python -m datasets.hands ../shared real one three four
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations
from pathlib import Path

from datasets.games.laid_hands import STYLES, four_hands, one_hand
from datasets.games.stills import Photographer
from datasets.positions import photographers
from scorekeeper.bridge.record import SUITS, parse_holding
from scorekeeper.bridge.seats import SEATS
from scorekeeper.cards import DECK, Card
from vision.reader import Reader
from vision.review.dealt_hands import DealtHands, SaidOfHands, dealt_hands
from vision.review.shots import Shot, read_shots, shot_of

Hands = Sequence[Sequence[Card]]  # clockwise from North
WHOLE_TABLE = (2560, 1920)  # pixels
WIDEST_GAP = 60  # millimetres between the nearest two hands
# The hands in photos/check/bidly-deals, clockwise from the top. They are model-labelled, from the source's boxes.
REAL = {
    "000_deal1-md-sq.jpg": "9652.6.QT543.T76 K.AQJ832.K.J8432 J87.KT97.A82.A95 AQT43.54.J976.KQ",
    "001_deal2-md-sq.jpg": "A43.AJ3.KJ76.Q42 9876.T.AT52.A765 KQT.Q8542.9.KJ83 J52.K976.Q843.T9",
    "002_deal3-md-sq.jpg": "KQ65.KJ.A52.9632 7.864.QJ763.AK84 AJT8.Q953.T4.Q75 9432.AT72.K98.JT",
    "003_deal4-md-sq.jpg": "QT75.J7.KJT8.Q42 963.AQ862.642.87 KJ.T5.AQ75.AKJT3 A842.K943.93.965",
    "004_deal5-md-sq.jpg": ".K52.KJ97432.973 AK63.T764.8.KQT6 QT742.QJ98.5.J85 J985.A3.AQT6.A42",
    "005_deal6-md-sq.jpg": ".K52.KJ97432.973 AK63.T764.8.KQT6 QT742.QJ98.5.J85 J985.A3.AQT6.A42",
    "006_deal7-md-sq.jpg": ".K52.KJ97432.973 AK63.T764.8.KQT6 J985.A3.AQT6.A42 QT742.QJ98.5.J85",
}
# Nothing shows which of two hands holds which of these. Their labels are arbitrary, and it is wrong to be sure of them.
HIDDEN = {"002_deal3-md-sq.jpg": frozenset(map(Card.parse, ("4H", "QH")))}


def _hand(text: str) -> list[Card]:
    return [card for suit, ranks in zip(SUITS, text.split("."), strict=True) for card in parse_holding(suit, ranks)]


def _most_alike(dealt: DealtHands, hands: Hands) -> tuple[int, ...]:
    """The place of each true hand among those that are shown."""

    def in_common(places: tuple[int, ...]) -> int:
        return sum(
            dealt.held.hand_of[card] == place for place, hand in zip(places, hands, strict=True) for card in hand
        )

    return max(permutations(range(len(SEATS))), key=in_common)


def judged(shots: Sequence[Shot], hands: Hands, hidden: frozenset[Card] = frozenset()) -> dict[str, int]:
    """North is at the top, or first. A simulated person then answers each question rightly, until none is left."""
    true = {card: seat for seat, hand in zip(SEATS, hands, strict=True) for card in hand}
    said = SaidOfHands(as_laid=True)
    unaided = dealt_hands(shots, SEATS, said)
    if not unaided.seats_known:
        said = replace(said, seats=_most_alike(unaided, hands))
    first = last = dealt_hands(shots, SEATS, said)
    while last.held.doubted:
        card = last.held.doubted[0]
        said = replace(said, cards={**said.cards, card: last.places[true[card]]})
        last = dealt_hands(shots, SEATS, said)
    wrong = hidden | {card for card in DECK if first.holder(card) != true[card]}
    return {
        "deals": 1,
        "sure": not unaided.doubts(),
        "sure and wrong": not unaided.doubts() and bool(wrong),
        "cards in the right hand": len(DECK) - len(wrong),
        "cards sure and wrong": len(wrong.difference(first.held.doubted)),
        "asked whose hand": not unaided.seats_known,
        "asked whose card": len(said.cards),
        "right after the answers": all(last.holder(card) == true[card] for card in DECK),
    }


def real(reader: Reader, shared: Path) -> Iterator[dict[str, int]]:
    for name, hands in REAL.items():
        shots = read_shots(reader, [shared / "photos" / "check" / "bidly-deals" / name])
        yield judged(shots, [_hand(hand) for hand in hands.split()], HIDDEN.get(name, frozenset()))


def rendered(reader: Reader, photographer: Photographer, kind: str) -> dict[str, int]:
    """`one` photograph of all the hands, one of only `three`, or `four` of one hand each."""
    rng = photographer.rng
    pack = rng.sample(DECK, len(DECK))
    hands = [pack[seat :: len(SEATS)] for seat in range(len(SEATS))]
    if kind == "four":
        pictures = [photographer.shoot(one_hand(hand, rng.choice(STYLES), rng)) for hand in hands]
    else:
        left_out = set(map(str, rng.choice(hands))) if kind == "three" else set()
        lying = [
            (name, place) for name, place in four_hands(hands, rng.uniform(0, WIDEST_GAP), rng) if name not in left_out
        ]
        pictures = [replace(photographer, size=WHOLE_TABLE).shoot(lying)]
    return judged([shot_of(reader, Path(f"{number}.jpg"), each) for number, each in enumerate(pictures)], hands)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the reading of a deal of Bridge from its hands.")
    parser.add_argument("shared", type=Path, help="a folder with photos and art/textures")
    parser.add_argument("kinds", nargs="+", choices=("real", "one", "three", "four"))
    parser.add_argument("--count", type=int, default=40)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    reader = Reader()
    for kind in options.kinds:
        if kind == "real":
            outcomes = real(reader, options.shared)
        else:
            taking = photographers(options.shared, options.seed, options.count)
            outcomes = (rendered(reader, photographer, kind) for photographer in taking)
        total = Counter[str]()
        for outcome in outcomes:
            total.update({name: int(value) for name, value in outcome.items()})
        print(f"{kind}:", "; ".join(f"{name} {value}" for name, value in total.items()), flush=True)


if __name__ == "__main__":
    main()
