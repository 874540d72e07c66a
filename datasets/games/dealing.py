"""Deals and plays random hands of Hearts. It knows the hands, and shares no logic with the referee."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from scorekeeper import Card, Hearts, Play, Rules, Suit
from scorekeeper.cards import QUEEN_OF_SPADES
from scorekeeper.hearts.rules import pack_for

NAMES = ("Ann", "Ben", "Cat", "Dan", "Eve", "Fay", "Gus")


@dataclass(frozen=True)
class Dealt:
    players: tuple[str, ...]
    rules: Rules
    tricks: list[list[tuple[int, Card]]]  # seat and card, in order of play
    takers: list[int]
    revoke: tuple[int, int] | None  # seat, and trick counting from 1

    def plays(self, tricks: int | None = None) -> list[Play]:
        return [Play(card, self.players[seat]) for trick in self.tricks[:tricks] for seat, card in trick]

    def game(self, tricks: int | None = None) -> Hearts:
        game = Hearts(self.players, self.rules)
        game.set_plays(self.plays(tricks))
        return game


def _legal(hand: list[Card], led: Suit | None, first: bool, broken: bool, rules: Rules) -> list[Card]:
    """Each restriction applies unless it leaves no card."""
    cards = [card for card in hand if card.suit == led] or hand
    if first and rules.first_trick == "barred":
        cards = [c for c in cards if c.suit != Suit.HEARTS and c != QUEEN_OF_SPADES] or cards
    if led is None and not broken:
        if not rules.queen_early:
            cards = [c for c in cards if c != QUEEN_OF_SPADES] or cards
        if rules.lead_hearts == "once-broken":
            cards = [card for card in cards if card.suit != Suit.HEARTS] or cards
    return cards


def _play_out(rng: Random, players: Sequence[str], rules: Rules, cheat: tuple[int, int] | None) -> Dealt:
    seats, pack = len(players), pack_for(rules, len(players))
    cards = sorted(pack.cards)
    rng.shuffle(cards)
    hands = [cards[seat * pack.each : (seat + 1) * pack.each] for seat in range(seats)]
    clubs = [(card, seat) for seat, hand in enumerate(hands) for card in hand if card.suit == Suit.CLUBS]
    opening, leader = min(clubs) if clubs and rules.first_lead == "lowest-club" else (None, rng.randrange(seats))
    tricks, takers, broken, revoke = [], [], False, None
    for number in range(1, pack.each + 1):
        trick: list[tuple[int, Card]] = []
        for seat in ((leader + place) % seats for place in range(seats)):
            led = trick[0][1].suit if trick else None
            choices = _legal(hands[seat], led, number == 1, broken, rules)
            others = [card for card in hands[seat] if card.suit != led]
            if (seat, number) == cheat and led and 0 < len(others) < len(hands[seat]):
                choices, revoke = _legal(others, led, number == 1, broken, rules), cheat
            card = opening if opening and number == 1 and not trick else rng.choice(choices)
            hands[seat].remove(card)
            trick.append((seat, card))
        broken |= any(c.suit == Suit.HEARTS or (rules.queen_breaks and c == QUEEN_OF_SPADES) for _, c in trick)
        leader = max((card.rank, seat) for seat, card in trick if card.suit == trick[0][1].suit)[1]
        tricks.append(trick)
        takers.append(leader)
    return Dealt(tuple(players), rules, tricks, takers, revoke)


def deal(rng: Random, players: Sequence[str] = NAMES[:4], rules: Rules | None = None, revoke: bool = False) -> Dealt:
    """A legal deal, or one with exactly one revoke."""
    rules = rules or Rules()
    while True:
        cheat = rng.randrange(len(players)), rng.randrange(1, pack_for(rules, len(players)).each)
        dealt = _play_out(rng, players, rules, cheat if revoke else None)
        if dealt.revoke or not revoke:
            return dealt
