"""The score stands still in a pause."""

import pytest
from landed import POINTS
from tables import LEGAL
from watching import Table, after, laid

from vision.tracker.records import Gap


@pytest.mark.parametrize("start", [0, after(2), after(2) + 2.5, after(12) + 3.5])
def test_nothing_that_lands_goes_or_waits_in_a_pause_changes_the_game(start):
    table = Table([*laid(), Gap(53, start, 200, "paused")]).until(start)
    before = table.report()
    assert [table.until(start + seconds).report() for seconds in (2, 10, 100)] == [before] * 3


def test_an_edit_in_a_pause_counts_and_brings_in_no_card_of_the_pause():
    table = Table([*laid(), Gap(53, after(2), after(4), "paused")]).until(after(3))
    table.edit(lambda game: game.correct(game.deal.plays[1].id, "7C"))
    assert (len(table.game.deal.plays), str(table.game.deal.plays[1].card)) == (8, "7C")


def test_play_that_went_on_in_a_pause_is_taken_in_afterwards():
    table = Table([*laid(), Gap(53, after(2), after(3), "paused")]).until(after(3) - 1)
    assert len(table.game.deal.plays) == 8
    assert table.finish().game.totals == POINTS


def test_a_deal_that_was_all_played_in_a_pause_waits_for_the_table_to_confirm_it():
    table = Table([*laid(), Gap(53, 0.5, after(14), "paused")]).until(after(15), last=True)
    assert [deal.details.watch.improbable for deal in table.game.deals] == [True]


def test_cards_of_a_pause_that_never_ends_are_named():
    pause = Gap(53, 0.5, cause="paused")
    report = Table([*laid(LEGAL[:1]), pause]).finish().report()
    assert (report["deals"], report["notes"]) == ([], ["Cards were seen in a pause: 2♣, 3♣, 4♣ and 5♣."])
