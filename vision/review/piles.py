"""Counts the points or tricks in each player's won cards, and checks that they add up."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from scorekeeper.cards import DECK, Card
from scorekeeper.errors import InputError
from scorekeeper.players import listed
from scorekeeper.tricks.chance import UNWEIGHED, rounded
from scorekeeper.tricks.game import TrickGame
from scorekeeper.tricks.terms import Terms
from vision.review.assignment import costs_of, namings
from vision.sighting import READ, Sighting

# Of a scoring card that was read in no pile, its best chance in any:
FAINTEST = 0.02  # above this, it points to a pile
UNSEEN = 0.1  # below this, the card may never have been dealt
BELIEVED = 0.25  # above this, nobody is asked


@dataclass(frozen=True)
class Piles:
    """Who holds each scoring card, and which of those are guesses; or else how many tricks each player holds."""

    takers: dict[Card, str]
    guessed: frozenset[Card]
    sweeper: str | None = None
    tricks: dict[str, int] | None = None
    doubts: tuple[str, ...] = ()
    chance: float = 1.0  # that the points are right

    def enter(self, game: TrickGame, deal: int | None = None) -> None:
        with game.step("won cards"):
            chosen = game.begin_deal() if deal is None else game.find_deal(deal)
            terms = chosen.terms
            if self.tricks is not None:
                game.enter_tricks(self.tricks, chosen.id)
            else:
                piles = {name: [card for card in self.takers if self.takers[card] == name] for name in terms.players}
                points = chosen.scoring.variant.pile_points(terms, piles, self.sweeper)
                game.enter_points(points, chosen.id, calls=chosen.variant.pile_calls(terms, piles))
            guesses = [
                f"{card.symbol} was not read clearly, and is given to {self.takers[card]}."
                for card in sorted(self.guessed)
            ]
            game.mark(chosen.id, caveats=(*self.doubts, *guesses), chance=rounded(self.chance))


def _count_tricks(counts: dict[str, int], terms: Terms) -> Piles:
    """Tricks come whole, so a card or two that is hidden does not matter."""
    seats = len(terms.playing)
    if terms.may_sit_out and sum(counts.values()) <= terms.each * (seats - 1):
        seats -= 1
    tricks = {player: math.ceil(count / seats) for player, count in counts.items()}
    exact = sum(tricks.values()) == terms.each and sum(counts.values()) > (terms.each - 1) * seats
    if sum(tricks.values()) != terms.each:
        tricks = {player: round(count / seats) for player, count in counts.items()}
    shown = listed(f"{count} for {player}" for player, count in counts.items())
    if sum(tricks.values()) != terms.each:
        raise InputError(f"the piles do not make {terms.each} tricks: the cards read are {shown}; spread them out")
    doubt = f"The piles are not whole tricks: the cards read are {shown}."
    if exact:
        return Piles({}, frozenset(), tricks=tricks)
    return Piles({}, frozenset(), tricks=tricks, doubts=(doubt,), chance=UNWEIGHED)


def _disputed(takers: Mapping[Card, str], rival: Mapping[Card, str], terms: Terms) -> set[Card]:
    """The scoring cards that a rival naming gives to another player, if that changes anyone's points."""

    def points(holders: Mapping[Card, str]) -> list[int]:
        return [terms.stake(card for card in holders if holders[card] == player) for player in terms.players]

    if points(takers) == points(rival):
        return set()
    return {card for card, player in takers.items() if rival.get(card) != player}


def count_piles(shown: Sequence[Sequence[Sighting]], terms: Terms, unread: bool = False) -> Piles:
    """`shown` is what was seen of each player's cards: all that they won, or only those that score.

    With `unread`, a card was seen that could not be named.
    """
    players, seats = terms.players, len(terms.players)
    owner: dict[Sighting, str] = {}
    for player, sightings in zip(players, shown, strict=True):
        best = {seen.card: seen for seen in reversed(sightings) if seen.chances.sum() >= READ}
        owner |= dict.fromkeys(best.values(), player)
    clear = sorted(owner, key=lambda seen: -seen.confidence)[: len(terms.cards)]
    if not clear:
        raise InputError("no cards can be read in these pictures")
    names, *rivals = namings(clear, sorted(terms.cards))
    holders = {card: owner[seen] for seen, card in names.items()}
    counts = {player: list(holders.values()).count(player) for player in players}
    if not terms.values:
        return _count_tricks(counts, terms)
    takers = {card: player for card, player in holders.items() if card in terms.values}
    guessed: set[Card] = set()
    weights = np.exp(-np.array(costs_of([names, *rivals], sorted(terms.cards))))
    chance = 1.0
    for rival, share in zip(rivals, weights[1:] / weights.sum(), strict=True):
        if disputed := _disputed(takers, {card: owner[seen] for seen, card in rival.items()}, terms):
            guessed |= disputed
            chance -= float(share)
    missing = sorted(set(terms.values) - set(takers))
    if len(missing) > len(terms.values) / 2:
        raise InputError(f"the piles do not add up: {listed(c.symbol for c in missing)} are in none of them")
    whole = sum(counts.values()) > (len(terms.values) + len(terms.cards)) / 2
    short = [player for player in players if whole and counts[player] % seats and not terms.kitty]
    for card in missing:
        glimpses = [max((seen.chances[DECK.index(card)] for seen in each), default=0) for each in shown]
        if len(missing) <= terms.undealt and max(glimpses) < UNSEEN and not (short or unread):
            continue  # it was never dealt
        if len(short) == 1 and not terms.undealt:  # tricks come whole, so the short pile hides it
            takers[card] = short[0]
            continue
        if max(glimpses) > FAINTEST:
            takers[card] = players[int(np.argmax(glimpses))]
        else:
            takers[card] = max(short or players, key=counts.__getitem__)
        if max(glimpses) <= BELIEVED:
            guessed.add(card)
            chance *= (max(glimpses) + FAINTEST) / (sum(glimpses) + seats * FAINTEST)
    sweeper = next((player for player in players if counts[player] >= terms.each * seats), None)
    return Piles(takers, frozenset(guessed), sweeper, chance=float(chance))
