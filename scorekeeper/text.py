"""Reads a text file however it was saved, and writes one safely."""

import codecs
import re
from contextlib import suppress
from pathlib import Path

from scorekeeper.errors import InputError, StorageError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_PASTED = re.compile(r"\x1b\[[\d;]*m|^```\w*(?=\s*$)", re.MULTILINE)  # a terminal's colours, and a chat's code fence


def _encodings(data: bytes) -> list[str]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return [encoding]
    head = data[:2000]
    if head.count(0) > len(head) / 4:
        return ["utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"]
    return ["utf-8", "cp1252"]


def read_text(path: Path, largest: int) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(largest + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    if len(data) > largest:
        raise InputError(f"{path} is larger than the limit of {largest // 1_000_000} MB")
    for encoding in _encodings(data):
        try:
            text = data.decode(encoding).rstrip("\x1a\0")
        except UnicodeDecodeError:
            continue
        if text.startswith("{\\rtf") or re.search("[\0-\x08]", text):
            break
        return re.sub("\r\r?\n?", "\n", _PASTED.sub("", text))
    raise InputError(f"{path} is not plain text; save it as text, in UTF-8")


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
