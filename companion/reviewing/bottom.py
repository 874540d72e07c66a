"""Who sits at the bottom of the photographs. Only a person can say, by naming the player of one card."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from companion.review import Review
from companion.reviewing.places import Place, find, places_in
from scorekeeper import InputError
from scorekeeper.players import left_of


@dataclass(frozen=True)
class Bottom:
    """What is known of the seats.

    It is kept as cards with their players, since more photographs may change which way up the usual one is.
    """

    player: str | None = None  # at the bottom, as it was stated or last worked out
    cards: tuple[tuple[Place, str], ...] = ()  # the first of them that a photograph still shows decides


def shown_cards(review: Review) -> dict[int, Place]:
    """Return the places of the plays that a photograph shows, those that are not doubted first."""
    deal = review.game.deals[0]
    places = places_in(deal)
    plays = sorted(deal.plays, key=lambda play: play.doubted)
    return {play.id: places[play.id] for play in plays if play.id in review.pictures and play.card}


def _seats_to_turn(review: Review, said: Bottom) -> int | None:
    """How many seats to the left everyone must move to fit what was said. None if no card of it is shown."""
    if said.player and not said.cards:
        return 0
    players, shown = review.game.players, shown_cards(review)
    for place, player in said.cards:
        if play := find(place, shown):
            return players.index(player) - players.index(shown[play].player)
    return None


def _first_that_fits(review_with: Callable[[str], Review], choices: list[str]) -> tuple[Review, str]:
    """Review with the first bottom player that makes a deal, and say who that is."""
    for player in choices[:-1]:
        with suppress(InputError):
            return review_with(player), player
    return review_with(choices[-1]), choices[-1]


def seated(review_with: Callable[[str], Review], said: Bottom, guesses: list[str]) -> tuple[Review, Bottom | None]:
    """Review the photographs with the bottom player that fits what was said. The second result is None if none does.

    `guesses` are tried in turn where nobody is known: with a player sitting out, most make no deal.
    """
    review, player = _first_that_fits(review_with, [said.player] if said.player else guesses)
    if seats := _seats_to_turn(review, said):
        player = left_of(player, review.game.players, seats)
        try:
            review = review_with(player)
        except InputError:
            return review, None
    if _seats_to_turn(review, said) != 0:
        return review, None
    cards = dict(said.cards[:1]) | {place: place.player for place in shown_cards(review).values()}
    return review, Bottom(player, tuple(cards.items()))
