"""Tables with habits that no cost was fitted to, and real clips that are no whole deal."""

import json
from dataclasses import replace
from itertools import islice
from math import sin

import pytest
from tables import FOUR

from companion.following import Follower
from companion.tracking import TrackedGame
from scorekeeper import Hearts, Rules
from vision.sources import VideoFile
from vision.tracker.observing.watcher import LOOK_EVERY
from vision.tracker.records import Landing

pytestmark = pytest.mark.long


def truth(path):
    return json.loads(path.with_suffix(".json").read_text())


def seen_in(path, reader, altered=iter):
    told = []
    follower = Follower(reader, told.append)
    for frame in altered(VideoFile(path, step=LOOK_EVERY).frames()):
        follower.see(frame)
    follower.finish()
    return told


def reported(told, rules="standard"):
    tracked = TrackedGame(Hearts(FOUR, Rules.preset(rules)))
    for seen in told:
        tracked.update(seen)
    return tracked.report()


def tricks(deal):
    return [{"leader": trick["leader"], "cards": trick["cards"]} for trick in deal["tricks"]]


def revokes(deal):
    return [{key: found[key] for key in ("player", "trick", "card")} for found in deal["infractions"]]


def knocked(frames):
    """The picture shakes all the time, and jumps aside after 14 seconds."""
    for frame in frames:
        x, y = int(40 + 12 * sin(frame.time * 19) + 90 * (frame.time > 14)), int(30 + 9 * sin(frame.time * 13))
        yield replace(frame, picture=frame.picture[y : y + 660, x : x + 1080].copy())


def lapsed(frames):
    return (replace(frame, time=frame.time / 12) for frame in islice(frames, 0, None, 12))


@pytest.mark.parametrize("name", ["moved", "look-back"])
def test_a_moved_camera_and_a_look_back_change_nothing(shared, reader, name):
    path = shared / "cases" / "tables" / f"{name}.mp4"
    deals = reported(seen_in(path, reader))["deals"]
    assert [(tricks(deal), deal["points"], deal["sure"], revokes(deal)) for deal in deals] == [
        (deal["tricks"], deal["points"], True, []) for deal in truth(path)["deals"]
    ]


def test_cards_that_are_laid_down_are_no_tricks(shared, reader):
    path = shared / "cases" / "tables" / "lay-down.mp4"
    (deal,), (true,) = reported(seen_in(path, reader))["deals"], truth(path)["deals"]
    assert (tricks(deal), deal["points"], revokes(deal)) == (true["tricks"][:-3], true["points"], [])


def test_a_camera_that_shakes_and_is_knocked_loses_nothing(shared, reader):
    path = shared / "videos" / "heap.mp4"
    (deal,), true = reported(seen_in(path, reader, knocked))["deals"], truth(path)
    assert (tricks(deal), deal["points"], revokes(deal)) == (true["tricks"], true["points"], [true["revoke"]])


def test_a_time_lapse_says_that_cards_were_seen(shared, reader):
    report = reported(seen_in(shared / "videos" / "neat.mp4", reader, lapsed))
    assert not any(deal["sure"] for deal in report["deals"])
    assert "were seen, but are in no deal" in report["notes"][0]


def test_a_trick_with_the_wrong_first_lead_is_named_and_is_followed_where_any_card_may_lead(shared, reader):
    told = seen_in(shared / "cases" / "real" / "one-trick.mp4", reader)
    assert "A♠, 3♣, 9♠ and 6♦" in reported(told)["notes"][0]
    (deal,) = reported(told, "family")["deals"]
    assert ([trick["cards"] for trick in deal["tricks"]], deal["sure"]) == ([["AS", "3C", "9S", "6D"]], False)


def test_cards_dropped_onto_a_pile_are_seen_and_score_nothing(shared, reader):
    told = seen_in(path := shared / "cases" / "real" / "onto-a-pile.mp4", reader)
    latest = {each.id: each for seen in told for each in seen.records if isinstance(each, Landing)}
    landed = {str(each.card) for each in latest.values() if each.cards[0][1] >= 0.5}
    assert len(landed & {play["card"] for play in truth(path)["plays"]}) >= 25
    for rules in ("standard", "family"):
        report = reported(told, rules)
        assert (report["deals"], len(report["notes"])) == ([], 1)


def test_a_shuffle_begins_no_deal(shared, reader):
    told = seen_in(shared / "cases" / "real" / "shuffle.mp4", reader)
    assert [reported(told, rules)["deals"] for rules in ("standard", "family")] == [[], []]


def test_blackjack_begins_no_deal_and_its_six_cards_are_named(shared, reader):
    told = seen_in(shared / "cases" / "real" / "blackjack.mp4", reader)
    for rules in ("standard", "family"):
        report = reported(told, rules)
        assert report["deals"] == []
        assert "K♠, 4♥, 5♣, 7♦, 4♣ and Q♠ were seen" in report["notes"][0]
