"""Play to the right, jokers, and a lone defender, by camera and from photographs."""

import cmath
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
import pytest
from landed import lying
from tables import FOUR
from watching import Table

from companion.review import review_shots
from datasets.games.dealing import deal
from datasets.landings import stage
from datasets.staged import FIRST_SEED, follow, measure, summary
from scorekeeper import Card, Euchre, EuchreRules, Rules, Spades, SpadesRules, report
from scorekeeper.cards import BIG_JOKER, DECK, JOKERS, LITTLE_JOKER
from scorekeeper.tricks.questions import is_sure, questions
from vision.review.dispute import read_dispute
from vision.review.shots import Shot
from vision.sighting import Sighting
from vision.sources import Frame
from vision.tracker import Tracker
from vision.tracker.observing.landings import Landings
from vision.tracker.observing.watcher import Watcher
from vision.tracker.records import decode, encode

WITH_JOKERS = SpadesRules(top_trumps="jokers")
LONE_DEFENCE = EuchreRules(defend_alone=True)


def find_deal(rules, wanted=lambda dealt: True):
    return next(dealt for seed in range(500) if wanted(dealt := deal(Random(seed), FOUR, rules)))


def tricks_with_jokers(dealt):
    return [number for number, trick in enumerate(dealt.tricks, 1) for _, card in trick if card.is_joker]


def jokers_apart(dealt):
    return len(set(tricks_with_jokers(dealt))) == 2


def jokers_together_in(number):
    return lambda dealt: tricks_with_jokers(dealt) == [number, number]


def two_alone(dealer):
    """A game in which Ann goes alone in hearts, and Ben defends alone."""
    game = Euchre(FOUR, LONE_DEFENCE)
    if dealer:
        game.set_opening(dealer=dealer)
    game.set_trump("H")
    game.set_maker("Ann", alone=True)
    game.defend_alone("Ben")
    return game


TWO_ALONE = [
    [(0, "AC"), (1, "9C")],
    [(0, "9S"), (1, "AS")],
    [(1, "JH"), (0, "9H")],
    [(1, "AD"), (0, "9D")],
    [(1, "KD"), (0, "10H")],
]


# By camera


def landings(tricks):
    """Each card lies before its player. A joker is read only as a joker."""
    records = []
    for number, trick in enumerate(tricks):
        for place, (seat, card) in enumerate(trick):
            chances = {"LJ": 0.499, "BJ": 0.499} if card in JOKERS else None
            start = 1 + 6 * number
            records.append(lying(str(card), seat, start + place, start + 4.5, chances=chances))
    return records


def followed(dealt):
    return Table(landings(dealt.tricks), dealt.called()).finish()


def test_play_to_the_right_is_followed():
    dealt = find_deal(Rules(direction="anticlockwise"))
    game = followed(dealt).game
    assert report(game)["deals"][0]["tricks"] == report(dealt.game())["deals"][0]["tricks"]
    assert is_sure(game.deal)


def test_the_seats_are_handed_on_as_they_lie_in_the_picture_whichever_way_play_goes():
    dealt = find_deal(Rules(direction="anticlockwise"))
    records = landings(dealt.tricks)
    missed = records.pop(5)
    result = Tracker().read(records, (), dealt.terms, 100, final=True)
    assert [round(np.degrees(cmath.phase(way)) / 90) % 4 for way in result.layout.approaches] == [1, 2, 3, 0]
    ((_, seat), play), *_ = [(key, play) for key, play in result.plays if isinstance(key, tuple)]
    assert (FOUR[seat], play.card) == (play.player, missed.card)


def test_jokers_in_different_tricks_need_no_question_and_are_not_claimed_to_be_told_apart():
    dealt = find_deal(WITH_JOKERS, jokers_apart)
    game = followed(dealt).game
    assert (game.totals, is_sure(game.deal)) == (dealt.game().totals, True)
    assert [play.doubted for play in game.deal.plays if play.card.is_joker] == [True, True]


def test_of_two_jokers_in_a_trick_the_next_leader_played_the_big_one():
    dealt = find_deal(WITH_JOKERS, lambda dealt: not jokers_apart(dealt) and tricks_with_jokers(dealt)[0] < 13)
    game = followed(dealt).game
    assert [play.card for play in game.deal.plays] == [play.card for play in dealt.plays()]


@pytest.mark.parametrize("answer", JOKERS)
def test_two_jokers_in_the_last_trick_are_asked_about_once(answer):
    table = followed(find_deal(WITH_JOKERS, jokers_together_in(13)))
    (question,) = questions(table.game.deal)
    assert "Joker in trick 13?" in question.text
    table.edit(lambda game: game.correct(question.play, answer))
    last = table.game.deal.tricks[-1]
    (named,) = [turn for turn in last.turns if turn.id == question.play]
    assert set(JOKERS) <= set(last.cards)
    assert (last.winner == named.player, is_sure(table.game.deal)) == (answer == BIG_JOKER, True)


class JokerOnTheTable:
    """A reader that sees one joker, if it is asked to."""

    def look(self, picture, thorough, jokers):
        poses = np.array([[[600, 300], [600, 320], [620, 310]]], float)
        return [Sighting(np.zeros(len(DECK)), poses, np.array([645.0, 370.0]), joker=0.98)] if jokers else []

    def look_at(self, picture, box, view, jokers):
        return self.look(picture, False, jokers)


