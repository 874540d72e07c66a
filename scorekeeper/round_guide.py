"""How a game that is scored by the round declares its fields, words and checks, so that the screens need know none."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, Literal, Protocol, TypeVar

from scorekeeper.rounds import RoundLedger

Answers = Mapping[str, str]  # what was chosen or ticked, by each field's key. One that was left open is absent
RoundGame = TypeVar("RoundGame", bound=RoundLedger[Any, Any])


class ScoredRound(Protocol):
    @property
    def id(self) -> int: ...

    @property
    def number(self) -> int: ...

    @property
    def points(self) -> Mapping[str, int]: ...


@dataclass(frozen=True)
class RoundField:
    """One input. The key of a "points" field is its player."""

    key: str
    kind: Literal["points", "choice", "tick"]
    label: str
    value: str | bool = ""  # a choice that is empty is left open
    row: str = ""  # fields with the same row stand on one line, under this heading
    hint: str = ""
    choices: tuple[str, ...] = ()
    required: bool = False  # a choice that cannot be left open
    fractions: bool = False  # points that need not be whole


@dataclass(frozen=True)
class RoundDraft:
    """What a round's form starts with."""

    players: Sequence[str]
    points: Mapping[str, object]
    laid: Mapping[str, int]  # what the camera has seen each player lay down, for the next round
    correcting: ScoredRound | None = None
    is_next: bool = True  # and not an earlier or a forgotten round


@dataclass(frozen=True)
class TypedRound:
    """A round as its form was sent."""

    points: dict[str, int]  # of everyone in it
    answers: Answers
    correcting: ScoredRound | None = None
    before: int | None = None  # for a round that was forgotten, the id of the one that it came before
    out: tuple[str, ...] = ()  # who sat it out


@dataclass(frozen=True)
class RoundAnswer:
    """A way to answer a query: the round is sent again, with these changes."""

    label: str
    answers: Answers = field(default_factory=dict)
    points: Mapping[str, int] = field(default_factory=dict)
    likeliest: bool = False


@dataclass(frozen=True)
class RoundQuery:
    text: str
    answers: Sequence[RoundAnswer]


@dataclass(frozen=True)
class Arrangement:
    """Something that the table may set between rounds. With no `verb`, a tap on its one field's choice sets it."""

    name: str
    label: str  # in the menu
    title: str
    fields: tuple[RoundField, ...]
    standing: str  # how it stands now, in a sentence
    apply: Callable[[Answers], None]
    verb: str = ""
    allowed: bool = True


@dataclass(frozen=True)
class RoundGuide(ABC, Generic[RoundGame]):
    """What the screens draw on for one game. It overrides only what differs."""

    game: RoundGame

    noun: ClassVar[str] = "round"
    may_sit_out: ClassVar[bool] = False  # a dash in place of a player's points says that they did

    # Words

    @abstractmethod
    def status(self) -> str:
        """What happens next."""

    @abstractmethod
    def advice(self) -> str:
        """What the table should know before a round."""

    @abstractmethod
    def progress(self) -> dict[str, str]:
        """How each player stands, in a few words."""

    def notes(self) -> list[str]:
        """What looks wrong in the latest round."""
        return []

    def describe(self, scored: ScoredRound) -> str:
        """What a round holds beside its points, in a sentence."""
        return ""

    # A round's form

    def next_players(self) -> Sequence[str]:
        """Who is in the next round."""
        return self.game.players

    def fields(self, draft: RoundDraft) -> list[RoundField]:
        return [RoundField(player, "points", player, str(draft.points.get(player, ""))) for player in draft.players]

    def about(self) -> str:
        """What to type for the next round, where that is not simply its points."""
        return ""

    def one_tap(self) -> RoundQuery | None:
        """A question whose answer is the whole of the next round, to be asked in place of its form."""
        return None

    def needs_points(self, answers: Answers) -> bool:
        """Whether a round with these answers is refused when no points are typed."""
        return True

    @abstractmethod
    def score(self, typed: TypedRound) -> RoundQuery | None:
        """Enter a round in the game, or else return what must be asked first."""

    # Between rounds

    def arrangements(self) -> list[Arrangement]:
        return []

    def joining_fields(self) -> list[RoundField]:
        """What a newcomer is asked for, beside a name and a total."""
        return []

    def join(self, player: str, total: int | None, answers: Answers) -> None:
        self.game.join(player, total)
