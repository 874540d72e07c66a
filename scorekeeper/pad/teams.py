"""A team on the pad is one name, such as "Ann & Cat", whose members each get its result in the standings."""

import re
from collections.abc import Iterable

_BETWEEN_MEMBERS = re.compile(r"( [&+/] )")


def members(name: str) -> list[str]:
    return _BETWEEN_MEMBERS.split(name)[::2]


def is_team(name: str) -> bool:
    return _BETWEEN_MEMBERS.search(name) is not None


def teams(names: Iterable[str]) -> dict[str, list[str]]:
    """Each name with its members. Where that would put somebody on two sides, each name stands only for itself."""
    found = {name: members(name) for name in names}
    everyone = [member.casefold() for team in found.values() for member in team]
    if len(set(everyone)) < len(everyone):
        return {name: [name] for name in found}
    return found


def with_member_renamed(name: str, old: str, new: str) -> str:
    return "".join(new if part.casefold() == old.casefold() else part for part in _BETWEEN_MEMBERS.split(name))
