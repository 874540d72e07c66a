"""The learned decks: which one is in use, the lesson that teaches a new one, and readers that know it."""

import itertools
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from companion.doctor import check_reader
from scorekeeper import InputError, StorageError, TrickwatchError
from scorekeeper.players import check_name, match
from scorekeeper.text import write_text
from vision.reader import Reader
from vision.reader.decks import DeckFolder, Spread
from vision.reader.learning import Example
from vision.reader.marking import jpeg

STANDARD = "standard"
_ids = itertools.count(1)


class Readers:
    """One thread's readers, each made when it is first wanted. The standard one keeps up with the deck in use."""

    def __init__(self, decks: "Decks") -> None:
        self._decks = decks
        self._made: dict[str, Reader] = {}
        self._taught: Sequence[Example] = ()

    def __call__(self, deck: str = STANDARD) -> Reader:
        if not self._made:
            self._made[STANDARD] = check_reader(Reader())
        if deck not in self._made:
            self._made[deck] = Reader(deck=deck)
        examples = self._decks.examples  # read once, since the companion's thread may replace it
        if deck == STANDARD and examples is not self._taught:
            self._made[deck].learn(examples)
            self._taught = examples
        return self._made[deck]


class Decks:
    """The learned decks, and the one in use. An empty name stands for an ordinary deck.

    Only the companion's thread may call it. Other threads may read `examples`, which is replaced and never changed.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = DeckFolder(folder)
        self._choice = folder / "in-use.txt"
        self.name = ""
        self.examples: Sequence[Example] = ()
        self.spreads: list[Spread] = []  # the suits that a lesson has been shown so far
        self._picture_id, self._picture = "", b""  # of the spread that is to be confirmed

    def recall(self) -> str:
        """Take up the deck that was last in use. Returns why that failed, or an empty text."""
        name = ""
        with suppress(OSError, ValueError):
            name = self._choice.read_text("utf-8").strip()
        try:
            self.examples = self._examples_of(name)
        except TrickwatchError as error:
            return str(error)
        self.name = name
        return ""

    def picture(self, id: str) -> bytes | None:
        return self._picture if id == self._picture_id else None

    def keep_picture(self, spread: Spread) -> str:
        """Hold the picture of a spread that is to be confirmed, and return its id."""
        self._picture_id, self._picture = f"deck-{next(_ids)}", jpeg(spread.picture)
        return self._picture_id

    def teach(self, examples: Sequence[Example]) -> None:
        """Teach the deck in use some corrected cards. If they cannot be saved, they hold until the program ends."""
        if self.name and examples:
            self.examples = [*self.examples, *examples]
            with suppress(StorageError):
                self._folder.save(self.name, self.examples)
                self.examples = self._folder.load(self.name)  # which holds no more than can be learned

    def _examples_of(self, name: str) -> Sequence[Example]:
        return self._folder.load(name) if name else ()

    def names(self) -> Sequence[str]:
        return self._folder.names()

    def use(self, name: str) -> None:
        """Take up a deck, and remember the choice."""
        name = match(name, self.names()) or name
        examples = self._examples_of(name)
        if name or self._choice.exists():
            write_text(self._choice, name)
        self.name, self.examples = name, examples

    def forget(self, name: str) -> None:
        if match(name, [self.name]):
            self.use("")
        self._folder.forget(name)

    def learn(self, name: str) -> None:
        """Save the lesson's spreads as a new deck, and take it up."""
        if not name.strip():
            raise InputError("give the deck a name")
        name = check_name(name)
        if match(name, self.names()):
            raise InputError(f"there is a deck called “{name}” already")
        self._folder.save(name, [example for spread in self.spreads for example in spread.examples])
        self.spreads = []
        self.use(name)
