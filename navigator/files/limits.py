"""How large a campaign can be. Each limit is well above real use, and is there to refuse a mistake quickly."""

import math
from collections.abc import Mapping

from navigator.errors import NavigatorError
from navigator.figures import number

MEGABYTE = 1_000_000
MAX_FILE_BYTES = 1000 * MEGABYTE
MAX_PICTURE_BYTES = 50 * MEGABYTE
MAX_ALL_PICTURES_BYTES = 300 * MEGABYTE
MAX_PICTURE_PIXELS = 100_000_000
MAX_SYSTEMS = 250_000
MAX_LANES = 1_000_000
MAX_PLACES = 2_000_000
_MOST = {"systems": MAX_SYSTEMS, "lanes": MAX_LANES, "places": MAX_PLACES}


def check_file_size(size: int, what: str = "The file") -> None:
    _check_bytes(size, MAX_FILE_BYTES, what)


def check_picture(size: int, pixels: int = 0) -> None:
    _check_bytes(size, MAX_PICTURE_BYTES, "The picture")
    if pixels > MAX_PICTURE_PIXELS:
        raise NavigatorError(f"The picture has {pixels:,} pixels, and the limit is {MAX_PICTURE_PIXELS:,}.")


def check_all_pictures(size: int) -> None:
    _check_bytes(size, MAX_ALL_PICTURES_BYTES, "The size of all the campaign's pictures")


def check_counts(counts: Mapping[str, int]) -> None:
    """Takes the number of records by table, such as `{"systems": 12}`."""
    for table, most in _MOST.items():
        if counts.get(table, 0) > most:
            raise NavigatorError(f"A campaign holds at most {most:,} {table}, and this would have {counts[table]:,}.")


def _check_bytes(size: int, most: int, what: str) -> None:
    if size > most:
        megabytes = math.ceil(size * 100 / MEGABYTE) / 100  # rounded up, so that it never reads as the limit itself
        raise NavigatorError(f"{what} is {number(megabytes)} MB, and the limit is {number(most / MEGABYTE)} MB.")
