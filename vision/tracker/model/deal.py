"""The model of a deal under its terms: whose turn it is, who leads, how near the end is, and what stopping costs."""

from bisect import bisect_right
from collections.abc import Sequence

from scorekeeper.cards import ALL_CARDS
from scorekeeper.tricks.terms import Terms
from vision.tracker.constraints import Constraints
from vision.tracker.model import rows
from vision.tracker.model.costs import Costs
from vision.tracker.model.hypothesis import Hypothesis, Trumps, in_turn
from vision.tracker.model.measures import Amount, Progress, State
from vision.tracker.model.observations import Observation
from vision.tracker.model.readings import NUMBERS, Options, card_of
from vision.tracker.model.roles import LAID, TAKEN_BACK
from vision.tracker.model.takers import likeliest_cards, taker_chances
from vision.tracker.model.turns import Turns

NEAR_THE_END = 4  # tricks left
MISFIT = 40.0  # the cost of setting aside what a person said, where no hypothesis can hold it


def opening_chances(terms: Terms) -> dict[int, float]:
    """Return the cards that the rules may name as the first lead, each with the chance that it is the lowest dealt."""
    chances, all_undealt = {}, 1.0
    for lower, card in enumerate(terms.openings[: terms.unplayed + 1]):
        undealt = (terms.unplayed - lower) / (len(terms.cards) - lower)
        chances[NUMBERS[card]] = all_undealt * (1 - undealt)
        all_undealt *= undealt
    return chances


