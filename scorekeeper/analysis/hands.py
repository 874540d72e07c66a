"""Each player's hand, rebuilt from the play."""

from collections.abc import Iterable

from scorekeeper.cards import Card, Suit
from scorekeeper.tricks.deal import Deal
from scorekeeper.tricks.findings import Infraction
from scorekeeper.tricks.layout import Trick, Turn
from scorekeeper.tricks.terms import TurnUp

Hands = dict[str, tuple[Card, ...]]
SUITS = (Suit.SPADES, Suit.HEARTS, Suit.DIAMONDS, Suit.CLUBS)  # as a hand is written


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    """Return the cards as a hand is written: spades, hearts, diamonds and clubs, each from the highest down."""
    return tuple(sorted(cards, key=lambda card: (SUITS.index(card.suit), -card.rank)))


def turns_of(deal: Deal) -> list[tuple[Trick, Turn]]:
    """Return every turn that was taken, whether its card is known or not, clockwise from each lead."""
    return [(trick, turn) for trick in deal.tricks for turn in trick.turns if turn.play or trick.winner]


def rebuilt_hands(deal: Deal) -> Hands:
    """Return the cards that each player is known to have held as play began: those they played, or were seen to hold.

    A doubted card is in no hand, unless nobody else can have held it.
    """
    terms = deal.terms
    held: dict[str, set[Card]] = {player: set() for player in deal.players}
    for _, turn in turns_of(deal):
        if turn.sure and turn.card:
            held[turn.player].add(turn.card)
    played = set().union(*held.values())
    for player, shown in deal.known_hands.items():
        held[player] |= shown - played

    turned = deal.details.turned
    if turned and deal.dealer and terms.turn_up is TurnUp.KEPT and not any(turned in hand for hand in held.values()):
        held[deal.dealer].add(turned)

    short = [player for player in terms.playing if len(held[player]) < terms.each]
    rest = terms.cards.difference(deal.details.kitty, *held.values())
    if len(short) == 1 and len(held[short[0]]) + len(rest) == terms.each:
        held[short[0]] |= rest
    return {player: in_order(cards) for player, cards in held.items()}


def doubted_cards(deal: Deal) -> Hands:
    """Return the cards that each player probably held, besides those that are known."""
    known = {card for hand in rebuilt_hands(deal).values() for card in hand}
    doubted: dict[str, list[Card]] = {player: [] for player in deal.players}
    for _, turn in turns_of(deal):
        if turn.card and turn.card not in known:
            doubted[turn.player].append(turn.card)
    return {player: in_order(cards) for player, cards in doubted.items()}


def could_have_followed(deal: Deal, trick: Trick, player: str) -> tuple[Card, ...]:
    """Return the cards of the suit led that a player is known to have held as a trick began."""
    lead, suit_of = trick.turns[0].card, deal.terms.suit_of
    if lead is None:
        return ()
    gone = {card for earlier in deal.tricks[: trick.number - 1] for card in earlier.cards}
    return tuple(card for card in rebuilt_hands(deal)[player] if card not in gone and suit_of(card) == suit_of(lead))


def should_have_played(deal: Deal, revoke: Infraction) -> tuple[Card, ...]:
    """Return the cards with which a player could have followed suit, as far as they are known once the deal is over."""
    if revoke.player is None or revoke.trick is None or not deal.finished:
        return ()
    return could_have_followed(deal, deal.tricks[revoke.trick - 1], revoke.player)


def doubts_of_play(deal: Deal) -> tuple[str, ...]:
    """Return what the camera or the photographs left in doubt about the order or the seats."""
    details = deal.details
    if details.checked:
        return ()
    if details.watch:
        return (*details.caveats, *details.watch.doubts)
    return details.caveats


def unsettled_turns(deal: Deal) -> list[tuple[Trick, Turn]]:
    """Return the turns whose card or player is in doubt. One alone is settled if no other card is left for it."""
    unsure = [(trick, turn) for trick, turn in turns_of(deal) if not turn.sure]
    if len(unsure) == 1:
        _, turn = unsure[0]
        hand = rebuilt_hands(deal)[turn.player]
        if len(hand) == deal.terms.each and turn.card in hand and deal.complete and not deal.details.claimed:
            return []
    return unsure
