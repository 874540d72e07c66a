"""Spades."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import ClassVar

from scorekeeper import game_columns
from scorekeeper.cards import BIG_JOKER, DECK, JOKERS, LITTLE_JOKER, Card, Suit
from scorekeeper.options import choice, number, option, switch
from scorekeeper.players import counted, listed
from scorekeeper.tricks.calls import CallLine
from scorekeeper.tricks.common_calls import Bids
from scorekeeper.tricks.deal import Deal
from scorekeeper.tricks.game import TrickGame
from scorekeeper.tricks.records import DealDetails
from scorekeeper.tricks.terms import Bar, Terms
from scorekeeper.tricks.trumps import trump_terms
from scorekeeper.tricks.turning_points import TurningPoint, needing, needing_exactly
from scorekeeper.tricks.variant import DealStart, Outcome, Played, TrickRules, Variant, target, tricks_of

TRICK = 10  # points for each trick of a contract
BAGS = 10  # a total's last digit counts the bags up to this
BAG_PENALTY = 100  # for ten of them
BOARD = 4  # the least contract, where there is one
TEN, TEN_FOR = 10, 200  # the contract that some tables pay more for, and what they pay
FORFEIT = 3  # tricks, under one of the rules for a revoke
NIL, BLIND_NIL = 0, -1  # as bids
_NILS = {NIL: 100, BLIND_NIL: 200}  # what each wins or loses
_SPADES = frozenset(card for card in DECK if card.suit == Suit.SPADES)
_TWO_OF_SPADES = Card(Suit.SPADES, 2)
_TOP_RANKS = {_TWO_OF_SPADES: 15, LITTLE_JOKER: 16, BIG_JOKER: 17}  # where the two ranks above the ace


@dataclass(frozen=True)
class BagRule:
    points: int  # for each bag
    every: int = 0  # so many bags cost the penalty; 0 where there is none
    penalty: int = 0


_BAG_RULES = {
    "ten-cost-100": BagRule(1, every=BAGS, penalty=BAG_PENALTY),
    "five-cost-50": BagRule(1, every=5, penalty=50),
    "no-penalty": BagRule(1),
    "score-nothing": BagRule(0),
    "each-costs-10": BagRule(-10),
}


@dataclass(frozen=True, kw_only=True)
class SpadesRules(TrickRules):
    PRESETS: ClassVar[Mapping[str, Mapping[str, str]]] = {
        "standard": {},
        "cutthroat": {"sides": "solo"},
        "short": {"target": "250", "floor": "200"},
    }
    TITLES: ClassVar[Mapping[str, str]] = {
        "standard": "Standard rules",
        "cutthroat": "Cutthroat: each for themselves",
        "short": "Short game, to 250",
    }

    target: int | None = target(500)
    floor: int | None = option(
        None,
        number(
            "Game also ends this far below zero",
            10**9,
            template="The game also ends when a total falls to −{}",
            without="The game goes on however low a total falls",
        ),
    )
    sides: str = option(
        "partners",
        choice(
            "Partners",
            {
                "partners": "Four play as two pairs of partners",
                "solo": "Everyone plays for themselves",
            },
        ),
    )
    short: str = option(
        "loses-bid",
        choice(
            "A side that falls short",
            {
                "loses-bid": "A side that falls short loses 10 for each trick bid",
                "scores-nothing": "A side that falls short scores nothing",
            },
        ),
    )
    nil_tricks: str = option(
        "bags",
        choice(
            "Tricks of a failed nil",
            {
                "bags": "The tricks of a failed nil are bags, and do not help the partner",
                "contract": "The tricks of a failed nil count towards the side's contract",
            },
        ),
    )
    lead_spades: str = option(
        "once-broken",
        choice(
            "Leading a spade",
            {
                "once-broken": "A spade may be led only once spades are broken",
                "any-time": "A spade may be led at any time",
            },
        ),
    )
    revoke: str = option(
        "contract-fails",
        choice(
            "After a revoke",
            {
                "contract-fails": "A side that revokes fails its contract",
                "three-tricks": "A revoke passes three tricks to the other side",
                "none": "A revoke costs nothing",
            },
        ),
    )
    bags: str = option(
        "ten-cost-100",
        choice(
            "Bags",
            {
                "ten-cost-100": "A bag scores 1, and every tenth costs 100",
                "five-cost-50": "A bag scores 1, and every fifth costs 50",
                "no-penalty": "A bag scores 1, and bags never cost anything",
                "score-nothing": "Bags score nothing and cost nothing",
                "each-costs-10": "Each bag costs 10",
            },
        ),
    )
    board: bool = option(
        False,
        switch("The board", yes="A side's contract is at least four tricks", no="A side may bid as low as it likes"),
    )
    ten_for_200: bool = option(
        False,
        switch(
            "Ten for 200",
            yes="A side that bids ten and makes it scores 200",
            no="A contract of ten scores 100, as usual",
        ),
    )
    top_trumps: str = option(
        "ace",
        choice(
            "Top trumps",
            {
                "ace": "A♠ is the top trump, and there are no jokers",
                "jokers": "The big joker is the top trump, then the little joker, then A♠",
                "jokers-and-two": "The big joker is the top trump, then the little joker, then 2♠, then A♠",
            },
        ),
    )


@dataclass(frozen=True, kw_only=True)
class SpadesTerms(Terms):
    high_two: bool = False  # 2♠ ranks between the jokers and the ace

    def rank_of(self, card: Card) -> int:
        return _TOP_RANKS.get(card, card.rank) if self.high_two else card.rank


@cache
def _pack(seats: int, jokers: bool) -> frozenset[Card]:
    """The jokers take the places of two twos, and three players take out a two so that the cards divide."""
    twos = [Card(suit, 2) for suit in (Suit.CLUBS, Suit.DIAMONDS, Suit.HEARTS)]
    cards = [*DECK, *JOKERS] if jokers else list(DECK)
    too_many = len(cards) - len(DECK) // seats * seats
    return frozenset(cards).difference(twos[:too_many])


class BidsWithNil(Bids):
    reserved = ("nil", "blind-nil")

    def names(self, terms: Terms) -> dict[int, str]:
        return super().names(terms) | {NIL: "nil", BLIND_NIL: "blind nil"}

    def read(self, deal: Deal, line: CallLine) -> DealDetails:
        in_single_words = re.sub(r"(?i)\bblind[\s-]*nil\b", "blind-nil", line.text)
        return super().read(deal, replace(line, text=in_single_words))


def _tricks_bid(side: Sequence[str], bids: Mapping[str, int]) -> int:
    return sum(bids[player] for player in side if bids[player] not in _NILS)


class SpadesVariant(Variant[SpadesRules]):
    kind = "spades"
    title = "Spades"
    Rules = SpadesRules
    seats = (3, 4)
    calls = (BidsWithNil(),)
    columns = game_columns.SPADES
    totals_hold_carry = True

    def terms(self, start: DealStart, details: DealDetails) -> Terms:
        seats = len(start.players)
        cards = _pack(seats, jokers=self.rules.top_trumps != "ace")
        sides = start.partners if seats == 4 and self.rules.sides == "partners" else ()
        bars: tuple[Bar, ...] = ()
        if self.rules.lead_spades == "once-broken":
            spades = _SPADES | cards.intersection(JOKERS)
            bars = (Bar(spades, cards - spades, spades, "spades"),)
        each = len(cards) // seats
        terms = trump_terms(SpadesTerms, start, details, (Suit.SPADES,), cards=cards, each=each, sides=sides, bars=bars)
        return replace(terms, high_two=True) if self.rules.top_trumps == "jokers-and-two" else terms

    def _contract(self, side: Sequence[str], bids: Mapping[str, int]) -> int:
        """The tricks that a side must take. One that bids only nil has no contract, even under the board."""
        tricks = _tricks_bid(side, bids)
        return max(tricks, BOARD) if tricks and self.rules.board else tricks

    def _idle(self, played: Played) -> dict[str, int]:
        """Each side's tricks that do not help its contract."""
        nils = [
            player for player, bid in played.details.bids.items() if bid in _NILS and self.rules.nil_tricks == "bags"
        ]
        return played.by_side({player: played.taken[player] for player in nils})

    def points_range(self, terms: Terms) -> tuple[int, int]:
        blind_nils = _NILS[BLIND_NIL] * len(terms.side_of(terms.players[0]))
        return -blind_nils - 2 * BAG_PENALTY, blind_nils + terms.each

    def score(self, played: Played) -> Outcome:
        points = {}
        carry = {}
        for player in played.terms.players:
            side = played.terms.side_of(player)
            for_contract, new_bags = self._contract_score(played, side)
            old_bags = max(played.start.carry.get(partner, 0) for partner in side)
            for_bags, carry[player] = self._bag_score(old_bags, new_bags)
            points[player] = for_contract + for_bags + self._nil_score(played, side)
        return Outcome(points, carry, remark=self._held_to_board(played))

    def _bag_score(self, old: int, new: int) -> tuple[int, int]:
        """What a side scores for its new bags, and the bags that the last digit of its total then shows."""
        rule = _BAG_RULES[self.rules.bags]
        points = rule.points * new
        last_digit = (old + points) % BAGS
        if rule.every:
            points -= rule.penalty * ((old % rule.every + new) // rule.every)
        return points, last_digit

    def _held_to_board(self, played: Played) -> str:
        """The sheet's remark, where a side's bids came to less than the least contract."""
        bids, terms = played.details.bids, played.terms
        sides = dict.fromkeys(map(terms.side_of, terms.players))
        low = [side for side in sides if self._contract(side, bids) != _tricks_bid(side, bids)]
        return "; ".join(f"{listed(side)} had to make the board, {BOARD} tricks" for side in low)

    def _fails_by_revoke(self, played: Played, player: str) -> bool:
        return self.rules.revoke == "contract-fails" and player in played.offenders

    def _contract_score(self, played: Played, side: Sequence[str]) -> tuple[int, int]:
        """What a side scores for its contract, and how many bags it takes."""
        forfeit = FORFEIT if self.rules.revoke == "three-tricks" else 0
        tricks = played.forfeited(forfeit)[side[0]]
        idle = min(self._idle(played)[side[0]], tricks)
        contract = self._contract(side, played.details.bids)
        revoked = any(self._fails_by_revoke(played, player) for player in side)
        if tricks - idle >= contract and not revoked:
            made = TEN_FOR if self.rules.ten_for_200 and contract == TEN else TRICK * contract
            return made, tricks - contract
        if self.rules.short == "loses-bid":
            return -TRICK * contract, idle
        return 0, idle

    def _nil_score(self, played: Played, side: Sequence[str]) -> int:
        score = 0
        for player in side:
            stake = _NILS.get(played.details.bids[player], 0)
            if played.taken[player] or self._fails_by_revoke(played, player):
                score -= stake
            else:
                score += stake
        return score

    def counts(self, deal: Deal) -> dict[str, list[str]]:
        played = deal.scoring.played
        nils = [player for player in deal.players if deal.bids[player] in _NILS]
        bidders = [player for player in deal.players if player not in nils]
        return {
            "Bids": bidders,
            "Bids made": [p for p in bidders if self._contract_score(played, deal.terms.side_of(p))[0] > 0],
            "Nils": nils,
            "Nils made": [player for player in nils if self._nil_score(played, [player]) > 0],
        }

    def carry_of_total(self, total: int) -> int:
        """The bags are the last digit: 248 holds 8, and -42 is -50 and 8."""
        return total % BAGS

    def carry_of_points(self, carry: Mapping[str, int], points: Mapping[str, int]) -> dict[str, int]:
        return {player: (carry.get(player, 0) + figure) % BAGS for player, figure in points.items()}

    def is_over(self, totals: Sequence[int], deals: int, clock: float) -> bool:
        return super().is_over(totals, deals, clock) or min(totals) <= -(self.rules.floor or float("inf"))

    def shares_win(self) -> bool:
        return self.rules.deals is not None

    def turning_points(self, played: Played) -> Iterator[TurningPoint]:
        bids = played.details.bids
        for side in dict.fromkeys(map(played.terms.side_of, played.terms.players)):
            if set(side) <= bids.keys():
                helping = [p for p in side if bids[p] not in _NILS or self.rules.nil_tricks == "contract"]
                yield from needing(played, helping, self._contract(side, bids))
        for player in played.terms.players:
            if bids.get(player) in _NILS:
                yield from needing_exactly(played, player, 0, "nil")

    def _bags_held(self, carry: int) -> int:
        """The bags that count towards the next penalty."""
        every = _BAG_RULES[self.rules.bags].every
        return carry % every if every else 0

    def carry_on_sheet(self, carry: int) -> str:
        return str(self._bags_held(carry)) if _BAG_RULES[self.rules.bags].every else ""

    def briefing(self, start: DealStart, terms: Terms) -> Iterator[str]:
        if terms.has_jokers:
            yield "Put in both jokers, and agree which is the big one."

    def progress(self, played: Played) -> dict[str, str]:
        bids = played.details.bids
        tricks = played.by_side(played.taken)
        idle = self._idle(played)
        words = {}
        for player in played.terms.players:
            side = played.terms.side_of(player)
            contract = self._contract(side, bids) if set(side) <= bids.keys() else None
            parts = [tricks_of(tricks[player] - idle[player], contract)]
            if bids.get(player) in _NILS:
                parts.append("nil failed" if played.taken[player] else "nil")
            if bags := self._bags_held(played.start.carry.get(player, 0)):
                parts.append(counted(bags, "bag"))
            words[player] = " · ".join(parts)
        return words


class Spades(TrickGame):
    variant = SpadesVariant
