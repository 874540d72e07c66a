"""Opens a phone app's or a network camera's stream, and says why when it cannot: FFmpeg does not."""

import socket
import ssl
import urllib.request
from contextlib import suppress
from dataclasses import replace
from http import HTTPStatus
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.parse import urlsplit

import cv2

from scorekeeper.errors import InputError
from vision.sources.addresses import Address
from vision.sources.live import WrongPassword

ANSWER_WITHIN = 15.0  # seconds; an app may start its camera only when it is asked
READ_WITHIN = 3.0  # OpenCV's own limit is 30 s
USUAL_PATHS = ("/", "/video", "/live", "/mjpegfeed", "/stream")  # where apps serve, whose screens show no path
RTSP_PORT = 554
TRIES = 3  # of a path that was found, before it is looked for again


class _SameHost(urllib.request.HTTPRedirectHandler):
    """Follows a redirect only if it stays on the host that was typed."""

    def __init__(self, address: Address) -> None:
        self._address = address

    def redirect_request(self, *arguments: object) -> urllib.request.Request | None:  # type: ignore[override]
        new_url = str(arguments[-1])
        host = urlsplit(new_url).hostname
        if host != urlsplit(str(self._address)).hostname:
            raise InputError(f"{self._address} sends us on to {host}; if that is the camera, give its address")
        return super().redirect_request(*arguments)  # type: ignore[arg-type]


class _Login(urllib.request.HTTPPasswordMgr):
    """Gives the login that was typed, whatever realm or port asks for it."""

    def __init__(self, address: Address) -> None:
        self._login = address.login or (None, None)

    def find_user_password(self, realm: str, authuri: str) -> tuple[str | None, str | None]:
        return self._login


def _wrong_password(address: Address) -> WrongPassword:
    if address.login:
        return WrongPassword(f"{address} did not accept the name and password; check them in the camera's app")
    with_login = str(address).replace("://", "://NAME:PASSWORD@")
    return WrongPassword(f"{address} wants a name and password; write them like {with_login}")


def _find_video(address: Address) -> Address:
    """Where an http camera's video really is, after any redirect."""
    unchecked = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # a camera signs its own certificate
    unchecked.check_hostname, unchecked.verify_mode = False, ssl.CERT_NONE
    opener = urllib.request.build_opener(
        urllib.request.ProxyHandler({}),
        urllib.request.HTTPSHandler(context=unchecked),
        urllib.request.HTTPBasicAuthHandler(_Login(address)),
        urllib.request.HTTPDigestAuthHandler(_Login(address)),
        _SameHost(address),
    )
    locked = False
    paths = USUAL_PATHS if address.path in ("", "/") else (address.path,)
    for path in paths:
        try:
            with opener.open(f"{address}{path}", timeout=ANSWER_WITHIN) as answer:
                if answer.headers.get_content_type() != "text/html":
                    return replace(Address.parse(answer.url), login=address.login)
        except HTTPError as error:
            error.close()
            if error.code == HTTPStatus.UNAUTHORIZED:
                raise _wrong_password(address) from None
            if error.code == HTTPStatus.FORBIDDEN:
                locked = True
        except InputError:
            raise
        except (OSError, HTTPException, ValueError):
            raise InputError(f"no picture comes from {address}; check the address") from None
    if locked:
        raise _wrong_password(address)
    raise InputError(f"{address} answers, but with no video; give the stream's whole address, and close other viewers")


def _wants_password(address: Address) -> bool:
    """Whether an rtsp camera refuses a question that comes with no login."""
    place = address.host.strip("[]"), address.port or RTSP_PORT
    with suppress(OSError, UnicodeError), socket.create_connection(place, READ_WITHIN) as connection:
        connection.sendall(f"DESCRIBE {address}{address.path} RTSP/1.0\r\nCSeq: 1\r\n\r\n".encode())
        status_line = connection.recv(64).split()  # RTSP/1.0 401 Unauthorized
        return len(status_line) > 1 and status_line[1] == b"401"
    return False


class Stream:
    """Connects to one address, as often as it is asked to, and remembers the path at which it found the video."""

    def __init__(self, address: Address) -> None:
        self._address = self._found = address
        self._tries_left = 0

    def open(self) -> cv2.VideoCapture:
        # The path is not looked for each time: some apps take one viewer, and are slow to see that our look has ended.
        if self._address.scheme.startswith("http") and self._tries_left <= 0:
            self._found, self._tries_left = _find_video(self._address), TRIES
        limits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, int(ANSWER_WITHIN * 1000)]
        limits += [cv2.CAP_PROP_READ_TIMEOUT_MSEC, int(READ_WITHIN * 1000)]
        capture = cv2.VideoCapture(self._found.whole(), cv2.CAP_FFMPEG, limits)
        if capture.isOpened():
            return capture
        self._tries_left -= 1
        if self._address.scheme == "rtsp" and _wants_password(self._address):
            raise _wrong_password(self._address)
        raise InputError(f"no picture comes from {self._address}; check the address")
