"""Brings what earlier releases stored up to today's format. No other module knows the older formats.

A game is upgraded as plain JSON data, in which a step looks like this:

    {"step": "penalty", "events": [{"Adjustment": {"id": 55, "points": [["Ann", 5]]}}]}

To change how an event is stored, write a function that edits a `PlainGame` in place, and add it to `UPGRADES`.
The store, its backups and problem reports all pass through that list. Once a version is released, the next change
needs a new version, with an entry in `SCHEMA` and a sample from `tests/samples/write_store.py`.
"""

import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from scorekeeper import codec, history
from scorekeeper.codec import UNREADABLE, PlainGame, PlainStep
from scorekeeper.edits import Adjustment
from scorekeeper.history import REDO, UNDO
from scorekeeper.ledger import Game
from scorekeeper.players import has_controls, tidy_apart
from scorekeeper.storage import files
from scorekeeper.storage.checksums import SELECT_ROWS, GameRow, checksum, read_steps, write_steps
from scorekeeper.tricks.standing import is_brought_over

APPLICATION_ID = 0x54724B57
VERSION = 3

# The statements that make each version's tables from those of the version before.
SCHEMA: dict[int, tuple[str, ...]] = {
    1: (
        """CREATE TABLE games (id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL,
           started TEXT NOT NULL, players TEXT NOT NULL, rules TEXT NOT NULL)""",
        """CREATE TABLE steps (game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
           number INTEGER NOT NULL, body TEXT NOT NULL, checksum INTEGER NOT NULL,
           PRIMARY KEY (game, number)) WITHOUT ROWID""",
        """CREATE TABLE pictures (game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
           play INTEGER NOT NULL, jpeg BLOB NOT NULL, PRIMARY KEY (game, play))""",
    ),
    2: (
        # A seal's checksum covers its game's row, its count of steps and its summary. A deleted game keeps a seal
        # of -1 steps, so that one which is merely gone can be told. `records` counts its evidence.
        """CREATE TABLE seals (game INTEGER PRIMARY KEY, steps INTEGER NOT NULL, summary TEXT, checksum INTEGER,
           records INTEGER NOT NULL DEFAULT 0)""",
        """CREATE TABLE evidence (game INTEGER NOT NULL, number INTEGER NOT NULL, body TEXT NOT NULL,
           checksum INTEGER NOT NULL, PRIMARY KEY (game, number)) WITHOUT ROWID""",
        "ALTER TABLE pictures ADD COLUMN checksum INTEGER",
        "CREATE TABLE suspects (game INTEGER PRIMARY KEY)",  # whose summary may not stand in for a replay
        "CREATE TRIGGER edited AFTER UPDATE ON steps BEGIN INSERT OR IGNORE INTO suspects VALUES (old.game); END",
        # Version 1 left no trace of a deleted game, so each id that was issued and is gone is sealed as deleted.
        """WITH RECURSIVE ids (id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM ids LIMIT 1000000)
           INSERT INTO seals SELECT id, -1, NULL, NULL, 0 FROM (SELECT id FROM ids LIMIT
               coalesce((SELECT seq FROM sqlite_sequence WHERE name = 'games'), 0))
           WHERE id NOT IN (SELECT id FROM games) AND id NOT IN (SELECT game FROM steps)""",
    ),
    3: (),  # only the steps change
}

_SECOND_LOOK = "second look"  # the label of a step that changed no card, only how sure one was


def events_named(game: PlainGame, name: str) -> Iterator[dict[str, Any]]:
    """The fields of each event of one class, such as "Mark". A field that has its default is absent."""
    for step in game.steps:
        for event in step["events"]:
            if name in event:
                yield event[name]


