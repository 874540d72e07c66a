"""Commands for a deal from photographs of its hands."""

from collections.abc import Mapping
from dataclasses import replace

from companion.actions import Action, CommandResult, Field, Form, choose
from companion.commands import Command, command
from companion.reviewing import PhotoReview
from companion.workspace import Workspace
from scorekeeper import Card, InputError
from scorekeeper.cards import DECK
from scorekeeper.players import find_player
from vision.review.dealt_hands import DealtHands
from vision.review.hand_groups import EACH, HANDS


def _review_of_hands(workspace: Workspace, replay: int) -> tuple[PhotoReview, DealtHands]:
    review = workspace.reviews.photographs
    if not (review and review.open_game and review.open_game.id == replay and review.result and review.result.hands):
        raise InputError("the review has changed; look at it again")
    return review, review.result.hands


@command
class SeatHands(Command):
    """Say which hand is each player's, from North on. With no hands, it is asked again."""

    replay: int  # the one that was shown
    hands: tuple[int, ...] = ()  # by their places among those that are shown

    def carry_out(self, workspace: Workspace) -> CommandResult:
        review, dealt = _review_of_hands(workspace, self.replay)
        if len(set(self.hands).intersection(range(HANDS))) < len(self.hands):
            raise InputError("each player has one hand")
        return review.say_of_hands(replace(dealt.said, seats=self.hands))


@command
class PlaceCard(Command):
    """Say who holds a card. The reply asks for what is left out."""

    replay: int
    card: str | None = None
    player: str | None = None
    instead: str | None = None  # the card of that player's that goes the other way, where their hand is full

    def carry_out(self, workspace: Workspace) -> CommandResult:
        review, dealt = _review_of_hands(workspace, self.replay)
        if self.card is None:
            field = Field("card", "card", "Card", cards=tuple(DECK), likeliest=dealt.held.doubted[:HANDS])
            return Form("Which card is in the wrong hand?", self, (field,))
        card = Card.parse(self.card)
        if card not in DECK:
            raise InputError(f"{card.symbol} is not in the pack")
        holder = dealt.holder(card)
        if self.player is None:
            players = [Action(name, replace(self, player=name)) for name in dealt.places]
            return choose(f"Who holds {card.symbol}?", players, f"It is now with {holder}.")
        player = find_player(self.player, review.players)
        moves = {card: player}
        if player != holder and len(dealt.sure_cards_of(player)) == EACH:
            if self.instead is None:
                field = Field("instead", "card", "Card", cards=dealt.cards_of(player))
                about = f"{player} has {EACH} cards already."
                return Form(f"Which of {player}'s cards is {holder}'s?", self, (field,), about=about)
            other = Card.parse(self.instead)
            if other not in dealt.cards_of(player):
                raise InputError(f"{other.symbol} is not in {player}'s hand")
            moves[other] = holder
        return review.say_of_hands(replace(dealt.said, cards=_with_moves(dealt, moves)))


def _with_moves(dealt: DealtHands, moves: Mapping[Card, str]) -> dict[Card, int]:
    return {**dealt.said.cards, **{card: dealt.places[player] for card, player in moves.items()}}
