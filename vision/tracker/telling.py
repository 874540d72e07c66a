"""Puts the best account into a result: plays, a reason for every other landing, and doubts in a player's words."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from scorekeeper import Card, Play, Suit
from scorekeeper.cards import ALL_CARDS
from scorekeeper.tricks.terms import TurnUp
from vision.tracker import costs as roles
from vision.tracker import doubts as kinds
from vision.tracker import turning, unproven
from vision.tracker.accounts import Step
from vision.tracker.beam import MARGIN
from vision.tracker.clues import NUMBERS, UNKNOWN, Clue
from vision.tracker.costs import BESIDE, DISTANCE, PLAYS, STAY, TAKEN_BACK
from vision.tracker.doubts import CardsInNoDeal, Doubt
from vision.tracker.moves import Moves
from vision.tracker.outline import AT_ONCE, Outline, Slot, Trick
from vision.tracker.plausibility import Plausibility
from vision.tracker.records import Gap
from vision.tracker.result import Key, Layout, Phase, Reason
from vision.tracker.rivals import PROOF, Doubts, is_told
from vision.tracker.seat_doubts import SeatDoubts
from vision.tracker.seating import distance

LONG_GAP = 3.0  # seconds in which a whole trick may go by
RECENT = 20.0  # seconds for which trouble is the table's present state
MOST_MISREAD = 2  # clear cards of one deal; more, and the account is likelier wrong than the reader
MANY = 12  # different cards before the first lead, from which they are worth a note whatever they were

_REASONS = {
    roles.NO_CARD: Reason.NO_CARD,
    roles.PASSING: Reason.PASSING,
    roles.AGAIN: Reason.SEEN_AGAIN,
    roles.SHOWN: Reason.SHOWN,
    roles.DROPPED: Reason.SHOWN,
    roles.HELD: Reason.ASIDE,
    roles.ASIDE: Reason.ASIDE,
    roles.COUNTED: Reason.COUNTING,
    roles.CUT: Reason.DEALING,
    roles.SHUFFLED: Reason.DEALING,
    roles.PILED: Reason.DEALING,
    roles.TURNED: Reason.TURNED_UP,
    roles.LAID: Reason.LAID_DOWN,
    roles.UNEXPLAINED: Reason.UNEXPLAINED,
}
_PHASES = {
    roles.COUNTED: Phase.COUNTING,
    roles.CUT: Phase.DEALING,
    roles.PILED: Phase.DEALING,
    roles.TURNED: Phase.DEALING,
    roles.LAID: Phase.LAID_DOWN,
}


def _card(number: int) -> Card | None:
    return None if number == UNKNOWN else ALL_CARDS[number]


def _seen(clues: Sequence[Clue]) -> tuple[Card, ...]:
    """A card that was only glimpsed is often misread, so it is named only where none came to rest."""
    return _named([clue for clue in clues if clue.rested] or clues)


def _named(clues: Sequence[Clue]) -> tuple[Card, ...]:
    return tuple(dict.fromkeys(ALL_CARDS[clue.reading.card] for clue in clues))


@dataclass
class Telling:
    moves: Moves
    best: Outline
    layout: Layout
    gaps: Sequence[Gap]
    now: float
    gathered: bool  # whether the latest trick has gone
    given: Layout  # as the deal before left it

    def clue(self, step: Step) -> Clue:
        return self.moves.clues[step.place]

    @property
    def whole(self) -> bool:
        return len(self.best.tricks) == self.best.terms.each

    @property
    def _all_counted(self) -> bool:
        """Whether the cards that were left in an open hand show that no trick is missing."""
        return self.moves.said.tricks_left == self.best.terms.each - len(self.best.tricks)

    @property
    def seats(self) -> SeatDoubts:
        return SeatDoubts(self.moves, self.best, self.layout, self.given)

    @cached_property
    def plausibility(self) -> Plausibility:
        return Plausibility(self.best, self.moves.clues, self.gaps)

    @cached_property
    def turned_in(self) -> Trick | None:
        """The trick in which the camera may have been turned unnoticed."""
        return turning.unnoticed(self.seats)

    @cached_property
    def _placed(self) -> set[Card | None]:
        """The cards that were played or laid down."""
        return {_card(card) for card in (*self.best.cards.values(), *self.best.shown)}

    @cached_property
    def _shared(self) -> list[Doubt]:
        return list(self._of_everything())

    # Plays

    def _in_order(self, trick: Trick) -> list[tuple[int, Step | None]]:
        """Seats and steps. Cards that land together are in their proper order, and a changed card keeps its place."""
        moments: dict[int, float] = {}
        moment = previous = -float("inf")
        for step in trick.steps:
            time = self.clue(step).time
            moment, previous = moment if time - previous < AT_ONCE else time, time
            moments.setdefault(step.seat, moment)
        moments[trick.turns[0]] = -float("inf")
        order: list[tuple[int, Step | None]] = [(step.seat, step) for step in trick.steps]
        order.sort(key=lambda pair: (moments[pair[0]], trick.turns.index(pair[0])))
        for turn, seat in enumerate(trick.turns):
            slot, changing = (trick.number, seat), any(step.seat == seat for step in trick.steps)
            shown = slot in self.moves.said.added or self._closed(trick) or not (turn or changing)
            if shown and slot not in self.best.seen:
                order.insert(sum(trick.turns.index(other) <= turn for other, _ in order), (seat, None))
        return order

    def _closed(self, trick: Trick) -> bool:
        return trick is not self.best.tricks[-1] or (self.gathered and trick.number == self.best.deal.number)

    def plays(self, doubts: Doubts, strays: Sequence[Clue], fresh: float) -> Iterator[tuple[Key, Play]]:
        """A card that landed after `fresh` proves nothing yet."""
        best, time = self.best, 0.0
        seam = gap.time if (gap := self._blind_spell) else math.inf
        # So many strays may be a whole trick, and who holds what cannot be counted without it.
        enough = max(len(best.terms.playing) - 1, 1 + self.whole)
        seam = min(seam, strays[0].time) if len(strays) >= enough else seam
        # After a lead by one who did not take the trick, all may be taken for their neighbours.
        seam = min([seam, *(self.clue(step).time for (n, _), step in best.seen.items() if n - 1 in best.clashes)])
        seam = -math.inf if self._shared or self._of_the_start else seam
        asked, clues = doubts.asked | self._unchecked_pauses(), self.moves.clues
        weak = unproven.faint(best, clues, self._placed) | unproven.in_odd_tricks(best, clues, strays)
        weak |= unproven.may_be_the_cut(best, clues) if fresh < math.inf else set()
        for trick in best.tricks:
            order = self._in_order(trick)
            for n, (seat, step) in enumerate(order, 1):
                slot, clue = (trick.number, seat), step and self.clue(step)
                time = clue.time if clue else time or min((self.clue(x).time for x in trick.steps), default=0.0)
                card = None if slot in doubts.unknown else _card(best.cards.get(slot, UNKNOWN))
                play = Play(card, best.terms.players[seat], 0, time, "camera")
                if clue:
                    likeliest = tuple(ALL_CARDS[card] for card, _ in clue.reading.options[:5] if card != UNKNOWN)
                    play = replace(play, candidates=likeliest[:4])
                if clue and step and step.role == TAKEN_BACK:
                    unclear = not clue.pin.named and (clue.reading.options[:2][-1][1] < PROOF or not clue.clear)
                    yield clue.id, replace(play, card=_card(clue.reading.card), withdrawn=True, doubted=unclear)
                    continue
                doubted = slot in doubts.doubted or slot in asked
                doubted |= (
                    bool(clue) and (time > min(fresh, seam) or slot in weak) and not is_told(self.moves, best, slot)
                )
                gathered = self._closed(trick) and n == len(order)
                yield clue.id if clue else slot, replace(play, doubted=doubted, asked=slot in asked, gathered=gathered)

    def _unchecked_pauses(self) -> set[Slot]:
        """The first card played in each pause, until a person has vouched for one."""
        asked: set[Slot] = set()
        for gap in (gap for gap in self.gaps if gap.cause == "paused"):
            end = self.now if gap.end is None else gap.end
            during = {slot: clue for slot, x in self.best.seen.items() if gap.time < (clue := self.clue(x)).time < end}
            if during and not any(clue.pin.play for clue in during.values()):
                asked.add(next(iter(during)))
        return asked

    @cached_property
    def _blind_spell(self) -> Gap | None:
        """The first gap in which tricks may have gone by, unless all are accounted for."""
        seen = [self.clue(step) for step in self.best.seen.values()]
        terms = self.best.terms
        # Hands that are laid down show that no trick is missing, or none that scores.
        if self.best.laid and (self._all_shown() or (terms.values and self._placed >= terms.values.keys())):
            return None
        if self.whole or not seen or self._all_counted:
            return None
        for gap in self.gaps:
            end = self.now if gap.end is None else gap.end
            if gap.cause != "paused" and gap.time > seen[0].time and (end - gap.time > LONG_GAP or end == gap.time):
                # A trick that goes on across the gap with no card missing shows that nothing went by.
                before = [slot[0] for slot, x in self.best.seen.items() if self.clue(x).time < gap.time]
                after = [slot[0] for slot, x in self.best.seen.items() if self.clue(x).time >= gap.time]
                if after and (after[0] != before[-1] or before[-1] in self.best.clashes or self._holes(before[-1])):
                    return gap
        return None

    def _holes(self, number: int | None = None) -> int:
        tricks = (x for x in self.best.tricks if number in (None, x.number) and self._closed(x))
        return sum((trick.number, seat) in self.best.unseen for trick in tricks for seat in trick.turns)

    # Landings that are no plays

    def _looks_played(self, clue: Clue) -> bool:
        """A clear card of the pack, put down in the middle."""
        clear = clue.rested and clue.clear
        central = distance(self.layout, clue) in DISTANCE.bins[:2]
        fleeting = any((part, column) == ("stay", STAY.bins[0]) for part, _, column in clue.looks)
        return clear and central and clue.pin.play is not False and not fleeting

    def strays(self) -> list[Clue]:
        """Cards that looked played during the play, though the account has no use for them."""
        best, cards = self.best, {card for row in self.best.rows() for card in row}
        taken_back = {self.clue(x).reading.card for x in best.steps if x.role in (TAKEN_BACK, roles.LAID, roles.TURNED)}
        # A card that is still lying there when the first lead comes was hardly a cut.
        first = next((x.place for x in best.steps if x.role in PLAYS), 0)
        beside = self.moves.clues[first].beside if first else b""
        stays = {first - n for n, relation in enumerate(beside, 1) if relation > BESIDE.index("went first")}
        alone = (
            x
            for x in best.steps
            if (x.role in roles.INCIDENTS and x.number) or (x.role == roles.CUT and x.place in stays)
        )
        clues = (self.clue(step) for step in alone)
        return [
            clue
            for clue in clues
            if self._looks_played(clue)
            and ALL_CARDS[clue.reading.card] not in cards
            and clue.reading.card not in taken_back
        ]

    def _reason(self, step: Step) -> Reason:
        clue = self.clue(step)
        if clue.pin.play is False:
            return Reason.TOLD
        won = step.role == roles.ASIDE and _card(clue.reading.card) in self._placed
        return Reason.SEEN_AGAIN if won and self._looks_played(clue) else _REASONS[step.role]

    def reasons(self, strays: Sequence[Clue]) -> dict[int, Reason]:
        reasons = {self.clue(step).id: self._reason(step) for step in self.best.steps if step.role not in PLAYS}
        return reasons | {clue.id: Reason.UNEXPLAINED for clue in strays}

    def early(self) -> list[Clue]:
        """The clear cards before the first lead."""
        clues = (self.clue(step) for step in self.best.steps if not step.number and step.role != roles.TURNED)
        return [x for x in clues if x.clear]

    def dropped(self) -> list[Clue]:
        """The clear cards that came to rest, and that the deal has nowhere."""
        steps, turned = self.best.steps, self.best.deal.turned
        known = {_card(self.clue(x).reading.card) for x in steps if x.role == TAKEN_BACK or x.place == turned}
        known |= self._placed
        clues = (self.clue(step) for step in steps if step.role != roles.NO_CARD)
        return [x for x in clues if x.clear and x.rested and x.pin.play is None and _card(x.reading.card) not in known]

    # Words

    def notes(self, over: bool) -> Iterator[CardsInNoDeal]:
        """Of the cards that were seen beside a deal. Until it is over, any of them may yet be played."""
        if not self.best.tricks:
            return
        early, named = self.early(), set[int]()
        counted = {self.clue(step).id for step in self.best.steps if step.role == roles.COUNTED and self.given.plays}
        put_down = {x.reading.card for x in early if x.rested and x.id not in counted}
        a_cut = len(self.best.terms.players) + 1  # and a card that showed in dealing
        if len(put_down) > a_cut or len({x.reading.card for x in early}) >= MANY:
            named = {x.reading.card for x in early}
            yield CardsInNoDeal(_seen(early), before_the_lead=True)
        if over and (dropped := [x for x in self.dropped() if x.reading.card not in named]):
            yield CardsInNoDeal(_seen(dropped))

    def of_no_deal(self) -> tuple[Doubt, ...]:
        """What to say where none of the cards is a play."""
        clear = [step for step in self.best.steps if self.clue(step).clear]
        if all(step.role == roles.TURNED for step in clear):
            return ()
        return (kinds.NoPlays(_seen([self.clue(step) for step in clear])),)

    def doubts(self, doubts: Doubts, strays: Sequence[Clue], over: bool, overtaken: bool) -> Iterator[Doubt]:
        best, terms = self.best, self.best.terms
        for step in (step for step in best.steps if step.role == roles.UNEXPLAINED):
            card = _card(self.clue(step).reading.card)
            yield kinds.CorrectionMisfits(card)
        if not best.tricks:
            yield from self.of_no_deal()
            return
        yield from self._shared
        if over and self._of_the_start:
            yield self._of_the_start
        if gap := self._blind_spell:
            number = max(slot[0] for slot, step in best.seen.items() if self.clue(step).time < gap.time)
            yield kinds.OutOfSight(number)
        elif overtaken and not self.whole and not best.laid:
            yield kinds.Abandoned(len(best.tricks), terms.each)
        if (
            strays
            and not best.laid
            and (len(strays) + bool(self._holes()) > 1 or (not self.whole and len(best.tricks) == 1))
            and over
        ):
            yield kinds.StrayCards(_named(strays))
        for trick, row in zip(best.tricks, best.rows(), strict=True):
            unseen = sum(
                not card or (trick.number, seat) in best.guessed for seat, card in zip(trick.turns, row, strict=True)
            )
            if (
                self._closed(trick)
                and (2 * unseen > len(row) > 2 or (trick.number, unseen) == (1, len(row) - 1))
                and not self.moves.said.added
            ):
                yield kinds.TrickMostlyUnseen(trick.number)
        if over and self._too_few_laid() and not self._all_counted:
            yield kinds.LaidDownEarly(len(best.tricks))
        if doubts.more and not self._all_counted:
            yield kinds.LaidDownEarly(len(best.tricks))
        if doubts.unaskable:
            yield kinds.UnclearTrick(doubts.unaskable)

    def _of_everything(self) -> Iterator[Doubt]:
        """The doubts that every play of the deal shares."""
        best = self.best
        if not best.seen:
            return
        if self.plausibility.improbable():
            yield kinds.NoDeal()
        yield from self.seats.of_leader()
        if trick := self.turned_in:
            yield kinds.CameraTurned(trick.number)
        if self.seats.incomplete():
            yield kinds.WhoSatOut()
        if self.seats.mixed():
            yield kinds.SeatsMixedUp()
        if (holes := self._holes()) > len(best.terms.players):
            yield kinds.ManyHiddenCards(holes)
        clues = {slot: self.clue(step) for slot, step in best.seen.items()}
        again = [x for slot, x in clues.items() if x.clear and x.reading.card != best.cards[slot]]
        if len(again) > MOST_MISREAD:
            yield kinds.PlayedTwice(_named(again))
        played = {card for row in best.rows() for card in row}
        early = {self.clue(step).reading.card for step in best.steps if not step.number}
        cut = {self.clue(step).reading.card for step in best.steps if step.role == roles.CUT}
        for trick, row in zip(best.tricks, best.rows(), strict=True):
            if len(row) > 2 and all(card and NUMBERS[card] in cut for card in row):  # as no shuffle would leave them
                yield kinds.LookBack(trick.number)
        lead = next(iter(best.terms.openings), None)
        if (
            lead
            and lead not in played
            and NUMBERS[lead] in early
            and best.rows()[0][0] not in (None, *best.terms.openings)
        ):
            yield kinds.CardsBeforeTheLead((lead,))

    @cached_property
    def _of_the_start(self) -> Doubt | None:
        """A deal that stops short may be the end of one, unless it has the lead that the rules name."""
        best, terms = self.best, self.best.terms
        if self.whole or not best.seen:
            return None
        # Cards that were cut go back into the pack, so most of them turn up again.
        before = [x for x in self.early() if self._looks_played(x)][-len(terms.playing) :]
        unplaced = len(terms.cards - self._placed) / len(terms.cards)
        if unplaced ** len(before) < math.exp(-MARGIN) and self._placed.isdisjoint(
            ALL_CARDS[x.reading.card] for x in before
        ):
            return kinds.CardsBeforeTheLead(_named(before))
        if openings := [ALL_CARDS[card] for card in self.moves.openings]:
            if best.rows()[0][0] and self._placed.isdisjoint(openings):
                return kinds.OpeningLeadMissing(openings[0])
        elif 0 < self.given.broke_off <= terms.each - len(best.tricks) + 1 and not self._all_shown():
            return kinds.RestOfADeal()
        return None

    def _too_few_laid(self) -> bool:
        """Whether the hands that were laid down are too short for the tricks that seem to be left."""
        best, terms = self.best, self.best.terms
        count, left = len(best.laid), terms.each - len(best.tricks)
        if count and 2 * len(best.tricks) < terms.each and count < left:
            return True
        if count < 4 or (terms.values and self._placed >= terms.values.keys()):
            return False
        several = 2 * max(Counter(step.seat for step in best.laid).values()) <= count
        return 2 * count < left * (len(terms.playing) if several else 1)

    def _all_shown(self) -> bool:
        """Whether so many cards were laid down that no trick can be missing."""
        best = self.best
        return len(best.shown) > max(best.terms.each - len(best.tricks) - 1, 0) * len(best.terms.playing)

    def _may_be_play(self, step: Step) -> bool:
        """Whether what seems to come before a deal may be play in disguise."""
        if step.role == roles.SHUFFLED:  # a shuffle does not show its cards one by one, each brought by an arm
            return self.clue(step).brought
        if step.role == roles.COUNTED:  # won cards are counted after a deal, so this is odd only before the first
            return not self.layout.named
        return step.role in (roles.CUT, roles.PILED)

    def lost(self, strays: Sequence[Clue]) -> bool:
        """Whether cards are being played now that the account makes little sense of."""
        best, seats = self.best, len(self.best.terms.playing)
        if not best.tricks:
            odd = (self.clue(step) for step in best.steps if self._may_be_play(step))
            recent = [x for x in odd if self._looks_played(x) and self.now - x.time < RECENT]
            return len(recent) > seats + 2
        if self.whole or best.laid:
            return False
        latest = best.tricks[-3:]
        trouble = sum(self._holes(trick.number) + 2 * (trick.number in best.clashes) for trick in latest)
        trouble += sum(map(self.seats.astray, latest))
        trouble += sum(self.now - clue.time < RECENT for clue in strays)
        return trouble >= max(seats, 4)

    def phase(self) -> Phase:
        deal, latest = self.best.deal, self.best.steps[-1] if self.best.steps else None
        if latest and latest.role == roles.SHOWN and self.clue(latest).lying:
            return Phase.SHOWN
        if deal.doing in _PHASES or not self.best.tricks:
            return _PHASES.get(deal.doing, Phase.BETWEEN_DEALS)
        if self.gathered:
            return Phase.BETWEEN_DEALS if self.whole else Phase.IN_TRICK
        return Phase.IN_TRICK if self.moves.turns(deal).missing else Phase.TRICK_LYING

    def trumps(self, others: Sequence[tuple[float, Outline]]) -> tuple[Suit | None, ...]:
        """The likeliest first."""
        costs = [
            (margin + x, n) for margin, each in [(0.0, self.best), *others] for n, x in enumerate(each.deal.trumps)
        ]
        return tuple(dict.fromkeys(self.moves.candidates[n].trump for cost, n in sorted(costs) if cost < MARGIN))

    def turned(self, others: Sequence[tuple[float, Outline]]) -> Card | None:
        """Only where every account in the running has the same card turned up, and the play bears it out."""
        places = {each.deal.turned for each in (self.best, *(other for _, other in others))}
        readings = [self.moves.clues[place].reading for place in places if place is not None]
        if None in places or len({x.card for x in readings}) > 1 or readings[0].options[:2][-1][1] < PROOF:
            return None
        card = _card(readings[0].card)
        refused = self.moves.terms.turn_up is TurnUp.OFFERED
        return card if card and (refused or card.suit == self.best.terms.trump) else None
