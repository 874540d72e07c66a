"""A whole evening from a phone: the set-up, the camera, the same again, and earlier games."""

import json
import shutil
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from clients import Client
from tables import FOUR
from watching import sighting

from companion import camera
from companion import home as folders
from companion.commands.laptop import UseCamera
from companion.commands.setup import AddPlayers, NewGame, SaveRules, SetArea, SetCamera, SetSource
from companion.companion import Companion
from companion.feed import Preview, SourceSettings
from companion.plain import to_plain
from companion.preferences import Preferences
from vision.reader import health
from vision.sources.framing import Framing

PICTURE = np.full((720, 1280, 3), 120, np.uint8)


@pytest.fixture(autouse=True)
def show(monkeypatch):
    """No camera is opened. Calling this gives a preview to the one that was last chosen."""
    feeds = []

    def feed(settings, reader, handler, tell, *_):
        feeds.append(tell)
        return SimpleNamespace(stop=lambda *_: None, join=lambda: None, picture=PICTURE)

    def give(client, *cards, **preview):
        feeds[-1](Preview(**{"picture": PICTURE, "sightings": cards} | preview))
        client.companion._wait_for_queue()
        return client.setup.camera

    monkeypatch.setattr(camera, "Feed", feed)
    monkeypatch.setattr(camera, "list_cameras", lambda: [SimpleNamespace(name="Desk camera", number=0)])
    return give


def set_up(client, game="Spades"):
    client.companion._wait_for_queue()
    client.press(game, client.companion.state.home.games)
    client.fill(client.setup.players.add, names=", ".join(FOUR))
    return client


def test_a_phone_sets_a_game_up_and_the_next_evening_starts_the_same_at_one_tap(client):
    set_up(client).press("later", client.setup.players.seats[0])
    assert [(seat.name, seat.note) for seat in client.setup.players.seats][:2] == [
        ("Ben", "with Cat"),
        ("Ann", "with Dan"),
    ]
    rule = next(rule for rule in client.setup.rules.rules if rule.name == "revoke")
    client.press("A revoke costs nothing", client.do(rule.change.command))
    assert client.setup.steps[2].summary == "A revoke costs nothing."
    client.do(client.setup.start.command)
    assert (client.setup, client.table.title, client.table.notes) == (None, "Spades", ())
    client.companion.close()
    with Companion() as companion:
        again = Client(companion)
        again.until(lambda state: state.home.actions)
        again.press("again", companion.state.home)
        assert again.table.players == ("Ben", "Ann", "Cat", "Dan")
        assert "revoke=none" in companion.export("notation").result().replace(" ", "")


def test_the_set_up_says_why_a_game_cannot_start(client):
    client.do(NewGame("whist"))
    client.do(AddPlayers("Ann"))
    assert (client.setup.start.command, client.setup.start.hint) == (None, "Add 3 more players.")
    assert "Two players are called" in client.send(AddPlayers("ann")).refusal


def test_leaving_an_unfinished_game_asks_first_and_it_can_be_come_back_to(client):
    client.start().type(13, 13, 0, 0)
    asked = client.press("new")
    assert (asked.title, client.totals) == ("Leave this game of Hearts?", [13, 13, 0, 0])
    client.press("Leave it", asked)
    (earlier,) = client.companion.state.home.earlier
    assert (earlier.scores, earlier.outcome) == ("Ann 13, Ben 13, Cat 0, Dan 0", "Unfinished")
    client.do(client.setup.cancel.command)
    assert client.totals == [13, 13, 0, 0]


def test_the_tables_own_rules_come_first_and_only_the_laptop_writes_them(client):
    set_up(client).press("short", client.setup.rules.presets)
    client.fill(client.do(client.setup.rules.rules[0].change.command), value="300")
    assert to_plain(client.setup.rules.save)["command"] is None
    client.do(SaveRules("Fridays"))
    assert (client.setup.rules.presets[0].label, client.setup.rules.presets[0].checked) == ("Fridays", True)


