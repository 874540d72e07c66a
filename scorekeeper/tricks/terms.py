"""What a game tells the trick core, the tracker and the screens about one deal."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Self

from scorekeeper.cards import JOKERS, Card, Suit
from scorekeeper.players import next_in_turn

MOST_TRICKS = 26  # two players with the whole pack


class TurnUp(Enum):
    """What becomes of a card that is turned face up before the play. Turning it is no play."""

    ASIDE = "aside"  # it shows trumps, and lies there all through the deal
    KEPT = "kept"  # it shows trumps, and the dealer plays it later
    OFFERED = "offered"  # it may be refused as trumps; if it is not, the dealer may play it later


@dataclass(frozen=True)
class Bar:
    """Cards that may not be played for now, unless the hand leaves no choice."""

    cards: frozenset[Card]
    instead: frozenset[Card]  # holding one of these was a choice
    # With these, the bar is on leads until one of them is played. Without, it is on the whole first trick.
    broken_by: frozenset[Card] = frozenset()
    name: str = ""  # of what is to be broken: "hearts"

    def applies(self, led: Card | None, earlier: Collection[Card]) -> bool:
        """Whether it holds for a play to this lead, after the cards of the earlier tricks."""
        if self.broken_by:
            return not led and self.broken_by.isdisjoint(earlier)
        return not earlier


@dataclass(frozen=True, kw_only=True)
class Terms:
    """A game with an odd order of cards, or an early end, overrides the method that differs."""

    players: tuple[str, ...]  # all who are seated, clockwise
    clockwise: bool = True  # which way the turn and the deal go round
    cards: frozenset[Card]  # the pack
    each: int  # cards in a hand, and so tricks in the deal
    kitty: int = 0  # how many of the cards never played go to whoever takes the first trick
    sides: tuple[tuple[str, ...], ...] = ()  # empty where each plays alone
    out: str | None = None  # who sits this deal out
    also_out: str | None = None  # a second who does, which only a call can say
    may_sit_out: bool = False  # nobody has said yet whether anyone does
    dealer: str | None = None
    first: str | None = None  # who is to make the first lead, where that is known
    openings: tuple[Card, ...] = ()  # the lowest of these that was dealt is the first lead; empty if any card may be
    trump: Suit | None = None  # as called, or else the best guess so far
    trumps: tuple[Suit | None, ...] = (None,)  # all that it may be, going only by the rules and the calls
    turn_up: TurnUp | None = None
    has_open_hand: bool = False  # after the first lead, the next player lays their hand out face up
    bars: tuple[Bar, ...] = ()
    values: Mapping[Card, int] = field(default_factory=dict, hash=False)  # of the cards that score; empty if tricks do

    @property
    def turn_order(self) -> tuple[str, ...]:
        """All who are seated, from the first of them, in the direction of play."""
        if self.clockwise:
            return self.players
        return self.players[0], *reversed(self.players[1:])

    @property
    def sitting_out(self) -> tuple[str, ...]:
        return tuple(player for player in (self.out, self.also_out) if player)

    @property
    def playing(self) -> tuple[str, ...]:
        """Who plays to each trick, in the direction of play."""
        return tuple(player for player in self.turn_order if player not in (self.out, self.also_out))

    @property
    def has_jokers(self) -> bool:
        return not self.cards.isdisjoint(JOKERS)

    @property
    def unplayed(self) -> int:
        """How many cards of the pack are left when every trick has been played."""
        return len(self.cards) - self.each * len(self.playing)

    @property
    def undealt(self) -> int:
        """How many cards are never played and count for nothing."""
        return self.unplayed - self.kitty

    @property
    def open_hand(self) -> str | None:
        """Whose hand is laid out face up, where the game has one and it is known who leads first."""
        return self.after(self.first) if self.has_open_hand and self.first else None

    @property
    def trump_known(self) -> bool:
        return len(self.trumps) == 1

    def after(self, player: str, turns: int = 1) -> str:
        """Who sits so many seats on from a player, in the direction of play."""
        return next_in_turn(player, self.players, self.clockwise, turns)

    def side_of(self, player: str) -> tuple[str, ...]:
        return next((side for side in self.sides if player in side), (player,))

    def why_not_in_pack(self, card: Card) -> str:
        if card.is_joker:
            return f"{card} is a joker, and this game is played without them"
        return f"{card} is not in the deck for {len(self.players)} players"

    def suit_of(self, card: Card) -> Suit:
        """The suit that a card leads and follows."""
        return card.suit

    def rank_of(self, card: Card) -> int:
        """Its strength within that suit, from 1 to 99."""
        return card.rank

    def strength(self, card: Card, led: Suit) -> int:
        """The strongest card takes the trick. A discard has none."""
        suit = self.suit_of(card)
        if suit == self.trump:
            return 100 + self.rank_of(card)
        return self.rank_of(card) if suit == led else 0

    def taker(self, cards: Sequence[Card | None]) -> int:
        """The place of the card that takes a trick, among cards given in turn from the lead.

        An unknown card takes nothing; where it is the lead, the first known card stands for it.
        """
        known = [(card, place) for place, card in enumerate(cards) if card]
        if not known:
            return 0
        led = self.suit_of(known[0][0])
        return max((self.strength(card, led), place) for card, place in known)[1]

    def stake(self, cards: Iterable[Card | None]) -> int:
        """What a trick is worth to its taker. A doubt that moves no stake needs no question."""
        return sum(self.values.get(card, 0) for card in cards if card) if self.values else 1

    def may_throw_in(self, takers: Sequence[str], taken: Collection[Card | None]) -> bool:
        """Whether the score is settled, once these players have taken the tricks that hold these cards."""
        return False

    def allowed(self, hand: Iterable[Card], led: Card | None, earlier: Collection[Card]) -> list[Card]:
        """The cards that may be played, after those of `earlier` tricks. A restriction that leaves none is lifted."""
        cards = list(hand)
        if not (led or earlier) and (opening := [card for card in self.openings if card in cards]):
            return opening[:1]
        if led and (following := [card for card in cards if self.suit_of(card) == self.suit_of(led)]):
            cards = following
        for bar in self.bars:
            if bar.applies(led, earlier) and not bar.instead.isdisjoint(cards):
                cards = [card for card in cards if card not in bar.cards]
        return cards

    def with_trump(self, trump: Suit | None) -> Self:
        """These terms, supposing a trump. It stays as little known as it was."""
        return replace(self, trump=trump)

    def without(self, player: str | None, also: str | None = None) -> Self:
        """These terms, supposing that one or two sit out. If the lead was theirs, it passes to the next who plays."""
        first = self.first
        while first and first in (player, also):
            first = self.after(first)
        return replace(self, out=player, also_out=also, first=first)

    def candidates(self) -> tuple[Self, ...]:
        """These terms under each trump that is still possible, the likeliest first."""
        if self.trump_known:
            return (self,)
        return tuple(self.with_trump(trump) for trump in sorted(self.trumps, key=lambda each: each != self.trump))
