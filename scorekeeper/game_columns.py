"""The sheets of the games of tricks that are one module each."""

from dataclasses import replace

from scorekeeper.sheet import RINGED, SheetMark, Side
from scorekeeper.tricks.columns import SheetColumn
from scorekeeper.tricks.common_calls import Bids, bid_part
from scorekeeper.tricks.common_columns import TRICKS, TRUMPS, has_tricks
from scorekeeper.tricks.deal import Deal


def _bids(deal: Deal, side: Side) -> str:
    """Such as "3+nil". A partner who has yet to bid leaves a gap."""
    call = deal.variant.find_call(Bids.name)
    made = call.chosen(deal) if call else {}
    bids = [made.get(bid_part(player), "") for player in side]
    return "+".join(bid or "…" for bid in bids) if any(bids) else ""


def _bags(deal: Deal, side: Side) -> str:
    """The bags that a side holds after the deal."""
    if not deal.scored or deal.details.written:
        return ""
    return deal.variant.carry_on_sheet(deal.outcome.carry.get(side[0], 0))


def _ring_if_made(deal: Deal, side: Side) -> SheetMark | None:
    (player,) = side
    is_exact = deal.scored and has_tricks(deal) and deal.bids.get(player) == deal.taken[player]
    return RINGED if is_exact and deal.outcome.points[player] > 0 else None  # a revoke may have undone it


def _maker(deal: Deal, _: Side) -> str:
    call = deal.variant.find_call("maker")
    return call.write(deal, str) if call else ""


SPADES = (
    SheetColumn("Bid", "side", _bids, corrects=Bids.name),
    TRICKS,
    SheetColumn("Bags", "side", _bags, folds=True),
)
OH_HELL = (
    SheetColumn("Cards", "deal", lambda deal, _: str(deal.terms.each)),
    replace(TRUMPS, folds=True),
    SheetColumn("Bid", "player", _bids, mark=_ring_if_made, corrects=Bids.name, replaces_points=True),
    replace(TRICKS, label="Took", folds=True),
)
WHIST = (TRUMPS, TRICKS)
EUCHRE = (TRUMPS, SheetColumn("Maker", "deal", _maker, corrects="maker"), TRICKS)
SERGEANT_MAJOR = (
    SheetColumn("Dealer", "deal", lambda deal, _: deal.dealer or "", folds=True, corrects="dealer"),
    TRUMPS,
    TRICKS,
)
