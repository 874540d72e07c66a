"""Unread cards, gathers, second looks and pushed cards; and the keys of the fitted table."""

import tomllib
from dataclasses import replace

import pytest
from landed import POINTS, assert_clean, changed, laid, landing_of, read, two_at_once, watch, without
from tables import LEGAL

from datasets.fit import FILE
from datasets.staged import evening_of, follow, measure, summary
from scorekeeper import Card, Hearts, Rules
from vision.tracker import Tracker
from vision.tracker.model import rows
from vision.tracker.model.costs import Costs, fitted
from vision.tracker.model.roles import FOLLOW
from vision.tracker.records import Gather, UnreadCard
from vision.tracker.result import Reason

TO_CAT, TO_DAN = -1j, 1 + 0j


def unread(landing, face_up=True):
    return UnreadCard(landing.id, landing.time, landing.at, landing.left, landing.approach, face_up)


def taker_of_the_last(result):
    return next(play.player for _, play in result.plays if str(play.card) == "JH")


def test_an_unread_card_is_a_play_that_has_its_time_and_is_named_by_what_is_left():
    jack = landing_of(laid(), "JC")
    assert_clean(watched := watch([*without(laid(), "JC"), unread(jack)]))
    assert dict(watched.result.plays)[3, 1].time == jack.time


def test_an_unread_card_tells_whose_the_card_beside_it_was():
    *earlier, five, jack, ten = laid()
    cards = [*earlier, replace(jack, at=0.02j, approach=()), ten]
    assert (read(cards).sure, read([*cards, unread(five)]).sure) == (False, True)


def test_an_outline_beside_a_full_trick_and_a_back_change_nothing():
    queen = landing_of(laid(), "QS")
    extra = [replace(unread(queen), id=1, time=queen.time + 0.5, at=0j), replace(unread(queen, face_up=False), id=2)]
    assert_clean(watched := watch([*laid(), *extra]))
    assert watched.result.reasons == {}


@pytest.mark.parametrize(("way", "taker"), [(TO_CAT, "Cat"), (TO_DAN, "Dan")])
def test_the_gather_is_a_witness_to_who_took_the_last_trick(way, taker):
    result = read([*two_at_once(), Gather(1, 77.5, 0j, 78, (), way)])
    assert (taker_of_the_last(result), result.chance > 0.9) == (taker, True)


def test_a_gather_that_goes_the_wrong_way_does_not_outweigh_clear_cards():
    assert_clean(watch([*laid(), Gather(1, 77.5, 0j, 78, (), TO_CAT)]))


def test_a_table_that_plays_to_the_right_sees_its_gathers_in_the_mirror_too():
    def mirrored(record):
        record = replace(record, at=-record.at.conjugate(), approach=tuple(-x.conjugate() for x in record.approach))
        return replace(record, way=-record.way.conjugate()) if isinstance(record, Gather) else record

    terms = Hearts(["Ann", "Dan", "Cat", "Ben"], Rules().with_options({"direction": "anticlockwise"})).terms
    records = [mirrored(each) for each in (*two_at_once(), Gather(1, 77.5, 0j, 78, (), TO_DAN))]
    result = Tracker().read(records, (), terms, 90, final=True)
    assert (taker_of_the_last(result), result.chance > 0.9) == ("Dan", True)


def test_a_second_look_takes_the_place_of_a_faint_first_reading():
    cards = changed(laid(LEGAL[:4]), "6H", chances={"6D": 0.5, "6H": 0.3})
    looked_again = [*cards[:-1], replace(cards[-1], second_look=((Card.parse("6H"), 0.999),))]
    before, after = (read(each).plays[-1][1] for each in (cards, looked_again))
    assert [(str(play.card), play.doubted) for play in (before, after)] == [("6D", True), ("6H", False)]


