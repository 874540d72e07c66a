"""What a table says of a deal that no card shows: bids, trumps, the maker, and tricks as counted."""

import re
from collections.abc import Mapping
from dataclasses import replace

from scorekeeper.cards import DECK, Suit
from scorekeeper.errors import InputError, quoted
from scorekeeper.players import find_player
from scorekeeper.tricks.book import Book
from scorekeeper.tricks.deal import Deal
from scorekeeper.tricks.questions import settles
from scorekeeper.tricks.records import RESCORED
from scorekeeper.tricks.trumps import parse_trump


class Calls(Book):
    """A call may come before, during or after the play, and a later one replaces it."""

    def _calling(self, deal: int | None, call: str) -> Deal:
        chosen = self._chosen(deal)
        if call not in chosen.working.variant.calls:
            raise InputError(f"{chosen.working.variant.title} has no {call} to call")
        return chosen

    def bid(self, player: str, bid: int | str, deal: int | None = None) -> None:
        """A number of tricks, or a bid's name such as "nil"."""
        with self.step(f"{player}'s bid"):
            chosen = self._calling(deal, "bids")
            player, named = find_player(player, chosen.players), chosen.working.variant.bids(chosen.terms)
            word = " ".join(re.split(r"\s+|(?<=\w)-", bid.strip().lower())) if isinstance(bid, str) else bid
            value = next((n for n, name in named.items() if word in (n, str(n) if n >= 0 else name, name)), None)
            if value is None:
                raise InputError(f"{player} cannot bid {quoted(str(bid))} with a hand of {chosen.terms.each} cards")
            bids = chosen.bids | {player: value}
            self._mark(chosen, bids=tuple((each, bids[each]) for each in chosen.players if each in bids))

    def set_trump(self, trump: Suit | str | None, deal: int | None = None) -> None:
        """None, or "none", is no trumps."""
        with self.step("trumps"):
            chosen, suit = self._chosen(deal), parse_trump(trump)
            variant = chosen.working.variant
            if "trump" not in variant.calls and suit == chosen.terms.trump:
                return
            if suit is None and "maker" in variant.calls:
                raise InputError(f"{variant.title} always has trumps")
            self._mark(self._calling(chosen.id, "trump"), trump=suit, no_trump=suit is None)

    def set_maker(self, player: str, deal: int | None = None, *, alone: bool = False) -> None:
        with self.step("maker"):
            chosen = self._calling(deal, "maker")
            self._mark(chosen, maker=find_player(player, chosen.players), alone=bool(alone), absent=None)
            called = self._deal(chosen.id)
            out = called.terms.out
            if out and called.taken[out]:
                raise InputError(
                    f"{called.marks.maker} cannot have gone alone: {out} would sit out, and is given tricks; "
                    "change the tricks first"
                )

    def pass_out(self, deal: int | None = None) -> None:
        """Nobody named trumps: no points, and the next player deals."""
        with self.step("passed deal"):
            chosen = self._chosen(deal)
            if not chosen.working.variant.may_pass_out():
                raise InputError("under these rules a deal is not passed out")
            self._mark(chosen, void=True, passed=True)

    def set_cards(self, each: int, deal: int | None = None) -> None:
        """How many cards a hand holds, in a game where that changes from deal to deal."""
        with self.step("size of the hand"):
            chosen = self._chosen(deal)
            working, most = chosen.working, len(DECK) // len(chosen.players)
            if not isinstance(each, int) or not 1 <= each <= most:
                raise InputError(f"{len(chosen.players)} players hold from 1 to {most} cards each, not {each}")
            if working.variant.terms(working.played.setting, replace(chosen.marks, cards=each)).each != each:
                raise InputError(f"a hand of {working.variant.title} has {chosen.terms.each} cards")
            if each < max([len(chosen.tricks), *chosen.bids.values()]):
                raise InputError(f"more than {each} tricks have been bid or played")
            self._mark(chosen, cards=each)

    def enter_tricks(self, taken: Mapping[str, int], deal: int | None = None) -> None:
        """Score a deal from the tricks that each player took; a player left out took none."""
        with self.step("tricks taken"):
            chosen = self._chosen(deal)
            terms = chosen.terms
            if terms.values:
                raise InputError(f"in {chosen.working.variant.title} the cards score, not the tricks: give points")
            given = {find_player(name, chosen.players): count for name, count in taken.items()}
            if not all(isinstance(count, int) and 0 <= count <= terms.each for count in given.values()):
                raise InputError(f"a player takes from 0 to {terms.each} tricks")
            if terms.out and given.get(terms.out):
                raise InputError(f"{terms.out} sits this deal out, and takes no trick")
            counts = tuple(given.get(player, 0) for player in chosen.players)
            self._mark(chosen, taken=counts, **RESCORED)
            if sum(counts) > terms.each or (sum(counts) < terms.each and not settles(self._deal(chosen.id))):
                raise InputError(f"the tricks add up to {sum(counts)}, but the deal has {terms.each}")
