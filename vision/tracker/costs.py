"""The one table of what things cost. `python -m datasets.fit` writes its figures into costs.toml.

A *cost* is minus the natural log of a chance: 0 for what always happens, about 6 for once in 400 times. Each part of
the table has rows for the circumstances, and columns for what may then be seen. Suit led plays no part in any of
them, since that would hide revokes.
"""

import math
import tomllib
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from operator import mul
from typing import NamedTuple

# What a landing may be.
LEAD, FOLLOW, TAKEN_BACK = PLAYS = "lead", "follow", "taken back"  # LEAD is the first card seen of a trick
# These leave the table's phase as it is.
INCIDENTS = "shuffled", "no card", "passing", "aside", "held", "again", "shown", "dropped"
SHUFFLED, NO_CARD, PASSING, ASIDE, HELD, AGAIN, SHOWN, DROPPED = INCIDENTS
SEEN_LATE = AGAIN, PASSING, ASIDE, SHOWN  # these are mostly of cards that have been played
COUNTED, PILED, CUT, TURNED = PRELIMINARIES = "counted", "piled", "cut", "turned"
LAID = "laid down"
UNEXPLAINED = "unexplained"


class Scale:
    """Sorts a measurement into named bins."""

    def __init__(self, *edges: float) -> None:
        self.edges = edges
        self.bins = (*(f"<{edge:g}" for edge in edges), f"{edges[-1]:g}+")

    def __call__(self, value: float) -> str:
        return self.bins[bisect_right(self.edges, value)]


BELIEF = Scale(0.6, 0.85, 0.95, 0.99)
STAY = Scale(0.25, 0.5, 1, 2, 5, 15, 45)
WAIT = Scale(0.06, 0.25, 0.5, 1, 2, 4, 8, 20)
HASTE = Scale(0.1, 0.3)
PAUSE = Scale(4, 25)
DISTANCE = Scale(0.3, 0.6, 1, 1.5, 2.2)
ANGLE = Scale(8, 16, 26, 40, 60, 90, 135)
TRUST = Scale(0.25, 0.4, 0.55, 0.7)
CLEARNESS = Scale(0.5, 0.8)
KINDS = "played lately", "played earlier", "just seen", "unplayed", "not in the pack", "of the trick shown"
HANDS = "under a hand", "one hand", "some hands", "all hands", "too many"
# How a landing stands in time to an earlier one, in the order of how late that one left.
BESIDE = (
    *("gone 6 s", "gone 2.5 s", "gone 1 s", "gone 0.4 s", "just gone", "covered"),
    *("went first", "went together", "outlasted it"),
)


class Part(NamedTuple):
    about: str
    columns: tuple[str, ...]


PARTS = {
    "next": Part("What a landing is, by the state of the table", (*PLAYS, *INCIDENTS, *PRELIMINARIES, LAID)),
    "run": Part("Whether an incident goes on with the next landing", ("goes on", "stops")),
    "ending": Part("Whether a deal goes on, by its state and whether there has been a pause", ("goes on", "new deal")),
    "laid": Part("How much is laid down in the end", HANDS),
    "order": Part(
        "Whose card comes, by the seconds between cards", ("in turn", "one passed over", "more passed over", "late")
    ),
    "middle": Part("Whether a trick is played where the others were", ("there", "elsewhere")),
    "holes": Part("Whether another card of a trick is unseen, once one is", ("another", "no more")),
    "leader": Part("Who leads", ("as due", "another")),
    "opening": Part("What is led first, where the rules name it", ("as due", "another")),
    "out": Part("Whether anyone sits out, where one may", ("nobody", "somebody")),
    "trump": Part("Whether trumps are the suit that was turned up", ("that suit", "another")),
    "hand": Part("Whose hand brings the next card that is no play", ("the same", "the next", "any")),
    "card": Part("Which card it is", KINDS),
    "misread": Part("What a card is, by the reader's belief", ("as read", "its colour's other suit", "another")),
    "rest": Part("Whether it came to rest", ("rested", "glimpsed")),
    "belief": Part("The reader's belief that it is a card", BELIEF.bins),
    "stay": Part("Seconds that it lay there", STAY.bins),
    "leaving": Part("How it went", ("to land again", "covered", "with others", "alone")),
    "mark": Part("Whether its rank is read faintly at this very mark at other times", ("no", "yes")),
    "wait": Part("Seconds since the landing before", WAIT.bins),
    "way": Part("Whether it came the same way as the landing before", ("the same", "another")),
    "beside": Part("What became of the cards put down before it", BESIDE),
    "distance": Part(
        "Card diagonals beyond the usual spread of the play; in a run, from the card before", DISTANCE.bins
    ),
    "approach": Part("Degrees between the arm that brought it and its seat's, by clearness and trust", ANGLE.bins),
    "side": Part("Degrees between the side it lies on and its seat's, by diagonals out and trust", ANGLE.bins),
}

Rows = Mapping[str, Mapping[str, Sequence[float]]]


class Costs:
    """What follows a comma in a row's name refines it. A row that was never met is read without its last refinement."""

    def __init__(self, parts: Rows) -> None:
        self._chances = {
            (part, row): tuple(math.exp(-cost) for cost in costs)
            for part, rows in parts.items()
            for row, costs in rows.items()
        }
        self._costs = {
            (part, row, column): cost
            for part, rows in parts.items()
            for row, costs in rows.items()
            for column, cost in zip(PARTS[part].columns, costs, strict=True)
        }

    def chances(self, part: str, row: str) -> tuple[float, ...]:
        while (part, row) not in self._chances and row:
            row = row.rpartition(", ")[0]
        return self._chances.get((part, row)) or (1 / len(PARTS[part].columns),) * len(PARTS[part].columns)

    def of(self, part: str, row: str, column: str) -> float:
        cost = self._costs.get((part, row, column))
        return -math.log(self.chances(part, row)[PARTS[part].columns.index(column)]) if cost is None else cost

    def mixed(self, part: str, row: str, weights: Sequence[float]) -> float:
        """The cost of something that each column would give with its own weight."""
        return -math.log(sum(map(mul, self.chances(part, row), weights)) + 1e-12)


@cache
def fitted() -> Costs:
    return Costs(tomllib.loads(files(__package__).joinpath("costs.toml").read_text("utf-8")))
