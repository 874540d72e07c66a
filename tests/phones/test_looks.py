"""How the pages look, and whether everyone can use them. `python -m datasets.phone_screenshots` covers every game."""

from itertools import chain
from pathlib import Path

import pytest
from clients import Client
from tapping import expect, key, tap

from companion.commands.laptop import Start
from datasets.browser import join
from datasets.phone_scenes import Tour, long_names
from datasets.phone_screenshots import faults
from scorekeeper import Bridge
from scorekeeper.bridge.rules import BridgeRules

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
NARROW = (320, 568)


def violations(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {AXE.read_text(encoding='utf-8')} }}")
    found = page.evaluate("axe.run({resultTypes: ['violations'], preload: false}).then((run) => run.violations)")
    return [f"{rule['id']}: {node['html'][:120]}" for rule in found for node in rule["nodes"]]


@pytest.mark.skipif(not AXE.exists(), reason="needs axe-core: npm install")
def test_every_page_passes_axe_and_fits_seven_long_names_on_a_narrow_phone(companion, server, phone):
    page = phone(NARROW, address="data:,")
    tour, players, found = Tour(companion, page), long_names(7), []
    join(page, server.addresses[0])

    def look(screen):
        found.extend(f"{screen}: {fault}" for fault in faults(page) + violations(page))

    screens = chain(tour.set_up("oh-hell", players), tour.game("oh-hell", players), tour.other_screens())
    for n, screen in enumerate(screens):
        page.emulate_media(color_scheme="dark" if n % 2 else "light")
        tour.catch_up()
        look(screen)
    page.goto(server.addresses[0])
    expect(page.get_by_role("link", name="Join the table")).to_be_visible()
    look("scoreboard")
    page.goto(f"https://table.test:{server.ports['https']}/static/camera.html")
    expect(key(page, "Use this phone")).to_be_visible()
    look("filming")
    assert not found, "\n".join(found)


@pytest.mark.skipif(not AXE.exists(), reason="needs axe-core: npm install")
def test_the_board_after_the_hand_passes_axe_and_fits_a_narrow_phone(companion, server, phone, tmp_path):
    page = phone(NARROW, address="data:,")
    tour, found = Tour(companion, page), []
    join(page, server.addresses[0])
    for n, screen in enumerate(tour.after_the_hand(tmp_path)):
        page.emulate_media(color_scheme="dark" if n % 2 else "light")
        found.extend(f"{screen}: {fault}" for fault in faults(page) + violations(page))
    assert found == []


def test_the_check_of_a_screen_finds_each_kind_of_fault(phone):
    page = phone(address="data:,")
    page.set_content(
        """<meta name="viewport" content="width=device-width"><div id="toast"></div>
        <button style="width: 30px; height: 50px; padding: 0; overflow: hidden">Christabella</button>
        <div style="overflow-x: auto"><p style="width: 900px">lowest-club, 3D</p></div>"""
    )
    assert [fault.strip() for fault in faults(page)] == [
        "text is cut: Christabella",
        "it scrolls sideways: DIV",
        "a target is 30 by 50: Christabella",
        "a raw name is shown: lowest-club",
        "a raw name is shown: 3D",
    ]


def test_the_table_turns_to_its_owner_and_a_revoke_leaves_the_trick_in_view(companion, phone):
    laptop = Client(companion).start()
    laptop.play("Ann: 2C 9D KC 9C", "AC 3C")
    page = phone(NARROW)
    tap(page, "Whose phone is this?")
    tap(page.get_by_role("dialog"), "Ben")
    ann, ben, cat, dan = (key(page.locator(".felt"), player).bounding_box() for player in laptop.table.players)
    assert cat["x"] < ben["x"] == dan["x"] < ann["x"] and dan["y"] < ben["y"]

    laptop.play("4C 5C")
    expect(key(page, "Uphold")).to_contain_text("Ben 26")
    for part in (page.locator(".felt"), page.get_by_role("heading", name="Did Ben revoke?"), key(page, "Uphold")):
        expect(part).to_be_in_viewport(ratio=0.99)


def test_in_euchre_one_tap_gives_the_maker_and_the_suit_and_one_more_alone(companion, phone):
    laptop = Client(companion).start("euchre")
    page = phone(NARROW)
    tap(page.get_by_role("group", name="Dealer"), "Dan")
    page.get_by_role("checkbox", name="Alone").check()
    page.get_by_role("group", name="Ben", exact=True).get_by_role("button", name="♥").click()
    expect(page.locator(".chips")).to_contain_text("alone", ignore_case=True)
    assert [slot.player for slot in laptop.table.tricks.lying if slot.note == "sits out"] == ["Dan"]
    assert "♥" in laptop.table.context


def test_a_rubber_has_its_line_and_its_contracts_on_a_narrow_phone(companion, phone):
    players = long_names(4)
    game = Bridge(players, BridgeRules(scoring="rubber"))
    game.set_contract("6SXX", players[3])
    game.set_made(13)
    Client(companion).do(Start(game))
    page = phone(NARROW)
    tap(page, "Sheet")
    rows = page.locator("#sheet tbody")
    expect(rows).to_contain_text(["Above the line", "800", "Below the line", "720", "Vulnerable EW"])
    expect(rows.nth(3).locator(".first-line")).to_have_text("6♠XX13 (+1)")
    assert faults(page) == []
