import json

from benchmarks.phones import filmed
from datasets.browser import as_camera


def test_a_phone_on_bad_wifi_sees_four_tricks_and_their_revoke(has_chromium, shared, tmp_path):
    """`python -m benchmarks.phones deal` films the whole deal."""
    truth = json.loads((shared / "videos/heap.json").read_text())
    seconds = as_camera(shared / "videos/heap.mp4", tmp_path / "film.mjpeg", seconds=22)
    run = filmed(tmp_path / "film.mjpeg", seconds, jitter=0.2, drop=3, after=8)
    (deal,) = run.report["deals"]
    assert run.broken_at
    assert [{"leader": each["leader"], "cards": each["cards"]} for each in deal["tricks"]] == truth["tricks"][:4]
    assert [(each["kind"], each["player"], each["trick"]) for each in deal["infractions"]] == [("revoke", "Cat", 3)]
