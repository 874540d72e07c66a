"""Keeps the same photographs from being added to a game as two deals."""

from collections.abc import Set
from weakref import WeakKeyDictionary

from companion.open_game import OpenGame
from scorekeeper import Card, Deal

NO_COINCIDENCE = 3  # tricks with the very same cards; two deals often share one, and now and then two


def _tricks(deal: Deal) -> set[frozenset[Card | None]]:
    return {frozenset(trick.cards) for trick in deal.tricks if None not in trick.cards}


def _same_cards(new: Deal, old: Deal) -> bool:
    ours, theirs = _tricks(new), _tricks(old)
    if ours and ours == theirs:
        return True
    return len(ours & theirs) >= NO_COINCIDENCE


def same_figures(table: OpenGame, new: Deal) -> Deal | None:
    """Return a deal with the same points or tricks as these piles. Piles leave no more than that in a stored game."""
    if new.tricks or new.unplayed:
        return None

    def figures(deal: Deal) -> dict[str, int]:
        return dict(zip(deal.players, deal.details.entered or deal.details.taken or (), strict=False))

    return next((old for old in table.tricks.deals if not old.void and figures(old) == figures(new)), None)


class AddedPhotographs:
    """The photographs that each game's deals came from."""

    def __init__(self) -> None:
        self._digests: WeakKeyDictionary[OpenGame, dict[int, Set[bytes]]] = WeakKeyDictionary()

    def note(self, table: OpenGame, deal: int, digests: Set[bytes]) -> None:
        self._digests.setdefault(table, {})[deal] = digests

    def find_duplicate(self, table: OpenGame, new: Deal, digests: Set[bytes]) -> Deal | None:
        """Return the deal of this game that came from most of the same photographs, or has the same tricks."""
        earlier = self._digests.get(table, {})
        for old in table.tricks.deals:
            if old.void and not new.void:
                continue
            shared = digests & earlier.get(old.id, set())
            if _same_cards(new, old) or len(shared) > len(digests) / 2:
                return old
        return None
