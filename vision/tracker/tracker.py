"""Turns looks at a table into the plays of a deal. It knows no detector, and changes no game."""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np

from scorekeeper import Card, Deal, Play, Rules, Suit
from scorekeeper.cards import DECK
from scorekeeper.hearts.rules import pack_for
from vision.index import Array
from vision.sighting import likeliest
from vision.tracker import endings
from vision.tracker.arrivals import SURE, Arrival, weigh
from vision.tracker.landings import Landing, Landings
from vision.tracker.search import AT_ONCE, GATHERED, RIVAL, Hypothesis, Laid, Search, Table, differences, gathered
from vision.tracker.seats import Cues, Seats, cues_of
from vision.tracker.watcher import Look

THINK_EVERY = 0.35  # seconds between second thoughts, while anything is changing
WARY = 1.0  # seconds before a new card may prove anything: it may be the first of a throw-in
BLIND = 4.0  # seconds without a frame in which a whole trick may have gone by
TOLD_FIRST, DUE_FIRST = 30.0, 2.0  # the cost of another leading first
MOST_LANDINGS = 400  # kept for one deal; only cards that nobody is playing come to so many
Key = int | tuple[int, int]  # a landing's id; or trick and seat, for a card that was not seen


@dataclass(frozen=True)
class FirstLead:
    player: str
    told: bool  # by a person; otherwise it is only their turn


@dataclass(frozen=True)
class Reading:
    """The plays that follow those which the tracker was started from."""

    plays: tuple[tuple[Key, Play], ...] = ()
    gathered: bool = False  # whether the trick that it was started in has been picked up short
    thrown_in: bool = False
    ends: float | None = None  # set once the deal is over for good: when the next may begin


