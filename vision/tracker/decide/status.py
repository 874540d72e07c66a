"""What the table is doing now, and whether it can be followed."""

from vision.tracker.decide.followed import Followed
from vision.tracker.decide.turned_camera import astray
from vision.tracker.model.hypothesis import Step
from vision.tracker.model.roles import Role
from vision.tracker.result import Phase

RECENT = 20.0  # seconds for which trouble is the table's present state

_PHASES = {
    Role.COUNTED: Phase.COUNTING,
    Role.CUT: Phase.DEALING,
    Role.PILED: Phase.DEALING,
    Role.TURNED: Phase.DEALING,
    Role.LAID: Phase.LAID_DOWN,
}


def phase(deal: Followed) -> Phase:
    best, doing = deal.best, deal.best.deal.doing
    if best.steps and best.steps[-1].role is Role.SHOWN and deal.observation(best.steps[-1]).left is None:
        return Phase.SHOWN
    if doing in _PHASES:
        return _PHASES[doing]
    if not best.tricks or (deal.gathered and best.whole):
        return Phase.BETWEEN_DEALS
    if deal.gathered or best.model.turns(best.deal).missing:
        return Phase.IN_TRICK
    return Phase.TRICK_LYING


def _may_be_play(deal: Followed, step: Step) -> bool:
    """Whether what seems to come before a deal may be play in disguise."""
    if step.role is Role.SHUFFLED:  # a shuffle does not show its cards one by one, each brought by an arm
        return deal.observation(step).brought
    if step.role is Role.COUNTED:  # won cards are counted after a deal, so this is odd only before the first
        return not deal.handed.named
    return step.role in (Role.CUT, Role.PILED)


def is_lost(deal: Followed) -> bool:
    """Whether cards are being played now that the explanation makes little sense of."""
    best, seats = deal.best, len(deal.best.terms.playing)
    if deal.over or best.whole or best.laid:
        return False
    if not best.tricks:
        odd = [deal.observation(step) for step in best.steps if _may_be_play(deal, step)]
        return sum(deal.now - each.time < RECENT and deal.looks_played(each) for each in odd) > seats + 2
    trouble = sum(deal.now - stray.time < RECENT for stray in deal.strays)
    for trick in best.tricks[-3:]:
        trouble += deal.unseen_in(trick) + astray(deal, trick)
        if trick.number in best.names.clashing:
            trouble += 2
    return trouble >= max(seats, 4)
