"""Scores a deal from the cards that each player took."""

from collections.abc import Sequence
from dataclasses import replace

from companion.actions import Action, Outcome, choose, counted
from companion.commands.counting import Press
from companion.counters import Count
from companion.sitting import Sitting
from companion.state import Counter
from scorekeeper import InputError
from scorekeeper.players import find_player
from scorekeeper.tricks.game import TrickGame
from vision.review.piles import count_piles
from vision.sighting import READ, Sighting


def _footing(game: TrickGame) -> object:
    """What must stay as it is, or the cards would be scored for another deal, or twice."""
    return game.players, [(deal.id, deal.typed) for deal in game.deals if deal.finished]


class WonCards(Count):
    def __init__(self, game: TrickGame, deal: int | None = None) -> None:
        super().__init__()
        if deal is None and game.winners:
            raise InputError("the game is over")
        self._deal = game.current_deal if deal is None else game.find_deal(deal)
        self._begun = _footing(game)
        self._shown: list[Sequence[Sighting]] = []

    def outdated(self, sitting: Sitting) -> bool:
        return _footing(sitting.tricks) != self._begun

    def view(self, sitting: Sitting) -> Counter:
        players, values, turn = self._deal.players, self._deal.terms.values, len(self._shown)
        shown = {seen.card for seen in self.seen if seen.confidence >= READ}
        cards, which = sorted(shown & values.keys()), "scoring cards" if values else "won cards"
        names = " ".join(card.symbol for card in cards) or "no scoring cards"
        read = (
            f"{counted(sum(values[card] for card in cards), 'point')}: {names}"
            if values
            else counted(len(shown), "card")
        )
        how = f"spread your {which} under the camera" if sitting.watched else f"photograph your {which}"
        id = sitting.asking("won cards", turn)
        actions = (
            Action("Next" if turn < len(players) - 1 else "Score the deal", Press("next", answers=id), True),
            Action("Back", Press("back", answers=id) if turn or self.held else None),
            Action("Cancel", Press("cancel")),
        )
        return Counter(f"{players[turn]}: {how}.", read, actions=actions, urgent=True)

    def press(self, sitting: Sitting, pressed: Press) -> Outcome:
        if pressed.key == "cancel":
            sitting.count = None
        elif pressed.key == "back":
            self._shown = self._shown if self.held else self._shown[:-1]
        elif len(self._shown) < len(self._deal.players) - 1:
            self._shown.append(self.seen)
        else:
            return self._score(sitting, pressed)
        self.clear()
        return None

    def _score(self, sitting: Sitting, pressed: Press) -> Outcome:
        game, told = sitting.tricks, pressed.takers or {}
        deal = game.find_deal(self._deal.id) if self._deal.started else game.current_deal
        piles = count_piles([*self._shown, self.seen], deal.terms)
        for card in sorted(card for card in piles.guessed if str(card) not in told):
            self.held = True
            likeliest = sorted(deal.players, key=lambda player: player != piles.takers[card])
            answers = (Action(p, replace(pressed, takers={**told, str(card): p}), p == likeliest[0]) for p in likeliest)
            return choose(f"Who took {card.symbol}?", answers, "It did not show clearly.")
        named = {card: find_player(told[str(card)], deal.players) for card in piles.guessed}
        replace(piles, takers=piles.takers | named, guessed=frozenset()).enter(game, deal.id or None)
        sitting.count = None
        return None
