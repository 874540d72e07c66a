"""Three short tones, played by whatever the system has. Qt's own player would double the install."""

import math
import shutil
import struct
import sys
import wave
from pathlib import Path

from PySide6.QtCore import QProcess, QTemporaryDir
from PySide6.QtWidgets import QApplication

RATE = 22_050
TUNES = {"card": [(880, 0.06)], "warning": [(440, 0.15), (392, 0.2)], "alert": [(659, 0.14), (523, 0.14), (659, 0.3)]}


def write_tune(name: str, path: Path) -> None:
    samples = [
        round(9000 * math.sin(math.tau * pitch * n / RATE) * math.sin(math.pi * n / (RATE * length)))
        for pitch, length in TUNES[name]
        for n in range(int(RATE * length))
    ]
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, len(samples), "NONE", ""))
        file.writeframes(struct.pack(f"<{len(samples)}h", *samples))


class Sounds:
    def __init__(self, on: bool) -> None:
        self.on = on
        self._folder: QTemporaryDir | None = None

    def play(self, name: str) -> None:
        if not self.on:
            return
        self._folder = self._folder or QTemporaryDir()
        path = Path(self._folder.filePath(f"{name}.wav"))
        try:
            if not path.exists():
                write_tune(name, path)
        except OSError:
            return
        if sys.platform == "win32":
            import winsound

            winsound.PlaySound(str(path), winsound.SND_FILENAME | winsound.SND_ASYNC)
        elif player := next(filter(None, map(shutil.which, ("afplay", "pw-play", "paplay", "aplay"))), None):
            QProcess.startDetached(player, [str(path)])
        elif name != "card":
            QApplication.beep()
