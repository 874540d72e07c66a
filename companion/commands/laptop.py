"""Commands that only the laptop may send: they name paths or cameras, or choose what is on the table."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from companion import home
from companion.actions import Action, BackgroundWork, CommandResult, Group, choose, sentence
from companion.camera import camera_names
from companion.commands import Command, command
from companion.commands.review import ensure_review
from companion.counters import CardCounter
from companion.counters.won import WonCardsCounter
from companion.feed import SourceSettings
from companion.history_state import ImportPreview, PreviewedGame
from companion.open_game import OpenGame
from companion.workspace import Workspace
from scorekeeper import Hearts, InputError
from scorekeeper.dates import read_date
from scorekeeper.exchange import IncomingGame
from scorekeeper.formats import format_of, read_games, read_pasted, write_history
from scorekeeper.games import KINDS, sheet
from scorekeeper.header import Overrides
from scorekeeper.ledger import Game
from scorekeeper.players import counted, listed
from scorekeeper.readings import ENDINGS, READINGS, Ambiguity, AmbiguousError
from scorekeeper.storage.seasons import all_outgoing, plan_merge, rename_all
from scorekeeper.text import write_bytes
from vision.sighting import Sighting
from vision.sources import photos


class LaptopCommand(Command):
    laptop_only = True


@command
class Start(LaptopCommand):
    """Put a game on the table. It is the companion's from now on."""

    game: Game
    camera: SourceSettings | None = None
    stored: bool = True

    def carry_out(self, workspace: Workspace) -> None:
        open_game = workspace.saved_games.add(self.game) if self.stored else OpenGame(self.game)
        workspace.put_on_table(open_game, self.camera)


@command
class Demo(LaptopCommand):
    speed: float | None = 1.5

    def carry_out(self, workspace: Workspace) -> None:
        clip = SourceSettings(str(home.DEMO_CLIP), speed=self.speed)
        workspace.put_on_table(OpenGame(Hearts(home.DEMO_PLAYERS)), clip)


@command
class Resume(LaptopCommand):
    game: int  # its id in the store
    camera: SourceSettings | None = None

    def carry_out(self, workspace: Workspace) -> None:
        if workspace.table and workspace.table.stored == self.game:
            return
        open_game = workspace.open_stored(self.game)
        workspace.put_on_table(open_game, None if open_game.game.winners else self.camera)


