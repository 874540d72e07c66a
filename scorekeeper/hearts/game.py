"""A game of Hearts."""

from scorekeeper.tricks.game import TrickGame


class Hearts(TrickGame):
    pass
