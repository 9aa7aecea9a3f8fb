"""From far off a large galaxy's regions are part of one kept picture, which must follow every edit."""

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtGui import QImage, QPainter

from navigator.campaign.parts.shapes import Circle
from navigator.campaign.records import Faction, Region
from navigator.geometry.camera import Camera
from navigator.render.draw.canvas import pixels_of
from navigator.render.draw.theme import theme
from navigator.render.layers import far_ground
from navigator.render.paint import paint
from tests.render.charts import GALAXY, crowd

pytestmark = pytest.mark.usefixtures("qapp")
CAMERA = Camera((25, 25), 10, 900, 700)
CLOUD = Region(id="cloud", kind="nebula", shape=Circle((12, 12), 3))
REALM = Region(id="realm", kind="territory", faction="crown", shape=Circle((36, 36), 3))
BEYOND = Region(id="beyond", kind="nebula", shape=Circle((64, 25), 3))  # outside the glow
CROWN = Faction(id="crown", colour="#ff2020")


def galaxy(*records):
    campaign = crowd(2_500)
    style = replace(campaign.settings.style, layers_off=("names", "lanes"))
    campaign.apply(campaign.edit("", [replace(campaign.settings, style=style), CROWN, *records]))
    return campaign


def shades(campaign):
    """The mean colour in the middle of each of the three regions."""
    image = QImage(900, 700, QImage.Format.Format_RGB32)
    image.fill("white")
    with QPainter(image) as painter:
        paint(painter, campaign, GALAXY, CAMERA, theme("dark"), furniture=False)
    pixels = pixels_of(image).view(np.uint8).reshape(700, 900, 4).astype(float)
    assert (pixels[..., :3].min(axis=2) > 250).mean() < 0.001, "part of the view was left bare"
    middles = (map(round, CAMERA.to_pixel(one.shape.centre)) for one in (CLOUD, REALM, BEYOND))
    return np.array([pixels[y - 15 : y + 15, x - 15 : x + 15].mean(axis=(0, 1)) for x, y in middles])


def differ(these, those):
    return (np.abs(these - those).max(axis=1) > 3).tolist()


def test_regions_look_as_they_do_when_painted_one_by_one(monkeypatch):
    campaign = galaxy(CLOUD, REALM, BEYOND)
    kept = shades(campaign)
    assert differ(kept, shades(galaxy())) == [True, True, True]
    monkeypatch.setattr(far_ground, "_MOST_STRETCH", 0)
    assert differ(kept, shades(campaign)) == [False, False, False]


def test_the_picture_follows_a_deletion_a_new_colour_and_a_layer_turned_off():
    campaign = galaxy(CLOUD, REALM)
    before, bare = shades(campaign), shades(galaxy())
    campaign.apply(campaign.edit("", drop=[CLOUD]))
    assert differ(shades(campaign), bare) == [False, True, False]
    campaign.apply(campaign.edit("", [replace(CROWN, colour="#20ff20")]))
    assert differ(shades(campaign), before)[1]
    style = replace(campaign.settings.style, layers_off=("names", "lanes", "territories"))
    campaign.apply(campaign.edit("", [replace(campaign.settings, style=style)]))
    assert differ(shades(campaign), bare) == [False, False, False]
