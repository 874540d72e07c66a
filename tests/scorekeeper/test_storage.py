import os
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from types import SimpleNamespace

import pytest
from tables import FOUR, LEGAL, ROOT, SAMPLES, click, clicked, id_of

from datasets.damage import damage_once, sound_store
from scorekeeper import Hearts, InputError, Phase10, Rules, StorageError, Store, TrickwatchError, report
from scorekeeper.hearts import game as hearts
from scorekeeper.storage import VERSION, files, newest_backup, restore


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "games.sqlite") as opened:
        yield opened


def sql(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement).fetchall()


def test_a_game_resumes_with_its_undo_history(store):
    game = Hearts(FOUR)
    id = store.add(game)
    click(game, *LEGAL[:2])
    game.undo()
    with Store(store.path) as again:
        resumed = again.open(id)
        assert report(resumed) == report(game)
        resumed.redo()
        assert len(again.open(id).deal.plays) == 8


def test_games_are_listed_and_deleted_with_their_pictures(store):
    first, second = store.add(clicked(*LEGAL)), store.add(Phase10(FOUR))
    assert store.add_picture(first, 2, b"picture")
    assert [(game.id, game.kind, game.totals["Ann"]) for game in store.games()] == [
        (second, "phase10", 0),
        (first, "hearts", 15),
    ]
    assert store.picture(first, 2) == b"picture"
    store.delete(first)
    assert sql(store.path, "SELECT (SELECT count(*) FROM pictures), (SELECT count(*) FROM steps)") == [(0, 0)]
    with pytest.raises(InputError, match="no stored game"):
        store.open(first)


def test_a_later_release_never_rescores_history(store, monkeypatch):
    game = clicked(*LEGAL, LEGAL[0])
    id = store.add(game)
    monkeypatch.setattr(hearts, "score", lambda *_: dict.fromkeys(FOUR, 99))
    assert store.open(id).totals == {"Ann": 15, "Ben": 1, "Cat": 0, "Dan": 10}


def test_a_file_of_version_1_opens_whole(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.sqlite")) as db:
        db.executescript((SAMPLES / "games-v1.sql").read_text(encoding="utf-8"))
    with Store(tmp_path / "old.sqlite") as store:
        hearts, watched, phases = store.open(1), store.open(2), store.open(3)
        assert (hearts.totals["Eve"], hearts.winners, len(hearts.deals)) == (33, ("Ann",), 4)
        assert [found.status for found in hearts.deals[0].infractions if found.kind == "revoke"] == [
            "corrected",
            "waived",
        ]
        (seen,) = [play for play in watched.deal.plays if play.doubted]
        assert (seen.source, seen.asked, seen.time, len(seen.candidates), watched.next_redo) == (
            "camera",
            True,
            2.5,
            2,
            "play KC",
        )
        assert store.picture(2, seen.id) == b"picture"
        assert (phases.phases, phases.totals) == ({"Ann": 2, "Ben": 1, "Cat": 4}, {"Ann": 0, "Ben": 35, "Cat": 60})


def test_two_copies_keep_their_own_games_whole(tmp_path):
    def copy(_):
        with Store(tmp_path / "games.sqlite") as store:
            id = store.add(game := Hearts(FOUR))
            click(game, *LEGAL)
            return id

    with ThreadPoolExecutor(2) as pool:
        ids = list(pool.map(copy, range(2)))
    with Store(tmp_path / "games.sqlite") as store:
        assert [store.open(id).totals["Ann"] for id in ids] == [15, 15]


def test_two_copies_of_one_game_do_not_write_over_each_other(store):
    id = store.add(mine := clicked("Ann: 2C"))
    with Store(store.path) as other:
        other.open(id).play("3C")
    with pytest.raises(StorageError, match="another copy"):
        mine.play("4C")
    assert len(mine.deal.plays) == 1
    assert id_of(store.open(id), "3C")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(b"not a database" * 99), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "damaged"),
        (lambda path: sql(path, "PRAGMA user_version = 99"), "newer Trickwatch"),
        (lambda path: sql(path, "PRAGMA application_id = 5"), "not a Trickwatch file"),
    ],
)
def test_a_file_that_cannot_be_used_is_named_and_left_as_it_is(store, spoil, cause):
    store.add(clicked(*LEGAL))
    store.close()
    spoil(store.path)
    before = store.path.read_bytes()
    with pytest.raises(StorageError, match=cause), Store(store.path) as again:
        again.open(1)
    assert store.path.read_bytes() == before


