"""Puts doubts and notes into a player's words. Nothing else words them, and no code reads the words."""

from collections.abc import Sequence
from typing import assert_never

from scorekeeper.cards import Card
from scorekeeper.players import listed
from vision.tracker import doubts
from vision.tracker.result import Result, RivalExplanation

MOST_NAMED = 8  # cards in one sentence
MOST_INSTEAD = 4  # plays of one rival
OR_WON_CARDS = "or score the deal from the won cards."
WON_CARDS = "Score the deal from the won cards."
SAY_WHO_LED = "Say who led the first trick."


def _named(cards: Sequence[Card]) -> str:
    symbols = [card.symbol for card in dict.fromkeys(cards)]
    more = len(symbols) - MOST_NAMED
    if more < 2:
        return listed(symbols)
    return listed([*symbols[:MOST_NAMED], f"{more} more"])


def _in_no_deal(cards: Sequence[Card], when: str = "") -> str:
    if len(set(cards)) == 1:
        return f"{_named(cards)} was seen{when}, but is in no deal."
    return f"{_named(cards)} were seen{when}, but are in no deal."


def sentence(doubt: doubts.Doubt | doubts.CardsInNoDeal) -> str:
    """Return what is in doubt, and what the table can do about it."""
    match doubt:
        case doubts.HiddenCard(trick, player):
            return f"{player}'s card in trick {trick} was not seen."
        case doubts.UnclearCard(trick, player):
            return f"{player}'s card in trick {trick} may have been misread."
        case doubts.UnclearPlayer(trick, player):
            return f"It is not clear which card {player} played in trick {trick}."
        case doubts.PlayedInAPause(trick, player):
            return f"{player}'s card in trick {trick} came during a pause, and may have been no play."
        case doubts.SeatsUnclear(leader):
            return f"It is not clear who sits where: {leader} seems to have led first. {SAY_WHO_LED}"
        case doubts.WrongLeader(leader, due):
            return f"{leader} seems to have led first, but it was {due}'s lead. {SAY_WHO_LED}"
        case doubts.SeatsMixedUp():
            return f"Cards do not come in turn from where the players seemed to sit. {WON_CARDS}"
        case doubts.WhoSatOut():
            return "Somebody seems to have sat out, but it is not clear who. Say who went alone."
        case doubts.CameraTurned(trick):
            check = "Check who played its cards and who led next"
            return f"The camera may have been turned in trick {trick}. {check}, {OR_WON_CARDS}"
        case doubts.NoDeal():
            return f"These cards do not seem to be a deal. If they were, check the tricks, {OR_WON_CARDS}"
        case doubts.NoPlays(cards):
            return f"{_in_no_deal(cards)} If cards were being played, say who led, {OR_WON_CARDS}"
        case doubts.OutOfSight(trick):
            return f"Tricks may be missing: the table was out of sight at trick {trick}. {WON_CARDS}"
        case doubts.Abandoned(tricks, of):
            return (
                f"A new deal began when only {tricks} of {of} tricks had been seen. Mark it a misdeal, {OR_WON_CARDS}"
            )
        case doubts.CardsBeforeTheLead(cards):
            return f"Tricks may be missing: {_named(cards)} came before the first. {WON_CARDS}"
        case doubts.OpeningLeadMissing(card):
            return f"Tricks may be missing: {card.symbol} was in none. {WON_CARDS}"
        case doubts.RestOfADeal():
            return f"This may be the rest of the deal before, which broke off. {WON_CARDS}"
        case doubts.LookBack(trick):
            return f"Trick {trick} may be a look back at cards that came before. {WON_CARDS}"
        case doubts.LaidDownEarly(tricks):
            return (
                f"The cards seem to be laid down after only {tricks} tricks. If not, score the deal from the won cards."
            )
        case doubts.TooManyLandings():
            return f"Too many cards were seen to follow this deal. {WON_CARDS}"
        case doubts.UnclearTrick(trick):
            return f"It is not clear how trick {trick} went. Check its cards and who led, {OR_WON_CARDS}"
        case doubts.TrickMostlyUnseen(trick):
            return f"Most of trick {trick} was not seen, if it was one. Fill it in, {OR_WON_CARDS}"
        case doubts.ManyHiddenCards(count):
            return f"{count} cards were played unseen. Fill them in, {OR_WON_CARDS}"
        case doubts.PlayedTwice(cards):
            return f"{_named(cards)} seemed to be played twice. Check the tricks, {OR_WON_CARDS}"
        case doubts.StrayCards(cards):
            return f"{_named(cards)} seemed to be played, but in no trick. Check the tricks, {OR_WON_CARDS}"
        case doubts.CorrectionMisfits(card):
            return f"No trick has room for {card.symbol if card else 'a card'} as corrected. Check that correction."
        case doubts.NoneOfThese():
            return f"This deal was hard to follow. Check the tricks, {OR_WON_CARDS}"
        case doubts.OpenHandNotSeen():
            keep = "Keep all of it in view, and score the deal from the won cards."
            return f"No hand was seen laid out after the first lead. {keep}"
        case doubts.OpenHandCard(card, holder):
            return f"It is not clear whether {card.symbol} was {holder}'s. Check the tricks, {OR_WON_CARDS}"
        case doubts.OpenHandMiscounts(holder):
            return f"{holder}'s last cards do not fit the tricks that were seen. Check the tricks, {OR_WON_CARDS}"
        case doubts.OpenHandVanished(holder):
            advice = "If it did, score the deal from the won cards."
            return f"{holder}'s cards went out of sight, and play may have gone on. {advice}"
        case doubts.CardsInNoDeal(cards, before_the_lead):
            return _in_no_deal(cards, " before the first lead" if before_the_lead else "")
    assert_never(doubt)


def sentences(found: Sequence[doubts.Doubt | doubts.CardsInNoDeal]) -> tuple[str, ...]:
    return tuple(map(sentence, found))


def _instead(rival: RivalExplanation) -> str:
    plays = [
        f"{player} played {card.symbol if card else 'an unseen card'} in trick {trick}"
        for trick, player, card in rival.instead[:MOST_INSTEAD]
    ]
    if len(rival.instead) > MOST_INSTEAD:
        plays.append(f"{len(rival.instead) - MOST_INSTEAD} more plays differ")
    return f"{listed(plays)}." if plays else sentence(rival.doubt)


def why(result: Result) -> list[str]:
    """Return lines that show how a deal's chance came about: its rival explanations, each with its share."""
    lines = [f"The chance of this score is {result.chance:.2%}, which is {'sure' if result.sure else 'not sure'}."]
    for changes_score, heading in ((True, "Rivals that score otherwise:"), (False, "Rivals that only doubt plays:")):
        if rivals := [rival for rival in result.rivals if rival.changes_score is changes_score]:
            lines += [heading, *(f"{rival.share:8.2%}  {_instead(rival)}" for rival in rivals)]
    if result.question:
        lines.append(f"The best question: {sentence(result.question)}")
    return lines
