"""What a system's details say is inside it. The interior that is built agrees with this, and invents the rest."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from navigator.campaign.records import Atmosphere, System
from navigator.campaign.style.traveller import DIGITS, Profile, profile_of
from navigator.campaign.typed import read_number
from navigator.errors import NavigatorError
from navigator.generate.spectra import Sun, suns_in

_MOST = 35  # of any one kind of body, which is as many as one Traveller digit can say
_GRAVITY_BY_SIZE = (0.02, 0.05, 0.15, 0.25, 0.35, 0.45, 0.7, 0.9, 1.0, 1.25, 1.4)
_AIR_BY_DIGITS: dict[str, Atmosphere] = {
    "0": "none",
    "123": "very-thin",
    "45E": "thin",
    "67AF": "moderate",
    "89B": "thick",
    "CD": "very-thick",
}
_AIR_BY_WORDS: dict[Atmosphere, str] = {
    "very-thin": r"very.?thin|trace",
    "very-thick": r"very.?(thick|dense)|crushing|insidious",
    "none": r"none|vacuum|airless|no atmos",
    "thin": r"thin",
    "thick": r"thick|dense|corrosive",
    "moderate": r"moderate|standard|normal|breathable|earth|type (i|1)\b",
}
# Where one letter stands for two bases, it has both.
_BASES = {
    "A": ("Naval Base", "Scout Base"),
    "B": ("Naval Base", "Way Station"),
    "C": ("Corsair Base",),
    "D": ("Naval Depot",),
    "E": ("Embassy",),
    "F": ("Naval Base", "Military Base"),
    "G": ("Naval Base",),
    "H": ("Naval Base", "Corsair Base"),
    "K": ("Naval Base",),
    "M": ("Military Base",),
    "N": ("Naval Base",),
    "P": ("Pirate Base",),
    "R": ("Clan Base",),
    "S": ("Scout Base",),
    "T": ("Tlaukhu Base",),
    "V": ("Exploration Base",),
    "W": ("Way Station",),
    "Z": ("Naval Base", "Military Base"),
}
_FIGURE = re.compile(r"(?<![\w-])\d[\d,. ]*")
_MILES = re.compile(r"\bmi(les)?\b", re.IGNORECASE)


@dataclass(frozen=True, kw_only=True)
class Survey:
    """None stands for what the details do not say."""

    suns: tuple[Sun, ...] = ()
    sun_count: int | None = None
    sun_name: str = ""
    giants: int | None = None
    belts: int | None = None
    planets: int | None = None  # with the main world and the gas giants, and without the belts
    # The rest are of the main world.
    diameter: float | None = None
    gravity: float | None = None
    atmosphere: Atmosphere | None = None
    water: int | None = None
    moons: int | None = None
    position: int | None = None  # 1 is the innermost planet
    year_days: float | None = None
    in_belt: bool = False
    is_satellite: bool = False
    starport: str | None = None  # Traveller's class, where X is none
    bases: tuple[str, ...] = ()
    bases_are_secret: bool = False


def survey_of(system: System) -> Survey:
    shared = _by_key(system.shared)
    told = _by_key(system.details) | shared
    survey = _from_words(told)
    if profile := profile_of(system):
        survey = _from_profile(survey, profile, told)
    # A name is copied onto the map, so it comes only from what the players may read.
    return replace(survey, sun_name=shared.get("sun", "")[:400], bases_are_secret="bases" not in shared)


def _by_key(details: tuple[tuple[str, str], ...]) -> dict[str, str]:
    """Under a key of its letters alone, so that "Gas giants", "gas_giants" and "Diameter (km)" are all found."""
    return {re.sub(r"\(.*|[^a-z]", "", name.casefold()): value.strip() for name, value in details}


def _from_words(told: Mapping[str, str]) -> Survey:
    """Tables write 0 for a size or a position that nobody knows, so only a count of bodies can be 0."""

    def text(*keys: str) -> str:
        return next((told[key] for key in keys if told.get(key)), "")

    def figure(most: float, *keys: str) -> float | None:
        if not (found := _FIGURE.search(text(*keys))):
            return None
        for whole in (False, True):  # "12,240" can be read only as a whole number
            with suppress(NavigatorError):
                return value if (value := read_number(found[0].strip(",. "), whole=whole)) <= most else None
        return None

    def amount(*keys: str) -> int | None:
        if text(*keys).casefold() in ("yes", "no", "none"):
            return int(text(*keys).casefold() == "yes")
        return None if (value := figure(1e6, *keys)) is None else min(int(value), _MOST)

    suns = tuple(suns_in(text("stars", "stellar", "spectraltype", "spectralclass", "startype", "star")))
    diameter = figure(1e6, "diameter", "diameterkm")
    water = figure(100, "water", "surfacewater", "hydrosphere")
    air = text("atmosphere", "air").casefold()
    return Survey(
        suns=suns,
        sun_count=len(suns) or amount("suns", "stars") or None,
        giants=amount("gasgiants", "gasgiant", "giants"),
        belts=amount("belts", "asteroidbelts", "planetoidbelts"),
        planets=amount("planets", "worlds") or None,
        diameter=diameter * (1.609 if _MILES.search(text("diameter")) else 1) if diameter else None,
        gravity=figure(1000, "gravity") or None,
        atmosphere=next((kind for kind, words in _AIR_BY_WORDS.items() if re.search(words, air)), None),
        water=None if water is None else round(water),
        moons=amount("moons"),
        position=amount("position", "orbitalposition") or None,
        year_days=figure(1e7, "year", "yearlength", "orbitalperiod") or None,
    )


def _from_profile(survey: Survey, profile: Profile, told: Mapping[str, str]) -> Survey:
    size, air, water = (_digit(code) for code in profile.uwp[1:4])
    pbg = told.get("pbg", "")
    # A spreadsheet makes 022 into 22.
    belts, giants = (_digit(code) for code in (pbg.zfill(3) if pbg else "???")[1:3].upper())
    worlds = _digit_run(told.get("worlds", ""))
    survey = replace(
        survey,
        giants=survey.giants if giants is None else giants,
        belts=survey.belts if belts is None else belts,
        planets=max(worlds - (belts or 0), 1) if worlds else None,
        is_satellite="Sa" in told.get("remarks", "").split(),
        starport=None if profile.starport == "?" else profile.starport.replace("Y", "X"),
        bases=tuple(dict.fromkeys(name for code in profile.bases for name in _BASES.get(code, (f"Base {code}",)))),
    )
    if size is not None:
        gravity = _GRAVITY_BY_SIZE[size] if size < len(_GRAVITY_BY_SIZE) else round(size * 0.14, 2)
        survey = replace(survey, diameter=size * 1600.0 or 800.0, gravity=gravity, in_belt=not size)
    if air is not None:
        kinds = (kind for digits, kind in _AIR_BY_DIGITS.items() if profile.uwp[2] in digits)
        survey = replace(survey, atmosphere=next(kinds, "very-thick"))
    return survey if water is None else replace(survey, water=min(water * 10, 100))


def _digit(code: str) -> int | None:
    """Traveller writes X or ? for what is not known, so figures end at W."""
    return DIGITS.index(code) if code in DIGITS.removesuffix("XYZ") else None


def _digit_run(text: str) -> int:
    return min(int(text), _MOST * 2) if re.fullmatch(r"[0-9]{1,4}", text) else 0
