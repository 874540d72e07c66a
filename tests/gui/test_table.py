import subprocess
import sys
import zipfile
from dataclasses import replace

import pytest
from PySide6.QtCore import QRectF, Qt
from PySide6.QtWidgets import QCheckBox
from scenes import Phone, picture, trick_picture
from tables import FOUR, LEGAL, ROOT, SWEEP, clicked

from companion.commands.laptop import UseCamera
from companion.feed import SourceSettings
from gui.help import Notice
from gui.phones import PairingDialog
from scorekeeper import Card, Hearts
from scorekeeper.cards import DECK
from vision.sources.framing import Framing

REVOKING = [*LEGAL[:11], "QD 5H 8H 5D", "2H 10D JH 10H"]


def in_view(person):
    return sorted(str(seen.card) for seen in person.window.link.preview.sightings)


def drag(qtbot, widget, start, end):
    qtbot.mousePress(widget, Qt.MouseButton.LeftButton, pos=start)
    qtbot.mouseMove(widget, end)
    qtbot.mouseRelease(widget, Qt.MouseButton.LeftButton, pos=end)


def test_set_up_from_first_run_to_first_card_and_same_again(person, qtbot):
    with Phone(trick_picture()) as phone:
        assert person.window.front.title.text() == "What are you playing?"
        person.click("Hearts")
        setup = person.window.setup
        person.click(setup.start)
        assert setup.problem.text() == person.notice == "Add 2 players."
        person.click("Address")
        person.send({"The stream's address": phone.address})
        person.wait(lambda: "reads 4 cards" in setup.camera.next_step.text())
        person.type(setup.players.line, "Ben, Ann, Cat, Dan\r")
        person.settle()
        ben, ann, *_ = setup.players.plan.buttons
        drag(qtbot, ben, ben.rect().center(), ben.mapFromParent(ann.geometry().center()))
        frame = setup.camera.preview.frame().toRect()
        drag(qtbot, setup.camera.preview, frame.topLeft(), frame.topLeft() + (frame.center() - frame.topLeft()) * 0.2)
        person.set_rule("target", 50)
        phone.picture = picture(("2C", 0, 80))
        person.click(setup.start)
        person.wait(person.played)
        camera = person.window.link.state.laptop.camera
        assert (tuple(person.totals()), person.played()) == (FOUR, ["2C"])
        assert camera.framing.area[0] == pytest.approx(0.1, abs=0.01)
        person.restart()
        person.wait(lambda: phone.viewers == 0)
        person.click("Same again")
        person.command("Rules")
        assert (tuple(person.totals()), person.window.link.state.laptop.camera) == (FOUR, camera)
        assert any("50" in each.text() for each in person.buttons())
        person.window.close()


def test_a_phone_is_offered_as_the_camera_with_its_code_on_the_page(person):
    person.window.phones.start("127.0.0.1:0")
    person.click("Hearts")
    assert not person.window.setup.camera.invitation.isVisible()
    person.click("A phone")
    assert (person.window.setup.camera.invitation.code.isVisible(), person.dialog) == (True, None)


def test_the_demos_revoke_is_replayed_and_upheld_and_a_report_is_saved(person, tmp_path):
    person.window.start_demo(speed=None)
    person.wait(lambda: len(person.played()) > 8)
    person.command("Camera…")
    person.click("Cancel")  # the video must not begin again
    alert = person.page.asking.alert
    # Stopping the camera as the trick is swept up would leave it in doubt whether its last card was taken back.
    person.wait(lambda: len(person.played()) > 20 and alert.isVisible(), 180)
    person.window.link.send(UseCamera(None))  # the rest of the clip is left to the command line's test
    person.settle()
    assert alert.headline.text() == "Did Ben revoke?"
    assert "still held a spade" in alert.reason.text()
    assert [each.picture.image.isNull() for each in person.page.exhibits.views] == [False, False]
    assert len(set(person.page.exhibits.views[0].picture.film)) > 8
    person.click("Uphold")
    assert (person.asked()[-1].endswith("(Upheld.)"), alert.isVisible()) == (True, False)
    for ticked in (False, True):
        report = person.will_choose(tmp_path / f"{ticked}.zip")
        person.command("Save a problem report")
        person.dialog.findChild(QCheckBox).setChecked(ticked)
        person.send()
        with zipfile.ZipFile(report) as saved:
            assert any(name.endswith(".jpg") for name in saved.namelist()) == ticked


def test_a_card_on_the_table_is_corrected_in_two_clicks(person):
    person.sit(clicked(*LEGAL[:2], "JS JC 2S 8S"))
    person.click(person.page.felt.buttons[0])
    person.click(person.field("Card").keypad.keys[Card.parse("QS")])
    assert person.page.felt.buttons[0].accessibleName() == "Ann: queen of spades"


