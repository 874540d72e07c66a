"""Players' names: what one may be, and how a typed one is matched."""

import unicodedata
from collections.abc import Iterable, Sequence

from scorekeeper.errors import InputError, quoted

LONGEST_NAME = 60


def tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def seat_names(names: Iterable[str], most: int) -> tuple[str, ...]:
    if isinstance(names, str):
        raise InputError("give the players as a list of names, not as one text")
    seated = tuple(tidy(name) for name in names)
    if not 2 <= len(seated) <= most:
        raise InputError(f"this game takes 2 to {most} players, not {len(seated)}")
    for number, name in enumerate(seated):
        if not name:
            raise InputError(f"player {number + 1} has no name")
        if len(name) > LONGEST_NAME:
            raise InputError(f"the name {quoted(name)} is over {LONGEST_NAME} characters long")
        if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
            raise InputError(f"the name {quoted(name)} holds a character that cannot be shown")
        if match(name, seated[:number]):
            raise InputError(f"two players are called {quoted(name)}")
    return seated


def match(name: str, players: Iterable[str]) -> str | None:
    wanted = tidy(name).casefold()
    return next((player for player in players if player.casefold() == wanted), None)


def find_player(name: str, players: Sequence[str]) -> str:
    found = name if name in players else match(name, players)
    if found is None:
        raise InputError(f"{quoted(name)} is not a player; the players are {listed(players)}")
    return found


def left_of(player: str, players: Sequence[str], seats: int = 1) -> str:
    return players[(players.index(player) + seats) % len(players)]


def listed(items: Iterable[object], joint: str = "and") -> str:
    *most, last = [str(item) for item in items] or [""]
    return f"{', '.join(most)} {joint} {last}" if most else last
