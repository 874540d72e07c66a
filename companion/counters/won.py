"""Scores a deal from the cards that each player took."""

from collections.abc import Sequence
from dataclasses import replace

from companion.actions import Action, Outcome, choose
from companion.commands.counting import Press
from companion.counters import Count
from companion.seated import Sitting
from companion.state import Counter
from scorekeeper import Deal
from scorekeeper.players import find_player
from vision.review.piles import count_piles
from vision.sighting import READ, Sighting


class WonCards(Count):
    def __init__(self, deal: Deal) -> None:
        super().__init__()
        self._deal = deal
        self._shown: list[Sequence[Sighting]] = []

    def view(self, sitting: Sitting) -> Counter:
        players, values, turn = self._deal.players, self._deal.terms.values, len(self._shown)
        shown = {seen.card for seen in self.seen if seen.confidence >= READ}
        cards, which = sorted(shown & values.keys()), "scoring cards" if values else "won cards"
        names = " ".join(card.symbol for card in cards) or "no scoring cards"
        read = f"{sum(values[card] for card in cards)} points: {names}" if values else f"{len(shown)} cards"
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
        deal, told = self._deal, pressed.takers or {}
        piles = count_piles([*self._shown, self.seen], (sitting.tricks.find_deal(deal.id) if deal.id else deal).terms)
        for card in sorted(card for card in piles.guessed if str(card) not in told):
            self.held = True
            likeliest = sorted(deal.players, key=lambda player: player != piles.takers[card])
            answers = (Action(p, replace(pressed, takers={**told, str(card): p}), p == likeliest[0]) for p in likeliest)
            return choose(f"Who took {card.symbol}?", answers, "It did not show clearly.")
        named = {card: find_player(told[str(card)], deal.players) for card in piles.guessed}
        replace(piles, takers=piles.takers | named, guessed=frozenset()).enter(sitting.tricks, deal.id or None)
        sitting.count = None
        return None
