"""A Psi-Wars wing lost and found, MOO3 fleets, and a BRP drift."""

import pytest
from msgspec.structs import replace

from navigator.campaign.records import Encounter
from tests.ui.evenings.habits import call_it_a_night, see_it_through, take
from tests.ui.evenings.table import SIZES, seated
from tests.ui.live import texts

pytestmark = pytest.mark.parametrize("size", SIZES)


def test_a_psi_wars_wing_is_lost_and_found_again(open_desk, size, tmp_path, choose_file):
    desk = open_desk("psiwars", size=size)
    desk.session.put("Add", replace(desk.ship, id="second", name="Afterthought", leader=desk.ship.id))
    with seated(desk) as table:
        desk.plot_to("Perdita")
        desk.roll("18")
        for ship in (desk.ship, desk.named("Afterthought")):
            assert ship.status == "lost" and table.view.map.campaign.ships[ship.id].location != ship.location
        table.on_both_phones(lambda phone: "Badly lost" in str(phone.show))
        table.look("psiwars-lost")

        assert not call_it_a_night(desk).log
        table.save_and_reopen(tmp_path / "lost.starmap", choose_file)
        desk.key("B")
        desk.roll("5")
        for ship in (desk.ship, desk.named("Afterthought")):
            assert ship.status == "ready" and table.view.map.campaign.ships[ship.id].location == ship.location

        desk.plot_to("Lanternfall")
        see_it_through(desk, "5")
        assert desk.ship.location.system == desk.named("Afterthought").location.system == desk.named("Lanternfall").id
        table.keeps_secret("Unblinking", "Listening Post Nine")
        call_it_a_night(desk)


def test_three_moo3_fleets_fly_at_once_and_one_is_ambushed(open_desk, size):
    desk = open_desk("moo3", size=size)
    trap = Encounter(id="trap", name="The Toll's trap", shown_as="Ambush", system=desk.named("Tern").id)
    desk.session.put("Plan", trap)
    with seated(desk) as table:
        desk.runner.set_play_out(True)
        bound = {"Patient Mule": "Meridian", "Soft Answer": "Warp", "First Overture": "Tern"}
        for ship, system in bound.items():
            take(desk, ship)
            desk.plot_to(system)
            desk.go("Go")
        assert [desk.named(ship).status for ship in bound] == ["under-way"] * 3
        table.look("moo3-under-way")
        while "Use" not in desk.buttons():
            desk.press("Say nothing" if "Say nothing" in desk.buttons() else "Arrive")
        table.keeps_secret("Toll's trap", "Ambush", "Final Demand")
        desk.press("Use")
        assert (table.view.banner.text(), desk.ship.location.system) == ("⚠ Ambush", desk.named("Tern").id)
        table.on_both_phones(lambda phone: "Ambush" in str(phone.show))
        table.look("moo3-ambush")
        assert not call_it_a_night(desk).log


def test_a_brp_ship_drifts_and_limps_to_orbit(open_desk, size):
    desk = open_desk("brp", size=size)
    with seated(desk) as table:
        desk.plot_to("First Stone")
        desk.press("Fastest")
        desk.roll("00")
        assert desk.ship.status == "lost"
        table.look("brp-lost")
        desk.key("Ctrl+Z")
        desk.press("Fastest")
        desk.roll("90")
        assert (desk.ship.status, desk.ship.location.system) == ("adrift", desk.named("First Stone").id)
        table.on_both_phones(lambda phone: "drift" in str(phone.show).lower())
        assert "drift" in texts(table.view, True).lower()
        assert "Limp to orbit" in desk.travel.controls.note.text()
        table.look("brp-adrift")
        see_it_through(desk)
        assert (desk.ship.status, desk.ship.location.system) == ("ready", desk.named("First Stone").id)
        table.keeps_secret("Sabotage", "sabotage", "Final Notice")
        assert not call_it_a_night(desk).log
