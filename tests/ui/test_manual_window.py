"""The manual in the window: its links can be followed, and each menu item that it names is there."""

import re

import pytest
from PySide6.QtCore import QPoint, QUrl
from PySide6.QtWidgets import QListWidget, QTextBrowser

from navigator.ui.shell.manual import Manual
from tests.test_manual import PAGES, ROOT, links


@pytest.fixture
def manual(qtbot):
    qtbot.addWidget(manual := Manual())
    manual.resize(1000, 400)
    manual.show()
    return manual


def test_a_link_opens_its_page_at_its_heading(manual):
    page = manual.findChild(QTextBrowser)
    page.anchorClicked.emit(QUrl("rulesets/ffg.md"))
    page.anchorClicked.emit(QUrl("../routes.md#which-route-is-best"))
    assert manual.findChild(QListWidget).currentItem().text() == "Routes and their odds"
    assert page.cursorForPosition(QPoint(30, 8)).block().text() == "Which route is best"


def test_every_link_can_be_followed(manual):
    page = manual.findChild(QTextBrowser)
    pages = manual.findChild(QListWidget)
    for path in PAGES[1:]:
        for link in (link for link in links(path) if not link.endswith(".png")):
            pages.setCurrentRow(0)
            page.anchorClicked.emit(QUrl(path.relative_to(ROOT / "docs").as_posix()))
            page.anchorClicked.emit(QUrl(link))
            target = path.parent / (link.partition("#")[0] or path.name)
            first_line = target.read_text(encoding="utf-8").partition("\n")[0]
            assert first_line.lstrip("# ").replace("`", "") in page.toPlainText(), link


def test_a_link_to_a_preset_shows_it_line_by_line(manual):
    page = manual.findChild(QTextBrowser)
    page.anchorClicked.emit(QUrl("../resources/presets/pool.toml"))
    assert 'id = "pool"' in page.toPlainText().splitlines()


def paths_in(menu, above=()):
    for action in menu.actions():
        path = (*above, action.text().replace("&", "").rstrip("…"))
        yield " › ".join(path)
        if action.menu():
            action.menu().aboutToShow.emit()
            yield from paths_in(action.menu(), path)


def test_the_manual_names_only_menu_items_that_are_there(desk):
    text = " ".join(word for page in PAGES for word in page.read_text(encoding="utf-8").split())
    named = set(re.findall(r"\*((?:File|Edit|View|Map|Travel|Players|Help) › [^*]+)\*", text))
    assert len(named) > 10
    assert named - set(paths_in(desk.window.menuBar())) == set()
