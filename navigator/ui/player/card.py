"""One thing, large, over the players' map: its picture or a drawing of it, and what they know of it."""

from html import escape
from random import Random

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QFont,
    QImage,
    QPainter,
    QPaintEvent,
    QPalette,
    QTextDocument,
)
from PySide6.QtWidgets import QWidget

from navigator.campaign.mission_records import Mission
from navigator.campaign.records import Place, Region, Ship, Terrain
from navigator.export.markdown import described
from navigator.play.frames import short
from navigator.players.cards import Card
from navigator.render.draw import glyphs
from navigator.render.draw.globe import globe, sun
from navigator.render.draw.images import decoded
from navigator.render.draw.theme import hue, theme
from navigator.render.draw.worlds import seed_of, water_of

_MOST_FACTS = 7
_TICKS = {"open": ("○", "plain"), "met": ("✓", "good"), "failed": ("✗", "danger")}
_DRAWN = 560  # pixels across a globe


class _Closed(QTextDocument):
    def loadResource(self, type: int, name: object) -> None:
        """A description loads nothing."""


class CardView(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.card: Card | None = None
        self.text_scale = 1.3
        self._image = QImage()
        self.hide()

    def show_card(self, card: Card | None) -> None:
        if card != self.card:
            self.card, self._image = card, _image_of(card) if card else QImage()
            self.setAccessibleName(f"{card.title}. {card.description}" if card else "")
            self.update()
        self.setVisible(bool(card))

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (card := self.card):
            return
        dark = theme("dark")
        width = self.width()
        height = self.height()
        side = min(width * 0.5, height * 0.86)
        frame = QRectF(width * 0.03, (height - side) / 2, side, side)
        with QPainter(self) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            painter.fillRect(self.rect(), QColor(dark.space))
            if isinstance(card.subject, Mission):  # a briefing is all words
                self._write(painter, card, QRectF(width * 0.1, 24, width * 0.8, height - 48))
                return
            stars = Random(card.title)
            for _ in range(140):
                at = QPointF(stars.random() * frame.right(), stars.random() * height)
                glyphs.disc(painter, stars.uniform(0.5, 1.3), dark.text, stars.uniform(0.1, 0.6), at)
            if not self._image.isNull():
                fitted = QRectF(
                    QPointF(), self._image.size().toSizeF().scaled(frame.size(), Qt.AspectRatioMode.KeepAspectRatio)
                )
                fitted.moveCenter(frame.center())
                painter.drawImage(fitted, self._image)
            else:
                _draw_symbol(painter, card, frame)
            self._write(
                painter, card, QRectF(frame.right() + width * 0.03, 24, width * 0.94 - frame.right(), height - 48)
            )

    def _write(self, painter: QPainter, card: Card, room: QRectF) -> None:
        """Writes the card's text in the largest type that fits the room."""
        dark = theme("dark")
        document = _Closed()
        facts = "".join(
            f'<tr><td style="color:{dark.muted}; padding-right:18px">{escape(short(name))}</td>'
            f"<td>{escape(text[:120])}</td></tr>"
            for name, text in card.facts[:_MOST_FACTS]
        )
        for size in range(round(16 * self.text_scale), 10, -1):
            font = QFont(self.font())
            font.setPixelSize(size)
            document.setDefaultFont(font)
            document.setHtml(
                f'<p style="color:{dark.accent}; font-size:{round(size * 0.8)}px; font-weight:600; margin:0">'
                f"{escape(card.kind[:80].upper())}</p>"
                f'<p style="font-size:{round(size * 2.4)}px; font-weight:600; margin-top:0">'
                f"{escape(short(card.title))}</p>{described(card.description[:4000])}"
                f"{_lists(card, size)}"
                f'<table style="margin-top:{size}px" cellpadding="2">{facts}</table>'
            )
            document.setTextWidth(room.width())
            if document.size().height() <= room.height():
                break
        context = QAbstractTextDocumentLayout.PaintContext()
        context.palette.setColor(QPalette.ColorRole.Text, QColor(dark.text))
        painter.translate(room.left(), room.top() + max(room.height() - document.size().height(), 0) / 2)
        document.documentLayout().draw(painter, context)


def _lists(card: Card, size: int) -> str:
    """A mission's objectives, and how each ship came out of it."""
    dark = theme("dark")
    objectives = ((*_TICKS[state], text) for text, state in card.objectives)
    tables = (
        [_row(sign, dark.tone(tone), text, dark.text) for sign, tone, text in objectives],
        [_row(short(line.text), dark.text, line.value, dark.tone(line.tone)) for line in card.ships],
    )
    return "".join(
        f'<table style="margin-top:{size}px" cellpadding="2">{"".join(rows)}</table>' for rows in tables if rows
    )


def _row(first: str, first_colour: str, second: str, second_colour: str) -> str:
    return (
        f'<tr><td style="color:{first_colour}; padding-right:14px">{escape(first)}</td>'
        f'<td style="color:{second_colour}">{escape(second)}</td></tr>'
    )


def _image_of(card: Card) -> QImage:
    subject = card.subject
    if card.picture:
        return decoded(card.picture)
    if subject and card.star and card.star != "black-hole":
        return sun(hue(theme("dark"), card.star), seed_of(subject.id), _DRAWN)
    if isinstance(subject, Place) and subject.kind in ("planet", "gas-giant", "moon"):
        return globe(subject.kind, subject.atmosphere, seed_of(subject.id), _DRAWN, water_of(subject))
    return QImage()


def _draw_symbol(painter: QPainter, card: Card, frame: QRectF) -> None:
    dark = theme("dark")
    subject = card.subject
    painter.save()
    painter.translate(frame.center())
    painter.scale(frame.width() / 44, frame.width() / 44)
    if isinstance(subject, Ship):
        glyphs.ship(painter, dark, dark.accent, 12, -30, "ready", True, subject.silhouette)
    elif card.star:
        glyphs.star(painter, dark, card.star, 8)
    elif isinstance(subject, Place):
        glyphs.place(painter, dark, subject.kind, 11)
    elif subject:
        shade = getattr(subject, "colour", "") or hue(
            dark,
            getattr(subject, "kind", "unknown").replace("territory", "unknown")
            if isinstance(subject, Terrain | Region)
            else "unknown",
        )
        glyphs.glow(painter, 21, shade, 0.8)
    else:
        glyphs.contact(painter, dark, 9)
    painter.restore()