def test_the_camera_is_checked_up_to_its_first_cards(client, show):
    set_up(client).press("phone", client.setup.camera.choices)
    assert client.setup.camera.next_step.startswith("On a paired phone")
    assert show(client).next_step == "Lay a card face up in the middle of the table."
    cards = [sighting(card, complex(x, 360)) for card, x in (("QS", 640), ("2C", 400), ("5H", 880))]
    assert show(client, cards[0]).next_step.startswith("It reads Q♠. Lay 2 more cards")
    checked = show(client, *cards, advice=[health.DARK, health.TOO_FAR])
    assert [check.label for check in checked.checks if not check.passed] == ["Light", "Distance"]
    assert show(client, *cards).ready
    client.do(SetArea((400, 0, 1000, 1000)))
    assert show(client, *cards).next_step == health.OUTSIDE_AREA
    client.do(SetArea((450, 450, 550, 550)))
    assert show(client, *cards).next_step == health.SMALL_AREA
    client.do(client.setup.start.command)
    assert client.table.watched and client.companion.state.laptop.camera.framing.area == (0.45, 0.45, 0.55, 0.55)


@pytest.mark.parametrize(
    ("advice", "offers"),
    [
        (health.UNREADABLE, ["Keep the score by hand"]),
        (health.UNFAMILIAR, ["Learn this deck", "Keep the score by hand"]),
    ],
)
def test_a_deck_that_cannot_be_read_is_offered_another_way(client, show, advice, offers):
    set_up(client).press("phone", client.setup.camera.choices)
    checked = show(client, advice=[advice])
    assert (checked.next_step, checked.ready) == (advice, False)
    assert [action.label.rstrip("…") for action in checked.actions[:-1]] == offers
    client.press("Keep the score by hand", checked.actions)
    assert client.setup.camera.kind == "none"


def test_a_phone_that_offers_itself_during_the_set_up_is_chosen(client):
    set_up(client).do(UseCamera(SourceSettings("phone")))
    assert client.setup.camera.kind == "phone"


def test_a_phone_neither_sees_nor_gives_an_address_and_cannot_widen_the_laptops_camera(client, show):
    set_up(client).do(SetSource(SourceSettings("rtsp://ann:secret@camera.test:8554/live")))
    show(client, picture=None, problem="No picture from rtsp://camera.test:8554. Trying again.")
    sent = json.dumps(to_plain(client.companion.state))
    assert "the network camera" in sent and "camera.test" not in sent and "secret" not in sent
    assert client.send(SetCamera("rtsp://other.test/")).refusal and client.send(SetCamera(__file__)).refusal
    assert "marked on the computer" in client.send(SetArea()).refusal


def test_the_camera_is_changed_in_mid_game_and_cancel_goes_back(client):
    client.start().press("camera")
    client.press("Desk camera", client.setup.camera.choices)
    client.do(client.setup.cancel.command)
    assert (client.table.watched, client.companion.state.camera) == (False, None)
    client.press("camera")
    client.press("Desk camera", client.setup.camera.choices)
    client.do(client.setup.start.command)
    assert client.table.watched and client.table.main.name == "pause"


def test_a_released_settings_file_opens_and_keeps_its_other_keys(home):
    home.mkdir()
    shutil.copy(Path(__file__).parents[1] / "samples" / "settings-v1.ini", folders.settings())
    preferences = Preferences()
    setup = preferences.setup
    assert (setup.players, setup.options, setup.mirrored) == (["Ann", "Zoë", "Cat"], {"target": "50"}, True)
    preferences.remember(setup)
    assert (preferences.setup, preferences.get("theme", ""), preferences.get("sounds", False)) == (setup, "light", True)


@pytest.mark.parametrize("text", ["Ann\nZoë", 'a, "b"; c=d', "@home", " back\\slash ", "李 🂡", "100%"])
def test_settings_are_read_and_written_as_qt_does(home, text):
    settings = pytest.importorskip("PySide6.QtCore").QSettings
    home.mkdir()
    file = settings(str(folders.settings()), settings.Format.IniFormat)
    file.setValue("theirs", text)
    file.sync()
    assert Preferences().get("theirs", "") == text
    Preferences().set("ours", text)
    file.sync()
    assert file.value("ours") == text


def test_a_rematch_while_a_camera_is_being_checked_keeps_the_playing_area(client):
    in_use = SourceSettings("phone", Framing((0.2, 0.2, 0.8, 0.8)))
    client.start(camera=in_use).press("end")
    client.press("camera")
    client.press("phone", client.setup.camera.choices)
    client.press("rematch")
    assert client.companion.state.laptop.camera == in_use
