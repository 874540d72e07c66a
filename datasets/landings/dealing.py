"""Deals and plays a random hand under any terms."""

from dataclasses import dataclass
from random import Random

from scorekeeper import Card
from scorekeeper.tricks.terms import Terms, TurnUp

LONE_HANDS = 0.15


@dataclass(frozen=True)
class Hand:
    terms: Terms  # with the real trump, and whoever really sits out
    turned: Card | None
    tricks: list[list[tuple[int, Card]]]  # seat and card, from the lead
    takers: list[int]
    revoke: tuple[int, int] | None  # seat and trick


def _called(rng: Random, terms: Terms, dealer: int, pack: list[Card]) -> tuple[Terms, Card | None]:
    """The dealer's cards come first in the pack, and those that are not dealt come last."""
    turned = {TurnUp.ASIDE: pack[-1], TurnUp.KEPT: pack[0], TurnUp.OFFERED: pack[0], None: None}[terms.turn_up]
    trump = turned.suit if turned else rng.choice(terms.trumps)
    if terms.turn_up is TurnUp.OFFERED and rng.random() < 0.4:
        turned = pack[-1]
        trump = rng.choice([suit for suit in terms.trumps if suit != turned.suit])
    terms = terms.with_trump(trump)
    if terms.may_sit_out and rng.random() < LONE_HANDS:
        terms = terms.without(rng.choice(terms.players))
    return terms, turned


def play_hand(rng: Random, terms: Terms, dealer: int, revoke: bool = False) -> Hand:
    """With `revoke`, somebody revokes once if a few tries give the chance."""
    seats, pack = len(terms.players), rng.sample(sorted(terms.cards), len(terms.cards))
    terms, turned = _called(rng, terms, dealer, pack)
    hands = {(dealer + n) % seats: pack[n * terms.each : (n + 1) * terms.each] for n in range(seats)}
    playing = [seat for seat in range(seats) if terms.players[seat] != terms.out]
    holders = (seat for card in terms.openings for seat in playing if card in hands[seat])
    leader = next(holders, min(playing, key=lambda seat: (seat - dealer - 1) % seats))
    earliest, revoked = rng.randint(1, terms.each) if revoke else terms.each + 1, None
    tricks, takers, earlier = [], [], list[Card]()
    for number in range(1, terms.each + 1):
        trick: list[tuple[int, Card]] = []
        for seat in sorted(playing, key=lambda seat: (seat - leader) % seats):
            led = trick[0][1] if trick else None
            choices = terms.allowed(hands[seat], led, earlier)
            others = [card for card in hands[seat] if led and terms.suit_of(card) != terms.suit_of(led)]
            if number >= earliest and not revoked and 0 < len(others) < len(hands[seat]) and rng.random() < 0.5:
                choices, revoked = others, (seat, number)
            hands[seat].remove(card := rng.choice(choices))
            trick.append((seat, card))
        earlier += [card for _, card in trick]
        leader = trick[terms.taker([card for _, card in trick])][0]
        tricks.append(trick)
        takers.append(leader)
    return Hand(terms, turned, tricks, takers, revoked)
