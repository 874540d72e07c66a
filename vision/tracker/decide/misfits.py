"""The explanation "none of these": that the search has missed what happened. Each misfit of the best one adds to it."""

import math
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import pairwise

from scorekeeper.cards import ALL_CARDS
from scorekeeper.tricks.chance import SURE
from vision.tracker import doubts
from vision.tracker.decide import odds
from vision.tracker.decide.explanation import Trick
from vision.tracker.decide.followed import Followed, cards_of
from vision.tracker.decide.guesses import nameless
from vision.tracker.decide.names import Slot
from vision.tracker.decide.posterior import Rival, doubt_of_play
from vision.tracker.decide.reseating import surprise
from vision.tracker.doubts import Misfit
from vision.tracker.model.readings import OVERLAP, UNKNOWN, card_of

ALWAYS = 0.0003  # the odds that a deal which fits well is wrong all the same
# The `surprise` of two tricks in a row, at which they are as likely misread as not. From 14.4, a deal is unsure.
ASTONISHING = 19.0
STRAY = 3.0  # what each card adds that looked played in them, and has no place
COVERING = 0.6  # seconds between one card's landing and another's being missed under it
NEAR_A_GAP = 8.0  # seconds
MOST_MISREAD = 2  # clear cards of one deal; more, and the explanation is likelier wrong than the reader


def misfits(deal: Followed, odds_of_a_lost_path: float, narrowed: Collection[int]) -> Iterator[Rival]:
    """`narrowed` are the places at which the beam was narrowed."""
    for step in deal.best.steps:
        if step.role is None:
            yield Rival(doubts.CorrectionMisfits(card_of(deal.observation(step).reading.card)), odds.EVEN)
    if not deal.best.seen:
        return
    yield from _hidden_cards(deal)
    yield from _cards_played_twice(deal)
    yield from _taken_back_by_another(deal)
    yield from _stray_cards(deal)
    yield from _wrong_leads(deal)
    yield from _surprising_tricks(deal)
    yield from _guessed_jokers(deal)
    yield from _pauses(deal)
    if len(deal.best.revokes()) > 1:  # tables make two revokes in a deal more seldom than the search loses its way
        yield _of_plays_only(Misfit.TWO_REVOKES, frozenset(deal.best.slots), odds.EVEN)
    if sum(step.place in narrowed for step in deal.best.seen.values()) > len(deal.best.terms.playing):
        yield Rival(doubts.NoneOfThese(Misfit.NARROWED_BEAM), odds.UNLIKELY, undermines=deal.played_after())
    yield Rival(doubts.NoneOfThese(Misfit.LOST_PATH), ALWAYS + odds_of_a_lost_path, undermines=deal.played_after())


def _of_plays_only(cause: Misfit, slots: frozenset[Slot], odds: float) -> Rival:
    """A misfit that seldom changes the score, but leaves these plays too weak to accuse anybody."""
    return Rival(doubts.NoneOfThese(cause), odds, changes_score=False, undermines=slots)


def _asking_about(deal: Followed, slot: Slot, odds: float) -> Rival:
    return Rival(doubt_of_play(deal.best, slot, renamed=True), odds, undermines=frozenset([slot]), settled_by=(slot,))


def _hidden_cards(deal: Followed) -> Iterator[Rival]:
    best, entered = deal.best, bool(deal.best.model.constraints.added)
    unseen = sum(map(deal.unseen_in, best.tricks))
    if unseen > len(best.terms.players):
        yield Rival(doubts.ManyHiddenCards(unseen), odds.PROBABLE, undermines=deal.played_after())
    elif deal.over and (too_many_to_guess := [slot for slot in nameless(best) if slot not in best.guessed]):
        yield _asking_about(deal, too_many_to_guess[0], odds.EVEN if best.terms.values else odds.UNLIKELY)
    for trick in filter(deal.is_closed, best.tricks):
        unnamed = sum(best.card(slot) == UNKNOWN or slot in best.guessed for slot in trick.slots)
        most = 2 * unnamed > len(trick.seats) > 2 or (trick.number == 1 and unnamed == len(trick.seats) - 1)
        if most and not (entered or best.whole):
            yield Rival(doubts.TrickMostlyUnseen(trick.number), odds.EVEN)
        # With two cards missing, a trick may be the ends of two, or have had another lead.
        if deal.unseen_in(trick) > 1 and trick is not best.tricks[-1]:
            yield _of_plays_only(
                Misfit.HALF_A_TRICK_UNSEEN,
                deal.played_in(trick.number - 1, trick.number, trick.number + 1),
                odds.POSSIBLE,
            )


