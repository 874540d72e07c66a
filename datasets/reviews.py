"""Measures the photo review on rendered deals, and the count of a Phase 10 hand on rendered spreads.

python -m datasets.reviews ../shared seats row piles spreads
python -m datasets.reviews ../shared harmed --cache FOLDER
"""

import argparse
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from companion.review import review_shots
from datasets.follow import SEATS
from datasets.games.dealing import NAMES, Dealt, deal
from datasets.games.stills import Photographer, spread
from datasets.harms import KINDS, NAMINGS, Harmed, harmed
from datasets.photographed import Photographed, photographed
from datasets.positions import photographers
from scorekeeper import InputError, PhaseCard
from scorekeeper.cards import DECK
from vision.reader import Reader
from vision.review.shots import shot_of

HARMED_SETS = 4  # of each deal


def _first(dealt: Dealt, layout: str) -> str | None:
    """Who led first, which a row cannot show."""
    return dealt.players[dealt.tricks[0][0][0]] if layout == "row" else None


def _planted(dealt: Dealt) -> set[tuple[str, int]]:
    return {(dealt.players[dealt.revoke[0]], dealt.revoke[1])} if dealt.revoke else set()


def review_one(reader: Reader, photographer: Photographer, layout: str) -> dict[str, int]:
    """One deal in three has a revoke. The only help is who led first, which a row cannot show."""
    rng = photographer.rng
    dealt = deal(rng, NAMES[: rng.choice(SEATS)], revoke=rng.random() < 1 / 3)
    pictures = (photographer.shoot(lying) for lying in photographer.arrange(dealt, layout))
    shots = [shot_of(reader, Path(f"{number}.jpg"), picture) for number, picture in enumerate(pictures)]
    try:
        report = review_shots(shots, dealt.players, dealt.rules, layout, _first(dealt, layout)).report()
    except InputError:
        return {"deals": 1, "refused": 1}
    right = report["totals"] == dealt.game().totals
    found = {(x["player"], x["trick"]) for x in report["deals"][0]["infractions"] if x["kind"] == "revoke"}
    planted = set() if layout == "piles" else _planted(dealt)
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


def _charges(report: dict[str, Any], dealt: Dealt) -> tuple[int, int]:
    """How many findings, of any kind, are true, and how many false. A card stands for its trick."""
    true = {(x.kind, x.player, x.card and str(x.card)) for x in dealt.game().deals[0].infractions}
    found = {(x["kind"], x["player"], x["card"]) for x in report["deals"][0]["infractions"]}
    return len(found & true), len(found - true)


def review_harmed(taken: Photographed, photos: Sequence[Harmed]) -> dict[str, int]:
    """Review a set, and answer its first question truthfully. An answer of the points is right by its nature."""
    dealt, totals = taken.dealt, taken.dealt.game().totals
    first = _first(dealt, taken.layout)
    review = partial(review_shots, players=dealt.players, rules=dealt.rules, layout=taken.layout, first=first)
    shots = [photo.shot for photo in photos]
    try:
        made = review(shots)
    except InputError:
        return {"reviews": 1, "refused": 1}
    reports = [made.report()]
    asked: dict[str, Any] = reports[0]["questions"][0] if reports[0]["questions"] else {"kind": None}
    if asked["kind"] == "order":
        in_order = [photo.shot for photo in sorted(photos, key=lambda photo: photo.place)]
        reports.append(review(in_order, order_confirmed=True).report())
    elif asked["kind"] == "bottom":
        reports.append(review(shots, bottom=dealt.players[0]).report())
    elif asked["kind"] == "card":
        trick = made.game.deals[0].tricks[asked["trick"] - 1]
        turn = next(turn for turn in trick.turns if f" {turn.player} play " in asked["question"])
        made.game.correct(turn.id, dict(dealt.tricks[trick.number - 1])[dealt.players.index(turn.player)])
        reports.append(made.report())
    right, sure = reports[0]["totals"] == totals, reports[0]["deals"][0]["sure"]
    return {
        "reviews": 1,
        "sure": sure,
        "right at once": right,
        "right with one answer": asked["kind"] == "points" or reports[-1]["totals"] == totals,
        "asked the points": asked["kind"] == "points",
        "sure and wrong": any(each["deals"][0]["sure"] and each["totals"] != totals for each in reports),
        "accuse falsely": any(_charges(each, dealt)[1] for each in reports),
        "revokes put in": bool(dealt.revoke),
        "found at once": _charges(reports[0], dealt)[0] > 0,
        "found with one answer": _charges(reports[-1], dealt)[0] > 0,
    }


