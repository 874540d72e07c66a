"""What it costs that one landing looks as it does, for each role that an account may give it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from scorekeeper.cards import DECK
from vision.tracker import seating
from vision.tracker.accounts import START, Account, Run
from vision.tracker.clues import BOTH_THERE, Clue
from vision.tracker.costs import (
    ASIDE,
    BELIEF,
    BESIDE,
    COUNTED,
    CUT,
    DISTANCE,
    DROPPED,
    FOLLOW,
    HELD,
    INCIDENTS,
    LAID,
    LEAD,
    PILED,
    SHOWN,
    SHUFFLED,
    WAIT,
    Costs,
)
from vision.tracker.order import TO_REPLACE
from vision.tracker.result import Layout

AFTER_A_GAP = ", after a gap"
RUN_DEPTH = 8.0  # the further cost from which another kind of run is not worth remembering
_BUNCHED = (SHUFFLED, SHOWN, DROPPED, HELD, ASIDE, COUNTED)
_COVERED = BESIDE.index("covered")
_STILL_THERE = [place > _COVERED for place in range(len(BESIDE))]

Kinds = tuple[float, ...]  # how well a reading fits a card of each kind, by the columns of the `card` costs


class Setting(NamedTuple):
    """All that an account has to do with how a landing looks."""

    state: str  # of the table
    before: str  # the role of the landing before
    beside: int  # how it stands to the cards that it would join
    distance: str
    spread: float  # of the play, or 0 until that is known
    hand: str  # how far it is from a hand of cards that is still in view, if anything has come between


class Incident(NamedTuple):
    cost: float
    role: str
    length: int  # how many of the latest landings take that role with this one
    runs: tuple[Run, ...]


class Evidence:
    """Accounts mostly agree, so each answer is kept."""

    def __init__(self, clues: Sequence[Clue], place: int, costs: Costs, pack: int) -> None:
        self.clue, self._place, self._costs, self._pack = clues[place], place, costs, pack
        self._clues, self._again = clues, ", landing again" * self.clue.relanded
        self._known: dict[object, float] = {}
        self._incidents: dict[object, Incident] = {}
        self._odds: dict[int, tuple[Layout, list[float]]] = {}

    def odds(self, layout: Layout) -> list[float]:
        if (known := self._odds.get(id(layout))) is None:
            known = self._odds[id(layout)] = layout, seating.odds(layout, self.clue, self._costs)
        return known[1]

    def setting(self, account: Account, state: str) -> Setting:
        beside, at = self.clue.beside, self._place - 1
        mates = account.mates or ((at,) if beside and self._clues[at].reading.belief > BELIEF.edges[0] else ())
        relation = max([beside[at - n] if at - n < len(beside) else 0 for n in mates], default=0)
        before = account.last.role if account.last else START
        hand, held = "", account.held
        if held is not None and before != HELD and at - held < len(beside) and beside[at - held] > _COVERED:
            hand = DISTANCE(abs(self.clue.at - self._clues[held].at))
        layout = account.layout
        return Setting(state, before, relation, seating.distance(layout, self.clue), round(layout.spread, 1), hand)

    def kinds(self, account: Account, typed: Mapping[tuple[int, int], float]) -> Kinds:
        """`typed` is the chance of its being each play that has no landing."""
        lately = earlier = seen = 0.0
        for place, chance, just_seen in self.clue.alike:
            if account.lately >> place & 1:
                lately += chance
            elif account.played >> place & 1:
                earlier += chance
            elif just_seen and chance > seen:
                seen = chance
        count, recent = (account.played | account.lately).bit_count(), account.lately.bit_count()
        foreign = self.clue.reading.foreign
        if typed and not account.ended:
            shares = [share for (number, _), share in typed.items() if number < account.number]
            earlier, count = earlier + sum(shares), count + len(shares)
        unplayed = max(1 - foreign - lately - earlier, 2e-4)
        if self.clue.relanded:  # which card it is was known already
            return lately, earlier, unplayed, 0.0, foreign, 0.0
        # A card that was played unseen may be any that has not been seen.
        each, lost = unplayed / max(self._pack - count - account.laid, 1), len(account.lost)
        fresh = sum(number >= account.number - 1 for number in account.lost) if lost else 0
        return (
            (lately + each * fresh) / (recent + fresh or 1),
            (earlier + each * (lost - fresh)) / (count + lost - recent - fresh or 1),
            min(seen, unplayed) / 2,
            each,
            foreign / (len(DECK) - self._pack or 1),
            self._of_the_trick_shown(account),
        )

    def _of_the_trick_shown(self, account: Account) -> float:
        """A look back is at one trick, so its first card tells what the others are."""
        if not account.last or SHOWN not in (account.last.role, *[run.role for run in account.runs]):
            return 0.0
        alike = self._clues[account.last.place].alike
        place = next((place for place, chance, _ in alike if chance > 0.5 and account.played >> place & 1), None)
        if place is None:
            return 0.0
        trick = (account.starts & (2 << place) - 1).bit_count()
        return sum(
            chance
            for other, chance, _ in self.clue.alike
            if other != place and account.played >> other & 1
            if (account.starts & (2 << other) - 1).bit_count() == trick
        ) / max(len(account.layout.sides) - 1, 1)

    def card(self, row: str, kinds: Kinds) -> float:
        if (cost := self._known.get((row, kinds))) is None:
            weights = (0, 0, *kinds[2:4], 0, 0) if row == "play" else kinds  # no card is played twice
            cost = self._known[row, kinds] = self._costs.mixed("card", row + self._again, weights)
        return cost

    def looks(self, kind: str) -> float:
        if (cost := self._known.get(kind)) is None:
            cost = self._known[kind] = sum(
                self._costs.of(part, kind + given, column) for part, given, column in self.clue.looks
            )
        return cost

    def role(self, role: str, row: str, setting: Setting) -> float:
        """The cost of a role, and of all that is seen but which card it is and whose. `row` refines the role."""
        if (cost := self._known.get(key := (role, row, setting))) is not None:
            return cost
        costs, clue, (state, before, beside, distance, spread, hand) = self._costs, self.clue, setting
        kind = "play" if role in (LEAD, FOLLOW) else role
        goes_on = role == before or (role == FOLLOW and before == LEAD)
        if clue.relanded:
            cost = costs.of("next", state.removesuffix(AFTER_A_GAP) + self._again, role)
        elif before in INCIDENTS and goes_on:
            cost = costs.of("run", before, "goes on")
        else:
            cost = costs.of("run", before, "stops") if before in INCIDENTS else 0.0
            cost += costs.of("run", "a hand in view", "goes on" if role == HELD else "stops") if hand else 0.0
            cost += 0.0 if hand and role == HELD else costs.of("next", state, role)
        if clue.wait:
            # The order of cards is judged by their timing, so their timing must not be judged by their order too.
            pace = f", {state}" if (role, state) == (FOLLOW, TO_REPLACE) else ", hurried" * (goes_on and clue.hurried)
            cost += costs.of("wait", row + ", in a run" * goes_on + pace, clue.wait)
        if clue.way:
            at_once = clue.wait in WAIT.bins[:2]
            cost += costs.of("way", row + ", in a run" * goes_on + ", at once" * at_once, clue.way)
        if goes_on and kind in _BUNCHED:  # it is judged beside the card before, whatever lies in the middle
            beside, row = clue.beside[0], role + ", in a run"
            cost += self._place_cost(row, clue.stride)
        elif hand and role == HELD:
            cost += self._place_cost(row := role + ", beside another", hand)
        else:
            row += AFTER_A_GAP * state.endswith(AFTER_A_GAP)
            if goes_on and (role in (LAID, PILED) or (role in (FOLLOW, CUT) and not spread)):
                cost += self._place_cost(kind + ", in a run", clue.stride)
            else:
                cost += self._place_cost(LEAD if role == LEAD else kind, distance, spread or seating.USUAL_SPREAD)
        row += ", onto the last" * (clue.overlaps and kind == "play" and role == FOLLOW)
        cost += (
            costs.mixed("beside", row, _STILL_THERE)
            if beside == BOTH_THERE
            else costs.of("beside", row, BESIDE[beside])
        )
        cost = self._known[key] = cost + self.looks(kind)
        return cost

    def _place_cost(self, row: str, band: str, spread: float = 0.0) -> float:
        """Of lying just there, of all the places in its band. So measures from a card and from a middle compare."""
        return self._costs.of("distance", row, band) + seating.room(band, spread)

    def _incident(self, role: str, setting: Setting, kinds: Kinds, playing: bool) -> float:
        when = ", before play" if not playing else ", in a run" * (role == setting.before == SHOWN)
        return self.role(role, role, setting) + self.card(role + when, kinds)

    def incident(self, roles: Sequence[str], setting: Setting, kinds: Kinds, account: Account) -> Incident:
        """The likeliest of these. None changes the table, so the others matter only as the starts of runs."""
        if (known := self._incidents.get(key := (setting, kinds, account.runs))) is None:
            playing = account.number > 0
            ways = {role: (self._incident(role, setting, kinds, playing), 1) for role in roles}
            for role, length, extra in account.runs if len(roles) > 1 else ():
                cost = extra + self._incident(role, setting._replace(before=role), kinds, playing)
                ways[role] = min(ways.get(role, (cost, length + 1)), (cost, length + 1))
            best = min(ways, key=ways.__getitem__)
            least, length = ways.pop(best)
            runs = [Run(role, n, round(cost - least, 1)) for role, (cost, n) in ways.items() if role in _BUNCHED]
            known = self._incidents[key] = Incident(least, best, length, tuple(x for x in runs if x.extra < RUN_DEPTH))
        return known
