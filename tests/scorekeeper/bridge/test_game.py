"""Bridge as a game: its three ways of scoring, claims, revokes and the notation."""

import pytest

from datasets.bridge import scores_of_random_deal
from scorekeeper import Bridge, BridgeRules, Card, InputError, Store, Suit, export, read_notation, report
from scorekeeper.games import sheet

PLAYERS = ("Ann", "Ben", "Cat", "Dan")
HANDS = """
hand: Ann AS KS QS 2S 4H 3H 2H 4D 3D 2D 4C 3C 2C
hand: Ben JS 10S 9S AH KH QH 5H 7D 6D 5D 7C 6C 5C
hand: Cat 8S 7S 6S JH 10H 9H AD KD QD 8D 10C 9C 8C
hand: Dan 5S 4S 3S 8H 7H 6H JD 10D 9D AC KC QC JC
"""


def read(*deals, rules="standard", end=""):
    """The game of these deals, which must also read back the same from its export."""
    body = "".join(f"deal\n{deal}\n" for deal in deals)
    game = read_notation(f"game: bridge\nplayers: {', '.join(PLAYERS)}\nrules: {rules}\n{body}{end}")
    assert report(read_notation(export(game))) == report(game)
    assert "exact" not in export(game)
    return game


def column(game, key):
    return [deal[key] for deal in report(game)["deals"]]


def test_random_deals_have_the_score_that_openspiel_gives():
    deals = [scores_of_random_deal(seed) for seed in range(40)]
    assert [ours.score for ours, _ in deals] == [theirs for _, theirs in deals]


def test_a_chicago_is_four_deals():
    game = read(
        "contract: 4H Ann\nmade: 10", "contract: 3NT Ben\nmade: +1", "contract: pass", "contract: 2♠x by Cat\nmade: 6"
    )
    assert column(game, "dealer") == list(PLAYERS)
    assert column(game, "vulnerable") == ["none", "EW", "NS", "all"]
    assert column(game, "contract") == ["4H", "3NT", "pass", "2SX"]
    assert column(game, "made") == [10, 10, None, 6]
    assert column(game, "score") == [420, -630, 0, -500]
    assert (game.totals["Cat"], game.totals["Dan"], game.winners, game.sure) == (420, 1130, ("Ben", "Dan"), True)


def test_a_board_gives_the_dealer_and_who_is_vulnerable_and_the_next_follows_on():
    made = "contract: 3NT Ann\nmade: 9"
    game = read(f"board: 7\n{made}", made, f"dealer: Cat\nvulnerable: NS\n{made}", made, made, rules="duplicate")
    assert column(game, "board") == [7, 8, 9, 10, 11]
    assert column(game, "dealer") == ["Cat", "Dan", "Cat", "Ben", "Cat"]
    assert column(game, "score") == [600, 400, 600, 600, 400]
    assert not game.winners


def test_a_rubber_is_won_on_points_and_not_by_the_side_with_two_games():
    game = read(
        "contract: 7NTX Ann\nmade: 5",
        "contract: 2H Ann\nmade: 9\nhonours: Cat 100",
        "contract: 1NT Cat\nmade: 7",
        "contract: 4S Ann\nmade: 10",
        rules="rubber",
    )
    assert column(game, "vulnerable") == ["none", "none", "none", "NS"]
    assert [deal.points["Ann"] for deal in game.deals] == [0, 190, 40, 820]
    assert (game.totals["Ben"], game.winners) == (2000, ("Ben", "Dan"))
    written = sheet(game).rows[1].across_the_line
    assert (written.above["Ann"], written.below["Ann"]) == (130, 60)


def test_an_unfinished_rubber_has_its_bonuses_once():
    game = read("contract: 4S Ann\nmade: 10", "contract: 1C Ben\nmade: 7", rules="rubber", end="end\nend")
    assert (game.totals["Ann"], game.totals["Ben"]) == (420, 120)
    assert sheet(game).rows[-1].cells == {"Ann": "300", "Ben": "100", "Cat": "300", "Dan": "100"}


