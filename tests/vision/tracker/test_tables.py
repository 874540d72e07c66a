"""Each thing that happens at a table, placed exactly among the landings of one deal."""

from dataclasses import replace

import pytest
from landed import PACE, POINTS, assert_clean, changed, laid, landing_of, lying, sample, shifted, watch, without
from tables import FOUR, LEGAL, kinds

from datasets.landings import stage
from datasets.staged import as_of
from scorekeeper import Hearts, Rules
from scorekeeper.cards import DECK
from vision.tracker import Tracker
from vision.tracker.constraints import Led, Named
from vision.tracker.explain import sentences
from vision.tracker.records import Gap
from vision.tracker.result import Layout, Phase, Reason

ANY_OPENING = Rules.preset("family").with_options({"bonus": "none"})
TERMS = Hearts(FOUR).terms


def at(records, now, facts=()):
    return Tracker().read(as_of(records, now), facts, TERMS, now)


def test_a_tidy_deal_is_sure():
    assert_clean(watch(laid()))


def test_a_hand_that_is_carried_into_view_before_the_first_lead_is_no_play():
    result = Tracker().read(sample("held-hand"), (), Hearts(FOUR[:3]).terms, 27)
    assert [str(play.card) for _, play in result.plays] == ["2C", "3C", "KC", "AS", "QS", "8S"]


def test_a_pattern_in_the_cloth_and_a_cut_make_no_first_trick():
    seen = sample("cloth-and-cut")
    result = Tracker().read(seen, (), Hearts([*FOUR, "Eve"]).terms, max(each.time for each in seen) + 1)
    assert [str(play.card) for _, play in result.plays[:6]] == ["3C", "9C", "KC", "5C", "4C", "5S"]


def test_a_card_shows_at_once_and_the_phase_follows_the_table():
    first, lying_there = at(laid(), 1.1), at(laid(), 4.5)
    assert ([(play.player, str(play.card)) for _, play in first.plays], first.phase) == (
        [("Dan", "2C")],
        Phase.IN_TRICK,
    )
    assert (len(lying_there.plays), lying_there.phase) == (4, Phase.TRICK_LYING)


@pytest.mark.parametrize("missed", ["JC", "QS", "2C", "9D"])
def test_one_missed_card_is_inferred_and_shifts_nothing(missed):
    assert_clean(watched := watch(without(laid(), missed)))
    assert watched.deal.known.endswith("inferred")


def test_two_missed_cards_that_matter_are_asked_about():
    watched = watch(without(laid(), "JC", "3H"))
    assert ([question.trick for question in watched.asked], watched.accused) == ([3], set())


def test_a_misread_is_displaced_by_a_later_clearer_sighting():
    assert_clean(watch(changed(laid(), "4S", chances={"AS": 0.8, "4S": 0.19})))


def test_a_clear_misread_is_put_right_by_the_card_that_is_left():
    assert_clean(watch(changed(laid(), "KS", chances={"KC": 0.99})))


def test_follow_suit_never_decides_what_a_card_is():
    assert str(watch(changed(laid(LEGAL[:4]), "JC", chances={"JC": 0.6, "JS": 0.39})).deal.tricks[2].cards[1]) == "JC"


