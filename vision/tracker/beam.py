"""The search: after each landing, keeps the accounts that may yet prove best."""

import math
from collections.abc import Callable, Sequence

from vision.tracker.accounts import Account, Rival
from vision.tracker.clues import Clue
from vision.tracker.costs import LAID
from vision.tracker.moves import Moves
from vision.tracker.result import Layout

MARGIN = 6.0  # an account that costs this much more than the best is ruled out: 1 in 400
DEPTH = 11.0  # but it is followed until it costs this much more, since later cards may redeem it
WIDTH = 24  # accounts
NEXT_DEALS = 4  # that have the next deal begun, while the best has not
PASTS = 3  # that differ only in which cards have been played
# Whether the deal has begun, and whether it is over, may come out only tricks later. So the best few accounts that
# have it not yet begun, and those that have it going on, are followed for much longer.
RESERVE_DEPTH, RESERVE_SPREAD, RESERVES = 30.0, 3.0, 3

Beam = list[Account]


def _reserve(account: Account) -> bool | None:
    return None if account.ended or account.doing == LAID else account.number > 0


def _pruned(accounts: Beam) -> Beam:
    accounts.sort(key=lambda account: account.cost)
    kept: Beam = []
    pasts: dict[object, dict[object, int]] = {}
    reserves: dict[bool | None, list[float]] = {None: [-math.inf], False: [], True: []}
    least, next_deals = accounts[0].cost, 0
    # Cards that are thrown in can be shared among a trick's players in enough ways to crowd out the plain truth.
    laid = next((each for each in accounts if each.doing == LAID and not each.ended), None)
    for each in accounts:
        if each.cost > least + RESERVE_DEPTH:
            break
        reserve = reserves[_reserve(each)]
        reserved = not reserve or (len(reserve) < RESERVES and each.cost < reserve[0] + RESERVE_SPREAD)
        if each.cost > least + DEPTH and not reserved:
            continue
        if each.ended and not accounts[0].ended and (next_deals := next_deals + 1) > NEXT_DEALS:
            continue
        trick = frozenset([(step.seat, step.place) for step in each.trick if each.played >> step.place & 1])
        state = each.doing, each.number, each.leader, each.out, each.reached, each.shut, trick, not each.ended
        unlearnt = not each.layout.spread, not each.layout.plays
        past = each.cards, each.trumps.index(0.0), not each.number and each.turned, unlearnt, each.owed
        alike = pasts.setdefault(state, {})
        if past not in alike and (reserved or each is laid or (len(alike) < PASTS and len(kept) < WIDTH)):
            alike[past] = len(kept)
            kept.append(each)
            reserve.append(each.cost)
        elif alike:
            better = kept[at := alike.get(past, next(iter(alike.values())))]
            differs = each.story != better.story or each.deal.turned != better.deal.turned
            if differs and (margin := each.cost - better.cost) < DEPTH:
                kept[at] = better._replace(rivals=Rival(margin, each, better.rivals))
    return kept


def _shares_layout(account: Account, best: Account) -> bool:
    """Whether the best account's layout will do for another, which saves working out a card's seat for each."""
    own, theirs = account.layout, best.layout
    alike = account.number == best.number and bool(own.spread and theirs.spread)
    return own is not theirs and alike and abs(own.middle - theirs.middle) < own.spread / 2


def _grown(moves: Moves, beam: Beam) -> Beam:
    grown, least = [], math.inf
    reserves = {None: -math.inf, False: math.inf, True: math.inf}
    for old in beam:
        own = _reserve(old)
        if not (moves.anonymous or moves.after_a_shift) and _shares_layout(old, beam[0]):
            old = old._replace(layout=beam[0].layout)
        moves.limit = max(least + DEPTH, min(reserves[own] + RESERVE_SPREAD, least + RESERVE_DEPTH))
        for new in moves.of(old):
            least = min(least, new.cost)
            if _reserve(new) == own:
                reserves[own] = min(reserves[own], new.cost)
            moves.limit = max(least + DEPTH, min(reserves[own] + RESERVE_SPREAD, least + RESERVE_DEPTH))
            grown.append(new)
    return _pruned(grown)


class Search:
    """Keeps the beam after each landing, so that only what follows a change is worked out again."""

    def __init__(self, moves: Moves, layout: Layout) -> None:
        self.moves, self.layout = moves, layout
        self._clues: list[Clue] = []
        self._beams = [[moves.start(layout)]]

    @property
    def taken(self) -> int:
        """How many clues the latest run came to."""
        return len(self._clues)

    def run(self, clues: Sequence[Clue], enough: Callable[[Beam], bool]) -> Beam:
        """The best first. It stops early at a beam that is `enough`."""
        same = next((n for n, (old, new) in enumerate(zip(self._clues, clues, strict=False)) if old != new), len(clues))
        del self._clues[same:], self._beams[same + 1 :]
        moves = self.moves
        while len(self._clues) < len(clues) and not enough(self._beams[-1]):
            moves.turn_to(clues, len(self._clues))
            self._beams.append(_grown(moves, self._beams[-1]))
            self._clues.append(clues[len(self._clues)])
        moves.clues = clues
        return self._beams[-1]
