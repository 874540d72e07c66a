"""Stored games: a full disk, a damaged file, and games that are brought in, listed and deleted."""

import sqlite3
from contextlib import closing

import pytest
from clients import Client
from tables import FOUR, LEGAL, clicked

from companion import companion, home
from companion.commands.laptop import Delete, Export, Import, Leave, ListGames, ReplayStored, Restore, Resume, Start
from companion.companion import Companion
from companion.saved_games import SavedGames
from scorekeeper import Hearts, StorageError, Store
from scorekeeper.storage import files


@pytest.fixture
def disk(monkeypatch):
    """Call it with False to leave the store no room to grow, and with True to make some."""
    opened, connect = [], files.connect
    monkeypatch.setattr(files, "connect", lambda path: opened.append(connect(path)) or opened[-1])
    monkeypatch.setattr(companion, "TICK", 0.01)
    return lambda workspace: opened[0].execute(f"PRAGMA max_page_count = {99999 if workspace else 1}")


def stored_totals():
    with Store(home.games()) as store:
        return [list(game.totals.values()) for game in store.games()]


@pytest.mark.parametrize("left", [False, True])
def test_a_full_disk_says_so_keeps_the_game_and_saves_it_once_there_is_room(disk, client, left):
    client.start()
    disk(False)
    client.play(*LEGAL)
    totals = client.totals
    assert sum(totals) == 26 and "the disk is full" in client.table.notes[0]
    assert stored_totals() == [[0] * 4]
    if left:
        client.do(Leave())
        assert "not saved" in client.companion.state.laptop.trouble.text
    disk(True)
    client.until(lambda state: not (state.laptop.trouble or (state.table and state.table.notes)))
    assert stored_totals() == [totals]


def test_a_game_resumed_from_a_store_that_could_not_be_written_is_saved_once_it_can(monkeypatch):
    with Companion() as first:
        Client(first).start().type(1, 2, 3, 20)
    full, opened = [StorageError("the disk is full")], home.open_store

    def open_store():
        store = opened()
        store.problem = next(iter(full), None)
        return store

    monkeypatch.setattr(home, "open_store", open_store)
    with Companion() as second:
        client = Client(second)
        client.do(Resume(1))
        client.type(1, 2, 3, 20)
        assert client.table.notes[0].startswith("The disk is full.")
        full.clear()
        client.type(1, 2, 3, 20)
        assert (client.table.notes, second.state.laptop.trouble) == ((), None)
    assert stored_totals() == [[3, 6, 9, 60]]


def test_a_damaged_store_offers_its_backup_and_the_game_in_hand_joins_it():
    with Companion() as first:
        Client(first).start().type(1, 2, 3, 20)
    home.games().write_bytes(b"not a database" * 999)
    with Companion() as second:
        client = Client(second).start()
        client.type(20, 3, 2, 1)
        assert client.table.stored is None and "damaged" in client.table.notes[0]
        client.press("Bring back the backup", second.state.laptop.trouble)
        assert (second.state.laptop.trouble, client.table.notes) == (None, ())
    assert stored_totals() == [[20, 3, 2, 1], [1, 2, 3, 20]]
    assert len(list(home.folder().glob("games-set-aside-*"))) == 1


def test_a_damaged_game_is_listed_with_its_problem_and_the_others_open(client):
    for _ in range(2):
        client.start().type(1, 2, 3, 20)
    client.do(Leave())
    with sqlite3.connect(home.games()) as database:
        database.execute("UPDATE steps SET body = '{}' WHERE game = 2")
    database.close()
    client.do(ListGames())
    assert [bool(game.problem) for game in client.companion.state.laptop.games] == [True, False]
    assert "damaged" in client.send(Resume(2)).refusal
    client.do(Resume(1))
    assert client.totals == [1, 2, 3, 20]


def test_players_are_remembered_and_an_unfinished_game_is_offered(client):
    client.start().start("pad", ("Eve", "Ann")).do(Leave())
    with Companion() as later:
        Client(later).until(lambda state: state.laptop.players)
        assert later.state.laptop.players == ("Eve", "Ann", "Ben", "Cat", "Dan")
        assert later.state.laptop.unfinished.kind == "pad"


def test_a_game_is_exported_imported_replayed_and_deleted(client, tmp_path):
    client.start().play(*LEGAL)
    totals = client.totals
    assert client.send(Export(tmp_path / "game.txt")).said == "Saved as game.txt."
    client.do(Import(tmp_path / "game.txt"))
    assert (client.totals, client.table.stored) == (totals, 2)
    client.do(ReplayStored(1))
    assert len(client.companion.state.review.board.tricks) == 13
    client.do(Delete(1))
    assert (client.companion.state.review, stored_totals()) == (None, [totals])


