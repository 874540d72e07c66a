"""Standings on a phone, and the pad for a crowd."""

from PIL import Image
from tables import FOUR
from tapping import expect, tap

from companion.commands.laptop import ListGames, Start
from datasets.seasons import store_seasons
from scorekeeper import Pad


def test_each_phone_chooses_its_own_standings_and_shares_them_even_if_it_can_only_watch(companion, server, phone):
    store_seasons(FOUR)
    companion.send(ListGames()).result()
    server.view_only = True
    page, other = phone(), phone()
    for each in (page, other):
        tap(each, "Standings")
        expect(each.get_by_role("table", name="Partnerships")).to_be_visible()
    page.get_by_role("combobox", name="Game").select_option("Hearts")
    expect(page.get_by_role("table", name="At the table")).not_to_be_visible()
    page.get_by_role("combobox", name="When").select_option("2025")
    expect(page.get_by_role("img", name="Ratings from 2025-01-10 to 2025-09-10")).to_be_visible()
    expect(other.get_by_role("combobox", name="Game")).to_have_value("Spades")

    page.get_by_text("Choose dates").click()
    page.get_by_label("From", exact=True).fill("2026-05-01")
    tap(page, "Show")
    expect(page.locator("#standings [role=alert]")).to_contain_text("comes after")
    page.get_by_label("From", exact=True).fill("2025-05-01")
    tap(page, "Show")
    about = "2 finished games, from 2025-05-10 to 2025-09-10."
    expect(page.get_by_text(about)).to_be_visible()

    with page.expect_download() as shared:
        tap(page, "Share page")
    assert about in shared.value.path().read_text(encoding="utf-8")
    with page.expect_download() as shared:
        tap(page, "Share picture")
    with Image.open(shared.value.path()) as picture:
        assert (picture.format, picture.width) == ("PNG", 1440)


def test_a_pad_of_thirty_takes_a_half_and_a_dash_from_keys_near_the_field(companion, phone):
    players = ["Ann & Cat", *(f"Player {number}" for number in range(2, 31))]
    companion.send(Start(Pad(players))).result()
    page = phone((320, 568))
    tap(page, "Table")
    page.get_by_role("textbox", name="Ann & Cat").press_sequentially("2")
    tap(page, "Half")
    page.get_by_role("textbox", name="Player 12").click()
    minus = page.get_by_role("button", name="Minus").nth(1)
    minus.click()
    expect(page.get_by_role("textbox", name="Player 12")).to_be_in_viewport()
    tap(page, "Score the round")
    expect(page.locator("#table .tile strong").first).to_have_text("2.5")
    assert "sat out" in companion.state.table.sides[11].note
