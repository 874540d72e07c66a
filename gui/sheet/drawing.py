"""Paints the boxes and lines of a score sheet, in the colours that it is given."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from companion.design import Colours
from gui.sheet.layout import PADDING, SMALL, BoxText, SheetBox, SheetLayout, SheetLine, font_of, width_of
from gui.widgets.painting import LEFT, RIGHT, centred, write, write_wrapped
from gui.widgets.theme import side_colour

THE_LINE = 4  # pixels thick


def draw_ground(painter: QPainter, area: QRectF, line: SheetLine, colours: Colours) -> None:
    """Draw what lies behind a line, or behind a part of it."""
    if line.ground:
        painter.fillRect(area, QColor(getattr(colours, line.ground)))
    if line.is_the_line:
        painter.fillRect(QRectF(area.left(), area.top(), area.width(), THE_LINE), QColor(colours.text))
    if line.rule:
        weight = 2 if line.rule == "text" else 1
        rule = QRectF(area.left(), area.bottom() - weight, area.width(), weight)
        painter.fillRect(rule, QColor(getattr(colours, line.rule)))


def draw_box(painter: QPainter, area: QRectF, box: SheetBox, text_size: int, colours: Colours) -> None:
    if box.starts_group:
        painter.fillRect(QRectF(area.left(), area.top(), 1, area.height()), QColor(colours.line))
    if box.side is not None:
        painter.fillRect(
            QRectF(area.left() + PADDING, area.top(), area.width() - 2 * PADDING, 4), side_colour(box.side)
        )
    if box.prose:
        (text,) = box.texts
        inside = area.adjusted(2 * PADDING, 0, -2 * PADDING, 0 if text.bold else -6)
        write_wrapped(painter, inside, text.text, font_of(text, text_size), QColor(colours.quiet), LEFT)
        return
    step = min((area.height() - 4) / len(box.texts), text_size * 1.3)
    first_y = area.center().y() - step * (len(box.texts) - 1) / 2
    for number, text in enumerate(box.texts):
        place = centred(QPointF(area.center().x(), first_y + number * step), area.width() - 2, step)
        _draw_text(painter, place, text, text_size, colours)


def _draw_text(painter: QPainter, place: QRectF, text: BoxText, text_size: int, colours: Colours) -> None:
    ink = QColor(colours.quiet if text.small and not text.bold else colours.text)
    if text.sign:
        whole = centred(place.center(), width_of(text, text_size), place.height())
        write(painter, whole, text.sign, text_size * SMALL, QColor(colours.text), align=RIGHT)
        place = whole.adjusted(0, 0, -width_of(BoxText(text.sign, small=True), text_size) - 1, 0)
    write(painter, place, text.text, font_of(text, text_size).pixelSize(), ink, text.bold)
    if text.ringed:
        height = text_size * 1.4
        width = max(width_of(BoxText(text.text), text_size) + text_size * 0.6, height)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(colours.accent), 1.6))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(centred(place.center(), width, height), height / 2, height / 2)
        painter.restore()


def draw_line(painter: QPainter, top: float, line: SheetLine, layout: SheetLayout, colours: Colours) -> None:
    """Draw a whole line, from the painter's left edge."""
    draw_ground(painter, QRectF(0, top, sum(layout.widths), line.height), line, colours)
    for box in line.boxes:
        left = sum(layout.widths[: box.column])
        width = sum(layout.widths[box.column : box.column + box.span])
        draw_box(painter, QRectF(left, top, width, line.height), box, layout.text_size, colours)
