"""Whole evenings, with every correction: each is reached in two clicks, outlives a restart, and can be undone."""

from contextlib import contextmanager

from tables import LEGAL


class Evening:
    """Keeps the sheet as it stood after each step."""

    def __init__(self, person):
        self.person = person
        self.sheets = [self.look()]

    def look(self):
        return self.person.drawn_sheet(), self.person.page.scores.tiles, self.person.status

    @contextmanager
    def step(self, *totals):
        self.person.clicks = 0
        yield
        assert self.person.dialog is None
        assert tuple(self.person.totals().values()) == totals
        assert self.look() != self.sheets[-1]
        self.sheets.append(self.look())

    def reached(self):
        assert self.person.clicks <= 2

    def _resume(self):
        self.person.restart()
        self.person.click("History")
        self.person.click(self.person.window.history.resume)

    def unwind(self):
        person, undo = self.person, []
        self._resume()
        assert self.look() == self.sheets[-1]
        for sheet in reversed(self.sheets[:-1]):
            undo.append(person.window.menus.entries["undo"].text().removeprefix("&Undo").strip())
            assert person.page.undo.text().startswith(f"Undo {undo[-1]}")
            person.click("Undo")
            assert self.look() == sheet, undo[-1]
        assert all(undo)
        self._resume()
        assert self.look() == self.sheets[0]
        for label, sheet in zip(reversed(undo), self.sheets[1:], strict=True):
            person.command(f"Redo {label}")
            assert self.look() == sheet


def test_an_evening_of_hearts(person):
    person.set_up("Hearts", "Ann Ben Cat Dan", options={"target": 200})
    person.click(person.page.felt.buttons[3])
    person.click("Dan")
    person.type(person.page, "".join(" ".join(LEGAL).split()[1:]).replace("10", "t"))
    assert (person.sheet()["Deal 1"], person.page.asking.advice.text()) == (["15", "1", "0", "10"], "13 cards each.")
    assert "Pass right" in person.status
    evening = Evening(person)
    step, reached = evening.step, evening.reached

    with step(25, 21, 30, 50):
        person.more("Start from totals on paper")
        person.send(Ann=10, Ben=20, Cat=30, Dan=40)
    with step(45, 22, 32, 53):  # a sum, and the last player's filled in
        person.click("Type the points")
        person.send(Ann="5+5+10", Ben=1, Cat=2)
    with step(71, 22, 58, 79):
        person.click("Type the points")
        person.send(Ben=26)
        assert person.dialog.windowTitle() == "Did Ben shoot the moon, or revoke?"
        person.click("A moon")
    with step(71, 22, 84, 79):
        person.click("Type the points")
        person.send(Cat=26)
        person.click("A revoke")
    with step(72, 24, 87, 83):
        person.click("Type the points")
        person.send(Ann=1, Ben=2, Cat=3, Dan=4)
        person.click("Keep")
    assert person.sheet()["Deal 5"] == ["1 ✎", "2 ✎", "3 ✎", "4 ✎"]
    with step(64, 24, 87, 83):  # in a deal whose cards were seen
        person.cell("Deal 1", "Ann")
        reached()
        person.send(Points=7)
    assert person.sheet()["Deal 1"] == ["7 ✎", "1", "0", "10"]
    with step(72, 24, 87, 83):  # the cards were kept
        person.cell("Deal 1", "Ann")
        person.click("Put back")
        reached()
    with step(72, 32, 87, 83):  # in one that was typed
        person.cell("Deal 2", "Ben")
        person.send(Points=9)
    with step(85, 45, 87, 83):
        person.cell("Deal 2")
        person.click("Insert a deal before it")
        reached()
        person.send(Ann=13, Ben=13, Cat=0, Dan=0)
    assert [person.sheet()[deal][0] for deal in ("Deal 2", "Deal 3")] == ["13", "20"]
    with step(59, 45, 61, 57):
        person.cell("Deal 4", "Dan")
        person.click("Delete the deal")
        reached()
    with step(59, 45, 61, 62):
        person.more("Add a penalty")
        person.send(Dan=5, Remark="Spilt the tea")
    with step(59, 45, 61, 62):
        person.cell("Deal 2")
        person.click("Add a remark")
        reached()
        person.send(Remark="Grandma's deal")
    with step(59, 45, 61, 62):
        person.cell(None, "Cat")
        reached()
        person.send(Name="Catherine")
    assert list(person.totals()) == ["Ann", "Ben", "Catherine", "Dan"]
    with step(44, 44, 61, 52):
        person.cell("Deal 1")
        person.click("Misdeal")
        reached()
    with step(44, 44, 61, 52):
        person.more("End the game")
        reached()
    assert person.status == "Ann and Ben share the win!"
    evening.unwind()


def hand(**held):
    """A star marks a phase that was made."""
    points = {f"{player}: Points": text.rstrip("*") for player, text in held.items()}
    return points | {f"{player}: Made it": text.endswith("*") for player, text in held.items()}


def test_an_evening_of_phase_10(person):
    person.set_up("Phase 10", "Ann Ben Cat")
    evening = Evening(person)
    step, reached = evening.step, evening.reached

    def phases():
        return [tile.note.removeprefix("Phase ") for tile in person.page.scores.tiles]

    with step(5, 0, 40):
        person.more("Start from totals on paper")
        person.send(Ann=5, Cat=40)
    with step(5, 20, 100):
        person.send(hand(Ann="0*", Ben="5+5+10*", Cat="60"))
    words = [label.text() for label in person.page.pad.findChildren(type(person.page.notes)) if label.isVisible()]
    assert [text for text in words if text.startswith("Phase")][1:] == [
        "Phase 2: a set of 3 and a run of 4",
        "Phase 1: two sets of 3",
    ]
    with step(20, 20, 145):
        person.send(hand(Ann="150*", Ben="0*", Cat="45"))
        person.click("It was 15")
    with step(20, 20, 110):  # a past hand, and who made their phase in it
        person.cell("Hand 1", "Cat")
        reached()
        person.send(hand(Cat="25*"))
    assert phases() == ["3", "3", "2"]
    with step(70, 75, 110):
        person.cell("Hand 2")
        person.click("Insert a hand before it")
        reached()
        person.send(hand(Ann="50", Ben="55", Cat="0*"))
    assert phases() == ["3", "3", "3"]
    with step(70, 75, 110, 80):
        person.command("A player joins")
        reached()
        person.send({"Name": "Dan", "Joins with": 80, "Starts at phase": "2"})
    with step(75, 125, 170, 80):
        person.send(hand(Ann="5*", Ben="50", Cat="60", Dan="0*"))
    with step(75, 170, 80):
        person.command("A player leaves")
        reached()
        person.click("Ben")
    with step(25, 170, 80):
        person.cell("Hand 2", "Ann")
        person.click("Delete the hand")
        reached()
    assert phases() == ["4", "2", "3"]
    with step(25, 160, 80):
        person.more("Add a penalty")
        person.send(Cat=-10, Remark="Washed up")
    with step(25, 160, 80):
        person.cell(None, "Dan")
        person.send(Name="Daniel")
    with step(25, 160, 80):
        person.more("End the game")
        reached()
    assert person.status == "Ann wins!"
    evening.unwind()
