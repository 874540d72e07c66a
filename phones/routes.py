"""What a page may ask for. Every request has passed the guard."""

import asyncio
import base64
import json
import secrets
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from pathlib import Path
from typing import TypeVar

from aiohttp import web

from companion.actions import Reply
from companion.commands import Command
from companion.commands.laptop import AddPhotos, CountPhoto
from companion.companion import Companion
from companion.plain import command_from, to_plain
from phones import limits, patches, stylesheet, viewfinder
from phones.audience import Audience
from phones.camera import PhoneCamera
from phones.guard import SCOREBOARD_ROUTE, body, has_full_access
from phones.handover import Handover
from phones.limits import Refusal
from phones.pairing import StoredPairing
from phones.phone import Phone
from phones.scoreboard import scoreboard
from phones.uploads import Uploads
from vision.sources.albums import MOST_PHOTOS

T = TypeVar("T")
PAGES = Path(__file__).with_name("pages")
# Stated here, since Windows' registry may call a script plain text, which a browser will not run.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


async def _result(future: Future[T]) -> T:
    """A page that goes away does not cancel what it asked of the companion."""
    return await asyncio.shield(asyncio.wrap_future(future))


def _phone(request: web.Request) -> Phone:
    return Phone.of(request.query, request.headers.get("User-Agent", ""), request.remote or "")


class Routes:
    def __init__(
        self,
        companion: Companion,
        camera: PhoneCamera,
        pairing: StoredPairing,
        ports: Mapping[str, int],
        encode: Callable[[object], str],
    ) -> None:
        """`encode` writes JSON for a phone."""
        self._companion, self._pairing, self._ports, self._encode = companion, pairing, ports, encode
        self._full_pages = Audience(self._full_news)
        self._scoreboards = Audience(self._scoreboard_news)
        self.audiences = (self._full_pages, self._scoreboards)
        self._handover = Handover(companion, camera, self._check_may_change)
        self._uploads = Uploads()
        self._files = {path.name: path for path in PAGES.iterdir() if path.suffix in _TYPES}
        self._server_id = secrets.token_hex(4)  # ids of pictures and cues begin again when this changes

    def table(self) -> list[web.RouteDef]:
        return [
            web.get("/", self._static, name="first-page"),
            web.get("/design.css", self._design, name="design"),
            web.get("/static/{file}", self._static, name="static"),
            web.get("/events", self._events, name=SCOREBOARD_ROUTE, allow_head=False),
            web.get("/picture", self._picture),
            web.get("/film", self._film),
            web.get("/review", self._review_page),
            web.post("/command", self._command),
            web.post("/photo", self._photo),
            web.post("/count", self._count),
            web.post("/camera", self._become_camera),
            web.post("/camera/stop", self._stop_being_camera),
            web.post("/frames", self._frames),
        ]

    def _news(self, state: object, scoreboard_only: bool) -> str:
        return self._encode(
            {
                "serverId": self._server_id,
                "viewOnly": self._pairing.view_only,
                "scoreboardOnly": scoreboard_only,
                "ports": self._ports,
                "state": state,
            }
        )

    def _full_news(self) -> str:
        return self._news(to_plain(self._companion.state), scoreboard_only=False)

    def _scoreboard_news(self) -> str:
        return self._news(scoreboard(self._companion.state), scoreboard_only=True)

    def _response(self, reply: Reply) -> web.Response:
        return web.json_response(to_plain(reply), dumps=self._encode)

    def _check_may_change(self) -> None:
        if self._pairing.view_only:
            raise Refusal(403, "phones can only watch; that is set on the computer")

    async def _send(self, command: Command) -> Reply:
        if not command.only_reads:
            self._check_may_change()
        return await _result(self._companion.send(command))

    async def _static(self, request: web.Request) -> web.Response:
        path = self._files.get(request.match_info.get("file", "index.html"))
        if path is None:
            raise Refusal(404, "there is no such page")
        return web.Response(body=path.read_bytes(), content_type=_TYPES[path.suffix], charset="utf-8")

    async def _design(self, request: web.Request) -> web.Response:
        return web.Response(text=stylesheet.variables(), content_type="text/css")

    async def _events(self, request: web.Request) -> web.StreamResponse:
        audience = self._full_pages if has_full_access(request, self._pairing) else self._scoreboards
        return await audience.serve(request, _phone(request))

    async def _picture(self, request: web.Request) -> web.Response:
        if not (jpeg := await _result(self._companion.picture(request.query.get("id", "")))):
            raise Refusal(404, "there is no such picture")
        return web.Response(body=jpeg, content_type="image/jpeg")

    async def _film(self, request: web.Request) -> web.Response:
        frames = await _result(self._companion.film(request.query.get("id", "")))
        return web.json_response([base64.b64encode(jpeg).decode() for jpeg in frames])

    async def _review_page(self, request: web.Request) -> web.Response:
        try:
            id = int(request.query.get("id", ""))
        except ValueError:
            raise Refusal(404, "there is no such review") from None
        page = await _result(self._companion.review_page(id))
        return web.Response(text=page, content_type="text/html", headers={"Content-Disposition": "attachment"})

    async def _command(self, request: web.Request) -> web.Response:
        try:
            plain = json.loads(await body(request, limits.COMMAND_BYTES, "the command"))
        except (ValueError, RecursionError):
            raise Refusal(400, "that is not a command") from None
        return self._response(await self._send(command_from(plain)))

    async def _photo(self, request: web.Request) -> web.Response:
        self._check_may_change()
        review = self._companion.state.review
        if review and review.photos and len(review.photos.photos) >= MOST_PHOTOS:
            raise Refusal(413, f"a deal takes at most {MOST_PHOTOS} photographs")
        reply = await self._uploads.take(request, lambda path: self._send(AddPhotos([path], ordered=True)))
        return self._response(reply)

    async def _count(self, request: web.Request) -> web.Response:
        self._check_may_change()
        return self._response(await self._uploads.take(request, lambda path: self._send(CountPhoto(path))))

    async def _become_camera(self, request: web.Request) -> web.Response:
        agreed = request.query.get("takeOver") == "yes"
        return self._response(await self._handover.ask(_phone(request), agreed))

    async def _stop_being_camera(self, request: web.Request) -> web.Response:
        self._handover.stop(_phone(request))
        return self._response(Reply())

    async def _frames(self, request: web.Request) -> web.Response:
        batch = patches.unpacked(await body(request, limits.BATCH_BYTES, "the batch of frames"))
        phone = _phone(request)
        followed = await self._handover.receive(phone, batch)
        answer: dict[str, object] = {
            "watched": self._handover.wants_pictures_from(phone),
            "restart": not followed,
            "status": "",
            "warning": "",
            "asking": "",
            "start": None,
            "cards": [],
        }
        state = self._companion.state
        if state.camera and self._handover.phone_is_source:
            answer |= viewfinder.words(state, state.camera)
            if batch:
                answer |= viewfinder.marks(self._companion.preview, *batch[-1].size)
        return web.json_response(answer, dumps=self._encode)
