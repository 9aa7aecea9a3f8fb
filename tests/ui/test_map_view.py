import pytest
from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, Qt
from PySide6.QtGui import QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QGraphicsView, QWidget

from navigator.geometry.camera import Camera
from navigator.geometry.scene import Overlay
from navigator.ui.map.view import MapView
from tests.render.charts import GALAXY, NAV, crowd, sector

LEFT, RIGHT, MIDDLE = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton, Qt.MouseButton.MiddleButton
PLAIN = Qt.KeyboardModifier.NoModifier


@pytest.fixture
def view(qtbot):
    view = MapView()
    qtbot.addWidget(view)
    view.show_sheet(sector(), NAV)
    view.resize(900, 700)
    view.show()
    qtbot.waitExposed(view)
    return view


def heard(signal):
    calls = []
    signal.connect(lambda *args: calls.append(args[0] if args else None))
    return calls


def drag(view, button, *points):
    QTest.mousePress(view.surface, button, pos=QPoint(*points[0]))
    for point in points[1:]:
        QTest.mouseMove(view.surface, QPoint(*point))
    QTest.mouseRelease(view.surface, button, pos=QPoint(*points[-1]))


def wheel(view, x, y, notches):
    at, turn = QPointF(x, y), QPoint(0, 120 * notches)
    event = QWheelEvent(at, at, QPoint(), turn, Qt.MouseButton.NoButton, PLAIN, Qt.ScrollPhase.NoScrollPhase, False)
    QApplication.sendEvent(view.surface, event)


def test_first_sight_frames_the_whole_nav_map(view):
    assert view.camera.sees(view.camera.to_pixel((-0.5, -0.5))) and view.camera.sees(view.camera.to_pixel((99.5, 99.5)))
    assert view.camera.scale > 5.5 and view.surface.size() == view.size()
    assert view.accessibleName() and "Veyra" in view.accessibleDescription()


def test_clicks_report_the_world_and_the_modifiers(view):
    clicks, doubles, menus = heard(view.clicked), heard(view.double_clicked), heard(view.menu_requested)
    at = QPointF(*view.camera.to_pixel((27, 27))).toPoint()
    QTest.mouseClick(view.surface, LEFT, Qt.KeyboardModifier.ShiftModifier, at)
    QTest.mouseClick(view.surface, RIGHT, pos=at)
    assert (len(clicks), len(doubles), len(menus)) == (1, 0, 1)
    assert clicks[0].world == pytest.approx((27, 27), abs=0.2)
    assert clicks[0].modifiers == Qt.KeyboardModifier.ShiftModifier
    QTest.mouseDClick(view.surface, LEFT, pos=at)
    assert len(doubles) == 1


def test_hover_is_reported(view):
    hovers = heard(view.hovered)
    QTest.mouseMove(view.surface, QPoint(100, 100))
    QTest.mouseMove(view.surface, QPoint(300, 200))
    assert hovers[-1].pixel == (300, 200)


@pytest.mark.parametrize("button", [LEFT, MIDDLE, RIGHT])
def test_a_drag_pans_and_is_no_click(view, button):
    clicks, menus, held = heard(view.clicked), heard(view.menu_requested), view.camera.to_world((300, 300))
    drag(view, button, (300, 300), (320, 310), (360, 250))
    assert view.camera.to_pixel(held) == pytest.approx((360, 250))
    assert not clicks and not menus


def test_a_tool_may_take_a_left_drag_only(view):
    seen, camera = [], view.camera

    class Tool:
        def move(self, pointer):
            seen.append(("move", pointer.pixel))

        def drop(self, pointer):
            seen.append(("drop", pointer.pixel))

    view.grab_drag = lambda pointer: seen.append(("grab", pointer.pixel)) or Tool()
    drag(view, LEFT, (300, 300), (301, 300), (340, 300))
    assert seen == [("grab", (300, 300)), ("move", (340, 300)), ("drop", (340, 300))] and view.camera == camera
    drag(view, MIDDLE, (300, 300), (340, 300))
    assert len(seen) == 3 and view.camera != camera


