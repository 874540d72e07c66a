"""The tracker is fed lists of looks here, so each fault can be placed exactly."""

import cmath
from dataclasses import replace

import numpy as np
import pytest
from tables import FOUR, LEGAL, clicked, id_of, kinds

from companion.scribe import Scribe
from scorekeeper import Card, Hearts, Rules, report
from scorekeeper.cards import DECK
from vision.sighting import Sighting
from vision.tracker.watcher import Look
from vision.view import View

SPAN, SIZE = 12, (1280, 720)
POINTS = {"Ann": 15, "Ben": 1, "Cat": 0, "Dan": 10}
PACE = 6  # seconds a trick
ANY_OPENING = Rules.preset("family").with_options({"bonus": "none"})


def lying(card, seat, start, end, distance=130, chances=None):
    """A card before a seat, between two times."""
    read = np.zeros(len(DECK))
    for name, chance in (chances or {card: 0.999}).items():
        read[DECK.index(Card.parse(name))] = chance
    toward = cmath.exp(1j * np.pi / 2 * (seat + 1))
    at = toward * distance + complex(640 + start * 7 % 23, 360 + start * 11 % 19)
    pose = np.array([[-30, -48], [-30, -36], [-18, -42]])
    centre = np.array([at.real, at.imag])
    return card, start, end, Sighting(read, np.stack([centre + pose, centre - pose]), centre)


def laid(lines=LEGAL, start=1):
    tricks = clicked(*lines).deal.tricks
    return [
        lying(str(turn.card), FOUR.index(turn.player), start + PACE * number + place, start + PACE * number + 4.5)
        for number, trick in enumerate(tricks)
        for place, turn in enumerate(trick.turns)
    ]


def without(cards, *gone):
    return [each for each in cards if each[0] not in gone]


def changed(cards, name, **changes):
    ((_, start, end, _),) = [each for each in cards if each[0] == name]
    seat = next(
        FOUR.index(t.player) for trick in clicked(*LEGAL).deal.tricks for t in trick.turns if str(t.card) == name
    )
    return [*without(cards, name), lying(name, **({"seat": seat, "start": start, "end": end} | changes))]


def watch(cards, game=None, rate=10, blind=(0, 0), meanwhile=None):
    game = game or Hearts(FOUR)
    scribe, meanwhile = Scribe(game), dict(meanwhile or {})
    game.accused = set()
    for time in np.arange(0, max(end for _, _, end, _ in cards) + 6, 1 / rate).tolist():
        if meanwhile and time >= min(meanwhile):
            meanwhile.pop(min(meanwhile))(game)
        if not blind[0] <= time < blind[1]:
            shown = [seen for _, start, end, seen in cards if start <= time < end]
            scribe.update(Look(time, SIZE, (0, 0, *SIZE), shown, View(np.eye(2) * SPAN)))
            game.accused |= (
                {x.player for x in game.deal.infractions if (x.kind, x.status) == ("revoke", "suspected")}
                if game.deal
                else set()
            )
    scribe.finish()
    return game


def assert_clean(game, known="all 52 seen"):
    (deal,) = game.deals
    assert [trick.cards for trick in deal.tricks] == [trick.cards for trick in clicked(*LEGAL).deal.tricks]
    assert (game.totals, game.accused, report(game)["questions"], deal.known) == (POINTS, set(), [], known)


@pytest.mark.parametrize("rate", [10, 30, 60])
def test_any_frame_rate_gives_the_same_game(rate):
    assert_clean(watch(laid(), rate=rate))


@pytest.mark.parametrize("missed", ["JC", "QS", "2C", "9D"])
def test_one_missed_card_is_inferred_and_shifts_nothing(missed):
    game = watch(without(laid(), missed))
    assert_clean(game, game.deal.known)
    assert game.deal.known.endswith("inferred")


def test_a_missed_card_in_the_last_trick_leaves_its_taker_in_doubt_so_that_is_asked():
    game = watch(without(laid(), "10H"))
    assert (game.totals, [question["trick"] for question in report(game)["questions"]]) == (POINTS, [13])


def test_two_missed_cards_that_matter_are_asked_about():
    game = watch(without(laid(), "JC", "3H"))
    assert ([question["trick"] for question in report(game)["questions"]], game.accused) == ([3], set())


def test_a_misread_is_displaced_by_a_later_clearer_sighting():
    assert_clean(watch(changed(laid(), "4S", chances={"AS": 0.8, "4S": 0.19})))


def test_a_phantom_fifth_card_in_a_trick_is_no_play():
    assert_clean(watch([*laid(), lying("9H", 1, 15.5, 15.9, 40, {"9H": 0.7})]))


def test_a_card_sighted_again_after_it_was_played_is_no_play():
    assert_clean(watch([*laid(), lying("QS", 0, 25.4, 27, 30)]))