def test_a_file_that_is_no_game_is_refused_and_the_table_stays(client, tmp_path):
    table = client.start().table
    (tmp_path / "list.txt").write_text("players: Ann, Ben, Cat, Dan\neggs and milk\n")
    assert "line 2" in client.send(Import(tmp_path / "list.txt")).refusal
    assert "missing.txt" in client.send(Import(tmp_path / "missing.txt")).refusal
    assert client.table == table


def test_a_game_that_is_not_to_be_kept_makes_no_store():
    with Companion(history=False) as unkept:
        client = Client(unkept)
        client.do(Start(Hearts(FOUR), stored=False))
        client.type(1, 2, 3, 20)
    assert not home.games().exists()


def test_edits_to_one_game_in_two_copies_are_all_saved(client):
    client.start().type(1, 2, 3, 20)
    with Store(home.games()) as store:
        store.open(1).enter_points({"Ann": 25, "Ben": 1})
    client.type(1, 2, 3, 20)
    assert (client.table.stored, "a game of its own" in client.table.notes[0]) == (2, True)
    client.type(1, 2, 3, 20)
    assert stored_totals() == [[3, 6, 9, 60], [26, 3, 3, 20]]


def test_a_game_that_is_deleted_elsewhere_is_saved_again_with_its_next_edit(client):
    client.start().type(1, 2, 3, 20)
    with Store(home.games()) as store:
        store.delete(1)
    client.type(1, 2, 3, 20)
    assert stored_totals() == [[2, 4, 6, 40]]


def test_a_game_is_on_the_table_of_only_one_copy_at_a_time():
    with closing(SavedGames()) as first, closing(SavedGames()) as second:
        first.put_on_table(first.add(Hearts(FOUR)))
        with pytest.raises(StorageError, match="open in another copy"):
            second.put_on_table(second.open(1))
        with pytest.raises(StorageError, match="open in another copy"):
            second.delete(1)
        first.put_on_table(None)
        second.put_on_table(second.open(1))
        second.delete(1)
    assert stored_totals() == []


def test_a_second_copy_cannot_resume_a_game_until_the_first_has_left_it(client):
    client.start().type(1, 2, 3, 20)
    with Companion() as other:
        second = Client(other).start("pad")
        assert "open in another copy" in second.send(Resume(1)).refusal
        assert second.table.stored == 2
        client.do(Leave())
        second.do(Resume(1))
        assert second.totals == [1, 2, 3, 20]


def test_deleting_a_game_says_which_backup_still_holds_it(client, monkeypatch):
    client.start().do(Leave())
    monkeypatch.setattr(Store, "delete", lambda store, id: [home.folder() / "old.sqlite"])
    assert "old.sqlite could not be changed" in client.send(Delete(1)).said


def test_a_game_that_could_not_be_stored_at_first_keeps_its_pictures():
    home.prepare()
    home.games().write_bytes(b"not a database" * 999)
    with closing(SavedGames()) as saved_games:
        open_game = saved_games.add(game := clicked(*LEGAL))
        open_game.keep_pictures({game.deal.plays[0].id: b"picture"})
        home.games().unlink()
    with Store(home.games()) as store:
        assert store.picture(1, game.deal.plays[0].id) == b"picture"


def test_restoring_keeps_the_game_on_the_table_once_and_whole(client):
    client.start().type(1, 2, 3, 20)
    with Store(home.games()) as store:
        store.back_up()
    client.start().type(20, 3, 2, 1)
    with closing(sqlite3.connect(home.games())) as database, database:
        database.execute("UPDATE steps SET body = '{}' WHERE game = 1")
    client.do(Restore())
    client.type(20, 3, 2, 1)
    assert stored_totals() == [[40, 6, 4, 2], [1, 2, 3, 20]]


def test_a_game_that_is_deleted_under_the_camera_is_stored_again():
    with closing(SavedGames()) as saved_games, Store(home.games()) as other:
        open_game = saved_games.add(clicked(*LEGAL))
        other.delete(1)
        with saved_games.surviving_failure(open_game):
            open_game.store.add_evidence(1, ["a landing"])
        assert (open_game.stored, saved_games.unsaved, stored_totals()) == (2, {}, [[15, 1, 0, 10]])
