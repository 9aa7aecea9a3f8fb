"""Each menu item that the manual names is in that menu."""

import re

from tests.test_manual import PAGES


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
