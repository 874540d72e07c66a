"""Commands that only the laptop may send: they name paths or cameras, or choose what is on the table."""

from collections.abc import Sequence
from pathlib import Path

from companion.commands import Command, command
from companion.feed import SourceSettings
from scorekeeper.ledger import Game


class LaptopCommand(Command):
    laptop_only = True


@command
class Start(LaptopCommand):
    """The game is the companion's from now on."""

    game: Game
    camera: SourceSettings | None = None
    stored: bool = True


@command
class Demo(LaptopCommand):
    speed: float | None = 1.5


@command
class Resume(LaptopCommand):
    game: int  # its id in the store
    camera: SourceSettings | None = None


@command
class Import(LaptopCommand):
    """Store a game that is written in the notation, and put it on the table."""

    path: Path


@command
class Leave(LaptopCommand):
    """Clear the table, and let go of the camera."""


@command
class UseCamera(LaptopCommand):
    """With a game on the table it goes on from this camera or area. With none, the camera is checked."""

    camera: SourceSettings | None
    checking: bool = False  # even with a game, it is only checked, until the next of these


@command
class ListCameras(LaptopCommand):
    """Fills `State.laptop.cameras`."""


@command
class ListGames(LaptopCommand):
    """Fills `State.laptop.games`."""


@command
class Delete(LaptopCommand):
    game: int


@command
class Restore(LaptopCommand):
    """Set a damaged store aside, and bring back its newest backup."""


@command
class ReplayStored(LaptopCommand):
    """Opens `State.review` on a stored game."""

    game: int


@command
class Export(LaptopCommand):
    """Of a stored `game`; or else of the table, replay or unsaved game with the id `table`; or else of the table."""

    path: Path
    form: str = "html"  # where the path's suffix names none
    game: int | None = None
    table: int = 0


@command
class SaveReport(LaptopCommand):
    """A problem report of the game on the table."""

    path: Path
    pictures: bool = False


@command
class AddPhotos(LaptopCommand):
    """To the review, which is begun if there is none. The reply comes once the files have been read."""

    paths: Sequence[Path]  # files, folders or zips
    ordered: bool = False  # they are listed as given, whatever their names; the cards still check the order


@command
class CountPhoto(LaptopCommand):
    """Give the counter the cards in a photograph. The reply comes once the file has been read."""

    path: Path
