"""What the referee finds, and how the table's rulings bear on it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from scorekeeper.cards import Card
from scorekeeper.tricks.layout import Trick, Turn
from scorekeeper.tricks.records import Basis, DealDetails, Ruling

Kind = Literal["revoke", "points-on-first-trick", "unbroken-lead", "wrong-first-lead", "out-of-turn"]
VERDICTS = ("upheld", "waived", "dismissed", "suspected", "late")


@dataclass(frozen=True)
class Proof:
    by: Literal["card", "counting", "hand"]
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
    """The cards and seats of these turns. A turn that nobody has played yet is nothing to rest a ruling on."""
    return tuple((turn.id, turn.card, turn.player) for turn in turns if turn.play)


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
    basis = basis_of(trick.turns[0], turn)
    if later:
        basis += basis_of(later[1])
    candidate = Candidate(turn.player, trick.number, turn.card, turn.id)
    if not found:
        found = proof.trick if proof else trick.number
    return Infraction(kind, (candidate,), proof, explanation, found, basis)


def standing_rulings(tricks: Sequence[Trick], details: DealDetails) -> list[Ruling]:
    """The rulings whose cards and seats are still as they were, oldest first."""
    if not details.rulings:
        return []
    standing = set(basis_of(*(turn for trick in tricks for turn in trick.order)))
    return [ruling for ruling in details.rulings if standing.issuperset(ruling.basis)]


def upheld_revokes(tricks: Sequence[Trick], details: DealDetails) -> list[Ruling]:
    """The standing rulings that uphold a revoke. Each is the table's word on the cards of its basis."""
    standing = standing_rulings(tricks, details)
    upheld = []
    for at, ruling in enumerate(standing):
        overruled = any(is_about(later, ruling) for later in standing[at + 1 :])
        if (ruling.kind, ruling.verdict) == ("revoke", "upheld") and not overruled:
            upheld.append(ruling)
    return upheld


def is_about(ruling: Ruling, fault: Infraction | Ruling) -> bool:
    return ruling.kind == fault.kind and not set(ruling.plays).isdisjoint(fault.plays)


def with_status(found: Infraction, tricks: Sequence[Trick], details: DealDetails) -> Infraction:
    """A finding with the table's ruling on it. One that rests only on a file's cards needs none."""
    if found.status == "corrected" or found.player is None:
        return found
    turns = {turn.id: turn for trick in tricks for turn in trick.order}
    for ruling in reversed(standing_rulings(tricks, details)):
        if is_about(ruling, found):
            return replace(found, status=ruling.verdict)
    if found.kind == "revoke" and details.raised is not None and set(details.raised).isdisjoint(found.plays):
        return replace(found, status="late")
    plays = [turns[id].play for id, _, _ in found.basis if id in turns]
    certain = all(play and play.source == "file" for play in plays)
    return replace(found, status="upheld") if certain else found
