"""The paths through the search that came near the best: those still in the beam, and those that were summed into it."""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import count, islice
from typing import NamedTuple

from msgspec.structs import replace

from vision.tracker.model.costs import either
from vision.tracker.model.deal import DealModel
from vision.tracker.model.hypothesis import Hypothesis, Step
from vision.tracker.model.readings import UNKNOWN
from vision.tracker.model.roles import STANDING
from vision.tracker.search.beam import Beam

MOST_PATHS = 96


class Path(NamedTuple):
    margin: float  # how much more it costs than the best
    deal: Hypothesis
    steps: Sequence[Step]


def outcome(model: DealModel, path: Path) -> object:
    """Equal for two paths that have the same players play the same cards."""
    plays = [(step, model.observations[step.place].reading.card) for step in path.steps if step.role in STANDING]
    known = frozenset([(step.trick, step.leader, step.seat, card) for step, card in plays if card != UNKNOWN])
    return known, path.deal.trick, path.deal.turned, path.deal.out, path.deal.laid > 0


def _with_turned(model: DealModel, deal: Hypothesis, turned: int | None) -> tuple[float, Hypothesis]:
    """The same deal with another card turned up for trumps, or none, and how much worse its play then fits."""
    if turned == deal.turned:
        return 0.0, deal
    old, new = model.trumps_shown(deal.turned), model.trumps_shown(turned)
    costs = [cost - (was - min(old)) + (now - min(new)) for cost, was, now in zip(deal.trumps, old, new, strict=True)]
    return max(min(costs), 0.0), replace(deal, turned=turned, trumps=tuple(cost - min(costs) for cost in costs))


def _carried_on(model: DealModel, merged: Path, kept: Path) -> Path:
    """From where it was summed into another, a path is that other. But its trumps may fit that future worse."""
    steps = [*merged.steps, *kept.steps[len(merged.steps) :]]
    of_trumps, deal = _with_turned(model, kept.deal, merged.deal.turned)
    return Path(merged.margin + of_trumps, deal, steps)


def _close_paths(model: DealModel, beam: Beam, best: Path, within: float) -> Iterator[Path]:
    """The closest first. A path that was summed into the best may have had others summed into it before that."""
    waiting: list[tuple[float, int, Hypothesis, Path | None]] = []  # each with the path that it was summed into
    order, met = count(), set[int]()

    def add_merges(hypothesis: Hypothesis, path: Path) -> None:
        for merge in hypothesis.merged():
            if id(merge) in met:  # from here back, its past is that of a closer path
                break
            met.add(id(merge))
            heappush(waiting, (path.margin + merge.margin, next(order), merge.hypothesis, path))

    add_merges(beam[0], best)
    for each in beam[1:]:
        heappush(waiting, (each.cost - beam[0].cost, next(order), each, None))
    while waiting and waiting[0][0] < within:
        margin, _, hypothesis, summed_into = heappop(waiting)
        path = Path(margin, hypothesis.deal, hypothesis.deal.steps())
        if summed_into and not hypothesis.ended:
            path = _carried_on(model, path, summed_into)
        add_merges(hypothesis, path)
        yield path


def other_paths(model: DealModel, beam: Beam, best: Path, within: float) -> list[Path]:
    """Return those that cost less than so much more than the best, the closest first. Those that agree are summed."""
    found: dict[object, Path] = {}
    for path in islice(_close_paths(model, beam, best, within), MOST_PATHS):
        key = outcome(model, path)
        if key in found:
            path = found[key]._replace(margin=either(found[key].margin, path.margin))
        found[key] = path
    found.pop(outcome(model, best), None)
    return sorted((path for path in found.values() if path.margin < within), key=lambda path: path.margin)


def _choice(step: Step) -> tuple[object, ...]:
    return (step.role, step.trick, step.leader, step.seat) if step.fits else ()


def rebased(paths: Sequence[Path], old: Path, new: Path) -> list[Path]:
    """Return the paths as rivals of a new best one. Those that differ only elsewhere now have its change too."""
    pairs = zip(old.steps, new.steps, strict=False)
    changes = {step.place: step for was, step in pairs if _choice(was) != _choice(step)}
    # A trick and the next bear on each other, since one's taker leads to the other.
    near = {step.trick + offset for step in changes.values() for offset in (-1, 0, 1)}

    def plays_near(path: Path) -> list[object]:
        return [(step.place, _choice(step)) for step in path.steps if step.fits and step.trick in near]

    found = [old._replace(margin=-new.margin)]
    for path in paths:
        if path is new:
            continue
        if plays_near(path) == plays_near(old):
            found.append(path._replace(steps=[changes.get(step.place, step) for step in path.steps]))
        else:
            found.append(path._replace(margin=path.margin - new.margin))
    return found
