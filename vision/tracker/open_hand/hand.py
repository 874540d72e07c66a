"""Follows the cards of an open hand: which still lie in it, which have been moved out, and which were read clearly.

Lengths are card diagonals, and times are seconds.
"""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from itertools import product

from scorekeeper.cards import ALL_CARDS, Card
from vision.tracker.model.readings import NUMBERS, TWINS
from vision.tracker.open_hand.columns import (
    FLEETING,
    IN_A_COLUMN,
    LEAST_CHANCE,
    ON_ITS_WAY,
    Spread,
    in_one_column,
    until,
)
from vision.tracker.records import Gap, Landing

AMONG = 0.5  # from where a card of the hand lies, within which another is in the hand too
IN_ITS_PLACE = 0.3  # the same, from where one once lay
HARDLY_MOVED = 0.8  # from the rest of the hand, within which a card may only have been nudged
AT_ONCE = 0.7  # within which two cards that move are not both plays
LAG = 1.0  # for which a card that has gone may still be taken to lie there
PUT_BACK = 5.0  # for which a card must lie in the hand again; a look back at a trick is shorter
SWEEP = 2.5  # within which the last cards of a hand are picked up together
HIDDEN = 20.0  # for which a whole hand may be out of sight, and still be found again
A_SPREAD = 4  # cards that show at once
CLEAR_IN_A_COLUMN, CLEAR_ALONE = 0.9, 0.97  # the chance of a card's name, from which it may prove a revoke


def twin(card: Card) -> Card:
    """The same rank in its colour's other suit, which is what a card is most often misread as."""
    return ALL_CARDS[TWINS[NUMBERS[card]]]


def _named_by_their_columns(landings: Sequence[Landing]) -> list[Landing]:
    """The same, but a faint card that lies in the column of its colour's other suit is taken to be of that suit."""
    named = [each for each in landings if each.cards[0][1] > CLEAR_IN_A_COLUMN]
    faint = [each for each in landings if each not in named]
    while named and faint:
        landing, neighbour = min(product(faint, named), key=lambda pair: abs(pair[0].at - pair[1].at))
        faint.remove(landing)
        other = twin(landing.card)
        in_its_column = neighbour.card.suit == other.suit and abs(landing.at - neighbour.at) < IN_A_COLUMN
        if in_its_column and other in dict(landing.cards):
            rest = ((card, chance) for card, chance in landing.cards if card != other)
            landing = replace(landing, cards=((other, dict(landing.cards)[other]), *rest))
        named.append(landing)
    return sorted(named + faint, key=lambda each: each.time)


@dataclass
class OpenCard:
    first: Landing  # as it was laid out
    rest: Landing  # its latest place in the hand
    moved: Landing | None = None  # where it went from there
    seen_elsewhere: bool = False  # while it lay in the hand, so one of the two was misread


