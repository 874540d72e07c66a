"""Finds the likeliest deal behind a run of arrivals: a beam search over who played what, and when."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scorekeeper.cards import Card
from scorekeeper.hearts.rules import Pack
from vision.tracker.arrivals import Arrival

# Costs, as in `arrivals`.
PASSED_OVER = 4.0  # a seat whose card has not been seen when the next one is
MISSED = 6.5  # in all, if it never is
OUT_OF_TURN = 4.3  # in all, if it comes after all
WRONG_LEADER = 8.0
WRONG_OPENING = 5.0
UNREAD = 9.0  # a clear card that must be some other, as it has been played
BEFORE_THE_DEAL = 1.3  # a stray card, while cutting, dealing and passing
RIVAL = 3.5  # an account within this of the best is still in the running
BEAM, BEAM_DEPTH = 24, 10.5
HOPELESS = 6.4  # an arrival that costs this much as a play is not tried as one

AT_ONCE = 0.22  # seconds within which the order of two cards means nothing
GATHERED = 2.0  # seconds out of sight after which a trick has been picked up
QUICKEST_DEALING = 4.0  # seconds
DEALING = 7.0  # seconds of bare table that suggest the cards before it were only a cut


class Laid(NamedTuple):
    """One card in an account. Hypotheses share their past through `before`."""

    trick: int
    leader: int
    seat: int
    card: Card | None
    arrival: Arrival | None
    withdrawn: bool = False
    before: "Laid | None" = None


class Hypothesis(NamedTuple):
    """One way that the deal may have gone so far."""

    cost: float = 0.0
    number: int = 0  # of the trick on the table
    leader: int = 0
    reached: int = 0  # how many seats, from the leader, have had their turn
    trick: tuple[Laid, ...] = ()
    used: frozenset[Card] = frozenset()
    points: tuple[int, ...] = ()
    last: Laid | None = None
    strays: tuple[Arrival, ...] = ()  # clear cards that it takes to have come before the deal
    oddities: frozenset[int] = frozenset()  # arrivals in a trick whose taker did not lead next
    doubts: frozenset[int] = frozenset()  # arrivals on which a rival, since merged, differed

    def laid(self) -> list[Laid]:
        chain, link = [], self.last
        while link:
            chain.append(link)
            link = link.before
        return chain[::-1]

    def roles(self) -> dict[int, tuple[int, int]]:
        return {x.arrival.id: (x.seat, x.leader) for x in self.laid() if x.arrival and not x.withdrawn}

    def live(self) -> list[Laid]:
        return [laid for laid in self.trick if not laid.withdrawn]

    def last_seen(self) -> float | None:
        return max((x.arrival.last for x in self.trick if x.arrival and not x.withdrawn), default=None)


def differences(one: Hypothesis, other: Hypothesis) -> frozenset[int]:
    """The arrivals that two accounts do not give the same seat and leader."""
    roles: set[tuple[int, int, int]] = set()
    links = [one.last, other.last]
    while links[0] is not links[1]:
        at = max((0, 1), key=lambda n: (x.arrival.time, x.arrival.id) if (x := links[n]) and x.arrival else (-1e99, 0))
        link = links[at]
        assert link and link.arrival
        if not link.withdrawn:
            roles ^= {(link.arrival.id, link.seat, link.leader)}
        links[at] = link.before
    return frozenset(id for id, _, _ in roles)


@dataclass(frozen=True)
class Table:
    seats: int
    pack: Pack
    first: tuple[float, ...]  # the cost of each seat's making the first lead
    openings: Sequence[Card]  # the cards that may be led first; none if any may


def _joining(account: Hypothesis, new: Arrival) -> float:
    """The cost of a card's belonging to the trick on the table, going by when each was seen."""
    mates = [x.arrival for x in account.trick if x.arrival and not x.withdrawn]
    if not mates:
        return 0.0
    seen = max(mate.last for mate in mates)
    covers = any(abs(mate.at - new.at) < 0.6 for mate in mates if mate.last > seen - 0.5)
    if (gap := new.time - seen) <= 0.15:
        return 3.0 if gap < -0.2 and new.last > seen + 1.5 and not covers else 0.0
    if gap < 1.0:
        return 0.0 if covers else 1.5 if gap < 0.5 else 3.5
    return 3.5 if gap < 3 else 6.0


