"""The picture and the replay of each play."""

from collections.abc import Iterable

from companion.following import Seen
from scorekeeper import Play, Store
from vision.index import Array

WAITING = 150  # landings whose pictures are held in case they turn out to be plays
IN_MEMORY = 400  # pictures of a game that is not stored; older ones are dropped


class Album:
    def __init__(self, store: Store | None, id: int | None, plays: Iterable[Play]) -> None:
        self.place = store, id
        self._kept: dict[int, bytes] = {}
        self._stills: dict[int, bytes] = {}
        self._replays: dict[int, list[bytes]] = {}
        self.patches: dict[int, Array] = {}  # by landing
        self._landings = {play.id: play.landing for play in plays if play.landing}
        self._plays = {landing: play for play, landing in self._landings.items()}

    def take(self, seen: Seen, ids: int) -> None:
        self._stills |= {id + ids: jpeg for id, jpeg in seen.pictures.items()}
        self._replays |= {id + ids: frames for id, frames in seen.replays.items()}
        self.patches |= {id + ids: patch for id, patch in seen.patches.items()}
        for held in (self._stills, self._replays, self.patches):
            for id in list(held)[:-WAITING]:
                del held[id]

    def claim(self, plays: Iterable[Play]) -> None:
        """Keep the pictures of landings that have become plays, or have become other plays than they were."""
        for play in (play for play in plays if play.landing):
            before, jpeg = self._plays.get(play.landing), self._stills.pop(play.landing, None)
            if jpeg := jpeg or (self.picture(before) if before and before != play.id else None):
                self._keep(play.id, jpeg)
            self._plays[play.landing], self._landings[play.id] = play.id, play.landing

    def _keep(self, play: int, jpeg: bytes) -> None:
        store, id = self.place
        if not (store and id and store.add_picture(id, play, jpeg)):
            self._kept[play] = jpeg
        for old in list(self._kept)[:-IN_MEMORY]:
            del self._kept[old]

    def picture(self, play: int) -> bytes | None:
        store, id = self.place
        return self._kept.get(play) or (store.picture(id, play) if store and id else None)

    def replay(self, play: int) -> list[bytes]:
        return self._replays.get(self._landings.get(play, 0), [])
