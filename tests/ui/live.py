"""What the players can see of a game in progress."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

_TEXTS = ("text", "toolTip", "statusTip", "whatsThis", "windowTitle", "accessibleName", "accessibleDescription")


def players_window(desk, motion=False):
    desk.window.set_motion(motion)
    desk.key("F9")
    view = desk.window.screens.player_window
    view.setUpdatesEnabled(False)  # `picture` paints it when it is looked at
    desk.activate()
    return view


def texts(window, visible_only=False):
    """Every word that a window holds, for the eye or for a screen reader."""
    parts = [window, *window.findChildren(QWidget)]
    parts = [one for one in parts if one.isVisible()] if visible_only else parts + window.findChildren(QAction)
    parts += [] if visible_only else window.actions()
    return "\n".join(str(text) for part in parts for name in _TEXTS if (text := part.property(name)))


def picture(view):
    view.layers.settle()
    view.setUpdatesEnabled(True)
    return view.grab().toImage()


def play_out(desk, to, *dice):
    desk.plot_to(to)
    if not desk.runner.play_out:
        desk.press("Play it out")
    desk.roll(*dice)


def unpainted(desk):
    """Painting the GM's window would take most of a test's time, and none here looks at it."""
    desk.window.desk.setUpdatesEnabled(False)
    return desk
