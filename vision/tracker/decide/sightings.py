"""What other sightings say of a play's card. A card often shows again as its trick is gathered or looked back at."""

from collections.abc import Sequence
from itertools import takewhile

from scorekeeper.cards import ALL_CARDS
from vision.tracker.model.deal import MISFIT, DealModel
from vision.tracker.model.hypothesis import Step
from vision.tracker.model.readings import NUMBERS, TWINS, UNKNOWN, Options, log_odds
from vision.tracker.model.roles import INCIDENTS, LAID, SEEN_LATE, SHOWN

# The most that another sighting counts, as a cost.
SEEN_AGAIN = 4.0  # for a card that was read: one that is misread once may well be misread in the same way again
GLIMPSED = 7.0  # for a card that was not
SMEARED = 4.0  # and if it was moving then, since such cards are often misread
BY_NAME = 2.0  # beyond the reader's own odds, since what is no card seldom has the name of one that is missing
LIKE_ANOTHER = 1.5  # and so much less, if it may be a misreading of another card of the trick
UNLIKE = 3.0  # the further cost of a misread that has both the rank and the suit wrong


def cheapest_first(costs: dict[int, float]) -> Options:
    return tuple(sorted(costs.items(), key=lambda option: option[1]))


class Sightings:
    """Of the observations that are no plays, in one explanation."""

    def __init__(self, model: DealModel, steps: Sequence[Step]) -> None:
        self._model, self._steps = model, steps
        self._late: dict[int, list[tuple[Step, float]]] = {}  # by card, each with how much it counts
        for step in steps:
            if step.trick and step.role in SEEN_LATE:
                reading = model.observations[step.place].reading
                if reading.chance > 0.5:
                    self._late.setdefault(reading.card, []).append((step, min(log_odds(reading.chance), SEEN_AGAIN)))

    def _gain(self, play: Step, card: int) -> float:
        later = [(step, gain) for step, gain in self._late.get(card, ()) if step.place > play.place]
        return max((gain for step, gain in later if step.trick <= play.trick + 1 or step.role is SHOWN), default=0.0)

    def options(self, play: Step) -> Options:
        """Return what a play may be, by its reading and by what showed soon after."""
        options = self._model.observations[play.place].reading.options
        if not any(card in self._late for card, _ in options):
            return options
        costs = {card: cost - self._gain(play, card) for card, cost in options}
        least = min(costs.values())
        return cheapest_first({card: cost - least for card, cost in costs.items()})

    def guesses(self, trick: int, read: Options | None) -> Options:
        """Return what a play may be that was not read, or whose reading another play has a better claim to.

        That is any card; but sooner one that showed as the trick went.
        """
        model, known = self._model, dict(read or ((UNKNOWN, 0.0),))
        costs = dict.fromkeys(sorted(NUMBERS[card] for card in model.terms.cards), known[UNKNOWN])
        if read and read[0][0] != UNKNOWN:
            seen = ALL_CARDS[read[0][0]]
            for card in costs:
                if ALL_CARDS[card].suit != seen.suit and ALL_CARDS[card].rank != seen.rank:
                    costs[card] += UNLIKE
        for card, gain in self._shown_about(trick).items():
            if card in costs:
                costs[card] = min(costs[card], known[UNKNOWN] - gain)
        return cheapest_first(costs | known | {UNKNOWN: MISFIT})

    def _shown_about(self, trick: int) -> dict[int, float]:
        """The cards that showed during a trick or just after it, each with how much that says that it was in it."""
        observations, gains = self._model.observations, dict[int, float]()
        played = [observations[step.place].reading.card for step in self._steps if step.trick == trick and step.fits]
        twins = {TWINS[card] for card in played if card != UNKNOWN}
        for step in takewhile(lambda step: step.role is not LAID, self._steps):
            in_the_trick = step.trick == trick and step.role in INCIDENTS
            just_after = step.trick == trick + 1 and step.role in SEEN_LATE
            if not (in_the_trick or just_after):
                continue
            observation = observations[step.place]
            card = observation.reading.card
            gain = min(log_odds(observation.reading.chance) + BY_NAME, GLIMPSED if observation.rested else SMEARED)
            if card in twins:
                gain -= LIKE_ANOTHER
            if not in_the_trick:
                gain /= 2
            gains[card] = min(gains.get(card, 0.0) + max(gain, 0.0), GLIMPSED)
        return gains