def test_honours_in_a_known_hand_score_unless_the_table_says_otherwise():
    deal = "contract: 1H Ann\nhand: Ben AH KH QH 10H\nmade: 7"
    assert read(deal, rules="rubber").totals["Dan"] == 100
    assert read(f"{deal}\nhonours: none", rules="rubber").totals["Dan"] == 0


def test_a_deal_waits_for_a_contract_that_comes_after_the_play():
    game = read("Dan: AC 2C 5C 8C\nclaim: Cat 7")
    assert [each["question"] for each in report(game)["questions"]] == ["What was the contract?"]
    game.set_contract("1NT", "Cat", game.deal.id)
    assert (column(game, "score"), game.deal.dealer, game.sure) == ([90], "Ann", True)


def test_a_defender_may_claim_some_of_the_rest():
    game = read("contract: 1NT Cat\nAC 2C 5C 8C\nclaim: Ben 4")
    assert column(game, "made") == [8]
    assert "Ben took 4 of the last 12" in sheet(game).rows[0].remark


def test_a_result_stays_with_the_declarer_when_a_wrong_one_is_put_right():
    game = read("contract: 4H Ann\nmade: 10")
    game.set_contract("4H", "Ben", game.deal.id)
    assert column(game, "score") == [-420]


def test_a_deal_that_was_not_passed_out_after_all_keeps_its_row_and_asks_for_its_result():
    game = read("contract: pass", "contract: 1NT Ann\nmade: 7")
    game.set_contract("4H", "Ben", game.deals[0].id)
    assert [each["question"] for each in report(game)["questions"]] == ["How many tricks did Ben make?"]
    assert (column(game, "dealer"), game.sure) == (["Ann", "Ben"], False)
    assert report(read_notation(export(game))) == report(game)
    game.set_made(10, game.deals[0].id)
    assert (column(game, "score"), game.sure) == ([-420, 90], True)


def test_a_deal_that_came_from_a_review_with_its_trumps_is_written_by_its_contract():
    game = read("contract: 4H Ann\nmade: 10")
    game.mark(game.deal.id, trump=Suit.HEARTS)
    assert report(read_notation(export(game))) == report(game)


def test_a_result_that_the_play_rules_out_is_not_sure():
    game = read("contract: 7NT Cat\nAC 2C 5C 8C\nmade: 13")
    assert report(game)["notes"] == ["Deal 1: The result is 13 tricks, but Cat's side won 0 of the 1 played."]


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("contract: 4H", "not a contract and its declarer"),
        ("contract: 8H Ann", "not a contract"),
        ("contract: 4H Zed", "not a player"),
        ("made: 10", "needs a contract"),
        ("contract: pass\nmade: 10", "needs a contract"),
        ("contract: 4H Ann\nmade: 14", "from 0 to 13"),
        ("contract: 1NT Cat\nAC 2C 5C 8C\nclaim: Cat 13", "from 0 to 12 tricks"),
        ("hand: Ann AS\nhand: Ben AS", "AS is dealt twice"),
        ("honours: Ann 100", "do not score"),
    ],
)
def test_a_line_that_cannot_be_is_refused(lines, cause):
    with pytest.raises(InputError, match=cause):
        read(lines)


# Cat declares in hearts. Ben ruffs the first trick, though he has clubs.
RUFF = "contract: 2H Cat\nAC 2C 5H 8C"


def only_revoke(game):
    (found,) = game.deal.infractions
    return found


def test_a_known_hand_proves_a_revoke_at_once_and_it_can_still_be_put_right():
    game = read(f"{HANDS}contract: 2H Cat\nAC 2C 5H")
    found = only_revoke(game)
    assert (found.player, found.found, found.proof.by, found.proof.card) == ("Ben", 1, "hand", Card.parse("5C"))
    assert "not yet established: Ben can still take the card back and play a club" in found.explanation
    game.take_back(found.plays[0])
    game.play("5C")
    assert only_revoke(game).status == "corrected"


