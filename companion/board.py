"""The board, on which a deal is gone through after the hand: all that a client draws of it, frozen and worded.

It is `ReviewScreen.board`, for a deal from the camera, photographs, a file, history or a kept review alike. Beside it,
`ReviewScreen.replay` has undo and redo, the alert, the questions, the calls and the game's other deals.

A *step* is a count of cards played: 0 is before the first lead, and 52 after the last card of a deal of Hearts. Each
client keeps its own step, and moves it without a command. At step n it draws:

- `steps[n].text`, and the picture of `tricks[steps[n].trick - 1]`;
- on the table, the cards of that trick whose `step` is n or less;
- in each hand, the cards that `OpenHand.at(n)` gives;
- the moments whose `step` is n, with their `better` cards picked out in the hand of `steps[n].player`;
- a cursor on `graph.tricks[n]`.

A `picture` is an id for `Companion.picture`, and `Companion.film` may have two seconds of replay for it too.
To share a review as one web page, the laptop sends `SaveReviewPage`, and a server asks `Companion.review_page`.
"""

from dataclasses import dataclass
from typing import Literal

from companion.actions import Action
from companion.command import Command
from scorekeeper import Card
from scorekeeper.analysis.verdict import Finding, Verdict


@dataclass(frozen=True)
class SideScore:
    """What one player, or one pair of partners, has from the deal."""

    name: str  # "Ann", or "Ann and Cat"
    points: str  # "?" while they cannot be worked out


@dataclass(frozen=True)
class HeldCard:
    card: Card
    step: int | None  # at which it leaves the hand; None if it never does
    doubted: bool = False


@dataclass(frozen=True)
class OpenHand:
    """One player's cards as play began: spades, hearts, diamonds and clubs, each from the highest down."""

    player: str
    cards: tuple[HeldCard, ...]
    note: str = ""  # "3 cards unknown", "sits out"

    def at(self, step: int) -> tuple[HeldCard, ...]:
        """Return the cards that are still held at a step."""
        return tuple(held for held in self.cards if held.step is None or held.step > step)


@dataclass(frozen=True)
class PlayedCard:
    player: str
    card: Card | None  # None where nobody knows it
    step: int  # at which it lands
    took: bool = False  # it took the trick
    doubted: bool = False
    command: Command | None = None  # what a tap sends; the reply is a form that corrects it


@dataclass(frozen=True)
class BoardTrick:
    number: int
    cards: tuple[PlayedCard, ...]  # from the lead, clockwise
    story: str  # "Trick 2: Cat led, and Ann took it."
    running: str = ""  # "So far: Ann 0, Ben 13, …"
    picture: str | None = None


@dataclass(frozen=True)
class BoardStep:
    trick: int  # the number of the trick that lies on the table
    player: str | None  # who has just played; None at step 0
    text: str  # "Trick 2: Ben plays 4♥."
    what_if: Action | None = None  # tries another card in place of the one just played, or at step 0, of the lead


@dataclass(frozen=True)
class Moment:
    """A moment worth a look. Only a revoke is red; the other kinds are neither red nor amber."""

    step: int
    kind: Literal["revoke", "cost", "turning point"]
    text: str
    better: tuple[Card, ...] = ()  # that should have been played, or that would have lost no trick


@dataclass(frozen=True)
class Graph:
    """The tricks that one side ends with if everyone plays their best, at each step. The other side has the rest."""

    side: str  # "Ann and Cat"
    other_side: str
    tricks: tuple[int, ...]  # one for each step
    most: int  # the top of the scale
    summary: str  # "With all hands open, Ann and Cat could take 9 tricks. They took 8."


@dataclass(frozen=True)
class MakeableRow:
    declarer: str  # "Ann", or "Ann and Cat" where both make the same
    tricks: tuple[int, ...]  # one for each trump


