import os
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace
from PySide6.QtGui import QColor, QImage

from navigator.campaign.parts.locations import Location
from navigator.campaign.trips import Course
from navigator.errors import Cancelled, NavigatorError
from navigator.figures import duration, percent
from navigator.geometry.scene import Overlay, Sheet
from navigator.render.draw.theme import THEMES, theme
from navigator.render.print.atlas import MAX_SYSTEMS, atlas
from navigator.render.print.pictures import GM_COPY, MAX_SIDE, png, svg
from navigator.rulesets import rulebook
from navigator.travel.plan.journeys import plan_journey
from tests.render.charts import GALAXY, NAV, SHEETS, busy, crowd, sector

pytestmark = pytest.mark.usefixtures("qapp")
SMALL = (800, 600)


def texts(drawing):
    return [node.text for node in ElementTree.fromstring(drawing).iter("{http://www.w3.org/2000/svg}text")]


def read(pdf, mode="-layout"):
    if not shutil.which("pdftotext"):
        pytest.skip("needs pdftotext, from poppler-utils")
    text = subprocess.run(["pdftotext", mode, "-", "-"], input=pdf, capture_output=True, check=True).stdout
    return " ".join(text.decode().split())


@pytest.mark.parametrize("name", THEMES)
def test_a_png_has_the_size_and_the_theme_asked_for(name):
    image = QImage.fromData(png(sector(), NAV, (640, 333), theme(name)))
    assert (image.width(), image.height(), image.pixelColor(1, 100).name()) == (640, 333, theme(name).space)


def test_a_bare_nav_map_lines_up_with_a_tabletop_s_grid():
    overlay = Overlay(waypoints=(Location(system="veyra", square=(10, 90)),))
    image = QImage.fromData(png(sector(audience="players"), NAV, (1000, 1000), furniture=False, overlay=overlay))
    assert all(image.pixelColor(105 + across, 905) == QColor(theme("dark").accent) for across in (-7, 6))
    assert not {"Planet", "10", "Veyra"} & set(texts(svg(sector(), NAV, SMALL, furniture=False)))


@pytest.mark.parametrize("size", [(0, 100), (100, -1), (MAX_SIDE + 1, 100), (float("nan"), 100)])
def test_a_size_past_the_limits_is_refused(size):
    with pytest.raises(NavigatorError, match="8,192"):
        png(sector(), GALAXY, size)


def test_a_missing_system_is_refused():
    with pytest.raises(NavigatorError, match="not on this map"):
        svg(sector(), Sheet("nav", "nowhere"))
    with pytest.raises(NavigatorError, match="not on this map"):
        atlas(sector(), ["nowhere"])


@pytest.mark.parametrize("sheet", SHEETS[:4])
def test_text_stays_text_in_an_svg(sheet):
    campaign, name = sector(), "</text><b>=1+1 & a|b"
    renamed = [replace(one, name=name + "\n\x07") for one in (campaign.systems["maw"], campaign.places["brume"])]
    campaign.apply(campaign.edit("Rename", renamed))
    assert name in texts(svg(campaign, sheet, (1200, 900), overlay=busy(sheet)))


@pytest.mark.parametrize("furniture", [True, False])
def test_only_the_gm_s_copy_is_marked(furniture):
    assert GM_COPY in texts(svg(sector(), GALAXY, SMALL, furniture=furniture))
    assert GM_COPY.encode() not in svg(sector(audience="players"), GALAXY, SMALL, furniture=furniture)


def test_a_picture_needs_no_display_and_no_installed_font(tmp_path):
    (tmp_path / "fonts.conf").write_text("<fontconfig/>")
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {key: value for key, value in os.environ.items() if key not in hidden}
    script = (
        "from navigator.campaign.campaign import Campaign; "
        "from navigator.render.print import pictures; from navigator.render.draw import theme;"
        "from PySide6.QtGui import QFontInfo;"
        "print(pictures.png(Campaign(), size=(200, 200))[1:4].decode(), QFontInfo(theme.font(12)).family())"
    )
    environment["FONTCONFIG_FILE"] = str(tmp_path / "fonts.conf")
    done = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["PNG", "Inter"]


def test_an_atlas_has_places_and_descriptions_and_notes_only_for_the_gm():
    gm, players = read(atlas(sector())), read(atlas(sector(audience="players")))
    for words in ("The Harrow Reach", "The League's granary.", "Wheat to the horizon.", "27x27", "Around Brume"):
        assert words in gm and words in players
    for words in (GM_COPY, "The governor is a spy.", "A vault."):
        assert words in gm and words not in players
    assert "Wheat" not in read(atlas(sector(), ["oss"]))


def test_a_briefing_gives_each_stage_and_the_totals():
    campaign = sector()
    journey = plan_journey(rulebook(), campaign, campaign.ship, Course(end=Location(system="ixion")))
    text = read(atlas(campaign, [], journey))
    wanted = ["Route briefing", duration(journey.hours), percent(journey.success)]
    wanted += [words for stage in journey.stages for words in (stage.title, duration(stage.plan.hours))]
    assert all(words.replace(" ", "") in text.replace(" ", "") for words in wanted)


def test_a_briefing_s_arrow_points_at_the_destination_when_the_names_run_right_to_left():
    campaign = sector()
    renamed = [replace(campaign.systems["veyra"], name="אאא"), replace(campaign.systems["ixion"], name="בבב")]
    campaign.apply(campaign.edit("Rename", [*renamed, replace(campaign.ship, location=Location(system="veyra"))]))
    journey = plan_journey(rulebook(), campaign, campaign.ship, Course(end=Location(system="ixion")))
    briefing = read(atlas(campaign, [], journey), "-bbox").partition("briefing")[2]  # words from left to right
    assert briefing.index("א") < briefing.index("→") < briefing.index("ב")


def test_long_prose_runs_over_pages_and_loses_nothing():
    prose = " ".join(f"word{n}😀" for n in range(1500))
    text = read(atlas(sector(description=prose), []))
    assert all(f"word{n}" in text for n in range(1500))


def test_an_atlas_has_a_limit_and_can_be_cancelled():
    with pytest.raises(NavigatorError, match=f"at most {MAX_SYSTEMS}"):
        atlas(campaign := crowd(MAX_SYSTEMS + 1), list(campaign.systems))

    def cancel(done, doing):
        if done:
            raise Cancelled

    with pytest.raises(Cancelled):
        atlas(sector(), progress=cancel)
