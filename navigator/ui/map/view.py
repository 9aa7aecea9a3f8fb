"""A map on the screen: one sheet of a campaign, with its camera. It knows nothing of tools."""

import math
from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QContextMenuEvent, QHideEvent, QKeyEvent, QPainter, QResizeEvent, QTransform
from PySide6.QtWidgets import QApplication, QGraphicsItem, QGraphicsView, QStyleOptionGraphicsItem, QWidget

# isort: split
import pyqtgraph as pg  # after PySide6, so that it binds to that

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import Point
from navigator.campaign.space.whereabouts import title_of
from navigator.geometry.camera import Box, Camera, overlap
from navigator.geometry.projection import NAV_BOX, describe, framing
from navigator.geometry.scene import Overlay, Sheet
from navigator.render.draw.theme import Theme, theme
from navigator.render.live.renderer import LiveRenderer
from navigator.render.paint import margins
from navigator.ui.jobs import right_of_way
from navigator.ui.map.gestures import Drag, Gestures, Pointer

_Key = Qt.Key
_REST_MS = 250
_SHARPEN_MS = 90
_QUICK_UP_TO = 2000  # systems. With more, or on a fine screen, a zoom stretches the last frame until it rests.
_PANS = {_Key.Key_Left: (80, 0), _Key.Key_Right: (-80, 0), _Key.Key_Up: (0, 80), _Key.Key_Down: (0, -80)}
_ZOOMS = {_Key.Key_Plus: 1.4, _Key.Key_Equal: 1.4, _Key.Key_Minus: 1 / 1.4}
_COMMANDS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier


class _Chart(QGraphicsItem):
    """The scene's one item, whatever the size of the galaxy. It draws in pixels, so that glyphs keep their size."""

    def __init__(self, draw: Callable[[QPainter, QRectF], None]) -> None:
        """`draw` is told which pixels need it."""
        super().__init__()
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemUsesExtendedStyleOption)
        self._draw = draw

    def boundingRect(self) -> QRectF:
        return QRectF(0, 0, 1e5, 1e5)

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        exposed = painter.worldTransform().mapRect(option.exposedRect)
        painter.setWorldTransform(QTransform())
        self._draw(painter, exposed)


