"""What every request passes first: the rate, its Host and Origin, and the token. Refusals are worded here."""

import asyncio
import ipaddress
import logging
from collections.abc import AsyncIterator, Callable, Collection

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from phones import limits
from phones.limits import Refusal
from phones.pairing import PART_LENGTH, StoredPairing
from scorekeeper import TrickwatchError

OPEN_ROUTES = ("first-page", "design", "static")  # they hold nothing of the game
SCOREBOARD_ROUTE = "events"  # the only other one that the scoreboard's code opens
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


def _is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False


def is_private(request: web.Request) -> bool:
    """Whether nobody on the network can read the request: it came over TLS, or never left this computer.

    One that comes from loopback under another name may have been forwarded from anywhere.
    """
    return request.secure or (_is_loopback(request.remote) and _is_loopback(request.url.host))


def _offered(request: web.Request) -> str:
    return request.headers.get("Authorization", "").removeprefix("Bearer ")


def has_full_access(request: web.Request, pairing: StoredPairing) -> bool:
    return is_private(request) and pairing.is_token(_offered(request))


def _check_token(request: web.Request, pairing: StoredPairing) -> None:
    route, offered = request.match_info.route.name, _offered(request)
    if route in OPEN_ROUTES or has_full_access(request, pairing):
        return
    if len(offered) > PART_LENGTH and not is_private(request):
        raise Refusal(403, "plain http carries only the scoreboard; send the whole token over https alone")
    if not pairing.is_scoreboard_code(offered):
        raise Refusal(401, "scan the code on the computer's screen")
    if route != SCOREBOARD_ROUTE:
        raise Refusal(403, "this phone can only show the scoreboard; scan the code on the computer's screen")


def guard(
    pairing: StoredPairing, origins: Callable[[], Collection[tuple[str, str]]], encode: Callable[[object], str]
) -> Middleware:
    """`origins` gives the schemes and authorities that are this server's own. `encode` writes JSON for a phone."""
    allowances = limits.Allowances()

    def admit(request: web.Request) -> None:
        if not allowances.spend(request.remote or ""):
            raise Refusal(429, "too many requests; wait a moment")
        own = {_origin(scheme, authority) for scheme, authority in origins()}
        here = _origin(request.scheme, request.headers.get("Host", ""))
        if here not in own or request.headers.get("Origin", here) != here:
            raise Refusal(403, "open the address that Trickwatch shows")
        _check_token(request, pairing)

    def refused(status: int, reason: object) -> web.Response:
        return web.json_response({"error": str(reason)}, status=status, dumps=encode)

    @web.middleware
    async def guarded(request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            admit(request)
            return await handler(request)
        except Refusal as refusal:
            return refused(refusal.status, refusal)
        except TrickwatchError as error:
            return refused(422, error)
        except web.HTTPException:
            raise
        except Exception:
            logging.getLogger(__name__).exception("a phone's request failed")
            return refused(500, "that failed on the computer; its log says why")

    return guarded


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)
    response.headers["Cache-Control"] = "no-cache" if request.match_info.route.name in OPEN_ROUTES else "no-store"
    response.headers["Server"] = "Trickwatch"


async def chunks(request: web.Request, most: int, what: str) -> AsyncIterator[bytes]:
    """The body as it comes. One that says it is too large is refused unread."""
    size = f"{most // 1_000_000} MB" if most >= 1_000_000 else f"{most // 1000} kB"
    too_large = Refusal(413, f"{what} is larger than the limit of {size}")
    taken = 0
    if (request.content_length or 0) > most:
        raise too_large
    try:
        while chunk := await asyncio.wait_for(request.content.readany(), limits.SILENCE):
            taken += len(chunk)
            if taken > most:
                raise too_large
            yield chunk
    except (OSError, web.RequestPayloadError):
        raise Refusal(408, f"{what} did not arrive whole") from None


async def body(request: web.Request, most: int, what: str) -> bytes:
    return b"".join([chunk async for chunk in chunks(request, most, what)])
