"""Reads a text file however it was saved, and writes one safely."""

import re
from contextlib import suppress
from pathlib import Path

import chardet

from scorekeeper.errors import InputError, StorageError

# What people's editors write.
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_TERMINAL_CODES = re.compile(rb"\x1b\[[\d;]*m|\x1a+\Z")  # colours, and the mark with which DOS ends a file
_CODE_FENCE = re.compile(r"^```\w*(?=\s*$)", re.MULTILINE)  # as a chat writes it


def read_bytes(path: Path, largest: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(largest + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    if len(data) > largest:
        raise InputError(f"{path} is larger than the limit of {largest // 1_000_000} MB")
    return data


def read_text(path: Path, largest: int) -> str:
    return decode(read_bytes(path, largest), str(path))


def decode(data: bytes, name: str = "it") -> str:
    data = _TERMINAL_CODES.sub(b"", data)
    not_text = InputError(f"{name} is not plain text; save it as text, in UTF-8")
    encoding = chardet.detect(data, include_encodings=ENCODINGS, max_bytes=len(data) + 1)["encoding"]
    if encoding is None:
        raise not_text
    try:
        text = data.decode(encoding).rstrip("\x1a\0")
    except UnicodeDecodeError:
        raise not_text from None
    if text.startswith("{\\rtf") or re.search("[\0-\x08]", text):
        raise not_text
    return re.sub("\r\r\n|\r\n?", "\n", _CODE_FENCE.sub("", text))


def write_text(path: Path, text: str) -> None:
    write_bytes(path, text.encode())


def write_bytes(path: Path, data: bytes) -> None:
    """Whole or not at all."""
    partial = path.with_name(f".{path.name}.part")
    try:
        partial.write_bytes(data)
        partial.replace(path)
    except OSError as error:
        with suppress(OSError):
            partial.unlink()
        raise StorageError(f"cannot write {path}: {error.strerror}") from None
