"""What the referee finds, and how the table's rulings bear on it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from scorekeeper.cards import Card
from scorekeeper.tricks.layout import Trick, Turn
from scorekeeper.tricks.records import Basis, Marks

Kind = Literal["revoke", "points-on-first-trick", "unbroken-lead", "wrong-first-lead", "out-of-turn"]
VERDICTS = ("upheld", "waived", "dismissed", "suspected", "late")


@dataclass(frozen=True)
class Proof:
    by: Literal["card", "counting"]
    trick: int
    card: Card | None = None
    play: int | None = None


@dataclass(frozen=True)
class Candidate:
    player: str
    trick: int
    card: Card | None
    play: int


@dataclass(frozen=True)
class Infraction:
    """One of `candidates` broke a rule. Usually there is only one."""

    kind: Kind
    candidates: tuple[Candidate, ...]
    proof: Proof | None
    explanation: str
    found: int  # the trick in which it could first be proved
    _basis: Basis
    status: str = "suspected"

    @property
    def player(self) -> str | None:
        first = self.candidates[0].player
        return first if all(each.player == first for each in self.candidates) else None

    @property
    def trick(self) -> int | None:
        return self.candidates[0].trick if len(self.candidates) == 1 else None

    @property
    def card(self) -> Card | None:
        return self.candidates[0].card if len(self.candidates) == 1 else None

    @property
    def basis(self) -> Basis:
        """The cards and seats that it rests on."""
        return self._basis

    @property
    def plays(self) -> tuple[int, ...]:
        return tuple(each.play for each in self.candidates)


def show(turn: Turn) -> str:
    return turn.card.symbol if turn.card else "a card"


def basis_of(*turns: Turn) -> Basis:
    return tuple((turn.id, turn.card, turn.player) for turn in turns)


def finding(
    kind: Kind,
    trick: Trick,
    turn: Turn,
    explanation: str,
    later: tuple[Trick, Turn] | None = None,
    found: int | None = None,
) -> Infraction:
    """An infraction by one known play, proved by a later card if it needs one."""
    proof = later and Proof("card", later[0].number, later[1].card, later[1].id)
    basis = basis_of(trick.turns[0], turn, *([later[1]] if later else []))
    candidate = Candidate(turn.player, trick.number, turn.card, turn.id)
    found = found or (proof.trick if proof else trick.number)
    return Infraction(kind, (candidate,), proof, explanation, found, basis)


def with_status(found: Infraction, tricks: Sequence[Trick], marks: Marks) -> Infraction:
    if found.status == "corrected" or found.player is None:
        return found
    turns = {turn.id: turn for trick in tricks for turn in trick.order}
    standing = set(basis_of(*turns.values()))
    for ruling in reversed(marks.rulings):
        about = ruling.kind == found.kind and not set(ruling.plays).isdisjoint(found.plays)
        if about and standing.issuperset(ruling.basis):
            return replace(found, status=ruling.verdict)
    if found.kind == "revoke" and marks.raised is not None and set(marks.raised).isdisjoint(found.plays):
        return replace(found, status="late")
    plays = [turns[id].play for id, _, _ in found.basis if id in turns]
    certain = all(play and play.source == "file" for play in plays)
    return replace(found, status="upheld") if certain else found
