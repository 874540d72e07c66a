"""What the window remembers from one evening to the next."""

import json
from dataclasses import asdict, dataclass, field, replace
from typing import TypeVar

import msgspec
from PySide6.QtCore import QSettings

from companion import home
from companion.feed import SourceSettings
from scorekeeper.games import KINDS
from scorekeeper.ledger import Game
from vision.sources.framing import Framing

T = TypeVar("T", str, bool)
MOST_REMEMBERED = 12  # players


@dataclass(frozen=True)
class Setup:
    """How the last game was started: its kind, players and house rules, and the camera."""

    kind: str = "hearts"
    players: list[str] = field(default_factory=list)
    options: dict[str, str] = field(default_factory=dict)
    source: str = ""
    area: list[float] = field(default_factory=lambda: [0, 0, 1, 1])
    mirrored: bool = False

    def game(self) -> Game:
        kind = KINDS[self.kind]
        return kind.start(self.players, kind.rules().with_options(self.options))

    def with_camera(self, camera: SourceSettings | None) -> "Setup":
        if camera is None or not isinstance(camera.source, str):
            return replace(self, source="")
        return replace(self, source=camera.source, area=list(camera.framing.area), mirrored=camera.framing.mirrored)

    def source_settings(self) -> SourceSettings | None:
        if not self.source:
            return None
        return SourceSettings(self.source, Framing(tuple(self.area), self.mirrored))


class Preferences:
    """The settings file."""

    def __init__(self) -> None:
        home.prepare()
        self._file = QSettings(str(home.settings()), QSettings.Format.IniFormat)

    def get(self, name: str, default: T) -> T:
        value = self._file.value(name, default, type(default))
        return value if isinstance(value, type(default)) else default

    def set(self, name: str, value: str | bool) -> None:
        home.prepare(home.settings())  # Qt writes the file anew, with the mode that it finds
        self._file.setValue(name, value)
        self._file.sync()

    @property
    def setup(self) -> Setup | None:
        """None on a first run, or if what is stored makes no game."""
        try:
            setup = msgspec.convert(json.loads(self.get("setup", "")), Setup)
            setup.game()
        except (ValueError, LookupError, msgspec.ValidationError):
            return None
        return setup if len(setup.area) == 4 else None

    @property
    def players(self) -> list[str]:
        """Those who have played here, the latest first."""
        setup = self.setup
        latest = setup.players if setup else []
        return _without_repeats(latest + self.get("players", "").splitlines())

    def remember(self, setup: Setup) -> None:
        players = _without_repeats([*setup.players, *self.players])
        self.set("players", "\n".join(players[:MOST_REMEMBERED]))
        self.set("setup", json.dumps(asdict(setup)))


def _without_repeats(names: list[str]) -> list[str]:
    return list(dict.fromkeys(names))
