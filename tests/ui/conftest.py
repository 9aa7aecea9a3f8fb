import pytest

from navigator.files.samples import load_sample
from tests.ui.desk import Desk


@pytest.fixture
def open_desk(qapp):
    """Opens the main window on a campaign, or on a sample by its name."""
    desks = []

    def open_one(campaign="wcrpg", **options):
        desks.append(Desk(load_sample(campaign) if isinstance(campaign, str) else campaign, **options))
        return desks[-1]

    yield open_one
    for desk in desks:
        desk.close()


@pytest.fixture
def desk(open_desk):
    return open_desk()


@pytest.fixture
def choose_file(monkeypatch):
    """Answers the next file choosers with these paths."""
    paths = []
    for chooser in ("getOpenFileName", "getSaveFileName"):
        monkeypatch.setattr(f"PySide6.QtWidgets.QFileDialog.{chooser}", lambda *_, **__: (str(paths.pop(0)), ""))
    return paths.append
