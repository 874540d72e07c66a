"""Bridge by camera: the dummy is read as it is laid out, and played from there."""

from dataclasses import replace
from random import Random

import pytest
from open_hands import with_open_hand
from tables import FOUR
from watching import Table, landing, landings_of

from companion.commands.laptop import Start
from datasets.landings import Habits, stage
from datasets.playing import play_out
from datasets.staged import follow
from scorekeeper import Bridge, Card, Play
from scorekeeper.analysis import solver
from scorekeeper.tricks.questions import doubts, is_sure, questions
from vision.tracker import Tracker
from vision.tracker.constraints import Named
from vision.tracker.open_hand.deal import OpenHandDeal
from vision.tracker.open_hand.hand import twin
from vision.tracker.records import Gap
from vision.tracker.result import Layout

# Cat declares 4♠, Dan leads, and Ann is the dummy.
HANDS = {
    "Ann": "KS 9S 4S QH 7H 3H 2H AD 8D 6D 5D KC 4C",
    "Ben": "JS 5S 10H 9H 6H QD JD 7D 3D 10C 8C 6C 2C",
    "Cat": "AS QS 10S 7S 3S AH KH 5H KD 2D QC 7C 3C",
    "Dan": "8S 6S 2S JH 8H 4H 10D 9D 4D AC JC 9C 5C",
}
CARDS = {player: [Card.parse(name) for name in hand.split()] for player, hand in HANDS.items()}
DUMMY = {"Ann": frozenset(CARDS["Ann"])}


def called():
    game = Bridge(FOUR)
    game.set_contract("4S", "Cat")
    return game


def played(revoke=None):
    hands = {seat: list(CARDS[player]) for seat, player in enumerate(FOUR)}
    hand = play_out(Random(1), called().terms, hands, 3, lambda seat, trick: (seat, trick) == revoke)
    assert hand.revoke == revoke
    game = called()
    game.set_plays([Play(card, FOUR[seat]) for trick in hand.tricks for seat, card in trick])
    return game.deal


TRUTH = played()
ANNS = [turn.card for trick in TRUTH.tricks for turn in trick.turns if turn.player == "Ann"]  # in order of play


def seen(deal=TRUTH, **how):
    return with_open_hand(landings_of(deal), **how)


def in_hand(landings, card):
    return next(each for each in landings if each.card == card and each.id > 1000)


def in_trick(landings, card):
    return next(each for each in landings if each.card == card and each.id < 1000)


def swapped(landings, old, *new):
    return [*(each for each in landings if each is not old), *new]


def cards_of(deal):
    return [(turn.player, turn.card) for trick in deal.tricks for turn in trick.turns if turn.card]


def accused(table):
    return [(found.player, found.trick) for found in table.game.deal.infractions if found.kind == "revoke"]


def accused_at_any_time(landings, until):
    table = Table(landings, called())
    moments = sorted(each.time + 1.1 for each in landings if each.time < until)
    return [found for moment in moments for found in accused(table.until(moment))]


def assert_exact(landings):
    (deal,) = Table(landings, called()).finish().game.deals
    assert (cards_of(deal), deal.points, is_sure(deal), list(deal.infractions)) == (
        cards_of(TRUTH),
        TRUTH.points,
        True,
        [],
    )
    return deal


@pytest.mark.parametrize("by_partner", [False, True])
def test_the_dummy_is_played_by_either_arm(by_partner):
    assert assert_exact(seen(by_partner=by_partner)).known_hands == DUMMY


def test_cards_are_no_plays_as_they_are_laid_out():
    landings = seen()
    table = Table(landings, called())
    for laid in landings[3:14]:
        assert cards_of(table.until(laid.time + 0.01).game.deal) == cards_of(TRUTH)[:1]
    assert table.game.deal.known_hands == DUMMY


