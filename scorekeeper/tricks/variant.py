"""What a trick-taking game states of itself. The core does all the rest."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from scorekeeper.cards import Card
from scorekeeper.options import HouseRules, choice, number, option
from scorekeeper.players import counted, next_in_turn
from scorekeeper.sheet import AcrossTheLine, SheetMark
from scorekeeper.tricks.calls import CallKind, Stage
from scorekeeper.tricks.columns import SheetColumn
from scorekeeper.tricks.findings import Infraction
from scorekeeper.tricks.layout import Trick
from scorekeeper.tricks.records import DealDetails
from scorekeeper.tricks.terms import Terms
from scorekeeper.tricks.turning_points import TurningPoint

if TYPE_CHECKING:
    from scorekeeper.tricks.deal import Deal

_ENDINGS = ("target", "deals", "minutes")


def target(default: int | None) -> Any:
    """The `target` option of a game's rules, with that game's default."""
    return option(
        default,
        number(
            "Game ends at a score of",
            10**9,
            template="The game ends when a total reaches {}",
            without="There is no score to reach",
        ),
    )


@dataclass(frozen=True, kw_only=True)
class TrickRules(HouseRules):
    target: int | None = target(None)
    deals: int | None = option(
        None,
        number(
            "Game ends after this many deals",
            10**6,
            template="The game ends after deal {}",
            without="There is no set number of deals",
        ),
    )
    direction: str = option(
        "clockwise",
        choice(
            "Direction of play",
            {
                "clockwise": "Play goes clockwise",
                "anticlockwise": "Play goes anticlockwise, and each left in the rules becomes right",
            },
        ),
    )

    @property
    def clockwise(self) -> bool:
        return self.direction == "clockwise"

    def _implied(self, changes: dict[str, Any]) -> dict[str, Any]:
        # Naming a way to end replaces the others, unless they are named too.
        replaces = any(changes.get(ending) for ending in _ENDINGS)
        return {ending: None for ending in _ENDINGS if replaces and hasattr(self, ending)} | changes


@dataclass(frozen=True)
class DealStart:
    """What holds as a deal begins."""

    players: tuple[str, ...]
    dealer: str | None = None
    cycle: int = 0  # its place in a cycle that moves on with each deal; see `Variant.place_in_cycle`
    index: int = 0  # how many deals came before, misdeals aside
    carry: Mapping[str, int] = field(default_factory=dict)  # from the last deal that was scored
    clockwise: bool = True

    def after(self, player: str, turns: int = 1) -> str:
        """Who sits so many seats on from a player, in the direction of play."""
        return next_in_turn(player, self.players, self.clockwise, turns)

    @property
    def eldest(self) -> str | None:
        """The player after the dealer."""
        return self.dealer and self.after(self.dealer)

    @property
    def partners(self) -> tuple[tuple[str, ...], ...]:
        """The two sides, where partners sit opposite."""
        return self.players[::2], self.players[1::2]


@dataclass(frozen=True)
class Played:
    """How a deal went, for its game to score."""

    start: DealStart
    terms: Terms
    details: DealDetails
    tricks: Sequence[Trick]
    taken: Mapping[str, int]  # tricks, with any that were claimed
    complete: bool
    offenders: Collection[str]  # whose revoke is upheld
    trumps_undecided: bool = False  # the trumps that are still possible give different tricks
    revokes: Sequence[Infraction] = ()  # those that are upheld

    def by_side(self, figures: Mapping[str, int]) -> dict[str, int]:
        """Each player with the sum over their side."""
        return {p: sum(figures.get(each, 0) for each in self.terms.side_of(p)) for p in self.terms.players}

    def forfeited(self, tricks: int) -> dict[str, int]:
        """Each side's tricks, once every offender has passed so many to each other side, as far as they go."""
        held = self.by_side(self.taken)
        for offender in sorted(self.offenders, key=self.terms.players.index):
            own = self.terms.side_of(offender)
            around = (self.terms.after(offender, n) for n in range(len(held)))
            for side in dict.fromkeys(self.terms.side_of(player) for player in around if player not in own):
                paid = min(tricks, held[offender])
                held |= {p: held[p] + paid for p in side} | {p: held[p] - paid for p in own}
        return held


@dataclass(frozen=True)
class Outcome:
    """What a deal comes to. A game that has more to say of it, for its own calls and columns, makes a subclass."""

    points: Mapping[str, int]
    carry: Mapping[str, int] = field(default_factory=dict)  # to the next deal
    remark: str = ""  # for the sheet
    news: str = ""  # for the sheet too, and announced until the next deal begins
    victors: tuple[str, ...] = ()  # who win the game outright by this deal
    ends_game: bool = False  # the game is over with this deal, and the best total wins
    unplaced: tuple[Card, ...] = ()  # scoring cards whose taker is not known


@dataclass(frozen=True)
class RevokeQuery:
    """What to ask where typed points may be a feat of the game's own, or else the penalty for a revoke."""

    question: str
    feat: str  # the answer that it was no revoke


R = TypeVar("R", bound=TrickRules)