@dataclass
class OpenHand:
    """One open hand, from when it is laid out until its last card has gone."""

    spread: Spread
    size: int  # how many cards it has, read or not
    gaps: Sequence[Gap]
    cards: dict[Card, OpenCard] = field(default_factory=dict)
    resting: set[int] = field(default_factory=set)  # the ids of the landings that are in the hand
    moved_out: dict[int, float] = field(default_factory=dict)  # the others of its cards, each with how far out it is
    _places: list[complex] = field(default_factory=list)  # where any of its cards has lain

    @classmethod
    def followed(
        cls, spread: Spread, size: int, landings: Sequence[Landing], gaps: Sequence[Gap], plays: Collection[int]
    ) -> "OpenHand":
        """`landings` are in order of time. `plays` are the ids of those that a person has said are plays."""
        hand = cls(spread, size, gaps)
        for landing in _named_by_their_columns(spread.cards):
            if landing.cards[0][1] < CLEAR_IN_A_COLUMN and until(landing) - landing.time < FLEETING:
                hand.resting.add(landing.id)  # it was only misread there
            else:
                hand._rest(landing)
        later = [each for each in landings if each.time >= spread.cards[0].time and each is not spread.lead]
        for landing in later:
            if hand.seconds_in_view(hand.gone, landing.time) > HIDDEN:
                break
            if landing.id not in hand.resting:
                hand._take(landing, later, landing.id in plays)
        return hand

    @property
    def gone(self) -> float:
        """When its last card left, or infinity."""
        return max((until(card.rest) for card in self.cards.values()), default=-math.inf)

    @property
    def centre(self) -> complex:
        return sum(each.at for each in self.spread.cards) / len(self.spread.cards)

    @property
    def unplayed(self) -> list[OpenCard]:
        """The cards that were not seen to move out."""
        return [card for card in self.cards.values() if card.moved is None]

    @property
    def swept(self) -> list[OpenCard]:
        """The cards that were picked up together at its end, as after a claim."""
        gone = self.gone
        return [card for card in self.unplayed if gone - until(card.rest) < SWEEP]

    @property
    def clear(self) -> set[Card]:
        """The cards that were read beyond doubt. Where too many were, none is."""
        clear = {name for name, card in self.cards.items() if self._is_clear(card)}
        return clear if len(clear) <= self.size else set()

    def _is_clear(self, card: OpenCard) -> bool:
        """Its column must bear out its suit. A card that lies alone must be in no other suit's place."""
        own, others = card.first, [each.first for each in self.cards.values() if each is not card]
        chance = max(own.cards[0][1], card.rest.cards[0][1])
        if card.seen_elsewhere:
            return False
        if any(in_one_column(own, other) for other in others):
            return chance > CLEAR_IN_A_COLUMN
        suits = {other.card.suit for other in others}
        apart = all(abs(own.at - other.at) > AMONG for other in others)
        return chance > CLEAR_ALONE and apart and own.card.suit not in suits and twin(own.card).suit in suits

    def seconds_in_view(self, start: float, end: float) -> float:
        """From one time to another, without those in which the camera saw nothing."""
        blind = (gap for gap in self.gaps if gap.cause != "paused")
        lost = (min(end, math.inf if gap.end is None else gap.end) - max(start, gap.time) for gap in blind)
        return end - start - sum(seconds for seconds in lost if seconds > 0)

    def just_left(self, card: OpenCard, time: float) -> bool:
        """Whether a card may be on its way from the hand at this time."""
        return -LAG < self.seconds_in_view(until(card.rest), time) < ON_ITS_WAY

    def _rest(self, landing: Landing) -> None:
        self.resting.add(landing.id)
        self._places.append(landing.at)
        if card := self.cards.get(landing.card):
            if card.moved and self.moved_out[card.moved.id] < HARDLY_MOVED:  # so it was only nudged
                del self.moved_out[card.moved.id]
                self.resting.add(card.moved.id)
            card.moved = None
            card.rest = max(card.rest, landing, key=until)
        else:
            self.cards[landing.card] = OpenCard(landing, landing)

    def _distance(self, landing: Landing) -> float:
        """From the nearest card that is in the hand, or has only just left it."""
        held = (card for card in self.unplayed if self.seconds_in_view(until(card.rest), landing.time) < HIDDEN)
        return min((abs(card.rest.at - landing.at) for card in held), default=math.inf)

    def _is_in_the_hand(self, landing: Landing) -> bool:
        return self._distance(landing) < AMONG or any(abs(at - landing.at) < IN_ITS_PLACE for at in self._places)

    def _moves_with_another(self, landing: Landing, later: Sequence[Landing]) -> bool:
        """Whether another card of the hand was moved with this one, as when a column is, or all are thrown in."""
        for other in later:
            if other.rested and other.card != landing.card and abs(other.time - landing.time) < AT_ONCE:
                card = self.cards.get(other.card)
                held = card is not None and card.moved is None and self.just_left(card, other.time)
                with_it = other.id in self.resting or held
                if (
                    card
                    and with_it
                    and abs(other.at - card.first.at) > AMONG
                    and abs(other.at - landing.at) < 2 * AMONG
                ):
                    return True
        return False

    def _is_only_shown(self, landing: Landing, later: Sequence[Landing]) -> bool:
        """Whether the hand has been picked up, and this card shows for a moment among others, as won cards do."""
        picked_up = landing.time > self.gone + LAG and len(self.swept) > 1
        if not picked_up or until(landing) - landing.time > PUT_BACK:
            return False
        return sum(each.rested and abs(each.time - landing.time) < AT_ONCE for each in later) >= A_SPREAD

    def _take(self, landing: Landing, later: Sequence[Landing], is_play: bool) -> None:
        card = self.cards.get(landing.card)
        if card is None:
            if not is_play:
                self._take_stranger(landing)
        elif not is_play and self._is_only_shown(landing, later):
            self.resting.add(landing.id)
        elif self._is_in_the_hand(landing):
            self._take_back(card, landing)
        elif card.moved or (not landing.rested and landing.cards[0][1] < CLEAR_IN_A_COLUMN):
            return
        elif until(card.rest) > landing.time + LAG:
            card.seen_elsewhere |= landing.rested and landing.cards[0][1] > CLEAR_ALONE
        elif self.just_left(card, landing.time):
            if not is_play and landing.rested and self._moves_with_another(landing, later):
                self._rest(landing)
            else:
                self.moved_out[landing.id] = self._distance(landing)
                card.moved = landing if landing.rested else None

    def _take_back(self, card: OpenCard, landing: Landing) -> None:
        """One of its cards has landed in the hand again: nudged, found again, or put back."""
        if card.moved is None and not landing.rested:
            self.resting.add(landing.id)
        elif card.moved is None or (landing.time < self.gone and until(landing) - landing.time > PUT_BACK):
            self._rest(landing)

    def _take_stranger(self, landing: Landing) -> None:
        """What is read among the columns is no play. It is a card that was hidden there, or else a misread."""
        held = [card.rest for card in self.unplayed if until(card.rest) > landing.time - LAG]
        nearest = min((abs(each.at - landing.at) for each in held), default=math.inf)
        fits = landing.rested and landing.cards[0][1] > LEAST_CHANCE and len(self.cards) < self.size
        stays = until(landing) - landing.time > PUT_BACK
        if nearest < AMONG and fits and stays and any(in_one_column(landing, each) for each in held):
            self._rest(landing)
        elif nearest < (IN_ITS_PLACE if landing.cards[0][1] > CLEAR_ALONE else IN_A_COLUMN):
            self.resting.add(landing.id)
