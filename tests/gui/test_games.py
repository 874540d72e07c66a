"""Each game, from set-up to its winner. The totals are worked out here from the printed rules."""

from PySide6.QtWidgets import QLineEdit

from scorekeeper.games import KINDS

MAKER = "Maker and trumps"


def tricks(person, **taken):
    person.click("Type the tricks")
    person.send(**taken)
    assert person.dialog is None


def bids(person, **made):
    for player, bid in made.items():
        person.call(f"{player} bids", str(bid))


def notes(person):
    return [tile.note for tile in person.page.scores.tiles]


def test_set_up_offers_every_game_and_remembers_the_last_with_its_players(person):
    assert [game.text() for game in person.window.front.games] == [kind.title for kind in KINDS.values()]
    person.set_up("Euchre", "Ann, Ben, Cat, Dan")
    person.set_up("Sergeant Major", "Eve, Ben, Fay")
    person.restart()
    person.new_game()
    setup = person.window.setup
    assert [(key.text(), key.isChecked()) for key in setup.games.buttons] == [
        (kind.title, name == "sergeant-major") for name, kind in KINDS.items()
    ]
    person.click("Whist")
    person.click("Start")
    assert (setup.isVisible(), setup.problem.text()) == (True, "Add 1 more player.")
    choices = setup.players.plan.buttons[2].choices.actions()
    next(choice for choice in choices if choice.text() == "Take Fay off").trigger()
    person.click("Dan")
    person.type(setup.players.line, "Ann")  # and not added
    person.click("Start")
    assert (person.window.windowTitle(), list(person.totals())) == ("Whist – Trickwatch", ["Eve & Dan", "Ben & Ann"])


def test_spades(person):
    person.set_up("Spades", "Ann Ben Cat Dan", "short")
    person.call("Dealer", "Dan")
    person.type(person.page, "ac2c3c4c")  # play does not wait for the bids
    bids(person, Ann=4, Ben="nil", Cat=3, Dan=5)
    assert not person.page.asking.calls.keys.isVisible()
    assert notes(person)[0].startswith("1 of ")
    bids(person, Cat=4)
    person.click("Type the tricks")
    person.send(Ann=5, Ben=0, Cat=4, Dan=9)
    assert "13" in person.dialog.problem.text()
    person.send(Dan=4)
    assert list(person.totals().values()) == [81, 100 - 50]
    for _ in range(3):
        if not person.page.winner.isVisible():
            bids(person, Ann=5, Ben=1, Cat=5, Dan=1)
            tricks(person, Ann=5, Ben=2, Cat=5)
    deals = len(person.sheet()) - 2
    assert (person.status, person.totals()["Ann & Cat"], person.totals()["Ben & Dan"]) == (
        "Ann and Cat win!",
        81 + 100 * deals,
        50 + 21 * deals,
    )


def test_whist_and_a_rematch(person):
    person.set_up("Whist", "Ann Ben Cat Dan")
    person.call("Dealer", "Dan")
    person.call("Trumps", "♥")
    person.type(person.page, "ac2h3c4c")
    assert (person.status, "♥ Hearts are trumps" in person.page.status.context) == ("Ben takes the trick", True)
    tricks(person, Ann=1, Ben=5, Cat=2, Dan=5)
    tricks(person, Ann=4, Ben=3, Cat=4, Dan=2)
    tricks(person, Ann=2, Ben=4, Cat=2, Dan=5)
    assert (person.status, person.page.chart.isVisible()) == ("Ben and Dan win!", True)
    assert list(person.page.chart.series.values()) == [(0, 0, 2, 2), (0, 4, 4, 7)]
    person.click("Rematch")
    assert (person.totals(), person.page.winner.isVisible()) == ({"Ann & Cat": 0, "Ben & Dan": 0}, False)
    person.command("History")
    assert [person.window.history.games.item(n, 3).text() for n in (0, 1)] == ["In play", "Ben and Dan"]


