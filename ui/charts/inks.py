"""A chart's colours, from its palette, and the dash and marker that tell each series apart."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPalette, QPen, QPolygonF

# After the accent. Each is clear on both a light and a dark ground.
_HUES = ("#d9691f", "#4a86e8", "#cc6aa2", "#bf9600", "#9467d8", "#8a8a8a", "#6fa322")
_DASHES = ((), (4, 2), (1, 1.5), (6, 1.5, 1, 1.5), (8, 3), (2, 3), (4, 1.5, 1, 1.5, 1, 1.5), (2, 1))
_MARKERS = (
    (),  # a circle
    ((-3.5, -3.5), (3.5, -3.5), (3.5, 3.5), (-3.5, 3.5)),
    ((0, -5), (4.5, 3.5), (-4.5, 3.5)),
    ((0, -5), (5, 0), (0, 5), (-5, 0)),
    ((0, 5), (4.5, -3.5), (-4.5, -3.5)),
    ((-4, -4), (4, -4), (-4, 4), (4, 4)),
    ((5, 0), (-3.5, 4.5), (-3.5, -4.5)),
    ((0, -6), (1.5, -1.5), (6, 0), (1.5, 1.5), (0, 6), (-1.5, 1.5), (-6, 0), (-1.5, -1.5)),
)


def faded(colour: QColor, opacity: float) -> QColor:
    return QColor(colour.red(), colour.green(), colour.blue(), round(colour.alpha() * opacity))


def accent(palette: QPalette) -> QColor:
    return palette.color(QPalette.ColorGroup.Active, QPalette.ColorRole.Highlight)


def ink(palette: QPalette, opacity: float = 1.0) -> QColor:
    return faded(palette.color(QPalette.ColorRole.Text), opacity)


def series_colour(palette: QPalette, index: int) -> QColor:
    index %= len(_MARKERS)
    return QColor(_HUES[index - 1]) if index else accent(palette)


def series_pen(palette: QPalette, index: int) -> QPen:
    pen = QPen(series_colour(palette, index), 2)
    pen.setCapStyle(Qt.PenCapStyle.FlatCap)
    if dashes := _DASHES[index % len(_DASHES)]:
        pen.setDashPattern(dashes)
    return pen


def draw_marker(painter: QPainter, palette: QPalette, index: int, centre: QPointF) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(series_colour(palette, index))
    if corners := _MARKERS[index % len(_MARKERS)]:
        painter.drawPolygon(QPolygonF([centre + QPointF(*corner) for corner in corners]))
    else:
        painter.drawEllipse(centre, 3.8, 3.8)


def draw_key(painter: QPainter, palette: QPalette, index: int, box: QRectF) -> None:
    """A stretch of the series' line with its marker, as in a legend."""
    middle = box.center()
    painter.setPen(series_pen(palette, index))
    painter.drawLine(QPointF(box.left(), middle.y()), QPointF(box.right(), middle.y()))
    draw_marker(painter, palette, index, middle)
