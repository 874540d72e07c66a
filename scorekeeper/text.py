"""Reads a text file however it was saved, and writes one safely."""

import math
import re
from contextlib import suppress
from pathlib import Path

from charset_normalizer import from_bytes

from scorekeeper.errors import InputError, StorageError

ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]  # what people's editors write
_PASTED = re.compile(r"\x1b\[[\d;]*m|^```\w*(?=\s*$)", re.MULTILINE)  # a terminal's colours, and a chat's code fence


def _plainness(text: str) -> float:
    """The library ranks readings as prose, and would turn a name like "S♦e" into mojibake. Ours are mostly ASCII."""
    return len(re.sub("[^\t-~]", "", text)) / (len(text) or 1)


def read_text(path: Path, largest: int) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(largest + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    if len(data) > largest:
        raise InputError(f"{path} is larger than the limit of {largest // 1_000_000} MB")
    readings = from_bytes(data, threshold=math.inf, cp_isolation=ENCODINGS, preemptive_behaviour=False)
    text = max(map(str, readings), key=_plainness, default="\1").rstrip("\x1a\0")
    if text.startswith("{\\rtf") or re.search("[\0-\x08]", text) or (text and not _plainness(text)):
        raise InputError(f"{path} is not plain text; save it as text, in UTF-8")
    return re.sub("\r\r?\n?", "\n", _PASTED.sub("", text))


def write_text(path: Path, text: str) -> None:
    """Whole or not at all."""
    partial = path.with_name(f".{path.name}.part")
    try:
        partial.write_bytes(text.encode())
        partial.replace(path)
    except OSError as error:
        with suppress(OSError):
            partial.unlink()
        raise StorageError(f"cannot write {path}: {error.strerror}") from None
