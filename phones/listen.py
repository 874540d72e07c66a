"""Where the server listens: the address that was typed, or this machine's addresses on the home network."""

import ipaddress
import re
import socket
from dataclasses import dataclass

import ifaddr

from scorekeeper.errors import InputError, quoted

USUAL_PORT = 8752  # the camera's page is on the next
HINT_AFTER = 20.0  # seconds with nobody connected
HINT = (
    "Nobody has connected. The usual causes:\n"
    "• The phone is on another network, or on mobile data. Join the Wi-Fi that this computer uses.\n"
    "• It is a guest network, which keeps devices apart.\n"
    "• This computer's firewall blocks Trickwatch. Allow it on private networks."
)
_HOME_NETWORKS = [ipaddress.ip_network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
# Adapters of containers, virtual machines and VPNs, which no phone can reach.
_VIRTUAL = re.compile(r"docker|br-|veth|virbr|vmnet|vmware|vbox|virtual|hyper-v|wsl|u?tun|tap|wg|vpn", re.IGNORECASE)


def home_addresses() -> list[str]:
    """The likeliest first. They are read from the adapters, so no packet is sent."""
    found = [
        (bool(_VIRTUAL.search(adapter.nice_name)), rank, each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        for rank, network in enumerate(_HOME_NETWORKS)
        if isinstance(each.ip, str) and ipaddress.ip_address(each.ip) in network
    ]
    real = [each for each in found if not each[0]]
    return list(dict.fromkeys(address for *_, address in sorted(real or found)))


@dataclass(frozen=True)
class Listen:
    host: str = ""  # empty for every address on the home network
    port: int | None = None  # None is the usual one, or any if that is taken; 0 is any
    name: str = ""  # what phones call this machine, if not by the address that it listens on

    @staticmethod
    def parse(text: str | None) -> "Listen":
        """HOST:PORT, or either alone."""
        text = (text or "").strip()
        found = re.fullmatch(r"(?:([\w.-]{1,63})|\[([0-9a-f:]{2,45})\])??:?(?:(?<![^:])(\d{1,5}))?", text, re.I | re.A)
        if not found or int(found[3] or 0) > 65535:
            raise InputError(f"{quoted(text)} is not an address for phones; give HOST:PORT, such as 192.168.1.5:8752")
        return Listen((found[1] or found[2] or "").lower(), int(found[3]) if found[3] else None)

    def hosts(self) -> list[str]:
        if self.host not in ("", "0.0.0.0", "::"):
            return [self.host]
        if found := home_addresses():
            return found
        raise InputError("this computer is on no home network; join the Wi-Fi that the phones use")


def bound(host: str, port: int, or_any: bool) -> socket.socket:
    """A listening socket. `or_any` takes a free port if that one cannot be had."""
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError, UnicodeError, TypeError) as error:
        if or_any and port:
            return bound(host, 0, or_any=False)
        cause = str(getattr(error, "strerror", None) or "that is not an address").partition(" (while")[0].lower()
        raise InputError(f"cannot serve phones on {authority(host, port)}: {cause}") from None


def authority(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
