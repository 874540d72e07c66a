"""A deal from photographs of its hands: whose each hand is, what is in doubt, and how that is put in words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from scorekeeper.analysis.hands import in_order
from scorekeeper.cards import Card
from scorekeeper.errors import InputError
from scorekeeper.players import counted, listed
from scorekeeper.tricks.game import TrickGame
from vision.review.hand_groups import HANDS, ShownHands, shown_hands
from vision.review.holders import Holders, holders
from vision.review.shots import Shot, name_among
from vision.sighting import READ

MOST_NAMED = 8  # cards, in one sentence
CROWDED = "The hands run into each other. Move them apart, or photograph each on its own."
WHOSE_HANDS = "Nobody has said whose hand is whose."


@dataclass(frozen=True)
class SaidOfHands:
    """What people have said. A hand is known by its place among those that are shown."""

    seats: tuple[int, ...] = ()  # the hands of the first players, in the players' order
    cards: Mapping[Card, int] = field(default_factory=dict)
    as_laid: bool = False  # the first player's hand is at the top, or in the first photograph, and the others follow


def _named(cards: Sequence[Card]) -> str:
    if len(cards) > MOST_NAMED:
        return counted(len(cards), "card")
    return listed(card.symbol for card in in_order(cards))


@dataclass(frozen=True)
class DealtHands:
    """Each player's hand, as well as it is known."""

    shown: ShownHands
    held: Holders
    places: dict[str, int]  # of each player's hand
    seats_known: bool
    said: SaidOfHands

    def player_at(self, place: int) -> str:
        return next(player for player, own in self.places.items() if own == place)

    def holder(self, card: Card) -> str:
        return self.player_at(self.held.hand_of[card])

    def cards_of(self, player: str) -> tuple[Card, ...]:
        """The best guess at a hand."""
        return in_order(self.held.cards_of(self.places[player]))

    def sure_cards_of(self, player: str) -> tuple[Card, ...]:
        return tuple(card for card in self.cards_of(player) if card not in self.held.doubted)

    @property
    def unread(self) -> list[Card]:
        """The cards that were not read under their own names, and that nobody has placed."""
        hands = self.shown.hands
        read = {seen.card for hand in hands for seen in [*hand.cards, *hand.extra] if seen.clarity >= READ}
        return [card for card in self.held.hand_of if card not in read and card not in self.said.cards]

    @property
    def unseen_players(self) -> list[str]:
        return [player for player, place in self.places.items() if self.shown.hands[place].shot is None]

    @property
    def needs_photographs(self) -> bool:
        """Whether so much is in doubt that another photograph is better than any question."""
        return len(self.unseen_players) > 1 or self.held.crowded

    def doubts(self) -> list[str]:
        """Why the deal is not sure, in sentences."""
        doubts = [] if self.seats_known else [WHOSE_HANDS]
        if len(self.unseen_players) > 1:
            return [*doubts, f"Only {HANDS - len(self.unseen_players)} of the {HANDS} hands can be seen."]
        if self.held.crowded:
            return [*doubts, CROWDED]
        doubted = self.held.doubted
        missing = [card for card in self.unread if card in doubted]
        misplaced = [card for card in doubted if card not in missing and card not in self.held.read_twice]
        if self.held.read_twice:
            doubts.append(f"Read twice: {_named(self.held.read_twice)}.")
        doubts += [f"{self.player_at(place)}'s hand seems to have too many cards." for place in self.held.overfull]
        if missing:
            doubts.append(f"Missing: {_named(missing)}.")
        if misplaced:
            doubts.append(f"It is not clear who holds {_named(misplaced)}.")
        return doubts

    def notes(self, shots: Sequence[Shot]) -> list[str]:
        """What was filled in, and what was left out."""
        notes = []
        for player in self.places:
            if filled := [card for card in self.sure_cards_of(player) if card in self.unread]:
                notes.append(f"Not read, and filled in for {player}: {_named(filled)}.")
        return notes + [
            f"{name_among(shot, shots)} shows no new hand, and is left out." for shot in self.shown.left_out
        ]

    def enter(self, game: TrickGame) -> None:
        """Make this the game's deal. Only the sure cards go in, since a known hand proves revokes."""
        with game.step("hands"):
            deal = game.begin_deal().id
            for player in self.places:
                game.show_hand(player, self.sure_cards_of(player), deal)
            game.mark(deal, caveats=tuple(self.doubts()), unplayed=True)
            game.end_deal()


def _seats(said: Sequence[int]) -> list[int]:
    """Each player's hand. Those of which nothing was said follow on from the first."""
    first = said[0] if said else 0
    following = [(first + step) % HANDS for step in range(HANDS)]
    return [*said, *(place for place in following if place not in said)]


def dealt_hands(shots: Sequence[Shot], players: Sequence[str], said: SaidOfHands) -> DealtHands:
    shown = shown_hands(shots)
    if shown is None:
        raise InputError("hands takes one photograph of all four hands, or one of each; these show more than four")
    enough_said = 1 if shown.in_a_ring else HANDS - 1
    seats_known = len(said.seats) >= enough_said or (said.as_laid and shown.at_seats)
    places = dict(zip(players, _seats(said.seats), strict=True))
    return DealtHands(shown, holders(shown, said.cards), places, seats_known, said)
