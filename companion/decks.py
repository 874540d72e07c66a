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
from vision.reader.decks import HOW, Shelf, Spread, spread_suit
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
        self._decks, self._made = decks, dict[str, Reader]()
        self._taught: Sequence[Example] = ()

    def __call__(self, deck: str = STANDARD) -> Reader:
        if not self._made:
            check_reader(reader := Reader())
            self._made[STANDARD] = reader
        if deck not in self._made:
            self._made[deck] = Reader(deck=deck)
        if deck == STANDARD and (examples := self._decks.examples) is not self._taught:
            self._made[deck].learn(examples)
            self._taught = examples
        return self._made[deck]


class Decks:
    """For the companion's thread, but for `examples`, which is only ever replaced."""

    def __init__(self, folder: Path) -> None:
        self._shelf, self._choice = Shelf(folder), folder / "in-use.txt"
        self.name = ""
        self.examples: Sequence[Example] = ()
        self._spreads: list[Spread] = []
        self._pictured = "", b""

    def recall(self) -> str:
        """Take up the deck that was last in use. Returns what there is to say of it."""
        name = ""
        with suppress(OSError, ValueError):
            name = self._choice.read_text("utf-8").strip()
        try:
            self.name, self.examples = name, self._shelf.load(name) if name else ()
        except TrickwatchError as error:
            return str(error)
        return ""

    def picture(self, id: str) -> bytes | None:
        return self._pictured[1] if id == self._pictured[0] else None

    def teach(self, examples: Sequence[Example]) -> None:
        """Cards that people corrected. The score matters more, so a full disk only loses these at the next start."""
        if self.name and examples:
            self.examples = [*self.examples, *examples]
            with suppress(StorageError):
                self._shelf.save(self.name, self.examples)
                self.examples = self._shelf.load(self.name)  # which holds no more than can be learned

    def _use(self, name: str) -> None:
        examples = self._shelf.load(name) if name else ()
        if name or self._choice.exists():
            write_text(self._choice, name)
        self.name, self.examples = name, examples

    def do(self, command: DeckCommand, picture: Array | None, reader: Callable[[], Reader]) -> Outcome:
        """`picture` is what the camera sees now."""
        match command:
            case ChooseDeck(None):
                return self._choosing()
            case ChooseDeck(str(name)):
                self._use(match(name, self._shelf.names()) or name)
            case ForgetDeck(name, False):
                return choose(f"Forget the deck “{name}”?", [Action("Forget it", replace(command, sure=True))])
            case ForgetDeck(name):
                if match(name, [self.name]):
                    self._use("")
                self._shelf.forget(name)
            case LearnDeck():
                return self._lesson(command, picture, reader)
        return None

    def _choosing(self) -> Form:
        names = self._shelf.names()
        using = (
            Action(name or "An ordinary deck", ChooseDeck(name), checked=name == self.name) for name in ("", *names)
        )
        others = (LEARN, *(Action(f"Forget “{name}”…", ForgetDeck(name)) for name in names))
        about = "A deck that reads badly can be learned, from one picture of each suit."
        return Form("Which deck is on the table?", about=about, groups=(Group("", tuple(using)), Group("", others)))

    def _lesson(self, step: LearnDeck, picture: Array | None, reader: Callable[[], Reader]) -> Outcome:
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
        short = Action("It has only 9 to ace", replace(step, lowest=SHORT_PACK))
        actions = [Action("They are ready", replace(step, look=True), True)]
        actions += [short] * (not step.suit and step.lowest != SHORT_PACK)
        how = HOW.replace("from 2", f"from {RANKS[step.lowest]}")
        return choose(f"Spread the {suit.plural} under the camera ({step.suit + 1} of {len(_SUITS)})", actions, how)

    def _confirming(self, step: LearnDeck, spread: Spread) -> Form:
        self._spreads[step.suit :] = [spread]
        self._pictured = f"deck-{next(_ids)}", jpeg(spread.picture)
        again = replace(step, look=False)
        answers = Action("Yes", replace(again, suit=step.suit + 1), True), Action("No, spread them again", again)
        form = choose(f"Is each of the {_SUITS[step.suit].plural} named rightly?", answers)
        return replace(form, picture=self._pictured[0])

    def _naming(self, step: LearnDeck) -> Outcome:
        if step.name is None:
            return Form("What is this deck called?", step, (Field("name", "text", "Name"),), "Learn it")
        if not step.name.strip():
            raise InputError("give the deck a name")
        if match(name := check_name(step.name), self._shelf.names()):
            raise InputError(f"there is a deck called “{name}” already")
        self._shelf.save(name, [example for spread in self._spreads for example in spread.examples])
        self._spreads = []
        self._use(name)
        return f"“{name}” is learned, and in use."
