"""An edit of a camera's deal gives its constraint itself, with no tracker at hand and in the same step."""

from dataclasses import replace

import pytest
from tables import FOUR, LEGAL, clicked, id_of

from companion.tracking.premises import constraints
from scorekeeper import Card, Hearts, Play
from scorekeeper.history import steps
from scorekeeper.tricks.records import Watch
from vision.tracker.constraints import Added, Gathered, Led, Named, NoPlay, PlayedBy, TakenBack

NINE = Card.parse("9H")


@pytest.fixture
def game():
    """Landings 1 to 6 are Dan's 2♣, Ann's 3♣, Ben's 4♣ and Cat's 5♣; then Cat's 5♠ and Dan's 4♠."""
    game = Hearts(FOUR)
    turns = [turn for trick in clicked(*LEGAL[:2]).deal.tricks for turn in trick.turns][:6]
    game.set_plays([Play(turn.card, turn.player, source="camera", landing=n) for n, turn in enumerate(turns, 1)])
    game.mark(game.deal.id, watch=Watch(landed=True))
    return game


EDITS = {
    "a card of a finished trick": (lambda g: g.correct(id_of(g, "3C"), NINE), [Named(2, NINE), TakenBack(2, False)]),
    "a card that still lies": (lambda g: g.correct(id_of(g, "4S"), NINE), [Named(6, NINE)]),
    "a card that nobody can name": (lambda g: g.correct(id_of(g, "4S"), None), [Named(6, None)]),
    "a seat": (lambda g: g.move(id_of(g, "3C"), "Ben"), [PlayedBy(2, "Ben"), TakenBack(2, False)]),
    "no play": (lambda g: g.remove(id_of(g, "4S")), [NoPlay(6)]),
    "taken back": (lambda g: g.take_back(id_of(g, "4S")), [TakenBack(6)]),
    "gathered": (lambda g: g.gather(), [Gathered(6)]),
    "a card by hand": (lambda g: g.play(NINE), [Added(2, "Ann", NINE)]),
    "the first lead": (lambda g: g.set_opening(first="Ben"), [Led("Ben")]),
}


@pytest.mark.parametrize("case", EDITS)
def test_an_edit_gives_its_constraint_and_undo_takes_it_away(game, case):
    edit, expected = EDITS[case]
    before = len(steps(game))
    edit(game)
    assert (constraints(game.deal), len(steps(game))) == (expected, before + 1)
    game.undo()
    assert constraints(game.deal) == []


def test_a_correction_that_is_repeated_changes_nothing(game):
    first, second = id_of(game, "3C"), id_of(game, "4C")
    game.correct(first, NINE)
    game.correct(second, "4C")
    before = len(steps(game))
    game.correct(first, NINE)
    assert len(steps(game)) == before


def test_the_answer_to_a_question_is_about_the_player_too(game):
    game.set_plays([replace(play, doubted=True, asked=True) for play in game.deal.plays])
    game.correct(id_of(game, "4S"), NINE)
    assert constraints(game.deal) == [Named(6, NINE), PlayedBy(6, "Dan")]


def test_two_cards_are_never_both_held_to_one_seat(game):
    game.move(id_of(game, "3C"), "Ben")
    game.move(id_of(game, "5C"), "Ben")
    seats = [each for each in constraints(game.deal) if isinstance(each, PlayedBy)]
    assert seats == [PlayedBy(2, "Cat"), PlayedBy(4, "Ben")]


def test_naming_the_first_leader_frees_the_seats_that_were_given_under_the_old_names(game):
    game.move(id_of(game, "4S"), "Ann")
    game.set_opening(first="Ben")
    assert constraints(game.deal) == [Led("Ben")]


@pytest.mark.parametrize(
    ("edit", "ends"),
    [
        (lambda game: game.misdeal(), True),
        (lambda game: game.claim("Ann"), True),
        (lambda game: game.enter_points({"Ann": 13, "Ben": 13}), True),
        (lambda game: game.write_points(dict.fromkeys(FOUR, 1)), True),
        (lambda game: game.end(), True),
        (lambda game: game.write_points({"Ann": 1}), False),
        (lambda game: game.remark("close", game.deal.id), False),
    ],
)
def test_a_deal_says_when_a_person_has_ended_it(game, edit, ends):
    edit(game)
    assert game.deal.details.watch.ended == ends
