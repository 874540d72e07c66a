"""A stream's address, as people type it from a phone's screen."""

import re
from dataclasses import dataclass, field
from urllib.parse import quote, unquote

from scorekeeper.errors import InputError

RTSP_PORTS = (554, 8554)
_SCHEME = re.compile(r"(https?|rtsps?)://", re.IGNORECASE)
_PARTS = re.compile(
    r"(?:(?P<login>.*)@)??(?P<host>[\w.-]+|\[[\da-fA-F:.]+\])(?::(?P<port>\d{1,5}))?(?P<path>[/?].*)?", re.DOTALL
)


def is_address(text: str) -> bool:
    """With no scheme, it takes a port or four numbers to tell an address from a file's name."""
    if _SCHEME.match(text := text.strip()):
        return True
    parts = None if "://" in text else _PARTS.fullmatch(text)
    return bool(parts and (parts["port"] or re.fullmatch(r"\d+(\.\d+){3}", parts["host"])))


def without_secrets(address: str) -> str:
    """Only the scheme and the host: some cameras take their password in the path or the query."""
    scheme, slashes, rest = address.strip().partition("://") if "://" in address else ("", "", address.strip())
    return scheme + slashes + re.split("[/?#]", rest.rpartition("@")[2])[0]


@dataclass(frozen=True)
class Address:
    scheme: str
    host: str
    port: int | None
    path: str = field(repr=False)
    login: tuple[str, str] | None = field(repr=False)  # name and password

    @staticmethod
    def parse(text: str) -> "Address":
        scheme = _SCHEME.match(text := text.strip())
        parts = _PARTS.fullmatch(text[scheme.end() :] if scheme else text)
        if not parts or int(parts["port"] or 0) > 65535:
            raise InputError(f"{without_secrets(text)} is not an address; write it like 192.168.1.5:8080")
        port = int(parts["port"]) if parts["port"] else None
        name, _, password = (parts["login"] or "").partition(":")
        return Address(
            scheme[1].lower() if scheme else "rtsp" if port in RTSP_PORTS else "http",
            parts["host"],
            port,
            quote(parts["path"] or "", safe="!$%&'()*+,/:;=?@[]"),
            (unquote(name), unquote(password)) if parts["login"] else None,
        )

    def __str__(self) -> str:
        """Safe to show."""
        return f"{self.scheme}://{self.host}" + (f":{self.port}" if self.port else "")

    def whole(self) -> str:
        """With the password, for FFmpeg alone."""
        login = ":".join(quote(part, safe="") for part in self.login) + "@" if self.login else ""
        return str(self).replace("://", f"://{login}", 1) + self.path
