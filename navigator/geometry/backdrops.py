"""Which pictures lie behind a map, and where."""

import io

from navigator.campaign.campaign import Campaign
from navigator.campaign.records import Backdrop
from navigator.geometry.camera import Box
from navigator.geometry.scene import Sheet


def backdrops_on(campaign: Campaign, sheet: Sheet) -> list[Backdrop]:
    here = (sheet.view, "" if sheet.view == "galaxy" else sheet.system)
    return [one for one in campaign.backdrops.values() if (one.view, one.system) == here and not sheet.around]


def box_of(campaign: Campaign, backdrop: Backdrop) -> Box:
    """In world coordinates. A picture that cannot be read counts as square, so that it can still be picked."""
    import imagesize  # type: ignore[import-untyped]

    picture = campaign.pictures.get(backdrop.picture)
    across, down = imagesize.get(io.BytesIO(picture.data if picture else b""))
    height = backdrop.width * (down / across if across > 0 else 1)
    return backdrop.x, backdrop.y, backdrop.x + backdrop.width, backdrop.y + height
