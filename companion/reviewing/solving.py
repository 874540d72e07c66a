"""Runs the solver on a thread of its own, so that neither the companion nor a screen waits for it."""

from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from companion import log
from scorekeeper import TrickwatchError

T = TypeVar("T")
REMEMBERED = 200  # answers


class Solving:
    """Only the companion's thread asks it."""

    def __init__(self, answered: Callable[[], None]) -> None:
        """`answered` is called on any thread, whenever a new answer is ready."""
        self._answered = answered
        self._thread = ThreadPoolExecutor(1, "solver")
        self._answers: dict[Hashable, Future[Any]] = {}  # the one that was last asked for comes last
        self._closed = False

    def answer(self, question: Hashable, work: Callable[[], T]) -> T | str | None:
        """Return the answer, or why there is none. The first time, begin the work; until it is done, return None."""
        if self._closed:
            return None
        future = self._answers.pop(question, None)
        if future is None:
            future = self._thread.submit(_explained, work)
            future.add_done_callback(lambda _: self._answered())
        self._answers[question] = future
        if len(self._answers) > REMEMBERED:
            del self._answers[next(iter(self._answers))]
        return future.result() if future.done() else None

    def close(self) -> None:
        self._closed = True
        self._thread.shutdown(cancel_futures=True)


def _explained(work: Callable[[], T]) -> T | str:
    try:
        return work()
    except TrickwatchError as error:
        return str(error)
    except Exception as error:
        log.unexpected(error)
        return f"the solver failed; the details are in {log.path().name}"