def _is_odd(deal: Followed, trick: int) -> bool:
    """Whether a card of this trick was not seen, or showed only as the others went."""
    return any(slot not in deal.plays or deal.plays[slot].in_a_sweep for slot in deal.played_in(trick))


def _cards_played_twice(deal: Followed) -> Iterator[Rival]:
    renamed = [play for slot, play in deal.plays.items() if play.clear and play.reading.card != deal.best.card(slot)]
    if len(renamed) > MOST_MISREAD:
        yield Rival(doubts.PlayedTwice(cards_of(renamed)), odds.PROBABLE, undermines=deal.played_after())
        return
    # The search took a misread card at its word, and may have bent the next trick to fit the wrong taker.
    for slot, play in deal.plays.items():
        other = deal.best.names.owners.get(play.reading.card)
        if not (other and play.clear and slot in deal.best.guessed) or deal.best.is_told(slot):
            continue
        if _is_odd(deal, slot[0] + 1) or _is_odd(deal, other[0] + 1):
            yield _asking_about(deal, slot, odds.UNLIKELY)


def _taken_back_by_another(deal: Followed) -> Iterator[Rival]:
    """A card that one player takes back is not another's to play. It may only have been covered, and shown again."""
    for trick in deal.best.tricks:
        for step, next_step in pairwise(trick.steps):
            card, next_card = deal.observation(step), deal.observation(next_step)
            went_as_it_came = card.left is not None and abs(card.left - next_card.time) < COVERING
            covered = went_as_it_came and abs(card.at - next_card.at) < OVERLAP
            if step in trick.standing or not (card.clear and covered):
                continue
            for slot in trick.slots:
                if slot[1] != step.seat and deal.best.card(slot) == card.reading.card and not deal.best.is_told(slot):
                    rival = _asking_about(deal, slot, odds.POSSIBLE)
                    yield replace(rival, undermines=deal.played_in(trick.number))


def _tricks_of_strays(deal: Followed) -> list[int]:
    """For each stray card, the trick during which it came."""
    ids = {stray.id for stray in deal.strays}
    return [step.trick for step in deal.best.steps if deal.observation(step).id in ids]


def _stray_cards(deal: Followed) -> Iterator[Rival]:
    best, strays = deal.best, deal.strays
    if not strays:
        return
    yield _of_plays_only(Misfit.STRAY_CARD, deal.played_in(*_tricks_of_strays(deal)), odds.UNLIKELY)
    # So many strays may be a whole trick, and who holds what cannot be counted without it.
    if len(strays) >= max(len(best.terms.playing) - 1, 2 if best.whole else 1):
        yield _of_plays_only(Misfit.STRAY_CARD, deal.played_after(strays[0].time), odds.POSSIBLE)
        if deal.over and not (best.whole or best.laid):
            yield Rival(doubts.StrayCards(cards_of(strays)), odds.UNLIKELY)


