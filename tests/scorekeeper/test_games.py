from random import Random

import pytest
from tables import FOUR, SWEEP

from datasets import trumps
from scorekeeper import Card, Euchre, InputError, OhHell, Pad, PadRules, Spades, Whist, export, read_notation, report
from scorekeeper.games import sheet


def written(kind, *lines, players=FOUR, **options):
    options = {name: str(value) for name, value in options.items()}
    return read_notation("\n".join([f"game: {kind}", "deal", *lines]), players=players, options=options)


def sides(game):
    return tuple(game.totals[name] for name in game.players[:2])


@pytest.mark.parametrize("agrees", [trumps.spades_agrees, trumps.oh_hell_agrees, trumps.euchre_agrees])
def test_random_deals_agree_with_open_spiel(agrees):
    assert all(map(agrees, range(60)))


def test_planted_revokes_are_found_at_the_play_that_proves_them():
    assert all(trumps.planted_revoke(seed)[0] for seed in range(60))


def test_peoples_play_of_bridge_read_as_whist(shared):
    assert list(trumps.logged(shared / "logs" / "bridge_play.jsonl").values()) == [12038, 12038, 3, 3, 0]


@pytest.mark.parametrize(
    ("bids", "taken", "options", "points"),
    [
        ("3 3 4 2", "4 3 4 2", {}, (71, 50)),
        ("5 3 4 2", "4 3 4 2", {}, (-90, 50)),
        ("5 3 4 2", "4 3 4 2", {"short": "scores-nothing"}, (0, 50)),
        ("Ann nil, Ben 3, Cat 4, Dan 2", "0 5 4 4", {}, (140, 54)),
        ("Ann blind nil, Ben 3, Cat 4, Dan 2", "0 5 4 4", {}, (240, 54)),
        ("0 3 4 2", "1 5 3 4", {}, (-139, 54)),
        ("0 3 4 2", "1 5 3 4", {"nil-tricks": "contract"}, (-60, 54)),
        ("3 3 4 2", "4 2 4 3", {"sides": "solo"}, (31, -30)),
    ],
)
def test_spades_scores(bids, taken, options, points):
    assert sides(written("spades", f"bids: {bids}", f"taken: {taken}", **options)) == points


def test_every_tenth_bag_costs_100_and_a_correction_moves_the_penalty():
    game = written("spades", *["bids: 2 3 2 3", "taken: 4 3 3 3", "deal"] * 4)
    assert [deal.points["Ann"] for deal in game.deals] == [43, 43, 43, -57]
    assert game.deal.scoring.variant.progress(game.current_deal.scoring.played)["Ann"] == "0 tricks · 2 bags"
    game.bid("Ann", 1, game.deals[0].id)
    assert [deal.points["Ann"] for deal in game.deals] == [34, 43, -57, 43]


def test_spades_ends_at_the_target_with_the_higher_side_or_at_the_floor():
    deal = "bids: 3 3 4 2", "taken: 4 3 4 2"
    assert written("spades", *deal, target=50).winners == ("Ann", "Cat")
    assert written("spades", "bids: 3 3 2 2", "taken: 3 3 3 4", "written: 52 52 52 52", target=50).winners == ()
    assert written("spades", "bids: 13 3 7 2", "taken: 4 3 4 2", floor=200).winners == ("Ben", "Dan")


def test_three_play_spades_alone_with_17_cards():
    game = written("spades", "bids: 5 5 5", "taken: 7 5 5", players=FOUR[:3])
    assert (game.totals, Card.parse("2C") in game.terms.cards) == ({"Ann": 52, "Ben": 50, "Cat": 50}, False)


def test_a_spade_led_before_they_are_broken_is_proved_by_a_later_card():
    lines = "Ann: AS 2S 3S 4S", "AH 2H 3H 4H"
    assert [(x.kind, x.player) for x in written("spades", *lines).deal.infractions] == [("unbroken-lead", "Ann")]
    assert not written("spades", *lines, **{"lead-spades": "any-time"}).deal.infractions


REVOKED = "Ann: AC 2D 3C 4C", "KC 5C 6C 7C"  # by Ben


