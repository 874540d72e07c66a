"""From pictures to landings, with a reader that is told where the cards lie."""

import numpy as np

from scorekeeper import Card
from scorekeeper.cards import DECK
from vision.outline import Survey
from vision.sighting import Sighting
from vision.sources import Frame
from vision.tracker.observing.landings import Landings
from vision.tracker.observing.watcher import Watcher

RATE = 15
SPAN = 20


class Table:
    """Cards are white patches on a grey cloth."""

    def __init__(self, cloth=60):
        self.cards, self._cloth = [], cloth

    def picture(self):
        picture = np.full((720, 1280, 3), self._cloth, np.uint8)
        for _, x, y in self.cards:
            picture[y - 20 : y + 160, x - 20 : x + 110] = 240
        return picture

    def look(self, picture, thorough, jokers):
        assert picture.shape == (720, 1280, 3)
        return self.look_at(picture, (0, 0, 1280, 720), None, jokers)

    def survey_at(self, picture, box, view, jokers):
        return Survey(self.look_at(picture, box, view, jokers), {}, [])

    def look_at(self, picture, box, view, jokers):
        return [
            Sighting(
                np.eye(len(DECK))[DECK.index(Card.parse(name))] * 0.999,
                np.array([[[x, y], [x, y + SPAN], [x + SPAN, y + SPAN / 2]]], float),
                np.array([x + 45.0, y + 70.0]),
            )
            for name, x, y in self.cards
            if box[0] < x < box[2] and box[1] < y < box[3]
        ]


def landed(comings, seconds, cleared=None, cloth=60):
    """For each landing, its card and the frame in which it was first told. Times are in frames."""
    table, landings, told = Table(cloth), Landings(), {}
    watcher = Watcher(table)
    for number in range(seconds * RATE):
        table.cards = table.cards * (number != cleared) + comings.get(number, [])
        for landing in landings.update(watcher.update(Frame(table.picture(), number / RATE))):
            told.setdefault(landing.id, (str(landing.card), number))
    return list(told.values())


def test_a_card_is_told_two_frames_after_it_stops_whenever_that_is():
    for stops in range(20, 25):
        assert landed({0: [("2C", 200, 200)], stops: [("9H", 800, 300)]}, 3)[1:] == [("9H", stops + 2)]


def test_a_card_that_hardly_differs_from_the_cloth_is_found_far_from_the_others():
    _, (card, told) = landed({0: [("2C", 200, 200)], 20: [("9H", 900, 400)]}, 3, cloth=231)
    assert card == "9H"
    assert told <= 26


def test_a_card_that_shows_in_two_places_at_once_lands_once_in_each():
    """A third and a fourth come beside them, so that each is read again without the other."""
    comings = {0: [("2C", 200, 200)], 15: [("2C", 900, 400)], 30: [("9H", 60, 200)], 45: [("4S", 760, 400)]}
    assert [card for card, _ in landed(comings, 5)] == ["2C", "2C", "9H", "4S"]


def test_a_card_that_is_taken_away_and_put_down_again_close_by_lands_twice():
    comings = {0: [("2C", 200, 200)], 90: [("2C", 250, 230)]}
    assert [card for card, _ in landed(comings, 7, cleared=30)] == ["2C", "2C"]
