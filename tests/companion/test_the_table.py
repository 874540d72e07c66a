"""What the table shows: sides, seats, one thing asking, calls at a tap, rulings, and the sheet's cells."""

from dataclasses import replace

import pytest
from tables import FOUR, LEGAL
from watching import PACE, after, laid, landing

from companion.commands.calls import MakeCalls

REVOKE = ["Ann: 2C 9D KC 9C", "AC 3C 4C 5C"]  # Ben discards on a club, and follows the next


def current(client):
    calling = client.table.calling
    return calling.calls[calling.current]


def tap(client, label, row=0):
    client.press(label, current(client).rows[row])


def spades_with_bids(client, *bids):
    client.start("spades")
    tap(client, "Dan")
    for bid in bids:
        tap(client, bid)


def cell(client, row, side, label):
    grid = client.table.grid
    place, group = next(each for each in enumerate(grid.groups) if each[1].label == side)
    return grid.rows[row].cells[place][[column.label for column in group.columns].index(label)]


def test_partners_are_one_tile(client):
    spades_with_bids(client, "3", "nil", "4", "5")
    assert [(side.name, side.note) for side in client.table.sides] == [
        ("Ann & Cat", "0 of 7"),
        ("Ben & Dan", "0 of 5 · Ben: nil"),
    ]
    assert [(seat.side, seat.note) for seat in client.table.seats][2:] == [(0, "bid 4"), (1, "deals, bid 5")]


def test_bids_go_round_at_one_tap_each_on_keys_that_do_not_move(client):
    client.start("oh-hell")
    tap(client, "Ben")
    tap(client, "♥")
    order, keys = [], set()
    for bid in "2341":
        assert (client.table.asking, client.table.main) == ("calling", None)
        order.append(current(client).chip)
        keys.add(tuple(key.label for key in current(client).rows[0].actions))
        barred = [key.label for key in current(client).rows[0].actions if not key.command]
        tap(client, "0" if barred else bid)
    assert (order, len(keys), barred) == (["Cat", "Dan", "Ann", "Ben"], 1, ["1"])
    assert (client.table.asking, client.table.main.label) == ("", "Type the tricks…")
    assert client.table.calling.about == "9 of 10 tricks bid"


def test_euchres_maker_suit_and_alone_are_one_key(client):
    client.start("euchre")
    tap(client, "Dan")
    call = current(client)
    assert (call.switch, [row.label for row in call.rows]) == ("Alone", list(FOUR))
    client.press("♥", call.switched_rows[1])
    assert (client.table.calling.current, client.table.calling.calls[-1].made) == (None, "Ben alone, ♥ Hearts")
    client.press("undo")
    assert current(client).made == ""


def test_tricks_of_three_cards_ask_whether_it_was_a_lone_hand(client):
    client.start("euchre").do(MakeCalls(choices={"dealer": "Dan", "maker": "Ann", "trump": "H"}))
    tricks = ["JH 9H 10H", "JD QH 9C", "AH 9S 10C", "KH 10S QC", "AS QS KS"]  # of Ann, Ben and Dan
    landings = []
    for number, trick in enumerate(tricks):
        for place, (card, seat) in enumerate(zip(trick.split(), (0, 1, 3), strict=True)):
            began = 1 + PACE * number
            landings.append(landing(len(landings) + 1, card, seat, began + 1.2 * place, began + 5))
    client.watch(landings).finish()
    assert client.table.question.text == "Every trick has three cards. Did Ann go alone?"
    assert not [each.text for each in client.table.waiting if not each.finding]
    client.press("Yes", client.table.question)
    assert client.totals == [4, 0, 4, 0]


def test_names_stand_round_the_ring_until_the_play_shows_the_seats(client):
    turned = [replace(x, at=x.at * 1j, approach=tuple(at * 1j for at in x.approach)) for x in laid()]
    camera = client.start().watch(turned)
    ann, ben, *_ = client.table.seats
    assert (ann.x, ann.y, ben.x, ben.y, ann.learnt) == (0.5, 0.92, 0.08, 0.5, False)
    client.do(MakeCalls(first=LEGAL[0].partition(":")[0]))
    camera.until(after(6))
    ann = client.table.seats[0]
    assert ann.learnt and (ann.x, ann.y) == pytest.approx((0.08, 0.5), abs=0.08)


