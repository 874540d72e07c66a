"""Pictures and streams for tests, all from the project's own drawn cards."""

import threading
import time
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from random import Random

import cv2
import numpy as np

from datasets.games import props
from datasets.games.camera import Camera
from datasets.games.film import Place
from datasets.games.stills import Photographer

OVERHEAD = Camera(450, 0, (1280, 720))


def picture(*lying, camera=OVERHEAD, deck=None):
    """Each card is (name, x, y) or (name, x, y, angle), in millimetres and radians."""
    rng = Random(0)
    places = [(name, Place(complex(x, y), *angle)) for name, x, y, *angle in lying]
    return Photographer(deck, props.cloth(rng, None), rng).shoot(places, camera)


def trick_picture(**how):
    return picture(("QS", 0, 80), ("10H", -100, 0, 1.5), ("2C", 0, -80, 3), ("AD", 100, 0, 4.6), **how)


def names(sightings):
    return sorted(str(seen.card) for seen in sightings)


def photographed(layout, seed=1, seats=4, revoke=False):
    """A deal, and its pictures."""
    return _photograph(layout, seed, seats, revoke)


@cache  # in each process, since the pictures are too large to be worth passing on
def _photograph(layout, seed, seats, revoke):
    from datasets.games.dealing import NAMES, deal

    rng = Random(seed)
    dealt = deal(rng, NAMES[:seats], revoke=revoke)
    camera = Photographer(None, props.cloth(rng, None), rng, (1280, 960))
    return dealt, [camera.shoot(lying) for lying in camera.arrange(dealt, layout)]


def save_all(pictures, folder):
    folder.mkdir(exist_ok=True)
    for number, each in enumerate(pictures, 1):
        cv2.imwrite(str(folder / f"photo {number}.jpg"), each)
    return folder


class Phone:
    """An MJPEG camera app on loopback. It shows `self.picture`, and sends nothing while stalled."""

    def __init__(self, shown=None):
        self.picture = np.zeros((360, 640, 3), np.uint8) if shown is None else shown
        self.stalled, self.sent, self.viewers = False, 0, 0
        self._closing = threading.Event()
        phone = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                self.send_response(200)
                self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
                self.end_headers()
                phone.viewers += 1
                try:
                    phone._stream(self.wfile)
                except OSError:
                    pass
                finally:
                    phone.viewers -= 1

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.address = f"http://127.0.0.1:{self._server.server_port}/video"
        self._thread = threading.Thread(target=self._server.serve_forever, args=(0.05,))
        self._thread.start()

    def _stream(self, out):
        deadline = time.monotonic() + 120
        while not self._closing.wait(0.04) and time.monotonic() < deadline:
            if not self.stalled:
                jpeg = cv2.imencode(".jpg", self.picture)[1].tobytes()
                out.write(
                    b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%b\r\n" % (len(jpeg), jpeg)
                )
                self.sent += 1

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()
        self._thread.join()
