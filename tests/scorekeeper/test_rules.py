import pytest
from tables import FOUR, LEGAL, SWEEP, click, clicked, id_of, play, written

from datasets.games.dealing import NAMES
from scorekeeper import Card, Hearts, InputError, Rules
from scorekeeper.hearts.calls import awaits_moon_choice
from scorekeeper.hearts.rules import pack_for
from scorekeeper.presets import find_rules, save_preset


def points(deal):
    return list(deal.points.values())


@pytest.mark.parametrize("text", ["10H", "TH", "th", "H10", "10♥", "10♥\ufe0f", "♡t"])
def test_a_card_is_read_as_people_write_it(text):
    assert str(Card.parse(text)) == "10H"


@pytest.mark.parametrize(
    ("preset", "players", "removed", "each", "kitty", "undealt"),
    [
        ("standard", 3, "2D", 17, 0, 0),
        ("standard", 4, "", 13, 0, 0),
        ("standard", 5, "2C 2D", 10, 0, 0),
        ("standard", 6, "3C 4C 2D 3D", 8, 0, 0),
        ("standard", 7, "3C 2D 3D", 7, 0, 0),
        ("family", 3, "", 13, 13, 0),
        ("family", 5, "", 10, 2, 0),
        ("family", 6, "", 8, 4, 0),
        ("family", 7, "", 7, 3, 0),
    ],
)
def test_the_pack_for_each_number_of_players(preset, players, removed, each, kitty, undealt):
    pack = pack_for(Rules.preset(preset), players)
    assert " ".join(map(str, sorted(pack_for(Rules(), 4).cards - pack.cards))) == removed
    assert (pack.each, pack.kitty, pack.undealt) == (each, kitty, undealt)


@pytest.mark.parametrize("preset", Rules.PRESETS)
def test_two_players_leave_two_of_28_cards_undealt(preset):
    pack = pack_for(Rules.preset(preset), 2)
    assert (len(pack.cards), pack.each, pack.kitty, pack.undealt) == (28, 13, 0, 2)


def test_hearts_cost_one_and_the_queen_thirteen():
    assert points(play(*LEGAL)) == [15, 1, 0, 10]


def test_the_bonus_card_counts_for_its_taker():
    assert points(play(*LEGAL, rules="omnibus")) == [5, 1, 0, 10]
    assert points(play(*LEGAL, bonus="10D")) == [15, -9, 0, 10]


def test_black_maria():
    assert points(play(*LEGAL, penalties="KS:10 AS:7")) == [15, 11, 0, 17]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, [0, 26, 26, 26]),
        ({"moon": "shooter"}, [-26, 0, 0, 0]),
        ({"moon": "off"}, [26, 0, 0, 0]),
        ({"sun": "yes"}, [0, 52, 52, 52]),
        ({"bonus": "JD"}, [-10, 26, 26, 26]),
        ({"penalties": "KS:10 AS:7"}, [0, 43, 43, 43]),
    ],
)
def test_the_moon(options, expected):
    assert points(play(*SWEEP, **options)) == expected


def test_the_shooter_may_choose():
    game = written(*SWEEP, moon="choice")
    assert awaits_moon_choice(game.deal)
    game.choose_moon("shooter", game.deal.id)
    assert points(game.deal) == [-26, 0, 0, 0]


def test_the_moon_may_need_the_bonus_card():
    lines = ("Ann: 2C JD 3C 4C", "claim: Ann")
    assert points(play(*lines, bonus="JD")) == [0, 26, 26, 16]
    assert points(play(*lines, bonus="JD", moon_needs_bonus="yes")) == [26, 0, 0, -10]


def test_a_lost_trick_makes_a_moon_but_no_sun():
    assert points(play("Ann: 2C 5C 3C 4C", "claim: Ann", sun="yes")) == [0, 26, 26, 26]


def test_the_kitty_goes_to_whoever_takes_the_first_trick():
    three = {"players": FOUR[:3], "leftover": "kitty", "cards_each": 2, "moon": "off"}
    assert points(play("Ann: 2C 5C 3C", "2H 3H 4H", **three)) == [3, 23, 0]


def test_undealt_cards_count_for_nothing():
    assert points(play("Ann: 2C 4C", "2H 4H", players=FOUR[:2], cards_each=2, moon="off")) == [2, 0]


def test_a_claim_takes_every_unplayed_card_and_the_trick_on_the_table():
    assert points(play(*LEGAL[:9], "KH 3H", "claim: Cat")) == [15, 0, 9, 2]


def test_cards_are_thrown_in_to_nobody_only_once_none_scores():
    with pytest.raises(InputError, match="who takes the rest"):
        clicked(*LEGAL[:3]).claim(None)


def test_dealer_lead_and_pass_rotate():
    game = Hearts(FOUR, Rules.preset("family"))
    game.set_opening(dealer="Dan")
    seen = []
    for _ in range(5):
        game.play("2C")
        seen.append((game.dealer, game.deal.tricks[0].leader, game.passing))
        game.enter_points({"Ann": 3, "Ben": 5, "Cat": 4, "Dan": 4}, bonus_taker="Ann")
    assert seen == [
        ("Dan", "Ann", "right"),
        ("Ann", "Ben", "left"),
        ("Ben", "Cat", "across"),
        ("Cat", "Dan", "hold"),
        ("Dan", "Ann", "right"),
    ]


def test_across_drops_out_for_an_odd_table():
    assert Rules().rotation(5) == ("left", "right", "hold")


def test_a_pass_set_by_hand_moves_the_rotation_on_from_there():
    game = Hearts(FOUR)
    game.set_opening(passing="across")
    click(game, *LEGAL)
    assert game.passing == "hold"