@pytest.mark.parametrize(
    ("kind", "lines", "options", "points"),
    [
        ("spades", ["bids: 3 3 3 3", "taken: 3 4 3 3"], {}, (60, -60)),
        ("spades", ["bids: 3 3 3 1", "taken: 3 4 3 3"], {"revoke": "three-tricks"}, (63, 40)),
        ("spades", ["bids: 3 3 3 3", "taken: 3 4 3 3", "waived: Ben"], {}, (60, 61)),
        ("whist", ["trump: S", "taken: 3 4 3 3"], {}, (2, 0)),
        ("whist", ["trump: S", "taken: 3 4 3 3"], {"revoke": "none"}, (0, 1)),
        ("oh-hell", ["trump: S", "bids: 3 4 3 1", "taken: 3 4 3 0"], {}, (13, 0)),
    ],
)
def test_what_a_revoke_costs(kind, lines, options, points):
    assert sides(written(kind, *REVOKED, *lines, **options)) == points


def test_points_wait_for_the_bids_and_play_does_not():
    game = written("spades", "taken: 4 3 4 2", "deal", "bids: 3 3 3 3", "taken: 3 4 3 3")
    told = report(game)
    assert (told["deals"][0]["points"], told["deals"][0]["sure"], sides(game)) == (None, False, (60, 61))
    assert [each["question"] for each in told["questions"]] == ["What did Ann, Ben, Cat and Dan bid?"]
    assert told["sides"] == [["Ann", "Cat"], ["Ben", "Dan"]]
    for player in FOUR:
        game.bid(player, 2, game.deals[0].id)
    assert sides(game) == (104, 102)


def test_trump_is_inferred_from_who_leads_and_asked_only_if_it_stays_open():
    game = Whist(FOUR)
    game.set_plays(trumps.random_play(game.terms.with_trump(Card.parse("2H").suit), Random(1))[0])
    (deal,) = report(game)["deals"]
    assert (deal["trump"], deal["trump_inferred"], deal["sure"]) == ("H", True, True)
    open_ = report(written("whist", *SWEEP))
    assert (open_["deals"][0]["points"], open_["questions"][0]["kind"]) == (None, "trump")
    assert sides(written("whist", *SWEEP, trump="none")) == (7, 0)


def test_whist_trumps_rotate():
    game = written("whist", *["taken: 4 3 3 3", "deal"] * 5, trump="rotation-and-none")
    assert [deal["trump"] for deal in report(game)["deals"]] == ["H", "D", "S", "C", "none"]


def test_the_left_bower_follows_trumps_and_an_inferred_trump_accuses_nobody():
    lines = "Ann: AH 9C KH QH", "Ann: AS JD KS QS"
    (revoke,) = written("euchre", "trump: H", *lines).deal.infractions
    assert (revoke.player, revoke.trick) == ("Ben", 1)
    assert revoke.explanation.endswith("J♦ counts as a heart.")
    assert written("euchre", "trump: H", *lines).deal.turn == "Ben"
    assert not written("euchre", *lines, "Ben: AC KC QC 10C").deal.infractions
    assert not written("euchre", "trump: H", "Ann: AH JD KH QH", "Ben: JH 9H 10H 9S").deal.infractions


@pytest.mark.parametrize(
    ("maker", "taken", "points"),
    [
        *[("Ann", "2 1 1 1", (1, 0)), ("Ann", "3 0 2 0", (2, 0)), ("Ann", "1 2 1 1", (0, 2))],
        *[("Ann alone", "5 0 0 0", (4, 0)), ("Ann alone", "4 1 0 0", (1, 0)), ("Ann", "0 3 0 0", (0, 2))],
    ],
)
def test_euchre_scores(maker, taken, points):
    assert sides(written("euchre", f"maker: {maker}", f"taken: {taken}")) == points


def test_a_lone_hand_has_tricks_of_three_and_may_be_thrown_in_once_settled():
    lines = "dealer: Ben", "trump: S", "maker: Ann alone", "AH 9H 10H", "AC 9C 10C", "AD 9D 10D"
    game = written("euchre", *lines, "claim")
    assert ([turn.player for turn in game.deal.tricks[0].turns], sides(game)) == (["Dan", "Ann", "Ben"], (0, 2))
    with pytest.raises(InputError, match="not settled"):
        written("euchre", *lines[:-1], "claim")


def test_a_passed_deal_moves_the_dealer_on():
    assert written("euchre", "dealer: Ann", "passed", **{"all-pass": "deal-passes"}).dealer == "Ben"


