"""The picture and the replay of each play."""

from collections.abc import Iterable
from typing import Any

from companion.following import Seen
from scorekeeper import Play, Store
from vision.index import Array

WAITING = 150  # landings whose pictures are held in case they turn out to be plays
IN_MEMORY = 400  # pictures of a game that is not stored; older ones are dropped


def _drop_oldest(items: dict[int, Any], keep: int) -> None:
    for id in list(items)[:-keep]:
        del items[id]


class Album:
    """Pictures come by landing. Once a landing has become a play, its picture is kept under that play's id."""

    def __init__(self, store: Store | None, id: int | None, plays: Iterable[Play]) -> None:
        self._store, self._game_id = store, id
        self._unstored: dict[int, bytes] = {}  # by play
        # By landing:
        self._stills: dict[int, bytes] = {}
        self._replays: dict[int, list[bytes]] = {}
        self.patches: dict[int, Array] = {}
        self._landing_of_play = {play.id: play.landing for play in plays if play.landing}
        self._play_of_landing = {landing: play for play, landing in self._landing_of_play.items()}

    def move_to(self, store: Store | None, id: int | None) -> None:
        self._store, self._game_id = store, id

    def take(self, seen: Seen, id_offset: int) -> None:
        """Hold a follower's pictures. Its ids plus `id_offset` are the game's."""
        self._stills |= {id + id_offset: jpeg for id, jpeg in seen.pictures.items()}
        self._replays |= {id + id_offset: frames for id, frames in seen.replays.items()}
        self.patches |= {id + id_offset: patch for id, patch in seen.patches.items()}
        for held in (self._stills, self._replays, self.patches):
            _drop_oldest(held, WAITING)

    def claim(self, plays: Iterable[Play]) -> None:
        """Keep the pictures of landings that have become plays, or have become other plays than they were."""
        for play in plays:
            if not play.landing:
                continue
            jpeg = self._stills.pop(play.landing, None)
            earlier_play = self._play_of_landing.get(play.landing)
            if not jpeg and earlier_play and earlier_play != play.id:
                jpeg = self.picture(earlier_play)
            if jpeg:
                self._keep(play.id, jpeg)
            self._play_of_landing[play.landing] = play.id
            self._landing_of_play[play.id] = play.landing

    def _keep(self, play: int, jpeg: bytes) -> None:
        stored = self._store and self._game_id and self._store.add_picture(self._game_id, play, jpeg)
        if not stored:
            self._unstored[play] = jpeg
            _drop_oldest(self._unstored, IN_MEMORY)

    def picture(self, play: int) -> bytes | None:
        if play in self._unstored:
            return self._unstored[play]
        if self._store and self._game_id:
            return self._store.picture(self._game_id, play)
        return None

    def replay(self, play: int) -> list[bytes]:
        return self._replays.get(self._landing_of_play.get(play, 0), [])