@pytest.mark.parametrize(("hidden", "by"), [(0.5, 0.2), (15, 0.05)])
def test_a_card_that_is_nudged_or_hidden_and_found_again_is_no_play(hidden, by):
    landings = seen()
    lay = in_hand(landings, ANNS[-1])
    again = replace(lay, id=2000, time=25 + hidden, at=lay.at + by)
    assert assert_exact(swapped(landings, lay, replace(lay, left=25), again)).known_hands == DUMMY


def test_a_hand_that_is_pushed_along_is_still_the_hand():
    landings = seen()
    for card in ANNS[3:]:
        lay = in_hand(landings, card)
        landings = swapped(
            landings, lay, replace(lay, left=28), replace(lay, id=lay.id + 1000, time=29, at=lay.at + 1.1)
        )
    assert_exact(landings)


def test_a_lead_that_moves_too_little_to_land_is_known_by_going_with_its_trick():
    landings = seen()
    card = next(trick.turns[0].card for trick in TRUTH.tricks if trick.leader == "Ann")
    lay, play = in_hand(landings, card), in_trick(landings, card)
    deal = assert_exact(swapped(swapped(landings, play), lay, replace(lay, left=play.left)))
    assert [each.card for each in deal.plays if each.doubted] == [card]


def test_a_person_may_vouch_for_a_card_that_was_seen_only_in_the_dummy():
    landings = seen()
    card = next(trick.turns[3].card for trick in TRUTH.tricks[1:] if trick.turns[3].player == "Ann")
    lay, play = in_hand(landings, card), in_trick(landings, card)
    landings = swapped(swapped(landings, play), lay, replace(lay, left=play.time))
    result = Tracker().read(landings, [Named(lay.id, card)], called().terms, 200, final=True)
    assert [(each.player, each.card) for _, each in result.plays] == cards_of(TRUTH)


def test_a_card_that_is_faint_in_the_trick_is_named_by_how_it_lay():
    landings = seen()
    play = in_trick(landings, ANNS[0])
    faint = replace(play, cards=((play.card, 0.55), (CARDS["Ben"][0], 0.3)))
    table = Table(swapped(landings, play, faint), called()).until(play.time + 9)
    assert [each.doubted for each in table.game.deal.plays if each.card == play.card] == [False]


def test_a_revoke_from_dummy_is_seen_as_it_is_made():
    deal = played(revoke=(0, 2))
    landings = seen(deal)
    card = next(turn.card for turn in deal.tricks[1].turns if turn.player == "Ann")
    assert accused(Table(landings, called()).until(in_trick(landings, card).time + 1.1)) == [("Ann", 2)]


def first_discard():
    """The first card with which the dummy does not follow suit, and the suit that was led."""
    return next(
        (turn.card, trick.turns[0].card.suit)
        for trick in TRUTH.tricks
        for turn in trick.turns
        if turn.player == "Ann" and turn.card.suit != trick.turns[0].card.suit
    )


def test_a_card_that_is_misread_in_the_dummy_accuses_nobody():
    landings = seen()
    discard, led = first_discard()
    lay = in_hand(landings, ANNS[-1])
    unseen_so_far = next(card for _, card in reversed(cards_of(TRUTH)) if card.suit == led)
    landings = swapped(landings, lay, replace(lay, cards=((unseen_so_far, 0.999),)))
    table = Table(landings, called()).until(in_trick(landings, discard).time + 1.1)
    assert accused(table) == []
    assert set() < table.game.deal.known_hands["Ann"] <= DUMMY["Ann"]


def test_a_card_that_was_read_faintly_is_not_in_the_known_hand():
    landings = seen()
    lay = in_hand(landings, ANNS[-1])
    table = Table(swapped(landings, lay, replace(lay, cards=((lay.card, 0.7),))), called()).until(20)
    assert table.game.deal.known_hands == {"Ann": DUMMY["Ann"] - {lay.card}}