@pytest.mark.parametrize(("seats", "hands"), [(3, "10 9"), (6, "8 7"), (7, "7 6")])
def test_oh_hell_goes_down_to_one_card_and_back(seats, hands):
    game, dealt = OhHell([*FOUR, "Eve", "Fay", "Gus"][:seats]), []
    while not game.winners:
        dealt.append(each := game.terms.each)
        for player in game.players:
            game.bid(player, 0)
        game.enter_tricks({"Ann": each})
    assert (" ".join(map(str, dealt[:2])), dealt, min(dealt)) == (hands, dealt[::-1], 1)
    assert game.totals["Ben"] == 10 * len(dealt)


def test_bids_that_the_hook_forbids_leave_the_deal_not_sure():
    lines = "cards: 2", "bids: 1 1 0 0", "taken: 1 0 1 0"
    assert "hook" in report(written("oh-hell", *lines))["notes"][0]
    game = written("oh-hell", *lines, hook="no", score="exact-only")
    assert (report(game)["deals"][0]["sure"], list(game.totals.values())) == (True, [11, 0, 0, 10])


def test_sergeant_major_scores_against_quotas_and_says_who_owes_cards():
    game = written("sergeant-major", "dealer: Cat", "taken: 3 2 11", players=FOUR[:3])
    deal = game.current_deal.scoring
    assert game.totals == {"Ann": -2, "Ben": -1, "Cat": 3}
    assert list(deal.variant.briefing(deal.played.start, game.terms)) == [
        "Ann owes Cat 2 cards.",
        "Ben owes Cat 1 card.",
    ]
    game.enter_tricks({"Ann": 12, "Cat": 4})
    assert game.winners == ("Ann",)


@pytest.mark.parametrize(
    ("kind", "line", "cause"),
    [
        ("spades", "bids: Ann 3, Ben 2", "line 3: the bids leave out Cat and Dan"),
        ("spades", "bids: 14 0 0 0", "Ann cannot bid '14'"),
        ("spades", "bids: -1 0 0 0", "Ann cannot bid '-1'"),
        ("spades", "taken: 4 4 4 4", "add up to 16, but the deal has 13"),
        ("spades", "trump: H", "no trump to call"),
        ("whist", "bids: 1 2 3 4", "no bids"),
        ("whist", "trump: X", "'X' is not a suit"),
        ("whist", "cards: 5", "has 13 cards"),
        ("euchre", "Ann: 2C 9C 10C JC", "2C is not in the deck"),
        ("euchre", "trump: none", "always has trumps"),
        ("euchre", "passed", "not passed out"),
        ("hearts", "taken: 4 3 3 3", "give points"),
    ],
)
def test_bad_input_names_its_cause(kind, line, cause):
    with pytest.raises(InputError, match=cause):
        written(kind, line)


def test_a_refused_call_changes_nothing():
    for game in (Spades(FOUR), Euchre(FOUR)):
        with pytest.raises(InputError):
            game.enter_tricks({"Ann": 2})
        assert (game.deal, game.next_undo) == (None, None)


def test_the_pad_ends_by_target_or_by_rounds():
    rummy = read_notation("game: pad\nplayers: Ann, Ben\nrules: rummy\n60 0\n0 35\n45 0")
    golf = read_notation("game: pad\nplayers: Ann, Ben\nrules: golf\nset: rounds=2\n-2 5\n9 1")
    assert (rummy.totals, rummy.winners, golf.winners) == ({"Ann": 105, "Ben": 35}, ("Ann",), ("Ben",))
    assert (sheet(golf).title, report(read_notation(export(golf)))) == ("Golf", report(golf))
    with pytest.raises(InputError, match="Ben has no points"):
        Pad(["Ann", "Ben"]).score_hand({"Ann": 1})


@pytest.mark.parametrize(
    ("preset", "hands", "points"),
    [
        ("rummy", ["", "AS KD 7C"], [18, 0]),
        ("gin-rummy", ["3S", "KD 7C"], [14, 0]),
        ("gin-rummy", ["", "KD 7C"], [42, 0]),
        ("gin-rummy", ["9S", "7C"], [0, 27]),
        ("crazy-eights", ["", "8S AD QC"], [0, 61]),
        ("golf", ["2S KD 9C AS JD 9H", "QS QD 5C 4C 3C 2C"], [9, 30]),
    ],
)
def test_the_pad_counts_the_cards_left(preset, hands, points):
    rules = PadRules.preset(preset)
    left = {name: rules.worth([*map(Card.parse, hand.split())]) for name, hand in zip(FOUR, hands, strict=False)}
    assert list(rules.settle(left, "Ann").values()) == points