def _join_second_looks(game: PlainGame) -> None:
    """Make each second look part of the step before it, with which it was always undone and redone."""
    if not any(step["step"] == _SECOND_LOOK for step in game.steps):
        return
    done: list[PlainStep] = []
    undone: list[PlainStep] = []
    joined: list[PlainStep] = []

    def rewrite_latest_step() -> None:
        """Put the latest step that stands, with the second looks that stand after it, in the place of that step."""
        start = max(at for at, step in enumerate(done) if step["step"] != _SECOND_LOOK)
        events = [event for step in done[start:] for event in step["events"]]
        if joined[-1]["step"] in (UNDO, REDO):
            joined.append({"step": UNDO, "events": []})
        else:
            joined.pop()
        joined.append({"step": done[start]["step"], "events": events})

    def is_undone_in_part() -> bool:
        return bool(undone) and undone[-1]["step"] == _SECOND_LOOK

    for step in game.steps:
        if step["step"] in (UNDO, REDO):
            source, target = (done, undone) if step["step"] == UNDO else (undone, done)
            target.append(source.pop())
            if target[-1]["step"] != _SECOND_LOOK:
                joined.append(step)
            continue
        if is_undone_in_part():
            rewrite_latest_step()
        undone.clear()
        if step["step"] == _SECOND_LOOK and not done:
            step["step"] = "card seen"  # there is no step to join
        done.append(step)
        if step["step"] == _SECOND_LOOK:
            rewrite_latest_step()
        else:
            joined.append(step)
    if is_undone_in_part():
        rewrite_latest_step()
    game.steps = joined


def _names_brought_in(event: dict[str, Any]) -> list[str]:
    match event:
        case {"Renaming": {"new": name}} | {"Joining": {"player": name}}:
            return [name]
        case {"Seating": {"players": names}}:
            return list(names)
    return []


def _with_names(value: Any, names: dict[str, str]) -> Any:
    """A JSON value in which each of these old names is replaced by its new one."""
    if isinstance(value, dict):
        return {key: _with_names(item, names) for key, item in value.items()}
    if isinstance(value, list):
        return [_with_names(item, names) for item in value]
    if isinstance(value, str):
        return names.get(value, value)
    return value


def _tidy_names(game: PlainGame) -> None:
    """Names could hold direction controls, which turn the words after them round."""
    first_players = codec.begun(game).players  # a game tidies these itself
    tidied = {old: new for old, new in zip(game.players, first_players, strict=True) if has_controls(old)}
    in_use = set(first_players)
    for step in game.steps:
        for event in step["events"]:
            for name in _names_brought_in(event):
                if has_controls(name) and name not in tidied:
                    tidied[name] = tidy_apart(name, in_use)
                in_use.add(tidied.get(name, name))
        if tidied:
            step["events"] = _with_names(step["events"], tidied)


def _rows_brought_over(game: Game) -> dict[int, bool]:
    """For the id of each row that is no deal, whether its place shows it to hold totals from paper."""
    found = {}
    for at, (entry, _) in enumerate(history.timeline(game)):
        if isinstance(entry, Adjustment):
            found[entry.id] = is_brought_over(entry, history.standing(game, at))
    return found


def _say_which_rows_were_brought_over(plain: PlainGame) -> None:
    """Totals from paper hold the bags in Spades, and a penalty does not. Only a row's place used to tell which."""
    rows = list(events_named(plain, "Adjustment"))
    if plain.kind != "spades" or not rows:
        return
    game = codec.replayed(plain)
    brought_over = _rows_brought_over(game)
    ids = {row["id"] for row in rows}
    # A row that is not on the sheet now is judged where redo or undo would put it.
    while game.next_redo and ids - brought_over.keys():
        game.redo()
        brought_over = _rows_brought_over(game) | brought_over
    while game.next_undo and ids - brought_over.keys():
        game.undo()
        brought_over = _rows_brought_over(game) | brought_over
    for row in rows:
        row["brought_over"] = brought_over.get(row["id"], False)


def _gather_calls(game: PlainGame) -> None:
    """Each game's own calls had fields of their own among a deal's details. Now they are one list, sorted by name."""
    for event in (*events_named(game, "Mark"), *events_named(game, "DealRecord")):
        marks = event.get("marks", {})
        calls = [{"name": "bids", "player": player, "words": [str(bid)]} for player, bid in marks.pop("bids", ())]
        if taker := marks.pop("bonus_taker", None):
            calls.append({"name": "bonus", "player": taker})
        alone = marks.pop("alone", False)
        if maker := marks.pop("maker", None):
            calls.append({"name": "maker", "player": maker, "words": ["alone"] if alone else []})
        if way := marks.pop("moon", None):
            calls.append({"name": "moon", "words": [way]})
        if direction := marks.pop("passing", None):
            calls.append({"name": "pass", "words": [direction]})
        if calls:
            marks["calls"] = calls


