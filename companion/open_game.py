"""One game as it is being played, with all that the table has asked of it that is no part of the score."""

import itertools
import json
import random
import time
import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import date
from typing import TypeVar

from companion.counters import CardCounter
from companion.tracking import TrackedGame
from scorekeeper import Deal, InputError, Phase10, Play, StorageError, Store
from scorekeeper.errors import TrickwatchError
from scorekeeper.exchange import OutgoingGame
from scorekeeper.formats import write_game
from scorekeeper.history import steps
from scorekeeper.ledger import Game
from scorekeeper.pad.game import Pad
from scorekeeper.tricks.game import TrickGame
from vision.index import Array
from vision.reader.learning import Example

T = TypeVar("T")
_ids = itertools.count(random.randrange(1, 2**30))  # so that a phone's page from before a restart names no table


class OpenGame:
    """An open game. Only the companion's thread touches it."""

    def __init__(self, game: Game, store: Store | None = None, stored: int | None = None) -> None:
        self.id = next(_ids)
        self.game = game
        self.store = store
        self.stored = stored  # its id in the store
        self.tracked = TrackedGame(game, store, stored) if isinstance(game, TrickGame) else None
        self.edits = 0  # how many changes people have made
        self.saved = self.changes  # as it stood when saving was last tried
        self.watched = False  # by a camera
        self.shown: set[str] = set()  # the switches that are on
        self.shelved: set[tuple[int, ...]] = set()  # suspected revokes that were left for later, by their plays
        self.put_off: set[str] = set()  # the ids of questions that were left for later
        self.reopened: tuple[int, ...] | None = None  # the plays of a revoke that is being looked at again
        self.counter: CardCounter | None = None
        self.draft: dict[str, str] = {}  # the next round's points, as far as they have been counted
        self.laid: dict[str, int] = {}  # and the phases that were shown
        self._corrected: dict[int, Array] = {}  # the index of each landing that a person has named
        self.open: set[str] = set()  # the ids that a command may still answer; see `asking`
        self._pictures: dict[int, bytes] = {}  # by play, where the store does not hold them
        self._began = time.monotonic() - getattr(game, "clock", 0.0)
        self._stopped: float | None = None
        self._cache: dict[tuple[object, int], tuple[Deal, object]] = {}  # for `once`

    def move_to(self, store: Store | None, stored: int | None) -> None:
        self.store, self.stored = store, stored
        if self.tracked:
            self.tracked.move_to(store, stored)

    @property
    def tricks(self) -> TrickGame:
        if not isinstance(self.game, TrickGame):
            raise InputError("this game has no tricks")
        return self.game

    @property
    def rounds(self) -> Phase10 | Pad:
        if not isinstance(self.game, Phase10 | Pad):
            raise InputError("this game is scored by its tricks")
        return self.game

    @property
    def deals(self) -> tuple[Deal, ...]:
        """Empty in a game that has no tricks."""
        return self.game.deals if isinstance(self.game, TrickGame) else ()

    @property
    def deck(self) -> str:
        """The kind of cards that the camera is to read."""
        return self.counter.deck if self.counter else CardCounter.deck

    @property
    def changes(self) -> int:
        """A number that rises with every change to the game, an undo included."""
        return len(steps(self.game))

    @property
    def clock(self) -> float:
        """Seconds of play."""
        return (self._stopped or time.monotonic()) - self._began

    @property
    def paused(self) -> bool:
        return self._stopped is not None

    def pause(self, paused: bool) -> None:
        clock, now = self.clock, time.monotonic()
        self._began = now - clock
        self._stopped = now if paused else None

    def asking(self, *about: object) -> str:
        """Return an id for a question `about` these things, which a command may answer until the next state."""
        id = f"{zlib.crc32(repr(about).encode()):08x}"
        self.open.add(id)
        return id

    def once(self, work: Callable[[Deal], T], deal: Deal) -> T:
        """What follows from a deal, worked out again only when the deal has changed."""
        key = work, deal.id
        if key not in self._cache or self._cache[key][0] is not deal:
            self._cache[key] = deal, work(deal)
        return self._cache[key][1]  # type: ignore[return-value]

    def picture(self, play: int | None) -> str | None:
        """Return the id of a play's picture, if it has one."""
        return f"{self.id}-{play}" if play and self.jpeg(play) else None

    def jpeg(self, play: int) -> bytes | None:
        if play in self._pictures:
            return self._pictures[play]
        if self.tracked:
            with suppress(StorageError):
                return self.tracked.picture(play)
        return None

    def keep_pictures(self, pictures: Mapping[int, bytes]) -> None:
        for play, jpeg in pictures.items():
            in_store = self.store and self.stored and self.store.add_picture(self.stored, play, jpeg)
            if not in_store:
                self._pictures[play] = jpeg

    def named(self, play: Play) -> None:
        """Note that a person has named this play's card, so that the deck in use can learn from it."""
        if self.tracked and (patch := self.tracked.patch(play.landing)) is not None:
            self._corrected[play.landing] = patch

    def lessons(self) -> list[Example]:
        """The corrections that still stand, once each. They wait for the deal's end, since learning takes a second."""
        if not self._corrected or self.tricks.current_deal.started:
            return []
        patches, self._corrected = self._corrected, {}
        plays = (play for deal in self.tricks.deals for play in deal.plays if play.landing in patches)
        named = [(play.card, patches[play.landing]) for play in plays if play.confirmed and play.card]
        return [Example(card, patch) for card, patch in named if not card.is_joker]  # only the 52 are learned

    @property
    def has_jokers(self) -> bool:
        """Whether the camera should take a joker for a play."""
        return isinstance(self.game, TrickGame) and self.game.terms.has_jokers

    def export(self, form: str) -> str:
        """The game in a format that is text."""
        return self.as_file(form).decode()

    def as_file(self, form: str) -> bytes:
        if form == "json" and self.tracked:
            return (json.dumps(self.tracked.report(), indent=1) + "\n").encode()
        return write_game(OutgoingGame(self.game, self._stored_on(), self.jpeg), form)

    def _stored_on(self) -> date | None:
        if self.store and self.stored is not None:
            with suppress(TrickwatchError):  # a game can be exported whatever has become of the store
                return self.store.stored_on(self.stored)
        return None
