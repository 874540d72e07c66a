"""Who held what, and the verdict on a deal."""

from dataclasses import replace

import pytest
from tables import FOUR, LEGAL, SWEEP, clicked, play, written

from scorekeeper import Card, Hearts, InputError, read_notation, report
from scorekeeper.analysis.hands import doubted_cards, rebuilt_hands, should_have_played
from scorekeeper.analysis.line import as_deal, recorded_line, why_no_line
from scorekeeper.analysis.report import turning_points
from scorekeeper.analysis.verdict import verdict

# Dan throws 6♥ on a spade in trick 2, and has five spades.
REVOKED = [LEGAL[0], "5S 6H 10S 6S", LEGAL[2], "KD JD 8D 4S", *LEGAL[4:]]
SPADES = [SWEEP[0], *(f"{rank}S {rank}C {rank}D {rank}H" for rank in [*"3456789", "10", *"JQKA"])]


def cards(text):
    return tuple(map(Card.parse, text.split()))


def doubting(*names, lines=LEGAL):
    game = clicked(*lines)
    deal = game.deals[0]
    doubted = [replace(each, doubted=str(each.card) in names) for each in deal.plays]
    game.set_plays(doubted, deal.id)
    return game.deals[0]


def test_each_hand_is_the_cards_that_its_player_played():
    hands = rebuilt_hands(play(*SWEEP))
    assert [{card.suit for card in hand} for hand in hands.values()] == [{"C"}, {"D"}, {"H"}, {"S"}]
    assert hands["Ann"][:2] == cards("AC KC") and len(hands["Ann"]) == 13


def test_the_report_has_hands_only_once_the_deal_is_complete():
    assert report(written(*SWEEP))["deals"][0]["hands"]["Ben"][0] == "AD"
    assert report(written(*SWEEP[:12]))["deals"][0]["hands"] is None


def test_doubted_cards_are_in_no_hand_unless_nobody_else_can_hold_them():
    assert Card.parse("3C") in rebuilt_hands(doubting("3C"))["Ann"]
    deal = doubting("3C", "4C")
    assert [len(hand) for hand in rebuilt_hands(deal).values()] == [12, 12, 13, 13]
    assert doubted_cards(deal)["Ann"] == cards("3C")


def test_no_revoke_is_said_only_where_none_can_hide():
    assert verdict(play(*LEGAL)).sentence == "No revoke: everyone followed suit"
    assert verdict(doubting("3C")).sentence == "No revoke: everyone followed suit"
    assert verdict(doubting("3C", "4S")).sentence == "Cannot tell: cards in tricks 1 and 2 are not certain"
    assert verdict(doubting(*LEGAL[4].split())).sentence == "Cannot tell: trick 5 is missing"
    assert verdict(play(*LEGAL[:5])).sentence == "Cannot tell: the deal is not over"


def test_a_claim_hides_a_revoke_only_after_a_discard():
    assert verdict(play(*LEGAL[:2], "claim: Ann")).finding == "no revoke"
    assert verdict(play(*LEGAL[:3], "claim: Ann")).sentence == "Cannot tell: the deal was not played out"


def test_typed_points_give_no_verdict_on_the_play():
    game = Hearts(FOUR)
    game.enter_points({"Ann": 13, "Ben": 13})
    assert verdict(game.deals[0]).finding == "cannot tell"


def test_a_revoke_is_named_with_the_cards_that_should_have_been_played():
    deal = play(*REVOKED)
    assert verdict(deal).sentence == "Dan revoked in trick 2"
    assert should_have_played(deal, deal.infractions[0]) == cards("AS KS 8S 7S 4S")


def test_a_doubted_card_that_would_be_a_revoke_accuses_nobody_and_clears_nobody():
    assert verdict(doubting("6H", lines=REVOKED)).sentence == "Cannot tell: Dan's hand is not certain"
    assert verdict(doubting("6H", "4S", lines=REVOKED)).finding == "cannot tell"


def test_a_dismissed_revoke_is_none():
    game = clicked(*REVOKED)
    for found in game.deals[0].infractions:
        game.rule(found, "dismissed")
    assert verdict(game.deals[0]).sentence == "No revoke: the table dismissed the one that was suspected"


def test_another_line_takes_only_legal_cards_and_leaves_the_record_alone():
    game = clicked(*LEGAL)
    deal = game.deals[0]
    line = recorded_line(deal).after(1)
    assert line.turn == "Ann" and {card.suit for card in line.legal} == {"C"}
    with pytest.raises(InputError, match="Ann cannot play"):
        line.play(next(card for card in line.hand("Ann") if card.suit != "C"))
    while line.turn:
        line = line.play(line.legal[0])
    other = as_deal(line, deal)
    assert other.complete and not other.infractions and other.taken == {p: line.taken[p] for p in FOUR}
    assert game.deals[0] == deal


def test_the_recorded_line_scores_as_the_deal_did():
    deal = play(*LEGAL)
    assert as_deal(recorded_line(deal), deal).points == deal.points
    assert why_no_line(play(*LEGAL[:3], "claim: Ann")) == "not every hand is known"


def test_hearts_turns_on_the_queen_the_first_heart_and_a_stopped_moon():
    deal = play(*LEGAL)
    queen, heart = turning_points(deal)
    assert queen.text == f"{deal.tricks[2].winner} took the queen in trick 3"
    assert (heart.trick, heart.card) == (4, Card.parse("6H"))
    stopped = play(*SWEEP[:11], "KD AD KH KS", "AC KC AH AS")
    assert turning_points(stopped)[-1].text == "Ben stopped Ann's moon in trick 12"


def test_bids_turn_when_they_are_made_or_lost():
    game = read_notation("\n".join(["game: spades", "players: Ann, Ben, Cat, Dan", "deal", "bids: 3 4 2 nil", *SPADES]))
    assert [point.text for point in turning_points(game.deals[0])] == [
        "Ann and Cat could no longer take 5 after trick 9",
        "Ben could no longer take 4 after trick 10",
        "Dan lost nil in trick 1",
    ]
