"""Commands for the counter, which adds up cards that are shown, photographed or keyed in."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from companion.actions import Action, CommandResult, Form, choose
from companion.commands import GameCommand, command
from companion.counters import CardCounter
from companion.counters.hands import HandCounter, PhaseHandCounter
from companion.counters.won import WonCardsCounter
from companion.open_game import OpenGame
from companion.workspace import Workspace
from scorekeeper import Card, InputError

C = TypeVar("C", bound=CardCounter)


def _counter(open_game: OpenGame, kind: type[C]) -> C:
    if open_game.counter is None:
        raise InputError("no cards are being counted")
    if not isinstance(open_game.counter, kind):
        raise InputError("the counter has no such key")
    return open_game.counter


@command
class CountHandOf(GameCommand):
    """Say whose hand is being counted."""

    player: str

    def apply(self, open_game: OpenGame) -> None:
        _counter(open_game, HandCounter).choose_player(self.player)


@command
class KeyInCard(GameCommand):
    key: str

    def apply(self, open_game: OpenGame) -> None:
        _counter(open_game, HandCounter).key_in(self.key)


@command
class DropLastCard(GameCommand):
    def apply(self, open_game: OpenGame) -> None:
        _counter(open_game, HandCounter).drop_last()


@command
class ClearHand(GameCommand):
    def apply(self, open_game: OpenGame) -> None:
        _counter(open_game, HandCounter).clear()


@command
class ConfirmHand(GameCommand):
    """Put the hand's points on the pad, and go on to the next player."""

    def apply(self, open_game: OpenGame) -> None:
        counter = _counter(open_game, HandCounter)
        open_game.draft[counter.player] = str(counter.points)
        counter.next_player()


@command
class ChooseColour(GameCommand):
    """The colour of the Phase 10 cards that are keyed in from now on."""

    colour: str

    def apply(self, open_game: OpenGame) -> None:
        _counter(open_game, PhaseHandCounter).choose_colour(self.colour)


@command
class MarkPhaseMade(GameCommand):
    def apply(self, open_game: OpenGame) -> None:
        counter = _counter(open_game, PhaseHandCounter)
        phase = counter.phase_made()
        if phase is None:
            raise InputError(f"these cards do not make {counter.player}'s phase")
        open_game.laid[counter.player] = phase
        counter.clear()


@command
class CountWonCards(GameCommand):
    """Score a deal from the cards that each player took, which they show in turn."""

    deal: int | None = None

    def carry_out(self, workspace: Workspace) -> None:
        open_game = self.checked_open_game(workspace)
        if open_game is not workspace.table:
            raise InputError("put this game on the table first")
        open_game.counter = WonCardsCounter(open_game.tricks, self.deal)


@command
class NextPile(GameCommand):
    """Go on to the next player's won cards, or after the last player's, score the deal."""

    takers: Mapping[str, str] | None = None  # of the won cards that did not show clearly

    def apply(self, open_game: OpenGame) -> CommandResult:
        counter = _counter(open_game, WonCardsCounter)
        if not counter.at_last_pile:
            counter.next_pile()
            return None
        takers = self.takers or {}
        for card, likeliest in counter.unclear_cards().items():
            if str(card) not in takers:
                counter.frozen = True
                return self._ask_who_took(card, likeliest, counter.deal_to_score.players)
        counter.score(takers)
        open_game.counter = None
        return None

    def _ask_who_took(self, card: Card, likeliest: str, players: tuple[str, ...]) -> Form:
        ranked = sorted(players, key=lambda player: player != likeliest)
        answers = []
        for player in ranked:
            takers = {**(self.takers or {}), str(card): player}
            answers.append(Action(player, replace(self, takers=takers), main=player == ranked[0]))
        return choose(f"Who took {card.symbol}?", answers, "It did not show clearly.")


@command
class PreviousPile(GameCommand):
    def apply(self, open_game: OpenGame) -> None:
        _counter(open_game, WonCardsCounter).go_back()


@command
class CancelCount(GameCommand):
    def apply(self, open_game: OpenGame) -> None:
        _counter(open_game, WonCardsCounter)  # a hand's counter stays for the whole game
        open_game.counter = None