@command
class Import(LaptopCommand):
    """Store the games in a file, or in pasted `text`, and put the last on the table.

    For a spreadsheet it first gives a form: the question that must be answered, or else an `ImportPreview`.
    """

    path: Path | None = None
    text: str = ""
    kind: str | None = None  # of game, where the sheet does not say
    readings: tuple[str, ...] = ()  # keys of `READINGS`
    confirmed: bool = False

    def carry_out(self, workspace: Workspace) -> CommandResult:
        return BackgroundWork(self._read, partial(self._take, workspace))

    def _read(self) -> list[IncomingGame] | Ambiguity:
        overrides = Overrides(None, None, {}, home.presets, self.kind, frozenset(self.readings), finished=True)
        try:
            return read_games(self.path, overrides) if self.path else read_pasted(self.text, overrides)
        except AmbiguousError as error:
            return error.question

    def _read_as(self, reading: str) -> Action:
        kept = [name for name in self.readings if not (name in ENDINGS and reading in ENDINGS)]
        return Action(READINGS[reading], replace(self, readings=(*kept, reading), id=""))

    def _preview(self, incoming: list[IncomingGame], repeats: list[int | None]) -> ImportPreview:
        """`repeats` has, for each game, the id of the stored one that it repeats."""
        games = []
        for number, (each, repeat) in enumerate(zip(incoming, repeats, strict=True), 1):
            label = f"{number} of {len(incoming)}: {KINDS[each.game.kind].title}, {each.game.date or 'no date'}"
            if repeat:
                label += ", stored before"
            games.append(PreviewedGame(label, " ".join([*each.understood, *each.notes]), sheet(each.game)))
        new = repeats.count(None)
        about = [f"From {self.path.name}." if self.path else "From the pasted cells."]
        if new < len(incoming):
            about.append(f"Stored before, and not again: {counted(len(incoming) - new, 'game')}.")
        verb = f"Store {counted(new, 'game')}" if new else "Open the stored game"
        store = Action(verb, replace(self, confirmed=True, id=""), True)
        readings = dict.fromkeys(reading for each in incoming for reading in each.other_readings)
        titles = [(None, "As the sheet shows"), *((name, kind.title) for name, kind in KINDS.items())]
        kinds = [Action(title, replace(self, kind=kind, id=""), checked=kind == self.kind) for kind, title in titles]
        return ImportPreview(
            "Is this right?",
            about=" ".join(about),
            groups=(Group("", (store, *map(self._read_as, readings))),),
            games=tuple(games),
            kinds=tuple(kinds),
        )

    def _take(self, workspace: Workspace, incoming: list[IncomingGame] | Ambiguity) -> CommandResult:
        if isinstance(incoming, Ambiguity):
            return choose("How is it to be read?", map(self._read_as, incoming.readings), sentence(incoming.text))
        if not self.confirmed and any(each.understood for each in incoming):
            repeats = workspace.saved_games.find_repeats(incoming)
            return BackgroundWork(partial(self._preview, incoming, repeats), lambda preview: preview)
        added, repeated = workspace.saved_games.add_new(incoming)
        if added:
            workspace.put_on_table(added[-1])
        elif not (workspace.table and workspace.table.stored == repeated[-1]):
            workspace.put_on_table(workspace.open_stored(repeated[-1]))
        said = [] if self.confirmed else [note for each in incoming for note in each.notes]
        if len(added) > 1:
            said.append(f"{len(added)} games are stored.")
        if repeated:
            said.append(f"Stored before, and not again: {counted(len(repeated), 'game')}.")
        return " ".join(said) or None


@command
class ExportHistory(LaptopCommand):
    """Write every stored game to one file."""

    path: Path
    form: str = "xlsx"  # where the path's suffix names none

    def carry_out(self, workspace: Workspace) -> CommandResult:
        def write() -> list[int]:
            with home.open_store() as store:
                outgoing, damaged = all_outgoing(store)
                write_bytes(self.path, write_history(outgoing, format_of(self.path, self.form)))
            return damaged

        def tell(damaged: list[int]) -> str:
            left_out = f" Damaged, and left out: game {listed(damaged)}." if damaged else ""
            return f"Saved as {self.path.name}.{left_out}"

        return BackgroundWork(write, tell)


@command
class SetDate(LaptopCommand):
    """Say when a stored game was played."""

    game: int  # its id in the store
    date: str  # as it was typed

    def carry_out(self, workspace: Workspace) -> None:
        open_game = workspace.open_stored(self.game)
        open_game.game.set_date(read_date(self.date))
        workspace.saved_games.save(open_game)
        workspace.saved_games.list_games()


@command
class MergePlayers(LaptopCommand):
    """Call one player by another name in every stored game."""

    old: str
    new: str

    def carry_out(self, workspace: Workspace) -> CommandResult:
        saved_games = workspace.saved_games
        saved_games.list_games(everything=True)
        plan = plan_merge(saved_games.games or (), self.old, self.new)
        for id, renamings in plan.items():
            open_game = workspace.open_stored(id)
            rename_all(open_game.game, renamings)
            workspace.note_edit(open_game)
            saved_games.save(open_game)
        saved_games.list_games()
        return f"{self.old} is now {self.new} in {counted(len(plan), 'game')}."


@command
class Leave(LaptopCommand):
    """Clear the table, and let go of the camera."""

    def carry_out(self, workspace: Workspace) -> None:
        workspace.put_on_table(None)


@command
class UseCamera(LaptopCommand):
    """With a game on the table it goes on from this camera or area. With none, the camera is checked."""

    camera: SourceSettings | None
    checking: bool = False  # even with a game, it is only checked, until the next of these

    def carry_out(self, workspace: Workspace) -> None:
        if workspace.draft:
            workspace.try_camera(self.camera)
        else:
            workspace.use_camera(self.camera, self.checking)


