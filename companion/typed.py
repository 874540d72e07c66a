"""Figures as people type them: a number, a sum such as 5+5+10, or nothing."""

import math
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence

from companion.actions import Field
from scorekeeper import InputError
from scorekeeper.entered import Points, check_fraction, check_score
from scorekeeper.errors import quoted
from scorekeeper.players import find_player

NOT_SAID = "—"  # the choice that leaves a field open
_SIGNS = str.maketrans("−–×x", "--**")
# Never three decimals, since 1,000 may be a thousand.
_FRACTION = r"(?:[0-9]{1,10}|[0-9]{0,10}[.,](?:[0-9]{1,2}|[0-9]{4}))"
_PRODUCT = r"[0-9]{1,10}(?:\s*\*\s*[0-9]{1,10})?"


def figure(text: str, fractions: bool = False) -> Points | None:
    """Read a number or a sum. None where it is blank. With `fractions` it may be like 2.5, 2,5 or 2½."""
    plain = unicodedata.normalize("NFKC", re.sub(" ?½", ".5", text)).lower().translate(_SIGNS).strip()
    if not plain:
        return None
    product = rf"{_FRACTION}(?:\s*\*\s*{_FRACTION})?" if fractions else _PRODUCT
    if not re.fullmatch(rf"[+-]?\s*{product}(?:\s*[+-]\s*{product})*", plain):
        kind = "a number such as 12 or 2.5" if fractions else "a whole number"
        raise InputError(f"{quoted(text)} is not {kind}, or a sum such as 5+5+10")
    terms = re.findall(r"[+-]?[^+-]+", "".join(plain.replace(",", ".").split()))
    if fractions:
        return check_fraction(sum(math.prod(map(float, term.split("*"))) for term in terms))
    return check_score(sum(math.prod(map(int, term.split("*"))) for term in terms))


def is_dash(text: str) -> bool:
    return text.strip().translate(_SIGNS) in ("-", "—")


def figures(texts: Mapping[str, str], players: Sequence[str], fractions: bool = False) -> dict[str, Points]:
    """Each player's figure, without those who were left blank."""
    read = {find_player(name, players): figure(text, fractions) for name, text in texts.items()}
    return {player: value for player, value in read.items() if value is not None}


def figure_fields(name: str, players: Iterable[str], values: Mapping[str, object] | None = None) -> tuple[Field, ...]:
    return tuple(Field(name, "number", player, str((values or {}).get(player, "")), player) for player in players)


def said(choice: str | None) -> str | None:
    """What was chosen in a field, or None where it was left open."""
    if not choice or choice == NOT_SAID:
        return None
    return choice
