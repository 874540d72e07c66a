"""The memory of the camera's page over an hour of frames: `python -m benchmarks.camera_page`.

It is the real page, in Chromium, sending to the real server over https. Frames are fed faster than real time: the page
is given the video's picture 16 times for each second of its own clock, as fast as it takes them. The picture is
Chromium's moving test card, at 1080p unless a smaller is asked for, which is quicker. The server takes the frames and
drops them, so that no time goes on reading.
"""

import argparse
import os
import re
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from benchmarks.phones import serving
from datasets.browser import SIDEWAYS, be_the_camera, chromium, join, phone
from phones.patches import Patch

if TYPE_CHECKING:
    from playwright.sync_api import Browser, CDPSession

READINGS = 6
_HURRY = """
window.clock = 0;
HTMLVideoElement.prototype.requestVideoFrameCallback = (callback) => {
  setTimeout(() => callback((window.clock += 62.5), {}));
};
"""
_PICTURE_OF_HEIGHT = """
const openCamera = navigator.mediaDevices?.getUserMedia.bind(navigator.mediaDevices);
if (openCamera) {
  const size = {width: Math.round(HEIGHT * 16 / 9), height: HEIGHT};
  navigator.mediaDevices.getUserMedia = ({video}) => openCamera({video: {...video, ...size}});
}
"""


def _resident(process: int) -> dict[str, int]:
    """A process's megabytes now: its own ("Anon"), those that it shares ("Shmem"), and its program's ("File")."""
    status = Path(f"/proc/{process}/status").read_text()
    return {kind: int(size) * 1024 // 10**6 for kind, size in re.findall(r"Rss(\w+):\s+(\d+)", status)}


def _memory(browser: "Browser", page: "CDPSession") -> str:
    page.send("HeapProfiler.collectGarbage")
    heap = page.send("Runtime.getHeapUsage")["usedSize"] / 1e6
    nodes = page.send("Memory.getDOMCounters")["nodes"]
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    renderers = [_resident(each["id"]) for each in processes if each["type"] == "renderer"]
    largest = max(renderers, key=lambda parts: sum(parts.values()))
    return (
        f"the page's process {sum(largest.values())} MB ({largest['Anon']} its own, {largest['Shmem']} shared), "
        f"its scripts' heap {heap:.1f} MB, {nodes} nodes"
    )


def _measure(minutes: float, height: int) -> None:
    sizes: list[int] = []  # of the frames that reached the server

    def drop(sender: object, patches: Sequence[Patch]) -> bool:
        sizes.extend(len(patch.jpeg) for patch in patches)
        return True

    with serving(camera=True) as (_, server), chromium() as browser:
        server.camera.receive = drop  # type: ignore[assignment, method-assign]
        page = phone(browser, SIDEWAYS)
        page.add_init_script(_HURRY + _PICTURE_OF_HEIGHT.replace("HEIGHT", str(height)))
        join(page, server.addresses[0])
        be_the_camera(page)
        while not sizes:
            page.wait_for_timeout(50)
        session = page.context.new_cdp_session(page)
        first_frame, began = page.evaluate("clock"), time.monotonic()
        for reading in range(1, READINGS + 1):
            minute = minutes * reading / READINGS
            due = first_frame + minute * 60_000
            page.wait_for_function("(due) => clock >= due", arg=due, polling=500, timeout=0)
            print(f"{minute:4.1f} min: {_memory(browser, session)}; {sum(sizes) / 1e6:.0f} MB sent", flush=True)
        pace = minutes * 60 / (time.monotonic() - began)
        with_picture = sum(1 for size in sizes if size)
        print(f"{len(sizes)} frames were sent, {with_picture} of them with a picture, at {pace:.1f} times real time")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--minutes", type=float, default=60)
    parser.add_argument("--height", type=int, default=1080, help="of the picture, in pixels")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["TRICKWATCH_HOME"] = scratch
        _measure(options.minutes, options.height)


if __name__ == "__main__":
    main()
