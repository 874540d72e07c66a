"""Where the server listens: the address that was typed, or this machine's addresses on the home network."""

import ipaddress
import re
import socket
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import dataclass

import ifaddr

from scorekeeper.errors import InputError, quoted

USUAL_PORT = 8752  # for http; https is on the next
HINT_AFTER = 20.0  # seconds with nobody connected
HINT = (
    "Nobody has connected. The usual causes:\n"
    "• The phone is on another network, or on mobile data. Join the Wi-Fi that this computer uses.\n"
    "• It is a guest network, which keeps devices apart.\n"
    "• This computer's firewall blocks Trickwatch. Allow it on private networks."
)
_HOME_NETWORKS = [ipaddress.ip_network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
# Adapters of containers, VPNs and this computer's own virtual machines, which no phone can reach.
_UNREACHABLE = re.compile(
    r"^(br-|veth|cni|lx[cd]|incus|u?tun|tap|wg|zt|ppp|ipsec)|docker|podman|virbr|vmnet|vboxnet|host-only|wsl"
    r"|vpn|wintun|cscotun|wireguard|tailscale|zerotier|nordlynx|anyconnect|pangp",
    re.IGNORECASE,
)
# These are seldom on the home network, but in a virtual machine or behind a virtual switch there is no other.
_VIRTUAL = re.compile(r"virtual|hyper-v|vmware|^bridge\d", re.IGNORECASE)
_ADDRESS = re.compile(
    r"(?:(?P<name>[\w.-]{1,63})|\[(?P<ipv6>[0-9a-f:]{2,45})\])??:?(?:(?<![^:])(?P<port>\d{1,5}))?",
    re.IGNORECASE | re.ASCII,
)


def home_addresses() -> list[str]:
    """Return this computer's addresses that a phone may reach, the likeliest first. No packet is sent."""
    real: list[str] = []
    virtual: list[str] = []
    adapters = [adapter for adapter in ifaddr.get_adapters() if not _UNREACHABLE.search(adapter.nice_name)]
    for network in _HOME_NETWORKS:
        for adapter in adapters:
            ipv4 = [each.ip for each in adapter.ips if isinstance(each.ip, str)]
            at_home = [address for address in ipv4 if ipaddress.ip_address(address) in network]
            if _VIRTUAL.search(adapter.nice_name):
                virtual += at_home
            else:
                real += at_home
    return list(dict.fromkeys(real or virtual))


@dataclass(frozen=True)
class Listen:
    host: str = ""  # empty for every address on the home network
    port: int | None = None  # None is the usual one, or any if that is taken; 0 is any
    name: str = ""  # what phones call this machine, if not by the address that it listens on

    @staticmethod
    def parse(text: str | None) -> "Listen":
        """HOST:PORT, or either alone."""
        text = (text or "").strip()
        found = _ADDRESS.fullmatch(text)
        if not found or int(found["port"] or 0) > 65535:
            raise InputError(f"{quoted(text)} is not an address for phones; give HOST:PORT, such as 192.168.1.5:8752")
        host = found["name"] or found["ipv6"] or ""
        return Listen(host.lower(), int(found["port"]) if found["port"] else None)

    @property
    def follows_network(self) -> bool:
        """No one address was named, so the server listens on whichever the computer has at home."""
        return self.host in ("", "0.0.0.0", "::")

    def hosts(self) -> list[str]:
        if not self.follows_network:
            return [self.host]
        if found := home_addresses():
            return found
        raise InputError("this computer is on no home network; join the Wi-Fi that the phones use")


def _bound(host: str, port: int, or_any: bool) -> socket.socket:
    """Return a listening socket. `or_any` takes a free port if that one cannot be had."""
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError, UnicodeError, TypeError) as error:
        if or_any and port:
            return _bound(host, 0, or_any=False)
        cause = str(getattr(error, "strerror", None) or "that is not an address").partition(" (while")[0].lower()
        raise InputError(f"cannot serve phones on {authority(host, port)}: {cause}") from None


def bind(host: str, port: int | None, ports: Mapping[str, int]) -> dict[str, socket.socket]:
    """Return a listening socket for each scheme: on `ports` once those are settled, or else on `port` and the next."""
    with ExitStack() as on_failure:
        if ports:
            plain = on_failure.enter_context(_bound(host, ports["http"], or_any=False))
            secure = _bound(host, ports["https"], or_any=False)
        else:
            wanted = USUAL_PORT if port is None else port
            plain = on_failure.enter_context(_bound(host, wanted, or_any=port is None))
            secure = _bound(host, (plain.getsockname()[1] + 1) % 65536, or_any=True)
        on_failure.pop_all()
    return {"http": plain, "https": secure}


def authority(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
