"""The score pad of a game of Phase 10."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace

from scorekeeper.edits import Drop
from scorekeeper.errors import InputError
from scorekeeper.phase10.phases import describe_phase
from scorekeeper.phase10.rules import MOST_PLAYERS, Phase10Rules
from scorekeeper.players import Player, find_player, left_of, listed
from scorekeeper.rounds import ROUND_EDITS, Ending, Joining, Leaving, RoundLedger, seated_after, step_label

MOST_POINTS = 1000


@dataclass(frozen=True)
class HandRecord:
    id: int
    points: tuple[tuple[Player, int], ...]
    made: tuple[tuple[Player, int | None], ...] = ()  # with the phase, where players choose it


@dataclass(frozen=True)
class Dealer:
    id: int
    player: Player


@dataclass(frozen=True)
class HeadStart:
    id: int
    player: Player
    phase: int


@dataclass(frozen=True)
class Hand:
    id: int
    number: int
    dealer: str
    points: Mapping[str, int]
    made: Mapping[str, int]  # the phase that each of these players laid down; 0 after the game's end
    counted: bool


@dataclass(frozen=True)
class PhaseStanding:
    players: tuple[Player, ...]
    totals: Mapping[Player, int]
    ahead: Mapping[Player, tuple[int, ...]]  # the phases that each player has yet to make
    playing: tuple[Player, ...]  # fewer than all while a tie is replayed
    dealer: Player
    winners: tuple[str, ...] = ()
    hand: Hand | None = None


Entry = HandRecord | Dealer | HeadStart | Joining | Leaving | Ending


def _leaders(now: PhaseStanding) -> tuple[str, ...]:
    """Of those with the fewest phases to make, whoever has the lowest total."""
    places = {player: (len(now.ahead[player]), now.totals[player]) for player in now.playing}
    return tuple(player for player, place in places.items() if place == min(places.values()))


class Phase10(RoundLedger[Entry, PhaseStanding]):
    """A method that raises has changed nothing. One that returns is one step for `undo`."""

    kind = "phase10"
    most_players = MOST_PLAYERS
    _EVENTS = (HandRecord, Dealer, HeadStart, Ending, *ROUND_EDITS)

    def __init__(self, players: Iterable[str], rules: Phase10Rules | None = None) -> None:
        seated = self._first_seats(players, MOST_PLAYERS)
        self._rules = rules or Phase10Rules()
        ahead = dict.fromkeys(seated, self._rules.course)
        start = PhaseStanding(seated, dict.fromkeys(seated, 0), ahead, seated, seated[0])
        super().__init__(seated, self._rules, start)

    @property
    def players(self) -> tuple[str, ...]:
        return self._after().players

    @property
    def rules(self) -> Phase10Rules:
        return self._rules

    @property
    def totals(self) -> dict[str, int]:
        return dict(self._after().totals)

    @property
    def winners(self) -> tuple[str, ...]:
        return self._after().winners

    @property
    def dealer(self) -> str:
        """Of the next hand."""
        return self._after().dealer

    @property
    def playing(self) -> tuple[str, ...]:
        """Who is in the next hand: everyone, unless a tie is being replayed."""
        return self._after().playing

    @property
    def remaining(self) -> dict[str, tuple[int, ...]]:
        """The phases that each player has yet to make."""
        return {player: self._after().ahead[player] for player in self.players}

    @property
    def phases(self) -> dict[str, int | None]:
        """The phase that each player is on; None once finished."""
        return {player: next(iter(ahead), None) for player, ahead in self.remaining.items()}

    @property
    def hands(self) -> tuple[Hand, ...]:
        found = (after.hand for entry, after in self._timeline() if isinstance(entry, HandRecord))
        return tuple(filter(None, found))

    def task(self, player: str) -> str:
        """What the player's phase asks for."""
        ahead = self.remaining[find_player(player, self.players)]
        if not ahead:
            return "finished"
        if self.rules.progress == "growing":
            return f"a set or a run of {ahead[0]}"
        if self.rules.progress == "any-order" and len(ahead) > 1:
            return f"any of phases {listed(ahead, 'or')}"
        return describe_phase(ahead[0])

    def score_hand(
        self,
        points: Mapping[str, int],
        made: Collection[str] | Mapping[str, int | None] = (),
        hand: int | None = None,
        *,
        before: int | None = None,
    ) -> int:
        """Add a hand, last or `before` another, or correct the one with the id `hand`. Returns its id.

        `made` names those who laid their phase; under `masters` it maps each to the phase chosen.
        """
        now = self._before(hand or before, HandRecord)
        scores = {find_player(name, now.players): value for name, value in points.items()}
        pairs = made.items() if isinstance(made, Mapping) else ((name, None) for name in made)
        laid = {find_player(name, now.players): phase for name, phase in pairs}
        self._check(scores, laid, now)
        record = HandRecord(hand or self._new_id(), tuple(scores.items()), tuple(laid.items()))
        with self.step(step_label("hand", hand, before)):
            return self._place(record, None if hand else before)

    def _check(self, points: Mapping[str, int], made: Mapping[str, int | None], now: PhaseStanding) -> None:
        for player in now.players:
            value, phase = points.get(player), made.get(player)
            if player not in now.playing and not now.winners:
                if value or player in made:
                    raise InputError(f"only {listed(now.playing)} replay the tie; {player} sits out")
            elif value is None:
                if not now.winners:
                    raise InputError(f"{player} has no points for this hand")
            elif not isinstance(value, int) or not 0 <= value <= MOST_POINTS:
                raise InputError(f"{player}'s points must be from 0 to {MOST_POINTS}, not {value}")
            elif value % 5 and self.rules.progress != "growing":
                raise InputError(f"{player} cannot hold {value} points: cards cost 5, 10, 15 or 25")
            elif player in made and not now.winners:
                ahead = now.ahead[player]
                options = ahead if self.rules.progress == "any-order" else ahead[:1]
                if phase not in options and (phase is not None or len(options) > 1):
                    raise InputError(f"say which phase {player} made: {listed(options, 'or')}")

    def remove_hand(self, hand: int) -> None:
        self._entry(hand, HandRecord)
        with self.step("removed hand"):
            self._record(Drop(hand))

    def set_dealer(self, player: str) -> None:
        with self.step("dealer"):
            self._record(Dealer(self._new_id(), find_player(player, self.players)))

    def start_at(self, player: str, phase: int) -> None:
        """Let a player, such as a child, skip the phases before this one."""
        player = find_player(player, self.players)
        if self.rules.in_step:
            raise InputError("under these rules everyone is on the same phase")
        if phase not in self.remaining[player]:
            raise InputError(f"{player} has phases {listed(self.remaining[player])} to make, not {phase}")
        with self.step("head start"):
            self._record(HeadStart(self._new_id(), player, phase))

    def end(self) -> None:
        """End the game as it stands: of those with the fewest phases to make, the lowest total wins."""
        with self.step("end of game"):
            self._record(Ending(self._new_id()))

    def _adjusted(self, points: Mapping[str, int], before: PhaseStanding) -> PhaseStanding:
        now = replace(before, totals={name: total + points.get(name, 0) for name, total in before.totals.items()})
        return replace(now, winners=_leaders(now)) if now.winners else now

    def _reseated(self, entry: Joining | Leaving, before: PhaseStanding) -> PhaseStanding:
        players, name = seated_after(entry, before.players), entry.player
        tied = tuple(player for player in before.playing if player != name)
        playing = tied if tied and before.playing != before.players else players
        around = (left_of(before.dealer, before.players, n) for n in range(len(before.players)))
        now = replace(before, players=players, playing=playing, dealer=next((p for p in around if p in playing), name))
        if isinstance(entry, Leaving):
            return now
        ahead = before.ahead.get(name) or self.rules.course  # one who comes back goes on from where they were
        if self.rules.in_step:
            ahead = before.ahead[before.players[0]]
        return replace(now, totals={**now.totals, name: entry.total}, ahead={**now.ahead, name: ahead})

    def _advance(self, entry: Entry, before: PhaseStanding) -> PhaseStanding:
        if isinstance(entry, Ending):
            return replace(before, winners=before.winners or _leaders(before))
        if isinstance(entry, Joining | Leaving):
            return self._reseated(entry, before)
        if isinstance(entry, Dealer):
            return replace(before, dealer=entry.player)
        if isinstance(entry, HeadStart):
            ahead = before.ahead[entry.player]
            skipped = ahead.index(entry.phase) if entry.phase in ahead else 0
            return replace(before, ahead={**before.ahead, entry.player: ahead[skipped:]})
        number = before.hand.number + 1 if before.hand else 1
        free = self.rules.progress == "any-order"
        if before.winners:
            laid = {player: phase if phase and free else 0 for player, phase in entry.made}
            return replace(before, hand=Hand(entry.id, number, before.dealer, dict(entry.points), laid, False))
        points = {player: dict(entry.points).get(player, 0) for player in before.playing}
        made = {}
        for player, phase in entry.made:
            if player not in points:
                continue
            if not free or phase is None:
                made[player] = before.ahead[player][0]
            elif phase in before.ahead[player]:
                made[player] = phase
        return self._after_hand(Hand(entry.id, number, before.dealer, points, made, True), before)

    def _after_hand(self, hand: Hand, before: PhaseStanding) -> PhaseStanding:
        totals = {player: total + hand.points.get(player, 0) for player, total in before.totals.items()}
        ahead = {}
        for player, phases in before.ahead.items():
            if self.rules.in_step:
                ahead[player] = phases[1:]
            else:
                ahead[player] = tuple(phase for phase in phases if phase != hand.made.get(player))
        finished = [player for player in before.playing if not ahead[player]]
        lowest = min((totals[player] for player in finished), default=None)
        winners = tuple(player for player in finished if totals[player] == lowest)
        playing = before.playing
        if len(winners) > 1 and not self.rules.in_step:  # those who tied replay their last phase
            ahead |= {player: (hand.made[player],) for player in winners}
            playing = winners
            winners = ()
        clockwise = (left_of(hand.dealer, before.players, n) for n in range(1, len(before.players) + 1))
        dealer = next(player for player in clockwise if player in playing)
        return PhaseStanding(before.players, totals, ahead, playing, dealer, winners, hand)
