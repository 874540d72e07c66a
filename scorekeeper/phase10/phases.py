"""The cards of Phase 10, and whether they make a phase or may be hit on one."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise

from scorekeeper.cards import Card, Suit, find_card
from scorekeeper.errors import InputError, quoted
from scorekeeper.players import counted, listed

COLOURS = {"R": "red", "B": "blue", "G": "green", "Y": "yellow"}
NUMBERS = range(1, 13)
PHASES = {
    1: (("set", 3), ("set", 3)),
    2: (("set", 3), ("run", 4)),
    3: (("set", 4), ("run", 4)),
    4: (("run", 7),),
    5: (("run", 8),),
    6: (("run", 9),),
    7: (("set", 4), ("set", 4)),
    8: (("colour", 7),),
    9: (("set", 5), ("set", 2)),
    10: (("set", 5), ("set", 3)),
}


@dataclass(frozen=True, order=True)
class PhaseCard:
    number: int  # 0 for a Wild or a Skip
    colour: str  # a colour, a suit's name, "wild" or "skip"

    @staticmethod
    def parse(text: str) -> "PhaseCard":
        """Read `7R`, `R7`, `wild`, `skip`, `joker`, or an ordinary card such as `QS`."""
        word = text.strip().upper()
        if word in ("W", "WILD"):
            return WILD
        if word in ("S", "SKIP", "JOKER"):
            return SKIP
        boxed = re.fullmatch(r"(\d\d?)([RBGY])", re.sub(r"^([RBGY])(\d+)$", r"\2\1", word))
        if boxed and int(boxed[1]) in NUMBERS:
            return PhaseCard(int(boxed[1]), COLOURS[boxed[2]])
        if (card := find_card(word)) and not card.is_joker:
            return PhaseCard.of(card)
        raise InputError(f"{quoted(text)} is not a Phase 10 card; write 7R, 12Y, wild, skip or QS")

    @staticmethod
    def of(card: Card) -> "PhaseCard":
        """An ordinary card: the ace is 1, the jack 11, the queen 12, and a king is wild."""
        return WILD if card.rank == 13 else PhaseCard(card.rank % 13, card.suit.name.lower())

    def __str__(self) -> str:
        if not self.number:
            return self.colour
        if self.colour in COLOURS.values():
            return f"{self.number}{self.colour[0].upper()}"
        return str(Card(Suit[self.colour.upper()], 14 if self.number == 1 else self.number))

    @property
    def cost(self) -> int:
        """The points that it costs when it is left in a hand."""
        if self == WILD:
            return 25
        if self == SKIP:
            return 15
        return 5 if self.number < 10 else 10


WILD, SKIP = PhaseCard(0, "wild"), PhaseCard(0, "skip")


@dataclass(frozen=True)
class Meld:
    """A set, a run or cards of one colour, as laid on the table."""

    kind: str
    cards: tuple[PhaseCard, ...]
    stands_for: tuple[int | str | None, ...]  # each card's number, or colour; None if still open

    def takes(self, card: PhaseCard) -> bool:
        """Whether the card may be hit on this group."""
        first, last = self.stands_for[0], self.stands_for[-1]
        if card == SKIP:
            return False
        if self.kind != "run":
            return card == WILD or first in (None, card.number, card.colour)
        assert isinstance(first, int) and isinstance(last, int)
        ends = [number for number in (first - 1, last + 1) if number in NUMBERS]
        return bool(ends) if card == WILD else card.number in ends

    def hit(self, card: PhaseCard) -> "Meld":
        """The group with the card added. A Wild goes on a run's high end while there is room."""
        if not self.takes(card):
            raise InputError(f"{card} cannot be hit on {self}")
        first, last = self.stands_for[0], self.stands_for[-1]
        if self.kind != "run":
            return _group(self.kind, (*self.cards, card)) or self
        assert isinstance(first, int) and isinstance(last, int)
        if card.number == last + 1 or (card == WILD and last < NUMBERS[-1]):
            return Meld(self.kind, (*self.cards, card), (*self.stands_for, last + 1))
        return Meld(self.kind, (card, *self.cards), (first - 1, *self.stands_for))

    def __str__(self) -> str:
        pairs = zip(self.cards, self.stands_for, strict=True)
        cards = (f"wild as {role}" if card == WILD and role else str(card) for card, role in pairs)
        return f"{_describe(self.kind, len(self.cards))}: {', '.join(cards)}"


