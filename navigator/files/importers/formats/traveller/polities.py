"""Who an allegiance code stands for, and in what colour, so that one polity is one faction across sectors."""

import re
import tomllib
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from xml.etree.ElementTree import Element

from navigator.bundled import bundled
from navigator.files.importers.formats.traveller.metadata import Sector

UNALIGNED = ("Non-aligned", "Unknown")
_STYLE = re.compile(r"([^{}]{1,2000})\{([^{}]*)\}")
_COLOUR = re.compile(r"(?<![\w-])color\s*:\s*([#\w]+)")


@cache
def _stock() -> dict[str, dict[str, str]]:
    return tomllib.loads(bundled("resources", "traveller-allegiances.toml").read_text("utf-8"))


def polity(code: str, sector: Sector, sectors: Sequence[Sector]) -> str:
    """The sector's own word for a code, unless that is a stock polity by another name; "" if nothing explains it."""
    stock = _stock()["codes"].get(code) or (_stock()["families"].get(code[:2], "") if len(code) == 4 else "")
    own = sector.allegiances.get(code, "")
    if own and not _stems(own) & _stems(stock):
        return own
    if stock or not code:
        return stock
    # Two-letter codes are used again in other parts of the galaxy, so only a neighbour's meaning holds.
    near = [sector, *(other for other in sectors if _adjoin(sector, other))]
    defined = (one.allegiances.get(code) for one in near)
    labels = (
        border.get("label") for one in near for _, border in one.elements("border") if border.get("allegiance") == code
    )
    return next(filter(None, defined), "") or min(filter(None, labels), default="")


def _stems(name: str) -> set[str]:
    return {word[:5] for word in re.findall(r"\w{5,}", name.casefold())} - {"confe", "feder", "empir", "world", "state"}


def _adjoin(a: Sector, b: Sector) -> bool:
    return abs(a.shift[0] - b.shift[0]) <= 32 and abs(a.shift[1] - b.shift[1]) <= 40


def colour_of(border: Element, name: str, sector: Sector) -> str:
    """Its own, or else its sector's stylesheet's, or else the polity's usual one; "" if there is none."""
    import webcolors

    styled = ""
    for _, sheet in sector.elements("stylesheet"):
        for selectors, rules in _STYLE.findall(re.sub(r"(?s)/\*.*?(\*/|$)", "", sheet.text or "")):
            chosen = f"border.{border.get('allegiance')}" in map(str.strip, selectors.split(","))
            styled = found[1] if chosen and (found := _COLOUR.search(rules)) else styled
    colour = border.get("color") or styled or _stock()["colours"].get(name, "")
    with suppress(ValueError):
        return str(webcolors.normalize_hex(colour) if colour.startswith("#") else webcolors.name_to_hex(colour))
    return ""
