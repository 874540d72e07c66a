import json
import re
from contextlib import closing

import pytest
from clients import Client
from handsets import jpeg, notices
from tables import FOUR, LEGAL
from tapping import call, expect, fill, key, play, tap, totals_are
from waiting import soon

from companion.commands.laptop import Start
from companion.commands.table import Adjust
from datasets.browser import NAME, SIDEWAYS, be_the_camera, join
from phones import limits
from phones.listen import Listen
from phones.server import Server
from scorekeeper import Hearts

REVOKE = ("Ann: 2C 9D KC 9C", "AC 3C 4C 5C")  # Ben shows out of clubs, and then plays one
# Only voices are stood in for: headless Chromium has none.
VOICES = """
window.said = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => [{name: "far", lang: "en-GB"}, {name: "near", lang: "en-GB", localService: true}];
speechSynthesis.speak = ({text, voice}) => said.push(`${voice.name}: ${text}`);
"""
AWAIT_REPLY = """async () => {
  const { whenDone } = await import("/static/actions.js");
  window.replied = new Promise((resolve) => whenDone(() => resolve()));
}"""
# As WebKit does, it grants the lock only while a tap is being handled.
WAKE_LOCK = """
navigator.wakeLock.request = async () => {
  if (window.event?.type !== "click") throw new DOMException("", "NotAllowedError");
  return (window.lock = {released: false, release() { this.released = true; }});
};
"""


def trick_is(page, *cards):
    """Clockwise from Ann."""
    for player, card in zip(FOUR, cards, strict=True):
        expect(key(page.locator("#table .felt"), player).locator(".card")).to_have_text(re.compile(f"^{card}.?$"))


@pytest.fixture
def laptop(companion):
    return Client(companion)


def test_spades_is_bid_on_two_phones_and_out_of_turn(laptop, phone):
    laptop.start("spades")
    ann, ben = phone(), phone(SIDEWAYS)
    call(ann, "Dealer", "Dan")
    expect(ben.get_by_role("group", name="Ann bids")).to_be_visible()
    tap(ben, "Ben not yet")
    call(ben, "Ben bids", "2")
    for player, bid in {"Cat": "3", "Dan": "3", "Ann": "4"}.items():  # who was passed over comes last
        call(ann, f"{player} bids", bid)
    tap(ben, "Type the tricks")
    fill(ben, "Score the deal", Ann=5, Ben=2, Cat=3, Dan=3)
    for page in (ann, ben):
        totals_are(page, 71, 50)


def test_what_is_being_typed_outlasts_other_changes_and_a_phase_10_hand_is_scored(laptop, companion, phone):
    laptop.start("phase10", players=("Ann", "Ben"))
    page = phone()
    page.get_by_role("checkbox", name="Ann: Made it").check()
    points = page.get_by_role("textbox", name="Ben: Points")
    points.fill("25")
    tap(page, "Plus")
    companion.tell("something else")
    expect(page.locator("#toast")).to_have_text("Something else.")
    points.press_sequentially("10")
    tap(page, "Score")
    totals_are(page, 0, 35)
    expect(page.locator("#table .tile").first).to_contain_text("Phase 2")
    expect(points).to_have_value("")


