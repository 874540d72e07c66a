"""The keys for the dealer, and for the calls that a game declares."""

from collections.abc import Iterable
from typing import Any

from companion import state
from companion.actions import Action
from companion.commands import revision_of
from companion.commands.calls import DEALER, MakeCalls, calls_of
from companion.commands.deals import PassOut
from companion.sitting import Sitting
from scorekeeper import Deal
from scorekeeper.tricks.calls import CallKind, OfferRow, Stage, in_spoken_order


def next_deal_id(sitting: Sitting) -> str:
    """What a command for the deal after the last finished one answers. It is open until that deal is finished too."""
    last_finished = next((deal.id for deal in reversed(sitting.tricks.deals) if deal.finished), 0)
    return sitting.asking("the deal after", last_finished)


def naming(sitting: Sitting, deal: Deal) -> dict[str, Any]:
    """How a command names a deal. One that has not begun is named by the deal before it, so it is scored only once."""
    next_deal = next_deal_id(sitting)
    return {"deal": deal.id} if deal.started else {"answers": next_deal}


def wanted(deal: Deal) -> list[CallKind]:
    """The calls that are worth a place on the screen."""
    declared = in_spoken_order(calls_of(deal, Stage.OPENING, Stage.BEFORE_PLAY))
    return [call for call in (DEALER, *declared) if call.is_shown(deal)]


def _keys(sitting: Sitting, deal: Deal, row: OfferRow) -> list[Action]:
    """All the keys of one row edit the same thing, so they share a revision."""
    named = naming(sitting, deal)
    revision = revision_of(MakeCalls(choices=row.offers[0].chosen, **named), sitting)
    keys = []
    for offer in row.offers:
        command = None if offer.barred else MakeCalls(choices=offer.chosen, revision=revision, **named)
        keys.append(Action(offer.label, command, offer.likeliest, offer.stands, hint=offer.barred))
    return keys


def calls(sitting: Sitting, deal: Deal, kinds: Iterable[CallKind]) -> list[state.Call]:
    """These calls, each with its keys."""
    prefix = f"Deal {deal.number}: " if deal.finished else ""
    shown = []
    for call in kinds:
        for row in call.rows(deal):
            keys = _keys(sitting, deal, row)
            if call.may_pass_out and deal.variant.may_pass_out() and not deal.started:
                keys.append(Action("All pass", PassOut(**naming(sitting, deal))))
            shown.append(state.Call(prefix + row.label, row.player, tuple(keys), row.made))
    return shown
