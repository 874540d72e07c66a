"""What the camera's page draws over its own video: what to do, the playing area, and the cards being read."""

from companion.feed import Preview
from companion.plain import to_plain
from companion.state import Camera, State


def words(state: State, camera: Camera) -> dict[str, object]:
    """Return what the page says. During the set-up it may also start the game, for a table that has one phone."""
    if state.setup:
        return {"status": state.setup.camera.next_step, "start": to_plain(state.setup.start)}
    if state.table:
        return {"status": state.table.camera_line, "asking": state.table.asking, "warning": camera.warning}
    return {"status": camera.ready, "warning": camera.warning}


def marks(preview: Preview, width: int, height: int) -> dict[str, object]:
    """In pixels of the phone's whole picture, which is `width` by `height`."""
    framing = preview.framing
    left, top, right, bottom = framing.area
    if max(framing.area) <= 1:  # it is in fractions of the picture
        left, top, right, bottom = left * width, top * height, right * width, bottom * height

    def placed(x0: float, y0: float, x1: float, y1: float) -> list[int]:
        if framing.mirrored:
            x0, x1 = width - left - x1, width - left - x0
        else:
            x0, x1 = left + x0, left + x1
        return [round(edge) for edge in (x0, top + y0, x1, top + y1)]

    return {
        "area": placed(0, 0, right - left, bottom - top),
        "cards": [{"card": str(seen.card), "box": placed(*seen.boxes()[0])} for seen in preview.sightings],
    }
