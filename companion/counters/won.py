"""Scores a deal from the cards that each player took."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from companion.counters import CardCounter
from scorekeeper import Card, Deal, InputError
from scorekeeper.players import find_player
from scorekeeper.tricks.game import TrickGame
from vision.alphabets import as_one_deck
from vision.review.piles import Piles, count_piles
from vision.sighting import Sighting


def _progress(game: TrickGame) -> object:
    """What must stay as it is, or the cards would be scored for another deal, or twice."""
    return game.players, [(deal.id, deal.typed) for deal in game.deals if deal.finished]


class WonCardsCounter(CardCounter):
    """The players show their piles of won cards, one after another."""

    def __init__(self, game: TrickGame, deal: int | None = None) -> None:
        super().__init__()
        if deal is None and game.winners:
            raise InputError("the game is over")
        self.deal = game.current_deal if deal is None else game.find_deal(deal)  # as it stood when the count began
        self.earlier_piles: list[Sequence[Sighting]] = []
        self._game = game
        self._progress_at_start = _progress(game)

    @property
    def outdated(self) -> bool:
        return _progress(self._game) != self._progress_at_start

    @property
    def player(self) -> str:
        """Who is to show their pile."""
        return self.deal.players[len(self.earlier_piles)]

    @property
    def at_last_pile(self) -> bool:
        return len(self.earlier_piles) == len(self.deal.players) - 1

    @property
    def deal_to_score(self) -> Deal:
        """The deal as it stands now."""
        return self._game.find_deal(self.deal.id) if self.deal.started else self._game.current_deal

    def next_pile(self) -> None:
        self.earlier_piles.append(self.seen)
        self.clear()

    def go_back(self) -> None:
        """Drop this pile's photograph, or where it has none, go back to the last player."""
        if self.earlier_piles and not self.frozen:
            self.earlier_piles.pop()
        self.clear()

    def _piles(self) -> Piles:
        return count_piles(as_one_deck([*self.earlier_piles, self.seen]), self.deal_to_score.terms)

    def unclear_cards(self) -> dict[Card, str]:
        """The cards that did not show clearly in any pile, each with its likeliest taker."""
        piles = self._piles()
        return {card: piles.takers[card] for card in sorted(piles.guessed)}

    def score(self, takers: Mapping[str, str]) -> None:
        """Enter the piles in the game. `takers` names who took each unclear card, written like "QS"."""
        piles, deal = self._piles(), self.deal_to_score
        named = {card: find_player(takers[str(card)], deal.players) for card in piles.guessed}
        chance = 1.0 if named else piles.chance
        replace(piles, takers=piles.takers | named, guessed=frozenset(), chance=chance).enter(
            self._game, deal.id or None
        )
