import cv2
from PySide6.QtCore import Qt
from scenes import Phone, picture

from companion.feed import SourceSettings
from scorekeeper import Phase10, Phase10Rules


def score(person, **hands):
    for player, text in hands.items():
        person.fill({f"{player}: Points": text.rstrip("*"), f"{player}: Made it": text.endswith("*")})
    person.click("Score the hand")


def test_a_whole_game_with_a_tie_at_phase_ten_resumed_half_way(person):
    person.set_up("Phase 10", "Ann, Ben, Cat")
    for _ in range(5):
        score(person, Ann="0*", Ben="5*", Cat="20")
    person.restart()
    person.click("Resume Phase 10")
    assert person.page.scores.tiles[0].note == "Phase 6"
    for _ in range(4):
        score(person, Ann="0*", Ben="5*", Cat="20")
    score(person, Ann="45*", Ben="0*", Cat="20")
    assert person.status.startswith("A tie! Ann and Ben replay phase 10.")
    assert {field.row for field in person.page.pad.fields.fields} == {"Ann", "Ben"}
    score(person, Ann="30", Ben="0*")
    assert (person.status, person.totals()) == ("Ben wins!", {"Ann": 75, "Ben": 45, "Cat": 200})


def test_a_double_click_scores_once_and_what_is_typed_outlasts_other_changes(person):
    person.sit(Phase10(["Ann", "Ben"]))
    person.fill({"Ann: Made it": True, "Ben: Points": 35})
    person.click("Count a hand")
    for key in ("5", "5 points for Ann", "Clear"):
        person.click(key, person.page.asking.counter)
    person.fill({"Ann: Points": 0})
    for _ in range(2):
        person.qtbot.mouseClick(person.page.pad.go, Qt.MouseButton.LeftButton)
    person.settle()
    assert person.sheet() == {"Hand 1": ["0", "35"], "Total": ["0", "35"]}


def test_return_goes_down_the_figures_and_then_scores_the_hand(person):
    person.sit(Phase10(["Ann", "Ben"]))
    person.fill({"Ann: Made it": True})
    person.type(person.page.focusWidget(), "0\r")
    assert (person.page.focusWidget(), list(person.sheet())) == (person.field("Ben: Points"), ["Total"])
    person.type(person.page.focusWidget(), "25\r")
    assert person.sheet()["Hand 1"] == ["0", "25"]


def test_cards_under_the_camera_and_a_joker_on_the_keypad_are_added_up_and_confirmed(person):
    with Phone(picture(("8S", -60, 0), ("8S", -35, 0), ("QH", -10, 0), ("KD", 70, 0))) as phone:
        person.sit(Phase10(["Ann", "Ben"], Phase10Rules.preset("ordinary")), SourceSettings(phone.address))
        person.wait(lambda: person.page.asking.counter.ends.buttons[0].text() == "45 points for Ann")
        person.click("Joker")
        person.click("60 points for Ann")
        assert person.field("Ann: Points").text() == "60"
        person.window.close()


def test_a_dropped_photograph_of_a_phase_is_checked(person, tmp_path):
    cards = ((name, 30 * n - 80, 0) for n, name in enumerate(["4S", "4S", "4H", "9C", "KD", "9D"]))
    cv2.imwrite(str(tmp_path / "a.jpg"), picture(*cards))
    person.sit(Phase10(["Ann", "Ben"], Phase10Rules.preset("ordinary")))
    person.drop(tmp_path / "a.jpg")
    assert "wild as 9" in person.page.asking.counter.verdict.text()
    person.click("Mark the phase made")
    assert person.field("Ann: Made it").isChecked()
    for key in "123456":
        person.click(key, person.page.asking.counter)
    assert person.page.asking.counter.verdict.text().startswith("Not phase 1: ")
