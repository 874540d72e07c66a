"""The keys for the dealer, and for the calls that a game declares."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from companion import state
from companion.actions import Action, Group
from companion.commands import revision_of
from companion.commands.calls import DEALER, MakeCalls, calls_of
from companion.commands.deals import PassOut
from companion.open_game import OpenGame
from scorekeeper import Deal
from scorekeeper.players import counted
from scorekeeper.tricks.calls import TICKED, CallKind, Offer, OfferRow, Stage, in_spoken_order


def next_deal_id(open_game: OpenGame) -> str:
    """What a command for the deal after the last finished one answers. It is open until that deal is finished too."""
    last_finished = next((deal.id for deal in reversed(open_game.tricks.deals) if deal.finished), 0)
    return open_game.asking("the deal after", last_finished)


def naming(open_game: OpenGame, deal: Deal) -> dict[str, Any]:
    """How a command names a deal. One that has not begun is named by the deal before it, so it is scored only once."""
    next_deal = next_deal_id(open_game)
    return {"deal": deal.id} if deal.started else {"answers": next_deal}


def wanted(deal: Deal) -> list[CallKind]:
    """The calls that are worth a place on the screen."""
    declared = in_spoken_order(calls_of(deal, Stage.OPENING, Stage.BEFORE_PLAY, Stage.AFTER_PLAY))
    return [call for call in (DEALER, *declared) if call.is_shown(deal)]


def _keys(open_game: OpenGame, deal: Deal, row: OfferRow) -> list[Action]:
    """All the keys of one row edit the same thing, so they share a revision."""
    named = naming(open_game, deal)
    revision = revision_of(MakeCalls(choices=row.offers[0].chosen, **named), open_game)
    keys = []
    for offer in row.offers:
        command = None if offer.barred else MakeCalls(choices=offer.chosen, revision=revision, **named)
        keys.append(Action(offer.label, command, offer.likeliest, offer.stands, hint=offer.barred))
    return keys


def calls(open_game: OpenGame, deal: Deal, kinds: Iterable[CallKind]) -> list[state.Call]:
    """These calls, each with its keys."""
    prefix = f"Deal {deal.number}: " if deal.finished else ""
    shown = []
    for call in kinds:
        for row in call.rows(deal):
            keys = _keys(open_game, deal, row)
            if call.may_pass_out and deal.variant.may_pass_out() and not deal.started:
                keys.append(Action("All pass", PassOut(**naming(open_game, deal))))
            rows = (Group("", tuple(keys)),)
            chip = row.player or row.label
            shown.append(state.Call(prefix + row.label, row.player, tuple(keys), row.made, chip, rows))
    return shown


def _paired_rows(open_game: OpenGame, deal: Deal, call: CallKind, other: CallKind, tick: str) -> tuple[Group, ...]:
    """For each choice in one call, a row of keys that make the other call too. `tick` is a part to tick, or empty."""
    first = call.parts(deal)[0]
    (other_row,) = other.rows(deal)
    rows = []
    for choice in first.choices:
        own = {first.name: choice, tick: TICKED} if tick else {first.name: choice}
        offers = []
        for offer in other_row.offers:
            stands = offer.stands and own == call.chosen(deal)
            offers.append(Offer(offer.label, {**own, **offer.chosen}, stands))
        rows.append(Group(choice, tuple(_keys(open_game, deal, OfferRow(choice, tuple(offers))))))
    if call.may_pass_out and deal.variant.may_pass_out() and not deal.started:
        rows.append(Group("", (Action("All pass", PassOut(**naming(open_game, deal))),)))
    return tuple(rows)


def _paired(open_game: OpenGame, deal: Deal, call: CallKind, other: CallKind) -> state.Call:
    """Two calls that are spoken together, such as "Ann, hearts, alone", at one tap."""
    (own,), (others,) = calls(open_game, deal, [call]), calls(open_game, deal, [other])
    made = f"{own.made}, {others.made}" if own.made and others.made else ""
    rows = _paired_rows(open_game, deal, call, other, "")
    paired = replace(own, label=f"{own.label} and {other.label.lower()}", made=made, rows=rows)
    for part in call.parts(deal):
        if part.kind == "tick":
            switched = _paired_rows(open_game, deal, call, other, part.name)
            return replace(paired, switch=part.label, switched_rows=switched)
    return paired


def _bids_so_far(deal: Deal) -> str:
    if not deal.bids:
        return ""
    return f"{sum(max(bid, 0) for bid in deal.bids.values())} of {counted(deal.terms.each, 'trick')} bid"


def call_round(open_game: OpenGame, deal: Deal) -> state.CallRound | None:
    """A deal's calls in their order. Once play has begun, only those that the score waits for are asked."""
    kinds = wanted(deal)
    partners = {call.name: deal.variant.find_call(call.made_with) for call in kinds if call.made_with}
    shown: list[state.Call] = []
    due: list[int] = []
    for call in kinds:
        if call in partners.values():
            continue
        other = partners.get(call.name)
        awaited = call.name in deal.missing_calls or (call.needed and not deal.started)
        for each in [_paired(open_game, deal, call, other)] if other else calls(open_game, deal, [call]):
            if awaited and not each.made:
                due.append(len(shown))
            shown.append(each)
    if not shown:
        return None
    # A call that the table has passed over is come back to last.
    last_made = max((place for place, each in enumerate(shown) if each.made and each.player), default=-1)
    current = next((place for place in due if place > last_made), min(due, default=None))
    return state.CallRound(tuple(shown), current, _bids_so_far(deal))
