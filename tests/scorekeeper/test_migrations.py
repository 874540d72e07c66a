"""What earlier releases stored opens whole, by whichever way it is read."""

import json
import shutil
import sqlite3
import zipfile
from contextlib import closing
from random import Random

import pytest
from tables import FOUR, SAMPLES

from companion.tracking import problems
from scorekeeper import Hearts, Pad, Spades, StorageError, Store, codec, export, history, read_notation, report
from scorekeeper.storage import VERSION, files, migrations, newest_backup, restore


def sql(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


def as_version_2(path, *games):
    with Store(path) as store:
        for game in games:
            store.add(game)
    sql(path, "PRAGMA user_version = 2")
    return path


def plain(game):
    players, rules = history.opening(game)
    steps = [codec.plain_step(step) for step in history.steps(game)]
    return codec.PlainGame(game.kind, list(players), rules.options(), steps)


def upgraded(old):
    migrations.upgrade_game(old, 2)
    return codec.replayed(old)


def looked_at_twice():
    game = Hearts(FOUR)
    game.play("2C", "Ann")
    with game.step("card seen"):
        play = game.play("3C")
    with game.step("second look"):
        game.correct(play, "4C")
    return game


def assert_is_upgraded(game):
    assert (report(game), game.next_undo) == (report(looked_at_twice()), "card seen")
    game.undo()
    assert [str(play.card) for play in game.deal.plays] == ["2C"]


def test_the_sample_of_version_3_opens_whole(tmp_path):
    with closing(sqlite3.connect(tmp_path / "three.sqlite")) as database:
        database.executescript((SAMPLES / "games-v3.sql").read_text(encoding="utf-8"))
    with Store(tmp_path / "three.sqlite") as store:
        totals = {game.kind: store.open(game.id).totals["Ann"] for game in store.games()}
        by_hand = {"hearts": -11, "spades": 61, "euchre": 4, "phase10": 0, "pad": 12, "bridge": 880}
        assert totals == by_hand | {"oh-hell": 2}
        assert (store.evidence(1), store.picture(1, 2)) == (["one", "two"], b"picture")


def test_an_old_store_is_backed_up_and_rewritten_once(tmp_path):
    path = as_version_2(tmp_path / "games.sqlite", looked_at_twice())
    Store(path).close()
    counts = "SELECT user_version, (SELECT count(*) FROM steps) FROM pragma_user_version"
    assert (sql(path, counts), sql(newest_backup(path), counts)) == ([(VERSION, 2)], [(2, 3)])
    with Store(path) as store:
        assert_is_upgraded(store.open(1))


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE steps SET body = replace(body, '4C', '5C') WHERE game = 1",
        "DELETE FROM steps WHERE game = 1 AND number = 2",
        "UPDATE games SET players = replace(players, 'Dan', 'Don') WHERE id = 1",
    ],
)
def test_a_damaged_game_stays_damaged_and_the_others_are_upgraded(tmp_path, damage):
    path = as_version_2(tmp_path / "games.sqlite", looked_at_twice(), looked_at_twice())
    sql(path, damage)
    with Store(path) as store:
        assert "game 1 in" in store.games()[1].problem
        assert_is_upgraded(store.open(2))


def test_a_damaged_page_stops_neither_the_upgrade_nor_play(tmp_path):
    long = Hearts(FOUR)
    for _ in range(150):
        long.adjust({}, "x" * 200)
    path = as_version_2(tmp_path / "games.sqlite", long, looked_at_twice())
    content = path.read_bytes()
    pages = [content[at : at + 4096] for at in range(0, len(content), 4096)]
    (early,) = [page for page in pages if b'"id":3,"remark"' in page]
    path.write_bytes(content.replace(early, b"\xa5" * 4096))
    with Store(path) as store:
        assert (store.problem, [game.id for game in store.games() if game.problem]) == (None, [1])
        assert_is_upgraded(store.open(2))


def test_a_store_that_cannot_be_rewritten_is_upgraded_as_it_is_read(tmp_path):
    path = as_version_2(tmp_path / "games.sqlite", looked_at_twice())
    files.backup_folder(path).write_text("a file in the folder's way")
    before = path.read_bytes()
    with Store(path) as store:
        assert_is_upgraded(store.open(1, saving=False))
        with pytest.raises(StorageError):
            store.add(Hearts(FOUR))
    assert path.read_bytes() == before


