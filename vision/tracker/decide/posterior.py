"""The posterior: the best explanation and its rivals, each with its share. Every decision is read off it."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from vision.tracker import doubts
from vision.tracker.decide.explanation import Claim, Explanation
from vision.tracker.decide.names import Slot
from vision.tracker.decide.rescoring import Alternative
from vision.tracker.doubts import Doubt
from vision.tracker.model.readings import UNKNOWN
from vision.tracker.search.beam import MARGIN


@dataclass(frozen=True)
class Rival:
    """Another explanation than the best: one that the search found, or one that it cannot represent."""

    doubt: Doubt
    odds: float  # its chance over that of the best
    changes_score: bool = True
    undermines: frozenset[Slot] = frozenset()  # the plays of the best that would then prove nothing
    settled_by: tuple[Slot, ...] = ()  # the plays of which any one, if a person named it, would tell the two apart
    found: Alternative | None = None  # if the search found it
    trick: int | None = None  # the first that it changes. Rivals of one trick exclude each other.


class Posterior:
    """Rivals that change different tricks are taken to be independent, and so are those outside the search."""

    def __init__(self, rivals: Iterable[Rival]) -> None:
        groups: dict[object, list[Rival]] = {}
        for number, rival in enumerate(rivals):
            key = ("alone", number) if rival.trick is None else ("trick", rival.trick)
            groups.setdefault(key, []).append(rival)
        self._groups: list[list[tuple[Rival, float]]] = []
        for group in groups.values():
            total = 1 + sum(rival.odds for rival in group)
            self._groups.append([(rival, rival.odds / total) for rival in group])

    def shares(self) -> Iterator[tuple[Rival, float]]:
        for group in self._groups:
            yield from group

    def chance_of_none(self, counts: Callable[[Rival], bool]) -> float:
        """Return the chance that none of the rivals that count is true."""
        return math.prod(1 - sum(share for rival, share in group if counts(rival)) for group in self._groups)

    @property
    def chance_of_score(self) -> float:
        return self.chance_of_none(lambda rival: rival.changes_score)

    def chances_of_plays(self) -> dict[Slot, float]:
        """Return the chance that each play is as it is given, for those that any rival undermines."""
        chances: dict[Slot, float] = {}
        for group in self._groups:
            against: dict[Slot, float] = {}
            for rival, share in group:
                for slot in rival.undermines:
                    against[slot] = against.get(slot, 0.0) + share
            for slot, share in against.items():
                chances[slot] = chances.get(slot, 1.0) * (1 - share)
        return chances


def doubt_of_play(best: Explanation, slot: Slot, renamed: bool) -> doubts.PlayDoubt:
    trick, player = slot[0], best.terms.players[slot[1]]
    if best.is_hidden(slot):
        return doubts.HiddenCard(trick, player)
    return doubts.UnclearCard(trick, player) if renamed else doubts.UnclearPlayer(trick, player)


def found_rivals(best: Explanation, alternatives: Sequence[Alternative], over: bool) -> Iterator[Rival]:
    """Compare each alternative with the best. Until the deal is `over` it has no score to change."""
    claims = best.claims()
    # Trumps that nobody has called yet may be any that the play still allows.
    trumps = [terms for terms, cost in zip(best.model.candidates, best.deal.trumps, strict=True) if cost < MARGIN]
    scores = [(terms, best.score(terms=terms)) for terms in trumps]
    open_to_question = [slot for slot in claims if not best.is_told(slot)]
    for alternative in alternatives:
        cost, other, changed = alternative
        theirs = set(other.claims(changed).values())
        differ = [slot for slot, claim in claims.items() if claim not in theirs]
        proving = {claim.proof for claim in theirs}
        undermines = frozenset(slot for slot in differ if claims[slot].proof not in proving)
        changes_score = over and any(other.score(changed, terms) != score for terms, score in scores)
        settled_by = _settling(best, claims, theirs, differ, open_to_question)
        trick = differ[0][0] if differ else len(best.tricks) + 1
        doubt: Doubt = doubts.UnclearTrick(min(trick, len(best.tricks)))
        if settled_by:
            doubt = doubt_of_play(best, settled_by[0], renamed=other is best)
        elif not differ and best.laid:
            doubt = doubts.LaidDownEarly(len(best.tricks))
            changes_score = changes_score and _more_was_at_stake(best, alternative)
        elif not differ:
            changes_score = False  # it only goes on for longer, and the best says that it is unfinished or settled
        odds = math.exp(min(-cost, 20.0))
        yield Rival(doubt, odds, changes_score, undermines, settled_by, alternative, trick)


def _settling(
    best: Explanation, claims: dict[Slot, Claim], theirs: set[Claim], differ: list[Slot], open_to_question: list[Slot]
) -> tuple[Slot, ...]:
    """An answer names a card and its player, so ask where one of those differs."""
    open_to = [slot for slot in differ if slot in open_to_question]
    plays = {(claim.card, claim.seat) for claim in theirs}
    plainly = [slot for slot in open_to if (claims[slot].card, claims[slot].seat) not in plays]
    if differ:
        return tuple(plainly or open_to[:1])
    if len(theirs) != len(set(claims.values())):
        return ()
    # The same plays are split into other tricks, so it turns on a card that was not seen.
    return tuple(slot for slot in open_to_question if best.is_hidden(slot) or best.card(slot) == UNKNOWN)[:1]


def _more_was_at_stake(best: Explanation, alternative: Alternative) -> bool:
    """Whether an alternative finds more tricks that score before the cards were laid down."""
    if best.all_counted:
        return False  # the cards that were left in an open hand rule that out
    more = alternative.explanation.rows(alternative.changed)[len(best.tricks) :]
    return any(best.terms.stake(row) for row in more)