def test_the_last_trick_shown_again_is_no_play():
    again = [lying(name, 0, 17.8, 18.8, 20 + 30 * n) for n, name in enumerate(["QS", "JC", "2S", "8S"])]
    assert_clean(watch([*laid(), *again]))


@pytest.mark.parametrize("rules", ["standard", "family"])
def test_the_cut_and_a_card_exposed_in_dealing_are_no_plays(rules):
    cut = [lying(name, seat, 1 + seat, 6) for seat, name in enumerate(["9H", "KD", "3S", "JH"])]
    game = watch(
        [*cut, lying("AH", 2, 12, 13.5), *laid(start=25)],
        Hearts(FOUR, Rules.preset(rules).with_options({"bonus": "none"})),
    )
    assert_clean(game)


@pytest.mark.parametrize("pause", [0, 40])
@pytest.mark.parametrize("phantom", [{"9H": 0.999}, {"9H": 0.5, "8H": 0.499}])
def test_a_first_trick_with_a_phantom_in_it_is_not_taken_for_the_cut(pause, phantom):
    cards = [*laid()[:4], lying("9H", 1, 3.4, 5.5, 40, phantom), *laid(start=1 + pause)[4:]]
    game = watch(cards, Hearts(FOUR, ANY_OPENING))
    assert (game.totals, game.accused) == (POINTS, set())


@pytest.mark.parametrize("cut", ["QD 2H JH 5D", "2H QD 5D JH", "AD 5H 6C 10H"])
@pytest.mark.parametrize("exposed", [None, "8H"])
def test_a_cut_that_looks_just_like_a_trick_accuses_nobody_even_for_a_moment(cut, exposed):
    shown = [lying(name, (3 + n) % 4, 1 + n, 6) for n, name in enumerate(cut.split())]
    shown += [lying(exposed, 3, 9, 11)] if exposed else []
    game = watch([*shown, *laid(start=25)], Hearts(FOUR, ANY_OPENING))
    assert_clean(game)


def placed_as(card, other):
    """The first card, lying exactly where the other does."""
    return *card[:3], replace(other[3], chances=card[3].chances)


def test_two_faint_cards_in_one_place_are_no_pattern_in_the_cloth():
    first, second = lying("JC", 1, 14, 17.5, chances={"JC": 0.9}), lying("7C", 1, 44, 47.5, chances={"7C": 0.97})
    assert_clean(watch([*without(laid(), "JC", "7C"), first, placed_as(second, first)]))


def test_a_pattern_in_the_cloth_is_no_play():
    first, *others = (
        lying(name, 2, at, at + 0.6, 40, {name: 0.85}) for name, at in [("9H", 8.3), ("9D", 20.3), ("9H", 32.3)]
    )
    assert_clean(watch([*laid(), first, *(placed_as(each, first) for each in others)]))


def test_a_hand_fanned_at_the_edge_is_no_play():
    fan = [lying(name, 1, 20, 24, 480 + 15 * n) for n, name in enumerate(["9D", "3D", "4H", "3H", "QD"])]
    assert_clean(watch([*laid(), *fan]))


def test_two_cards_at_once_keep_their_seats():
    game = watch(changed(changed(laid(), "JD", start=21.1), "8D", start=21))
    assert_clean(game)
    assert kinds(game.deal) == []


@pytest.mark.parametrize("number", [2, 7, 11, 12])
@pytest.mark.parametrize("gaps", [(0, 0.1, 0.2, 0.3), (0, 0.1, 0.3, 1.5), (0, 1.5, 1.6, 1.8)])
def test_a_trick_played_in_a_rush_is_still_a_trick(number, gaps):
    cards = laid()
    for name, gap in zip(LEGAL[number].split(), gaps, strict=True):
        cards = changed(cards, name, start=1 + PACE * number + gap)
    assert_clean(watch(cards))


def test_three_cards_dropped_in_the_middle_by_one_player_are_no_plays():
    dropped = [lying(name, 1, 17.8, 18.8, 90 + 30 * n) for n, name in enumerate(["9D", "4H", "QD"])]
    assert_clean(watch([*laid(), *dropped]))


def test_a_card_out_of_turn_keeps_its_seat():
    game = watch(changed(changed(laid(), "JD", start=21), "8D", start=20))
    assert [trick.cards for trick in game.deal.tricks] == [trick.cards for trick in clicked(*LEGAL).deal.tricks]
    assert (game.totals, game.accused) == (POINTS, set())


def test_the_next_lead_before_the_old_trick_is_gone():
    assert_clean(watch(changed(laid(), "KD", start=16.6, distance=200)))


