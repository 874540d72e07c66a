"""The server, on a thread of its own: it listens from when it is made until it is closed."""

import asyncio
import io
import logging
import socket
import sys
import threading
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import ExitStack
from typing import Any

import segno
from aiohttp import web

from companion import home
from companion.companion import Companion
from phones import limits
from phones.camera import SOURCE, PhoneCamera
from phones.guard import add_headers, guard
from phones.listen import USUAL_PORT, Listen, authority, bound
from phones.pairing import Token, secure_context
from phones.routes import Routes

# aiohttp's own log would quote a malformed request, token and all.
_UNHEARD = logging.Logger("unheard", logging.CRITICAL + 1)


class _Door(asyncio.Protocol):
    """Shuts on a connection that is one too many."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        transport.close()


class Server:
    def __init__(self, companion: Companion, listen: Listen, camera: PhoneCamera | None = None) -> None:
        """Raises TrickwatchError if it cannot listen. A `camera` that is given outlives the server."""
        hosts, folder = listen.hosts(), home.folder() / "phones"
        self._names = [listen.name] if listen.name else hosts
        self.camera = camera or PhoneCamera()
        with ExitStack() as failing:
            sockets, self.ports = self._bind(hosts, listen.port, failing)
            self._token, self._secure = Token(folder), secure_context(folder, self._names)
            failing.pop_all()
        companion.sources[SOURCE] = self.camera.open
        self._routes = Routes(companion, self.camera, self.ports)
        names = {*self._names, *hosts, *["localhost"] * ("127.0.0.1" in hosts)}
        origins = [(scheme, authority(name, port)) for name in names for scheme, port in self.ports.items()]
        self.app = web.Application(middlewares=[self._note_request, guard(self._token, origins)])
        self.app.on_response_prepare.append(add_headers)
        self.app.add_routes(self._routes.table())
        self._unspoken: dict[web.RequestHandler, asyncio.TimerHandle] = {}
        self._listeners: list[asyncio.Server] = []
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="phones", daemon=True)
        self._thread.start()
        self._wait_for(self._open(sockets))
        self._unsubscribe = companion.subscribe(lambda _: self._soon(self._routes.audience.changed))

    @staticmethod
    def _bind(
        hosts: list[str], port: int | None, failing: ExitStack
    ) -> tuple[list[tuple[str, socket.socket]], dict[str, int]]:
        sockets, ports, first = [], dict[str, int](), USUAL_PORT if port is None else port
        for scheme in ("http", "https"):
            wanted = (ports["http"] + 1) % 65536 if ports else first
            for host in hosts:
                or_any = scheme not in ports and (port is None or scheme == "https")
                made = failing.enter_context(bound(host, ports.get(scheme, wanted), or_any))
                ports[scheme] = made.getsockname()[1]
                sockets.append((scheme, made))
        return sockets, ports

    @property
    def addresses(self) -> list[str]:
        """The likeliest first. The token is in the fragment, which a browser never sends."""
        return [f"http://{authority(name, self.ports['http'])}/#{self._token.text}" for name in self._names]

    @property
    def invitation(self) -> str:
        """For standard error: the address, and on a terminal that can draw it, its code."""
        code = io.StringIO()
        if sys.stderr and sys.stderr.isatty() and sys.stderr.encoding.lower() == "utf-8":
            segno.make_qr(self.addresses[0]).terminal(code, compact=True)
        return code.getvalue() + "\n".join(f"Phones: {address}" for address in self.addresses)

    @property
    def connected(self) -> list[str]:
        holder = self.camera.holder
        screens = sorted(phone.name for phone in self._routes.audience.phones)
        return [f"{holder.name}: the camera"] + screens if holder else screens

    @property
    def view_only(self) -> bool:
        return self._routes.view_only

    @view_only.setter
    def view_only(self, view_only: bool) -> None:
        self._routes.view_only = view_only
        self._soon(self._routes.audience.changed)

    def forget(self) -> None:
        """Every phone must scan the code again."""
        try:
            self._token.change()
        finally:
            self.camera.give_to(None)
            self._soon(self._routes.audience.dismiss)

    def close(self) -> None:
        if self._thread.is_alive():
            self._unsubscribe()
            self._wait_for(self._shut())
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._thread.join()
            self._loop.close()
            self.camera.give_to(None)

    def _soon(self, act: Callable[[], object]) -> None:
        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(act)

    def _wait_for(self, job: Coroutine[Any, Any, None]) -> None:
        asyncio.run_coroutine_threadsafe(job, self._loop).result()

    async def _open(self, sockets: list[tuple[str, socket.socket]]) -> None:
        self._runner = web.AppRunner(
            self.app,
            access_log=None,
            logger=_UNHEARD,
            auto_decompress=False,
            handler_cancellation=False,
            keepalive_timeout=limits.SILENCE,
            lingering_time=2,
            shutdown_timeout=0.2,
        )
        await self._runner.setup()
        for scheme, each in sockets:
            secure: dict[str, Any] = {"ssl": self._secure, "ssl_handshake_timeout": limits.SILENCE}
            made = self._loop.create_server(self._connection, sock=each, **(secure if scheme == "https" else {}))
            self._listeners.append(await made)

    def _connection(self) -> asyncio.Protocol:
        """One that never gets as far as a request is let go, so that it does not keep a phone's place."""
        assert self._runner.server
        if len(self._runner.server.connections) >= limits.CONNECTIONS:
            return _Door()
        made = self._runner.server()

        def let_go() -> None:
            del self._unspoken[made]
            made.force_close()

        self._unspoken[made] = self._loop.call_later(limits.SILENCE, let_go)
        return made

    @web.middleware
    async def _note_request(
        self, request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
    ) -> web.StreamResponse:
        if timer := self._unspoken.pop(request.protocol, None):
            timer.cancel()
        return await handler(request)

    async def _shut(self) -> None:
        for listener in self._listeners:
            listener.close()
        self._routes.audience.dismiss()
        await self._runner.cleanup()
        rest = asyncio.all_tasks() - {asyncio.current_task()}
        for task in rest:
            task.cancel()
        await asyncio.gather(*rest, return_exceptions=True)
