"""The video that the benchmarks follow: one messy deal at 1080p and 30 frames a second."""

import subprocess
from pathlib import Path

from datasets.games import MOUNTS, Shoot
from datasets.games.staging import Truth

FOLDER = Path("runs/benchmarks")


def deal_on_video(shared: Path) -> tuple[Path, Truth]:
    """H.264, as cameras record. It takes minutes to make and needs `ffmpeg`, so it is kept."""
    deck = min((shared / "photos" / "decks").iterdir())
    shoot = Shoot(11, MOUNTS["side"], deck, shared / "art" / "textures", revoke=True, rate=30)
    (truth,), frames = shoot.roll()
    video, unfinished = FOLDER / "deal.mp4", FOLDER / "unfinished.mp4"
    if not video.exists():
        FOLDER.mkdir(parents=True, exist_ok=True)
        command = "ffmpeg -y -loglevel error -f rawvideo -pix_fmt bgr24 -s 1920x1080 -r 30 -i -"
        command += " -c:v libx264 -preset veryfast -pix_fmt yuv420p"
        with subprocess.Popen([*command.split(), unfinished], stdin=subprocess.PIPE) as encoder:
            assert encoder.stdin
            written = 0
            for frame in frames:
                while written <= round(frame.time * shoot.rate):  # a file has no gaps for frames that were lost
                    encoder.stdin.write(frame.picture.data)
                    written += 1
        if encoder.returncode:
            raise RuntimeError("ffmpeg could not encode the video")
        unfinished.replace(video)
    return video, truth