def test_a_card_taken_back_is_a_revoke_corrected_in_time():
    game = watch([*changed(laid(), "JD", start=21.6), lying("4H", 1, 19.7, 20.6)])
    assert_clean(game)
    assert [(x.kind, x.player, x.status) for x in game.deal.infractions] == [("revoke", "Ben", "corrected")]


def test_a_revoke_is_only_suspected():
    (revoke,) = watch(laid([*LEGAL[:11], "QD 5H 8H 5D", "2H 10D JH 10H"])).deal.infractions
    assert (revoke.player, revoke.trick, revoke.status) == ("Cat", 12, "suspected")


def test_follow_suit_never_decides_what_a_card_is():
    game = watch(changed(laid(LEGAL[:4]), "JC", chances={"JC": 0.6, "JS": 0.39}))
    assert str(game.deal.tricks[2].cards[1]) == "JC"


def thrown(lines, rest, start):
    return [
        *laid(lines),
        *(lying(name, n % 4, start + 0.1 * n, start + 3, 60 + 25 * (n // 4)) for n, name in enumerate(rest.split())),
    ]


def test_a_throw_in_with_points_left_asks_who_takes_the_rest():
    game = watch(thrown(LEGAL[:11], " ".join(LEGAL[11:]), 68))
    assert [(q["kind"], q["answer"]) for q in report(game)["questions"]] == [("claim", "Ben")]
    game.claim("Cat", game.deal.id)
    assert (report(game)["questions"], game.totals["Cat"]) == ([], 5)


def test_a_throw_in_with_no_points_left_closes_the_deal():
    no_hearts = Rules(moon="off").with_options(
        {"penalties": " ".join(f"{card}:0" for card in DECK if card.suit == "H")}
    )
    game = watch(thrown(LEGAL[:11], " ".join(LEGAL[11:]), 68), Hearts(FOUR, no_hearts))
    assert (game.deal.complete, game.totals["Ann"], report(game)["questions"]) == (True, 13, [])


def test_deals_start_and_end_by_themselves():
    game = watch([*laid(), *laid(start=100)])
    assert ([deal.known for deal in game.deals], game.totals["Ann"]) == (["all 52 seen"] * 2, 30)


def test_a_deal_that_was_abandoned_is_asked_about_and_the_next_is_scored():
    game = watch([*laid(LEGAL[:5]), *laid(start=60)])
    assert ([deal.complete for deal in game.deals], game.totals) == ([False, True], POINTS)
    assert [question["deal"] for question in report(game)["questions"]] == [1]


def test_a_minute_lost_while_play_goes_on_accuses_nobody_and_is_asked_about():
    game = watch([*laid(), *laid(start=110)], blind=(15.5, 63.5))
    assert (game.accused, game.deals[-1].points) == (set(), POINTS)
    assert report(game)["questions"][0]["deal"] == 1


def test_a_persons_correction_stands():
    def correct(game):
        game.correct(id_of(game, "JC"), "9H")

    game = watch(laid(LEGAL[:8]), meanwhile={27.5: correct})
    assert [str(trick.cards[1]) for trick in game.deal.tricks] == ["3C", "4S", "9H", "JD", "9D", "7D", "7S", "7C"]


def test_a_card_that_a_person_undid_is_not_played_again():
    game = watch(laid(LEGAL[:1])[:2], meanwhile={3.8: lambda game: game.remove(id_of(game, "3C"))})
    assert [str(play.card) for play in game.deal.plays] == ["2C"]


def test_a_resumed_game_goes_on_from_the_middle_of_a_trick():
    cards = [(name, max(start - 14.5, 0), end - 14.5, seen) for name, start, end, seen in laid()[8:]]
    assert_clean(watch(cards, clicked(*LEGAL[:2], "QS JC")))


def test_the_first_leader_may_be_named():
    game = Hearts(FOUR)
    game.set_opening(first="Ann")
    watch([*laid(), *laid(start=100)], game)
    assert [deal.points for deal in game.deals] == [{"Ben": 15, "Cat": 1, "Dan": 0, "Ann": 10}] * 2
    assert (game.accused, report(game)["questions"]) == (set(), [])


@pytest.mark.parametrize("when", [1.5, 5.8, 30])
def test_naming_the_first_leader_late_moves_everyone_round_for_good(when):
    game = watch([*laid(), *laid(start=100)], meanwhile={when: lambda game: game.set_opening(first="Ben")})
    assert [deal.points for deal in game.deals] == [{"Cat": 15, "Dan": 1, "Ann": 0, "Ben": 10}] * 2
    assert (game.accused, report(game)["questions"]) == (set(), [])


def test_cards_after_the_games_end_are_left_alone():
    assert len(watch([*laid(), *laid(start=100)], Hearts(FOUR, Rules(target=10))).deals) == 1
