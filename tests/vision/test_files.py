"""Video files as cameras and phones write them."""

import cv2
import numpy as np
import pytest
from tables import SAMPLES

from companion import doctor
from scorekeeper import InputError
from vision.sources import VideoFile
from vision.sources.cameras import open_source


def film(path, shades, rate=10):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), rate, (64, 48))
    for shade in shades:
        writer.write(np.full((48, 64, 3), shade, np.uint8))
    writer.release()
    return str(path)


def test_several_files_are_one_recording_in_the_order_given(tmp_path):
    parts = [film(tmp_path / "b.avi", [0, 40]), film(tmp_path / "a.avi", [80]), film(tmp_path / "c.avi", [120, 160], 5)]
    frames = list(open_source(parts).frames())
    assert [round(frame.picture.mean() / 40) for frame in frames] == [0, 1, 2, 3, 4]
    assert [frame.time for frame in frames] == pytest.approx([0, 0.1, 0.2, 0.3, 0.5])


@pytest.mark.parametrize(("second", "said"), [("gone.avi", "cannot read gone"), ("rtsp://127.0.0.1/a", "only video")])
def test_a_bad_part_is_refused_before_any_is_played(tmp_path, second, said):
    with pytest.raises(InputError, match=said):
        open_source([film(tmp_path / "a.avi", [0, 40]), second])


@pytest.mark.parametrize("name", ["hlg.mov", "pq.mkv"])
def test_hdr_video_has_the_colours_of_the_picture_it_was_made_from(name):
    """If FFmpeg mapped the tones too, which is what is slow, it would be far too bright."""
    meant = cv2.resize(cv2.imread(str(doctor.PICTURE)), (320, 180), interpolation=cv2.INTER_AREA)
    frames = list(VideoFile(SAMPLES / name).frames())
    assert len(frames) == 4
    assert cv2.absdiff(frames[-1].picture, meant).mean() < 12
