"""A recording is played once, into the game that it was chosen for. Only a live camera goes on to the next."""

import os

from companion.feed import SourceSettings


def is_recording(camera: SourceSettings | None) -> bool:
    if camera is None:
        return False
    sources = [camera.source] if isinstance(camera.source, str) else camera.source
    return any(os.path.isfile(source) for source in sources)  # noqa: PTH113  (Path's raises on a long address)
