"""Plays that prove nothing against anyone, though no rival account would change them."""

from collections.abc import Collection, Sequence

from scorekeeper.cards import ALL_CARDS, Card
from vision.tracker.clues import TWINS, UNKNOWN, Clue
from vision.tracker.costs import BESIDE, TAKEN_BACK
from vision.tracker.echoes import ECHO
from vision.tracker.outline import Outline, Slot, Trick

DEALING = 8.0  # seconds from a cut to the first lead, at the least


def faint(best: Outline, clues: Sequence[Clue], placed: Collection[Card | None]) -> set[Slot]:
    """Cards that were never read clearly, while their colour's other suit has not been seen elsewhere."""
    named = ((slot, step, card) for slot, step in best.seen.items() if (card := best.cards[slot]) != UNKNOWN)
    read = {slot: clues[step.place] for slot, step, card in named if best.echoes.gain(step, card) < ECHO}
    twins = {slot: ALL_CARDS[TWINS[best.cards[slot]]] for slot, x in read.items() if not (x.clear or x.pin.named)}
    return {slot for slot, twin in twins.items() if twin not in placed and twin in best.terms.cards}


def may_be_the_cut(best: Outline, clues: Sequence[Clue]) -> set[Slot]:
    """A first trick after which there was time to deal. If it was the cut, its cards will come again before the end."""
    times = [[clues[step.place].time for step in trick.steps] for trick in best.tricks[:2]]
    paused = len(times) > 1 and all(times) and times[1][0] - times[0][-1] > DEALING
    return {slot for slot in best.seen if slot[0] == 1} if paused and not best.terms.openings else set()


def _straggles(trick: Trick, clues: Sequence[Clue]) -> bool:
    """Whether the last of a trick's cards came only when all the others had gone."""
    *others, last = [step.place for step in trick.steps if step.role != TAKEN_BACK] or [0]
    beside = clues[last].beside if others else b""
    relations = [beside[back] for place in others if (back := last - place - 1) < len(beside)]
    return len(relations) > 1 and max(relations) <= BESIDE.index("gone 1 s")


def in_odd_tricks(best: Outline, clues: Sequence[Clue], strays: Sequence[Clue]) -> set[Slot]:
    """A trick is odd if a stray card may belong to it, it straggles, or a card of it was changed in a rush."""
    ids = {clue.id for clue in strays}
    odd = {step.number for step in best.steps if clues[step.place].id in ids}
    for trick in best.tricks:
        if _straggles(trick, clues) or (any(step.role == TAKEN_BACK for step in trick.steps) and best.rushed(trick)):
            odd.add(trick.number)
    return {slot for slot in best.seen if slot[0] in odd}
