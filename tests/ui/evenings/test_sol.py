"""Sol: a launch window, and a chase under thrust."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from navigator.travel.fly.fleet.paths import are_together
from tests.ui.evenings.habits import call_it_a_night, see_it_through
from tests.ui.evenings.table import SIZES, seated
from tests.ui.live import texts
from tests.ui.test_systems import charted


@pytest.mark.parametrize("size", SIZES)
def test_the_window_to_mars_and_a_chase_after_a_freighter(open_desk, size, tmp_path, choose_file):
    desk = open_desk("sol", size=size)
    with seated(desk) as table:
        desk.press("Begin")
        assert "140" not in texts(table.view, True) + texts(desk.travel.ship, True)  # nothing here burns fuel
        desk.click("Mars")
        today = desk.plotter.option.truth.hours
        QTest.keyClick(charted(desk), Qt.Key.Key_Return)
        desk.settle()
        crossing = desk.plotter.option.truth.hours
        assert crossing < 0.6 * today
        desk.press("Wait until then")
        left = desk.campaign.settings.clock
        desk.press("Play it out")
        desk.go("Go")
        desk.key("H")
        table.keeps_secret("quarantine cutter")

        # The crew thinks better of it, and then better again.
        desk.plot_to("Tin Ox")
        desk.go("Divert")
        assert desk.ship.trip.course.quarry == desk.named("Tin Ox").id
        desk.key("Ctrl+Z")
        desk.key("Esc")
        table.save_and_reopen(tmp_path / "sol.starmap", choose_file)
        desk.key("B")
        see_it_through(desk)
        assert desk.ship.location.place == desk.named("Mars").id
        assert desk.campaign.settings.clock == pytest.approx(left + crossing)

        desk.plot_to("Tin Ox")
        due = desk.campaign.settings.clock + desk.plotter.option.truth.hours
        see_it_through(desk)
        assert are_together(desk.campaign, desk.ship.location, desk.named("Tin Ox").location)
        assert desk.campaign.settings.clock == pytest.approx(due)
        date = desk.window.on_air.frame().date
        table.on_both_phones(lambda phone: phone.map["head"]["date"] == date)
        table.look("sol-caught")
        call_it_a_night(desk)
