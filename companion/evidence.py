"""Cuts a picture, and two seconds of replay, for each card that the camera saw played."""

from collections import deque
from collections.abc import Mapping, Sequence

from vision.reader.marking import close_up
from vision.sources import Frame
from vision.tracker import Key
from vision.tracker.landings import Landing

REPLAY = (-1.3, 0.7)  # seconds around the card's coming to rest
REPLAY_RATE = 6  # frames a second
WAITING = 150  # landings whose pictures are held in case they turn out to be plays


class Evidence:
    def __init__(self, with_replays: bool) -> None:
        self._recent: deque[Frame] = deque(maxlen=3 * REPLAY_RATE if with_replays else 0)
        self._filming: list[Landing] = []
        self._stills: dict[int, bytes] = {}
        self._films: dict[int, list[bytes]] = {}
        self.replays: dict[int, list[bytes]] = {}  # by play, for the latest deal only
        self._deal: int | None = None

    def see(self, frame: Frame, landed: Sequence[Landing]) -> None:
        for landing in landed:
            self._stills[landing.id] = close_up(frame.picture, landing.centre, landing.poses, landing.rested)
        if self._recent.maxlen:
            if not self._recent or frame.time - self._recent[-1].time >= 0.95 / REPLAY_RATE:
                self._recent.append(frame)
            self._filming += [landing for landing in landed if landing.rested]
            # One a frame, so that a spread of cards does not hold up the next look.
            if self._filming and frame.time > self._filming[0].time + REPLAY[1]:
                card = self._filming.pop(0)
                shown = [each for each in self._recent if REPLAY[0] <= each.time - card.time <= REPLAY[1]]
                self._films[card.id] = [close_up(each.picture, card.centre, card.poses, False) for each in shown]
        for held in (self._stills, self._films):
            for id in list(held)[:-WAITING]:
                del held[id]

    def claim(self, plays: Mapping[Key, int], deal: int | None) -> dict[int, bytes]:
        """The pictures of landings that have become plays, by play. Each is given once."""
        if plays and deal != self._deal:
            self._deal, self.replays = deal, {}
        landed = {key: play for key, play in plays.items() if isinstance(key, int)}
        self.replays |= {play: self._films.pop(key) for key, play in landed.items() if key in self._films}
        return {play: self._stills.pop(key) for key, play in landed.items() if key in self._stills}
