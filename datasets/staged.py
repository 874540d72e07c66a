"""Measures the tracker on staged records, with seeds and habits that the costs were not fitted to.

    python -m datasets.staged --deals 2000 [--game euchre] [--set OPTION=VALUE] [--players 3] [--stage frozen] [--live]
    python -m datasets.staged --why 100009/1

The only help given is the calls, after the play, and the answer to who takes a claim.
"""

import argparse
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count, pairwise
from random import Random

from datasets.judging import Outcome, answers, best_answer, entered, judge, revokers, true_revoker
from datasets.landings import Evening, Habits, stage
from datasets.landings.evening import NAMES
from scorekeeper.games import KINDS
from scorekeeper.options import assignment
from vision.tracker import explain
from vision.tracker.constraints import Constraint
from vision.tracker.deals import Tracker
from vision.tracker.records import Gap, Landing, Record
from vision.tracker.result import Layout, Result

FIRST_SEED = 100_000
STAGES = ("full", "frozen", "unfamiliar")
CHANCES = (0.0, 0.5, 0.8, 0.95, 0.99, 0.999, 1.0)  # the edges of the reliability table's rows
NOTICED_AFTER = 0.2  # seconds, that a card has gone


def unfamiliar(seed: int) -> Habits:
    """Return a table and a camera beyond any that the costs were fitted to: hastier, sloppier and poorer."""
    rng = Random(f"{seed} unfamiliar")
    usual = Habits.drawn(rng, held_out=True).with_later_habits(rng)
    return replace(
        usual,
        pace=0.7 * usual.pace,
        scatter=1.5 * usual.scatter,
        at_once=2 * usual.at_once,
        out_of_turn=2 * usual.out_of_turn,
        rests=2 * usual.rests,
        obliging=2 * usual.obliging,
        poor=2 * usual.poor,
        hidden=2 * usual.hidden,
        phantoms=2 * usual.phantoms,
        no_arm=1.5 * usual.no_arm,
        arm_error=1.5 * usual.arm_error,
        false_outlines=2 * usual.false_outlines,
        wrong_way=2 * usual.wrong_way,
    )


def evening_of(
    seed: int, game: str, which: str, options: Mapping[str, str] | None = None, players: int | None = None
) -> Evening:
    """`which` is one of STAGES."""
    habits = unfamiliar(seed) if which == "unfamiliar" else None
    return stage(seed, game, habits=habits, held_out=True, options=options, players=players, frozen=which == "frozen")


def as_of(records: Sequence[Record], now: float) -> list[Record]:
    """Return the records as they stood at a moment."""
    found: list[Record] = []
    for record in (each for each in records if each.time <= now):
        if isinstance(record, Gap):
            found.append(replace(record, end=None) if record.end is not None and record.end > now else record)
            continue
        glimpsed = isinstance(record, Landing) and not record.rested
        still_there = record.left is not None and record.left > now - NOTICED_AFTER and not glimpsed
        found.append(replace(record, left=None) if still_there else record)
    return found


def _whose(evening: Evening, result: Result) -> int | None:
    """The deal that most of a result's plays are from."""
    pieces = [evening.pieces[key] for key, _ in result.plays if isinstance(key, int)]
    deals = Counter(piece.deal for piece in pieces if piece.number)
    return deals.most_common(1)[0][0] if deals else None


def _not_seen(evening: Evening, numbers: Iterable[int]) -> Iterator[Outcome]:
    for number in numbers:
        yield Outcome(evening.seed, number, False, False, ("It was not seen.",), misdeal=evening.deals[number].misdeal)


def _watched(
    tracker: Tracker, evening: Evening, number: int, records: Sequence[Record], layout: Layout, times: list[float]
) -> tuple[Result, bool]:
    """Read at each of these times until the deal ends, and use them up. Returns too whether anyone was wronged."""
    staged, wronged, shown = evening.deals[number], False, None
    terms = staged.start().terms
    while times:
        result = tracker.read(as_of(records, times[0]), (), terms, times[0], layout)
        if result.ends is not None:
            return result, wronged
        if result.plays != shown and _whose(evening, result) in (number, None):
            wronged |= bool(revokers(entered(staged, result, closed=False), staged) - true_revoker(staged))
        shown = result.plays
        del times[0]
    return tracker.read(records, (), terms, evening.end, layout, final=True), wronged


