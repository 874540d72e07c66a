"""The paths through the search that came near the best: those still in the beam, and those that were summed into it."""

from collections.abc import Sequence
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


def _carried_on(model: DealModel, merged: Path, best: Path) -> Path:
    """From where it was summed into the best, a path is the best one. But its trumps may fit that future worse."""
    steps = [*merged.steps, *best.steps[len(merged.steps) :]]
    of_trumps, deal = _with_turned(model, best.deal, merged.deal.turned)
    return Path(merged.margin + of_trumps, deal, steps)


def other_paths(model: DealModel, beam: Beam, best: Path, within: float) -> list[Path]:
    """Return those that cost less than so much more than the best, the closest first. Those that agree are summed."""
    close = [(each.cost - beam[0].cost, each, False) for each in beam[1:]]
    close += [(merge.margin, merge.hypothesis, not merge.hypothesis.ended) for merge in beam[0].merged()]
    close = sorted((each for each in close if each[0] < within), key=lambda each: each[0])
    found: dict[object, Path] = {}
    for margin, hypothesis, was_merged in close[:MOST_PATHS]:
        path = Path(margin, hypothesis.deal, hypothesis.deal.steps())
        if was_merged:
            path = _carried_on(model, path, best)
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