def harmed_sets(taken: Photographed, seed: int) -> Iterator[tuple[str, list[Harmed]]]:
    """A deal's photographs as they are, and then harmed. The harms and the namings take turns."""
    yield "unharmed", [Harmed(shot, place) for place, shot in enumerate(taken.shots)]
    for number in range(seed * HARMED_SETS, (seed + 1) * HARMED_SETS):
        rng = Random(number)
        kind = KINDS[number % len(KINDS)]
        yield kind, harmed(taken, kind, rng.choice(NAMINGS), rng)


def measure_harmed(reader: Reader, shared: Path, seeds: range, cache: Path) -> dict[str, Counter[str]]:
    totals = defaultdict[str, Counter[str]](Counter)
    for seed in seeds:
        taken = photographed(reader, shared, seed, cache)
        for kind, photos in harmed_sets(taken, seed):
            outcome = {name: int(value) for name, value in review_harmed(taken, photos).items()}
            totals[kind].update(outcome)
            if kind != "unharmed":
                totals["all harmed"].update(outcome)
    return totals


def count_one(reader: Reader, photographer: Photographer) -> dict[str, int]:
    """One to ten cards from two decks. Half the hands of two or more are made to hold a card twice."""
    rng = photographer.rng
    hand = rng.sample(DECK * 2, rng.randint(1, 10))
    if len(hand) > 1 and rng.random() < 0.5 and hand.count(hand[0]) == 1:
        hand[-1] = hand[0]
    if rng.random() < 0.5:
        hand.sort(key=lambda card: card.rank)
    else:
        hand = rng.sample(hand, len(hand))
    seen = reader.read(photographer.shoot(spread(hand, rng)))
    total, true = (sum(PhaseCard.of(card).cost for card in cards) for cards in ([s.card for s in seen], hand))
    return {"hands": 1, "with a repeat": len(set(hand)) < len(hand), "exact totals": total == true}


def _show(kind: str, total: Counter[str]) -> None:
    print(f"{kind}:", "; ".join(f"{name} {value}" for name, value in total.items()), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the photo review and the Phase 10 count.")
    parser.add_argument("shared", type=Path, help="a folder with photos/decks and art/textures")
    parser.add_argument("kinds", nargs="+", choices=("seats", "row", "piles", "harmed", "spreads"))
    parser.add_argument("--count", type=int, default=50)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--cache", type=Path, help="a folder that keeps what was read, for the next run of `harmed`")
    options = parser.parse_args()
    reader = Reader()
    for kind in options.kinds:
        if kind == "harmed":
            seeds = range(options.seed, options.seed + options.count)
            with tempfile.TemporaryDirectory() as scratch:
                totals = measure_harmed(reader, options.shared, seeds, options.cache or Path(scratch))
            for harm in ("unharmed", *KINDS, "all harmed"):
                _show(harm, totals[harm])
            continue
        total = Counter[str]()
        for photographer in photographers(options.shared, options.seed, options.count):
            one = count_one(reader, photographer) if kind == "spreads" else review_one(reader, photographer, kind)
            total.update({name: int(value) for name, value in one.items()})
        _show(kind, total)


if __name__ == "__main__":
    main()
