"""A worked example of each of the rules that tables add to Spades, Oh Hell and Euchre."""

import pytest
from tables import FOUR

from scorekeeper import Card, InputError, OhHell, Rules, export, read_notation, report
from scorekeeper.cards import BIG_JOKER, DECK, JOKERS, LITTLE_JOKER
from scorekeeper.codec import PlainGame, plain_step, replayed
from scorekeeper.history import steps
from scorekeeper.tricks.questions import is_sure

TEN = [*FOUR, "Eve", "Fay", "Gus", "Hal", "Ivy", "Jo"]
THREE = FOUR[:3]


def written(kind, *lines, players=FOUR, **options):
    options = {name.replace("_", "-"): str(value) for name, value in options.items()}
    game = read_notation("\n".join([f"game: {kind}", "deal", *lines]), players=players, options=options)
    assert report(read_notation(export(game))) == report(game)
    return game


def totals(game):
    return tuple(game.totals.values())


# Spades

THREE_BAGS = "bids: 2 3 2 3", "taken: 4 3 3 3", "deal"


@pytest.mark.parametrize(
    ("bags", "points", "tile"),
    [
        ("ten-cost-100", [43, 43, 43, -57], "0 tricks · 2 bags"),
        ("five-cost-50", [43, -7, 43, -7], "0 tricks · 2 bags"),
        ("no-penalty", [43, 43, 43, 43], "0 tricks"),
        ("score-nothing", [40, 40, 40, 40], "0 tricks"),
        ("each-costs-10", [10, 10, 10, 10], "0 tricks"),
    ],
)
def test_three_bags_a_deal(bags, points, tile):
    game = written("spades", *THREE_BAGS * 4, bags=bags)
    assert [deal.points["Ann"] for deal in game.deals] == points
    assert game.deal.variant.progress(game.current_deal.scoring.played)["Ann"] == tile


@pytest.mark.parametrize(("bags", "shown"), [("ten-cost-100", "6"), ("five-cost-50", "1"), ("no-penalty", "")])
def test_the_sheet_shows_the_bags_that_count_towards_a_penalty(bags, shown):
    deal = written("spades", *THREE_BAGS * 2, bags=bags).deals[1]
    assert deal.variant.carry_on_sheet(deal.outcome.carry["Ann"]) == shown


def test_a_total_from_paper_that_ends_in_8_is_two_bags_from_the_next_50():
    game = written("spades", "adjust: Ann 248", "deal", *THREE_BAGS, bags="five-cost-50")
    assert game.totals["Ann"] == 248 + 43 - 50


@pytest.mark.parametrize(
    ("bids", "taken", "points"),
    [("1 4 1 4", "2 4 3 4", 41), ("1 4 1 4", "2 5 1 5", -40), ("0 4 2 4", "0 5 4 4", 140), ("0 4 0 4", "0 7 0 6", 200)],
)
def test_under_the_board_a_contract_is_at_least_four(bids, taken, points):
    assert written("spades", f"bids: {bids}", f"taken: {taken}", board="yes").totals["Ann"] == points


def test_the_sheet_says_who_was_held_to_the_board():
    game = written("spades", "bids: 1 4 1 4", "taken: 2 4 3 4", board="yes")
    assert game.deal.outcome.remark == "Ann and Cat had to make the board, 4 tricks"


@pytest.mark.parametrize(
    ("bids", "taken", "points"), [("6 1 4 1", "7 1 4 1", 201), ("6 1 4 1", "5 2 4 2", -100), ("5 1 4 1", "6 1 4 2", 91)]
)
def test_ten_for_200(bids, taken, points):
    assert written("spades", f"bids: {bids}", f"taken: {taken}", ten_for_200="yes").totals["Ann"] == points


@pytest.mark.parametrize(
    ("top", "trick", "taker"),
    [
        ("jokers", "AS LJ 2S KS", "Ben"),
        ("jokers", "AS LJ bj KS", "Cat"),
        ("jokers", "AH KH AS 2S", "Cat"),
        ("jokers-and-two", "AH KH AS 2S", "Dan"),
        ("jokers-and-two", "AH LJ AS 2S", "Ben"),
    ],
)
def test_jokers_are_the_top_trumps(top, trick, taker):
    assert written("spades", f"Ann: {trick}", top_trumps=top).deal.tricks[0].winner == taker


@pytest.mark.parametrize(("players", "each", "out"), [(FOUR, 13, {"2C", "2D"}), (THREE, 17, {"2C", "2D", "2H"})])
def test_jokers_take_the_places_of_twos(players, each, out):
    terms = written("spades", players=players, top_trumps="jokers").terms
    assert (terms.each, terms.cards - set(DECK), set(map(str, set(DECK) - terms.cards))) == (each, set(JOKERS), out)


def test_a_joker_is_a_spade_for_following_suit_and_for_breaking_them():
    game = written("spades", "Ann: BJ 3H 4S 5S", "AH 4H 5H 6H", "AS LJ 6S 7S", top_trumps="jokers")
    found = {each.kind: each for each in game.deal.infractions}
    assert (found["unbroken-lead"].player, found["revoke"].player) == ("Ann", "Ben")
    assert found["revoke"].explanation == (
        "Ben played 3♥ on Big Joker in trick 1 but still held a spade: Ben played Little Joker in trick 3."
    )


def test_a_joker_is_stored_and_is_not_among_the_52():
    game = written("spades", "Ann: AH BJ LJ 3H", top_trumps="jokers")
    plain = PlainGame("spades", list(FOUR), game.rules.options(), [plain_step(step) for step in steps(game)])
    assert replayed(plain).deal.tricks[0].cards[1:3] == (BIG_JOKER, LITTLE_JOKER)
    assert (len(DECK), Card.parse("BJ").is_joker, any(card.is_joker for card in DECK)) == (52, True, False)


