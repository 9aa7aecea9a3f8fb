"""Traveller: five deliveries in the best order, a system that nobody prepared, and a misjump."""

import json
import re

import pytest
from PySide6.QtGui import QGuiApplication

from navigator.campaign.campaign import Campaign
from navigator.ui.panels.answer import belief
from tests.ui.evenings.habits import call_it_a_night
from tests.ui.evenings.table import SIZES, seated
from tests.ui.hosting import add_ship, export, import_folder
from tests.ui.live import texts

# One column of worlds, two hexes apart, so that the best order is straight down it.
SECTOR = """Hex\tName\tUWP\tBases\tRemarks\tZone\tPBG\tAllegiance\tStars
0101\tKorrin\tA788899-C\tN\tRi Ph\t\t703\tVg\tF7 V
0103\tTally\tA565677-8\tS\tAg Ni\t\t200\tVg\tG1 V
0105\tBrink\tB000453-B\t\tAs\tA\t801\tNa\tM2 V
0107\tOssel\tC9A4310-9\t\tFl\t\t402\tNa\tK1 V
0109\tPardon\tB650555-A\t\tDe\t\t110\tNa\tG8 V
0111\tVetch\tA443777-9\t\tPo\t\t901\tNa\tK5 V
"""
CLEAN = ("10", "3", "12", "10")  # the plot, its time, the engineer and the jump
BOTCHED = ("10", "3", "2", "2")


@pytest.fixture
def trader(open_desk, boxes, qtbot, tmp_path):
    def at_korrin(size):
        desk = open_desk(Campaign(), size=size)
        (tmp_path / "Verge.tab").write_text(SECTOR)
        import_folder(desk, boxes, qtbot, tmp_path / "Verge.tab", "cepheus")
        add_ship(desk, "Korrin", "Marigold")
        return desk

    return at_korrin


def calls(desk):
    return [desk.campaign.systems[hop.target].name for hop in desk.plotter.option.truth.hops]


def build(desk, system):
    desk.key("1")
    desk.key("F")
    desk.double_click(desk.named(system).name)
    desk.press("Build this system")


@pytest.mark.parametrize("size", SIZES)
def test_five_deliveries_an_unprepared_system_and_a_misjump(trader, size, tmp_path, choose_file):
    desk = trader(size)
    with seated(desk) as table:
        build(desk, "Ossel")
        table.keeps_secret("Ossel Starport", "14,400 km", "C9A4310")
        desk.key("1")

        desk.plot_to("Pardon, Tally, Vetch, Ossel and Brink")
        desk.press("Best order")
        # The crew can only guess at fuel until it has the details. It then draws water, which is quicker than buying.
        assert "Draw water" not in [stage.title for stage in desk.plotter.options[0].believed.stages]
        assert calls(desk) == ["Tally", "Brink", "Ossel", "Pardon", "Vetch"]
        desk.roll(*CLEAN)
        # A jump burns a tenth of the ship's 200 tons for each parsec.
        assert (desk.ship.location.system, desk.ship.fuel) == (desk.named("Tally").id, 0)
        assert "Jump check passed" in texts(table.view, True)
        desk.key("Ctrl+Z")
        assert not desk.log and calls(desk)[0] == "Tally"

        # This time Ann rolls on her phone, and the GM still presses one key.
        table.ann.ask("take", ship=table.key("Marigold"))
        desk.window.link.host.board.grant(table.ann.me)
        table.until(lambda: desk.runner.game.taken)
        desk.key("R")
        answered = 0
        for typed in (*CLEAN, "21"):
            table.ann.until(lambda last=answered: (table.ann.show.get("prompt") or {}).get("number", 0) > last)
            answered = table.ann.show["prompt"]["number"]
            assert "problem" not in table.ann.ask("roll", number=answered, typed=typed)
        desk.settle()
        assert (desk.ship.location.system, len(desk.log)) == (desk.named("Tally").id, 4)

        build(desk, "Tally")
        table.on_both_phones(lambda phone: phone.named("Tally Highport"))
        assert "8,000 km" in table.told()
        table.keeps_secret("Scout Base", "A565677")
        table.look("traveller-built")

        assert not call_it_a_night(desk).log
        table.save_and_reopen(tmp_path / "verge.starmap", choose_file)
        desk.key("B")
        assert calls(desk) == ["Brink", "Ossel", "Pardon", "Vetch"]
        desk.plot_to("Brink, Ossel, Pardon and Vetch")
        desk.plotter.choose(len(desk.plotter.options) - 1)
        desk.settle()
        assert "it depends on the unshared UWP" in belief(desk.campaign, desk.plotter.option)
        table.look("traveller-unshared")
        desk.press("Share those details")
        assert not any(option.secret for option in desk.plotter.options)
        desk.roll()  # drawing water
        desk.roll(*BOTCHED)
        assert desk.ship.location.system != desk.named("Brink").id and "Misjump" in texts(table.view)
        table.on_both_phones(lambda phone: "Misjump" in str(phone.show))
        assert desk.travel.ship.where.text().startswith("Adrift in deep space near")
        table.look("traveller-misjump")
        call_it_a_night(desk)


def test_the_gm_takes_a_route_that_a_player_chose_on_the_page(trader, boxes, tmp_path):
    desk = trader(SIZES[0])
    page = export(desk, boxes, "html", tmp_path / "verge.html").read_text("utf-8")
    trips = json.loads(re.search('id="data">(.*?)</script>', page, re.S)[1])["trips"]["crews"][0]["trips"]
    line = next(way["line"] for trip in trips for way in trip.get("ways", ()) if "to Brink" in way["line"])
    QGuiApplication.clipboard().setText(f"Ann: {line}")
    desk.key("Ctrl+V")
    assert calls(desk) == ["Tally", "Brink"]
    desk.plot_to("Tally")
    option = desk.plotter.option
    # The crew has seen Korrin for itself, and Tally is of the size that it supposes.
    assert option.believed.hours == option.truth.hours and not belief(desk.campaign, option)
