"""Films two seconds of replay around each card that lands."""

from collections import deque

from vision.reader.marking import close_up
from vision.sighting import Sighting
from vision.sources import Frame
from vision.tracker.records import Landing

REPLAY = (-1.3, 0.7)  # seconds around the card's coming to rest
REPLAY_RATE = 6  # frames a second


class Replays:
    def __init__(self) -> None:
        self._recent: deque[Frame] = deque(maxlen=3 * REPLAY_RATE)
        self._waiting: deque[tuple[Landing, Sighting]] = deque()

    def film(self, landing: Landing, seen: Sighting) -> None:
        self._waiting.append((landing, seen))

    def see(self, frame: Frame) -> dict[int, list[bytes]]:
        """Return the replays that are ready, by landing: one at most, so that many cards do not hold up a frame."""
        if not self._recent or frame.time - self._recent[-1].time >= 0.95 / REPLAY_RATE:
            self._recent.append(frame)
        if not self._waiting or frame.time <= self._waiting[0][0].time + REPLAY[1]:
            return {}
        landing, seen = self._waiting.popleft()
        shown = [each for each in self._recent if REPLAY[0] <= each.time - landing.time <= REPLAY[1]]
        return {landing.id: [close_up(each.picture, seen.centre, seen.poses, False) for each in shown]}
