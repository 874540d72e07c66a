from itertools import permutations
from random import Random

import pytest
from tables import FOUR, LEGAL, click, clicked, id_of, kinds, play, written

from datasets.games.dealing import NAMES, deal
from datasets.logs import logged_games
from datasets.referee import agrees_with_open_spiel, planted_revoke
from scorekeeper import InputError, Rules, Suit, read_notation
from scorekeeper.tricks.counting import contradiction
from scorekeeper.tricks.questions import questions

REVOKE = ("Ann: 2C 9D KC 9C", "AC 3C 4C 5C")
# Three tricks each, from the clubs and diamonds 2 to 7.
SMALL = {
    "removed": " ".join(
        r + s for r in [*"23456789", "10", *"JQKA"] for s in "CDHS" if s in "HS" or r not in list("234567")
    )
}


def test_a_later_club_proves_the_revoke():
    (revoke,) = play(*REVOKE).infractions
    assert (revoke.player, revoke.trick, revoke.proof.trick, revoke.status) == ("Ben", 1, 2, "upheld")
    assert revoke.explanation == "Ben played 9♦ on 2♣ in trick 1 but still held a club: Ben played 5♣ in trick 2."


def test_each_show_out_proved_false_is_one_infraction():
    assert kinds(play("Ann: 2C 9D KC 9C", "AC 3C 4C 8D", "QC 6C 7C 5C")) == [("revoke", "Ben", 1), ("revoke", "Ben", 2)]


def test_counting_names_a_player_before_any_card_does():
    (revoke,) = play("Ann: 2C 2D 3C 4C", "7D 4D 5D 6D", "3D", **SMALL).infractions
    assert (revoke.player, revoke.trick, revoke.proof.by, revoke.proof.trick) == ("Ben", 1, "counting", 3)
    assert "must hold a club" in revoke.explanation


def test_counting_may_prove_a_revoke_without_saying_whose():
    game = clicked("Ann: 2C 2D 3D 3C", **SMALL)
    click(game, "4D")
    (found,) = game.deal.infractions
    assert (found.player, found.trick, found.proof.by) == (None, None, "counting")
    assert [each.player for each in found.candidates] == ["Ben", "Cat"]
    with pytest.raises(InputError, match="nobody can be ruled on"):
        game.rule(found, "upheld")
    click(game, "5D 4C")
    assert kinds(game.deal) == [("revoke", "Ben", 1)]


def test_counting_agrees_with_brute_force_on_small_endings():
    rng, outcomes = Random(0), set()
    for _ in range(400):
        hands = {name: rng.randint(0, 2) for name in FOUR[: rng.randint(2, 3)]}
        cards = rng.choices(list(Suit), k=sum(hands.values()) + rng.randint(0, 1))
        voids = {(name, suit) for name in hands for suit in Suit if rng.random() < 0.3}
        owners = [name for name, size in hands.items() for _ in range(size)]

        def possible(voids, cards=cards, owners=owners):
            return any(voids.isdisjoint(zip(owners, order, strict=False)) for order in set(permutations(cards)))

        found = contradiction(voids, hands, {suit: cards.count(suit) for suit in Suit})
        assert bool(found) != possible(voids)
        assert not found or not possible(set(found))
        outcomes.add(bool(found))
    assert outcomes == {True, False}


def test_a_planted_revoke_is_reported_at_the_first_play_that_proves_it():
    planted = [planted_revoke(seed) for seed in range(300)]
    assert all(each.on_time and each.named_right for each in planted)
    assert any(each.lead for each in planted)


def test_random_legal_deals_score_as_open_spiel_scores_them():
    assert [seed for seed in range(320) if not agrees_with_open_spiel(seed)] == []


@pytest.mark.parametrize("players", range(2, 8))
def test_legal_deals_have_no_finding_under_any_rules(players):
    rng = Random(players)
    for _ in range(40):
        choices = {name: rng.choice(option.choices) for name, option in Rules.described().items() if option.choices}
        assert deal(rng, NAMES[:players], Rules().with_options(choices)).game().deal.infractions == ()


def test_another_engines_games_score_and_end_the_same(shared):
    games = logged_games(shared / "logs" / "monash_games.jsonl")
    marathon = logged_games(shared / "logs" / "monash_marathon.jsonl")
    assert (len(games), sum(len(scores) for _, scores in games + marathon)) == (19, 1561)
    for text, scores in games + marathon:
        game = read_notation(text, options={"tie": "play-on", "target": "100" if len(scores) < 99 else "none"})
        assert [list(each.points.values()) for each in game.deals] == scores
        assert not any(each.infractions for each in game.deals)
        assert len(game.winners) == (len(scores) < 99)


@pytest.mark.parametrize("trick", ["Ann: 2C ? KC 9C", "Ann: 2C 9D? KC 9C", "Ann: 2C? 9D KC 9C"])
def test_an_unknown_or_doubted_card_proves_nothing(trick):
    assert play(trick, "Cat: AC 3C 4C 5C").infractions == ()


def test_a_doubted_card_that_would_prove_a_revoke_is_asked_about():
    (question,) = questions(play("Ann: 2C 9D? KC 9C", "Cat: AC 3C 4C 5C"))
    assert question.text == "Did Ben play 9♦ in trick 1?"


