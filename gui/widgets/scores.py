"""The totals, large enough to read from across the room, and the same for a television."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from companion.design import DOUBT_SIGN, SIZES
from companion.state import Tile
from gui.widgets.painting import LEFT, RIGHT, sized, smooth, text_width, write
from gui.widgets.theme import colour, side_colour

MOST_IN_A_ROW = 7
MOST_IN_A_CROWDED_ROW = 10  # where there would be more than two rows
LEAST_ROW_HEIGHT = 54  # pixels
NARROWEST_WIDE = 220
WIDE = 2.6  # a tile whose width is this many times its height has its total beside its name


def _total(tile: Tile) -> str:
    total = str(tile.total).replace("-", "−")
    return total if tile.sure else total + DOUBT_SIGN


def _name(tile: Tile) -> str:
    return f"★ {tile.name}" if tile.marked else tile.name


def _draw_ground(painter: QPainter, box: QRectF, tile: Tile) -> tuple[QColor, QColor]:
    """Draw a tile with nothing on it, and return the inks for its total and for its note."""
    stands_out = tile.due or tile.marked
    inks = colour("text"), colour("quiet")
    if not tile.sure:
        painter.setBrush(colour("doubt_tint"))
        painter.setPen(QPen(colour("accent"), 4) if stands_out else QPen(colour("doubt_edge"), 2))
    elif stands_out:
        painter.setBrush(colour("accent"))
        painter.setPen(Qt.PenStyle.NoPen)
        inks = colour("on_accent"), colour("on_accent")
    else:
        painter.setBrush(colour("panel"))
        painter.setPen(colour("line"))
    painter.drawRoundedRect(box, SIZES.panel_radius, SIZES.panel_radius)
    return inks


def _draw_tile(painter: QPainter, box: QRectF, tile: Tile, side: int, figures: int) -> None:
    """Draw a tile, with room for a total of so many `figures`. All tiles have the same, so that they look alike."""
    ink, quiet_ink = _draw_ground(painter, box, tile)
    painter.setPen(QPen(colour("panel"), 1.5))
    painter.setBrush(side_colour(side))
    painter.drawRoundedRect(QRectF(box.left() + 7, box.top() + 12, 7, box.height() - 24), 3.5, 3.5)
    inside = box.adjusted(21, 3, -min(box.width() / 20, 18), -3)
    height = inside.height()

    def band(top: float, bottom: float, width: float = inside.width()) -> QRectF:
        """The part of the tile between two shares of its height."""
        return QRectF(inside.left(), inside.top() + height * top, width, height * (bottom - top))

    if box.width() >= max(WIDE * box.height(), NARROWEST_WIDE):
        total_size = min(height * 0.72, inside.width() * 0.5 / (0.7 * max(figures, 3)))
        room = inside.width() - text_width(sized(painter.font(), total_size, True), "0" * figures) - SIZES.gap
        name_size = max(min(height * 0.3, room / 6), SIZES.text_body)
        write(painter, inside, _total(tile), total_size, ink, True, RIGHT)
        first, joined, others = _name(tile).partition(" & ")
        if joined and text_width(sized(painter.font(), SIZES.text_small, True), _name(tile)) > room:
            write(painter, band(0.04, 0.32, room), f"{first} &", SIZES.text_body, ink, True, LEFT)
            write(painter, band(0.32, 0.6, room), others, SIZES.text_body, ink, True, LEFT)
        else:
            write(painter, band(0.08, 0.58 if tile.note else 0.92, room), _name(tile), name_size, ink, True, LEFT)
        write(painter, band(0.56, 0.94, room), tile.note, max(name_size * 0.7, SIZES.text_small), quiet_ink, align=LEFT)
    elif height < LEAST_ROW_HEIGHT:  # too low for a note
        write(painter, band(0, 0.42), _name(tile), SIZES.text_small + 1, ink, True)
        write(painter, band(0.42, 1), _total(tile), height * 0.58, ink, True)
    else:
        unit = min(height, inside.width() * 0.8)
        write(painter, band(0, 0.28), _name(tile), max(unit * 0.21, SIZES.text_small), ink, True)
        write(painter, band(0.26, 0.78 if tile.note else 1), _total(tile), unit * 0.52, ink, True)
        write(painter, band(0.78, 1), tile.note, max(unit * 0.15, SIZES.text_small), quiet_ink)


def _placed(area: QRectF, count: int, most_in_a_row: int) -> list[QRectF]:
    """A box for each of so many tiles."""
    rows = math.ceil(count / most_in_a_row)
    boxes = []
    for side in range(count):
        in_a_row = math.ceil(count / rows)
        stride = (area.width() + SIZES.gap) / in_a_row
        drop = (area.height() + SIZES.gap) / rows
        down, across = divmod(side, in_a_row)
        boxes.append(QRectF(area.x() + across * stride, area.y() + down * drop, stride - SIZES.gap, drop - SIZES.gap))
    return boxes


def _figures(tiles: Sequence[Tile]) -> int:
    """How long the longest total is."""
    return max((len(_total(tile)) for tile in tiles), default=0)


class Scores(QWidget):
    """A tile for each side. That of whoever is to play stands out."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Scores")
        self.tiles: Sequence[Tile] = ()

    def show_tiles(self, tiles: Sequence[Tile]) -> None:
        before = self.tiles
        if tiles == before:
            return
        self.tiles = tiles
        self.setAccessibleDescription("; ".join(f"{tile.name} {_total(tile)} {tile.note}" for tile in tiles))
        if (len(tiles), _figures(tiles)) != (len(before), _figures(before)):
            self.update()
            return
        for tile, earlier, box in zip(tiles, before, self._boxes(), strict=True):
            if tile != earlier:
                self.update(box.toAlignedRect())

    def _boxes(self) -> list[QRectF]:
        return _placed(QRectF(self.rect()), len(self.tiles), self._in_a_row)

    @property
    def _in_a_row(self) -> int:
        return MOST_IN_A_ROW if len(self.tiles) <= 2 * MOST_IN_A_ROW else MOST_IN_A_CROWDED_ROW

    @property
    def rows(self) -> int:
        return math.ceil(len(self.tiles) / self._in_a_row)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Large figures are slow to draw, so only the tiles that have changed are."""
        with smooth(self) as painter:
            for side, (tile, box) in enumerate(zip(self.tiles, self._boxes(), strict=True)):
                if event.region().intersects(box.toAlignedRect()):
                    _draw_tile(painter, box.adjusted(1, 1, -1, -1), tile, side, _figures(self.tiles))


class Scoreboard(Scores):
    """A window of its own, for a second screen. Escape or a click closes it."""

    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("Trickwatch scoreboard")
        self.status = ""

    def show_status(self, status: str) -> None:
        if status != self.status:
            self.status = status
            self.update()

    def _part(self, top: float, bottom: float) -> QRectF:
        """The band of the screen between two shares of its height."""
        return QRectF(self.width() * 0.03, self.height() * top, self.width() * 0.94, self.height() * (bottom - top))

    def _boxes(self) -> list[QRectF]:
        return _placed(self._part(0.05, 0.77), len(self.tiles), max(4, math.isqrt(len(self.tiles)) + 1))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with smooth(self) as painter:
            write(painter, self._part(0.8, 0.96), self.status, self.height() * 0.06, colour("text"), bold=True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_F11):
            self.close()

    def mouseReleaseEvent(self, event: object) -> None:
        self.close()
