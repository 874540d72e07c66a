"""A live camera's steps are kept short, by leaving long work for the next."""

import pytest
from tables import FOUR
from watching import Table, laid

from companion.following import Seen
from companion.tracking import TrackedGame
from scorekeeper import Hearts
from vision.tracker import Tracker
from vision.tracker.budget import DECIDING, Budget, OutOfTime

OVER = 120.0  # seconds, by when the deal has long been played


def test_a_read_that_is_cut_short_again_and_again_comes_to_the_same_result():
    tracker, terms, tries, result = Tracker(), Hearts(FOUR).terms, 0, None
    while result is None and tries < 50:
        tries += 1
        try:
            result = tracker.read(laid(), (), terms, OVER, budget=Budget(DECIDING))
        except OutOfTime:
            continue
    assert tries > 1
    assert result == Tracker().read(laid(), (), terms, OVER)


def test_a_read_that_was_cut_short_leaves_nothing_of_its_records_behind():
    tracker, terms, half = Tracker(), Hearts(FOUR).terms, laid()[:24]
    before = tracker.read(half, (), terms, OVER)
    with pytest.raises(OutOfTime):
        tracker.read(laid()[4:], (), terms, OVER, budget=Budget(30))
    assert tracker.read(half, (), terms, OVER + 100) == before


@pytest.mark.parametrize("last", [False, True])
def test_the_game_catches_up_at_the_next_ticks_or_when_the_camera_stops(monkeypatch, last):
    monkeypatch.setattr("companion.tracking.tracked_game.ONE_STEP", DECIDING)
    tracked = TrackedGame(Hearts(FOUR))
    tracked.update(Seen(0.0, first=True))
    tracked.update(Seen(OVER, laid(), more_soon=True))
    assert not tracked.game.deals
    for tick in range(1, 2 if last else 12):
        tracked.update(Seen(OVER + tick / 3, last=last, more_soon=not last))
    assert tracked.game.totals == Table(laid()).finish().game.totals != dict.fromkeys(FOUR, 0)
