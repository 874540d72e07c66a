"""Where a game stands between deals, and how each entry in its ledger moves that on."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from scorekeeper.edits import Adjustment
from scorekeeper.players import Player
from scorekeeper.tricks.deal import Deal
from scorekeeper.tricks.questions import is_sure
from scorekeeper.tricks.records import DealDetails, DealRecord, Ending, Entry, RuleChange, Seating
from scorekeeper.tricks.referee import work_out
from scorekeeper.tricks.variant import DealStart, Outcome, Variant


@dataclass(frozen=True)
class TrickStanding:
    players: tuple[Player, ...]
    variant: Variant[Any]
    totals: Mapping[Player, int]
    dealer: str | None = None  # of the next deal
    cycle: int = 0  # the next deal's place in the game's cycle
    listed: int = 0  # how many deals are on the sheet
    played: int = 0  # of those, how many were finished and were no misdeal
    counted: int = 0  # and how many are in the totals
    clock: float = 0.0
    carry: Mapping[str, int] = field(default_factory=dict)
    winners: tuple[str, ...] = ()
    ended: bool = False  # by the table's word or a deal's, whatever the totals
    closing: Outcome | None = None  # what was scored as it ended
    outright: bool = False  # by one deal, whatever the totals
    sure: bool = True  # of every finished deal
    deal: Deal | None = None  # the latest

    def start(self, details: DealDetails) -> DealStart:
        """How the next deal begins, given its details."""
        dealer = details.dealer or self.dealer
        return DealStart(self.players, dealer, self.cycle, self.played, self.carry, self.variant.rules.clockwise)

    def side_of(self, player: str) -> tuple[str, ...]:
        return self.variant.terms(self.start(DealDetails()), DealDetails()).side_of(player)

    def leaders(self) -> tuple[str, ...]:
        """Those who are seated and have the best total."""
        totals = [self.totals[player] for player in self.players]
        best = min(totals) if self.variant.lowest_wins else max(totals)
        return tuple(player for player in self.players if self.totals[player] == best)


def advance(entry: Entry, before: TrickStanding) -> TrickStanding:
    """The standing after one more entry of the ledger."""
    match entry:
        case DealRecord():
            return _after_deal(entry, before)
        case Seating():
            return _reseated(entry, before)
        case RuleChange():
            return _with_rules(entry, before)
        case Ending():
            return replace(before, ended=True) if before.winners else _ended(before)


def _ended(before: TrickStanding) -> TrickStanding:
    """The standing once the game has stopped, with any points that it gives for what was left unfinished."""
    closing = before.variant.closing_points(before.start(DealDetails()))
    points = closing.points if closing else {}
    now = replace(before, totals={name: total + points.get(name, 0) for name, total in before.totals.items()})
    return replace(now, winners=now.leaders(), ended=True, closing=closing)


def adjusted(points: Mapping[str, int], before: TrickStanding) -> TrickStanding:
    """The standing after a penalty, or totals from paper."""
    now = replace(before, totals={name: total + points.get(name, 0) for name, total in before.totals.items()})
    if now.outright or now.totals == before.totals:
        return now
    return replace(now, winners=now.leaders()) if now.ended else _judged(now)


def is_brought_over(entry: Adjustment, before: TrickStanding) -> bool:
    """Whether a row holds totals from paper: it says so, or it gives players their first points before any deal."""
    if entry.brought_over is not None:
        return entry.brought_over
    return before.counted == 0 and not any(before.totals.get(player) for player, _ in entry.points)


def adjustment_keyword(entry: Adjustment, before: TrickStanding) -> str:
    """The notation's keyword under which a row reads back the same: `adjust`, wherever that will do."""
    points = dict(entry.points)
    if any(points.get(partner) != points[player] for player in points for partner in before.side_of(player)):
        return "unshared"
    by_place = is_brought_over(replace(entry, brought_over=None), before)
    if not points or is_brought_over(entry, before) == by_place:
        return "adjust"
    return "brought over" if entry.brought_over else "penalty"


