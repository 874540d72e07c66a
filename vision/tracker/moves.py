"""The ways that an account can take in one more landing, and what each costs."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scorekeeper.cards import DECK
from scorekeeper.tricks.terms import Terms
from vision.tracker import seating
from vision.tracker.accounts import START, Account, Step, around
from vision.tracker.clues import BOTH_THERE, NUMBERS, UNKNOWN, Clue
from vision.tracker.costs import (
    AGAIN,
    ASIDE,
    BESIDE,
    COUNTED,
    CUT,
    DISTANCE,
    DROPPED,
    FOLLOW,
    HELD,
    INCIDENTS,
    LAID,
    LEAD,
    PAUSE,
    PLAYS,
    SHOWN,
    TAKEN_BACK,
    TURNED,
    UNEXPLAINED,
    Costs,
)
from vision.tracker.result import Layout
from vision.tracker.said import Said

AT_ONCE = 0.25  # seconds within which the order of two cards means little
NEAR_THE_END = 4  # tricks left
MISFIT = 30.0  # the cost of setting aside what a person said, where no account can hold it
MOST_MATES = 8
_BUNCHED = (SHOWN, DROPPED, HELD, ASIDE, COUNTED)

Slots = tuple[tuple[tuple[int, float], ...], ...]  # for each turn of a trick, its card's likeliest options


class Truth(NamedTuple):
    """What a landing really was. Given one, only the move that agrees is made, which is how costs are fitted."""

    role: str
    seat: int = 0
    leader: int = 0
    out: int | None = None
    new_deal: bool = False
    elsewhere: bool = False  # the middle of play has moved
    leads: bool = False  # it is the first card seen of its trick


class Moves:
    """With `seatless`, no player's name is heeded. With `anonymous` too, whoever leads first has seat 0."""

    def __init__(self, terms: Terms, said: Said, costs: Costs, anonymous: bool = False, seatless: bool = False) -> None:
        self.premises = terms, said.added, said.leaders, said.ended, anonymous  # all but what the clues hold
        self._seatless = seatless
        self.terms, self.said, self.costs, self.seats = terms, said, costs, len(terms.players)
        self.candidates = terms.candidates()
        self.clues: Sequence[Clue] = ()
        self.limit = math.inf  # the cost past which a move is not worth making
        self._anonymous, self._openings = anonymous, [NUMBERS[card] for card in terms.openings]
        self._leaders: dict[tuple[Slots, bool], list[list[float]]] = {}
        self._layouts: dict[object, tuple[Layout, Layout]] = {}
        self._truth: Truth | None = None

    def start(self, layout: Layout) -> Account:
        return Account(0.0, layout, (0.0,) * len(self.candidates))

    def turn_to(self, clues: Sequence[Clue], place: int, truth: Truth | None = None) -> None:
        """Make ready for one landing."""
        self.clues, self._place, self._clue, self._truth, self.limit = clues, place, clues[place], truth, math.inf
        self._shifted = self._clue.shifts > (clues[place - 1].shifts if place else 0)
        self._seen: dict[object, float] = {}
        self._odds: dict[int, tuple[Layout, list[float], str]] = {}
        self._layouts.clear()
        shares = self._clue.reading.shares
        self._added = {slot: shares.get(NUMBERS[card], 0.0) for slot, card in self.said.added.items() if card}

    def of(self, account: Account) -> Iterator[Account]:
        pin, truth = self._clue.pin, self._truth
        if self._shifted:
            account = account._replace(layout=self._relearnt(account.layout, None))
        if pin.play:
            yield self._stepped(account, UNEXPLAINED, account.cost + MISFIT)
        elif not truth or truth.role in INCIDENTS:
            yield self._incident(account)
        if truth and truth.role in INCIDENTS:
            return
        if not account.number:
            yield from self._before_play(account)
            return
        pause = PAUSE(self._clue.time - self.clues[account.mates[-1]].time)
        row = f"{self.progress(account)}, {pause}"
        if not (truth and truth.new_deal):
            yield from self._in_play(account, self.costs.of("ending", row, "goes on"))
        # A first trick that comes to nothing is explained as a cut.
        may_end = (
            not (account.ended or pin.play) and self.said.ended is None and account.number >= min(2, self.terms.each)
        )
        if truth.new_deal if truth else may_end:
            cost = account.cost + self.costs.of("ending", row, "new deal")
            if cost < self.limit:
                fresh = self.start(self._relearnt(account.layout, account.trick))
                kept = {name: getattr(account, name) for name in ("story", "mates", "last", "rivals")}
                yield from self._before_play(fresh._replace(cost=cost, ended=account, **kept))

    # The state of the table

    def missing(self, account: Account) -> list[int]:
        """The turns of the trick that have no card yet."""
        filled = {step.seat for step in account.trick if step.role != TAKEN_BACK}
        turns = enumerate(around(self.seats, account.leader, account.out))
        added = () if account.ended else self.said.added
        return [turn for turn, seat in turns if seat not in filled and (account.number, seat) not in added]

    def progress(self, account: Account) -> str:
        if account.doing == LAID:
            return "laid down"
        missing = 0 if account.shut else len(self.missing(account))
        if account.number >= self.terms.each:
            return "played out" if not missing else "all but one" if missing == 1 else "in a trick"
        if missing > 1:
            return "in a trick"
        return "first trick" if account.number == 1 else "late" if 2 * account.number > self.terms.each else "early"

    def _blind(self, account: Account) -> bool:
        return bool(account.mates) and self._clue.unseen > self.clues[account.mates[-1]].unseen

    def state(self, account: Account, blind: bool = False) -> str:
        if not account.number:
            return account.doing + ", turn-up due" * bool(self.terms.turn_up and account.turned is None)
        if account.doing == LAID:
            return LAID
        missing, left = [] if account.shut else self.missing(account), self.terms.each - account.number
        if missing:
            state = "one passed over" if missing[-1] < account.reached else "in a trick"
        else:
            state = "played out" if left <= 0 else "near the end" if 1 < left <= NEAR_THE_END else "trick lying"
        return state + ", after a gap" * blind

    def holes(self, account: Account, blind: bool = False) -> float:
        """What it costs, beyond the first, that the trick lacks cards for which nobody was passed over."""
        more = 0 if account.shut else sum(turn >= account.reached for turn in self.missing(account)) - 1
        return self._more_holes(more, blind) if more >= 0 and not account.shut else 0.0

    def _more_holes(self, more: int, blind: bool) -> float:
        row = "after a gap" if blind else "in view"
        return sum(self.costs.of("holes", row, "another") for _ in range(more)) + self.costs.of("holes", row, "no more")

    def _relearnt(self, layout: Layout, trick: tuple[Step, ...] | None) -> Layout:
        """With a trick, or else after a shift. Accounts that agree share one, and so share its costs."""
        plays = trick and tuple((step.seat, step.place) for step in trick if step.role != TAKEN_BACK)
        if (key := (id(layout), plays)) not in self._layouts:
            seen = [(seat, self.clues[at]) for seat, at in plays or () if self.clues[at].shifts == self._clue.shifts]
            self._layouts[key] = layout, seating.loosened(layout) if plays is None else seating.learnt(layout, seen)
        return self._layouts[key][1]

    # What is seen of the landing

    def _placed(self, layout: Layout) -> tuple[Layout, list[float], str]:
        if (known := self._odds.get(id(layout))) is None:
            odds = seating.odds(layout, self._clue, self.costs)
            known = self._odds[id(layout)] = layout, odds, seating.distance(layout, self._clue)
        return known

    def _circumstances(self, account: Account) -> tuple[str, int, str]:
        """The role before it, how it stands to its mates, and how far out it lies."""
        beside, at = self._clue.beside, self._place - 1
        relation = max((beside[at - n] if at - n < len(beside) else 0 for n in account.mates or (at,)), default=0)
        return account.last.role if account.last else START, relation, self._placed(account.layout)[2]

    def _evidence(self, role: str, row: str, state: str, circumstances: tuple[str, int, str]) -> float:
        """The cost of a role in a state, and of all that is seen but which card it is and whose. `row` refines it."""
        if (cost := self._seen.get(key := (role, row, state, circumstances))) is not None:
            return cost
        costs, clue, (before, relation, distance) = self.costs, self._clue, circumstances
        kind = "play" if role in (LEAD, FOLLOW) else role
        goes_on = role == before or (role == FOLLOW and before == LEAD)
        if before in INCIDENTS and goes_on:
            cost = costs.of("run", before, "goes on")
        else:
            cost = costs.of("next", state, role) + (costs.of("run", before, "stops") if before in INCIDENTS else 0)
        cost += self._looks(kind)
        if goes_on and kind in _BUNCHED:  # it is judged beside the card before, whatever lies in the middle
            relation, row = clue.beside[0], row + ", bunched"
            cost += costs.of("distance", row, clue.stride)
        else:
            cost += costs.of("distance", kind, distance)
        if clue.wait != "after a gap":
            cost += costs.of("wait", row + ", in a run" * goes_on, clue.wait)
        row += ", after a gap" * state.endswith("after a gap")
        if relation == BOTH_THERE:
            cost += costs.mixed("beside", row, [place > BESIDE.index("covered") for place in range(len(BESIDE))])
        else:
            cost += costs.of("beside", row, BESIDE[relation])
        self._seen[key] = cost
        return cost

    def _looks(self, kind: str) -> float:
        if (cost := self._seen.get(kind)) is None:
            cost = self._seen[kind] = sum(self.costs.of(part, kind, column) for part, column in self._clue.looks)
        return cost

    def _kinds(self, account: Account) -> tuple[float, ...]:
        """How well the reading fits a card of each kind, for the `card` costs."""
        lately = earlier = seen = 0.0
        for place, chance, just_seen in self._clue.alike:
            if account.lately >> place & 1:
                lately += chance
            elif account.played >> place & 1:
                earlier += chance
            elif just_seen:
                seen = max(seen, chance)
        count, recent, foreign = account.played.bit_count(), account.lately.bit_count(), self._clue.reading.foreign
        if self._added and not account.ended:
            typed = [share for (number, _), share in self._added.items() if number < account.number]
            earlier, count = earlier + sum(typed), count + len(typed)
        unplayed, pack = max(1 - foreign - lately - earlier, 2e-4), len(self.terms.cards)
        return (
            min(lately, 1) / max(recent, 1),
            min(earlier, 1) / max(count - recent, 1),
            min(seen, unplayed) / 2,
            unplayed / max(pack - count, 1),
            foreign / max(len(DECK) - pack, 1),
        )

    def _stepped(self, account: Account, role: str, cost: float, **changes: object) -> Account:
        step = Step(self._place, role, account.number, account.leader, account.seat, account.last)
        return account._replace(cost=cost, last=step, **changes)  # type: ignore[arg-type]

    # The moves

    def _incident(self, account: Account) -> Account:
        """None of these changes the table, so only the likeliest is kept."""
        state, seen, kinds = (
            self.state(account, self._blind(account)),
            self._circumstances(account),
            self._kinds(account),
        )
        when = "" if account.number else ", before play"
        cost, role = min(
            (self._evidence(role, role, state, seen) + self.costs.mixed("card", role + when, kinds), role)
            for role in ((self._truth.role,) if self._truth else INCIDENTS)
        )
        moved = role == AGAIN and any(place in account.mates and chance > 0.5 for place, chance, _ in self._clue.alike)
        mates = (*account.mates[-MOST_MATES:], self._place) if moved else account.mates
        return self._stepped(account, role, account.cost + cost, mates=mates)

    def _put_down(self, account: Account, role: str, cost: float) -> Iterator[Account]:
        """A card that belongs to a phase other than play."""
        if cost > self.limit or self._clue.pin.play or (self._truth and self._truth.role != role):
            return
        first, odds = account.doing != role, self._placed(account.layout)[1]
        row = role + ", first" * first
        cost += self._evidence(role, row, self.state(account), self._circumstances(account))
        cost += self.costs.mixed("card", role, self._kinds(account))
        same, following, seat = (
            account.seat,
            (account.seat + 1) % self.seats,
            max(range(self.seats), key=odds.__getitem__),
        )
        if not first:
            cost += self.costs.mixed("hand", role, (odds[same], odds[following], 1.0))
        trumps, turned = account.trumps, account.turned
        if role == TURNED:
            trumps, turned = self._trumps_shown(), self._place
            cost, trumps = cost + min(trumps) - self._shown_before(account), tuple(x - min(trumps) for x in trumps)
        mates = (*(() if first else account.mates[-MOST_MATES:]), self._place)
        story = account.story if account.ended or role != LAID or not first else hash((account.story, LAID))
        account = account._replace(seat=seat, doing=role, mates=mates, trumps=trumps, turned=turned, story=story)
        yield self._stepped(account, role, cost)

    def _trumps_shown(self, place: int | None = None) -> tuple[float, ...]:
        assert self.terms.turn_up
        shares = self.clues[self._place if place is None else place].reading.shares
        suits = (sum(x for n, x in shares.items() if DECK[n].suit == each.trump) for each in self.candidates)
        return tuple(self.costs.mixed("trump", self.terms.turn_up.value, (4 * x, 4 / 3 * max(1 - x, 0))) for x in suits)

    def _shown_before(self, account: Account) -> float:
        return 0.0 if account.turned is None or self._truth else min(self._trumps_shown(account.turned))

    def _before_play(self, account: Account) -> Iterator[Account]:
        for role in (COUNTED, CUT, TURNED) if self.terms.turn_up else (COUNTED, CUT):
            yield from self._put_down(account, role, account.cost)
        yield from self._leads(account, account.cost)

    def _in_play(self, account: Account, cost: float) -> Iterator[Account]:
        cost, truth = cost + account.cost, self._truth
        if account.doing == LAID:
            yield from self._put_down(account, LAID, cost)
            return
        if not account.shut and not (truth and (truth.leads or truth.role not in PLAYS)):
            yield from self._follows(account, cost)
        if account.number < self.terms.each and not (truth and not truth.leads and truth.role in PLAYS):
            cost += self.holes(account, self._blind(account))
            yield from self._leads(account, cost)
            if account.number + 1 < self.terms.each:  # to lay down one last card is to play it
                yield from self._put_down(account, LAID, cost)

    def _follows(self, account: Account, cost: float) -> Iterator[Account]:
        missing, clue = self.missing(account), self._clue
        if not missing and not self._added:
            return
        blind, latest = self._blind(account), account.trick[-1]
        row = "after a gap" if blind else "at once" if clue.time - self.clues[latest.place].time < AT_ONCE else "follow"
        if missing and missing[0] < account.reached:
            changed = any(step.role == TAKEN_BACK for step in account.trick)
            row += ", one to replace" if changed else ", one passed over"
        state, seen = self.state(account, blind), self._circumstances(account)
        for role in self._roles(FOLLOW):
            spent = cost + self._evidence(role, role, state, seen)
            if spent < self.limit + 3:
                yield from self._seated(account, role, spent, self._kinds(account), row, missing)

    def _roles(self, role: str) -> tuple[str, ...]:
        pin = self._clue.pin
        if self._truth:
            return (role if self._truth.role != TAKEN_BACK else TAKEN_BACK,)
        if pin.play is False or pin.taken_back:
            return (TAKEN_BACK,) * bool(pin.taken_back)
        return (role,) if self._clue.lying or pin.taken_back is False else (role, TAKEN_BACK)

    def _leads(self, account: Account, cost: float) -> Iterator[Account]:
        truth, number, blind = self._truth, account.number + 1, self._blind(account) and account.number > 0
        if truth and truth.role not in PLAYS:
            return
        if not account.ended and number < self.terms.each and (typed := self.said.leader_of(number)) is not None:
            for out, extra in self._outs(account, typed):
                passed = self._next_trick(account, typed, out, account.trumps)
                passed = passed._replace(mates=account.mates or (self._place,), doing=FOLLOW)
                unseen = len(self.missing(passed)) * self.costs.of("order", "lead", "one passed over")
                yield from self._leads(passed._replace(shut=True), cost + extra + unseen)
        if cost > self.limit + 3:
            return
        row = "next" if account.number else "first"
        if not (truth and truth.elsewhere):
            yield from self._lead(account, cost + self.costs.of("middle", row, "there"), blind, False)
        if truth.elsewhere if truth else self._placed(account.layout)[2] not in DISTANCE.bins[:2]:
            yield from self._lead(account, cost + self.costs.of("middle", row, "elsewhere"), blind, True)

    def _lead(self, account: Account, cost: float, blind: bool, elsewhere: bool) -> Iterator[Account]:
        state, seen = self.state(account, blind), self._circumstances(account)
        seen, row = (*seen[:2], DISTANCE.bins[0]) if elsewhere else seen, "after a gap" if blind else "lead"
        for role in self._roles(LEAD):
            spent = cost + self._evidence(LEAD, LEAD if account.number else "first lead", state, seen)
            if role == TAKEN_BACK:
                spent += self._withdrawal()
            if spent > self.limit + 3:
                continue
            kinds = self._kinds(account)
            for leader, out, extra, trumps in self._openers(account, blind):
                if spent + extra < self.limit + 3:
                    begun = self._next_trick(account, leader, out, trumps)
                    if elsewhere:
                        begun = begun._replace(layout=seating.moved(begun.layout, self._clue.at))
                    yield from self._seated(begun, role, spent + extra, kinds, row, self.missing(begun))

    def _withdrawal(self) -> float:
        """How much less a lead looks like one that was taken back, than like one that stood."""
        if self._truth:
            return 0.0
        return self._looks(TAKEN_BACK) - self._looks("play") + self.costs.of("next", "in a trick", TAKEN_BACK)

    def _next_trick(self, account: Account, leader: int, out: int | None, trumps: tuple[float, ...]) -> Account:
        lately = sum(1 << step.place for step in account.trick if step.role != TAKEN_BACK)
        layout = self._relearnt(account.layout, account.trick)
        return account._replace(
            layout=layout, trumps=trumps, number=account.number + 1, leader=leader, out=out, reached=0, trick=(),
            shut=False, lately=lately, mates=(),
        )  # fmt: skip

    def _outs(self, account: Account, leader: int) -> list[tuple[int | None, float]]:
        """Who may sit out, if this seat leads."""
        terms, others = self.terms, [seat for seat in range(self.seats) if seat != leader]
        if account.number or not (terms.out or terms.may_sit_out):
            return [(account.out, 0.0)] * (account.out != leader)
        if terms.out:
            return [(seat, 0.0) for seat in others if self._seatless or terms.players[seat] == terms.out]
        if self._truth:
            return [
                (self._truth.out, self.costs.of("out", "deal", "nobody" if self._truth.out is None else "somebody"))
            ]
        each = self.costs.of("out", "deal", "somebody") + math.log(self.seats)
        return [(None, self.costs.of("out", "deal", "nobody")), *((seat, each) for seat in others)]

    def _openers(self, account: Account, blind: bool) -> Iterator[tuple[int, int | None, float, tuple[float, ...]]]:
        """Who may lead the next trick and who sit out, at what cost, and what that says of trumps."""
        told = (
            self._truth.leader if self._truth else None if account.ended else self.said.leaders.get(account.number + 1)
        )
        if account.number:
            turns = around(self.seats, account.leader, account.out)
            for leader, costs in zip(turns, self._due(account, turns, blind, told), strict=True):
                if told in (None, leader):
                    trumps = [a + b for a, b in zip(account.trumps, costs, strict=True)]
                    least = min(trumps)
                    yield leader, account.out, least, tuple(each - least for each in trumps)
            return
        nameless = self._anonymous and not account.ended
        for leader in (told,) if told is not None else (0,) if nameless else range(self.seats):
            for out, cost in self._outs(account, leader):
                first = self.terms.first if out is None else self.terms.without(self.terms.players[out]).first
                if first and not self._seatless and not account.ended:
                    due = self.terms.players[leader] == first
                    cost += self.costs.mixed("leader", "first", (due, (not due) / (self.seats - 1)))
                elif not nameless:
                    cost += math.log(self.seats)
                yield leader, out, cost, account.trumps

    def _due(self, account: Account, turns: Sequence[int], blind: bool, told: int | None) -> list[list[float]]:
        """For each turn of the trick and each trump, the cost of that seat's leading next."""
        seen = {x.seat: self.clues[x.place].reading.options[:2] for x in account.trick if x.role != TAKEN_BACK}
        for seat in turns if self.said.added and not account.ended else ():
            if card := self.said.added.get((account.number, seat)):
                seen[seat] = ((NUMBERS[card], 0.0),)
        slots = tuple(seen.get(seat, ((UNKNOWN, 0.0),)) for seat in turns)
        if self._truth or (slots, blind) not in self._leaders:
            takers = [_takers(slots, terms) for terms in self.candidates]
            row, others = "after a gap" if blind else "next", len(turns) - 1
            self._leaders[slots, blind] = [
                [self.costs.mixed("leader", row, (each[turn], (1 - each[turn]) / others)) for each in takers]
                if not self._truth or turns[turn] == told
                else []
                for turn in range(len(turns))
            ]
        return self._leaders[slots, blind]

    def _seated(
        self, account: Account, role: str, cost: float, kinds: Sequence[float], row: str, missing: Sequence[int]
    ) -> Iterator[Account]:
        clue, costs, odds = self._clue, self.costs, self._placed(account.layout)[1]
        told = self._truth.seat if self._truth else None if self._seatless else clue.pin.seat
        card = costs.mixed("card", "play", (0, 0, kinds[2], kinds[3], 0))
        for turn, seat in enumerate(around(self.seats, account.leader, account.out)):
            if told is not None and seat != told:
                continue
            spent = cost - math.log(odds[seat])
            if turn in missing:
                passed = sum(account.reached <= other < turn for other in missing)
                order = (
                    "late"
                    if turn < account.reached
                    else ("in turn", "one passed over", "more passed over")[min(passed, 2)]
                )
                spent += card + costs.of("order", row, order)
                if self._openings and (account.number, turn) == (1, 0):
                    share = sum(clue.reading.shares.get(each, 0.0) for each in self._openings)
                    spent += costs.mixed("opening", "first", (share * len(self.terms.cards) / len(self._openings), 1))
            elif (share := self._added.get((account.number, seat), 0.0)) > 0.05 and not account.ended:
                if any(step.seat == seat and step.role != TAKEN_BACK for step in account.trick):
                    continue
                spent -= math.log(share)
            else:
                continue
            if spent <= self.limit:
                yield self._played(account, role, spent, turn, seat)

    def _played(self, account: Account, role: str, cost: float, turn: int, seat: int) -> Account:
        place, card, stood = self._place, self._clue.reading.card, role != TAKEN_BACK
        step = Step(place, role, account.number, account.leader, seat, account.last)
        story = hash((account.number, account.leader, seat, card)) * (stood and not account.ended)
        return account._replace(
            cost=cost,
            doing=FOLLOW,
            reached=max(account.reached, turn + 1),
            trick=(*account.trick, step),
            shut=self._clue.pin.gathered,
            played=account.played | stood << place,
            lately=account.lately | stood << place,
            cards=account.cards | stood << card + 1,
            story=account.story ^ story,
            mates=(*account.mates[-MOST_MATES:], place) if stood or not account.mates else account.mates,
            seat=seat,
            last=step,
        )


def _takers(slots: Slots, terms: Terms) -> list[float]:
    """The chance that each turn took a trick, where any one card may be its second reading."""
    count, best = len(slots), [options[0][0] for options in slots]
    chances = [0.0] * count
    others = [(turn, *options[1]) for turn, options in enumerate(slots) if len(options) > 1]
    for turn, card, cost in [(0, best[0], 0.0), *others]:
        cards = [None if each == UNKNOWN else DECK[each] for each in (*best[:turn], card, *best[turn + 1 :])]
        weight, unseen = math.exp(-cost), [place for place, each in enumerate(cards) if each is None]
        # An unseen card takes its share of tricks, and an unseen lead leaves even the suit in doubt.
        open_to = range(count) if cards[0] is None else unseen
        share = max(len(unseen), count / 2 * (cards[0] is None)) / count
        chances[terms.taker(cards)] += weight * (1 - share)
        for place in open_to:
            chances[place] += weight * share / len(open_to)
    total = sum(chances)
    return [chance / total for chance in chances]