def test_the_wheel_zooms_about_the_cursor_from_the_whole_map_to_a_few_squares(view):
    held = view.camera.to_world((200, 150))
    for _ in range(8):
        wheel(view, 200, 150, 5)
    assert view.camera.to_pixel(held) == pytest.approx((200, 150))
    assert 3 <= view.camera.height / view.camera.scale <= 8
    for _ in range(8):
        wheel(view, 200, 150, -5)
    assert 100 < view.camera.height / view.camera.scale < 200


def test_a_nav_map_cannot_be_pushed_out_of_sight(view):
    for _ in range(40):
        QTest.keyClick(view, Qt.Key.Key_Right)
    assert view.camera.to_pixel((99, 50))[0] > 0


def test_a_pinch_zooms(view):
    scale, at, pinch = view.camera.scale, QPointF(50, 50), Qt.NativeGestureType.ZoomNativeGesture
    event = QNativeGestureEvent(pinch, QPointingDevice.primaryPointingDevice(), 2, at, at, at, 0.5, QPointF())
    QApplication.sendEvent(view.surface, event)
    assert view.camera.scale == pytest.approx(scale * 1.5)


def test_keys_pan_and_zoom_and_the_rest_go_to_the_parent(qtbot):
    keys = []

    class Parent(QWidget):
        def keyPressEvent(self, event):
            keys.append(event.key())

    qtbot.addWidget(parent := Parent())
    view = MapView(parent)
    before = view.camera
    for key in (Qt.Key.Key_Right, Qt.Key.Key_Plus, Qt.Key.Key_Escape):
        QTest.keyClick(view.surface, key)
    assert view.camera.centre[0] > before.centre[0] and view.camera.scale > before.scale
    assert keys == [Qt.Key.Key_Escape]


def test_each_sheet_keeps_its_camera_until_another_campaign_is_shown(view):
    fitted = view.camera
    view.look_at((10, 10), 40)
    close = view.camera
    view.show_sheet(view.campaign, GALAXY)
    view.show_sheet(sector(audience="players"), NAV)
    assert view.camera == close
    view.show_sheet(sector(id="another"), NAV)
    assert view.camera.scale == pytest.approx(fitted.scale, rel=0.1)


def test_a_follower_frames_the_same_world_at_its_own_size(view):
    view.set_camera(Camera((20, 30), 10, 450, 350))
    assert view.camera == Camera((20, 30), 20, 900, 700)
    view.resize(450, 700)
    assert view.camera == Camera((20, 30), 10, 450, 700)


def settle():
    for _ in range(5):
        QApplication.processEvents()


def test_one_paint_for_each_pan_none_while_idle_and_a_handful_of_items_at_any_size(view):
    view.show_sheet(crowd(2_500), GALAXY)
    settle()
    paints, grounds = view.renderer.paints, view.renderer.grounds
    for _ in range(5):
        view.pan(10, 5)
        settle()
    QTest.qWait(60)
    assert (view.renderer.paints, view.renderer.grounds) == (paints + 5, grounds)
    assert len(view.findChild(QGraphicsView).scene().items()) < 3


def test_hovering_repaints_only_for_a_new_square_or_a_new_overlay_and_never_the_ground(view):
    view.look_at((50, 50), 40)
    QTest.mouseMove(view.surface, QPoint(450, 350))
    settle()
    paints, grounds = view.renderer.paints, view.renderer.grounds
    QTest.mouseMove(view.surface, QPoint(455, 352))
    view.set_overlay(Overlay())
    settle()
    assert view.renderer.paints == paints
    QTest.mouseMove(view.surface, QPoint(500, 350))
    view.set_overlay(Overlay(hovered="sun"))
    settle()
    assert (view.renderer.paints, view.renderer.grounds) == (paints + 1, grounds)


def test_a_stretched_zoom_leaves_the_legend_alone_until_it_rests(view, qtbot):
    view.show_sheet(crowd(2_500), GALAXY)
    settle()
    heights = []

    class Watch(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Type.Paint:
                heights.append(event.rect().height())
            return False

    view.surface.installEventFilter(watch := Watch())
    view.zoom(0.9)
    QApplication.sendPostedEvents(view, QEvent.Type.UpdateRequest)
    assert heights == [view.height() - view.renderer.legend_height] != [view.height()]
    qtbot.waitUntil(lambda: heights[-1] == view.height())
    view.surface.removeEventFilter(watch)
