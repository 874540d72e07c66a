"""Whether a deal bears out who sits where."""

import cmath
import math
from collections.abc import Iterator
from dataclasses import dataclass

from vision.tracker.doubts import Doubt, SeatsUnclear, WrongLeader
from vision.tracker.moves import Moves
from vision.tracker.outline import Outline, Trick
from vision.tracker.result import Layout
from vision.tracker.seating import first_seat, plainly_out

DISORDERLY = 2  # tricks with a card out of turn
ASTRAY = math.radians(35)  # from a seat's usual direction, beyond which an arm is hardly that player's


@dataclass
class SeatDoubts:
    moves: Moves
    best: Outline
    layout: Layout
    given: Layout  # as the deal before left it

    def mixed(self) -> bool:
        """No table plays out of turn in most of its tricks."""
        count = self.best.disorder()
        return count >= DISORDERLY and 2 * count > len(self.best.tricks)

    def astray(self, trick: Trick) -> int:
        """How many of a trick's cards were brought only by arms that are not their player's."""
        plays = ((self.moves.clues[step.place], self.layout.approaches[step.seat]) for step in trick.steps)
        return sum(
            all(abs(cmath.phase(way / own)) > ASTRAY for way, _ in clue.reading.arms)
            for clue, own in plays
            if own and clue.brought
        )

    def incomplete(self) -> bool:
        """Whether the seats were learnt from a deal that somebody sat out unannounced. It may be unclear where."""
        out = self.best.deal.out
        return out is not None and not (self.moves.terms.out or self.given.plays or plainly_out(self.layout, out))

    def slipped(self) -> bool:
        """Whether a deal ends with another player at the bottom of the picture than it began with."""
        if 1 in self.moves.said.leaders or self.best.deal.out is not None:
            return False
        seat, clear = first_seat(self.layout)
        if self.given.plays:
            before, was_clear = first_seat(self.given)
            return clear and was_clear and seat != before
        # Its own first tricks named the seats, and the rest must bear them out.
        # Whose lead it was names them too, unless the first trick came so fast that its cards may be anyone's.
        led = self.moves.terms.first and (seat == 0 or not any(map(self.best.rushed, self.best.tricks[:1])))
        return seat != 0 if clear else not led and 2 * len(self.best.tricks) > self.best.terms.each

    @property
    def _due(self) -> str | None:
        terms, out = self.moves.terms, self.best.deal.out
        return terms.first if out is None else terms.without(terms.players[out]).first

    def led_as_due(self) -> bool:
        """Whether the first card came from the player whose lead it was, which bears out who sits where."""
        first = next(iter(self.best.seen.values()), None)
        return bool(first and first.seat == first.leader and self.moves.terms.players[first.seat] == self._due)

    def of_leader(self) -> Iterator[Doubt]:
        if 1 in self.moves.said.leaders:
            return
        due, first = self._due, self.best.tricks[0]
        leader = self.moves.terms.players[first.turns[0]]
        if due and due != leader and first.number == 1:
            yield WrongLeader(leader, due)
        elif not (self.layout.named or self.led_as_due()) or self.slipped():
            yield SeatsUnclear(leader)
