"""What holds in one deal of Bridge, and what the deal comes to."""

from collections.abc import Sequence
from dataclasses import dataclass

from scorekeeper.bridge.contract import Contract
from scorekeeper.bridge.rubber import Rubber, RubberScore
from scorekeeper.bridge.seats import SEATS, Seat, Vulnerable
from scorekeeper.players import left_of
from scorekeeper.tricks.deal import Deal
from scorekeeper.tricks.terms import Terms
from scorekeeper.tricks.variant import Outcome


def seat_of(player: str, players: Sequence[str]) -> Seat:
    """The players are North, East, South and West, in that order."""
    return SEATS[players.index(player)]


def player_at(seat: Seat, players: Sequence[str]) -> str:
    return players[SEATS.index(seat)]


@dataclass(frozen=True, kw_only=True)
class BridgeTerms(Terms):
    has_open_hand: bool = True  # the dummy's
    board: int = 1
    vulnerable: Vulnerable = Vulnerable.NONE
    contract: Contract | None = None  # None until the table has given it
    declarer: str | None = None
    rubber: Rubber | None = None  # as the deal begins, where one is being played

    @property
    def dummy(self) -> str | None:
        return self.declarer and left_of(self.declarer, self.players, 2)

    def seat_of(self, player: str) -> Seat:
        return seat_of(player, self.players)


@dataclass(frozen=True)
class BridgeOutcome(Outcome):
    made: int | None = None  # the declarer's tricks, after any have passed for a revoke
    score: int = 0  # the duplicate score for North and South, whichever way the game is scored
    rubber: RubberScore | None = None


def bridge_terms(terms: Terms) -> BridgeTerms:
    assert isinstance(terms, BridgeTerms)
    return terms


def outcome_of(deal: Deal) -> BridgeOutcome | None:
    """What a deal comes to, once it has a contract and a result."""
    return deal.outcome if isinstance(deal.outcome, BridgeOutcome) else None
