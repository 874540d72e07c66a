"""What is on the table, what is under review, and the camera; and the commands that change which they are."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from companion import home
from companion.actions import Form, Group, Later, Outcome, sentence
from companion.camera import Post, Viewfinder, cameras
from companion.commands import Command, GameCommand, laptop, offered_at
from companion.commands.counting import CountWonCards
from companion.commands.deals import LookThrough
from companion.commands.decks import DeckCommand, LearnDeck
from companion.commands.table import Rematch
from companion.counters import Count
from companion.counters.hands import hand_count
from companion.counters.won import WonCards
from companion.decks import CHOOSE, STANDARD, Decks, Readers
from companion.feed import SourceSettings
from companion.following import Seen
from companion.recordings import is_recording
from companion.reviews import Reviews
from companion.shelf import Shelf
from companion.sitting import Sitting
from companion.state import State, Table, Unsaved
from companion.views import rounds, tricks
from scorekeeper import Hearts, InputError
from scorekeeper.games import FORMATS, KINDS, read_file
from scorekeeper.lines import Overrides
from scorekeeper.text import write_text
from vision.sighting import Sighting
from vision.sources import photos

RETRY_TICKS = 5  # between tries to save a game that the disk would not take


class Room:
    """Only the companion's thread touches it."""

    def __init__(self, post: Post) -> None:
        self.shelf, self._decks = Shelf(), Decks(home.folder() / "decks")
        self.camera = Viewfinder(post, self._decks, self._follow, self._count)
        self.notices: list[str] = []
        self._post = post
        self._reader = Readers(self._decks)  # for photographs, which are read on one thread
        self._table: Sitting | None = None
        self._reviews = Reviews(self._edited)
        self._drawn: object = None  # what the last state was drawn from
        self._touches = self._ticks = 0

    def _open(self) -> list[Sitting]:
        return [each for each in dict.fromkeys((self._table, *self._reviews.sittings)) if each]

    def sitting(self, id: int = 0) -> Sitting:
        if found := next((each for each in self._open() if each.id == id), None) if id else self._table:
            return found
        raise InputError("that game is no longer on the table" if id else "there is no game on the table")

    def _stored(self, id: int) -> Sitting:
        """A game is never opened a second time: the two would write over each other."""
        return next((each for each in self._open() if each.stored == id), None) or self.shelf.open(id)

    def _shown(self, picture: str) -> tuple[Sitting, int] | None:
        id, _, play = picture.partition("-")
        found = (each for each in self._open() if str(each.id) == id and play.isdecimal() and len(play) < 18)
        return next(((each, int(play)) for each in found), None)

    def picture(self, id: str) -> bytes | None:
        if shown := self._shown(id):
            return shown[0].jpeg(shown[1])
        made = self._reviews.photographs
        return (made.picture(id) if made else None) or self._decks.picture(id)

    def film(self, id: str) -> Sequence[bytes]:
        shown = self._shown(id)
        return list(shown[0].scribe.replay(shown[1])) if shown and shown[0].scribe else ()

    def state(self, old: State) -> State:
        """Saves what is open, and words it. Most of a camera's looks change nothing, and cost nothing here."""
        table, camera = self._table, self.camera
        for sitting in self._open():
            if sitting.changes != sitting.saved:
                sitting.saved = sitting.changes
                self.shelf.save(sitting)
        if table:
            if table.count and table.count.outdated(table):
                table.count = None
            self._decks.teach(table.lessons())
            camera.heed(table.paused, table.count is not None)
        trouble = self.shelf.laptop.trouble or self.shelf.left_unsaved(table)
        unsaved = tuple(Unsaved(each.id, each.game.players, sentence(why)) for each, why in self.shelf.unsaved.items())
        own = replace(self.shelf.laptop, camera=camera.settings, trouble=trouble, unsaved=unsaved)
        new = replace(old, camera=camera.state, laptop=own)
        about = table and (
            table.changes,
            table.count,
            table.scribe and (table.scribe.trouble, table.scribe.notes),
            self.shelf.note(table),
        )
        if (drawn := (self._touches, camera.lost, about)) == self._drawn:
            return new
        self._drawn = drawn
        for sitting in self._open():
            sitting.open.clear()
        worded = self._worded(table) if table else None
        review, played = self._reviews.views(table)
        return replace(new, table=worded, review=review, played=played)

    def _worded(self, sitting: Sitting) -> Table:
        with offered_at(sitting.id):
            table = tricks.table(sitting) if sitting.scribe else rounds.table(sitting)
        if self.camera.lost and not (table.winners or table.paused) and table.tricks:
            table = replace(table, status="No camera", headline=table.alert.headline if table.alert else "No camera")
        if sitting.watched and not (sitting.count and sitting.count.deck != STANDARD):
            table = replace(table, menu=(*table.menu, Group("The camera", (CHOOSE,))))
        return replace(table, notes=(*self.shelf.note(sitting), *table.notes))

    def _touched(self) -> None:
        self._touches += 1

    def tick(self) -> None:
        self._touched()
        self._ticks += 1
        if self._ticks % RETRY_TICKS == 0:
            self.shelf.retry()

    def _follow(self, sitting: Sitting, seen: Seen) -> None:
        if sitting is self._table and sitting.scribe:
            with self.shelf.bearing(sitting):
                sitting.scribe.update(seen)

    def _edited(self, sitting: Sitting) -> None:
        sitting.edits += 1
        if sitting.scribe:
            with self.shelf.bearing(sitting):
                sitting.scribe.reconsider()

    def _count(self, sightings: Sequence[Sighting]) -> None:
        if self._table and self._table.count and self._table.watched:
            self._touched()
            self._table.count.see(sightings)

    def rest(self) -> None:
        self._reviews.close()
        self.camera.point(None)

    def do(self, command: Command) -> Outcome:
        if isinstance(command, GameCommand):
            return self._after(partial(self._at_table, command))
        if isinstance(command, DeckCommand):
            return self._after(self._with_decks, command)
        if command.laptop_only:
            return self._after(partial(self._at_laptop, command))
        return self._after(partial(self._reviews.do, command, self._table))

    def _after(self, job: Callable[..., Outcome], *given: object) -> Outcome:
        """Each part of a command may change what is drawn."""
        self._touched()
        outcome = job(*given)
        return replace(outcome, then=partial(self._after, outcome.then)) if isinstance(outcome, Later) else outcome

    def _at_table(self, command: GameCommand) -> Outcome:
        sitting = self.sitting(command.table)
        if command.answers and command.answers not in sitting.open:
            raise InputError("that has been answered already, or the game has moved on")
        match command:
            case Rematch():
                self._rematch(sitting)
                return None
            case LookThrough():
                self._reviews.look_through(sitting, sitting.tricks.find_deal(command.deal).id)
                return None
            case CountWonCards():
                if sitting is not self._table:
                    raise InputError("put this game on the table first")
                sitting.count = WonCards(sitting.tricks, command.deal)
                return None
        changes, made = sitting.changes, self._reviews.photographs
        if made and made.sitting is not sitting:
            made = None
        with offered_at(sitting.id):
            outcome = made.edit(command) if made else command.apply(sitting)
        if sitting.changes != changes:
            self._edited(sitting)
        self.camera.recount()
        if made and not isinstance(outcome, Form):
            return made.called() or outcome
        return outcome

    def _rematch(self, old: Sitting) -> None:
        if not old.game.winners:
            raise InputError("this game is not over")
        played = old.tricks if old.scribe else old.rounds
        game = KINDS[played.kind].start(played.players, played.rules)
        kept = old.stored is not None or old in self.shelf.unsaved
        camera = None if is_recording(self.camera.settings) else self.camera.settings
        self._sit(self.shelf.add(game) if kept else Sitting(game), camera)

    def _sit(self, sitting: Sitting | None, camera: SourceSettings | None = None) -> None:
        self._reviews.table_changed()
        self._table = sitting
        if sitting:
            sitting.count = hand_count(sitting.game)
        self._watch(camera)
        if self.shelf.in_use:
            self.shelf.look()

    def _watch(self, camera: SourceSettings | None, checking: bool = False) -> None:
        if table := self._table:
            table.watched = bool(camera) and not checking
            (table.shown.discard if camera else table.shown.add)("by-hand")
        self.camera.point(camera, None if checking else table)

    def _at_laptop(self, command: Command) -> Outcome:
        shelf, table = self.shelf, self._table
        match command:
            case laptop.Start(game, camera, stored):
                self._sit(shelf.add(game) if stored else Sitting(game), camera)
            case laptop.Demo(speed):
                self._sit(Sitting(Hearts(home.DEMO_PLAYERS)), SourceSettings(str(home.DEMO_CLIP), speed=speed))
            case laptop.Resume(id, camera) if not (table and table.stored == id):
                sitting = self._stored(id)
                self._sit(sitting, None if sitting.game.winners else camera)
            case laptop.Import(path):
                return Later(partial(read_file, path, Overrides()), lambda game: self._sit(shelf.add(game)))
            case laptop.Leave():
                self._sit(None)
            case laptop.UseCamera(camera, checking):
                self._watch(camera, checking)
            case laptop.ListCameras():
                return Later(cameras, self._list_cameras)
            case laptop.ListGames():
                shelf.look(everything=True)
            case laptop.Delete(id):
                shelf.delete(id)
                if table and table.stored == id:
                    self._sit(None)
                elif any(each.stored == id for each in self._open()):
                    self._reviews.played = None
            case laptop.Restore():
                return shelf.restore(self._open())
            case laptop.ReplayStored(id):
                if not ((sitting := self._stored(id)).scribe and sitting.tricks.deals):
                    raise InputError("this game has no tricks to replay; open it to see its score sheet")
                self._reviews.look_through(sitting)
            case laptop.Export(path, form, id):
                form = next((name for name, suffix in FORMATS.items() if suffix == path.suffix.lower()), form)
                write_text(path, (self._exported(command.table) if id is None else self._stored(id)).export(form))
                return f"Saved as {path.name}."
            case laptop.SaveReport(path, pictures):
                if not (scribe := self.sitting().scribe):
                    raise InputError("a problem report is of a game that the camera follows")
                scribe.save_report(path, pictures)
                return f"Saved as {path.name}."
            case laptop.AddPhotos(paths, ordered):
                return self._reviews.begun(table).add(
                    paths, ordered, self._reader, lambda job: self._post(partial(self._after, job))
                )
            case laptop.CountPhoto(path):
                sitting = self.sitting()
                if not (sitting.count or sitting.scribe):
                    raise InputError("under these rules the cards left in a hand do not count")
                count = sitting.count = sitting.count or WonCards(sitting.tricks)
                return Later(partial(self._read, path, count), partial(count.see, photographed=True))
        return None

    def _exported(self, id: int) -> Sitting:
        """A game that could not be saved can be exported even after it has left the table."""
        return next((each for each in self.shelf.unsaved if each.id == id), None) or self.sitting(id)

    def _read(self, path: Path, count: Count) -> Sequence[Sighting]:
        try:
            return self._reader(count.deck).read(photos.load(path), count.jokers)
        except InputError as error:
            raise InputError(str(error).replace(str(path), f"“{path.name}”")) from None

    def recall(self, history: bool) -> None:
        self.notices += [sentence(problem)] if (problem := self._decks.recall()) else []
        if history:
            self.shelf.look()

    def _with_decks(self, command: DeckCommand) -> Outcome:
        outcome = self._decks.do(command, self.camera.picture, self._reader)
        if isinstance(command, LearnDeck) and self._table and self._table.scribe:
            self._table.pause(command.name is None)  # the cards of a lesson are no plays
        return outcome

    def _list_cameras(self, found: dict[str, str]) -> None:
        self.shelf.laptop = replace(self.shelf.laptop, cameras=found)
