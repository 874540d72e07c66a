import cv2
from dropping import drop
from scenes import Phone, picture

from companion.feed import SourceSettings
from scorekeeper import Phase10, Phase10Rules


def score(person, **hands):
    for player, text in hands.items():
        line = person.page.lines[player]
        line.points.setValue(int(text.rstrip("*")))
        line.made.setChecked(text.endswith("*"))
    person.click(person.page.score)


def test_a_whole_game_with_a_tie_at_phase_ten_resumed_half_way(person):
    person.click("New game")
    setup = person.window.setup
    person.type(setup.seating.line, "Ann, Ben, Cat")
    person.type(setup.kind, "P")
    setup.use("")
    person.click("Start")
    for _ in range(5):
        score(person, Ann="0*", Ben="5*", Cat="20")
    person.window.close()
    person.open()
    person.click("Resume Phase 10")
    assert person.page.lines["Ann"].task.text() == "Phase 6: a run of 9"
    for _ in range(4):
        score(person, Ann="0*", Ben="5*", Cat="20")
    score(person, Ann="45*", Ben="0*", Cat="20")
    assert person.page.status.text().startswith("A tie! Ann and Ben replay phase 10.")
    assert not person.page.lines["Cat"].points.isEnabled()
    score(person, Ann="30", Ben="0*")
    assert (person.page.status.text(), person.totals()) == ("Ben wins!", {"Ann": 75, "Ben": 45, "Cat": 200})


def test_an_earlier_hand_is_corrected_and_the_correction_undone(person):
    person.sit(Phase10(["Ann", "Ben"]))
    score(person, Ann="0*", Ben="50")
    score(person, Ann="0*", Ben="5")
    table = person.page.sheet.table
    table.activated.emit(table.model().index(0, 0))
    score(person, Ben="15*")
    assert (person.totals()["Ben"], person.game.phases["Ben"]) == (20, 2)
    person.click("Undo")
    assert person.totals()["Ben"] == 55


def test_cards_under_the_camera_and_a_joker_on_the_keypad_are_added_up_and_confirmed(person):
    with Phone(picture(("8S", -60, 0), ("8S", -35, 0), ("QH", -10, 0), ("KD", 70, 0))) as phone:
        person.sit(Phase10(["Ann", "Ben"], Phase10Rules.preset("ordinary")), SourceSettings(phone.address))
        person.wait(lambda: person.page.counter.confirm.text() == "45 points for Ann")
        person.click("Joker")
        person.click("60 points for Ann")
        assert person.page.lines["Ann"].points.value() == 60
        person.window.close()


def test_a_dropped_photograph_of_a_phase_is_checked(person, tmp_path):
    cv2.imwrite(
        str(tmp_path / "a.jpg"),
        picture(*((name, 30 * n - 80, 0) for n, name in enumerate(["4S", "4S", "4H", "9C", "KD", "9D"]))),
    )
    person.sit(Phase10(["Ann", "Ben"], Phase10Rules.preset("ordinary")))
    drop(person, person.page, tmp_path / "a.jpg")
    assert "wild as 9" in person.page.counter.verdict.text()
    person.click("Mark the phase made")
    assert person.page.lines["Ann"].made.isChecked()
    for key in "123456":
        person.click(person.page.counter.keys[key])
    assert person.page.counter.verdict.text().startswith("Not phase 1: ")
