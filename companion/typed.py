"""Figures as people type them: a number, a sum such as 5+5+10, or nothing."""

import math
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence

from companion.actions import Field
from scorekeeper import InputError
from scorekeeper.entered import check_score
from scorekeeper.errors import quoted
from scorekeeper.players import find_player

NOT_SAID = "—"  # the choice that leaves a field open
_SIGNS = str.maketrans("−–×x", "--**")
_PRODUCT = r"[0-9]{1,10}(?:\s*\*\s*[0-9]{1,10})?"


def figure(text: str) -> int | None:
    """Read a number or a sum. None where it is blank."""
    plain = unicodedata.normalize("NFKC", text).lower().translate(_SIGNS).strip()
    if not plain:
        return None
    if not re.fullmatch(rf"[+-]?\s*{_PRODUCT}(?:\s*[+-]\s*{_PRODUCT})*", plain):
        raise InputError(f"{quoted(text)} is not a whole number, or a sum such as 5+5+10")
    terms = re.findall(r"[+-]?[^+-]+", "".join(plain.split()))
    return check_score(sum(math.prod(map(int, term.split("*"))) for term in terms))


def figures(texts: Mapping[str, str], players: Sequence[str]) -> dict[str, int]:
    """Each player's figure, without those who were left blank."""
    read = {find_player(name, players): figure(text) for name, text in texts.items()}
    return {player: value for player, value in read.items() if value is not None}


def figure_fields(name: str, players: Iterable[str], values: Mapping[str, object] | None = None) -> tuple[Field, ...]:
    return tuple(Field(name, "number", player, str((values or {}).get(player, "")), player) for player in players)


def said(choice: str | None) -> str | None:
    """What was chosen in a field, or None where it was left open."""
    if not choice or choice == NOT_SAID:
        return None
    return choice