def follow(evening: Evening, live: bool = False) -> Iterator[Outcome]:
    """With `live`, the tracker reads after every landing, and an accusation at any moment counts."""
    records, layout, number, tracker = evening.records, Layout(), 0, Tracker()
    times = sorted({record.time + wait for record in records for wait in (0.1, 1.2)}) if live else []
    while records and number < len(evening.deals):
        result, wronged = _watched(tracker, evening, number, records, layout, times)
        whose = _whose(evening, result)
        if whose is not None and whose >= number:
            yield from _not_seen(evening, range(number, whose))
            if evening.deals[whose].start().terms.each < evening.deals[number].start().terms.each:
                number = whose  # it was read with the hand of the deal that was not seen, which had more cards
                continue
            outcome = judge(evening, whose, result)
            when_answered: bool | None = outcome.right
            if not (outcome.sure or outcome.misdeal):
                when_answered = None if not outcome.right else True
                if answer := best_answer(evening, whose, result):
                    terms = evening.deals[whose].start().terms
                    again = tracker.read(records, answer, terms, evening.end, layout, final=True)
                    when_answered = judge(evening, whose, again).right
            yield replace(
                outcome, falsely_accused=outcome.falsely_accused or wronged, right_when_answered=when_answered
            )
            number = whose + 1
        elif result.plays:  # a deal that never was, or the rest of one that was split
            yield replace(judge(evening, number, result), right=False, provable=False, misdeal=True)
        records = [record for record in records if result.ends is not None and record.time > result.ends]
        layout = result.layout
    yield from _not_seen(evening, range(number, len(evening.deals)))


def answered(evening: Evening) -> Iterator[Outcome]:
    """The first deal with no help, and again after each round of truthful answers until nothing is asked."""
    tracker, terms = Tracker(), evening.deals[0].start().terms
    said: list[Constraint] = []
    while True:
        result = tracker.read(evening.records, said, terms, evening.end, final=True)
        yield judge(evening, 0, result)
        more = [each for each in answers(evening, 0, result) if each not in said]
        if not more:
            return
        said += more


def measure(
    deals: int,
    game: str = "hearts",
    seed: int = FIRST_SEED,
    live: bool = False,
    options: Mapping[str, str] | None = None,
    players: int | None = None,
    which: str = "full",
) -> Iterator[Outcome]:
    """Misdeals, and deals that the tracker made up, are extra to the number asked for."""
    for each in count(seed):
        for outcome in follow(evening_of(each, game, which, options, players), live):
            yield outcome
            if not outcome.misdeal:
                deals -= 1
            if not deals:
                return


def summary(outcomes: Sequence[Outcome]) -> dict[str, int]:
    real = [each for each in outcomes if not each.misdeal]
    return {
        "deals": len(real),
        "right": sum(each.right for each in real),
        "sure": sum(each.sure for each in real),
        "sure and wrong": sum(each.sure and not each.right for each in outcomes),
        "with a false accusation": sum(each.falsely_accused for each in outcomes),
        "with a lesser fault falsely reported": sum(each.falsely_reported for each in outcomes),
        "provable revokes": sum(each.provable for each in real),
        "of them flagged": sum(each.provable and each.flagged for each in real),
        "right after the best question": sum(each.right_when_answered is True for each in real),
        "wrong, and asks for the points": sum(each.right_when_answered is None for each in real),
        "misdeals and fragments besides": len(outcomes) - len(real),
    }


def reliability(outcomes: Sequence[Outcome]) -> Iterator[str]:
    """For each range of `chance`, how many deals it says are wrong, and how many are."""
    scored = [each for each in outcomes if each.chance > 0]
    for low, high in pairwise(CHANCES):
        own = [each for each in scored if low < each.chance <= high]
        expected, wrong = sum(1 - each.chance for each in own), sum(not each.right for each in own)
        yield f"chance {low:g} to {high:g}: {len(own)} deals, {expected:.1f} expected wrong, {wrong} wrong"


