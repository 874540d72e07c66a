"""Recording plays, and putting them right. A correction of a camera's play also pins its landing."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from scorekeeper.cards import Card, as_card
from scorekeeper.errors import InputError
from scorekeeper.players import find_player
from scorekeeper.tricks import pins
from scorekeeper.tricks.deal import Deal
from scorekeeper.tricks.deal_ledger import DealLedger
from scorekeeper.tricks.findings import upheld_revokes
from scorekeeper.tricks.records import Pin, Play


def _spare_rulings(deal: Deal, edited: int, displaced: Collection[int]) -> None:
    """Refuse an edit of one play that would change another, on which an upheld revoke rests."""
    for ruling in upheld_revokes(deal.tricks, deal.details):
        if any(id == edited for id, _, _ in ruling.basis):
            continue
        for id, card, player in ruling.basis:
            if card and id in displaced:
                raise InputError(
                    f"the table upheld a revoke that rests on {player} having played {card.symbol}: "
                    "correct that card first, or dismiss the revoke"
                )


class Corrections(DealLedger):
    def play(self, card: Card | str | None, player: str | None = None, *, time: float = 0.0) -> int:
        """Record the next card, or None for one that was not seen. Returns the play's id."""
        played = None if card is None else as_card(card)
        with self.step(f"play {played.symbol if played else 'a card'}"):
            deal = self._chosen(None)
            plays, at = list(deal.plays), len(deal.plays)
            player = player and find_player(player, deal.players)
            if deal.tricks and not (trick := deal.tricks[-1]).winner:
                if any(turn.player == player for turn in trick.order):
                    raise InputError(f"{player} has already played to this trick")
                for back in trick.withdrawn:  # the new card takes the old one's place in the order
                    if trick.order and back.player == (player or deal.turn):
                        at, player = plays.index(back) + 1, back.player
            plays.insert(at, Play(played, player, time=time))
            return self._rewrite(deal, plays)[at]

    def set_plays(self, plays: Sequence[Play], deal: int | None = None) -> list[int]:
        """Replace all the plays of a deal. Those whose id it does not hold are new. Returns the ids."""
        with self.step("plays"):
            return self._rewrite(self._chosen(deal), plays)

    def correct(self, play: int, card: Card | str | None) -> None:
        """Say what a card really was. Another play recorded as that card becomes unknown.

        That is refused where an upheld revoke rests on the other play.
        """
        deal, at = self._holding(play)
        right = None if card is None else as_card(card)
        plays = list(deal.plays)
        for other, each in enumerate(plays):
            if right and each.card == right and not (each.withdrawn or plays[at].withdrawn):
                _spare_rulings(deal, play, [each.id])
                plays[other] = replace(each, card=None, confirmed=False)
        plays[at] = replace(plays[at], card=right, doubted=False, asked=False, confirmed=True)
        with self.step("correction"):
            self._rewrite(deal, plays)
            self._pin(deal, pins.naming(deal, deal.plays[at], right))

    def move(self, play: int, player: str) -> None:
        """Say who really played a card. Whoever had that seat in the trick gets the other one."""
        deal, at = self._holding(play)
        player, plays = find_player(player, deal.players), list(deal.plays)
        seats = {play: player}
        said = []
        for trick in deal.tricks:
            turns = {turn.id: turn.player for turn in trick.order}
            follows = all(turn.play and not turn.play.player for turn in trick.order[1:])
            # A lead that the rest merely follow takes them round the table with it.
            if play in turns and not (follows and trick.order[0].id == play):
                _spare_rulings(deal, play, [id for id, name in turns.items() if name == player])
                for id, name in turns.items():
                    if id != play:
                        seats[id] = turns[play] if name == player else name
        for each in plays:
            # The tracker gives the other card its new seat, unless a person has spoken of that card too.
            if each.id != play and each.id in seats and each.player == player and pins.is_pinned(deal, each):
                said += pins.seating(deal, each, seats[each.id])
        said += pins.seating(deal, plays[at], player)
        plays = [replace(each, player=seats.get(each.id, each.player)) for each in plays]
        plays[at] = replace(plays[at], confirmed=True)
        with self.step("change of seat"):
            self._rewrite(deal, plays)
            self._pin(deal, said)

    def insert(self, card: Card | str | None, before: int, player: str | None = None) -> int:
        """Add a play that was missed, ahead of another. Returns its id."""
        deal, at = self._holding(before)
        new = Play(None if card is None else as_card(card), player, time=deal.plays[at].time)
        with self.step("inserted play"):
            return self._rewrite(deal, [*deal.plays[:at], new, *deal.plays[at:]])[at]

    def fill(self, deal: int, trick: int, player: str, card: Card | str) -> int:
        """Supply a card that is missing from a trick that was gathered without it. Returns its id."""
        chosen = self._deal(deal)
        player, plays = find_player(player, chosen.players), list(chosen.plays)
        turns = chosen.tricks[trick - 1].turns if 0 < trick <= len(chosen.tricks) else ()
        place = next((n for n, turn in enumerate(turns) if turn.player == player and not turn.play), None)
        if place is None:
            raise InputError(f"no card of {player}'s is missing from trick {trick}")
        seats = {turn.id: turn.player for turn in turns}
        held = [at for at, play in enumerate(plays) if play.id in seats]
        if not held:
            raise InputError(f"trick {trick} has no card yet; play its lead")
        at = next((at for at in held if plays[at].id in {turn.id for turn in turns[place:]}), held[-1] + 1)
        gathered = at > held[-1] and plays[held[-1]].gathered
        for n in held:
            plays[n] = replace(plays[n], player=seats[plays[n].id], gathered=plays[n].gathered and not gathered)
        plays.insert(at, Play(as_card(card), player, time=plays[held[0]].time, confirmed=True, gathered=gathered))
        with self.step("inserted play"):
            return self._rewrite(chosen, plays)[at]

    def remove(self, play: int) -> None:
        """Strike out a play that never happened. Later cards move up, but not past a gather."""
        deal, at = self._holding(play)
        plays = list(deal.plays)
        if plays.pop(at).gathered:
            earlier = [n for n, each in enumerate(plays[:at]) if not each.withdrawn]
            if earlier:
                plays[earlier[-1]] = replace(plays[earlier[-1]], gathered=True)
        with self.step("removed play"):
            self._rewrite(deal, plays)
            self._pin(deal, [Pin("no play", deal.plays[at].landing)])

    def take_back(self, play: int) -> None:
        """The card went back to its player's hand before the trick was complete."""
        deal, at = self._holding(play)
        seats = {turn.id: turn.player for turn in deal.tricks[-1].order}
        gathered = any(each.gathered for each in deal.plays if each.id in seats)
        if play not in seats or gathered or deal.details.raised is not None:
            raise InputError("that trick is complete, so the card cannot be taken back")
        plays = [replace(each, player=seats.get(each.id, each.player)) for each in deal.plays]
        plays[at] = replace(plays[at], withdrawn=True)
        with self.step("take-back"):
            self._rewrite(deal, plays)
            self._pin(deal, [Pin("taken back", plays[at].landing)])

    def gather(self) -> None:
        """The trick was picked up. Any card missing from it is unknown."""
        deal = self._after().deal
        if not (deal and deal.tricks and deal.tricks[-1].order):
            raise InputError("there is no trick to gather")
        last = next(play for play in deal.plays if play.id == deal.tricks[-1].order[-1].id)
        with self.step("gather"):
            self._rewrite(deal, [replace(p, gathered=True) if p is last else p for p in deal.plays])
            if not last.gathered:
                self._pin(deal, [Pin("gathered", last.landing)])
