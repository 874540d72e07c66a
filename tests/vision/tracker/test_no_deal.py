"""What is no deal has no points, and its cards are named."""

from dataclasses import replace

import pytest
from landed import POINTS, laid, lying, watch
from tables import FOUR, LEGAL
from watching import Table

from datasets.landings.pastimes import PASTIMES, stage_pastime
from scorekeeper import Hearts, Rules
from scorekeeper.games import KINDS
from vision.tracker.explain import sentences

GAMES = {
    "standard": lambda: Hearts(FOUR),
    "family": lambda: Hearts(FOUR, Rules.preset("family")),
    "whist": lambda: KINDS["whist"].start(FOUR, KINDS["whist"].rules()),
}


@pytest.mark.parametrize(("seed", "game"), list(enumerate(GAMES)))
@pytest.mark.parametrize("name", PASTIMES)
def test_a_pastime_scores_nothing_and_gives_a_note(name, seed, game):
    report = Table(stage_pastime(name, seed)[:60], GAMES[game]()).finish().report()
    taken = [trick for deal in report["deals"] for trick in deal["tricks"] if trick["winner"]]
    assert (taken, set(report["totals"].values())) == ([], {0})
    assert "in no deal" in report["notes"][0]


def test_a_pack_dealt_into_piles_is_improbable_while_it_goes_on_and_stays_so_if_a_leader_was_named():
    landings = stage_pastime("four piles", 1)
    table = Table(landings, GAMES["family"]()).until(landings[30].time)
    assert table.game.deal.details.watch.improbable
    table.edit(lambda game: game.set_opening(first="Ben", deal=game.deal.id)).finish()
    assert [deal.details.watch.improbable for deal in table.game.deals] == [True]
    assert set(table.game.totals.values()) == {0}


def test_what_the_table_has_confirmed_as_a_deal_is_not_dropped():
    landings = stage_pastime("four piles", 1)
    table = Table(landings, GAMES["family"]()).until(landings[30].time)
    table.edit(lambda game: game.vouch(game.deal.id)).finish()
    assert [len(deal.tricks) for deal in table.game.deals] == [13]


@pytest.mark.parametrize("game", ["standard", "family"])
def test_a_hand_that_is_laid_face_up_and_played_from_there_is_no_deal_of_its_own(game):
    played = laid(start=12)
    hand = [each for each in played if each.at.real > 0.7]
    row = [
        replace(lying(str(each.card), 3, 6, each.time - 0.4), id=n + 1, at=complex(2.6, n / 5 - 1.2))
        for n, each in enumerate(hand)
    ]
    with_row, alone = (Table(records, GAMES[game]()).finish().report() for records in ([*row, *played], played))
    assert [(deal["points"], deal["sure"]) for deal in with_row["deals"]] == [(alone["deals"][0]["points"], True)]


@pytest.mark.parametrize(("names", "deals"), [("2C 9H 3S JD 8S 6H", 0), ("2C 9C 3C JC 8S 6S", 1)])
def test_cards_that_come_beside_an_ungathered_trick_are_no_deal_unless_they_follow_suit(names, deals):
    seats = [0, 1, 2, 3, 3, 0]
    row = [lying(name, seats[n], 2 + 2 * n, 12.5 if n < 4 else 16) for n, name in enumerate(names.split())]
    assert len(Table(row, GAMES["family"]()).finish().report()["deals"]) == deals


def test_cards_before_a_deal_are_named_if_they_are_more_than_a_cut():
    row = [lying(name, 2, 1 + n, 9, 0.3 * n) for n, name in enumerate(["KS", "4H", "5C", "7D", "4C", "QS"])]
    watched = watch([*row, *laid(start=40)])
    said = " ".join(
        text for result in watched.results for text in (*sentences(result.notes), *sentences(result.doubts))
    )
    assert (watched.game.totals, "K♠, 4♥, 5♣, 7♦, 4♣ and Q♠ were seen" in said) == (POINTS, True)


def test_a_card_that_lay_beside_the_tricks_and_was_never_played_is_named():
    assert sentences(watch([*laid(LEGAL[:5]), lying("10H", 1, 17.8, 22, 3)]).result.notes) == (
        "10♥ was seen, but is in no deal.",
    )
