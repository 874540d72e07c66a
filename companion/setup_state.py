"""What a screen draws before a game: the home screen and the set-up. The window and the phones share both.

Draw `State.setup` if there is one, else `State.table`, else `State.home`. An action whose command is for the laptop
alone reaches a phone with no command, and a phone leaves it out. The commands are in `commands/setup.py`.
"""

from dataclasses import dataclass
from typing import Literal

from companion.actions import Action, Form


@dataclass(frozen=True)
class EarlierGame:
    id: int  # in the store
    title: str  # "Spades"
    when: str  # "3 May 2026, 19:40"
    scores: str  # "Ann & Cat 248, Ben & Dan 120"
    outcome: str  # "Ann and Cat won", "Unfinished", or why it cannot be opened
    open: Action  # "Resume", or "See the sheet"


@dataclass(frozen=True)
class HomeScreen:
    """The ways into a game. It is there during a game too, for a list of earlier games."""

    title: str = "What are you playing?"
    actions: tuple[Action, ...] = ()  # "resume" and "again", where they can be; the hint is each one's second line
    games: tuple[Action, ...] = ()  # one for each game, which opens its set-up; the hint says for how many
    earlier: tuple[EarlierGame, ...] = ()  # the newest first, without the one on the table
    standings: Action | None = None  # its reply is a `StandingsForm`


@dataclass(frozen=True)
class SetupStep:
    """One part of the set-up. A phone shows them in turn, and the window side by side. Each screen keeps its place."""

    name: Literal["game", "players", "rules", "camera"]
    title: str  # "Who is playing?"
    summary: str  # what is chosen, for when it is folded: "Ann, Ben, Cat and Dan"
    problem: str = ""  # why the game cannot start yet


@dataclass(frozen=True)
class SetupSeat:
    name: str
    note: str  # "with Cat", where there are partners
    x: float  # its place round a drawn table, from 0 to 1
    y: float
    actions: tuple[Action, ...]  # "earlier", "later" and "remove". For a drag, send `SetPlayers`


@dataclass(frozen=True)
class SetupPlayers:
    about: str  # "4 players, clockwise. Partners sit opposite."
    seats: tuple[SetupSeat, ...]
    known: tuple[Action, ...]  # those who have played here; a tap seats one
    add: Form  # one text field, to be drawn in place. Several names may be typed, with commas


@dataclass(frozen=True)
class SetupRule:
    """One house rule. Show its sentence; a tap sends `change`, whose reply is the form with its choices."""

    name: str
    label: str
    sentence: str  # as it stands
    unusual: bool  # it differs from the standard rules
    change: Action


@dataclass(frozen=True)
class SetupRules:
    presets: tuple[Action, ...]  # the table's own first; the one that stands is checked; the hint says how it differs
    rules: tuple[SetupRule, ...]
    save: Action  # under a name of the table's own. For the laptop alone


@dataclass(frozen=True)
class CameraCheck:
    """One thing that the camera needs."""

    label: str  # "Picture", "Light", "Distance", "Playing area", "Cards"
    passed: bool | None  # None until it can be told
    advice: str = ""  # what to do, where it has not passed


@dataclass(frozen=True)
class SetupCamera:
    """The window draws `Companion.preview`, which is the whole picture meanwhile, with `area` marked on it."""

    choices: tuple[Action, ...]  # "none", "phone", and each "camera" of the computer; the one in use is checked
    kind: Literal["none", "phone", "camera"]  # with "phone", the window shows the QR code until a picture comes
    next_step: str  # the one sentence that says what to do now, or that all is well
    ready: bool = False  # a card has been read, and every check has passed
    checks: tuple[CameraCheck, ...] = ()
    area: tuple[float, ...] = (0, 0, 1, 1)  # left, top, right and bottom, as shares of the picture
    mirrored: bool = False
    actions: tuple[Action, ...] = ()  # such as "Learn this deck…"


@dataclass(frozen=True)
class SetupScreen:
    """A new game. When only the camera is being changed, in mid-game, it has that step alone."""

    title: str
    steps: tuple[SetupStep, ...]
    camera: SetupCamera
    start: Action  # it has no command until the game can start, and its hint says why
    cancel: Action
    games: tuple[Action, ...] = ()  # with the chosen one checked
    players: SetupPlayers | None = None
    rules: SetupRules | None = None
