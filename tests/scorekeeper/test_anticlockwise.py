"""Play to the right. The players are still listed clockwise, as they sit."""

from random import Random

import pytest
from tables import FOUR

from scorekeeper import InputError, export, read_notation, report
from scorekeeper.bridge.files import records_of
from scorekeeper.games import KINDS
from scorekeeper.tricks.common_calls import Bids

RIGHT = {"direction": "anticlockwise"}


def written(kind, *lines, players=FOUR, **options):
    return read_notation("\n".join([f"game: {kind}", "deal", *lines]), players=players, options=RIGHT | options)


def test_the_player_on_the_dealers_right_leads_and_the_turn_goes_to_the_right():
    game = written("whist", "dealer: Ben", "trump: S", "2C 5C KC 9C", "4D 5D")
    first, second = game.deal.tricks
    assert [turn.player for turn in first.turns] == ["Ann", "Dan", "Cat", "Ben"]
    assert (first.winner, second.leader, game.deal.turn) == ("Cat", "Cat", "Ann")
    assert game.deal.infractions == ()


def test_the_report_gives_cards_in_the_order_of_play_and_says_which_way_that_is():
    reported = report(written("whist", "trump: S", "Ann: 2C KC 5C 9C"))
    (deal,) = reported["deals"]
    assert (reported["players"], deal["direction"], deal["dealer"]) == (list(FOUR), "anticlockwise", "Ben")
    assert deal["tricks"] == [{"leader": "Ann", "cards": ["2C", "KC", "5C", "9C"], "winner": "Dan"}]


def test_a_revoke_is_laid_to_the_player_who_made_it():
    game = written("whist", "trump: S", "Ann: AC 2D 3C 4C", "KC 5C 6C 7C")
    assert [(found.kind, found.player) for found in game.deal.infractions] == [("revoke", "Dan")]


def test_the_deal_passes_to_the_right_and_the_bids_start_there():
    game = written("oh-hell", "dealer: Cat", "bids: 1 2 3 5", "taken: 1 2 3 4")
    deal = game.current_deal
    assert (deal.dealer, deal.turn) == ("Ben", "Ann")
    assert [row.player for row in Bids().rows(deal)] == ["Ann", "Dan", "Cat", "Ben"]


def test_hearts_are_passed_to_the_right_first():
    game = written("hearts", "dealer: Ann", "points: 26 0 0 0", **{"first-lead": "left-of-dealer"})
    assert (report(game)["deals"][0]["pass"], game.passing) == ("right", "left")
    assert (game.current_deal.dealer, game.current_deal.turn) == ("Dan", "Cat")


def test_the_quotas_of_sergeant_major_go_to_the_right():
    game = written("sergeant-major", "dealer: Ann", "trump: S", "taken: 8 5 3", players=FOUR[:3])
    assert game.totals == {"Ann": 0, "Ben": 2, "Cat": -2}


def test_a_lone_makers_partner_passes_the_lead_to_the_right():
    game = written("euchre", "dealer: Dan", "maker: Ann alone")
    assert (game.terms.playing, game.current_deal.turn) == (("Ann", "Dan", "Ben"), "Ben")


def test_a_table_that_turns_round_passes_the_deal_the_new_way():
    game = written("whist", "dealer: Ben", "trump: S", "taken: 4 3 3 3")
    game.change_rules(game.rules.with_options({"direction": "clockwise"}))
    assert game.current_deal.dealer == "Cat"


def test_the_deal_passes_to_the_right_of_a_dealer_who_leaves():
    game = written("hearts", "dealer: Dan", "points: 26 0 0 0", "seats: Ann, Ben, Dan")
    assert game.current_deal.dealer == "Ben"


@pytest.mark.parametrize("name", [name for name, kind in KINDS.items() if kind.tricks])
def test_every_game_is_the_mirror_of_itself(name):
    kind = KINDS[name]
    players = FOUR[: kind.seats[1]]
    right = kind.start(players, kind.rules().with_options(RIGHT))
    left = kind.start([players[0], *reversed(players[1:])], kind.rules())
    cards = sorted(left.terms.cards)
    for game in (left, right):
        game.set_opening(dealer="Ben", first="Cat")
        for card in Random(1).sample(cards, 3 * len(players)):
            game.play(card)
    assert [trick.turns for trick in right.deal.tricks] == [trick.turns for trick in left.deal.tricks]
    assert report(read_notation(export(right))) == report(right)


def test_in_bridge_the_declarers_right_hand_opponent_leads_and_pbn_cannot_say_so():
    game = written("bridge", "contract: 4H Cat", "2C 3C 4C 5C")
    assert [turn.player for turn in game.deal.tricks[0].turns] == ["Ben", "Ann", "Dan", "Cat"]
    with pytest.raises(InputError, match="only play that goes clockwise"):
        records_of(game)
