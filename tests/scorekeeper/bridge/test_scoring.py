"""Contracts, boards, the duplicate score, rubbers and Law 64, each on examples worked by hand."""

import pytest

from scorekeeper import Card, InputError, Suit
from scorekeeper.bridge.contract import Contract, contract_of, shortest_auction
from scorekeeper.bridge.laws import LawCase, Revoke, explain, transfers
from scorekeeper.bridge.rubber import Rubber, honours_in, score_rubber
from scorekeeper.bridge.scoring import duplicate_score
from scorekeeper.bridge.seats import SEATS, Seat, dealer_of_board, vulnerable_in_chicago, vulnerable_on_board

N, E, S, W = SEATS


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("4h", "4H"), ("3N", "3NT"), ("3 no-trumps", "3NT"), ("4♥ doubled", "4HX"), ("2Dxx", "2DXX"), ("Pass", "pass")],
)
def test_a_contract_is_read_however_it_is_typed(typed, meant):
    assert str(Contract.parse(typed)) == meant


@pytest.mark.parametrize("typed", ["", "8H", "0NT", "4", "4X", "4HXXX", "H4"])
def test_what_is_no_contract_is_refused(typed):
    with pytest.raises(InputError, match="not a contract"):
        Contract.parse(typed)


def test_the_declarer_is_the_first_of_the_side_to_name_the_trumps():
    calls = ["1H", "2H", "3H", "Pass", "Pass", "X", "Pass", "Pass", "Pass"]
    assert contract_of(W, calls) == (Contract(3, Suit.HEARTS, 1), W)


def test_nobody_doubles_their_partner():
    with pytest.raises(InputError, match="South cannot double at call 3"):
        contract_of(N, ["1H", "Pass", "X"])


@pytest.mark.parametrize("declarer", SEATS)
def test_the_shortest_auction_reaches_its_contract(declarer):
    contract = Contract.parse("3NTXX")
    assert contract_of(E, shortest_auction(E, contract, declarer)) == (contract, declarer)


def test_a_board_gives_the_dealer_and_who_is_vulnerable():
    assert "".join(dealer_of_board(board) for board in range(1, 7)) == "NESWNE"
    cycle = " ".join(vulnerable_on_board(board) for board in range(1, 18))
    assert cycle == "none NS EW all NS EW all none EW all none NS all none NS EW none"


def test_chicago_makes_the_dealers_side_vulnerable_on_the_middle_deals():
    assert [vulnerable_in_chicago(n, S.left(n)) for n in range(5)] == ["none", "EW", "NS", "all", "none"]


@pytest.mark.parametrize(
    ("contract", "made", "plain", "vulnerable"),
    [
        ("2C", 9, 110, 110),
        ("3NT", 9, 400, 600),
        ("2HX", 9, 570, 870),
        ("1NTXX", 8, 760, 1160),
        ("6S", 13, 1010, 1460),
        ("7NTXX", 13, 2280, 2980),
        ("4S", 8, -100, -200),
        ("4SX", 5, -1100, -1400),
        ("7NTXX", 0, -7000, -7600),
    ],
)
def test_the_duplicate_score(contract, made, plain, vulnerable):
    assert [duplicate_score(Contract.parse(contract), made, each) for each in (False, True)] == [plain, vulnerable]


def rubber_of(*deals):
    """Each deal's (below, above) for NS and then for EW, and how the rubber stands after them."""
    rubber, lines = Rubber(), []
    for contract, declarer, made, *honours in deals:
        score = score_rubber(rubber, Contract.parse(contract), declarer, made, *honours)
        lines.append(tuple((score.below[side], score.above[side]) for side in ("NS", "EW")))
        rubber = score.after
    return lines, rubber


def test_a_rubber_of_three_games():
    lines, after = rubber_of(
        ("2H", N, 10),
        ("4SX", W, 8),
        ("3NT", E, 10),  # a game, which ends the 60 of North and South
        ("3S", S, 9),
        ("2D", W, 6),  # now vulnerable
        ("6H", N, 13, {"NS": 150}),
        ("1NT", E, 8),
        ("3C", S, 9),
        ("3H", N, 9),
    )
    assert lines == [
        ((60, 60), (0, 0)),
        ((0, 300), (0, 0)),
        ((0, 0), (100, 30)),
        ((90, 0), (0, 0)),
        ((0, 200), (0, 0)),
        ((180, 30 + 500 + 150), (0, 0)),
        ((0, 0), (40, 30)),
        ((60, 0), (0, 0)),
        ((90, 500), (0, 0)),
    ]
    assert after == Rubber()


