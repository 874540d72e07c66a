"""A contract, and the auction that ends in one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from scorekeeper.bridge.seats import Seat
from scorekeeper.cards import Suit, find_suit
from scorekeeper.errors import InputError, quoted

BOOK = 6  # the tricks that the declarer takes before any counts
LEVELS = range(1, 8)
PASS, DOUBLE, REDOUBLE = "Pass", "X", "XX"
_WRITTEN = re.compile(r"([1-7])(.+?)(xx|x|\*\*|\*|redoubled|doubled|)")
_DOUBLES = {"": 0, "x": 1, "*": 1, "doubled": 1, "xx": 2, "**": 2, "redoubled": 2}
_NO_TRUMPS = ("n", "nt", "notrump", "notrumps")
_PASSED = ("pass", "p", "ap", "allpass", "passed", "passedout")


@dataclass(frozen=True, slots=True)
class Contract:
    """What the declarer undertakes. Level 0 is a deal that all four passed."""

    level: int
    trump: Suit | None = None
    doubles: int = 0  # 1 if doubled, 2 if redoubled

    @staticmethod
    def parse(text: str) -> "Contract":
        """Read `4H`, `3NTX`, `3n xx`, `4♥ doubled` or `pass`."""
        word = re.sub(r"[\s-]", "", text.lower().replace("×", "x"))
        if word in _PASSED:
            return PASSED_OUT
        if written := _WRITTEN.fullmatch(word):
            level, strain, doubles = written.groups()
            trump = find_suit(strain)
            if trump or strain in _NO_TRUMPS:
                return Contract(int(level), trump, _DOUBLES[doubles])
        raise InputError(f"{quoted(text)} is not a contract; write one like 4H, 3NTX or pass")

    def __str__(self) -> str:
        if self.passed_out:
            return "pass"
        return f"{self.level}{self.trump or 'NT'}{'X' * self.doubles}"

    @property
    def symbol(self) -> str:
        """As a score sheet has it: "4♥X"."""
        if self.passed_out:
            return "Passed out"
        strain = self.trump.symbol if self.trump else "NT"
        return f"{self.level}{strain}{'X' * self.doubles}"

    @property
    def passed_out(self) -> bool:
        return self.level == 0

    @property
    def needs(self) -> int:
        """How many tricks make it."""
        return BOOK + self.level

    def result(self, made: int) -> str:
        """As a score sheet has it: "=", "+1" or "−2"."""
        if made == self.needs:
            return "="
        return f"{made - self.needs:+}".replace("-", "−")


PASSED_OUT = Contract(0)


def is_auction_over(calls: Sequence[str]) -> bool:
    return len(calls) >= 4 and list(calls[-3:]) == [PASS] * 3


def contract_of(dealer: Seat, calls: Sequence[str]) -> tuple[Contract, Seat | None]:
    """The contract that an auction reached, and its declarer: whoever of that side first named its trumps."""
    contract, declarer = PASSED_OUT, None
    first_to_name: dict[tuple[str, Suit | None], Seat] = {}
    for turn, call in enumerate(calls):
        seat = dealer.left(turn)
        if call in (DOUBLE, REDOUBLE):
            doubles = 1 if call == DOUBLE else 2
            by_declarers = declarer is not None and declarer.side == seat.side
            if declarer is None or doubles != contract.doubles + 1 or by_declarers != (call == REDOUBLE):
                verb = "double" if call == DOUBLE else "redouble"
                raise InputError(f"{seat.noun} cannot {verb} at call {turn + 1} of the auction")
            contract = replace(contract, doubles=doubles)
        elif call != PASS:
            contract = Contract.parse(call)
            declarer = first_to_name.setdefault((seat.side, contract.trump), seat)
    return contract, declarer


def shortest_auction(dealer: Seat, contract: Contract, declarer: Seat | None) -> list[str]:
    """The fewest calls that reach a contract."""
    if declarer is None:
        return [PASS] * 4
    waiting = [PASS] * dealer.around().index(declarer)
    bid = str(replace(contract, doubles=0))
    return [*waiting, bid, *(DOUBLE, REDOUBLE)[: contract.doubles], PASS, PASS, PASS]
