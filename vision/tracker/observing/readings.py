"""Says which card each landing is: by its track's readings, by a second look, and by the deck's alphabet."""

from dataclasses import dataclass, replace

import numpy as np

from scorekeeper.cards import ALL_CARDS, DECK, Card
from vision.alphabets import Sitting
from vision.index import Array
from vision.reader import Reader
from vision.reader.careful import look_again
from vision.tracker.observing.tracks import Track
from vision.tracker.observing.watcher import CLEAR
from vision.tracker.records import Landing

NAMES_KEPT = 6
LEAST_CHANCE = 0.0001
NEWS = 0.1  # the change in a card's chances that is worth a new record; less near certainty
MOST_SECOND_LOOKS = 2  # at one landing


@dataclass
class _Reading:
    """What a landing was last recorded from."""

    name: int
    clarity: float
    second_look: Array | None  # what it found to be printed
    second_looks: int  # how many have been taken


class Readings:
    def __init__(self, reader: Reader | None) -> None:
        """Without a reader there are no second looks."""
        self.sitting = Sitting()
        self.jokers = False  # whether the pack has them
        self._reader = reader
        self._readings: dict[int, _Reading] = {}
        self._renamed: set[int] = set()  # landings whose chances the alphabet has moved

    def name_of(self, landing: Landing) -> int:
        """What its track was called when it was last recorded."""
        return self._readings[landing.id].name

    def named(self, landing: Landing, track: Track) -> Landing:
        """The landing with the cards that its track may be."""
        before = self._readings.get(landing.id)
        reading = _Reading(track.name, track.clarity, None, before.second_looks if before else 0)
        in_doubt = landing.rested and track.clarity < CLEAR
        if self._reader and in_doubt and track.glimpses and reading.second_looks < MOST_SECOND_LOOKS:
            reading.second_look = look_again(self._reader, [glimpse for _, glimpse in track.glimpses], track.printed)
            reading.second_looks += 1
        self._readings[landing.id] = reading
        self._renamed.update(self.sitting.note(landing.id, landing.time, track.printed))
        return self.in_the_decks_alphabet(landing)

    def revised(self, landing: Landing, track: Track) -> Landing:
        """The landing with what has been read since, where that is news."""
        before = self._readings[landing.id]
        least_news = min(NEWS, 0.01 + (1 - max(track.clarity, before.clarity)))
        if track.name != before.name or abs(track.clarity - before.clarity) > least_news:
            return self.named(landing, track)
        return landing

    def take_renamed(self) -> list[int]:
        """The ids of the earlier landings that should be put `in_the_decks_alphabet` again."""
        ids, self._renamed = sorted(self._renamed), set()
        return ids

    def in_the_decks_alphabet(self, landing: Landing) -> Landing:
        printed = self._readings[landing.id].second_look
        second_look = () if printed is None else self._cards(self.sitting.chances(landing.id, printed))
        return replace(landing, cards=self._cards(self.sitting.chances(landing.id)), second_look=second_look)

    def _cards(self, chances: Array) -> tuple[tuple[Card, float], ...]:
        if not self.jokers:
            chances = chances[: len(DECK)]
        chances = chances.astype(float).round(4).clip(max=1)
        first, *others = np.argsort(-chances, kind="stable")[:NAMES_KEPT]
        likeliest = ALL_CARDS[first], max(float(chances[first]), LEAST_CHANCE)
        return likeliest, *((ALL_CARDS[n], float(chances[n])) for n in others if chances[n])
