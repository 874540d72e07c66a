"""What the ledger of a trick-taking game holds: what happened, with no judgement of it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from scorekeeper.cards import Card, Suit
from scorekeeper.edits import EDITS, Ending
from scorekeeper.options import HouseRules
from scorekeeper.players import Player

Source = Literal["click", "file", "camera", "photo"]
Basis = tuple[tuple[int, Card | None, Player], ...]  # plays' ids, each with its card and player


@dataclass(frozen=True, slots=True)
class Play:
    """One card put on the table, whether it was seen, photographed, clicked or typed."""

    card: Card | None = None
    player: Player | None = None  # None leaves the seat to the order of play
    id: int = 0  # 0 until the game gives it one
    time: float = 0.0  # seconds on the game's clock
    source: Source = "click"
    candidates: tuple[Card, ...] = ()  # what else it might be, likeliest first
    doubted: bool = False  # a doubted card scores, but proves nothing
    asked: bool = False  # the points hang on the doubt, so a person should look
    confirmed: bool = False  # by a person, so that nothing automatic may change it
    withdrawn: bool = False
    gathered: bool = False  # the trick ended here, even if cards are missing from it
    landing: int = 0  # the id of the landing behind a camera's play


@dataclass(frozen=True)
class Pin:
    """A person's constraint on one landing, as it is stored. It binds the tracker on that point, and on no other."""

    kind: Literal["card", "seat", "no play", "taken back", "stood", "gathered"]
    landing: int
    card: Card | None = None
    player: Player | None = None


@dataclass(frozen=True)
class Watch:
    """What a camera, or the review of photographs, says of a deal apart from its plays."""

    since: float = 0.0  # the stretch of landings behind the deal
    until: float | None = None
    doubts: tuple[str, ...] = ()  # why it is not sure, in sentences
    notes: tuple[str, ...] = ()
    strays: tuple[str, ...] = ()  # those of the notes that are of cards seen before `since`
    landed: bool = False  # its plays are derived from that stretch, as those of photographs are not
    ended: bool = False  # by a person, so what lands after `until` is no part of it
    laid: tuple[Card, ...] = ()  # cards that were plainly seen in the hands that were laid down
    improbable: bool = False  # what the camera followed is probably no deal
    open_hand: Player | None = None  # whose known hand it was that the camera read


@dataclass(frozen=True)
class Ruling:
    kind: str
    plays: tuple[int, ...]
    verdict: str
    basis: Basis


@dataclass(frozen=True)
class MadeCall:
    """One of a game's own calls, as the table made it. Only its `CallKind` knows what it means."""

    name: str
    player: Player | None = None  # who made it, or whom it names
    words: tuple[str, ...] = ()


@dataclass(frozen=True)
class DealDetails:
    """All that is said of a deal apart from its plays."""

    dealer: Player | None = None
    first: Player | None = None
    claimed: bool = False
    claimer: Player | None = None
    claimed_tricks: int | None = None  # how many of the rest the claimer's side takes, where that is not all
    guessed: bool = False  # the claimer is only the likeliest
    void: bool = False
    kitty: tuple[Card, ...] = ()
    entered: tuple[int, ...] | None = None  # points by seat
    time: float = 0.0
    rulings: tuple[Ruling, ...] = ()
    # Once the deal is scored: the plays that were then under suspicion. Any other revoke is late.
    raised: tuple[int, ...] | None = None
    pins: tuple[Pin, ...] = ()
    watch: Watch | None = None
    caveats: tuple[str, ...] = ()  # why it is not sure, from photographs or a file, until it is scored anew
    checked: bool = False  # a person has looked at what was not sure, and lets it stand
    written: tuple[tuple[Player, int], ...] = ()  # points put on the sheet in place of those worked out
    remark: str = ""
    calls: tuple[MadeCall, ...] = ()  # the game's own, in order of their names
    trump: Suit | None = None
    no_trump: bool = False
    turned: Card | None = None  # the card turned up for trumps
    absent: Player | None = None  # who was seen to sit out
    passed: bool = False  # void because nobody called, so the deal moves on
    cards: int | None = None  # in a hand, where that is not the schedule's
    taken: tuple[int, ...] | None = None  # tricks by seat
    accepted: bool = False  # the table has said that it was a deal, however little of it was seen
    hands: tuple[tuple[Player, tuple[Card, ...]], ...] = ()  # cards that players are known to have been dealt
    unplayed: bool = False  # it has a row on the sheet, though nothing may be known of its play
    chance: float | None = None  # that its points are right, as a search of landings or photographs weighed it

    def call(self, name: str) -> MadeCall | None:
        return next((made for made in self.calls if made.name == name), None)

    def with_call(self, name: str, made: Iterable[MadeCall]) -> "DealDetails":
        """These details with `made` in place of all the calls of that name."""
        others = [each for each in self.calls if each.name != name]
        return replace(self, calls=tuple(sorted([*others, *made], key=lambda each: each.name)))

    @property
    def bids(self) -> dict[str, int]:
        """The tricks that each player has bid."""
        return {made.player: int(made.words[0]) for made in self.calls if made.name == "bids" and made.player}


CALLS = ("calls", "trump", "no_trump", "turned", "absent", "cards", "hands")  # what is settled before the play
# As a score is typed.
RESCORED = {"void": False, "passed": False, "written": (), "caveats": (), "checked": False, "chance": None}


@dataclass(frozen=True)
class DealRecord:
    id: int
    plays: tuple[Play, ...] = ()
    details: DealDetails = DealDetails()
    kept: tuple[int, ...] | None = None  # the points as scored, which no later release reworks


@dataclass(frozen=True)
class Seating:
    id: int
    players: tuple[Player, ...]
    scores: tuple[tuple[Player, int], ...] = ()
    heirs: tuple[tuple[Player, Player], ...] = ()  # who takes over whose total


@dataclass(frozen=True)
class RuleChange:
    id: int
    rules: HouseRules


@dataclass(frozen=True)
class Splice:
    """Takes plays out of a deal, and puts others after the play `after`, or first."""

    deal: int
    after: int | None = None
    remove: tuple[int, ...] = ()
    plays: tuple[Play, ...] = ()


@dataclass(frozen=True)
class Mark:
    deal: int
    details: DealDetails


@dataclass(frozen=True)
class Keep:
    deal: int
    points: tuple[int, ...]


Entry = DealRecord | Seating | RuleChange | Ending
EVENTS = (DealRecord, Seating, RuleChange, Ending, Splice, Mark, Keep, *EDITS)