def test_a_card_three_tricks_back_stays_face_down_until_it_is_corrected_by_a_click_or_with_two_keys(person):
    person.sit(clicked(*LEGAL[:2], "JS JC 2S 8S", *LEGAL[3:5], "3D"))
    trick = person.page.strip.buttons[2]
    person.click(trick)
    assert "face down" in person.dialog.windowTitle()
    person.click("Turn it up")
    person.click("Ann: J♠")
    person.click(person.field("Card").keypad.keys[Card.parse("QS")])
    assert person.page.scores.tiles[0].note == "+14 this deal"
    person.click("Undo")
    assert person.page.scores.tiles[0].note == "+1 this deal"
    person.command("Redo")
    person.command("Show earlier tricks")
    person.click(trick)
    person.click("Ann: Q♠")
    person.type(person.dialog.focusWidget(), "js")
    assert person.played()[2 * 4] == "JS"


def test_a_revoke_hides_neither_the_trick_nor_the_sheet_and_is_left_for_later_and_dismissed(person):
    person.sit(clicked(*REVOKING))
    alert = person.page.asking.alert
    assert [part.isVisible() for part in (alert, person.page.felt, person.page.sheet)] == [True, True, True]
    assert alert.rulings.buttons[0].text() == "Uphold: Cat 26, others 0"
    person.click("Later")
    assert not alert.isVisible()
    person.click(person.page.asking.waiting)
    person.click("Look at it")
    person.click("Dismiss")
    assert (person.totals()["Cat"], alert.isVisible()) == (0, False)
    assert person.asked()[0].endswith("(Dismissed.)")


def test_a_revoke_goes_away_when_the_card_was_misread_or_was_anothers(person):
    person.sit(clicked("Ann: 2C 9D KC 9C", "AC 3C 4C 5C"))
    person.click("That card was misread", person.page.exhibits.views[0])
    person.type(person.dialog.focusWidget(), "8c")
    assert not person.page.asking.alert.isVisible()
    person.click("Undo")
    person.click("Someone else played it", person.page.exhibits.views[0])
    person.click("Dan")
    assert person.page.asking.alert.headline.text() == "Did Dan revoke?"


def test_a_question_waits_at_the_side_and_is_answered_in_one_click(person):
    game = clicked(*LEGAL[:2])
    game.set_plays([replace(play, doubted=n == 5, asked=n == 5) for n, play in enumerate(game.deal.plays)])
    person.sit(game)
    yes = next(each for each in person.buttons() if each.text() == "Yes")
    person.type(person.page, "qs")
    assert person.asked() == ["Did Dan play 4♠ in trick 2?"]
    assert len(person.played()) == 9
    person.click(yes)
    assert not person.page.asking.question.isVisible()


def test_a_deal_that_is_not_sure_is_marked_wherever_its_points_are(person):
    game, plays = clicked(target=15), clicked(*LEGAL).deal.plays
    game.set_plays([replace(play, id=0, doubted=n == 8, asked=n == 8) for n, play in enumerate(plays)])
    person.sit(game)
    assert person.sheet() == {"Deal 1": ["15?", "1?", "0?", "10?"], "Total": ["15?", "1?", "0?", "10?"]}
    assert "Ann 15?" in person.page.scores.accessibleDescription()
    assert person.status == "Cat wins, if the sheet is right."
    person.command("History")
    assert "not sure" in person.window.history.games.item(0, 2).text()
    person.click("Back")
    person.click("Yes")
    assert (person.sheet()["Total"], person.status) == (["15", "1", "0", "10"], "Cat wins!")


def test_a_lost_camera_is_reported_and_picked_up_with_the_game_intact(person):
    with Phone(picture(("2C", 0, 80))) as phone:
        person.sit(Hearts(FOUR), SourceSettings(phone.address))
        person.wait(lambda: person.status == "Ben to play")
        phone.stalled = True
        person.wait(lambda: "Trying again" in person.page.warning.text())
        phone.picture, phone.stalled = picture(("2C", 0, 80), ("9C", -100, 0, 1.5)), False
        person.wait(lambda: person.played() == ["2C", "9C"])
        assert not person.page.warning.isVisible()
        person.window.close()