def test_a_misdeal_keeps_the_dealer_and_the_pass():
    game = written("dealer: Ben", *LEGAL[:4], "misdeal")
    assert (game.dealer, game.passing, set(game.totals.values())) == ("Ben", "left", {0})


def test_the_game_ends_when_someone_reaches_the_target():
    assert written(*LEGAL, target=16).winners == ()
    assert written(*LEGAL, target=15).winners == ("Cat",)


def test_the_game_may_end_by_deals_or_by_the_clock():
    assert written(*LEGAL, "deal", *LEGAL, deals=2).winners == ("Cat",)
    assert written(*LEGAL, "clock: 599", minutes=10).winners == ()
    assert written(*LEGAL, "clock: 600", minutes=10).winners == ("Cat",)
    assert Rules().with_options({"deals": "5"}).target is None


def test_exactly_the_target_drops_to_half_before_the_end_is_tested():
    game = written(*LEGAL, target=15, exact_halves="yes")
    assert (game.totals["Ann"], game.winners) == (7, ())


def test_a_tie_is_shared_or_played_on():
    assert written("points: 20 6 0 0", target=20).winners == ("Cat", "Dan")
    assert written("points: 20 6 0 0", target=20, tie="play-on").winners == ()


def test_players_come_go_and_change_seats():
    game = clicked(*LEGAL)
    game.reseat(["Ann", "Eve", "Cat", "Dan"])
    assert game.totals["Eve"] == 1
    game.reseat(["Dan", "Eve", "Fay"], {"Fay": 40})
    game.enter_points({"Dan": 13, "Fay": 13})
    assert [game.totals[player] for player in game.players] == [23, 1, 53]
    game.end()
    assert game.winners == ("Eve",)


def test_whoever_takes_over_a_seat_takes_later_corrections_too():
    game = clicked(*LEGAL)
    game.reseat(["Ann", "Eve", "Cat", "Dan"])
    game.enter_points({"Ben": 20, "Ann": 6}, game.deals[0].id)
    assert game.totals["Eve"] == 20


def test_a_newcomer_needs_a_score_and_seats_change_only_between_deals():
    with pytest.raises(InputError, match="agree on a score for Eve"):
        Hearts(FOUR).reseat(NAMES[:5])
    with pytest.raises(InputError, match="finish the deal"):
        clicked(LEGAL[0]).reseat(FOUR[::-1])


def test_a_deal_keeps_the_rules_that_it_was_played_under():
    game = clicked(*LEGAL)
    game.change_rules(Rules.preset("omnibus"))
    click(game, *LEGAL)
    game.correct(id_of(game, "2C", 0), "2C")
    assert [deal.points["Ann"] for deal in game.deals] == [15, 5]


@pytest.mark.parametrize(
    ("entered", "options", "scored"),
    [
        ("13 13 0 0", {}, [13, 13, 0, 0]),
        ("26 0 0 0", {}, [0, 26, 26, 26]),
        ("0 26 26 26", {}, [0, 26, 26, 26]),
        ("-26 0 0 0", {"moon": "choice"}, [-26, 0, 0, 0]),
        ("Ben 14, Dan 2", {"bonus": "JD"}, [0, 14, 0, 2]),
    ],
)
def test_a_deal_may_be_entered_as_points(entered, options, scored):
    assert points(play(f"points: {entered}", **options)) == scored


@pytest.mark.parametrize(
    ("entered", "options", "cause"),
    [
        ("13 12 0 0", {}, "add up to 25"),
        ("7 7 6 6", {}, "no way of sharing"),
        ("16 0 0 0", {"bonus": "JD"}, "say who took J♦"),
    ],
)
def test_entered_points_must_add_up(entered, options, cause):
    with pytest.raises(InputError, match=cause):
        play(f"points: {entered}", **options)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"targt": "5"}, "did you mean target"),
        ({"moon": "cheese"}, "others, shooter"),
        ({"target": "0"}, "whole number"),
    ],
)
def test_a_wrong_option_says_what_would_do(options, cause):
    with pytest.raises(InputError, match=cause):
        Rules().with_options(options)


def test_rules_made_in_code_are_checked_too():
    with pytest.raises(InputError, match="moon"):
        Rules(moon="cheese")


@pytest.mark.parametrize("players", [["Ann"], NAMES + ("Hal",), ["Ann", "ann"], ["Ann", " "], ["Ann", "B\0"], "AB"])
def test_a_table_needs_two_to_seven_distinct_names(players):
    with pytest.raises(InputError):
        Hearts(players)


def test_users_keep_their_own_presets(tmp_path):
    file = tmp_path / "ours.toml"
    file.write_text(
        '# ours\n[gran]\nbase = "family"\ntarget = 50\nsun = true\npenalties = {KS = 10}\npassing = ["left", "hold"]\n'
    )
    gran = find_rules(Rules, str(file))
    assert (gran.target, gran.sun, gran.leftover, gran.passing) == (50, True, "kitty", ("left", "hold"))
    club = Rules().with_options({"deals": "8", "target": "200"})
    save_preset(club, 'The "Club"', file)
    assert find_rules(Rules, 'the "club"', own=file) == club
    assert find_rules(Rules, f"{file}:gran") == gran
    assert file.read_text().startswith("# ours")
    with pytest.raises(InputError, match="name one"):
        find_rules(Rules, str(file))


def test_an_empty_rules_file_is_not_taken_for_the_standard_rules(tmp_path):
    (tmp_path / "ours.toml").write_text("")
    with pytest.raises(InputError, match="is empty"):
        find_rules(Rules, str(tmp_path / "ours.toml"))
