"""One deal, worked out from its record alone: tricks, findings and points."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from scorekeeper.cards import Card, Suit
from scorekeeper.errors import InputError
from scorekeeper.hearts.rules import Pack, Rules, pack_for
from scorekeeper.hearts.scoring import Haul, haul_for, score, shooter_of
from scorekeeper.hearts.terms import terms_for
from scorekeeper.players import left_of
from scorekeeper.tricks.faults import find_faults
from scorekeeper.tricks.findings import Infraction, with_status
from scorekeeper.tricks.layout import Trick, lay_out
from scorekeeper.tricks.records import DealRecord, Marks, Play
from scorekeeper.tricks.revokes import find_revokes
from scorekeeper.tricks.terms import Terms


@dataclass(frozen=True)
class Deal:
    """A snapshot: ask the game again after a change."""

    players: tuple[str, ...]
    rules: Rules
    dealer: str | None
    passing: str
    tricks: tuple[Trick, ...]
    infractions: tuple[Infraction, ...]
    points: Mapping[str, int]
    complete: bool
    turn: str | None  # who is to play, where that is known
    shooter: str | None
    unplaced: tuple[Card, ...]  # scoring cards whose taker is not known
    out_of: Mapping[str, tuple[Suit, ...]]
    _record: DealRecord
    number: int = 0
    counted: bool = True  # False for a misdeal, and after the game's end

    @property
    def id(self) -> int:
        return self._record.id

    @property
    def plays(self) -> tuple[Play, ...]:
        return self._record.plays

    @property
    def void(self) -> bool:
        return self._record.marks.void

    @property
    def claimer(self) -> str | None:
        return self._record.marks.claimer

    @property
    def awaits_moon_choice(self) -> bool:
        return bool(self.shooter) and self.rules.moon == "choice" and not self._record.marks.moon

    @property
    def known(self) -> str:
        """How the deal is known: "all 52 seen", "50 seen, 2 inferred"."""
        if self._record.marks.entered is not None:
            return "entered as points"
        turns = [turn for trick in self.tricks for turn in trick.turns if turn.play or trick.winner]
        seen = sum(turn.sure for turn in turns)
        unknown = sum(turn.card is None for turn in turns)
        counts = {"seen": seen, "inferred": len(turns) - seen - unknown, "unknown": unknown}
        if seen == len(turns):
            return f"all {seen} seen"
        return ", ".join(f"{count} {how}" for how, count in counts.items() if count)

    @property
    def terms(self) -> Terms:
        return terms_for(self.rules, self.players, self.dealer, self.marks.first)

    @property
    def marks(self) -> Marks:
        return self._record.marks

    @property
    def started(self) -> bool:
        return self._started

    @property
    def finished(self) -> bool:
        return self._finished

    @property
    def _pack(self) -> Pack:
        return pack_for(self.rules, len(self.players))

    @property
    def _started(self) -> bool:
        return bool(self.plays) or self.complete or self.void

    @property
    def _finished(self) -> bool:
        return self.complete or self.void or self._record.marks.raised is not None

    @property
    def _clock(self) -> float:
        return max([self._record.marks.time, *(play.time for play in self.plays)])


def _haul(
    tricks: Sequence[Trick], players: Sequence[str], pack: Pack, marks: Marks, complete: bool
) -> tuple[Haul, list[Card]]:
    """What each player took, and the scoring cards whose place is a guess or unknown."""
    piles: dict[str, list[Card]] = {player: [] for player in players}
    rest = set(pack.values).difference(marks.kitty)
    blind = set()  # who took a card that nobody saw; None stands for the undealt cards
    for trick in tricks:
        if taker := trick.winner or marks.claimer:
            piles[taker] += filter(None, trick.cards)
            rest.difference_update(trick.cards)
            if any(turn.card is None and (turn.play or trick.winner) for turn in trick.turns):
                blind.add(taker)
    takers = {trick.winner for trick in tricks if trick.winner} | {marks.claimer} - {None}
    keeper = tricks[0].winner or marks.claimer if tricks else marks.claimer
    if pack.kitty and keeper:
        piles[keeper] += marks.kitty
    places: set[str | None] = {*blind, *([marks.claimer] if marks.claimed else [])}
    if len(marks.kitty) < pack.unplayed:
        places.add(keeper if pack.kitty else None)
    unplaced = sorted(rest) if complete and len(places) > 1 else []
    if complete and (marks.claimer or len(places) == 1):
        if taker := marks.claimer or places.pop():
            piles[taker] += rest
        rest = set()
    # Cards thrown in to nobody are tricks that nobody took, so they make no sun.
    swept = complete and len(takers) == 1 and (marks.claimer or not marks.claimed)
    return Haul(piles, rest, takers.pop() if swept else None, marks.moon), unplaced


def _turn(tricks: Sequence[Trick], players: Sequence[str], first: str | None) -> str | None:
    if not tricks:
        return first
    last = tricks[-1]
    waiting = (turn.player for turn in last.turns if turn.play is None)
    return last.winner or next(waiting, left_of(last.turns[-1].player, players))


def work_out(record: DealRecord, players: tuple[str, ...], rules: Rules, dealer: str | None, passing: str) -> Deal:
    marks, pack = record.marks, pack_for(rules, len(players))
    by_dealer = rules.first_lead == "left-of-dealer"
    first = marks.first or (left_of(dealer, players) if dealer and by_dealer else None)
    opener = first or next((play.player for play in record.plays if play.player), players[0])
    closed = marks.raised is not None and not marks.claimed
    tricks = lay_out(record.plays, players, pack, opener, closed)
    if by_dealer and tricks and not dealer:
        dealer = left_of(tricks[0].leader, players, -1)
    revokes, out_of = find_revokes(tricks, players, pack)
    found = [] if marks.void else revokes + find_faults(tricks, rules, pack, first)
    found.sort(key=lambda each: (each.candidates[0].trick, players.index(each.candidates[0].player)))
    infractions = tuple(with_status(each, tricks, marks) for each in found)
    played_out = len(tricks) == pack.each and tricks[-1].winner is not None
    complete = not marks.void and (played_out or marks.claimed or marks.entered is not None)
    haul, unplaced = _haul(tricks, players, pack, marks, complete)
    if marks.entered is not None:
        entered = dict(zip(players, marks.entered, strict=True))
        try:
            haul, unplaced = haul_for(entered, rules, pack, marks.bonus_taker), []
        except InputError:
            if record.kept is None:
                raise
        haul = replace(haul, moon=marks.moon or haul.moon)
    offenders = {x.player for x in infractions if x.player and (x.kind, x.status) == ("revoke", "upheld")}
    offenders = set() if rules.revoke == "none" else offenders
    points = score(haul, rules if complete else _moonless(rules), pack, offenders)
    if marks.void:
        points = dict.fromkeys(players, 0)
    elif record.kept is not None:
        points = dict(zip(players, record.kept, strict=True))
    return Deal(
        players=players,
        rules=rules,
        dealer=dealer,
        passing=passing,
        tricks=tricks,
        infractions=infractions,
        points=points,
        complete=complete,
        turn=None if complete or marks.void else _turn(tricks, players, first),
        shooter=shooter_of(haul, rules, pack) if complete and not offenders else None,
        unplaced=tuple(unplaced),
        out_of=out_of,
        _record=record,
    )


@lru_cache(maxsize=16)
def _moonless(rules: Rules) -> Rules:
    """A moon is not shot until the deal is over."""
    return replace(rules, moon="off")


def if_trusted(deal: Deal) -> Deal:
    """The deal as it would be if no card were doubted."""
    if not any(play.doubted for play in deal.plays):
        return deal
    record = replace(deal._record, plays=tuple(replace(play, doubted=False) for play in deal.plays))
    return work_out(record, deal.players, deal.rules, deal.dealer, deal.passing)
