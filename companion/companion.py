"""The one object that clients talk to. They subscribe to its state and send it commands, from any thread."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, Self, TypeVar

from companion import log
from companion.actions import Ask, BackgroundWork, CommandResult, Form, Reply, sentence
from companion.commands import Command, stamped
from companion.feed import Preview
from companion.repeats import RepeatFilter
from companion.reviewing.page import as_page
from companion.state import State
from companion.views.whole import StateBuilder
from companion.workspace import Workspace
from scorekeeper import InputError, TrickwatchError

T = TypeVar("T")
TICK = 1.0  # seconds
CLOSED = "Trickwatch is closing."


class Companion:
    """Queues every change for one thread, which alone uses the store, and publishes the state after each."""

    def __init__(self, history: bool = True) -> None:
        """Without `history`, the store is not opened until a game is to be kept in it."""
        self.state = State()
        self._thread = ThreadPoolExecutor(1, "companion")
        self._background = ThreadPoolExecutor(1, "background")
        self._subscribers: list[Callable[[State], object]] = []
        self._workspace = Workspace(self._post)
        self._builder = StateBuilder(self._workspace)
        self.sources = self._workspace.camera.sources  # by name, how to open one that is no camera, file or address
        self._closing = threading.Event()
        self._repeats = RepeatFilter(lambda command: self._post(partial(self._carry_out, command)))
        self._post(partial(self._workspace.start, history))
        threading.Thread(target=self._keep_time, name="clock", daemon=True).start()

    def subscribe(self, subscriber: Callable[[State], object]) -> Callable[[], None]:
        """It is told the state, and each new one, on the companion's thread: it must not block. Returns how to stop."""

        def tell_present_state() -> None:
            if subscriber in self._subscribers:
                self._notify(subscriber)

        self._subscribers.append(subscriber)
        self._query(tell_present_state)
        return partial(_drop, self._subscribers, subscriber)

    @property
    def preview(self) -> Preview:
        return self._workspace.camera.preview

    def subscribe_preview(self, subscriber: Callable[[Preview], object]) -> Callable[[], None]:
        """It is called on the camera's thread."""
        self._workspace.camera.subscribers.append(subscriber)
        return partial(_drop, self._workspace.camera.subscribers, subscriber)

    def send(self, command: Command) -> Future[Reply]:
        """The reply is never an exception, and comes after the state that follows from the command."""
        return self._repeats.send(command)

    def tell(self, notice: str) -> None:
        """Show a notice on every screen."""
        self._post(partial(self._workspace.notices.append, sentence(notice)))

    def picture(self, id: str) -> Future[bytes | None]:
        return self._query(partial(self._workspace.picture, id))

    def film(self, id: str) -> Future[Sequence[bytes]]:
        """Two seconds around the play in a picture, where they were kept."""
        return self._query(partial(self._workspace.film, id))

    def export(self, form: str = "html", table: int = 0) -> Future[str]:
        return self._query(lambda: self._workspace.open_game(table).export(form))

    def review_page(self, id: int) -> Future[str]:
        """The review with this id, as one web page with its pictures in it."""

        def page() -> str:
            for review in (self.state.review, self.state.played):
                if review and review.id == id:
                    return as_page(review, self._workspace.picture)
            raise InputError("that review is no longer there")

        return self._query(page)

    def finish(self) -> None:
        """Let go of the camera as though its video had ended, and wait until all that it saw is in the game."""
        self._wait_for_queue()
        self._workspace.camera.close(finish=True)
        self._wait_for_queue()

    def close(self) -> None:
        """What was sent before is still done, so that no click is lost."""
        if self._closing.is_set():
            return
        self._closing.set()
        self._query(self._workspace.stop).result()
        self._workspace.camera.close()
        self._background.shutdown()
        self._thread.submit(self._workspace.saved_games.close)
        self._thread.shutdown()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _keep_time(self) -> None:
        while not self._closing.wait(TICK):
            table = self.state.table
            if self._workspace.saved_games.unsaved or (table and table.clock):
                self._post(self._workspace.tick).result()

    def _wait_for_queue(self) -> None:
        self._query(lambda: None).result()

    def _query(self, job: Callable[[], T]) -> Future[T]:
        """Queue a job after which no state is published."""
        try:
            return self._thread.submit(job)
        except RuntimeError:
            failed: Future[T] = Future()
            failed.set_exception(InputError(CLOSED))
            return failed

    def _post(self, job: Callable[[], Any], reply: Future[Reply] | None = None) -> Future[Reply]:
        """Queue a job that may change the state."""
        if reply is None:
            reply = Future()
            reply.set_running_or_notify_cancel()  # a client that gives up waiting cancels nothing
        try:
            self._thread.submit(self._run, job, reply)
        except RuntimeError:
            reply.set_result(Reply(CLOSED))
        return reply

    def _carry_out(self, command: Command) -> CommandResult:
        self._workspace.mark_changed()
        return command.carry_out(self._workspace)

    def _run(self, job: Callable[[], CommandResult], reply: Future[Reply]) -> None:
        """Do a job, publish the state, and then reply."""
        outcome, refusal = None, ""
        try:
            outcome = job()
        except Ask as asked:
            outcome = asked.form
        except TrickwatchError as error:
            refusal = sentence(error)
        except Exception as error:
            log.unexpected(error)
            refusal = f"Something went wrong inside Trickwatch. The details are in {log.path().name}."
        try:
            self._publish()
        except Exception as error:
            log.unexpected(error)
        if isinstance(outcome, BackgroundWork):
            self._start_in_background(outcome, reply)
        elif isinstance(outcome, Form):
            reply.set_result(Reply(form=stamped(outcome, self._workspace)))
        else:
            reply.set_result(Reply(refusal, said=outcome or ""))

    def _start_in_background(self, background: BackgroundWork, reply: Future[Reply]) -> None:
        try:
            running = self._background.submit(background.work)
        except RuntimeError:
            reply.set_result(Reply(CLOSED))
            return

        def go_on() -> CommandResult:
            result = running.result()
            self._workspace.mark_changed()
            return background.then(result)

        running.add_done_callback(lambda _: self._post(go_on, reply))

    def _publish(self) -> None:
        self._workspace.settle()
        old = self.state
        new = self._builder.next_state(old)
        if new != old:
            self.state = replace(new, serial=old.serial + 1)
            for subscriber in list(self._subscribers):
                self._notify(subscriber)

    def _notify(self, subscriber: Callable[[State], object]) -> None:
        try:
            subscriber(self.state)
        except Exception as error:
            log.unexpected(error)


def _drop(subscribers: list[T], subscriber: T) -> None:
    with suppress(ValueError):
        subscribers.remove(subscriber)