def test_only_the_playing_area_is_read_it_can_be_changed_in_mid_game_and_a_card_played_in_a_pause_is_queried(person):
    with Phone(picture(("2C", 0, 80), ("QS", 240, 0))) as phone:
        person.sit(Hearts(FOUR), SourceSettings(phone.address, Framing((0.25, 0, 0.75, 1))))
        person.wait(lambda: person.played() and not person.page.felt.image.isNull())
        assert (person.page.felt.image.size().toTuple(), person.played()) == ((640, 720), ["2C"])
        person.click("Pause")
        with person.qtbot.waitSignals([person.window.link.seen] * 20, timeout=60_000):
            pass  # the camera sees the table stand still
        lying = [("2C", 0, 80), ("QS", 240, 0)]
        for card in (("9C", -90, 0), ("KC", 0, -80), ("4C", 90, 0)):
            phone.picture = picture(*(lying := [*lying, card]))
            person.wait(lambda card=card: card[0] in in_view(person))
        assert (person.status, person.page.felt.paused, person.played()) == ("Paused", True, ["2C"])
        person.click("Go on")
        person.wait(lambda: any("9♣" in text for text in person.asked()), 20)
        person.command("Camera…")
        camera = person.window.setup.camera
        person.click(next(choice for choice in camera.choices.buttons if choice.isChecked()))
        person.wait(lambda: "QS" in in_view(person))
        camera.preview.set_area(QRectF(0.3, 0, 0.4, 1))
        camera.preview.marked.emit()
        person.click("Use this")
        person.wait(lambda: person.page.felt.image.size().toTuple() == (512, 720))
        assert person.played() == ["2C", "9C", "KC", "4C"]
        person.window.close()


def test_a_deal_that_went_wrong_is_rescued_by_showing_the_won_cards(person):
    hearts = [str(card) for card in DECK if card.suit == "H"]
    with Phone() as phone:
        person.sit(clicked(*LEGAL[:2]), SourceSettings(phone.address))
        person.command("Score from the won cards")
        for pile, points in ((["QS", *hearts[:2]], 15), (hearts[2:3], 1), ([], 0), (hearts[3:], 10)):
            phone.picture = picture(*((name, 30 * n - 140, 0) for n, name in enumerate(pile)))
            person.wait(lambda pile=pile: in_view(person) == sorted(pile))
            person.wait(lambda points=points: person.page.asking.counter.read.text().startswith(f"{points} point"))
            assert person.page.felt.isVisible() and not person.page.felt.image.isNull()
            person.click(person.page.asking.counter.ends.buttons[0])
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
while not window.table.isVisible(): app.processEvents()
QTest.keyClicks(window.table, "2c3c4c5c5s4s")
while window.table.status.status != "Ann to play" or "trick 2" not in window.table.status.context: app.processEvents()
os.kill(os.getpid(), 9)
"""


def test_after_a_kill_the_window_offers_the_game_as_it_stood(person):
    person.leave()
    assert subprocess.run([sys.executable, "-c", KILLED], cwd=ROOT, check=False, timeout=90).returncode in (-9, 9)
    person.open()
    person.click("Resume Hearts")
    assert (len(person.played()), person.status) == (6, "Ann to play")


def test_a_game_with_no_camera_in_which_a_player_is_replaced(person):
    person.set_up("Hearts", "Ann Ben Cat Dan")
    first, *rest = " ".join(LEGAL).split()[1:]
    person.click(person.page.keypad.keys[Card.parse(first)])
    person.click("Dan")
    for card in rest:
        person.click(person.page.keypad.keys[Card.parse(card)])
    assert person.totals()["Ann"] == 15
    person.click("Type the points")
    person.send(Ann=24, Ben=2)
    person.command("Misdeal")
    person.command("Players and seats")
    person.field("Players, clockwise").set_players(["Ann", "Ben", "Eve", "Dan"])
    person.send()
    person.send()
    person.type(person.page, "2c")
    person.click("Eve")
    person.command("Claim the rest")
    person.click("Eve")
    person.command("End the game")
    assert (person.totals(), person.status) == ({"Ann": 65, "Ben": 29, "Eve": 0, "Dan": 36}, "Eve wins!")


def test_cards_are_typed_while_the_sheet_has_the_focus(person):
    person.sit(clicked(*LEGAL))
    person.command("Dealer, first lead")
    person.send({"First lead": "Ben"})
    person.type(person.page.sheet.body, "2c")
    assert (person.played(), person.status) == (["2C"], "Cat to play")


def test_the_menus_reach_the_phones_and_the_log(person):
    person.window.phones.start("127.0.0.1:0")
    for entry, kind in (("Phones", PairingDialog), ("Show the log", Notice)):
        person.command(entry)
        assert isinstance(person.dialog, kind)
        person.dialog.close()


def test_the_shooter_chooses_and_the_scoreboard_follows(person):
    person.sit(clicked(*SWEEP, moon="choice", minutes=30))
    person.command("Full-screen scoreboard")
    assert "Ann shot the moon!" in person.window.scoreboard.status
    assert person.page.clock.text().endswith(" left")
    person.click("Shooter goes down")
    assert person.window.scoreboard.tiles[0].total == -26
