"""Bids, trumps, the maker and the dealer, each at one tap."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any

from companion import state
from companion.actions import Action
from companion.commands.deals import Call, PassOut, trump_choices
from companion.revisions import revision_of
from companion.sitting import Sitting
from scorekeeper import Deal
from scorekeeper.players import left_of


def next_deal_id(sitting: Sitting) -> str:
    """What a command for the deal after the last finished one answers. It is open until that deal is finished too."""
    last_finished = next((deal.id for deal in reversed(sitting.tricks.deals) if deal.finished), 0)
    return sitting.asking("the deal after", last_finished)


def naming(sitting: Sitting, deal: Deal) -> dict[str, Any]:
    """How a command names a deal. One that has not begun is named by the deal before it, so it is scored only once."""
    next_deal = next_deal_id(sitting)
    return {"deal": deal.id} if deal.started else {"answers": next_deal}


def wanted(deal: Deal) -> set[str]:
    """The calls that are worth a place on the screen."""
    kinds: set[str] = set(deal.working.variant.calls)
    terms, marks = deal.terms, deal.marks
    if terms.trump_known and not (marks.trump or marks.no_trump or marks.turned):
        kinds.discard("trump")
    open_ = marks.dealer or not deal.dealer
    needed = "dealer" in kinds or not (terms.openings or deal.started)
    return kinds | {"dealer"} if open_ and needed else kinds - {"dealer"}


def _bids(deal: Deal, at: dict[str, Any], label: str) -> Iterator[state.Call]:
    variant, terms, bids = deal.working.variant, deal.terms, deal.bids
    names, last = variant.bids(terms), terms.dealer or terms.players[-1]
    hook = variant.barred_bid(terms, {player: bid for player, bid in bids.items() if player != last})
    for player in (left_of(last, terms.players, n + 1) for n in range(len(terms.players))):
        actions = tuple(
            Action(name, None, checked=bids.get(player) == bid, hint="The bids may not add up to the tricks")
            if (player, bid) == (last, hook)
            else Action(name, Call(bids={player: name}, **at), checked=bids.get(player) == bid)
            for bid, name in names.items()
        )
        yield state.Call(
            f"{label}{player} bids", player, actions, names.get(bids[player], "") if player in bids else ""
        )


def _with_revision(call: state.Call, sitting: Sitting) -> state.Call:
    """All the choices of one call edit the same thing, so they share a revision."""
    revision = next(revision_of(each.command, sitting) for each in call.actions if isinstance(each.command, Call))
    actions = []
    for action in call.actions:
        if isinstance(action.command, Call):
            action = replace(action, command=replace(action.command, revision=revision))
        actions.append(action)
    return replace(call, actions=tuple(actions))


def calls(sitting: Sitting, deal: Deal, kinds: Collection[str]) -> list[state.Call]:
    """The calls of these kinds, each with its choices."""
    return [_with_revision(call, sitting) for call in _calls(sitting, deal, kinds)]


def _calls(sitting: Sitting, deal: Deal, kinds: Collection[str]) -> Iterator[state.Call]:
    at, label = naming(sitting, deal), f"Deal {deal.number}: " * deal.finished
    players, terms, marks = deal.players, deal.terms, deal.marks
    if "dealer" in kinds:
        actions = [Action(player, Call(dealer=player, **at), checked=player == deal.dealer) for player in players]
        yield state.Call(f"{label}Dealer", None, tuple(actions), deal.dealer or "")
    if "trump" in kinds:
        actions = [
            Action(name, Call(trump=name, **at), deal.working.trumps == (suit,), terms.trumps == (suit,))
            for name, suit in trump_choices(deal).items()
        ]
        yield state.Call(f"{label}Trumps", None, tuple(actions), "".join(a.label for a in actions if a.checked))
    if "maker" in kinds:
        actions = [
            Action(
                p + " alone" * alone, Call(maker=p, alone=alone, **at), checked=(p, alone) == (marks.maker, marks.alone)
            )
            for alone in (False, True)
            for p in players
        ]
        actions += [Action("All pass", PassOut(**at))] * (deal.working.variant.may_pass_out() and not deal.started)
        yield state.Call(f"{label}Maker", None, tuple(actions), "".join(a.label for a in actions if a.checked))
    if "bids" in kinds:
        yield from _bids(deal, at, label)
