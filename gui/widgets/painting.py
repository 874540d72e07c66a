"""What the widgets that paint themselves have in common."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

LEFT = Qt.AlignmentFlag.AlignLeft
CENTRE = Qt.AlignmentFlag.AlignCenter
RIGHT = Qt.AlignmentFlag.AlignRight
WRAPPED = Qt.TextFlag.TextWordWrap
_ONE_LINE = Qt.AlignmentFlag.AlignVCenter.value | Qt.TextFlag.TextDontClip.value
SMALLEST_SHARE = 0.6  # of its size, to which a line is shrunk before it is cut short
SMALLEST_TEXT = 6  # pixels


class Canvas(QWidget):
    """A widget that paints itself, smoothly, in whatever room it is given. A subclass defines `draw`."""

    def __init__(self, name: str, least_width: int = 0, least_height: int = 0) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMinimumSize(least_width, least_height)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def draw(self, painter: QPainter, area: QRectF) -> None:
        raise NotImplementedError

    def paintEvent(self, event: object) -> None:
        with smooth(self) as painter:
            self.draw(painter, QRectF(self.rect()))


def smooth(widget: QWidget) -> QPainter:
    """A painter for a widget, with antialiasing and no pen."""
    painter = QPainter(widget)
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
    painter.setPen(Qt.PenStyle.NoPen)
    return painter


def sized(font: QFont, size: float, bold: bool = False) -> QFont:
    """A copy of a font, at a size in pixels."""
    copy = QFont(font)
    copy.setBold(bold)
    copy.setPixelSize(max(int(size), SMALLEST_TEXT))
    return copy


def text_width(font: QFont, text: str) -> int:
    return _measure(font.toString(), text, None)


def wrapped_height(font: QFont, text: str, width: float) -> int:
    """How tall a text is when it is wrapped to a width."""
    return _measure(font.toString(), text, int(width)) if text else 0


@lru_cache(maxsize=8192)
def _measure(font_description: str, text: str, wrapped_to: int | None) -> int:
    """A text's width on one line, or its height when wrapped. Layouts ask for the same ones again and again."""
    font = QFont()
    font.fromString(font_description)
    if wrapped_to is None:
        return QFontMetrics(font).horizontalAdvance(text)
    return QFontMetrics(font).boundingRect(0, 0, wrapped_to, 0, WRAPPED, text).height()


def cut_short(font: QFont, text: str, width: float) -> str:
    """As much of a text as fits in a width, and an ellipsis. It is the last resort."""
    return QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideRight, int(width))


def write(
    painter: QPainter,
    box: QRectF,
    text: str,
    size: float,
    ink: QColor,
    bold: bool = False,
    align: Qt.AlignmentFlag = CENTRE,
) -> None:
    """Write one line. If it does not fit, it is made smaller, and then cut short."""
    if not text:
        return
    font = sized(painter.font(), size, bold)
    smallest = max(size * SMALLEST_SHARE, SMALLEST_TEXT)
    while text_width(font, text) > box.width() and font.pixelSize() - 1 >= smallest:
        font.setPixelSize(font.pixelSize() - 1)
    if text_width(font, text) > box.width():
        text = cut_short(font, text, box.width())
    painter.save()
    painter.setFont(font)
    painter.setPen(ink)
    painter.drawText(box, align.value | _ONE_LINE, text)
    painter.restore()


def write_wrapped(
    painter: QPainter, box: QRectF, text: str, font: QFont, ink: QColor, align: Qt.AlignmentFlag = CENTRE
) -> None:
    """Write a text on as many lines as it needs."""
    painter.save()
    painter.setFont(font)
    painter.setPen(ink)
    painter.drawText(box, align | Qt.AlignmentFlag.AlignVCenter | WRAPPED, text)
    painter.restore()


def centred(centre: QPointF, width: float, height: float) -> QRectF:
    """A box of this size around a point."""
    return QRectF(centre.x() - width / 2, centre.y() - height / 2, width, height)


def round_pen(ink: QColor, width: float) -> QPen:
    return QPen(ink, width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)


def draw_sign(painter: QPainter, centre: QPointF, radius: float, sign: str, ground: QColor, ink: QColor) -> None:
    """Draw a disc with a sign in it, such as the question mark of a doubt."""
    painter.save()
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(ground)
    painter.drawEllipse(centre, radius, radius)
    write(painter, centred(centre, 2 * radius, 2 * radius), sign, radius * 1.45, ink, bold=True)
    painter.restore()
