"""Weighs whole explanations, with what the search could not know: every card's name, the suits and the gathers."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from scorekeeper.cards import ALL_CARDS
from vision.tracker.decide.explanation import UNCHANGED, Explanation, Trick
from vision.tracker.decide.guesses import STOPPED, cost_of_guesses, guess
from vision.tracker.decide.names import Cards, Change
from vision.tracker.decide.paths import Path, other_paths, outcome, rebased
from vision.tracker.decide.reseating import reseatings
from vision.tracker.model.deal import DealModel
from vision.tracker.model.gathers import Gathers
from vision.tracker.model.hands import REVOKE
from vision.tracker.model.readings import LOOKALIKES, NUMBERS, UNKNOWN
from vision.tracker.model.takers import likeliest_cards, taker_chances
from vision.tracker.search.beam import DEPTH, Beam

REACH = 8.0  # the further cost from which an alternative is too unlikely to count
TO_CLEAR = 9.0  # the same for a change of name that would clear a revoke; it is more than any card's twin costs
BELIEVED = 6.0  # the cost of another name from which a clear reading is believed, whatever the suits say
LOOKED_INTO = 2.0  # a revoke that is within this cost of being the best explanation is asked about, not explained away
OTHER_LENGTH = 0.5  # by which one with more or fewer tricks must be better, since their suits are not compared
ABANDONED = 8.0  # the further cost of a deal's being given up, where nothing but that it stopped says so
FOR_A_GUESS = 0.75  # how much the suits count for a guess, since people do not choose their cards at random
SCORE_OTHERWISE = 0.2  # the share of other paths that do
LOST_PATHS = 4.0  # about so many are just beyond the depth of the beam
# These bound the work of one step.
MOST_EXPLAINED = 32  # other paths
MOST_RENAMED = 160  # other names, for the best path and for all the rest
HOPELESS = 3  # revokes, beyond which it is no deal or all is in doubt, so that few paths are worth explaining
MOST_OVERTURNED = 3  # times that another path takes the best one's place


class Alternative(NamedTuple):
    """Another explanation than the best, or the same with some cards changed."""

    cost: float  # beyond that of the best
    explanation: Explanation
    changed: Cards = UNCHANGED


class Rescoring:
    """Finds the `best` explanation and its `alternatives`. Cards are guessed only once the deal is `over`."""

    def __init__(self, model: DealModel, beam: Beam, gathers: Gathers, over: bool) -> None:
        self._model, self._gathers, self._over = model, gathers, over
        path = Path(0.0, beam[0].deal, beam[0].deal.steps())
        self._make_best(self._explained(path, None))
        # Where naming has found fault with the best path, those far behind it may catch up.
        at_fault = self.best.revokes() or self.best.names.clashing or self.best.names.displaced()
        searched = other_paths(model, beam, path, DEPTH if at_fault else REACH)
        self._unexplained = 0.0  # the odds of the paths for which there was no time
        self._behind = 0.0  # how far the best explanation's path was behind the search's best
        for overturned in range(MOST_OVERTURNED + 1):
            paths = sorted([*searched, *self._reseated(path, searched)], key=lambda each: each.margin)
            found = {id(each) for each in searched}
            self.others = self._closest_explained(paths)
            self._unexplained += sum(math.exp(-each.margin) for each in paths[len(self.others) :] if id(each) in found)
            better = self._better()
            if better is None or overturned == MOST_OVERTURNED:
                break
            searched = rebased(paths[: len(self.others)], path, better[0])
            self._behind += better[0].margin
            path = better[0]._replace(margin=0.0)
            self._make_best(better[1])
        if over and self.best.guessed:
            self._guess_again()

    @property
    def odds_of_a_lost_path(self) -> float:
        """The beam forgot all that fell too far behind. The further behind the best one was, the more that matters."""
        return math.exp(min(self._behind - DEPTH, 0.0)) * LOST_PATHS + self._unexplained * SCORE_OTHERWISE

    def _make_best(self, best: Explanation) -> None:
        self.best = best
        self._best_names = _cost_of_names(best) if self._over else 0.0
        self._best_cards = best.cost_of_choices() + self._cost_of_gathers(best, UNCHANGED)
        self._best_may_stop = self._over and best.may_stop()

    def _guess_again(self) -> None:
        """Cards were guessed by the suits alone. The way that a trick was gathered may speak for others."""
        best = self.best
        kept = set(best.slots) - best.guessed
        changes = best.names.changes(REACH, MOST_RENAMED, sorted(best.guessed), kept)
        weighed = [Change(cost + self._cost_of_cards(best, cards), cards) for cost, cards in changes]
        cheapest = min(weighed, key=lambda change: change.cost, default=None)
        if cheapest and cheapest.cost < -1e-6:
            best.names.apply(cheapest.cards)
            self._make_best(best)

    def _closest_explained(self, paths: Sequence[Path]) -> list[tuple[Path, Explanation]]:
        """Explain as many of the paths as there is time for. Each guess takes as long as all the rest of one."""
        work_left = MOST_EXPLAINED // 8 if len(self.best.revokes()) > HOPELESS else MOST_EXPLAINED
        explained = []
        for path in paths:
            if work_left <= 0:
                break
            other = self._explained(path, self.best)
            explained.append((path, other))
            work_left -= 1 + len(other.guessed)
        return explained

    def _explained(self, path: Path, like: Explanation | None) -> Explanation:
        explanation = Explanation(self._model, path.deal, path.steps)
        if self._over:
            guess(explanation, like)
        return explanation

    def _reseated(self, path: Path, searched: Sequence[Path]) -> Iterator[Path]:
        """Until the deal is over, these matter only if they would clear somebody of a revoke."""
        best, revokes = self.best, len(self.best.revokes())
        if not (self._over or revokes) or revokes > HOPELESS:
            return
        known = {outcome(self._model, each) for each in (path, *searched)}
        own = best.cost_of_choices()
        ways = reseatings(best, best.tricks if self._over else best.tricks[:-1], REACH + REVOKE * min(revokes, 2))
        weighed = [(way.cost + best.cost_of_choices(way.cards) - own, way) for way in islice(ways, MOST_RENAMED)]
        for cost, way in weighed:
            if cost < REACH:
                other = Path(way.margin, path.deal, [way.steps.get(step.place, step) for step in path.steps])
                if outcome(self._model, other) not in known:
                    yield other

    def _better(self) -> tuple[Path, Explanation] | None:
        best, revokes = self.best, len(self.best.revokes())
        found, least = None, -1e-6
        for path, other in self.others:
            if other.terms != best.terms:
                continue
            as_long = len(other.tricks) == len(best.tricks)
            if not as_long and not (self._over and len(other.steps) == len(best.steps)):
                continue
            if not self._over and (not revokes or other.tricks[-1].steps != best.tricks[-1].steps):
                continue
            cost = self._cost_of_path(path, other) + self._cost_of_cards(other, UNCHANGED)
            if not as_long:  # then they are compared whatever their hidden cards were
                cost += OTHER_LENGTH + cost_of_guesses(best) - cost_of_guesses(other)
            elif not _same_cards(best, other):  # suit never decides what a card is
                cost = max(cost, cost - (other.cost_of_choices() - best.cost_of_choices()))
            elif len(other.revokes()) < revokes:
                cost += LOOKED_INTO
            if cost < least:
                found, least = (path, other), cost
        return found

    # Costs, beyond those of the best

    def _cost_of_path(self, path: Path, other: Explanation) -> float:
        if not self._over:
            return path.margin
        return path.margin + _cost_of_names(other) - self._best_names

    def _cost_of_cards(self, other: Explanation, changed: Cards) -> float:
        best = self.best
        if len(other.tricks) == len(best.tricks):
            cost = other.cost_of_choices(changed) + self._cost_of_gathers(other, changed) - self._best_cards
        else:
            cost = REVOKE * (len(other.revokes(changed)) - len(best.revokes()))
        if other is best and cost > 0 and best.guessed.issuperset(changed):
            cost *= FOR_A_GUESS
        if self._best_may_stop and not other.may_stop(changed):
            cost += STOPPED if other is best else ABANDONED
        return cost

    def _cost_of_gathers(self, explanation: Explanation, changed: Cards) -> float:
        taken = zip(explanation.tricks, explanation.takers(changed), strict=True)
        return sum(self._gathers.cost(trick.standing, taker) for trick, taker in taken)

    def _is_ruled_out(self, change: Change) -> bool:
        """A clear reading is believed. But once all is played, a revoke must outweigh even an unlikely misread.

        By then the card that it may have been has mostly been seen too, unless it was never dealt.
        """
        best = self.best
        if not _is_believed(best, change):
            return False
        if not (self._over and best.whole):
            return True
        cleared = best.revokes() - best.revokes(change.cards)
        return not cleared

    def alternatives(self) -> list[Alternative]:
        """Return all that are within reach, the likeliest first."""
        best = self.best
        reach = TO_CLEAR if self._over and best.whole and best.revokes() else REACH
        changes = [change for change in best.names.changes(reach, MOST_RENAMED) if not self._is_ruled_out(change)]
        changes = [each for change in changes for each in _spelt_out(best, change)]
        found = [Alternative(cost, best, cards) for cost, cards in changes[:MOST_RENAMED]]
        room = MOST_RENAMED
        for path, other in self.others:
            # That a rival was overcharged may cast doubt on the best, but it is too rough a guide to overturn it.
            cost = self._cost_of_path(path, other) - max(_paid_twice(other) - _paid_twice(best), 0.0)
            found.append(Alternative(cost, other))
            # A guess that both paths share is in doubt whichever is true, and has been counted with the best.
            own = [slot for slot in sorted(other.guessed) if _differs(other, best, slot[0])]
            changes = other.names.changes(REACH - cost, room, own) if own and room else []
            found += [Alternative(cost + change.cost, other, change.cards) for change in changes]
            room -= len(changes)
        weighed = [
            each._replace(cost=each.cost + self._cost_of_cards(each.explanation, each.changed)) for each in found
        ]
        return sorted((each for each in weighed if each.cost < REACH), key=lambda each: each.cost)


def _same_cards(one: Explanation, other: Explanation) -> bool:
    """Whether two explanations only share the same cards out otherwise."""
    if sorted(one.names.cards.values()) == sorted(other.names.cards.values()):
        return True
    return {step.place for step in one.seen.values()} == {step.place for step in other.seen.values()}


def _is_believed(explanation: Explanation, change: Change) -> bool:
    """Whether a change would only set clear readings aside, with nothing but the suits to speak for it."""
    steps = [explanation.seen.get(slot) for slot in change.cards if slot[0]]
    return change.cost >= BELIEVED and all(step and explanation.observation(step).clear for step in steps)


def _spelt_out(explanation: Explanation, change: Change) -> list[Change]:
    """A change that leaves a card with no name stands for each of its lookalikes that no other play has."""
    names = explanation.names
    slot = next((slot for slot, card in change.cards.items() if card == UNKNOWN and slot in explanation.seen), None)
    if slot is None or names.cards[slot] == UNKNOWN:
        return [change]
    own, read = ALL_CARDS[names.cards[slot]], dict(names.options[slot])
    alike = [
        NUMBERS[card] for card in sorted(explanation.terms.cards) if card.suit == own.suit or card.rank == own.rank
    ]
    free = [card for card in alike if card not in read and card not in change.cards.values()]
    free = [card for card in free if card not in names.owners or names.owners[card] in change.cards]
    cost = change.cost - names.cost_of_leads(change.cards) + math.log(len(alike) / LOOKALIKES)
    spelt = [{**change.cards, slot: card} for card in free]
    return [Change(cost + names.cost_of_leads(cards), cards) for cards in spelt]


def _differs(one: Explanation, other: Explanation, trick: int) -> bool:
    """Whether two explanations have other observations in this trick, or at other seats."""
    plays = [{(slot, step.place) for slot, step in each.seen.items() if slot[0] == trick} for each in (one, other)]
    return plays[0] != plays[1]


def _cost_of_names(explanation: Explanation) -> float:
    """What is left to pay once every card has a name: for the guesses, and for leads by the wrong player."""
    tricks = {trick.number: trick for trick in explanation.tricks}
    leads = [
        _cost_of_wrong_lead(explanation, tricks[number], tricks[number + 1]) for number in explanation.names.clashing
    ]
    return cost_of_guesses(explanation) + sum(leads)


def _paid_twice(explanation: Explanation) -> float:
    """The search charges for a card that is read twice, and again if only its true name explains who led next."""
    names, tricks, refund = explanation.names, {trick.number: trick for trick in explanation.tricks}, 0.0
    twice = {slot[0] for slot in names.displaced() if names.options[slot][0][0] in names.owners}
    for number in twice - names.clashing:
        if number in tricks and number + 1 in tricks and tricks[number + 1].seats[0] in tricks[number].seats:
            allowed = _chance_of_leading(explanation, tricks[number], tricks[number + 1])
            refund -= math.log(allowed + math.exp(-names.wrong_leader))
    return refund


def _chance_of_leading(explanation: Explanation, trick: Trick, after: Trick) -> float:
    """That the next leader took this trick, as the search saw it."""
    cards = likeliest_cards(trick.steps, trick.seats, explanation.model.observations)
    return taker_chances(cards, explanation.terms)[trick.seats.index(after.seats[0])]


def _cost_of_wrong_lead(explanation: Explanation, trick: Trick, after: Trick) -> float:
    if not (trick.steps and after.steps):
        return 0.0
    if explanation.observation(trick.steps[-1]).gaps != explanation.observation(after.steps[0]).gaps:
        return 0.0
    # The search let it pass if an unseen or misread card might explain it, not knowing which cards were left.
    allowed = _chance_of_leading(explanation, trick, after)
    cost = math.log1p(allowed * math.exp(explanation.names.wrong_leader))
    if explanation.rushed(after):  # where cards come all at once, nobody has led out of turn
        cost += explanation.names.wrong_leader
    return cost
