"""What the games' notations share: lines, and the names and items in them."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from scorekeeper.errors import InputError, quoted
from scorekeeper.players import DIRECTION_CONTROLS

HEADER = ("game", "players", "rules", "set")
LONGEST_LINE = 2000

_QUOTED = r'"(?:[^"]|"")*"'
_PARTS = re.compile(f'({_QUOTED})|([^"]+|")')
_PLAIN = str.maketrans("：，；、＃＝？＊“”−–", ':,;,#=?*""--', "\ufeff\u200b\u2060" + DIRECTION_CONTROLS)
_KEYED = re.compile(rf'\s*({_QUOTED}|[^:"]+?)\s*:(.*)')
_BETWEEN_CELLS = ",;\t "
# What a spreadsheet shows for a formula that failed. It begins like a comment.
_ERROR_CELL = re.compile(
    r"#(?:DIV/0!|N/A|REF!|VALUE!|NAME\?|NUM!|NULL!|SPILL!|CALC!|ERROR!)(?=\s*(?:$|[,;\t])|\s+[-+]?\d)"
)
# The same in other languages, such as #WERT!, or a figure too wide for its column. Only another cell tells it apart.
_LIKE_ERROR_CELL = re.compile(r"#(?:[¡¿]?[^\W\da-z][^\s,;a-z]*[!?]|NV|N/[BD]|Н/Д|#{2,})(?=[,;\t]+\s*[-+]?\d)")


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    key: str  # before the colon, as typed; empty if there is none
    value: str
    cells: tuple[str, ...] = ()  # the value as a spreadsheet would part it, blank cells included
    separator: str = ""  # between those cells
    indent: int = 0  # how many blank cells the line begins with

    @property
    def keyword(self) -> str:
        """The key in lower case. A quoted key keeps its quotes, so it is never a keyword."""
        return self.key.lower()


@contextmanager
def on(line: Line) -> Iterator[None]:
    """Name the line in any complaint."""
    try:
        yield
    except InputError as error:
        if str(error).startswith("line "):
            raise
        raise InputError(f"line {line.number}: {error}") from None


def _without_comment(text: str) -> str:
    """Also straightens punctuation, except inside quotes, where a name stands as it is."""
    kept = []
    for inside, outside in _PARTS.findall(text):
        before, mark, after = outside.translate(_PLAIN).partition("#")
        kept.append(inside + before)
        if mark:
            if error := _ERROR_CELL.match(mark + after) or _LIKE_ERROR_CELL.match(mark + after):
                raise InputError(f"the cell {quoted(error[0])} is a spreadsheet's error, and no number; put it right")
            return "".join(kept).rstrip(_BETWEEN_CELLS)  # what stands before a comment is no blank cell
    return "".join(kept)


def _trimmed(text: str) -> str:
    return text.strip().strip(_BETWEEN_CELLS)


def _out_of_cells(text: str) -> str:
    """Undo the quotes that a spreadsheet puts around a line or its cells."""
    if not re.fullmatch(rf"(?:{_QUOTED}[,;\t ]*)+", _trimmed(text)):
        return text

    def unquoted(found: re.Match[str]) -> str:
        return unquote(found[0]) if found[0].startswith('"') else "\t"

    return _without_comment(re.sub(rf'{_QUOTED}| *[,;\t] *|(?<=") +(?=")', unquoted, text))


def _line(number: int, text: str) -> Line | None:
    """The line that a text without its comment makes, unless it is empty or only a rule across the page."""
    content = _trimmed(text)
    indent = len(re.findall("[,;\t]", text[: text.find(content)]))
    if keyed := _KEYED.fullmatch(content):
        key, value = keyed[1], keyed[2].strip().lstrip(",;").strip()
        after_key = text[text.find(content) + keyed.start(2) :]
        text = re.sub("^[,;\t]", "", after_key)  # the first separator only ends the key's own cell
    elif content.strip("-=_* "):
        key, value = "", content
    else:
        return None
    separator = next((mark for mark in ";\t," if mark in value), "")
    if not separator and "\t" in text:
        separator = "\t"
    cells = tuple(cell.strip() for cell in re.split(" *[,;]\t* *|\t", text))
    return Line(number, key, value, cells, separator, indent)


def split_lines(text: str) -> list[Line]:
    lines = []
    for number, raw in enumerate(re.split("\r\n|[\r\n\u2028]", text), 1):
        if len(raw) > LONGEST_LINE and "#" not in raw[:LONGEST_LINE]:
            raise InputError(f"line {number}: it is over {LONGEST_LINE} characters long")
        try:
            line = _line(number, _out_of_cells(_without_comment(raw[: LONGEST_LINE + 1])))
        except InputError as error:
            raise InputError(f"line {number}: {error}") from None
        if line:
            lines.append(line)
    return lines


def unquote(text: str) -> str:
    text = text.strip()
    return text[1:-1].replace('""', '"') if re.fullmatch(_QUOTED, text) else text


def quote(name: str, keywords: Sequence[str] = ()) -> str:
    """A name as the notation writes it: bare where that cannot be mistaken."""
    bare = re.fullmatch(r"[^\W\d_][\w'.-]*", name) and name.lower() not in (*HEADER, *keywords)
    return name if bare else in_quotes(name)


def in_quotes(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def items(text: str, separators: str = ",;\t") -> list[str]:
    """Split at separators that stand outside quotes. The quotes are kept."""
    found = re.findall(f"(?:{_QUOTED}|[^{separators}])+", text)
    return [item.strip() for item in found if item.strip()]


def names(text: str) -> list[str]:
    found = items(text)
    return [unquote(name) for name in (found if len(found) > 1 else items(text, r"\s"))]


def pairs(text: str) -> list[tuple[str, str]]:
    """Read `Ann 3, Ben 4` as names, still quoted, each with its last word."""
    parts = [items(part, r"\s=:") or [""] for part in items(text)]
    return [(" ".join(name), value) for *name, value in parts]
