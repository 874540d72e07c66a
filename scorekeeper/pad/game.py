"""The score pad of any game: a number for each player, each round."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace

from scorekeeper.edits import Drop
from scorekeeper.entered import Points, check_fraction, rounded
from scorekeeper.errors import InputError
from scorekeeper.pad.rules import PadRules
from scorekeeper.players import Player, find_player
from scorekeeper.rounds import ROUND_EDITS, Ending, Joining, Leaving, RoundLedger, seated_after, step_label

SITS_OUT = "-"  # in place of a figure, wherever one is typed or shown


@dataclass(frozen=True)
class RoundRecord:
    id: int
    points: tuple[tuple[Player, Points], ...]
    out: tuple[Player, ...] = ()  # who sat it out


@dataclass(frozen=True)
class Round:
    id: int
    number: int
    points: Mapping[str, Points]
    counted: bool
    out: tuple[str, ...] = ()  # who sat it out, and so has 0


@dataclass(frozen=True)
class PadStanding:
    players: tuple[Player, ...]
    totals: Mapping[Player, Points]
    counted: int = 0
    winners: tuple[str, ...] = ()
    ended: bool = False  # by the table's word
    hand: Round | None = None


Entry = RoundRecord | Joining | Leaving | Ending


class Pad(RoundLedger[Entry, PadStanding]):
    """A method that raises has changed nothing. One that returns is one step for `undo`."""

    kind = "pad"
    most_players = 30
    takes_fractions = True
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
    def totals(self) -> dict[str, Points]:
        return dict(self._after().totals)

    @property
    def winners(self) -> tuple[str, ...]:
        return self._after().winners

    @property
    def hands(self) -> tuple[Round, ...]:
        return tuple(after.hand for entry, after in self._timeline() if isinstance(entry, RoundRecord) and after.hand)

    def score_hand(
        self,
        points: Mapping[str, Points],
        hand: int | None = None,
        *,
        before: int | None = None,
        out: Collection[str] = (),
    ) -> int:
        """Add a round, last or `before` another, or correct the one with the id `hand`. Returns its id.

        `out` names those who sit it out.
        """
        seated = self._before(hand or before, RoundRecord).players
        resting = tuple(find_player(name, seated) for name in out)
        given = {find_player(name, seated): check_fraction(value) for name, value in points.items()}
        if scoring := [player for player in resting if given.get(player)]:
            raise InputError(f"{scoring[0]} sits this round out, and can have no points")
        if missing := [player for player in seated if player not in given and player not in resting]:
            raise InputError(f"{missing[0]} has no points for this round")
        with self.step(step_label("round", hand, before)):
            record = RoundRecord(hand or self._new_id(), tuple(given.items()), resting)
            return self._place(record, None if hand else before)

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
        out = tuple(player for player in before.players if player in entry.out)
        hand = Round(entry.id, number, {p: given.get(p, 0) for p in before.players}, not before.winners, out)
        if before.winners:
            return replace(before, hand=hand)
        return self._adjusted(hand.points, replace(before, hand=hand, counted=before.counted + 1))

    def _adjusted(self, points: Mapping[str, int], before: PadStanding) -> PadStanding:
        totals = {player: rounded(total + points.get(player, 0)) for player, total in before.totals.items()}
        return self._judged(replace(before, totals=totals))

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
