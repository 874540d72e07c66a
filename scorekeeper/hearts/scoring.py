"""From the cards that each player took to the points of a deal."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product

from scorekeeper.cards import Card, Suit
from scorekeeper.errors import InputError
from scorekeeper.hearts.calls import Moon, word_of
from scorekeeper.hearts.rules import BONUS, Pack, Rules
from scorekeeper.tricks.variant import Played

Piles = Mapping[str, Collection[Card]]


@dataclass(frozen=True)
class WonCards:
    """How a deal came out, before the moon or a revoke is reckoned with."""

    piles: Piles
    loose: Collection[Card] = ()  # in play, but in nobody's pile as far as is known
    sweeper: str | None = None  # who took every trick
    moon: str | None = None  # the shooter's choice

    @property
    def in_play(self) -> list[Card]:
        return [*self.loose, *(card for pile in self.piles.values() for card in pile)]


def shooter_of(won: WonCards, rules: Rules, pack: Pack) -> str | None:
    def needed(card: Card) -> bool:
        return pack.values.get(card, 0) > 0 or (rules.moon_needs_bonus and card == rules.bonus)

    takers = [player for player, pile in won.piles.items() if any(map(needed, pile))]
    if rules.moon == "off" or len(takers) != 1 or any(map(needed, won.loose)):
        return None
    return takers[0] if any(pack.values.get(card, 0) > 0 for card in won.piles[takers[0]]) else None


def _cost(cards: Iterable[Card], pack: Pack) -> int:
    """What the penalty cards among these are worth."""
    return sum(max(pack.values.get(card, 0), 0) for card in cards)


def _after_revoke(won: WonCards, rules: Rules, pack: Pack, offenders: Collection[str]) -> dict[str, int]:
    """Each offender takes all the points, or all the hearts beside their own other cards. The rest take none."""
    hearts = [card for card in won.in_play if card.suit == Suit.HEARTS]
    points = dict.fromkeys(won.piles, 0)
    for player in offenders:
        charged = won.in_play if rules.revoke == "all-points" else won.piles[player]
        points[player] = _cost(hearts, pack) + _cost((card for card in charged if card.suit != Suit.HEARTS), pack)
    return points


def _after_moon(won: WonCards, rules: Rules, pack: Pack, shooter: str) -> dict[str, int]:
    prize = _cost(won.in_play, pack)
    if rules.sun and won.sweeper == shooter:
        prize *= 2
    way = won.moon if rules.moon == "choice" else rules.moon
    if way == "shooter":
        return dict.fromkeys(won.piles, 0) | {shooter: -prize}
    return dict.fromkeys(won.piles, prize) | {shooter: 0}


def score(won: WonCards, rules: Rules, pack: Pack, offenders: Collection[str] = ()) -> dict[str, int]:
    """Each player's points for a deal."""
    if offenders and rules.revoke != "none":
        points = _after_revoke(won, rules, pack, offenders)
    elif shooter := shooter_of(won, rules, pack):
        points = _after_moon(won, rules, pack, shooter)
    else:
        points = {player: _cost(pile, pack) for player, pile in won.piles.items()}
    for player, pile in won.piles.items():
        if rules.bonus in pile:
            points[player] += BONUS
    return points


def _share(cards: Sequence[Card], wanted: list[int], pack: Pack) -> list[list[Card]] | None:
    """Piles of penalty cards worth what is wanted. As many as stay undealt may be left out."""
    piles: list[list[Card]] = [[] for _ in wanted]
    failed = set()

    def place(at: int, spare: int) -> bool:
        if at == len(cards):
            return not any(wanted)
        if (state := (at, spare, *sorted(wanted))) in failed:
            return False
        value = pack.values[cards[at]]
        for seat in range(len(wanted)):
            if wanted[seat] >= value:
                wanted[seat] -= value
                piles[seat].append(cards[at])
                if place(at + 1, spare):
                    return True
                wanted[seat] += value
                piles[seat].pop()
        failed.add(state)
        return spare > 0 and place(at + 1, spare - 1)

    total = sum(pack.values[card] for card in cards)
    possible = min(wanted) >= 0 and (sum(wanted) == total or (pack.undealt and sum(wanted) < total))
    return piles if possible and place(0, pack.undealt) else None


