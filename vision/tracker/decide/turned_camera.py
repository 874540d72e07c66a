"""The explanation that the camera was turned in mid-deal, and that nothing in the picture showed it.

That may happen on a plain cloth. From then on every card seems to come from another seat, so some of that trick's
seem to come out of turn, and each player seems to go on with a neighbour's hand.
"""

import cmath
import math
from collections.abc import Iterator

from msgspec.structs import replace

from vision.tracker.decide import odds
from vision.tracker.decide.explanation import Explanation, Trick
from vision.tracker.decide.followed import Followed
from vision.tracker.decide.rescoring import REACH
from vision.tracker.decide.reseating import cost_of_seating
from vision.tracker.model import hands
from vision.tracker.model.readings import card_of

TURNED = 12.0  # the cost of a turn by one number of seats, just before one card
FITS_WELL = 0.3  # a seat's fit, from which a card that comes in its turn suggests nothing
ASTRAY = math.radians(35)  # from a seat's usual direction, beyond which an arm is hardly that player's


def astray(deal: Followed, trick: Trick) -> int:
    """Return how many of a trick's cards were brought only by arms that are not their player's."""
    count = 0
    for step in trick.steps:
        card, usual = deal.observation(step), deal.layout.approaches[step.seat]
        if (
            usual
            and card.brought
            and all(abs(cmath.phase(arm.direction / usual)) > ASTRAY for arm in card.reading.arms)
        ):
            count += 1
    return count


def _cost_of_suits(best: Explanation, trick: Trick, by: int) -> float:
    """How much worse the suits fit, if after this trick everybody is taken for the player so many seats on."""
    place, seats = best.tricks.index(trick), best.model.seats
    suits = best.suits()
    before = (*suits[:place], (trick.seats, hands.NO_SUIT * len(trick.seats)))
    turned = tuple((tuple((seat - by) % seats for seat in order), letters) for order, letters in suits[place + 1 :])
    costs = [hands.cost_of_choices(before + after, best.pack) for after in (turned, suits[place + 1 :])]
    return costs[0] - costs[1]


def _turns_within(best: Explanation, trick: Trick) -> Iterator[tuple[float, int]]:
    """Each way that the cards came in turn while the camera turned, with its further cost and the number of seats."""
    seats, steps = best.model.seats, trick.steps
    own = cost_of_seating(best, trick, steps)
    taker = best.terms.taker([card_of(best.card((trick.number, step.seat))) for step in steps])
    next_leader = next((each.seats[0] for each in best.tricks if each.number == trick.number + 1), None)
    first = trick is best.tricks[0]  # then the seats were named after the turn, and those before it are the odd ones
    for by in range(1, seats):
        leads_next = trick.seats[taker] if first else (trick.seats[taker] + by) % seats
        clashes = next_leader not in (None, leads_next) and not first
        wrong_leads = int(clashes) - int(trick.number in best.names.clashing)
        for before in range(1 if first else 0, len(steps)):
            in_turn = []
            for turn, (step, seat) in enumerate(zip(steps, trick.seats, strict=True)):
                fits = [*step.fits[by:], *step.fits[:by]] if (turn < before if first else turn >= before) else step.fits
                in_turn.append(replace(step, seat=seat, fits=fits))
            cost = cost_of_seating(best, trick, in_turn) - own + wrong_leads * best.names.wrong_leader
            yield TURNED + cost, -by % seats if first else by


def _odds_in(deal: Followed, trick: Trick) -> float:
    best = deal.best
    in_turn = [step.seat for step in trick.standing] == [
        seat for seat in trick.seats if (trick.number, seat) in best.seen
    ]
    if in_turn and all(step.fits[step.seat] > FITS_WELL for step in trick.standing):
        return 0.0
    if len(trick.standing) == len(trick.steps) == len(trick.seats):
        ways = list(_turns_within(best, trick))
    elif not in_turn and astray(deal, trick) > 1:  # a turn may also hide a card, or make one seem to be taken back
        ways = [(-math.log(odds.POSSIBLE), by) for by in range(1, best.model.seats)]
    else:
        return 0.0
    likely = [(cost, by) for cost, by in ways if cost < REACH]
    return sum(math.exp(min(-cost - _cost_of_suits(best, trick, by), 20.0)) for cost, by in likely)


def likeliest_turn(deal: Followed) -> tuple[float, int]:
    """Return the odds that the camera was turned, and in which trick. Saying who played its cards rules one out."""
    best, found = deal.best, [(0.0, 0)]
    for trick in best.tricks:
        own = [best.observation(step) for step in trick.steps]
        seats_learnt_anew = not own or own[0].shifts != best.observation(best.steps[-1]).shifts
        if not seats_learnt_anew and all(card.given.seat is None for card in own):
            found.append((min(_odds_in(deal, trick), odds.EVEN), trick.number))
    return max(found, key=lambda each: each[0])


def seats_seem_to_change(best: Explanation) -> bool:
    """Whether the deal looks as it would if, from some trick on, each player were taken for another.

    Then a trick that was seen in full is followed by a lead from the wrong seat, and the suits do not rule a turn out;
    or several players seem to revoke, and a turn would explain that.
    """
    for trick, row, leader in zip(best.tricks, best.rows(), best.takers(), strict=True):
        if trick.number in best.names.clashing and not any(map(best.is_hidden, trick.slots)):
            by = leader - trick.seats[best.terms.taker(row)]
            if _cost_of_suits(best, trick, by) < hands.REVOKE:
                return True
    if len(best.revokes()) < 2:
        return False
    return any(
        _cost_of_suits(best, trick, by) < -hands.REVOKE for trick in best.tricks for by in range(1, best.model.seats)
    )
