"""From frames to sightings to plays. Internal: nothing here is a public interface."""

import os

# OpenCV and FFmpeg read these as they load. Left alone they print their own errors from C, and every failure
# already gets a line of ours.
os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
