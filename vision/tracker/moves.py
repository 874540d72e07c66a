"""The ways that an account can take in one more landing, and what each costs."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.cards import ALL_CARDS
from scorekeeper.tricks.terms import Terms
from vision.tracker import seating
from vision.tracker.accounts import Account, Run, Step, Trumps, around, earliest, renamed
from vision.tracker.clues import NUMBERS, Clue
from vision.tracker.costs import (
    AGAIN,
    BESIDE,
    DISTANCE,
    FOLLOW,
    HELD,
    INCIDENTS,
    LAID,
    LEAD,
    PAUSE,
    PLAYS,
    PRELIMINARIES,
    SEEN_LATE,
    SHUFFLED,
    TAKEN_BACK,
    TURNED,
    UNEXPLAINED,
    Costs,
)
from vision.tracker.course import Course, Truth
from vision.tracker.evidence import AFTER_A_GAP, Evidence, Kinds, Setting
from vision.tracker.leaders import Leaders
from vision.tracker.order import Turns
from vision.tracker.result import Layout
from vision.tracker.said import Said

MISFIT = 40.0  # the cost of setting aside what a person said, where no account can hold it
EXCHANGE = 16.0  # the cost of a card's being given to one seat, though it was played in another's turn and from there
TURNED_ROUND = 1.0  # the cost of a camera that lost the table having been turned as well
OTHER_HAND = 9.0  # the cost of a card's being the open hand's though it did not come from there, or the reverse
MOST_MATES = 8


class Scene(NamedTuple):
    """An account as a landing finds it."""

    account: Account
    turns: Turns
    blind: bool  # whether there has been a gap since its latest card
    setting: Setting
    kinds: Kinds


class Moves(Course):
    """`anonymous` and `seatless` are for a first look at a deal, as in Leaders."""

    def __init__(self, terms: Terms, said: Said, costs: Costs, anonymous: bool = False, seatless: bool = False) -> None:
        super().__init__(terms, said, costs)
        self.premises = terms, said.added, said.leaders, said.ended, anonymous  # all but what the clues hold
        self.limit = math.inf  # the cost past which a move is not worth making
        self.anonymous, self._seatless = anonymous, seatless
        self._leaders = Leaders(self, anonymous, seatless)

    def start(self, layout: Layout) -> Account:
        return Account(0.0, layout, (0.0,) * len(self.candidates))

    def turn_to(self, clues: Sequence[Clue], place: int, truth: Truth | None = None) -> None:
        """Make ready for one landing."""
        self.clues, self._place, self._clue, self.truth, self.limit = clues, place, clues[place], truth, math.inf
        self._seen = Evidence(clues, place, self.costs, len(self.terms.cards))
        self._shifted = self._clue.shifts > (clues[place - 1].shifts if place else 0)
        self._layouts: dict[object, tuple[Layout, Layout]] = {}
        shares = self._clue.reading.shares
        self._typed = {slot: shares.get(NUMBERS[card], 0.0) for slot, card in self.said.added.items() if card}

    def of(self, account: Account) -> Iterator[Account]:
        if not self._shifted:
            yield from self._ways(account)
            return
        yield from self._ways(account._replace(layout=self._relearnt(account.layout, None)))
        if account.number and not self.truth:
            # The seats may now be anywhere in the picture, and only the order of play can find them again.
            forgotten = replace(seating.blank(self.seats), named=account.layout.named)
            yield from self._ways(account._replace(layout=forgotten, cost=account.cost + TURNED_ROUND))

    @property
    def after_a_shift(self) -> bool:
        """Whether the table was lost at any time before this landing."""
        return self._clue.shifts > 0

    def _ways(self, account: Account) -> Iterator[Account]:
        pin, truth = self._clue.pin, self.truth
        scene = self._scene(account)
        if not (truth and truth.role in INCIDENTS):
            yield from self._in_play(scene) if account.number else self._before_play(scene, account.cost)
        if pin.play:
            yield self._stepped(account, UNEXPLAINED, account.cost + MISFIT)
        elif not truth or truth.role in INCIDENTS:
            yield from self._incident(scene)
            yield from self._gone_short(scene)

    def _scene(self, account: Account) -> Scene:
        turns = self.turns(account)
        blind = bool(account.number and account.mates) and self._clue.unseen > self.clues[account.mates[-1]].unseen
        setting = self._seen.setting(account, self.state(account, turns, self._clue.time) + AFTER_A_GAP * blind)
        return Scene(account, turns, blind, setting, self._seen.kinds(account, self._typed))

    def _relearnt(self, layout: Layout, trick: tuple[Step, ...] | None) -> Layout:
        """With a trick, or else after a shift. Accounts that agree share one, and so share its costs."""
        plays = None if trick is None else tuple([(x.seat, x.place) for x in trick if x.role != TAKEN_BACK])
        if (key := (id(layout), plays)) not in self._layouts:
            seen = [(seat, self.clues[at]) for seat, at in plays or () if self.clues[at].shifts == self._clue.shifts]
            self._layouts[key] = layout, seating.loosened(layout) if plays is None else seating.learnt(layout, seen)
        return self._layouts[key][1]

    def _stepped(self, account: Account, role: str, cost: float, runs: tuple[Run, ...] = ()) -> Account:
        step = Step(self._place, role, account.number, account.leader, account.seat, account.last)
        return account._replace(cost=cost, last=step, runs=runs)

    def _hopeless(self, cost: float) -> bool:
        """The most that is ever gained after this is the fit of a seat, or of an opening lead."""
        return cost - math.log(self.seats) > self.limit

    # Landings that are no plays

    def _incident(self, scene: Scene) -> Iterator[Account]:
        account = scene.account
        roles = (self.truth.role,) if self.truth else INCIDENTS[1:] if account.number else INCIDENTS[:-1]
        cost, role, length, runs = self._seen.incident(roles, scene.setting, scene.kinds, account)
        if account.cost + cost > self.limit:
            return
        if length > 1:
            account = account._replace(last=renamed(account.last, role, length - 1))
        if role == HELD:
            account = account._replace(held=self._place)
        if role == AGAIN and any(place in account.mates and chance > 0.5 for place, chance, _ in self._clue.alike):
            account = account._replace(mates=(*account.mates[-MOST_MATES:], self._place))
        if (
            account.lost
            and role in SEEN_LATE
            and self._clue.clear
            and not account.cards >> self._clue.reading.card + 1 & 1
        ):
            account = self._found(account)
        yield self._stepped(account, role, account.cost + cost, runs)

    def _found(self, account: Account) -> Account:
        """This is the latest of the cards that were played unseen, and it may well be seen again."""
        bit, fresh = 1 << self._place, account.lost[-1] >= account.number - 1
        cards = account.cards | 1 << self._clue.reading.card + 1
        return account._replace(
            lost=account.lost[:-1], played=account.played | bit, lately=account.lately | bit * fresh, cards=cards
        )

    def _gone_short(self, scene: Scene) -> Iterator[Account]:
        """A card that was hidden in its trick often shows as the trick is gathered."""
        account, turns = scene.account, scene.turns
        if self.truth or not turns.missing or account.doing == LAID or scene.setting.beside > BESIDE.index("covered"):
            return
        cost = self.costs.of("next", scene.setting.state, LEAD) - self.costs.of("next", "trick lying", LEAD)
        cost += account.cost + self.shortfall(account, turns, scene.blind)
        if cost < self.limit and scene.kinds[3] > scene.kinds[0]:
            lost = account.lost + (account.number,) * len(turns.missing)
            gone = self._incident(self._scene(account._replace(cost=cost, shut=True, lost=lost)))
            yield from (each for each in gone if each.last and each.last.role in SEEN_LATE)

    def _put_down(self, scene: Scene, role: str, cost: float) -> Iterator[Account]:
        """A card that belongs to a phase other than play."""
        account, first = scene.account, scene.account.doing != role
        if self._clue.pin.play or (self.truth and self.truth.role != role):
            return
        cost += self._seen.role(role, role + ", first" * first, scene.setting) + self._seen.card(role, scene.kinds)
        if self._hopeless(cost):
            return
        odds, trumps, turned = self._seen.odds(account.layout), account.trumps, account.turned
        if not first:
            cost += self.costs.mixed("hand", role, (odds[account.seat], odds[(account.seat + 1) % self.seats], 1.0))
        if role == TURNED:
            trumps, turned = self.trumps_shown(self._place), self._place
            before = 0.0 if self.truth else min(self.trumps_shown(account.turned))
            cost, trumps = cost + min(trumps) - before, tuple(each - min(trumps) for each in trumps)
        mates = (*(() if first else account.mates[-MOST_MATES:]), self._place)
        story = hash((account.story, 1)) if role == LAID and first and not account.ended else account.story
        seat = odds.index(max(odds))
        account = account._replace(seat=seat, doing=role, mates=mates, trumps=trumps, turned=turned, story=story)
        yield self._stepped(account._replace(laid=account.laid + 1) if role == LAID else account, role, cost)

    def trumps_shown(self, place: int | None) -> Trumps:
        if place is None or not self.terms.turn_up:
            return (0.0,) * len(self.candidates)
        shares = self.clues[place].reading.shares
        suits = (sum(x for n, x in shares.items() if ALL_CARDS[n].suit == each.trump) for each in self.candidates)
        return tuple(self.costs.mixed("trump", self.terms.turn_up.value, (4 * x, 4 / 3 * max(1 - x, 0))) for x in suits)

    # Phases

    def _before_play(self, scene: Scene, cost: float) -> Iterator[Account]:
        for role in PRELIMINARIES if self.terms.turn_up else PRELIMINARIES[:-1]:
            yield from self._put_down(scene, role, cost)
        yield from self._leads(scene, cost)

    def _in_play(self, scene: Scene) -> Iterator[Account]:
        account, truth, each = scene.account, self.truth, self.terms.each
        pause = PAUSE(self._clue.time - self.clues[account.mates[-1]].time)
        row = self._ending(scene, pause)
        if truth.new_deal if truth else self._may_end(scene, pause):
            short = 0.0 if truth and account.doing != LAID else self.shortfall(account, scene.turns, scene.blind)
            yield from self._next_deal(account, account.cost + short + self.costs.of("ending", row, "new deal"))
            if truth:
                return
        cost = account.cost + self.costs.of("ending", row, "goes on")
        if account.doing == LAID:
            yield from self._put_down(scene, LAID, cost)
            return
        if not account.shut and (not truth or (truth.role in PLAYS and not truth.leads)):
            yield from self._follows(scene, cost)
        if account.number < each and (not truth or truth.leads or truth.role == LAID):
            cost += self.shortfall(account, scene.turns, scene.blind)
            yield from self._leads(scene, cost)
            if 1 < account.number < each - 1:  # to lay down one last card is to play it
                yield from self._put_down(scene, LAID, cost)

    def _ending(self, scene: Scene, pause: str) -> str:
        """How long a pause was is left to the `wait` of the landing that ends it, or it would count twice."""
        account = scene.account
        first = self.clues[earliest(account.starts)]
        when = ", at once" if pause == PAUSE.bins[0] else ", after a pause"
        broken = self._clue.unseen > first.unseen
        return self.progress(account, len(scene.turns.missing)) + when + AFTER_A_GAP * broken

    def _may_end(self, scene: Scene, pause: str) -> bool:
        """An unfinished deal needs a pause to be given up in. A first trick that comes to nothing is a cut."""
        account = scene.account
        if account.ended or self._clue.pin.play or self.said.ended is not None:
            return False
        finished = account.number == self.terms.each or account.doing == LAID
        begun = account.played.bit_count() + len(self.said.added) >= 2 * self.seats - 2 > 0 and account.number > 1
        # A card that was just played, so early in a deal and so soon, is being looked at again.
        early = 2 * account.number <= self.terms.each and pause != PAUSE.bins[-1]
        unshuffled = early and sum(scene.kinds[:2]) > scene.kinds[3]
        return finished or (begun and not unshuffled and (scene.blind or pause != PAUSE.bins[0]))

    def _next_deal(self, account: Account, cost: float) -> Iterator[Account]:
        fresh = self.start(self._relearnt(account.layout, account.trick))
        fresh = fresh._replace(
            ended=account, story=account.story, mates=account.mates, last=account.last, rivals=account.rivals
        )
        scene = self._scene(fresh._replace(cost=cost))
        yield from self._before_play(scene, cost)
        if not self.truth:
            yield from (each for each in self._incident(scene) if each.last and each.last.role == SHUFFLED)

    # Plays

    def _roles(self, role: str) -> tuple[str, ...]:
        pin = self._clue.pin
        if self.truth:
            return (role if self.truth.role != TAKEN_BACK else TAKEN_BACK,)
        if pin.play is False or pin.taken_back:
            return (TAKEN_BACK,) * bool(pin.taken_back)
        return (role,) if self._clue.lying or not self._clue.rested or pin.taken_back is False else (role, TAKEN_BACK)

    def _card(self, scene: Scene) -> float:
        return 0.0 if self._clue.pin.named else self._seen.card("play", scene.kinds)

    def _follows(self, scene: Scene, cost: float) -> Iterator[Account]:
        account, turns = scene.account, scene.turns
        if not turns.missing and not self._typed:
            return
        row = turns.row(self._clue, self._clue.time - self.clues[account.trick[-1].place].time, scene.blind)
        for role in self._roles(FOLLOW):
            spent = cost + self._seen.role(role, role, scene.setting) + self._card(scene)
            if not self._hopeless(spent):
                yield from self._seated(account, role, spent, row, turns)

    def _leads(self, scene: Scene, cost: float) -> Iterator[Account]:
        account, truth, row = scene.account, self.truth, "next" if scene.account.number else "first"
        if truth and truth.role not in PLAYS:
            return
        if self.said.added and not account.ended and account.number + 1 < self.terms.each:
            yield from self._past_typed_trick(account, cost)
        if not (truth and truth.elsewhere):
            yield from self._lead(scene, cost + self.costs.of("middle", row, "there"), False)
        if truth.elsewhere if truth else scene.setting.distance not in DISTANCE.bins[:2]:
            there = scene._replace(setting=scene.setting._replace(distance=DISTANCE.bins[0], spread=0.0))
            yield from self._lead(there, cost + self.costs.of("middle", row, "elsewhere"), True)

    def _past_typed_trick(self, account: Account, cost: float) -> Iterator[Account]:
        """A person has entered cards of the next trick, so it may have gone by with no landing."""
        if (leader := self.said.leader_of(account.number + 1)) is not None:
            for out, extra in self._leaders.outs(account, leader):
                passed = self._next_trick(account, leader, out, account.trumps)
                extra += len(self.turns(passed).missing) * self.costs.of("holes", "in view", "another")
                passed = passed._replace(mates=account.mates, doing=FOLLOW, shut=True)
                yield from self._leads(self._scene(passed), cost + extra)

    def _lead(self, scene: Scene, cost: float, elsewhere: bool) -> Iterator[Account]:
        account, seen = scene.account, self._seen
        cost += seen.role(LEAD, LEAD if account.number else "first lead", scene.setting) + self._card(scene)
        for role in self._roles(LEAD):
            if role == TAKEN_BACK and not self.truth:
                cost += seen.looks(role) - seen.looks("play") + self.costs.of("next", "in a trick", role)
            if self._hopeless(cost - self.opening_gain(account, self._clue)):
                continue
            for leader, out, extra, trumps in self._leaders.openers(account, scene.blind):
                owed = account.owed + (self._leaders.owed(account, leader) if scene.blind and not self.truth else 0.0)
                if account.number + 1 == self.terms.each:
                    extra, owed = extra + owed, 0.0
                if not self._hopeless(cost + extra - self.opening_gain(account, self._clue)):
                    begun = self._next_trick(account, leader, out, trumps)
                    if owed != begun.owed:
                        begun = begun._replace(owed=owed)
                    if elsewhere:
                        begun = begun._replace(layout=seating.moved(begun.layout, self._clue.at))
                    turns = self.turns(begun)
                    yield from self._seated(begun, role, cost + extra, turns.row(self._clue, 0.0, scene.blind), turns)

    def _next_trick(self, account: Account, leader: int, out: int | None, trumps: Trumps) -> Account:
        first = account.trick[0].place if account.trick else self._place
        return account._replace(
            layout=self._relearnt(account.layout, account.trick),
            trumps=trumps,
            number=account.number + 1,
            leader=leader,
            out=out,
            reached=0,
            trick=(),
            shut=False,
            lost=account.lost + (account.number,) * len(self.turns(account).missing),
            leaders=(*account.leaders, leader),
            lately=account.played >> first << first,
            starts=account.starts | 1 << self._place,
            mates=(),
        )

    def _seated(self, account: Account, role: str, cost: float, row: str, turns: Turns) -> Iterator[Account]:
        odds = self._seen.odds(account.layout)
        told = self.truth.seat if self.truth else None if self._seatless else self._clue.pin.seat
        seats = around(self.seats, account.leader, account.out)
        if (
            told is not None
            and role != TAKEN_BACK
            and any(x.role != TAKEN_BACK and self.clues[x.place].pin.seat == told for x in account.trick)
        ):
            return
        may_exchange = not self.truth and told in seats and (account.number, told) not in self.said.added
        for turn, seat in enumerate(seats):
            if (exchanged := told not in (None, seat)) and not (may_exchange and turn in turns.missing):
                continue
            spent = cost - math.log(odds[seat]) + EXCHANGE * exchanged
            if turn in turns.missing:
                spent += turns.cost(self.costs, row, turn)
            elif (typed := self._typed.get((account.number, seat), 0.0)) > 0.05 and not account.ended:
                if any(x.seat == seat and x.role != TAKEN_BACK for x in account.trick):
                    continue
                spent -= math.log(typed * len(self.terms.cards))  # which card it is was known already
                spent += self.costs.of("order", row, "late") if turn < turns.reached else 0.0
            else:
                continue
            spent += self._of_open_hand(account, seat)
            spent += self.opening(self._clue, not turn and account.number == 1)
            if spent <= self.limit:
                yield self._played(account, role, spent, turn, seat, odds, told if exchanged else None)

    def _of_open_hand(self, account: Account, seat: int) -> float:
        """The open hand is the one after the first leader's, whoever that turns out to be."""
        came = self._clue.from_open_hand
        if came is None or self._clue.pin.seat is not None:
            return 0.0
        return 0.0 if came == (seat == (account.leaders[0] + 1) % self.seats) else OTHER_HAND

    def _played(
        self, account: Account, role: str, cost: float, turn: int, seat: int, odds: list[float], given: int | None
    ) -> Account:
        place, card, stood = self._place, self._clue.reading.card, role != TAKEN_BACK
        step = Step(place, role, account.number, account.leader, seat, account.last, odds, given)
        story = hash((account.number, account.leader, seat, card)) * (stood and not account.ended)
        return account._replace(
            cost=cost,
            doing=FOLLOW,
            reached=max(account.reached, turn + 1),
            trick=(*account.trick, step),
            shut=self._clue.pin.gathered,
            played=account.played | stood << place,
            lately=account.lately | 1 << place,
            cards=account.cards | stood << card + 1,
            story=account.story ^ story,
            mates=(*account.mates[-MOST_MATES:], place) if stood or not account.mates else account.mates,
            seat=seat,
            last=step,
            runs=(),
        )
