"""Where an account has the deal: whose turn it is, how near its end, and what it would cost to stop there."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.cards import ALL_CARDS, DECK
from scorekeeper.tricks.terms import Terms
from vision.tracker.accounts import Account, around, earliest
from vision.tracker.clues import NUMBERS, UNKNOWN, Clue
from vision.tracker.costs import HANDS, LAID, TAKEN_BACK, Costs
from vision.tracker.order import SIGHT, Turns
from vision.tracker.said import Said

NEAR_THE_END = 4  # tricks left
SETTLED = "settled"


class Truth(NamedTuple):
    """What a landing really was. Given one, only the move that agrees is made, which is how costs are fitted."""

    role: str
    seat: int = 0
    leader: int = 0
    out: int | None = None
    leads: bool = False  # it is the first card seen of its trick
    elsewhere: bool = False  # the middle of play has moved
    new_deal: bool = False


def _openings(terms: Terms) -> dict[int, float]:
    """The cards that the rules may name as the first lead, each with the chance that it is the lowest dealt."""
    chances, all_undealt = {}, 1.0
    for lower, card in enumerate(terms.openings[: terms.unplayed + 1]):
        undealt = (terms.unplayed - lower) / (len(terms.cards) - lower)
        chances[NUMBERS[card]], all_undealt = all_undealt * (1 - undealt), all_undealt * undealt
    return chances


class Course:
    def __init__(self, terms: Terms, said: Said, costs: Costs) -> None:
        self.terms, self.said, self.costs, self.seats = terms, said, costs, len(terms.players)
        self.candidates = terms.candidates()
        self.clues: Sequence[Clue] = ()
        self.truth: Truth | None = None
        self.openings = _openings(terms)
        self._settled: dict[tuple[int, int], bool] = {}

    def turns(self, account: Account) -> Turns:
        if account.shut or not account.number:
            return Turns((), account.reached)
        filled = [step.seat for step in account.trick if step.role != TAKEN_BACK]
        changing = len(filled) < len(account.trick) and any(step.seat not in filled for step in account.trick)
        if self.said.added and not account.ended:
            filled += [seat for number, seat in self.said.added if number == account.number]
        seats = around(self.seats, account.leader, account.out)
        missing = tuple([turn for turn, seat in enumerate(seats) if seat not in filled])
        if not missing or missing[0] >= account.reached:
            return Turns(missing, account.reached)
        passed = tuple([(seats.index(step.seat), self.clues[step.place].time) for step in account.trick])
        return Turns(missing, account.reached, changing, passed)

    def state(self, account: Account, turns: Turns, now: float) -> str:
        if not account.number:
            return account.doing + ", turn-up due" * bool(self.terms.turn_up and account.turned is None)
        if account.doing == LAID:
            return LAID
        if turns.missing:
            return turns.state(now)
        if (left := self.terms.each - account.number) <= 0:
            return "played out"
        return SETTLED if self.settled(account) else "near the end" if 1 < left <= NEAR_THE_END else "trick lying"

    def settled(self, account: Account) -> bool:
        """Whether the tricks so far settle the score, going by how their cards were read."""
        if (known := self._settled.get(key := (account.story, account.cards))) is None:
            read = {x.seat: self.clues[x.place].reading.card for x in account.trick if x.role != TAKEN_BACK}
            seats, terms = around(self.seats, account.leader, account.out), self.candidates[account.trumps.index(0.0)]
            last = seats[terms.taker([ALL_CARDS[n] if (n := read.get(x, UNKNOWN)) != UNKNOWN else None for x in seats])]
            taken = {card for number, card in enumerate(ALL_CARDS) if account.cards >> number + 1 & 1}
            known = self._settled[key] = terms.may_throw_in(
                [terms.players[x] for x in (*account.leaders[1:], last)], taken
            )
        return known

    def progress(self, account: Account, missing: int) -> str:
        if account.doing == LAID:
            return "laid down" if account.laid > 1 else "one laid down"
        if missing > 1:
            return "in a trick"
        if account.number >= self.terms.each:
            return "all but one" if missing else "played out"
        if not missing and self.settled(account):
            return SETTLED
        return "late" if 2 * account.number > self.terms.each else "early"

    def shortfall(self, account: Account, turns: Turns, blind: bool = False) -> float:
        """What it costs that no more comes of the latest trick, or of the hands that are being laid down."""
        if account.doing == LAID:
            hands = account.laid / (self.terms.each - account.number)
            seats = len(around(self.seats, account.leader, account.out))
            column = HANDS[bisect_right((0.6, 1.3, max(0.7 * seats, 1.3), 1.2 * seats), hands)]
            return self.costs.of("laid", SIGHT[blind], column)
        if not turns.missing:
            return 0.0
        # A first trick that lacks both a card and the lead that the rules name most likely lacks that lead.
        astray = bool(turns.missing[0] and self.openings) and account.number == 1 and not self.truth
        astray = astray and not any(account.cards >> card + 1 & 1 for card in self.openings)
        return math.log(len(self.terms.cards)) * astray + turns.holes(self.costs, blind, self._broken(account))

    def _broken(self, account: Account) -> bool:
        """Whether there was a gap between the start of the trick before and the latest card."""
        first = earliest(account.lately)
        gaps = self.clues[first].unseen if account.number > 1 and first >= 0 else 0
        return bool(account.trick) and self.clues[account.trick[-1].place].unseen > gaps

    def opening(self, clue: Clue, first: bool) -> float:
        """Where the rules name the first lead, it tells against an account to have that card anywhere else."""
        if not self.openings:
            return 0.0
        if not first:
            late = clue.reading.shares.get(next(iter(self.openings)), 0.0)
            return 0.0 if late < 0.5 or self.truth else self.costs.mixed("opening", "first", (1 - late, 1))
        share = sum(clue.reading.shares.get(card, 0.0) * chance for card, chance in self.openings.items())
        return self.costs.mixed("opening", "first", (share * len(self.terms.cards), 1))

    def opening_gain(self, account: Account, clue: Clue) -> float:
        return math.log(len(DECK)) * (not account.number and clue.reading.card in self.openings)