@dataclass(frozen=True)
class PhaseCheck:
    groups: tuple[Meld, ...] = ()
    reason: str = ""  # why the cards do not make the phase

    def __bool__(self) -> bool:
        return bool(self.groups)


def _describe(kind: str, size: int) -> str:
    return f"{size} of one colour" if kind == "colour" else f"a {kind} of {size}"


def describe_phase(phase: int) -> str:
    first, *rest = PHASES[phase]
    if rest == [first]:
        return f"two {first[0]}s of {first[1]}"
    return listed(_describe(*part) for part in PHASES[phase])


def _group(kind: str, cards: Sequence[PhaseCard]) -> Meld | None:
    """These cards laid as a set, a run or one colour. None if they make no such thing."""
    natural = sorted(card for card in cards if card != WILD)
    if kind != "run":
        shared: set[int | str | None] = {card.colour if kind == "colour" else card.number for card in natural} or {None}
        laid = (*natural, *[WILD] * (len(cards) - len(natural)))
        return Meld(kind, laid, tuple(shared) * len(cards)) if len(shared) == 1 else None
    numbered = {card.number: card for card in natural}
    low = min(min(numbered, default=1), NUMBERS[-1] - len(cards) + 1)
    run = tuple(range(low, low + len(cards)))
    if len(numbered) < len(natural) or not numbered.keys() <= set(run):
        return None
    return Meld(kind, tuple(numbered.get(number, WILD) for number in run), run)


def _why_not(phase: int, cards: Sequence[PhaseCard]) -> str:
    """Why the right number of cards does not make a phase."""
    natural = [card for card in cards if card != WILD]
    numbers = sorted(card.number for card in natural)
    kinds = [kind for kind, _ in PHASES[phase]]
    if kinds == ["colour"]:
        return f"they are {listed(sorted({card.colour for card in natural}))}, not one colour"
    if kinds == ["run"]:
        if twice := [n for n, after in pairwise(numbers) if n == after]:
            return f"a run cannot hold {twice[0]} twice"
        gaps = sorted(set(range(numbers[0], numbers[-1])) - set(numbers))
        return f"a run from {numbers[0]} to {numbers[-1]} lacks {listed(gaps)}, with too few Wilds"
    wilds = len(cards) - len(natural)
    extra = f" with {counted(wilds, 'Wild')}" if wilds else ""
    return f"{listed(numbers)}{extra} cannot be split into {describe_phase(phase)}"


def check_phase(phase: int, cards: Iterable[PhaseCard | str]) -> PhaseCheck:
    """Whether exactly these cards make the phase. A spare Wild goes on a run's high end."""
    if phase not in PHASES:
        raise InputError(f"phases run from 1 to 10, not {phase}")
    hand = [card if isinstance(card, PhaseCard) else PhaseCard.parse(card) for card in cards]
    parts, needed = PHASES[phase], sum(size for _, size in PHASES[phase])
    if SKIP in hand:
        return PhaseCheck(reason="a Skip is never part of a phase")
    if len(hand) != needed:
        return PhaseCheck(reason=f"{describe_phase(phase)} takes {needed} cards, not {len(hand)}")
    if set(hand) == {WILD}:
        return PhaseCheck(reason="a phase needs at least one card that is not a Wild")
    for chosen in combinations(range(needed), parts[0][1]):
        shares = [hand[n] for n in chosen], [card for n, card in enumerate(hand) if n not in chosen]
        groups = [_group(kind, share) for (kind, _), share in zip(parts, shares, strict=False)]
        if all(groups):
            return PhaseCheck(tuple(filter(None, groups)))
    return PhaseCheck(reason=_why_not(phase, hand))
