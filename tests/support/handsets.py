"""What the tests of the phones' server share: frames as a phone sends them, and the notices that they cause."""

import json

import cv2
import numpy as np


def jpeg(level, size=(128, 96)):
    return cv2.imencode(".jpg", np.full((size[1], size[0], 3), level, np.uint8))[1].tobytes()


def batch(*frames, run="one", first=0, **changed):
    """Each frame is a JPEG, a tenth of a second after the last."""
    listed = [
        {"n": n, "time": n / 10, "size": [128, 96], "at": [16 * (n > 0), 0], "bytes": len(data)} | changed
        for n, data in enumerate(frames, first)
    ]
    return json.dumps({"run": run, "frames": listed}).encode() + b"\n" + b"".join(frames)


def notices(companion):
    companion.export("json").result()
    return [cue.notice for cue in companion.state.cues if cue.notice]
