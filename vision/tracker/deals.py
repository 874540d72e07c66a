"""Derives one deal from landings and a person's facts. It knows no detector, names no game, and changes none."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from scorekeeper.tricks.terms import Terms
from vision.tracker import rivals as doubts
from vision.tracker import seating, starts, turning
from vision.tracker.accounts import Account
from vision.tracker.beam import DEPTH, MARGIN, Beam, Search
from vision.tracker.clues import TOGETHER, Clue, Clues
from vision.tracker.costs import LAID, LEAD, PLAYS, TAKEN_BACK, Costs, fitted
from vision.tracker.doubts import TooManyLandings
from vision.tracker.facts import Fact
from vision.tracker.moves import Moves
from vision.tracker.open_hand_deal import OpenHandDeal
from vision.tracker.outline import Outline
from vision.tracker.records import Gap, Landing, Record
from vision.tracker.refound import joined, picture_turns
from vision.tracker.result import Layout, Reason, Result
from vision.tracker.said import Said
from vision.tracker.seat_order import SeatOrder
from vision.tracker.telling import Telling

# Seconds.
WARY = 1.0  # before a new card may prove anything: it may be the first of a throw-in
GATHERED = 2.5  # out of sight, after which a trick has been picked up
LEFT_LYING = 8.0  # after the last card of a deal, at which it is over though the trick still lies there
GIVEN_UP = 20.0  # of bare table, after which cards that were laid down or are no longer needed will not be played

SURVEY = 4  # tricks, from which the seats are found before the deal is searched in earnest
COMPLETE = 3.0  # the cost, once nothing more will come, of a deal's being unfinished
MOST_LANDINGS = 900  # in one deal; only cards that nobody is playing come to so many


def _thrown_in(deal: Account, each: int) -> bool:
    """A card or two may as well be a trick that was only partly seen."""
    return 2 * deal.laid > each - deal.number


def _disproved(account: Account, each: int) -> bool:
    """Whether the next deal of an account is hardly the rest of the one before: by its cards, or by their number."""
    old = account.deal
    replayed = (account.cards & old.cards & ~1).bit_count()
    late = 2 * old.number > each and not account.number  # once it has tricks, its own cards must show it
    return late or _thrown_in(old, each) or replayed > 1 or old.number + account.number > each


def _overtaken(beam: Beam, each: int) -> bool:
    """Whether the next deal has surely begun. That an unfinished one was given up takes a trick or more to show."""
    best, old = beam[0], beam[0].ended
    if not old:
        return False
    lead = next((x.cost - best.cost for x in beam if not x.ended), math.inf)
    if old.number == each:
        return lead > DEPTH or best.number > 1
    if _thrown_in(old, each):
        return lead > DEPTH or (lead > MARGIN and best.number > 1) or best.number > 4
    if not _disproved(best, each):
        return lead == math.inf and best.number > 0
    return (lead > 2 * DEPTH and best.number > 0) or (lead > MARGIN and best.number > 2) or best.number > 4


def _surveyed(beam: Beam, clues: Sequence[Clue], each: int) -> bool:
    """Whether a first look at a deal has gone far enough. Seats are named as they were before the table was lost."""
    best = beam[0]
    taken = best.last.place + 1 if best.last else 0
    shift_next = 0 < taken < len(clues) and clues[taken].shifts > clues[taken - 1].shifts
    if not best.ended and (best.number > SURVEY or (best.number and shift_next)):
        return True
    return _overtaken(beam, each)


class Tracker:
    """`read` depends on its arguments alone. What is kept between calls only saves work."""

    def __init__(self, costs: Costs | None = None) -> None:
        self._costs = costs or fitted()
        self._clues = Clues((), self._costs)
        self._searches: dict[str, Search] = {}
        self._given: object = None
        self._second: Tracker | None = None  # for a deal that is read twice, so that each reading keeps its work
        self._told: tuple[object, Result] | None = None

    def read(
        self,
        records: Sequence[Record],
        facts: Sequence[Fact],
        terms: Terms,
        now: float,
        layout: Layout = Layout(),  # noqa: B008  # it is frozen
        final: bool = False,
    ) -> Result:
        """The first deal in the records. `layout` is from the deal before. With `final`, no more will come."""
        if terms.has_open_hand:
            return self._with_open_hand(OpenHandDeal(records, facts, terms, now, layout, final), terms, now, layout)
        if (given := (list(records), list(facts), terms, layout)) != self._given:
            self._order = order = SeatOrder(terms)
            self._think(order.records(given[0]), given[1], order.terms, order.layout(layout))
            self._given, self._told = given, None
        said = self._moves.said
        over = final or said.ended is not None or self._crowded
        # Time alone changes the result only as it passes a few marks.
        ages = [now - time for time in self._marks()]
        passed = over, [age > mark for age in ages for mark in (WARY, GATHERED, LEFT_LYING, GIVEN_UP)]
        if self._told is None or self._told[0] != passed or any(gap.end is None for gap in self._gaps):
            self._told = passed, self._order.result(self._tell(now, over), layout, 1 in said.leaders)
        return self._told[1]

    def _with_open_hand(self, deal: OpenHandDeal, terms: Terms, now: float, layout: Layout) -> Result:
        ordinary = replace(terms, has_open_hand=False)
        result = self.read(deal.records, deal.facts, ordinary, now, layout, deal.final)
        if deal.place_missed_cards(result):
            self._second = self._second or Tracker(self._costs)
            result = self._second.read(deal.records, deal.facts, ordinary, now, layout, deal.final)
        return deal.checked(result)

    def _think(self, records: list[Record], facts: list[Fact], terms: Terms, layout: Layout) -> None:
        said = Said.of(facts, terms.players)
        records = sorted(
            (x for x in records if said.ended is None or x.time <= said.ended), key=lambda x: (x.time, x.id)
        )
        landings, self._gaps = (
            [x for x in records if isinstance(x, Landing)],
            [x for x in records if isinstance(x, Gap)],
        )
        noticed = [gap.end for gap in self._gaps if gap.shifted and gap.end is not None]
        self._gaps += [x for x in picture_turns(landings) if all(abs(x.time - end) > TOGETHER for end in noticed)]
        self._ids, landings = [x.id for x in landings], joined(landings, self._gaps, said.pins)
        self._landings, self._later = landings[:MOST_LANDINGS], [x.id for x in landings]
        if self._clues.pack != terms.cards:
            self._clues = Clues(terms.cards, self._costs)
        clues = self._clues.of(self._landings, self._gaps, said.pins)
        if said.from_open_hand:
            clues = [clue._replace(from_open_hand=said.from_open_hand.get(clue.id)) for clue in clues]
        self._handed = layout
        self._layout = self._survey(clues, said, terms, layout)
        self._moves, self._beam = self._in_earnest(clues, said, terms)
        self._crowded = len(landings) > MOST_LANDINGS and not self._beam[0].ended

    def _in_earnest(self, clues: Sequence[Clue], said: Said, terms: Terms) -> tuple[Moves, Beam]:
        """The search proper, and a second one where the deal may have begun later."""
        search = self._search(Moves(terms, said, self._costs), self._layout, "deal")
        beam = search.run(clues, enough := partial(_overtaken, each=terms.each))
        if not (held := starts.otherwise(beam[0].deal, clues)):
            return search.moves, beam
        second = self._search(Moves(terms, said, self._costs), self._layout, "start")
        others = second.run(held[: search.taken], lambda _: False)
        both = sorted(beam + others, key=lambda each: each.cost)
        if search.taken == len(clues) or enough(both):
            return search.moves, both
        return search.moves, beam if both[0] is beam[0] else second.run(held, enough)

    def _search(self, moves: Moves, layout: Layout, purpose: str) -> Search:
        old = self._searches.get(purpose)
        if not old or old.layout != layout or old.moves.premises != moves.premises:
            old = self._searches[purpose] = Search(moves, layout)
        old.moves.said = moves.said
        return old

    def _survey(self, clues: Sequence[Clue], said: Said, terms: Terms, layout: Layout) -> Layout:
        """The layout to search with, in which each seat has its player. A first look at the deal finds it."""
        seats, told = len(terms.players), said.leaders.get(1)
        known = len(layout.sides) == seats and (layout.named or layout.plays > SURVEY * seats)
        if known and told is None:
            return layout
        moves = Moves(terms, Said(said.pins), self._costs, anonymous=not known, seatless=True)
        search = self._search(moves, layout if known else seating.blank(seats), "survey")
        beam = search.run(clues, partial(_surveyed, clues=clues, each=terms.each))
        deal = next((each.deal for each in beam if told is None or each.deal.number), beam[0].deal)
        leader = self._first_leader(deal)
        if leader is None:
            return replace(layout if known else seating.even(seats), named=known and layout.named)
        if known:
            rivals = [x for x in beam if x.cost < beam[0].cost + MARGIN] + [
                x.account for x in beam[0].merged() if x.margin < MARGIN
            ]
            agrees = any(self._first_leader(each.deal) == told for each in rivals)
            return replace(layout if agrees else seating.turned(layout, (told or 0) - leader), named=True)
        found = deal.layout if deal.number > 1 else self._with_trick(deal, clues)
        found = replace(found, middle=found.middle if found.spread else clues[deal.trick[0].place].at)
        if deal.out is not None:
            found, leader = seating.with_room_for(found, deal.out, leader)
        elif Outline(search.moves, deal, deal.steps()).disorder():
            found = seating.in_order(found)
        first, clear = seating.first_seat(found)
        if told is None and not clear and terms.first:
            told = terms.players.index(terms.first)
        return replace(
            seating.turned(found, -first if told is None else told - leader), named=clear or told is not None
        )

    @staticmethod
    def _first_leader(deal: Account) -> int | None:
        return next((step.leader for step in deal.steps() if step.role in PLAYS), None)

    @staticmethod
    def _with_trick(deal: Account, clues: Sequence[Clue]) -> Layout:
        return seating.learnt(deal.layout, [(x.seat, clues[x.place]) for x in deal.trick if x.role != TAKEN_BACK])

    def _marks(self) -> list[float]:
        """The latest moments at which anything came or went."""
        return [time for x in self._landings[-16:] for time in (x.time, x.left) if time is not None]

    def _bare_for(self, account: Account, now: float) -> float:
        """Seconds since the last of the cards that the next would join was seen."""
        lefts = [self._landings[place].left for place in account.mates]
        ends = [math.inf if gap.end is None else gap.end for gap in self._gaps if gap.cause != "paused"]
        return now - max([math.inf if left is None else left for left in lefts] + ends, default=now)

    def _standing(self, account: Account, now: float, over: bool) -> Account:
        """With the cost of what has not happened: a trick that has gone is short of the cards that it lacks."""
        moves, cost = self._moves, account.cost
        turns = moves.turns(account)
        if (turns.missing or account.doing == LAID) and self._bare_for(account, now) > GATHERED:
            cost += moves.shortfall(account, turns)
            cost += 0.0 if account.doing == LAID else self._costs.of("next", turns.state(now), LEAD)
        if 1 in moves.said.leaders and not account.deal.number and not moves.terms.turn_up:
            cost += COMPLETE  # to say who led is to say that play has begun
        if account.ended and not _disproved(account, moves.terms.each):
            cost += doubts.ABANDONED
        if over and not account.ended and account.doing != LAID and account.number < moves.terms.each:
            cost += COMPLETE * (2 if account.number == 1 else not (account.number and moves.settled(account)))
        return account._replace(cost=cost)

    def _tell(self, now: float, closed: bool) -> Result:
        moves, terms = self._moves, self._moves.terms
        beam = sorted((self._standing(each, now, closed) for each in self._beam), key=lambda each: each.cost)
        deal = beam[0].deal
        best, rivals = doubts.contenders(moves, beam, False)
        others = [(margin, other) for margin, other in rivals if margin < MARGIN]
        bare = math.inf if beam[0].ended else self._bare_for(deal, now)
        gathered = bare > GATHERED or deal.shut or deal.doing == LAID
        layout = self._with_trick(deal, moves.clues) if deal.number else deal.layout
        # After the first trick, who leads next shows that the seats are still the same. Until then, nothing does.
        first_trick = best.tricks[0].steps if best.tricks else []
        began = max((moves.clues[step.place].time for step in first_trick), default=math.inf)
        moved = turning.moves_of_camera(best, moves.clues, self._gaps)
        if self._handed.maybe_turned or any(time < began for time in moved):
            layout = replace(layout, named=1 in moves.said.leaders)
        elif not (layout.named or moved) and layout.plays and seating.first_seat(layout) == (0, True):
            layout = replace(layout, named=True)
        telling = Telling(moves, best, layout, self._gaps, now, gathered, self._handed)

        claimer = terms.players[best.takers(best.rows())[-1]] if best.laid else None
        full = bool(best.tricks) and all(number != best.tricks[-1].number for number, _ in best.unseen)
        played_out = telling.whole and (full or gathered)
        given_up = (closed or bare > GIVEN_UP) and (full or gathered) and not telling.whole
        settled = given_up and best.may_stop()
        thrown_in = bool(best.laid) or settled
        ends = self._ends(beam, now, bare, others) if beam[0].ended or played_out or best.laid else None
        if closed and beam[0].ended and deal.last:
            ends = self._landings[deal.last.place].time
        ends = moves.said.ended if moves.said.ended is not None else ends
        if self._crowded:
            ends = self._landings[-1].time
        over = closed or played_out or thrown_in or ends is not None
        if over:
            best, rivals = doubts.contenders(moves, beam, True)
            telling = replace(telling, best=best)
            settled = given_up and best.may_stop()
            thrown_in = bool(best.laid) or settled

        if over and self._no_deal(telling):
            return self._without_plays(telling, ends)
        weighed, strays = doubts.weigh(moves, best, rivals, over), telling.strays()
        overtaken = bool(beam[0].ended) and ends is not None and not settled
        said = [*telling.doubts(weighed, strays, over, overtaken)]
        if self._crowded:
            said.append(TooManyLandings())
        abandoned = overtaken and not (telling.whole or best.laid)  # then it may be the ends of two deals
        plays = tuple(telling.plays(weighed, strays, -math.inf if abandoned else math.inf if over else now - WARY))
        reasons = dict.fromkeys(self._ids, Reason.SEEN_AGAIN) | dict.fromkeys(self._later, Reason.NEXT_DEAL)
        reasons |= telling.reasons(strays)
        for key, _ in plays:
            reasons.pop(key, None)  # type: ignore[arg-type]
        trumps = telling.trumps(others)
        chance = 1 / (1 + weighed.odds + len(said))
        if said or any(play.asked for _, play in plays):
            chance = min(chance, 0.98)
        return Result(
            plays=plays,
            chance=chance,
            reasons=reasons,
            phase=telling.phase(),
            thrown_in=thrown_in,
            claimer=claimer,
            laid=best.plainly_laid(MARGIN),
            ends=ends,
            turned=telling.turned(others),
            trump=None if terms.trump_known else trumps[0],
            trumps=trumps,
            out=None if deal.out is None else terms.players[deal.out],
            doubts=tuple(said),
            notes=tuple(telling.notes(over)),
            lost=not over and telling.lost(strays),
            improbable=telling.plausibility.improbable(),
            layout=self._handed_on(telling, doubted=bool(said), contested=bool(weighed.doubted)),
        )

    def _no_deal(self, telling: Telling) -> bool:
        """What a person has spoken of stays a deal, however it looks."""
        if not telling.best.tricks or self._moves.said != Said():
            return False
        return telling.plausibility.no_deal(dropped=len({clue.reading.card for clue in telling.dropped()}))

    def _without_plays(self, telling: Telling, ends: float | None) -> Result:
        reasons = dict.fromkeys(self._ids, Reason.SEEN_AGAIN) | dict.fromkeys(self._later, Reason.NEXT_DEAL)
        reasons |= {telling.clue(step).id: Reason.NO_DEAL for step in telling.best.steps} | telling.reasons(())
        return Result(reasons=reasons, ends=ends, chance=0.0, doubts=telling.of_no_deal(), layout=self._handed)

    def _handed_on(self, telling: Telling, doubted: bool, contested: bool) -> Layout:
        """The layout for the next deal. `contested` says that a close rival would change some play."""
        best, seats, clues = telling.best, telling.seats, self._moves.clues
        moved = turning.moves_of_camera(best, clues, self._gaps)
        if telling.plausibility.improbable():
            # What is no deal teaches nothing of the seats. But a real deal may look like none if the camera was turned.
            turned = bool(moved) or turning.seats_seem_to_change(best)
            return replace(self._handed, maybe_turned=self._handed.maybe_turned or turned)
        named = (telling.layout.named or seats.led_as_due()) and not seats.slipped()
        unsettled = not named and (self._handed.maybe_turned or bool(moved))
        unnoticed = bool(telling.turned_in) or turning.seats_seem_to_change(best)
        unproved = turning.unproved(best, clues, moved, doubted or contested)
        maybe_turned = unsettled or unnoticed or unproved
        if seats.mixed() or seats.incomplete():
            return Layout(maybe_turned=maybe_turned)
        broke_off = len(best.tricks) if doubted and not telling.whole else 0
        return replace(telling.layout, named=named, broke_off=broke_off, maybe_turned=maybe_turned)

    def _ends(self, beam: Beam, now: float, bare: float, others: Sequence[tuple[float, Outline]]) -> float | None:
        """The time of the deal's last landing, once no account in the running has it going on."""
        deal = beam[0].deal
        if deal.last is None:
            return None
        latest = self._landings[deal.last.place].time
        if _overtaken(beam, self._moves.terms.each):
            return latest
        if any(x.deal.doing != LAID and len(x.tricks) < x.terms.each for _, x in others) and not beam[0].ended:
            return None
        if deal.doing == LAID:
            return latest if bare > GIVEN_UP and not beam[0].ended else None
        if deal.number < self._moves.terms.each or any(len(x.tricks) < x.terms.each for _, x in others):
            return None
        if self._moves.turns(deal).missing:
            return latest if bare > LEFT_LYING else None
        return latest if bare > GATHERED or now - self._landings[deal.trick[-1].place].time > LEFT_LYING else None
