"""What is proved by hands that are known, because a file gives them or they lie face up."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from scorekeeper.cards import Card
from scorekeeper.errors import InputError
from scorekeeper.tricks.findings import Infraction, Proof, finding, show
from scorekeeper.tricks.layout import Trick
from scorekeeper.tricks.records import DealDetails
from scorekeeper.tricks.terms import Terms


def check_hands(hands: Mapping[str, Sequence[Card]], terms: Terms) -> None:
    """Refuse hands that could not have been dealt."""
    for player, cards in hands.items():
        if len(cards) > terms.each:
            raise InputError(f"a hand has {terms.each} cards, but {player}'s has {len(cards)}")
    for card, count in Counter(card for cards in hands.values() for card in cards).items():
        if card not in terms.cards:
            raise InputError(f"{card} is not in this deck")
        if count > 1:
            raise InputError(f"{card} is dealt twice")


def clashes_with_hands(tricks: Sequence[Trick], terms: Terms, details: DealDetails) -> dict[str, str]:
    """The players whose known hand the play contradicts, each with a sentence that says how."""
    holders = {card: player for player, cards in details.hands for card in cards}
    whole = {player for player, cards in details.hands if len(cards) == terms.each}
    clashes: dict[str, str] = {}
    for trick in tricks if holders else ():
        for turn in trick.order:
            holder = holders.get(turn.card) if turn.card else None
            if not turn.sure or holder == turn.player:
                continue
            text = f"{turn.player} played {show(turn)} in trick {trick.number}, but is not said to have been dealt it."
            if holder:
                clashes.setdefault(holder, text)
            if turn.player in whole:
                clashes.setdefault(turn.player, text)
    return clashes


def _revokes_of(player: str, hand: Sequence[Card], tricks: Sequence[Trick], terms: Terms) -> Iterator[Infraction]:
    held = set(hand)
    uncertain = 0  # how many of the player's cards so far might have been any
    for trick in tricks:
        lead = trick.turns[0]
        turn = next((each for each in trick.turns if each.player == player), None)
        if turn is None:
            continue
        if not (turn.sure and turn.card):
            uncertain += 1
            continue
        held.discard(turn.card)
        if not (lead.sure and lead.card) or terms.suit_of(lead.card) == terms.suit_of(turn.card):
            continue
        could_follow = sorted(card for card in held if terms.suit_of(card) == terms.suit_of(lead.card))
        if len(could_follow) > uncertain:
            shown = None if uncertain else could_follow[0]
            what = shown.symbol if shown else f"a {terms.suit_of(lead.card).noun}"
            text = f"{player} played {show(turn)} on {show(lead)} in trick {trick.number} but still held {what}."
            yield replace(finding("revoke", trick, turn, text), proof=Proof("hand", trick.number, shown))


def with_revokes_from_hands(
    found: list[Infraction], tricks: Sequence[Trick], terms: Terms, details: DealDetails
) -> list[Infraction]:
    """These revokes, and those that a known hand proves as they are made. A contradicted hand proves nothing."""
    contradicted = clashes_with_hands(tricks, terms, details)
    proved: list[Infraction] = []
    for player, hand in details.hands:
        if player not in contradicted:
            proved += _revokes_of(player, hand, tricks, terms)
    plays = {play for each in proved for play in each.plays}
    return proved + [each for each in found if plays.isdisjoint(each.plays)]
