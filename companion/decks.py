"""The learned decks: which one is in use, the lesson that teaches a new one, and readers that know it."""

import itertools
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from companion.actions import Action, Field, Form, Group, Later, Outcome, choose
from companion.commands.decks import ChooseDeck, DeckCommand, ForgetDeck, LearnDeck
from companion.doctor import check_reader
from scorekeeper import InputError, StorageError, Suit, TrickwatchError
from scorekeeper.cards import RANKS
from scorekeeper.players import check_name, match
from scorekeeper.text import write_text
from vision.index import Array
from vision.reader import Reader
from vision.reader.decks import HOW, DeckFolder, Spread, spread_suit
from vision.reader.learning import Example
from vision.reader.marking import jpeg

STANDARD = "standard"
SHORT_PACK = 9  # the lowest rank of a pack of 24
LEARN = Action("Learn this deck…", LearnDeck(), name="learn")
CHOOSE = Action("Decks…", ChooseDeck(), name="decks")
_SUITS = tuple(Suit)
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
        self._spreads: list[Spread] = []  # the suits that a lesson has been shown so far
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

    def teach(self, examples: Sequence[Example]) -> None:
        """Teach the deck in use some corrected cards. If they cannot be saved, they hold until the program ends."""
        if self.name and examples:
            self.examples = [*self.examples, *examples]
            with suppress(StorageError):
                self._folder.save(self.name, self.examples)
                self.examples = self._folder.load(self.name)  # which holds no more than can be learned

    def _examples_of(self, name: str) -> Sequence[Example]:
        return self._folder.load(name) if name else ()

    def _use(self, name: str) -> None:
        examples = self._examples_of(name)
        if name or self._choice.exists():
            write_text(self._choice, name)
        self.name, self.examples = name, examples

    def do(self, command: DeckCommand, picture: Array | None, reader: Callable[[], Reader]) -> Outcome:
        """Carry out a command about decks. `picture` is what the camera sees now."""
        match command:
            case ChooseDeck(None):
                return self._choosing()
            case ChooseDeck(str(name)):
                self._use(match(name, self._folder.names()) or name)
            case ForgetDeck(name, False):
                return choose(f"Forget the deck “{name}”?", [Action("Forget it", replace(command, sure=True))])
            case ForgetDeck(name):
                if match(name, [self.name]):
                    self._use("")
                self._folder.forget(name)
            case LearnDeck():
                return self._lesson(command, picture, reader)
        return None

    def _choosing(self) -> Form:
        names = self._folder.names()
        using = [Action("An ordinary deck", ChooseDeck(""), checked=not self.name)]
        others = [LEARN]
        for name in names:
            using.append(Action(name, ChooseDeck(name), checked=name == self.name))
            others.append(Action(f"Forget “{name}”…", ForgetDeck(name)))
        about = "A deck that reads badly can be learned, from one picture of each suit."
        groups = Group("", tuple(using)), Group("", tuple(others))
        return Form("Which deck is on the table?", about=about, groups=groups)

    def _lesson(self, step: LearnDeck, picture: Array | None, reader: Callable[[], Reader]) -> Outcome:
        """One step of learning a deck: each suit is asked for, looked at and confirmed, and then the deck is named."""
        if not 0 <= step.suit <= min(len(self._spreads), len(_SUITS)) or step.lowest not in RANKS:
            raise InputError("that lesson is over; begin it again")
        del self._spreads[step.suit :]
        if step.suit == len(_SUITS):
            return self._naming(step)
        if picture is None:
            raise InputError("a deck is learned through the camera, which gives no picture just now")
        suit, ranks = _SUITS[step.suit], [rank for rank in RANKS if rank >= step.lowest]
        if step.look:
            return Later(lambda: spread_suit(reader(), picture, suit, ranks), partial(self._confirming, step))
        actions = [Action("They are ready", replace(step, look=True), True)]
        if step.suit == 0 and step.lowest != SHORT_PACK:
            actions.append(Action("It has only 9 to ace", replace(step, lowest=SHORT_PACK)))
        how = HOW.replace("from 2", f"from {RANKS[step.lowest]}")
        return choose(f"Spread the {suit.plural} under the camera ({step.suit + 1} of {len(_SUITS)})", actions, how)

    def _confirming(self, step: LearnDeck, spread: Spread) -> Form:
        self._spreads[step.suit :] = [spread]
        self._picture_id, self._picture = f"deck-{next(_ids)}", jpeg(spread.picture)
        again = replace(step, look=False)
        answers = Action("Yes", replace(again, suit=step.suit + 1), True), Action("No, spread them again", again)
        form = choose(f"Is each of the {_SUITS[step.suit].plural} named rightly?", answers)
        return replace(form, picture=self._picture_id)

    def _naming(self, step: LearnDeck) -> Outcome:
        if step.name is None:
            return Form("What is this deck called?", step, (Field("name", "text", "Name"),), "Learn it")
        if not step.name.strip():
            raise InputError("give the deck a name")
        name = check_name(step.name)
        if match(name, self._folder.names()):
            raise InputError(f"there is a deck called “{name}” already")
        self._folder.save(name, [example for spread in self._spreads for example in spread.examples])
        self._spreads = []
        self._use(name)
        return f"“{name}” is learned, and in use."
