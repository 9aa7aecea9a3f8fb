"""What a Traveller world's details say: its Universal World Profile, bases, gas giants and travel zone."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

from navigator.campaign.records import System

# Starport; size, atmosphere, hydrographics, population, government and law; tech level.
_UWP = re.compile(r"[A-HXY?][0-9A-Z?]{6}-[0-9A-Z?]")
DIGITS = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"  # Traveller counts on past 9 in letters, without I and O.
_CAPITALS = frozenset({"Cp", "Cs", "Cx"})
_Zone = Literal["", "amber", "red"]
_ZONES: dict[str, _Zone] = {"A": "amber", "U": "amber", "R": "red", "F": "red"}


class Profile(NamedTuple):
    uwp: str
    gas_giant: bool
    bases: str  # a letter for each
    zone: _Zone
    capital: bool

    @property
    def starport(self) -> str:
        return self.uwp[0]

    @property
    def world(self) -> Literal["belt", "vacuum", "dry", "water"]:
        size, atmosphere, water = tuple(self.uwp[1:4])
        if size == "0":
            return "belt"
        if atmosphere == "0":
            return "vacuum"
        # The seas under an exotic, corrosive or insidious atmosphere are not of water.
        return "dry" if water in "0?" or atmosphere in "ABC" else "water"

    @property
    def populous(self) -> bool:
        """It has a billion people or more."""
        return DIGITS.find(self.uwp[4]) >= 9


def profile_of(system: System) -> Profile | None:
    return read_profile(system.shared + system.details)


@lru_cache(maxsize=4096)
def read_profile(pairs: Iterable[tuple[str, str]]) -> Profile | None:
    told = {name.casefold(): value.strip() for name, value in pairs}
    if not _UWP.fullmatch(uwp := told.get("uwp", "").upper()):
        return None
    return Profile(
        uwp[0] + uwp[1:].replace("X", "?"),  # Past the starport, X stands for what nobody has surveyed.
        gas_giant=told.get("pbg", "")[2:3] not in ("", "0", "?", "X"),
        bases="".join(filter(str.isalpha, told.get("bases", "").upper())),
        zone=_ZONES.get(told.get("zone", "")[:1].upper(), ""),
        capital=not _CAPITALS.isdisjoint(told.get("remarks", "").split()),
    )


def _population(profile: Profile) -> str:
    power = DIGITS.find(profile.uwp[4])
    return "" if power < 0 else str(10**power if power else 0)


def _tech_level(profile: Profile) -> str:
    level = DIGITS.find(profile.uwp[-1])
    return "" if level < 0 else str(level)


# Details that a profile holds, by which a map can be styled as by any other.
WITHIN_PROFILE: dict[str, Callable[[Profile], str]] = {
    "Starport": lambda profile: profile.starport.strip("?"),
    "Population": _population,
    "Tech level": _tech_level,
}
