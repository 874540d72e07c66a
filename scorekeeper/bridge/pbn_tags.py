"""Splits the text of a PBN file into each record's tags, with no regard to what they mean."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from scorekeeper.bridge.record import check_count
from scorekeeper.errors import quoted

_PIECE = re.compile(
    r"""
    (?P<blank>\n[^\S\n]*(?=\n))
    | ^[^\S\n]*%.* | ;.* | \{[^}]*\}
    | (?P<unclosed>\{[^}]*)
    | \[[^\S\n]*(?P<name>\w+)[^\S\n]*["“”](?P<value>.{0,2000}?)["“”][^\S\n]*\]
    | (?P<broken>\[.*)
    | (?P<data>[^\s\[{;][^\n\[{;]*)
    """,
    re.VERBOSE | re.MULTILINE,
)
_BOARD = ("board", "dealer", "vulnerable", "deal")
_SAID_ONCE = (*_BOARD, "declarer", "contract", "result", "auction", "play")


@dataclass
class Tags:
    """One record's tags, by their names in small letters."""

    line: int
    values: dict[str, str] = field(default_factory=dict)
    sections: dict[str, list[str]] = field(default_factory=dict)  # the lines that follow a tag
    faults: list[str] = field(default_factory=list)

    def begins_another(self, name: str) -> bool:
        """Whether a tag must be the next record's, though no blank line came before it."""
        return name in self.values and name in (next(iter(self.values)), "board", "deal")

    def add(self, name: str, value: str) -> None:
        if name in _SAID_ONCE and self.values.get(name, value) != value:
            self.faults.append(f"it has two different {name.capitalize()} tags")
        self.values.setdefault(name, value)


def _paragraphs(text: str) -> Iterator[Tags]:
    """The runs of tags between blank lines. Lines that are no tag belong to the tag before them."""
    tags: Tags | None = None
    section: list[str] = []
    parted = True
    line, counted_to = 1, 0
    for piece in _PIECE.finditer(text):
        if piece["blank"]:
            parted = True
        elif piece["data"]:
            section.append(piece["data"])
        elif piece.lastgroup:
            name = (piece["name"] or "").lower()
            line += text.count("\n", counted_to, piece.start())
            counted_to = piece.start()
            if tags is None or parted or tags.begins_another(name):
                if tags:
                    yield tags
                tags, parted = Tags(line), False
            section = []
            if piece["unclosed"]:
                tags.faults.append(f"the comment that opens on line {line} is never closed, and hides all that follows")
            elif piece["broken"]:
                tags.faults.append(f"{quoted(piece['broken'])} on line {line} is not a tag")
            elif name != "note":
                tags.add(name, re.sub(r'\\([\\"])', r"\1", piece["value"]).strip())
                tags.sections.setdefault(name, section)
    if tags:
        yield tags


def _joined(paragraphs: Iterator[Tags]) -> list[Tags]:
    """A paragraph that repeats no tag of the one before it is the rest of that record, after a stray blank line."""
    records: list[Tags] = []
    for tags in paragraphs:
        if records and not tags.faults and records[-1].values.keys().isdisjoint(tags.values):
            records[-1].values |= tags.values
            records[-1].sections |= tags.sections
        else:
            records.append(tags)
            check_count(len(records))
    return records


def _inherit(records: list[Tags]) -> None:
    """Fill in what records take from earlier ones: `#` is the last one's value, and `##` sets one for all to come."""
    last: dict[str, str] = {}
    standing: dict[str, str] = {}
    for tags in records:
        for name, value in tags.values.items():
            if value == "#":
                tags.values[name] = last.get(name, "")
            elif value.startswith("##"):
                tags.values[name] = standing[name] = value[2:]
        if "contract" in tags.values and tags.values.keys().isdisjoint(_BOARD):  # the same board at another table
            tags.values |= {name: last[name] for name in _BOARD if name in last}
        tags.values = last = standing | tags.values


def split_records(text: str) -> list[Tags]:
    """The tags of each record. Paragraphs that say nothing of a deal, such as statistics, are left out."""
    records = _joined(_paragraphs(text))
    _inherit(records)
    if not any(tags.values for tags in records):
        return []
    return [tags for tags in records if tags.faults or not tags.values.keys().isdisjoint(_SAID_ONCE)]
