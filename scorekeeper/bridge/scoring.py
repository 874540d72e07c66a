"""What a contract is worth, and the duplicate score, which Chicago uses too."""

from dataclasses import dataclass

from scorekeeper.bridge.contract import Contract
from scorekeeper.bridge.seats import Seat, Vulnerable
from scorekeeper.cards import Suit

GAME = 100  # in points for tricks bid and made
PART_SCORE_BONUS = 50
FIRST_AT_NO_TRUMPS = 10  # more than its later tricks
MAKING_DOUBLED = 50  # twice this redoubled
_TRICK_VALUES = {Suit.CLUBS: 20, Suit.DIAMONDS: 20, Suit.HEARTS: 30, Suit.SPADES: 30, None: 30}


@dataclass(frozen=True)
class _Stakes:
    """The figures that hang on whether the declarer is vulnerable."""

    game: int
    slams: dict[int, int]  # by level
    doubled_overtrick: int
    undertrick: int
    doubled_undertricks: tuple[int, ...]  # the first, the second and so on; the last figure repeats


_NOT_VULNERABLE = _Stakes(300, {6: 500, 7: 1000}, 100, 50, (100, 200, 200, 300))
_VULNERABLE = _Stakes(500, {6: 750, 7: 1500}, 200, 100, (200, 300))


@dataclass(frozen=True)
class Worth:
    """A result's points, before any bonus for a game or a part score."""

    bid: int = 0  # to the declarer, for the tricks bid and made
    extra: int = 0  # to the declarer, for overtricks, a slam, and making it doubled
    penalty: int = 0  # to the defenders


def _stakes(vulnerable: bool) -> _Stakes:
    return _VULNERABLE if vulnerable else _NOT_VULNERABLE


def _penalty(short: int, doubles: int, stakes: _Stakes) -> int:
    if not doubles:
        return short * stakes.undertrick
    scale = stakes.doubled_undertricks
    return doubles * sum(scale[min(trick, len(scale) - 1)] for trick in range(short))


def worth(contract: Contract, made: int, vulnerable: bool) -> Worth:
    stakes, over = _stakes(vulnerable), made - contract.needs
    if over < 0:
        return Worth(penalty=_penalty(-over, contract.doubles, stakes))
    trick = _TRICK_VALUES[contract.trump]
    bid = contract.level * trick
    if contract.trump is None:
        bid += FIRST_AT_NO_TRUMPS
    overtrick = contract.doubles * stakes.doubled_overtrick if contract.doubles else trick
    extra = over * overtrick + contract.doubles * MAKING_DOUBLED + stakes.slams.get(contract.level, 0)
    return Worth(bid * 2**contract.doubles, extra)


def duplicate_score(contract: Contract, made: int, vulnerable: bool) -> int:
    """The declarer's score, which is negative where the contract failed."""
    points = worth(contract, made, vulnerable)
    if points.penalty:
        return -points.penalty
    bonus = _stakes(vulnerable).game if points.bid >= GAME else PART_SCORE_BONUS
    return points.bid + points.extra + bonus


def north_south_score(contract: Contract, declarer: Seat, made: int, vulnerable: Vulnerable) -> int:
    """The duplicate score for North and South, which is negative where it is East and West's."""
    score = duplicate_score(contract, made, vulnerable.holds(declarer))
    return score if declarer.side == "NS" else -score