def test_oh_hell(person):
    person.set_up("Oh Hell", "Ann Ben Cat", options={"hands": "2 1"})
    assert person.page.asking.advice.text().startswith("2 cards each.")
    person.call("Dealer", "Cat")
    person.call("Trumps", "♠")
    bids(person, Ann=1, Ben=0)
    hooked = person.page.asking.calls.keys.rows[0][1].buttons
    assert [key.isEnabled() for key in hooked] == [True, False, True]
    bids(person, Cat=0)
    person.type(person.page, "ah2h3hkd2d2s")
    assert person.totals() == {"Ann": 11, "Ben": 10, "Cat": 1}
    person.call("Trumps", "♣")
    person.type(person.page, "5dad2c")  # the bids come after the play
    person.wait(lambda: person.page.asking.calls.isVisible())
    for player, bid in (("Ben", "0"), ("Cat", "1"), ("Ann", "1")):
        person.call(f"Deal 2: {player} bids", bid)
    assert (person.status, person.totals()) == ("Ann wins!", {"Ann": 22, "Ben": 20, "Cat": 1})


def test_euchre(person):
    person.set_up("Euchre", "Ann Ben Cat Dan")
    assert sum(key.isEnabled() for key in person.page.keypad.keys.values()) == 24
    person.call("Dealer", "Dan")
    person.click("Alone")
    person.call(MAKER, "♥", row="Ann")
    person.type(person.page, "2c")
    assert (person.played(), "is not in the deck" in person.notice) == ([], True)
    person.type(person.page, "jd9hth")  # the left bower leads trumps, and Cat sits out
    assert person.status == "Ann takes the trick"
    person.type(person.page, "jh9ctc ahjcqc kh9sts qhjsqs")
    assert list(person.totals().values()) == [4, 0]
    for maker, taken in (("Ben", (2, 1, 1, 1)), ("Ben", (1, 2, 1, 1)), ("Cat", (3, 0, 2, 0)), ("Ann", (3, 0, 2, 0))):
        person.call(MAKER, "♠", row=maker)
        tricks(person, **dict(zip(person.page.table.players, taken, strict=True)))
    assert (person.status, list(person.totals().values())) == ("Ann and Cat win!", [4 + 2 + 2 + 2, 1])


def test_sergeant_major(person):
    person.set_up("Sergeant Major", "Ann Ben Cat")
    person.call("Dealer", "Ann")
    person.call("Trumps", "♦")
    tricks(person, Ann=10, Ben=3, Cat=3)
    assert person.totals() == {"Ann": 2, "Ben": -2, "Cat": 0}
    assert "Ben owes Ann 2" in person.page.asking.advice.text()
    tricks(person, Ann=2, Ben=12)
    assert (person.status, person.totals()) == ("Ben wins!", {"Ann": 1, "Ben": 2, "Cat": -3})


def test_gin_rummy_on_the_pad_with_a_hand_added_up(person):
    person.set_up("Score pad", "Ann Ben", "gin-rummy")
    person.click("Count a hand")
    for key in ("Ben", "K", "A", "7", "18 points for Ben"):
        person.click(key, person.page.asking.counter)
    person.send({"Ann": 4, "Who knocked": "Ann"})
    assert (person.totals(), person.field("Ben").text()) == ({"Ann": 14, "Ben": 0}, "")
    person.send({"Ann": "lots", "Who knocked": "Ann"})
    assert ("lots" in person.page.pad.problem.text(), len(person.sheet())) == (True, 2)
    person.send({"Ann": 0, "Ben": "30+31", "Who knocked": "Ann"})
    assert (person.status, person.totals()) == ("Ann wins!", {"Ann": 14 + 61 + 25, "Ben": 0})


def test_wins_are_tallied_at_one_click_each(person):
    person.set_up("Score pad", "Ann Ben", "wins-only")
    assert not any(line.isVisible() for line in person.page.findChildren(QLineEdit))
    for winner in ("Ben", "Ann", "Ben"):
        person.click(winner, person.page.pad)
    person.command("End the game")
    assert (person.status, person.totals()) == ("Ben wins!", {"Ann": 1, "Ben": 2})
