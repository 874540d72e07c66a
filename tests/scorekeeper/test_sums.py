"""Bags from paper, partners' one total, and figures that no table could have."""

import pytest
from tables import FOUR, clicked

from scorekeeper import Euchre, Hearts, InputError, OhHell, SergeantMajor, Spades, Whist, export, history, read_notation
from scorekeeper.edits import Adjustment
from scorekeeper.games import is_draw
from scorekeeper.hearts.calls import shooter

SWAPPED = ("Ann", "Cat", "Ben", "Dan")
HEADER = "game: spades\nplayers: Ann, Ben, Cat, Dan\n"
THREE_BAGS = "deal\nbids: 2 3 2 3\ntaken: 4 3 3 3\n"


def take_three_bags(game):
    """The first and third players make 43, before any penalty for bags. Returns what they scored."""
    for player, bid in zip(game.players, (2, 3, 2, 3), strict=True):
        game.bid(player, bid)
    game.enter_tricks(dict(zip(game.players, (4, 3, 3, 3), strict=True)))
    assert read_notation(export(game)).totals == game.totals
    return game.deal.points[game.players[0]]


def test_a_file_counts_the_bags_in_totals_from_paper():
    game = read_notation(HEADER + 'adjust: Ann 248, Ben 120, "from paper"\n' + THREE_BAGS)
    assert game.totals == {"Ann": 191, "Ben": 180, "Cat": 191, "Dan": 180}


@pytest.mark.parametrize("first", [True, None])
@pytest.mark.parametrize(("total", "scored"), [(248, -57), (-42, -57), (246, 43), (-48, 43)])
def test_the_bags_are_the_last_digit_of_a_total_from_paper(total, scored, first):
    game = Spades(FOUR)
    game.adjust({"Ann": total}, first=first)
    assert take_three_bags(game) == scored


def test_totals_brought_over_later_rescore_the_deals_and_so_does_a_change_to_them():
    game = Spades(FOUR)
    take_three_bags(game)
    row = game.adjust({"Ann": 248}, first=True)
    assert game.totals["Cat"] == 191
    game.adjust({"Ann": 241, "Cat": 248}, row=row, first=False)
    assert game.totals["Cat"] == 284


def test_two_rows_from_paper_hold_the_bags_of_their_sum():
    game = Spades(FOUR)
    game.adjust({"Ann": 245}, first=True)
    game.adjust({"Ann": 3}, first=True)
    assert take_three_bags(game) == -57


@pytest.mark.parametrize("penalty", [-10, -5])
def test_a_penalty_leaves_the_bags_alone(penalty):
    game = Spades(FOUR)
    game.adjust({"Ann": 248}, first=True)
    game.adjust({"Ann": penalty})
    assert take_three_bags(game) == -57


def test_a_penalty_on_an_empty_sheet_holds_no_bags():
    game = Spades(FOUR)
    game.adjust({"Ann": -2}, first=False)
    assert take_three_bags(game) == 43


@pytest.mark.parametrize("points", [48, -42])
def test_typed_points_hold_bags(points):
    game = Spades(FOUR)
    game.enter_points({"Ann": points, "Ben": 50})
    assert take_three_bags(game) == -57


def test_an_agreed_score_holds_bags_and_is_the_whole_sides():
    game = Spades(FOUR)
    game.reseat(["Ann", "Ben", "Eve", "Dan"], {"Eve": 248})
    take_three_bags(game)
    assert (game.totals["Ann"], game.totals["Eve"]) == (191, 191)


def test_points_typed_in_sergeant_major_say_who_owes_cards():
    game = SergeantMajor(FOUR[:3])
    game.enter_points({"Ann": 2, "Ben": -2})
    assert history.standing(game).carry == {"Ann": 2, "Ben": -2, "Cat": 0}


def test_an_old_row_stays_with_the_partners_of_its_time():
    game = Whist(FOUR)
    row = game.adjust({"Ann": -1})
    game.reseat(SWAPPED)
    game.adjust({"Ann": -2}, row=row)
    assert game.totals == read_notation(export(game)).totals == {"Ann": -2, "Ben": 0, "Cat": -2, "Dan": 0}


def test_totals_from_paper_go_to_the_partners_who_begin_to_play():
    game = Spades(FOUR)
    game.reseat(SWAPPED)
    game.adjust({"Ann": 248}, first=True)
    assert take_three_bags(game) == -57
    assert game.totals["Ben"] == 191


