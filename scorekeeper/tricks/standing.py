"""Where a game of Hearts stands between deals, and how each entry in its ledger moves that on."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from scorekeeper.hearts.rules import Rules
from scorekeeper.players import left_of
from scorekeeper.tricks.deal import Deal, work_out
from scorekeeper.tricks.records import DealRecord, Ending, Entry, RuleChange, Seating


@dataclass(frozen=True)
class Standing:
    players: tuple[str, ...]
    rules: Rules
    totals: Mapping[str, int]
    dealer: str | None = None  # of the next deal
    passes: int = 0  # the next deal's place in the rotation
    listed: int = 0
    counted: int = 0
    clock: float = 0.0
    winners: tuple[str, ...] = ()
    deal: Deal | None = None  # the latest

    @property
    def passing(self) -> str:
        rotation = self.rules.rotation(len(self.players))
        return rotation[self.passes % len(rotation)]

    def lowest(self) -> tuple[str, ...]:
        least = min(self.totals[player] for player in self.players)
        return tuple(player for player in self.players if self.totals[player] == least)


def advance(entry: Entry, before: Standing) -> Standing:
    match entry:
        case DealRecord():
            return _after_deal(entry, before)
        case Seating():
            return _reseated(entry, before)
        case RuleChange():
            return replace(before, rules=entry.rules)
        case Ending():
            return replace(before, winners=before.winners or before.lowest())


def _after_deal(record: DealRecord, before: Standing) -> Standing:
    marks, rules, players = record.marks, before.rules, before.players
    deal = work_out(record, players, rules, marks.dealer or before.dealer, marks.passing or before.passing)
    deal = replace(deal, number=before.listed + 1, counted=not (before.winners or deal.void))
    rotation = rules.rotation(len(players))
    by_hand = deal.passing != before.passing and deal.passing in rotation
    now = replace(
        before,
        deal=deal,
        dealer=deal.dealer,
        passes=rotation.index(deal.passing) if by_hand else before.passes,
        listed=before.listed + deal._started,
        clock=max(before.clock, deal._clock),
    )
    if deal.void or not (deal._started and deal._finished):
        return now
    now = replace(now, dealer=deal.dealer and left_of(deal.dealer, players), passes=now.passes + 1)
    if not (deal.complete and deal.counted):
        return now
    totals = dict(before.totals)
    for player, points in deal.points.items():
        totals[player] += points
        if rules.exact_halves and totals[player] == rules.target:
            totals[player] //= 2
    now = replace(now, totals=totals, counted=now.counted + 1)
    limits = (
        (rules.target, max(totals[player] for player in players)),
        (rules.deals, now.counted),
        (rules.minutes, now.clock / 60),
    )
    due = any(limit is not None and reached >= limit for limit, reached in limits)
    lowest = now.lowest()
    return replace(now, winners=lowest) if due and (rules.tie == "shared" or len(lowest) == 1) else now


def _reseated(seating: Seating, before: Standing) -> Standing:
    totals = dict.fromkeys(seating.players, 0) | dict(before.totals)
    if not before.winners:
        totals |= {heir: before.totals[old] for heir, old in seating.heirs} | dict(seating.scores)
    successor = {old: heir for heir, old in seating.heirs} | {name: name for name in seating.players}
    dealer = None
    if before.dealer:
        around = (left_of(before.dealer, before.players, n) for n in range(len(before.players)))
        dealer = next((successor[name] for name in around if name in successor), None)
    return replace(before, players=seating.players, totals=totals, dealer=dealer)
