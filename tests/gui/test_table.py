import subprocess
import sys
from dataclasses import replace

import cv2
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QComboBox, QFileDialog, QLabel, QLineEdit, QSpinBox
from scenes import Phone, picture, trick_picture
from tables import DEMO_POINTS, FOUR, LEGAL, ROOT, SWEEP, clicked

from companion import home
from companion.feed import SourceSettings
from datasets.games import Shoot
from datasets.games.camera import Camera
from gui.widgets import theme
from gui.widgets.sounds import TUNES, write_tune
from scorekeeper import Card, Hearts, Phase10, Rules
from scorekeeper.cards import DECK
from vision.sources.framing import Framing

REVOKING = [*LEGAL[:11], "QD 5H 8H 5D", "2H 10D JH 10H"]


def test_set_up_from_first_run_to_first_card_and_same_again(person, qtbot):
    with Phone(trick_picture()) as phone:
        person.click("New game")
        setup = person.window.setup
        person.click(setup.start)
        assert "2 to 7 players" in setup.problem.text()
        person.click("Phone")
        person.type(person.dialog.findChild(QLineEdit), phone.address)
        person.click(person.dialog.go)
        person.wait(lambda: "reads 4 cards" in setup.ready.text())
        person.type(setup.seating.line, "Ben, Ann, Cat, Dan")
        ring, frame = setup.seating.ring, setup.preview.frame().toRect()
        for widget, start, end in (
            (ring, ring.point(0).toPoint(), ring.point(1).toPoint()),
            (setup.preview, frame.topLeft(), frame.topLeft() + (frame.center() - frame.topLeft()) * 0.2),
        ):
            qtbot.mousePress(widget, Qt.MouseButton.LeftButton, pos=start)
            qtbot.mouseMove(widget, end)
            qtbot.mouseRelease(widget, Qt.MouseButton.LeftButton, pos=end)
        person.click("House rules", setup)
        target = next(field for field in person.dialog.findChildren(QLineEdit) if "score of" in field.accessibleName())
        target.setText("50")
        person.click(person.dialog.go)
        phone.picture = picture(("2C", 0, 80))
        person.click(setup.start)
        person.wait(lambda: person.game.deals)
        assert (person.game.players, person.game.rules.target, str(person.game.deal.plays[0].card)) == (FOUR, 50, "2C")
        assert person.page.source_settings.framing.area[0] == pytest.approx(0.1, abs=0.01)
        source_settings = person.page.source_settings
        person.window.close()
        person.wait(lambda: phone.viewers == 0)
        person.open()
        person.click("Same again")
        assert (person.game.players, person.game.rules.target, person.page.source_settings) == (
            FOUR,
            50,
            source_settings,
        )
        person.window.close()


def test_the_demo_is_scored_and_its_revoke_is_flagged_replayed_and_upheld(person):
    person.window.start_demo(speed=None)
    person.wait(lambda: person.window.feed_link.preview.ended)
    person.settle()
    alert = person.page.alert
    assert (person.totals(), alert.isVisible(), alert.headline.text()) == (DEMO_POINTS, True, "Did Ben revoke?")
    assert "still held a spade" in alert.reason.text()
    assert all(not each.picture.image.isNull() and len(set(each.picture._film)) > 8 for each in alert.exhibits)
    person.click("Uphold")
    assert (person.totals(), alert.isVisible()) == ({"Ann": 0, "Ben": 26, "Cat": 0, "Dan": 0}, False)


def test_a_whole_game_from_video(person, tmp_path):
    shoot = Shoot(4, Camera(560, 80, (854, 480)), seats=7, deals=2, faults=("counted",), rate=10, noise=0, pace=0.8)
    truths = shoot.write(tmp_path / "game.avi", "MJPG")
    person.sit(
        Hearts(truths[0].dealt.players, Rules(target=None, deals=2)),
        SourceSettings(str(tmp_path / "game.avi"), speed=None),
    )
    person.wait(lambda: person.window.feed_link.preview.ended, 120)
    person.settle()
    totals = {player: sum(truth.points()[player] for truth in truths) for player in person.game.players}
    assert (person.totals(), person.page.sheet.isVisible()) == (totals, True)
    assert person.page.status.text().startswith(min(totals, key=totals.get))


def test_a_card_three_tricks_back_is_corrected_in_two_clicks_or_with_two_keys(person):
    person.sit(clicked(*LEGAL[:2], "JS JC 2S 8S", *LEGAL[3:5], "3D"))
    card = person.page.grid.buttons[2 * 4]
    assert "face down" in card.accessibleName()
    person.click(card)
    person.click(person.dialog.keypad.keys[Card.parse("QS")])
    assert person.page.scores.tiles[0].note == "+14 this deal"
    person.click("Undo")
    assert person.page.scores.tiles[0].note == "+1 this deal"
    person.command("Redo")
    person.click(card)
    person.type(person.dialog, "js")
    assert str(person.game.deal.tricks[2].cards[0]) == "JS"


