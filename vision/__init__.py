"""From frames to sightings to plays. Internal: nothing here is a public interface."""

import os

# OpenCV and FFmpeg read these as they load. Left alone, FFmpeg prints its own errors from C, and
# Windows' default camera back end takes many seconds to open.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
