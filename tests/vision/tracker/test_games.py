"""The tracker asks the terms and names no game: staged evenings of each."""

from dataclasses import replace
from pathlib import Path

import pytest

import vision
from datasets import fit
from datasets.landings import HELD_OUT, Habits, stage
from datasets.staged import FIRST_SEED, follow, measure, summary
from scorekeeper.cards import DECK
from scorekeeper.games import KINDS
from vision.tracker import Tracker
from vision.tracker.explain import sentences
from vision.tracker.model import rows
from vision.tracker.model.costs import Costs, fitted
from vision.tracker.model.measures import UNHURRIED, Moment, State
from vision.tracker.model.roles import FOLLOW, TURNED
from vision.tracker.records import Landing
from vision.tracker.result import Reason

GAMES = [name for name, kind in KINDS.items() if kind.tricks]


def first_deal(evening):
    return Tracker().read(evening.records, (), evening.deals[0].start().terms, evening.end, final=True)


def tidy(game, wanted=lambda hand: True):
    evenings = (stage(seed, game, deals=1, habits=Habits()) for seed in range(200))
    return next(x for x in evenings if wanted(x.deals[0].hand) and x.deals[0].tricks == x.deals[0].hand.terms.each)


@pytest.mark.parametrize("game", GAMES)
def test_no_messy_deal_is_sure_and_wrong_and_most_are_right(game):
    figures = summary(list(measure(12 if game == "hearts" else 6, game, FIRST_SEED + 5000, which="frozen")))
    assert (figures["sure and wrong"], figures["with a false accusation"]) == (0, 0)
    assert figures["right"] >= figures["deals"] * 2 / 3


@pytest.mark.parametrize("game", ["whist", "oh-hell", "euchre"])
def test_the_turned_up_card_is_no_play(game):
    evening = tidy(game, lambda hand: hand.terms.each > 3 and hand.turned.suit == hand.terms.trump)
    result, hand = first_deal(evening), evening.deals[0].hand
    assert (result.turned, result.trump) == (hand.turned, hand.terms.trump)
    assert [result.reasons[id] for id, piece in evening.pieces.items() if piece.role == TURNED] == [Reason.TURNED_UP]


def test_trumps_that_nobody_called_are_inferred_from_who_leads():
    evening = tidy("sergeant-major")
    assert first_deal(evening).trumps == (evening.deals[0].hand.terms.trump,)


def test_trumps_stay_open_while_no_trick_has_shown_them():
    evening = tidy("sergeant-major")
    early = replace(evening, records=[x for x in evening.records if evening.pieces[x.id].number == 1])
    assert len(first_deal(early).trumps) == 4


def test_a_lone_hand_has_tricks_of_three_and_score_cards_are_no_plays():
    evening = tidy("euchre", lambda hand: hand.terms.out)
    score = [Landing(900 + n, 20 + n, 2 + 1j * n, ((card, 0.999),)) for n, card in enumerate(DECK[3:5])]
    result = first_deal(replace(evening, records=[*evening.records, *score]))
    assert (result.out, len(result.plays), result.doubts) == (evening.deals[0].hand.terms.out, 15, ())
    assert {result.reasons[each.id] for each in score} <= {Reason.ASIDE, Reason.NO_CARD}


@pytest.mark.parametrize("seed", [800026, 800042])
def test_who_sat_out_is_not_guessed_from_seats_that_are_unevenly_spaced_and_not_yet_known(seed):
    assert any(
        "Say who went alone" in doubt for doubt in sentences(first_deal(stage(seed, "euchre", held_out=True)).doubts)
    )


def test_every_landing_is_a_play_or_has_a_reason():
    evening = stage(FIRST_SEED + 6000, deals=2, held_out=True)
    result, ids = first_deal(evening), {each.id for each in evening.records if isinstance(each, Landing)}
    plays = {key for key, _ in result.plays if isinstance(key, int)}
    assert (plays | result.reasons.keys(), plays & result.reasons.keys()) == (ids, set())


def test_no_game_is_named_in_the_tracker():
    source = " ".join(file.read_text("utf-8") for file in Path(vision.__file__).parent.glob("tracker/**/*.py"))
    assert [game for game in GAMES if KINDS[game].title in source] == []


def test_the_fit_sees_neither_the_seeds_nor_the_habits_that_are_measured():
    assert fit.EVENINGS < FIRST_SEED
    assert {habit for seed in range(40) for habit in stage(seed, deals=0).habits.odd} == set()
    assert {habit for seed in range(40) for habit in stage(seed, deals=0, held_out=True).habits.odd} == set(HELD_OUT)


def test_a_small_fit_comes_near_the_costs_that_ship():
    small = Costs(fit.fit(16))
    in_turn = rows.Order(Moment.FOLLOW, UNHURRIED)
    for row in [rows.Stay(FOLLOW), rows.Beside(FOLLOW), in_turn, rows.Next(State.IN_A_TRICK)]:
        assert small.chances(row) == pytest.approx(fitted().chances(row), abs=0.15)


@pytest.mark.parametrize("seed", [100036, 100066, 100472, 100481, 100581, 100653, 200143, 200299, 200310, 200433])
def test_a_missed_start_mixed_seats_and_cards_that_land_together_are_never_silently_wrong(seed):
    outcomes = list(follow(stage(seed, "hearts", held_out=True)))
    assert [each for each in outcomes if each.falsely_accused or (each.sure and not each.right)] == []