def test_one_damaged_game_does_not_hide_the_others(store):
    bad, good = store.add(clicked(*LEGAL)), store.add(clicked(*LEGAL))
    sql(store.path, f"UPDATE steps SET body = replace(body, 'QS', 'KS') WHERE game = {bad}")
    assert [(game.id, game.problem is None) for game in store.games()] == [(good, True), (bad, False)]


def test_a_full_disk_refuses_the_play_and_loses_nothing(store):
    id = store.add(game := Hearts(FOUR, Rules(target=None)))
    store._db.execute("PRAGMA max_page_count = 1")
    with pytest.raises(StorageError, match="disk is full"):
        click(game, *LEGAL * 5)
    assert report(store.open(id)) == report(game)
    assert not store.add_picture(id, 1, b"x" * 99_999)
    store._db.execute("PRAGMA max_page_count = 99999")
    game.undo()
    assert report(store.open(id)) == report(game)


def test_when_space_is_low_pictures_are_given_up_and_scoring_goes_on(store, monkeypatch):
    id = store.add(game := Hearts(FOUR))
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=5_000_000))
    assert not store.add_picture(id, game.play("2C", "Ann"), b"picture")
    assert len(store.open(id).deal.plays) == 1


def run(script, *arguments):
    return subprocess.run(
        [sys.executable, "-c", script, *map(str, arguments)], cwd=ROOT, capture_output=True, text=True, check=False
    )


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")
def test_a_read_only_folder_is_named(tmp_path):
    (folder := tmp_path / "folder").mkdir(0o555)
    script = """import os, sys; from scorekeeper import *
os.chdir(sys.argv[1])
if os.geteuid() == 0: os.setuid(65534)  # root may write anywhere
try: Store("games.sqlite")
except StorageError as error: print(error)"""
    assert "read-only" in run(script, folder).stdout
    assert not list(folder.iterdir())


