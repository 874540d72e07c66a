"""All that commands act on: the game on the table, the reviews, the camera, the learned decks and the store."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal

from companion import home
from companion.actions import sentence
from companion.camera import CameraControl, Post
from companion.counters.hands import hand_counter
from companion.decks import Decks, Readers
from companion.feed import SourceSettings
from companion.following import Seen
from companion.game_draft import GameDraft, LastEvening
from companion.open_game import OpenGame
from companion.reviews import Reviews
from companion.saved_games import SavedGames
from scorekeeper import InputError
from vision.sighting import Sighting
from vision.sources.framing import Framing

RETRY_TICKS = 5  # between tries to save a game that the disk would not take
LONGEST_PLAY_ID = 17  # digits; SQLite can look up no longer number


class Workspace:
    """Only the companion's thread touches it. It knows no command, and words nothing for the screens."""

    def __init__(self, post: Post) -> None:
        """`post` runs a job on the companion's thread, and then publishes the state."""
        self.table: OpenGame | None = None
        self.draft: GameDraft | None = None  # while a game, or its camera, is being set up
        self.last_evening = LastEvening()
        self.saved_games = SavedGames()
        self.reviews = Reviews(lambda: self.post_change(lambda: None))
        self.decks = Decks(home.folder() / "decks")
        self.readers = Readers(self.decks)  # for photographs, which are all read on one thread
        self.camera = CameraControl(post, self.decks, self._follow, self._count)
        self.version = 0  # rises whenever the screens may have to change
        # These two are for the next state alone:
        self.notices: list[str] = []
        self.way_back: Literal["undo", "redo"] | None = None  # what reverses the edit that was just made
        self._post = post
        self._ticks = 0

    def start(self, history: bool) -> None:
        """Take up the deck that was last in use, and with `history`, list the stored games."""
        problem = self.decks.recall()
        if problem:
            self.notices.append(sentence(problem))
        if history:
            self.last_evening.recall()
            self.saved_games.list_games()

    def stop(self) -> None:
        self.reviews.close()
        self.reviews.solving.close()
        self.camera.point(None)

    def mark_changed(self) -> None:
        self.version += 1

    def post_change(self, change: Callable[[], None]) -> None:
        """Have a change made on the companion's thread. Any thread may call this."""

        def make() -> None:
            self.mark_changed()
            change()

        self._post(make)

    def tick(self) -> None:
        """Called each second while a clock is shown or a game is unsaved."""
        self.mark_changed()
        self._ticks += 1
        if self._ticks % RETRY_TICKS == 0:
            self.saved_games.retry()

    @property
    def open_games(self) -> list[OpenGame]:
        """The games that are open: on the table, or in a review."""
        open_games = [self.table] if self.table else []
        open_games += [each for each in self.reviews.open_games if each is not self.table]
        return open_games

    def open_game(self, id: int = 0) -> OpenGame:
        """Return the open game with this id, or with none, the game on the table."""
        if not id:
            if self.table is None:
                raise InputError("there is no game on the table")
            return self.table
        for open_game in self.open_games:
            if open_game.id == id:
                return open_game
        raise InputError("that game is no longer on the table")

    def open_stored(self, id: int) -> OpenGame:
        """Return a stored game. One that is open already is not opened again: the two would write over each other."""
        for open_game in self.open_games:
            if open_game.stored == id:
                return open_game
        return self.saved_games.open(id)

    def put_on_table(self, open_game: OpenGame | None, camera: SourceSettings | None = None) -> None:
        """Change the game on the table, or with None, clear it."""
        self.saved_games.put_on_table(open_game)  # first, since it refuses a game that another copy of Trickwatch has
        self.reviews.table_changed()
        self.draft = None
        self.table = open_game
        if open_game:
            open_game.counter = hand_counter(open_game.game)
        self.use_camera(camera)
        if self.saved_games.in_use:
            self.saved_games.list_games()

    def use_camera(self, camera: SourceSettings | None, checking: bool = False) -> None:
        """Follow the game on the table with this camera. With `checking`, only judge its picture."""
        if self.table:
            self.table.watched = camera is not None and not checking
            if camera:
                self.table.shown.discard("by-hand")
            else:
                self.table.shown.add("by-hand")
        self.camera.point(camera, None if checking else self.table)

    def try_camera(self, camera: SourceSettings | None) -> None:
        """Choose a camera in the set-up, and check it. All of its picture is shown, so that the area can be marked."""
        assert self.draft
        running = self.camera.settings if self.draft.camera_tried and not self.camera.preview.ended else None
        self.draft.camera, self.draft.camera_tried = camera, True
        whole = replace(camera, framing=Framing(mirrored=camera.framing.mirrored)) if camera else None
        if whole is None or whole != running:
            self.use_camera(whole, checking=True)
        if camera:
            self.camera.checked_area = camera.framing.area

    def note_edit(self, open_game: OpenGame) -> None:
        """Have the tracker take account of what a person has changed in a game."""
        open_game.edits += 1
        if open_game.tracked:
            with self.saved_games.surviving_failure(open_game):
                open_game.tracked.reconsider()

    def settle(self) -> None:
        """After every job: save what has changed, and bring the counter, the deck and the camera up to date."""
        for open_game in self.open_games:
            self.saved_games.save_changes(open_game)
        self.reviews.keep_changes()
        table = self.table
        if table is None:
            return
        if table.counter and table.counter.outdated:
            table.counter = None
        self.decks.teach(table.lessons())
        self.camera.set_mode(paused=table.paused, counting=table.counter is not None, jokers=table.has_jokers)

    def picture(self, id: str) -> bytes | None:
        """Return the JPEG that a picture's id in the state stands for."""
        if pictured := self._pictured_play(id):
            open_game, play = pictured
            return open_game.jpeg(play)
        return self.reviews.picture(id) or self.decks.picture(id)

    def film(self, id: str) -> Sequence[bytes]:
        """Return the frames that were kept around the play in a picture."""
        if pictured := self._pictured_play(id):
            open_game, play = pictured
            if open_game.tracked:
                return list(open_game.tracked.replay(play))
        return ()

    def _pictured_play(self, picture: str) -> tuple[OpenGame, int] | None:
        """Return the game and the play that a picture's id names, if it is of a play."""
        open_game_id, _, play = picture.partition("-")
        if not play.isdecimal() or len(play) > LONGEST_PLAY_ID:
            return None
        for open_game in self.open_games:
            if str(open_game.id) == open_game_id:
                return open_game, int(play)
        return None

    def _follow(self, open_game: OpenGame, seen: Seen) -> None:
        if open_game is self.table and open_game.tracked:
            with self.saved_games.surviving_failure(open_game):
                open_game.tracked.update(seen)

    def _count(self, sightings: Sequence[Sighting]) -> None:
        if self.table and self.table.counter and self.table.watched:
            self.mark_changed()
            self.table.counter.see(sightings)
