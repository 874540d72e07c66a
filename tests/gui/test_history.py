"""Spreadsheets, dates, merging and standings, in the window."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QFileDialog
from tables import FOUR

from companion import home
from datasets.screenshots.checks import faults
from datasets.seasons import spreadsheet, store_seasons
from scorekeeper import Bridge, Hearts, Pad, Spades
from scorekeeper.formats import read_games
from scorekeeper.header import Overrides


def rows(listing):
    return [[listing.item(y, x).text() for x in range(listing.columnCount())] for y in range(listing.rowCount())]


def history(person):
    person.command("History")
    return rows(person.window.history.games)


def pick(person, name, choice):
    person.fill({name: choice})
    person.field(name).activated.emit(person.field(name).currentIndex())
    person.settle()


def laid_out_faults(person):
    for _ in range(3):  # each level of a layout takes a turn
        person.settle()
    return faults(person.dialog or person.window)


def write(path, text):
    path.write_text(text, encoding="utf-8")
    return path


def test_a_dropped_sheet_is_shown_before_it_is_stored_and_is_stored_once(person, tmp_path):
    file = write(tmp_path / "2024.tsv", spreadsheet(FOUR))
    person.drop(file)
    sheet = person.dialog.sheet
    assert [group.total for group in sheet.grid.groups[1:]] == ["11", "18", "30", "19"]
    person.fill({"Game in the file": "2 of 2: Hearts, 2024-03-14"})
    assert [group.total for group in sheet.grid.groups[1:]] == ["15", "21", "9", "7"]
    assert laid_out_faults(person) == []
    person.click("Cancel")
    assert history(person) == []

    person.drop(file)
    person.click("Store 2 games")
    assert person.notice == "2 games are stored."
    person.will_choose(file)
    person.command("Open a spreadsheet")
    assert "Stored before" in person.dialog.about.text()
    person.click("Open the stored game")
    assert [line[0] for line in history(person)] == ["2024-03-14", "2024-03-07"]


def test_each_of_several_files_has_its_turn_and_a_refusal_is_not_lost(person, tmp_path):
    first, second = spreadsheet(FOUR).split("\n\n")
    bad = write(tmp_path / "bad.csv", "Ann,Ben\n5,2\n#DIV/0!,1\n")
    person.drop(write(tmp_path / "a.tsv", first), bad, write(tmp_path / "b.tsv", second))
    for name in ("a.tsv", "b.tsv"):
        assert name in person.dialog.about.text()
        person.click("Store 1 game")
    assert "bad.csv" in person.notice and "A3" in person.notice
    assert len(history(person)) == 2


def test_a_paste_is_asked_about_where_it_can_be_read_in_two_ways(person):
    QGuiApplication.clipboard().setText(" ")
    person.command("Paste")
    assert "no cells to paste" in person.notice
    QGuiApplication.clipboard().setText("Ann\tBen\n5\t2\n9\t8\n20\t11.5")
    person.command("Paste")
    person.click("Each row holds the totals so far")
    pick(person, "Read it as", "Spades")
    assert person.dialog.problem.isVisible()
    assert person.field("Read it as").currentText() == "As the sheet shows"
    person.click("The game is over, and the lowest")
    person.click("Store 1 game")
    assert history(person)[0][2:] == ["Ann 20, Ben 11.5", "Ben"]


def test_a_date_is_set_and_two_spellings_are_merged(person):
    person.sit(Hearts(["Ann", "Ben", "Cat", "Danny"]))
    person.sit(Hearts(FOUR))
    history(person)
    person.click("Set the date")
    person.send(Date="01/02/2020")
    assert "either of two dates" in person.dialog.problem.text()
    person.send(Date="2 January 2020")
    games = person.window.history.games
    assert (rows(games)[1][0], games.currentRow()) == ("2020-01-02", 1)

    person.click("Merge players")
    person.send()
    assert "two different names" in person.dialog.problem.text()
    person.send({"This name": "Ann", "Becomes": "Dan"})
    assert "two people" in person.dialog.problem.text()
    person.send({"This name": "Danny"})
    assert person.notice == "Danny is now Dan in 1 game."
    assert rows(games)[0][2] == "Ann 0, Ben 0, Cat 0, Dan 0"


def test_standings_are_chosen_by_game_and_dates_and_are_shared(person, tmp_path):
    store_seasons(FOUR)
    person.command("Standings")
    page = person.window.standings
    assert person.field("Partnerships").rowCount() and page.chart.isVisible()
    assert laid_out_faults(person) == []
    pick(person, "Game", "Hearts")
    pick(person, "When", "2025")
    assert [line[1] for line in rows(person.field("Players"))] == ["3"] * 4
    person.fill(From="never")
    person.click("Show")
    assert "not a date" in page.problem.text()
    person.fill(From="2025-05-01")
    person.qtbot.keyClick(person.field("From"), Qt.Key.Key_Return)
    person.settle()
    assert page.about.text() == "2 finished games, from 2025-05-10 to 2025-09-10."

    person.click("Copy as a picture")
    for name in ("standings.png", "standings.html"):
        person.will_choose(tmp_path / name)
        person.click("Save")
    assert QImage(tmp_path / "standings.png").size() == QGuiApplication.clipboard().image().size()
    assert QGuiApplication.clipboard().image().width() == 1440
    assert page.about.text() in (tmp_path / "standings.html").read_text(encoding="utf-8")


def test_a_draw_is_no_win_and_partners_both_win(person):
    with home.open_store() as store:
        for points in ({"Ann": 70, "Ben": 30}, {"Ann": 30, "Ben": 30}):
            game = Spades(FOUR)
            game.enter_points(points)
            game.end()
            store.add(game)
    person.command("Standings")
    assert [line[:5] for line in rows(person.field("Players"))[1:3]] == [
        ["Cat", "2", "1", "1", "50.00"],
        ["Ben", "2", "0", "1", "30.00"],
    ]


def test_a_game_and_all_of_history_go_out_as_spreadsheets(person, tmp_path):
    store_seasons(FOUR)
    history(person)
    for opener, count in (("Export…", 1), ("Export all…", 12)):
        for ending in ("xlsx", "csv"):
            file = person.will_choose(tmp_path / f"{count}.{ending}")
            person.click(opener)
            assert len(read_games(file, Overrides())) == count


def test_only_bridge_is_offered_its_own_formats(person, monkeypatch):
    offered = []
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *asked: offered.append(asked[3]) or ("", ""))
    for game in (Hearts(FOUR), Bridge(FOUR)):
        person.sit(game)
        person.command("Export")
    assert [("*.xlsx" in filters, "*.pbn" in filters) for filters in offered] == [(True, False), (True, True)]


def test_a_pad_of_thirty_takes_a_half_and_a_dash(person):
    players = ["Ann & Cat", *(f"Player {number}" for number in range(2, 31))]
    person.sit(Pad(players))
    person.send({"Ann & Cat": "2½", "Player 2": "-", "Player 30": "0,5"})
    tiles = {tile.name: tile for tile in person.page.scores.tiles}
    assert (tiles["Ann & Cat"].total, tiles["Player 30"].total) == (2.5, 0.5)
    assert "sat out" in tiles["Player 2"].note
