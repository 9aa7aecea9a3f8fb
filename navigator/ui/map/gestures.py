"""Turns a map's raw mouse, wheel and touchpad events into clicks, drags, pans and zooms."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QContextMenuEvent, QMouseEvent, QNativeGestureEvent, QSinglePointEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from navigator.campaign.fields import Point

_DRAG_PIXELS = 5  # a hand that moves less than this meant a click
_ZOOM_A_NOTCH = 1.25
_FINEST_WHEEL = 15  # of a notch's 120. Windows does not say that fingers are scrolling, but their steps are uneven.


@dataclass(frozen=True)
class Pointer:
    pixel: Point
    world: Point
    modifiers: Qt.KeyboardModifier
    global_position: QPoint


class Drag(Protocol):
    def move(self, pointer: Pointer) -> None: ...

    def drop(self, pointer: Pointer) -> None: ...


class Gestures(QObject):
    hovered = Signal(Pointer)
    left = Signal()
    clicked = Signal(Pointer)
    double_clicked = Signal(Pointer)
    menu_requested = Signal(Pointer)
    panned = Signal(float, float)
    zoomed = Signal(float, QPointF)

    def __init__(
        self, surface: QWidget, to_world: Callable[[Point], Point], grab: Callable[[Pointer], Drag | None]
    ) -> None:
        super().__init__(surface)
        self._surface = surface
        self._to_world = to_world
        self._grab = grab
        self._press: Pointer | None = None
        self._button = Qt.MouseButton.NoButton
        self._last: Point | None = None  # set once the press has become a drag
        self._drag: Drag | None = None
        self._cursor = surface.cursor()
        self._fingers = QTimer(self, singleShot=True, interval=250)  # runs while a trackpad is being stroked
        surface.setMouseTracking(True)
        surface.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if isinstance(event, QMouseEvent):
            self._mouse(event)
        elif isinstance(event, QWheelEvent):
            self._scroll(event)
        elif isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self.zoomed.emit(max(1 + event.value(), 0.1), event.position())
        elif not isinstance(event, QContextMenuEvent):  # a right drag pans, so the menu waits for the release
            if kind == QEvent.Type.Leave:
                self.left.emit()
            return False
        event.accept()
        return True

    def _scroll(self, event: QWheelEvent) -> None:
        """A wheel zooms and two fingers pan. Windows reports a pinch as scrolling with Ctrl held."""
        turn = event.angleDelta()
        pixels = event.pixelDelta()
        if event.phase() != Qt.ScrollPhase.NoScrollPhase or turn.isNull() or turn.x() or turn.y() % _FINEST_WHEEL:
            self._fingers.start()
        if self._fingers.isActive() and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            shift = QPointF(turn) / 2 if pixels.isNull() else QPointF(pixels)
            self.panned.emit(shift.x(), shift.y())
        else:
            self.zoomed.emit(_ZOOM_A_NOTCH ** min(max(turn.y() / 120, -20), 20), event.position())

    def _mouse(self, event: QMouseEvent) -> None:
        kind = event.type()
        pointer = self._pointer(event)
        if kind == QEvent.Type.MouseMove:
            if self._press and not event.buttons() & self._button:  # the release went to another window
                self._release(pointer, click=False)
            self._move(pointer)
        elif kind == QEvent.Type.MouseButtonRelease:
            if event.button() == self._button:
                self._release(pointer, click=True)
        elif kind == QEvent.Type.MouseButtonDblClick and event.button() == Qt.MouseButton.LeftButton:
            self._press = None
            self.double_clicked.emit(pointer)
        elif self._last is None:
            self._surface.setFocus(Qt.FocusReason.MouseFocusReason)
            self._press, self._button = pointer, event.button()

    def _move(self, pointer: Pointer) -> None:
        if not (press := self._press):
            self.hovered.emit(pointer)
            return
        x, y = pointer.pixel
        if self._last is None:
            if abs(x - press.pixel[0]) + abs(y - press.pixel[1]) < _DRAG_PIXELS:
                return
            self._last = press.pixel
            self._drag = self._grab(press) if self._button == Qt.MouseButton.LeftButton else None
            if not self._drag:
                self._cursor = self._surface.cursor()
                self._surface.setCursor(Qt.CursorShape.ClosedHandCursor)
        last, self._last = self._last, pointer.pixel
        if self._drag:
            self._drag.move(pointer)
        else:
            self.panned.emit(x - last[0], y - last[1])

    def _release(self, pointer: Pointer, *, click: bool) -> None:
        press = self._press
        drag = self._drag
        dragged = self._last is not None
        self._press = self._drag = self._last = None
        if drag:
            drag.drop(pointer)
        elif dragged:
            self._surface.setCursor(self._cursor)
            if self._cursor.shape() == (self._surface.parentWidget() or self._surface).cursor().shape():
                self._surface.unsetCursor()  # so that it goes on following the view's
        elif press and click and self._button == Qt.MouseButton.LeftButton:
            self.clicked.emit(pointer)
        elif press and click and self._button == Qt.MouseButton.RightButton:
            self.menu_requested.emit(pointer)

    def _pointer(self, event: QSinglePointEvent) -> Pointer:
        pixel = event.position().x(), event.position().y()
        return Pointer(pixel, self._to_world(pixel), event.modifiers(), event.globalPosition().toPoint())
