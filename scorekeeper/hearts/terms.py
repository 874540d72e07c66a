"""The terms of a deal of Hearts: its pack, what its cards are worth, and which are barred when."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from scorekeeper.cards import DECK, QUEEN_OF_SPADES, Card, Suit
from scorekeeper.hearts.rules import Rules, pack_for
from scorekeeper.players import next_in_turn
from scorekeeper.tricks.terms import Bar, Terms

_HEARTS = frozenset(card for card in DECK if card.suit == Suit.HEARTS)
_QUEEN = frozenset([QUEEN_OF_SPADES])


@dataclass(frozen=True, kw_only=True)
class HeartsTerms(Terms):
    sun: bool = False

    def may_throw_in(self, takers: Sequence[str], taken: Collection[Card | None]) -> bool:
        return all(card in taken for card in self.values) and not (self.sun and len(set(takers)) == 1)


def _bars(rules: Rules, cards: frozenset[Card], values: Mapping[Card, int]) -> Iterator[Bar]:
    harmless = frozenset(card for card in cards - _HEARTS - _QUEEN if values.get(card, 0) <= 0)
    breakers = _HEARTS | _QUEEN if rules.queen_breaks else _HEARTS
    if rules.first_trick == "barred":
        yield Bar(_HEARTS | _QUEEN, harmless)
    if not rules.queen_early:
        yield Bar(_QUEEN, harmless, breakers, "hearts")
    if rules.lead_hearts == "once-broken":
        others = cards - _HEARTS if rules.queen_early else cards - _HEARTS - _QUEEN
        yield Bar(_HEARTS, others, breakers, "hearts")


@lru_cache(maxsize=256)
def terms_for(rules: Rules, players: tuple[str, ...], dealer: str | None = None, first: str | None = None) -> Terms:
    pack = pack_for(rules, len(players))
    by_dealer = rules.first_lead == "left-of-dealer"
    if dealer and by_dealer and not first:
        first = next_in_turn(dealer, players, rules.clockwise)
    clubs = sorted(card for card in pack.cards if card.suit == Suit.CLUBS and not by_dealer)
    return HeartsTerms(
        players=players,
        clockwise=rules.clockwise,
        cards=pack.cards,
        each=pack.each,
        kitty=pack.kitty,
        dealer=dealer,
        first=first,
        openings=tuple(clubs),
        bars=tuple(_bars(rules, pack.cards, pack.values)),
        values=pack.values,
        sun=rules.sun,
    )