@pytest.mark.parametrize(("kind", "line"), [("spades", "Ann: AH BJ 2H 3H"), ("whist", "turned: LJ")])
def test_a_game_without_jokers_refuses_one(kind, line):
    with pytest.raises(InputError, match="is a joker, and this game is played without them"):
        written(kind, line)


def test_hearts_has_no_joker_to_take_out_or_to_score():
    for options in ({"removed": "BJ"}, {"penalties": "LJ:5"}):
        with pytest.raises(InputError, match="is a joker"):
            Rules().with_options(options)


def test_a_player_may_still_be_called_bj():
    game = written("hearts", "BJ 2C 3C 4C 5C", players=["Ann", "BJ", "LJ", "Dan"])
    assert (game.deal.tricks[0].leader, game.deal.tricks[0].winner) == ("BJ", "Ann")


# Oh Hell


@pytest.mark.parametrize(("seats", "each"), [(5, 10), (6, 8), (7, 7), (8, 6), (9, 5), (10, 5)])
def test_the_first_hand_is_the_most_that_leaves_a_card_to_turn_up(seats, each):
    assert OhHell(TEN[:seats]).terms.each == each


def test_ten_play_oh_hell():
    game = written("oh-hell", "bids: 1 0 0 2 0 0 1 0 0 0", "taken: 1 0 0 1 0 0 1 0 0 2", players=TEN)
    assert totals(game) == (11, 10, 10, 1, 10, 10, 11, 10, 10, 2)
    assert game.terms.each == 4


@pytest.mark.parametrize(("score", "points"), [("minus-one", (13, 10, -2, -1)), ("minus-ten", (50, 20, -20, -10))])
def test_a_missed_bid_loses_points(score, points):
    assert totals(written("oh-hell", "bids: 3 0 2 4", "taken: 3 0 4 3", score=score)) == points


# Euchre


@pytest.mark.parametrize(
    ("taken", "points"),
    [("3 1 1", (1, 0, 0)), ("5 0 0", (3, 0, 0)), ("2 3 0", (0, 2, 2)), ("0 2 1", (0, 2, 2)), ("3 1 0", (1, 0, 0))],
)
def test_of_three_the_maker_plays_against_the_other_two(taken, points):
    game = written("euchre", "trump: H", "maker: Ann", f"taken: {taken}", players=THREE)
    assert (totals(game), is_sure(game.deal), report(game)["sides"]) == (points, True, [["Ann"], ["Ben"], ["Cat"]])


def test_of_three_a_defenders_revoke_scores_only_for_the_maker():
    tricks = "Ann: AC 9D 9C", "KC QC 10C", "claim: Ann"
    assert totals(written("euchre", "trump: H", "maker: Ann", *tricks, players=THREE)) == (2, 0, 0)


def test_with_no_trumps_there_are_no_bowers():
    game = written("euchre", "trump: none", "maker: Ann", "Ann: JH QH JD JS", no_trumps="yes")
    assert (game.deal.tricks[0].winner, report(game)["deals"][0]["trump"]) == ("Ben", "none")


@pytest.mark.parametrize(
    ("taken", "points"), [("2 3 0 0", (0, 4, 0, 4)), ("3 2 0 0", (1, 0, 1, 0)), ("5 0 0 0", (4, 0, 4, 0))]
)
def test_a_lone_defender_scores_4_for_a_euchre(taken, points):
    game = written("euchre", "trump: H", "defender: Ben", "maker: Ann alone", f"taken: {taken}", defend_alone="yes")
    assert (totals(game), is_sure(game.deal)) == (points, True)


def test_two_play_to_each_trick_and_the_lead_passes_over_both_who_sit_out():
    game = written(
        "euchre", "dealer: Ben", "trump: H", "maker: Ann alone", "defender: Ben", "9C AC", defend_alone="yes"
    )
    assert [(turn.player, str(turn.card)) for turn in game.deal.tricks[0].turns] == [("Ann", "9C"), ("Ben", "AC")]
    assert game.deal.tricks[0].winner == "Ben"


@pytest.mark.parametrize(
    ("lines", "allowed", "message"),
    [
        (("maker: Ann alone", "defender: Ben"), "no", "nobody defends alone"),
        (("maker: Ann", "defender: Ben"), "yes", "only against a maker who goes alone"),
        (("maker: Ann alone", "defender: Cat"), "yes", "only against a maker who goes alone"),
        (("maker: Ann alone", "defender: Ben", "taken: 2 2 0 1"), "yes", "Dan sits this deal out"),
    ],
)
def test_who_cannot_defend_alone(lines, allowed, message):
    with pytest.raises(InputError, match=message):
        written("euchre", *lines, defend_alone=allowed)


def test_the_lone_defender_is_taken_back_by_a_word_or_with_the_maker():
    game = written("euchre", "maker: Ann alone", "defender: Ben", defend_alone="yes")
    game.defend_alone(None)
    assert game.terms.playing == ("Ann", "Ben", "Dan")
    game.defend_alone("Dan")
    game.set_maker("Ben", alone=True)
    assert game.terms.playing == ("Ann", "Ben", "Cat")


def test_an_opening_that_was_set_in_a_deal_since_emptied_is_exported_with_the_next():
    game = written("hearts", "dealer: Cat", "pass: across", "Ann: 2C", "unfinished", "deal", "points: 13 13 0 0")
    game.remove(game.deals[0].plays[0].id)
    (deal,) = report(read_notation(export(game)))["deals"]
    assert (deal["dealer"], deal["pass"]) == ("Cat", "across")
