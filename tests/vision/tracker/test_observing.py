"""Unread cards, gathers, second looks and alphabets: from made-up looks, and from a few seconds of rendered video."""

from dataclasses import replace
from random import Random

import cv2
import lettered
import numpy as np
import pytest
from watching import look, sighting

from companion.following import Follower
from datasets.games import props
from datasets.games.camera import Camera
from datasets.games.film import Place, Sensor, film
from datasets.games.gestures import Table
from datasets.games.obscuring import ObscuringStage
from datasets.observed import records_of
from scorekeeper import Card
from vision.outline import CardOutline
from vision.reader import health
from vision.reader.careful import Glimpse
from vision.sources import Frame
from vision.tracker.observing import registration, stabiliser
from vision.tracker.observing.watcher import Outlined, Watcher
from vision.tracker.records import Gather, Landing, UnreadCard

MIDDLE = 640 + 360j
DIAGONAL = 130  # pixels
RATE = 10


def only(kind, records):
    return [record for record in records if isinstance(record, kind)]


def outlined(at, put_down, face_up=1.0):
    corners = np.array([[-36, -54], [36, -54], [36, 54], [-36, 54]]) + np.array([at.real, at.imag])
    return Outlined(CardOutline(corners, face_up, 0.99, 1.0), put_down, np.zeros((0, 2)))


def arm(way):
    points = MIDDLE + way * DIAGONAL * np.linspace(1.6, 2.6, 12)
    return np.column_stack([points.real, points.imag])


def observed(seconds, cards, **at_moments):
    """`cards` are names with places and the times between which they show. The rest are parts of looks, by time."""
    looks = []
    for time in (number / RATE for number in range(seconds * RATE)):
        shown = [sighting(name, at) for name, at, start, end in cards if start <= time < end]
        more = {part: moments[time] for part, moments in at_moments.items() if time in moments}
        looks.append(look(time, *shown, **more))
    return records_of(looks, None)


TRICK = [("2C", MIDDLE + 80j, 0, 2), ("9C", MIDDLE - 80j, 0.5, 2)]


def test_cards_that_leave_together_are_a_gather_with_its_arm_and_its_way():
    (gather,) = only(Gather, observed(4, TRICK, came={1.7: arm(-1)}, went={2.3: arm(-1)}))
    assert gather.time == pytest.approx(2, abs=0.15)
    assert gather.way == -1
    assert np.mean(gather.approach).real < -1


def test_cards_under_a_hand_that_stays_are_no_gather():
    again = [(name, at, 4.2, 9) for name, at, _, _ in TRICK]
    assert only(Gather, observed(6, TRICK + again, came={1.7: arm(-1)}, went={4.0: arm(-1)})) == []


def test_cards_that_the_next_one_covers_are_no_gather():
    assert only(Gather, observed(5, [*TRICK, ("KC", MIDDLE, 2.2, 9)])) == []


def test_one_card_that_is_taken_back_is_no_gather():
    assert only(Gather, observed(6, [("2C", MIDDLE + 150j, 0, 9), TRICK[1]])) == []


def test_an_unread_card_becomes_a_landing_with_its_time_once_it_is_read():
    cards, unread = [("2C", MIDDLE + 150j, 0, 9)], {1.2: [outlined(MIDDLE, put_down=1.0)]}
    (card,) = only(UnreadCard, observed(3, cards, unread=unread))
    records = observed(3, [*cards, ("9C", MIDDLE, 2.5, 9)], unread=unread)
    assert [(each.id, str(each.card), each.time) for each in records[1:]] == [(card.id, "9C", 1.0)]


def test_an_unread_card_has_left_when_its_outline_has_gone():
    (card,) = observed(4, [], unread={1.2: [outlined(MIDDLE, put_down=1.0)], 3.0: []})
    assert (card.time, card.left) == (1.0, 2.5)


def test_an_unread_card_has_not_left_when_only_part_of_it_was_examined():
    partly = replace(look(2.0, unread=[]), box=(0, 0, 650, 720))
    (card,) = records_of([look(1.2, unread=[outlined(MIDDLE, put_down=1.0)]), partly], None)
    assert card.left is None


@pytest.mark.parametrize(
    "outline",
    [
        outlined(MIDDLE + 130, put_down=None),
        outlined(MIDDLE + 80j, put_down=2.3),
        outlined(MIDDLE + 400, put_down=2.3),
        outlined(MIDDLE + 400, put_down=4.0, face_up=0.0),
    ],
    ids=["it lay there before", "it was read before it was covered", "it is a trick that was won", "it is a pack"],
)
def test_an_outline_is_no_unread_card_if(outline):
    assert only(UnreadCard, observed(5, TRICK, unread={(outline.put_down or 2.3) + 0.2: [outline]})) == []


