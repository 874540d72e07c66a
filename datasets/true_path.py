"""Walks the tracker's model along what really happened in a staged evening, so that `datasets.fit` can count costs."""

from collections.abc import Sequence
from dataclasses import replace

from msgspec import structs

from datasets.landings import Evening
from datasets.landings.table import Piece
from vision.tracker.constraints import Constraints
from vision.tracker.model import rows
from vision.tracker.model.costs import Costs
from vision.tracker.model.deal import DealModel
from vision.tracker.model.evidence import evidence_of
from vision.tracker.model.hypothesis import Hypothesis
from vision.tracker.model.measures import BELIEF, Misreading
from vision.tracker.model.observations import Observation, Observer
from vision.tracker.model.readings import NUMBERS, TWINS
from vision.tracker.model.roles import (
    ASIDE,
    FOLLOW,
    INCIDENTS,
    LAID,
    LEAD,
    PLAYS,
    PRELIMINARIES,
    SHUFFLED,
    TAKEN_BACK,
    Role,
)
from vision.tracker.model.transitions import Scene, Transitions, start
from vision.tracker.records import Gather, Landing
from vision.tracker.seats import belief


class LostTheTruth(Exception):
    """A gap has swallowed too much for what happened to be a hypothesis."""


def _count_misread(costs: Costs, landing: Landing, piece: Piece) -> None:
    read, card = [NUMBERS[card] for card, _ in landing.cards], NUMBERS[piece.card]
    misreading = Misreading.ANOTHER
    if card in read:
        misreading = Misreading.AS_READ
    elif TWINS[card] in read:
        misreading = Misreading.TWIN
    costs.of(rows.Misread(BELIEF(landing.confidence)), misreading)


