"""The columns of the Chicago, duplicate and rubber sheets."""

from scorekeeper.bridge.rules import DUPLICATE, RUBBER
from scorekeeper.bridge.terms import bridge_terms, outcome_of
from scorekeeper.tricks.columns import SheetColumn
from scorekeeper.tricks.deal import Deal

Players = tuple[str, ...]


def _is_duplicate(deal: Deal) -> bool:
    return bool(deal.rules.scoring == DUPLICATE)


def _is_rubber(deal: Deal) -> bool:
    return bool(deal.rules.scoring == RUBBER)


def _contract(deal: Deal, _: Players) -> str:
    contract = bridge_terms(deal.terms).contract
    return contract.symbol if contract else ""


def _result(deal: Deal, _: Players) -> str:
    contract, outcome = bridge_terms(deal.terms).contract, outcome_of(deal)
    if contract is None or outcome is None or outcome.made is None:
        return ""
    return f"{outcome.made} ({contract.result(outcome.made)})"


def _above(deal: Deal, side: Players) -> str:
    outcome = outcome_of(deal)
    if outcome is None or outcome.rubber is None:
        return ""
    return str(outcome.rubber.above[bridge_terms(deal.terms).seat_of(side[0]).side] or "")


def _below(deal: Deal, side: Players) -> str:
    outcome = outcome_of(deal)
    if outcome is None or outcome.rubber is None:
        return ""
    return str(outcome.rubber.below[bridge_terms(deal.terms).seat_of(side[0]).side] or "")


def wins_a_game(deal: Deal) -> bool:
    """Whether a deal ends a game of a rubber."""
    outcome = outcome_of(deal)
    return bool(outcome and outcome.rubber and outcome.rubber.game)


COLUMNS = (
    SheetColumn("Board", "deal", lambda deal, _: str(bridge_terms(deal.terms).board), _is_duplicate, corrects="board"),
    SheetColumn("Dealer", "deal", lambda deal, _: deal.dealer or "", folds=True),
    SheetColumn(
        "Vulnerable",
        "deal",
        lambda deal, _: bridge_terms(deal.terms).vulnerable.value,
        folds=True,
        corrects="vulnerable",
    ),
    SheetColumn("Contract", "deal", _contract, corrects="contract"),
    SheetColumn("By", "deal", lambda deal, _: bridge_terms(deal.terms).declarer or "", corrects="contract"),
    SheetColumn("Result", "deal", _result, corrects="made"),
    SheetColumn("Above", "side", _above, _is_rubber, replaces_points=True),
    SheetColumn("Below", "side", _below, _is_rubber, replaces_points=True),
)
