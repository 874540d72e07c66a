"""All that a client draws, frozen and already worded. A part that has not changed compares equal.

A `picture` is an id for `Companion.picture`, and is None where there is no picture.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from companion.actions import Action, Form, Group
from companion.board import DealBoard, DisputeBoard, KeptReviewRow
from companion.command import Command
from companion.feed import SourceSettings
from companion.setup_state import HomeScreen, SetupScreen
from companion.sheet_state import SheetGrid
from scorekeeper import Card
from scorekeeper.storage import StoredGame

Asking = Literal["", "alert", "question", "calling", "counter", "pad"]  # a field of `Table`, or none


@dataclass(frozen=True)
class Tile:
    """One side's total, as the scoreboard shows it. A player who has no partner is a side."""

    name: str  # "Ann & Cat"
    total: int
    note: str = ""  # "+3 this deal", "2 of 4 tricks", "Phase 6"
    marked: bool = False  # a winner
    sure: bool = True
    players: tuple[str, ...] = ()
    due: bool = False  # one of them is to play


@dataclass(frozen=True)
class SeatPlace:
    """Where a player's name is drawn on the camera's picture."""

    player: str
    side: int  # the place of their tile in `Table.sides`, for its colour
    x: float  # of the name's middle, as a share of the picture's width; keep the whole name inside the picture
    y: float  # and of its height, from the top
    learnt: bool = False  # from the play. Until then the names stand evenly, clockwise from the bottom; draw them faint
    due: bool = False  # is to play
    note: str = ""  # "deals", "bid 3, took 1", "sits out"


@dataclass(frozen=True)
class TrickSlot:
    """One player's place in one trick."""

    player: str
    card: Card | None = None  # None while it is unplayed, unknown or hidden
    played: bool = False
    hidden: bool = False  # face down, in an earlier trick
    marked: bool = False  # took the trick, or is to play
    doubted: bool = False
    due: bool = False  # is to play
    note: str = ""  # "no ♣ ♦", once that has been asked for
    command: Command | None = None


@dataclass(frozen=True)
class StripTrick:
    """One small square in the strip of a deal's tricks. It shows no card."""

    number: int
    in_words: str  # its accessible name: "Trick 3, taken by Ben"
    taker: str = ""  # empty until it is taken
    side: int | None = None  # the taker's place in `Table.sides`, for its colour
    current: bool = False
    doubted: bool = False  # amber, with a question mark
    command: Command | None = None  # its reply lists the trick's cards to correct, face down if the trick is


@dataclass(frozen=True)
class Tricks:
    """The deal on the table. Each trick has a slot for each seat."""

    lying: tuple[TrickSlot, ...]
    grid: tuple[tuple[TrickSlot, ...], ...]  # every trick of the deal, played or not
    keypad: Form  # plays a card by hand
    caption: str = ""  # "Hearts are trumps"
    by_hand: bool = False  # show the keypad
    strip: tuple[StripTrick, ...] = ()  # every trick of the deal, played or not


@dataclass(frozen=True)
class Question:
    """A question or a finding. It waits at the side, and never holds up play."""

    id: str
    text: str
    actions: tuple[Action, ...]  # the likeliest first
    picture: str | None = None
    finding: bool = False  # only for information
    later: Action | None = None  # on `Table.question`: it moves this to `Table.waiting`


@dataclass(frozen=True)
class Exhibit:
    """A card that an alert rests on."""

    caption: str
    card: Card | None
    picture: str | None  # `Companion.film` may have two seconds of replay for it too
    actions: tuple[Action, ...]


@dataclass(frozen=True)
class Alert:
    """A suspected revoke. It is red, and never hides the trick.

    Each action's label says what it does to the score, "Uphold: Ben 26, others 0", and its hint says what it means.
    Show both. Their names are "uphold", "waive", "dismiss" and "later"; and "take-back" while that can be done.
    """

    id: str
    headline: str
    reason: str
    exhibits: tuple[Exhibit, ...]
    actions: tuple[Action, ...]