@pytest.mark.parametrize(("jokers", "cards"), [(True, [((LITTLE_JOKER, 0.49), (BIG_JOKER, 0.49))]), (False, [])])
def test_a_joker_lands_as_either_one_and_only_where_the_game_has_them(jokers, cards):
    watcher, table, landed = Watcher(JokerOnTheTable()), Landings(), []
    watcher.jokers = jokers
    for number in range(15):
        landed += table.update(watcher.update(Frame(np.full((720, 1280, 3), 60, np.uint8), number / 15)))
    assert [decode(encode(landing)).cards for landing in landed] == cards


def test_a_lone_defender_is_followed():
    game = Table(landings(TWO_ALONE), two_alone("Dan")).finish().game
    assert (game.totals["Ben"], is_sure(game.deal)) == (4, True)


def test_two_players_do_not_show_whose_seats_they_are():
    table = Table(landings(TWO_ALONE), two_alone(None)).finish()
    assert not is_sure(table.game.deal)
    table.edit(lambda game: game.set_opening(first="Ann", deal=game.deal.id))
    assert (table.game.totals["Ben"], is_sure(table.game.deal)) == (4, True)


def test_a_lone_defender_who_is_named_only_after_the_play():
    game = two_alone("Dan")
    game.defend_alone(None)
    table = Table(landings(TWO_ALONE), game).finish()
    assert not is_sure(game.deal)
    table.edit(lambda game: game.defend_alone("Ben", game.deal.id))
    assert (game.totals["Ben"], is_sure(game.deal)) == (4, True)


@pytest.mark.parametrize(
    ("game", "options", "players"),
    [
        ("whist", {"direction": "anticlockwise"}, None),
        ("spades", {"top-trumps": "jokers-and-two"}, 4),
        ("euchre", {}, 3),
    ],
)
def test_no_messy_deal_is_sure_and_wrong(game, options, players):
    figures = summary(list(measure(3, game, FIRST_SEED + 5000, options=options, players=players)))
    assert (figures["sure and wrong"], figures["with a false accusation"]) == (0, 0)
    assert figures["right"] >= 2


# From photographs


def seen_at(card, at):
    centre, corner = np.array([at.real, at.imag]), np.array([[-30, -48], [-30, -36], [-18, -42]])
    chances = np.array([0.999 if each == card else 0.0 for each in DECK])
    return Sighting(chances, np.stack([centre + corner, centre - corner]), centre, 0.999 if card in JOKERS else 0.0)


def photographs(tricks, layout="seats"):
    shots = []
    for number, trick in enumerate(tricks, 1):
        seen = []
        for place, (seat, card) in enumerate(trick):
            at = 320 + 240j + 130j * 1j**seat if layout == "seats" else 150 + 240j + 110 * place
            seen.append(seen_at(card, at))
        shot = Shot(Path(f"{number}.jpg"), np.zeros((480, 640, 3), np.uint8), [x for x in seen if not x.is_joker])
        shots.append(replace(shot, jokers=[x for x in seen if x.is_joker]))
    return shots


def reviewed(dealt, layout):
    shots, first = photographs(dealt.tricks, layout), FOUR[dealt.tricks[0][0][0]]
    review = review_shots(shots, FOUR, dealt.rules, layout, first, like=dealt.called().current_deal)
    assert review.shots_in_order == list(review.labelled) == shots
    return review.game


@pytest.mark.parametrize("layout", ["seats", "row"])
@pytest.mark.parametrize("rules", [Rules(direction="anticlockwise"), WITH_JOKERS])
def test_photographs_give_the_points(rules, layout):
    dealt = find_deal(rules, lambda dealt: rules != WITH_JOKERS or jokers_apart(dealt))
    game = reviewed(dealt, layout)
    assert (game.totals, game.deal.infractions, is_sure(game.deal)) == (dealt.game().totals, (), True)


@pytest.mark.parametrize("big_first", [True, False])
def test_a_photograph_with_both_jokers_is_asked_about_with_the_likelier_answer(big_first):
    def wanted(dealt):
        order = [card for trick in dealt.tricks for _, card in trick if card.is_joker]
        return not jokers_apart(dealt) and tricks_with_jokers(dealt)[0] < 9 and (order[0] == BIG_JOKER) == big_first

    dealt = find_deal(WITH_JOKERS, wanted)
    game = reviewed(dealt, "row")
    assert (game.totals, is_sure(game.deal)) == (dealt.game().totals, False)
    assert any("Joker" in question.text for question in questions(game.deal))


@pytest.mark.parametrize("layout", ["seats", "row"])
def test_photographs_of_a_lone_defender(layout):
    tricks = [[(seat, Card.parse(card)) for seat, card in trick] for trick in TWO_ALONE]
    review = review_shots(photographs(tricks, layout), FOUR, LONE_DEFENCE, layout, like=two_alone("Dan").current_deal)
    assert review.game.totals["Ben"] == 4


def test_a_joker_is_among_the_cards_of_a_dispute():
    tricks = [list(enumerate(map(Card.parse, cards.split()))) for cards in ("AS 3H 4S 5S", "AH LJ 5H 6H")]
    _, sightings = read_dispute(photographs(tricks, "row"), Spades(FOUR, WITH_JOKERS).terms)
    assert [seen.is_joker for seen in sightings.values()] == [False] * 5 + [True, False, False]


@pytest.mark.parametrize(("seed", "number", "trick"), [(100005, 2, 5), (1000023, 2, 9), (2000060, 1, 10)])
def test_an_unread_joker_is_asked_about_where_the_next_lead_does_not_bear_it_out(monkeypatch, seed, number, trick):
    monkeypatch.setattr("datasets.landings.camera.UNREAD_JOKERS", 1)
    outcomes = list(follow(stage(seed, "spades", held_out=True, options={"top-trumps": "jokers"})))
    assert any(f"Joker in trick {trick}?" in question for question in outcomes[number].why)
