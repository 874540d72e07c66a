"""Counts the points in each player's won cards, and checks that they add up."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from scorekeeper import Card, Hearts, InputError, Rules
from scorekeeper.cards import DECK
from scorekeeper.hearts.rules import pack_for
from scorekeeper.hearts.scoring import Haul, score
from scorekeeper.players import listed
from vision.review.assignment import namings
from vision.sighting import READ, Sighting


@dataclass(frozen=True)
class Piles:
    """Who holds each scoring card, and which of those are guesses."""

    takers: dict[Card, str]
    guessed: frozenset[Card]
    sweeper: str | None = None

    def enter(self, game: Hearts, deal: int | None = None) -> None:
        table = game if deal is None else game._deal(deal)
        rules, pack = table.rules, pack_for(table.rules, len(table.players))
        piles = {name: [card for card, taker in self.takers.items() if taker == name] for name in table.players}
        points = {name: sum(pack.values[card] for card in pile) for name, pile in piles.items()}
        if self.sweeper and rules.sun and not pack.undealt:
            points = score(Haul(piles, sweeper=self.sweeper), rules, pack)
        game.enter_points(points, deal, bonus_taker=self.takers.get(rules.bonus) if rules.bonus else None)


def count_piles(shown: Sequence[Sequence[Sighting]], players: Sequence[str], rules: Rules) -> Piles:
    """`shown` is what was seen of each player's cards: all that they won, or only those that score."""
    pack, seats = pack_for(rules, len(players)), len(players)
    owner: dict[Sighting, str] = {}
    for player, sightings in zip(players, shown, strict=True):
        best = {seen.card: seen for seen in reversed(sightings) if seen.chances.sum() >= READ}
        owner |= dict.fromkeys(best.values(), player)
    clear = sorted(owner, key=lambda seen: -seen.confidence)[: len(pack.cards)]
    if not clear:
        raise InputError("no cards can be read in these pictures")
    names, *rivals = namings(clear, sorted(pack.cards))
    holders = {card: owner[seen] for seen, card in names.items()}
    takers = {card: player for card, player in holders.items() if card in pack.values}
    guessed = set()
    for rival in rivals:
        moved = takers.items() ^ {(card, owner[seen]) for seen, card in rival.items() if card in pack.values}
        worth = [
            sum(pack.values[c] * (1 if takers.get(c) == p else -1) for c, p in moved if p == who) for who in players
        ]
        guessed |= {card for card, _ in moved if card in takers and any(worth)}
    missing = sorted(set(pack.values) - set(takers))
    if len(missing) > len(pack.values) / 2:
        raise InputError(f"the piles do not add up: {listed(c.symbol for c in missing)} are in none of them")
    counts = {player: list(holders.values()).count(player) for player in players}
    whole = sum(counts.values()) > (len(pack.values) + len(pack.cards)) / 2
    short = [player for player in players if whole and counts[player] % seats and not pack.kitty]
    for card in missing:
        glimpses = [max((seen.chances[DECK.index(card)] for seen in each), default=0) for each in shown]
        if len(missing) <= pack.undealt and max(glimpses) < 0.1 and not short:
            continue  # it was never dealt
        if len(short) == 1 and not pack.undealt:  # tricks come whole, so the short pile hides it
            takers[card] = short[0]
        else:
            likely = (
                players[int(np.argmax(glimpses))]
                if max(glimpses) > 0.02
                else max(short or players, key=counts.__getitem__)
            )
            takers[card] = likely
            guessed |= set() if max(glimpses) > 0.25 else {card}
    sweeper = next((player for player in players if counts[player] >= pack.each * seats), None)
    return Piles(takers, frozenset(guessed), sweeper)
