"""The memory that a huge picture takes to open and read, against a 12-megapixel JPEG.

python -m benchmarks.photographs FOLDER
"""

import argparse
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pillow_heif
from PIL import Image

from benchmarks.processes import run
from companion.doctor import PICTURE

# On a thread of its own, as a phone's photograph is read.
READ = """from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from benchmarks.processes import resident
from scorekeeper import InputError
from vision.reader import Reader
from vision.sources import photos
def read():
    try:
        return f"{len(reader.read(photos.load(Path(sys.argv[1]))))} cards"
    except InputError:
        return "refused"
reader, thread = Reader(), ThreadPoolExecutor(1)
outcome = thread.submit(read).result()
print(resident(), outcome)"""

MP_12, MP_24, MP_50, MP_200 = (4032, 3024), (5712, 4284), (8160, 6120), (16320, 12240)
QUICK_HEIC = {"quality": 50, "enc_params": {"preset": "ultrafast"}}


@dataclass(frozen=True)
class Sample:
    name: str
    size: tuple[int, int]
    mode: str = "RGB"
    options: dict[str, Any] = field(default_factory=dict)


SAMPLES = (
    Sample("12.jpg", MP_12),
    Sample("200.heic", MP_200, options=QUICK_HEIC | {"tile_size": 512}),
    Sample("50.jpg", MP_50),
    Sample("200.jpg", MP_200),
    Sample("50-progressive.jpg", MP_50, "CMYK", {"progressive": True}),
    Sample("50-alpha.png", MP_50, "RGBA", {"compress_level": 1}),
    Sample("50-16-bit.png", MP_50, "I;16", {"compress_level": 1}),
    Sample("50-one-strip.tif", MP_50, "RGBA", {"compression": "tiff_lzw", "strip_size": 2**30}),
    Sample("50.gif", MP_50, "L"),
    Sample("24-alpha.webp", MP_24, "RGBA", {"lossless": True, "method": 0, "quality": 0}),
    Sample("24-alpha.avif", MP_24, "RGBA", {"speed": 10, "subsampling": "4:4:4"}),
    Sample("50-alpha.heic", MP_50, "RGBA", QUICK_HEIC),
    Sample("200-alpha.png", MP_200, "RGBA", {"compress_level": 1}),
)


def make(sample: Sample, folder: Path) -> Path:
    """The doctor's picture of five cards, enlarged. A file that is there already is used again."""
    path = folder / sample.name
    if not path.exists():
        pillow_heif.register_heif_opener()
        with Image.open(PICTURE) as small:
            if sample.mode == "I;16":
                picture = small.convert("L").convert("I").point(lambda grey: grey * 257).convert("I;16")
            else:
                picture = small.convert(sample.mode)
        if sample.mode == "RGBA":
            picture.putalpha(250)  # encoders leave out an alpha that hides nothing
        height = picture.width * sample.size[1] // sample.size[0]
        picture = picture.crop((0, 0, picture.width, height))
        picture.resize(sample.size, Image.Resampling.NEAREST).save(path, **sample.options)
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the memory that huge pictures take.")
    parser.add_argument("folder", type=Path, help="where the pictures are made, and kept for the next run")
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    baseline = 0.0
    print(f"{'Megapixels, format':<20}{'peak MB':>9}{'ratio':>7}{'MB after':>10}{'seconds':>9}")
    for sample in SAMPLES:
        done = run(READ, make(sample, folder), times=1)
        baseline = baseline or done.megabytes
        after, outcome = done.output.strip().split(" ", 1)
        memory = f"{done.megabytes:>9.0f}{done.megabytes / baseline:>7.1f}{float(after):>10.0f}"
        print(f"{sample.name:<20}{memory}{done.seconds:>9.1f}  {outcome}", flush=True)


if __name__ == "__main__":
    main()
