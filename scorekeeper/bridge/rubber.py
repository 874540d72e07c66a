"""Rubber scoring: points below and above the line, games, honours and the bonus for the rubber."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from scorekeeper.bridge.contract import Contract
from scorekeeper.bridge.scoring import GAME, worth
from scorekeeper.bridge.seats import Seat, Vulnerable
from scorekeeper.cards import Card, Suit

SIDES = ("NS", "EW")
GAMES_TO_WIN = 2
RUBBER_BONUSES = (700, 500)  # by the losers' games
ONLY_GAME, ONLY_PART_SCORE = 300, 100  # in an unfinished rubber
FOUR_HONOURS, ALL_HONOURS = 100, 150
_TEN, _ACE = 10, 14


def _nothing() -> dict[str, int]:
    return dict.fromkeys(SIDES, 0)


def _other(side: str) -> str:
    return "EW" if side == "NS" else "NS"


@dataclass(frozen=True)
class Rubber:
    """How a rubber stands between deals. Each figure is by side."""

    games: Mapping[str, int] = field(default_factory=_nothing)
    part_scores: Mapping[str, int] = field(default_factory=_nothing)  # below the line, in the game under way

    @property
    def vulnerable(self) -> Vulnerable:
        sides = [side for side in SIDES if self.games[side]]
        if len(sides) == 1:
            return Vulnerable(sides[0])
        return Vulnerable.ALL if sides else Vulnerable.NONE

    def unfinished_bonus(self) -> dict[str, int]:
        """What each side gets if play stops here."""
        bonus = _nothing()
        for side in SIDES:
            if self.games[side] and not self.games[_other(side)]:
                bonus[side] += ONLY_GAME
            if self.part_scores[side] and not self.part_scores[_other(side)]:
                bonus[side] += ONLY_PART_SCORE
        return bonus


@dataclass(frozen=True)
class RubberScore:
    """What one deal writes on the sheet."""

    below: Mapping[str, int]
    above: Mapping[str, int]
    after: Rubber  # a new one, where this deal won the rubber
    game: bool = False  # whether the declarer's side won one by it
    bonus: int = 0  # for winning the rubber; it is part of `above`


def honours_in(hand: Collection[Card], trump: Suit | None) -> int:
    """The points for honours in one hand, whichever side holds it."""
    if trump is None:
        aces = sum(card.rank == _ACE for card in hand)
        return ALL_HONOURS if aces == len(Suit) else 0
    held = sum(card.suit == trump and card.rank >= _TEN for card in hand)
    return {4: FOUR_HONOURS, 5: ALL_HONOURS}.get(held, 0)


def score_rubber(
    before: Rubber, contract: Contract, declarer: Seat, made: int, honours: Mapping[str, int] | None = None
) -> RubberScore:
    """`honours` gives their points by side."""
    side, defenders = declarer.side, _other(declarer.side)
    points = worth(contract, made, before.vulnerable.holds(declarer))
    below = {side: points.bid, defenders: 0}
    above = {side: points.extra, defenders: points.penalty}
    for holders, value in (honours or {}).items():
        above[holders] += value
    part_score = before.part_scores[side] + points.bid
    if part_score < GAME:
        return RubberScore(below, above, Rubber(before.games, {**before.part_scores, side: part_score}))
    games = {**before.games, side: before.games[side] + 1}
    if games[side] < GAMES_TO_WIN:
        return RubberScore(below, above, Rubber(games), game=True)
    bonus = RUBBER_BONUSES[games[defenders]]
    above[side] += bonus
    return RubberScore(below, above, Rubber(), game=True, bonus=bonus)
