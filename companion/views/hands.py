"""A deal from photographs of its hands: what it asks, and how its board differs from that of a played deal."""

from dataclasses import replace

from companion.actions import Action
from companion.board import DealBoard, HeldCard, OpenHand
from companion.commands.hands import PlaceCard, SeatHands
from companion.reviewing.keeping import verdict_of_review
from companion.state import Question
from scorekeeper import Card, Deal
from scorekeeper.analysis.report import hand_in_words
from scorekeeper.bridge.seats import SEATS
from vision.review.dealt_hands import DealtHands


def _shown_cards(dealt: DealtHands, player: str) -> list[Card]:
    """A doubted card is shown where it was seen. One that was not seen is in no hand."""
    held = dealt.held
    return [card for card in dealt.cards_of(player) if card in held.sightings or card not in held.doubted]


def _hand_in_words(dealt: DealtHands, place: int) -> str:
    if dealt.shown.hands[place].shot is None:
        return "The hand that is not shown"
    return hand_in_words(_shown_cards(dealt, dealt.player_at(place)))


def _whose_hand(dealt: DealtHands, replay: int) -> Question:
    said, players = dealt.said.seats, list(dealt.places)
    actions = [
        Action(_hand_in_words(dealt, place), SeatHands(replay, (*said, place)))
        for place in dealt.places.values()
        if place not in said
    ]
    if not dealt.shown.in_a_ring:
        actions.append(Action("All are as shown", SeatHands(replay, tuple(dealt.places.values())), name="all"))
    player, seat = players[len(said)], SEATS[len(said)].noun
    whose = f"{player}'s" if player == seat else f"{player}'s, at {seat}"
    return Question(f"hand-{replay}", f"Which hand is {whose}?", tuple(actions))


def hands_question(dealt: DealtHands, replay: int) -> Question | None:
    """Nothing is asked while more photographs are to come."""
    if dealt.needs_photographs:
        return None
    if not dealt.seats_known:
        return _whose_hand(dealt, replay)
    if not dealt.held.doubted:
        return None
    card = dealt.held.doubted[0]
    actions = tuple(Action(player, PlaceCard(replay, str(card), player)) for player in dealt.places)
    return Question(f"holder-{replay}", f"Who holds {card.symbol}?", actions)


def hands_actions(dealt: DealtHands, replay: int) -> tuple[Action, ...]:
    if not dealt.seats_known:
        return ()
    return (
        Action("Put a card right…", PlaceCard(replay), name="card"),
        Action("The names are wrong", SeatHands(replay), hint="Say again who is North", name="names"),
    )


def _open_hand(dealt: DealtHands, player: str, seat: str) -> OpenHand:
    held, cards = dealt.held, _shown_cards(dealt, player)
    unknown = len(dealt.cards_of(player)) - len(cards)
    words = [] if player == seat else [seat]
    if unknown:
        words.append(f"{unknown} unknown")
    return OpenHand(player, tuple(HeldCard(card, None, card in held.doubted) for card in cards), ", ".join(words))


def board_of_hands(board: DealBoard, deal: Deal, dealt: DealtHands | None) -> DealBoard:
    """A kept review has no `dealt`, and shows only the cards that were sure."""
    how_sure = "Not sure." if deal.details.caveats else "Sure."
    board = replace(board, verdict=verdict_of_review(deal), scores=(), how_sure=how_sure, trumps="")
    if dealt is None:
        return board
    hands = tuple(_open_hand(dealt, player, seat.noun) for player, seat in zip(deal.players, SEATS, strict=True))
    return replace(board, hands=hands)
