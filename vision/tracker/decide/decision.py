"""Makes the result of a deal from the beam."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from scorekeeper import Suit
from scorekeeper.tricks.terms import Terms
from vision.tracker.constraints import Constraints
from vision.tracker.decide import odds, other_cards, status
from vision.tracker.decide.ending import GATHERED, GIVEN_UP, Ending
from vision.tracker.decide.explanation import Explanation
from vision.tracker.decide.followed import Followed
from vision.tracker.decide.misfits import misfits
from vision.tracker.decide.missing_tricks import missing_tricks
from vision.tracker.decide.no_deal import SomethingElse
from vision.tracker.decide.other_seats import OtherSeats
from vision.tracker.decide.plays import plays
from vision.tracker.decide.posterior import Posterior, Rival, found_rivals
from vision.tracker.decide.proof import doubted_plays
from vision.tracker.decide.questions import questions
from vision.tracker.decide.rescoring import Rescoring
from vision.tracker.doubts import TooManyLandings
from vision.tracker.model.deal import DealModel
from vision.tracker.model.gathers import Gathers
from vision.tracker.model.hypothesis import Hypothesis
from vision.tracker.model.readings import card_of
from vision.tracker.model.roles import LAID
from vision.tracker.records import Gap, Gather
from vision.tracker.result import MOST_RIVALS, Layout, Reason, Result, RivalExplanation
from vision.tracker.search.beam import MARGIN, Beam
from vision.tracker.search.passes import layout_after

LEAST_REPORTED = 0.0005  # share


@dataclass(frozen=True)
class Searched:
    """All that a decision is made from, but for the time."""

    model: DealModel
    beam: Beam
    narrowed: Sequence[int]  # the places of the observations at which the beam was narrowed
    gaps: Sequence[Gap]
    gathers: Sequence[Gather]
    handed: Layout  # as the deal before left it
    cut_off: bool  # there were more observations than any deal has


def decide(searched: Searched, now: float, final: bool) -> Result:
    """With `final`, no more will come. The result has reasons only for the landings that are in this deal."""
    model = searched.model
    ending = Ending(model, searched.gaps, now, final)
    beam = ending.reweighed(searched.beam)
    deal = beam[0].deal
    bare = math.inf if beam[0].ended else ending.bare_for(deal)
    gathered = bare > GATHERED or deal.closed or deal.doing is LAID
    layout = layout_after(deal, model.observations)
    gathers = Gathers(model, searched.gathers, layout, model.observations[deal.last.place].shifts if deal.last else 0)

    rescoring = Rescoring(model, beam, gathers, over=final)
    best = rescoring.best
    close = [other for path, other in rescoring.others if path.margin < MARGIN]
    between_tricks = gathered or (bool(best.tricks) and best.unseen.isdisjoint(best.tricks[-1].slots))
    played_out = best.whole and between_tricks
    given_up = (final or bare > GIVEN_UP) and between_tricks and not best.whole
    ends = model.constraints.ended
    if searched.cut_off:
        ends = model.observations[-1].time
    elif ends is None and (beam[0].ended or played_out or best.laid):
        ends = ending.end_for_good(beam, [(other.deal, len(other.tricks)) for other in close])
    over = final or played_out or bool(best.laid) or (given_up and best.may_stop()) or ends is not None
    if over and not final:
        rescoring = Rescoring(model, beam, gathers, over=True)
        best = rescoring.best
    settled = given_up and best.may_stop()

    overtaken = bool(beam[0].ended) and ends is not None and not settled
    followed = Followed(best, layout, searched.handed, searched.gaps, now, gathered, over, overtaken)
    something_else = SomethingElse(followed)
    if over and _is_no_deal(followed, something_else):
        return _without_plays(followed, ends)
    in_the_running = [
        (0.0, best.deal),
        *((path.margin, path.deal) for path, _ in rescoring.others if path.margin < MARGIN),
    ]
    trumps = _trumps(best, in_the_running)
    result = Result(
        phase=status.phase(followed),
        reasons=other_cards.reasons(followed) | {stray.id: Reason.UNEXPLAINED for stray in followed.strays},
        thrown_in=bool(best.laid) or settled or followed.claimed_unseen,
        claimer=best.terms.players[best.takers()[-1]] if best.laid or followed.claimed_unseen else None,
        laid=other_cards.plainly_laid_down(best),
        ends=ends,
        turned=other_cards.turned_up(best, [each for _, each in in_the_running]),
        trump=None if model.terms.trump_known else trumps[0],
        trumps=trumps,
        out=None if best.deal.out is None else best.terms.players[best.deal.out],
        notes=tuple(other_cards.notes(followed)),
        lost=status.is_lost(followed),
    )
    return _with_the_posterior(result, followed, rescoring, something_else.rival(), searched)


def _with_the_posterior(
    result: Result, deal: Followed, rescoring: Rescoring, no_deal: Rival, searched: Searched
) -> Result:
    best, seats = deal.best, OtherSeats(deal)
    rivals = [no_deal] if best.seen else []
    rivals += [
        *seats.rivals(),
        *missing_tricks(deal),
        *misfits(deal, rescoring.odds_of_a_lost_path, set(searched.narrowed)),
    ]
    if best.tricks:
        rivals += found_rivals(best, rescoring.alternatives(), deal.over)
    else:
        rivals += [Rival(doubt, odds.EVEN) for doubt in other_cards.no_plays(best)]
    if searched.cut_off:
        rivals.append(Rival(TooManyLandings(), odds.PROBABLE))
    posterior = Posterior(rivals)
    asking, improbable = questions(best, posterior), no_deal.odds > odds.EVEN
    return replace(
        result,
        plays=tuple(plays(deal, posterior, asking.asked)),
        chance=posterior.chance_of_score,
        doubts=tuple(asking.doubts),
        question=asking.best,
        rivals=_reported(best, posterior),
        improbable=improbable,
        layout=seats.layout_to_hand_on(improbable, bool(asking.doubts), bool(doubted_plays(best, posterior))),
    )


def _is_no_deal(deal: Followed, something_else: SomethingElse) -> bool:
    """What a person has spoken of stays a deal, however it looks."""
    if not deal.best.tricks or deal.best.model.constraints != Constraints():
        return False
    return something_else.is_plain(other_cards.left_over(deal))


def _without_plays(deal: Followed, ends: float | None) -> Result:
    landings = [each for each in map(deal.observation, deal.best.steps) if not each.unread]
    reasons = {each.id: Reason.NO_DEAL for each in landings} | other_cards.reasons(deal)
    doubts = other_cards.no_plays(deal.best)
    return Result(reasons=reasons, ends=ends, chance=0.0 if doubts else 1.0, doubts=doubts, layout=deal.handed)


def _trumps(best: Explanation, in_the_running: Sequence[tuple[float, Hypothesis]]) -> tuple[Suit | None, ...]:
    """All that the play still allows, the likeliest first."""
    model, likeliest = best.model, in_the_running[0][1].trump
    costs = [(margin + cost, n) for margin, deal in in_the_running for n, cost in enumerate(deal.trumps)]
    allowed = [likeliest, *(n for cost, n in sorted(costs) if cost < MARGIN)]
    if best.names.displaced():  # the search went by a reading that has since been set aside
        shown = model.trumps_shown(best.deal.turned)
        for n, terms in enumerate(model.candidates):
            if shown[n] < min(shown) + MARGIN and _wrong_leads(best, terms) <= _wrong_leads(best, best.terms):
                allowed.append(n)
    return tuple(dict.fromkeys(model.candidates[n].trump for n in allowed))


def _wrong_leads(best: Explanation, terms: Terms) -> int:
    """How many tricks would have another taker, under these terms, than the player who led next."""
    taken = zip(best.tricks[:-1], best.rows(), best.takers(), strict=False)
    return sum(trick.seats[terms.taker(row)] != taker for trick, row, taker in taken)


def _reported(best: Explanation, posterior: Posterior) -> tuple[RivalExplanation, ...]:
    """The weightiest rivals that would change the score or any play, each with the plays that it has instead."""
    weighty = [(rival, share) for rival, share in posterior.shares() if share >= LEAST_REPORTED]
    weighty = [(rival, share) for rival, share in weighty if rival.changes_score or rival.undermines]
    weighty.sort(key=lambda each: (not each[0].changes_score, -each[1]))
    own = {claim.play for claim in best.claims().values()}
    reported = []
    for rival, share in weighty[:MOST_RIVALS]:
        claims = rival.found.explanation.claims(rival.found.changed) if rival.found else {}
        other = [(trick, claim) for (trick, _), claim in claims.items() if claim.play not in own]
        instead = tuple((trick, best.terms.players[claim.seat], card_of(claim.card)) for trick, claim in other)
        reported.append(RivalExplanation(share, rival.doubt, rival.changes_score, instead))
    return tuple(reported)