@pytest.mark.parametrize(
    ("extra", "reasons"),
    [
        ([lying("9H", 1, 15.5, 15.9, 0.3, {"9H": 0.7})], {Reason.NO_CARD}),
        # One card that shows twice may as well be a misreading, so no one reason is the true one.
        ([lying("QS", 0, 25.4, 27, 0.3)], {Reason.SEEN_AGAIN, Reason.SHOWN, Reason.NO_CARD}),
        ([lying(name, 0, 17.8, 18.8, 0.2 + n / 4) for n, name in enumerate(LEGAL[2].split())], {Reason.SEEN_AGAIN}),
        ([lying(name, 1, 20, 24, 4 + n / 8) for n, name in enumerate(["9D", "3D", "4H", "3H"])], {Reason.ASIDE}),
        ([lying(name, 1, 17.8, 18.8, 0.7 + n / 4) for n, name in enumerate(["9D", "4H", "QD"])], {Reason.SHOWN}),
        ([lying(name, 0, 17.9, 70, 3 + n / 9) for n, name in enumerate(LEGAL[2].split())], {Reason.ASIDE}),
    ],
    ids=["a phantom", "seen again", "last trick shown", "a fanned hand", "cards dropped", "won trick face up"],
)
def test_a_card_that_is_no_play_has_a_reason(extra, reasons):
    assert_clean(watched := watch([*laid(), *extra]))
    assert watched.result.reasons.keys() == {each.id for each in extra}
    assert set(watched.result.reasons.values()) <= reasons


def test_an_earlier_trick_turned_up_card_by_card_does_not_split_the_deal():
    back = [lying(name, 2, 48 + n, 54, 0.5 + n / 4) for n, name in enumerate(LEGAL[1].split())]
    assert_clean(watch([*laid()[:28], *back, *laid(start=20)[28:]]))


def test_a_pattern_in_the_cloth_is_no_play():
    first = lying("9H", 2, 8.3, 8.9, 0.3, {"9H": 0.85})
    others = [replace(first, id=n, time=time, left=time + 0.6) for n, time in [(1, 20.3), (2, 32.3)]]
    assert_clean(watch([*laid(), first, *others]))


@pytest.mark.parametrize(
    ("rules", "cut"), [(None, "9H KD 3S JH"), (ANY_OPENING, "QD 2H JH 5D"), (ANY_OPENING, "AD 5H 6C 10H")]
)
def test_a_cut_and_an_exposed_card_accuse_nobody_even_for_a_moment(rules, cut):
    shown = [lying(name, (3 + n) % 4, 1 + n, 6) for n, name in enumerate(cut.split())]
    assert_clean(watch([*shown, lying("8H", 3, 9, 11), *laid(start=25)], rules=rules, live=range(26, 60, 2)))


def test_a_deal_that_stops_short_and_lacks_its_opening_lead_may_be_the_end_of_one():
    watched = watch(laid()[24:])
    assert (watched.result.sure, watched.accused) == (False, set())
    assert "2♣ was in none" in " ".join(sentences(watched.result.doubts))


def test_the_rest_of_a_deal_that_broke_off_is_not_sure_and_accuses_nobody():
    cards = laid()[24:]
    alone, after = (
        Tracker().read(cards, (), Hearts(FOUR, ANY_OPENING).terms, 120, Layout(broke_off=n), True) for n in (0, 6)
    )
    assert [any("the rest of the deal before" in x for x in sentences(each.doubts)) for each in (alone, after)] == [
        False,
        True,
    ]
    assert all(play.doubted for _, play in after.plays)
    assert watch([*laid(LEGAL[:5]), *laid(start=60)]).result.layout.broke_off == 5


@pytest.mark.parametrize(("belief", "accused"), [(0.99, {"Ben"}), (0.7, set())])
def test_a_faint_card_that_may_be_its_colours_other_suit_proves_no_revoke(belief, accused):
    cards = laid([*LEGAL[:3], "KD 4H 8D 6H", "6D 9D 2D KS"])
    cards = [replace(x, cards=((x.card, belief),)) if str(x.card) == "9D" else x for x in cards]
    assert watch(cards).accused == accused


def test_clear_cards_that_come_twice_put_the_whole_deal_in_doubt():
    cards = laid()
    for name, other in zip(["5D", "10D", "8H"], ["2C", "QS", "KD"], strict=True):
        cards = changed(cards, name, chances={other: 0.999})
    assert "seemed to be played twice" in sentences((result := watch(cards).result).doubts)[0]
    assert all(play.doubted for _, play in result.plays)


def test_two_cards_that_were_read_alike_go_to_those_who_could_have_played_them():
    alike = {"6H": 0.5, "6D": 0.49}
    assert_clean(watch(changed(changed(laid(), "6H", chances=alike), "6D", chances=alike)))