def test_a_table_whose_cards_are_seen_and_never_named_is_told_so():
    follower = Follower(None, lambda seen: None)
    for number in range(health.LATEST_CARDS):
        follower.take(look(number + 0.2, unread=[outlined(MIDDLE + 200 * (number % 2), put_down=number)]))
    assert follower.advice == [health.UNREADABLE]


def test_a_v_that_has_left_is_renamed_when_the_deck_proves_to_be_dutch():
    looks = [
        look(second + tenth / 10, lettered.sighting(face, MIDDLE + 100 * second))
        for second, face in enumerate(["VH", "HS", "BC", "HD"])
        for tenth in range(10)
    ]
    assert str(records_of(looks[:10], None)[0].card) == "JH"
    first = records_of(looks, None)[0]
    assert (str(first.card), first.left) == ("QH", 0.9)
    assert first.confidence > 0.95


CAMERA = Camera(520, 0, (854, 480))


def filmed(table, seconds):
    rng = Random(0)
    table.scene.length = seconds
    for piece in table.scene.pieces:
        if not piece.prop.startswith("arm"):
            piece.stay(seconds)
    things = props.deck(None) | {f"arm{seat}": props.arm(rng) for seat in range(4)} | ObscuringStage.further_props()
    return film(table.scene, things, props.cloth(rng, None), CAMERA, RATE, Sensor(CAMERA.size, rng))


def test_a_card_played_face_down_is_seen_but_no_arm_or_pack(reader):
    table = Table(4, Random(0))
    table.add("back", 0, Place(110 + 0j))
    table.play(0, "2C", 0.8, Place(50j), tossed=False)
    table.reach(3, [(1.0, 400 + 0j), (1.3, 60 + 0j), (2.8, 60 + 0j), (3.1, 400 + 0j)])
    table.play(1, "back", 2.0, Place(-80 + 0j), tossed=False)
    watcher = Watcher(reader)
    landing, card = records_of(map(watcher.update, filmed(table, 3.8)), reader)
    assert (str(landing.card), type(card), card.face_up) == ("2C", UnreadCard, False)
    assert card.time == pytest.approx(2.0, abs=0.45)
    assert np.mean(card.approach).real < card.at.real


def test_a_card_of_quite_another_size_is_found_though_nothing_moves_after_it(reader):
    near, far = Table(4, Random(0)), Table(4, Random(0))
    near.add("2C", 0, Place(0j, height=400))
    far.play(0, "9H", 1.0, Place(0j), tossed=False)
    frames = [*filmed(near, 0.4), *(replace(frame, time=frame.time + 0.4) for frame in filmed(far, 3.5))]
    landings = only(Landing, records_of(map(Watcher(reader).update, frames), reader))
    assert [str(each.card) for each in landings] == ["2C", "9H"]


def test_a_faint_reading_is_given_a_second_look_at_its_pictures(reader):
    table = Table(4, Random(0))
    table.add("7D", 0, Place(0j))
    picture = next(filmed(table, 1)).picture
    (seen,) = reader.read(picture)
    misread = sighting("7H", MIDDLE, chance=0.6)
    looks = [look(tenth / 10, misread, glimpses={misread: Glimpse.of(picture, seen.poses)}) for tenth in range(3)]
    (landing,) = only(Landing, records_of(looks, reader))
    assert (landing.card, landing.at_its_best().card) == (Card.parse("7H"), Card.parse("7D"))


def test_a_still_table_is_hardly_looked_at_and_a_change_is_noticed_at_once():
    bare = Frame(np.full((360, 640, 3), 60, np.uint8), 0.0)
    table, idle = stabiliser.Stabiliser(bare), []
    for number in range(1, 75):
        table.update(replace(bare, time=number / 15), saw_card=0)
        idle.append(table.idle)
    assert np.mean(idle[30:]) > 0.8
    picture = bare.picture.copy()
    picture[:30, :30] = 200
    table.update(Frame(picture, 5.0), saw_card=0)
    assert table.motion.last_changed == 5.0


@pytest.mark.parametrize("turned", [False, True])
def test_after_a_break_a_plain_grain_tells_whether_the_camera_is_as_it_was(turned, monkeypatch):
    """There are too few patches to tell, as when they were on cards that have gone."""
    monkeypatch.setattr(registration, "MOST_PATCHES", 3)
    grain = np.random.default_rng(0).normal(90, 3, (135, 240, 1)).repeat(3, 2).astype(np.uint8)
    before, after = cv2.resize(grain, (960, 540)), cv2.resize(grain[::-1, ::-1] if turned else grain, (960, 540))
    before[200:320, 400:490] = 240
    table = stabiliser.Stabiliser(Frame(before, 0.0))
    table.update(Frame(after, 60.0), saw_card=0)
    assert table.lost == turned
