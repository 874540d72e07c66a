"""Who a request says it is from. That is only for showing: the token alone admits a phone."""

from collections.abc import Mapping
from dataclasses import dataclass

LONGEST = 40
_DEVICES = {"iPhone": "iPhone", "iPad": "iPad", "Android": "Android phone", "TV": "TV"}


@dataclass(frozen=True)
class Phone:
    id: str
    name: str

    @staticmethod
    def of(query: Mapping[str, str], agent: str, address: str) -> "Phone":
        device = next((name for sign, name in _DEVICES.items() if sign in agent), "Browser")
        player = "".join(filter(str.isprintable, query.get("player", "")[:LONGEST]))
        name = f"{player} ({device})" if player else f"{device} at {address}"
        return Phone(query.get("phone", address)[:LONGEST], name)
