"""Three short tones, played by whatever the system has. Qt's own player would double the install."""

import math
import shutil
import struct
import sys
import wave
from pathlib import Path

from PySide6.QtCore import QProcess, QTemporaryDir
from PySide6.QtWidgets import QApplication

RATE = 22_050  # samples a second
LOUDNESS = 9000  # of 32,767
# Each note is a pitch in hertz and a length in seconds.
TUNES = {"card": [(880, 0.06)], "warning": [(440, 0.15), (392, 0.2)], "alert": [(659, 0.14), (523, 0.14), (659, 0.3)]}
PLAYERS = ("afplay", "pw-play", "paplay", "aplay")  # programs, of which the first that is installed is used


def _note(pitch: float, length: float) -> list[int]:
    samples = []
    for number in range(int(RATE * length)):
        time = number / RATE
        swell = math.sin(math.pi * time / length)  # so that it begins and ends without a click
        samples.append(round(LOUDNESS * swell * math.sin(math.tau * pitch * time)))
    return samples


def write_tune(name: str, path: Path) -> None:
    samples = [sample for pitch, length in TUNES[name] for sample in _note(pitch, length)]
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, len(samples), "NONE", ""))
        file.writeframes(struct.pack(f"<{len(samples)}h", *samples))


def _installed_player() -> str | None:
    for name in PLAYERS:
        if path := shutil.which(name):
            return path
    return None


class Sounds:
    def __init__(self, on: bool) -> None:
        self.on = on
        self._folder: QTemporaryDir | None = None

    def play(self, name: str) -> None:
        if not self.on:
            return
        if self._folder is None:
            self._folder = QTemporaryDir()
        path = Path(self._folder.filePath(f"{name}.wav"))
        try:
            if not path.exists():
                write_tune(name, path)
        except OSError:
            return
        if sys.platform == "win32":
            import winsound

            winsound.PlaySound(str(path), winsound.SND_FILENAME | winsound.SND_ASYNC)
        elif player := _installed_player():
            QProcess.startDetached(player, [str(path)])
        elif name != "card":
            QApplication.beep()