class Search:
    """Keeps the beam after each arrival, so that only what follows a change is worked out again."""

    def __init__(self, table: Table, start: Hypothesis) -> None:
        self._table = table
        self._arrivals: list[Arrival] = []
        self._limit = float("inf")  # the cost past which an account cannot make the beam being built
        self._beams = [[start._replace(points=(0,) * table.seats)]]
        self._openings = table.openings

    def accounts(self, arrivals: Sequence[Arrival], now: float) -> list[Hypothesis]:
        """The best first, with the trick on the table reckoned into the points."""
        arrivals = [arrival for arrival in arrivals if arrival.as_play < HOPELESS]
        same = next((n for n, (a, b) in enumerate(zip(self._arrivals, arrivals, strict=False)) if a != b), None)
        same = min(len(self._arrivals), len(arrivals)) if same is None else same
        self._arrivals = list(arrivals)
        del self._beams[same + 1 :]
        for arrival in arrivals[same:]:
            self._limit, grown = float("inf"), []
            for old in self._beams[-1]:
                for new in self._steps(old, arrival):
                    self._limit = min(self._limit, new.cost + BEAM_DEPTH)
                    grown.append(new)
            self._beams.append(self._pruned(grown))
        return sorted((self._standing(account, now) for account in self._beams[-1]), key=lambda a: a.cost)

    def _standing(self, account: Hypothesis, now: float) -> Hypothesis:
        if not account.trick:
            return account
        cost = account.cost + self._missing(account) * gathered(account, now) + self._overdue(account)
        return account._replace(cost=cost, points=self._scored(account, self._taker(account)))

    def _overdue(self, account: Hypothesis) -> float:
        """Cards that were cut go back into the pack. The longer they stay unplayed, the likelier they were a trick."""
        left = 1 - len(account.used) / (len(self._table.pack.cards) + 1)
        return -math.log(left) * sum(each.card not in account.used for each in account.strays)

    @staticmethod
    def _pruned(accounts: list[Hypothesis]) -> list[Hypothesis]:
        accounts.sort(key=lambda account: account.cost)
        kept: dict[object, Hypothesis] = {}
        for account in accounts:
            if account.cost > accounts[0].cost + BEAM_DEPTH or len(kept) == BEAM:
                break
            trick = frozenset((x.seat, x.arrival and x.arrival.id, x.withdrawn) for x in account.trick)
            key = account.number, account.leader, trick, account.used, account.points
            if (better := kept.setdefault(key, account)) is not account and account.cost < better.cost + RIVAL:
                kept[key] = better._replace(doubts=better.doubts | differences(better, account))
        return list(kept.values())

    def _missing(self, account: Hypothesis) -> float:
        """What it costs, beyond what is paid, if the trick gets no more cards."""
        seats, played = self._table.seats, {x.seat for x in account.trick}
        passed = account.reached - len(played)
        return (seats - len(account.live())) * MISSED - passed * PASSED_OVER

    def _taker(self, account: Hypothesis) -> int:
        live = sorted(account.live(), key=lambda x: (x.seat - account.leader) % self._table.seats)
        known = [(x.card, x.seat) for x in live if x.card]
        return max(((c.rank, seat) for c, seat in known if c.suit == known[0][0].suit), default=(0, account.leader))[1]

    def _scored(self, account: Hypothesis, taker: int) -> tuple[int, ...]:
        worth = sum(self._table.pack.values.get(x.card, 0) for x in account.live() if x.card)
        return tuple(points + worth * (seat == taker) for seat, points in enumerate(account.points))

    def _leads(self, account: Hypothesis, new: Arrival) -> Iterator[Hypothesis]:
        """The ways that a new trick can begin."""
        seats = range(self._table.seats)
        if account.number == 0:
            # Between the cut and the first lead the cards are dealt; only one may slip out in passing.
            recent = sum(new.time - each.last < QUICKEST_DEALING for each in account.strays)
            cost = account.cost + BEFORE_THE_DEAL * max(recent - 1, 0)
            for seat in seats:
                yield account._replace(cost=cost + self._table.first[seat], number=1, leader=seat)
            return
        cost, seen = account.cost + self._missing(account), account.last_seen()
        if cost + new.as_play > self._limit:
            return
        if seen is not None:
            cost += 3.0 * (cost > account.cost and seen > new.time + 1.5)
            # Cutting for the deal looks just like a first trick, so that must stay in the running.
            if account.number == 1 and new.time - seen > DEALING and not self._openings:
                cost += BEFORE_THE_DEAL * self._table.seats - 1.5
        taker, known = self._taker(account), {x.seat: x for x in account.live() if x.card}
        doubt = max((1 - x.arrival.belief_in(x.card) for x in known.values() if x.arrival), default=0)
        for seat in seats:
            if seat not in known or account.leader not in known:
                odd = 0.7 * (seat != taker)
            else:
                odd = 0.0 if seat == taker else 3.0 if doubt > 0.1 else WRONG_LEADER
            if cost + odd + new.as_play + min(new.seats[seat], PASSED_OVER) > self._limit:
                continue
            points = self._scored(account, taker if odd == WRONG_LEADER else seat)
            strange = {x.arrival.id for x in account.trick if x.arrival} | {new.id} if odd == WRONG_LEADER else set()
            yield account._replace(
                oddities=account.oddities | strange,
                cost=cost + odd,
                number=account.number + 1,
                leader=seat,
                reached=0,
                trick=(),
                points=points,
            )

    def _steps(self, account: Hypothesis, new: Arrival) -> Iterator[Hypothesis]:
        table, repeat = self._table, new.card in account.used
        full = len(account.live()) == table.seats
        over = full and account.number == table.pack.each
        nothing = 0.0 if over else 0.25 if repeat else BEFORE_THE_DEAL if not account.number else new.as_nothing
        strays = (*account.strays, new) if new.lone and not account.number else account.strays
        yield account._replace(cost=account.cost + min(nothing, new.as_nothing), strays=strays)
        if over:
            return
        if account.number and not full:
            yield from self._placed(account, new, _joining(account, new))
        if account.number < table.pack.each and (not account.number or account.live()):
            for begun in self._leads(account, new):
                yield from self._placed(begun, new, 0.0)

    def _placed(self, account: Hypothesis, new: Arrival, cost: float) -> Iterator[Hypothesis]:
        options: list[tuple[Card | None, float]] = [
            (card, price) for card, _, price in new.options if card not in account.used
        ]
        for card, price in options or [(None, UNREAD)]:
            yield from self._seated(account, new, card, account.cost + cost + price)

    def _seated(self, account: Hypothesis, new: Arrival, card: Card | None, cost: float) -> Iterator[Hypothesis]:
        seats = self._table.seats
        for place in range(seats):
            seat = (account.leader + place) % seats
            own = [x for x in account.trick if x.seat == seat]
            if any(not x.withdrawn or (x.arrival and x.arrival.last > new.time + 0.3) for x in own):
                continue
            extra = new.seats[seat] + max(place - account.reached, 0) * PASSED_OVER
            if place < account.reached and not own:
                latest = account.trick[-1].arrival
                at_once = latest and new.time - latest.time < AT_ONCE
                extra += (0.4 if at_once else OUT_OF_TURN + 3 * (place == 0)) - PASSED_OVER
            if self._openings and (account.number, place) == (1, 0) and card not in self._openings:
                extra += WRONG_OPENING
            if cost + extra + new.as_play > self._limit:
                continue
            for withdrawn, price in ((False, new.as_play), (True, new.as_taken_back)):
                if withdrawn and (price > MISSED or card is None or place != account.reached):
                    continue
                laid = Laid(account.number, account.leader, seat, card, new, withdrawn, account.last)
                yield account._replace(
                    cost=cost + extra + price,
                    reached=max(account.reached, place + 1),
                    trick=(*account.trick, laid),
                    used=account.used if withdrawn or card is None else account.used | {card},
                    last=laid,
                )


def gathered(account: Hypothesis, now: float) -> bool:
    seen = account.last_seen()
    return seen is not None and now - seen > GATHERED
