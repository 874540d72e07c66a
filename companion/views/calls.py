"""The keys for the dealer, and for the calls that a game declares."""

from collections.abc import Iterable
from typing import Any

from companion import state
from companion.actions import Action
from companion.commands import revision_of
from companion.commands.calls import DEALER, MakeCalls, calls_of
from companion.commands.deals import PassOut
from companion.open_game import OpenGame
from scorekeeper import Deal
from scorekeeper.tricks.calls import CallKind, OfferRow, Stage, in_spoken_order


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
            shown.append(state.Call(prefix + row.label, row.player, tuple(keys), row.made))
    return shown