@dataclass(frozen=True)
class Variant(ABC, Generic[R]):
    """A game under one set of house rules. It overrides only what differs."""

    rules: R

    kind: ClassVar[str]
    title: ClassVar[str]
    Rules: ClassVar[type[TrickRules]] = TrickRules
    seats: ClassVar[tuple[int, int]] = (4, 4)  # the fewest and the most
    lowest_wins: ClassVar[bool] = False
    calls: ClassVar[tuple[CallKind, ...]] = ()  # what the table says of a deal that no card shows
    columns: ClassVar[tuple[SheetColumn, ...]] = ()  # what its sheet has beside the points
    chained: ClassVar[bool] = True  # a deal's points may hang on the deals before it
    totals_hold_carry: ClassVar[bool] = False  # a total on paper shows what is carried to the next deal
    claims_some: ClassVar[bool] = False  # one of two sides may claim only some of the remaining tricks
    result_call: ClassVar[str | None] = None  # the call by which the table gives a deal's tricks, in one figure

    @abstractmethod
    def terms(self, start: DealStart, details: DealDetails) -> Terms: ...

    @abstractmethod
    def score(self, played: Played) -> Outcome:
        """Called for a complete deal with all its calls, and at any time where cards score."""

    def points_range(self, terms: Terms) -> tuple[int, int] | None:
        """The least and the most that a deal can give a player, so that a slip in typing is queried."""
        return None

    def pile_points(self, terms: Terms, piles: Mapping[str, Collection[Card]], sweeper: str | None) -> dict[str, int]:
        """The points to enter for the scoring cards that each player won; `sweeper` took every trick."""
        return {player: terms.stake(pile) for player, pile in piles.items()}

    @classmethod
    def find_call(cls, name: str) -> CallKind | None:
        return next((call for call in cls.calls if call.name == name), None)

    @classmethod
    def calls_at(cls, *stages: Stage) -> list[CallKind]:
        return [call for call in cls.calls if call.stage in stages]

    def pile_calls(self, terms: Terms, piles: Mapping[str, Collection[Card]]) -> dict[str, str]:
        """What the cards that each player won say for the calls that go with typed points."""
        return {}

    def revoke_query(self, deal: "Deal", typed: Mapping[str, int]) -> RevokeQuery | None:
        """What to ask of a deal that has just been scored from these typed points."""
        return None

    def counts(self, deal: "Deal") -> Mapping[str, Sequence[str]]:
        """What the standings count in a scored deal: each title, with the players who did it."""
        return {}

    def may_pass_out(self) -> bool:
        """Whether a deal in which nobody calls is thrown in, for the next dealer."""
        return False

    def needs_no_play(self, details: DealDetails) -> bool:
        """Whether the calls alone complete a deal."""
        return False

    def dealer(self, start: DealStart, details: DealDetails) -> str | None:
        """Who deals. With None, the first lead will tell."""
        return start.dealer

    def revoke_remark(self, played: Played, found: Infraction) -> str:
        """What a named player's revoke costs, in sentences that follow its explanation."""
        return ""

    def closing_points(self, start: DealStart) -> Outcome | None:
        """What is still to be scored if the game ends before this deal, with a remark that says what for."""
        return None

    def place_in_cycle(self, start: DealStart, details: DealDetails) -> int:
        """A deal's place in the cycle, where a call can set that by hand. Later deals go on from there."""
        return start.cycle

    def opening_words(self, deal: "Deal") -> str:
        """What the status line says between who deals and who leads."""
        return ""

    def added(self, total: int, points: int) -> int:
        """A player's total once a deal's points are added."""
        return total + points

    def carry_of_total(self, total: int) -> int:
        """What a total on paper carries to the next deal, in a game where `totals_hold_carry`."""
        return 0

    def carry_on_sheet(self, carry: int) -> str:
        """What a player carries to the next deal, as a column of the sheet shows it."""
        return str(carry)

    def carry_of_points(self, carry: Mapping[str, int], points: Mapping[str, int]) -> dict[str, int]:
        """What players carry on from a deal whose points were written in for them, after this `carry` before it."""
        return {}

    def is_over(self, totals: Sequence[int], deals: int, clock: float) -> bool:
        """Of the totals of those seated, after so many deals and seconds."""
        rules = self.rules
        return bool((rules.target and max(totals) >= rules.target) or (rules.deals and deals >= rules.deals))

    def shares_win(self) -> bool:
        """Whether a tie at the end stands, or the game goes on."""
        return True

    def point_marks(self, deal: "Deal") -> Mapping[str, SheetMark]:
        """The marks that stand by players' points on the sheet."""
        return {}

    def rules_off(self, deal: "Deal") -> bool:
        """Whether a line is drawn across the sheet under a deal."""
        return False

    def across_the_line(self, deal: "Deal") -> AcrossTheLine | None:
        """Where a deal's points go, in a game whose sheet has them above and below a line."""
        return None

    def briefing(self, start: DealStart, terms: Terms) -> Iterable[str]:
        """What else the table should know before a deal, in sentences."""
        return ()

    def turning_points(self, played: Played) -> Iterable[TurningPoint]:
        """The moments at which a deal that is over turned, the most telling first."""
        return ()

    def progress(self, played: Played) -> dict[str, str]:
        """How each player stands in a deal, in a few words."""
        return {player: tricks_of(count) for player, count in played.by_side(played.taken).items()}


def tricks_of(count: int, wanted: int | None = None) -> str:
    """Tricks in words: "1 trick", "3 tricks", or "3 of 4"."""
    if wanted is not None:
        return f"{count} of {wanted}"
    return counted(count, "trick")
