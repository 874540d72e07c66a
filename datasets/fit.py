"""Fits the tracker's costs to staged evenings, and writes vision/tracker/costs.toml.

    python -m datasets.fit

Each evening is walked through by the tracker's own moves, told the truth, and each cost that they ask for is counted.
"""

import argparse
import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from datasets.landings import Evening, StagedDeal, stage
from scorekeeper.cards import DECK
from scorekeeper.games import KINDS
from vision.tracker import costs, seating
from vision.tracker.clues import NUMBERS, TWINS, Clues, misread_row
from vision.tracker.costs import INCIDENTS, PARTS, PLAYS, TAKEN_BACK, Costs, Rows
from vision.tracker.course import Truth
from vision.tracker.moves import Moves
from vision.tracker.records import Gap, Landing
from vision.tracker.said import Said

FILE = Path(costs.__file__).with_suffix(".toml")
EVENINGS = 900  # their seeds count from 0
BORROWED = 3  # counts that each row takes from its kin
# Real tables will do what no staged one does, so no measurement may rule a role out on its own.
UNFORESEEN = 0.03  # the share of a row that is spread evenly over its columns
RARER = {
    "misread": 0.0003,
    "next": 0.004,
    "ending": 0.002,
    "leader": 0.0004,
    "middle": 0.002,
    "order": 0.004,
    "card": 0.01,
    "way": 0.12,
    "laid": 0.1,
    "opening": 0.01,
    "trump": 0.004,
    "approach": 0.02,
}


class Counter(Costs):
    """Counts each cost that is asked for. Where several columns could have given what was seen, they share it."""

    def __init__(self, parts: Rows) -> None:
        super().__init__(parts)
        self.counts: dict[str, dict[str, list[float]]] = {
            name: defaultdict(([0.0] * len(part.columns)).copy) for name, part in PARTS.items()
        }

    def of(self, part: str, row: str, column: str) -> float:
        self.counts[part][row][PARTS[part].columns.index(column)] += 1
        return 0.0

    def mixed(self, part: str, row: str, weights: Sequence[float]) -> float:
        shares = [chance * weight for chance, weight in zip(self.chances(part, row), weights, strict=True)]
        for place, share in enumerate(shares):
            self.counts[part][row][place] += share / (sum(shares) or 1)
        return 0.0

    def rows(self) -> Rows:
        return {part: {row: _costs(part, row, rows) for row in sorted(rows)} for part, rows in self.counts.items()}


def _costs(part: str, row: str, counts: Mapping[str, Sequence[float]]) -> list[float]:
    """A row that was seldom met leans toward all those that refine the same name."""
    kin = 1 + np.sum([each for name, each in counts.items() if name.split(", ")[0] == row.split(", ")[0]], axis=0)
    own, even = counts[row] + BORROWED * kin / kin.sum(), RARER.get(part, UNFORESEEN)
    return [round(-math.log((1 - even) * count / own.sum() + even / len(own)), 2) + 0.0 for count in own]


def _misreads(counter: Counter, evening: Evening) -> None:
    for landing in (x for x in evening.records if isinstance(x, Landing) and evening.pieces[x.id].role in PLAYS):
        card, read = evening.pieces[landing.id].card, [card for card, _ in landing.cards]
        twin = DECK[TWINS[NUMBERS[card]]] in read
        counter.of("misread", misread_row(landing), PARTS["misread"].columns[0 if card in read else 1 if twin else 2])


def _walk(counter: Counter, evening: Evening) -> None:
    landings = [x for x in evening.records if isinstance(x, Landing)]
    gaps, pieces = [x for x in evening.records if isinstance(x, Gap)], [evening.pieces[x.id] for x in landings]
    clues = Clues(evening.deals[0].hand.terms.cards, counter).of(landings, gaps, {})
    moves: Moves | None = None
    account, deal, number, elsewhere = None, -1, 0, False
    for place, piece in enumerate(pieces):
        begins = piece.deal > deal and (piece.role not in INCIDENTS[1:] or not account)
        if begins:
            deal, number, staged = piece.deal, 0, evening.deals[min(piece.deal, len(evening.deals) - 1)]
            real, elsewhere = staged.hand.terms, piece.deal in evening.moved
            terms = replace(staged.start().terms, trump=real.trump, trumps=(real.trump,))
            out, old = real.players.index(real.out) if real.out else None, moves
            moves = Moves(terms, Said(), counter)
            if account and old and account.number:  # the ending is counted under the old deal's terms
                old.turn_to(clues, place, Truth(costs.UNEXPLAINED, new_deal=True))
                list(old.of(account))
            fresh = moves.start(account.layout if account else seating.even(moves.seats))
            account = fresh._replace(mates=account.mates, last=account.last) if account else fresh
        assert account and moves
        role = piece.role
        if piece.deal < deal or (account.number and role in costs.PRELIMINARIES) or (role == costs.LAID and not number):
            role = role if role in INCIDENTS else costs.ASIDE  # it overlaps the next phase
        leads = role in PLAYS and piece.number != number
        truth = Truth(role, 0, piece.leader, out, leads, leads and elsewhere)
        if role in PLAYS:
            seat = next(who for who, card in _hand(staged, piece.number) if card == piece.card)
            truth, number, elsewhere = truth._replace(seat=seat), piece.number, False
        moves.turn_to(clues, place, truth)
        if (moved := next(moves.of(account), None)) is None:
            return  # a gap has swallowed too much for the truth to be an account
        if role in PLAYS and role != TAKEN_BACK:
            for part, row, seen, ways in seating.cues(moved.layout, clues[place]):
                if own := ways[truth.seat]:
                    counter.mixed(part, row, seating.densities(seen, own))
        account = moved


def _hand(staged: StagedDeal, number: int) -> Iterator[tuple[int, object]]:
    return (play for trick in staged.hand.tricks[number - 1 :] for play in trick)


def kind_of(seed: int) -> str:
    """Every other evening is of Hearts."""
    others = [name for name, kind in KINDS.items() if kind.tricks and name not in ("hearts", "bridge")]
    return others[seed // 2 % len(others)] if seed % 2 else "hearts"


def fit(evenings: int = EVENINGS) -> Rows:
    """Mixed rows need a guess to start from, so smaller rounds come first."""
    rows: Rows = {"misread": dict.fromkeys(costs.BELIEF.bins, (0.0, 7.0, 7.0))}
    for count in (evenings // 16, evenings // 8, evenings):
        counter = Counter(rows)
        for seed in range(count):
            evening = stage(seed, kind_of(seed))
            _misreads(counter, evening)
            _walk(counter, evening)
        rows = counter.rows()
    return rows


def as_toml(rows: Rows) -> str:
    lines = ["# Written by `python -m datasets.fit`. Each figure is a cost: minus the natural log of a chance."]
    for name, part in PARTS.items():
        lines += ["", f"# {part.about}", f"# {' | '.join(part.columns)}", f"[{name}]"]
        lines += [f'"{row}" = {list(costs)}' for row, costs in rows[name].items()]
    return "\n".join(lines) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the tracker's costs to staged evenings.")
    parser.add_argument("--evenings", type=int, default=EVENINGS)
    parser.add_argument("--output", type=Path, default=FILE)
    options = parser.parse_args()
    options.output.write_text(as_toml(fit(options.evenings)), "utf-8")


if __name__ == "__main__":
    main()