def test_a_card_that_is_laid_down_and_pushed_in_is_played_once_when_it_was_laid_down():
    pushed = landing_of(laid(), "JC")
    first = replace(pushed, id=1, at=pushed.at * 2.5, approach=(), left=pushed.time + 0.8)
    watched = watch([*without(laid(), "JC"), first, replace(pushed, time=pushed.time + 1.2)])
    assert (watched.game.totals, watched.deal.infractions) == (POINTS, ())
    assert (dict(watched.result.plays)[1].time, watched.result.reasons) == (first.time, {pushed.id: Reason.SEEN_AGAIN})


def test_messy_deals_with_all_the_evidence_are_never_sure_and_wrong():
    figures = summary(list(measure(6, "hearts", 105_000, which="full")))
    assert (figures["sure and wrong"], figures["with a false accusation"], figures["right"] > 4) == (0, 0, True)


def test_two_seats_that_a_resting_hand_crossed_in_the_first_tricks_are_put_back_in_order():
    outcome = next(follow(evening_of(2000148, "hearts", "full")))
    assert (outcome.right, outcome.falsely_reported) == (True, False)


@pytest.mark.parametrize(
    ("game", "seed", "number"),
    [
        pytest.param("oh-hell", 2000020, 0, id="one trick at a new table, with the turned card taken for its lead"),
        pytest.param("oh-hell", 2000028, 0, id="one trick at a new table, whose lead shows late"),
        pytest.param("sergeant-major", 2000009, 1, id="a swap that scores otherwise only under another trump"),
        pytest.param("sergeant-major", 2000033, 1, id="a cut that is taken for the first trick"),
        pytest.param("hearts", 100036, 2, id="a card in a fan is taken for a lead, and two tricks are bent to fit"),
        pytest.param("sergeant-major", 130002, 2, id="a lead comes while the trick before still lacks a card"),
        pytest.param("euchre", 140007, 2, id="the score is settled, and the picture goes before the last trick"),
    ],
)
def test_a_deal_that_is_easily_mistaken_is_not_sure_and_wrong(game, seed, number):
    outcome = next(each for each in follow(evening_of(seed, game, "full")) if each.number == number)
    assert outcome.right or not outcome.sure


@pytest.mark.parametrize(
    ("game", "seed", "number"),
    [
        pytest.param("hearts", 100026, 0, id="the arms of plays onto a heap tell whose they are"),
        pytest.param("sergeant-major", 130026, 1, id="a misread lead does not settle trumps"),
    ],
)
def test_a_deal_that_is_easily_doubted_is_right_and_sure(game, seed, number):
    outcome = next(each for each in follow(evening_of(seed, game, "full")) if each.number == number)
    assert (outcome.right, outcome.why) == (True, ())


@pytest.mark.parametrize(
    ("game", "seed", "number"),
    [
        pytest.param("hearts", 120041, 2, id="the last gather tells which card was hidden"),
        pytest.param("hearts", 120064, 2, id="two rushed tricks were two hands thrown in"),
        pytest.param("sergeant-major", 130008, 1, id="the play has moved a little since the deal before"),
    ],
)
def test_the_likeliest_explanation_is_the_one_that_is_scored(game, seed, number):
    assert next(each for each in follow(evening_of(seed, game, "full")) if each.number == number).right


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda table: table["Stay"].update({"folow": [1.0] * 8}), 'Stay has no row "folow"'),
        (lambda table: table["Stay"].pop("follow"), 'lacks the row "follow" of Stay'),
        (lambda table: table.update({"Stey": {}}), "no part Stey"),
    ],
)
def test_a_table_of_costs_with_an_unknown_or_a_missing_row_is_refused(change, message):
    table = tomllib.loads(FILE.read_text("utf-8"))
    change(table)
    with pytest.raises(ValueError, match=message):
        Costs(table)


@pytest.mark.parametrize(("row", "column"), [(rows.Stay("folow"), "<1"), (rows.Stay(FOLLOW), "<3")])
def test_an_unknown_key_is_an_error_and_has_no_cost(row, column):
    with pytest.raises(KeyError):
        fitted().of(row, column)
