"""The ways in which a file can be understood, where only a person can say which is meant."""

from collections.abc import Collection
from dataclasses import dataclass

from scorekeeper.errors import InputError

# Each reading's name, as `--reading` takes it, and what it says of the file.
READINGS = {
    "points": "Each row holds one round's points",
    "running": "Each row holds the totals so far",
    "across": "The players are named along the top",
    "down": "The players are named down the side",
    "sums": "That row only adds up the others",
    "no-sums": "That row is a round like the others",
    "numbered": "That column numbers the rounds",
    "not-numbered": "That column is a player's",
    "game-per-date": "Each date is a game of its own",
    "one-game": "It is all one game",
    "day-first": "The day comes before the month",
    "month-first": "The month comes before the day",
    "thousands": "The mark parts thousands",
    "decimals": "The mark begins a fraction",
    "as-written": "The points stand as they are written",
    "highest": "The game is over, and the highest total wins",
    "lowest": "The game is over, and the lowest total wins",
    "unfinished": "The game is still in play",
}
ENDINGS = ("highest", "lowest", "unfinished")  # of which only one can hold


@dataclass(frozen=True)
class Ambiguity:
    text: str
    readings: tuple[str, ...]  # keys of `READINGS`


class AmbiguousError(InputError):
    """A file can be read in more than one way. Read it again with one of the question's readings."""

    def __init__(self, question: Ambiguity) -> None:
        choices = ", or ".join(f"--reading {name} ({READINGS[name].lower()})" for name in question.readings)
        give = "give" if len(question.readings) > 1 else "or give"
        super().__init__(f"{question.text}; {give} {choices}")
        self.question = question


def answer(chosen: Collection[str], text: str, *readings: str) -> str:
    """Whichever of these readings was chosen. If none was, the question is raised."""
    given = [name for name in readings if name in chosen]
    if len(given) != 1:
        raise AmbiguousError(Ambiguity(text, readings))
    return given[0]


def placed(error: InputError, place: str) -> InputError:
    """The same complaint or question, beginning with the file, sheet or row that it is about."""
    if isinstance(error, AmbiguousError):
        return AmbiguousError(Ambiguity(f"{place}: {error.question.text}", error.question.readings))
    return InputError(f"{place}: {error}")