def test_pictures_of_version_1_are_read_from_a_store_that_cannot_be_rewritten(tmp_path):
    with closing(sqlite3.connect(path := tmp_path / "games.sqlite")) as database:
        database.executescript((SAMPLES / "games-v1.sql").read_text(encoding="utf-8"))
    ((game, play),) = sql(path, "SELECT game, play FROM pictures")
    files.backup_folder(path).write_text("a file in the folder's way")
    with Store(path) as store:
        assert store.problem and store.picture(game, play) == b"picture"


def test_a_game_is_restored_from_an_old_backup_and_deleted_from_it(tmp_path):
    path = as_version_2(tmp_path / "games.sqlite", looked_at_twice())
    Store(path).close()
    backup = newest_backup(path)
    sql(path, "DELETE FROM steps")
    restore(path)
    with Store(path) as store:
        assert_is_upgraded(store.open(1))
        assert store.delete(1) == []
    with Store(shutil.copy(backup, tmp_path / "copy.sqlite")) as store:
        assert store.games() == []


def test_an_old_problem_report_is_upgraded(tmp_path):
    old = plain(looked_at_twice())
    contents = {"format": 1, "game": old.kind, "players": FOUR, "rules": old.rules, "steps": old.steps, "records": []}
    with zipfile.ZipFile(tmp_path / "report.zip", "w") as packed:
        packed.writestr("report.json", json.dumps(contents))
    game, _ = problems.load(tmp_path / "report.zip")
    assert_is_upgraded(game)


@pytest.mark.parametrize("seed", range(40))
def test_second_looks_go_with_the_step_before_them_however_they_were_undone(seed):
    rng, game = Random(seed), Hearts(FOUR)
    game.adjust({"Ben": 1})
    for _ in range(14):
        act = rng.choice(["undo", "redo", "second look", "card seen"])
        if act == "undo" and game.totals["Ann"]:
            game.undo()
        elif act == "redo" and game.next_redo:
            game.redo()
        elif act not in ("undo", "redo"):
            with game.step(act):
                game.adjust({"Ann": rng.randrange(1, 6)})
    new = upgraded(plain(game))
    while game.next_undo:
        assert new.totals == game.totals
        while game.next_undo == "second look":
            game.undo()
        assert new.next_undo == game.next_undo
        game.undo(), new.undo()
    assert new.next_undo is None


def test_a_stored_game_with_controls_in_its_names_opens_without_them():
    events = [
        {"RoundRecord": {"id": 1, "points": [["Ann\u202e", 1], ["Ben", 2], ["Ben\u202e", 3]]}},
        {"Joining": {"id": 2, "player": "\u202eCat", "total": 4}},
        {"Renaming": {"id": 3, "old": "\u202eCat", "new": "Eve\u2067"}},
        {"Adjustment": {"id": 4, "points": [["Eve\u2067", 10]]}},
    ]
    steps = [{"step": "change", "events": [event]} for event in events]
    game = upgraded(codec.PlainGame(Pad.kind, ["Ann\u202e", "Ben", "Ben\u202e"], {}, steps))
    assert game.totals == {"Ann": 1, "Ben": 2, "Ben\ufffd": 3, "Eve": 14}


def take_three_bags(game):
    """Ann and Cat make 43, before any penalty for bags. Returns what they scored."""
    for player, bid in zip(game.players, (2, 3, 2, 3), strict=True):
        game.bid(player, bid)
    game.enter_tricks(dict(zip(game.players, (4, 3, 3, 3), strict=True)))
    return game.deal.points["Ann"]


def old_spades(game):
    old = plain(game)
    for row in migrations.events_named(old, "Adjustment"):
        del row["brought_over"]
    return old


@pytest.mark.parametrize("undone", [0, 1, 2])
def test_old_totals_from_paper_hold_their_bags_and_an_old_penalty_does_not(undone):
    game = Spades(FOUR)
    game.adjust({"Ann": 118})
    game.adjust({"Ann": -5})
    for _ in range(undone):
        game.undo()
    new = upgraded(old_spades(game))
    for _ in range(undone):
        new.redo()
    assert take_three_bags(new) == 43 - 100  # with the eight bags from paper, there are eleven


def test_a_deal_that_was_stored_without_the_bags_from_paper_keeps_its_points():
    today = Spades(FOUR)
    row = today.adjust({"Ann": 248})
    take_three_bags(today)
    old = old_spades(today)
    for kept in migrations.events_named(old, "Keep"):
        kept["points"] = [43, 60, 43, 60]
    game = upgraded(old)
    game.remark("close", game.deal.id)
    game.adjust({"Ann": 248}, "from paper", row=row)
    game.rename("Ben", "Bob")
    assert take_three_bags(game) == 43
    assert game.totals["Ann"] == 291 + 43
    assert read_notation(export(game)).totals == game.totals
