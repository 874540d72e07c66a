"""Signs in the play that the camera was turned, where the background did not show by how much."""

import math
from collections.abc import Sequence

from vision.tracker.clues import Clue
from vision.tracker.costs import TAKEN_BACK
from vision.tracker.outline import Outline, Trick
from vision.tracker.records import Gap
from vision.tracker.seat_doubts import SeatDoubts

BORNE_OUT = 3  # tricks that must begin after the table was lost, to show where the seats now are


def _begins(trick: Trick, clues: Sequence[Clue]) -> float:
    return min((clues[step.place].time for step in trick.steps), default=0.0)


def moves_of_camera(best: Outline, clues: Sequence[Clue], gaps: Sequence[Gap]) -> list[float]:
    """The times at which the table was lost and not found again, up to the end of this deal."""
    until = clues[best.steps[-1].place].time if best.steps else math.inf
    return [gap.time for gap in gaps if gap.shifted and gap.cause == "moved" and gap.time <= until]


def unproved(best: Outline, clues: Sequence[Clue], moved: Sequence[float], doubted: bool) -> bool:
    """Whether the camera moved during a deal that does not show where the seats are now.

    To show that, it must go on for some tricks and be beyond doubt.
    """
    if not (moved and best.tricks) or max(moved) < _begins(best.tricks[0], clues):
        return False
    return doubted or bool(best.clashes) or max(moved) > _begins(best.tricks[-BORNE_OUT:][0], clues)


def seats_seem_to_change(best: Outline) -> bool:
    """Whether a deal looks as it would if, from some trick on, each player were taken for another.

    Then a trick that was seen in full is followed by a lead from the wrong seat, or several players seem to revoke.
    """
    partly_seen = {number for number, _ in best.unseen}
    return bool(best.clashes - partly_seen) or best.revokes() > 1


def _turned_in(seats: SeatDoubts, trick: Trick, taker: int) -> bool:
    players = [step.seat for step in trick.steps if step.role != TAKEN_BACK]
    if not len(players) == len(trick.steps) == len(trick.turns) or seats.best.rushed(trick):
        return seats.astray(trick) > 1 and players != list(trick.turns)
    if trick.turns[players.index(taker)] == taker:
        return False  # the same player takes it, even if its cards were played in the order in which they came
    first = trick.turns.index(players[0])
    in_turn_from_another_seat = players == [*trick.turns[first:], *trick.turns[:first]]
    return in_turn_from_another_seat or seats.astray(trick) > 0


def unnoticed(seats: SeatDoubts) -> Trick | None:
    """The first trick in which the camera may have been turned with no gap, as on a plain cloth.

    From then on every card seems to come from another seat, so some of that trick's seem to come out of turn, and
    from where their players do not sit. What a person has said of who played one of them settles it.
    """
    best, clues = seats.best, seats.moves.clues
    for trick, taker in zip(best.tricks, best.takers(best.rows()), strict=True):
        own = [clues[step.place] for step in trick.steps]
        if not own or own[0].shifts != clues[best.steps[-1].place].shifts:
            continue  # the seats were learnt anew since, so its arms cannot be judged
        if _turned_in(seats, trick, taker) and all(x.pin.seat is None for x in own):
            return trick
    return None
