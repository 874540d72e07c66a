"""Draws the picture that the reader is checked against, from the project's own faces.

python -m datasets.doctor
"""

from random import Random

import cv2

from companion.doctor import CARDS, PICTURE
from datasets.games import props
from datasets.games.camera import Camera
from datasets.games.film import Place
from datasets.games.stills import Photographer

PLACES = (
    Place(-150 + 10j, 0.3),
    Place(-65 - 55j, 1.5),
    Place(5 + 55j, 3.0),
    Place(80 - 50j, 4.4),
    Place(160 + 20j, 5.6),
)


def main() -> None:
    rng = Random(0)
    photographer = Photographer(None, props.cloth(rng, None), rng)
    picture = photographer.shoot(list(zip(CARDS, PLACES, strict=True)), Camera(420, 0, (1280, 720)))
    cv2.imwrite(str(PICTURE), picture, [cv2.IMWRITE_JPEG_QUALITY, 80])


if __name__ == "__main__":
    main()