def _rename_marks(game: PlainGame) -> None:
    """A deal's details were called its marks."""
    for event in (*events_named(game, "Mark"), *events_named(game, "DealRecord")):
        if "marks" in event:
            event["details"] = event.pop("marks")


# The functions that make each version's games from those of the version before, in the order in which they run.
UPGRADES: dict[int, tuple[Callable[[PlainGame], None], ...]] = {
    3: (_join_second_looks, _tidy_names, _gather_calls, _rename_marks),
}


def upgrade_game(game: PlainGame, version: int) -> None:
    """Bring a game that was written in this version up to date, in place."""
    for newer in range(version + 1, VERSION + 1):
        for upgrade in UPGRADES.get(newer, ()):
            upgrade(game)
    if version < 3:
        _say_which_rows_were_brought_over(game)  # last, since it replays the game with today's code


def read_game(row: GameRow, bodies: list[str], version: int) -> PlainGame:
    """A game from a store of this version, in today's format."""
    steps = [json.loads(body) for body in bodies]
    game = PlainGame(row.kind, json.loads(row.players), json.loads(row.rules), steps)
    upgrade_game(game, version)
    return game


def can_be_upgraded(database: sqlite3.Connection, version: int) -> bool:
    """Whether an upgrade is safe. Steps can be rewritten beside a damaged game, but new tables need a sound file."""
    needs_new_tables = any(SCHEMA[newer] for newer in range(version + 1, VERSION + 1))
    return not needs_new_tables or files.is_sound(database)


def unreadable_games(database: sqlite3.Connection) -> set[int]:
    """The games whose steps lie in a damaged part of the file.

    They are looked for before `upgrade_store`, since SQLite gives up a transaction that meets such damage.
    """
    unreadable = set()
    for (id,) in database.execute("SELECT id FROM games").fetchall():
        try:
            database.execute("SELECT body FROM steps WHERE game = ?", (id,)).fetchall()
        except sqlite3.DatabaseError as error:
            if not error.sqlite_errorname.startswith("SQLITE_CORRUPT"):
                raise
            unreadable.add(id)
    return unreadable


def upgrade_store(database: sqlite3.Connection, version: int, unreadable: set[int]) -> None:
    """Bring a store up to date, inside the caller's transaction. An empty file has version 0."""
    if version == VERSION:
        return  # another copy of Trickwatch was quicker
    for newer in range(version + 1, VERSION + 1):
        for statement in SCHEMA[newer]:
            database.execute(statement)
    for columns in database.execute(SELECT_ROWS).fetchall():
        row = GameRow(*columns)
        if row.id in unreadable or not _rewrite_game(database, row, version):
            database.execute("INSERT OR IGNORE INTO suspects VALUES (?)", (row.id,))
    database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    database.execute(f"PRAGMA user_version = {VERSION}")


def _rewrite_game(database: sqlite3.Connection, row: GameRow, version: int) -> bool:
    """Store a game's steps in today's format. False for a damaged game, which is left as it is."""
    try:
        old = read_steps(database, row)
        new = [codec.to_json(step) for step in read_game(row, old, version).steps]
    except UNREADABLE:
        return False
    if new != old:
        database.execute("DELETE FROM steps WHERE game = ?", (row.id,))
        write_steps(database, row.id, 0, new)
    if row.is_sealed:
        seal = checksum(*row.heading, len(new), row.summary)
        database.execute("UPDATE seals SET steps = ?, checksum = ? WHERE game = ?", (len(new), seal, row.id))
    return True


def stand_in_for_missing_tables(database: sqlite3.Connection) -> None:
    """Let a store that cannot be upgraded be read all the same: what it lacks is made up, outside the file."""
    for statement in SCHEMA[2]:
        if statement.startswith("CREATE TABLE"):
            table = statement.split()[2]
            if not _can_select(database, "game", table):
                database.execute(statement.replace("CREATE", "CREATE TEMP"))
    if _can_select(database, "jpeg", "pictures") and not _can_select(database, "checksum", "pictures"):
        database.execute("CREATE TEMP VIEW pictures AS SELECT game, play, jpeg, NULL AS checksum FROM main.pictures")


def _can_select(database: sqlite3.Connection, column: str, table: str) -> bool:
    with suppress(sqlite3.Error):
        database.execute(f"SELECT {column} FROM {table} LIMIT 0")
        return True
    return False
