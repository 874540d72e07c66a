"""One deal as it stands: its tricks, findings and points."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from scorekeeper.cards import Card, Suit
from scorekeeper.tricks.findings import Infraction
from scorekeeper.tricks.layout import Trick
from scorekeeper.tricks.records import DealDetails, DealRecord, Play
from scorekeeper.tricks.terms import Terms
from scorekeeper.tricks.variant import DealStart, Outcome, Played, Variant


@dataclass(frozen=True)
class Scoring:
    """How a deal's result was reached."""

    variant: Variant[Any]
    played: Played
    outcome: Outcome  # before any points that were kept or changed by hand
    wants: tuple[str, ...]  # the names of the calls that the score still needs
    trumps: tuple[Suit | None, ...]  # those that the calls and the play leave possible
    awaits_confirmation: bool


@dataclass(frozen=True)
class Deal:
    """A snapshot: ask the game again after a change."""

    players: tuple[str, ...]
    rules: Any
    dealer: str | None
    tricks: tuple[Trick, ...]
    infractions: tuple[Infraction, ...]
    points: Mapping[str, int]
    complete: bool
    turn: str | None  # who is to play, where that is known
    unplaced: tuple[Card, ...]  # scoring cards whose taker is not known
    out_of: Mapping[str, tuple[Suit, ...]]
    _record: DealRecord
    number: int = 0
    counted: bool = True  # False for a misdeal, after the game's end, and while it awaits confirmation
    _scoring: Scoring | None = field(default=None, repr=False, compare=False)

    @property
    def record(self) -> DealRecord:
        return self._record

    @property
    def scoring(self) -> Scoring:
        assert self._scoring
        return self._scoring

    @property
    def id(self) -> int:
        return self._record.id

    @property
    def plays(self) -> tuple[Play, ...]:
        return self._record.plays

    @property
    def details(self) -> DealDetails:
        return self._record.details

    @property
    def terms(self) -> Terms:
        return self.scoring.played.terms

    @property
    def taken(self) -> Mapping[str, int]:
        """Each player's tricks."""
        return self.scoring.played.taken

    @property
    def tricks_left(self) -> int:
        """How many tricks have not been played to their end."""
        return self.terms.each - sum(trick.winner is not None for trick in self.tricks)

    @property
    def bids(self) -> dict[str, int]:
        return self.details.bids

    @property
    def known_hands(self) -> dict[str, frozenset[Card]]:
        """The cards that each player is known to have been dealt, from a file or a hand that lay face up.

        This is the one place to ask. A hand holds the cards that were later played from it too, and may be only a
        part of what was dealt. Cards that are known only from being played are not here, but in `tricks`. A player
        of whom nothing is known is left out. `TrickGame.show_hand` sets one.
        """
        return {player: frozenset(cards) for player, cards in self.details.hands}

    @property
    def void(self) -> bool:
        return self.details.void

    @property
    def claimer(self) -> str | None:
        return self.details.claimer

    @property
    def variant(self) -> Variant[Any]:
        """Its game, under the rules that it was played by."""
        return self.scoring.variant

    @property
    def start(self) -> DealStart:
        return self.scoring.played.start

    @property
    def outcome(self) -> Outcome:
        """What the game's scoring gives, before any points that were kept or changed by hand."""
        return self.scoring.outcome

    @property
    def missing_calls(self) -> tuple[str, ...]:
        """The names of the calls that the score still waits for."""
        return self.scoring.wants

    @property
    def possible_trumps(self) -> tuple[Suit | None, ...]:
        """Those that the calls and the play leave possible."""
        return self.scoring.trumps

    @property
    def awaits_confirmation(self) -> bool:
        """Whether it may be no deal at all. It then has no points and accuses nobody, until the table confirms it."""
        return self.scoring.awaits_confirmation

    @property
    def by_hand(self) -> bool:
        """Whether everyone's points were written on the sheet, whatever the cards say."""
        return set(self.players) <= dict(self.details.written).keys()

    @property
    def typed(self) -> bool:
        """Whether the score comes from figures that a person gave, and not from the cards."""
        return self.details.entered is not None or self.details.taken is not None or self.by_hand

    @property
    def known(self) -> str:
        """How the deal is known: "all 52 seen", "50 seen, 2 inferred"."""
        if self.typed:
            return "entered as points" if self.details.taken is None else "entered as tricks"
        turns = [turn for trick in self.tricks for turn in trick.turns if turn.play or trick.winner]
        seen = sum(turn.sure for turn in turns)
        unknown = sum(turn.card is None for turn in turns)
        counts = {"seen": seen, "inferred": len(turns) - seen - unknown, "unknown": unknown}
        if self.variant.needs_no_play(self.details):
            return "no play"
        if seen == len(turns):
            return f"all {seen} seen"
        return ", ".join(f"{count} {how}" for how, count in counts.items() if count)

    @property
    def started(self) -> bool:
        return bool(self.plays) or self.complete or self.void or self.unplayed

    @property
    def unplayed(self) -> bool:
        """Whether it was dealt and no more: it has a row on the sheet, but no play and no result."""
        if self.plays or self.complete or self.void:
            return False
        return self.details.unplayed or bool(self.details.hands)

    @property
    def finished(self) -> bool:
        return self.complete or self.void or self.details.raised is not None

    @property
    def scored(self) -> bool:
        """Whether it is complete, with every call and any confirmation that its points need."""
        return self.complete and not self.scoring.wants and not self.awaits_confirmation

    @property
    def clock(self) -> float:
        return max([self.details.time, *(play.time for play in self.plays)])
