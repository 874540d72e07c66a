"""Where pictures come from: files, cameras, streams and photographs."""

from vision.sources.video import Frame, Source, VideoFile

__all__ = ["Frame", "Source", "VideoFile"]