class _TrueDeal:
    """One deal of the evening, with the one hypothesis that is true of it."""

    def __init__(
        self,
        evening: Evening,
        number: int,
        observations: Sequence[Observation],
        costs: Costs,
        before: Hypothesis | None,
    ) -> None:
        self.number, self._staged = number, evening.deals[min(number, len(evening.deals) - 1)]
        real = self._staged.hand.terms
        terms = replace(self._staged.start().terms, trump=real.trump, trumps=(real.trump,))
        self._model, self._costs = DealModel(terms, Constraints(), costs), costs
        self._model.observations = observations
        self._out = real.players.index(real.out) if real.out else None
        self._elsewhere = number in evening.moved
        self._trick = 0  # the number of the latest that was seen
        self.hypothesis = start(self._model, before.layout if before else belief.even(self._model.seats))
        if before:
            self.hypothesis = structs.replace(self.hypothesis, lying=before.lying, last=before.last, ended=before)

    def end_at(self, place: int) -> None:
        if self.hypothesis.trick:
            to = Transitions(self._model, place)
            scene = to.scene(self.hypothesis)
            self._costs.of(to.ending_row(scene), True)
            if self.hypothesis.doing is LAID:
                self._model.cost_of_stopping(self.hypothesis, scene.turns, scene.context.after_a_gap)

    def take(self, place: int, piece: Piece) -> None:
        to, playing, role = Transitions(self._model, place), self.hypothesis.trick > 0, Role(piece.role)
        overlaps = piece.deal < self.number or (role in PRELIMINARIES if playing else role is LAID)
        if overlaps and role not in INCIDENTS:  # it belongs to another phase than the table is in
            role = ASIDE
        scene = to.scene(self.hypothesis)
        if role in INCIDENTS:
            to.likelihood.of_incident(role, scene.context, scene.pasts, playing)
            self.hypothesis = to.incident(self.hypothesis, role, 0.0)
            return
        if playing:
            self._costs.of(to.ending_row(scene), False)
        follows = role in PLAYS and piece.number == self._trick
        if playing and not follows and self.hypothesis.doing is not LAID:
            self._model.cost_of_stopping(self.hypothesis, scene.turns, scene.context.after_a_gap)
        if role not in PLAYS:
            to.cost_of_putting_down(scene, role)
            if role is Role.COUNTED:  # as a search sees it that begins after the deal before has ended
                to.likelihood.of_card(role, scene.pasts)
            self.hypothesis = to.put_down(self.hypothesis, role, 0.0)
        elif follows:
            to.cost_of_following(scene, role)
            self._play(to, scene, role, piece)
        else:
            self._lead(to, scene, piece)
            self._play(to, scene, LEAD if role is FOLLOW else role, piece)

    def _lead(self, to: Transitions, scene: Scene, piece: Piece) -> None:
        model, before = self._model, self.hypothesis
        if before.doing is LAID or before.trick >= model.terms.each:
            raise LostTheTruth
        to.cost_of_leading(scene, self._elsewhere)
        if before.trick:
            (chances,) = model.taker_chances(before)
            model.cost_of_leading(chances, model.seats_in_turn(before).index(piece.leader), scene.context.after_a_gap)
        else:
            if model.terms.may_sit_out:
                self._costs.of(rows.SomebodySitsOut(), self._out is not None)
            if (due := model.due_to_open(self._out)) is not None:
                model.cost_of_opener(piece.leader, due)
        self.hypothesis = to.next_trick(scene, piece.leader, self._out, before.trumps, self._elsewhere)
        self._trick, self._elsewhere = piece.number, False

    def _play(self, to: Transitions, scene: Scene, role: Role, piece: Piece) -> None:
        model, hypothesis = self._model, self.hypothesis
        later_plays = (play for trick in self._staged.hand.tricks[piece.number - 1 :] for play in trick)
        seat = next(seat for seat, card in later_plays if card == piece.card)
        turns, turn = model.turns(hypothesis), model.seats_in_turn(hypothesis).index(seat)
        if turn not in turns.missing:
            raise LostTheTruth
        turns.cost(self._costs, to.order_row(hypothesis, turns, scene.context.after_a_gap), turn)
        if turn < turns.reached and hypothesis.layout.slow_hands and not turns.changing:
            model.cost_of_late_seat(to.likelihood.seat_fits(hypothesis.layout), seat, hypothesis.plays[-1].seat)
        if (hypothesis.trick, turn) == (1, 0):
            model.cost_of_opening(to.observation)
        self.hypothesis = to.play(hypothesis, role, seat, 0.0, None)
        if role is not TAKEN_BACK:
            for cue in belief.cues_of_a_card(hypothesis.layout, to.observation):
                if cue.usual[seat]:
                    self._costs.mixed(cue.row, cue.weights(seat))


def _count_gather(costs: Costs, evening: Evening, gather: Gather, hypothesis: Hypothesis) -> None:
    """Only where nobody has a partner, to whom the trick might go."""
    taking = evening.takings[gather.id]
    if taking.number and taking.seat is not None and not taking.partners:
        for cue in belief.cues_of_a_gather(hypothesis.layout, gather):
            costs.mixed(cue.row, cue.weights(taking.seat))


def walk(evening: Evening, costs: Costs) -> None:
    """Look up, in `costs`, every cost of the evening's true path."""
    cards, gathers, gaps = evidence_of(evening.records)
    for card in cards:
        if isinstance(card, Landing) and evening.pieces[card.id].role in PLAYS:
            _count_misread(costs, card, evening.pieces[card.id])
    observations = Observer(evening.deals[0].hand.terms.cards, costs).observe(cards, gaps, gathers, Constraints())
    deal: _TrueDeal | None = None
    for place, card in enumerate(cards):
        piece = evening.pieces[card.id]
        if deal is None:
            deal = _TrueDeal(evening, piece.deal, observations, costs, None)
        elif piece.deal > deal.number and (piece.role == SHUFFLED or piece.role not in INCIDENTS):
            deal.end_at(place)
            deal = _TrueDeal(evening, piece.deal, observations, costs, deal.hypothesis)
        while gathers and gathers[0].time < card.time:
            _count_gather(costs, evening, gathers.pop(0), deal.hypothesis)
        try:
            deal.take(place, piece)
        except LostTheTruth:
            return