@dataclass(frozen=True)
class Call:
    """A bid, trump or the like, at one tap. The action that stands is checked."""

    label: str
    player: str | None  # whose it is; None for the table's
    actions: tuple[Action, ...]
    made: str = ""  # in words, once it has been
    chip: str = ""  # its short label in the row of calls: "Ann", "Trumps"
    rows: tuple[Group, ...] = ()  # the keys. Two calls in one have a labelled row for each player; others wrap
    switch: str = ""  # the label of a tick above the keys, "Alone", which the screen keeps. It starts unticked
    switched_rows: tuple[Group, ...] = ()  # in the same places as `rows`, while that is ticked


@dataclass(frozen=True)
class CallRound:
    """A deal's calls, in the order in which they are spoken: a row of chips, and under it the keys of one call.

    Those are the keys of `current`, or of a chip that was tapped to put it right, until one of its keys is pressed.
    Every bidder has the same keys in the same places; one that is barred has no command, and its hint says why.
    """

    calls: tuple[Call, ...]
    current: int | None  # the next to be made. With None, draw only the chips
    about: str = ""  # "9 of 13 tricks are bid"


@dataclass(frozen=True)
class Counter:
    """Cards that are shown to the camera, photographed (`CountPhoto`) or keyed in, and added up."""

    title: str
    read: str
    verdict: str = ""
    keys: tuple[Group, ...] = ()
    actions: tuple[Action, ...] = ()
    urgent: bool = False  # play waits for it: show it in front, with the camera's picture


@dataclass(frozen=True, kw_only=True)
class Table:
    """The game being played.

    Exactly one thing asks at a time, and `asking` names the field that holds it. While one does, its own main action
    is the large button, and `main` is None.
    """

    # Which game it is
    id: int  # a command names its game by this
    stored: int | None  # its id in the store
    kind: str  # "hearts", "phase10"
    title: str
    players: tuple[str, ...]  # those who are seated, clockwise

    # The score
    sides: tuple[Tile, ...]
    grid: SheetGrid  # the score sheet
    series: Mapping[str, tuple[int, ...]]  # for the chart: by its name, each side's total at first and after each row
    scored: int = 0  # how many deals or rounds have their points
    winners: tuple[str, ...] = ()  # empty until the game is over

    # What is said
    status: str = ""  # the one line that says what happens next
    context: str = ""  # smaller, after the status: "♠ trumps · trick 4"
    advice: str = ""  # before a deal: how many cards, which are removed, who owes whom
    notes: tuple[str, ...] = ()  # why it is not sure, or is not being stored; to be shown by the status
    clock: str = ""  # the time that is left, in a game that has a limit
    headline: str = ""  # for a scoreboard: the alert's, or else the status
    camera_line: str = ""  # for the page of a phone that is the camera: the status, or what asks and where to answer

    # The play
    tricks: Tricks | None = None  # in a game of tricks
    seats: tuple[SeatPlace, ...] = ()  # clockwise, as `players` and `Tricks.lying` are
    watched: bool = False  # a camera is in use, so show its picture. Otherwise draw the table, which is no fault
    paused: bool = False
    between: bool = False  # no deal is under way, so the sheet takes the middle

    # What asks, and what waits its turn
    asking: Asking = ""
    alert: Alert | None = None
    question: Question | None = None
    calling: CallRound | None = None  # its chips stay in view even while something else asks
    counter: Counter | None = None
    pad: Form | None = None  # the next round of a game that has no tricks. Redraw only the fields that have changed
    waiting: tuple[Question, ...] = ()  # all other questions and findings, behind one small button
    waiting_label: str = ""  # of that button: "2 more questions"

    # What may be pressed
    undo: Action  # its label says what it will take back
    redo: Action
    main: Action | None = None  # the one large button
    beside: tuple[Action, ...] = ()  # at most two small ones, by Undo
    menu: tuple[Group, ...] = ()  # all else that may be done


