"""Measures the tracker on staged landings, with seeds and habits that the costs were not fitted to.

    python -m datasets.staged --deals 2000 [--game euchre] [--set OPTION=VALUE] [--players 3] [--live]

The only help given is the calls, after the play, and the answer to who takes a claim.
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count

from datasets.landings import Evening, StagedDeal, stage
from scorekeeper import Card, Deal, InputError, Play
from scorekeeper.games import KINDS
from scorekeeper.options import assignment
from scorekeeper.tricks.questions import doubts, questions
from scorekeeper.tricks.records import Watch
from vision.tracker.costs import TAKEN_BACK
from vision.tracker.deals import Tracker
from vision.tracker.explain import sentences
from vision.tracker.facts import Added, Fact, Led, Named, NoPlay, PlayedBy, TakenBack
from vision.tracker.records import Gap, Record
from vision.tracker.result import Layout, Result

FIRST_SEED = 100_000


@dataclass(frozen=True)
class Outcome:
    seed: int
    number: int
    right: bool
    sure: bool
    why: tuple[str, ...] = ()  # the questions and doubts
    falsely_accused: bool = False
    provable: bool = False  # whether there was a revoke that the cards played prove
    flagged: bool = False
    misdeal: bool = False


def entered(
    staged: StagedDeal,
    plays: Sequence[Play],
    out: str | None,
    thrown_in: bool,
    closed: bool = True,
    open_hand: tuple[str, tuple[Card, ...]] | None = None,
) -> Deal:
    """A deal with these plays, and the calls that were really made."""
    game, real = staged.start(), staged.hand.terms
    id = game.begin_deal().id
    game.mark(id, watch=Watch(), absent=out)
    if not game.terms.trump_known:
        game.set_trump(real.trump, id)
    game.set_plays(plays, id)
    if open_hand:
        game.show_hand(*open_hand, id)
    try:
        if thrown_in:
            game.claim(staged.claimer, id, tricks=staged.claimed_tricks)
    except InputError:
        pass  # it stays unfinished
    if closed:
        game.end_deal()
    return game.find_deal(id)


def _revokes(deal: Deal, staged: StagedDeal) -> set[str]:
    """A card that is about to be taken back may really be a revoke while it lies there."""
    found = (x for x in deal.infractions if x.player and x.kind == "revoke" and x.status != "corrected")
    return {
        x.player or ""
        for x in found
        if all(
            each.card not in staged.taken_back
            or each.card in [card for trick in staged.hand.tricks[each.trick - 1 : each.trick] for _, card in trick]
            for each in x.candidates
        )
    }


def _score(deal: Deal) -> object:
    return deal.complete, deal.terms.out, deal.points if deal.terms.values else dict(deal.taken)


def judge(evening: Evening, number: int, result: Result) -> Outcome:
    staged = evening.deals[number]
    real, cheat = staged.hand.terms, staged.hand.revoke
    thrown_in = staged.tricks < real.each and not staged.misdeal
    truth = entered(staged, staged.plays(), real.out, thrown_in, open_hand=staged.open_hand)
    deal = entered(staged, [play for _, play in result.plays], result.out, result.thrown_in, open_hand=result.open_hand)
    unknowable = {question.text for question in questions(truth)}  # as who took a kitty that a claim left unseen
    asked = [x.text for x in questions(deal) if x.kind in ("card", "points") and x.text not in unknowable]
    why = (*sentences(result.doubts), *doubts(deal), *asked)
    right = _score(deal) == _score(truth) and real.trump in result.trumps
    revoker, accused = {real.players[cheat[0]]} if cheat else set(), _revokes(deal, staged)
    provable, flagged = bool(_revokes(truth, staged)), bool(accused & revoker)
    sure = deal.complete and not why
    return Outcome(evening.seed, number, right, sure, why, bool(accused - revoker), provable, flagged, staged.misdeal)


def as_of(records: Sequence[Record], now: float) -> list[Record]:
    """The records as they stood at a moment."""
    return [
        (replace(x, left=None) if x.left is not None and x.left > now - 0.2 and getattr(x, "rested", True) else x)
        if not isinstance(x, Gap)
        else (replace(x, end=None) if x.end is not None and x.end > now else x)
        for x in records
        if x.time <= now
    ]


def _whose(evening: Evening, result: Result) -> int | None:
    """The deal that most of a result's plays are from."""
    pieces = [evening.pieces[key] for key, _ in result.plays if isinstance(key, int)]
    deals = Counter(piece.deal for piece in pieces if piece.number)
    return deals.most_common(1)[0][0] if deals else None


