"""A person's edit is one more constraint on the landings."""

from dataclasses import replace
from random import Random

import pytest
from landed import POINTS, assert_clean, changed, laid, landing_of, lying, tricks_of, watch, without
from tables import FOUR, LEGAL

from datasets.landings import stage
from datasets.staged import answered, as_of
from scorekeeper import Card, Hearts
from scorekeeper.cards import DECK
from vision.tracker import Tracker
from vision.tracker.constraints import Added, Constraints, Ended, Gathered, Led, Named, NoPlay, PlayedBy, TakenBack
from vision.tracker.model.costs import fitted
from vision.tracker.model.observations import Observer
from vision.tracker.result import Reason

TERMS = Hearts(FOUR).terms


def id_of(name):
    return landing_of(laid(), name).id


def cards_of(result):
    return [(key, play.card, play.player, play.withdrawn) for key, play in result.plays]


def test_a_correction_stands_and_changes_nothing_else():
    watched = watch(laid(LEGAL[:8]), [Named(id_of("JC"), Card.parse("9H"))])
    assert [str(trick.cards[1]) for trick in watched.deal.tricks] == ["3C", "4S", "9H", "JD", "9D", "7D", "7S", "7C"]


def test_a_correction_that_changes_who_took_a_trick_says_that_the_two_disagree():
    watched = watch(laid(LEGAL[:6]), [Named(id_of("8S"), Card.parse("AS"))])
    assert ("best card of trick 3" in watched.doubts[0], watched.accused) == (True, set())


def test_a_card_that_was_ruled_out_is_not_played():
    result = watch(laid(LEGAL[:2])[:6], [NoPlay(id_of("4S"))]).result
    assert (id_of("4S") in dict(result.plays), result.reasons[id_of("4S")]) == (False, Reason.TOLD)


def test_a_person_may_say_who_played_a_card():
    watched = watch(laid(), [PlayedBy(id_of("JD"), "Cat"), PlayedBy(id_of("8D"), "Ben")])
    assert [str(card) for card in watched.deal.tricks[3].cards] == ["KD", "8D", "JD", "6H"]


def test_a_person_may_say_that_a_card_was_taken_back_though_it_still_lies_there():
    extra = lying("4H", 1, 19.7, 23.5)
    watched = watch([*changed(laid(), "JD", start=20.4), extra], [TakenBack(extra.id)])
    assert_clean(watched)
    assert dict(watched.result.plays)[extra.id].withdrawn


def test_a_person_may_end_a_trick_that_is_short():
    cards = changed(without(laid(), "6H"), "6D", start=22, end=29.5)
    assert [len(trick.order) for trick in watch(cards, [Gathered(id_of("8D"))]).deal.tricks[3:5]] == [4, 4]


def test_an_added_card_fills_its_place():
    assert_clean(watch(without(laid(), "JC", "3H"), [Added(3, "Ben", Card.parse("JC"))]))


@pytest.mark.parametrize("seen_from", [0, 8, 10])
def test_the_camera_goes_on_from_cards_that_were_entered_by_hand(seen_from):
    turns = [(trick.number, turn) for trick in tricks_of(tuple(LEGAL)) for turn in trick.turns][:10]
    assert_clean(watch(laid()[seen_from:], [Added(number, turn.player, turn.card) for number, turn in turns]))


def test_a_trick_that_was_never_seen_may_be_entered_whole():
    unseen = [Added(6, turn.player, turn.card) for turn in tricks_of(tuple(LEGAL))[5].turns]
    assert_clean(watch(without(laid(), *LEGAL[5].split()), unseen))


def test_nothing_lands_in_a_deal_that_a_person_ended():
    result = watch(laid(), [Ended(30)]).result
    assert (len(result.plays), result.ends) == (20, 30)


def test_naming_the_first_leader_moves_everyone_round_for_good():
    watched = watch([*laid(), *laid(start=100)], [Led("Ann")])
    assert [deal.points for deal in watched.game.deals] == [{"Ben": 15, "Cat": 1, "Dan": 0, "Ann": 10}] * 2
    assert (watched.accused, watched.asked, watched.doubts) == (set(), [], [])


