"""What a table says of a deal that no card shows: its game's calls, the size of the hand, and tricks as counted."""

from collections.abc import Mapping
from dataclasses import replace

from scorekeeper.cards import DECK, Suit
from scorekeeper.errors import InputError
from scorekeeper.players import find_player
from scorekeeper.tricks.calls import CallKind, CallLine, Chosen
from scorekeeper.tricks.common_calls import Bids, Trumps, bid_part
from scorekeeper.tricks.deal import Deal
from scorekeeper.tricks.deal_ledger import DealLedger
from scorekeeper.tricks.questions import settles
from scorekeeper.tricks.records import RESCORED, DealDetails, Mark
from scorekeeper.tricks.trumps import parse_trump


class Calling(DealLedger):
    """A call may come before, during or after the play, and a later one replaces it."""

    def _declared(self, name: str) -> CallKind:
        variant = self._after().variant
        call = variant.find_call(name)
        if call is None:
            raise InputError(f"{variant.title} has no {name} to call")
        return call

    def _record_call(self, deal: Deal, call: CallKind, details: DealDetails) -> None:
        if details != deal.details:
            self._record(Mark(deal.id, details))
        called = self._deal(deal.id)
        call.check(called)
        if called.typed or called.void:  # a call may give the result
            self._end_by_hand(deal)

    def call(self, name: str, parts: Chosen, deal: int | None = None) -> None:
        """Make one of the calls that the game declares, given what was chosen for each of its parts."""
        call = self._declared(name)
        with self.step(call.undo_label(parts)):
            chosen = self._chosen(deal)
            self._record_call(chosen, call, call.make(chosen, parts))

    def read_call(self, name: str, line: CallLine, deal: int) -> None:
        """For a file: make one of the game's calls from its line."""
        call = self._declared(name)
        with self.step(name):
            chosen = self._deal(deal)
            self._record_call(chosen, call, call.read(chosen, line))

    def bid(self, player: str, bid: int | str, deal: int | None = None) -> None:
        """Bid a number of tricks, or a bid by the name that the game gives it."""
        call = self._declared(Bids.name)
        assert isinstance(call, Bids)
        with self.step(f"{player}'s bid"):
            chosen = self._chosen(deal)
            text = bid if isinstance(bid, str) else call.names(chosen.terms).get(bid, str(bid))
            self.call(call.name, {bid_part(find_player(player, chosen.players)): text}, chosen.id)

    def set_trump(self, trump: Suit | str | None, deal: int | None = None) -> None:
        """Name trumps. None, or "none", is no trumps. Naming those that the rules fix changes nothing."""
        with self.step("trumps"):
            chosen = self._chosen(deal)
            suit = parse_trump(trump)
            if chosen.variant.find_call(Trumps.name) or suit != chosen.terms.trump:
                self.call(Trumps.name, {Trumps.name: suit or "none"}, chosen.id)

    def pass_out(self, deal: int | None = None) -> None:
        """Throw in a deal in which nobody called: no points, and the next player deals."""
        with self.step("passed deal"):
            chosen = self._chosen(deal)
            if not chosen.variant.may_pass_out():
                raise InputError("under these rules a deal is not passed out")
            self._mark(chosen, void=True, passed=True)
            self._end_by_hand(chosen)

    def set_cards(self, each: int, deal: int | None = None) -> None:
        """How many cards a hand holds, in a game where that changes from deal to deal."""
        with self.step("size of the hand"):
            chosen = self._chosen(deal)
            most = len(DECK) // len(chosen.players)
            if not isinstance(each, int) or not 1 <= each <= most:
                raise InputError(f"{len(chosen.players)} players hold from 1 to {most} cards each, not {each}")
            if chosen.variant.terms(chosen.start, replace(chosen.details, cards=each)).each != each:
                raise InputError(f"a hand of {chosen.variant.title} has {chosen.terms.each} cards")
            if each < max([len(chosen.tricks), *chosen.bids.values()]):
                raise InputError(f"more than {each} tricks have been bid or played")
            self._mark(chosen, cards=each)

    def enter_tricks(self, taken: Mapping[str, int], deal: int | None = None) -> None:
        """Score a deal from the tricks that each player took; a player left out took none."""
        with self.step("tricks taken"):
            chosen = self._chosen(deal)
            terms = chosen.terms
            if terms.values:
                raise InputError(f"in {chosen.variant.title} the cards score, not the tricks: give points")
            given = {find_player(name, chosen.players): count for name, count in taken.items()}
            if not all(isinstance(count, int) and 0 <= count <= terms.each for count in given.values()):
                raise InputError(f"a player takes from 0 to {terms.each} tricks")
            for out in terms.sitting_out:
                if given.get(out):
                    raise InputError(f"{out} sits this deal out, and takes no trick")
            counts = tuple(given.get(player, 0) for player in chosen.players)
            self._mark(chosen, taken=counts, **RESCORED)
            if sum(counts) > terms.each or (sum(counts) < terms.each and not settles(self._deal(chosen.id))):
                raise InputError(f"the tricks add up to {sum(counts)}, but the deal has {terms.each}")
            self._end_by_hand(chosen)
