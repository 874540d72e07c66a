"""`trickwatch games`."""

import sys
from argparse import Namespace
from dataclasses import replace
from datetime import date
from itertools import chain

from companion import home
from scorekeeper import InputError, StorageError, Store, export, report
from scorekeeper.exchange import IncomingGame
from scorekeeper.formats import format_of, read_games, write_game, write_history
from scorekeeper.games import KINDS, is_draw
from scorekeeper.players import listed, tidy
from scorekeeper.storage import StoredGame, files, locks, restore
from scorekeeper.storage.backups import still_held
from scorekeeper.storage.seasons import all_outgoing, already_stored, plan_merge, rename_all
from trickwatch.cli.output import complain, print_json, write_new
from trickwatch.cli.score import overrides_of
from trickwatch.cli.standings import show_standings


def _standing(game: StoredGame) -> str:
    totals = game.totals or {}
    scores = ", ".join(f"{tidy(player)} {total}" for player, total in totals.items())
    winners = [tidy(player) for player in game.winners]
    if is_draw(game.kind, game.players, totals, game.winners):
        parts = [scores, f"drawn between {listed(winners)}"]
    elif winners:
        parts = [scores, f"won by {listed(winners)}"]
    else:
        parts = [scores, "in play"]
    if not game.sure:
        parts.append("not sure")
    return "; ".join(parts)


def _line(game: StoredGame) -> str:
    title = KINDS[game.kind].title if game.kind in KINDS else "?"
    when = f"{game.dated}      " if game.dated else f"{game.started.astimezone():%Y-%m-%d %H:%M}"
    return f"{game.id:>4}  {when}  {title:<8}  {game.problem or _standing(game)}"


def _json_entry(game: StoredGame) -> dict[str, object]:
    entry: dict[str, object] = {
        "id": game.id,
        "game": game.kind,
        "started": game.started.isoformat(),
        "date": game.date.isoformat(),
        "players": game.players,
        "totals": game.totals,
        "winners": game.winners,
        "sure": game.sure,
    }
    if game.problem:
        entry["error"] = game.problem
    return entry


def _list(found: list[StoredGame], as_json: bool) -> None:
    if as_json:
        print_json([_json_entry(game) for game in found])
    else:
        print("\n".join(map(_line, found)) or "No games are stored.")


def _export_format(options: Namespace) -> str:
    if options.format:
        return options.format
    if options.json:
        return "json"
    if options.output:
        return format_of(options.output)
    return "notation"


def _export(store: Store, options: Namespace) -> None:
    form = _export_format(options)
    if form == "xlsx" and options.output is None and sys.stdout.isatty():
        raise InputError("a workbook cannot be shown here; give --output FILE")
    if options.id is None:
        outgoing, damaged = all_outgoing(store)
        data = write_history(outgoing, form if options.format or options.output or options.json else "csv")
        for id in damaged:
            complain(f"game {id} is damaged, and is left out")
    else:
        data = write_game(store.outgoing(options.id), form)
    if options.output is None:
        sys.stdout.flush()
        sys.stdout.buffer.write(data)
    else:
        write_new(options.output, data)


def _store_file(store: Store, incoming: list[IncomingGame]) -> list[int]:
    """Store those of a file's games that are new. Returns the ids of all of them."""
    ids = []
    for each, id in zip(incoming, already_stored(store, incoming), strict=True):
        if id is None:
            id = store.add(each.game)
            for note in each.notes:
                complain(f"game {id}: {note}")
            if each.other_readings and not each.game.winners:
                choices = listed((f"--reading {name}" for name in each.other_readings), "or")
                complain(f"game {id}: to have it in the standings, delete it, and import it with {choices}")
        else:
            complain(f"game {id} was stored before, so it is not stored again")
        ids.append(id)
    return ids


def _import(options: Namespace) -> None:
    overrides = replace(overrides_of(options), finished=True)
    by_file = [read_games(path, overrides) for path in options.files]  # so that one bad file stores nothing
    try:
        with home.open_store() as store:
            ids = {id for incoming in by_file for id in _store_file(store, incoming)}
            if not store.back_up() and not store.is_sound():
                raise files.damaged(store.path)
            added = [each for each in store.games() if each.id in ids]
    except StorageError as error:
        for each in chain.from_iterable(by_file):
            if options.json:
                print_json(report(each.game))
            else:
                print(export(each.game), end="")
        raise StorageError(f"the game is not safely stored: {error}") from None
    _list(added, options.json)


def _set_date(store: Store, options: Namespace) -> None:
    game = store.open(options.id)
    locks.hold_game(store.path, options.id).release()  # which refuses a game that is on a window's table
    game.set_date(options.day)
    store.back_up()
    _list([each for each in store.games() if each.id == options.id], options.json)


def _merge(store: Store, options: Namespace) -> None:
    plan = plan_merge(store.games(), *options.which)
    for id in plan:  # refuse before any is changed
        locks.hold_game(store.path, id).release()
    for id, renamings in plan.items():
        rename_all(store.open(id), renamings)
    store.back_up()
    _list([each for each in store.games() if each.id in plan], options.json)


def _show(found: list[StoredGame], options: Namespace) -> None:
    if options.action == "standings":
        show_standings(found, options)
        return
    start, end = options.start or date.min, options.end or date.max
    _list([game for game in found if options.game in (None, game.kind) and start <= game.date <= end], options.json)


def _restore() -> None:
    backup, aside = restore(home.games())
    print(f"Restored what was damaged from {backup}.")
    if aside.exists():
        print(f"What was there is now {aside}.")
    with home.open_store() as store:
        for game in store.games():
            if game.problem:
                complain(f"no backup holds game {game.id} whole, so it is still damaged")
        store.back_up()


def _delete(store: Store, id: int) -> None:
    if warning := still_held(store.delete(id)):
        complain(warning)
    store.back_up()


def games(options: Namespace) -> None:
    if options.action == "import":
        _import(options)
    elif options.action == "restore":
        _restore()
    elif not home.games().exists() and not home.folder().is_file():  # looking should create nothing
        if options.action not in ("list", "standings"):
            raise InputError("no games are stored" if options.id is None else f"there is no stored game {options.id}")
        _show([], options)
    else:
        with home.open_store() as store:
            match options.action:
                case "list" | "standings":
                    _show(store.games(), options)
                case "export":
                    _export(store, options)
                case "date":
                    _set_date(store, options)
                case "merge":
                    _merge(store, options)
                case "delete":
                    _delete(store, options.id)
            if store.problem:
                complain(store.problem)
