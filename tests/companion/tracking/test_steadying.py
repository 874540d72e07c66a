"""A revoke that has been raised stands through a doubt that passes, and through nothing else."""

from dataclasses import replace

import pytest
from tables import LEGAL
from watching import Table, after, laid

from companion.tracking.steadying import PASSING
from scorekeeper import Card
from vision.tracker.deals import Tracker

# Dan discards on the spade of trick 2, and follows the spade of trick 3.
REVOKE = [LEGAL[0], "5S 4H 10S 6S", "QS JC 2S 8S"]
RAISED = after(3)


@pytest.fixture
def table():
    table = Table(laid(REVOKE)).until(RAISED)
    assert len(accused(table)) == 1
    return table


def accused(table):
    return [found.player for found in table.game.deal.infractions if found.kind == "revoke"]


@pytest.fixture
def sway(monkeypatch):
    """Changes what the tracker says of every play."""
    read = Tracker.read

    def sway(change):
        def swayed(*given):
            result = read(*given)
            return replace(result, plays=tuple((key, change(play)) for key, play in result.plays))

        monkeypatch.setattr(Tracker, "read", swayed)

    return sway


def doubted(play):
    return replace(play, doubted=True)


def test_a_doubt_withdraws_a_revoke_only_once_it_has_lasted(table, sway):
    sway(doubted)
    assert accused(table.until(RAISED + 1))
    assert accused(table.until(RAISED + 0.9 + PASSING))
    assert not accused(table.until(RAISED + 1.1 + PASSING))


def test_a_doubt_that_has_passed_does_not_count_toward_the_next(table, sway):
    for start in (RAISED + 1, RAISED + 1 + PASSING):
        sway(doubted)
        assert accused(table.until(start).until(start + PASSING / 2))
        sway(lambda play: play)
        table.until(start + PASSING * 0.75)


def test_a_revoke_that_was_withdrawn_comes_back_only_once_the_doubt_has_been_gone_as_long(table, sway):
    sway(doubted)
    assert not accused(table.until(RAISED + 0.1).until(gone := RAISED + 0.2 + PASSING))
    sway(lambda play: play)
    assert not accused(table.until(gone + 0.1).until(gone + PASSING))
    assert accused(table.until(gone + 0.2 + PASSING))


def test_another_reading_withdraws_it_at_once(table, sway):
    sway(lambda play: doubted(replace(play, card=Card.parse("4S"))) if str(play.card) == "4H" else play)
    assert not accused(table.until(RAISED + 0.1))


def test_a_doubt_counts_at_once_after_an_edit_or_when_the_camera_stops(table, sway):
    other = Table(laid(REVOKE)).until(RAISED)
    sway(doubted)
    assert not accused(other.until(RAISED + 0.1, last=True))
    assert not accused(table.edit(lambda game: game.correct(game.deal.plays[0].id, "2C")))


def test_doubted_cards_raise_no_revoke(sway):
    table = Table(laid(REVOKE)).until(after(2))
    sway(doubted)
    assert not accused(table.until(RAISED))
