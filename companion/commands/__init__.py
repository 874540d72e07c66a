"""Every change that a client can ask for. Each is one class, with its data and the method that carries it out.

Most reach a client ready-made, in an action. Only those in `laptop` and `review` are ever built by one.
"""

from companion.command import FOR_PHONES, Command, command
from companion.commands.base import GameCommand, offered_at, revision_of, stamped

__all__ = ["FOR_PHONES", "Command", "GameCommand", "command", "offered_at", "revision_of", "stamped"]
