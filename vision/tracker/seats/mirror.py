"""Shows the search any table as the kind that it knows: play goes clockwise, and at most one player sits out.

A table that plays anticlockwise is seen in a mirror, and a second player who sits out is left out of the seats.
"""

from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.tricks.terms import Terms
from vision.tracker.doubts import SeatsUnclear
from vision.tracker.records import Gap, Gather, Landing, Record
from vision.tracker.result import Key, Layout, Result


class Mirror:
    """Turns what the tracker is given into what the search takes, and the search's result back."""

    def __init__(self, terms: Terms) -> None:
        self._table = terms
        players = tuple(player for player in terms.turn_order if player != terms.also_out)
        self._seats = [terms.players.index(player) for player in players]  # at the table, of each of the search's
        self._unchanged = players == terms.players and terms.clockwise
        self.terms = terms if self._unchanged else replace(terms, players=players, clockwise=True, also_out=None)

    def _place(self, at: complex) -> complex:
        """The mirror swaps left and right, so the first player is still at the bottom of the picture."""
        return at if self._table.clockwise else -at.conjugate()

    def _record(self, record: Record) -> Record:
        if isinstance(record, Gap):
            return record
        record = replace(record, at=self._place(record.at), approach=tuple(map(self._place, record.approach)))
        if isinstance(record, Landing):
            return replace(record, mark=self._place(record.mark))
        return replace(record, way=self._place(record.way)) if isinstance(record, Gather) else record

    def records(self, records: Sequence[Record]) -> Sequence[Record]:
        return records if self._table.clockwise else [self._record(record) for record in records]

    def _rearranged(self, layout: Layout, seats: Sequence[int]) -> Layout:
        if not layout.sides:
            return layout
        approaches = tuple(self._place(layout.approaches[seat]) for seat in seats)
        sides = tuple(self._place(layout.sides[seat]) for seat in seats)
        return replace(layout, middle=self._place(layout.middle), approaches=approaches, sides=sides)

    def layout(self, layout: Layout) -> Layout:
        if self._unchanged:
            return layout
        if len(layout.sides) != len(self._table.players):
            return replace(layout, approaches=(), sides=())
        return self._rearranged(layout, self._seats)

    def _key(self, key: Key) -> Key:
        if isinstance(key, int):
            return key
        trick, seat = key
        return trick, self._seats[seat]

    def result(self, result: Result, handed: Layout, leader_said: bool) -> Result:
        """The result with the table's own seats. `handed` is the layout that the deal before left."""
        if self._unchanged:
            return result
        result = replace(result, plays=tuple((self._key(key), play) for key, play in result.plays))
        if not self._table.also_out:
            seats = [self._seats.index(seat) for seat in range(len(self._seats))]
            return replace(result, layout=self._rearranged(result.layout, seats))
        # Two players' cards teach too little of four seats, and do not show which two they are.
        result = replace(result, layout=replace(handed, maybe_turned=result.layout.maybe_turned))
        seats_known = handed.named and not result.layout.maybe_turned
        if seats_known or leader_said or self._table.first or not result.plays:
            return result
        doubted = tuple((key, replace(play, doubted=True)) for key, play in result.plays)
        unclear = SeatsUnclear(result.plays[0][1].player or self._table.players[0])
        result = replace(result, plays=doubted)
        return result if result.doubts else result.with_doubt(unclear)
