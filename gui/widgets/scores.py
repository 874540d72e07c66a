"""The totals, large enough to read from across the table, and the same for a television."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPen

from companion.design import SERIES
from companion.state import Tile
from gui.widgets.painting import Canvas, write
from gui.widgets.theme import colour


def _total(tile: Tile) -> str:
    return f"{tile.total}{'' if tile.sure else '?'}".replace("-", "−")


def draw_tiles(painter: QPainter, area: QRectF, tiles: Sequence[Tile], first: int = 0) -> None:
    gap = max(area.height() / 40, 8)
    width = (area.width() + gap) / max(len(tiles), 1)
    for number, tile in enumerate(tiles):
        box = QRectF(area.x() + number * width, area.y(), width - gap, area.height()).adjusted(2, 2, -2, -2)
        painter.setBrush(colour("panel" if tile.sure else "doubt_tint"))
        painter.setPen(QPen(colour("accent"), 4) if tile.marked else QPen(colour("line"), 1))
        painter.drawRoundedRect(box, 10, 10)
        painter.fillRect(
            QRectF(box.center().x() - 18, box.bottom() - box.height() / 14, 36, 4),
            QColor(SERIES[(first + number) % len(SERIES)]),
        )
        x, top, wide, tall = box.x() + 8, box.y(), box.width() - 16, box.height()
        unit = min(tall, wide * 1.25)
        write(
            painter,
            QRectF(x, top + tall * 0.04, wide, tall * 0.24),
            tile.name,
            max(unit * 0.17, 13),
            colour("text"),
            True,
        )
        write(painter, QRectF(x, top + tall * 0.24, wide, tall * 0.5), _total(tile), unit * 0.44, colour("text"), True)
        write(
            painter, QRectF(x, top + tall * 0.71, wide, tall * 0.2), tile.note, max(unit * 0.135, 11), colour("quiet")
        )


class Scores(Canvas):
    def __init__(self) -> None:
        super().__init__("Scores", 300, 80)
        self.tiles: Sequence[Tile] = ()
        self.status = ""

    def show_tiles(self, tiles: Sequence[Tile], status: str = "") -> None:
        if (tiles, status) != (self.tiles, self.status):
            self.tiles, self.status = tiles, status
            self.setAccessibleDescription("; ".join(f"{tile.name} {_total(tile)} {tile.note}" for tile in tiles))
            self.update()

    def draw(self, painter: QPainter, area: QRectF) -> None:
        draw_tiles(painter, area, self.tiles)


class Scoreboard(Scores):
    """A window of its own, for a second screen. Escape or a click closes it."""

    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("Trickwatch scoreboard")

    def draw(self, painter: QPainter, area: QRectF) -> None:
        width, height = area.width(), area.height()
        painter.fillRect(area, colour("window"))
        across = max((len(self.tiles) + 1) // 2, 4)
        rows = [tiles for tiles in (self.tiles[:across], self.tiles[across:]) if tiles]
        for number, tiles in enumerate(rows):
            wide, tall = width * 0.94 * len(tiles) / len(rows[0]), height * 0.72 / len(rows)
            draw_tiles(
                painter,
                QRectF((width - wide) / 2, height * 0.05 + number * tall, wide, tall * 0.96),
                tiles,
                across * number,
            )
        write(
            painter,
            QRectF(width * 0.03, height * 0.8, width * 0.94, height * 0.16),
            self.status,
            height * 0.075,
            colour("text"),
            True,
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_F11):
            self.close()

    def mouseReleaseEvent(self, event: object) -> None:
        self.close()
