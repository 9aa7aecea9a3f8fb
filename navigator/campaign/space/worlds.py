"""The places of a system that travel rules ask about: its main world, its starport, and where fuel can be had."""

from navigator.campaign.campaign import Campaign
from navigator.campaign.records import Place
from navigator.campaign.space.indexes import places_in

_USUAL_KM = {"star": 1_400_000.0, "gas-giant": 100_000.0, "planet": 12_000.0, "moon": 3_000.0}


def main_world(campaign: Campaign, system: str) -> Place | None:
    marked = (place for place in places_in(campaign, system) if place.main)
    return min(marked, key=lambda place: place.id, default=None)


def gas_giants(campaign: Campaign, system: str) -> list[Place]:
    """Innermost first."""
    return _outwards([place for place in places_in(campaign, system) if place.kind == "gas-giant"])


def water_worlds(campaign: Campaign, system: str) -> list[Place]:
    """Those that a ship can land on and draw water from, innermost first."""
    return _outwards([place for place in places_in(campaign, system) if place.has_surface and place.water])


def starport(campaign: Campaign, system: str) -> Place | None:
    """Where fuel is sold: the main world if it is sold there, and otherwise the innermost base that has any."""
    world = main_world(campaign, system)
    if world and world.has_fuel and world.kind != "gas-giant":
        return world
    bases = [place for place in places_in(campaign, system) if place.kind == "base" and place.has_fuel]
    return next(iter(_outwards(bases)), None)


def diameter_of(place: Place) -> float:
    """In km. A body whose size was never given is a typical one of its kind, and a mere point has none."""
    return place.diameter or _USUAL_KM.get(place.kind, 0.0)


def _outwards(places: list[Place]) -> list[Place]:
    return sorted(places, key=lambda place: (bool(place.parent), place.orbit.radius if place.orbit else 0.0, place.id))
