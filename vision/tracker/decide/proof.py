"""What is proved. The referee accuses only on plays that are not doubted, so this decides which those are."""

import math
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from scorekeeper.tricks.chance import SURE
from vision.tracker.decide.explanation import Explanation, Trick
from vision.tracker.decide.names import Slot
from vision.tracker.decide.posterior import Posterior, Rival
from vision.tracker.model.hands import NO_SUIT
from vision.tracker.model.measures import STAY, Earlier

NAMEABLE = 0.9  # the chance from which a play may be named in a revoke that is sure, whatever that play was
# A card often shows late though it was played in its turn: a hand rests on it, or it is laid down and pushed in.
OFTEN_LATE = 1.0  # seconds after the cards that seem to have passed it, at which that is as likely as not
FALLS_OFF = 0.4  # seconds in which those odds fall by a factor of e


class Revoke(NamedTuple):
    seat: int
    suit: str
    lead: Slot
    discard: Slot
    proofs: tuple[Slot, ...]  # the later plays of that suit that were read; with none, only counting can prove it


def _revokes(best: Explanation) -> Iterator[Revoke]:
    claims = best.claims()
    leads = {trick.number: trick.slots[0] for trick in best.tricks}
    for seat, suit in sorted(best.revokes()):
        own = {slot: best.suit(claim.card) for slot, claim in claims.items() if claim.seat == seat}
        discards = [slot for slot in own if claims[slot].suit_led == suit and own[slot] not in (suit, NO_SUIT)]
        only_counted = bool(discards) and not any(slot > discards[0] and own[slot] == suit for slot in own)
        for discard in discards:
            later = [slot for slot in own if slot > discard and own[slot] == suit]
            # After their last card of the suit they had really run out, unless counting says that they still hold one.
            if later or only_counted:
                read = tuple(slot for slot in later if slot not in best.guessed)
                yield Revoke(seat, suit, leads[discard[0]], discard, read)


def _clears(revoke: Revoke, rival: Rival) -> bool:
    if rival.found:
        return (revoke.seat, revoke.suit) not in rival.found.explanation.revokes(rival.found.changed)
    if not revoke.proofs:  # counting rests on every play
        return bool(rival.undermines)
    return bool(rival.undermines & {revoke.lead, revoke.discard}) or rival.undermines.issuperset(revoke.proofs)


def doubted_plays(best: Explanation, posterior: Posterior) -> set[Slot]:
    """A play is doubted unless it is sure. So is the weakest play of a revoke, unless the revoke itself is sure."""
    chances = dict.fromkeys(best.slots, 1.0) | posterior.chances_of_plays()
    doubted = {slot for slot, chance in chances.items() if chance < SURE}
    for revoke in _revokes(best):
        chance = posterior.chance_of_none(partial(_clears, revoke))
        if not revoke.proofs:
            # A trick that went by unseen leaves no trace, and its cards would be counted as still in hand.
            rest_was_seen = best.whole or bool(best.laid) or best.all_counted
            if chance < SURE or best.guessed or not rest_was_seen:
                doubted.add(revoke.discard)
            continue
        best_proof = max(revoke.proofs, key=chances.__getitem__)
        grounds = [slot for slot in (revoke.discard, revoke.lead, best_proof) if not best.is_told(slot)]
        if chance >= SURE:
            doubted -= {slot for slot in grounds if chances[slot] >= NAMEABLE}
        elif grounds:
            weakest = min(grounds, key=chances.__getitem__)
            doubted.update(revoke.proofs if weakest == best_proof else [weakest])
    return {slot for slot in doubted | best.guessed if not best.is_told(slot)}


def is_out_of_turn(best: Explanation, trick: Trick) -> bool:
    """Whether it is sure that a card of this trick was played before its turn, and not that another showed late."""
    if len(trick.standing) < len(trick.steps):
        return False
    late_odds = []
    for count, step in enumerate(trick.steps):
        passed_it = [
            other for other in trick.steps[:count] if trick.seats.index(other.seat) > trick.seats.index(step.seat)
        ]
        if passed_it:
            card = best.observation(step)
            delay = card.time - best.observation(passed_it[-1]).time
            # One that shows only as the others go, or with no arm, may have lain there hidden all the time.
            joined_them = card.what_became_of(step.place - passed_it[-1].place) > Earlier.COVERED
            seen_to_come = card.brought and joined_them and not card.found and card.stay not in STAY.bands[:2]
            late_odds.append(math.exp((OFTEN_LATE - delay) / FALLS_OFF) if seen_to_come else 1.0)
    return bool(late_odds) and 1 / (1 + sum(late_odds)) >= SURE
