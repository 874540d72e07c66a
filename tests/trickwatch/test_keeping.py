"""What the commands store, what they say when they cannot, and who else may read it."""

import json
import logging
import sqlite3
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest
from clients import Client
from scenes import picture
from tables import FOUR, LEGAL, SAMPLES, clicked

from companion import home as folders
from companion import log
from companion.commands.laptop import Start
from companion.commands.table import Rematch
from companion.headless import Headless
from scorekeeper import Hearts, Rules, Store, report
from scorekeeper.storage import files, newest_backup
from trickwatch.cli import phones, review, watch
from vision.sources.video import Frame

PLAYERS = ("--players", "Ann,Ben,Cat,Dan")


@pytest.fixture
def camera(monkeypatch, reader):
    """A live source that shows its `cards` for three seconds, calls `meanwhile`, and ends."""

    def frames():
        shown = picture(*source.cards)
        for number in range(15):
            yield Frame(shown, number / 5)
        source.meanwhile()

    source = SimpleNamespace(live=True, problem=None, frames=frames, close=list, cards=[("2C", 0, 80)], meanwhile=list)
    monkeypatch.setattr(watch, "open_source", lambda *_, **__: source)
    monkeypatch.setattr(watch, "Reader", lambda: reader)
    monkeypatch.setattr(watch, "check_reader", id)
    return source


def stored(path=None):
    with Store(path or folders.games()) as store:
        return [store.open(game.id) for game in reversed(store.games())]


def damage_the_store():
    folders.folder().mkdir()
    folders.games().write_bytes(b"not a database" * 999)


def test_a_live_game_is_stored_as_it_goes_without_being_asked(run, camera):
    during = []
    camera.meanwhile = lambda: during.extend(stored())
    status, out, _ = run("watch", "0", *PLAYERS, "--json")
    (game,) = stored(newest_backup(folders.games()))
    assert (status, len(during), report(game)["deals"]) == (0, 1, json.loads(out)["deals"])
    with folders.open_store() as store:
        assert store.picture(1, game.deal.plays[0].id) and store.evidence(1)


def test_a_live_run_with_no_play_leaves_no_game(run, camera):
    camera.cards = []
    assert (run("watch", "0", *PLAYERS, "--first", "Ben", "--json")[0], stored()) == (0, [])


def test_a_damaged_store_is_told_at_once_and_the_report_is_still_printed(run, camera, capfd):
    damage_the_store()
    during = []
    camera.meanwhile = lambda: during.append(capfd.readouterr().err)
    status, out, err = run("watch", "0", *PLAYERS, "--json")
    assert (status, json.loads(out)["deals"][0]["tricks"][0]["cards"]) == (2, ["2C"])
    assert "damaged" in during[0] and "damaged" in err


def test_a_full_disk_is_told_and_the_report_is_still_printed(run, camera, monkeypatch):
    def full(store, *_):
        with files.explained(store.path):
            error = sqlite3.OperationalError()
            error.sqlite_errorname = "SQLITE_FULL"
            raise error

    monkeypatch.setattr(Store, "_insert", full)
    status, out, err = run("watch", "0", *PLAYERS, "--json")
    assert (status, len(json.loads(out)["deals"]), err.count("the disk is full")) == (2, 1, 2)


@pytest.mark.parametrize("damaged", [False, True])
def test_what_phones_enter_is_stored_with_its_rematch(run, monkeypatch, damaged):
    def attend(companion, *_):
        client = Client(companion)
        client.type(1, 2, 3, 20)
        client.do(Rematch(table=client.table.id))
        client.type(13, 6, 4, 3)

    if damaged:
        damage_the_store()
    monkeypatch.setattr(phones, "_attend", attend)
    status, out, err = run("watch", "phone", *PLAYERS, "--set", "target=15", "--json", "--phones", "127.0.0.1:0")
    assert list(json.loads(out)["totals"].values()) == [13, 6, 4, 3]
    if damaged:
        assert (status, json.loads(err.splitlines()[-1])["totals"]["Dan"]) == (2, 20)
    else:
        assert (status, [game.totals["Dan"] for game in stored()]) == (0, [20, 3])


def test_a_video_is_stored_only_once_a_phone_has_entered_something():
    with Headless(live=False, save=False) as companion:
        client = Client(companion)
        client.do(Start(clicked(*LEGAL, target=None), stored=False))
        assert not folders.folder().exists()
        client.type(1, 2, 3, 20)
        assert [game.totals["Ann"] for game in stored()] == [16]


def test_a_review_that_cannot_be_stored_says_so_and_prints_its_report(run, monkeypatch):
    game = clicked(*LEGAL)
    result = SimpleNamespace(game=game, pictures={}, hands=None, report=lambda: report(game))
    monkeypatch.setattr(review, "check_reader", id)
    monkeypatch.setattr(review, "Reader", list)
    monkeypatch.setattr(review, "read_shots", lambda *_, **__: [])
    monkeypatch.setattr(review, "review_shots", lambda *_, **__: result)
    damage_the_store()
    status, out, err = run("review", SAMPLES / "hearts.txt", *PLAYERS, "--json", "--save")
    assert (status, json.loads(out)["totals"], "damaged" in err) == (2, game.totals, True)


def test_an_import_that_cannot_be_stored_says_so_and_prints_its_report(run):
    damage_the_store()
    status, out, err = run("games", "import", SAMPLES / "hearts.txt", "--json")
    assert (status, json.loads(out)["game"], "damaged" in err) == (2, "hearts", True)


def test_an_import_is_backed_up_and_only_damage_brings_it_back(run):
    run("games", "import", SAMPLES / "hearts.txt")
    listed = run("games")[1]
    status, _, err = run("games", "restore")
    assert (status, "nothing to restore" in err) == (2, True)
    with closing(sqlite3.connect(folders.games())) as database, database:
        database.execute("UPDATE steps SET body = '{}'")
    assert (run("games", "restore")[0], run("games")[1]) == (0, listed)


def open_to_others(folder):
    return [path.name for path in (folder, *folder.rglob("*")) if path.stat().st_mode & 0o077]


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")
@pytest.mark.parametrize("from_an_earlier_release", [False, True])
def test_all_that_is_kept_is_private(run, home, from_an_earlier_release):
    from companion.preferences import Preferences, Setup

    def use():
        Preferences().remember(Setup(players=list(FOUR), source="rtsp://gran:hush@127.0.0.1/"))
        Preferences().set("sounds", True)
        with folders.open_store() as store:
            store.add(Hearts(FOUR, Rules()))
            store.back_up()
        with log.kept(print):
            logging.getLogger("test").warning("an entry")

    use()
    if from_an_earlier_release:
        for path in (home, *home.rglob("*")):
            if "locks" not in str(path.relative_to(home)):
                path.chmod(0o755 if path.is_dir() else 0o644)
        run("games")
    assert ("hush" in (home / "settings.ini").read_text(), open_to_others(home)) == (True, [])