def test_a_card_that_is_pulled_aside_in_the_dummys_turn_accuses_nobody():
    landings = seen()
    lay = in_hand(landings, max(card for card in ANNS[2:] if card.suit != TRUTH.tricks[0].turns[0].card.suit))
    aside = replace(lay, id=2000, time=8, left=9.8, at=lay.at * (1 + 0.6 / abs(lay.at)))
    landings = swapped(landings, lay, replace(lay, left=7.8), aside, replace(lay, id=2001, time=10))
    assert accused_at_any_time(landings, 16) == []


def test_a_card_that_is_laid_out_apart_from_the_columns_accuses_nobody():
    landings = seen()
    lay = in_hand(landings, max(card for card in ANNS[2:] if card.suit != TRUTH.tricks[0].turns[0].card.suit))
    apart, next_card = replace(lay, time=2.4, at=1.3j), landing(3000, CARDS["Ben"][-1], 1, 7.8, 12)
    table = Table(swapped(landings, lay, apart, next_card), called())
    assert [found for moment in (7, 8.5, 9.5) for found in accused(table.until(moment))] == []


def test_a_card_that_an_arm_hides_as_the_hand_is_laid_out_does_not_end_the_laying():
    landings = seen()
    laid = [each for each in landings if each.id > 1000]
    last_column = [each for each in laid if each.card.suit == laid[-1].card.suit]
    for lay in last_column:
        landings = swapped(landings, lay, replace(lay, time=lay.time + 1))
    lay = next(each for each in laid if each.card not in ANNS[:2])
    hidden = replace(lay, left=laid[-1].time + 0.5), replace(lay, id=2000, time=laid[-1].time + 2)
    assert assert_exact(swapped(landings, lay, *hidden)).known_hands == DUMMY


def test_with_no_contract_the_lead_and_the_dummy_tell_the_seats():
    table = Table(seen(by_partner=True), Bridge(FOUR)).finish()
    assert (cards_of(table.game.deal), table.game.deal.known_hands) == (cards_of(TRUTH), DUMMY)
    table.edit(lambda game: game.set_contract("4S", "Cat", game.deal.id))
    assert (table.game.totals, is_sure(table.game.deal)) == (TRUTH.points, True)


def test_a_dummy_that_is_out_of_view_is_said_to_be_and_nobody_is_accused():
    table = Table(landings_of(played(revoke=(0, 2))), called()).finish()
    assert accused(table) == []
    assert doubts(table.game.deal)[0].startswith("No hand was seen laid out after the first lead.")


def test_hands_that_people_gave_are_not_overwritten():
    game = called()
    game.show_hand("Ann", CARDS["Ann"][:2])
    assert Table(seen(), game).until(30).game.deal.known_hands == {"Ann": frozenset(CARDS["Ann"][:2])}


def test_a_claim_is_asked_for_when_the_dummy_is_swept_up():
    landings = seen(tricks=7)
    end = max(each.left for each in landings)
    table = Table(landings, called())
    assert questions(table.until(end + 5).game.deal) == []
    assert [each.kind for each in questions(table.until(end + 9).game.deal)] == ["claim"]
    table.edit(lambda game: game.claim("Cat", game.deal.id, tricks=4))
    deal = table.finish().game.deal
    assert (cards_of(deal), deal.details.claimed_tricks, is_sure(deal)) == (cards_of(TRUTH)[:28], 4, True)


def test_the_dummys_cards_count_as_seen_in_a_deal_that_is_claimed_early():
    deal = Table(seen(tricks=6), called()).finish().game.deal
    assert [each.kind for each in questions(deal)] == ["claim"]


def with_a_gap(landings):
    later = [replace(each, left=each.left + 60) if each.left > 29 else each for each in landings]
    later = [replace(each, time=each.time + 60) if each.time > 28.9 else each for each in later]
    return [*later, Gap(5000, 28.5, 88)]


def test_the_dummys_last_cards_show_that_no_trick_went_by_in_a_gap():
    table = Table(with_a_gap(seen(tricks=7)), called()).finish()
    assert (len(table.game.deal.tricks), doubts(table.game.deal)) == (7, [])


