import hashlib
import json
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from datasets.photographs import Photograph, fetch, listed


@pytest.fixture
def sources(tmp_path):
    (folder := tmp_path / "served" / "ann" / "cards" / "abc").mkdir(parents=True)
    (folder / "a hand.jpg").write_bytes(b"a picture")
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path / "served")
    ) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def photograph(file, path="a hand.jpg", measured=b"a picture"):
    return Photograph(
        file, "ann/cards", "abc", path, hashlib.sha256(measured).hexdigest(), "MIT", "model-labelled", "QS 2C"
    )


def test_what_is_listed_is_fetched_with_its_truth_and_nothing_that_differs(sources, tmp_path):
    wanted = [
        photograph("set/1.jpg"),
        photograph("set/2.jpg", measured=b"resized"),
        photograph("set/3.jpg", "gone.jpg"),
    ]
    differs, gone = fetch(wanted, tmp_path, sources)
    assert ("checksum" in differs, "404" in gone) == (True, True)
    assert (tmp_path / "set" / "1.jpg").read_bytes() == b"a picture"
    assert json.loads((tmp_path / "set" / "truth.json").read_text()) == {"1.jpg": ["QS", "2C"]}
    assert fetch(wanted[:2], tmp_path, sources, originals=True) == []
    assert list(json.loads((tmp_path / "set" / "truth.json").read_text())) == ["1.jpg", "2.jpg"]


def test_the_manifest_describes_the_photographs_that_are_measured(shared):
    assert [
        each.file for each in listed() if not each.is_measured_copy((shared / "photos" / each.file).read_bytes())
    ] == []
    assert sum(len(each.truth.split()) for each in listed() if each.file.startswith("check/")) == 2041
