"""`trickwatch games`."""

import sys
from argparse import Namespace

from companion import home
from scorekeeper import InputError, StorageError, Store, export, report
from scorekeeper.formats import format_of, read_games, write_game
from scorekeeper.games import KINDS, is_draw
from scorekeeper.header import Overrides
from scorekeeper.players import listed, tidy
from scorekeeper.storage import StoredGame, files, restore
from scorekeeper.storage.backups import still_held
from scorekeeper.text import write_bytes
from trickwatch.cli.output import complain, print_json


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
    return f"{game.id:>4}  {game.started.astimezone():%Y-%m-%d %H:%M}  {title:<8}  {game.problem or _standing(game)}"


def _json_entry(game: StoredGame) -> dict[str, object]:
    entry: dict[str, object] = {
        "id": game.id,
        "game": game.kind,
        "started": game.started.isoformat(),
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
    data = write_game(store.outgoing(options.id), _export_format(options))
    if options.output is None:
        sys.stdout.flush()
        sys.stdout.buffer.write(data)
    elif options.output.exists():
        raise InputError(f"{options.output} is already there; export under another name")
    else:
        write_bytes(options.output, data)


def _import(options: Namespace) -> None:
    incoming = [each for path in options.files for each in read_games(path, Overrides(own_presets=home.presets))]
    try:
        with home.open_store() as store:
            ids = {store.add(each.game) for each in incoming}
            if not store.back_up() and not store.is_sound():
                raise files.damaged(store.path)
            added = [each for each in store.games() if each.id in ids]
    except StorageError as error:
        for each in incoming:
            if options.json:
                print_json(report(each.game))
            else:
                print(export(each.game), end="")
        raise StorageError(f"the game is not safely stored: {error}") from None
    for each in incoming:
        for note in each.notes:
            complain(note)
    _list(added, options.json)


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
    elif options.action != "list" and options.id is None:
        raise InputError(f"say which game to {options.action}, by its number in trickwatch games")
    elif not home.games().exists() and not home.folder().is_file():  # looking should create nothing
        if options.action != "list":
            raise InputError(f"there is no stored game {options.id}")
        _list([], options.json)
    else:
        with home.open_store() as store:
            if options.action == "list":
                _list(store.games(), options.json)
            elif options.action == "export":
                _export(store, options)
            else:
                _delete(store, options.id)
            if store.problem:
                complain(store.problem)
