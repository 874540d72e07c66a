"""One deal, trick by trick, as a review shows it."""

from companion.actions import Action
from companion.commands.deals import LookThrough
from companion.open_game import OpenGame
from companion.state import Replay, ReplayedTrick
from companion.views.calls import calls, wanted
from companion.views.questions import alert, findings, questions
from companion.views.table import undo_and_redo
from companion.views.tricks import trick_slots
from scorekeeper import Deal, Trick
from scorekeeper.tricks.questions import is_sure


def _replayed(open_game: OpenGame, deal: Deal, trick: Trick) -> ReplayedTrick:
    story = f"Trick {trick.number}: {trick.leader} led"
    if trick.winner:
        story += f", and {trick.winner} took it"
    taken = dict.fromkeys(deal.players, 0)
    for earlier in deal.tricks[: trick.number]:
        if earlier.winner:
            taken[earlier.winner] += deal.terms.stake(earlier.cards)
    running = "So far: " + ", ".join(f"{player} {count}" for player, count in taken.items())
    latest_first = (open_game.picture(turn.id) for turn in reversed(trick.order))
    picture = next(filter(None, latest_first), None)
    return ReplayedTrick(f"{story}.", running, picture, trick_slots(deal, trick))


def _outcome(deal: Deal) -> str:
    if deal.void:
        return "Misdeal"
    points = "    ".join(f"{player} {'?' if deal.scoring.wants else n}" for player, n in deal.points.items())
    outcome = f"{points}    ({deal.known})"
    if is_sure(deal):
        return outcome
    return f"Not sure:    {outcome}" if deal.complete else f"Unfinished:    {outcome}"


def replay(open_game: OpenGame, id: int, whole: bool) -> Replay | None:
    """Word the deal with that id, or else the first. With `whole`, it offers the game's other deals."""
    deals = open_game.tricks.deals
    if not deals:
        return None
    deal = next((each for each in deals if each.id == id), deals[0])
    return Replay(
        open_game.id,
        deal.id,
        _outcome(deal),
        tuple(_replayed(open_game, deal, trick) for trick in deal.tricks),
        *undo_and_redo(open_game),
        alert(open_game, [deal]),
        (*questions(open_game, [deal], deal.id), *findings(open_game, [deal])),
        tuple(calls(open_game, deal, wanted(deal))),
        tuple(Action(f"Deal {each.number}", LookThrough(each.id), checked=each is deal) for each in deals if whole),
        "" if deal.tricks else "This deal has its points, but no tricks.",
        is_sure(deal),
    )