def test_a_revoke_corrected_in_time_costs_nothing():
    game = clicked("Ann: 2C 9D KC")
    game.take_back(id_of(game, "9D"))
    assert game.deal.turn == "Ben"
    click(game, "5C 9C")
    assert [str(card) for card in game.deal.tricks[0].cards] == ["2C", "5C", "KC", "9C"]
    assert [(found.kind, found.status) for found in game.deal.infractions] == [("revoke", "corrected")]


@pytest.mark.parametrize("then", [lambda game: game.gather(), lambda game: game.play("AC")])
def test_a_card_cannot_be_taken_back_once_the_trick_is_complete(then):
    game = clicked(REVOKE[0])
    then(game)
    with pytest.raises(InputError, match="complete"):
        game.take_back(id_of(game, "9D"))


def revoking():
    """Cat plays the last two cards the other way round, and so fails to follow in trick 12."""
    return [*LEGAL[:11], "QD 5H 8H 5D", "2H 10D JH 10H"]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, [0, 0, 26, 0]),
        ({"revoke": "all-hearts"}, [0, 0, 13, 0]),
        ({"revoke": "none"}, [15, 2, 0, 9]),
        ({"bonus": "JD"}, [-10, 0, 26, 0]),
    ],
)
def test_the_penalty(options, expected):
    assert list(play(*revoking(), **options).points.values()) == expected


def test_all_hearts_adds_the_offenders_own_queen_and_each_offender_pays_once():
    lines = ("Ann: 2C 9D 8D 9C", "AC 3C 4C 5C", "claim: Ben")
    assert list(play(*lines, revoke="all-hearts").points.values()) == [0, 26, 13, 0]


@pytest.mark.parametrize(("verdict", "cats"), [("upheld", 26), ("waived", 0), ("dismissed", 0)])
def test_only_an_upheld_revoke_changes_the_points(verdict, cats):
    game = clicked(*revoking())
    assert (game.deal.infractions[0].status, game.totals["Cat"]) == ("suspected", 0)
    click(game, LEGAL[0])
    game.rule(game.deals[0].infractions[0], verdict)
    assert (game.deals[0].infractions[0].status, game.totals["Cat"]) == (verdict, cats)


def test_a_ruling_lapses_when_a_card_that_it_rests_on_changes():
    game = clicked(*REVOKE)
    game.rule(game.deal.infractions[0], "upheld")
    game.correct(id_of(game, "4C"), "6C")
    assert game.deal.infractions[0].status == "upheld"
    game.correct(id_of(game, "9D"), "8D")
    assert game.deal.infractions[0].status == "suspected"


def test_a_revoke_found_after_the_deal_is_scored_is_late():
    game = clicked(*LEGAL, LEGAL[0])
    ten, five = id_of(game, "10D", 0), id_of(game, "5H", 0)
    game.correct(ten, "5H")
    game.correct(five, "10D")
    (late,) = game.deals[0].infractions
    assert (late.status, game.totals["Cat"]) == ("late", 0)
    with pytest.raises(InputError, match="late"):
        game.rule(late, "upheld")


@pytest.mark.parametrize(
    ("lines", "options", "expected"),
    [
        (("Ann: 2C 4H KC 9C", "2D 3D 4D 5D"), {}, [("points-on-first-trick", "Ben", 1)]),
        (("Ann: 2C 4H KC 9C", "2D 3D 4D 5D"), {"first_trick": "allowed"}, []),
        (("Ann: 2C 3C KC 9C", "2H 3H 4H 5H", "2D 3D"), {}, [("unbroken-lead", "Cat", 2)]),
        (("Ann: 2C 3C KC 9C", "2H 3H 4H 5H", "2D 3D"), {"lead_hearts": "any-time"}, []),
        (("Ann: 2C 3C KC 9C", "QS 2S 3S 4S", "AH 3H 4H 5H", "2D"), {}, [("unbroken-lead", "Cat", 3)]),
        (("Ann: 2C 3C KC 9C", "QS 2S 3S 4S", "AH 3H 4H 5H", "2D"), {"queen_breaks": "yes"}, []),
        (("Ann: 2C 3C KC 9C", "QS 2S 3S 4S", "2D"), {"queen_early": "no"}, [("unbroken-lead", "Cat", 2)]),
        (("Ann: 3C 4C KC 9C",), {}, [("wrong-first-lead", "Ann", 1)]),
        (("Ann: 3C 4C KC 9C",), {"cards_each": 12}, []),
        (("Ann: 3C 4C KC 9C", "2C"), {"cards_each": 12}, [("wrong-first-lead", "Ann", 1)]),
        (("dealer: Ann", "Cat: 5D"), {"rules": "family"}, [("wrong-first-lead", "Cat", 1)]),
        (("Ann: 2C 3C KC 9C", "Ben: 2D"), {}, [("out-of-turn", "Ben", 2)]),
        (("Ann: 2C 3C KC 9C", "order: Ann, Cat, Ben, Dan"), {}, [("out-of-turn", "Cat", 1)]),
    ],
)
def test_the_lesser_faults(lines, options, expected):
    assert kinds(play(*lines, **options)) == expected


def test_a_lesser_fault_carries_no_penalty():
    assert written("Ann: 2C 4H KC 9C", "2D 3D 4D 5D", "claim: Dan").totals == {"Ann": 0, "Ben": 0, "Cat": 1, "Dan": 25}
