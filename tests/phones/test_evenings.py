"""Whole evenings in which nobody touches the computer."""

import re

from tapping import call, expect, fill, key, play, tap, totals_are

from companion import home
from datasets import browser as browsers


def set_up(page, game, rule, value):
    """Four players, and one rule that is typed."""
    tap(page, game)
    fill(page, "Add", Name="Ann, Ben, Cat, Dan")
    expect(page.locator(".seat b")).to_have_text(["Ann", "Ben", "Cat", "Dan"])
    expect(page.get_by_role("textbox", name="Name")).to_have_value("")
    tap(page, "Rules")
    page.locator(".rules").get_by_role("button", name=re.compile(rf"\b{rule}\b")).first.click()
    page.get_by_role("dialog").get_by_role("textbox").fill(value)
    tap(page.get_by_role("dialog"), "Set")
    expect(page.get_by_role("button", name="house rule")).to_contain_text(f"reaches {value}")


def test_an_evening_of_spades_by_hand(phone):
    page = phone()
    set_up(page, "Spades", "500", "100")
    tap(page, "Start Spades")
    expect(page.locator("#table .tile .name")).to_have_text(["Ann & Cat", "Ben & Dan"])
    call(page, "Dealer", "Dan")
    places = set()
    for player, bid in {"Ann": "4", "Ben": "2", "Cat": "3", "Dan": "3"}.items():
        places.add(str(key(page.get_by_role("group", name=f"{player} bids"), "3").bounding_box()))
        call(page, f"{player} bids", bid)
    assert len(places) == 1, "the keys moved under the finger"
    tap(page, "Tap the cards")
    play(page, "ace of clubs", "2 of clubs", "3 of clubs", "4 of clubs")
    expect(page.locator("#table .tile").first).to_contain_text("1 of 7")
    tap(page, "Type the tricks")
    fill(page, "Score the deal", Ann=5, Ben=2, Cat=3, Dan=4)
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("13")
    fill(page, "Score the deal", Dan=3)
    totals_are(page, 71, 50)

    for player, bid in {"Ben": "3", "Cat": "5", "Dan": "3", "Ann": "3"}.items():
        call(page, f"{player} bids", bid)
    tap(page, "Cat 5")  # it was misheard
    call(page, "Cat bids", "3")
    tap(page, "Type the tricks")
    fill(page, "Score the deal", Ann=4, Ben=3, Cat=4)
    totals_are(page, 133, -10)
    expect(page.locator("#table .playing .status")).to_have_text("Ann and Cat win!")
    tap(page, "Sheet")
    expect(page.locator("#sheet tbody .total")).to_have_text(["71", "50", "133", "-10"])

    tap(page, "Table", "Rematch")
    totals_are(page, 0, 0)
    tap(page, "More", "Earlier games", "See the sheet", "Leave it for now")
    totals_are(page, 133, -10)
    tap(page, "More", "Earlier games", "Resume")
    totals_are(page, 0, 0)


def test_an_evening_of_hearts_by_camera(has_chromium, server, tmp_path):
    """The one phone sets the game up, films the demo's deal as far as its revoke, and is then picked up to rule."""
    browsers.as_camera(home.DEMO_CLIP, tmp_path / "film.mjpeg", seconds=36)
    with browsers.chromium(tmp_path / "film.mjpeg") as browser:
        page = browsers.phone(browser)
        browsers.join(page, server.addresses[0])
        set_up(page, "Hearts", "100", "25")
        tap(page, "Camera ›")
        page.get_by_role("link", name="Use this phone as the camera").click()
        tap(page, "Start Hearts")
        page.reload()  # the film begins again, however long the set-up took
        where_to_answer = re.compile("Did Ben revoke\\? Answer on the computer or on another phone")
        expect(page.get_by_role("heading")).to_have_text(where_to_answer, timeout=240_000)
        tap(page, "Stop")
        expect(page.locator(".alert")).to_contain_text("Ben played 7♥ on 9♠ in trick 2")
        expect(page.locator("#table .felt")).to_be_in_viewport(ratio=1)
        tap(page, "Waive", "Type the points")
        fill(page, "Score the deal", Ann=0, Ben=25, Cat=1, Dan=0)
        totals_are(page, 0, 25, 1, 0)
        tap(page, "Rematch")
        totals_are(page, 0, 0, 0, 0)