@pytest.mark.parametrize("pause", [0, 40])
def test_a_first_trick_with_a_phantom_in_it_is_not_taken_for_the_cut(pause):
    watched = watch([*laid()[:4], lying("9H", 1, 3.4, 5.5, 0.3), *laid(start=1 + pause)[4:]], rules=ANY_OPENING)
    assert (watched.game.totals, watched.accused) == (POINTS, set())


def test_two_cards_at_once_keep_their_seats():
    assert_clean(watched := watch(changed(changed(laid(), "JD", start=21.1), "8D", start=21)))
    assert kinds(watched.deal) == []


@pytest.mark.parametrize("number", [2, 11, 12])
@pytest.mark.parametrize("gaps", [(0, 0.1, 0.2, 0.3), (0, 1.5, 1.6, 1.8)])
def test_a_trick_played_in_a_rush_is_still_a_trick(number, gaps):
    cards = laid()
    for name, gap in zip(LEGAL[number].split(), gaps, strict=True):
        cards = changed(cards, name, start=1 + PACE * number + gap)
    assert_clean(watch(cards))


def test_a_card_out_of_turn_keeps_its_seat():
    assert_clean(watch(changed(changed(laid(), "JD", start=21), "8D", start=20)))


def test_the_next_lead_before_the_old_trick_is_gone():
    assert_clean(watch(changed(laid(), "KD", start=16.6, distance=1.5)))


def test_a_card_taken_back_is_a_revoke_corrected_in_time():
    assert_clean(watched := watch([*changed(laid(), "JD", start=21.6), lying("4H", 1, 19.7, 20.6)]))
    assert [(x.kind, x.player, x.status) for x in watched.deal.infractions] == [("revoke", "Ben", "corrected")]


def test_a_revoke_is_suspected_while_the_card_that_proves_it_still_lies_there():
    game = Hearts(FOUR)
    game.set_plays([play for _, play in at(laid([*LEGAL[:3], "KD 4H 8D 6H", "6D 9D 2D KS"]), 27.5).plays])
    assert [(x.kind, x.player, x.trick, x.status) for x in game.deal.infractions] == [("revoke", "Ben", 4, "suspected")]


def thrown(start, step):
    hands = [[name for line in LEGAL[10:] for name in line.split()][seat::4] for seat in range(4)]
    cards = [(seat, name) for seat, hand in enumerate(hands) for name in hand]
    end = start + step * len(cards) + 3
    return [lying(name, seat, start + step * n, end, 0.6 + n % 3 / 4) for n, (seat, name) in enumerate(cards)]


@pytest.mark.parametrize("step", [0.1, 0.8])
def test_hands_that_are_laid_down_are_no_tricks_and_accuse_nobody(step):
    watched = watch([*laid(LEGAL[:10]), *thrown(62, step)], live=[62.1 + step * n for n in range(13)])
    assert (len(watched.deal.tricks), watched.result.thrown_in, watched.accused) == (10, True, set())
    assert (watched.result.claimer, set(watched.result.reasons.values())) == (
        watched.deal.tricks[-1].winner,
        {Reason.LAID_DOWN},
    )


def test_a_deal_that_stops_with_no_points_left_needs_no_claimer():
    no_hearts = Rules(moon="off").with_options({"penalties": " ".join(f"{c}:0" for c in DECK if c.suit == "H")})
    watched = watch(laid(LEGAL[:11]), rules=no_hearts)
    assert (watched.result.thrown_in, watched.result.claimer, watched.deal.complete) == (True, None, True)


@pytest.mark.parametrize("by", [0, 3 + 1j])
def test_deals_start_and_end_by_themselves_wherever_the_play_moves(by):
    watched = watch([*laid(), *shifted(laid(start=100), by)])
    assert ([deal.points for deal in watched.game.deals], watched.asked, watched.doubts) == ([POINTS] * 2, [], [])