def by_question(outcomes: Sequence[Outcome]) -> Iterator[str]:
    """For each kind of best question, how many deals ask it, and how many of those are wrong."""
    kinds: dict[str, list[Outcome]] = {}
    for each in outcomes:
        if not (each.sure or each.misdeal):
            question = each.result and each.result.question
            kinds.setdefault(type(question).__name__ if question else "the referee's own", []).append(each)
    for kind, own in sorted(kinds.items(), key=lambda pair: -len(pair[1])):
        expected, wrong = sum(1 - each.chance for each in own), sum(not each.right for each in own)
        yield f"{kind}: {len(own)} deals, {expected:.1f} expected wrong, {wrong} wrong"


def _line(outcome: Outcome) -> str | None:
    """One line on a deal that is not right and sure, or that accuses amiss."""
    faults = {
        "WRONG": not outcome.right,
        "ACCUSED": outcome.falsely_accused,
        "REPORTED": outcome.falsely_reported,
        "unflagged": outcome.provable and not outcome.flagged,
    }
    marks = [name for name, found in faults.items() if found]
    if (outcome.sure and not marks) or (outcome.misdeal and not (outcome.sure or outcome.falsely_accused)):
        return None
    verdict = "sure" if outcome.sure else "unsure"
    return " ".join([f"{outcome.seed}/{outcome.number}", verdict, f"{outcome.chance:.3f}", *marks, *outcome.why[:2]])


def why(evening: Evening, outcome: Outcome) -> Iterator[str]:
    """One deal's rival explanations, and the records around its question with the truth of each."""
    yield " ".join(["It is right." if outcome.right else "It is wrong.", *outcome.why])
    if outcome.result:
        yield from explain.why(outcome.result)
        for id, line in explain.around_the_question(outcome.result, evening.records).items():
            piece = evening.pieces[id]
            whose = "" if piece.hand is None else f", from {NAMES[piece.hand]}"
            yield f"{line}. Really {piece.card.symbol}: {piece.role}{whose}."


def _seed_and_deal(text: str) -> tuple[int, int]:
    seed, number = text.split("/")
    return int(seed), int(number)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the tracker on staged records.")
    parser.add_argument("--deals", type=int, default=2000)
    parser.add_argument("--game", choices=[name for name, kind in KINDS.items() if kind.tricks], default="hearts")
    parser.add_argument("--set", type=assignment, action="append", default=[], metavar="OPTION=VALUE")
    parser.add_argument("--players", type=int, help="at every table; else their number is drawn")
    parser.add_argument("--seed", type=int, default=FIRST_SEED, help="of the first evening")
    parser.add_argument(
        "--stage",
        choices=STAGES,
        default="full",
        help="frozen has only landings, and never changes; unfamiliar is harsher than any table of the fit",
    )
    parser.add_argument("--live", action="store_true", help="read after every landing, which is far slower")
    parser.add_argument(
        "--why",
        type=_seed_and_deal,
        metavar="SEED/DEAL",
        help="show one deal's rivals; give the same --game, --stage, --set and --players",
    )
    given = parser.parse_args()
    if given.why:
        seed, number = given.why
        evening = evening_of(seed, given.game, given.stage, dict(given.set), given.players)
        for outcome in follow(evening):
            if outcome.number == number:
                print(*why(evening, outcome), sep="\n")
        return
    outcomes = []
    for outcome in measure(
        given.deals, given.game, given.seed, given.live, dict(given.set), given.players, given.stage
    ):
        if line := _line(outcome):
            print(line, flush=True)
        outcomes.append(replace(outcome, result=outcome.result and Result(question=outcome.result.question)))
    print(*by_question(outcomes), *reliability(outcomes), sep="\n")
    print(*(f"{name}: {value}" for name, value in summary(outcomes).items()), sep="\n")


if __name__ == "__main__":
    main()
