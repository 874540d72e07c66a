"""A line of play with all hands open, which may leave the record at any card."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from scorekeeper.analysis.hands import doubts_of_play, rebuilt_hands, turns_of, unsettled_turns
from scorekeeper.cards import Card
from scorekeeper.errors import InputError
from scorekeeper.players import left_of
from scorekeeper.tricks.deal import Deal
from scorekeeper.tricks.records import CALLS, DealDetails, DealRecord, Play
from scorekeeper.tricks.referee import work_out
from scorekeeper.tricks.terms import Terms


@dataclass(frozen=True)
class LineOfPlay:
    """The hands as they were dealt, and the cards that have been played from them."""

    terms: Terms
    dealt: Mapping[str, tuple[Card, ...]] = field(hash=False)
    first: str  # who makes the first lead
    cards: tuple[Card, ...] = ()  # in order of play

    @cached_property
    def holders(self) -> dict[Card, str]:
        return {card: player for player, hand in self.dealt.items() for card in hand}

    @property
    def tricks(self) -> list[tuple[Card, ...]]:
        """Those that are complete."""
        seats = len(self.terms.playing)
        return [self.cards[end - seats : end] for end in range(seats, len(self.cards) + 1, seats)]

    @property
    def lying(self) -> tuple[Card, ...]:
        """The cards of the trick that is not yet complete."""
        count = len(self.cards) % len(self.terms.playing)
        return self.cards[len(self.cards) - count :]

    @cached_property
    def takers(self) -> list[str]:
        return [self.holders[trick[self.terms.taker(trick)]] for trick in self.tricks]

    @property
    def taken(self) -> Counter[str]:
        return Counter(self.takers)

    @property
    def turn(self) -> str | None:
        """Who is to play. None once every card has been played."""
        if len(self.cards) == len(self.holders):
            return None
        if self.lying:
            return left_of(self.holders[self.cards[-1]], self.terms.playing)
        return self.takers[-1] if self.cards else self.first

    def hand(self, player: str) -> tuple[Card, ...]:
        played = set(self.cards)
        return tuple(card for card in self.dealt[player] if card not in played)

    @property
    def legal(self) -> tuple[Card, ...]:
        """The cards that may be played next."""
        if self.turn is None:
            return ()
        led = self.lying[0] if self.lying else None
        earlier = [card for trick in self.tricks for card in trick]
        return tuple(self.terms.allowed(self.hand(self.turn), led, earlier))

    def play(self, card: Card) -> "LineOfPlay":
        if self.turn is None:
            raise InputError("every card has been played")
        if card not in self.legal:
            raise InputError(f"{self.turn} cannot play {card.symbol} now")
        return replace(self, cards=(*self.cards, card))

    def after(self, count: int) -> "LineOfPlay":
        """Return the line as it stood after so many cards."""
        return replace(self, cards=self.cards[:count])


def why_no_line(deal: Deal) -> str:
    """Return why a deal cannot be played again with all hands open, or nothing if it can."""
    terms, hands = deal.terms, rebuilt_hands(deal)
    if not deal.tricks:
        return "no card of the play is known"
    if deal.void or not deal.complete:
        return "the deal was not finished"
    if unsettled_turns(deal) or doubts_of_play(deal):
        return "some of the play is not certain"
    if any(len(hands[player]) != terms.each for player in terms.playing):
        return "not every hand is known"
    if len(deal.possible_trumps) > 1:
        return "nobody has said what trumps were"
    return ""


def recorded_line(deal: Deal) -> LineOfPlay:
    """Return the deal as it was played, revokes and all."""
    if why := why_no_line(deal):
        raise InputError(why)
    cards = tuple(turn.card for _, turn in turns_of(deal) if turn.card)
    return LineOfPlay(deal.terms, rebuilt_hands(deal), deal.tricks[0].leader, cards)


def as_deal(line: LineOfPlay, deal: Deal) -> Deal:
    """Return what a deal would have come to, with the same calls, had it followed this line. No game changes."""
    plays = [Play(card, line.holders[card], id, source="file") for id, card in enumerate(line.cards, 1)]
    details = DealDetails(dealer=deal.dealer, first=line.first, kitty=deal.details.kitty)
    details = replace(details, **{name: getattr(deal.details, name) for name in CALLS})
    if not deal.terms.trump_known:  # the other line's leads may not show it as the record's did
        details = replace(details, trump=line.terms.trump, no_trump=line.terms.trump is None)
    return work_out(DealRecord(deal.id, tuple(plays), details), deal.variant, deal.start)