def test_an_answer_leaves_other_doubts_open_to_later_cards():
    cards = changed(changed(laid(), "4S", chances={"AS": 0.8, "4S": 0.19}), "JC", chances={"JC": 0.5, "JS": 0.49})
    assert_clean(watch(cards, [Named(landing_of(cards, "JC").id, Card.parse("JC"))]))


def test_a_fact_about_nobody_or_nothing_is_passed_over():
    assert watch(laid(), [Led("Zoe"), Named(7, Card.parse("2D"))]).game.totals == POINTS


@pytest.mark.parametrize("seed", range(6))
def test_an_edit_and_its_reverse_at_any_two_moments_give_the_result_of_no_edit(seed):
    rng, evening = Random(seed), stage(seed + 7000, lambda: Hearts(FOUR), deals=1)
    tracker, records = Tracker(), evening.records
    untouched = Tracker().read(records, (), TERMS, evening.end, final=True)
    key, play = rng.choice([(key, play) for key, play in untouched.plays if isinstance(key, int) and not play.doubted])
    edit, reverse = rng.choice(
        [
            (Named(key, rng.choice(DECK)), Named(key, play.card)),
            (PlayedBy(key, rng.choice(FOUR)), PlayedBy(key, play.player)),
            (TakenBack(key, not play.withdrawn), TakenBack(key, play.withdrawn)),
            (NoPlay(key), Named(key, play.card)),
        ]
    )
    first, second = sorted(rng.uniform(play.time, evening.end) for _ in range(2))
    tracker.read(as_of(records, first), [edit], TERMS, first)
    tracker.read(as_of(records, second), [edit], TERMS, second)
    assert cards_of(tracker.read(records, [edit, reverse], TERMS, evening.end, final=True)) == cards_of(untouched)
    assert tracker.read(records, (), TERMS, evening.end, final=True) == untouched


def test_reading_card_by_card_gives_what_reading_all_at_once_does():
    evening, tracker = stage(7100, lambda: Hearts(FOUR), deals=1), Tracker()
    for now in range(0, int(evening.end), 4):
        tracker.read(as_of(evening.records, now), (), TERMS, now)
    whole = evening.records, (), TERMS, evening.end
    assert tracker.read(*whole) == Tracker().read(*whole)


def test_a_new_card_leaves_the_observations_of_earlier_tricks_as_they_were_so_they_are_not_searched_again():
    observe = Observer(TERMS.cards, fitted()).observe
    observed = [observe(laid()[:count], (), (), Constraints())[:8] for count in range(12, 17)]
    assert all(each == observed[0] for each in observed)


@pytest.mark.parametrize("seed", range(8))
def test_truthful_answers_never_make_it_worse_and_answering_all_gives_the_truth(seed):
    habits = replace(stage(seed + 7200, deals=0).habits, hidden=0.04, poor=0.6, at_once=0.3, gap=0)
    outcomes = list(answered(stage(seed + 7200, lambda: Hearts(FOUR), deals=1, habits=habits)))
    assert [each.right for each in outcomes] == sorted(each.right for each in outcomes)
    assert not any(each.falsely_accused for each in outcomes)
    assert outcomes[-1].right


@pytest.mark.parametrize("card", ["3C", "4C", "5C", "4S", "8D", "6H"])
@pytest.mark.parametrize("player", FOUR)
def test_a_card_that_is_given_to_any_player_stays_in_the_deal(card, player):
    result = watch(laid(LEGAL[:5]), [PlayedBy(id_of(card), player)]).result
    assert dict(result.plays)[id_of(card)].player == player


def test_a_card_that_is_given_to_another_player_changes_places_with_theirs():
    watched = watch(laid(), [PlayedBy(id_of("JD"), "Cat")])
    assert [str(card) for card in watched.deal.tricks[3].cards] == ["KD", "8D", "JD", "6H"]
