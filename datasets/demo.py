"""Renders the demo's clip from the project's own faces. It needs `ffmpeg`, for H.264.

python -m datasets.demo
"""

import subprocess

from companion.home import DEMO_CLIP
from datasets.games import Shoot
from datasets.games.camera import Camera

SHOOT = Shoot(10, Camera(500, 130, (1280, 720)), revoke=True, faults=(), noise=0.0, pace=0.9)


def main() -> None:
    (truth,), frames = SHOOT.roll()
    source = f"-f rawvideo -pix_fmt bgr24 -s 1280x720 -r {SHOOT.rate} -i -"
    command = f"ffmpeg -v error -y {source} -c:v libx264 -preset veryfast -crf 25 -pix_fmt yuv420p"
    with subprocess.Popen([*command.split(), str(DEMO_CLIP)], stdin=subprocess.PIPE) as encoder:
        assert encoder.stdin
        for frame in frames:
            encoder.stdin.write(frame.picture.tobytes())
    print(truth.points(), "revoke by seat, in trick:", truth.dealt.revoke)


if __name__ == "__main__":
    main()
