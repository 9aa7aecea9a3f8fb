"""The finish: keys, names, contrast, help and the welcome screen."""

from collections import Counter

import pytest
from PySide6.QtCore import QEvent, QObject, QPropertyAnimation
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QListWidget,
    QPlainTextEdit,
    QTextBrowser,
    QWidget,
)

from navigator import __version__
from navigator.bundled import bundled
from navigator.files.samples import SAMPLES
from navigator.render.draw.theme import THEMES, theme

CONTROLS = (QAbstractButton, QAbstractItemView, QAbstractSpinBox, QComboBox, QLineEdit, QPlainTextEdit)


def busy_desk(open_desk, sample):
    desk = open_desk(sample)
    desk.plotter.set_course(next(iter(desk.campaign.journeys.values())).course)
    desk.session.select([desk.ship.id])
    desk.settle()
    return desk


@pytest.mark.parametrize("sample", SAMPLES)
def test_it_fits_720p_and_every_control_has_a_name(open_desk, sample):
    desk = busy_desk(open_desk, sample)
    for tool in ("P", "E"):
        desk.key(tool)
        assert desk.window.size().toTuple() == (1280, 720)
        for control in desk.window.findChildren(QWidget):
            part = isinstance(control, QHeaderView) or isinstance(control.parent(), CONTROLS)
            if isinstance(control, CONTROLS) and control.isVisible() and not part:
                assert control.accessibleName() or (isinstance(control, QAbstractButton) and control.text()), control


def test_no_panel_flashes_up_as_a_window_of_its_own(open_desk, qapp):
    shown = []

    class Watch(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Type.Show and isinstance(watched, QWidget) and watched.isWindow():
                shown.append(type(watched).__name__)
            return False

    qapp.installEventFilter(watch := Watch())
    desk = busy_desk(open_desk, "wcrpg")
    desk.roll("50")
    desk.key("E")
    qapp.removeEventFilter(watch)
    assert shown == ["MainWindow"]


def test_no_two_commands_share_a_key_and_the_sheet_lists_them_all(desk):
    commands = [command for command in desk.window.commands.by_id.values() if command.keys]
    assert max(Counter(command.keys for command in commands).values()) == 1
    listed = {label.text() for label in desk.window.help.shortcuts().findChildren(QLabel)}
    assert {command.title.rstrip("…") for command in commands} <= listed


def test_the_manual_holds_every_page(desk):
    dialog = desk.window.help.manual()
    pages, text = dialog.findChild(QListWidget), dialog.findChild(QTextBrowser)
    assert pages.count() == len(list(bundled("docs").rglob("*.md")))
    for index in range(pages.count()):
        pages.setCurrentRow(index)
        assert text.toPlainText().strip().startswith(pages.item(index).text())


def test_the_about_box_gives_the_version(desk):
    assert any(__version__ in label.text() for label in desk.window.help.about().findChildren(QLabel))


def test_the_welcome_screen_opens_a_sample(desk):
    desk.press("Samples and recent files")
    desk.window.pages.currentWidget().cards["ffg"].click()
    desk.settle()
    assert desk.campaign.settings.interstellar == "ffg" and desk.window.map.isVisible()


def luminance(colour):
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in QColor(colour).getRgbF()[:3]]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("name", THEMES)
def test_text_has_the_contrast_that_wcag_asks(name):
    inks, grounds = (
        ("text", "muted", "accent", "good", "warning", "danger", "secret"),
        ("space", "window", "panel", "raised"),
    )
    for pair in [
        *((ink, ground) for ink in inks for ground in grounds),
        ("on_accent", "accent"),
        ("on_accent", "danger"),
    ]:
        darker, lighter = sorted(luminance(getattr(theme(name), part)) for part in pair)
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, pair


def test_hovering_and_plotting_leave_no_widgets_behind(desk):
    def widgets_after(squares):
        for square in squares:
            desk.hover(square)
            desk.click(square)
        desk.click((90, 70))
        # Qt makes one of these whenever it lays out the docks, and deletes it a moment later.
        return len(desk.window.findChildren(QObject)) - len(desk.window.findChildren(QPropertyAnimation))

    assert widgets_after([(x, 70) for x in range(5, 90, 10)]) == widgets_after([(x, 70) for x in range(5, 90, 10)])
