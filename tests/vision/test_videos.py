import json
from contextlib import closing
from dataclasses import replace

import pytest
from tables import FOUR

from companion.following import Follower
from companion.tracking import TrackedGame
from datasets.follow import follow, shoot_for, watch
from datasets.games import Shoot
from datasets.games.camera import Camera
from scorekeeper import Hearts, report
from vision.sources import Frame, VideoFile
from vision.tracker.observing.landings import Landings
from vision.tracker.observing.watcher import LOOK_EVERY, Watcher

pytestmark = pytest.mark.long


def watched(path, reader):
    follower = Follower(reader, TrackedGame(game := Hearts(FOUR)).update)
    for frame in VideoFile(path, step=LOOK_EVERY).frames():
        follower.see(frame)
    follower.finish()
    return game


@pytest.mark.parametrize("name", ["neat", "heap"])
def test_a_deal_from_another_renderer(shared, reader, name):
    truth = json.loads((shared / "videos" / f"{name}.json").read_text())
    (deal,) = report(watched(shared / "videos" / f"{name}.mp4", reader))["deals"]
    assert [{"leader": trick["leader"], "cards": trick["cards"]} for trick in deal["tricks"]] == truth["tricks"]
    assert deal["points"] == truth["points"]
    assert [{key: found[key] for key in ("player", "trick", "card")} for found in deal["infractions"]] == list(
        filter(None, [truth["revoke"]])
    )


def landed(path, reader):
    watcher, landings = Watcher(reader), Landings()
    looks = filter(None, map(watcher.update, VideoFile(path, step=LOOK_EVERY).frames()))
    latest = {each.id: each for look in looks for each in landings.update(look)}
    return [str(each.card) for each in latest.values() if each.rested and each.chances.max() > 0.8]


def test_a_card_lying_still_under_moving_light_lands_once(shared, reader):
    assert landed(shared / "videos" / "still.mp4", reader) == ["2C"]


def test_the_four_indices_of_one_card_are_one_card(shared, reader):
    with closing(VideoFile(shared / "videos" / "still.mp4")) as video:
        (seen,) = reader.read(next(video.frames()).picture)
    assert (str(seen.card), len(seen.poses)) == ("2C", 4)


def test_a_pan_along_ten_cards_gives_them_and_no_other(shared, reader):
    seen = set(landed(shared / "videos" / "pan.mp4", reader))
    assert len(seen) >= 8
    assert seen <= {"5S", "10D", "3D", "KD", "QC", "4H", "AC", "AD", "QH", "2C"}


def test_a_messy_deal_with_a_revoke(shared, reader):
    """Only one, since each takes long to film. `python -m datasets.follow` measures a hundred, from every mount."""
    outcome = follow(*watch(shoot_for(6006, shared, True), reader))
    assert (outcome.right, outcome.asked, outcome.flagged) == (True, 0, True)
    assert outcome.accused <= {outcome.revoker}


def watch_at_sixty(shoot, reader):
    """The watcher passes over three frames in four, as is asserted here, so only every fourth needs drawing."""
    (truth,), drawn = replace(shoot, rate=15).roll()
    watcher, looks = Watcher(reader), []
    for frame in drawn:
        look, *between = [watcher.update(replace(frame, time=frame.time + n / 60)) for n in range(4)]
        assert look is not None
        assert between == [None, None, None]
        looks.append(look)
    return truth, looks


def test_ten_and_sixty_frames_a_second_give_the_same_game(reader):
    shoot = Shoot(2, Camera(520, 100, (854, 480)), seats=7, faults=("heap",), pace=0.8)
    slow = follow(*watch(replace(shoot, rate=10), reader))
    fast = follow(*watch_at_sixty(shoot, reader))
    assert slow.right
    assert report(slow.game)["deals"][0]["tricks"] == report(fast.game)["deals"][0]["tricks"]


def test_a_still_table_is_not_read(reader):
    frames = Shoot(0, Camera(500, 0, (640, 360)), faults=()).roll()[1]
    bare, watcher = [next(frames).picture for _ in range(8)], Watcher(reader)
    looks = [watcher.update(Frame(bare[n % 8], n / 15)) for n in range(150)]
    assert 0 < sum(look.box is not None for look in looks) <= 4
