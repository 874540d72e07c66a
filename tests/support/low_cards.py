"""A made-up game, which the product knows nothing of. It has a call and a column of its own."""

from scorekeeper import Suit
from scorekeeper.cards import DECK
from scorekeeper.games import KINDS, trick_kind
from scorekeeper.tricks.calls import CallKind, CallPart
from scorekeeper.tricks.columns import SheetColumn
from scorekeeper.tricks.common_calls import Trumps
from scorekeeper.tricks.game import TrickGame
from scorekeeper.tricks.terms import Terms
from scorekeeper.tricks.trumps import trump_terms
from scorekeeper.tricks.variant import Outcome, Variant


class LowCardsTerms(Terms):
    def rank_of(self, card):
        return 8 - card.rank


class Wager(CallKind):
    """One player may say that they will take so many tricks, and scores that many more if they do."""

    name = "wager"
    label = "Wager"
    needed = False

    def parts(self, deal):
        return (
            CallPart("wagerer", "Who wagers?", deal.players, "player"),
            CallPart("tricks", "How many tricks?", ("2", "3", "4")),
            CallPart("doubled", "Doubled", kind="tick"),
        )


class LowCardsVariant(Variant):
    """Three play with the twos to sevens, a red suit is trumps, and the lowest card wins."""

    kind = "low-cards"
    title = "Low cards"
    seats = (3, 3)
    calls = (Trumps(), Wager())
    columns = (SheetColumn("Took", "player", lambda deal, players: str(deal.taken[players[0]])),)

    def terms(self, start, details):
        pack = frozenset(card for card in DECK if card.rank < 8)
        return trump_terms(LowCardsTerms, start, details, (Suit.HEARTS, Suit.DIAMONDS), cards=pack, each=7)

    def score(self, played):
        points = dict(played.taken)
        if wager := played.details.call("wager"):
            tricks = int(wager.words[0])
            if played.taken[wager.player] >= tricks:
                points[wager.player] += 2 * tricks if "doubled" in wager.words else tricks
        return Outcome(points)


class LowCards(TrickGame):
    variant = LowCardsVariant


def add_low_cards(monkeypatch):
    monkeypatch.setitem(KINDS, LowCards.kind, trick_kind(LowCards))
