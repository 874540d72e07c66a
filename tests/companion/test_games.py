"""Each game is played to its end through what the state offers."""

from random import Random

import pytest
from tables import FOUR, LEGAL, SWEEP

from scorekeeper import Card
from scorekeeper.games import KINDS

CALLS = {"Dealer": "Ann", "Trumps": "♥", "Maker": "♥", "bids": "1"}


def make_calls(client):
    for _ in range(8):
        for call in [call for call in client.calls if not call.made][:1]:
            wanted = next(choice for label, choice in CALLS.items() if label in call.label)
            barred = any(each.label == wanted and not each.command for each in call.actions)
            client.call(call.label, "0" if barred else wanted, row="Ben" if "Maker" in call.label else None)


def play_a_deal(client, twin, rng):
    """`twin` is the same game through the library, which says what is legal."""
    deal = twin.current_deal
    pack, each = rng.sample(sorted(deal.terms.cards), len(deal.terms.cards)), deal.terms.each
    hands = {player: pack[n * each : (n + 1) * each] for n, player in enumerate(twin.players)}
    earlier = []
    for _ in range(each):
        trick = []
        for _ in twin.players:
            player = twin.current_deal.turn
            card = rng.choice(deal.terms.allowed(hands[player], trick[0] if trick else None, earlier))
            hands[player].remove(card)
            trick.append(card)
            twin.play(card)
            client.play(str(card))
        earlier += trick


@pytest.mark.parametrize(
    ("kind", "seats", "options"),
    [
        ("spades", 4, {"deals": 1}),
        ("whist", 4, {"target": 1}),
        ("oh-hell", 3, {"hands": "3 1"}),
        ("euchre", 4, {"target": 3}),
        ("sergeant-major", 3, {"deals": 1}),
    ],
)
def test_a_game_with_trumps_is_played_card_by_card_to_its_end(client, kind, seats, options):
    client.start(kind, FOUR[:seats], **options)
    twin, rng = KINDS[kind].start(FOUR[:seats], KINDS[kind].rules().with_options(options)), Random(1)
    twin.set_opening(dealer="Ann")
    while not twin.winners:
        make_calls(client)
        for call in client.calls:
            if call.player:
                twin.bid(call.player, call.made)
        if twin.variant.find_call("trump"):
            twin.set_trump("H")
        if twin.variant.find_call("maker"):
            twin.set_maker("Ben")
        play_a_deal(client, twin, rng)
    assert (client.totals, client.table.winners) == (list(twin.totals.values()), twin.winners)
    assert any(client.totals) and not client.questions and all(row.sure for row in client.rows)


def test_hearts_ends_with_a_winner_a_chart_and_a_rematch(client):
    client.start(target=30)
    assert (client.table.status, client.table.advice) == ("Deal. Pass left. 2♣ leads.", "13 cards each.")
    client.play(*SWEEP)
    assert client.table.status.startswith("Ann shot the moon!")
    client.type(1, 20, 3, 2)
    first = client.table
    assert (first.status, first.winners, first.series["Ben"]) == ("Ann wins!", ("Ann",), (0, 26, 46))
    assert client.companion.state.cues[-1].speech == "Deal 2: Ann 1, Ben 20, Cat 3, Dan 2. Ann wins!"
    client.press("rematch")
    assert (client.totals, client.table.stored, client.table.players) == ([0] * 4, first.stored + 1, FOUR)


@pytest.mark.parametrize(
    ("kind", "seats", "preset", "advice"),
    [
        ("hearts", 3, "standard", "Take out 2♦. 17 cards each."),
        ("hearts", 3, "family", "13 cards each, and 13 to the kitty."),
        ("euchre", 4, "standard", "Take out every 2, 3, 4, 5, 6, 7 and 8. 5 cards each. Turn up the next card."),
        ("oh-hell", 4, "standard", "10 cards each. Turn up the next card. The bids may not add up to 10."),
    ],
)
def test_the_table_is_briefed_before_a_deal(client, kind, seats, preset, advice):
    assert client.start(kind, FOUR[:seats], preset).table.advice == advice


