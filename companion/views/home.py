"""The home screen: back into the last game, the same again, a new game, or an earlier one."""

from dataclasses import replace
from functools import lru_cache

from companion.actions import Action
from companion.commands.setup import NewGame, ResumeGame, SameAgain
from companion.commands.standings import ShowStandings
from companion.setup_state import EarlierGame, HomeScreen
from companion.views.seats import sides_of
from companion.workspace import Workspace
from scorekeeper import InputError
from scorekeeper.games import KINDS
from scorekeeper.players import listed
from scorekeeper.sheet import side_name
from scorekeeper.storage import StoredGame

MOST_EARLIER = 20  # games


def for_how_many(kind: str) -> str:
    fewest, most = KINDS[kind].seats
    return f"{fewest} players" if fewest == most else f"{fewest} to {most} players"


def _title(game: StoredGame) -> str:
    return KINDS[game.kind].title if game.kind in KINDS else "A game"


@lru_cache(maxsize=2 * MOST_EARLIER)
def _usual_sides(kind: str, players: tuple[str, ...]) -> list[tuple[str, ...]]:
    try:
        return sides_of(KINDS[kind].start(players, KINDS[kind].rules()))
    except (InputError, KeyError):
        return [(player,) for player in players]


def _scores(game: StoredGame) -> str:
    """The list of games holds no rules, so partners are those whom the usual rules pair, if their totals agree."""
    totals = game.totals or {}
    sides = _usual_sides(game.kind, game.players)
    if any(totals.get(side[0]) != totals.get(side[-1]) for side in sides):
        sides = [(player,) for player in game.players]
    return ", ".join(f"{side_name(side)} {totals.get(side[0], 0)}" for side in sides)


def _earlier(game: StoredGame) -> EarlierGame:
    if game.problem:
        outcome, action = "It cannot be opened", Action("Resume", None)
    elif game.winners:
        outcome, action = f"{listed(game.winners)} won", Action("See the sheet", ResumeGame(game.id))
    else:
        outcome, action = "Unfinished", Action("Resume", ResumeGame(game.id))
    when = f"{game.date.day} {game.date:%B %Y}"
    if not game.dated:
        when += f", {game.started.astimezone():%H:%M}"
    return EarlierGame(game.id, _title(game), when, _scores(game), outcome, action)


def same_again(workspace: Workspace) -> Action | None:
    last = workspace.last_evening.setup
    if last is None:
        return None
    return Action("Same again", SameAgain(), hint=f"{KINDS[last.kind].title} for {listed(last.players)}", name="again")


def home_screen(workspace: Workspace) -> HomeScreen:
    on_table = workspace.table.stored if workspace.table else None
    actions = []
    if (game := workspace.saved_games.unfinished) and game.id != on_table:
        actions.append(Action(f"Resume {_title(game)}", ResumeGame(game.id), hint=_scores(game), name="resume"))
    if again := same_again(workspace):
        actions.append(again)
    if actions:
        actions[0] = replace(actions[0], main=True)
    games = [Action(kind.title, NewGame(name), hint=for_how_many(name), name=name) for name, kind in KINDS.items()]
    earlier = [_earlier(game) for game in workspace.saved_games.recent[:MOST_EARLIER] if game.id != on_table]
    standings = Action("Standings", ShowStandings()) if workspace.saved_games.recent else None
    return HomeScreen(actions=tuple(actions), games=tuple(games), earlier=tuple(earlier), standings=standings)
