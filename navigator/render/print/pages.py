"""A4 pages that text flows down, for the atlas. Lengths are in pixels of a 96th of an inch, like a map's."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from PySide6.QtCore import QIODevice, QMarginsF, QPointF, QRectF
from PySide6.QtGui import QFontMetricsF, QPageSize, QPainter, QPdfWriter, QTextLayout, QTextOption

from navigator.render.draw.canvas import SMOOTH
from navigator.render.draw.pens import NO_BRUSH, colour, pen
from navigator.render.draw.text import Style, face, fitted, one_line, screen_dpi, take_up
from navigator.render.draw.theme import Theme

_MARGIN, _LEADING = 48.0, 1.42
_COLUMNS = 4
_MAP_SCALE = 0.8  # print is read closer than a screen

Cell = tuple[str, Style]


class Pages:
    def __init__(self, device: QIODevice, theme: Theme, title: str, stamp: str) -> None:
        """Every page carries the title and the `stamp`."""
        self.theme = theme
        self._title = title
        self._stamp = stamp
        self._writer = QPdfWriter(device)
        self._writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
        self._writer.setPageMargins(QMarginsF())
        self._writer.setResolution(dots := screen_dpi())
        self._writer.setTitle(one_line(title))
        self._writer.setCreator("Star-Map Navigator")
        self.painter = QPainter(self._writer)
        self.painter.setRenderHints(SMOOTH)
        self.painter.scale(dots / 96, dots / 96)
        self.width = self._writer.width() * 96 / dots - 2 * _MARGIN
        self._bottom = self._writer.height() * 96 / dots - _MARGIN - 14
        self._y = _MARGIN
        self.number = 0

    def close(self) -> None:
        self.painter.end()

    def turn(self) -> None:
        if self.number:
            self._writer.newPage()
        self._y, self.number = _MARGIN, self.number + 1
        y = self._bottom + 32
        style = Style(10, self.theme.muted)
        self._line(self._title, style, _MARGIN, y, 0)
        self._line(str(self.number), style, _MARGIN + self.width, y, 1)
        self._line(self._stamp, Style(11, self.theme.secret, True), _MARGIN + self.width, _MARGIN - 16, 1)

    def need(self, height: float) -> None:
        if self._y + height > self._bottom:
            self.turn()

    def skip(self, height: float) -> None:
        self._y += height

    def rule(self) -> None:
        self.painter.fillRect(QRectF(_MARGIN, self._y + 4, self.width, 0.6), colour(self.theme.border))
        self._y += 9

    def text(self, text: str, style: Style, indent: float = 0) -> None:
        if text.strip():
            self.row([(text, style)], [1], indent)

    def row(self, cells: Sequence[Cell], shares: Sequence[float], indent: float = 0) -> None:
        """Side by side, each wrapped to its share of the width. A long row carries on overleaf."""
        widths = [(self.width - indent) * share for share in shares]
        columns = [_wrapped(*cell, width - 8) for cell, width in zip(cells, widths, strict=True)]
        size = max(style.size for _, style in cells)
        for at in range(max(map(len, columns))):
            self.need(size * _LEADING)
            x = _MARGIN + indent
            for lines, (_, style), width in zip(columns, cells, widths, strict=True):
                if at < len(lines):
                    take_up(self.painter, style)
                    self.painter.drawText(QPointF(x, self._y + size * 1.05), lines[at])
                x += width
            self._y += size * _LEADING

    def columns(self, rows: Sequence[tuple[str, str, str]], style: Style, quiet: Style) -> None:
        """An index: down one column and then the next."""
        leading = style.size * _LEADING
        each = self.width / _COLUMNS
        while rows:
            self.need(leading * 3)
            down = min(int((self._bottom - self._y) / leading), -(-len(rows) // _COLUMNS))
            for at, (name, square, page) in enumerate(rows[: down * _COLUMNS]):
                x, y = _MARGIN + each * (at // down), self._y + leading * (at % down + 1)
                self._line(fitted(one_line(name), style, each - 72)[0], style, x, y, 0)
                self._line(square, quiet, x + each - 34, y, 1)
                self._line(page, quiet, x + each - 14, y, 1)
            rows = rows[down * _COLUMNS :]
            self._y = self._y + leading * (down + 1)

    def map_size(self, height: float) -> tuple[float, float]:
        return self.width / _MAP_SCALE, height / _MAP_SCALE

    @contextmanager
    def figure(self, height: float) -> Iterator[tuple[float, float]]:
        """A frame as wide as the text. Yields its size in the painter's units, with the origin at its top left."""
        self.need(height)
        self.painter.save()
        self.painter.translate(_MARGIN, self._y)
        self.painter.scale(_MAP_SCALE, _MAP_SCALE)
        try:
            yield self.map_size(height)
        finally:
            self.painter.restore()
        self.painter.setPen(pen(self.theme.border, 0.8))
        self.painter.setBrush(NO_BRUSH)
        self.painter.drawRect(QRectF(_MARGIN, self._y, self.width, height))
        self._y += height + 12

    def _line(self, text: str, style: Style, x: float, y: float, align: float) -> None:
        text = fitted(text, style, self.width * 0.8)[0]
        take_up(self.painter, style)
        self.painter.drawText(QPointF(x - align * QFontMetricsF(self.painter.font()).horizontalAdvance(text), y), text)


def _wrapped(text: str, style: Style, width: float) -> list[str]:
    option = QTextOption()
    lines = []
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    for paragraph in map(one_line, text.strip().splitlines()):
        layout = QTextLayout(paragraph, face(style.size, style.bold, style.spacing))
        units = paragraph.encode("utf-16-le")
        layout.setTextOption(option)
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width)
            start = 2 * line.textStart()  # Qt counts in UTF-16
            lines.append(units[start : start + 2 * line.textLength()].decode("utf-16-le").rstrip())
        layout.endLayout()
    return lines
