import pytest

from tests.export import browsers
from tests.link.phones import Phones
from tests.link.sockets import Game
from tests.players.world import changed, world


@pytest.fixture
def start():
    """Starts games with their links up. By default the campaign is the small one with a secret of every kind."""
    games = []

    def start_one(campaign=None):
        if campaign is None:
            changed(campaign := world(), "campaign", active_ship="kestrel")
        games.append(Game(campaign))
        return games[-1]

    yield start_one
    for game in games:
        game.close()


@pytest.fixture
def game(start):
    return start()


@pytest.fixture(scope="module", params=["chromium", "webkit"])
def browser(request):
    with getattr(browsers, request.param)() as driver:
        yield driver


@pytest.fixture
def phones(browser):
    """Opens the link on several phones. No script may fail on any of them."""
    opened = []

    def open_on(count, url, pump):
        opened.append(Phones(browser, url, count, pump))
        return opened[-1].all

    yield open_on
    for group in opened:
        faults = [fault for phone in group.all for fault in phone.run("return faults")]
        group.close()
        assert faults == []