def _ways_to_take(
    points: Mapping[str, int], rules: Rules, pack: Pack, takers: Sequence[str | None]
) -> Iterator[WonCards]:
    """For each of `takers` who may have had the bonus card, a sharing of the cards that gives these points."""
    cards = sorted((c for c in pack.values if c != rules.bonus), key=lambda c: -pack.values[c])
    for taker in takers:
        wanted = [value - BONUS if player == taker else value for player, value in points.items()]
        if piles := _share(cards, wanted, pack):
            named = dict(zip(points, piles, strict=True))
            if taker and rules.bonus:
                named[taker].append(rules.bonus)
            yield WonCards(named)


def won_for_points(points: Mapping[str, int], rules: Rules, pack: Pack, bonus_taker: str | None) -> WonCards:
    """Cards that account for points typed in: as they were taken, or else as a moon is scored."""
    takers: Sequence[str | None] = [None]
    if rules.bonus in pack.values:
        if bonus_taker:
            takers = [bonus_taker]
        elif pack.undealt:  # the bonus card may not have been dealt
            takers = [*points, None]
        else:
            takers = list(points)
    taken = list(_ways_to_take(points, rules, pack, takers))
    if len({tuple(score(won, rules, pack).values()) for won in taken}) > 1:
        assert rules.bonus  # only its taker can make the points ambiguous
        raise InputError(f"these points may or may not be a moon: say who took {rules.bonus.symbol}")
    if taken:
        return taken[0]
    penalties = [card for card in pack.values if card != rules.bonus]
    for shooter, taker, sun, way in product(points, takers, (False, True), ("others", "shooter")):
        piles = {player: list(penalties) if player == shooter else [] for player in points}
        if taker and rules.bonus:
            piles[taker].append(rules.bonus)
        won = WonCards(piles, (), shooter if sun else None, way)
        if score(won, rules, pack) == points:
            return won
    given, total = sum(points.values()), sum(pack.values.values())
    if given == total or (pack.undealt and given < total):
        raise InputError("no way of sharing the scoring cards gives these points")
    raise InputError(f"the points add up to {given}, but the cards are worth {total}")


def won_in_play(played: Played, pack: Pack) -> tuple[WonCards, list[Card]]:
    """What each player took, and the scoring cards whose place is a guess or unknown."""
    tricks, details, complete = played.tricks, played.details, played.complete
    piles: dict[str, list[Card]] = {player: [] for player in played.terms.players}
    rest = set(pack.values).difference(details.kitty)
    blind = set()  # who took a card that nobody saw
    for trick in tricks:
        if taker := trick.winner or details.claimer:
            piles[taker] += filter(None, trick.cards)
            rest.difference_update(trick.cards)
            if any(turn.card is None and (turn.play or trick.winner) for turn in trick.turns):
                blind.add(taker)
    takers = {trick.winner for trick in tricks if trick.winner} | {details.claimer} - {None}
    first_taker = tricks[0].winner if tricks else None
    keeper = first_taker or details.claimer  # of the kitty
    if pack.kitty and keeper:
        piles[keeper] += details.kitty
    places: set[str | None] = set(blind)  # where the cards that were not seen may be; None is among the undealt
    if details.claimed:
        places.add(details.claimer)
    if len(details.kitty) < pack.unplayed:
        places.add(keeper if pack.kitty else None)
    laid = details.watch.laid if details.watch and details.claimer else ()
    unplaced = sorted(rest.difference(laid)) if complete and len(places) > 1 else []
    if complete and (details.claimer or len(places) == 1):
        if taker := details.claimer or places.pop():
            piles[taker] += rest
        rest = set()
    # Cards thrown in to nobody are tricks that nobody took, so they make no sun.
    swept = complete and len(takers) == 1 and (details.claimer or not details.claimed)
    return WonCards(piles, rest, takers.pop() if swept else None, word_of(Moon.name, details)), unplaced