def test_two_games_to_none_win_700_and_defenders_may_hold_the_honours():
    lines, _ = rubber_of(("2SX", E, 8), ("4H", W, 10, {"NS": 100}))
    assert lines == [((0, 0), (120, 50)), ((0, 100), (120, 700))]


@pytest.mark.parametrize(
    ("deals", "bonus"),
    [
        ([("4H", N, 10)], (300, 0)),
        ([("4H", N, 10), ("1C", E, 7)], (300, 100)),
        ([("1C", E, 7), ("4H", N, 10)], (300, 0)),
        ([("4H", N, 10), ("4H", E, 10), ("1C", E, 7), ("1C", N, 7)], (0, 0)),
    ],
)
def test_an_unfinished_rubber(deals, bonus):
    assert tuple(rubber_of(*deals)[1].unfinished_bonus().values()) == bonus


@pytest.mark.parametrize(
    ("hand", "trump", "points"),
    [
        ("AH KH JH 10H 2H", Suit.HEARTS, 100),
        ("AH KH QH JH 10H", Suit.HEARTS, 150),
        ("AH KH QH 9H AS", Suit.HEARTS, 0),
        ("AH AS AD AC", None, 150),
        ("AH AS AD AC", Suit.CLUBS, 0),
    ],
)
def test_honours(hand, trump, points):
    assert honours_in([Card.parse(card) for card in hand.split()], trump) == points


# South declares. Each revoke is its seat, its trick and the suit led; each letter of `winners` took a trick.
LAW_64 = {
    "the offender won it and the side a later one": (["E3H"], "SSESSSWSWSSSS", [(2, LawCase.WON_IT_AND_LATER)]),
    "the offender won it and the side no later one": (["E3H"], "WWESSSSSSSSSS", [(1, LawCase.WON_IT)]),
    "partner won it": (["E3H"], "SSWSSSWSWSSSS", [(1, LawCase.SIDE_WON)]),
    "the side won only a later one": (["E3H"], "SSSSSSSSSSSSW", [(1, LawCase.SIDE_WON)]),
    "a trick won in dummy is not the declarer's": (["S3H"], "SSNSSSSSSSSSS", [(1, LawCase.SIDE_WON)]),
    "the side won only earlier tricks": (["E3H"], "EWSSSSSSSSSSS", [(0, LawCase.NONE_WON)]),
    "by dummy": (["N3H"], "SSNSSSSSSSSSS", [(0, LawCase.BY_DUMMY)]),
    "on the twelfth trick": (["E12H"], "SSSSSSSSSSSEE", [(0, LawCase.TWELFTH_TRICK)]),
    "again in the same suit": (["E3H", "E5H"], "SSSSEEESSSSSS", [(1, LawCase.SIDE_WON), (0, LawCase.REPEATED)]),
    "again in another suit": (["E3H", "E5C"], "SSSSEEESSSSSS", [(1, LawCase.SIDE_WON), (2, LawCase.WON_IT_AND_LATER)]),
    "no trick passes twice": (["E3H", "W5C"], "SSESWSSSSSSSS", [(1, LawCase.WON_IT), (1, LawCase.WON_IT)]),
    "by both sides": (["E3H", "S5C"], "SSESSEESSSSSS", [(0, LawCase.BOTH_SIDES)] * 2),
}


@pytest.mark.parametrize("case", LAW_64)
def test_law_64(case):
    texts, winners, expected = LAW_64[case]
    revokes = [Revoke(Seat(text[0]), int(text[1:-1]), Suit(text[-1])) for text in texts]
    found = transfers(revokes, [Seat(letter) for letter in winners], dummy=N)
    assert [(each.tricks, each.case) for each in found] == expected


def test_claimed_tricks_are_later_tricks():
    (found,) = transfers([Revoke(E, 3, Suit.HEARTS)], [S, S, E, S], dummy=N, claimed={"NS": 8, "EW": 1})
    assert explain(found, "Ben") == "Two tricks pass: Ben won trick 3, and that side won a later one."