def test_a_face_down_trick_stays_down_at_a_tap(client):
    client.start().play(*LEGAL[:3])
    strip = client.table.tricks.strip
    assert [bool(each.taker) for each in strip] == [True] * 3 + [False] * 10 and strip[3].current
    asked = client.do(strip[0].command)
    assert asked.title == "Trick 1 is face down" and "♣" not in repr(asked)
    assert "♣" in repr(client.press("Turn it up", asked))


def test_each_ruling_says_what_it_does_to_the_score_and_then_does_it(client):
    client.start().play(*REVOKE)
    labels = [action.label for action in client.table.alert.actions]
    assert labels == ["Uphold: Ben 26, others 0", "Waive: no penalty", "Dismiss: no penalty", "Later"]
    assert client.table.asking == "alert" and all(slot.card for slot in client.table.tricks.lying)
    assert client.table.camera_line.startswith("Did Ben revoke? Answer on the computer or on another phone")
    client.fill(client.press("points"), 13, 3, 5, 5)
    assert client.table.alert.actions[1].label == "Waive: Ben 3, Ann 13, Cat 5, Dan 5"
    client.press("uphold", client.table.alert)
    assert client.totals == [0, 26, 0, 0]


def test_where_the_rest_of_the_play_decides_the_points_a_ruling_says_the_rule(client):
    spades_with_bids(client, "3", "3", "3", "3")
    client.play(*REVOKE)
    assert client.table.alert.actions[0].label == "Uphold: a side that revokes fails its contract"
    client.start(revoke="all-hearts").play(*REVOKE)
    assert client.table.alert.actions[0].label == "Uphold: Ben 13, others 0 so far"


def test_one_question_asks_and_the_rest_wait(client):
    client.start("oh-hell")
    for bids in ("4222", "3222"):  # which add up to the tricks, against the rules
        client.do(MakeCalls(choices={f"bid of {player}": bid for player, bid in zip(FOUR, bids, strict=True)}))
        client.type(*bids)
    first = client.table.question
    assert (client.table.asking, client.table.waiting_label) == ("question", "1 more question")
    client.do(first.later.command)
    assert client.table.question.id != first.id and [each.id for each in client.table.waiting] == [first.id]
    client.do(client.table.question.later.command)
    assert (client.table.asking, client.table.waiting_label) == ("calling", "2 more questions")


def test_what_ends_or_voids_something_stands_apart(client):
    menu = client.start().table.menu
    assert [group.label for group in menu] == ["This deal", "The sheet", "The game", "Show", "End or void"]
    assert [[action.name for action in group.actions] for group in menu if group.apart] == [["misdeal", "end"]]


def test_a_bid_and_the_tricks_are_put_right_where_they_stand(client):
    spades_with_bids(client, "3", "3", "3", "3")
    assert client.table.grid.rows[-1].current and cell(client, 0, "Ann & Cat", "Bid").text == "3+3"
    client.type(4, 3, 3, 3)
    bids = client.do(cell(client, 0, "Ann & Cat", "Bid").command)
    assert [group.label for group in bids.groups[:-1]] == ["Ann bids", "Cat bids"]
    client.press("4", bids.groups[1])
    assert client.totals == [70, 60, 70, 60]
    client.fill(client.do(cell(client, 0, "Ben & Dan", "Tricks").command), 4, 2, 4, 3)
    assert cell(client, 0, "Ben & Dan", "Total").in_words == "Deal 1, Ben & Dan, Total: -60"


def test_the_bids_go_on_round_when_trumps_were_passed_over(client):
    client.start("oh-hell")
    client.press("2", next(call for call in client.table.calling.calls if call.chip == "Ann").rows[0])
    assert current(client).chip == "Ben"
