"""From frames to records of what landed, on the feed's thread. It knows no game."""

from companion.following.closeups import REPLAY_RATE
from companion.following.follower import Follower, Seen

__all__ = ["REPLAY_RATE", "Follower", "Seen"]
