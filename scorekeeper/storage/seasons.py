"""What is done to stored games as a whole: importing, merging two players, exporting and standings."""

import hashlib
from collections.abc import Iterable, Sequence
from datetime import date

from scorekeeper.errors import InputError, quoted
from scorekeeper.exchange import IncomingGame, OutgoingGame
from scorekeeper.games import KINDS, export
from scorekeeper.ledger import Game, set_source
from scorekeeper.pad.game import Pad
from scorekeeper.pad.teams import is_team, teams, with_member_renamed
from scorekeeper.players import check_name, listed, match, seat_names, tidy
from scorekeeper.spreadsheets.writing import counted_rounds
from scorekeeper.standings.report import Standings, standings
from scorekeeper.standings.table import GameResult, chosen_results
from scorekeeper.storage.store import Store
from scorekeeper.storage.summaries import StoredGame


def mark_source(incoming: IncomingGame) -> str:
    """Note in a game what it was read from, so that it is known again even after it has been edited."""
    digest = hashlib.sha256((incoming.source or export(incoming.game)).encode()).hexdigest()[:24]
    set_source(incoming.game, digest)
    return digest


def already_stored(store: Store, incoming: Sequence[IncomingGame]) -> list[int | None]:
    """For each game of one file, the id of the stored game that it repeats, or None.

    A stored game stands for only one of them, so two games of a file that happen to be alike are both kept.
    """
    by_source: dict[str, list[StoredGame]] = {}
    by_totals: dict[frozenset[object], list[StoredGame]] = {}
    for stored in reversed(store.games()):
        if stored.totals is not None:
            by_source.setdefault(stored.source, []).append(stored)
            by_totals.setdefault(frozenset(stored.totals.items()), []).append(stored)

    def has_same_rounds(stored: StoredGame, game: Game) -> bool:
        is_same_day = game.date in (None, stored.date)
        return is_same_day and counted_rounds(store.outgoing(stored.id).game) == counted_rounds(game)

    found: list[int | None] = []
    taken: set[int | None] = set()
    for each in incoming:
        same = next((stored for stored in by_source.get(mark_source(each), ()) if stored.id not in taken), None)
        if same is None and each.known_by_points:
            alike = by_totals.get(frozenset(each.game.totals.items()), ())
            same = next((other for other in alike if other.id not in taken and has_same_rounds(other, each.game)), None)
        found.append(same.id if same else None)
        taken.add(found[-1])
    return found


def all_outgoing(store: Store) -> tuple[list[OutgoingGame], list[int]]:
    """Every game, oldest first; and the ids of those that are damaged, and so are left out."""
    games = sorted(store.games(), key=lambda game: (game.date, game.id))
    return [store.outgoing(game.id) for game in games if not game.problem], [game.id for game in games if game.problem]


def _renamings(game: StoredGame, old: str, new: str) -> dict[str, str]:
    names = list(game.totals or ())
    renamed = {name: new if match(old, [name]) else name for name in names}
    if game.kind == Pad.kind:
        renamed = {name: with_member_renamed(now, old, new) for name, now in renamed.items()}
    return {name: check_name(now) for name, now in renamed.items() if now != name}


def plan_merge(games: Iterable[StoredGame], old: str, new: str) -> dict[int, dict[str, str]]:
    """For each game in which `old` played, the names to change. It refuses two who have played in one game."""
    old, new = tidy(old), check_name(new)
    plan, clashes = {}, []
    for game in games:
        if renamings := _renamings(game, old, new):
            plan[game.id] = renamings
            names = game.totals or {}
            everyone = [member for team in teams(names).values() for member in team]
            if not match(old, [new]) and match(new, [*names, *everyone]):
                clashes.append(game.id)
            else:
                seat_names([renamings.get(name, name) for name in names], len(names))
    if clashes:
        raise InputError(f"{old} and {new} are two people: both played in game {listed(sorted(clashes)[:5])}")
    if not plan:
        raise InputError(f"no stored game has a player called {quoted(old)} to be renamed")
    return plan


def rename_all(game: Game, renamings: dict[str, str]) -> None:
    """Carry out one game's part of a `plan_merge`, as one step that undo takes back."""
    with game.step("merged players"):
        for old, new in renamings.items():
            game.rename(old, new)


def _result(game: StoredGame) -> GameResult:
    totals, places = game.totals or {}, game.places
    if game.kind == Pad.kind and any(map(is_team, totals)):
        members = teams(totals)
        totals = {member: total for name, total in totals.items() for member in members[name]}
        places = [[members[side[0]] for side in place] for place in places]
    return GameResult(game.kind, game.date, totals, places, game.counts, game.sure)


def results(
    games: Sequence[StoredGame], kind: str | None = None, start: date | None = None, end: date | None = None
) -> list[GameResult]:
    """The results of the finished games among those that `Store.games` lists, oldest first."""
    if start and end and start > end:
        raise InputError(f"the first date, {start}, comes after the last, {end}")
    return chosen_results((_result(game) for game in reversed(games) if game.places), kind, start, end)


def standings_by_kind(chosen: Sequence[GameResult]) -> list[Standings]:
    """The standings of each kind of game that was played, since points and ratings of two kinds do not mix."""
    of_kind = {kind: [result for result in chosen if result.kind == kind] for kind in KINDS}
    return [standings(KINDS[kind].title, played) for kind, played in of_kind.items() if played]
