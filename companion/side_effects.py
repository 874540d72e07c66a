"""Words what an edit changed beyond the thing that was edited: other cards, and penalties that were upheld."""

from collections.abc import Collection, Sequence

from scorekeeper import Deal, Infraction
from scorekeeper.tricks.layout import Turn

MOST_NAMED = 3  # cards; more than these are only counted


def _turns(deal: Deal) -> dict[int, tuple[int, Turn]]:
    """Each play's turn, with the number of its trick."""
    return {turn.id: (trick.number, turn) for trick in deal.tricks for turn in trick.order}


def _symbol(turn: Turn) -> str:
    return turn.card.symbol if turn.card else "unknown"


def _changed_cards(before: Deal, after: Deal, edited_plays: Collection[int]) -> list[str]:
    earlier_turns = _turns(before)
    renamed, moved = [], []
    for play, (trick, turn) in _turns(after).items():
        if play in edited_plays or play not in earlier_turns:
            continue
        earlier_trick, earlier = earlier_turns[play]
        seat_changed = before.players.index(earlier.player) != after.players.index(turn.player)
        if turn.card != earlier.card:
            renamed.append(f"{turn.player}'s card in trick {trick} is now {_symbol(turn)}, not {_symbol(earlier)}.")
        elif seat_changed or trick != earlier_trick:
            card = turn.card.symbol if turn.card else "An unknown card"
            moved.append(f"{card} is now {turn.player}'s, in trick {trick}.")
    if len(renamed) > MOST_NAMED:
        renamed = [f"{len(renamed)} cards of deal {after.number} are now read as other cards."]
    if len(moved) > MOST_NAMED:
        moved = [f"{len(moved)} cards of deal {after.number} now belong to another player or trick."]
    return renamed + moved


def _upheld_revokes(deal: Deal) -> list[Infraction]:
    return [found for found in deal.infractions if found.kind == "revoke" and found.status == "upheld"]


def _lifted_penalties(before: Deal, after: Deal) -> list[str]:
    still_upheld = {play for found in _upheld_revokes(after) for play in found.plays}
    cleared = dict.fromkeys(found.player for found in _upheld_revokes(before) if still_upheld.isdisjoint(found.plays))
    return [f"The penalty for {player}'s revoke in deal {after.number} is lifted." for player in cleared]


def side_effects(before: Sequence[Deal], after: Sequence[Deal], edited_plays: Collection[int]) -> list[str]:
    """Sentences for what differs between a game's deals before and after an edit of `edited_plays`, or of none."""
    earlier_deals = {deal.id: deal for deal in before}
    sentences = []
    for deal in after:
        earlier = earlier_deals.get(deal.id)
        if earlier is None or earlier is deal or len(earlier.players) != len(deal.players):
            continue
        sentences += _changed_cards(earlier, deal, edited_plays)
        sentences += _lifted_penalties(earlier, deal)
    return sentences
