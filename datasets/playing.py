"""The simulator of a deal: random play of any game, by its terms. Unlike the referee, it knows the hands.

The figures in docs/accuracy.md name their seeds, so any change in what is drawn from `rng` outdates them.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from random import Random

from scorekeeper import Card, Play
from scorekeeper.tricks.terms import Terms, TurnUp

LONE_HANDS = 0.15  # of the deals in which somebody may sit out
TURNED_DOWN = 0.4  # of the cards that are offered as trumps
REVOKE_CHANCE = 0.5  # that a player takes each chance to revoke, once a revoke is due


@dataclass(frozen=True)
class Hand:
    """A deal as it was really played."""

    terms: Terms  # with the real trump, and whoever really sits out
    tricks: list[list[tuple[int, Card]]]  # seat and card, from the lead
    takers: list[int]
    revoke: tuple[int, int] | None  # seat, and trick counting from 1
    turned: Card | None = None


def play_out(
    rng: Random,
    terms: Terms,
    hands: Mapping[int, list[Card]],
    leader: int,
    revokes: Callable[[int, int], bool],
    opening: Card | None = None,
    revoke_keeps_bars: bool = False,
) -> Hand:
    """Play every trick with random legal cards, but for one revoke at most. `hands` is by seat, and is used up.

    `revokes(seat, trick)` is asked whenever a player could revoke, until it says yes. `opening` is a first lead that
    is already chosen. With `revoke_keeps_bars` the revoke breaks no second rule, such as no points on the first trick.
    """
    tricks, takers = [], []
    earlier: set[Card] = set()
    revoke = None
    for number in range(1, terms.each + 1):
        trick: list[tuple[int, Card]] = []
        for seat in sorted(_playing(terms), key=lambda seat: _turns_from(terms, leader, seat)):
            held = hands[seat]
            led = trick[0][1] if trick else None
            choices = terms.allowed(held, led, earlier)
            off_suit = [card for card in held if led and terms.suit_of(card) != terms.suit_of(led)]
            could_revoke = 0 < len(off_suit) < len(held)
            if could_revoke and revoke is None and revokes(seat, number):
                revoke = seat, number
                choices = terms.allowed(off_suit, led, earlier) if revoke_keeps_bars else off_suit
            is_first_lead = number == 1 and not trick
            card = opening if opening and is_first_lead else rng.choice(choices)
            held.remove(card)
            trick.append((seat, card))
        cards = [card for _, card in trick]
        earlier.update(cards)
        leader, _ = trick[terms.taker(cards)]
        tricks.append(trick)
        takers.append(leader)
    return Hand(terms, tricks, takers, revoke)


def play_hand(rng: Random, terms: Terms, dealer: int, revoke: bool = False) -> Hand:
    """A deal before any call: trumps and a lone hand are drawn too. A `revoke` is made if the chance comes."""
    seats = len(terms.players)
    pack = rng.sample(sorted(terms.cards), len(terms.cards))
    terms, turned = _with_calls(rng, terms, pack)
    hands = _dealt(pack, terms.each, [(dealer + place) % seats for place in range(seats)])
    leader = _holder_of_opening(terms, hands)
    if leader is None:
        leader = min(_playing(terms), key=lambda seat: (_turns_from(terms, dealer, seat) - 1) % seats)
    earliest = rng.randint(1, terms.each) if revoke else terms.each + 1
    hand = play_out(rng, terms, hands, leader, lambda seat, trick: trick >= earliest and rng.random() < REVOKE_CHANCE)
    return replace(hand, turned=turned)


def random_play(terms: Terms, rng: Random, revoke: bool = False) -> tuple[list[Play], int | None]:
    """The plays of a deal whose calls are made, and the place among them of a `revoke`, if the chance came."""
    playing = _playing(terms)
    hands = _dealt(rng.sample(sorted(terms.cards), len(terms.cards)), terms.each, playing)
    leader = terms.players.index(terms.first) if terms.first else _holder_of_opening(terms, hands)
    if leader is None:
        leader = playing[0]
    earliest = rng.randint(1, terms.each)
    hand = play_out(rng, terms, hands, leader, lambda seat, trick: revoke and trick >= earliest)
    plays, planted = list[Play](), None
    for number, trick in enumerate(hand.tricks, 1):
        for seat, card in trick:
            if (seat, number) == hand.revoke:
                planted = len(plays)
            plays.append(Play(card, terms.players[seat]))
    return plays, planted


def _turns_from(terms: Terms, first: int, seat: int) -> int:
    """How many seats on from the first this one is, in the direction of play."""
    steps = seat - first if terms.clockwise else first - seat
    return steps % len(terms.players)


def _playing(terms: Terms) -> list[int]:
    return [terms.players.index(player) for player in terms.playing]


def _dealt(pack: list[Card], each: int, seats: list[int]) -> dict[int, list[Card]]:
    return {seat: pack[place * each : (place + 1) * each] for place, seat in enumerate(seats)}


def _holder_of_opening(terms: Terms, hands: Mapping[int, list[Card]]) -> int | None:
    for card in terms.openings:
        for seat in _playing(terms):
            if card in hands[seat]:
                return seat
    return None


def _with_calls(rng: Random, terms: Terms, pack: list[Card]) -> tuple[Terms, Card | None]:
    """The terms with a trump and perhaps a lone hand, and the card that is turned up."""
    dealers_card, undealt_card = pack[0], pack[-1]
    turned = None
    if terms.turn_up is None:
        trump = rng.choice(terms.trumps)
    elif terms.turn_up is TurnUp.ASIDE:
        turned, trump = undealt_card, undealt_card.suit
    elif terms.turn_up is TurnUp.OFFERED and rng.random() < TURNED_DOWN:
        turned = undealt_card
        trump = rng.choice([suit for suit in terms.trumps if suit != undealt_card.suit])
    else:
        turned, trump = dealers_card, dealers_card.suit
    terms = terms.with_trump(trump)
    if terms.may_sit_out and rng.random() < LONE_HANDS:
        terms = terms.without(rng.choice(terms.players))
    return terms, turned
