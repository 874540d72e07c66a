"""A random deal of any game with its calls, as the game's ledger would hold it. `datasets.playing` plays it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from datasets.playing import play_out
from scorekeeper import Card, Play, Rules, Suit
from scorekeeper.games import KINDS
from scorekeeper.options import HouseRules
from scorekeeper.tricks.common_calls import Bids, with_bids
from scorekeeper.tricks.game import TrickGame
from scorekeeper.tricks.records import DealDetails, MadeCall
from scorekeeper.tricks.terms import Terms, TurnUp

NAMES = ("Ann", "Ben", "Cat", "Dan", "Eve", "Fay", "Gus")
_CALLS = ("dealer", "cards", "calls", "trump")


def new_game(players: Sequence[str], rules: HouseRules) -> TrickGame:
    """Of whichever game these are the rules."""
    game = next(kind for kind in KINDS.values() if kind.rules is type(rules)).start(players, rules)
    assert isinstance(game, TrickGame)
    return game


@dataclass(frozen=True)
class Dealt:
    players: tuple[str, ...]
    rules: HouseRules
    tricks: list[list[tuple[int, Card]]]  # seat and card, in order of play
    takers: list[int]
    revoke: tuple[int, int] | None  # seat, and trick counting from 1
    terms: Terms
    details: DealDetails  # the calls, and the card that was turned up

    def plays(self, tricks: int | None = None) -> list[Play]:
        return [Play(card, self.players[seat]) for trick in self.tricks[:tricks] for seat, card in trick]

    def called(self) -> TrickGame:
        """A game that knows only what no card shows."""
        game = new_game(self.players, self.rules)
        if calls := {name: getattr(self.details, name) for name in _CALLS if getattr(self.details, name)}:
            game.mark(game.begin_deal().id, **calls)
        return game

    def game(self, tricks: int | None = None) -> TrickGame:
        game = self.called()
        if self.details.turned:
            game.mark(game.begin_deal().id, turned=self.details.turned)
        game.set_plays(self.plays(tricks))
        return game


def _terms(game: TrickGame, details: DealDetails) -> Terms:
    scoring = game.current_deal.scoring
    return scoring.variant.terms(replace(scoring.played.start, dealer=details.dealer), details)


def _call(rng: Random, game: TrickGame) -> DealDetails:
    """Whatever the game has of dealer, size of hand, bids, trumps, maker and contract."""
    variant, players = game.current_deal.scoring.variant, game.players
    if game.terms.values:
        return DealDetails()
    details = DealDetails(dealer=rng.choice(players), cards=rng.randint(3, min(7, 51 // len(players))))
    if _terms(game, details).each != details.cards:  # the game has a fixed size of hand
        details = replace(details, cards=None)
    terms, bids = _terms(game, details), dict[str, int]()
    if isinstance(bidding := variant.find_call("bids"), Bids):
        for player in sorted(players, key=lambda name: name == details.dealer):  # the dealer bids last
            barred = bidding.barred(game.rules, terms, bids)
            bids[player] = rng.choice([bid for bid in range(min(terms.each, 4) + 1) if bid != barred])
    details = with_bids(details, bids)
    if variant.find_call("contract"):
        contract = f"{rng.randint(1, 4)}{rng.choice([*Suit, 'NT'])}"
        return details.with_call("contract", [MadeCall("contract", rng.choice(players), (contract,))])
    if not terms.trump_known and terms.turn_up in (None, TurnUp.OFFERED):
        details = replace(details, trump=rng.choice(list(Suit)))
    if variant.find_call("maker"):
        maker = rng.choice(players)
        words = ("alone",) if rng.random() < 0.2 else ()
        details = details.with_call("maker", [MadeCall("maker", maker, words)])
    return details


def _turned(rng: Random, terms: Terms, hands: Sequence[list[Card]], rest: list[Card]) -> Card | None:
    if terms.turn_up is None or terms.dealer is None:
        return None
    held = hands[terms.players.index(terms.dealer)]
    if terms.turn_up is TurnUp.OFFERED:  # one of trumps was taken up by the dealer, and any other turned down
        taken, refused = [c for c in held if c.suit == terms.trump], [c for c in rest if c.suit != terms.trump]
        return rng.choice(taken + refused or rest)
    return rng.choice(held if terms.turn_up is TurnUp.KEPT else rest)


def _attempt(rng: Random, game: TrickGame, cheat: tuple[int, int] | None) -> Dealt:
    """One deal, in which the seat in `cheat` revokes at its trick if the cards allow."""
    players, details = game.players, _call(rng, game)
    terms, seats = _terms(game, details), len(players)
    cards = sorted(terms.cards)
    rng.shuffle(cards)
    hands = [cards[seat * terms.each : (seat + 1) * terms.each] for seat in range(seats)]
    details = replace(details, turned=_turned(rng, terms, hands, cards[seats * terms.each :]))
    terms = _terms(game, details)
    openings = [(card, seat) for seat, hand in enumerate(hands) for card in hand if card in terms.openings]
    opening, leader = min(openings) if openings else (None, rng.randrange(seats))
    if terms.first:
        leader = players.index(terms.first)

    def revokes(seat: int, trick: int) -> bool:
        return (seat, trick) == cheat

    played = play_out(rng, terms, dict(enumerate(hands)), leader, revokes, opening, revoke_keeps_bars=True)
    return Dealt(players, game.rules, played.tricks, played.takers, played.revoke, terms, details)


def deal(
    rng: Random, players: Sequence[str] = NAMES[:4], rules: HouseRules | None = None, revoke: bool = False
) -> Dealt:
    """A legal deal, or one with exactly one revoke. The rules say which game it is."""
    game = new_game(players, rules or Rules())
    while True:
        cheat = rng.randrange(len(players)), rng.randrange(1, max(game.terms.each, 3))
        dealt = _attempt(rng, game, cheat if revoke else None)
        if dealt.revoke or not revoke:
            return dealt
