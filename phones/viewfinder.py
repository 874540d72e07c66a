"""What the camera's page draws over its own video: the playing area, and the cards that are being read."""

from companion.feed import Preview


def marks(preview: Preview | None, width: int, height: int) -> dict[str, object]:
    """In pixels of the phone's whole picture, which is `width` by `height`."""
    if preview is None:
        return {"cards": []}
    framing = preview.framing
    scale = (width, height) * 2 if max(framing.area) <= 1 else (1,) * 4
    left, top, right, bottom = (edge * by for edge, by in zip(framing.area, scale, strict=True))

    def placed(x0: float, y0: float, x1: float, y1: float) -> list[int]:
        x0, x1 = (width - left - x1, width - left - x0) if framing.mirrored else (left + x0, left + x1)
        return [round(edge) for edge in (x0, top + y0, x1, top + y1)]

    return {
        "area": placed(0, 0, right - left, bottom - top),
        "cards": [{"card": str(seen.card), "box": placed(*seen.boxes()[0])} for seen in preview.sightings],
    }
