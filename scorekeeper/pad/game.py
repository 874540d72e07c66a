"""The score pad of any game: a number for each player, each round."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from scorekeeper.edits import Drop
from scorekeeper.entered import check_score
from scorekeeper.errors import InputError
from scorekeeper.pad.rules import PadRules
from scorekeeper.players import Player, find_player
from scorekeeper.rounds import ROUND_EDITS, Ending, Joining, Leaving, RoundLedger, seated_after, step_label


@dataclass(frozen=True)
class RoundRecord:
    id: int
    points: tuple[tuple[Player, int], ...]


@dataclass(frozen=True)
class Round:
    id: int
    number: int
    points: Mapping[str, int]
    counted: bool


@dataclass(frozen=True)
class PadStanding:
    players: tuple[Player, ...]
    totals: Mapping[Player, int]
    counted: int = 0
    winners: tuple[str, ...] = ()
    ended: bool = False  # by the table's word
    hand: Round | None = None


Entry = RoundRecord | Joining | Leaving | Ending


class Pad(RoundLedger[Entry, PadStanding]):
    """A method that raises has changed nothing. One that returns is one step for `undo`."""

    kind = "pad"
    most_players = 12
    _EVENTS = (RoundRecord, Ending, *ROUND_EDITS)

    def __init__(self, players: Iterable[str], rules: PadRules | None = None) -> None:
        seated = self._first_seats(players, self.most_players)
        self._rules = rules or PadRules()
        super().__init__(seated, self._rules, PadStanding(seated, dict.fromkeys(seated, 0)))

    @property
    def players(self) -> tuple[str, ...]:
        return self._after().players

    @property
    def rules(self) -> PadRules:
        return self._rules

    @property
    def totals(self) -> dict[str, int]:
        return dict(self._after().totals)

    @property
    def winners(self) -> tuple[str, ...]:
        return self._after().winners

    @property
    def hands(self) -> tuple[Round, ...]:
        return tuple(after.hand for entry, after in self._timeline() if isinstance(entry, RoundRecord) and after.hand)

    def score_hand(self, points: Mapping[str, int], hand: int | None = None, *, before: int | None = None) -> int:
        """Add a round, last or `before` another, or correct the one with the id `hand`. Returns its id."""
        seated = self._before(hand or before, RoundRecord).players
        given = {find_player(name, seated): check_score(value) for name, value in points.items()}
        if missing := [player for player in seated if player not in given]:
            raise InputError(f"{missing[0]} has no points for this round")
        with self.step(step_label("round", hand, before)):
            return self._place(RoundRecord(hand or self._new_id(), tuple(given.items())), None if hand else before)

    def remove_hand(self, hand: int) -> None:
        with self.step("removed round"):
            self._record(Drop(self._entry(hand, RoundRecord).id))

    def end(self) -> None:
        with self.step("end of game"):
            self._record(Ending(self._new_id()))

    def _advance(self, entry: Entry, before: PadStanding) -> PadStanding:
        if isinstance(entry, Ending):
            return self._judged(replace(before, ended=True))
        if isinstance(entry, Joining | Leaving):
            totals = dict(before.totals)
            if isinstance(entry, Joining):
                totals[entry.player] = entry.total
            return replace(before, players=seated_after(entry, before.players), totals=totals)
        number = before.hand.number + 1 if before.hand else 1
        given = dict(entry.points)
        hand = Round(entry.id, number, {p: given.get(p, 0) for p in before.players}, not before.winners)
        if before.winners:
            return replace(before, hand=hand)
        return self._adjusted(hand.points, replace(before, hand=hand, counted=before.counted + 1))

    def _adjusted(self, points: Mapping[str, int], before: PadStanding) -> PadStanding:
        return self._judged(replace(before, totals={p: n + points.get(p, 0) for p, n in before.totals.items()}))

    def _judged(self, now: PadStanding) -> PadStanding:
        """The standing with its winners, if the game is over."""
        rules = self.rules
        totals = {player: now.totals[player] for player in now.players}
        reached_target = rules.target and max(totals.values()) >= rules.target
        played_all_rounds = rules.rounds and now.counted >= rules.rounds
        if not (now.ended or reached_target or played_all_rounds):
            return replace(now, winners=())
        best = max(totals.values()) if rules.wins == "highest" else min(totals.values())
        return replace(now, winners=tuple(player for player in totals if totals[player] == best))
