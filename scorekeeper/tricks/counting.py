"""Whether the unplayed cards can still be dealt so that nobody holds a suit they showed out of."""

from collections.abc import Collection, Mapping
from itertools import combinations

from scorekeeper.cards import Suit

Void = tuple[str, Suit]
_SUIT_SETS = [frozenset(suits) for size in (1, 2, 3, 4) for suits in combinations(Suit, size)]


def contradiction(voids: Collection[Void], hands: Mapping[str, int], left: Mapping[Suit, int]) -> list[Void]:
    """The fewest voids of which at least one must be false; none if all can be true.

    By Hall's theorem the cards can be dealt unless, for some suits, the players who are out of
    all of them hold more cards than the other suits have left. A kitty or an unknown card can be
    anything, so it never makes a shortage.
    """
    out: dict[str, set[Suit]] = {}
    for player, suit in voids:
        if hands[player] and left[suit]:
            out.setdefault(player, set()).add(suit)
    shown = set().union(*out.values())
    total = sum(left.values())
    best: list[Void] = []
    for suits in _SUIT_SETS:
        if not suits <= shown:
            continue
        room = total - sum(left[suit] for suit in suits)
        held, crowd = 0, []
        for player in sorted((p for p in out if suits <= out[p]), key=lambda p: -hands[p]):
            held += hands[player]
            crowd.append(player)
            if held > room:
                if not best or len(crowd) * len(suits) < len(best):
                    best = [(member, suit) for member in crowd for suit in sorted(suits)]
                break
    return best