def test_earlier_tricks_never_reach_the_page_and_names_stay_text(laptop, companion, phone):
    names = ("<img src=x>", "<b>Ben", "Cat &amp; co", "Dan")
    companion.send(Start(Hearts(names))).result()
    laptop.play(*LEGAL[:2])
    page = phone()
    expect(page.locator("#table .tile .name")).to_have_text(list(names))
    tap(page, "Tricks so far", "Trick 1")
    expect(page.get_by_role("dialog")).to_contain_text("Trick 1 is face down")
    expect(page.get_by_role("dialog")).not_to_contain_text("♣")
    tap(page, "Cancel", "Sheet")
    expect(page.locator("#sheet thead .name")).to_have_text(list(names))
    assert page.locator("main img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_page_says_when_it_is_out_of_date_and_finds_its_way_back(laptop, companion, server, phone, monkeypatch):
    monkeypatch.setattr(limits, "STREAM", 0.5)
    laptop.start()
    page = phone()
    totals_are(page, 0, 0, 0, 0)
    assert "#" not in page.url
    page.context.set_offline(True)
    expect(page.locator("#link")).to_have_text("Out of date. This phone has no network. Check its Wi-Fi.")
    page.context.set_offline(False)
    expect(page.locator("#link")).to_be_hidden()
    server.close()
    expect(page.locator("#link")).to_contain_text("Out of date")
    laptop.type(13, 13, 0, 0)
    with closing(Server(companion, Listen("127.0.0.1", server.ports["http"], NAME))) as again:
        totals_are(page, 13, 13, 0, 0)
        expect(page.locator("#link")).to_be_hidden()
        again.view_only = True
        expect(page.locator("#link")).to_have_text("View only")
        tap(page, "Undo")
        expect(page.locator("#toast")).to_contain_text("only watch")
        again.forget()
        expect(page.locator("#link")).to_contain_text("Scan the code")
        expect(page.locator("#table")).to_be_hidden()
        join(page, again.addresses[0])
        expect(page.locator("#table")).to_be_visible()
        totals_are(page, 13, 13, 0, 0)


def test_one_scan_gives_the_scoreboard_and_one_tap_the_rest(companion, server, phone):
    laptop = Client(companion)
    laptop.start()
    laptop.type(13, 13, 0, 0)
    secret = server.addresses[0][-22:]
    page, in_clear = phone(address="data:,"), []
    page.on("request", lambda request: request.url.startswith("http:") and in_clear.append(request))
    page.goto(server.addresses[0])
    expect(page.locator("#score .tile strong")).to_have_text(["13", "13", "0", "0"])
    expect(page.get_by_text("Your connection is not private")).to_be_visible()
    expect(page.get_by_role("navigation").get_by_role("button")).to_have_text(["Score", "Sheet", "More"])
    tap(page, "Sheet")
    expect(page.locator("#sheet tfoot td")).to_have_text(["13", "13", "0", "0"])
    tap(page, "More", "Large scoreboard")
    expect(page.locator("#board .tile")).to_have_count(4)
    tap(page, "Back to the table")
    page.reload()
    expect(page.locator("#score .tile")).to_have_count(4)
    assert secret not in page.evaluate("JSON.stringify([localStorage, sessionStorage, document.cookie])")
    sent = str([(request.url.partition("#")[0], request.headers) for request in in_clear])
    assert "Bearer" in sent and secret not in sent
    page.get_by_role("link", name="Join the table").tap()
    tap(page, "Undo")
    totals_are(page, 0, 0, 0, 0)
    assert page.url == f"https://{NAME}:{server.ports['https']}/"


def test_a_link_that_is_cut_short_or_old_leaves_the_good_token(hearts, server, phone):
    address = server.addresses[0].replace(NAME, "127.0.0.1")
    page = phone(address=address)
    totals_are(page, 0, 0, 0, 0)
    for bad in (address[:-5], address[:-30], address[:-44] + "A" * 44):
        page.goto("data:,")
        page.goto(bad)
        expect(page.locator("#table")).to_be_visible()
        assert page.evaluate("localStorage.token") == address[-44:]


def test_a_photograph_waits_for_a_page_that_is_reconnecting(companion, hearts, server, phone):
    page = phone()
    tap(page, "Photos", "Photograph each trick")
    expect(picker := page.get_by_label("Pick photographs")).to_be_attached()
    server.close()
    expect(page.locator("#link")).to_contain_text("Out of date. Trickwatch was closed on the computer")
    picker.set_input_files({"name": "trick.jpg", "mimeType": "image/jpeg", "buffer": jpeg(90)})
    with closing(Server(companion, Listen("127.0.0.1", server.ports["http"], NAME))):
        Client(companion).until(lambda state: [photo.name for photo in state.review.photos.photos] == ["trick.jpg"])


@pytest.mark.usefixtures("seen")
def test_a_second_phone_asks_before_it_takes_over(companion, server, phone):
    ann, ben = phone(), phone()
    be_the_camera(ann)
    soon(lambda: companion.preview.picture is not None)
    first = server.camera.holder
    be_the_camera(ben)
    expect(ben.get_by_role("status")).to_have_text("Another phone is the camera. Take over?")
    ann.reload()
    expect(ann.get_by_role("status")).to_have_text(companion.state.table.camera_line)
    assert server.camera.holder.id == first.id and notices(companion) == []
    tap(ben, "Take over")
    expect(ann.get_by_role("status")).to_have_text("Another phone is the camera. Take over?")
    assert server.camera.holder.id != first.id and "taken over" in notices(companion)[0]
    tap(ben, "Stop")
    expect(ben.get_by_role("navigation")).to_be_visible()
    assert server.camera.holder is None


@pytest.mark.usefixtures("seen")
def test_the_cameras_page_stays_awake_keeps_its_lens_and_does_not_blame_the_wifi(server, phone):
    page = phone(permissions=["camera"])
    page.add_init_script(WAKE_LOCK)
    be_the_camera(page)
    tap(page, "Keep the screen on")
    expect(key(page, "Keep the screen on")).to_be_hidden()
    assert page.evaluate("lock.released") is False

    (other,) = page.get_by_role("combobox", name="Lens").select_option(index=1)
    in_use = "(lens) => document.querySelector('video').srcObject?.getVideoTracks()[0].label === lens"
    page.wait_for_function(in_use, arg=other)
    page.reload()
    page.wait_for_function(in_use, arg=other)

    server.close()
    expect(page.get_by_role("alert")).to_contain_text("Trickwatch may have been closed")
    page.context.set_offline(True)
    expect(page.get_by_role("alert")).to_have_text("This phone has no network. Check its Wi-Fi.")


def test_speech_is_off_until_asked_for_and_uses_a_voice_on_the_device(laptop, phone):
    laptop.start()
    page = phone()
    page.evaluate(f"() => {{{VOICES}}}")
    totals_are(page, 0, 0, 0, 0)
    laptop.type(13, 13, 0, 0)
    totals_are(page, 13, 13, 0, 0)
    tap(page, "More")
    page.get_by_role("checkbox", name="Say results aloud").check()
    laptop.type(1, 2, 3, 20)
    laptop.play(*REVOKE)
    tap(page, "Large scoreboard")
    expect(page.locator("#board .status")).to_contain_text("Did Ben revoke?")
    first, result, check = page.evaluate("said")
    assert (first, check) == ("near: Speech is on.", "near: Please check the screen.")
    assert result.startswith("near: Deal 2: Ann 1, Ben 2, Cat 3, Dan 20.")


def test_the_photographs_of_a_chat_app_give_the_right_points(laptop, companion, phone, shared):
    folder = shared / "cases/whatsapp"
    points = json.loads((folder / "truth.json").read_text())["points"]
    taken = sorted(folder.glob("*.jpeg"), key=lambda path: path.stem)
    laptop.start()
    page = phone()
    tap(page, "Photos", "Photograph each trick")
    page.get_by_label("Take a photograph").set_input_files(taken[0])
    page.get_by_label("Pick photographs").set_input_files(taken[1:])
    expect(page.locator("#photos summary")).to_have_text(f"Photographs: {len(taken)}", timeout=180_000)
    laptop.until(lambda state: state.review.replay)
    assert page.locator("#photos .deal-points").count() == 0
    shown = companion.state.review
    slots = (slot for trick in shown.board.tricks for slot in trick.cards)
    player = next(slot.player for slot in slots if f" {slot.card.symbol}?" in shown.question.text)
    tap(page.locator("#photos .question"), player)  # Ann is at the bottom of these, which is the guess
    result = "".join(f"{name} {each}" for name, each in points.items())
    expect(page.locator("#photos .finding-of-deal")).to_have_text(re.compile(result + ".*all 52"), timeout=180_000)
    assert [photo.name for photo in companion.state.review.photos.photos] == [path.name for path in taken]
    tap(page, "Later trick", "Later trick")
    expect(page.get_by_role("img", name="Trick 2")).not_to_have_js_property("naturalWidth", 0)
    tap(page, "Add to the game")
    expect(page.locator("#sheet")).to_be_visible()
    tap(page, "Table")
    totals_are(page, *(points[name] for name in FOUR))


def test_a_photograph_that_was_not_sent_outlasts_a_reload_and_close_asks_first(laptop, companion, phone, tmp_path):
    (tmp_path / "trick.jpg").write_text("spoilt")
    laptop.start()
    page = phone()
    page.on("dialog", lambda dialog: dialog.accept())
    tap(page, "Photos", "Photograph each trick")
    page.route("**/photo?*", lambda route: route.abort())
    page.get_by_label("Take a photograph").set_input_files(tmp_path / "trick.jpg")
    expect(key(page, "Send the 1 that did not go")).to_be_visible()
    page.unroute("**/photo?*")
    page.reload()
    tap(page, "Send the 1 that did not go")
    expect(page.locator("#photos summary")).to_have_text("Photographs: 1")
    tap(page, "Close the review", "Cancel")
    assert [photo.name for photo in companion.state.review.photos.photos] == ["trick.jpg"]
    tap(page, "Close the review", "Throw it away")
    expect(key(page, "Photograph each trick")).to_be_visible()


def test_one_phone_looks_through_the_tricks_while_another_keeps_its_photographs(laptop, phone, tmp_path):
    (tmp_path / "trick.jpg").write_text("spoilt")
    laptop.start().play(*LEGAL)
    ann, ben = phone(), phone()
    tap(ann, "Photos", "Photograph each trick")
    ann.get_by_label("Take a photograph").set_input_files(tmp_path / "trick.jpg")
    tap(ben, "Sheet")
    ben.locator("#sheet tbody button").first.tap()
    tap(ben, "Look through the tricks")
    expect(ben.get_by_role("heading", name="No revoke: everyone followed suit")).to_be_visible()
    expect(ann.locator("#photos summary")).to_have_text("Photographs: 1")
    tap(ben, "Close")
    expect(ben.locator("#photos summary")).to_have_text("Photographs: 1")


def test_a_slow_reply_does_not_turn_from_a_page_that_was_chosen_since(laptop, phone):
    laptop.start()
    laptop.play(*LEGAL)
    page, held = phone(), []
    tap(page, "Sheet")
    page.locator("#sheet tbody button").first.tap()
    expect(look := key(page.get_by_role("dialog"), "Look through the tricks")).to_be_visible()
    page.route("**/command?*", lambda route: held.append(route))
    with page.expect_request("**/command?*"):
        look.tap()
    tap(page, "Cancel", "More")
    page.evaluate(AWAIT_REPLY)
    held[0].continue_()
    page.evaluate("replied")
    expect(page.locator("#more")).to_be_visible()


def test_two_phones_and_the_window_agree(qtbot, browser, phone):
    from PySide6.QtCore import Qt
    from PySide6.QtWidgets import QAbstractButton

    from gui.window import Window

    window = Window()
    qtbot.addWidget(window)
    window.show()
    window.start(Hearts(FOUR), None)
    window.phones.start("127.0.0.1:0")
    laptop, address = Client(window.link.companion), window.phones.server.addresses[0]
    laptop.until(lambda state: state.table)
    one, other = phone(address=address), phone(SIDEWAYS, address)

    def drawn():
        return [key.card.symbol for key in window.table.felt.buttons if key.card]

    def all_show(*cards):
        for page in (one, other):
            trick_is(page, *cards)
        qtbot.waitUntil(lambda: drawn() == [card for card in cards if card], timeout=20_000)

    def in_window(text):
        shown = (button for button in window.findChildren(QAbstractButton) if button.isVisible())
        return next((button for button in shown if text in button.text() + button.accessibleName()), None)

    tap(one, "Tap the cards")
    play(one, "2 of clubs")
    tap(one.get_by_role("dialog"), "Ann")
    trick_is(other, "2♣", "", "", "")
    play(other, "9 of diamonds", "king of clubs", "8 of clubs")
    all_show("2♣", "9♦", "K♣", "8♣")
    tap(one, "Dan 8 of clubs")
    tap(one.get_by_role("dialog"), "9 of clubs")
    all_show("2♣", "9♦", "K♣", "9♣")
    tap(other, "Undo")
    all_show("2♣", "9♦", "K♣", "8♣")
    other.reload()
    all_show("2♣", "9♦", "K♣", "8♣")

    laptop.play(REVOKE[1])
    qtbot.waitUntil(lambda: in_window("Uphold") is not None, timeout=20_000)
    held = []
    for page, answer in ((one, "Waive"), (other, "Uphold")):
        page.route("**/command?*", lambda route: held.append(route))
        with page.expect_request("**/command?*"):
            tap(page, answer)
        page.wait_for_timeout(50)
    for route in held:  # both were tapped before either arrived
        route.continue_()
    for page in (one, other):
        expect(page.get_by_role("heading", name="Did Ben revoke?")).to_be_hidden()
    qtbot.waitUntil(lambda: in_window("Uphold") is None, timeout=20_000)
    (found,) = json.loads(laptop.companion.export("json").result())["deals"][0]["infractions"]
    late = other if found["status"] == "waived" else one
    expect(late.locator("#toast")).to_contain_text("already")

    qtbot.mouseClick(in_window("Undo"), Qt.LeftButton)
    for page in (one, other):
        expect(page.get_by_role("heading", name="Did Ben revoke?")).to_be_visible()
    window.close()
    expect(one.locator("#link")).to_contain_text("Out of date")


def test_a_double_tap_on_undo_takes_back_one_step_and_the_notice_offers_a_way_back(phone, companion, hearts):
    for _ in range(2):
        companion.send(Adjust({"Ann": "5"})).result()
    page = phone()
    totals_are(page, 10, 0, 0, 0)
    key(page, "Undo").click()
    totals_are(page, 5, 0, 0, 0)
    key(page, "Undo").dispatch_event("click", {"detail": 2})
    expect(page.locator("#toast")).to_contain_text("Ann 10 → 5.")
    tap(page.locator("#toast"), "Redo")
    totals_are(page, 10, 0, 0, 0)
