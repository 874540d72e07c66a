"""Spades."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from scorekeeper.cards import DECK, Card, Suit
from scorekeeper.options import choice, number, option
from scorekeeper.tricks.game import TrickGame
from scorekeeper.tricks.records import BLIND_NIL, Marks
from scorekeeper.tricks.terms import Bar, Terms
from scorekeeper.tricks.trumps import trump_terms
from scorekeeper.tricks.variant import Outcome, Played, Setting, TrickRules, Variant, target, tricks_of

TRICK, BAGS, BAG_PENALTY, FORFEIT = 10, 10, 100, 3
_NILS = {0: 100, BLIND_NIL: 200}
_SPADES = frozenset(card for card in DECK if card.suit == Suit.SPADES)


@dataclass(frozen=True, kw_only=True)
class SpadesRules(TrickRules):
    PRESETS: ClassVar[Mapping[str, Mapping[str, str]]] = {
        "standard": {},
        "cutthroat": {"sides": "solo"},
        "short": {"target": "250", "floor": "200"},
    }

    target: int | None = target(500)
    floor: int | None = option(None, number("Game also ends this far below zero", 10**9))
    sides: str = option("partners", choice("Four players play as", "partners", "solo"))
    short: str = option("loses-bid", choice("A side that falls short", "loses-bid", "scores-nothing"))
    nil_tricks: str = option("bags", choice("Tricks of a failed nil go to the", "bags", "contract"))
    lead_spades: str = option("once-broken", choice("Leading a spade", "once-broken", "any-time"))
    revoke: str = option("contract-fails", choice("After a revoke", "contract-fails", "three-tricks", "none"))


class SpadesVariant(Variant[SpadesRules]):
    kind, title, Rules, seats, calls = "spades", "Spades", SpadesRules, (3, 4), ("bids",)
    totals_hold_carry = True

    def terms(self, setting: Setting, marks: Marks) -> Terms:
        seats = len(setting.players)
        cards = frozenset(DECK) - ({Card(Suit.CLUBS, 2)} if seats == 3 else set())
        sides = setting.partners if seats == 4 and self.rules.sides == "partners" else ()
        bars = (Bar(_SPADES, cards - _SPADES, _SPADES, "spades"),) * (self.rules.lead_spades == "once-broken")
        each = len(cards) // seats
        return trump_terms(Terms, setting, marks, (Suit.SPADES,), cards=cards, each=each, sides=sides, bars=bars)

    def bids(self, terms: Terms) -> dict[int, str]:
        return super().bids(terms) | {0: "nil", BLIND_NIL: "blind nil"}

    def _idle(self, played: Played) -> dict[str, int]:
        """Each side's tricks that do not help its contract."""
        nils = [player for player, bid in played.marks.bids if bid in _NILS and self.rules.nil_tricks == "bags"]
        return played.by_side({player: played.taken[player] for player in nils})

    def points_range(self, terms: Terms) -> tuple[int, int]:
        blind_nils = _NILS[BLIND_NIL] * len(terms.side_of(terms.players[0]))
        return -blind_nils - 2 * BAG_PENALTY, blind_nils + terms.each

    def score(self, played: Played) -> Outcome:
        rules, bids, points, carry = self.rules, dict(played.marks.bids), {}, {}
        held, idle = played.forfeited(FORFEIT * (rules.revoke == "three-tricks")), self._idle(played)
        failed = played.offenders if rules.revoke == "contract-fails" else ()
        for player in played.terms.players:
            side = played.terms.side_of(player)
            contract, spare = sum(max(bids[each], 0) for each in side), min(idle[player], held[player])
            made = held[player] - spare >= contract and not any(each in failed for each in side)
            bags = held[player] - contract if made else spare
            score = TRICK * contract * (1 if made else -(rules.short == "loses-bid")) + bags
            for each in (each for each in side if bids[each] in _NILS):
                score += _NILS[bids[each]] * (-1 if played.taken[each] or each in failed else 1)
            penalties, carry[player] = divmod(max(played.setting.carry.get(p, 0) for p in side) + bags, BAGS)
            points[player] = score - BAG_PENALTY * penalties
        return Outcome(points, carry)

    def carry_of_total(self, total: int) -> int:
        """The bags are the last digit: 248 holds 8, and -42 is -50 and 8."""
        return total % BAGS

    def carry_of_points(self, carry: Mapping[str, int], points: Mapping[str, int]) -> dict[str, int]:
        return {player: (carry.get(player, 0) + figure) % BAGS for player, figure in points.items()}

    def is_over(self, totals: Sequence[int], deals: int, clock: float) -> bool:
        return super().is_over(totals, deals, clock) or min(totals) <= -(self.rules.floor or float("inf"))

    def shares_win(self) -> bool:
        return self.rules.deals is not None

    def progress(self, played: Played) -> dict[str, str]:
        bids, held, idle, said = dict(played.marks.bids), played.by_side(played.taken), self._idle(played), {}
        for player in played.terms.players:
            side, bags = played.terms.side_of(player), played.setting.carry.get(player, 0)
            contract = sum(max(bids[each], 0) for each in side) if set(side) <= bids.keys() else None
            parts = {
                tricks_of(held[player] - idle[player], contract): True,
                "nil failed" if played.taken[player] else "nil": bids.get(player) in _NILS,
                f"{bags} bag{'s' * (bags > 1)}": bags,
            }
            said[player] = " · ".join(text for text, applies in parts.items() if applies)
        return said


class Spades(TrickGame):
    variant = SpadesVariant
