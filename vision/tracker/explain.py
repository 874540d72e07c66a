"""Puts doubts and notes into a player's words. Nothing else words them, and no code reads the words."""

import cmath
import math
from collections.abc import Sequence
from typing import assert_never

from scorekeeper.cards import Card
from scorekeeper.players import listed
from vision.tracker import doubts
from vision.tracker.model.readings import find_arms
from vision.tracker.records import Landing, Record, UnreadCard
from vision.tracker.result import MOST_RIVALS, Result, RivalExplanation

MOST_NAMED = 8  # cards in one sentence
AROUND = 4.0  # seconds to either side of a card that is asked about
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


_MISFITS = {
    doubts.Misfit.LOST_PATH: "the true path may have fallen out of the beam",
    doubts.Misfit.NARROWED_BEAM: "one arm seemed to bring many of the cards, so the beam was narrowed",
    doubts.Misfit.WRONG_LEAD: "somebody led who did not take the trick before",
    doubts.Misfit.TWO_REVOKES: "there seem to be two revokes",
    doubts.Misfit.HALF_A_TRICK_UNSEEN: "two cards of one trick were not seen",
    doubts.Misfit.STRAY_CARD: "a card that looked played is in no trick",
}


def _rival(rival: RivalExplanation) -> str:
    name = type(rival.doubt).__name__
    if isinstance(rival.doubt, doubts.NoneOfThese):
        return f"{name}: {_MISFITS[rival.doubt.cause]}."
    plays = [
        f"{player} played {card.symbol if card else 'an unseen card'} in trick {trick}"
        for trick, player, card in rival.instead
    ]
    return f"{name}: {listed(plays)}." if plays else f"{name}: {sentence(rival.doubt)}"


def why(result: Result) -> list[str]:
    """Return lines that show how a deal's chance came about: its weightiest rivals, each with its share."""
    lines = [f"The chance of this score is {result.chance:.2%}, which is {'sure' if result.sure else 'not sure'}."]
    for changes_score, heading in ((True, "Rivals that score otherwise:"), (False, "Rivals that only doubt plays:")):
        if rivals := [rival for rival in result.rivals if rival.changes_score is changes_score]:
            lines += [heading, *(f"{rival.share:8.2%}  {_rival(rival)}" for rival in rivals)]
    if len(result.rivals) == MOST_RIVALS:
        lines.append("There may be more, with smaller shares.")
    if result.question:
        lines.append(f"The doubt that is asked about: {sentence(result.question)}")
    return lines


def _record(record: Landing | UnreadCard, result: Result) -> str:
    read = "an outline"
    if isinstance(record, Landing):
        read = " or ".join(f"{card.symbol} {chance:.2f}" for card, chance in record.at_its_best().cards[:2])
    arms, _ = find_arms(record.at, record.approach)
    arm = f"an arm from {math.degrees(cmath.phase(arms[0].direction)):.0f}°" if arms else "no arm"
    taken_for = result.reasons.get(record.id, "")
    if play := dict(result.plays).get(record.id):
        taken_for = f"{play.player}'s, taken back" if play.withdrawn else f"{play.player}'s play"
    left = "the end" if record.left is None else f"{record.left:.2f}"
    parts = [f"{record.time:.2f} to {left} s", read, f"at ({record.at.real:.1f}, {record.at.imag:.1f})", arm, taken_for]
    return ", ".join(filter(None, parts))


def around_the_question(result: Result, records: Sequence[Record]) -> dict[int, str]:
    """Return a line on each card that came about when the one that is asked about did, by its record's id."""
    times = [play.time for _, play in result.plays if play.asked]
    cards = [record for record in records if isinstance(record, Landing | UnreadCard)]
    near = [card for card in cards if times and abs(card.time - times[0]) < AROUND]
    return {card.id: _record(card, result) for card in sorted(near, key=lambda card: card.time)}
