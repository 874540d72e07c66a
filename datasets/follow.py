"""Measures the tracker on rendered deals, piped to it without encoding.

    python -m datasets.follow ../shared --deals 60 --seed 1000 [--revoke] [--cache DIR]

With a cache, the sightings are kept, so that another trial of the tracker takes seconds.
"""

import argparse
import pickle
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import cv2
import numpy as np

from companion.scribe import Scribe
from datasets.games import MOUNTS, Shoot
from datasets.games.staging import Truth
from scorekeeper import Card, Deal, Hearts, Rules
from scorekeeper.tricks.questions import questions
from vision.reader import Reader
from vision.tracker.watcher import Look, Watcher

SEATS = (4, 4, 4, 4, 4, 4, 2, 3, 3, 5, 5, 6, 7)


def shoot_for(seed: int, shared: Path, revoke: bool) -> Shoot:
    """Mounts and decks take turns. Half the deals are for four, and one in five has `family` rules."""
    rng, decks = Random(-seed), sorted((shared / "photos" / "decks").iterdir())
    camera, deck = list(MOUNTS.values())[seed % 3], decks[seed // 3 % len(decks)]
    rules = Rules.preset("family" if rng.random() < 0.2 else "standard")
    return Shoot(seed, camera, deck, shared / "art" / "textures", rng.choice(SEATS), revoke=revoke, rules=rules)


def watch(shoot: Shoot, reader: Reader, cache: Path | None = None) -> tuple[Truth, list[Look]]:
    """The cache is a pickle, so use only one that you made."""
    file = cache and cache / f"{shoot.seed}-{shoot.revoke}.pickle"
    (truth,), frames = shoot.roll()
    if file and file.exists():
        return truth, pickle.loads(file.read_bytes())
    looks = list(filter(None, map(Watcher(reader).update, frames)))
    if file:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(pickle.dumps(looks))
    return truth, looks


@dataclass(frozen=True)
class Outcome:
    seed: int
    right: bool
    asked: int  # questions, besides who takes a claim
    accused: frozenset[str]  # at any moment
    revoker: str | None
    flagged: bool
    delays: Sequence[float]  # from each card's coming to rest to its showing in the game
    game: Hearts


def follow(truth: Truth, looks: Sequence[Look], seed: int = 0) -> Outcome:
    """The only help given is the answer to who takes a claim."""
    dealt = truth.dealt
    game, accused = Hearts(dealt.players, dealt.rules), set[str]()
    scribe, shown, latest = Scribe(game), dict[Card | None, float](), None
    for look in looks:
        scribe.update(look)
        if game.deal is not latest and (latest := game.deal):
            accused |= _revokers(latest, truth)
            for card in (play.card for play in latest.plays):
                if card in truth.rests and look.time >= truth.rests[card] - 0.3:
                    shown.setdefault(card, look.time - truth.rests[card])
    scribe.finish()
    asked = [question for deal in game.deals for question in questions(deal)]
    for question in asked:
        if question.kind == "claim" and truth.claimer:
            game.claim(truth.claimer, question.deal)
    final = {player for deal in game.deals for player in _revokers(deal, truth)}
    revoker = dealt.players[dealt.revoke[0]] if dealt.revoke else None
    right = game.totals == truth.points() and sum(deal.complete for deal in game.deals) == 1
    others = sum(question.kind != "claim" or not truth.claimer for question in asked)
    return Outcome(
        seed, right, others, frozenset(accused | final), revoker, revoker in final, list(shown.values()), game
    )


def _revokers(deal: Deal, truth: Truth) -> set[str]:
    """A card that is about to be taken back may really be a revoke while it lies there."""
    return {
        found.player
        for found in deal.infractions
        if found.player and found.kind == "revoke" and found.status != "corrected"
        if truth.taken_back.isdisjoint((each.trick, each.card) for each in found.candidates)
    }


def summary(outcomes: Sequence[Outcome]) -> dict[str, object]:
    delays = [delay for each in outcomes for delay in each.delays] or [np.nan]
    return {
        "deals": len(outcomes),
        "exactly the right points": sum(each.right for each in outcomes),
        "wrong with no question": sum(not each.right and not each.asked for each in outcomes),
        "questions": sum(each.asked for each in outcomes),
        "deals where a legal play was ever flagged": sum(bool(each.accused - {each.revoker}) for each in outcomes),
        "revokes put in": sum(bool(each.revoker) for each in outcomes),
        "revokes flagged with the right player": sum(each.flagged for each in outcomes),
        "ms from rest to showing, median": round(float(np.median(delays)) * 1000),
        "cards shown within 300 ms": f"{np.mean(np.array(delays) <= 0.3):.1%}",
    }


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the tracker on rendered messy deals.")
    parser.add_argument("shared", type=Path, help="a folder with photos/decks and art/textures")
    parser.add_argument("--deals", type=int, default=60)
    parser.add_argument("--seed", type=int, default=0, help="the first")
    parser.add_argument("--revoke", action="store_true", help="put one in each deal")
    parser.add_argument("--cache", type=Path)
    parser.add_argument("--threads", type=int)
    options = parser.parse_args()
    cv2.setNumThreads(options.threads or -1)
    reader, outcomes = Reader(threads=options.threads), []
    for seed in range(options.seed, options.seed + options.deals):
        shoot = shoot_for(seed, options.shared, options.revoke)
        outcomes.append(done := follow(*watch(shoot, reader, options.cache), seed))
        known = "; ".join(deal.known for deal in done.game.deals)
        verdict = "right" if done.right else "WRONG"
        print(
            f"{seed} {list(MOUNTS)[seed % 3]}, {shoot.seats} seats: {verdict}, {done.asked} asked, {known}", flush=True
        )
    print(*(f"{name}: {value}" for name, value in summary(outcomes).items()), sep="\n")


if __name__ == "__main__":
    main()
