"""Writes the best explanation out as plays."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from scorekeeper import Play
from scorekeeper.cards import ALL_CARDS
from scorekeeper.tricks.chance import SURE
from vision.tracker.decide.explanation import Trick
from vision.tracker.decide.followed import Followed
from vision.tracker.decide.names import Slot
from vision.tracker.decide.posterior import Posterior, Rival
from vision.tracker.decide.proof import doubted_plays, is_out_of_turn
from vision.tracker.model.hypothesis import Step
from vision.tracker.model.observations import Observation
from vision.tracker.model.readings import UNKNOWN, card_of, log_odds
from vision.tracker.model.roles import TAKEN_BACK
from vision.tracker.result import Key

WARY = 1.0  # seconds before a new card may prove anything: it may be the first of a throw-in
MOST_CANDIDATES = 4
WORTH_NAMING = 0.22  # the chance below which a guessed card is left unknown


def _in_order(deal: Followed, trick: Trick) -> list[tuple[int, Step | None]]:
    """Seats and their steps: in turn, unless another order is proved. None stands for a card that was not seen."""
    order: list[tuple[int, Step | None]] = [(step.seat, step) for step in trick.steps]
    if is_out_of_turn(deal.best, trick):
        order.sort(key=lambda each: each[0] != trick.seats[0])
    else:
        order.sort(key=lambda each: trick.seats.index(each[0]))
    for turn, slot in enumerate(trick.slots):
        _, seat = slot
        hidden_lead = turn == 0 and all(step.seat != seat for step in trick.steps)
        was_played = slot in deal.best.model.constraints.added or deal.is_closed(trick) or hidden_lead
        if was_played and slot not in deal.best.seen:
            order.insert(sum(trick.seats.index(other) <= turn for other, _ in order), (seat, None))
    return order


def _too_open_to_name(deal: Followed, posterior: Posterior, slot: Slot) -> bool:
    def renames_it(rival: Rival) -> bool:
        return rival.found is not None and rival.found.explanation is deal.best and slot in rival.found.changed

    return slot in deal.best.guessed and posterior.chance_of_none(renames_it) < WORTH_NAMING


def _as_read(observation: Observation, player: str) -> Play:
    likeliest = [ALL_CARDS[card] for card, _ in observation.reading.options if card != UNKNOWN]
    card = card_of(observation.reading.card)
    return Play(card, player, 0, observation.time, "camera", tuple(likeliest[:MOST_CANDIDATES]))


def _taken_back(observation: Observation, player: str) -> Play:
    _, cost_of_second = observation.reading.options[:2][-1]
    plain = observation.given.named or (observation.clear and cost_of_second >= log_odds(SURE))
    return replace(_as_read(observation, player), withdrawn=True, doubted=not plain)


def plays(deal: Followed, posterior: Posterior, asked: Collection[Slot]) -> Iterator[tuple[Key, Play]]:
    """A play that has a landing is known by that landing's id, and any other by its trick and seat."""
    best, time = deal.best, 0.0
    doubted = doubted_plays(best, posterior).union(asked)
    if not deal.over:
        doubted.update(slot for slot in deal.played_after(deal.now - WARY) if not best.is_told(slot))
    for trick in best.tricks:
        order = _in_order(deal, trick)
        for count, (seat, step) in enumerate(order, 1):
            slot, player = (trick.number, seat), best.terms.players[seat]
            key: Key = slot
            if step is None:
                time = time or min((deal.observation(each).time for each in trick.steps), default=0.0)
                play = Play(None, player, 0, time, "camera")
            else:
                observation = deal.observation(step)
                time = observation.time
                if step.role is TAKEN_BACK:
                    yield observation.id, _taken_back(observation, player)
                    continue
                key, play = slot if observation.unread else observation.id, _as_read(observation, player)
            card = None if _too_open_to_name(deal, posterior, slot) else card_of(best.card(slot))
            gathered = deal.is_closed(trick) and count == len(order)
            yield key, replace(play, card=card, doubted=slot in doubted, asked=slot in asked, gathered=gathered)