class Tracker:
    def __init__(self) -> None:
        self.landings = Landings()
        self.now = -np.inf
        self._seats = Seats(2)
        self._cues: dict[int, Cues] = {}
        self._costs: dict[int, tuple[float, ...]] = {}
        self._places: deque[Array] = deque(maxlen=40)  # where recent plays lay, in pixels
        self._placed = 0
        self._gaps: list[tuple[float, float]] = []
        self._thought = self._stirred = -np.inf
        self._arrivals: dict[int, Arrival] = {}
        self._seated: dict[int, int] = {}  # the seat last given to each landing

    def start(
        self,
        players: Sequence[str],
        rules: Rules,
        deal: Deal | None,
        first: FirstLead | None,
        since: float,
        known: Mapping[int, int],
    ) -> None:
        """Go on from a deal as it stands, which is never overridden, with what lands after `since`.

        `known` gives the landing behind each of the deal's plays that has one.
        """
        self._players, pack = tuple(players), pack_for(rules, len(players))
        if self._seats.count != len(players):
            self._seats, self._costs = Seats(len(players)), {}
        tricks = deal.tricks if deal else ()
        turns = [(known.get(turn.id, 0), turn) for trick in tricks for turn in trick.order]
        seated = {id: players.index(turn.player) for id, turn in turns}
        unlearnt = self._seats.knows_only(seated)
        moved = [(seat - self._seated[id]) % len(players) for id, seat in seated.items() if id in self._seated]
        if len(set(moved)) == 1 and (unlearnt or len(moved) >= len(players)):
            self._turn_seats(moved[0])
        self._learn(seated)
        # Until the table has been learnt, naming the first leader says where everybody sits.
        self._named = players.index(first.player) if first and first.told and unlearnt and not tricks else None
        self._seated = seated
        self._played = {
            turn.card for _, turn in turns if turn.card and (turn.sure or (turn.play and turn.play.confirmed))
        }
        account = Hypothesis(used=frozenset(self._played))
        if tricks:
            last, leader = tricks[-1], players.index(tricks[-1].leader)
            lying = tuple(
                Laid(last.number, leader, players.index(turn.player), turn.card, None)
                for turn in (last.turns if last.winner else last.order)
            )
            reached = len(last.turns) if lying else 0
            account = account._replace(number=last.number, leader=leader, reached=reached, trick=lying)
        cost = TOLD_FIRST if first and first.told and not unlearnt else DUE_FIRST
        costs = tuple(0.0 if first is None or player == first.player else cost for player in players)
        clubs = sorted(card for card in pack.cards if card.suit == Suit.CLUBS and rules.first_lead == "lowest-club")
        self._table = Table(len(players), pack, costs, clubs[: pack.unplayed + 1])
        self._search, self._start = Search(self._table, account), account
        self.landings.forget(since)
        self._gaps = [gap for gap in self._gaps if tricks or gap[0] > since]
        kept = {landing.id for landing in self.landings.all} | set(known.values())
        self._cues = {id: cues for id, cues in self._cues.items() if id in kept}
        self._costs = {id: costs for id, costs in self._costs.items() if id in kept}
        self._thought, self._stirred = -np.inf, self.now

    def update(self, look: Look) -> list[Landing]:
        """Returns the cards that have just landed."""
        if look.time - self.now > BLIND and np.isfinite(self.now):
            self._gaps.append((self.now, look.time))
        self.now = look.time
        new = self.landings.update(look)
        if len(self.landings.all) > MOST_LANDINGS:
            del self.landings.all[: MOST_LANDINGS // 4]
        if new:
            self._thought = -np.inf
        if new or look.box:
            self._stirred = look.time
        return new

    @property
    def due(self) -> bool:
        """Whether `read` may have something new to say."""
        return self.now - self._thought >= THINK_EVERY and self._thought < self._stirred + 2 * endings.QUIET

    def _ring(self) -> tuple[complex, float]:
        """The middle of play, and how far from it a card may lie."""
        plane, reach = self.landings.plane, 1.5 + 0.12 * len(self._players)
        if len(self._places) < len(self._players):
            return 0j, reach + 3
        places = plane(np.stack(self._places))
        middle = complex(np.median(places.real), np.median(places.imag)) / 2 + places.mean() / 2
        return complex(np.round(middle, 1)), max(reach, round(1.5 * float(np.median(abs(places - middle))), 1))

    def _learn(self, seats: Mapping[int, int]) -> None:
        self._seats.learn({id: (self._cues[id], seat) for id, seat in seats.items() if id in self._cues})

    def _turn_seats(self, by: int) -> None:
        if by:
            self._seats.turn(by)
            self._costs, self._arrivals = {id: costs[-by:] + costs[:-by] for id, costs in self._costs.items()}, {}

    def _weigh(self, landings: Sequence[Landing]) -> tuple[list[Arrival], Array]:
        ring, plane = self._ring(), self.landings.plane
        for landing in landings:
            if landing.id not in self._cues:
                self._cues[landing.id], landing.ages = cues_of(landing, plane, ring[0]), None
            if landing.id not in self._costs:
                self._costs[landing.id] = self._seats.costs(self._cues[landing.id])
        arrivals, chances = weigh(landings, plane, ring, self._costs, self._table.pack.cards, self._played)
        # Costs drift as the table is learnt. That is no reason to think the whole deal through again.
        for at, new in enumerate(arrivals):
            if (old := self._arrivals.get(new.id)) and new.time < self.now - 1.5 and old.much_like(new):
                arrivals[at] = old
        self._arrivals = {arrival.id: arrival for arrival in arrivals}
        return arrivals, chances

    def read(self, ending: bool = False) -> Reading:
        """With `ending`, no more frames will come."""
        self._thought = self.now
        landings = sorted(self.landings.all, key=lambda landing: landing.time)
        arrivals, chances = self._weigh(landings)
        began = None if self._start.number else endings.preamble(arrivals, self._table.seats, self._table.openings)
        if began is not None:
            self.landings.forget(began)
            return self.read(ending)
        accounts = self._search.accounts(arrivals, self.now)
        laid, seats, now = accounts[0].laid(), self._table.seats, self.now
        if self._named is not None and laid and laid[0].leader != self._named:
            self._turn_seats((self._named - laid[0].leader) % seats)
            arrivals, chances = self._weigh(landings)
            accounts = self._search.accounts(arrivals, self.now)
            laid = accounts[0].laid()
        ends = endings.next_deal(arrivals, laid, self._played)
        if ends is not None:
            arrivals, now = [each for each in arrivals if each.time < ends], ends + 2 * GATHERED
            accounts = self._search.accounts(arrivals, now)
            laid = accounts[0].laid()
        best = accounts[0]
        last_trick = best.number == self._table.pack.each and (len(best.live()) == seats or gathered(best, now))
        thrown = None
        if not last_trick:
            thrown = endings.throw_in(arrivals, laid, self._played, seats, now + endings.QUIET * 0.7 * ending)
        if thrown is not None:
            earlier = self._search.accounts([each for each in arrivals if each.time < thrown], now)
            accounts, thrown = (earlier, thrown) if earlier[0].number > 1 else (accounts, None)
            best = accounts[0]
        if ends is None and last_trick and best.last and best.last.arrival:
            landed, seen = best.last.arrival.time, best.last_seen() or 0
            ends = landed + 0.01 if now - seen > GATHERED + 1 or now - landed > 4 * GATHERED else None
        if ends is None and thrown is not None:
            used = best.used
            ends = next(
                (
                    each.time - 0.01
                    for each in arrivals
                    if each.lone and each.time > thrown + endings.QUIET and each.card in used
                ),
                None,
            )
        over = ending or last_trick or thrown is not None or ends is not None
        rows = {landing.id: row for landing, row in zip(landings, chances, strict=True)}
        plays = self._plays(accounts, arrivals, rows, now + WARY * ending, over, last_trick)
        self._remember(best, {key for key, play in plays if not play.doubted}, landings)
        passed = self._start.number > 0 and (best.number > self._start.number)
        return Reading(tuple(plays), passed, thrown is not None, ends)

    def _remember(self, best: Hypothesis, sure: set[Key], landings: Sequence[Landing]) -> None:
        """Learn where play goes on, and where each seat is, from tricks that are behind us."""
        self._seated |= {x.arrival.id: x.seat for x in best.laid() if x.arrival}
        done = [
            x for x in best.laid() if x.arrival and (x.trick < best.number or len(best.live()) == self._table.seats)
        ]
        fresh = {x.arrival.id for x in done if x.arrival and x.arrival.id > self._placed}
        if fresh:
            self._placed = max(fresh)
            self._places.extend(landing.centre for landing in landings if landing.id in fresh)
            self._learn({x.arrival.id: x.seat for x in done if x.arrival and x.arrival.id in sure})

    def _blind_since(self) -> float:
        """The end of the first gap in the frames across which no card was seen to lie unmoved."""
        for start, end in self._gaps:
            during = self._start.number or any(x.time < start for x in self._arrivals.values() if x.lone)
            if during and not any(x.lone and x.time < start and x.last > end for x in self._arrivals.values()):
                return end
        return np.inf

    def _plays(
        self,
        accounts: Sequence[Hypothesis],
        arrivals: Sequence[Arrival],
        chances: Mapping[int, Array],
        now: float,
        over: bool,
        whole: bool,
    ) -> list[tuple[Key, Play]]:
        best, values = accounts[0], self._table.pack.values
        rivals = [rival for rival in accounts[1:] if rival.cost < best.cost + RIVAL]
        if whole:  # an account that is a trick short needs that trick to have gone by unseen
            rivals = [rival for rival in rivals if rival.number == best.number]
        doubts = best.doubts.union(*(differences(best, rival) for rival in rivals))
        roles = best.roles()
        costly = [differences(best, rival) & roles.keys() for rival in rivals if over and rival.points != best.points]
        doubts |= best.oddities | (frozenset() if over else endings.together(arrivals, now))
        if not whole and not self._start.number:
            doubts |= endings.maybe_cut(best.laid(), self._table.openings)
        asked = {min(ids) for ids in costly[:1] if ids} | ({min(best.oddities)} if over and best.oddities else set())
        blind = np.inf if whole else self._blind_since()
        worth = np.array([values.get(card, 0) for card in DECK])
        plays: list[tuple[Key, Play]] = []
        spare = [each for each in arrivals if each.card not in best.used and each.belief > 0.8]
        for number, group in groupby(best.laid(), lambda laid: laid.trick):
            trick = self._in_turn(list(group))
            closed = number < best.number or gathered(best, now)
            for laid in self._with_holes(trick, spare) if closed else trick:
                player = self._players[laid.seat]
                if (seen := laid.arrival) is None:
                    time = plays[-1][1].time if plays else min(x.arrival.time for x in trick if x.arrival)
                    plays.append(
                        ((number, laid.seat), Play(laid.card, player, 0, time, "camera", doubted=bool(laid.card)))
                    )
                    continue
                row = chances[seen.id]
                otherwise = float(row[worth != values.get(laid.card or seen.card, 0)].sum() / row.sum())
                play = Play(laid.card, player, 0, seen.time, "camera", likeliest(row, 4), withdrawn=laid.withdrawn)
                doubted = seen.belief_in(laid.card) < SURE or seen.id in doubts or seen.time > blind
                doubted |= not whole and (now - seen.time < WARY or (number == best.number and endings.hurried(trick)))
                ask = seen.id in asked or (over and otherwise > 0.1 and not laid.withdrawn)
                plays.append((seen.id, replace(play, doubted=doubted or ask, asked=ask)))
            if closed and not plays[-1][1].withdrawn:
                plays[-1] = plays[-1][0], replace(plays[-1][1], gathered=True)
        return plays

    def _in_turn(self, trick: list[Laid]) -> list[Laid]:
        """Cards that land together are in their proper order, and a changed card keeps its place."""
        place = {laid.seat: (laid.seat - laid.leader) % self._table.seats for laid in trick}
        when: dict[int, float] = {}
        moment = previous = -np.inf
        for laid in trick:
            time = laid.arrival.time if laid.arrival else previous
            moment, previous = moment if time - previous < AT_ONCE else time, time
            when.setdefault(laid.seat, -np.inf if place[laid.seat] == 0 else moment)
        return sorted(trick, key=lambda laid: (when[laid.seat], place[laid.seat]))

    def _with_holes(self, trick: list[Laid], spare: list[Arrival]) -> list[Laid]:
        """A card that was missed may have been glimpsed as the trick was gathered."""
        seats, first = self._table.seats, trick[0]
        filled = {laid.seat for laid in trick if not laid.withdrawn}
        filled |= {laid.seat for laid in self._start.trick if laid.trick == first.trick}
        times = [time for laid in trick if laid.arrival for time in (laid.arrival.time, laid.arrival.last)]
        glimpsed: set[Card] = {
            each.card for each in spare if min(times) - 1 < each.time < max(times) + 1.5 and not each.bunched
        }
        glimpsed -= {laid.card for laid in trick}
        whole = list(trick)
        for place in range(seats):
            if (seat := (first.leader + place) % seats) not in filled:
                card = glimpsed.pop() if len(glimpsed) == 1 and len(filled) == seats - 1 else None
                spare[:] = [each for each in spare if each.card != card]
                at = sum((laid.seat - first.leader) % seats <= place for laid in whole)
                whole.insert(at, Laid(first.trick, first.leader, seat, card, None))
        return whole