def test_a_revoke_is_dismissed(person):
    person.sit(clicked(*REVOKING))
    person.click("Dismiss")
    assert (person.game.deal.infractions[0].status, person.totals()["Cat"], person.page.alert.isVisible()) == (
        "dismissed",
        0,
        False,
    )


def test_a_revoke_goes_away_when_the_card_was_misread_or_was_anothers(person):
    person.sit(clicked("Ann: 2C 9D KC 9C", "AC 3C 4C 5C"))
    person.click(person.page.alert.exhibits[0].misread)
    person.type(person.dialog, "8c")
    assert not person.page.alert.isVisible()
    person.click("Undo")
    person.click(person.page.alert.exhibits[0].other)
    person.choose("Dan")
    assert person.page.alert.headline.text() == "Did Dan revoke?"


def test_a_question_waits_at_the_side_and_is_answered_in_one_click(person):
    game = clicked(*LEGAL[:2])
    game.set_plays([replace(play, doubted=n == 5, asked=n == 5) for n, play in enumerate(game.deal.plays)])
    person.sit(game)
    person.type(person.page, "qs")
    assert ([each.text for each in person.page.questions.asked], len(person.game.deal.plays)) == (
        ["Did Dan play 4♠ in trick 2?"],
        9,
    )
    person.click("Yes")
    assert person.page.questions.asked == []


def test_a_lost_camera_is_reported_and_picked_up_with_the_game_intact(person):
    with Phone(picture(("2C", 0, 80))) as phone:
        person.sit(Hearts(FOUR), SourceSettings(phone.address))
        person.wait(lambda: person.page.status.text() == "Ben to play")
        phone.stalled = True
        person.wait(lambda: person.page.status.text() == "No camera")
        assert "Trying again" in person.page.warning.text()
        phone.picture, phone.stalled = picture(("2C", 0, 80), ("9C", -100, 0, 1.5)), False
        person.wait(lambda: person.page.status.text() == "Cat to play")
        assert not person.page.warning.isVisible()
        person.window.close()


def test_nothing_outside_the_playing_area_is_read_shown_or_kept_and_a_pause_reads_nothing(person):
    with Phone(picture(("2C", 0, 80), ("QS", 240, 0))) as phone:
        person.sit(Hearts(FOUR), SourceSettings(phone.address, Framing((0.25, 0, 0.75, 1))))
        person.wait(lambda: person.game.deals and person.window.feed_link.preview.picture is not None)
        assert (
            person.window.feed_link.preview.picture.shape[:2],
            [str(play.card) for play in person.game.deal.plays],
        ) == (
            (720, 640),
            ["2C"],
        )
        person.click("Pause")
        phone.picture = picture(("2C", 0, 80), ("9C", -100, 0))
        person.wait(lambda: len(person.window.feed_link.preview.sightings) == 2)
        person.qtbot.wait(800)
        assert (person.page.status.text(), len(person.game.deal.plays)) == ("Paused", 1)
        person.window.close()


def test_a_deal_that_went_wrong_is_rescued_by_showing_the_won_cards(person):
    hearts = [str(card) for card in DECK if card.suit == "H"]
    with Phone() as phone:
        person.sit(clicked(*LEGAL[:2]), SourceSettings(phone.address))
        person.command("Score from the won cards")
        for pile in (["QS", *hearts[:2]], hearts[2:3], [], hearts[3:]):
            phone.picture = picture(*((name, 30 * n - 140, 0) for n, name in enumerate(pile)))
            person.wait(
                lambda pile=pile: (
                    sorted(str(seen.card) for seen in person.window.feed_link.preview.sightings) == sorted(pile)
                )
            )
            person.click(person.dialog.go)
        assert person.totals() == {"Ann": 15, "Ben": 1, "Cat": 0, "Dan": 10}
        person.window.close()


KILLED = """import os
from gui.app import prepare
from gui.window import Window
from scorekeeper import Hearts
from PySide6.QtTest import QTest
app, window = prepare(), Window()
game = Hearts("Ann Ben Cat Dan".split())
game.set_opening(first="Dan")
window.show()
window.start(game, None)
while not window.page: app.processEvents()
QTest.keyClicks(window.page, "2c3c4c5c5s4s")
while window.page.status.text() != "Ann to play" or len(window.page.link.game.deal.plays) < 6: app.processEvents()
os.kill(os.getpid(), 9)
"""


def test_after_a_kill_the_window_offers_the_game_as_it_stood(person):
    person.window.close()
    assert subprocess.run([sys.executable, "-c", KILLED], cwd=ROOT, check=False, timeout=60).returncode != 0
    person.open()
    person.click("Resume Hearts")
    assert (len(person.game.deal.plays), person.page.status.text()) == (6, "Ann to play")