@command
class ListCameras(LaptopCommand):
    """Fills `State.laptop.cameras`."""

    def carry_out(self, workspace: Workspace) -> CommandResult:
        def keep(names: dict[str, str]) -> None:
            workspace.camera.available = names

        return BackgroundWork(camera_names, keep)


@command
class ListGames(LaptopCommand):
    """Fills `State.laptop.games`."""

    def carry_out(self, workspace: Workspace) -> None:
        workspace.saved_games.list_games(everything=True)


@command
class Delete(LaptopCommand):
    game: int  # its id in the store

    def carry_out(self, workspace: Workspace) -> CommandResult:
        warning = workspace.saved_games.delete(self.game)
        played = workspace.reviews.played
        if workspace.table and workspace.table.stored == self.game:
            workspace.put_on_table(None)
        elif played and played.open_game.stored == self.game:
            workspace.reviews.played = None
        return warning


@command
class Restore(LaptopCommand):
    """Set a damaged store aside, and bring back its newest backup."""

    def carry_out(self, workspace: Workspace) -> CommandResult:
        return workspace.saved_games.restore(workspace.open_games)


@command
class ReplayStored(LaptopCommand):
    """Opens `State.review` on a stored game."""

    game: int

    def carry_out(self, workspace: Workspace) -> None:
        open_game = workspace.open_stored(self.game)
        if not open_game.deals:
            raise InputError("this game has no tricks to replay; open it to see its score sheet")
        workspace.reviews.look_through(open_game)


@command
class Export(LaptopCommand):
    """Write a game to a file. Unless `game` or `table` names another, it is the one on the table."""

    path: Path
    form: str = "html"  # where the path's suffix names none
    game: int | None = None  # its id in the store
    table: int = 0  # the id of a table, a replay or an unsaved game

    def carry_out(self, workspace: Workspace) -> CommandResult:
        write_bytes(self.path, self._open_game(workspace).as_file(format_of(self.path, self.form)))
        return f"Saved as {self.path.name}."

    def _open_game(self, workspace: Workspace) -> OpenGame:
        if self.game is not None:
            return workspace.open_stored(self.game)
        for open_game in workspace.saved_games.unsaved:  # such a game can be exported even after it has left the table
            if open_game.id == self.table:
                return open_game
        return workspace.open_game(self.table)


@command
class SaveReport(LaptopCommand):
    """Write a problem report of the game on the table."""

    path: Path
    pictures: bool = False

    def carry_out(self, workspace: Workspace) -> CommandResult:
        tracked = workspace.open_game().tracked
        if tracked is None:
            raise InputError("a problem report is of a game that the camera follows")
        tracked.save_report(self.path, self.pictures)
        return f"Saved as {self.path.name}."


@command
class AddPhotos(LaptopCommand):
    """Add photographs to the review, which is begun if there is none. The reply comes once they have been read."""

    paths: Sequence[Path]  # files, folders or zips
    ordered: bool = False  # they are listed as given, whatever their names; the cards still check the order

    def carry_out(self, workspace: Workspace) -> CommandResult:
        return ensure_review(workspace).add(self.paths, self.ordered, workspace.readers, workspace.post_change)


@command
class CountPhoto(LaptopCommand):
    """Give the counter the cards in a photograph. The reply comes once the file has been read."""

    path: Path

    def carry_out(self, workspace: Workspace) -> CommandResult:
        open_game = workspace.open_game()
        if open_game.counter is None:
            if open_game.tracked is None:
                raise InputError("under these rules the cards left in a hand do not count")
            open_game.counter = WonCardsCounter(open_game.tricks)
        counter = open_game.counter
        return BackgroundWork(partial(self._read, workspace, counter), partial(counter.see, photographed=True))

    def _read(self, workspace: Workspace, counter: CardCounter) -> Sequence[Sighting]:
        try:
            return workspace.readers(counter.deck).read(photos.load(self.path), counter.jokers)
        except InputError as error:  # a phone may be shown it, so it names the file and not where that lies
            raise InputError(str(error).replace(str(self.path), f"“{self.path.name}”")) from None
