"""A stream's address, as people type it from a phone's screen."""

import re
from dataclasses import dataclass, field
from urllib.parse import quote, unquote

from scorekeeper.errors import InputError

RTSP_PORTS = (554, 8554)
HIGHEST_PORT = 65535
_SCHEME = re.compile(r"(https?|rtsps?)://", re.IGNORECASE)
_PARTS = re.compile(
    r"""
    (?:(?P<login>.*)@)??                    # a password may hold anything, even @ and /
    (?P<host>[\w.-]+|\[[\da-fA-F:.]+\])     # a name, four numbers, or IPv6 in brackets
    (?::(?P<port>\d{1,5}))?
    (?P<path>[/?].*)?
    """,
    re.DOTALL | re.VERBOSE,
)
_FOUR_NUMBERS = re.compile(r"\d+(\.\d+){3}")


def is_address(text: str) -> bool:
    """Whether this is a stream's address. With no scheme, it takes a port or four numbers to tell one from a file."""
    text = text.strip()
    if _SCHEME.match(text):
        return True
    if "://" in text:
        return False
    parts = _PARTS.fullmatch(text)
    return bool(parts and (parts["port"] or _FOUR_NUMBERS.fullmatch(parts["host"])))


def without_secrets(address: str) -> str:
    """Only the scheme and the host: some cameras take their password in the path or the query."""
    scheme, slashes, rest = "", "", address.strip()
    if "://" in rest:
        scheme, slashes, rest = rest.partition("://")
    after_login = rest.rpartition("@")[2]
    host = re.split("[/?#]", after_login)[0]
    return scheme + slashes + host


@dataclass(frozen=True)
class Address:
    """Where a stream is. Its text form leaves out the login and the path, and so is safe to show."""

    scheme: str
    host: str
    port: int | None
    path: str = field(repr=False)
    login: tuple[str, str] | None = field(repr=False)  # name and password

    @staticmethod
    def parse(text: str) -> "Address":
        text = text.strip()
        typed_scheme = _SCHEME.match(text)
        parts = _PARTS.fullmatch(text[typed_scheme.end() :] if typed_scheme else text)
        if not parts or int(parts["port"] or 0) > HIGHEST_PORT:
            raise InputError(f"{without_secrets(text)} is not an address; write it like 192.168.1.5:8080")
        port = int(parts["port"]) if parts["port"] else None
        if typed_scheme:
            scheme = typed_scheme[1].lower()
        elif port in RTSP_PORTS:
            scheme = "rtsp"
        else:
            scheme = "http"
        login = None
        if parts["login"]:
            name, _, password = parts["login"].partition(":")
            login = unquote(name), unquote(password)
        path = quote(parts["path"] or "", safe="!$%&'()*+,/:;=?@[]")
        return Address(scheme, parts["host"], port, path, login)

    def __str__(self) -> str:
        return f"{self.scheme}://{self._host_and_port()}"

    def whole(self) -> str:
        """The address with its login and path, for FFmpeg alone."""
        login = ""
        if self.login:
            name, password = self.login
            login = f"{quote(name, safe='')}:{quote(password, safe='')}@"
        return f"{self.scheme}://{login}{self._host_and_port()}{self.path}"

    def _host_and_port(self) -> str:
        return f"{self.host}:{self.port}" if self.port else self.host
