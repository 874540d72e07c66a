"""What is remembered from one evening to the next. It is kept in settings.ini, in the form that Qt writes."""

import configparser
import json
import re
import threading
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from typing import TypeVar

import msgspec

from companion import home
from companion.feed import SourceSettings
from scorekeeper import StorageError
from scorekeeper.games import KINDS
from scorekeeper.ledger import Game
from scorekeeper.text import write_text
from vision.sources.framing import Framing

T = TypeVar("T", str, bool)
MOST_REMEMBERED = 12  # players
_SECTION = "General"
_ESCAPE_OR_QUOTE = re.compile(r'\\x([0-9a-fA-F]{1,4})|\\(.)|"')
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t"}
_writing = threading.Lock()  # the window and the companion each write their own keys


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


def _unquoted(written: str) -> str:
    def plain(found: re.Match[str]) -> str:
        if found[1]:
            return chr(int(found[1], 16))
        escaped = found[2] or ""
        return _ESCAPED.get(escaped, escaped)

    text = _ESCAPE_OR_QUOTE.sub(plain, written)
    return text[1:] if text.startswith("@@") else text


def _quoted(text: str) -> str:
    if text.startswith("@"):  # Qt would take it for the name of a type
        text = "@" + text
    return json.dumps(text, ensure_ascii=False)


def _read() -> dict[str, str]:
    """Each value as it is written. Lines that cannot be read are passed over."""
    parser = configparser.ConfigParser(interpolation=None, strict=False, delimiters=("=",))
    with suppress(OSError, configparser.Error):
        parser.read_string(home.settings().read_text("utf-8-sig", errors="replace"))
    return dict(parser[_SECTION]) if parser.has_section(_SECTION) else {}


class Preferences:
    """The settings file. Play goes on if it cannot be written."""

    def get(self, name: str, default: T) -> T:
        written = _read().get(name)
        if written is None:
            return default
        if isinstance(default, bool):
            return _unquoted(written).lower() == "true"
        return _unquoted(written)

    def set(self, name: str, value: str | bool) -> None:
        written = json.dumps(value) if isinstance(value, bool) else _quoted(value)
        with _writing, suppress(StorageError):
            home.prepare()
            lines = [f"{key}={text}\n" for key, text in sorted((_read() | {name: written}).items())]
            write_text(home.settings(), f"[{_SECTION}]\n{''.join(lines)}")
            home.keep_private()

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