def test_a_revoke_is_established_only_once_the_offenders_side_plays_again():
    game = read(f"{HANDS}contract: 1NT Cat\nAC 2C 5C JH\nKC")
    assert "not yet established" in only_revoke(game).explanation
    game.play("3C")
    assert "It is established. One trick passes if Cat's side wins another." in only_revoke(game).explanation


@pytest.mark.parametrize(
    ("ending", "made", "why"),
    [
        ("claim: Cat 6", 8, "Two tricks pass: Ben won trick 1"),
        ("claim: Cat", 12, "Two tricks pass: Ben won trick 1"),
        ("claim: Cat 6\nwaived: Ben", 6, "played 6♣ in trick 2."),
        ("made: 8", 8, "The result is the one that was given"),
    ],
)
def test_tricks_pass_for_a_revoke_that_a_later_card_proves(ending, made, why):
    game = read(f"{RUFF}\n6C 9C KC 3C\nQC 4C 7C 10C\n{ending}")
    assert column(game, "made") == [made]
    assert why in only_revoke(game).explanation


def test_the_dummys_revoke_is_seen_as_it_is_made_and_costs_no_trick():
    game = read("contract: 2H Cat\nhand: Ann 4C 2H\nAC 2H")
    assert only_revoke(game).player == "Ann"
    game.play("5C")
    game.play("8C")
    game.claim("Cat", tricks=7)
    game.rule(only_revoke(game), "upheld")
    assert column(game, "made") == [8]
    assert "No trick passes for a revoke by dummy." in only_revoke(game).explanation


@pytest.mark.parametrize("play", ["AC 2C 5H? 8C", "AC? 2C 5H 8C"])
def test_a_doubted_card_accuses_nobody_whatever_the_hands(play):
    game = read_notation(f"{HANDS}contract: 2H Cat\n{play}", players=PLAYERS, game="bridge")
    assert not game.deal.infractions
    assert [each["kind"] for each in report(game)["questions"]] == ["card"]


def test_an_unknown_card_may_have_been_the_last_of_its_suit():
    assert not read("contract: 2H Cat\nhand: Ben 5C\nAD 2D ? 8D\nDan: AC 2C 5H 8C").deal.infractions


def test_a_hand_that_the_play_contradicts_proves_nothing_and_is_doubted():
    game = read("contract: 2H Cat\nhand: Ben 8C\nAC 2C 5H 8C\nclaim: Cat")
    assert (game.deal.infractions, game.sure) == ((), False)


def test_hands_with_no_play_are_a_deal_that_asks_nothing():
    game = read(HANDS, "unplayed", HANDS, rules="duplicate")
    assert (column(game, "board"), column(game, "points"), report(game)["questions"]) == ([1, 2, 3], [None] * 3, [])
    assert [len(hand) for hand in game.deal.known_hands.values()] == [13] * 4


def test_a_stored_game_keeps_its_hands_and_claims_and_follows_a_new_name(tmp_path):
    game = read(f"{HANDS}{RUFF}\nclaim: Cat 6", rules="rubber")
    game.rename("Ben", "Bo")
    with Store(tmp_path / "games.sqlite") as store:
        id = store.add(game)
    with Store(tmp_path / "games.sqlite") as store:
        assert report(store.open(id)) == report(game)
    assert only_revoke(game).player == "Bo"


def test_a_deal_that_is_put_right_rescores_the_rest_of_the_rubber():
    game = Bridge(PLAYERS, BridgeRules(scoring="rubber"))
    for made in (10, 8):
        game.set_contract("4S", "Ann")
        game.set_made(made)
    game.set_made(9, game.deals[0].id)
    assert [deal.points["Ben"] for deal in game.deals] == [50, 100]
