"""A camera that is turned: followed by the background, or else never sure and wrong."""

import cv2
import numpy as np
import pytest
from landed import POINTS, laid, watch
from tables import FOUR
from watching import Table, after
from watching import laid as laid_for_a_tracked

from companion.following import Follower, Seen
from datasets.landings.turning import turned
from scorekeeper import Card, Hearts
from scorekeeper.cards import DECK
from scorekeeper.tricks.questions import is_sure
from vision.sighting import Sighting
from vision.sources import Frame
from vision.tracker.constraints import Led
from vision.tracker.explain import sentences
from vision.tracker.records import Gap, Landing

RATE = 15
SIZE = (640, 360)
MARKS = [(0, 0, 255), (255, 0, 0), (0, 255, 255)]  # the colours of a card's rank, its pip, and the point to their right


def cloth(seed):
    blotches = cv2.resize(np.random.default_rng(seed).normal(90, 12, (45, 80)), SIZE, interpolation=cv2.INTER_CUBIC)
    return np.dstack([blotches.astype(np.uint8)] * 3)


def with_a_card(picture):
    picture = picture.copy()
    picture[215:300, 345:405] = 240
    for colour, at in zip(MARKS, [(360, 230), (360, 246), (376, 238)], strict=True):
        cv2.circle(picture, at, 5, colour, -1)
    return picture


class MarkReader:
    """Finds the one card by its coloured marks, however the picture is turned."""

    def look(self, picture, thorough, jokers):
        marks = [np.argwhere(cv2.inRange(picture, colour, colour))[:, ::-1] for colour in MARKS]
        if not all(map(len, marks)):
            return []
        pose = np.array([mark.mean(0) for mark in marks])
        centre = pose[2] + 1.2 * (pose[1] - pose[0])
        return [Sighting(np.eye(len(DECK))[DECK.index(Card.parse("2C"))] * 0.999, pose[None], centre)]

    def look_at(self, picture, box, view, jokers):
        return self.look(picture, False, jokers)


def by(degrees):
    return lambda picture: cv2.warpAffine(picture, cv2.getRotationMatrix2D((320, 180), degrees, 1), SIZE)


def on_its_side(picture):
    return cv2.rotate(picture, cv2.ROTATE_90_CLOCKWISE)


def recorded(before, later, broke_off=False):
    """A bare table, then another view of it, on which a card lands."""
    told = []
    follower = Follower(MarkReader(), told.append)
    pictures = [before] * 3 + [later(before)] * 6 + [later(with_a_card(before))] * 8
    for number, picture in enumerate(pictures):
        follower.see(Frame(picture, number / RATE, after_gap=broke_off and number == 3))
    return list({record.id: record for seen in told for record in seen.records}.values())


@pytest.mark.parametrize("turn", [by(180), by(40), on_its_side], ids=["half", "any angle", "quarter"])
def test_the_background_keeps_a_card_in_its_place_when_the_camera_is_turned(turn):
    (unturned,), (landing,) = recorded(cloth(1), by(0)), recorded(cloth(1), turn)
    assert landing.at == pytest.approx(unturned.at, abs=0.1)


def test_a_picture_that_comes_back_as_another_cannot_be_compared_with_the_last():
    plain = np.full((*SIZE[::-1], 3), 90, np.uint8)

    def darker(picture):
        return np.where(picture == 90, np.uint8(60), picture)

    shifts = [
        [record.shifted for record in recorded(plain, later, broke_off=True) if isinstance(record, Gap)]
        for later in (darker, by(0))
    ]
    assert [any(each) for each in shifts] == [True, False]


@pytest.mark.parametrize("degrees", [90, 180, 230])
@pytest.mark.parametrize("time", [2.5, 12.5, 26.5, 27.5, 48.5, 74.5])
@pytest.mark.parametrize("noticed", [True, False])
def test_a_turn_that_the_background_missed_is_never_sure_and_wrong_and_accuses_nobody(time, degrees, noticed):
    watched = watch(turned([*laid(), *laid(start=100)], time, degrees, noticed))
    first, second = watched.game.deals
    assert first.points == POINTS or not (watched.result.sure and is_sure(first))
    assert second.points == POINTS or "Say who led" in " ".join(sentences(watched.results[1].doubts))
    assert watched.accused == set()


def test_the_order_of_play_finds_the_seats_again_and_saying_who_led_makes_that_sure():
    records = turned(laid(), 26.5, 180)
    unsure, told = watch(records), watch(records, [Led("Dan")])
    assert (unsure.game.totals, "Say who led" in unsure.doubts[0]) == (POINTS, True)
    assert (told.game.totals, told.doubts, told.asked) == (POINTS, [], [])


def test_every_deal_after_a_turn_asks_who_led_until_that_is_answered():
    watched = watch(turned([*laid(), *laid(start=100), *laid(start=200)], 90, 180))
    assert ["Say who led" in " ".join(sentences(result.doubts)) for result in watched.results] == [False, True, True]


def test_another_camera_that_takes_over_between_deals_asks_who_led():
    table = Table(laid_for_a_tracked(), Hearts(FOUR)).until(after(14))
    from_across = [x for x in turned(laid_for_a_tracked(), 0, 180, noticed=False) if isinstance(x, Landing)]
    table.tracked.update(Seen(0.0, first=True))
    table.tracked.update(Seen(after(14), from_across, last=True))
    assert [is_sure(deal) for deal in table.game.deals] == [True, False]
    table.edit(lambda game: game.set_opening(first="Dan", deal=game.deals[1].id))
    assert [(deal.points, is_sure(deal)) for deal in table.game.deals] == [(POINTS, True)] * 2
