"""Corrects the systems that format 2 generated for a game that has no nav map."""

from contextlib import suppress
from typing import Any

from navigator.campaign.parts.own_rule import OWN_INSIDE


def travel_by_orbits(file: dict[str, Any]) -> None:
    """A generated system used to travel by its nav map even under a rule that works in real distances.

    Its trips were then hundreds of times too short. A system that was laid out by hand is left alone, and so is
    every system under a rule that says anything of squares.
    """
    with suppress(LookupError, TypeError, AttributeError):  # a damaged file is refused later, with its cause
        settings = file["settings"]
        inside = settings["own_rule"]["inside"]
        if settings["local"] != OWN_INSIDE or inside.get("unit") == "squares" or "square_km" in inside:
            return
        bodies = [place for place in file["places"] if not place.get("parent")]
        generated = {place["system"] for place in bodies if _is_generated_star(place)}
        generated -= {place["system"] for place in bodies if not place.get("orbit")}
        for system in file["systems"]:
            if system["id"] in generated:
                system["model"] = "orbits"


def _is_generated_star(place: dict[str, Any]) -> bool:
    return bool(place.get("kind") == "star" and place.get("square") == [50, 50] and place.get("orbit"))
