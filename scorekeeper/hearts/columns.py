"""The sheet of Hearts: the pass, and the marks for the moon and the queen."""

from scorekeeper.cards import QUEEN_OF_SPADES
from scorekeeper.hearts.calls import Pass, has_passing, passing, shooter
from scorekeeper.sheet import SheetMark, Side
from scorekeeper.tricks.columns import SheetColumn
from scorekeeper.tricks.deal import Deal

MOON = SheetMark("moon", "☾", "shot the moon", "☾ shot the moon.")
QUEEN = SheetMark("queen", "♛", "took the queen", "♛ took the queen.")


def _pass(deal: Deal, _: Side) -> str:
    direction = passing(deal.rules, deal.start, deal.details)
    return "None" if direction == "hold" else direction.capitalize()


def _queen_by_points(deal: Deal, entered: tuple[int, ...]) -> str | None:
    """Typed points show who took the queen, where she is worth all the other cards and only one has that much."""
    values = deal.terms.values
    queen = values.get(QUEEN_OF_SPADES, 0)
    if deal.terms.undealt or min(values.values()) < 0 or 2 * queen < sum(values.values()):
        return None
    enough = [player for player, points in zip(deal.players, entered, strict=True) if points >= queen]
    return enough[0] if len(enough) == 1 else None


def _queen(deal: Deal) -> str | None:
    """Who took the queen of spades, where that is known."""
    if deal.details.entered is not None:
        return _queen_by_points(deal, deal.details.entered)
    if deal.typed or QUEEN_OF_SPADES in deal.unplaced:
        return None
    return next((trick.winner for trick in deal.tricks if QUEEN_OF_SPADES in trick.cards), None)


def moon_and_queen(deal: Deal) -> dict[str, SheetMark]:
    if deal.void or deal.awaits_confirmation:
        return {}
    if shot_by := shooter(deal):
        return {shot_by: MOON}
    taker = _queen(deal)
    return {taker: QUEEN} if taker else {}


COLUMNS = (SheetColumn("Pass", "deal", _pass, has_passing, folds=True, corrects=Pass.name),)
