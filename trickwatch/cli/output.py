"""Standard output and standard error for the commands, whether they are a terminal, a pipe, a file or missing."""

import errno
import io
import json
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from typing import Any

from scorekeeper import InputError, TrickwatchError
from scorekeeper.text import write_bytes


class Unheard(BaseException):
    """Whoever read the output has closed it, as `head` does."""


class _Guarded:
    """Standard output, whose failures can be told from those of any other file."""

    def __init__(self, stream: Any) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    @property
    def buffer(self) -> "_Guarded":
        return _Guarded(self._stream.buffer)

    def write(self, content: str | bytes) -> int:
        with self._failures():
            return int(self._stream.write(content))

    def flush(self) -> None:
        with self._failures():
            self._stream.flush()

    @contextmanager
    def _failures(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            os.dup2(os.open(os.devnull, os.O_WRONLY), self._stream.fileno())  # Python flushes once more as it exits
            if error.errno in (errno.EPIPE, errno.EINVAL):  # the second is Windows' word for the first
                raise Unheard from None
            raise TrickwatchError(f"cannot write the output: {error.strerror}") from None


@contextmanager
def prepared() -> Iterator[None]:
    """Make both streams safe to print to while a command runs.

    A pipe or a file gets UTF-8, since Windows' cp1252 has no ♠. A windowed launcher has no streams at all.
    """
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            keeps_encoding = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=None if keeps_encoding else "utf-8", errors="replace")
    with ExitStack() as stack:
        nowhere = stack.enter_context(Path(os.devnull).open("w", encoding="utf-8", errors="replace"))
        stack.enter_context(redirect_stdout(_Guarded(sys.stdout or nowhere)))
        stack.enter_context(redirect_stderr(sys.stderr or nowhere))
        yield


def complain(problem: object) -> None:
    """Print a problem on standard error, as one line with no control characters."""
    line = "".join(letter if letter.isprintable() else " " for letter in str(problem))
    with suppress(OSError):  # there is nowhere left to say so
        print(f"trickwatch: {line}", file=sys.stderr)


def write_new(path: Path, data: bytes) -> None:
    if path.exists():
        raise InputError(f"{path} is already there; export under another name")
    write_bytes(path, data)


def print_json(value: object) -> None:
    print(json.dumps(value))