def follow(evening: Evening, live: bool = False) -> Iterator[Outcome]:
    """With `live`, the tracker reads after every landing, and an accusation at any moment counts."""
    records, layout, number, tracker, now = evening.records, Layout(), 0, Tracker(), 0.0
    times = sorted({x.time + wait for x in records for wait in (0.1, 1.2)}) if live else []
    while records and number < len(evening.deals):
        staged, wronged, shown = evening.deals[number], False, None
        terms, cheat = staged.start().terms, staged.hand.revoke
        for now in (time for time in times if time >= now):
            result = tracker.read(as_of(records, now), (), terms, now, layout)
            if result.ends is not None:
                break
            if shown != (shown := [play for _, play in result.plays]) and _whose(evening, result) in (number, None):
                accused = _revokes(
                    entered(staged, shown, result.out, False, closed=False, open_hand=result.open_hand), staged
                )
                wronged |= bool(accused - {terms.players[cheat[0]] if cheat else ""})
        else:
            result = tracker.read(records, (), terms, evening.end, layout, final=True)
        records = [x for x in records if result.ends is not None and x.time > result.ends]
        layout, whose = result.layout, _whose(evening, result)
        if whose is None or whose < number:  # a deal that never was, or the rest of one that was split
            if result.plays:
                yield replace(judge(evening, number, result), right=False, provable=False, misdeal=True)
            continue
        for lost in range(number, whose):
            yield Outcome(evening.seed, lost, False, False, ("It was not seen.",), misdeal=evening.deals[lost].misdeal)
        outcome = judge(evening, whose, result)
        yield replace(outcome, falsely_accused=outcome.falsely_accused or wronged)
        number = whose + 1
    for lost in range(number, len(evening.deals)):
        yield Outcome(evening.seed, lost, False, False, ("It was not seen.",), misdeal=evening.deals[lost].misdeal)


def answers(evening: Evening, number: int, result: Result) -> list[Fact]:
    """What a person who knows the truth says to each thing that the tracker asks, or tells them to check."""
    staged, facts = evening.deals[number], list[Fact]()
    players, tricks = staged.hand.terms.players, staged.hand.tricks
    deal = entered(staged, [play for _, play in result.plays], result.out, result.thrown_in)
    keys = {play.id: key for play, (key, _) in zip(deal.plays, result.plays, strict=True)}
    for key in (keys[question.play] for question in questions(deal) if question.play):
        if isinstance(key, tuple):
            facts += [Added(key[0], players[key[1]], card) for seat, card in tricks[key[0] - 1] if seat == key[1]]
        elif (piece := evening.pieces[key]).number:
            seat = next(seat for trick in tricks for seat, card in trick if card == piece.card)
            facts += [Named(key, piece.card), PlayedBy(key, players[seat]), TakenBack(key, piece.role == TAKEN_BACK)]
        else:
            facts.append(NoPlay(key))
    told = " ".join(doubts(deal) + list(sentences(result.doubts)))
    unseen = [key for key, _ in result.plays if isinstance(key, tuple) and "Fill " in told]
    facts += [Added(n, players[seat], card) for n, who in unseen for seat, card in tricks[n - 1] if seat == who]
    checked = [1] * ("Say who led" in told) + [int(n) for n in re.findall(r"how trick (\d+) went", told)]
    return facts + [Led(players[tricks[n - 1][0][0]], n) for n in checked]


def answered(evening: Evening) -> Iterator[Outcome]:
    """The first deal with no help, and again after each round of truthful answers until nothing is asked."""
    tracker, facts, terms = Tracker(), list[Fact](), evening.deals[0].start().terms
    while True:
        result = tracker.read(evening.records, facts, terms, evening.end, final=True)
        yield judge(evening, 0, result)
        if not (more := [fact for fact in answers(evening, 0, result) if fact not in facts]):
            return
        facts += more


def measure(
    deals: int,
    game: str = "hearts",
    seed: int = FIRST_SEED,
    live: bool = False,
    options: Mapping[str, str] | None = None,
    players: int | None = None,
) -> Iterator[Outcome]:
    """Misdeals, and deals that the tracker made up, are extra to the number asked for."""
    for each in count(seed):
        for outcome in follow(stage(each, game, held_out=True, options=options, players=players), live):
            yield outcome
            if not (deals := deals - (not outcome.misdeal)):
                return


def summary(outcomes: Sequence[Outcome]) -> dict[str, int]:
    real = [each for each in outcomes if not each.misdeal]
    return {
        "deals": len(real),
        "right": sum(each.right for each in real),
        "sure": sum(each.sure for each in real),
        "sure and wrong": sum(each.sure and not each.right for each in outcomes),
        "with a false accusation": sum(each.falsely_accused for each in outcomes),
        "provable revokes": sum(each.provable for each in real),
        "of them flagged": sum(each.provable and each.flagged for each in real),
        "misdeals and fragments besides": len(outcomes) - len(real),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the tracker on staged landings.")
    parser.add_argument("--deals", type=int, default=2000)
    parser.add_argument("--game", choices=[name for name, kind in KINDS.items() if kind.tricks], default="hearts")
    parser.add_argument("--set", type=assignment, action="append", default=[], metavar="OPTION=VALUE")
    parser.add_argument("--players", type=int, help="at every table; else their number is drawn")
    parser.add_argument("--seed", type=int, default=FIRST_SEED, help="of the first evening")
    parser.add_argument("--live", action="store_true", help="read after every landing, which is far slower")
    options, outcomes = parser.parse_args(), []
    for each in measure(options.deals, options.game, options.seed, options.live, dict(options.set), options.players):
        outcomes.append(each)
        faults = {"WRONG": not each.right, "ACCUSED": each.falsely_accused, "unflagged": each.provable > each.flagged}
        if (any(faults.values()) or not each.sure) and not (each.misdeal and not each.sure):
            marks = [name for name, found in faults.items() if found]
            print(f"{each.seed}/{each.number}", "sure" if each.sure else "unsure", *marks, *each.why[:2], flush=True)
    print(*(f"{name}: {value}" for name, value in summary(outcomes).items()), sep="\n")


if __name__ == "__main__":
    main()