def _wrong_leads(deal: Followed) -> Iterator[Rival]:
    """After a lead by one who did not take the trick, all may be taken for their neighbours."""
    best = deal.best
    if not best.names.clashing:
        return
    number = min(best.names.clashing)
    yield _of_plays_only(Misfit.WRONG_LEAD, frozenset(slot for slot in best.slots if slot[0] >= number), odds.EVEN)
    if not deal.over:
        return
    for trick, row, taker in zip(best.tricks, best.rows(), best.takers(), strict=True):
        if trick.number in best.names.clashing and trick.number + 1 not in best.model.constraints.leaders:
            suspects = trick.slots[best.terms.taker(row)], (trick.number, taker)
            open_to_question = [slot for slot in suspects if not best.is_told(slot)]
            plain = [deal.plays[x] for x in suspects if x in deal.plays and deal.plays[x].reading.chance > SURE]
            if len(plain) == 2 and not any(play.given.named for play in plain):
                open_to_question = []  # both cards were plain, so the doubt is who led
            if open_to_question:
                yield _asking_about(deal, open_to_question[0], odds.EVEN)
            else:
                yield Rival(doubts.UnclearTrick(trick.number + 1), odds.EVEN)


def _surprising_tricks(deal: Followed) -> Iterator[Rival]:
    """Where the best explanation needs several rare things at once, the beam may have dropped a plainer one."""
    best = deal.best
    surprises = {trick.number: surprise(best, trick) for trick in best.tricks if _can_be_judged(deal, trick)}
    for number in _tricks_of_strays(deal):
        if number in surprises:
            surprises[number] += STRAY
    with_the_next = {number: cost + surprises.get(number + 1, 0.0) for number, cost in surprises.items()}
    if not with_the_next:
        return
    first = max(with_the_next, key=with_the_next.__getitem__)
    slots = deal.played_in(first, first + 1)
    worse = max(surprises.keys() & {first, first + 1}, key=surprises.__getitem__)
    oddest = min(sorted(deal.played_in(worse)), key=lambda slot: _fit_of_seat(deal, slot))
    own_odds = min(math.exp(with_the_next[first] - ASTONISHING), odds.POSSIBLE)
    yield replace(_asking_about(deal, oddest, own_odds), undermines=slots)


def _can_be_judged(deal: Followed, trick: Trick) -> bool:
    """Whether a trick is over, was in view throughout, and has not been spoken of. A gap has rivals of its own."""
    if not (trick.standing and deal.is_closed(trick)) or any(map(deal.best.is_told, trick.slots)):
        return False
    began, ended = deal.observation(trick.steps[0]).time - NEAR_A_GAP, deal.observation(trick.steps[-1]).time
    return not any(gap.time < ended + NEAR_A_GAP and (gap.end is None or gap.end > began) for gap in deal.gaps)


def _fit_of_seat(deal: Followed, slot: Slot) -> float:
    step = deal.best.seen.get(slot)
    return step.fits[step.seat] if step else 0.0


def _guessed_jokers(deal: Followed) -> Iterator[Rival]:
    """The reader misses a joker far more often than the costs allow, and whoever played it took the trick.

    So a joker that was only guessed needs the next trick, seen in full, to show who led.
    """
    best = deal.best
    for slot in sorted(best.guessed):
        if best.card(slot) == UNKNOWN or not ALL_CARDS[best.card(slot)].is_joker or best.is_told(slot):
            continue
        following = deal.played_in(slot[0] + 1)
        if not following or following & best.unseen:
            yield _asking_about(deal, slot, odds.POSSIBLE)
        elif slot in best.unseen and any(best.rushed(x) for x in best.tricks if x.number in (slot[0], slot[0] + 1)):
            yield _asking_about(deal, slot, odds.UNLIKELY)


def _pauses(deal: Followed) -> Iterator[Rival]:
    """The first card that was played in each pause may have been no play, until a person has vouched for one."""
    for gap in (gap for gap in deal.gaps if gap.cause == "paused"):
        end = deal.now if gap.end is None else gap.end
        during = {slot: play for slot, play in deal.plays.items() if gap.time < play.time < end and not play.unread}
        if during and not any(play.given.play for play in during.values()):
            slot = next(iter(during))
            doubt = doubts.PlayedInAPause(slot[0], deal.best.terms.players[slot[1]])
            yield Rival(doubt, odds.EVEN, undermines=frozenset([slot]), settled_by=(slot,))
