"""Names that the program made, and pictures with more in their files than pixels."""

import io

import pytest
from PIL import Image, PngImagePlugin

from navigator.files.format import encode
from navigator.players.campaign import players_campaign
from navigator.players.cards import card_of
from navigator.players.mirror import Mirror
from tests.players.world import changed, rules, world

RULES = rules()


@pytest.mark.parametrize("known", ["hidden", "detected"])
def test_a_factions_territory_and_craft_lose_its_name_with_it(known):
    campaign = world()
    changed(campaign, "reach", name="The League")
    changed(campaign, "shadow", name="League Corvette 2", faction="league", known="charted")
    mirror = Mirror(RULES, campaign)
    mirror.update(changed(campaign, "league", known=known))
    assert b"League" not in encode(mirror.campaign) + encode(players_campaign(RULES, campaign))
    assert (mirror.campaign.regions["reach"].name, mirror.campaign.ships["kestrel"].name) == ("Territory", "Kestrel")
    mirror.update(changed(campaign, "league", known="charted"))
    assert mirror.campaign.regions["reach"].name == "The League"


def test_a_moon_and_a_cloud_are_as_nameless_as_what_they_were_named_for():
    campaign = world()
    changed(campaign, "tithe", name="Harrowa")
    changed(campaign, "harrow", known="detected")
    changed(campaign, "claim", name="The Shroud", kind="nebula", known="hidden")
    changed(campaign, "belt", name="The Shroud", kind="nebula")
    players = players_campaign(RULES, campaign)
    assert (players.places["tithe"].name, players.terrain["belt"].name) == ("Moon", "Nebula")


def test_a_backdrop_does_not_bear_the_name_of_its_file():
    campaign = world()
    changed(campaign, "sky", name="traitor base is at Oss")
    assert b"traitor" not in encode(players_campaign(RULES, campaign))


def saved(format, **options):
    written = io.BytesIO()
    Image.new("RGB", (6, 4), (200, 30, 30)).save(written, format, **options)
    return written.getvalue()


def exif(orientation):
    tags = Image.Exif()
    tags[0x010E] = "traitor"
    tags[0x0112] = orientation
    return tags


def png_with_text():
    text = PngImagePlugin.PngInfo()
    text.add_text("Comment", "traitor")
    text.add(b"laYr", b"traitor", after_idat=True)
    return saved("PNG", pnginfo=text) + b"traitor"


@pytest.mark.parametrize(
    ("data", "size"),
    [
        (png_with_text(), (6, 4)),
        (saved("JPEG", comment="traitor", exif=exif(1), progressive=True) + b"traitor", (6, 4)),
        (saved("JPEG", comment="traitor", exif=exif(6)), (4, 6)),
        (saved("GIF", comment="traitor"), (6, 4)),
        (saved("WEBP", exif=exif(1)), (6, 4)),
    ],
    ids=["png", "jpeg", "turned", "gif", "webp"],
)
def test_a_stored_picture_goes_out_with_its_pixels_alone(data, size):
    campaign = world()
    changed(campaign, "chart", data=data)
    given = players_campaign(RULES, campaign).pictures["chart"].data
    changed(campaign, "raider", portrait="chart")
    assert card_of(campaign, players_campaign(RULES, campaign), "raider").picture == given
    image = Image.open(io.BytesIO(given)).convert("RGB")
    assert b"traitor" in data and b"traitor" not in given
    assert image.size == size and image.getpixel((1, 1)) == pytest.approx((200, 30, 30), abs=6)