@dataclass(frozen=True)
class MakeableTable:
    """For a whole deal of Bridge, the tricks that each player could make as declarer."""

    title: str
    trumps: tuple[str, ...]  # "NT", "♠", …
    rows: tuple[MakeableRow, ...]


@dataclass(frozen=True)
class Choice:
    """A card that may be played next in a what-if."""

    card: Card
    command: Command
    tricks: int | None = None  # that its side then ends with at best play, once the solver has said
    best: bool = False


@dataclass(frozen=True)
class WhatIf:
    """Another line of play. It changes no record. All screens share it, so each should offer it, and not force it."""

    left_at: int  # the last step that it shares with the record
    step: int  # at which it stands
    text: str  # "Ben to play.", or how the deal would have ended
    hands: tuple[OpenHand, ...]  # draw each `at(step)`
    tricks: tuple[BoardTrick, ...]  # from the first; the last lies on the table. Their cards have no command
    turn: str | None  # None once it is played out
    choices: tuple[Choice, ...]  # in the hand of `turn`
    actions: tuple[Action, ...]  # named "back" and "record"


@dataclass(frozen=True)
class DealBoard:
    """One deal. Show the verdict first, then the points, and how sure they are."""

    id: str  # a client goes back to `start` when this changes
    title: str  # "Deal 3"
    verdict: Verdict  # `sentence` and `reason`; `finding` is "revoke" (red), "cannot tell" (amber) or "no revoke"
    highlight: str  # for the heading, after the verdict: "Ben took the queen in trick 7"
    scores: tuple[SideScore, ...]
    sure: bool  # of the points
    how_sure: str  # "Sure: all 52 seen."
    players: tuple[str, ...]  # clockwise
    trumps: str  # "♠ Spades are trumps"
    tricks: tuple[BoardTrick, ...] = ()
    steps: tuple[BoardStep, ...] = ()  # empty where there are no tricks
    start: int = 0  # the step to open on: that of the first revoke, if there is one
    hands: tuple[OpenHand, ...] = ()  # one for each player; none while the deal is in play
    moments: tuple[Moment, ...] = ()  # in order of their steps
    graph: Graph | None = None
    solving: bool = False  # a graph is on its way, so keep its place
    notes: tuple[str, ...] = ()  # under the graph: what the solver assumes, or why there is no graph or no hands
    what_if: WhatIf | None = None
    photographs: tuple[str, ...] = ()  # pictures to show where there are no tricks, such as those of piles
    makeable: MakeableTable | None = None


@dataclass(frozen=True)
class DisputedCard:
    card: Card
    note: str = ""  # "led", or its player's name, once that has been said
    doubted: bool = False
    command: Command | None = None  # what a tap sends; the reply is a form that corrects it


@dataclass(frozen=True)
class DisputedTrick:
    caption: str  # "The earlier trick"
    picture: str
    cards: tuple[DisputedCard, ...]
    actions: tuple[Action, ...] = ()


@dataclass(frozen=True)
class DisputeStep:
    text: str  # "Photograph the two tricks"
    done: bool


@dataclass(frozen=True)
class DisputeBoard:
    """One dispute, which takes the board's place. It is `ReviewScreen.dispute`.

    Photographs are added as to any review. Until there are two, `ReviewScreen.message` says what to do next. Then
    `ReviewScreen.question` asks each thing in turn.
    """

    steps: tuple[DisputeStep, ...]  # the first that is not done is the present one
    tricks: tuple[DisputedTrick, ...] = ()  # both, once there are two photographs
    verdict: Verdict | None = None
    actions: tuple[Action, ...] = ()  # named "back"


@dataclass(frozen=True)
class KeptReviewRow:
    """One line of `State.kept_reviews`. Opened, it is shown as a played deal is."""

    id: str
    title: str  # "Hearts: Ann, Ben, Cat and Dan"
    when: str  # "31 December 2026, 13:04"
    verdict: str
    finding: Finding
    actions: tuple[Action, ...]  # named "open" and "delete"