@dataclass(frozen=True)
class Replay:
    """What goes with a deal on the board: undo and redo, all that asks about it, and the game's other deals."""

    id: int  # of its game, as `Table.id`
    undo: Action
    redo: Action
    alert: Alert | None = None
    questions: tuple[Question, ...] = ()
    calling: CallRound | None = None
    deals: tuple[Action, ...] = ()  # of a whole game, with this one checked


@dataclass(frozen=True)
class Photo:
    """One photograph in the list of a review."""

    id: int
    name: str
    picture: str | None  # with its cards marked, and the names drawn once they are known
    actions: tuple[Action, ...] = ()
    whose: str = ""  # of a pile: "Ann's pile", with a question mark while that is a guess
    owners: tuple[Action, ...] = ()  # of a pile: one for each player, with its owner checked


@dataclass(frozen=True)
class Photos:
    """The photographs of a review, and how they are to be taken."""

    layout: str
    about: str  # that layout
    kind: str
    players: tuple[str, ...]
    options: Mapping[str, str]
    first: str | None
    photos: tuple[Photo, ...] = ()  # in the order that was settled
    unread: int = 0
    actions: tuple[Action, ...] = ()


@dataclass(frozen=True)
class ReviewScreen:
    """A deal from photographs, or one that was played."""

    id: int
    photos: Photos | None  # None for a deal that was played
    replay: Replay | None = None
    message: str = ""  # to be shown first
    actions: tuple[Action, ...] = ()
    question: Question | None = None  # of seats, owners or order. It comes before all else; show its picture large
    board: DealBoard | None = None  # wherever there is a replay
    dispute: DisputeBoard | None = None  # in place of both, for a dispute of two photographs
    kept: bool = False  # it is among `State.kept_reviews`, so closing Trickwatch does not lose it


@dataclass(frozen=True)
class Camera:
    """What is said of the camera in use."""

    name: str  # with no address in it
    warning: str = ""
    ready: str = ""  # the check passed
    blank: str = ""  # what to say while there is no picture
    actions: tuple[Action, ...] = ()  # to show by the warning, such as "Learn this deck…"


@dataclass(frozen=True)
class Cue:
    """Something to sound or say, once. Ids rise: act on those above the last that was seen."""

    id: int
    sound: Literal["card", "alert", "warning", ""] = ""
    speech: str = ""
    notice: str = ""  # to show for a few seconds
    way_back: Action | None = None  # to offer beside the notice


@dataclass(frozen=True)
class Unsaved:
    """A game that the store has not taken, which is lost if Trickwatch closes now."""

    table: int  # for `Export`
    players: tuple[str, ...]
    why: str


@dataclass(frozen=True)
class Laptop:
    """For the laptop alone. It is not in the JSON."""

    unfinished: StoredGame | None = None  # the newest game, if it can be resumed
    players: tuple[str, ...] = ()  # of earlier games, the latest first
    games: tuple[StoredGame, ...] | None = None
    cameras: Mapping[str, str] = field(default_factory=dict)  # each source with its name, the best first
    camera: SourceSettings | None = None  # in use
    trouble: Question | None = None  # with the store, such as the offer of a backup
    unsaved: tuple[Unsaved, ...] = ()


@dataclass(frozen=True)
class State:
    serial: int = 0
    table: Table | None = None
    review: ReviewScreen | None = None  # of photographs, or else of a played deal that is being looked through
    camera: Camera | None = None
    cues: tuple[Cue, ...] = ()  # the latest few
    laptop: Laptop = field(default_factory=Laptop)
    home: HomeScreen = field(default_factory=HomeScreen)
    setup: SetupScreen | None = None
    played: ReviewScreen | None = None  # such a played deal, while `review` is of photographs
    kept_reviews: tuple[KeptReviewRow, ...] = ()  # the newest first
