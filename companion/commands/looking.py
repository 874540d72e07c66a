"""Commands that change no score: looking into a trick, and leaving a question for later."""

from companion.actions import Action, Form, choose
from companion.commands import GameCommand, command
from companion.commands.plays import Correct, Fill
from companion.open_game import OpenGame
from scorekeeper import Deal, InputError


def face_down_tricks(open_game: OpenGame, deal: Deal) -> int:
    """How many of a deal's tricks, from the first, may not be looked at."""
    if deal.finished or "earlier" in open_game.shown:
        return 0
    return max(len(deal.tricks) - 1, 0)


@command
class OpenTrick(GameCommand):
    """The reply lists a trick's cards, to correct one. If it lies face down, the reply first asks."""

    deal: int
    trick: int  # its number
    turned_up: bool = False

    def apply(self, open_game: OpenGame) -> Form:
        deal = open_game.tricks.find_deal(self.deal)
        if not 1 <= self.trick <= len(deal.tricks):
            raise InputError("that trick is no longer there")
        trick = deal.tricks[self.trick - 1]
        taken = f"{trick.winner} took it." if trick.winner else ""
        if trick.number <= face_down_tricks(open_game, deal) and not self.turned_up:
            turn_up = Action("Turn it up, to correct a card", OpenTrick(self.deal, self.trick, turned_up=True))
            return choose(f"Trick {trick.number} is face down", [turn_up], taken)
        cards = []
        for turn in trick.turns:
            label = f"{turn.player}: {turn.card.symbol if turn.card else 'not seen'}"
            if turn.play:
                cards.append(Action(label, Correct(turn.id)))
            elif trick.winner:
                cards.append(Action(label, Fill(deal.id, trick.number, turn.player)))
        return choose(f"Trick {trick.number}", cards, f"{taken} Choose a card to correct it.".strip())


@command
class PutOff(GameCommand):
    """Leave the question that it `answers` among those that wait."""

    def apply(self, open_game: OpenGame) -> None:
        open_game.put_off.add(self.answers)
