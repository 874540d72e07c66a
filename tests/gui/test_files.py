"""Games into and out of the window: history, files, sharing, backups and the manual."""

import cv2
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QGuiApplication
from PySide6.QtPrintSupport import QPrintDialog
from scenes import trick_picture
from tables import LEGAL, ROOT, SAMPLES, clicked

from companion import home
from gui.sheet import sharing
from scorekeeper import Hearts


def test_history_resumes_replays_exports_and_deletes(person, tmp_path):
    with home.open_store() as store:
        id = store.add(game := clicked(*LEGAL, target=15))
        store.add_picture(id, game.deal.plays[3].id, cv2.imencode(".jpg", trick_picture())[1].tobytes())
    person.click("History")
    history = person.window.history
    person.click("Standings")
    assert person.window.standings.form.tables[0].rows[0][:5] == ("Cat", "1", "1", "0", "0.00")
    person.click("Back")
    saved = person.will_choose(tmp_path / "game.csv")
    person.click("Export")
    assert "Total,15,1,0,10" in saved.read_text(encoding="utf-8")
    person.click("Replay")
    assert not person.window.review.board.picture.image.isNull()
    person.command("History")
    person.click("Open")
    assert person.status == "Cat wins!"
    person.command("History")
    person.click("Delete")
    person.send()
    person.click("Back")
    assert (history.games.rowCount(), person.window.front.isVisible()) == (0, True)


def test_a_notation_file_is_opened_or_dropped_and_a_bad_one_changes_nothing(person, tmp_path):
    totals = {"Ann": -11, "Eve": 33, "Fay Lee": 15, "Dan": 9}
    person.drop(SAMPLES / "hearts.txt")
    assert (person.page.isVisible(), person.totals()) == (True, totals)
    (tmp_path / "bad.txt").write_text("players: Ann, Ben\ndeal\nAnn: 2C ZZ\n")
    person.drop(tmp_path / "bad.txt")
    assert ("line 3" in person.notice, person.totals()) == (True, totals)
    person.drop(SAMPLES / "hearts.txt")
    assert "Stored before" in person.notice
    (tmp_path / "other.txt").write_text("players: Ann, Ben, Cat")
    person.will_choose(tmp_path / "other.txt")
    person.command("Open a spreadsheet")
    person.command("History")
    assert person.window.history.games.rowCount() == 2


def test_the_sheet_is_copied_printed_and_saved_as_a_pdf_with_its_marks(person, tmp_path, monkeypatch):
    game = Hearts(["<b>Ann</b>", "Ben", "Cat"])
    game.write_points(dict(zip(game.players, (20, 5, 1), strict=True)), game.begin_deal().id)
    person.sit(game)
    paper = sharing.PaperSheet(person.page.table.grid, 600).layout
    texts = [text.text + text.sign for line in (*paper.head, *paper.body) for box in line.boxes for text in box.texts]
    assert ("<b>Ann</b>" in texts, "20✎" in texts, "by hand" in person.page.sheet.legend.text()) == (True, True, True)
    assert texts[-len(person.drawn_sheet()[-1]) :] == person.drawn_sheet()[-1]
    person.more("Copy the sheet")
    copied = QGuiApplication.clipboard().image()
    inked = [x for x in range(copied.width()) for y in range(40, 120, 4) if copied.pixelColor(x, y).lightness() < 90]
    assert (copied.width() > 1000, bool(inked), "copied" in person.notice) == (True, True, True)
    QGuiApplication.clipboard().clear()

    def choose_printer(dialog):
        dialog.printer().setOutputFileName(str(tmp_path / "printed.pdf"))
        return 1

    monkeypatch.setattr(QPrintDialog, "exec", choose_printer)
    person.command("Print the sheet")
    person.will_choose(tmp_path / "saved.pdf")
    person.command("Save the sheet as a PDF")
    for name in ("printed.pdf", "saved.pdf"):
        made = (tmp_path / name).read_bytes()
        assert (made[:5], made.rstrip()[-5:], b"/Font" in made) == (b"%PDF-", b"%%EOF", True)
    person.will_choose(tmp_path / "nowhere" / "saved.pdf")
    person.command("Save the sheet as a PDF")
    assert "cannot be written" in person.notice


def test_a_store_that_cannot_be_used_is_named_and_the_game_goes_on(person, home):
    home.mkdir(exist_ok=True)
    (home / "games.sqlite").write_text("spoilt" * 99)
    person.sit(clicked("Ann: 2C"))
    person.type(person.page, "3c")
    assert ("kept in memory" in person.page.notes.text(), person.played()) == (True, ["2C", "3C"])


def test_a_backup_is_offered_for_a_damaged_store(person, home):
    person.sit(clicked(*LEGAL))
    person.type(person.page, "2c")
    person.click("Ann")
    person.leave()
    (home / "games.sqlite").write_text("spoilt" * 99)
    person.open()
    assert "damaged" in person.window.trouble.text()
    person.click("Bring back the backup")
    person.click("Resume Hearts")
    assert (person.totals()["Ann"], person.played(), person.window.trouble.isVisible()) == (15, ["2C"], False)


def test_the_manual_opens_with_f1_and_is_read_and_searched_offline(person):
    person.window.activateWindow()
    person.wait(person.window.isActiveWindow)
    person.qtbot.keyClick(person.window, Qt.Key.Key_F1)
    manual = person.dialog
    assert manual.contents.count() == len(list((ROOT / "docs").glob("*.md")))
    assert manual.page.toPlainText().startswith("Playing")
    assert not manual.page.loadResource(2, QUrl("pictures/table.png")).isNull()
    manual.follow(QUrl("https://example.invalid/notation.md"))
    assert manual.contents.currentRow() == 0
    manual.follow(QUrl("house-rules.md#revokes"))
    assert manual.page.textCursor().block().text() == "Revokes"
    manual.search.setText("uphold")
    manual.search.returnPressed.emit()
    assert manual.page.textCursor().selectedText().lower() == "uphold"


def test_settings_of_version_1_are_still_read(person, home):
    person.leave()
    home.mkdir(exist_ok=True)
    (home / "settings.ini").write_bytes((SAMPLES / "settings-v1.ini").read_bytes())
    person.open()
    person.click("Same again")
    person.command("Rules")
    assert (list(person.totals()), person.window.sounds.on) == (["Ann", "Zoë", "Cat"], True)
    assert any("50" in each.text() for each in person.buttons())
