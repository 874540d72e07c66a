"""What a page may ask for. Every request has passed the guard."""

import asyncio
import base64
import json
import secrets
from concurrent.futures import Future
from pathlib import Path
from typing import TypeVar

from aiohttp import web

from companion.actions import Reply
from companion.commands import Command
from companion.commands.laptop import AddPhotos, CountPhoto, UseCamera
from companion.companion import Companion
from companion.feed import SourceSettings
from companion.plain import command_from, to_plain
from phones import limits, patches, viewfinder
from phones.audience import Audience
from phones.camera import SOURCE, PhoneCamera
from phones.guard import body
from phones.limits import Refusal
from phones.phone import Phone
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
    def __init__(self, companion: Companion, camera: PhoneCamera, ports: dict[str, int]) -> None:
        self.view_only = False
        self.audience = Audience(self._news)
        self._companion, self._camera, self._ports = companion, camera, ports
        self._uploads = Uploads()
        self._files = {path.name: path for path in PAGES.iterdir() if path.suffix in _TYPES}
        self._sitting = secrets.token_hex(4)  # ids of pictures and cues begin again when this changes

    def table(self) -> list[web.RouteDef]:
        return [
            web.get("/", self._static, name="first-page"),
            web.get("/static/{file}", self._static, name="static"),
            web.get("/events", self._events, allow_head=False),
            web.get("/picture", self._picture),
            web.get("/film", self._film),
            web.post("/command", self._command),
            web.post("/photo", self._photo),
            web.post("/count", self._count),
            web.post("/camera", self._become_camera),
            web.post("/frames", self._frames),
        ]

    def _news(self) -> dict[str, object]:
        about = {"sitting": self._sitting, "viewOnly": self.view_only, "ports": self._ports}
        return about | {"state": to_plain(self._companion.state)}

    def _check_may_change(self) -> None:
        if self.view_only:
            raise Refusal(403, "phones can only watch; that is set on the computer")

    async def _send(self, command: Command) -> Reply:
        self._check_may_change()
        return await _result(self._companion.send(command))

    async def _static(self, request: web.Request) -> web.Response:
        path = self._files.get(request.match_info.get("file", "camera.html" if request.secure else "index.html"))
        if path is None:
            raise Refusal(404, "there is no such page")
        return web.Response(body=path.read_bytes(), content_type=_TYPES[path.suffix], charset="utf-8")

    async def _events(self, request: web.Request) -> web.StreamResponse:
        return await self.audience.serve(request, _phone(request))

    async def _picture(self, request: web.Request) -> web.Response:
        if not (jpeg := await _result(self._companion.picture(request.query.get("id", "")))):
            raise Refusal(404, "there is no such picture")
        return web.Response(body=jpeg, content_type="image/jpeg")

    async def _film(self, request: web.Request) -> web.Response:
        frames = await _result(self._companion.film(request.query.get("id", "")))
        return web.json_response([base64.b64encode(jpeg).decode() for jpeg in frames])

    async def _command(self, request: web.Request) -> web.Response:
        try:
            plain = json.loads(await body(request, limits.COMMAND_BYTES, "the command"))
        except (ValueError, RecursionError):
            raise Refusal(400, "that is not a command") from None
        return web.json_response(to_plain(await self._send(command_from(plain))))

    async def _photo(self, request: web.Request) -> web.Response:
        self._check_may_change()
        review = self._companion.state.review
        if review and review.photos and len(review.photos.photos) >= MOST_PHOTOS:
            raise Refusal(413, f"a deal takes at most {MOST_PHOTOS} photographs")
        reply = await self._uploads.take(request, lambda path: self._send(AddPhotos([path], ordered=True)))
        return web.json_response(to_plain(reply))

    async def _count(self, request: web.Request) -> web.Response:
        self._check_may_change()
        return web.json_response(to_plain(await self._uploads.take(request, lambda path: self._send(CountPhoto(path)))))

    async def _become_camera(self, request: web.Request) -> web.Response:
        """While phones can only watch, one may still fill the place that the computer has left open for it."""
        phone = _phone(request)
        if (self._camera.holder or phone).id != phone.id:
            self._check_may_change()
        reply = Reply() if self._camera.watched else await self._send(UseCamera(SourceSettings(SOURCE)))
        if not reply.refusal:
            self._camera.give_to(phone)
        return web.json_response(to_plain(reply))

    async def _frames(self, request: web.Request) -> web.Response:
        batch = patches.unpacked(await body(request, limits.BATCH_BYTES, "the batch of frames"))
        followed, state = self._camera.receive(_phone(request), batch), self._companion.state
        camera = state.camera if self._camera.watched else None
        return web.json_response(
            {
                "watched": self._camera.watched,
                "restart": not followed,
                "ports": self._ports,
                "status": state.table.headline if state.table else camera.ready if camera else "",
                "warning": camera.warning if camera else "",
                **viewfinder.marks(self._companion.preview if camera and batch else None, *_size(batch)),
            }
        )


def _size(batch: list[patches.Patch]) -> tuple[int, int]:
    return batch[-1].size if batch else (0, 0)
