"""Where a deal of Hearts turned: the queen, the first heart, and a moon that was stopped."""

from collections.abc import Iterator

from scorekeeper.cards import QUEEN_OF_SPADES, Suit
from scorekeeper.hearts.rules import Rules
from scorekeeper.tricks.turning_points import TurningPoint
from scorekeeper.tricks.variant import Played


def _queen(played: Played) -> Iterator[TurningPoint]:
    for trick in played.tricks:
        seen = any(turn.sure and turn.card == QUEEN_OF_SPADES for turn in trick.turns)
        if seen and trick.settled and QUEEN_OF_SPADES in played.terms.values:
            yield TurningPoint(trick.number, f"{trick.winner} took the queen in trick {trick.number}")


def _first_heart(played: Played) -> Iterator[TurningPoint]:
    for trick in played.tricks:
        for turn in trick.turns:
            if turn.card and turn.card.suit != Suit.HEARTS:
                continue
            if turn.sure:
                yield TurningPoint(
                    trick.number, f"{turn.player} played the first heart in trick {trick.number}", turn.card
                )
            return


def _stopped_moon(played: Played) -> Iterator[TurningPoint]:
    """A moon was in sight once one player had half of the penalty cards, and nobody else had any."""
    penalties = {card for card, value in played.terms.values.items() if value > 0}
    collector, collected = None, 0
    for trick in played.tricks:
        if not trick.settled or None in trick.cards:
            return
        count = len(penalties.intersection(trick.cards))
        if not count:
            continue
        if collector not in (None, trick.winner):
            if 2 * collected >= len(penalties):
                yield TurningPoint(trick.number, f"{trick.winner} stopped {collector}'s moon in trick {trick.number}")
            return
        collector, collected = trick.winner, collected + count


def turning_points(played: Played, rules: Rules) -> Iterator[TurningPoint]:
    yield from _queen(played)
    yield from _first_heart(played)
    if rules.moon != "off":
        yield from _stopped_moon(played)
