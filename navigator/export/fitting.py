"""Keeping a hand-out small enough to post."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.files.format import encode

MOST_BYTES = 10_000_000  # that Discord takes as one file
_LEAST_FOR_PICTURES = 1_000_000  # bytes that they keep on a map so large that it cannot fit anyway


def with_pictures_fitted(campaign: Campaign, write: Callable[[Mapping[str, bytes]], bytes]) -> bytes:
    """`write` is given the pictures by id, and stores them in base 64. The GM's own copy keeps them whole."""
    pictures = {id: picture.data for id, picture in campaign.pictures.items()}
    whole = write(pictures)
    if len(whole) <= MOST_BYTES or not pictures or campaign.settings.audience == "gm":
        return whole
    from navigator.render.print.shrinking import shrunk_to_fit

    # Base 64 writes four bytes for every three.
    room = sum(map(len, pictures.values())) - (len(whole) - MOST_BYTES) * 3 // 4 - 4 * len(pictures)
    return write(shrunk_to_fit(pictures, room if room > 0 else _LEAST_FOR_PICTURES))


def campaign_file(campaign: Campaign) -> bytes:
    def write(pictures: Mapping[str, bytes]) -> bytes:
        copy = campaign.copy()
        copy.pictures.update({id: replace(campaign.pictures[id], data=data) for id, data in pictures.items()})
        return encode(copy)

    return with_pictures_fitted(campaign, write) if campaign.pictures else encode(campaign)
