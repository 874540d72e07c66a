"""Measures the photo review on rendered deals, and the count of a Phase 10 hand on rendered spreads.

python -m datasets.reviews ../shared seats row piles spreads
"""

import argparse
from collections import Counter
from pathlib import Path

from companion.review import review_shots
from datasets.follow import SEATS
from datasets.games.dealing import NAMES, deal
from datasets.games.stills import Photographer, spread
from datasets.positions import photographers
from scorekeeper import InputError, PhaseCard
from scorekeeper.cards import DECK
from vision.reader import Reader
from vision.review.shots import shot_of


def review_one(reader: Reader, photographer: Photographer, layout: str) -> dict[str, int]:
    """One deal in three has a revoke. The only help is who led first, which a row cannot show."""
    rng = photographer.rng
    dealt = deal(rng, NAMES[: rng.choice(SEATS)], revoke=rng.random() < 1 / 3)
    pictures = (photographer.shoot(lying) for lying in photographer.arrange(dealt, layout))
    shots = [shot_of(reader, Path(f"{number}.jpg"), picture) for number, picture in enumerate(pictures)]
    first = dealt.players[dealt.tricks[0][0][0]] if layout == "row" else None
    try:
        report = review_shots(shots, dealt.players, dealt.rules, layout, first).report()
    except InputError:
        return {"deals": 1, "refused": 1}
    right = report["totals"] == dealt.game().totals
    found = {(x["player"], x["trick"]) for x in report["deals"][0]["infractions"] if x["kind"] == "revoke"}
    planted = {(dealt.players[dealt.revoke[0]], dealt.revoke[1])} if dealt.revoke and layout != "piles" else set()
    return {
        "deals": 1,
        "refused": 0,
        "exactly the right points": right,
        "wrong with no question": not right and not report["questions"],
        "questions": len(report["questions"]),
        "false revokes": len(found - planted),
        "revokes put in": len(planted),
        "revokes found": len(found & planted),
    }


def count_one(reader: Reader, photographer: Photographer) -> dict[str, int]:
    """One to ten cards from two decks. Half the hands of two or more are made to hold a card twice."""
    rng = photographer.rng
    hand = rng.sample(DECK * 2, rng.randint(1, 10))
    if len(hand) > 1 and rng.random() < 0.5 and hand.count(hand[0]) == 1:
        hand[-1] = hand[0]
    hand = sorted(hand, key=lambda card: card.rank) if rng.random() < 0.5 else rng.sample(hand, len(hand))
    seen = reader.read(photographer.shoot(spread(hand, rng)))
    total, true = (sum(PhaseCard.of(card).cost for card in cards) for cards in ([s.card for s in seen], hand))
    return {"hands": 1, "with a repeat": len(set(hand)) < len(hand), "exact totals": total == true}


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the photo review and the Phase 10 count.")
    parser.add_argument("shared", type=Path, help="a folder with photos/decks and art/textures")
    parser.add_argument("kinds", nargs="+", choices=("seats", "row", "piles", "spreads"))
    parser.add_argument("--count", type=int, default=50)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    reader = Reader()
    for kind in options.kinds:
        total = Counter[str]()
        for photographer in photographers(options.shared, options.seed, options.count):
            one = count_one(reader, photographer) if kind == "spreads" else review_one(reader, photographer, kind)
            total.update({name: int(value) for name, value in one.items()})
        print(f"{kind}:", "; ".join(f"{name} {value}" for name, value in total.items()), flush=True)


if __name__ == "__main__":
    main()
