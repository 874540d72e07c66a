"""The board after the hand, on a phone."""

import re
from contextlib import closing
from random import Random

import pytest
from clients import Client
from scenes import photographed, save_all
from tables import FOUR, LEGAL, clicked
from tapping import expect, key, tap

from companion.commands.deals import LookThrough
from companion.commands.laptop import Start
from companion.companion import Companion
from datasets.browser import NAME
from datasets.games.dealing import deal
from phones.listen import Listen
from phones.server import Server
from scorekeeper.games import KINDS


@pytest.fixture
def looked_through(companion):
    game = clicked(*LEGAL)
    laptop = Client(companion)
    laptop.do(Start(game))
    laptop.do(LookThrough(game.deals[0].id))
    return game


def hand(page, player):
    return page.get_by_role("group", name=f"{player}'s hand")


def test_from_photographs_to_the_verdict_a_correction_a_restart_and_the_kept_review(
    companion, hearts, server, phone, tmp_path
):
    dealt, pictures = photographed("seats", revoke=True)
    seat, trick = dealt.revoke
    folder = save_all(pictures, tmp_path / "hand")
    page = phone()
    tap(page, "Photos", "Photograph each trick")
    page.get_by_label("Pick photographs").set_input_files([folder / f"photo {n}.jpg" for n in range(1, 14)])
    expect(page.locator("#photos summary")).to_have_text("Photographs: 13", timeout=180_000)
    Client(companion).until(lambda state: state.review.question and len(state.review.board.tricks) == 13)
    asked = companion.state.review.question.text
    (player,) = (FOUR[seat] for cards in dealt.tricks for seat, card in cards if f" {card.symbol}?" in asked)
    expect(page.get_by_role("heading", name=asked)).to_be_visible()
    tap(page.locator("#photos .question"), player)
    expect(page.get_by_role("heading", name=f"{FOUR[seat]} revoked in trick {trick}")).to_be_in_viewport()
    led = dealt.tricks[trick - 1][0][1].suit
    held = [card for cards in dealt.tricks[trick:] for by, card in cards if by == seat and card.suit == led]
    expect(hand(page, FOUR[seat]).locator(".picked")).to_have_text([re.compile(led.symbol)] * len(held))
    tap(page, "Rule on it")
    expect(key(page, "Uphold")).to_be_in_viewport()

    hand(page, FOUR[seat]).get_by_role("button").click()
    tap(page.get_by_role("dialog"), "Not known")
    expect(verdict := page.get_by_role("heading", name="Cannot tell")).to_be_visible()
    corrected = verdict.text_content()
    server.close()
    companion.close()

    with Companion() as again, closing(Server(again, Listen("127.0.0.1", server.ports["http"], NAME))):
        expect(page.get_by_role("heading", name="Kept reviews")).to_be_visible()
        tap(page, "Open")
        expect(page.locator(".finding-of-deal h2")).to_have_text(corrected)
        expect(page.get_by_role("img", name="Trick 1")).not_to_have_js_property("naturalWidth", 0)
        with page.expect_download() as download:
            tap(page, "Save as a web page")
        assert download.value.path().read_text(encoding="utf-8").count("data:image/jpeg") == 13


def test_stepping_playing_and_a_what_if_that_leaves_the_game_alone(looked_through, phone):
    before, page = looked_through.deals, phone()
    page.clock.install()
    tap(page, "Photos", "Later trick", "On one card")
    expect(words := page.locator(".step-words")).to_contain_text("Trick 2: Cat leads")
    assert [hand(page, player).locator(".held .card").count() for player in FOUR] == [12, 12, 11, 12]
    page.keyboard.press("ArrowLeft")
    expect(words).to_contain_text("Trick 1")
    page.get_by_role("slider", name="Cards played").fill("50")
    tap(page, "Play")
    page.clock.run_for(1000)
    expect(page.locator("#photos .held .card")).to_have_count(0)
    expect(key(page, "Play")).to_be_visible()

    tap(page, "Back one card", "What if")
    for player in (each.player for each in before[0].tricks[-1].turns[2:]):
        expect(page.locator(".what-if")).to_contain_text(f"{player} to play")
        page.keyboard.press("Enter")
    expect(page.locator(".what-if")).to_contain_text("The points would have been")
    tap(page, "As it was played")
    expect(words).to_be_visible()
    assert looked_through.deals == before


def test_a_call_is_put_right_on_the_board_with_its_tick(companion, phone):
    game = deal(Random(1), FOUR, KINDS["euchre"].rules()).game()
    laptop = Client(companion)
    laptop.do(Start(game))
    laptop.do(LookThrough(game.deals[0].id))
    maker = next(call for call in companion.state.review.replay.calling.calls if call.switch)
    page = phone()
    tap(page, "Photos")
    calls = page.locator("#photos .calls")
    calls.locator(".chip", has_text=maker.made).first.click()
    calls.get_by_role("checkbox", name="Alone").check()
    with page.expect_request("**/command?*") as sent:
        calls.get_by_role("group", name="Ben", exact=True).get_by_role("button", name="♥").click()
    assert "alone" in sent.value.post_data.lower()


def test_a_review_page_is_guarded_as_pictures_are(looked_through, companion, client):
    path = f"/review?id={companion.state.review.id}"
    with closing(client.open("GET", path)) as response:
        assert "<h1>No revoke: everyone followed suit</h1>" in response.read().decode()
    assert client.status("GET", path, Authorization=None) == 401
    assert client.status("GET", path, **client.from_afar()) == 403
    assert [client.status("GET", f"/review?id={id}") for id in ("0", "first")] == [422, 404]
