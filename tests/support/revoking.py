"""A revoke for the camera to see, and a tracker that comes to doubt it."""

from dataclasses import replace

from tables import LEGAL

from vision.tracker.deals import Tracker

# The second player to trick 2 discards on a spade, and follows the spade of trick 3.
REVOKE = [LEGAL[0], "5S 4H 10S 6S", "QS JC 2S 8S"]


def doubt_every_card(monkeypatch):
    read = Tracker.read

    def doubting(*given):
        result = read(*given)
        return replace(result, plays=tuple((key, replace(play, doubted=True)) for key, play in result.plays))

    monkeypatch.setattr(Tracker, "read", doubting)
