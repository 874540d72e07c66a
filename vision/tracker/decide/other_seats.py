"""The explanations in which the players are not where they were taken to be, and what a deal teaches of the seats."""

import math
from collections.abc import Iterator
from dataclasses import replace

from vision.tracker import doubts
from vision.tracker.decide import odds
from vision.tracker.decide.explanation import Trick
from vision.tracker.decide.followed import Followed
from vision.tracker.decide.posterior import Rival
from vision.tracker.decide.turned_camera import likeliest_turn, seats_seem_to_change
from vision.tracker.model.turns import OVERDUE, tricks_out_of_order
from vision.tracker.result import Layout
from vision.tracker.seats import naming

DISORDERLY = 2  # tricks with a card out of turn
BORNE_OUT = 3  # tricks that must begin after the table was lost, to show where the seats now are
REALLY_TURNED = 0.3  # the chance, once an earlier deal has suggested that the camera was turned
LEADER_MISTAKEN = 0.01  # the chance that another led first, where the lead was hidden or came in a rush


class OtherSeats:
    def __init__(self, deal: Followed) -> None:
        self._deal, self._best, self._model = deal, deal.best, deal.best.model
        self._told = 1 in self._model.constraints.leaders
        self._due = self._model.due_to_open(deal.best.deal.out)
        until = deal.observation(deal.best.steps[-1]).time if deal.best.steps else math.inf
        # When the camera lost the table and did not find it again.
        self._moves = [gap.time for gap in deal.gaps if gap.shifted and gap.cause == "moved" and gap.time <= until]
        self._odds_of_a_turn, self._turned_in = likeliest_turn(deal)
        self._misnamed = self._odds_of_misnaming()

    def rivals(self) -> Iterator[Rival]:
        best, players, everything = self._best, self._best.terms.players, self._deal.played_after()
        if not best.seen:
            return
        first = best.tricks[0]
        leader = players[first.seats[0]]
        if not self._told and first.number == 1 and self._due not in (None, first.seats[0]):
            yield Rival(doubts.WrongLeader(leader, players[self._due or 0]), odds.EVEN, undermines=everything)
        elif not self._told:
            yield Rival(doubts.SeatsUnclear(leader), self._misnamed, undermines=everything)
        if self._turned_in:
            yield Rival(doubts.CameraTurned(self._turned_in), self._odds_of_a_turn, undermines=everything)
        if self._unclear_who_sat_out():
            yield Rival(doubts.WhoSatOut(), odds.EVEN, undermines=everything)
        if self._mixed_up():
            yield Rival(doubts.SeatsMixedUp(), odds.EVEN, undermines=everything)

    # Who has which seat

    def _begins(self, trick: Trick) -> float:
        return min((self._deal.observation(step).time for step in trick.steps), default=0.0)

    def _odds_of_misnaming(self) -> float:
        """The odds that everybody is taken for a neighbour. Saying who led rules that out."""
        deal, best, seats = self._deal, self._best, self._model.seats
        if self._told:
            return 0.0
        if self._slipped():
            return odds.EVEN
        if best.terms.each == 1 and not deal.handed.plays:
            return odds.UNLIKELY  # the seats were learnt from this one trick, so it cannot bear them out
        # After the first trick, who leads next shows that the seats are still the same. Until then, nothing does.
        began = self._begins(best.tricks[0]) if best.seen else math.inf
        if any(time < began for time in self._moves) or not deal.layout.plays:
            misnamed = 1 - 1 / seats
        elif deal.handed.maybe_turned:
            misnamed = max(REALLY_TURNED, 1 - naming.bottom_chances(deal.layout)[0])
        else:
            # What earlier deals showed is mostly the same evidence, so the two are not multiplied.
            misnamed = min(deal.layout.misnamed, 1 - naming.bottom_chances(deal.layout)[0])
        return misnamed / max(1 - misnamed, 1e-9) * self._weight_of_the_first_lead()

    def _weight_of_the_first_lead(self) -> float:
        """A first lead by the player whose lead it was bears the names out."""
        best, due = self._best, self._due
        if due is None or not best.seen or best.tricks[0].seats[0] != due:
            return 1.0
        first = best.tricks[0]
        if (first.number, due) not in best.seen or best.rushed(first):
            return LEADER_MISTAKEN
        return math.exp(self._model.cost_of_opener(due, due) - self._model.cost_of_opener(due + 1, due))

    def _slipped(self) -> bool:
        """Whether the deal ends with another player at the bottom of the picture than the deal before did."""
        if self._best.deal.out is not None or len(self._deal.handed.sides) != self._model.seats:
            return False
        seat, sure = naming.first_seat(self._deal.layout)
        before, was_sure = naming.first_seat(self._deal.handed)
        return sure and was_sure and seat != before

    def _mixed_up(self) -> bool:
        """No table plays out of turn in most of its tricks, or other than round the table."""
        if self._best.deal.out is None and not self._moves and naming.is_out_of_order(self._deal.layout):
            return True
        count = tricks_out_of_order(self._best.steps, self._model.observations, self._model.seats, OVERDUE)
        return count >= DISORDERLY and 2 * count > len(self._best.tricks)

    def _unclear_who_sat_out(self) -> bool:
        """Whether the seats were learnt from a deal that somebody sat out unannounced, with no plain gap for them."""
        out = self._best.deal.out
        if out is None or self._model.terms.out or self._deal.handed.plays:
            return False
        return not naming.plainly_out(self._deal.layout, out)

    # For the next deal

    def _moved_and_not_borne_out(self, doubted: bool) -> bool:
        """To show where the seats are after the camera moved, a deal must go on for some tricks, beyond doubt."""
        tricks = self._best.tricks
        if not (self._moves and tricks) or max(self._moves) < self._begins(tricks[0]):
            return False
        return doubted or bool(self._best.names.clashing) or max(self._moves) > self._begins(tricks[-BORNE_OUT:][0])

    def layout_to_hand_on(self, improbable: bool, doubted: bool, contested: bool) -> Layout:
        """`doubted` says that the deal has a doubt, and `contested` that a close rival would change some play."""
        deal, handed = self._deal, self._deal.handed
        if improbable:
            # What is no deal teaches nothing of the seats. But a real deal may look like none if the camera was turned.
            return replace(
                handed, maybe_turned=handed.maybe_turned or bool(self._moves) or seats_seem_to_change(self._best)
            )
        layout = replace(deal.layout, misnamed=self._misnamed / (1 + self._misnamed))
        unsettled = not layout.named and (handed.maybe_turned or bool(self._moves))
        unnoticed = self._odds_of_a_turn > odds.UNLIKELY or seats_seem_to_change(self._best)
        maybe_turned = unsettled or unnoticed or self._moved_and_not_borne_out(doubted or contested)
        if self._mixed_up() or self._unclear_who_sat_out():
            return Layout(maybe_turned=maybe_turned)
        broke_off = len(self._best.tricks) if doubted and not self._best.whole else 0
        return replace(layout, broke_off=broke_off, maybe_turned=maybe_turned)