def test_tricks_show_against_the_bid_and_a_late_bid_scores_the_deal(client):
    client.start("spades", target=100)
    client.call("Dealer", "Dan")
    for player, bid in [("Ann", "3"), ("Ben", "nil"), ("Cat", "4")]:
        client.call(player, bid)
    client.play(SWEEP[0].replace("2S", "3C"))
    assert [tile.note for tile in client.table.sides] == ["0 of 7", "1 trick · Ben: nil"]
    assert client.send(client.filled(client.press("points"), 5, 0, 3, 4)).refusal.startswith("The tricks add up to 12")
    client.type(5, 0, 3, "")
    assert (client.totals, client.table.status) == ([0] * 4, "Deal 1: What did Dan bid?")
    assert not client.rows[0].sure
    client.call("Deal 1: Dan", "5")
    assert client.totals == [71, 150, 71, 150] and client.table.status == "Ben and Dan win!"


def test_the_hook_bars_one_of_the_dealers_bids(client):
    client.start("oh-hell", FOUR[:3])
    client.call("Dealer", "Ann")
    client.call("Ben", "4")
    client.call("Cat", "3")
    assert [each.label for each in client.calls[-1].actions if not each.command] == ["3"]


def test_sergeant_major_says_who_owes_cards(client):
    client.start("sergeant-major", FOUR[:3])
    make_calls(client)
    client.type(10, 5, "")
    assert "Cat owes Ann 2 cards." in client.table.advice


def test_a_lone_hand_has_tricks_of_three(client):
    client.start("euchre")
    client.call("Dealer", "Dan")
    client.call_alone("Ann", "♥")
    client.play("JD AH 9H")
    assert (client.table.status, client.table.tricks.caption) == ("Ann takes the trick", "♥ Hearts are trumps")
    assert [slot.card for slot in client.table.tricks.lying] == [*map(Card.parse, ["JD", "AH"]), None, Card.parse("9H")]


def test_earlier_tricks_and_voids_are_shown_only_on_request(client):
    client.start().play(*LEGAL[:5])
    assert [bool(trick[0].card) for trick in client.table.tricks.grid[:6]] == [False] * 4 + [True, False]
    assert not any(slot.note for slot in client.table.tricks.lying)
    client.press("earlier")
    client.press("voids")
    assert all(trick[0].card for trick in client.table.tricks.grid[:5])
    assert any(slot.note == "no ♦" for slot in client.table.tricks.lying)


def test_phase_10_is_played_to_its_end(client):
    client.start("phase10", FOUR[:2], phases="1-2")
    assert client.table.pad.fields[1].hint == "Phase 1: two sets of 3"
    client.type("", "5+5+10", made_Ann=True)
    assert [tile.note for tile in client.table.sides] == ["Phase 2", "Phase 1"]
    query = client.type("", 150, made_Ann=True)
    assert query.title == "150 is a very large hand. Did Ben hold 150, not 15?"
    client.press("It was 15", query)
    assert (client.totals, client.table.status, client.table.pad) == ([0, 35], "Ann wins!", None)


def test_keyed_cards_are_checked_as_a_phase_and_added_up(client):
    client.start("phase10", FOUR[:2])
    for key in ["7", "7", "Wild", "9", "9", "9", "Mark the phase made", "Ben", "12", "Skip", "3", "Back"]:
        client.press(key, client.table.counter)
    client.press("25 points for Ben", client.table.counter)
    client.type()
    assert (client.totals, client.table.sides[0].note) == ([0, 25], "Phase 2")
    assert [field.value for field in client.table.pad.fields] == [False, "", False, ""]


@pytest.mark.parametrize(
    ("preset", "typed", "out", "totals", "winner"),
    [
        ("rummy", ("", "60+40", 7), "Ann", [107, 0, 0], "Ann"),
        ("gin-rummy", (0, 80), "Ann", [105, 0], "Ann"),
        ("crazy-eights", ("2x50", 3, 0), None, [100, 3, 0], "Cat"),
    ],
)
def test_the_pad_keeps_a_preset_to_its_end(client, preset, typed, out, totals, winner):
    client.start("pad", FOUR[: len(typed)], preset)
    if who := client.type(*typed):
        client.press(out, who)
    assert (client.totals, client.table.winners) == (totals, (winner,))


def test_a_win_is_one_tap_and_the_pad_ends_as_it_stands(client):
    client.start("pad", FOUR[:2], "wins-only")
    for winner in ("Ben", "Ann", "Ben"):
        client.press(winner, client.table.pad)
    client.press("end")
    assert (client.totals, client.table.status) == ([1, 2], "Ben wins!")


def test_a_pair_in_a_column_of_golf_counts_nothing(client):
    client.start("pad", FOUR[:2], "golf")
    for key in ["9", "2", "K", "9", "Q", "A"]:
        client.press(key, client.table.counter)
    assert client.table.counter.actions[0].label == "9 points for Ann"
