"""A sheet as a grid of cells, and what a single cell holds."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from scorekeeper.dates import holds_date
from scorekeeper.entered import LARGEST_SCORE, rounded
from scorekeeper.errors import InputError, quoted
from scorekeeper.players import tidy
from scorekeeper.readings import answer

MOST_CELLS = 1_000_000  # in a file, counting the blank ones above and to the left of any that is filled

_FRACTIONS = {"½": ".5", "¼": ".25", "¾": ".75", " 1/2": ".5"}
_MINUS_SIGNS = str.maketrans("−–—‐‑", "-----")
_UNSEEN = str.maketrans("", "", "\ufeff\u200b\u2060")
_PLAIN = re.compile(r"(?:[0-9]+(?:[.,][0-9]+)?|[.,][0-9]+)(?:e[-+]?[0-9]{1,2})?")
_GROUPED = re.compile(r"([1-9][0-9]{0,2}([ ,.'’])[0-9]{3}(?:\2[0-9]{3})*)(?:(?!\2)[.,]([0-9]+))?")
_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_STAR = re.compile(r" ?\*([0-9][0-9]?)?$")  # Phase 10 marks a phase that was made
_ERROR = re.compile(r"#(?:[¡¿]?[^\W\da-z][^\sa-z]*[!?]|N/[ABD]|NV|Н/Д|#{2,})|Err:\d+")


class Holds(Enum):
    NOTHING = auto()
    DASH = auto()
    FIGURE = auto()
    DATE = auto()
    WORDS = auto()
    ERROR = auto()  # of a formula
    NO_RESULT = auto()  # a formula that was saved before it was worked out


@dataclass(frozen=True, slots=True)
class FileCell:
    row: int  # from 0
    column: int
    text: str = ""
    holds: Holds = Holds.NOTHING
    number: float | None = None  # where a workbook stores one, and not its spelling

    @property
    def address(self) -> str:
        letters, rest = "", self.column + 1
        while rest:
            rest, letter = divmod(rest - 1, 26)
            letters = chr(ord("A") + letter) + letters
        return f"{letters}{self.row + 1}"

    @property
    def is_score(self) -> bool:
        """Whether it holds a figure, or a formula that was to give one."""
        return self.holds in (Holds.FIGURE, Holds.ERROR, Holds.NO_RESULT)


Cells = Sequence[FileCell]


@dataclass(frozen=True)
class Grid:
    rows: Sequence[Cells]  # all of one length
    name: str = ""  # of a workbook's sheet


def _sign_and_digits(text: str) -> tuple[int, str]:
    for fraction, decimals in _FRACTIONS.items():
        text = re.sub(rf" ?{fraction}$", decimals, text)
    if any(unicodedata.category(letter) == "No" for letter in text):  # NFKC would make 2² into 22
        return 1, text
    text = unicodedata.normalize("NFKC", text).translate(_MINUS_SIGNS).lower()
    text = re.sub(r" ?(?:pts?\.?|points?)$", "", _STAR.sub("", text))
    if negative := re.fullmatch(r"- ?(.+)|(.+)-|\((.+)\)", text):
        return -1, negative[1] or negative[2] or negative[3]
    return 1, text.removeprefix("+")


def _holds(text: str) -> Holds:
    if not text:
        return Holds.NOTHING
    if text.isascii() and text.isdigit():
        return Holds.FIGURE
    if not text.translate(_MINUS_SIGNS).strip("-"):
        return Holds.DASH
    if _ERROR.fullmatch(text):
        return Holds.ERROR
    _, digits = _sign_and_digits(text)
    if _PLAIN.fullmatch(digits) or _GROUPED.fullmatch(digits):
        return Holds.FIGURE
    if holds_date(text) and len(re.findall(r"[^\W\d]+", text)) <= 3:  # a weekday, a month and "th"
        return Holds.DATE
    return Holds.WORDS


def text_cell(row: int, column: int, text: str) -> FileCell:
    text = tidy(text.translate(_UNSEEN))
    return FileCell(row, column, text, _holds(text))


def squared(rows: Iterable[Cells], name: str = "") -> Grid:
    """A grid of these rows, with the short ones filled up."""
    given = list(rows)
    width = max(map(len, given), default=0)
    check_size(width * len(given))
    return Grid([[*row, *(FileCell(at, n) for n in range(len(row), width))] for at, row in enumerate(given)], name)


def check_size(cells: int) -> None:
    if cells > MOST_CELLS:
        raise InputError(f"it spreads over more than the limit of {MOST_CELLS:,} cells")


def _spelled_number(cell: FileCell, chosen: Collection[str]) -> float:
    sign, digits = _sign_and_digits(cell.text)
    grouped = _GROUPED.fullmatch(digits)
    if _THOUSANDS_OR_DECIMALS.fullmatch(digits):
        doubt = f"cell {cell.address} holds {quoted(cell.text)}, which may be either of two numbers"
        if answer(chosen, doubt, "thousands", "decimals") == "decimals":
            grouped = None
    if grouped:
        return sign * float(f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}")
    return sign * float(digits.replace(",", "."))


def figure(cell: FileCell, chosen: Collection[str] = ()) -> float | None:
    """The number in a cell; None for a blank or a dash. Anything else is refused."""
    if cell.holds in (Holds.NOTHING, Holds.DASH):
        return None
    if cell.holds is Holds.NO_RESULT:
        raise InputError(f"cell {cell.address} is a formula with no result; open the file in a spreadsheet and save it")
    if cell.holds is Holds.ERROR:
        raise InputError(f"cell {cell.address} holds the error {quoted(cell.text)}, and no number; put it right")
    if cell.holds is not Holds.FIGURE:
        raise InputError(f"cell {cell.address} holds {quoted(cell.text)}, which is no number")
    number = _spelled_number(cell, chosen) if cell.number is None else cell.number
    if not abs(number) <= LARGEST_SCORE:
        raise InputError(f"cell {cell.address} holds {quoted(cell.text)}, but points go up to {LARGEST_SCORE:,}")
    return rounded(number)


def starred(cell: FileCell) -> int | None:
    """The phase after a figure's star, 0 for a bare star, or None for no star."""
    star = _STAR.search(cell.text)
    return int(star[1] or 0) if star else None
