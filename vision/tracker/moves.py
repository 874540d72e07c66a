"""The ways that an account can take in one more landing, and what each costs."""

import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scorekeeper.cards import DECK
from scorekeeper.tricks.terms import Terms
from vision.tracker import seating
from vision.tracker.accounts import Account, Step, around
from vision.tracker.clues import NUMBERS, UNKNOWN, Clue
from vision.tracker.costs import (
    AGAIN,
    BESIDE,
    DISTANCE,
    FOLLOW,
    HANDS,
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
from vision.tracker.evidence import AFTER_A_GAP, Evidence, Kinds, Setting
from vision.tracker.order import Turns
from vision.tracker.result import Layout
from vision.tracker.said import Said
from vision.tracker.takers import Slots, takers

NEAR_THE_END = 4  # tricks left
MISFIT = 40.0  # the cost of setting aside what a person said, where no account can hold it
EXCHANGE = 16.0  # the cost of a card's being given to one seat, though it was played in another's turn and from there
MOST_MATES = 8

SETTLED = "settled"

Trumps = tuple[float, ...]


class Truth(NamedTuple):
    """What a landing really was. Given one, only the move that agrees is made, which is how costs are fitted."""

    role: str
    seat: int = 0
    leader: int = 0
    out: int | None = None
    leads: bool = False  # it is the first card seen of its trick
    elsewhere: bool = False  # the middle of play has moved
    new_deal: bool = False


class Scene(NamedTuple):
    """An account as a landing finds it."""

    account: Account
    turns: Turns
    blind: bool  # whether there has been a gap since its latest card
    setting: Setting
    kinds: Kinds


class Moves:
    """With `seatless`, no player's name is heeded. With `anonymous` too, whoever leads first has seat 0."""

    def __init__(self, terms: Terms, said: Said, costs: Costs, anonymous: bool = False, seatless: bool = False) -> None:
        self.terms, self.said, self.costs, self.seats = terms, said, costs, len(terms.players)
        self.premises = terms, said.added, said.leaders, said.ended, anonymous  # all but what the clues hold
        self.candidates = terms.candidates()
        self.clues: Sequence[Clue] = ()
        self.limit = math.inf  # the cost past which a move is not worth making
        self.anonymous, self._seatless = anonymous, seatless
        self._openings = [NUMBERS[card] for card in terms.openings[: terms.kitty + 1]]  # the lowest dealt is among them
        self._leaders: dict[tuple[Slots, bool], list[list[float]]] = {}
        self._settled: dict[tuple[int, int], bool] = {}
        self._truth: Truth | None = None

    def start(self, layout: Layout) -> Account:
        return Account(0.0, layout, (0.0,) * len(self.candidates))

    def turn_to(self, clues: Sequence[Clue], place: int, truth: Truth | None = None) -> None:
        """Make ready for one landing."""
        self.clues, self._place, self._clue, self._truth, self.limit = clues, place, clues[place], truth, math.inf
        self._seen = Evidence(clues, place, self.costs, len(self.terms.cards))
        self._shifted = self._clue.shifts > (clues[place - 1].shifts if place else 0)
        self._layouts: dict[object, tuple[Layout, Layout]] = {}
        shares = self._clue.reading.shares
        self._typed = {slot: shares.get(NUMBERS[card], 0.0) for slot, card in self.said.added.items() if card}

    def of(self, account: Account) -> Iterator[Account]:
        pin, truth = self._clue.pin, self._truth
        if self._shifted:
            account = account._replace(layout=self._relearnt(account.layout, None))
        scene = self._scene(account)
        if not (truth and truth.role in INCIDENTS):
            yield from self._in_play(scene) if account.number else self._before_play(scene, account.cost)
        if pin.play:
            yield self._stepped(account, UNEXPLAINED, account.cost + MISFIT)
        elif not truth or truth.role in INCIDENTS:
            yield from self._incident(scene)
            yield from self._gone_short(scene)

    # The state of the table

    def turns(self, account: Account) -> Turns:
        if account.shut or not account.number:
            return Turns((), account.reached)
        filled = [step.seat for step in account.trick if step.role != TAKEN_BACK]
        changing = len(filled) < len(account.trick) and any(step.seat not in filled for step in account.trick)
        if self.said.added and not account.ended:
            filled += [seat for number, seat in self.said.added if number == account.number]
        seats = around(self.seats, account.leader, account.out)
        return Turns(tuple([turn for turn, seat in enumerate(seats) if seat not in filled]), account.reached, changing)

    def state(self, account: Account, turns: Turns) -> str:
        if not account.number:
            return account.doing + ", turn-up due" * bool(self.terms.turn_up and account.turned is None)
        if account.doing == LAID:
            return LAID
        if turns.missing:
            return turns.state
        if (left := self.terms.each - account.number) <= 0:
            return "played out"
        return SETTLED if self.settled(account) else "near the end" if 1 < left <= NEAR_THE_END else "trick lying"

    def settled(self, account: Account) -> bool:
        """Whether the tricks so far settle the score, going by how their cards were read."""
        if (known := self._settled.get(key := (account.story, account.cards))) is None:
            read = {x.seat: self.clues[x.place].reading.card for x in account.trick if x.role != TAKEN_BACK}
            seats, terms = around(self.seats, account.leader, account.out), self.candidates[account.trumps.index(0.0)]
            last = seats[terms.taker([DECK[n] if (n := read.get(x, UNKNOWN)) != UNKNOWN else None for x in seats])]
            taken = {card for number, card in enumerate(DECK) if account.cards >> number + 1 & 1}
            known = self._settled[key] = terms.may_throw_in(
                [terms.players[x] for x in (*account.leaders[1:], last)], taken
            )
        return known

    def _progress(self, account: Account, missing: int) -> str:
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
            return self.costs.of("laid", "after a gap" if blind else "in view", column)
        if not turns.missing:
            return 0.0
        # A first trick that lacks both a card and the lead that the rules name most likely lacks that lead.
        astray = bool(turns.missing[0] and self._openings) and account.number == 1 and not self._truth
        astray = astray and not any(account.cards >> card + 1 & 1 for card in self._openings)
        return math.log(len(self.terms.cards)) * astray + turns.holes(self.costs, blind, self._broken(account))

    def _broken(self, account: Account) -> bool:
        """Whether there was a gap between the start of the trick before and the latest card."""
        first = (account.lately & -account.lately).bit_length() - 1
        gaps = self.clues[first].unseen if account.number > 1 and first >= 0 else 0
        return bool(account.trick) and self.clues[account.trick[-1].place].unseen > gaps

    def _scene(self, account: Account) -> Scene:
        turns = self.turns(account)
        blind = bool(account.number and account.mates) and self._clue.unseen > self.clues[account.mates[-1]].unseen
        setting = self._seen.setting(account, self.state(account, turns) + AFTER_A_GAP * blind)
        return Scene(account, turns, blind, setting, self._seen.kinds(account, self._typed))

    def _relearnt(self, layout: Layout, trick: tuple[Step, ...] | None) -> Layout:
        """With a trick, or else after a shift. Accounts that agree share one, and so share its costs."""
        plays = None if trick is None else tuple([(x.seat, x.place) for x in trick if x.role != TAKEN_BACK])
        if (key := (id(layout), plays)) not in self._layouts:
            seen = [(seat, self.clues[at]) for seat, at in plays or () if self.clues[at].shifts == self._clue.shifts]
            self._layouts[key] = layout, seating.loosened(layout) if plays is None else seating.learnt(layout, seen)
        return self._layouts[key][1]

    def _stepped(self, account: Account, role: str, cost: float) -> Account:
        step = Step(self._place, role, account.number, account.leader, account.seat, account.last)
        return account._replace(cost=cost, last=step)

    def _hopeless(self, cost: float) -> bool:
        """The most that is ever gained after this is the fit of a seat, or of an opening lead."""
        return cost - math.log(self.seats) > self.limit

    # Landings that are no plays

    def _incident(self, scene: Scene) -> Iterator[Account]:
        """None of these changes the table, so only the likeliest is kept."""
        account = scene.account
        roles = (self._truth.role,) if self._truth else INCIDENTS[1:] if account.number else INCIDENTS[:-1]
        cost, role = self._seen.incident(roles, scene.setting, scene.kinds, account.number > 0)
        if account.cost + cost > self.limit:
            return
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
        yield self._stepped(account, role, account.cost + cost)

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
        if self._truth or not turns.missing or account.doing == LAID or scene.setting.beside > BESIDE.index("covered"):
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
        if self._clue.pin.play or (self._truth and self._truth.role != role):
            return
        cost += self._seen.role(role, role + ", first" * first, scene.setting) + self._seen.card(role, scene.kinds)
        if self._hopeless(cost):
            return
        odds, trumps, turned = self._seen.odds(account.layout), account.trumps, account.turned
        if not first:
            cost += self.costs.mixed("hand", role, (odds[account.seat], odds[(account.seat + 1) % self.seats], 1.0))
        if role == TURNED:
            trumps, turned = self._trumps_shown(self._place), self._place
            before = 0.0 if account.turned is None or self._truth else min(self._trumps_shown(account.turned))
            cost, trumps = cost + min(trumps) - before, tuple(each - min(trumps) for each in trumps)
        mates = (*(() if first else account.mates[-MOST_MATES:]), self._place)
        story = hash((account.story, 1)) if role == LAID and first and not account.ended else account.story
        seat = odds.index(max(odds))
        account = account._replace(seat=seat, doing=role, mates=mates, trumps=trumps, turned=turned, story=story)
        yield self._stepped(account._replace(laid=account.laid + 1) if role == LAID else account, role, cost)

    def _trumps_shown(self, place: int) -> Trumps:
        assert self.terms.turn_up
        shares = self.clues[place].reading.shares
        suits = (sum(x for n, x in shares.items() if DECK[n].suit == each.trump) for each in self.candidates)
        return tuple(self.costs.mixed("trump", self.terms.turn_up.value, (4 * x, 4 / 3 * max(1 - x, 0))) for x in suits)

    # Phases

    def _before_play(self, scene: Scene, cost: float) -> Iterator[Account]:
        for role in PRELIMINARIES if self.terms.turn_up else PRELIMINARIES[:-1]:
            yield from self._put_down(scene, role, cost)
        yield from self._leads(scene, cost)

    def _in_play(self, scene: Scene) -> Iterator[Account]:
        account, truth, each = scene.account, self._truth, self.terms.each
        pause = PAUSE(self._clue.time - self.clues[account.mates[-1]].time)
        row = f"{self._progress(account, len(scene.turns.missing))}, {pause}"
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
        if not self._truth:
            yield from (each for each in self._incident(scene) if each.last and each.last.role == SHUFFLED)

    # Plays

    def _roles(self, role: str) -> tuple[str, ...]:
        pin = self._clue.pin
        if self._truth:
            return (role if self._truth.role != TAKEN_BACK else TAKEN_BACK,)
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
        account, truth, row = scene.account, self._truth, "next" if scene.account.number else "first"
        if truth and truth.role not in PLAYS:
            return
        if self.said.added and not account.ended and account.number + 1 < self.terms.each:
            yield from self._past_typed_trick(account, cost)
        if not (truth and truth.elsewhere):
            yield from self._lead(scene, cost + self.costs.of("middle", row, "there"), False)
        if truth.elsewhere if truth else scene.setting.distance not in DISTANCE.bins[:2]:
            there = scene._replace(setting=scene.setting._replace(distance=DISTANCE.bins[0]))
            yield from self._lead(there, cost + self.costs.of("middle", row, "elsewhere"), True)

    def _past_typed_trick(self, account: Account, cost: float) -> Iterator[Account]:
        """A person has entered cards of the next trick, so it may have gone by with no landing."""
        if (leader := self.said.leader_of(account.number + 1)) is not None:
            for out, extra in self._outs(account, leader):
                passed = self._next_trick(account, leader, out, account.trumps)
                extra += len(self.turns(passed).missing) * self.costs.of("holes", "in view", "another")
                passed = passed._replace(mates=account.mates, doing=FOLLOW, shut=True)
                yield from self._leads(self._scene(passed), cost + extra)

    def _lead(self, scene: Scene, cost: float, elsewhere: bool) -> Iterator[Account]:
        account, seen = scene.account, self._seen
        cost += seen.role(LEAD, LEAD if account.number else "first lead", scene.setting) + self._card(scene)
        for role in self._roles(LEAD):
            if role == TAKEN_BACK and not self._truth:
                cost += seen.looks(role) - seen.looks("play") + self.costs.of("next", "in a trick", role)
            if self._hopeless(cost - self._opening_gain(account)):
                continue
            for leader, out, extra, trumps in self._openers(account, scene.blind):
                owed = account.owed + (self._owed(account, leader) if scene.blind and not self._truth else 0.0)
                if account.number + 1 == self.terms.each:
                    extra, owed = extra + owed, 0.0
                if not self._hopeless(cost + extra - self._opening_gain(account)):
                    begun = self._next_trick(account, leader, out, trumps)
                    if owed != begun.owed:
                        begun = begun._replace(owed=owed)
                    if elsewhere:
                        begun = begun._replace(layout=seating.moved(begun.layout, self._clue.at))
                    turns = self.turns(begun)
                    yield from self._seated(begun, role, cost + extra, turns.row(self._clue, 0.0, scene.blind), turns)

    def _owed(self, account: Account, leader: int) -> float:
        """How much more this leader would cost, had the table been in view."""
        seen, unseen = ({seat: cost for seat, _, cost, _ in self._openers(account, blind)} for blind in (False, True))
        return float(max(round(seen[leader] - unseen[leader]), 0))

    def _opening_gain(self, account: Account) -> float:
        return math.log(len(DECK)) * (not account.number and self._clue.reading.card in self._openings)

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

    def _openers(self, account: Account, blind: bool) -> Iterator[tuple[int, int | None, float, Trumps]]:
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
        nameless = self.anonymous and not account.ended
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
            chances = [takers(slots, terms) for terms in self.candidates]
            row, others = "after a gap" if blind else "next", len(turns) - 1
            self._leaders[slots, blind] = [
                [self.costs.mixed("leader", row, (each[turn], (1 - each[turn]) / others)) for each in chances]
                if not self._truth or turns[turn] == told
                else []
                for turn in range(len(turns))
            ]
        return self._leaders[slots, blind]

    def _seated(self, account: Account, role: str, cost: float, row: str, turns: Turns) -> Iterator[Account]:
        odds = self._seen.odds(account.layout)
        told = self._truth.seat if self._truth else None if self._seatless else self._clue.pin.seat
        seats = around(self.seats, account.leader, account.out)
        if (
            told is not None
            and role != TAKEN_BACK
            and any(x.role != TAKEN_BACK and self.clues[x.place].pin.seat == told for x in account.trick)
        ):
            return
        may_exchange = not self._truth and told in seats and (account.number, told) not in self.said.added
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
            spent += self.opening(self._clue, not turn and account.number == 1)
            if spent <= self.limit:
                yield self._played(account, role, spent, turn, seat, odds, told if exchanged else None)

    def opening(self, clue: Clue, first: bool) -> float:
        """Where the rules name the first lead, it tells against an account to have that card anywhere else."""
        if not self._openings:
            return 0.0
        if not first:
            late = clue.reading.shares.get(self._openings[0], 0.0)
            return 0.0 if late < 0.5 or self._truth else self.costs.mixed("opening", "first", (1 - late, 1))
        share = sum(clue.reading.shares.get(each, 0.0) for each in self._openings)
        return self.costs.mixed("opening", "first", (share * len(self.terms.cards) / len(self._openings), 1))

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
        )
