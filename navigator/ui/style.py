"""The look of every widget, from the same theme that paints the map."""

from string import Template

from msgspec.structs import asdict
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication, QToolTip

from navigator.bundled import bundled
from navigator.render.draw.theme import FAMILY, Theme, font, theme

_ROLES = {
    QPalette.ColorRole.Window: "window",
    QPalette.ColorRole.WindowText: "text",
    QPalette.ColorRole.Base: "panel",
    QPalette.ColorRole.AlternateBase: "window",
    QPalette.ColorRole.Text: "text",
    QPalette.ColorRole.PlaceholderText: "muted",
    QPalette.ColorRole.Button: "raised",
    QPalette.ColorRole.ButtonText: "text",
    QPalette.ColorRole.Highlight: "accent",
    QPalette.ColorRole.HighlightedText: "on_accent",
    QPalette.ColorRole.Link: "accent",
    QPalette.ColorRole.ToolTipBase: "raised",
    QPalette.ColorRole.ToolTipText: "text",
}


def current_theme() -> Theme:
    application = QApplication.instance()
    return theme((application and application.property("theme")) or "dark")


def use_typeface() -> QApplication:
    """Before the first widget is made, since each takes the application's font as it is then."""
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    if application.font().family() != FAMILY:
        application.setStyle("Fusion")
        application.setFont(font(13))
    return application


def apply_theme(chosen: Theme) -> None:
    application = use_typeface()
    if application.property("theme") == chosen.name:
        return
    application.setProperty("theme", chosen.name)
    palette = QPalette(QColor(chosen.raised), QColor(chosen.window))
    for role, colour in _ROLES.items():
        palette.setColor(role, QColor(getattr(chosen, colour)))
    application.setPalette(palette)
    folder = bundled("resources", "themes")
    sheet = Template((folder / "widgets.qss").read_text(encoding="utf-8"))
    application.setStyleSheet(sheet.substitute(asdict(chosen), folder=folder.as_posix()))
    if QToolTip.font().family() != FAMILY:  # a first sheet brings back the system's fonts for menus, lists and tips
        application.setFont(font(13))
