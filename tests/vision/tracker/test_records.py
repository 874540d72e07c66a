"""The records that are kept of a table, and the stage that makes them."""

import cmath
import hashlib
from collections import Counter
from dataclasses import replace

import pytest

from datasets.landings import Habits, stage
from scorekeeper import Card
from vision.tracker.records import Gap, Gather, Landing, UnreadCard, decode, encode

QUEEN, JACK = Card.parse("QS"), Card.parse("JS")
FAINT = Landing(1, 2.5, 1 + 1j, ((QUEEN, 0.6), (JACK, 0.3)))


def of_kind(evening, kind):
    return [record for record in evening.records if isinstance(record, kind)]


@pytest.mark.parametrize(
    "record",
    [
        replace(FAINT, second_look=((JACK, 0.99),)),
        UnreadCard(2, 3.0, -1j, 5.5, (2j, 3j), face_up=False),
        Gather(3, 5.5, 0.5j, 6.0, (1 + 0j,), way=-1 + 0j),
    ],
)
def test_a_record_is_read_as_it_was_written(record):
    assert decode(encode(record)) == record


def test_a_landing_of_format_2_is_read_and_written_unchanged():
    text = '{"Landing":{"id":1,"time":2.5,"at":[1.0,1.0],"cards":[["QS",0.6],["JS",0.3]]}}'
    assert (decode(text), encode(FAINT)) == (FAINT, text)


def test_a_second_look_takes_the_place_of_the_first_reading():
    assert FAINT.at_its_best() == FAINT
    assert replace(FAINT, second_look=((JACK, 0.99),)).at_its_best().card == JACK


def test_the_frozen_stage_has_not_changed():
    landings = [each for seed in range(3) for each in of_kind(stage(seed, held_out=True), Landing)]
    text = " ".join(f"{each.card} {each.time:.2f} {each.at:.2f} {sum(each.approach):.2f}" for each in landings)
    assert hashlib.sha256(text.encode()).hexdigest()[:12] == "a71f5fdb9fff"


def test_the_later_stage_has_the_same_deals_and_more_evidence():
    frozen, later = stage(3), stage(3, frozen=False)
    assert [deal.hand for deal in later.deals] == [deal.hand for deal in frozen.deals]
    assert {type(record) for record in frozen.records} <= {Landing, Gap}
    assert {type(record) for record in later.records} >= {Landing, UnreadCard, Gather}
    assert any(each.second_look for each in of_kind(later, Landing))
    assert [decode(encode(record)) for record in later.records] == later.records


def test_a_perfect_camera_sees_each_trick_go_to_its_taker():
    evening = stage(1, deals=1, habits=Habits(), players=4, frozen=False)
    tricks = [each for each in of_kind(evening, Gather) if evening.takings[each.id].number]
    seats = [round(cmath.phase(each.way / 1j) / (cmath.pi / 2)) % 4 for each in tricks]
    assert seats == list(evening.deals[0].hand.takers)


def test_arms_come_from_all_sides_though_the_middle_moves_later():
    evening = stage(2, habits=Habits(moves=1), players=4, frozen=False)
    first_deal = [each for each in of_kind(evening, Landing) if evening.pieces[each.id].deal == 0]
    ways = Counter()
    for landing in first_deal:
        if evening.pieces[landing.id].number:
            way = sum(landing.approach) / len(landing.approach) - landing.at
            ways[evening.pieces[landing.id].hand] += way / abs(way) / 13
    assert abs(sum(ways.values())) < 0.4


@pytest.mark.parametrize("habits", [Habits(rests=0.5), Habits(pushes=0.9, pace=0.7)])
def test_slow_hands_make_cards_show_out_of_turn(habits):
    evening = stage(1, deals=1, habits=habits, frozen=False)
    shown = [each.card for each in of_kind(evening, Landing) if evening.pieces[each.id].number]
    played = [play.card for play in evening.deals[0].plays()]
    assert sorted(shown) == sorted(played)
    assert shown != played
