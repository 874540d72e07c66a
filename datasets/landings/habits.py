"""How one table plays, and how well its camera sees. Each is drawn from a wide range."""

import math
from dataclasses import dataclass, replace
from random import Random

# No table that the costs are fitted to has these.
HELD_OUT = ("long table", "cards pushed across", "tricks squared up", "slow look-back")


@dataclass(frozen=True)
class Habits:
    """The defaults are a tidy table under a perfect camera. Lengths are card diagonals; the rest are chances."""

    odd: frozenset[str] = frozenset()  # of HELD_OUT
    club: bool | None = None  # with an open hand, whether each card stays before its player; None for either
    pace: float = 1.2  # seconds a card
    unsteadiness: float = 0.2  # of the pace, as the spread of its log
    linger: float = 1.2  # seconds that a trick lies
    ring: float = 0.9  # from the middle to where each puts a card
    scatter: float = 0.1
    uneven: float = 0.0  # how far a seat may be toward its neighbour
    off_centre: float = 0.0
    moves: float = 0.0  # the camera is moved between deals
    # For each card.
    thinks: float = 0.0
    nudge: float = 0.0
    fidget: float = 0.0
    covered: float = 0.0
    # For each trick.
    at_once: float = 0.0
    rush: float = 0.0
    out_of_turn: float = 0.0
    take_back: float = 0.0
    early_lead: float = 0.0
    swept: float = 0.0  # gathered the moment that its last card is down
    look_back: float = 0.0
    fan: float = 0.0
    dropped: float = 0.0
    interval: float = 0.0
    # For each deal.
    face_up: float = 0.0  # won tricks are kept face up
    cut: float = 0.0
    exposed: float = 0.0
    counts: float = 0.0
    lay_down: float = 0.0
    misdeal: float = 0.0
    gap: float = 0.0
    # The camera.
    poor: float = 0.0  # a card is read with less than full belief
    hidden: float = 0.0  # a card is never seen to land
    phantoms: float = 0.0  # for each card
    glimpses: float = 0.0  # a card is seen again as it is gathered
    no_arm: float = 0.0  # nothing shows which way a card came
    arm_error: float = 0.1  # radians
    # The frozen stage has none of the rest.
    rests: float = 0.0  # a hand rests on its card until the next one lands
    pushes: float = 0.0  # a card is laid down near its player, and then pushed in
    obliging: float = 0.0  # somebody else gathers a trick, and pushes it to its taker
    partner_keeps: bool = False  # one player of each side keeps the tricks of both
    no_outline: float = 0.0  # a hidden card has no outline either
    false_outlines: float = 0.0  # for each card
    no_gather: float = 0.0  # cards are not seen to leave together
    false_gathers: float = 0.0  # they seem to, when the next card covers them
    no_way: float = 0.0  # they are, but not which way
    wrong_way: float = 0.0  # or they seem to go quite another way

    def with_later_habits(self, rng: Random) -> "Habits":
        """The same, with those that the frozen stage lacks. The camera's rates span what `datasets.observed` finds."""
        return replace(
            self,
            rests=rng.uniform(0, 0.3) if rng.random() < 0.15 else 0.0,
            pushes=rng.uniform(0, 0.6) if rng.random() < 0.15 else 0.0,
            obliging=rng.uniform(0, 0.3) if rng.random() < 0.5 else 0.0,
            partner_keeps=rng.random() < 0.5,
            no_outline=rng.uniform(0.35, 0.9),
            false_outlines=rng.uniform(0, 0.05),
            no_gather=rng.uniform(0.01, 0.15),
            false_gathers=rng.uniform(0, 0.15),
            no_way=rng.uniform(0.02, 0.3),
            wrong_way=rng.uniform(0.01, 0.06),
        )

    @classmethod
    def drawn(cls, rng: Random, held_out: bool = False) -> "Habits":
        def some(most: float, share: float = 0.5) -> float:
            return rng.uniform(0, most) if rng.random() < share else 0.0

        def spread(least: float, most: float) -> float:
            return math.exp(rng.uniform(math.log(least), math.log(most)))

        heap = rng.random() < 0.4
        return cls(
            odd=frozenset(habit for habit in HELD_OUT if held_out and rng.random() < 0.25),
            pace=spread(0.55, 4),
            unsteadiness=rng.uniform(0.15, 0.6),
            linger=spread(0.5, 4),
            ring=rng.uniform(0, 0.4) if heap else rng.uniform(0.5, 1.7),
            scatter=rng.uniform(0.1, 0.35) if heap else rng.uniform(0.05, 0.3),
            uneven=rng.uniform(0, 0.3),
            off_centre=rng.uniform(0, 1.2),
            moves=some(0.6, 0.2),
            thinks=some(0.06),
            nudge=some(0.12),
            fidget=some(0.04),
            covered=some(0.06),
            at_once=some(0.16),
            rush=some(0.08, 0.3),
            out_of_turn=some(0.08),
            take_back=some(0.08),
            early_lead=some(0.5),
            swept=some(0.3),
            look_back=some(0.14),
            fan=some(0.25),
            dropped=some(0.03),
            interval=some(0.04),
            face_up=rng.random() < 0.3,
            cut=some(1.0, 0.6),
            exposed=some(0.8),
            counts=some(1.5),
            lay_down=some(0.6),
            misdeal=some(0.06),
            gap=some(0.3, 0.3),
            poor=spread(0.01, 0.25),
            hidden=some(0.012, 0.4),
            phantoms=spread(0.005, 0.2),
            glimpses=spread(0.02, 0.5),
            no_arm=spread(0.01, 0.3),
            arm_error=rng.uniform(0.06, 0.25),
        )