def test_a_game_with_no_camera(person):
    person.click("New game")
    person.type(person.window.setup.seating.line, "Ann Ben Cat Dan")
    person.window.setup.use("")
    person.click("Start")
    first, *rest = " ".join(LEGAL).split()[1:]
    person.click(person.page.keypad.keys[Card.parse(first)])
    person.choose("Dan")
    for card in rest:
        person.click(person.page.keypad.keys[Card.parse(card)])
    assert (person.totals()["Ann"], person.page.status.text()) == (15, "Deal. Pass right. Lowest club leads.")
    person.click("Type the points")
    person.dialog.findChildren(QSpinBox)[0].setValue(24)
    person.click(person.dialog.go)
    assert "add up to 24" in person.dialog.problem.text()
    person.dialog.findChildren(QSpinBox)[1].setValue(2)
    person.click(person.dialog.go)
    person.command("Misdeal")
    person.command("Players and seats")
    person.dialog.findChild(QLineEdit).setText("Ann, Ben, Eve, Dan")
    person.click(person.dialog.go)
    person.command("Claim the rest")
    person.choose("Eve")
    person.command("End the game")
    assert (person.totals(), person.page.status.text()) == ({"Ann": 65, "Ben": 29, "Eve": 0, "Dan": 36}, "Eve wins!")


def test_the_shooter_chooses_and_the_scoreboard_follows(person):
    person.sit(clicked(*SWEEP, moon="choice", minutes=30))
    person.command("Full-screen scoreboard")
    assert "Ann shot the moon!" in person.window.scoreboard.status
    assert person.page.clock.text().endswith(" left")
    person.click("Shooter goes down")
    assert person.window.scoreboard.tiles[0].total == -26


def test_history_resumes_replays_exports_and_deletes(person, tmp_path, monkeypatch):
    with home.open_store() as store:
        id = store.add(game := clicked(*LEGAL, target=15))
        store.add_picture(id, game.deal.plays[3].id, cv2.imencode(".jpg", trick_picture())[1].tobytes())
    person.click("History")
    history = person.window.history
    assert [history.records.item(0, n).text() for n in range(5)] == ["Cat", "Hearts", "1", "1", "0"]
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "game.csv"), ""))
    person.click("Export")
    assert "Total,15,1,0,10" in (tmp_path / "game.csv").read_text(encoding="utf-8")
    person.click("Replay")
    assert not person.window.review.replay.picture.image.isNull()
    person.command("History")
    person.click("Open")
    assert person.page.status.text() == "Cat wins!"
    person.command("History")
    person.click("Delete")
    person.click(person.dialog.go)
    assert (history.games.rowCount(), person.page) == (0, None)


def test_a_store_that_cannot_be_used_is_named_and_the_game_goes_on(person, home):
    home.mkdir()
    (home / "games.sqlite").write_text("spoilt" * 99)
    person.sit(clicked("Ann: 2C"))
    person.type(person.page, "3c")
    assert ("not being stored" in person.window.unstored.text(), len(person.game.deal.plays)) == (True, 2)


NAMES = [
    "<b>Bold</b> & <img src=x>",
    "Bartholomew Featherstonehaugh-Cholmondeley the Third, Esq.",
    "小明",
    "Ἀθηνᾶ",
    "سلمى",
    "A&B",
    "Zoë",
]


@pytest.mark.parametrize("make", [lambda: Hearts(NAMES), lambda: Hearts(NAMES[:2]), lambda: Phase10(NAMES[:6])])
def test_long_and_marked_up_names_stay_text_and_fit_1280_by_720(person, make):
    person.sit(make())
    person.window.grab()
    assert person.window.minimumSizeHint().boundedTo(person.window.size()) == person.window.minimumSizeHint()
    assert (person.window.width(), person.window.height()) == (1280, 720)
    texts = [label for label in person.window.findChildren(QLabel) if "<b>" in label.text()]
    assert all(label.textFormat() == Qt.TextFormat.PlainText for label in texts)
    assert list(person.totals()) == list(person.game.players)


def test_every_control_has_a_name_for_a_screen_reader(person):
    person.sit(clicked(*REVOKING))
    buttons = [
        each
        for each in person.window.findChildren(QAbstractButton)
        if not each.objectName() and type(each) is not QAbstractButton
    ]
    assert [each for each in buttons if not (each.text() or each.accessibleName())] == []
    assert [
        each
        for kind in (QComboBox, QLineEdit)
        for each in person.window.findChildren(kind)
        if not each.accessibleName()
    ] == []


def test_the_theme_is_changed_and_remembered(person):
    person.command("Dark theme")
    assert person.window.grab().toImage().pixelColor(5, 300) == theme.colour("window")
    assert (theme.colour("window").lightness() < 60, person.window.preferences.get("theme", "")) == (True, "dark")


def test_each_sound_is_a_short_wave_file(tmp_path):
    for name in TUNES:
        write_tune(name, tmp_path / "a.wav")
        assert 1000 < (tmp_path / "a.wav").stat().st_size < 40_000


def test_settings_of_version_1_are_still_read(person, home):
    person.window.close()
    home.mkdir(exist_ok=True)
    (home / "settings.ini").write_bytes((ROOT / "tests" / "samples" / "settings-v1.ini").read_bytes())
    person.open()
    person.click("Same again")
    assert (person.game.players, person.game.rules.target, person.window.sounds.on) == (("Ann", "Zoë", "Cat"), 50, True)
