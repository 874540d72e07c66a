"""From frames to sightings to plays. Internal: nothing here is a public interface."""

import os

# FFmpeg reads this as it loads. Left alone it prints its own errors from C.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
