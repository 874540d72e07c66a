"""A photograph from a phone, kept in a folder of its own until the companion has read it."""

import re
import tempfile
from collections.abc import Awaitable, Callable
from pathlib import Path

from aiohttp import web

from companion.actions import Reply
from phones import limits
from phones.guard import chunks
from phones.limits import Refusal
from vision.sources.photos import SUFFIXES

LONGEST_NAME = 55
_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", re.IGNORECASE)  # Windows' names that are no files


def file_name(given: str) -> str:
    """The phone's name for it, as far as that is a plain name of a photograph on any system."""
    last_part = re.split(r"[/\\]", given)[-1]
    name = re.sub(r"[^\w ().-]", "_", last_part[-LONGEST_NAME:]).strip(". ") or "photograph"
    if _DEVICES.match(name):
        name = "_" + name
    if not name.lower().endswith(SUFFIXES):
        name += ".jpg"
    return name


class Uploads:
    def __init__(self) -> None:
        self._under_way = 0

    async def take(self, request: web.Request, read: Callable[[Path], Awaitable[Reply]]) -> Reply:
        if self._under_way >= limits.UPLOADS:
            raise Refusal(429, "other photographs are being sent; try again in a moment")
        self._under_way += 1
        try:
            with tempfile.TemporaryDirectory(prefix="trickwatch-", ignore_cleanup_errors=True) as folder:
                path = Path(folder, file_name(request.query.get("name", "")))
                with path.open("wb") as file:
                    async for chunk in chunks(request, limits.PHOTO_BYTES, "the photograph"):
                        file.write(chunk)
                return await read(path)
        except OSError as error:
            raise Refusal(507, f"the computer cannot keep the photograph: {error.strerror}") from None
        finally:
            self._under_way -= 1
