import pytest

from navigator.export.page import page
from navigator.players.campaign import players_campaign
from navigator.rulesets import rulebook
from tests.export import browsers


@pytest.fixture(scope="module", params=["chromium", "webkit"])
def browser(request):
    with getattr(browsers, request.param)() as driver:
        yield driver


@pytest.fixture
def read(browser, tmp_path):
    """Opens a campaign's page. No script may fail on the last one opened."""
    opened = []

    def open_page(campaign, device="desktop", gm=False, address="", **options):
        path = tmp_path / "map.html"
        path.write_bytes(page(rulebook(), campaign if gm else players_campaign(rulebook(), campaign), **options))
        opened.append(browsers.Reader(browser, path, device, address))
        return opened[-1]

    yield open_page
    assert not opened or opened[-1].run("try { localStorage.clear() } catch {} return faults") == []
