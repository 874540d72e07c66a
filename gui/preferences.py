"""What the window remembers from one evening to the next."""

import json
from dataclasses import asdict, dataclass, field, replace
from typing import TypeVar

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
        return SourceSettings(self.source, Framing(tuple(self.area), self.mirrored)) if self.source else None


class Preferences:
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
            setup = Setup(**json.loads(self.get("setup", "")))
            setup.game()
            return setup if len([float(edge) for edge in setup.area]) == 4 else None
        except (ValueError, TypeError, LookupError, AttributeError):
            return None

    @property
    def players(self) -> list[str]:
        """Those who have played here, the latest first."""
        setup = self.setup
        return list(dict.fromkeys([*(setup.players if setup else ()), *self.get("players", "").splitlines()]))

    def remember(self, setup: Setup) -> None:
        self.set("players", "\n".join(list(dict.fromkeys([*setup.players, *self.players]))[:MOST_REMEMBERED]))
        self.set("setup", json.dumps(asdict(setup)))