def test_a_card_that_is_read_again_as_its_colours_other_suit_is_counted_once():
    landings = seen(tricks=7)
    lay = next(each for each in landings if each.id > 1000 and twin(each.card) not in CARDS["Ann"])
    misread = replace(lay, id=2000, time=lay.time + 0.1, cards=((twin(lay.card), 0.68), (lay.card, 0.28)))
    table = Table(with_a_gap([*landings, misread]), called()).finish()
    assert (len(table.game.deal.tricks), doubts(table.game.deal)) == (7, [])


def test_a_faint_reading_that_comes_and_goes_is_no_card_of_the_dummy():
    landings = seen(tricks=7)
    lay = max((each for each in landings if each.id > 1000), key=lambda each: each.time)
    fleeting = replace(lay, id=2000, left=lay.time + 1.5, cards=((CARDS["Ben"][3], 0.6),))
    table = Table(with_a_gap([*landings, fleeting]), called()).finish()
    assert (len(table.game.deal.tricks), doubts(table.game.deal)) == (7, [])


def test_won_cards_that_are_shown_after_a_claim_do_not_come_from_the_dummy():
    landings = seen(tricks=7)
    end = max(each.left for each in landings)
    cards = [*ANNS[-2:], *CARDS["Cat"][:4]]
    shown = [landing(3000 + n, card, 2, end + 2.8, end + 4.8) for n, card in enumerate(cards)]
    deal = Table([*landings, *shown], called()).finish().game.deal
    assert (cards_of(deal), doubts(deal)) == (cards_of(TRUTH)[:28], [])


def test_a_claimers_hand_raises_no_doubt_where_the_dummys_last_cards_count_the_tricks():
    landings = seen(tricks=7)
    end = max(each.left for each in landings)
    played = [card for _, card in cards_of(TRUTH)[:28]]
    claimed = [card for card in CARDS["Cat"] if card not in played]
    landings += [landing(3000 + n, card, 2, end - 2.5, end - 0.5) for n, card in enumerate(claimed)]
    deal = Table(landings, called()).finish().game.deal
    assert (len(deal.tricks), doubts(deal)) == (7, [])


def test_a_claimed_deal_is_not_closed_before_the_dummys_last_cards_are_counted():
    landings, terms = seen(tricks=7), called().terms
    end = max(each.left for each in landings)
    closed_by_the_search = replace(Tracker().read(landings, [], terms, end + 4), ends=end + 1)
    assert OpenHandDeal(landings, [], terms, end + 4, Layout(), False).checked(closed_by_the_search).ends is None


def test_a_trick_that_was_missed_before_a_claim_is_doubted():
    landings = [each for each in seen(tricks=7) if not 24 < each.id <= 28]
    assert any("do not fit the tricks" in doubt for doubt in doubts(Table(landings, called()).finish().game.deal))


@pytest.mark.parametrize("club", [False, True])
def test_staged_evenings_are_followed_in_both_styles(club):
    outcomes = follow(stage(7, "bridge", deals=2, habits=Habits(club=club, nudge=0.1, fidget=0.03, lay_down=0.5)))
    assert [(each.right, each.sure, each.falsely_accused) for each in outcomes] == [(True, True, False)] * 2


@pytest.mark.skipif(not solver.is_installed(), reason="endplay has no wheel for this Python")
@pytest.mark.parametrize(("claimer", "tricks"), [("Cat", "All 12"), ("Ben", "0")])
def test_the_solvers_number_is_offered_first_where_all_hands_are_known(client, claimer, tricks):
    """After the ace of clubs, the declarer has five spades, four hearts, two diamonds and two clubs."""
    game = called()
    for player in FOUR[:3]:
        game.show_hand(player, CARDS[player])
    client.do(Start(game))
    client.play("AC 4C 2C 3C")
    first = client.press(claimer, client.press("claim")).groups[0].actions[0]
    assert (first.label, first.main) == (tricks, True)
