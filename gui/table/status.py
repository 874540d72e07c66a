"""The line that says what happens next."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from companion.design import SIZES
from gui.widgets.painting import LEFT, Canvas, sized, text_width, wrapped_height, write, write_wrapped
from gui.widgets.theme import colour


class StatusLine(Canvas):
    """As large as its words allow. Its height never depends on them, so nothing under it moves."""

    def __init__(self) -> None:
        super().__init__("What happens next", 240, SIZES.target)
        self.status = ""
        self.context = ""

    def say(self, status: str, context: str) -> None:
        if (status, context) != (self.status, self.context):
            self.status = status
            self.context = context
            self.setAccessibleDescription(f"{status} {context}".strip())
            self.update()

    def draw(self, painter: QPainter, area: QRectF) -> None:
        size = area.height() * 0.62
        context_size = max(size * 0.6, SIZES.text_body)
        status_width = text_width(sized(self.font(), size, True), self.status) + SIZES.gap_section
        context_width = text_width(sized(self.font(), context_size), self.context)
        if status_width + context_width <= area.width():
            write(painter, area, self.status, size, colour("text"), True, LEFT)
            write(
                painter, area.adjusted(status_width, 4, 0, 0), self.context, context_size, colour("quiet"), align=LEFT
            )
        elif status_width * 0.6 <= area.width():
            self._draw_one_over_the_other(painter, area)
        else:
            self._draw_wrapped(painter, area)

    def _draw_one_over_the_other(self, painter: QPainter, area: QRectF) -> None:
        under = area.height() * 0.38 if self.context else 0
        write(painter, area.adjusted(0, 0, 0, -under), self.status, area.height() * 0.5, colour("text"), True, LEFT)
        context = area.adjusted(0, area.height() - under, 0, 0)
        write(painter, context, self.context, under * 0.8, colour("quiet"), align=LEFT)

    def _draw_wrapped(self, painter: QPainter, area: QRectF) -> None:
        text = " · ".join(filter(None, [self.status, self.context]))
        font = sized(self.font(), area.height() * 0.42, True)
        while wrapped_height(font, text, area.width()) > area.height() and font.pixelSize() > SIZES.text_small - 2:
            font.setPixelSize(font.pixelSize() - 1)
        write_wrapped(painter, area, text, font, colour("text"), LEFT)
