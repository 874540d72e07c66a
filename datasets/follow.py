"""Measures following on rendered deals, piped to it without encoding.

    python -m datasets.follow ../shared --deals 100 --seed 1000 [--game NAME] [--revoke] [--cuts N] [--cache DIR]

With a cache, the sightings are kept, so that another trial of the tracker takes seconds.
"""

import argparse
import math
import pickle
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path
from random import Random
from typing import Any

import cv2
import numpy as np

from companion.following import Follower
from companion.tracking import TrackedGame
from datasets.games import MOUNTS, Shoot
from datasets.games.shoot import mounts_for
from datasets.games.staging import Truth
from datasets.landings.evening import usual_seats
from scorekeeper import Card, Deal
from scorekeeper.games import KINDS
from scorekeeper.tricks.game import TrickGame
from scorekeeper.tricks.questions import doubts, is_sure, questions
from vision.reader import Reader
from vision.tracker.observing.watcher import Look, Watcher

SEATS = (4, 4, 4, 4, 4, 4, 2, 3, 3, 5, 5, 6, 7)
WAYS = ("cut out", "dropped", "covered")


def shoot_for(seed: int, shared: Path, revoke: bool, game: str = "hearts") -> Shoot:
    """Mounts, decks and styles take turns. Half the deals are for four, and one in five has `family` rules, if any."""
    rng, decks, kind = Random(-seed), sorted((shared / "photos" / "decks").iterdir()), KINDS[game]
    deck = decks[seed // 3 % len(decks)]
    rules = kind.rules.preset("family" if rng.random() < 0.2 and "family" in kind.rules.PRESETS else "standard")
    fewest, most = usual_seats(game)
    seats = rng.choice([count for count in SEATS if fewest <= count <= most])
    camera, textures = list(mounts_for(rules, seats).values())[seed % 3], shared / "art" / "textures"
    return Shoot(seed, camera, deck, textures, seats, revoke=revoke, rules=rules, club=seed % 2 == 1)


def watch(
    shoot: Shoot, reader: Reader, cache: Path | None = None, seconds: float = math.inf
) -> tuple[Truth, list[Look]]:
    """The cache is a pickle, so use only one that you made."""
    (truth,), frames = shoot.roll()
    file = cache and cache / f"{truth.dealt.called().kind}-{shoot.seed}-{shoot.revoke}.pickle"
    if file and file.exists():
        return truth, pickle.loads(file.read_bytes())
    frames = takewhile(lambda frame: frame.time < seconds, frames)
    looks = list(filter(None, map(Watcher(reader).update, frames)))
    if file:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(pickle.dumps(looks))
    return truth, looks


def without(looks: Sequence[Look], start: float, end: float, way: str) -> Iterator[Look]:
    """The looks at a video that has lost a stretch: with its time, as dropped frames, or behind something."""
    resumed = False
    for look in looks:
        if look.time < start:
            yield look
        elif look.time < end:
            if way == "covered":
                yield replace(look, box=(0, 0, *look.size), sightings=(), still=(), unread=None)
        else:
            # The picture jumps, so all of it is read: what is not found then has gone.
            box, by = look.box if resumed or not look.box else (0, 0, *look.size), (end - start) * (way == "cut out")
            resumed = resumed or bool(look.box)
            unread = look.unread and [replace(x, put_down=x.put_down and x.put_down - by) for x in look.unread]
            yield replace(look, time=look.time - by, box=box, still=[time - by for time in look.still], unread=unread)


@dataclass(frozen=True)
class Outcome:
    right: bool
    silently_wrong: bool  # some deal was sure, and its points were not the true ones
    sure: bool
    asked: int  # questions, besides who takes a claim
    accused: frozenset[str]  # at any moment
    revoker: str | None
    flagged: bool
    delays: Sequence[float]  # from each card's coming to rest to its showing in the game
    game: TrickGame


def follow(truth: Truth, looks: Sequence[Look], reader: Any = None) -> Outcome:
    """The only help given is the calls, and the answer to who takes a claim. `reader` is for second looks."""
    dealt, accused, shown, latest = truth.dealt, set[str](), dict[Card | None, float](), None
    tracked = TrackedGame(game := dealt.called())
    follower = Follower(reader, tracked.update)
    for look in looks:
        follower.take(look)
        if game.deal is not latest and (latest := game.deal):
            accused |= _revokers(latest, truth)
            for card in (play.card for play in latest.plays):
                if card in truth.rests and look.time >= truth.rests[card] - 0.3:
                    shown.setdefault(card, look.time - truth.rests[card])
    follower.finish()
    asked = [question for deal in game.deals for question in questions(deal)]
    for question in asked:
        if question.kind == "claim" and truth.claimer:
            claimed = truth.claimed_tricks and min(truth.claimed_tricks, game.find_deal(question.deal).tricks_left)
            game.claim(truth.claimer, question.deal, tricks=claimed)
            tracked.reconsider()
    final, points = {player for deal in game.deals for player in _revokers(deal, truth)}, truth.points()
    revoker = dealt.players[dealt.revoke[0]] if dealt.revoke else None
    return Outcome(
        right=game.totals == points and sum(deal.complete for deal in game.deals) == 1,
        silently_wrong=any(is_sure(deal) and deal.points != points for deal in game.deals),
        sure=bool(game.deals) and all(map(is_sure, game.deals)),
        asked=sum(question.kind != "claim" or not truth.claimer for question in asked),
        accused=frozenset(accused | final),
        revoker=revoker,
        flagged=revoker in final,
        delays=list(shown.values()),
        game=game,
    )


def _revokers(deal: Deal, truth: Truth) -> set[str]:
    """A card that is about to be taken back may really be a revoke while it lies there."""
    return {
        found.player
        for found in deal.infractions
        if found.player and found.kind == "revoke" and found.status != "corrected"
        if truth.taken_back.isdisjoint((each.trick, each.card) for each in found.candidates)
    }


def cut(truth: Truth, looks: Sequence[Look], rng: Random, reader: Reader | None = None) -> Outcome:
    """With a stretch of the play lost, of from half a second to a minute."""
    start = rng.uniform(min(truth.rests.values()) - 3, max(truth.rests.values()))
    return follow(truth, list(without(looks, start, start + 0.5 * 120 ** rng.random(), rng.choice(WAYS))), reader)


def summary(outcomes: Sequence[Outcome]) -> dict[str, object]:
    return {
        "deals": len(outcomes),
        "exactly the right points": sum(each.right for each in outcomes),
        "sure": sum(each.sure for each in outcomes),
        "sure and wrong": sum(each.silently_wrong for each in outcomes),
        "questions": sum(each.asked for each in outcomes),
        "deals where a legal play was ever flagged": sum(bool(each.accused - {each.revoker}) for each in outcomes),
        "revokes put in": sum(bool(each.revoker) for each in outcomes),
        "revokes flagged with the right player": sum(each.flagged for each in outcomes),
    }


def _timing(outcomes: Sequence[Outcome]) -> dict[str, object]:
    delays = [delay for each in outcomes for delay in each.delays] or [0]
    return {
        "ms from rest to showing, median": round(float(np.median(delays)) * 1000),
        "cards shown within 300 ms": f"{np.mean(np.array(delays) <= 0.3):.1%}",
    }


def _verdict(outcome: Outcome) -> str:
    """One line on a deal, which ends with whatever keeps it from being sure."""
    marks = ["right" if outcome.right else "WRONG", "sure" if outcome.sure else "not sure"]
    if outcome.accused - {outcome.revoker}:
        marks.append("ACCUSED")
    if outcome.revoker and not outcome.flagged:
        marks.append("unflagged")
    deals = outcome.game.deals
    still_open = [question.text for deal in deals for question in questions(deal)]
    still_open += [doubt for deal in deals for doubt in doubts(deal)]
    marks += [deal.known for deal in deals]
    verdict = ", ".join(marks) + "."
    return " ".join([verdict, *still_open])


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure following on rendered messy deals.")
    parser.add_argument("shared", type=Path, help="a folder with photos/decks and art/textures")
    parser.add_argument("--game", choices=[name for name, kind in KINDS.items() if kind.tricks], default="hearts")
    parser.add_argument("--deals", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0, help="the first")
    parser.add_argument("--revoke", action="store_true", help="put one in each deal")
    parser.add_argument("--cuts", type=int, default=0, help="follow each deal so many times more, with a stretch lost")
    parser.add_argument("--cache", type=Path)
    parser.add_argument("--threads", type=int)
    options = parser.parse_args()
    cv2.setNumThreads(options.threads or -1)
    reader, outcomes, cuts = Reader(threads=options.threads), [], []
    for seed in range(options.seed, options.seed + options.deals):
        shoot, rng = shoot_for(seed, options.shared, options.revoke, options.game), Random(seed)
        truth, looks = watch(shoot, reader, options.cache)
        outcomes.append(done := follow(truth, looks, reader))
        print(f"{seed} {list(MOUNTS)[seed % 3]}, {shoot.seats} seats: {_verdict(done)}", flush=True)
        for _ in range(options.cuts):
            cuts.append(lost := cut(truth, looks, rng, reader))
            if lost.silently_wrong or lost.accused - {lost.revoker}:
                print(f"{seed} with a stretch lost: {_verdict(lost)}", flush=True)
    print(*(f"{name}: {value}" for name, value in (summary(outcomes) | _timing(outcomes)).items()), sep="\n")
    if cuts:
        print(*(f"with a stretch lost, {name}: {value}" for name, value in summary(cuts).items()), sep="\n")


if __name__ == "__main__":
    main()
