"""What every request passes first: the rate, its Host and Origin, and the token. Refusals are worded here."""

import asyncio
import logging
from collections.abc import AsyncIterator, Collection

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from phones import limits
from phones.limits import Refusal
from phones.pairing import Token
from scorekeeper import TrickwatchError

OPEN_ROUTES = ("first-page", "static")  # they hold nothing of the game
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob: data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def _origin(scheme: str, authority: str) -> str:
    """As a browser writes it, with no usual port."""
    return f"{scheme}://{authority.lower().removesuffix(':443' if scheme == 'https' else ':80')}"


def guard(token: Token, origins: Collection[tuple[str, str]]) -> Middleware:
    """`origins` are the schemes and authorities that are this server's own."""
    allowances, own = limits.Allowances(), {_origin(*each) for each in origins}

    def admit(request: web.Request) -> None:
        if not allowances.spend(request.remote or ""):
            raise Refusal(429, "too many requests; wait a moment")
        here = _origin(request.scheme, request.headers.get("Host", ""))
        if here not in own or request.headers.get("Origin", here) != here:
            raise Refusal(403, "open the address that Trickwatch shows")
        offered = request.headers.get("Authorization", "").removeprefix("Bearer ")
        if request.match_info.route.name not in OPEN_ROUTES and not token.matches(offered):
            raise Refusal(401, "scan the code on the computer's screen")

    @web.middleware
    async def guarded(request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            admit(request)
            return await handler(request)
        except Refusal as refusal:
            return web.json_response({"error": str(refusal)}, status=refusal.status)
        except TrickwatchError as error:
            return web.json_response({"error": str(error)}, status=422)
        except web.HTTPException:
            raise
        except Exception:
            logging.getLogger(__name__).exception("a phone's request failed")
            return web.json_response({"error": "that failed on the computer; its log says why"}, status=500)

    return guarded


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)
    response.headers["Cache-Control"] = "no-cache" if request.match_info.route.name in OPEN_ROUTES else "no-store"
    response.headers["Server"] = "Trickwatch"


async def chunks(request: web.Request, most: int, what: str) -> AsyncIterator[bytes]:
    """The body as it comes. One that says it is too large is refused unread."""
    size = f"{most // 1_000_000} MB" if most >= 1_000_000 else f"{most // 1000} kB"
    too_large, taken = Refusal(413, f"{what} is larger than the limit of {size}"), 0
    if (request.content_length or 0) > most:
        raise too_large
    try:
        while chunk := await asyncio.wait_for(request.content.readany(), limits.SILENCE):
            if (taken := taken + len(chunk)) > most:
                raise too_large
            yield chunk
    except (OSError, web.RequestPayloadError):
        raise Refusal(408, f"{what} did not arrive whole") from None


async def body(request: web.Request, most: int, what: str) -> bytes:
    return b"".join([chunk async for chunk in chunks(request, most, what)])
