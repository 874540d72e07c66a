"""The server, on a thread of its own: it listens from when it is made until it is closed."""

import asyncio
import io
import logging
import socket
import sys
import threading
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

import segno
from aiohttp import web

from companion import home
from companion.companion import Companion
from phones import limits
from phones.camera import SOURCE, PhoneCamera
from phones.guard import add_headers, guard
from phones.listen import Listen, authority, bind
from phones.outgoing import encoded
from phones.pairing import StoredPairing, secure_context
from phones.routes import Routes
from scorekeeper import InputError, TrickwatchError

CHECK_NETWORK_EVERY = 3.0  # seconds
MOVED = "This computer has a new address, so phones must scan the code again."
VIEW_ONLY = "Phones can only watch. To change that, choose Game, then Phones, in the window."
# aiohttp's own log would quote a malformed request, token and all.
_UNHEARD = logging.Logger("unheard", logging.CRITICAL + 1)


class _Refused(asyncio.Protocol):
    """Closes a connection that is one too many."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        transport.close()


class Server:
    def __init__(self, companion: Companion, listen: Listen, camera: PhoneCamera | None = None) -> None:
        """Raises TrickwatchError if it cannot listen. A `camera` that is given outlives the server."""
        self._companion, self._listen = companion, listen
        self._folder = home.folder() / "phones"
        self._pairing = StoredPairing(self._folder)
        self.camera = camera or PhoneCamera()
        self.ports: dict[str, int] = {}  # by scheme; the same on every address
        self.problem = ""  # why no phone can reach it just now
        self._hosts: list[str] = []  # that it listens on, the likeliest first
        self._listeners: dict[str, list[asyncio.Server]] = {}  # by host
        self._following: asyncio.Task[None] | None = None
        self._awaiting_request: dict[web.RequestHandler, asyncio.TimerHandle] = {}

        def encode(plain: object) -> str:
            return encoded(plain, companion.state)

        self._routes = Routes(companion, self.camera, self._pairing, self.ports, encode)
        self.app = web.Application(middlewares=[self._note_request, guard(self._pairing, self._origins, encode)])
        self.app.on_response_prepare.append(add_headers)
        self.app.add_routes(self._routes.table())
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="phones", daemon=True)
        self._thread.start()
        try:
            self._wait_for(self._open())
        except TrickwatchError:
            self._stop_thread()
            raise
        companion.sources[SOURCE] = self.camera.open
        self._unsubscribe = companion.subscribe(lambda _: self._soon(self._send_news))

    @property
    def addresses(self) -> list[str]:
        """The likeliest first. The token is in the fragment, which a browser never sends."""
        port, token = self.ports["http"], self._pairing.token
        return [f"http://{authority(name, port)}/#{token}" for name in self._names(self._hosts)]

    @property
    def invitation(self) -> str:
        """For standard error: the address, and on a terminal that can draw it, its code."""
        addresses = self.addresses
        code = io.StringIO()
        if sys.stderr and sys.stderr.isatty() and sys.stderr.encoding.lower() == "utf-8":
            segno.make_qr(addresses[0]).terminal(code, compact=True)
        lines = [f"Phones: {address}" for address in addresses]
        if self.view_only:
            lines.append(VIEW_ONLY)
        return code.getvalue() + "\n".join(lines)

    @property
    def connected(self) -> list[str]:
        names = sorted(phone.name for audience in self._routes.audiences for phone in audience.phones)
        if camera := self.camera.connected:
            names.insert(0, f"{camera.name}: the camera")
        return names

    @property
    def view_only(self) -> bool:
        """It is kept with the pairing. Setting it raises StorageError if it will not outlast a restart."""
        return self._pairing.view_only

    @view_only.setter
    def view_only(self, view_only: bool) -> None:
        try:
            self._pairing.set_view_only(view_only)
        finally:
            self._soon(self._send_news)

    def forget(self) -> None:
        """Every phone must scan the code again."""
        try:
            self._pairing.change()
        finally:
            self.camera.give_to(None)
            self._soon(self._dismiss_pages)

    def close(self) -> None:
        if self._thread.is_alive():
            self._unsubscribe()
            self._stop_thread()
            self.camera.give_to(None)

    def _stop_thread(self) -> None:
        self._wait_for(self._shut())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _names(self, hosts: list[str]) -> list[str]:
        """What phones call this computer when it listens on `hosts`."""
        return [self._listen.name] if self._listen.name else hosts

    def _origins(self) -> list[tuple[str, str]]:
        names = {*self._names(self._hosts), *self._hosts}
        if "127.0.0.1" in names:
            names.add("localhost")
        return [(scheme, authority(name, port)) for name in names for scheme, port in self.ports.items()]

    def _send_news(self) -> None:
        for audience in self._routes.audiences:
            audience.changed()

    def _dismiss_pages(self, closing: bool = False) -> None:
        for audience in self._routes.audiences:
            audience.dismiss(closing)

    def _soon(self, act: Callable[[], object]) -> None:
        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(act)

    def _wait_for(self, job: Coroutine[Any, Any, None]) -> None:
        asyncio.run_coroutine_threadsafe(job, self._loop).result()

    async def _open(self) -> None:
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
        await self._listen_on(self._listen.hosts())
        if self._listen.follows_network:
            self._following = asyncio.create_task(self._follow_network())

    async def _listen_on(self, hosts: list[str]) -> None:
        """Listen on those of `hosts` that can be had, and on no other. If none can, raise and change nothing."""
        failures = []
        for host in hosts:
            if host in self._listeners:
                continue
            try:
                sockets = bind(host, self._listen.port, self.ports)
            except InputError as error:  # as when its adapter is down
                failures.append(error)
                continue
            self._listeners[host] = await self._accept_on(sockets, hosts)
        served = [host for host in hosts if host in self._listeners]
        if not served:
            raise failures[0]
        self._hosts = served
        for gone in self._listeners.keys() - served:
            for listener in self._listeners.pop(gone):
                listener.close()

    async def _accept_on(self, sockets: dict[str, socket.socket], hosts: list[str]) -> list[asyncio.Server]:
        try:
            context = secure_context(self._folder, self._names(hosts))
        except TrickwatchError:
            for each in sockets.values():
                each.close()
            raise
        self.ports.update({scheme: each.getsockname()[1] for scheme, each in sockets.items()})
        plain = await self._loop.create_server(self._connection, sock=sockets["http"])
        secure = await self._loop.create_server(
            self._connection, sock=sockets["https"], ssl=context, ssl_handshake_timeout=limits.SILENCE
        )
        return [plain, secure]

    async def _follow_network(self) -> None:
        """Move to the computer's new address after a change of Wi-Fi."""
        while True:
            await asyncio.sleep(CHECK_NETWORK_EVERY)
            before = self._hosts[0]
            try:
                await self._listen_on(await asyncio.to_thread(self._listen.hosts))
                self.problem = ""
            except (TrickwatchError, OSError) as error:
                self.problem = str(error)
            if before not in self._hosts:
                self._companion.tell(MOVED)

    def _connection(self) -> asyncio.Protocol:
        """One that never gets as far as a request is let go, so that it does not keep a phone's place."""
        assert self._runner.server
        if len(self._runner.server.connections) >= limits.CONNECTIONS:
            return _Refused()
        made = self._runner.server()

        def let_go() -> None:
            del self._awaiting_request[made]
            made.force_close()

        self._awaiting_request[made] = self._loop.call_later(limits.SILENCE, let_go)
        return made

    @web.middleware
    async def _note_request(
        self, request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
    ) -> web.StreamResponse:
        if timer := self._awaiting_request.pop(request.protocol, None):
            timer.cancel()
        return await handler(request)

    async def _shut(self) -> None:
        if self._following:
            self._following.cancel()
        for listeners in self._listeners.values():
            for listener in listeners:
                listener.close()
        self._dismiss_pages(closing=True)
        await self._runner.cleanup()
        rest = asyncio.all_tasks() - {asyncio.current_task()}
        for task in rest:
            task.cancel()
        await asyncio.gather(*rest, return_exceptions=True)
