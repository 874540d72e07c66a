"""Carries out each command once, however often a double tap or a retry sends it."""

import threading
from collections.abc import Callable
from concurrent.futures import Future

from companion.actions import Reply
from companion.command import Command

REMEMBERED = 2000  # commands; a long evening has some hundreds
SENT_ALREADY = "That went in already, as it was first sent. Look at the sheet, and change it there."


def _changed_nothing(reply: Future[Reply]) -> bool:
    """A command that was refused, or answered with a form, may be sent again."""
    return reply.done() and bool(reply.result().refusal or reply.result().form)


class RepeatFilter:
    """Passes commands on to `send`, but for those that it has passed on before. Any thread may use it."""

    def __init__(self, send: Callable[[Command], Future[Reply]]) -> None:
        self._send = send
        self._lock = threading.Lock()
        self._sent: dict[str, tuple[Command, Future[Reply]]] = {}

    def send(self, command: Command) -> Future[Reply]:
        """A repeat is given the reply that the first had."""
        if not command.id:
            return self._send(command)
        with self._lock:
            earlier_reply = self._reply_to_repeat(command)
            if earlier_reply:
                return earlier_reply
            reply = self._send(command)
            self._sent[command.id] = command, reply
            if len(self._sent) > REMEMBERED:
                oldest = next(iter(self._sent))
                del self._sent[oldest]
            return reply

    def _reply_to_repeat(self, command: Command) -> Future[Reply] | None:
        """None if the command is no repeat."""
        if command.id not in self._sent:
            return None
        first, reply = self._sent[command.id]
        if _changed_nothing(reply):
            return None
        if command == first:
            return reply
        refusal: Future[Reply] = Future()
        refusal.set_result(Reply(SENT_ALREADY))
        return refusal