class MapView(QWidget):
    camera_changed = Signal()
    hovered = Signal(Pointer)
    left = Signal()
    clicked = Signal(Pointer)
    double_clicked = Signal(Pointer)
    menu_requested = Signal(Pointer)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.campaign = Campaign()
        self.sheet = Sheet()
        self.overlay = Overlay()
        self.ahead: Campaign | None = None  # the campaign at a later hour, painted in its place
        self.camera = Camera((0.0, 0.0), 1.0, self.width(), self.height())
        self.theme = theme("dark")
        self.text_scale = 1.0
        # Asked, with the position of the press, when a left drag starts. None pans the map.
        self.grab_drag: Callable[[Pointer], Drag | None] = lambda pointer: None
        self.renderer = LiveRenderer()
        self._cameras: dict[Sheet, Camera] = {}
        # Until the user moves the camera, a resize frames the same thing again.
        self._framed: Box | Camera | None = None
        self._cursor: Point | None = None
        self._resting = QTimer(self, singleShot=True, interval=_REST_MS)
        self._resting.timeout.connect(self._fill)
        self._zooming = QTimer(self, singleShot=True, interval=_SHARPEN_MS, timerType=Qt.TimerType.PreciseTimer)
        self._stretching = False

        self._view = view = pg.GraphicsView(self, background=None)
        self._chart = _Chart(self._draw)
        view.addItem(self._chart)
        view.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        view.setCacheMode(QGraphicsView.CacheModeFlag.CacheNone)  # or a blank background is blended into every frame
        view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        view.setAcceptDrops(False)
        view.keyPressEvent = view.keyReleaseEvent = QKeyEvent.ignore  # pyqtgraph would swallow them
        self.surface: QWidget = view.viewport()
        self.surface.setAcceptDrops(False)
        self.surface.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.surface.setAutoFillBackground(False)
        self.surface.setFocusProxy(self)
        self._zooming.timeout.connect(self.surface.update)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(200, 150)
        self.setAccessibleName("Map")

        gestures = Gestures(self.surface, lambda pixel: self.camera.to_world(pixel), lambda at: self.grab_drag(at))
        gestures.hovered.connect(self._hover)
        gestures.left.connect(self._leave)
        gestures.clicked.connect(self.clicked)
        gestures.double_clicked.connect(self.double_clicked)
        gestures.menu_requested.connect(self.menu_requested)
        gestures.panned.connect(self.pan)
        gestures.zoomed.connect(self._zoom_at)
        self.fit()

    def sizeHint(self) -> QSize:
        return QSize(800, 600)

    def show_sheet(self, campaign: Campaign, sheet: Sheet) -> None:
        """Each sheet keeps its camera for as long as the campaign keeps its id."""
        if campaign.settings.id != self.campaign.settings.id:
            self._cameras.clear()
        elif sheet == self.sheet:
            self.campaign = campaign
            self.refresh()
            return
        elif self._framed == framing(self.campaign, self.sheet):
            self._cameras.pop(self.sheet, None)
        else:
            self._cameras[self.sheet] = self.camera
        self.campaign = campaign
        self.sheet = sheet
        self._cursor = None
        if kept := self._cameras.get(sheet):
            self._aim(replace(kept, width=self.width(), height=self.height()))
        else:
            self.fit()
        self.refresh()

    def refresh(self) -> None:
        """Paints the map again after an edit."""
        subject = self.campaign.get(self.sheet.around or self.sheet.system)
        view = {"galaxy": "Galaxy map", "nav": "Nav map", "orbits": "Orbits"}[self.sheet.view]
        self.setAccessibleDescription(f"{view} of {title_of(subject)}" if subject else view)
        self.surface.update()

    @property
    def painted(self) -> Campaign:
        return self.campaign if self.ahead is None else self.ahead

    def look_ahead(self, later: Campaign | None) -> None:
        if later is not self.ahead:
            self.ahead = later
            self.surface.update()

    def set_overlay(self, overlay: Overlay) -> None:
        changed = overlay != self.overlay or overlay.reachable is not self.overlay.reachable
        self.overlay = overlay
        if changed:
            self.surface.update()

    def set_theme(self, theme: Theme) -> None:
        self.theme = theme
        self.surface.update()

    def set_text_scale(self, scale: float) -> None:
        """Glyphs and lines grow with the text."""
        self.text_scale = scale
        self._reframe()
        self.surface.update()

    def fit(self, box: Box | None = None) -> None:
        """Frame a box of world coordinates, or the whole sheet."""
        box = box or framing(self.campaign, self.sheet)
        free = margins(self.campaign, self.sheet, self.width(), self.text_scale)
        camera = Camera.fitting(box, self.width(), self.height(), free)
        if (scale := self._limited(camera.scale)) < camera.scale:
            camera = replace(camera, scale=scale)
        self._aim(camera, box)

    def look_at(self, point: Point, scale: float | None = None) -> None:
        self._aim(replace(self.camera, centre=point, scale=self._limited(scale) if scale else self.camera.scale))

    def zoom(self, factor: float) -> None:
        self._zoom_at(factor, QPointF(self.camera.width / 2, self.camera.height / 2))

    def pan(self, right: float, down: float) -> None:
        """Move the map by so many pixels. A nav map cannot be pushed out of sight."""
        camera = self.camera.panned(right, down)
        if self.sheet.view != "nav" or overlap(camera.box(-40), NAV_BOX) or not overlap(self.camera.box(-40), NAV_BOX):
            self._aim(camera)

    @property
    def zooming(self) -> bool:
        """Whether the user is in the middle of a zoom."""
        return self._zooming.isActive()

    def set_camera(self, camera: Camera, *, zooming: bool = False) -> None:
        """Show what another view's camera shows, at this one's size. Its zoom is followed without painting afresh."""
        if zooming:
            self._stretching = True
            self._zooming.start()
        fitted = camera.resized(self.width(), self.height())
        ratio = self.devicePixelRatioF()
        if replace(fitted, centre=self.camera.centre) == self.camera:
            # By whole pixels of the device, so that the ground can slide.
            fitted = self.camera.panned(*(round(shift * ratio) / ratio for shift in fitted.shift_from(self.camera)))
        self._aim(fitted, camera)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = None if event.modifiers() & _COMMANDS else event.key()
        if key in _PANS:
            self.pan(*_PANS[Qt.Key(key)])
        elif key in _ZOOMS:
            self.zoom(_ZOOMS[Qt.Key(key)])
        else:
            event.ignore()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        """The keyboard's menu key, for whatever is under the cursor or else in the middle."""
        world = self._cursor or self.camera.centre
        pixel = self.camera.to_pixel(world)
        self.menu_requested.emit(Pointer(pixel, world, event.modifiers(), self.mapToGlobal(QPointF(*pixel).toPoint())))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._view.setGeometry(self.rect())
        self._reframe()

    def _reframe(self) -> None:
        if isinstance(self._framed, Camera):
            self.set_camera(self._framed)
        elif self._framed:
            self.fit(self._framed)
        else:
            self._aim(replace(self.camera, width=self.width(), height=self.height()))

    def _zoom_at(self, factor: float, pixel: QPointF) -> None:
        # A camera that is already past a limit may come back, and is not thrown to it.
        low, high = sorted((self.camera.scale, self.camera.scale * factor))
        scale = min(max(self._limited(self.camera.scale * factor), low), high)
        if scale != self.camera.scale:
            self._stretching = self.devicePixelRatioF() > 1.25 or len(self.campaign.systems) > _QUICK_UP_TO
            self._zooming.start()
            self._aim(self.camera.zoomed(scale, (pixel.x(), pixel.y())))

    def _limited(self, scale: float) -> float:
        box = framing(self.campaign, self.sheet)
        whole = Camera.fitting(box, self.width(), self.height()).scale
        side = min(self.width(), self.height())
        if self.sheet.view == "nav":
            return min(max(scale, whole * 0.7), side / 4)
        if self.sheet.view == "orbits":
            return min(max(scale, whole / 4), whole * (5000 if self.sheet.true_scale else 60))
        return min(max(scale, min(whole / 4, side / 500)), max(whole * 50, side / 2))

    def _aim(self, camera: Camera, framed: Box | Camera | None = None) -> None:
        changed = camera != self.camera
        self.camera = camera
        self._framed = framed
        if changed:
            # The legend is left as it is until a stretched zoom rests.
            legend = self.renderer.legend_height if self._stretching and self.zooming else 0
            self.surface.update(self.surface.rect().adjusted(0, 0, 0, -math.ceil(legend)))
            self.camera_changed.emit()

    def _hover(self, pointer: Pointer) -> None:
        self._point_at(pointer.world)
        self.hovered.emit(pointer)

    def _leave(self) -> None:
        self._point_at(None)
        self.left.emit()

    def _point_at(self, cursor: Point | None) -> None:
        before, after = (point and describe(self.campaign, self.sheet, point) for point in (self._cursor, cursor))
        self._cursor = cursor
        if before != after and self.sheet.view == "nav":
            self.surface.update()

    def _draw(self, painter: QPainter, exposed: QRectF) -> None:
        overlay = replace(self.overlay, cursor=self._cursor) if self._cursor else self.overlay
        with right_of_way():
            stretching = self._stretching and self.zooming
            shown = self.painted, self.sheet, self.camera, self.theme
            if stretching and self.renderer.stretch(painter, *shown, exposed):
                return
            self.renderer.paint(painter, *shown, overlay, self.text_scale)
        if self.renderer.can_fill:
            self._resting.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._resting.stop()
        super().hideEvent(event)

    def _fill(self) -> None:
        """At rest there is time to name all that has room."""
        if not QApplication.mouseButtons():
            self.renderer.fill()
            self.surface.update()