class DealModel:
    def __init__(self, terms: Terms, constraints: Constraints, costs: Costs) -> None:
        self.terms, self.constraints, self.costs = terms, constraints, costs
        self.seats = len(terms.players)
        self.candidates = terms.candidates()  # the terms under each trump that is possible
        self.openings = opening_chances(terms)
        self.observations: Sequence[Observation] = ()
        self._settled: dict[tuple[int, int], bool] = {}
        self._taker_chances: dict[tuple[Options, ...], list[list[float]]] = {}

    # Where the deal stands

    def seats_in_turn(self, hypothesis: Hypothesis) -> tuple[int, ...]:
        return in_turn(self.seats, hypothesis.leader, hypothesis.out)

    def turns(self, hypothesis: Hypothesis) -> Turns:
        plays, reached = hypothesis.plays, hypothesis.reached
        if hypothesis.closed or not hypothesis.trick:
            return Turns((), reached)
        filled = [step.seat for step in plays if step.role is not TAKEN_BACK]
        changing = len(filled) < len(plays) and any(step.seat not in filled for step in plays)
        if self.constraints.added and not hypothesis.ended:
            filled += [seat for trick, seat in self.constraints.added if trick == hypothesis.trick]
        seats = self.seats_in_turn(hypothesis)
        missing = tuple([turn for turn, seat in enumerate(seats) if seat not in filled])
        if not missing or missing[0] >= reached:
            return Turns(missing, reached)
        came = tuple([(seats.index(step.seat), self.observations[step.place].time) for step in plays])
        return Turns(missing, reached, changing, came)

    def state(self, hypothesis: Hypothesis, turns: Turns, now: float) -> State:
        if not hypothesis.trick or hypothesis.doing is LAID:
            return State(hypothesis.doing or State.START)
        if turns.missing:
            return turns.state(now)
        tricks_left = self.terms.each - hypothesis.trick
        if tricks_left <= 0:
            return State.PLAYED_OUT
        if self.settled(hypothesis):
            return State.SETTLED
        return State.NEAR_THE_END if 1 < tricks_left <= NEAR_THE_END else State.TRICK_LYING

    def progress(self, hypothesis: Hypothesis, turns: Turns) -> Progress:
        if hypothesis.doing is LAID:
            return Progress.LAID_DOWN if hypothesis.laid > 1 else Progress.ONE_LAID_DOWN
        if len(turns.missing) > 1:
            return Progress.IN_A_TRICK
        if hypothesis.trick >= self.terms.each:
            return Progress.ALL_BUT_ONE if turns.missing else Progress.PLAYED_OUT
        if not turns.missing and self.settled(hypothesis):
            return Progress.SETTLED
        return Progress.LATE if 2 * hypothesis.trick > self.terms.each else Progress.EARLY

    def settled(self, hypothesis: Hypothesis) -> bool:
        """Whether the tricks so far settle the score, going by how their cards were read."""
        key = hypothesis.signature, hypothesis.cards
        if key not in self._settled:
            seats, terms = self.seats_in_turn(hypothesis), self.candidates[hypothesis.trump]
            trick = [card_of(options[0][0]) for options in likeliest_cards(hypothesis.plays, seats, self.observations)]
            takers = [terms.players[seat] for seat in (*hypothesis.leaders[1:], seats[terms.taker(trick)])]
            bits = hypothesis.cards >> 1
            taken = {card for number, card in enumerate(ALL_CARDS) if bits >> number & 1}
            self._settled[key] = terms.may_throw_in(takers, taken)
        return self._settled[key]

    def cost_of_late_seat(self, fits: Sequence[float], seat: int, before: int) -> float:
        """A card that shows as a hand lifts from it often seems to have been brought by the arm that moved last."""
        return self.costs.mixed(rows.LateCue(), (fits[seat], fits[before], 1.0))

    # Stopping short

    def cost_of_stopping(self, hypothesis: Hypothesis, turns: Turns, after_a_gap: bool = False) -> float:
        """Return the cost that no more comes of the latest trick, or of the hands that are being laid down."""
        if hypothesis.doing is LAID:
            hands = hypothesis.laid / (self.terms.each - hypothesis.trick)
            seats = len(self.seats_in_turn(hypothesis))
            amount = tuple(Amount)[bisect_right((0.6, 1.3, max(0.7 * seats, 1.3), 1.2 * seats), hands)]
            return self.costs.of(rows.LaidDown(after_a_gap), amount)
        if not turns.missing:
            return 0.0
        return turns.cost_of_hidden(self.costs, after_a_gap)

    # Leads and trumps

    def cost_of_opening(self, observation: Observation) -> float:
        """Return the cost that this card is the first lead, beyond that of any other play."""
        if not self.openings or observation.unread:
            return 0.0
        shares = observation.reading.shares
        share = sum(shares.get(card, 0.0) * chance for card, chance in self.openings.items())
        return self.costs.mixed(rows.DueCardOpens(), (share * len(self.terms.cards), 1))

    def due_to_open(self, out: int | None) -> int | None:
        """Return the seat whose first lead it is, if that is known."""
        terms = self.terms if out is None else self.terms.without(self.terms.players[out])
        return terms.players.index(terms.first) if terms.first else None

    def cost_of_opener(self, leader: int, due: int) -> float:
        weights = (1.0, 0.0) if leader == due else (0.0, 1 / (self.seats - 1))
        return self.costs.mixed(rows.DuePlayerOpens(), weights)

    def taker_chances(self, hypothesis: Hypothesis) -> list[list[float]]:
        """Return, for each candidate for trumps, the chance that each turn took the trick on the table."""
        seats = self.seats_in_turn(hypothesis)
        trick = likeliest_cards(hypothesis.plays, seats, self.observations)
        if self.constraints.added and not hypothesis.ended:
            added = [self.constraints.added.get((hypothesis.trick, seat)) for seat in seats]
            trick = tuple(((NUMBERS[card], 0.0),) if card else seen for card, seen in zip(added, trick, strict=True))
        if trick not in self._taker_chances:
            self._taker_chances[trick] = [taker_chances(trick, terms) for terms in self.candidates]
        return self._taker_chances[trick]

    def cost_of_leading(self, chances: Sequence[float], turn: int, after_a_gap: bool) -> float:
        """Return the cost that this turn leads next, given each turn's chance of having taken the trick."""
        weights = chances[turn], (1 - chances[turn]) / (len(chances) - 1)
        return self.costs.mixed(rows.TakerLeads(after_a_gap), weights)

    def trumps_shown(self, place: int | None) -> Trumps:
        """Return the cost of each candidate for trumps, if the card at this place was turned up."""
        if place is None or not self.terms.turn_up or self.observations[place].unread:
            return (0.0,) * len(self.candidates)
        shares, row = self.observations[place].reading.shares, rows.TurnedIsTrumps(self.terms.turn_up)
        costs = []
        for terms in self.candidates:
            share = sum(share for card, share in shares.items() if ALL_CARDS[card].suit == terms.trump)
            costs.append(self.costs.mixed(row, (4 * share, 4 / 3 * max(1 - share, 0))))
        return tuple(costs)
