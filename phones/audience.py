"""Sends the state to every page as server-sent events. Each gets only the newest, so a slow one delays nobody."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import web

from phones import limits
from phones.limits import Refusal
from phones.phone import Phone

HEARTBEAT = 2.0  # seconds; a page that misses a few says that it is out of date
CLOSED = b"event: closed\n\n"


@dataclass(eq=False)
class _Viewer:
    phone: Phone
    due: asyncio.Event = field(default_factory=asyncio.Event)
    dismissed: bool = False
    last_word: bytes = b""

    def dismiss(self, last_word: bytes = b"") -> None:
        self.dismissed = True
        self.last_word = last_word
        self.due.set()


class Audience:
    """The pages that are sent the same news, which `news` gives as JSON.

    All but `phones` is for the server's thread alone.
    """

    def __init__(self, news: Callable[[], str]) -> None:
        self._news = news
        self._event: bytes | None = None  # encoded once for all, and only if someone is looking
        self._viewers: dict[str, _Viewer] = {}

    @property
    def phones(self) -> list[Phone]:
        return [viewer.phone for viewer in self._viewers.copy().values()]

    def changed(self) -> None:
        self._event = None
        for viewer in self._viewers.values():
            viewer.due.set()

    def dismiss(self, closing: bool = False) -> None:
        """End every page's stream. If the server is `closing`, the pages are told, so that they blame no network."""
        for viewer in self._viewers.values():
            viewer.dismiss(CLOSED if closing else b"")
        self._viewers = {}

    async def serve(self, request: web.Request, phone: Phone) -> web.StreamResponse:
        if earlier := self._viewers.get(phone.id):
            earlier.dismiss()
        elif len(self._viewers) >= limits.PHONES:
            raise Refusal(503, f"{limits.PHONES} phones are connected, which is the limit")
        viewer = self._viewers[phone.id] = _Viewer(phone)
        viewer.due.set()
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        try:
            await response.prepare(request)
            await self._send(viewer, response)
            await asyncio.wait_for(response.write_eof(), limits.SILENCE)
        except OSError:  # it has gone, or takes nothing
            if request.transport:
                request.transport.abort()
        finally:
            if self._viewers.get(phone.id) is viewer:
                del self._viewers[phone.id]
        return response

    async def _send(self, viewer: _Viewer, response: web.StreamResponse) -> None:
        clock = asyncio.get_running_loop().time
        ends = clock() + limits.STREAM
        while clock() < ends:
            with suppress(TimeoutError):
                await asyncio.wait_for(viewer.due.wait(), HEARTBEAT)
            if viewer.dismissed:
                await asyncio.wait_for(response.write(viewer.last_word), limits.SILENCE)
                return
            event = b":\n\n"
            if viewer.due.is_set():
                viewer.due.clear()
                if not self._event:
                    self._event = f"data: {self._news()}\n\n".encode()
                event = self._event
            await asyncio.wait_for(response.write(event), limits.SILENCE)
