"""A tap does what it says, once; and whatever else it changes is said."""

import pytest
from tables import LEGAL

from companion.commands.deals import Claim

REVOKE = "Ann: 2C 9D KC 9C", "AC 3C 4C 5C"


def last_notice(client):
    return [cue for cue in client.companion.state.cues if cue.notice][-1]


def test_a_tap_on_an_empty_place_only_asks_who_leads(client):
    client.start()
    before = client.table
    asked = client.do(client.table.tricks.lying[2].command)
    assert client.table == before
    client.press("Ben", asked)
    assert client.table.status.endswith("Ben leads.")


def test_between_deals_there_is_nothing_to_claim(client):
    client.start().type(1, 2, 3, 20)
    (claim,) = [action for group in client.table.menu for action in group.actions if action.name == "claim"]
    assert claim.command is None
    assert "nothing to claim" in client.send(Claim(player="Ann")).refusal
    assert client.totals == [1, 2, 3, 20]


def test_clearing_a_cell_that_cannot_be_worked_out_keeps_the_deal(client):
    client.press("Keep", client.start().type(5, 5, 10, 5))
    reply = client.send(client.filled(client.cell(0, 1), ""))
    assert client.totals == [5, 5, 10, 5]
    assert reply.refusal.startswith("Type a figure")


def test_a_cell_of_a_misdeal_offers_the_whole_deal(client):
    client.start().press("misdeal")
    assert client.cell(0, 1).fields == ()


def test_a_penalty_that_is_sent_again_is_charged_once(client):
    form = client.start().press("penalty")
    replies = [client.send(client.filled(form, 5)) for _ in range(3)]
    assert client.totals == [5, 0, 0, 0]
    assert not any(reply.refusal for reply in replies)
    assert "went in already" in client.send(client.filled(form, 6)).refusal


def test_a_form_that_was_refused_can_be_sent_again(client):
    form = client.start().press("penalty")
    assert client.send(client.filled(form, "five")).refusal
    client.fill(form, 5)
    assert client.totals == [5, 0, 0, 0]


def test_the_last_card_of_a_deal_tapped_twice_begins_no_new_deal(client):
    *cards, last = " ".join(LEGAL).split(":")[1].split()
    client.start().play(LEGAL[0].split(":")[0] + ":" + " ".join(cards))
    tap = client.table.tricks.keypad.filled([last])
    client.do(tap)
    assert client.send(tap).refusal
    assert len(client.rows) == 1


def test_the_second_to_edit_a_cell_is_shown_the_new_value_and_may_go_on(client):
    client.start().type(1, 2, 3, 20)
    first, second = client.cell(0, 1), client.cell(0, 1)
    client.fill(first, 14)
    asked = client.fill(second, 9)
    assert (client.totals, asked.about) == ([1, 14, 3, 20], "Ben has 14 in deal 1.")
    client.press("Go on", asked)
    assert client.totals == [1, 9, 3, 20]


def test_edits_of_different_cells_do_not_clash(client):
    client.start().type(1, 2, 3, 20)
    first, second = client.cell(0, 0), client.cell(0, 1)
    client.fill(first, 2)
    client.fill(second, 1)
    assert client.totals == [2, 1, 3, 20]


@pytest.mark.parametrize("offer", ["penalty", "totals"])
def test_two_people_who_add_the_same_row_are_asked(client, offer):
    first, second = client.start().press(offer), client.press(offer)
    client.fill(first, 10)
    assert "Ann +10" in client.fill(second, 10).about
    assert client.totals == [10, 0, 0, 0]


def test_a_form_of_all_the_calls_does_not_put_back_a_bid_that_has_changed(client):
    client.start("spades").call("Ben", "3")
    form = client.press("opening")
    client.call("Ben", "4")
    assert client.fill(form, bids_Ann="2").about == "Ben bids 4."


def test_four_phones_may_bid_at_once_but_a_bid_is_not_overwritten_unseen(client):
    bids = [call for call in client.start("spades").calls if call.player]
    for call in bids:
        assert client.press("3", call) is None
    assert client.press("5", bids[0]).about == f"{bids[0].player} bids 3."


def test_the_second_to_correct_a_round_is_shown_the_new_one(client):
    client.start("pad").type(1, 2, 3, 4)
    first, second = client.cell(0, 0), client.cell(0, 1)
    client.fill(first, 9)
    assert client.fill(second, 1, 7).about == "Round 1 is: Ann 9, Ben 2, Cat 3, Dan 4."


def test_a_change_of_a_total_is_announced_with_a_way_back(client):
    client.start().type(1, 14, 3, 8)
    client.fill(client.cell(0, 1), 20)
    cue = last_notice(client)
    assert (cue.notice, cue.way_back.label) == ("Ben 14 → 20.", "Undo")
    client.do(cue.way_back.command)
    cue = last_notice(client)
    assert (cue.notice, cue.way_back.label) == ("Ben 20 → 14.", "Redo")


def test_a_correction_says_which_other_card_it_changed(client):
    client.start().play(REVOKE[0])
    dans_nine = client.table.tricks.grid[0][3]
    client.fill(client.do(dans_nine.command), card="9D")
    assert last_notice(client).notice == "Ben's card in trick 1 is now unknown, not 9♦."


def test_a_correction_says_which_penalty_it_lifted(client):
    client.start().play(*REVOKE)
    client.press("Uphold", client.table.alert)
    face_down = client.do(client.table.tricks.strip[0].command)
    client.fill(client.press("Ben", client.press("Turn it up", face_down)), card="8C")
    assert last_notice(client).notice == "The penalty for Ben's revoke in deal 1 is lifted."


def test_points_that_no_deal_can_give_are_queried(client):
    client.start().type(1, 2, 3, 20)
    asked = client.fill(client.cell(0, 1), 145)
    assert client.totals == [1, 2, 3, 20]
    assert (asked.title, asked.about) == ("Is 145 right for Ben?", "This deal can give a player from 0 to 26 points.")
    client.press("Write 145 in", asked)
    assert client.totals == [1, 145, 3, 20]


def test_a_whole_deal_typed_as_points_is_queried_too(client):
    form = client.press("Type the points instead", client.start("spades").press("points"))
    assert client.fill(form, 610, 40).title == "Is 610 right for Ann?"
    assert client.rows == []
