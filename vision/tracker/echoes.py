"""A card often shows again as its trick is gathered, kept face up or looked back at. That is a second reading of it."""

from collections.abc import Sequence

from vision.tracker.accounts import Step
from vision.tracker.clues import UNKNOWN, Clue, Options, firmness
from vision.tracker.costs import SEEN_LATE, SHOWN

ECHO = 2.5  # the most that it counts, since a card that is misread once may well be misread in the same way again


class Echoes:
    def __init__(self, steps: Sequence[Step], clues: Sequence[Clue]) -> None:
        self._of: dict[int, list[tuple[Step, float]]] = {}
        for step in (step for step in steps if step.role in SEEN_LATE and step.number):
            reading = clues[step.place].reading
            if reading.card != UNKNOWN and (gain := firmness(reading.chance)) > 0:
                self._of.setdefault(reading.card, []).append((step, min(gain, ECHO)))

    def gain(self, play: Step, card: int) -> float:
        """How much it tells for a play's being this card."""
        soon = (
            gain
            for step, gain in self._of.get(card, ())
            if step.place > play.place and (step.number <= play.number + 1 or step.role == SHOWN)
        )
        return max(soon, default=0.0)

    def weighed(self, play: Step, options: Options) -> Options:
        if not any(card in self._of for card, _ in options):
            return options
        costs = sorted(((card, cost - self.gain(play, card)) for card, cost in options), key=lambda option: option[1])
        return tuple((card, cost - costs[0][1]) for card, cost in costs)
