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
    """Writes frames to a video file at a steady rate.

    An MP4 whose writer was killed cannot be played. So unless the name is of a crash-proof format, the file holds
    Matroska, whatever it is called.
    """

    def __init__(self, path: Path, largest: int = LARGEST) -> None:
        self._path, self._largest = path, largest
        self._earlier = path.with_name(f"{path.stem}.earlier{path.suffix}") if path.name else path
        self._writing = path
        self._writer: cv2.VideoWriter | None = None
        self._size = (0, 0)
        self._due = 0.0  # the time of the next frame to be written
        self._written = 0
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
        self._writing = path
        if path.suffix.lower() not in _CRASH_PROOF:  # FFmpeg chooses the format by the name that it opens
            self._writing = path.with_name(f"{path.name}.part.mkv")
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
        if not self._written:
            height, width = frame.picture.shape[:2]
            self._size = width - width % 2, height - height % 2  # the codec takes only even sides
            self._due = frame.time
        self._writer = self._writer or self._open()
        self._due = max(self._due, frame.time - LONGEST_GAP)
        picture = frame.picture[: self._size[1], : self._size[0]]
        if picture.shape[1::-1] != self._size:
            picture = cv2.resize(frame.picture, self._size)
        seconds_before = self._written // RATE
        while self._due <= frame.time + 0.5 / RATE:
            self._writer.write(picture)
            self._due += 1 / RATE
            self._written += 1
        if self._written // RATE > seconds_before:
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