def test_a_finished_deal_ends_soon_after_its_last_trick_is_gathered():
    assert (at(laid(), 77).ends, at(laid(), 81).ends) == (None, 76)


def test_a_deal_that_was_abandoned_says_so_and_the_next_is_scored():
    watched = watch([*laid(LEGAL[:5]), *laid(start=60)])
    assert ([deal.complete for deal in watched.game.deals], watched.game.totals) == ([False, True], POINTS)
    assert "only 5 of 13 tricks" in sentences(watched.result.doubts)[0]


def test_a_minute_lost_while_play_goes_on_accuses_nobody_and_says_what_to_do():
    watched = watch([*laid()[:10], Gap(1, 14.5, 63.5), *laid()[43:], *laid(start=110)])
    assert (watched.accused, watched.game.deals[-1].points) == (set(), POINTS)
    assert "won cards" in sentences(watched.result.doubts)[0]


def test_a_minute_lost_while_nobody_plays_costs_nothing():
    assert_clean(watch([*laid()[:12], Gap(1, 18, 78), *laid(start=62)[12:]]))


def test_cards_played_in_a_pause_are_asked_about_until_one_is_vouched_for():
    records = [*laid(), Gap(1, 12.5, 18, "paused")]
    queen = landing_of(laid(), "QS")
    assert [question.trick for question in watch(records).asked] == [3]
    assert_clean(watch(records, [Named(queen.id, queen.card)]))


@pytest.mark.parametrize("seats", [(90, 150, 210, 0), (110, 215, 260, 320), (90, 150, 200, 250)])
def test_seats_may_be_anywhere(seats):
    assert_clean(watch(laid(seats=seats)))


def test_seats_that_are_all_on_one_side_are_asked_about_and_right_once_someone_says_who_led():
    cards = laid(seats=(80, 130, 180, 230))
    unsure = watch(cards)
    assert ("Say who led" in unsure.doubts[0], unsure.accused) == (True, set())
    assert_clean(watch(cards, [Led("Dan")]))


def test_two_seats_equally_near_the_bottom_accuse_nobody_until_someone_says_who_led():
    cards = laid([*LEGAL[:11], "QD 5H 8H 5D", "2H 10D JH 10H"], seats=(125, 235, 305, 55))
    unsure, told = watch(cards), watch(cards, [Led("Dan")])
    assert ("Say who led" in unsure.doubts[0], unsure.accused) == (True, set())
    assert (told.doubts, told.accused) == ([], {"Cat"})


def test_arms_that_are_bunched_by_play_far_to_one_side_do_not_settle_who_sits_where():
    evening = stage(500074, held_out=True)
    result = Tracker().read(evening.records, (), evening.deals[0].start().terms, evening.end, final=True)
    assert "Say who led" in sentences(result.doubts)[0]


def test_a_camera_that_lost_the_table_between_deals_asks_who_led():
    watched = watch([*laid(), Gap(1, 90, 95, "moved", shifted=True), *laid(start=100, seats=(180, 270, 0, 90))])
    assert watched.result.sure
    assert "Say who led" in sentences(watched.results[1].doubts)[0]


def test_cards_that_are_in_no_deal_are_named():
    pile = [lying(name, 2, 1 + n, 1.9 + n, 0.1) for n, name in enumerate(" ".join(LEGAL[1:4]).split())]
    result = at(pile, 13)
    assert (result.plays, result.lost, result.reasons.keys()) == ((), True, {each.id for each in pile})
    assert sentences(result.doubts)[0].startswith("5♠, 4♠, 10♠")


def test_past_the_limit_of_landings_it_gives_up_and_says_so():
    flicker = [replace(lying("9H", 1, n / 4, n / 4 + 0.1, 4, {"9H": 0.4}), rested=False) for n in range(910)]
    result = at(flicker, 300)
    assert (result.ends, "Too many cards" in sentences(result.doubts)[-1]) == (flicker[899].time, True)
