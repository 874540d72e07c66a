"""Keeps a video of the playing area that survives a crash and cannot fill the disk."""

import shutil
from contextlib import suppress
from pathlib import Path

import cv2

from scorekeeper.errors import InputError
from scorekeeper.storage.store import PICTURES_NEED
from vision.sources.video import Frame

RATE = 15  # frames a second
LARGEST = 1_000_000_000  # bytes; then the file becomes NAME.earlier, and a new one begins
LONGEST_GAP = 5.0  # seconds of a stall that are kept
_CRASH_PROOF = (".mkv", ".avi", ".ts")


class Recorder:
    """An MP4 whose writer was killed cannot be played, so under any other name it writes Matroska."""

    def __init__(self, path: Path, largest: int = LARGEST) -> None:
        self._path, self._largest = path, largest
        self._earlier = path.with_name(f"{path.stem}.earlier{path.suffix}") if path.name else path
        self._writing = path
        self._writer: cv2.VideoWriter | None = None
        self._size, self._due, self._count = (0, 0), 0.0, 0
        self._stopped = False
        try:
            if self._earlier.exists():
                raise FileExistsError
            path.touch(exist_ok=False)
            path.unlink()
        except FileExistsError:
            raise InputError(f"{path} or its earlier part is already there; record under another name") from None
        except OSError as error:
            raise InputError(f"cannot record to {path}: {error.strerror}") from None

    def _open(self) -> cv2.VideoWriter:
        path = self._path
        self._writing = path if path.suffix.lower() in _CRASH_PROOF else path.with_name(f"{path.name}.part.mkv")
        writer = cv2.VideoWriter(
            str(self._writing.resolve()), cv2.CAP_FFMPEG, cv2.VideoWriter.fourcc(*"mp4v"), RATE, self._size
        )
        if not writer.isOpened():
            raise InputError(f"cannot record to {path}")
        self._rename()
        return writer

    def _rename(self) -> None:
        with suppress(OSError):  # Windows lets an open file be renamed only once it is closed
            self._writing = self._writing.replace(self._path)

    def add(self, frame: Frame) -> None:
        if self._stopped:
            return
        if not self._count:
            self._size, self._due = (frame.picture.shape[1] & ~1, frame.picture.shape[0] & ~1), frame.time
        self._writer = self._writer or self._open()
        self._due = max(self._due, frame.time - LONGEST_GAP)
        picture = frame.picture[: self._size[1], : self._size[0]]
        if picture.shape[1::-1] != self._size:
            picture = cv2.resize(frame.picture, self._size)
        before = self._count // RATE
        while self._due <= frame.time + 0.5 / RATE:
            self._writer.write(picture)
            self._due, self._count = self._due + 1 / RATE, self._count + 1
        if self._count // RATE != before:
            self._keep_within_bounds()

    def _keep_within_bounds(self) -> None:
        try:
            self._stopped = shutil.disk_usage(self._writing.resolve().parent).free < PICTURES_NEED
            if self._writing.stat().st_size > self._largest:
                self.close()
                self._path.replace(self._earlier)
        except OSError:
            self._stopped = True  # the score matters more than the film

    def close(self) -> None:
        if self._writer:
            self._writer.release()
            self._writer = None
            self._rename()