KILLER = """import os, random, signal, sys, time
from scorekeeper import *
path, rng = sys.argv[1], random.Random(0)
for round in range(200):
    with Store(path) as store:
        id = store.add(Hearts("Ann Ben Cat Dan".split(), Rules(target=None)))
    said, say = os.pipe()
    if not (child := os.fork()):
        game = Store(path).open(id)
        while True:
            game.play(None, None if game.deal and not game.deal.complete else "Ann")
            os.write(say, b".")
    os.close(say)
    os.read(said, 1)
    time.sleep(rng.uniform(0, 0.02))
    os.kill(child, signal.SIGKILL)
    os.waitpid(child, 0)
    acknowledged = 1 + len(os.read(said, 65536))
    os.close(said)
    with Store(path) as store:
        print(sum(len(deal.plays) for deal in store.open(id).deals) - acknowledged)
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_process_killed_at_random_200_times_loses_nothing_that_it_acknowledged(tmp_path):
    done = run(KILLER, tmp_path / "games.sqlite")
    surplus = list(map(int, done.stdout.split()))
    assert len(surplus) == 200, done.stderr
    assert set(surplus) <= {0, 1}
    assert sql(tmp_path / "games.sqlite", "PRAGMA integrity_check") == [("ok",)]


def sample(name, path):
    with closing(sqlite3.connect(path)) as db:
        db.executescript((SAMPLES / name).read_text(encoding="utf-8"))
    return path


def test_a_file_of_version_2_opens_whole(tmp_path):
    with Store(sample("games-v2.sql", tmp_path / "two.sqlite")) as store:
        assert {game.kind: game.totals for game in store.games()} == {
            "hearts": {"Ann": 20, "Benny": 1, "Cat": 0, "Dan": 10},
            "spades": {"Ann": -70, "Ben": 63, "Cat": -70, "Dan": 63},
            "euchre": {"Ann": 4, "Ben": 0, "Cat": 4, "Dan": 0},
            "pad": {"Ann": 12, "Ben": -3, "Eve": 5},
        }
        assert all(store.open(game.id).totals == game.totals for game in store.games())
        assert (store.evidence(1), store.picture(1, 2)) == (["one", "two"], b"picture")


def test_version_1_is_backed_up_before_it_is_migrated_and_its_deleted_games_stay_deleted(tmp_path):
    path = sample("games-v1.sql", tmp_path / "old.sqlite")
    sql(path, "DELETE FROM steps WHERE game = 2"), sql(path, "DELETE FROM games WHERE id = 2")
    with Store(path) as store:
        assert [(game.id, game.problem) for game in store.games()] == [(3, None), (1, None)]
    assert (sql(path, "PRAGMA user_version"), sql(newest_backup(path), "PRAGMA user_version")) == ([(VERSION,)], [(1,)])


def test_version_1_still_opens_where_it_cannot_be_migrated(tmp_path):
    path = sample("games-v1.sql", tmp_path / "old.sqlite")
    (tmp_path / "old-backups").write_text("a file in the folder's way")
    before = path.read_bytes()
    with Store(path) as store:
        assert store.open(1).totals["Eve"] == 33
        with pytest.raises(StorageError):
            store.add(Hearts(FOUR))
    assert path.read_bytes() == before


@pytest.mark.parametrize(("name", "sound"), [("traceback", [2, 1]), ("vanished", [1]), ("changed", [1])])
def test_a_damaged_store_of_version_1_says_so_and_opens_the_rest(shared, tmp_path, name, sound):
    with Store(shutil.copyfile(shared / "cases" / "files" / f"damaged-{name}.sqlite", tmp_path / "copy")) as store:
        games = store.games()
        assert ([game.id for game in games], [game.id for game in games if not game.problem]) == ([2, 1], sound)
        assert store.problem or games[0].problem
        assert store.open(1).totals == {"Ann": 13, "Ben": 13, "Cat": 0, "Dan": 0}


def test_damage_at_random_gives_no_traceback_and_no_silent_change(tmp_path):
    sound = sound_store(tmp_path)
    outcomes = {damage_once(sound, tmp_path, seed) for seed in (*range(150), 1204)}
    assert outcomes == {"unharmed", "reported"}


def test_lost_steps_at_the_end_of_a_game_are_noticed(store):
    id = store.add(clicked(*LEGAL))
    sql(store.path, "DELETE FROM steps WHERE number > 40")
    with pytest.raises(StorageError, match="damaged"):
        store.open(id)
    assert store.games()[0].problem


def test_listing_replays_no_game_and_follows_an_undo(store, monkeypatch):
    store.add(game := Hearts(FOUR))
    click(game, *LEGAL)
    game.undo()
    assert store.games()[0].totals["Ann"] == 0
    game.redo(), game.adjust({"Ann": 1})
    monkeypatch.setattr("scorekeeper.history.replay", None)
    assert store.games()[0].totals["Ann"] == 16


def test_on_a_full_disk_a_game_can_go_on_and_is_saved_once_there_is_room(store):
    id = store.add(game := Hearts(FOUR, Rules(target=None)), saving=False)
    store._db.execute("PRAGMA max_page_count = 1")
    click(game, *LEGAL * 3)
    with pytest.raises(StorageError, match="disk is full"):
        store.save(id, game)
    store._db.execute("PRAGMA max_page_count = 99999")
    store.save(id, game)
    assert store.open(id).totals["Ann"] == 45


def test_backups_roll_and_the_newest_is_offered_for_a_damaged_file(store):
    store.add(clicked(*LEGAL))
    for day in range(1, 9):
        shutil.copy(store.back_up(), store.back_up().with_stem(f"2020-01-0{day}"))
    newest = store.back_up()
    assert len(list(newest.parent.iterdir())) == files.BACKUPS
    store.close()
    store.path.write_bytes(b"rubbish" * 999)
    with pytest.raises(StorageError, match=f"games restore.*{newest.name}"):
        Store(store.path)
    _, aside = restore(store.path)
    with Store(store.path) as again:
        assert (again.open(1).totals["Ann"], aside.read_bytes()[:7]) == (15, b"rubbish")


def spoil_game(path, id):
    sql(path, f"UPDATE steps SET body = '{{}}' WHERE game = {id}")


def listing(path):
    with Store(path) as store:
        return {game.id: game.problem or game.totals["Ann"] for game in store.games()}


def holding(folder, *secrets):
    """The names of the files, at any depth, in which any of these bytes stand."""
    every = (file for file in folder.rglob("*") if file.is_file())
    return [file.name for file in every if any(secret in file.read_bytes() for secret in secrets)]


def test_a_healthy_store_is_never_rolled_back(store):
    store.add(game := clicked(*LEGAL))
    store.back_up()
    game.adjust({"Ann": 1})
    store.close()
    before = store.path.read_bytes()
    with pytest.raises(StorageError, match="nothing to restore"):
        restore(store.path)
    assert (store.path.read_bytes(), list(store.path.parent.glob("*set-aside*"))) == (before, [])


def test_restoring_waits_until_no_copy_has_the_store_open(store):
    store.add(clicked(*LEGAL))
    store.back_up()
    spoil_game(store.path, 1)
    with pytest.raises(StorageError, match="open in another copy"):
        restore(store.path)
    store.close()
    restore(store.path)
    assert listing(store.path) == {1: 15}


def test_a_copy_that_crashed_does_not_keep_the_store_from_being_restored(store):
    store.add(clicked(*LEGAL))
    store.back_up()
    store.close()
    crashed = run("import os, sys, scorekeeper; store = scorekeeper.Store(sys.argv[1]); os._exit(9)", store.path)
    store.path.write_bytes(b"")
    restore(store.path)
    assert (crashed.returncode, listing(store.path)) == (9, {1: 15})


def test_restoring_brings_back_only_the_damaged_games(store):
    damaged, deleted = store.add(clicked(*LEGAL)), store.add(clicked(*LEGAL))
    went_on = store.add(game := clicked(*LEGAL))
    store.add_picture(damaged, 2, b"old picture")
    store.back_up()
    game.adjust({"Ann": 1})
    store.delete(deleted)
    newer, never_backed_up = store.add(clicked(*LEGAL)), store.add(clicked(*LEGAL))
    store.add_picture(newer, 2, b"new picture")
    store.add_evidence(newer, ["a landing"])
    spoil_game(store.path, damaged), spoil_game(store.path, never_backed_up)
    store.back_up()  # which must not push out the only sound copy
    store.close()

    restore(store.path)

    found = listing(store.path)
    assert "damaged" in found.pop(never_backed_up)
    assert found == {damaged: 15, went_on: 16, newer: 15}
    with Store(store.path) as again:
        assert (again.picture(damaged, 2), again.picture(newer, 2)) == (b"old picture", b"new picture")
        assert (again.evidence(newer), again.add(Hearts(FOUR))) == (["a landing"], never_backed_up + 1)
    with pytest.raises(StorageError, match=f"no backup holds game {never_backed_up}"):
        restore(store.path)


def test_restoring_after_damage_at_random_keeps_every_game_that_still_opened(tmp_path):
    with Store(sound := tmp_path / "sound.sqlite") as store:
        store.add(game := Hearts(FOUR))
        backup = store.back_up()
        game.adjust({"Ann": 1})
        store.add(Hearts(FOUR))
    content = sound.read_bytes()
    for page in range(len(content) // 4096):
        path = tmp_path / f"{page}.sqlite"
        shutil.copytree(backup.parent, files.backup_folder(path))
        path.write_bytes(content[: page * 4096] + b"\xa5" * 4096 + content[(page + 1) * 4096 :])
        opened = {}
        for id in (1, 2):
            with suppress(TrickwatchError), Store(path) as store:
                opened[id] = store.open(id).totals["Ann"]
        restore(path)
        assert listing(path).items() >= ({1: 0} | opened).items(), page


def test_a_deleted_game_is_gone_from_every_file(store, tmp_path):
    kept, private = store.add(clicked(*LEGAL)), store.add(game := Hearts(["Zebedee", "Ben", "Cat", "Dan"]))
    game.adjust({"Zebedee": 1})
    store.add_picture(private, 2, b"their kitchen" * 2000)
    store.add_evidence(private, ["their landing"])
    backup = store.back_up()
    older = shutil.copy(backup, backup.with_stem("2020-01-01"))
    os.utime(older, (0, 0))
    shutil.copy(backup, tmp_path / "games-set-aside-2020.sqlite")
    (broken := tmp_path / "games-set-aside-2021.sqlite").write_bytes(b"rubbish" * 999)

    assert store.delete(private) == [broken]

    assert holding(tmp_path, b"Zebedee", b"their kitchen", b"their landing") == []
    assert (newest_backup(store.path), listing(older)) == (backup, {kept: 15})


def test_deleting_spares_another_game_of_the_same_number_in_an_old_backup(store):
    store.add(clicked(*LEGAL))
    backup = store.back_up()
    store.close()
    store.path.unlink()
    with Store(store.path) as afresh:
        afresh.delete(afresh.add(Hearts(["Eve", "Fay", "Gus"])))
    assert listing(backup) == {1: 15}


def test_a_deleted_game_is_gone_from_the_backup_of_version_1(tmp_path):
    with Store(sample("games-v1.sql", tmp_path / "old.sqlite")) as store:
        assert store.delete(2) == []
    assert sql(newest_backup(store.path), "SELECT id FROM games UNION SELECT game FROM pictures") == [(1,), (3,)]
