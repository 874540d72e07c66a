"""The one object that owns a sitting. Clients subscribe to its state and send it commands, from any thread."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, Self, TypeVar

from companion import log
from companion.actions import Action, Ask, Form, Later, Outcome, Reply, sentence
from companion.commands import Command, GameCommand
from companion.commands.table import Undo
from companion.cues import cued
from companion.feed import Preview
from companion.repeats import RepeatFilter
from companion.revisions import check_revision, stamped
from companion.room import Room
from companion.side_effects import side_effects
from companion.state import State
from scorekeeper import InputError, TrickwatchError

T = TypeVar("T")
TICK = 1.0  # seconds
CLOSED = "Trickwatch is closing."


class Companion:
    """All changes are made one after another on one thread, which alone uses the store."""

    def __init__(self, history: bool = True) -> None:
        """Without `history`, the store is not opened until a game is to be kept in it."""
        self.state = State()
        self._thread, self._aside = ThreadPoolExecutor(1, "companion"), ThreadPoolExecutor(1, "aside")
        self._subscribers: list[Callable[[State], object]] = []
        self._room = Room(self._post)
        self.sources = self._room.camera.sources  # by name, how to open one that is no camera, file or address
        self._closing = threading.Event()
        self._repeats = RepeatFilter(lambda command: self._post(partial(self._do, command)))
        self._last_edit: Command | None = None  # of the game on the table, since the state was last published
        self._post(partial(self._room.recall, history))
        threading.Thread(target=self._keep_time, name="clock", daemon=True).start()

    def subscribe(self, subscriber: Callable[[State], object]) -> Callable[[], None]:
        """It is told the state, and each new one, on the companion's thread: it must not block. Returns how to stop."""

        def first() -> None:
            if subscriber in self._subscribers:
                self._notify(subscriber)

        self._subscribers.append(subscriber)
        self._ask(first)
        return partial(_drop, self._subscribers, subscriber)

    @property
    def preview(self) -> Preview:
        return self._room.camera.preview

    def subscribe_preview(self, subscriber: Callable[[Preview], object]) -> Callable[[], None]:
        """It is called on the camera's thread."""
        self._room.camera.subscribers.append(subscriber)
        return partial(_drop, self._room.camera.subscribers, subscriber)

    def send(self, command: Command) -> "Future[Reply]":
        """The reply is never an exception, and comes after the state that follows from the command."""
        return self._repeats.send(command)

    def tell(self, notice: str) -> None:
        self._post(partial(self._room.notices.append, sentence(notice)))

    def picture(self, id: str) -> "Future[bytes | None]":
        return self._ask(partial(self._room.picture, id))

    def film(self, id: str) -> "Future[Sequence[bytes]]":
        """Two seconds around the play in a picture, where they were kept."""
        return self._ask(partial(self._room.film, id))

    def export(self, form: str = "html", table: int = 0) -> "Future[str]":
        return self._ask(lambda: self._room.sitting(table).export(form))

    def finish(self) -> None:
        """Let go of the camera as though its video had ended, and wait until all that it saw is in the game."""
        self._ask(lambda: None).result()
        self._room.camera.close(finish=True)
        self._ask(lambda: None).result()

    def close(self) -> None:
        """What was sent before is still done, so that no click is lost."""
        if self._closing.is_set():
            return
        self._closing.set()
        self._ask(self._room.rest).result()
        self._room.camera.close()
        self._aside.shutdown()
        self._thread.submit(self._room.shelf.close)
        self._thread.shutdown()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _keep_time(self) -> None:
        while not self._closing.wait(TICK):
            if self._room.shelf.unsaved or (self.state.table and self.state.table.clock):
                self._post(self._room.tick).result()

    def _ask(self, job: Callable[[], T]) -> "Future[T]":
        try:
            return self._thread.submit(job)
        except RuntimeError:
            failed: Future[T] = Future()
            failed.set_exception(InputError(CLOSED))
            return failed

    def _post(self, job: Callable[[], Any], reply: "Future[Reply] | None" = None) -> "Future[Reply]":
        if reply is None:
            reply = Future()
            reply.set_running_or_notify_cancel()  # a client that gives up waiting cancels nothing
        try:
            self._thread.submit(self._run, job, reply)
        except RuntimeError:
            reply.set_result(Reply(CLOSED))
        return reply

    def _do(self, command: Command) -> Outcome:
        room = self._room
        if not isinstance(command, GameCommand):
            return room.do(command)
        sitting = room.sitting(command.table)
        if not command.answers or command.answers in sitting.open:  # the room refuses any other
            check_revision(command, sitting)
        changes, deals = sitting.changes, sitting.deals
        outcome = room.do(command)
        if sitting.changes != changes:
            room.notices += side_effects(deals, sitting.deals, command.edited_plays)
            if self.state.table and self.state.table.id == sitting.id:
                self._last_edit = command
        return outcome

    def _run(self, job: Callable[[], Outcome], reply: "Future[Reply]") -> None:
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
        if isinstance(outcome, Later):
            self._defer(outcome, reply)
        else:
            form = stamped(outcome, self._room.sitting) if isinstance(outcome, Form) else None
            reply.set_result(Reply(refusal, form, outcome if isinstance(outcome, str) else ""))

    def _defer(self, later: Later, reply: "Future[Reply]") -> None:
        try:
            work = self._aside.submit(later.work)
        except RuntimeError:
            reply.set_result(Reply(CLOSED))
        else:
            work.add_done_callback(lambda _: self._post(lambda: later.then(work.result()), reply))

    def _publish(self) -> None:
        room, old = self._room, self.state
        new = room.state(old)
        new = cued(old, new, room.notices, self._way_back(new))
        self._last_edit = None
        room.notices.clear()
        if new != old:
            self.state = replace(new, serial=old.serial + 1)
            for subscriber in list(self._subscribers):
                self._notify(subscriber)

    def _way_back(self, state: State) -> Action | None:
        if self._last_edit is None or state.table is None:
            return None
        if isinstance(self._last_edit, Undo):
            return replace(state.table.redo, label="Redo")
        return replace(state.table.undo, label="Undo")

    def _notify(self, subscriber: Callable[[State], object]) -> None:
        try:
            subscriber(self.state)
        except Exception as error:
            log.unexpected(error)


def _drop(subscribers: list[T], subscriber: T) -> None:
    with suppress(ValueError):
        subscribers.remove(subscriber)
