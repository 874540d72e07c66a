"""Which plays of the best account a rival would change, and which of them to ask about."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from vision.tracker.accounts import Account
from vision.tracker.beam import DEPTH, MARGIN, Beam
from vision.tracker.clues import UNKNOWN
from vision.tracker.costs import STAY
from vision.tracker.moves import AT_ONCE, Moves
from vision.tracker.outline import Outline, Slot, Trick

PROOF = 4.5  # a play that a rival within this cost would change proves nothing against anyone
ONE_FRAME = 0.07  # seconds
MOST_RIVALS = 24
# Suit led never chooses the best account, or it would hide revokes. But people seldom revoke, so a rival that needs one
# more is less worth a question, and one that needs one fewer is a better reason not to accuse.
REVOKE = 4.0
ABANDONED = 8.0  # the further cost of a deal's being given up, where nothing but that it stopped says so


@dataclass
class Doubts:
    doubted: set[Slot] = field(default_factory=set)
    asked: set[Slot] = field(default_factory=set)
    unaskable: int | None = None  # the first trick whose score is in a doubt that no one card would settle


def rivals(moves: Moves, beam: Beam, best_revokes: bool) -> list[tuple[float, Outline]]:
    """The other deals that are still in the running, each with its margin, the closest first."""
    best, own = beam[0], beam[0].deal.steps()
    found: list[tuple[float, Account, bool]] = [(each.cost - best.cost, each, False) for each in beam[1:]]
    found += [(rival.margin, rival.account, True) for rival in best.merged()]
    outlines, known = list[tuple[float, Outline]](), {(best.story, best.deal.turned, False)}
    for margin, rival, merged in sorted(found, key=lambda each: each[0]):
        if margin >= (DEPTH if best_revokes else MARGIN) or len(outlines) == MOST_RIVALS * (1 + best_revokes):
            break
        if (key := (rival.story, rival.deal.turned, merged)) in known:
            continue
        known.add(key)
        deal, steps = rival.deal, rival.deal.steps()
        if merged and not rival.ended:  # from there on it is the best account
            steps += own[len(steps) :]
            trumps = deal.trumps if deal.turned != best.deal.turned and not deal.number else best.deal.trumps
            deal = best.deal._replace(turned=deal.turned, trumps=trumps)
        outlines.append((margin, Outline(moves, deal, steps)))
    return outlines


def weigh(moves: Moves, best: Outline, others: Sequence[tuple[float, Outline]], over: bool) -> Doubts:
    """Nothing is asked until the deal is `over`, since later cards settle most doubts."""
    doubts, parts, stakes = Doubts(), best.parts(), best.stakes()
    revokes, finished, choices = best.revokes(), over and best.may_stop(), []
    others_named = [(margin, other, _filled(moves, other, best)) for margin, other in others]
    renamed = [(x.cost, best, x.cards) for x in best.changes(MARGIN)]  # a card that was read clearly is believed
    swapped = [(MARGIN, best, x) for x in _swaps(moves, best, best.tricks, AT_ONCE / 2) if revokes]
    # Who leads next bears out every trick but the last.
    swapped += [(PROOF, best, x) for x in _swaps(moves, best, best.tricks[-1:], ONE_FRAME) if over]
    for margin, other, cards in others_named + renamed + swapped:
        margin += REVOKE * max(min(other.revokes(cards) - revokes, 2), -1)
        if margin + ABANDONED * (finished and not other.may_stop(cards)) < MARGIN:
            its_parts = other.parts(cards if other is best else None)
            choices.append((margin, set(its_parts.values()), other.stakes(cards, best.terms)))
    told = {slot for slot in parts if is_told(moves, best, slot)}
    for margin, theirs, scored in sorted(choices, key=lambda choice: choice[0]):
        differ = [slot for slot, part in parts.items() if part not in theirs]
        if margin < PROOF:
            doubts.doubted.update(differ)
        if over and scored != stakes and doubts.asked.isdisjoint(differ):
            # An answer names a card and its player, so ask where one of those differs.
            plays = {part[:2] for part in theirs}
            open_to = sorted((slot for slot in differ if slot not in told), key=lambda slot: parts[slot][:2] in plays)
            if open_to:
                doubts.asked.add(open_to[0])
            elif differ and doubts.unaskable is None:
                doubts.unaskable = differ[0][0]
            elif not differ and (loose := _loose(best, theirs, told)):
                doubts.asked.add(loose)
    doubts.doubted |= {slot for slot in parts if slot[0] in best.clashes}
    broken = {number for number, _ in parts if _half_unseen(best, number)}
    doubts.doubted |= {slot for slot in parts if slot[0] - 1 in broken or slot[0] + 1 in broken}
    doubts.doubted = (doubts.doubted | doubts.asked) - told | {slot for slot in parts if slot[0] in broken}
    return doubts


def _swaps(moves: Moves, best: Outline, tricks: Sequence[Trick], within: float) -> Iterator[dict[Slot, int]]:
    """Two cards that came down together, or of which one was only glimpsed, may each be the other's."""
    for trick in tricks:
        slots = [slot for seat in trick.turns if (slot := (trick.number, seat)) in best.seen]
        for slot, other in combinations((x for x in slots if not is_told(moves, best, x)), 2):
            pair = moves.clues[best.seen[slot].place], moves.clues[best.seen[other].place]
            # A glimpse, with nothing seen to bring it, may be of a card that lay unseen from earlier.
            glimpsed = any(
                dict(x.looks).get("stay", STAY.bins[0]) == STAY.bins[0] and not x.reading.approach for x in pair
            )
            if glimpsed or abs(pair[0].time - pair[1].time) < within:
                yield {slot: best.cards[other], other: best.cards[slot]}


def _half_unseen(best: Outline, number: int) -> bool:
    """With two cards missing, a trick may be the ends of two, or have had another lead."""
    return any(
        trick.number == number and sum((number, seat) not in best.options for seat in trick.turns) > 1
        for trick in best.tricks[:-1]
    )


def _filled(moves: Moves, other: Outline, best: Outline) -> dict[Slot, int]:
    """A clear card that showed in a trick and was never played later is the card that the trick lacks."""
    used, filled = set(other.cards.values()), dict[Slot, int]()
    for trick in other.tricks:
        holes = [slot for seat in trick.turns if (slot := (trick.number, seat)) not in other.options]
        shown = (
            [slot for slot, step in best.seen.items() if slot[0] == trick.number and moves.clues[step.place].clear]
            if holes
            else []
        )
        filled |= dict(zip(holes, (best.cards[slot] for slot in shown if best.cards[slot] not in used), strict=False))
    return filled


def _loose(best: Outline, theirs: set[tuple[object, ...]], told: set[Slot]) -> Slot | None:
    """Where the same plays are split into other tricks, a card that was not seen."""
    unseen = (slot for slot in best.parts() if best.cards.get(slot, UNKNOWN) == UNKNOWN and slot not in told)
    return next(unseen, None) if len(theirs) == len(set(best.parts().values())) else None


def is_told(moves: Moves, outline: Outline, slot: Slot) -> bool:
    """Whether a person has said both the card and its player."""
    pin = moves.clues[step.place].pin if (step := outline.seen.get(slot)) else None
    return slot in moves.said.added or bool(pin and pin.named and pin.seat is not None)
