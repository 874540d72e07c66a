"""The explanations in which whole tricks went unseen, or those that were seen are not of one deal.

The search can leave a card out of a trick, but not a trick out of a deal.
"""

import math
from collections import Counter
from collections.abc import Iterator

from scorekeeper.cards import ALL_CARDS
from vision.tracker import doubts
from vision.tracker.decide import odds
from vision.tracker.decide.followed import Followed, cards_of
from vision.tracker.decide.posterior import Rival
from vision.tracker.doubts import Doubt
from vision.tracker.model.observations import LAST_LOOK
from vision.tracker.model.readings import NUMBERS, UNKNOWN
from vision.tracker.model.roles import CUT
from vision.tracker.records import Gap
from vision.tracker.search.beam import MARGIN

DEALING = 8.0  # seconds from a cut to the first lead, at the least


def missing_tricks(deal: Followed) -> Iterator[Rival]:
    if not deal.best.seen:
        return
    yield from _around_the_cut(deal)
    if doubt := _lacks_its_start(deal):
        # Until it is over, the cards that would clear this up may still come.
        yield Rival(doubt, odds.EVEN, changes_score=deal.over, undermines=deal.played_after())
    out_of_sight = list(_out_of_sight(deal))
    yield from out_of_sight
    best = deal.best
    if deal.claimed_unseen:
        yield Rival(doubts.LaidDownEarly(len(best.tricks)), odds.POSSIBLE, undermines=deal.played_after())
    elif deal.overtaken and not (best.whole or best.laid):  # then it may be the ends of two deals
        abandoned = doubts.Abandoned(len(best.tricks), best.terms.each)
        yield Rival(abandoned, odds.PROBABLE, changes_score=not out_of_sight, undermines=deal.played_after())
    if deal.over and _too_few_laid_down(deal):
        yield Rival(doubts.LaidDownEarly(len(best.tricks)), odds.POSSIBLE)


def _around_the_cut(deal: Followed) -> Iterator[Rival]:
    """A cut looks like a trick, and a first trick like a cut."""
    best, everything = deal.best, deal.played_after()
    cut = {deal.observation(step).reading.card for step in best.steps if step.role is CUT} - {UNKNOWN}
    for trick, row in zip(best.tricks, best.numbers(), strict=True):
        if len(row) > 2 and cut.issuperset(row):  # as no shuffle would leave them
            yield Rival(doubts.LookBack(trick.number), odds.EVEN, undermines=everything)
    if not best.terms.openings and len(best.tricks) > 1 and best.tricks[0].steps and best.tricks[1].steps:
        # There was time to deal after the first trick. If it was the cut, its cards will come again before the end.
        last, next_lead = deal.observation(best.tricks[0].steps[-1]), deal.observation(best.tricks[1].steps[0])
        first = [(slot, play) for slot, play in deal.plays.items() if slot[0] == 1]
        came_again = any(play.clear and play.reading.card != best.card(slot) for slot, play in first)
        if next_lead.time - last.time > DEALING and (came_again or not deal.over):
            yield Rival(doubts.UnclearTrick(1), odds.UNLIKELY, changes_score=deal.over, undermines=deal.played_in(1))


def _all_hands_shown(deal: Followed) -> bool:
    """Whether so many cards were laid down that no trick can be missing."""
    best = deal.best
    return len(best.shown) > max(best.terms.each - len(best.tricks) - 1, 0) * len(best.terms.playing)


def _all_points_placed(deal: Followed) -> bool:
    values = deal.best.terms.values
    return bool(values) and all(NUMBERS[card] in deal.placed for card in values)


def _lacks_its_start(deal: Followed) -> Doubt | None:
    """A deal that stops short may be the end of one, unless it has the lead that the rules name."""
    best, terms = deal.best, deal.best.terms
    if best.whole:
        return None
    # Cards that were cut go back into the pack, so most of them turn up again.
    before = [each for each in deal.early if deal.looks_played(each)][-len(terms.playing) :]
    unplaced = max(1 - len(deal.placed) / len(terms.cards), 0.0)
    if unplaced ** len(before) < math.exp(-MARGIN) and all(each.reading.card not in deal.placed for each in before):
        return doubts.CardsBeforeTheLead(cards_of(before))
    if openings := list(best.model.openings):
        if best.numbers()[0][0] != UNKNOWN and deal.placed.isdisjoint(openings):
            return doubts.OpeningLeadMissing(ALL_CARDS[openings[0]])
    elif 0 < deal.handed.broke_off <= terms.each - len(best.tricks) + 1 and not _all_hands_shown(deal):
        return doubts.RestOfADeal()
    return None


def _out_of_sight(deal: Followed) -> Iterator[Rival]:
    """The first gap in which tricks may have gone by, unless all are accounted for."""
    best = deal.best
    if best.whole or best.all_counted or (best.laid and (_all_hands_shown(deal) or _all_points_placed(deal))):
        return
    tricks = {trick.number: trick for trick in best.tricks}
    for gap in filter(deal.may_hide_a_trick, deal.gaps):
        before = [trick for (trick, _), play in deal.plays.items() if play.time < gap.time]
        after = [trick for (trick, _), play in deal.plays.items() if play.time >= gap.time]
        if before and not after and _ends_out_of_sight(deal, gap):
            yield Rival(doubts.OutOfSight(before[-1]), odds.POSSIBLE)
            return
        if not (before and after):
            continue
        # A trick that goes on across the gap with no card missing shows that nothing went by.
        if after[0] != before[-1] or before[-1] in best.names.clashing or deal.unseen_in(tricks[before[-1]]):
            yield Rival(doubts.OutOfSight(before[-1]), odds.EVEN, undermines=deal.played_after(gap.time))
            return


def _ends_out_of_sight(deal: Followed, gap: Gap) -> bool:
    """Whether the picture went while the latest trick lay there. Where tricks count, more may have followed."""
    if deal.best.terms.values or deal.best.laid or not deal.over:
        return False
    return any(play.left is None or play.left >= gap.time - LAST_LOOK for play in deal.plays.values())


def _too_few_laid_down(deal: Followed) -> bool:
    """Whether the hands that were laid down are too short for the tricks that seem to be left."""
    best, terms = deal.best, deal.best.terms
    count, left = len(best.laid), terms.each - len(best.tricks)
    if not count or best.all_counted:
        return False
    if 2 * len(best.tricks) < terms.each and count < left:
        return True
    if count < 4 or _all_points_placed(deal):
        return False
    by_several = 2 * max(Counter(step.seat for step in best.laid).values()) <= count
    hands = len(terms.playing) if by_several else 1
    return 2 * count < left * hands
