"""Euchre."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from scorekeeper.cards import DECK, Card, Suit
from scorekeeper.options import choice, option
from scorekeeper.players import left_of
from scorekeeper.tricks.game import TrickGame
from scorekeeper.tricks.records import Marks
from scorekeeper.tricks.terms import Terms, TurnUp
from scorekeeper.tricks.trumps import trump_terms
from scorekeeper.tricks.variant import Outcome, Played, Setting, TrickRules, Variant, target, tricks_of

HAND, MAJORITY, JACK = 5, 3, 11
LONE_MARCH = 4  # points for all five tricks, taken alone
_PACK = frozenset(card for card in DECK if card.rank >= 9)
_SAME_COLOUR = dict(zip(Suit, reversed(Suit), strict=True))


@dataclass(frozen=True, kw_only=True)
class EuchreRules(TrickRules):
    PRESETS: ClassVar[Mapping[str, Mapping[str, str]]] = {"standard": {}, "redeal": {"all-pass": "deal-passes"}}

    target: int | None = target(10)
    all_pass: str = option("dealer-must", choice("If nobody names trumps", "dealer-must", "deal-passes"))
    revoke: str = option("two-points", choice("A revoke gives away", "two-points", "none"))


@dataclass(frozen=True, kw_only=True)
class EuchreTerms(Terms):
    maker: str | None = None

    def suit_of(self, card: Card) -> Suit:
        return _SAME_COLOUR[card.suit] if card.rank == JACK and _SAME_COLOUR[card.suit] == self.trump else card.suit

    def rank_of(self, card: Card) -> int:
        bower = card.rank == JACK and self.suit_of(card) == self.trump
        return 15 + (card.suit == self.trump) if bower else card.rank

    def may_throw_in(self, takers: Sequence[str], taken: Collection[Card | None]) -> bool:
        for side in self.sides:
            if (held := sum(taker in side for taker in takers)) >= MAJORITY:  # only the makers gain by all five
                return held < len(takers) or (self.maker is not None and self.maker not in side)
        return False


class EuchreVariant(Variant[EuchreRules]):
    kind, title, Rules, calls = "euchre", "Euchre", EuchreRules, ("trump", "maker")

    def terms(self, setting: Setting, marks: Marks) -> Terms:
        maker = marks.maker or (marks.absent and left_of(marks.absent, setting.players, 2))
        terms = trump_terms(EuchreTerms, setting, marks, tuple(Suit), cards=_PACK, each=HAND, turn_up=TurnUp.OFFERED)
        terms = replace(terms, sides=setting.partners, maker=maker, may_sit_out=not marks.maker)
        return terms.without(left_of(maker, setting.players, 2)) if maker and (marks.alone or marks.absent) else terms

    def may_pass_out(self) -> bool:
        return self.rules.all_pass == "deal-passes"

    def points_range(self, terms: Terms) -> tuple[int, int]:
        return 0, LONE_MARCH

    def score(self, played: Played) -> Outcome:
        terms = played.terms
        assert isinstance(terms, EuchreTerms) and terms.maker
        makers, held, most = (
            terms.side_of(terms.maker),
            played.by_side(played.taken)[terms.maker],
            LONE_MARCH if terms.out else 2,
        )
        if played.offenders and self.rules.revoke != "none":
            clean = [p for p in terms.players if not set(terms.side_of(p)) & set(played.offenders)]
            return Outcome({player: most * (player in clean) for player in terms.players})
        if held < MAJORITY:
            return Outcome({p: 2 * (p not in makers) for p in terms.players}, remark=f"{terms.maker} was euchred")
        remark = f"{terms.maker} made it{' alone' * bool(terms.out)}"
        return Outcome({p: (most if held == HAND else 1) * (p in makers) for p in terms.players}, remark=remark)

    def progress(self, played: Played) -> dict[str, str]:
        maker, terms = played.marks.maker, played.terms
        return {
            player: "sits out"
            if player == terms.out
            else tricks_of(held, MAJORITY if maker in terms.side_of(player) else None)
            for player, held in played.by_side(played.taken).items()
        }


class Euchre(TrickGame):
    variant = EuchreVariant
