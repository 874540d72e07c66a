"""The columns of the Chicago, duplicate and rubber sheets."""

from scorekeeper.bridge.rules import DUPLICATE, RUBBER
from scorekeeper.bridge.terms import bridge_terms, outcome_of
from scorekeeper.sheet import AcrossTheLine
from scorekeeper.tricks.columns import SheetColumn
from scorekeeper.tricks.deal import Deal

Players = tuple[str, ...]


def _is_duplicate(deal: Deal) -> bool:
    return bool(deal.rules.scoring == DUPLICATE)


def _contract(deal: Deal, _: Players) -> str:
    contract = bridge_terms(deal.terms).contract
    return contract.symbol if contract else ""


def _result(deal: Deal, _: Players) -> str:
    contract, outcome = bridge_terms(deal.terms).contract, outcome_of(deal)
    if contract is None or outcome is None or outcome.made is None:
        return ""
    return f"{outcome.made} ({contract.result(outcome.made)})"


def across_the_line(deal: Deal) -> AcrossTheLine | None:
    """Where a rubber's deal is written. Points that were put in by hand differ from the cards' above the line."""
    if deal.rules.scoring != RUBBER:
        return None
    outcome = outcome_of(deal)
    if not (deal.counted and deal.scored):
        return AcrossTheLine()
    if outcome is None or outcome.rubber is None:
        return AcrossTheLine(above=deal.points)
    terms = bridge_terms(deal.terms)
    below = {player: outcome.rubber.below[terms.seat_of(player).side] for player in deal.points}
    above = {player: points - below[player] for player, points in deal.points.items()}
    return AcrossTheLine(above, below, is_last=bool(outcome.rubber.bonus))


def wins_a_game(deal: Deal) -> bool:
    """Whether a deal ends a game of a rubber."""
    outcome = outcome_of(deal)
    return bool(outcome and outcome.rubber and outcome.rubber.game)


def _board(deal: Deal, _: Players) -> str:
    return str(bridge_terms(deal.terms).board)


def _vulnerable(deal: Deal, _: Players) -> str:
    return bridge_terms(deal.terms).vulnerable.value


COLUMNS = (
    SheetColumn("Board", "deal", _board, _is_duplicate, folds=True, corrects="board"),
    SheetColumn("Vulnerable", "deal", _vulnerable, folds=True, corrects="vulnerable"),
    SheetColumn("Dealer", "deal", lambda deal, _: deal.dealer or "", folds=True, beneath=True),
    SheetColumn("Contract", "deal", _contract, corrects="contract"),
    SheetColumn(
        "By", "deal", lambda deal, _: bridge_terms(deal.terms).declarer or "", corrects="contract", beneath=True
    ),
    SheetColumn("Result", "deal", _result, corrects="made"),
)
