"""One deal as a file of Bridge records holds it, whether in PBN or in LIN."""

import datetime
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from scorekeeper.bridge.contract import Contract
from scorekeeper.bridge.seats import LAST_BOARD, SEATS, TRICKS, Seat, Vulnerable
from scorekeeper.cards import DECK, Card, Suit, find_card
from scorekeeper.errors import InputError, quoted

MOST_RECORDS = 20_000  # in a file
SUITS = (Suit.SPADES, Suit.HEARTS, Suit.DIAMONDS, Suit.CLUBS)  # as a hand is written
_RANK_LETTERS = dict(enumerate("23456789TJQKA", 2))
UNSURE = "Unsure"  # heads our own remark in a file, so that a deal does not become sure by being written down

Hands = Mapping[Seat, frozenset[Card]]
RecordedTrick = Sequence[tuple[Seat, Card | None]]  # clockwise from its leader; None is a card that is not known


@dataclass(frozen=True, kw_only=True)
class Record:
    """Whatever the file does not say is None, or empty."""

    board: int | None = None
    date: datetime.date | None = None
    players: Mapping[Seat, str] = field(default_factory=dict)
    dealer: Seat | None = None
    vulnerable: Vulnerable | None = None
    hands: Hands = field(default_factory=dict)  # only whole ones
    contract: Contract | None = None
    declarer: Seat | None = None
    tricks: Sequence[RecordedTrick] = ()  # the last may be short
    made: int | None = None  # the declarer's tricks as they were agreed, after any penalty
    ruled: bool = False  # `made` is marked as differing from the play
    score: int | None = None  # for North and South, as it is written
    doubts: tuple[str, ...] = ()  # why it is not sure, in sentences
    remark: str = ""  # what was wrong with it, and has been put right for certain
    fault: str = ""  # why it could not be read, in a sentence that names it; it then holds no more than its board


def faulty(number: int, line: int, board: int | None, error: InputError) -> Record:
    """What stands in the place of a record that could not be read."""
    place = f"line {line}" if board is None else f"board {board}, line {line}"
    return Record(board=board, fault=f"Record {number} ({place}) could not be read: {error}.")


def check_count(records: int) -> None:
    if records > MOST_RECORDS:
        raise InputError(f"it holds more than the limit of {MOST_RECORDS:,} records; split it")


def find_board(text: str) -> int | None:
    """A board's number. Some programs write a label instead."""
    if text.isdecimal() and len(text) < 10 and 1 <= int(text) <= LAST_BOARD:
        return int(text)
    return None


def parse_tricks(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 2 and int(text) <= TRICKS):
        raise InputError(f"{quoted(text)} is not a number of tricks from 0 to {TRICKS}")
    return int(text)


def parse_holding(suit: Suit, ranks: str) -> list[Card]:
    """Read a hand's cards of one suit: `AKT3` or `AK103`."""
    cards = [find_card(rank + suit) for rank in ranks.replace("10", "T").strip("-")]
    if None in cards:
        raise InputError(f"{quoted(ranks)} is not a holding in {suit.plural}")
    return [card for card in cards if card]


def holding(hand: Iterable[Card], suit: Suit) -> str:
    """A hand's cards of one suit, highest first: "AKT3"."""
    return "".join(_RANK_LETTERS[rank] for rank in sorted((c.rank for c in hand if c.suit == suit), reverse=True))


def card_text(card: Card) -> str:
    """As both formats write it: "HT"."""
    return card.suit + _RANK_LETTERS[card.rank]


def whole_hands(given: Mapping[Seat, Sequence[Card]]) -> Hands:
    """The hands that were given, with the fourth filled in from three. An empty one is not known."""
    hands = {seat: frozenset(cards) for seat, cards in given.items() if cards}
    dealt = frozenset().union(*hands.values())
    if len(dealt) < sum(map(len, given.values())):
        counts = Counter(card for cards in given.values() for card in cards)
        raise InputError(f"{counts.most_common(1)[0][0].symbol} is dealt twice")
    for seat, hand in hands.items():
        if len(hand) != TRICKS:
            raise InputError(f"{seat.noun} has {len(hand)} cards, not {TRICKS}")
    if len(hands) == len(SEATS) - 1:
        (last,) = set(SEATS) - hands.keys()
        hands[last] = frozenset(DECK) - dealt
    return hands


def winner(trick: RecordedTrick, trump: Suit | None) -> Seat | None:
    """Who won a trick, if all its cards are known."""
    known = [(seat, card) for seat, card in trick if card]
    if len(known) < len(SEATS):
        return None
    led = known[0][1].suit
    return max(known, key=lambda play: (play[1].suit == trump, play[1].suit == led, play[1].rank))[0]


def made_in_play(tricks: Sequence[RecordedTrick], contract: Contract, declarer: Seat) -> int | None:
    """The tricks that the declarer's side won, if the deal was played to its end."""
    if len(tricks) < TRICKS:
        return None
    winners = [winner(trick, contract.trump) for trick in tricks]
    if None in winners:
        return None
    return sum(seat.side == declarer.side for seat in winners if seat)


def check_play(tricks: Sequence[RecordedTrick], hands: Hands) -> None:
    """Refuse a play that these hands could not have made. A revoke can be made."""
    if len(tricks) > TRICKS:
        raise InputError(f"it has {len(tricks)} tricks, not {TRICKS}")
    holders = {card: seat for seat, hand in hands.items() for card in hand}
    played: set[Card] = set()
    for number, trick in enumerate(tricks, 1):
        for seat, card in trick:
            if card is None:
                continue
            if card in played:
                raise InputError(f"{card.symbol} is played again in trick {number}")
            holder = holders.get(card)
            if holder != seat and (holder or seat in hands):
                raise InputError(f"{seat.noun} plays {card.symbol} in trick {number}, but was not dealt it")
            played.add(card)
