"""Whose won cards each photograph shows."""

from collections.abc import Mapping, Sequence


class Owners:
    """Each player has one pile. Piles are known by their photographs' ids."""

    def __init__(self) -> None:
        self._named: dict[int, str] = {}  # by a person

    def name(self, owners: Mapping[int, str]) -> None:
        kept = {pile: player for pile, player in self._named.items() if player not in owners.values()}
        self._named = kept | dict(owners)

    def _among(self, piles: Sequence[int], players: Sequence[str]) -> dict[int, str]:
        return {pile: player for pile, player in self._named.items() if pile in piles and player in players}

    def of(self, piles: Sequence[int], players: Sequence[str]) -> dict[int, str]:
        """Those that nobody has named go to the other players, in order. A pile too many has no owner."""
        named = self._among(piles, players)
        rest = [pile for pile in piles if pile not in named]
        free = [player for player in players if player not in named.values()]
        return named | dict(zip(rest, free, strict=False))

    def guessed(self, piles: Sequence[int], players: Sequence[str]) -> list[int]:
        """Return the piles whose owners are a guess. The last one left is none."""
        named = self._among(piles, players)
        rest = [pile for pile in piles if pile not in named]
        return rest if len(rest) > 1 else []