@pytest.mark.parametrize("changed", ["Ann", "Cat"])
def test_changing_one_partners_figure_changes_the_sides(changed):
    game = Spades(FOUR)
    row = game.adjust({"Ann": -10})
    game.adjust({"Ann": -10, "Cat": -10} | {changed: -20}, row=row)
    assert game.totals == {"Ann": -20, "Ben": 0, "Cat": -20, "Dan": 0}


@pytest.mark.parametrize("way", ["adjust", "write_points", "enter_points"])
def test_two_figures_for_one_side_are_refused(way):
    game = Spades(FOUR)
    with pytest.raises(InputError, match="Ann and Cat are partners"):
        getattr(game, way)({"Ann": 50, "Cat": 40})
    assert game.next_undo is None


@pytest.mark.parametrize("line", ["adjust: Ann 5, Cat 4", "points: 5 0 4 0", "written: 5 0 4 0"])
def test_two_figures_for_one_side_are_refused_in_a_file(line):
    with pytest.raises(InputError, match="line 3: Ann and Cat are partners"):
        read_notation(HEADER + line)


def test_a_stored_row_that_partners_do_not_share_reads_back_the_same():
    game = Spades(FOUR)
    history.replay(game, [history.Step("penalty", (Adjustment(1, (("Ann", -20), ("Cat", -10))),))])
    assert read_notation(export(game)).totals == game.totals == {"Ann": -20, "Ben": 0, "Cat": -10, "Dan": 0}


def test_a_change_to_an_earlier_deal_reaches_a_stand_in():
    game = Spades(FOUR)
    game.enter_points({"Ann": 50})
    game.reseat(["Ann", "Ben", "Eve", "Dan"], {"Eve": 50})
    game.write_points({"Ann": 60}, game.deals[0].id)
    assert game.totals["Eve"] == game.totals["Ann"] == 60


def test_a_lone_hand_is_refused_with_tricks_for_the_partner_in_either_order():
    taken = {"Ann": 3, "Cat": 2}
    game = Euchre(FOUR)
    game.enter_tricks(taken)
    with pytest.raises(InputError, match="Cat would sit out"):
        game.set_maker("Ann", game.deal.id, alone=True)
    game = Euchre(FOUR)
    game.set_maker("Ann", alone=True)
    with pytest.raises(InputError, match="Cat sits this deal out"):
        game.enter_tricks(taken)


def test_a_lone_hand_is_refused_after_the_partner_claimed():
    game = Euchre(FOUR)
    game.play("9H", "Ann")
    game.claim("Cat")
    with pytest.raises(InputError, match="Cat would sit out"):
        game.set_maker("Ann", game.deal.id, alone=True)


def test_a_hand_that_is_made_smaller_than_its_typed_tricks_is_not_sure():
    game = OhHell(FOUR)
    for player in FOUR:
        game.bid(player, 1)
    game.enter_tricks({"Ann": 10})
    assert game.sure
    game.set_cards(5, game.deal.id)
    assert not game.sure


def test_there_is_nothing_to_claim_between_deals():
    game = clicked("Ann: 2C 5C KC 9C")
    game.claim("Ben")
    totals = game.totals
    with pytest.raises(InputError, match="no card has been played"):
        game.claim("Ann")
    assert (game.totals, len(game.deals)) == (totals, 1)


def test_there_is_nothing_to_claim_in_a_deal_that_was_typed():
    game = Hearts(FOUR)
    game.enter_points({"Ann": 13, "Ben": 13})
    with pytest.raises(InputError, match="no card has been played"):
        game.claim("Ann", game.deal.id)


def test_a_file_may_say_that_a_whole_hand_was_claimed():
    assert shooter(read_notation("players: Ann, Ben, Cat, Dan\ndeal\nclaim: Ann").deal) == "Ann"


@pytest.mark.parametrize(
    ("kind", "totals", "winners", "drawn"),
    [
        ("hearts", (5, 9, 9, 100), ["Ann"], False),
        ("hearts", (5, 100, 5, 100), ["Ann", "Cat"], True),
        ("pad", (5, 5, 0, 0), ["Ann", "Ben"], True),
        ("whist", (7, 3, 7, 3), ["Ann", "Cat"], False),
        ("whist", (3, 3, 3, 3), FOUR, True),
        ("spades", (90, 30, 90, 40), ["Ann", "Cat"], True),
    ],
)
def test_a_tie_is_a_draw_unless_it_is_between_partners(kind, totals, winners, drawn):
    assert is_draw(kind, FOUR, dict(zip(FOUR, totals, strict=True)), winners) is drawn
