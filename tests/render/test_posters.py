"""What a poster has that the screen lacks: regions outlined and named, and insets."""

from random import Random

import numpy as np
import pytest
from PySide6.QtGui import QImage, QPainter

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.shapes import contains
from navigator.campaign.records import Settings, System
from navigator.campaign.style.choices import MapStyle
from navigator.campaign.style.provinces import provinces
from navigator.generate.territories import territories_from
from navigator.geometry.scene import Sheet
from navigator.players.campaign import players_campaign
from navigator.render.draw.theme import theme
from navigator.render.print.pictures import paint_fitted, svg
from navigator.rulesets import rulebook

pytestmark = pytest.mark.usefixtures("qapp")


def marches(colour_by, knot=0):
    """Two reaches side by side, with a cult that only the GM knows in the north, and trades that lie anywhere."""
    random = Random(1)
    spots = [(x * 4 + random.random(), y * 4 + random.random()) for x in range(14) for y in range(14)]
    systems = [
        System(
            id=f"s{n}",
            name=f"Star {n}",
            x=x,
            y=y,
            shared=(("Reach", "Westreach" if x < 28 else "Eastreach"), ("Trade", random.choice(["Ore", "Grain"]))),
            details=(("Cult", "Ashen" if y < 20 else "Untouched"),),
        )
        for n, (x, y) in enumerate(spots)
    ]
    systems += [System(id=f"k{n}", name=f"Knot {n}", x=26.2 + n % 6 * 0.2, y=26.2 + n // 6 * 0.2) for n in range(knot)]
    return Campaign(Settings(id="marches", style=MapStyle(colour_by=colour_by)), systems)


def painted(campaign):
    image = QImage(2400, 1300, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        return paint_fitted(painter, campaign, Sheet(), (2400, 1300), theme("dark"), insets=True)


def test_each_region_is_outlined_round_its_own_systems_and_named():
    campaign = marches("Reach")
    found = {province.swatch.label: province.shape for province in provinces(campaign)}
    xy = np.array([(system.x, system.y) for system in campaign.systems.values()])
    assert (contains(found["Westreach"], xy) == (xy[:, 0] < 28)).all()
    assert (contains(found["Eastreach"], xy) == (xy[:, 0] > 28)).all()
    assert {"WESTREACH", "EASTREACH"} <= {placed.label.text for placed in painted(campaign).labels}


def test_values_that_lie_scattered_or_have_territories_already_are_not_outlined():
    assert provinces(marches("Trade")) == []
    campaign = marches("Reach")
    campaign.apply(campaign.edit("", territories_from(campaign, "Reach")))
    assert provinces(campaign) == []


def test_the_players_poster_outlines_no_secret():
    campaign = marches("Cult")
    assert b"ASHEN" in svg(campaign)
    assert b"ashen" not in svg(players_campaign(rulebook(), campaign)).lower()


def test_a_cluster_too_dense_to_letter_is_named_in_an_inset():
    knot = {f"k{n}" for n in range(24)}
    frame = painted(marches("", knot=24))
    assert len(knot & {placed.label.key for placed in frame.labels if not placed.leader}) < 14
    assert knot <= {placed.label.key for placed in (*frame.labels, *frame.in_insets)}


def test_a_map_with_room_for_every_name_has_no_inset():
    assert painted(marches("")).in_insets == []