def with_carry_of_totals(now: TrickStanding, players: Iterable[str]) -> TrickStanding:
    """The standing once these players carry on whatever their totals show."""
    if not now.variant.totals_hold_carry:
        return now
    shown = {player: now.variant.carry_of_total(now.totals[player]) for player in players}
    return replace(now, carry={**now.carry, **shown})


def _judged(now: TrickStanding) -> TrickStanding:
    """The standing with its winners, if the game is over."""
    variant, leaders = now.variant, now.leaders()
    over = variant.is_over([now.totals[player] for player in now.players], now.counted, now.clock)
    if not over:
        return replace(now, winners=())
    if variant.closing_points(now.start(DealDetails())):
        return _ended(now)
    one_side_leads = set(leaders) <= set(now.side_of(leaders[0]))
    return replace(now, winners=leaders if one_side_leads or variant.shares_win() else ())


def _after_deal(record: DealRecord, before: TrickStanding) -> TrickStanding:
    variant = before.variant
    deal = work_out(record, variant, before.start(record.details))
    deal = replace(
        deal, number=before.listed + 1, counted=not (before.winners or deal.void or deal.awaits_confirmation)
    )
    now = replace(
        before,
        deal=deal,
        dealer=deal.dealer,
        cycle=variant.place_in_cycle(deal.start, record.details),
        listed=deal.number if deal.started else before.listed,
        clock=max(before.clock, deal.clock),
    )
    if deal.awaits_confirmation and deal.finished:  # it may be no deal, so its first lead names no dealer either
        return replace(now, dealer=record.details.dealer or before.dealer, sure=False)
    if (deal.void and not record.details.passed) or not (deal.started and deal.finished):
        return now
    now = replace(now, dealer=deal.dealer and deal.start.after(deal.dealer))
    if not deal.void:
        now = replace(now, cycle=now.cycle + 1, played=now.played + 1, sure=now.sure and is_sure(deal))
    if not (deal.scored and deal.counted):
        return now
    outcome = deal.outcome
    totals = dict(before.totals)
    for player, points in deal.points.items():
        totals[player] = variant.added(totals[player], points)
    carry = {**outcome.carry, **variant.carry_of_points(before.carry, dict(deal.details.written))}
    now = replace(now, totals=totals, counted=now.counted + 1, carry=carry)
    if outcome.ends_game:
        return _ended(now)
    return replace(now, winners=outcome.victors, outright=True) if outcome.victors else _judged(now)


def _with_rules(change: RuleChange, before: TrickStanding) -> TrickStanding:
    """The standing under other rules. If they turn the play round, the deal passes the other way from the last."""
    now = replace(before, variant=replace(before.variant, rules=change.rules))
    last = before.deal
    turned_round = now.variant.rules.clockwise != before.variant.rules.clockwise
    if turned_round and last and last.dealer and last.players == before.players and before.dealer != last.dealer:
        return replace(now, dealer=now.start(DealDetails()).after(last.dealer))
    return now


def _reseated(seating: Seating, before: TrickStanding) -> TrickStanding:
    totals = dict.fromkeys(seating.players, 0) | dict(before.totals)
    if not before.winners:
        totals |= {heir: before.totals[old] for heir, old in seating.heirs} | dict(seating.scores)
    heirs = sorted(seating.heirs, key=lambda pair: seating.players.index(pair[0]))
    successor = {old: heir for heir, old in heirs} | {name: name for name in seating.players}
    dealer = None
    if before.dealer:
        start = before.start(DealDetails())
        around = (start.after(before.dealer, n) for n in range(len(before.players)))
        dealer = next((successor[name] for name in around if name in successor), None)
    carry = {successor[name]: figure for name, figure in before.carry.items() if name in successor}
    now = replace(before, players=seating.players, totals=totals, dealer=dealer, carry=carry)
    if not now.variant.totals_hold_carry:
        return now
    inherited = {heir: before.carry.get(old, 0) for heir, old in seating.heirs if old in before.players}
    arrived = [name for name in seating.players if name not in before.players and name not in inherited]
    agreed = [name for name, score in seating.scores if score != before.totals.get(name)]
    return with_carry_of_totals(replace(now, carry=carry | inherited), [*arrived, *agreed])
